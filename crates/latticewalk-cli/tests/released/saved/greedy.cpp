// A wrong solution to pick-two, to try `latticewalk stress` on. It passes the judge's sample.
#include <algorithm>
#include <iostream>

int n, board[11][11], best[11][11];

// Takes the best path's numbers off the board, and returns their sum.
int trip() {
    for (int row = 1; row <= n; row++)
        for (int column = 1; column <= n; column++)
            best[row][column] =
                board[row][column] + std::max(best[row - 1][column], best[row][column - 1]);
    for (int row = n, column = n; row > 0 && column > 0;) {
        board[row][column] = 0;
        if (column == 1 || (row > 1 && best[row - 1][column] > best[row][column - 1])) row--;
        else column--;
    }
    return best[n][n];
}

int main() {
    std::cin >> n;
    for (int row, column, value; std::cin >> row >> column >> value && row > 0;)
        board[row][column] = value;
    int first = trip();
    std::cout << first + trip() << "\n";
}
