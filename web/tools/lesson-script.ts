/** Offers the script of the pages that `--draw` writes as the module `virtual:lesson`. */

import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const MODULE = "virtual:lesson";
const FOLDER = "../crates/latticewalk-draw/assets/page";

export function lessonScript(): Plugin {
  return {
    name: "lesson-script",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load(id) {
      if (id !== `\0${MODULE}`) return null;
      const names = readdirSync(FOLDER).filter((name) => name.endsWith(".js"));
      return names.map((name) => readFileSync(`${FOLDER}/${name}`, "utf8")).join("") + "export { mountLesson };";
    },
  };
}
