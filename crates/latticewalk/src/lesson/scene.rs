//! A resolved problem, cell by cell, in the problem's own coordinates.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Result;
use crate::model::{Ends, Model, Purpose, Window};
use crate::spec::{ChessPiece, Expression, Instance, Spec};
use crate::term::{Binder, Grid, point};
use crate::terrain::Step;
use crate::{Cell, Integer, Label, Question, Solver};

/// How far along a slide a closed cell is looked for.
const FARTHEST_STOP: i64 = 1_000;

/// The board, ends and moves of a problem. The plane appears as the window that bounds it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub instance: Instance,
    model: Arc<Model>,
    moves: Vec<SceneMove>,
    /// The place in `moves` of each of the model's moves.
    places: Vec<usize>,
}

/// A piece that closes its own cell and those it attacks. It may stand off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    pub piece: ChessPiece,
    pub cell: Cell,
}

/// One move, with sets and ranges expanded. Slides in one direction are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneMove {
    /// As the problem writes offsets. For a slide, one unit of it.
    pub offset: (i64, i64),
    pub slides: bool,
    /// Whether it is a slide of only some lengths.
    pub bounded: bool,
}

/// The shortest offset that points the same way.
pub fn direction((first, second): Cell) -> Cell {
    let unit = point(first, second).direction();
    (unit.row, unit.column)
}

impl Scene {
    /// Resolves a problem without solving it.
    pub fn new(instance: &Instance) -> Result<Scene> {
        Scene::with_solver(instance, &Solver::new())
    }

