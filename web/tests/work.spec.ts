// Stored work, links and history. The first two tests hold format 1 as it was released: never change them.
import { expect, test } from "./site";

test("links of format 1 open", async ({ site, page }) => {
  await page.goto(`${site.host.address}#v=1&view=learn&problem=pawn&input=6+6+3+2%0A`);
  await expect(site.output).toHaveText("17");
  const file = "input+%3D+%22n%22%0A%5Bmodel%5D%0Aask+%3D+%22count%22%0Ato+%3D+%22n%2Cn%22%0A";
  await page.goto(`${site.host.address}#v=1&view=learn&problem=%E6%96%B9&file=${file}&input=5`);
  await expect(site.output).toHaveText("252");
});

test("stored work of format 1 opens", async ({ site, page }) => {
  await site.open();
  await page.evaluate((stored) => Object.assign(localStorage, stored), {
    "latticewalk:1:setting:theme": '"dark"',
    "latticewalk:1:input:pawn": '"6 6 3 2"',
    "latticewalk:1:program:pawn": '{"language":"python","text":"print(6)"}',
    "latticewalk:1:problem:own.1":
      '{"name":"square","file":"input = \\"n\\"\\n[model]\\nask = \\"count\\"\\nto = \\"n,n\\""}',
    "latticewalk:1:input:own.1": '"5"',
    "latticewalk:1:problem:own.2":
      '{"name":"two","file":"","variant":{"question":"max","hasNumbers":true,"noRevisit":false,"largest":20,"clauses":{"walkers":"2"}}}',
    "latticewalk:1:input:own.2": '"3 3\\n3 4 5\\n0 0 0\\n2 8 2\\n"',
  });
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(site.output).toHaveText("17");
  await site.open({ view: "check", problem: "pawn" });
  await expect(page.locator(".cm-content")).toHaveText("print(6)");
  await expect(page.getByLabel("Language")).toHaveValue("python");
  for (const [problem, output] of [
    ["own.1", "252"],
    ["own.2", "24"],
  ]) {
    await site.open({ view: "make", problem });
    await expect(site.output).toHaveText(output);
  }
});

test("work survives a reload, and Back works", async ({ site, page }) => {
  await site.open();
  await site.input.fill("6 6 3 2");
  await page.getByRole("link", { name: "Check my program" }).click();
  await site.paste("int mine;");
  await page.getByRole("link", { name: "Make a problem" }).click();
  await page.getByLabel("Moves", { exact: true }).selectOption("knight");
  await expect(page.locator(".command")).toContainText("knight");
  await page.reload();
  await expect(page.getByLabel("Moves", { exact: true })).toHaveValue("knight");
  await page.goBack();
  await expect(page.locator(".cm-content")).toHaveText("int mine;");
  await page.goBack();
  await expect(site.input).toHaveValue("6 6 3 2");
});

test("a shared link opens elsewhere, and replaces nothing there", async ({ site, page, browser }) => {
  await site.open({ view: "make" });
  await site.input.fill("2 2\n1 7\n2 1\n");
  await expect(site.output).toHaveText("9");
  await site.button("Share").click();
  const other = await browser.newPage({ locale: "zh-CN" });
  await other.goto(await page.getByLabel("Link").inputValue());
  await expect(other.locator(".output pre")).toHaveText("9");
  await expect(other.getByRole("link", { name: "检查我的程序" })).toBeVisible();
  await other.close();

  await site.open({ problem: "pawn" });
  await site.input.fill("6 6 3 2");
  await site.open({ problem: "pawn", input: "6 6 3 3" });
  await expect(site.output).toHaveText("6");
  await site.open({ problem: "pawn" });
  await expect(site.output).toHaveText("17");
});

test("a link's text stays text, and a link of a later format is refused", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)></svg><b id=bold>";
  const file = `title = "${markup}"\nstatement = "${markup}"\ninput = "n"\noutput = "${markup}"\n[model]\nask = "count"\nto = "n,n"`;
  for (const view of ["learn", "check", "make"]) {
    await site.open({ view, problem: markup, file, input: "2", program: "print(1)" });
    await expect(page.locator(view === "check" ? ".statement" : ".lesson h1")).toContainText(markup);
    await expect(page.locator("#bold, img[onerror], iframe")).toHaveCount(0);
  }
  await site.open({ v: "2", problem: "pick-two" });
  await expect(page.locator(".notice")).toContainText("newer version");
});

test("a program can follow its author to another problem", async ({ site, page }) => {
  await site.open({ view: "check", problem: "pawn" });
  await site.paste("int mine;");
  await site.open({ view: "check", problem: "luogu-p1002" });
  await site.button("Use my program from Pawn crossing the river").click();
  await expect(page.locator(".cm-content")).toHaveText("int mine;");
});

test("two tabs share a program, and a full store is reported", async ({ site, page, context }) => {
  await site.open({ view: "check" });
  const second = await context.newPage();
  await second.goto(page.url());
  await second.locator(".cm-content").waitFor();
  await site.paste("int first;");
  await expect(second.locator(".cm-content")).toHaveText("int first;");
  await site.paste("int large;\n".repeat(600_000));
  await expect(page.locator(".notice")).toContainText("will not store");
});
