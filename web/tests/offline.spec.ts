import { WRONG_PAWN, WRONG_PYTHON } from "./programs";
import { expect, test } from "./site";

test("all three work once the host is gone", async ({ site, page, context }) => {
  const checkBoth = async () => {
    await site.open({ view: "check", problem: "luogu-p1002" });
    expect((await site.check("cpp", WRONG_PAWN)).causes).toEqual(["piece-cell-open"]);
    expect((await site.check("python", WRONG_PYTHON)).causes).toEqual(["piece-cell-open"]);
  };
  await checkBoth();
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.host.stop();
  await context.setOffline(true);
  await page.goto("about:blank");

  await site.open({ problem: "pawn" });
  await expect(site.output).toHaveText("6");
  await site.clickTile(3, 2);
  await expect(site.output).toHaveText("17");
  await checkBoth();
  await site.open({ view: "make" });
  await site.input.fill("3 3\n3 4 5\n0 0 0\n2 8 2\n");
  await expect(site.output).toHaveText("17");
  await site.button("Judge's pack").click();
  expect((await site.download()).name).toBe("variant.zip");
});
