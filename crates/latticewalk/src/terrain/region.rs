//! Sets of cells.
//!
//! A region is kept in the problem's own coordinates, so that it stays right when the window on
//! the plane moves.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::limits::{LARGEST_SCAN, TEST_WORK};
use crate::spec::{Cells, ChessPiece, Clause, Edge, Expression, Operator, Set};
use crate::term::{
    Binder, Bounds, CellFunction, FARTHEST, Grid, Head, Moment, Point, Rectangle, Term, World,
    enclosure, point,
};
use crate::variables::Array;
use crate::{Error, Result, messages};

/// Cells that a problem can name are nearer than this.
pub(crate) const HORIZON: i64 = FARTHEST / 2;
/// The cells of a row that are tested at once.
pub(super) const STRETCH: usize = 512;
/// Where the origin is on the whole plane.
pub(crate) const FIRST_CELL: Point = point(HORIZON, HORIZON);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Region {
    pub cells: BTreeSet<Point>,
    pub rectangles: Vec<Rectangle>,
    /// These have a value on every cell.
    pub conditions: Vec<(CellFunction, Clause)>,
    /// The conditions as they were written, which may divide by zero.
    pub stated: Vec<(Term, Clause)>,
    /// For pictures. Their cells are among the fields above.
    pub pieces: Vec<(ChessPiece, Point)>,
}

