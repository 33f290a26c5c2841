//! Geometry and contents: the one frame of reference that every engine works in.
//!
//! Inside the crate a cell is a [`Point`], counted from 0. On `xy` axes the row is `y`, so the
//! board is seen upside down and the default path still runs towards larger rows and columns.

use std::cmp::{max, min};
use std::ops::{Add, Neg, Range, Sub};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use crate::addresses::is_addressable;
use crate::board::{Dense, with_values};
use crate::{Cell, Error, Result, messages};

/// No coordinate or offset is larger, so sums of a few of them cannot overflow.
pub(crate) const FARTHEST: i64 = 1 << 58;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub row: i64,
    pub column: i64,
}

pub(crate) const fn point(row: i64, column: i64) -> Point {
    Point { row, column }
}

impl Point {
    pub const ZERO: Point = point(0, 0);

    /// The shortest whole offset that points the same way.
    pub fn direction(self) -> Point {
        let (mut a, mut b) = (self.row.abs(), self.column.abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        point(self.row / a.max(1), self.column / a.max(1))
    }

    /// The longer of its two coordinates.
    #[inline]
    pub fn reach(self) -> i64 {
        self.row.abs().max(self.column.abs())
    }

    #[inline]
    pub fn times(self, factor: i64) -> Point {
        point(self.row * factor, self.column * factor)
    }

    /// Combines the rows, and the columns.
    pub fn zip(self, other: Point, combine: impl Fn(i64, i64) -> i64) -> Point {
        point(combine(self.row, other.row), combine(self.column, other.column))
    }

    pub fn dot(self, other: Point) -> i128 {
        i128::from(self.row) * i128::from(other.row)
            + i128::from(self.column) * i128::from(other.column)
    }

    pub fn cross(self, other: Point) -> i128 {
        self.dot(point(other.column, -other.row))
    }

    /// One word for a state's key. Both coordinates must be below 2^31.
    #[inline]
    pub fn pack(self) -> i64 {
        self.row << 32 | self.column
    }

    #[inline]
    pub fn unpack(word: i64) -> Point {
        point(word >> 32, word & 0xffff_ffff)
    }
}

impl Add for Point {
    type Output = Point;
    #[inline]
    fn add(self, other: Point) -> Point {
        point(self.row + other.row, self.column + other.column)
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline]
    fn sub(self, other: Point) -> Point {
        point(self.row - other.row, self.column - other.column)
    }
}

impl Neg for Point {
    type Output = Point;
    fn neg(self) -> Point {
        Point::ZERO - self
    }
}

/// The cells from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub low: Point,
    pub high: Point,
}

impl Rectangle {
    pub const EVERYTHING: Rectangle =
        Rectangle { low: point(-FARTHEST, -FARTHEST), high: point(FARTHEST, FARTHEST) };
    pub const NOTHING: Rectangle =
        Rectangle { low: Rectangle::EVERYTHING.high, high: Rectangle::EVERYTHING.low };

    pub fn of(cell: Point) -> Rectangle {
        Rectangle { low: cell, high: cell }
    }

    #[inline]
    pub fn contains(&self, cell: Point) -> bool {
        (self.low.row..=self.high.row).contains(&cell.row)
            && (self.low.column..=self.high.column).contains(&cell.column)
    }

    pub fn is_empty(&self) -> bool {
        self.low.row > self.high.row || self.low.column > self.high.column
    }

