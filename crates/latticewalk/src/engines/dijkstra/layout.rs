//! The board with a margin as wide as a move, so that a move adds a constant to an index.

use crate::engines::steps::{margin, uniform_steps};
use crate::model::Model;
use crate::term::{Point, point};
use crate::terrain::Step;

pub(super) trait Unsigned: Copy + Into<u64> {
    const MAX: Self;
    /// Truncates.
    fn from_bits(value: u64) -> Self;
}

macro_rules! unsigned {
    ($($type:ty)*) => {$(
        impl Unsigned for $type {
            const MAX: Self = <$type>::MAX;
            #[inline(always)]
            fn from_bits(value: u64) -> Self {
                value as $type
            }
        }
    )*};
}
unsigned!(u8 u16 u32 u64);

pub(super) struct Layout {
    margin: Point,
    width: usize,
    pub cells: usize,
    /// The steps, if they are the same from every cell. Otherwise there is no margin.
    pub steps: Option<Vec<Step>>,
}

impl Layout {
    /// For a board of at most 10^9 cells, so that an index fits 32 bits.
    pub fn new(model: &Model) -> Layout {
        let (grid, steps) = (model.grid(), uniform_steps(model));
        let margin = if steps.is_some() { margin(model) } else { Point::ZERO };
        let width = (grid.columns + 2 * margin.column) as usize;
        Layout { margin, width, cells: width * (grid.rows + 2 * margin.row) as usize, steps }
    }

    pub fn index(&self, cell: Point) -> u32 {
        self.shift(cell + self.margin)
    }

    /// The index of the cell that has this one on the board without a margin.
    #[inline]
    pub fn pad(&self, index: u32) -> u32 {
        let columns = (self.width - 2 * self.margin.column as usize) as u32;
        self.index(point((index / columns).into(), (index % columns).into()))
    }

    /// What an offset adds to an index, wrapping.
    pub fn shift(&self, offset: Point) -> u32 {
        (offset.row * self.width as i64 + offset.column) as u32
    }

    #[inline]
    pub fn cell(&self, index: u32) -> Point {
        let width = self.width as u32;
        point((index / width).into(), (index % width).into()) - self.margin
    }
}

/// The same board in strips of rows, each stored column by column. A cache line is then a square
/// patch, and a front of any direction touches few lines and pages.
pub(super) struct Strips {
    margin: Point,
    /// The cells of one strip.
    length: i64,
    pub cells: usize,
}

impl Strips {
    pub const HEIGHT: usize = 8;

    pub fn new(layout: &Layout) -> Option<Strips> {
        let length = layout.width * Strips::HEIGHT;
        let cells = layout.cells.checked_next_multiple_of(length)?;
        u32::try_from(cells).ok()?;
        Some(Strips { margin: layout.margin, length: length as i64, cells })
    }

    fn locate(&self, Point { row, column }: Point) -> i64 {
        let height = Strips::HEIGHT as i64;
        row.div_euclid(height) * self.length + column * height + row.rem_euclid(height)
    }

    pub fn index(&self, cell: Point) -> u32 {
        self.locate(cell + self.margin) as u32
    }

    /// What an offset adds to an index, wrapping, for each remainder of the index by the height.
    pub fn shifts(&self, offset: Point) -> [u32; Strips::HEIGHT] {
        std::array::from_fn(|row| (self.locate(point(row as i64, 0) + offset) - row as i64) as u32)
    }

    #[inline]
    pub fn cell(&self, index: u32) -> Point {
        let (length, height) = (self.length as u32, Strips::HEIGHT as u32);
        let row = index / length * height + index % height;
        point(row.into(), (index % length / height).into()) - self.margin
    }
}
