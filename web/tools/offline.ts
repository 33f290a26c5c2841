/** Writes the service worker, with the list of the files that it keeps. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type Plugin, transformWithOxc } from "vite";

const SOURCE = "src/service-worker.ts";

export function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    async generateBundle(_, bundle) {
      // The compilers are kept by the page, once they are first used.
      const files = Object.values(bundle).filter((file) => !file.fileName.startsWith("toolchains/"));
      const digest = createHash("sha256");
      for (const file of files) digest.update(file.type === "asset" ? file.source : file.code);
      const site = { version: digest.digest("hex").slice(0, 12), files: files.map((file) => file.fileName) };
      const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
      const source = `const SITE = ${JSON.stringify(site)};\n${code.replace("export {};", "")}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