    pub(super) fn with_solver(instance: &Instance, solver: &Solver) -> Result<Scene> {
        let mut resolved = solver.resolve(instance, Purpose::Lesson, Window::Steps(0))?;
        if resolved.horizon.is_some() {
            // Nothing bounds this plane, so the window is one that shows the answer's path.
            let with_path = instance.changed(|spec| spec.path = spec.question != Question::Count);
            let paths = with_path.solve(solver)?.paths;
            let steps = paths.iter().map(|path| path.cells().len() as i64).max().unwrap_or(8);
            resolved = solver.resolve(instance, Purpose::Lesson, Window::Steps(steps))?;
        }
        let model = Arc::new(resolved.model);
        let (mut moves, mut places, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for each in &model.terrain.moves {
            let (offset, slides) = (model.grid().write_pair(each.unit), each.slide.is_some());
            let place = *seen.entry((offset, slides)).or_insert(moves.len());
            moves.extend((place == moves.len()).then_some(SceneMove {
                offset,
                slides,
                bounded: false,
            }));
            moves[place].bounded |= each.slide.as_ref().is_some_and(|slide| !slide.is_free());
            places.push(place);
        }
        Ok(Scene { instance: instance.clone(), model, moves, places })
    }

    fn grid(&self) -> &Grid {
        self.model.grid()
    }

    pub fn spec(&self) -> &Spec {
        &self.instance.spec
    }

    pub fn question(&self) -> Question {
        self.model.question
    }

    /// Whether cells are `(x, y)`, drawn with y upwards.
    pub fn is_xy(&self) -> bool {
        self.grid().xy
    }

    pub fn rows(&self) -> u64 {
        self.grid().rows as u64
    }

    /// The width of the widest row.
    pub fn columns(&self) -> u64 {
        self.grid().columns as u64
    }

    pub fn area(&self) -> u64 {
        self.rows().saturating_mul(self.columns())
    }

    /// Whether it is too large to read cell by cell.
    pub fn is_vast(&self) -> bool {
        self.area() > 5_000_000
    }

    /// The cell that is drawn on a line, from the top, and in a column. Both must be on the board.
    pub fn cell_at(&self, line: u64, column: u64) -> Cell {
        let grid = self.grid();
        grid.write_cell(point(grid.drawn_line(line as i64), column as i64))
    }

    /// The inverse of [`Scene::cell_at`].
    pub fn position(&self, cell: Cell) -> Option<(u64, u64)> {
        let grid = self.grid();
        grid.read_cell(cell).map(|cell| (grid.drawn_line(cell.row) as u64, cell.column as u64))
    }

    /// False off the board, and where a ragged row is short.
    pub fn exists(&self, cell: Cell) -> bool {
        self.grid().read_cell(cell).is_some()
    }

    /// Whether no path may visit the cell.
    pub fn is_closed(&self, cell: Cell) -> bool {
        self.grid().read_cell(cell).is_none_or(|at| self.model.terrain.is_closed(at) != Ok(false))
    }

    /// `None` on a board without contents.
    pub fn value(&self, cell: Cell) -> Option<i64> {
        let grid = self.grid();
        grid.read_cell(cell).filter(|_| !grid.is_blank()).map(|cell| grid.value(cell))
    }

    /// Whether values are character codes.
    pub fn is_map(&self) -> bool {
        self.grid().is_map()
    }

    /// The pieces in `block`.
    pub fn pieces(&self) -> Vec<PlacedPiece> {
        let pieces = self.model.terrain.block.pieces.iter();
        pieces.map(|&(piece, at)| PlacedPiece { piece, cell: self.grid().write_pair(at) }).collect()
    }

    /// One of those pieces that attacks the cell from another.
    pub fn attacker(&self, cell: Cell) -> Option<PlacedPiece> {
        let (piece, at) = self.model.terrain.attacker(self.grid().read_cell(cell)?)?;
        Some(PlacedPiece { piece, cell: self.grid().write_pair(at) })
    }

    pub fn is_attacked(&self, cell: Cell) -> bool {
        self.attacker(cell).is_some()
    }

    /// The value of an expression that is the same everywhere.
    pub fn number(&self, expression: &Expression) -> Option<Integer> {
        Binder::new(&self.instance.variables, self.model.world()).number(expression).ok()
    }

    /// Whether a clause may lack a value on some dead end, which a table then leaves out.
    pub fn may_lack_values(&self) -> bool {
        self.model.has_doubts()
    }

    /// The cells that the rows of an array name.
    pub fn listed(&self, array: &str) -> Vec<Cell> {
        let rows = self.instance.variables.arrays.get(array).map_or(&[][..], |one| one.rows());
        rows.iter().filter_map(|row| Some((*row.first()?, *row.get(1)?))).collect()
    }

    pub fn walkers(&self) -> usize {
        self.model.walkers.len()
    }

    pub fn is_start(&self, walker: usize, cell: Cell) -> bool {
        self.model.walkers.get(walker).is_some_and(|walker| self.is_among(&walker.from, cell))
    }

    pub fn is_goal(&self, walker: usize, cell: Cell) -> bool {
        self.model.walkers.get(walker).is_some_and(|walker| self.is_among(&walker.to, cell))
    }

    /// A walker's starts (0) or goals (1).
    fn ends(&self, walker: usize, end: usize) -> Option<&Ends> {
        self.model.walkers.get(walker).map(|walker| [&walker.from, &walker.to][end].as_ref())
    }

    pub(super) fn only_end(&self, walker: usize, end: usize) -> Option<Cell> {
        Some(self.grid().write_cell(self.ends(walker, end)?.single?))
    }

    /// False also where there are too many to tell.
    pub(super) fn lacks_open_end(&self, walker: usize, end: usize) -> bool {
        let ends = self.ends(walker, end).filter(|_| !self.is_vast() && !self.grid().plane);
        ends.is_some_and(|ends| ends.open_cells(&self.model.terrain) == Ok(Vec::new()))
    }

    fn is_among(&self, ends: &Ends, cell: Cell) -> bool {
        self.grid().read_cell(cell).map(|at| ends.contains(self.model.world(), at))
            == Some(Ok(true))
    }

    pub fn moves(&self) -> Vec<SceneMove> {
        self.moves.clone()
    }

    /// Whether the moves have no direction in which they all advance.
    pub(super) fn may_cycle(&self) -> bool {
        self.model.terrain.forward.is_none()
    }

    /// The cells one move before this one, or after it if `onward`, open or not, each with its move.
    /// A slide of any length gives the closed cell that stops it, and other slides give nothing.
    pub fn neighbours(&self, cell: Cell, onward: bool) -> Vec<(SceneMove, Cell)> {
        let (grid, terrain) = (self.grid(), &self.model.terrain);
        let neighbour = |one: &SceneMove| {
            let unit = grid.read_pair(one.offset).times(if onward { 1 } else { -1 });
            let next = |&at: &_| grid.land(at + unit).filter(|&next| grid.exists(next));
            let mut line = std::iter::successors(grid.read_cell(cell), next).skip(1);
            let found = match one.slides {
                false => line.next(),
                true if one.bounded || !terrain.may_have_closed_cells() => None,
                true => (line.take(terrain.longest_slide(unit).min(FARTHEST_STOP) as usize))
                    .find(|&at| terrain.is_closed(at) == Ok(true)),
            };
            Some((*one, grid.write_cell(found?)))
        };
        self.moves.iter().filter_map(neighbour).collect()
    }

    /// How many of [`Scene::moves`] stand before each of the spec's jumps in the list.
    pub fn jump_places(&self) -> Vec<usize> {
        let before = |place: usize| self.places[..place].iter().max().map_or(0, |last| last + 1);
        self.model.terrain.jumps.iter().map(|jump| before(jump.place)).collect()
    }

    /// The direction that a walker faces on its start.
    pub fn facing(&self) -> Option<Cell> {
        self.model.stated.moves.facing.map(|facing| self.grid().write_pair(facing))
    }

    /// The lowest and the highest number of one of the spec's choices, if they are the same everywhere.
    pub(super) fn fixed_range(&self, choice: usize) -> Option<(i64, i64)> {
        let [low, high] = &self.model.stated.choices[choice].range;
        low.as_constant()?.to_i64().zip(high.as_constant()?.to_i64())
    }

    /// The label of the step to each open cell that is one move away, whatever the rules say.
    pub(super) fn labels_from(&self, cell: Cell) -> HashMap<Cell, Label> {
        let mut steps = Vec::new();
        self.grid().read_cell(cell).map(|cell| self.model.terrain.moves_from(cell, &mut steps));
        steps.iter().map(|step| (self.grid().write_cell(step.to), self.label_of(step))).collect()
    }

    /// The label of the move between two open cells, jumps aside. Its index is a place in [`Scene::moves`].
    pub fn label(&self, from: Cell, to: Cell) -> Option<Label> {
        let (from, to) = (self.grid().read_cell(from)?, self.grid().read_cell(to)?);
        Some(self.label_of(&self.model.terrain.step_between(from, to, &mut Vec::new()).ok()??))
    }

    fn label_of(&self, step: &Step) -> Label {
        Label {
            index: self.places.get(step.index).copied().unwrap_or(self.moves.len()),
            ..self.model.terrain.label(step)
        }
    }

    pub fn modulus(&self) -> Option<Integer> {
        self.model.modulus.clone()
    }
}
