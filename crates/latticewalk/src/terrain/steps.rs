//! The open cells, and the moves between them.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::jumps::{Jump, Landings};
use super::moves::{Move, Slide, forward_direction};
use super::region::{Region, STRETCH};
use crate::bits::BitMatrix;
use crate::limits::TEST_WORK;
use crate::spec::ChessPiece;
use crate::term::{FARTHEST, Grid, Moment, Point, Term, World, point};
use crate::{Error, Result, messages};

const MOST_STEPS: usize = 10_000_000;

/// One move, made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub to: Point,
    pub offset: Point,
    /// The move's place in the list, in which the jumps come last.
    pub index: usize,
    pub jumped: bool,
}

impl Step {
    /// One that is no jump.
    #[inline]
    pub fn new(to: Point, offset: Point, index: usize) -> Step {
        Step { to, offset, index, jumped: false }
    }

    /// What is known on arrival, without any history.
    #[inline]
    pub fn moment(&self, from: Point) -> Moment<'static> {
        let Step { to: cell, offset, jumped, .. } = *self;
        Moment { cell, previous: from, offset, moved: true, jumped, ..Moment::default() }
    }
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub world: World,
    pub moves: Vec<Move>,
    pub jumps: Vec<Jump>,
    pub block: Region,
    pub within: Option<Region>,
    pub tie_by_cells: bool,
    /// A direction in which every move makes progress.
    pub forward: Option<Point>,
    /// Whether two moves can reach the same cell.
    pub collisions: bool,
    closed: OnceLock<Result<Option<Arc<BitMatrix>>>>,
    pub(super) landings: OnceLock<Result<Landings>>,
    /// The move that has each offset, where that tells it.
    leaps: OnceLock<Option<HashMap<Point, usize>>>,
}

impl Terrain {
    pub fn new(
        world: World,
        (moves, jumps): (Vec<Move>, Vec<Jump>),
        block: Region,
        within: Option<Region>,
        tie_by_cells: bool,
    ) -> Terrain {
        let directions: HashSet<Point> = moves.iter().map(|each| each.unit.direction()).collect();
        let slides = moves.iter().any(|each| each.slide.is_some());
        let collisions = world.grid.wraps() || slides && directions.len() < moves.len();
        let forward = forward_direction(&world.grid, &moves).filter(|_| jumps.is_empty());
        let (closed, landings, leaps) = Default::default();
        Terrain {
            world,
            moves,
            jumps,
            block,
            within,
            tie_by_cells,
            forward,
            collisions,
            closed,
            landings,
            leaps,
        }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.world.grid
    }

    pub fn units(&self) -> impl Iterator<Item = Point> + Clone {
        self.moves.iter().map(|each| each.unit)
    }

    pub fn has_slides(&self) -> bool {
        self.moves.iter().any(|each| each.slide.is_some())
    }

    /// The most moves that can leave one cell.
    pub fn branching_of_moves(&self) -> f64 {
        let grid = self.grid();
        let lengths = |each: &Move| match &each.slide {
            Some(slide) => (slide.reach().map_or(f64::MAX, |reach| reach.max(0) as f64))
                .min(self.longest_slide(each.unit) as f64),
            None => 1.0,
        };
        self.moves.iter().map(lengths).sum::<f64>().min(grid.area())
    }

    /// About how many cells lie within one forward move of a line across the board.
    pub fn front_size(&self) -> f64 {
        let (grid, direction) = (self.grid(), self.forward.unwrap_or_default());
        let progress = || self.units().map(|unit| direction.dot(unit));
        let (least, most) = (progress().min().unwrap_or(0), progress().max().unwrap_or(0));
        let depth = if least == most { 1 } else { 1 + most };
        let line = match (direction.row, direction.column) {
            (_, 0) => grid.columns,
            (0, _) => grid.rows,
            _ => grid.rows.min(grid.columns),
        };
        (line as f64 * depth as f64).min(grid.area())
    }

    /// After this many units a slide has left the board or come round to its start.
    pub fn longest_slide(&self, unit: Point) -> i64 {
        let grid = self.grid();
        let axes =
            [(unit.row, grid.rows, grid.wrap_rows), (unit.column, grid.columns, grid.wrap_columns)];
        let moving = || axes.iter().filter(|(stride, ..)| *stride != 0);
        let bounded = moving().filter(|(.., wraps)| !wraps);
        let to_edge = bounded.map(|(stride, length, _)| (length - 1) / stride.abs()).min();
        let period = || moving().map(|(_, length, _)| *length).fold(1, i64::saturating_mul);
        to_edge.unwrap_or_else(period)
    }

    pub fn may_have_closed_cells(&self) -> bool {
        !self.block.is_empty()
            || self.within.is_some()
            || self.grid().dense().is_some_and(|dense| dense.closed.is_some())
    }

