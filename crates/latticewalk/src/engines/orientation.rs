//! A way to cut the board into lines so that no move goes back a line.

use crate::term::{Point, point};
use crate::terrain::Terrain;

#[derive(Clone, Copy)]
pub(super) struct Orientation {
    /// Whether the lines are columns.
    pub transposed: bool,
    /// 1, or -1 to take the lines, or the places along one, in reverse.
    signs: Point,
    /// The number of lines, and of places on each.
    pub size: Point,
    /// Whether some move goes backwards along a line.
    pub lateral: bool,
}

impl Orientation {
    /// Prefers one in which every move goes forward, and then rows to columns.
    pub fn of(terrain: &Terrain) -> Option<Orientation> {
        let grid = terrain.grid();
        let signs = [point(1, 1), point(1, -1), point(-1, 1), point(-1, -1)];
        let all = [false, true].into_iter().flat_map(|turned| signs.map(|signs| (turned, signs)));
        let fitting = all.filter_map(|(transposed, signs)| {
            let (size, wraps_lines, wraps_places) = match transposed {
                false => (point(grid.rows, grid.columns), grid.wrap_rows, grid.wrap_columns),
                true => (point(grid.columns, grid.rows), grid.wrap_columns, grid.wrap_rows),
            };
            let orientation = Orientation { transposed, signs, size, lateral: false };
            let offsets = || terrain.units().map(|unit| orientation.offset(unit));
            let is_along = |offset: Point| offset.row == 0 && offset.column != 0 && !wraps_places;
            let fits = !wraps_lines && offsets().all(|offset| offset.row > 0 || is_along(offset));
            let lateral = offsets().any(|offset| offset < Point::ZERO);
            fits.then_some(Orientation { lateral, ..orientation })
        });
        fitting.min_by_key(|orientation| (orientation.lateral, orientation.size.column > 1 << 16))
    }

    /// An offset as lines and places.
    #[inline]
    pub fn offset(&self, offset: Point) -> Point {
        let turned = self.turned(offset);
        point(turned.row * self.signs.row, turned.column * self.signs.column)
    }

    /// A cell's line and place.
    #[inline]
    pub fn locate(&self, cell: Point) -> Point {
        self.mirrored(self.turned(cell))
    }

    #[inline]
    pub fn cell(&self, line: i64, place: i64) -> Point {
        self.turned(self.mirrored(point(line, place)))
    }

    #[inline]
    fn turned(&self, pair: Point) -> Point {
        if self.transposed { point(pair.column, pair.row) } else { pair }
    }

    #[inline]
    fn mirrored(&self, pair: Point) -> Point {
        let axis = |coordinate: i64, sign: i64, length: i64| {
            if sign < 0 { length - 1 - coordinate } else { coordinate }
        };
        let Orientation { signs, size, .. } = self;
        point(axis(pair.row, signs.row, size.row), axis(pair.column, signs.column, size.column))
    }
}
