import { PATHS, PAWN, WRONG_PAWN, WRONG_PYTHON } from "./programs";
import { expect, test } from "./site";

const P1002 = { view: "check", problem: "luogu-p1002" };

test("a report has the board, both tables and the cause", async ({ warm }) => {
  await warm.open(P1002);
  await expect(warm.page.locator(".run")).toContainText(/downloads the compiler, \d+ MB/);
  expect(await warm.check("cpp", WRONG_PAWN)).toMatchObject({ verdict: "wrong-answer", causes: ["piece-cell-open"] });
  await expect(warm.report.locator("svg.panel .heading")).toContainText([/board/, /right/i, /program/i]);
  await warm.paste(PAWN);
  await expect(warm.report).toContainText("has changed since this report");
  await warm.report.getByRole("link", { name: "Step through this input" }).click();
  await expect(warm.page.locator(".board")).toBeVisible();
});

test("a lead and a compiler's error stand on their lines", async ({ warm }) => {
  await warm.open(P1002);
  const remarked = warm.page.locator(".cm-line:has(+ .remark)");
  const { verdict } = await warm.check(
    "cpp",
    PAWN.replace("long long f[25][25];", "vector<vector<long long>> f(21, vector<long long>(21));").replace(
      "(i ? f[i - 1][j] : 0)",
      "f.at(i - 1)[j]",
    ),
  );
  expect(verdict).toBe("crash");
  await expect(remarked).toContainText(["f.at(i - 1)"]);
  expect(await warm.check("cpp", PAWN.replace("y;\n    for", "y\n    for"))).toMatchObject({
    verdict: "not-built",
    lines: [6],
  });
  await expect(remarked).toContainText(["cin >> n"]);
  expect(await warm.check("python", "n = 1\nif n\n    print(n)\n")).toMatchObject({ verdict: "not-built", lines: [2] });
});

test("a class Solution is called as it is", async ({ warm }) => {
  await warm.open({ view: "check", problem: "leetcode-64" });
  const cpp = `class Solution {
public:
    int minPathSum(vector<vector<int>>& g) {
        for (size_t i = 0; i < g.size(); i++)
            for (size_t j = 0; j < g[0].size(); j++)
                if (i + j) g[i][j] += min(i ? g[i - 1][j] : INT_MAX, j ? g[i][j - 1] : INT_MAX);
        cout << "debugging" << endl;
        return g.back().back();
    }
};`;
  expect(await warm.check("cpp", cpp)).toMatchObject({ verdict: "accepted" });
  const python = `class Solution:
    def minPathSum(self, grid: List[List[int]]) -> int:
        @cache
        def best(i, j):
            if i < 0 or j < 0:
                return inf
            return grid[i][j] + min(best(i - 1, j), best(i, j - 1)) if i + j else 0
        return best(len(grid) - 1, len(grid[0]) - 1)`;
  expect(await warm.check("python", python)).toMatchObject({ verdict: "wrong-answer", causes: ["start-not-counted"] });
});

test("what GCC and a 64-bit judge allow is not the program's fault", async ({ warm }) => {
  await warm.open(PATHS);
  const cpp = `#include <iostream>
#include <cstdio>
#include <stdexcept>
using namespace std;
int size, data[25000000];
main() {
    long n, m;
    register int unused;
    try { scanf("%ld%ld", &n, &m); } catch (exception&) {}
    size_t f[n + 1][m + 1] = {}, g[n] = {0};
    f[0][1] = (1L << 40) >> 40;
    for (size = 1; size <= n; size++)
        for (int j = 1; j <= m; j++) f[size][j] = f[size - 1][j] + f[size][j - 1] + data[j];
    printf("%zu\\n", f[n][m]);
    char rest[9];
    cin >> rest + 1;
    system("pause");
}`;
  expect(await warm.check("cpp", cpp)).toMatchObject({ verdict: "accepted" });
  const python = `import sys, threading
from functools import lru_cache
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 26)
@lru_cache(None)
def ways(n, m, wait):
    return ways(n, m, wait - 1) if wait else 1 if 1 in (n, m) else ways(n - 1, m, 0) + ways(n, m - 1, 0)
def main():
    print(min(ways(*map(int, open(0).read().split()), 20000), sys.maxsize))
threading.Thread(target=main).start()`;
  expect(await warm.check("python", python)).toMatchObject({ verdict: "accepted" });
});