impl Region {
    pub fn everything() -> Region {
        Region { rectangles: vec![Rectangle::EVERYTHING], ..Region::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.rectangles.is_empty() && self.conditions.is_empty()
    }

    /// The cell must exist.
    pub fn contains(&self, world: &World, cell: Point) -> Result<bool> {
        let written = cell + world.grid.origin;
        let covers = |rectangle: &Rectangle| rectangle.contains(written);
        if self.cells.contains(&written) || self.rectangles.iter().any(covers) {
            return Ok(true);
        }
        for (condition, clause) in &self.conditions {
            if !condition.at(world, cell).map_err(clause.blame())?.is_zero() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Which of `length` cells of a row it contains, unless that takes exact numbers.
    pub(super) fn try_stretch(
        &self,
        world: &World,
        first: Point,
        length: usize,
    ) -> Option<Vec<bool>> {
        let (mut marks, mut holds) = (vec![false; length], vec![0; length]);
        for (condition, _) in &self.conditions {
            condition.try_row(world, first.row, first.column, &mut holds).then_some(())?;
            marks.iter_mut().zip(&holds).for_each(|(mark, &holds)| *mark |= holds != 0);
        }
        let low = first + world.grid.origin;
        let stretch = Rectangle { low, high: low + point(0, length as i64 - 1) };
        let parts = self.rectangles.iter().flat_map(|part| part.intersect(stretch).cells());
        for cell in parts.chain(self.cells.range(low..=stretch.high).copied()) {
            marks[(cell - low).column as usize] = true;
        }
        Some(marks)
    }

    /// The single cells, counted from 0. Some may be off the board.
    pub fn single_cells(&self, grid: &Grid) -> impl Iterator<Item = Point> {
        self.cells.iter().map(|&cell| cell - grid.origin)
    }

    /// Rectangles that hold all the other cells, in the problem's coordinates.
    pub fn enclosures(&self) -> impl Iterator<Item = Rectangle> {
        let conditions = self.conditions.iter().map(|(condition, _)| enclosure(&condition.term));
        self.rectangles.iter().copied().chain(conditions)
    }

    /// A rectangle around the region, in the problem's coordinates.
    pub fn written_bounds(&self) -> Rectangle {
        Rectangle::around(self.cells.iter().copied().map(Rectangle::of).chain(self.enclosures()))
    }

    /// The cells on the board, row by row, or `None` if there are more than `most`.
    pub fn list(&self, world: &World, most: usize) -> Result<Option<Vec<Point>>> {
        let grid = &world.grid;
        let mut found: Vec<_> = self.single_cells(grid).filter(|&cell| grid.exists(cell)).collect();
        let conditions =
            self.rectangles.iter().map(|_| None).chain(self.conditions.iter().map(Some));
        for (part, condition) in self.enclosures().map(|part| grid.clip(part)).zip(conditions) {
            if part.area() > LARGEST_SCAN {
                return Ok(None);
            }
            let (before, watch) = (found.len(), world.limits.watch());
            let mut buffer = [1; STRETCH];
            for row in (part.low.row..=part.high.row).filter(|_| !part.is_empty()) {
                let end = grid.row_length(row).min(part.high.column + 1);
                for first in (part.low.column..end).step_by(STRETCH) {
                    let holds = &mut buffer[..STRETCH.min((end - first) as usize)];
                    if let Some((condition, clause)) = condition {
                        condition
                            .fill(world, point(row, first), None, holds)
                            .map_err(clause.blame())?;
                    }
                    let columns = (first..).zip(&*holds).filter(|(_, holds)| **holds != 0);
                    found.extend(columns.map(|(column, _)| point(row, column)));
                    watch.pass(TEST_WORK * holds.len() as f64)?;
                    if found.len() - before > most {
                        return Ok(None);
                    }
                }
            }
            found.sort_unstable();
            found.dedup();
        }
        Ok((found.len() <= most).then_some(found))
    }

    /// Cells that paths may use, among them those where a condition has no value.
    pub fn of<'a>(binder: &Binder, sets: impl IntoIterator<Item = &'a Set>) -> Result<Region> {
        Region::read(binder, sets, Term::possibly)
    }

    /// Cells that paths may not use, without those.
    pub fn closed(binder: &Binder, sets: &[Set]) -> Result<Region> {
        Region::read(binder, sets, Term::surely)
    }

    /// For each stated condition that can lack a value: the cells that this leaves undecided.
    pub fn undecided(&self, bounds: &Bounds) -> Vec<(Term, &(Term, Clause))> {
        let undecided = |term: &Term| {
            let failures = Some(term.failures_of_parts(bounds)).filter(|all| !all.is_empty())?;
            let is_outside = self.surely_contains(bounds).negation();
            Some(Term::all(vec![Term::any(failures), term.possibly(bounds), is_outside]))
        };
        self.stated.iter().filter_map(|stated| Some((undecided(&stated.0)?, stated))).collect()
    }

    pub fn is_decided_on(&self, world: &World, cells: &[Point]) -> bool {
        self.undecided(&Bounds::on(Rectangle::EVERYTHING)).iter().all(|(undecided, _)| {
            cells.iter().all(|&cell| undecided.holds(world, &Moment::at(cell)) == Ok(false))
        })
    }

    fn surely_contains(&self, bounds: &Bounds) -> Term {
        let axes = || [Head::Row, Head::Column].map(Term::leaf);
        let covers = |&Rectangle { low, high }: &Rectangle| {
            let sides = [(Operator::AtLeast, low), (Operator::AtMost, high)].map(|(sign, end)| {
                let pairs = axes().into_iter().zip([end.row, end.column]);
                pairs.map(move |(axis, end)| Term::binary(sign, axis, Term::constant(end)))
            });
            Term::all(sides.into_iter().flatten().collect())
        };
        let rows = self.cells.iter().map(|cell| vec![cell.row, cell.column]);
        let listed = (!self.cells.is_empty())
            .then(|| Term::new(Head::Has(Arc::new(Array::new(rows.collect()))), axes()));
        let conditions = self.stated.iter().map(|(term, _)| term.surely(bounds));
        Term::any(self.rectangles.iter().map(covers).chain(listed).chain(conditions).collect())
    }

    fn read<'a>(
        binder: &Binder,
        sets: impl IntoIterator<Item = &'a Set>,
        settle: fn(&Term, &Bounds) -> Term,
    ) -> Result<Region> {
        let mut region = Region::default();
        for set in sets {
            set.members.iter().try_for_each(|cells| region.add(binder, set, cells))?;
        }
        let anywhere = Bounds::on(Rectangle::EVERYTHING);
        for (term, clause) in &region.stated {
            region.conditions.push((CellFunction::new(settle(term, &anywhere)), clause.clone()));
        }
        Ok(region)
    }

    fn add(&mut self, binder: &Binder, set: &Set, cells: &Cells) -> Result<()> {
        let (grid, clause) = (&binder.world.grid, &set.source.clause);
        match cells {
            Cells::First => self.add_cell(grid, if grid.plane { FIRST_CELL } else { Point::ZERO }),
            Cells::Last if grid.plane => return Err(Error::invalid(messages::no_goal())),
            Cells::Last => self.add_cell(grid, row_end(grid, grid.rows - 1)),
            Cells::Any => self.rectangles.push(Rectangle::EVERYTHING),
            Cells::Edge(edge) => self.add_edge(grid, *edge),
            Cells::One(cell) => {
                let place = clause.part(cell[0].source.span.start..cell[1].source.span.end).place();
                let cell = grid.place(binder.pair(cell)?);
                self.add_cell(grid, cell.map_err(|error| error.at(place))?);
            }
            Cells::Rectangle([first, second]) => {
                let corner = |side: usize, open: i64| {
                    let [first, second] = [&first[side], &second[side]]
                        .map(|end| end.as_ref().map_or(Ok(open), |end| binder.coordinate(end)));
                    first.and_then(|first| Ok(grid.read_pair((first, second?))))
                };
                self.rectangles
                    .push(Rectangle { low: corner(0, -FARTHEST)?, high: corner(1, FARTHEST)? });
            }
            Cells::Piece(piece, at) => self.add_piece(binder, clause, *piece, at)?,
            Cells::Listed(name) => {
                for row in &binder.array(name)?.rows {
                    let &[first, second, ..] = &row[..] else {
                        return Err(set.source.reject(messages::row_without_cell(name)));
                    };
                    let cell = grid.place((first, second));
                    self.add_cell(grid, cell.map_err(|error| error.at(set.source.place()))?);
                }
            }
            Cells::Where(test) => self.stated.push((binder.clause(test)?, clause.clone())),
        }
        Ok(())
    }

    fn add_cell(&mut self, grid: &Grid, cell: Point) {
        self.cells.insert(cell + grid.origin);
    }

    fn add_piece(
        &mut self,
        binder: &Binder,
        clause: &Clause,
        piece: ChessPiece,
        at: &[Expression; 2],
    ) -> Result<()> {
        let grid = &binder.world.grid;
        let at = grid.read_pair(binder.pair(at)?);
        self.pieces.push((piece, at));
        let landed =
            |written: Point| grid.land(written - grid.origin).map(|cell| cell + grid.origin);
        self.cells.extend(landed(at));
        for offset in piece.offsets().map(|(row, column)| point(row, column)) {
            if !piece.slides {
                self.cells.extend(landed(at + offset));
            } else if grid.wraps() {
                return Err(clause.reject(messages::wrapped_lines(piece.title())));
            } else if offset > Point::ZERO {
                self.stated.push((line_through(at, offset), clause.clone()));
            }
        }
        Ok(())
    }

    fn add_edge(&mut self, grid: &Grid, edge: Edge) {
        let mut cells = grid.extent();
        match edge {
            Edge::Right if grid.is_ragged() => {
                return (0..grid.rows).for_each(|row| self.add_cell(grid, row_end(grid, row)));
            }
            Edge::Left => cells.high.column = 0,
            Edge::Right => cells.low.column = cells.high.column,
            _ if (edge == Edge::Top) != grid.xy => cells.high.row = 0,
            _ => cells.low.row = cells.high.row,
        }
        self.rectangles.push(cells.shifted(grid.origin));
    }
}

/// A cell is on the line when its cross product with the direction equals that of `at`.
fn line_through(at: Point, direction: Point) -> Term {
    let scaled =
        |by: i64, head| Term::binary(Operator::Multiply, Term::constant(by), Term::leaf(head));
    let (row, column) = (scaled(direction.column, Head::Row), scaled(direction.row, Head::Column));
    let cross = Term::binary(Operator::Subtract, row, column);
    Term::binary(Operator::Equal, cross, Term::constant(at.cross(direction)))
}

fn row_end(grid: &Grid, row: i64) -> Point {
    point(row, grid.row_length(row) - 1)
}
