// Programs that several tests use.

export const PAWN = `#include <bits/stdc++.h>
using namespace std;
long long f[25][25];
int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            if (abs((i - x) * (j - y)) == 2 || (i == x && j == y)) continue;
            f[i][j] = i + j ? (i ? f[i - 1][j] : 0) + (j ? f[i][j - 1] : 0) : 1;
        }
    cout << f[n][m] << endl;
}
`;

/** It leaves the knight's own cell open. */
export const WRONG_PAWN = PAWN.replace(" || (i == x && j == y)", "");

export const WRONG_PYTHON = `n, m, x, y = map(int, input().split())
f = [[0] * (m + 2) for _ in range(n + 2)]
for i in range(n + 1):
    for j in range(m + 1):
        if abs((i - x) * (j - y)) != 2:
            f[i][j] = f[i - 1][j] + f[i][j - 1] if i + j else 1
print(f[n][m])
`;

/** The paths across an open board of n by m, which pass 2^31. */
export const PATHS = {
  view: "check",
  problem: "paths",
  file: 'input = "n m"\n[limits]\nn = "1..20"\nm = "1..20"\n[model]\nask = "count"\nsize = "n, m"\n',
};