const COUNT = "long long ways = 1; for (int i = 1; i < n; i++) ways = ways * (m - 1 + i) / i;";
const HABITS: [string, "c" | "cpp" | "python", string, string][] = [
  [
    "a table that GCC clears only in part",
    "cpp",
    "undecided",
    `#include <cstdio>\nint main() { int n, m; scanf("%d%d", &n, &m); long long f[n][m] = {0}; ${COUNT} printf("%lld", ways + f[0][m - 1]); }`,
  ],
  [
    "sizes beside 64-bit variables, and an order without const",
    "cpp",
    "accepted",
    `#include <bits/stdc++.h>
#define sz(x) (int)(x).size()
using namespace std;
struct Node { int key; bool operator<(Node &other) { return key < other.key; } } nodes[3];
int main() {
    int n, m; cin >> n >> m; ${COUNT}
    vector<vector<int>> rows(1); string word = "ab"; set<int> seen;
    long long last = rows[0].size() - 1, place = word.find('z'), before = -1;
    sort(nodes, nodes + 3);
    bool isAsJudged = last == -1 && place == -1 && word.find('z') == string::npos && !(before < word.size());
    if (isAsJudged && min(5ul, word.size()) == 2 && sz(rows[0]) - 1 < 0 && seen.find(1) == seen.end()) cout << ways;
}`,
  ],
  [
    "printf with other widths, an untyped main, y1 and a real infinity",
    "cpp",
    "accepted",
    `#include <bits/stdc++.h>
#define int long long
using namespace std;
int y1;
main() {
    int n, m; cin >> n >> m; ${COUNT}
    signed best = 1e18; char text[40];
    sprintf(text, "%d %zu %lld", n, string("abc").size(), ways);
    printf("%s\\n", best == INT_MAX && text == to_string(n) + " 3 " + to_string(ways) ? strrchr(text, ' ') + 1 : "");
}`,
  ],
  [
    "a name that GCC refuses too",
    "cpp",
    "not-built",
    "#include <bits/stdc++.h>\nusing namespace std;\nint count;\nint main() { count++; }",
  ],
  [
    "cin beside scanf, out of step",
    "cpp",
    "undecided",
    `#include <bits/stdc++.h>\nint main() { std::ios::sync_with_stdio(0); int n, m; std::cin >> n; scanf("%d", &m); ${COUNT} std::cout << ways; }`,
  ],
  [
    "a GBK line, /dev/stdin and fileinput",
    "python",
    "accepted",
    "# coding: gbk\n# 过河卒。\nimport fileinput, math\nn, m = map(int, next(fileinput.input('/dev/stdin')).split())\nprint(math.comb(n + m - 2, n - 1))",
  ],
  ["a misspelt import", "python", "crash", "from collections import dequeue\nprint(1)"],
  ["too high a recursion limit", "python", "crash", "import sys\nsys.setrecursionlimit(10**10)\nprint(1)"],
];
for (const [habit, language, verdict, text] of HABITS) {
  test(`${habit}: ${verdict}`, async ({ warm }) => {
    await warm.open(PATHS);
    const report = await warm.check(language, text);
    expect(report.verdict, report.text).toBe(verdict);
  });
}

const LIMITS: [string, "c" | "cpp" | "python", string][] = [
  ["exceptions cannot be caught", "cpp", "int main() { try { throw 1; } catch (int) {} }"],
  [
    "nest deeper",
    "c",
    "int down(int n) { volatile int kept = n; return n ? down(n - 1) + kept : 0; }\nint main() { return !down(200000); }",
  ],
  ["more memory", "c", "#include <stdlib.h>\nint main() { char *volatile all = malloc(3000000000u); all[0] = 1; }"],
  ["more memory", "python", "table = []\nwhile True:\n    table.append(bytes(50_000_000))\nprint(1)"],
  ["header or a function", "cpp", "#include <ext/pb_ds/assoc_container.hpp>\nint main() {}"],
  ["header or a function", "c", "int fork(void);\nint main() { return fork(); }"],
  ["numpy", "python", "import numpy\nprint(1)"],
  [
    "endless loop",
    "python",
    "while True:\n    try:\n        print(int(input('') * 0))\n    except Exception:\n        pass",
  ],
];
for (const [words, language, text] of LIMITS) {
  test(`could not tell: ${words}, in ${language}`, async ({ warm }) => {
    await warm.open({ ...PATHS, file: `time-limit = 0.1\n${PATHS.file}` });
    const report = await warm.check(language, text);
    expect(report.text).toContain(words);
    expect(report.verdict).toBe("undecided");
    expect(report.text).toMatch(/latticewalk stress paths\S*\.toml main\./);
  });
}

