//! Puts a case's question together, and asks the core for whatever a problem's output shows.

use std::sync::Arc;

use itertools::Itertools;
use latticewalk::internal::spec::{Cells, Expression, Instance, Set};
use latticewalk::internal::{BoardBuilder, Variables};
use latticewalk::{Board, Cell, ErrorKind, Outcome, Question, Solver};

use super::{Expected, Model, Solution, Solved, Spans};
use crate::formula::clamped;
use crate::messages::*;
use crate::{Case, Error, Frame, Input, ProblemFile, Result};

/// A list of all paths is held in memory, and may have this many cells.
const MOST_LISTED_CELLS: usize = 10_000_000;
/// A board whose unlisted cells are not 0 is written out, and may have this many.
const MOST_FILLED_CELLS: i64 = 100_000_000;

fn filled_board(
    frame: &Frame,
    size: (i64, i64),
    cells: impl Iterator<Item = (Cell, i64)>,
    unlisted: i64,
) -> Result<Board> {
    if size.0.saturating_mul(size.1) > MOST_FILLED_CELLS {
        return Err(Error::too_large(unlisted_board_too_large(MOST_FILLED_CELLS)));
    }
    let (lines, columns) = if frame.xy { (size.1, size.0) } else { size };
    let placed =
        cells.filter_map(|(cell, value)| frame.position(cell).map(|at| (at.0, (at.1, value))));
    let (by_line, mut board) = (placed.into_group_map(), BoardBuilder::default());
    for line in 0..lines as usize {
        let mut row = vec![unlisted; columns as usize];
        by_line.get(&line).into_iter().flatten().for_each(|&(column, value)| row[column] = value);
        board.push_row(&row);
    }
    Ok(board.numbers()?)
}

impl ProblemFile {
    pub fn model(&self, case: &Case) -> Result<Model> {
        self.assemble(case, self.board_builder(), Spans::default())
    }

    /// `board` holds the board's rows, unless the case does.
    pub(crate) fn assemble(
        &self,
        case: &Case,
        mut board: BoardBuilder,
        spans: Spans,
    ) -> Result<Model> {
        let keys = &self.keys;
        let mut variables = keys.variables(case)?;
        let frame = self.frame(&variables)?;
        self.cells_fit(case, &frame, &spans)?;
        case.grid.iter().for_each(|row| board.push_row(row));
        let board = match (self.layout.board(), &keys.sparse, frame.size) {
            (Some(block), ..) if block.characters => Some(board.characters(&keys.walls)?),
            (Some(_), ..) => Some(board.numbers()?),
            (None, Some(list), Some((first, second))) => {
                let rows = case.arrays.get(list).into_iter().flatten();
                let cells = rows.filter_map(|row| row.first_chunk().map(|&[r, c, v]| ((r, c), v)));
                Some(match keys.unlisted {
                    0 => Board::sparse((first.unsigned_abs(), second.unsigned_abs()), cells),
                    unlisted => filled_board(&frame, (first, second), cells, unlisted)?,
                })
            }
            _ => keys.fixed_board.clone(),
        };
        case.arrays.iter().for_each(|(name, rows)| variables.set_array(name, rows.clone()));
        Ok(Model {
            table: keys.table,
            nth: keys.nth.as_ref().map(|nth| nth.evaluate(&variables)).transpose()?,
            all: keys.all,
            written: board.clone().filter(|_| self.layout.has_board()),
            instance: Instance { spec: keys.spec.clone(), board, variables },
            frame,
            spans: Arc::new(Spans { numbers: spans.numbers, ..Spans::default() }),
        })
    }

    pub(crate) fn frame(&self, variables: &Variables) -> Result<Frame> {
        let (keys, blame) = (&self.keys, |error| self.keys.blame(error));
        let value = |of: &Expression| of.evaluate(variables).map(clamped).map_err(blame);
        let size = match (self.layout.board(), keys.size()) {
            (Some(board), _) => {
                let height = board.height(variables)?.unwrap_or(0);
                let width = board.width(height.saturating_sub(1), variables)?;
                // The length that stands for a negative size must be negative again.
                let [height, width] = [height, width].map(|side| side.cast_signed() as i64);
                Some(if keys.spec.xy { (width, height) } else { (height, width) })
            }
            (None, Some([first, second])) => Some((value(first)?, value(second)?)),
            (None, None) => None,
        };
        Ok(Frame { xy: keys.spec.xy, origin: value(&keys.spec.origin)?.clamp(0, 1), size })
    }

