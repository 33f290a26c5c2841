/**
 * A worker that can reach nothing. Its frame has an origin of its own, so it has none of our storage,
 * and a policy that forbids every request. All that it needs is handed to it.
 */

import script from "./frame.js?raw";
import workerAddress from "./sandbox-worker?worker&url";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' blob: 'wasm-unsafe-eval'; worker-src blob:";

/** Gives the port to the worker, which lives until the signal. */
export async function openSandbox(signal: AbortSignal): Promise<MessagePort> {
  const worker = await (await fetch(workerAddress, { signal })).text();
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}</script>`;
  signal.throwIfAborted();
  signal.addEventListener("abort", () => frame.remove());
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(worker, "*", [port2]);
  return port1;
}