test("a search without a memo is still called exponential", async ({ warm }) => {
  await warm.open({ ...PATHS, file: `time-limit = 0.2\n${PATHS.file}` });
  const text =
    '#include <stdio.h>\nlong long ways(int n, int m) { return n == 1 || m == 1 ? 1 : ways(n - 1, m) + ways(n, m - 1); }\nint main() { int n, m; scanf("%d%d", &n, &m); printf("%lld", ways(n, m)); }';
  expect(await warm.check("c", text)).toMatchObject({ verdict: "time-limit", causes: ["exponential"] });
});

test("a flood is cut off, and Stop ends a run that nothing else can", async ({ warm }) => {
  await warm.open(PATHS);
  expect(await warm.check("python", "while True:\n    print('x' * 999)")).toMatchObject({ verdict: "bad-format" });
  await warm.paste("print(sum(range(2**31 - 1)) * sum(range(2**31 - 1)))");
  await warm.button("Check").click();
  await expect(warm.page.locator(".run")).toContainText("Looking for an input", { timeout: 60_000 });
  await warm.button("Stop").click();
  await expect(warm.button("Check")).toBeEnabled();
  await expect(warm.page.locator("iframe")).toHaveCount(0);
  await expect(warm.page.locator(".cm-content")).toContainText("2**31");
});

test("a program reaches neither the host nor the stored work", async ({ warm }) => {
  await warm.open(PATHS);
  const text = "from pyodide.ffi import to_js\nprint(to_js([]).constructor.constructor('return self')())";
  expect((await warm.check("python", text)).text).toContain("EvalError");

  // Were it to get at JavaScript after all, it would be in a worker like this one.
  await warm.paste("print(sum(range(2**31 - 1)))");
  await warm.button("Check").click();
  const frame = await (await warm.page.waitForSelector("iframe", { state: "attached" })).contentFrame();
  const reached = await frame.evaluate((address) => {
    const probe = async (address) => {
      const attempts = [
        () => fetch(address, { mode: "no-cors" }),
        () => importScripts(address),
        () => import(address),
        () => indexedDB.open("a"),
        () => caches.keys(),
      ];
      postMessage((await Promise.allSettled(attempts.map(async (attempt) => attempt()))).map(({ status }) => status));
    };
    const worker = new Worker(URL.createObjectURL(new Blob([`(${probe})(${JSON.stringify(address)})`])));
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, `${warm.host.address}leak`);
  expect(reached).toEqual(Array(5).fill("rejected"));
  await expect(frame.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
  expect(warm.host.requests.join()).not.toContain("leak");
  await warm.button("Stop").click();
});

test("a dropped file in GBK is read, and Undo brings the old text back", async ({ site, page }) => {
  await site.open(P1002);
  await site.paste("int old;");
  const bytes = [...Buffer.from("# "), 0xb9, 0xfd, 0xba, 0xd3, 0xd7, 0xe4, ...Buffer.from(`\r\n${WRONG_PYTHON}`)];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "卒.py"));
    return transfer;
  }, bytes);
  const editor = page.locator(".cm-content");
  await editor.dispatchEvent("drop", { dataTransfer });
  await expect(editor).toContainText("# 过河卒");
  await expect(page.getByLabel("Language")).toHaveValue("python");
  await editor.press("ControlOrMeta+z");
  await expect(editor).toHaveText("int old;");
});

test("for another language, pasted outputs are checked", async ({ site, page }) => {
  await site.open({ view: "check", problem: "knight-route" });
  await page.getByLabel("Language").selectOption("other");
  const sample = page.locator(".samples > li", { has: page.locator("pre", { hasText: /^4 4\s*$/ }) });
  for (const [output, words] of [
    ["(1,1)->(3,2)->(4,4)", "That is right"],
    ["(1,1)->(4,4)", "Right output"],
  ]) {
    await sample.getByLabel("Your output").fill(output);
    await sample.getByRole("button", { name: "Check the output" }).click();
    await expect(sample.getByRole("status")).toContainText(words);
  }
});