    /// The cell must be inside the board's rectangle.
    #[inline(always)]
    pub fn is_closed(&self, cell: Point) -> Result<bool> {
        match self.closed.get() {
            Some(Ok(Some(closed))) => Ok(closed.get(cell.row as usize, cell.column as usize)),
            Some(Ok(None)) => Ok(false),
            _ => self.test_closed(cell),
        }
    }

    fn test_closed(&self, cell: Point) -> Result<bool> {
        let grid = self.grid();
        let walls = grid.dense().and_then(|dense| dense.closed.as_ref());
        if walls.is_some_and(|walls| walls.get(grid.line(cell.row), cell.column as usize)) {
            return Ok(true);
        }
        let inside =
            self.within.as_ref().map_or(Ok(true), |within| within.contains(&self.world, cell))?;
        Ok(!inside || self.block.contains(&self.world, cell)?)
    }

    /// The same for some cells of a row, walls aside, unless that takes exact numbers.
    fn try_stretch(&self, first: Point, length: usize) -> Option<Vec<bool>> {
        let mut closed = self.block.try_stretch(&self.world, first, length)?;
        if let Some(within) = &self.within {
            let inside = within.try_stretch(&self.world, first, length)?;
            closed.iter_mut().zip(inside).for_each(|(closed, inside)| *closed |= !inside);
        }
        Some(closed)
    }

    /// A blocking piece that attacks this cell from another.
    pub fn attacker(&self, cell: Point) -> Option<(ChessPiece, Point)> {
        let grid = self.grid();
        self.block.pieces.iter().find_map(|&(piece, written)| {
            let at = written - grid.origin;
            let attacks = |offset: Point| {
                piece.slides && offset == (cell - at).direction()
                    || grid.land(at + offset) == Some(cell)
            };
            let mut offsets = piece.offsets().map(|(row, column)| point(row, column));
            offsets.any(attacks).then_some((piece, written))
        })
    }

    /// What [`Terrain::closed_bits`] costs for each cell, in operations.
    pub fn closing_work(&self) -> f64 {
        if self.within.is_some() || !self.block.conditions.is_empty() { TEST_WORK } else { 0.0 }
    }

    /// The closed cells as bits, or `None` if there are none. The board must be small enough for that.
    pub fn closed_bits(&self) -> Result<Option<&BitMatrix>> {
        let closed = self.closed.get_or_init(|| self.tabulate_closed());
        closed.as_ref().map(Option::as_deref).map_err(Error::clone)
    }

    /// Speeds up [`Terrain::is_closed`] where the board is small. A cell whose test is past a
    /// limit is left to fail when a path reaches it.
    pub fn prepare(&self) {
        let grid = self.grid();
        if grid.area() * (1.0 + self.closing_work()) <= 1e8 && grid.is_addressable() {
            let _ = self.closed_bits();
        }
    }

    fn tabulate_closed(&self) -> Result<Option<Arc<BitMatrix>>> {
        let grid = self.grid();
        let walls = grid.dense().and_then(|dense| dense.closed.clone());
        if self.block.is_empty() && self.within.is_none() && (!grid.xy || walls.is_none()) {
            return Ok(walls);
        }
        let mut closed = BitMatrix::new(grid.rows as usize, grid.columns as usize);
        if let Some(walls) = walls {
            (0..grid.rows).for_each(|row| {
                closed.row_mut(row as usize).copy_from_slice(walls.row(grid.line(row)))
            });
        }
        let mut close = |cell: Point| closed.set(cell.row as usize, cell.column as usize);
        if self.closing_work() > 0.0 {
            let watch = self.world.limits.watch();
            for row in 0..grid.rows {
                watch.pass(TEST_WORK * grid.columns as f64)?;
                let end = grid.row_length(row);
                for first in (0..end).step_by(STRETCH).map(|column| point(row, column)) {
                    let length = STRETCH.min((end - first.column) as usize);
                    let marks = self.try_stretch(first, length);
                    for place in 0..length {
                        let cell = first + point(0, place as i64);
                        if marks
                            .as_ref()
                            .map_or_else(|| self.test_closed(cell), |all| Ok(all[place]))?
                        {
                            close(cell);
                        }
                    }
                }
            }
        } else {
            let cells = self.block.single_cells(grid).filter(|&cell| grid.extent().contains(cell));
            let rectangles = self.block.rectangles.iter().flat_map(|&part| grid.clip(part).cells());
            cells.chain(rectangles).for_each(close);
        }
        Ok(Some(Arc::new(closed)))
    }

    /// The moves from a cell to open cells, each cell once, in the order that paths are compared in.
    pub fn moves_from(&self, cell: Point, steps: &mut Vec<Step>) -> Result<()> {
        self.moves_until(cell, steps, |_| false)
    }