    /// Rows and columns. It must not be empty.
    pub fn sides(&self) -> Point {
        self.high - self.low + point(1, 1)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.sides().row as usize, self.sides().column as usize)
    }

    pub fn area(&self) -> f64 {
        let size = self.sides();
        if self.is_empty() { 0.0 } else { size.row as f64 * size.column as f64 }
    }

    pub fn intersect(self, other: Rectangle) -> Rectangle {
        Rectangle { low: self.low.zip(other.low, max), high: self.high.zip(other.high, min) }
    }

    /// The least rectangle around both.
    pub fn join(self, other: Rectangle) -> Rectangle {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Rectangle { low: self.low.zip(other.low, min), high: self.high.zip(other.high, max) }
    }

    pub fn around(parts: impl Iterator<Item = Rectangle>) -> Rectangle {
        parts.fold(Rectangle::NOTHING, Rectangle::join)
    }

    pub fn shifted(self, offset: Point) -> Rectangle {
        Rectangle { low: self.low + offset, high: self.high + offset }
    }

    pub fn corners(self) -> [Point; 4] {
        let Rectangle { low, high } = self;
        [low, point(low.row, high.column), point(high.row, low.column), high]
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        let last = if self.is_empty() { self.low.row - 1 } else { self.high.row };
        (self.low.row..=last).flat_map(move |row| {
            (self.low.column..=self.high.column).map(move |column| point(row, column))
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Contents {
    #[default]
    Blank,
    Dense(Arc<Dense>),
    Sparse(Arc<Sparse>),
}

/// The listed cells of a board that is otherwise 0.
#[derive(Debug)]
pub(crate) struct Sparse {
    /// Row by row.
    pub cells: Vec<(Point, i64)>,
    /// Built once single cells have been asked for often enough to pay for it.
    by_cell: OnceLock<HashMap<Point, i64>>,
    searches: AtomicUsize,
    range: (i64, i64),
}

impl Sparse {
    pub fn new(mut cells: Vec<(Point, i64)>) -> Sparse {
        cells.sort_unstable();
        let widen = |(low, high): (i64, i64), &(_, value): &_| (low.min(value), high.max(value));
        Sparse {
            range: cells.iter().fold((0, 0), widen),
            cells,
            by_cell: OnceLock::new(),
            searches: AtomicUsize::new(0),
        }
    }

    fn value(&self, cell: Point) -> i64 {
        if self.by_cell.get().is_none()
            && self.searches.fetch_add(1, Relaxed) < self.cells.len() / 8
        {
            let place = self.cells.binary_search_by_key(&cell, |listed| listed.0);
            return place.map_or(0, |place| self.cells[place].1);
        }
        let by_cell = self.by_cell.get_or_init(|| self.cells.iter().copied().collect());
        by_cell.get(&cell).copied().unwrap_or(0)
    }

    fn between(&self, row: i64, columns: Range<i64>) -> &[(Point, i64)] {
        let place = |column| self.cells.partition_point(|(cell, _)| *cell < point(row, column));
        &self.cells[place(columns.start)..place(columns.end)]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub rows: i64,
    pub columns: i64,
    /// What the problem calls the cell (0, 0).
    pub origin: Point,
    pub xy: bool,
    pub wrap_rows: bool,
    pub wrap_columns: bool,
    /// The size is not the problem's but a window on the plane.
    pub plane: bool,
    pub contents: Contents,
}

impl Grid {
    pub fn extent(&self) -> Rectangle {
        Rectangle { low: Point::ZERO, high: point(self.rows - 1, self.columns - 1) }
    }

    pub fn area(&self) -> f64 {
        self.extent().area()
    }

    /// The part that is on the board of a rectangle in the problem's coordinates.
    pub fn clip(&self, written: Rectangle) -> Rectangle {
        written.shifted(-self.origin).intersect(self.extent())
    }

    pub fn wraps(&self) -> bool {
        self.wrap_rows || self.wrap_columns
    }

    /// Whether every cell has an [index](Grid::index), and a few words can be kept for each row, each
    /// column and each cell of a path across. An engine that indexes cells without keeping them all must
    /// ask, since its limit on memory does not tell.
    pub fn is_addressable(&self) -> bool {
        is_addressable(self.area()) && is_addressable(64.0 * (self.rows + self.columns) as f64)
    }

    /// Row by row from 0. The board must be small enough to tabulate.
    #[inline]
    pub fn index(&self, cell: Point) -> usize {
        (cell.row * self.columns + cell.column) as usize
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Point {
        point(index as i64 / self.columns, index as i64 % self.columns)
    }

    /// A written pair, whether a cell or an offset, as row and column.
    pub fn read_pair(&self, (first, second): Cell) -> Point {
        if self.xy { point(second, first) } else { point(first, second) }
    }

    pub fn write_pair(&self, pair: Point) -> Cell {
        if self.xy { (pair.column, pair.row) } else { (pair.row, pair.column) }
    }

    pub fn write_cell(&self, cell: Point) -> Cell {
        self.write_pair(cell + self.origin)
    }

    /// `None` for a cell that is not on the board.
    pub fn read_cell(&self, (first, second): Cell) -> Option<Point> {
        let clamp = |coordinate: i64| coordinate.clamp(-4 * FARTHEST, 4 * FARTHEST);
        Some(self.read_pair((clamp(first), clamp(second))) - self.origin)
            .filter(|&cell| self.exists(cell))
    }

    /// The same, where a cell that is not on the board is a mistake.
    pub fn place(&self, cell: Cell) -> Result<Point> {
        self.read_cell(cell).ok_or_else(|| {
            let (low, high) = (self.name(Point::ZERO), self.name(self.extent().high));
            Error::invalid(messages::cell_off_board(cell.0, cell.1, low, high))
        })
    }

    pub fn name(&self, cell: Point) -> String {
        let (first, second) = self.write_cell(cell);
        format!("({first},{second})")
    }

    /// Where `cell` is once wrapped, if that is inside the board's rectangle.
    #[inline]
    pub fn land(&self, cell: Point) -> Option<Point> {
        let axis =
            |coordinate: i64, length: i64, wraps: bool| match (0..length).contains(&coordinate) {
                true => Some(coordinate),
                false => wraps.then(|| coordinate.rem_euclid(length)),
            };
        let row = axis(cell.row, self.rows, self.wrap_rows)?;
        Some(point(row, axis(cell.column, self.columns, self.wrap_columns)?))
    }

    pub fn dense(&self) -> Option<&Dense> {
        if let Contents::Dense(dense) = &self.contents { Some(dense) } else { None }
    }

    /// The line of the board's text that holds a row. It is its own inverse.
    #[inline]
    pub fn drawn_line(&self, row: i64) -> i64 {
        if self.xy { self.rows - 1 - row } else { row }
    }

    /// The same as an index. The board must be small enough to tabulate.
    #[inline]
    pub fn line(&self, row: i64) -> usize {
        self.drawn_line(row) as usize
    }

    /// Where a dense board stores a row.
    #[inline]
    pub fn row_span(&self, dense: &Dense, row: i64) -> Range<usize> {
        dense.row_span(self.line(row), self.columns as usize)
    }

    #[inline]
    pub fn row_length(&self, row: i64) -> i64 {
        self.dense().map_or(self.columns, |dense| self.row_span(dense, row).len() as i64)
    }

    pub fn exists(&self, cell: Point) -> bool {
        self.extent().contains(cell) && cell.column < self.row_length(cell.row)
    }

    pub fn is_ragged(&self) -> bool {
        self.dense().is_some_and(|dense| !dense.starts.is_empty())
    }

    pub fn is_map(&self) -> bool {
        self.dense().is_some_and(|dense| dense.characters.is_some())
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.contents, Contents::Blank)
    }

    /// 0 for a cell that a ragged row lacks.
    #[inline]
    pub fn value(&self, cell: Point) -> i64 {
        match &self.contents {
            Contents::Blank => 0,
            Contents::Dense(dense) => {
                let index = self.row_span(dense, cell.row).nth(cell.column as usize);
                index.map_or(0, |index| dense.values.get(index))
            }
            Contents::Sparse(sparse) => sparse.value(cell),
        }
    }

    /// The value of the cell with this [index](Grid::index).
    #[inline]
    pub fn value_at_index(&self, index: usize) -> i64 {
        match &self.contents {
            Contents::Dense(dense) if !self.xy && dense.starts.is_empty() => {
                dense.values.get(index)
            }
            _ => self.value(self.cell(index)),
        }
    }

    /// Writes the values of some cells of a row, with 0 for those that it lacks.
    pub fn fill_values(&self, row: i64, first: i64, values: &mut [i64]) {
        values.fill(0);
        match &self.contents {
            Contents::Blank => {}
            Contents::Dense(dense) => with_values!(&dense.values, cells => {
                let cells = cells[self.row_span(dense, row)].iter().skip(first as usize);
                values.iter_mut().zip(cells).for_each(|(value, &cell)| *value = cell.into());
            }),
            Contents::Sparse(sparse) => {
                for &(cell, value) in sparse.between(row, first..first + values.len() as i64) {
                    values[(cell.column - first) as usize] = value;
                }
            }
        }
    }

    pub fn value_range(&self) -> (i64, i64) {
        match &self.contents {
            Contents::Blank => (0, 0),
            Contents::Dense(dense) => (dense.lowest, dense.highest),
            Contents::Sparse(sparse) => sparse.range,
        }
    }
}
