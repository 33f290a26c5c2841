// The playground as a user meets it, and the command to compare it with, which LATTICEWALK names.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { startHost } from "./host";

export { expect };
export const ROOT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(process.env.LATTICEWALK ?? `${ROOT}/target/release/latticewalk`);

export const read = (path: string) => readFileSync(resolve(ROOT, path), "utf8");

/** Runs the command in the test's own folder, after putting these files there. */
export function command(words: string[], files = {}, input = "") {
  const cwd = base.info().outputDir;
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, text as string);
  return spawnSync(BINARY, words, { cwd, input, encoding: "utf8", env: { ...process.env, LC_ALL: "C" } }).stdout;
}

export class Site {
  constructor(
    readonly page: Page,
    readonly host,
  ) {}

  async open(parts?: Record<string, string>) {
    await this.page.evaluate(() => document.querySelector("main")?.replaceChildren());
    const address = this.host.address + (parts ? `#${new URLSearchParams({ v: "1", ...parts })}` : "");
    await (address === this.page.url() ? this.page.reload() : this.page.goto(address));
    await this.page.locator("main > *").waitFor();
  }

  get input() {
    return this.page.getByLabel("Input", { exact: true });
  }

  get output() {
    return this.page.locator(".output pre");
  }

  get report() {
    return this.page.locator(".report");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The middle of a tile, by the labels of the board's axes. */
  async tile(line: number, column: number) {
    await this.page.locator(".board").scrollIntoViewIfNeeded();
    return this.page.locator(".board").evaluate(
      (board, [line, column]) => {
        const boxes = [...board.querySelectorAll("rect.tile")].map((tile) => tile.getBoundingClientRect());
        const nth = (values: number[], index: number) =>
          [...new Set(values.map(Math.round))].sort((a, b) => a - b)[index];
        const [across, down] = [boxes.map((box) => box.x + box.width / 2), boxes.map((box) => box.y + box.height / 2)];
        return [nth(across, column), nth(down, line)] as [number, number];
      },
      [line, column],
    );
  }

  async clickTile(line: number, column: number) {
    await this.page.mouse.click(...(await this.tile(line, column)));
  }

  async paste(text: string) {
    const editor = this.page.locator("main .cm-content");
    await editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Pastes a program and gives its report. */
  async check(language: "c" | "cpp" | "python", text: string) {
    await this.page.locator(".lead select").selectOption(language);
    await this.paste(text);
    await this.page.locator(".run button").click();
    await this.page.locator('.report:not([data-verdict=""])').waitFor({ timeout: 150_000 });
    const { verdict, causes } = await this.report.evaluate((report) => ({ ...report.dataset }));
    const lines = await this.report.locator("button.line").allTextContents();
    return {
      verdict,
      causes: causes.split(" ").filter(Boolean),
      lines: lines.map((label) => Number(label.match(/\d+/)[0])),
      text: await this.report.innerText(),
    };
  }

  async download(name = "Download") {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }
}

/** Whatever a test does, the page must throw nothing and ask no other host for anything. */
async function watched(page: Page, use) {
  const [host, faults] = [await startHost(), [] as string[]];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.context().on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(host.address)) faults.push(request.url());
  });
  await use(new Site(page, host));
  host.stop();
  expect(faults).toEqual([]);
}

export const test = base.extend<{ site: Site }, { warm: Site }>({
  site: ({ page }, use) => watched(page, use),
  /** One page for many tests, so that the compiler is loaded once. */
  warm: [async ({ browser }, use) => watched(await browser.newPage({ locale: "en-GB" }), use), { scope: "worker" }],
});