    /// The same, where no slide goes on past a cell that `stops` it.
    #[inline]
    pub fn moves_until(
        &self,
        cell: Point,
        steps: &mut Vec<Step>,
        stops: impl Fn(Point) -> bool,
    ) -> Result<()> {
        self.steps_within(cell, FARTHEST, steps, stops)
    }

    /// The first move from one open cell to another, jumps aside. `steps` is scratch.
    #[inline]
    pub fn step_between(
        &self,
        from: Point,
        to: Point,
        steps: &mut Vec<Step>,
    ) -> Result<Option<Step>> {
        let offset = to - from;
        if let Some(leaps) = self.leaps.get_or_init(|| self.index_leaps()) {
            return Ok(leaps.get(&offset).map(|&index| Step::new(to, offset, index)));
        }
        let reach = if self.grid().wraps() { FARTHEST } else { offset.reach() };
        self.steps_within(from, reach, steps, |_| false)?;
        Ok(steps.iter().copied().find(|step| step.to == to))
    }

    fn index_leaps(&self) -> Option<HashMap<Point, usize>> {
        let places = self.moves.iter().enumerate().map(|(index, each)| (each.unit, index));
        (!self.has_slides() && !self.grid().wraps()).then(|| places.collect())
    }

    /// A leap, or the first cell of a slide, if it lands on an open cell.
    #[inline(always)]
    pub fn unit_step(&self, cell: Point, index: usize) -> Result<Option<Step>> {
        let offset = self.moves[index].unit;
        let Some(to) = self.grid().land(cell + offset) else { return Ok(None) };
        Ok((!self.is_closed(to)?).then_some(Step::new(to, offset, index)))
    }

    #[inline]
    fn steps_within(
        &self,
        cell: Point,
        reach: i64,
        steps: &mut Vec<Step>,
        stops: impl Fn(Point) -> bool,
    ) -> Result<()> {
        let grid = self.grid();
        steps.clear();
        for (index, each) in self.moves.iter().enumerate() {
            if let Some(slide) = &each.slide {
                self.slide_from(cell, index, slide, reach, steps, &stops)?;
            } else if let Some(to) = grid.land(cell + each.unit)
                && !self.is_closed(to)?
            {
                steps.push(Step::new(to, each.unit, index));
            }
        }
        if self.collisions {
            remove_repeats(steps);
        }
        if self.tie_by_cells {
            steps.sort_by_key(|step| grid.write_pair(step.to));
        }
        Ok(())
    }

    /// The shortest and the longest length of a slide from this cell, edges and closed cells aside.
    pub fn slide_lengths(&self, cell: Point, slide: &Slide) -> Result<(i64, i64)> {
        let length = |term: &Term| -> Result<i64> {
            let length = term.evaluate(&self.world, &Moment::at(cell));
            Ok(length.map_err(slide.clause.blame())?.to_f64().clamp(0.0, FARTHEST as f64) as i64)
        };
        Ok((length(&slide.shortest)?.max(1), slide.longest.as_ref().map_or(Ok(FARTHEST), length)?))
    }

    #[inline(never)]
    fn slide_from(
        &self,
        cell: Point,
        index: usize,
        slide: &Slide,
        reach: i64,
        steps: &mut Vec<Step>,
        stops: impl Fn(Point) -> bool,
    ) -> Result<()> {
        let unit = self.moves[index].unit;
        let (shortest, longest) = self.slide_lengths(cell, slide)?;
        // One lap after its shortest length, a slide that wraps has nothing new to reach.
        let longest =
            longest.min(reach).min((shortest - 1).saturating_add(self.longest_slide(unit)));
        let (mut to, mut offset) = (cell, Point::ZERO);
        for length in 1..=longest {
            match self.grid().land(to + unit) {
                Some(next) if !self.is_closed(next)? => (to, offset) = (next, offset + unit),
                _ => break,
            }
            if length as usize > MOST_STEPS || offset.reach() > FARTHEST {
                let error = Error::too_large(messages::slide_too_long(MOST_STEPS));
                return Err(error.at(slide.clause.whole()));
            }
            if length >= shortest {
                steps.push(Step::new(to, offset, index));
            }
            if stops(to) {
                break;
            }
        }
        Ok(())
    }
}

fn remove_repeats(steps: &mut Vec<Step>) {
    if steps.len() > 16 {
        let mut seen = HashSet::default();
        steps.retain(|step| seen.insert(step.to));
        return;
    }
    for index in (1..steps.len()).rev() {
        if steps[..index].iter().any(|earlier| earlier.to == steps[index].to) {
            steps.remove(index);
        }
    }
}
