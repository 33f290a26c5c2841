/** Clang, as `engine/src/check/build.rs` drives it. */

import type { Tree } from "@yowasp/clang";
import { runClang, setFetch } from "../../generated/clang";
import { C, CHECKED, CPP, INTERRUPTIBLE, LIBRARY, linking, OPTIMISED, WITH_LIBRARY } from "../../toolchain/options";
import { type Files, unpack, unpackBytes } from "./files";
import { type LineTable, readLineTable } from "./lines";

interface Job {
  name: string;
  text: string;
  needsLibrary: boolean;
  /** The options that make it a build with checks. */
  checks: string[] | null;
  stack: number;
}

export interface Executable {
  bytes: Uint8Array<ArrayBuffer>;
  stack: number;
  lines?: LineTable;
}

export class Clang {
  /** What the last job that succeeded has made. */
  executable?: Executable;
  /** To word an error, Clang looks for the file that the library was precompiled from. */
  private readonly files: Tree = { "library.h": LIBRARY };
  private isLoaded = false;

  /** Takes in those of the files that it does not have yet. */
  async load(files: Files): Promise<void> {
    if (!this.isLoaded) {
      setFetch((name) => Promise.resolve(unpack(files, name)));
      await runClang(null, {}, { fetchProgress: () => undefined });
      this.files.include = (await unpack(files, "include.json").json()) as Tree;
      this.isLoaded = true;
    }
    for (const name of Object.keys(files).filter((name) => /\.(o|pch)$/.test(name))) {
      this.files[name] ??= await unpackBytes(files, name);
    }
  }

  compile(json: string): { succeeded: boolean; words: string } {
    const { name, text, needsLibrary, checks, stack } = JSON.parse(json) as Job;
    const [driver, dialect] = name.endsWith(".c") ? ["clang", C] : ["clang++", CPP];
    // Unoptimised, C's `inline` would leave a function undefined.
    const checked = checks && [...CHECKED, ...checks, ...(dialect === C ? ["-fgnu89-inline"] : [])];
    const options = [...dialect, ...INTERRUPTIBLE, ...(needsLibrary ? WITH_LIBRARY : []), ...(checked ?? OPTIMISED)];
    const objects = checks ? ["checked.o", "-fno-sanitize-link-runtime"] : ["plain.o", "-Wl,--strip-all"];
    const printed = new Printed();
    try {
      // A program that strays just outside its globals must not meet those of the library.
      const words = [
        driver,
        ...options,
        "padding.o",
        name,
        "padding.o",
        ...objects,
        ...linking(stack),
        "-o",
        "program",
      ];
      const made = runClang(words, { ...this.files, [name]: text }, printed.options) as Tree;
      const bytes = (made.program as Uint8Array).slice();
      this.executable = { bytes, stack, lines: checks ? readLineTable(bytes, name) : undefined };
      return { succeeded: true, words: printed.text };
    } catch {
      return { succeeded: false, words: printed.text };
    }
  }
}

/** What a tool prints, on either stream. */
class Printed {
  text = "";
  private readonly decoder = new TextDecoder();
  private readonly add = (bytes: Uint8Array | null): void => {
    if (bytes) this.text += this.decoder.decode(bytes, { stream: true });
  };
  readonly options = { stdout: this.add, stderr: this.add, synchronously: true, decodeASCII: false };
}
