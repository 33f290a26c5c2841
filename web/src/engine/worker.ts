/** Answers the page's requests, one at a time. */

import init, { ask } from "../../generated/engine";

export interface Question {
  module: WebAssembly.Module;
  request: string;
  bytes: Uint8Array;
  isChinese: boolean;
}

/** `crash` is the module's last word: it must not be asked again. */
export type Reply = { json: string; bytes: Uint8Array<ArrayBuffer> } | { crash: string };

self.onmessage = async ({ data: { module, request, bytes, isChinese } }: MessageEvent<Question>) => {
  try {
    await init({ module_or_path: module });
    const reply = ask(request, bytes, isChinese);
    self.postMessage({ json: reply.json, bytes: reply.bytes });
    reply.free();
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
};
