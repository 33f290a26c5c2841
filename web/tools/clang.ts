/** Prepares Clang for the site: its script with two changes, and what is compiled ahead for it. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Tree } from "@yowasp/clang";
import type * as Clang from "../src/check/clang-module";
import { C, CPP, LIBRARY, OPTIMISED } from "../toolchain/options.ts";

const PACKAGE = "node_modules/@yowasp/clang/gen";
const SHARED = "../crates/latticewalk-stress/src/source";
const HEADERS = ["gcc.h", "__assertion_handler", "bits/stdc++.h"];
const RESOURCES = ["llvm.core.wasm", "llvm.core2.wasm", "llvm.core3.wasm", "llvm.core4.wasm", "llvm-resources.tar"];

const CHANGES: [RegExp, string][] = [
  // It copies a whole file on each write, so a large global array would take hours.
  [
    /const newData = new Uint8Array\(Math\.max\(this\.file\.data\.length.*?this\.file\.data = newData;/s,
    `const old = this.file.data, length = Math.max(old.length, offset + contents.length);
    if (this.file.room?.buffer !== old.buffer || this.file.room.length < length)
      (this.file.room = new Uint8Array(2 * length)).set(old);
    else this.file.room.fill(0, old.length, offset);
    this.file.room.set(contents, offset);
    this.file.data = this.file.room.subarray(0, length);`,
  ],
  // Its files come from our own cache, by name.
  [
    /var fetch2;.*?var fetch_default = fetch2;/s,
    "var fetch_default; export function setFetch(fetch) { fetch_default = fetch; }",
  ],
  [/new URL\("\.\/([^"]+)", import\.meta\.url\)/g, '"$1"'],
  [/new URL\(`\.\/\$\{name\}`, import\.meta\.url\)/, "name"],
];

function patched(): string {
  return CHANGES.reduce(
    (script, [old, fresh]) => {
      if (script.search(old) < 0) throw new Error(`Clang's script has changed, and lacks ${String(old)}`);
      return script.replace(old, fresh);
    },
    readFileSync(`${PACKAGE}/bundle.js`, "utf8"),
  );
}

/** Gives the paths of the files that a browser needs for C, and of those that C++ needs besides. */
export async function prepareClang(): Promise<{ clang: string[]; library: string[] }> {
  const script = patched();
  writeFileSync("generated/clang.js", script);
  writeFileSync("generated/clang.d.ts", 'export * from "../src/check/clang-module";\n');

  const text = (path: string): string => readFileSync(path, "utf8");
  const [gcc, handler, library] = HEADERS.map((name) => text(`toolchain/${name}`)) as [string, string, string];
  const include = {
    "gcc.h": gcc,
    __assertion_handler: handler,
    "prelude.h": text(`${SHARED}/prelude.h`),
    bits: { "stdc++.h": library },
  };
  const runtime = text("toolchain/runtime.c");
  const files = {
    include,
    "library.h": LIBRARY,
    "plain.c": runtime,
    "padding.c": "__attribute__((used)) static char padding[1 << 16];\n",
    "checked.c": runtime + text(`${SHARED}/support.c`),
  };
  const jobs: [output: string, sources: unknown, words: string[]][] = [
    ["plain.o", files, ["clang", ...C, "-O2", "-c", "plain.c"]],
    ["padding.o", files, ["clang", "-c", "padding.c"]],
    ["checked.o", files, ["clang", ...C, "-O2", "-DWITHOUT_LIBRARIES", "-c", "checked.c"]],
    [
      "library.pch",
      [gcc, handler, library],
      ["clang++", ...CPP, ...OPTIMISED, "-x", "c++-header", "-fpch-instantiate-templates", "library.h"],
    ],
  ];
  const made: string[] = [];
  for (const [output, sources, words] of jobs) {
    // The library takes a minute, so each result is kept under a digest of all that goes into it.
    const digest = createHash("sha256")
      .update(JSON.stringify([script, sources, words]))
      .digest("hex");
    const folder = `generated/compiled/${digest.slice(0, 16)}`;
    made.push(`${folder}/${output}`);
    if (existsSync(`${folder}/${output}`)) continue;
    const result = await compile([...words, "-o", output], files);
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/${output}`, result[output] as Uint8Array);
  }
  writeFileSync("generated/include.json", JSON.stringify(include));
  const resources = RESOURCES.map((name) => `${PACKAGE}/${name}`);
  return { clang: [...resources, "generated/include.json", ...made.slice(0, -1)], library: made.slice(-1) };
}

async function compile(words: string[], files: Tree): Promise<Tree> {
  const clang = (await import(pathToFileURL("generated/clang.js").href)) as typeof Clang;
  const headers = { "content-type": "application/wasm" };
  clang.setFetch((name) => Promise.resolve(new Response(readFileSync(`${PACKAGE}/${name}`), { headers })));
  return clang.runClang(words, files, { decodeASCII: false, fetchProgress: () => undefined });
}