    /// The core would refuse a cell off the board too, but could not show its line.
    pub(crate) fn cells_fit(&self, case: &Case, frame: &Frame, spans: &Spans) -> Result<()> {
        let Some((first, second)) = frame.size else { return Ok(()) };
        if first < 1 || second < 1 {
            let span = spans.of_numbers(|name| self.keys.read(&["size"], name));
            return Err(Error::invalid(input_board_too_small(first, second)).at(span));
        }
        for (name, rows) in case.arrays.iter().filter(|(name, _)| self.is_cell_list(name)) {
            let cells = rows.iter().filter_map(|row| row.first_chunk().map(|&[r, c]| (r, c)));
            if let Some((row, cell)) = cells.enumerate().find(|&(_, cell)| !frame.holds(cell)) {
                let shown = [(frame.origin, frame.origin), frame.last_cell(), cell];
                let [low, high, cell] = shown.map(|(first, second)| format!("({first},{second})"));
                let span = spans.rows.get(name).and_then(|spans| spans.get(row)).cloned();
                return Err(Error::invalid(listed_cell_off_board(low, high, cell)).at(span));
            }
        }
        Ok(())
    }

    /// Whether the model takes the first two numbers of each of this list's rows as a cell.
    pub fn is_cell_list(&self, name: &str) -> bool {
        let spec = &self.keys.spec;
        let ends = spec.ends.iter().flatten().filter(|set| set.source.clause.key != "walker");
        let is_list = |set: &Set| matches!(&set.members[..], [Cells::Listed(list)] if list == name);
        self.keys.sparse.as_deref() == Some(name) || spec.block.iter().chain(ends).any(is_list)
    }

    pub fn solve(&self, model: &Model, solver: &Solver) -> Result<Solution> {
        let blame = |error| self.blame(model, error);
        if model.table {
            let table = model.instance.table(solver).map_err(blame)?;
            let found = Solution::found(table.engine, table.messages.clone());
            return Ok(Solution { table: Some(table), ..found });
        }
        if !model.is_single() {
            return self.list_paths(model, solver);
        }
        let answer = match self.output.path.shortest && model.question == Question::Find {
            true => model.with_shortest_path(solver),
            false => model.instance.solve(solver),
        };
        let answer = match answer {
            Err(refusal)
                if refusal.kind() == ErrorKind::TooLarge
                    && model.question == Question::Find
                    && !self.output.needs_path() =>
            {
                model.without_path(solver).map_err(|_| blame(refusal))?
            }
            answer => answer.map_err(blame)?,
        };
        let has_no_path = model.question == Question::Count
            && self.output.impossible.is_some()
            && answer.outcome.value() == Some(&0.into())
            && (model.modulus.is_none() || !model.has_path(solver).map_err(blame)?);
        let outcome = if has_no_path { Outcome::Impossible } else { answer.outcome };
        let found = Solution::found(answer.engine, answer.messages);
        Ok(Solution { outcome, paths: answer.paths, ties: answer.ties, ..found })
    }

    /// Answers `nth` or `all`.
    fn list_paths(&self, model: &Model, solver: &Solver) -> Result<Solution> {
        let blame = |error| self.blame(model, error);
        let listing = model.instance.paths(solver).map_err(blame)?;
        let (mut paths, mut cells) = (Vec::new(), 0);
        if let Some(nth) = &model.nth {
            paths = listing.nth(nth).map_err(blame)?.unwrap_or_default();
        }
        for team in listing.iter().take(if model.all { usize::MAX } else { 0 }) {
            let team = team.map_err(blame)?;
            cells += team.iter().map(|path| path.cells().len()).sum::<usize>();
            if cells > MOST_LISTED_CELLS {
                return Err(Error::too_large(output_too_many_cells(MOST_LISTED_CELLS)));
            }
            paths.extend(team);
        }
        let outcome = if paths.is_empty() { Outcome::Impossible } else { Outcome::Found };
        let found = Solution::found(listing.engine(), listing.messages().to_vec());
        Ok(Solution { outcome, paths, ..found })
    }

    /// Points an error of the core at the clause in a user's file. The catalogue's clauses are
    /// known to be right, so there it points at the numbers that the clause uses.
    pub fn blame(&self, model: &Model, error: latticewalk::Error) -> Error {
        let keys = Vec::from_iter(error.place().map(|place| place.key));
        let blames_input = self.built_in && error.kind() == ErrorKind::Invalid;
        match model.spans.of_numbers(|name| self.keys.read(&keys, name)) {
            Some(span) if blames_input => Error::from(error).at(span),
            _ => self.keys.blame(error),
        }
    }

    pub fn answer(&self, input: &Input, solver: &Solver) -> Result<Expected> {
        let mut expected = Expected { text: String::new(), cases: Vec::new() };
        for (index, case) in input.cases.iter().enumerate() {
            let model = self.model(case)?;
            let solution = self.solve(&model, solver)?;
            let text = self.render(index, &model, &solution)?;
            expected.text += &text;
            expected.cases.push(Solved { model, solution, text });
        }
        Ok(expected)
    }
}
