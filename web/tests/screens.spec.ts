// Every screen, for its layout and its labels. LATTICEWALK_SCREENS names a folder to save pictures of them in.
import AxeBuilder from "@axe-core/playwright";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { WRONG_PAWN } from "./programs";
import { expect, ROOT, type Site, test } from "./site";

const FOLDER = process.env.LATTICEWALK_SCREENS;
const SIZES = [
  [375, 740],
  [1280, 720],
  [1920, 1080],
];

const dialog = (parts, opener: string, ready: string) => async (site: Site) => {
  await site.open(parts);
  await site.page.locator(".board").waitFor();
  await site.page.locator(opener).click();
  await site.page.locator(`dialog ${ready}`).first().waitFor();
};
const showing = (parts, ready: string) => async (site: Site) => {
  await site.open(parts);
  await site.page.locator(ready).first().waitFor();
};
const action = (place: number) => `.actions button:nth-child(${place})`;
const reported = (problem: string, language, text: string) => async (site: Site) => {
  await site.open({ view: "check", problem });
  if (!(await site.report.getAttribute("data-verdict"))) await site.check(language, text);
};
const PAWN = { problem: "pawn" };
const BROKEN = { view: "make", problem: "mine", file: 'input = "n m"\n\n[model]\nask = "count"\nsize = "n, k"\n' };

const SCREENS = {
  learn: showing(PAWN, ".board"),
  numbers: showing({ problem: "pick-two" }, ".board"),
  find: dialog(PAWN, "button.problem", ".found a"),
  program: dialog(PAWN, action(1), ".cm-content"),
  handout: dialog(PAWN, action(2), "iframe"),
  picture: dialog(PAWN, action(3), "img"),
  share: dialog(PAWN, action(4), "textarea"),
  check: showing({ view: "check", problem: "leetcode-63" }, ".cm-content"),
  report: reported("luogu-p1002", "cpp", WRONG_PAWN.replace("(j ? f[i][j - 1] : 0)", "f[i][j - 1]")),
  undecided: reported(
    "pick-one",
    "c",
    "int walk(int n) {\n    volatile int kept = n;\n    return walk(n + 1) + kept;\n}\nint main() { return walk(0); }\n",
  ),
  "by-hand": async (site: Site) => {
    await site.open({ view: "check", problem: "walk-grid" });
    await site.page.locator(".lead select").selectOption("other");
    await site.page.locator(".samples .primary").first().click();
    await site.page.locator(".samples .bad").waitFor();
  },
  make: async (site: Site) => {
    await site.open({ view: "make" });
    await site.page.locator(".lead .row button").first().click();
    await site.page.locator(".switch").waitFor();
    await site.page.locator(".board").waitFor();
  },
  pack: dialog({ view: "make" }, action(3), ".primary"),
  file: showing(BROKEN, ".remark"),
};

for (const language of FOLDER ? ["en", "zh"] : ["zh"]) {
  test(`every screen fits and is labelled, in ${language}`, async ({ site, page }) => {
    test.setTimeout(600_000);
    await page.addInitScript(
      (language) => window === top && localStorage.setItem("latticewalk:1:setting:language", `"${language}"`),
      language,
    );
    for (const [name, show] of Object.entries(SCREENS)) {
      await show(site);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        for (const [width, height] of SIZES) {
          await page.setViewportSize({ width, height });
          await expect
            .poll(() => page.evaluate(() => document.documentElement.scrollWidth), name)
            .toBeLessThanOrEqual(width);
          const fullPage = width < 1000 && !(await page.locator("dialog").count());
          if (FOLDER)
            await page.screenshot({ path: `${FOLDER}/${name}-${width}-${language}-${colorScheme}.png`, fullPage });
        }
        // The check of labels and contrast is slow, and the dark theme adds only colours.
        if (colorScheme === "dark" && !FOLDER && name !== "report") continue;
        const { violations } = await new AxeBuilder({ page })
          .withTags(["wcag2a", "wcag2aa"])
          .exclude("iframe")
          .analyze();
        expect.soft(violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
      }
    }
  });
}

test("the module is at most 2 MB gzipped, and the site names no folder of this machine", () => {
  const assets = `${ROOT}/web/dist/assets`;
  const files = readdirSync(assets).map((name) => [name, readFileSync(`${assets}/${name}`)] as const);
  expect(gzipSync(files.find(([name]) => name.endsWith(".wasm"))[1]).length).toBeLessThanOrEqual(2_000_000);
  expect(files.filter(([, bytes]) => bytes.includes(`${ROOT}/`)).map(([name]) => name)).toEqual([]);
  expect(readFileSync(`${assets}/../licences.txt`, "utf8")).toMatch(
    /Mozilla Public License.*dashu-int|dashu-int.*Mozilla/s,
  );
});
