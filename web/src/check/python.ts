/** Runs Python programs, all in one interpreter: starting it takes seconds. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import { type Files, unpack } from "./files";
import harness from "./harness.py?raw";
import { type End, ERRORS_KEPT, type Program, type Ran, type Terms, Timer } from "./machine";

/** Nothing is there: the interpreter's requests are answered from `files`. */
const ADDRESS = "https://python.invalid/";
const [INPUT, OUTPUT, ERRORS] = ["/streams/input", "/streams/output", "/streams/errors"];
const MOST_PAGES = (1 << 30) / 65536;
const [SIGINT, ENOSPC] = [2, 51];

interface Stream {
  path: string;
  position: number;
}

/** The parts of Emscripten's file system that are used here. */
interface FileSystem {
  mkdir(path: string): void;
  writeFile(path: string, data: Uint8Array | string): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
  analyzePath(path: string): { exists: boolean };
  read: (stream: Stream, ...rest: unknown[]) => number;
  write: (stream: Stream, buffer: unknown, offset: number, length: number, ...rest: unknown[]) => number;
  ErrnoError: new (code: number) => Error;
}

async function importFrom<Module>(files: Files, name: string): Promise<Module> {
  return import(/* @vite-ignore */ URL.createObjectURL(await unpack(files, name).blob())) as Promise<Module>;
}

/** Past this, Python gets a `MemoryError`, and the computer keeps its memory. */
function limitMemory(): void {
  const { prototype } = WebAssembly.Memory;
  const grow = Reflect.get(prototype, "grow");
  prototype.grow = function (pages) {
    if (this.buffer.byteLength / 65536 + pages > MOST_PAGES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

export class Python implements Program {
  private readonly system: FileSystem;
  private readonly start: (...words: string[]) => string;
  /** The run in hand. */
  private now?: { timer: Timer; mostOutput: number; cut?: End; hasRead: boolean };

  static async load(files: Files): Promise<Python> {
    limitMemory();
    const fetch = (address: URL | string) => Promise.resolve(unpack(files, String(address).replace(ADDRESS, "")));
    Object.assign(self, { fetch, importScripts: undefined });
    const loader = await importFrom<{ loadPyodide: typeof loadPyodide }>(files, "pyodide.mjs");
    const createPyodideModule = (await importFrom<{ default: never }>(files, "pyodide.asm.mjs")).default;
    return new Python(await loader.loadPyodide({ indexURL: ADDRESS, createPyodideModule, jsglobals: {} }));
  }

  private constructor(pyodide: PyodideAPI) {
    this.system = pyodide.FS as FileSystem;
    this.system.mkdir("/streams");
    this.watchStreams();
    pyodide.runPython(harness, { filename: "<harness>" });
    const prepare = pyodide.runPython("prepare") as (sleep: (seconds: number) => void) => void;
    prepare((seconds) => this.now?.timer.sleep(1000 * seconds));
    this.start = pyodide.runPython("import json\nlambda *words: json.dumps(run(*words))") as typeof this.start;
    // Python reads this cell between its instructions. Another thread would write it, had we one.
    const signal = { get: () => (this.isOver() ? SIGINT : 0), set: () => undefined };
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, signal) as Uint8Array);
  }

  write(name: string, text: string): void {
    this.system.writeFile(name, text);
  }

  run(input: Uint8Array, terms: Terms): Ran {
    const { system } = this;
    system.writeFile(INPUT, terms.hasStdin ? input : "");
    terms.inputs.forEach((name) => system.writeFile(name, input));
    this.now = { timer: new Timer(terms.milliseconds), mostOutput: terms.mostOutput, hasRead: false };
    const { now } = this;
    let end: End;
    try {
      end = JSON.parse(this.start(...terms.words)) as End;
      end = now.cut ?? (now.timer.isUp ? "time" : end);
    } catch {
      end = now.cut ?? "wreck";
    }
    this.now = undefined;
    const milliseconds = now.timer.elapsed;
    const exists = (name: string) => system.analyzePath(name).exists;
    const outputs = [...terms.outputs, ...(terms.hasStdout ? [OUTPUT] : [])].filter(exists);
    const output = outputs.map((name) => system.readFile(name)).find((bytes) => bytes.length) ?? new Uint8Array();
    [...terms.inputs, ...terms.outputs].forEach((name) => exists(name) && system.unlink(name));
    const ignoredInput = !now.hasRead && input.length > 0 && terms.inputs.length === 0;
    return {
      end,
      output,
      errors: system.readFile(ERRORS).slice(-ERRORS_KEPT),
      milliseconds,
      reserved: 0,
      ignoredInput,
    };
  }

  private asked = 0;

  /** The clock is slow to read, and this is asked every few instructions. */
  private isOver(): boolean {
    const { now } = this;
    if (now && ++this.asked % 16 === 0 && now.timer.isUp) now.cut ??= "time";
    return now?.cut !== undefined;
  }

  private watchStreams(): void {
    const { system } = this;
    const { read, write } = system;
    system.read = (stream, ...rest) => {
      if (this.now && stream.path === INPUT) this.now.hasRead = true;
      return read(stream, ...rest);
    };
    system.write = (stream, buffer, offset, length, ...rest) => {
      const { now } = this;
      // A judge drops the errors that it has no room for.
      if (stream.path === ERRORS && stream.position > 16 * ERRORS_KEPT) return length;
      if (!now || [ERRORS, "/dev/null"].includes(stream.path) || stream.position + length <= now.mostOutput) {
        return write(stream, buffer, offset, length, ...rest);
      }
      write(stream, buffer, offset, Math.max(0, now.mostOutput - stream.position), ...rest);
      now.cut ??= "flood";
      throw new system.ErrnoError(ENOSPC);
    };
  }
}
