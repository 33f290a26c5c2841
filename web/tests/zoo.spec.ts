// The command's own zoo of programs. LATTICEWALK_ZOO=all tries every mistake, and not a sample.
import { readdirSync } from "node:fs";
import { command, expect, read, ROOT, test } from "./site";

const ZOO = "crates/latticewalk-cli/tests/stress/zoo";
const LANGUAGES = { c: "c", cpp: "cpp", py: "python" };
const SAMPLED = 20;

const lowered = (first: string, second: string, range: string) => `${first} = "${range}"\n${second} = "${range}"`;
/** As in the command's tests. */
const LIMITS = {
  "luogu-p1126": lowered("n", "m", "2..20"),
  "atcoder-abc184-e": lowered("h", "w", "1..20"),
  "atcoder-abc175-e": lowered("h", "w", "1..20"),
  "leetcode-3418": lowered("m", "n", "1..20"),
  "leetcode-864": lowered("m", "n", "1..8"),
  "cses-1194": lowered("n", "m", "1..12"),
  "cses-3359": 'n = "1..40"',
};

/** Each source as it is, and with each mistake that its arguments can name built in. */
function programs() {
  const names = readdirSync(`${ROOT}/${ZOO}`, { recursive: true, encoding: "utf8" }).sort();
  return names.flatMap((name) => {
    const [stem, ending] = name.split(".");
    if (!(ending in LANGUAGES)) return [];
    const source = read(`${ZOO}/${name}`);
    const isOfPaths = name.includes("/") || stem === "unruly";
    const file = isOfPaths ? read(`${ZOO}/paths.toml`) : `extends = "${stem}"\n[limits]\n${LIMITS[stem] ?? ""}\n`;
    const ways = new Set([...source.matchAll(/has\("([^"]+)"\)/g)].map((found) => found[1]));
    // It needs a list of processes to write to.
    ways.delete("children");
    return ["", ...ways].map((way) => {
      const header = read(`${ZOO}/zoo.h`).replace(
        "arguments = words;",
        `static char *chosen[] = {"", "${way}", 0}; arguments = chosen;`,
      );
      const whole = source.replace('#include "zoo.h"', header);
      // A browser cannot build `fork`, and the other ways do not need it.
      const text = whole.replace("fork()", "1").replace("setsid()", "");
      return { title: `${name} ${way}`.trim(), ending, file, text };
    });
  });
}

const chosen = programs().filter((_, index) => process.env.LATTICEWALK_ZOO === "all" || index % SAMPLED === 0);
for (const { title, ending, file, text } of chosen) {
  test(title, async ({ warm }) => {
    await warm.open({ view: "check", problem: "zoo", file });
    const ours = await warm.check(LANGUAGES[ending], text);
    const seconds = ours.verdict === "accepted" ? "1" : "5";
    const words = ["stress", "zoo.toml", `main.${ending}`, "--seed", "1", "--seconds", seconds, "--no-save", "--json"];
    const theirs = JSON.parse(command(words, { "zoo.toml": file, [`main.${ending}`]: text }));
    if (ours.verdict === "undecided") {
      const reason = await warm.report.locator(".verdict p").first().innerText();
      console.log(`${title}: the command says ${theirs.verdict}, and the page could not tell. ${reason}`);
      expect(reason).toMatch(/browser/);
      // Nothing in a browser keeps a known mistake from being found.
      if (theirs.verdict === "wrong-answer") expect(theirs.causes).toEqual([]);
    } else {
      expect([ours.verdict, ours.causes], ours.text).toEqual([theirs.verdict, theirs.causes]);
      const marked = text.split("\n").findIndex((line) => line.includes("LEAD ")) + 1;
      if (marked > 0 && theirs.leads[0]?.line === marked) expect(ours.lines, ours.text).toContain(marked);
    }
  });
}
