import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { BINARY, command, expect, read, test } from "./site";

/** What a shell prints for the command that the page shows. */
async function pasted({ page, input }) {
  command(["--version"], { "input.txt": await input.inputValue() });
  const options = { cwd: test.info().outputDir, env: { PATH: dirname(BINARY) }, encoding: "utf8" as const };
  return execFileSync("/bin/sh", ["-c", await page.locator(".command pre").textContent()], options);
}

test("controls ask a variant, and its command and its file give the same answer", async ({ site, page }) => {
  await site.open({ view: "make" });
  await site.input.fill("3 3\n3 4 5\n0 0 0\n2 8 2\n");
  await expect(site.output).toHaveText("17");
  await page.getByLabel("Trips").selectOption("Two");
  await expect(site.output).toHaveText("24");
  expect(await pasted(site)).toBe("24\n");

  await page.getByLabel("Trips").selectOption("One");
  await page.getByLabel("Question").selectOption("count");
  await page.getByLabel("Cells", { exact: true }).selectOption("walls");
  await expect(site.output).toHaveText("6");
  await page.getByLabel("Rows").fill("4");
  await page.getByLabel("Columns").fill("4");
  await page.keyboard.press("Tab");
  await page.getByLabel("Rule").selectOption("At most 2 turns");
  await expect(site.output).toHaveText("6");
  await expect(site.input).toHaveValue(/^4 4/);
  await site.clickTile(0, 3);
  await expect(site.output).toHaveText("5");
  expect(await pasted(site)).toBe("5\n");
  const file = await site.download("Problem file");
  expect(command(["judge", file.name, "input.txt"], { [file.name]: file.bytes })).toBe("5\n");

  await page.getByLabel("--require").fill("turns<=");
  await expect(page.getByLabel("--require")).toHaveAttribute("aria-invalid", "true");
  await expect(site.output).toHaveCount(0);
});

test("no control loses a board that has been typed", async ({ site, page }) => {
  await site.open({ view: "make" });
  await site.input.fill("2 3\n11 22 33\n44 55");
  await page.getByLabel("Question").selectOption("min");
  await expect(page.locator(".command")).toContainText("latticewalk min");
  await expect(site.input).toHaveValue("2 3\n11 22 33\n44 55");
  await page.getByLabel("Cells", { exact: true }).selectOption("walls");
  await expect(site.input).toHaveValue(/\.\.\./);
  await site.button("Undo").click();
  await expect(site.input).toHaveValue("2 3\n11 22 33\n44 55");
});

test("a problem file shows its errors in place, and gives the command's pack and picture", async ({ site, page }) => {
  await site.open({ view: "make" });
  await site.button("Copy pawn").click();
  await expect(site.output).toHaveText("6");
  const text =
    'title = "小河"\ninput = "n m"\n[limits]\nn = "1..9"\nm = "1..9"\n[model]\nask = "count"\nsize = "n, k"\n';
  await site.paste(text);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("k");
  await expect(page.locator(".remark")).toContainText("unknown name");
  await site.paste(text.replace("n, k", "n, m"));
  await site.input.fill("3 4");
  await expect(site.output).toHaveText("10");
  await expect(page.locator(".remark")).toHaveCount(0);

  await site.button("Judge's pack").click();
  const pack = await site.download();
  const files = { "my-pawn.toml": text.replace("n, k", "n, m") };
  command(["pack", "my-pawn.toml", "--judge", "luogu", "-o", "own.zip"], files);
  writeFileSync(test.info().outputPath("page.zip"), pack.bytes);
  const listing = (name: string) =>
    execFileSync("python3", [
      "-c",
      "import sys,zipfile; print([(i.filename, i.CRC) for i in zipfile.ZipFile(sys.argv[1]).infolist()])",
      test.info().outputPath(name),
    ]);
  expect(String(listing("page.zip"))).toBe(String(listing("own.zip")));
  await page.keyboard.press("Escape");

  await site.button("Picture").click();
  expect((await site.download()).bytes.subarray(1, 4).toString()).toBe("PNG");
  await page.getByLabel("Format").selectOption("svg");
  command(["judge", "my-pawn.toml", "--draw", "own.svg"], {}, "3 4");
  expect(String((await site.download()).bytes)).toBe(read(test.info().outputPath("own.svg")));
});
