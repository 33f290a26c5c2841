//! A rectangle seen from one of two opposite corners.
//!
//! Down and right paths read the same from either end, so two threads can each take a half, never
//! wait for each other, and meet in the middle.

use crate::bits::BitMatrix;
use crate::term::Rectangle;

#[derive(Clone, Copy)]
pub(super) struct Half<'a> {
    pub closed: Option<&'a BitMatrix>,
    pub rectangle: Rectangle,
    /// Rows and columns count from the goal.
    pub mirrored: bool,
}

impl<'a> Half<'a> {
    pub fn both(closed: Option<&'a BitMatrix>, rectangle: Rectangle) -> [Half<'a>; 2] {
        [false, true].map(|mirrored| Half { closed, rectangle, mirrored })
    }

    /// This half's part of the rows, or of the diagonals.
    pub fn share(&self, all: usize) -> usize {
        if self.mirrored { all - all / 2 } else { all / 2 }
    }

    /// The board's row and column.
    #[inline(always)]
    pub fn place(&self, row: usize, column: i64) -> (usize, i64) {
        let Rectangle { low, high } = self.rectangle;
        if self.mirrored {
            (high.row as usize - row, high.column - column)
        } else {
            (low.row as usize + row, low.column + column)
        }
    }

    #[inline(always)]
    pub fn is_closed(&self, row: usize, column: usize) -> bool {
        let (row, column) = self.place(row, column as i64);
        self.closed.is_some_and(|closed| closed.get(row, column as usize))
    }

    /// The closed bits of 64 cells from `column` on. Cells outside the rectangle may read as anything.
    #[inline(always)]
    pub fn closed_word(&self, row: usize, column: i64) -> u64 {
        let Some(closed) = self.closed else { return 0 };
        let (row, column) = self.place(row, column);
        let first = if self.mirrored { column - 63 } else { column };
        let word =
            |index: i64| u128::from(closed.row(row).get(index as usize).copied().unwrap_or(0));
        let bits = ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64;
        if self.mirrored { bits.reverse_bits() } else { bits }
    }
}
