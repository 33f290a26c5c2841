import { readdirSync } from "node:fs";
import { parse } from "smol-toml";
import { command, expect, read, ROOT, test } from "./site";

const judged = (problem: string, input: string) => command(["judge", problem], {}, input);

test("the first screen is the pawn's lesson, and a click moves the knight", async ({ site, page }) => {
  await site.open();
  await expect(page.locator(".lesson h1")).toHaveText("Pawn crossing the river");
  await expect(page.locator(".board")).toBeInViewport();
  await expect(site.output).toHaveText("6");
  await site.clickTile(3, 2);
  await expect(site.input).toHaveValue("6 6 3 2\n");
  await expect(site.output).toHaveText("17");
  await expect(page.locator("#verdict")).toContainText("17");
});

test("the lesson steps, plays and quizzes", async ({ site, page }) => {
  await site.open();
  await page.locator("#first").click();
  await page.locator("#next").click();
  await expect(page.locator("#position")).toHaveText(/^2 \//);
  await page.locator("#play").click();
  await expect(page.locator("#position")).toHaveText(/^4 \//);
  await page.locator("#quiz").click();
  await expect(page.locator("#verdict")).toBeHidden();
  await expect(site.output).toBeHidden();
  await page.locator("#reveal").click();
  await expect(page.locator("#feedback")).not.toBeEmpty();
});

test("the keyboard alone finds a problem and edits its board", async ({ site, page }) => {
  await site.open();
  await page.locator("button.problem").press("Enter");
  await page.keyboard.type("lc64");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/problem=leetcode-64/);
  await expect(page.locator(".problem .title")).toHaveText("Minimum Path Sum");
  await site.input.fill("[[1,2],[3,4]]");
  await expect(site.output).toHaveText("7");
  await page.getByLabel("Value", { exact: true }).fill("-20");
  await page.locator(".board").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(site.input).toHaveValue("[[1,2],[-20,4]]\n");
  await expect(site.output).toHaveText("-15");
  await expect(page.locator(".board")).toBeFocused();
  await expect(page.locator(".output")).toContainText("The judge would not give this input");
});

test("problems are found by name, number and topic", async ({ site, page }) => {
  await site.open();
  await page.locator("button.problem").click();
  const [query, found] = [page.getByRole("searchbox"), page.locator(".found a")];
  for (const [words, name] of [
    ["过河卒", "pawn"],
    ["Ｐ１００２", "luogu-p1002"],
    ["10913", "walk-grid"],
    ["https://www.luogu.com.cn/problem/P1004", "pick-two|p1004"],
    ["力扣 64", "leetcode-64"],
    ["P1002 [NOIP2002 普及组] 过河卒", "luogu-p1002"],
    ["网络流", "flow"],
  ]) {
    await query.fill(words);
    await expect(found.first()).toContainText(new RegExp(name, "i"));
  }
  await query.fill("");
  await page.getByLabel("Topic", { exact: true }).selectOption("backtracking");
  await expect(found).toHaveCount(command(["problems", "--topic", "backtracking"]).trim().split("\n").length);
});

test("Ctrl-Z takes back a click, and then the typing", async ({ site }) => {
  await site.open();
  await site.input.fill("8 8 4 4");
  await expect(site.page.locator("#brief")).toContainText("9 × 9");
  await site.clickTile(3, 2);
  await expect(site.input).toHaveValue("8 8 3 2\n");
  for (const earlier of ["8 8 4 4", "6 6 3 3\n"]) {
    await site.input.press("ControlOrMeta+z");
    await expect(site.input).toHaveValue(earlier);
  }
});

test("a drag paints walls", async ({ site, page }) => {
  await site.open({ problem: "cses-1638", input: "3\n...\n...\n...\n" });
  await expect(site.output).toHaveText("6");
  const [from, to] = [await site.tile(1, 0), await site.tile(1, 1)];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  await expect(site.input).toHaveValue("3\n...\n**.\n...\n");
  await expect(site.output).toHaveText("1");
});

test("a bad or oversized input takes the old answer away, and says why", async ({ site, page }) => {
  await site.open();
  await site.input.fill("6 6 three 3");
  await expect(page.locator(".message")).toContainText("Line 1 of the input");
  await expect(site.output).toHaveCount(0);
  await site.input.fill("1000000000 1000000000 3 3");
  await expect(page.locator(".message")).toContainText(/--max-/);
  await site.input.fill("６　６　３　２");
  await expect(site.output).toHaveText("17");
});

test("the model program and the handout are the command's", async ({ site, page }) => {
  await site.open({ problem: "pick-two" });
  await site.button("Model program").click();
  await page.getByRole("dialog").getByLabel("Language").selectOption("python");
  expect(String((await site.download()).bytes).trim()).toBe(
    command(["solution", "pick-two", "--language", "python"]).trim(),
  );
  await page.keyboard.press("Escape");
  await site.button("Handout").click();
  const frame = page.frameLocator("dialog iframe");
  await expect(frame.locator("#key")).toBeAttached();
  await frame.locator("body").evaluate(() => (window.print = () => void (document.body.dataset.printed = "yes")));
  await site.button("Print").click();
  await expect(frame.locator("body")).toHaveAttribute("data-printed", "yes");
  command(["handout", "pick-two", "-o", "own.html"]);
  expect(String((await site.download()).bytes)).toBe(read(test.info().outputPath("own.html")));
});

test("every example of the catalogue gives the command's output", async ({ site, page }) => {
  const folder = "crates/latticewalk-judge/catalogue";
  const examples = (name: string) => {
    const file = parse(read(`${folder}/${name}.toml`));
    return file.examples ?? examples(file.extends as string);
  };
  for (const problem of readdirSync(`${ROOT}/${folder}`).map((name) => name.replace(".toml", ""))) {
    for (const { input } of examples(problem)) {
      await site.open({ problem, input });
      await expect(page.locator(".board"), problem).toBeVisible();
      expect(await site.output.textContent(), problem).toBe(judged(problem, input));
    }
  }
});
