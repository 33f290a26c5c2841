/** Puts the compilers in the site, and tells the page their names and sizes as `virtual:toolchains`. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { prepareClang } from "./clang.ts";

const MODULE = "virtual:toolchains";
const PYTHON = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

/** Hosts seldom compress files so large. The ending is one that none unpacks on the way. */
function packed(path: string): { name: string; path: string; source: Buffer } {
  const [name, plain] = [basename(path), readFileSync(path)];
  const digest = createHash("sha256").update(plain).digest("hex").slice(0, 12);
  const packedName = `${name}-${digest}.pack`;
  const kept = `generated/packed/${packedName}`;
  mkdirSync("generated/packed", { recursive: true });
  if (!existsSync(kept)) writeFileSync(kept, gzipSync(plain));
  return { name, path: `toolchains/${packedName}`, source: readFileSync(kept) };
}

export function toolchains(): Plugin {
  const listing: Record<string, { name: string; path: string; size: number }[]> = {};
  return {
    name: "toolchains",
    async buildStart() {
      const all = { ...(await prepareClang()), python: PYTHON.map((name) => `node_modules/pyodide/${name}`) };
      for (const [toolchain, paths] of Object.entries(all)) {
        listing[toolchain] = paths.map(packed).map(({ name, path, source }) => {
          this.emitFile({ type: "asset", fileName: path, source });
          return { name, path, size: source.length };
        });
      }
    },
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(listing)};` : null),
  };
}
