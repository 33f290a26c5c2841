// The playground's figures in docs/speed.md. It measures, and asserts no time.
import { chromium } from "@playwright/test";
import { LAUNCH } from "../tests/browser";
import { startHost } from "../tests/host";
import { PAWN, WRONG_PAWN, WRONG_PYTHON } from "../tests/programs";
import { Site, test } from "../tests/site";

const RUNS = 5;
const LINE = { offline: false, latency: 30, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };

function print(name: string, times: number[]) {
  const sorted = times.map(Math.round).sort((first, second) => first - second);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms, of ${sorted.length}`);
}

test("the first lesson, in a new browser", async () => {
  const host = await startHost({ gzip: true });
  for (const [name, line] of [
    ["on this computer", undefined],
    ["at 20 Mbit/s", LINE],
  ] as const) {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const browser = await chromium.launch(LAUNCH);
      const page = await browser.newPage();
      if (line) await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", line);
      await page.goto(host.address, { waitUntil: "commit" });
      const isDrawn = () =>
        document.querySelector(".lesson-host")?.shadowRoot.querySelector(".board") && performance.now();
      times.push(await (await page.waitForFunction(isDrawn)).jsonValue());
      await browser.close();
    }
    print(`first lesson, ${name}`, times);
  }
  host.stop();
});

test("an edit, from the click to the next frame", async ({ site, page }) => {
  const boards = [["pawn", "6 6 3 3"], ["pawn", "20 20 3 3"], ["pick-two"], ["walk-grid"], ["cses-1193"]];
  for (const [problem, input] of boards) {
    await site.open(input ? { problem, input } : { problem });
    const times: number[] = [];
    for (let run = 0; run < 4 * RUNS; run++) {
      const place = await site.tile(1 + (run % 2), 1);
      await page.evaluate(() => {
        const root = document.querySelector(".lesson-host").shadowRoot;
        let clicked = 0;
        addEventListener("pointerdown", (event) => (clicked = event.timeStamp), { capture: true, once: true });
        globalThis.redrawn = new Promise((resolve) => {
          const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clicked)));
          new MutationObserver(painted).observe(root, { childList: true });
        });
      });
      await page.mouse.click(...place);
      times.push(await page.evaluate(() => globalThis.redrawn));
    }
    print(`edit, ${problem} ${input ?? ""}`, times);
  }
});

test("a report, from a page that has just loaded, with the compiler in the cache", async () => {
  test.setTimeout(900_000);
  const [host, browser] = [await startHost(), await chromium.launchPersistentContext(test.info().outputDir, LAUNCH)];
  const site = new Site(await browser.newPage(), host);
  const programs = [
    ["wrong C++", "cpp", WRONG_PAWN],
    ["right C++", "cpp", PAWN],
    ["wrong Python", "python", WRONG_PYTHON],
  ] as const;
  for (const [name, language, text] of programs) {
    const times: number[] = [];
    for (let run = 0; run <= RUNS; run++) {
      await site.page.goto("about:blank");
      await site.open({ view: "check", problem: "luogu-p1002" });
      const started = performance.now();
      await site.check(language, text);
      times.push(performance.now() - started);
    }
    print(`report, ${name}`, times.slice(1));
  }
  await browser.close();
  host.stop();
});
