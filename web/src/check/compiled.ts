/** Runs a program that Clang has built. It can call nothing but what is given to it here. */

import { WASI, wasi } from "@bjorn3/browser_wasi_shim";
import type { Executable } from "./clang";
import { frames } from "./lines";
import { type End, ERRORS_KEPT, isStackOverflow, type Program, type Ran, type Terms, Timer } from "./machine";
import { Folder, reading, Sink } from "./streams";

/** Where the driver of a `class Solution` writes the result, and what the class prints. */
const [RESULT, NOWHERE] = ["dev/result", "dev/null"];
/** On a judge, nothing is at these lowest addresses. */
const NULL_PAGE = 4096;
const [SIGILL, SIGABRT, SIGFPE, SIGSEGV] = [4, 6, 8, 11];

class Ending extends Error {
  constructor(readonly end: End) {
    super();
  }
}

function endWith(end: End): never {
  throw new Ending(end);
}

function endOf(error: unknown): End {
  if (error instanceof Ending) return error.end;
  if (isStackOverflow(error)) return "recursion";
  if (/by zero|unrepresentable|integer overflow/.test(String(error))) return { signal: SIGFPE };
  // A range error here is a bad address that was handed to the system.
  return { signal: /unreachable/.test(String(error)) ? SIGILL : SIGSEGV };
}

/** What AddressSanitizer calls it. */
function faultName(end: End): string | undefined {
  if (typeof end === "string") return { recursion: "stack-overflow", throw: "ABRT" }[end as string];
  return "signal" in end ? { [SIGFPE]: "FPE", [SIGABRT]: "ABRT", [SIGSEGV]: "SEGV" }[end.signal] : undefined;
}

export class Compiled implements Program {
  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly executable: Executable,
  ) {}

  static async load(executable: Executable): Promise<Compiled> {
    return new Compiled(await WebAssembly.compile(executable.bytes), executable);
  }

  run(input: Uint8Array, terms: Terms): Ran {
    const newSink = (path = "") =>
      path === NOWHERE ? new Sink(0) : new Sink(terms.mostOutput, () => endWith("flood"));
    const stdin = reading(terms.hasStdin ? input : new Uint8Array());
    const [stdout, stderr] = [newSink(), new Sink(ERRORS_KEPT)];
    const streams = new Map(Object.entries({ "dev/stdin": stdin, "dev/stdout": stdout, "dev/stderr": stderr }));
    const folder = new Folder(terms.inputs, input, newSink, streams);
    const environment = terms.fill ? [`LATTICEWALK_FILL=${terms.fill}`] : [];
    const system = new WASI(["program"], environment, [stdin, stdout, stderr, folder], { debug: false });
    const { end, milliseconds, reserved, stack } = this.execute(system, terms.milliseconds);

    const [fault, { lines }] = [faultName(end), this.executable];
    if (fault && lines)
      stderr.fd_write(new TextEncoder().encode(`\n==ERROR: Signal: ${fault}\n${frames(stack, lines)}`));
    const named = [RESULT, ...terms.outputs].map((name) => folder.written.get(name)?.bytes());
    const output = named.find((bytes) => bytes?.length) ?? (terms.hasStdout ? stdout.bytes() : new Uint8Array());
    const ignoredInput = stdin.file_pos === 0n && input.length > 0 && terms.inputs.length === 0;
    return { end, output, errors: stderr.bytes(), milliseconds, reserved, ignoredInput };
  }

  private execute(system: WASI, allowed: number): { end: End; milliseconds: number; reserved: number; stack: string } {
    const tick = () => timer.isUp && endWith("time");
    const sleep = (subscription: number) => {
      timer.sleep(Number(wasi.Subscription.read_bytes(new DataView(memory.buffer), subscription).timeout) / 1e6);
      return Number(tick());
    };
    let instance: WebAssembly.Instance;
    try {
      instance = new WebAssembly.Instance(this.module, {
        wasi_snapshot_preview1: {
          ...system.wasiImport,
          poll_oneoff: sleep,
          proc_exit: (code: number) => endWith({ exit: code & 0xff }),
        },
        worker: { tick, abort: () => endWith("throw"), exhausted: () => endWith("memory") },
      });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { end: "memory", milliseconds: 0, reserved: 0, stack: "" };
    }
    const { memory, _start } = instance.exports as { memory: WebAssembly.Memory; _start: () => void };
    const timer = new Timer(allowed);
    let [end, stack]: [End, string] = [{ exit: 0 }, ""];
    try {
      system.start({ exports: { memory, _start } });
    } catch (error) {
      [end, stack] = [endOf(error), (error as Error).stack ?? ""];
    }
    const milliseconds = timer.elapsed;
    if (end !== "memory" && new Uint32Array(memory.buffer, 0, NULL_PAGE / 4).some(Boolean)) end = { signal: SIGSEGV };
    return { end, milliseconds, reserved: memory.buffer.byteLength - this.executable.stack, stack };
  }
}
