/** The engine as the page sees it. It works in workers, so nothing that it does can freeze the page. */

import address from "../../generated/engine_bg.wasm?url";
import { language, say } from "../words";
import type { Fault, Requests } from "./types";
import type { Question, Reply } from "./worker";

/** Some hosts give a module the wrong type, which streaming would refuse. */
export const engineBytes = fetch(address).then((response) => response.arrayBuffer());
export const engineModule = engineBytes.then((bytes) => WebAssembly.compile(bytes));

export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export class Stopped extends Error {}

export function faultOf(error: unknown): Fault {
  return error instanceof Refusal ? error.fault : { message: say("unexpected", String(error)) };
}

export class Engine {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private interrupt?: (error: Error) => void;

  async ask<Name extends keyof Requests>(name: Name, request: Requests[Name][0]): Promise<Requests[Name][1]> {
    return (await this.exchange(name, request)).value;
  }

  /** For the requests that take or give a file. */
  exchange<Name extends keyof Requests>(
    name: Name,
    request: Requests[Name][0],
    bytes = new Uint8Array(),
  ): Promise<{ value: Requests[Name][1]; bytes: Uint8Array<ArrayBuffer> }> {
    const question = { request: JSON.stringify({ [name]: request }, wellFormed), bytes };
    const answered = this.queue.then(async () => {
      const reply = await this.send({ ...question, module: await engineModule, isChinese: language() === "zh" });
      if ("crash" in reply) {
        this.stop();
        throw new Refusal({ message: say("engineGaveUp"), help: reply.crash, tooLarge: true });
      }
      const { value, fault } = JSON.parse(reply.json) as { value: Requests[Name][1]; fault?: Fault };
      if (fault) throw new Refusal(fault);
      return { value, bytes: reply.bytes };
    });
    this.queue = answered.catch(() => undefined);
    return answered;
  }

  /** Ends the request in hand with {@link Stopped}. Later ones get a new worker. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.interrupt?.(new Stopped());
  }

  private send(question: Question): Promise<Reply> {
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url)));
    return new Promise((resolve, reject) => {
      this.interrupt = reject;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = ({ message }) => resolve({ crash: message });
      worker.postMessage(question);
    });
  }
}

/** Half of a surrogate pair is no text to Rust. */
export function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** For requests that are over at once, and so are never stopped. */
export const quick = new Engine();
