//! A resolved problem, cell by cell, in the problem's own coordinates.

use std::sync::Arc;

use crate::error::Result;
use crate::model::{Ends, Model, Purpose, Window};
use crate::spec::{ChessPiece, Instance, Spec};
use crate::term::point;
use crate::{Cell, Integer, Label, Question, Solver};

/// The board, ends and moves of a problem. The plane appears as the window that bounds it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub instance: Instance,
    model: Arc<Model>,
}

/// A piece that closes its own cell and those it attacks. It may stand off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    pub piece: ChessPiece,
    pub cell: Cell,
}

/// One move, with sets and ranges expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneMove {
    /// As the problem writes offsets. For a slide, one unit of it.
    pub offset: (i64, i64),
    /// Whether it is a slide.
    pub slides: bool,
    /// Whether it is a slide of only some lengths.
    pub bounded: bool,
}

impl Scene {
    /// Resolves a problem without solving it.
    pub fn new(instance: &Instance) -> Result<Scene> {
        let solver = &Solver::new();
        let mut resolved = solver.resolve(instance, Purpose::Lesson, Window::Steps(0))?;
        if resolved.horizon.is_some() {
            // Nothing bounds this plane, so the window is one that shows the answer's path.
            let with_path = instance.changed(|spec| spec.path = spec.question != Question::Count);
            let paths = with_path.solve(solver)?.paths;
            let steps = paths.iter().map(|path| path.cells().len() as i64).max().unwrap_or(8);
            resolved = solver.resolve(instance, Purpose::Lesson, Window::Steps(steps))?;
        }
        Ok(Scene { instance: instance.clone(), model: Arc::new(resolved.model) })
    }

    pub fn spec(&self) -> &Spec {
        &self.instance.spec
    }

    /// What is asked.
    pub fn question(&self) -> Question {
        self.model.question
    }

    /// Whether cells are `(x, y)`, drawn with y upwards.
    pub fn is_xy(&self) -> bool {
        self.model.grid().xy
    }

    /// The height.
    pub fn rows(&self) -> u64 {
        self.model.grid().rows as u64
    }

    /// The width of the widest row.
    pub fn columns(&self) -> u64 {
        self.model.grid().columns as u64
    }

    /// The cell that is drawn on a line, from the top, and in a column. Both must be on the board.
    pub fn cell_at(&self, line: u64, column: u64) -> Cell {
        let grid = self.model.grid();
        grid.write_cell(point(grid.line(line as i64) as i64, column as i64))
    }

    /// The inverse of [`Scene::cell_at`].
    pub fn position(&self, cell: Cell) -> Option<(u64, u64)> {
        let grid = self.model.grid();
        grid.read_cell(cell).map(|cell| (grid.line(cell.row) as u64, cell.column as u64))
    }

    /// False off the board, and where a ragged row is short.
    pub fn exists(&self, cell: Cell) -> bool {
        self.model.grid().read_cell(cell).is_some()
    }

    /// Whether no path may visit the cell.
    pub fn is_closed(&self, cell: Cell) -> bool {
        self.model
            .grid()
            .read_cell(cell)
            .is_none_or(|cell| self.model.terrain.is_closed(cell) != Ok(false))
    }

    /// `None` on a board without contents.
    pub fn value(&self, cell: Cell) -> Option<i64> {
        let grid = self.model.grid();
        grid.read_cell(cell).filter(|_| !grid.is_blank()).map(|cell| grid.value(cell))
    }

    /// Whether values are character codes.
    pub fn is_map(&self) -> bool {
        self.model.grid().is_map()
    }

    /// The pieces in `block`.
    pub fn pieces(&self) -> Vec<PlacedPiece> {
        let pieces = self.model.terrain.block.pieces.iter();
        pieces
            .map(|&(piece, at)| PlacedPiece { piece, cell: self.model.grid().write_pair(at) })
            .collect()
    }

    /// Whether one of those pieces attacks the cell from another.
    pub fn is_attacked(&self, cell: Cell) -> bool {
        self.model
            .grid()
            .read_cell(cell)
            .is_some_and(|cell| self.model.terrain.attacker(cell).is_some())
    }

    /// The number of walkers.
    pub fn walkers(&self) -> usize {
        self.model.walkers.len()
    }

    /// Whether this walker may start here.
    pub fn is_start(&self, walker: usize, cell: Cell) -> bool {
        self.model.walkers.get(walker).is_some_and(|walker| self.is_among(&walker.from, cell))
    }

    /// Whether this walker may end here.
    pub fn is_goal(&self, walker: usize, cell: Cell) -> bool {
        self.model.walkers.get(walker).is_some_and(|walker| self.is_among(&walker.to, cell))
    }

    fn is_among(&self, ends: &Ends, cell: Cell) -> bool {
        self.model
            .grid()
            .read_cell(cell)
            .is_some_and(|cell| ends.contains(self.model.world(), cell) == Ok(true))
    }

    /// The moves, in order.
    pub fn moves(&self) -> Vec<SceneMove> {
        let moves = self.model.terrain.moves.iter();
        moves
            .map(|each| SceneMove {
                offset: self.model.grid().write_pair(each.unit),
                slides: each.slide.is_some(),
                bounded: each.slide.as_ref().is_some_and(|slide| !slide.is_free()),
            })
            .collect()
    }

    /// The open cells one move away, in the order of paths, whatever the rules say.
    pub fn steps_from(&self, cell: Cell) -> Vec<Cell> {
        let (grid, mut steps) = (self.model.grid(), Vec::new());
        match grid.read_cell(cell).map(|cell| self.model.terrain.steps_from(cell, &mut steps)) {
            Some(Ok(())) => steps.iter().map(|step| grid.write_cell(step.to)).collect(),
            _ => Vec::new(),
        }
    }

    /// The label of the step between two open cells, if a move makes it.
    pub fn label(&self, from: Cell, to: Cell) -> Option<Label> {
        let (grid, terrain) = (self.model.grid(), &self.model.terrain);
        let step =
            terrain.step_between(grid.read_cell(from)?, grid.read_cell(to)?, &mut Vec::new());
        Some(terrain.label(&step.ok()??))
    }

    /// The texts that were given for a key.
    pub fn clauses(&self, key: &str) -> Vec<String> {
        self.spec().written(key).map(|clause| clause.text.to_string()).collect()
    }

    /// The value of one of the problem's variables.
    pub fn number(&self, name: &str) -> Option<Integer> {
        self.instance.variables.number(name).cloned()
    }

    /// `of` or its default, for `min` and `max`.
    pub fn objective(&self) -> Option<String> {
        self.model.optimises().then(|| self.model.conditions.objective.clause.text.to_string())
    }

    /// What counts are reduced by.
    pub fn modulus(&self) -> Option<Integer> {
        self.model.modulus.clone()
    }

    /// Whether measures leave out the first cell.
    pub fn skips_start(&self) -> bool {
        self.model.rules.skip_start
    }

    /// Whether a path must not visit a cell twice.
    pub fn no_revisit(&self) -> bool {
        self.model.no_revisit
    }

    /// Whether walkers must not share cells.
    pub fn never_overlaps(&self) -> bool {
        self.model.never_overlap
    }

    /// Whether the rows wrap, and whether the columns do.
    pub fn wraps(&self) -> (bool, bool) {
        (self.model.grid().wrap_rows, self.model.grid().wrap_columns)
    }
}
