//! From a case to the question that the core answers.

mod keys;
mod solve;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

pub use keys::ModelKeys;
use latticewalk::internal::{BoardBuilder, Variables};
use latticewalk::{Board, Integer, Outcome, Problem, Question, Solver};
pub use solve::{Expected, Solution, Solved};

use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::{Case, ProblemFile};

/// Where a case's values stand in the text that it was read from.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    pub numbers: Vec<(String, Range<usize>)>,
    pub rows: BTreeMap<String, Vec<Range<usize>>>,
}

impl Spans {
    /// The bytes from the first to the last of the chosen numbers.
    pub fn of_numbers(&self, chosen: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        let spans =
            self.numbers.iter().filter(|(name, _)| chosen(name)).map(|(_, span)| span.clone());
        spans.reduce(|first, last| first.start..last.end)
    }
}

/// One case's question. It may be changed before it is solved.
#[derive(Clone, Debug)]
pub struct Model {
    /// What is asked.
    pub question: Question,
    /// The keys of `[model]` that take text.
    pub clauses: Vec<(&'static str, String)>,
    /// The switch `no-revisit`.
    pub no_revisit: bool,
    /// The switch `skip-start`.
    pub skip_start: bool,
    /// Whether the best path is wanted.
    pub path: bool,
    /// Whether the best paths are counted.
    pub ties: bool,
    /// Whether every cell is a goal in turn.
    pub table: bool,
    /// The position of the path that `find` wants.
    pub nth: Option<Integer>,
    /// Whether `find` wants every path.
    pub all: bool,
    /// The case's numbers, arrays and lists.
    pub variables: Variables,
    /// The case's board.
    pub board: Option<Board>,
    pub frame: Frame,
    /// The board's lines, kept only if the output shows the cells of a path.
    pub grid: Arc<Vec<Vec<i64>>>,
    spans: Arc<Spans>,
}

impl Model {
    /// The question for the core.
    pub fn problem(&self) -> Problem {
        let mut problem = Problem::new(self.question).variables(self.variables.clone());
        if let Some(board) = &self.board {
            problem = problem.board(board.clone());
        }
        (self.clauses.iter().fold(problem, |problem, (key, text)| problem.set(key, text)))
            .no_revisit(self.no_revisit)
            .skip_start(self.skip_start)
            .path(self.path)
            .ties(self.ties)
    }

    /// The number of values of each coordinate, unless the board is the plane.
    pub fn size(&self) -> Option<(i64, i64)> {
        self.frame.size
    }

    /// Whether it asks for a single answer, and not for a table or a choice among all paths.
    pub fn is_single(&self) -> bool {
        !self.table && !self.all && self.nth.is_none()
    }

    /// The first clause with this key.
    pub fn clause(&self, key: &str) -> Option<&str> {
        self.clauses.iter().find(|clause| clause.0 == key).map(|clause| clause.1.as_str())
    }

    /// Replaces every clause with this key by one.
    pub fn set(&mut self, key: &'static str, text: impl Display) {
        self.remove(key);
        self.clauses.push((key, text.to_string()));
    }

    /// Removes every clause with this key.
    pub fn remove(&mut self, key: &str) {
        self.clauses.retain(|clause| clause.0 != key);
    }

    /// Whether there is a path at all, which a count of 0 modulo something does not tell.
    pub fn has_path(&self, solver: &Solver) -> Result<bool, latticewalk::Error> {
        let mut model = Model { question: Question::Find, ties: false, ..self.clone() };
        model.remove("mod");
        model.remove("of");
        Ok(solver.solve(&model.problem())?.outcome != Outcome::Impossible)
    }
}

impl ProblemFile {
    /// The question that a case asks.
    pub fn model(&self, case: &Case) -> Result<Model> {
        self.assemble(case, self.board_builder(), Spans::default())
    }

    /// `builder` holds the board's rows, unless the case does.
    pub fn assemble(&self, case: &Case, mut builder: BoardBuilder, spans: Spans) -> Result<Model> {
        let keys = &self.keys;
        let mut variables = keys.variables(case)?;
        let frame = keys.frame.evaluate(&self.layout, &variables)?;
        self.check_listed_cells(case, &frame, &spans)?;
        case.grid.iter().for_each(|row| builder.push_row(row));
        let board = match (self.layout.board(), &keys.sparse, frame.size) {
            (Some(block), ..) if block.characters => Some(builder.characters(&keys.walls)?),
            (Some(_), ..) => Some(builder.numbers()?),
            (None, Some(list), Some((first, second))) => {
                let rows = case.arrays.get(list).into_iter().flatten();
                let cells = rows.filter_map(|row| row.first_chunk().map(|&[r, c, v]| ((r, c), v)));
                Some(Board::sparse((first.unsigned_abs(), second.unsigned_abs()), cells))
            }
            _ => keys.fixed_board.clone(),
        };
        case.arrays.iter().for_each(|(name, rows)| variables.set_array(name, rows.clone()));
        Ok(Model {
            question: keys.question,
            clauses: keys.clauses.iter().map(|(key, text)| (*key, text.value.clone())).collect(),
            no_revisit: keys.no_revisit,
            skip_start: keys.skip_start,
            path: keys.path,
            ties: keys.ties,
            table: keys.table,
            nth: keys.nth.as_ref().map(|nth| nth.evaluate(&variables)).transpose()?,
            all: keys.all,
            variables,
            board,
            frame,
            grid: Arc::new(if self.output.shows_cells() { case.grid.clone() } else { Vec::new() }),
            spans: Arc::new(Spans { rows: BTreeMap::new(), ..spans }),
        })
    }

    /// The core would refuse a cell off the board too, but could not show its line.
    pub fn check_listed_cells(&self, case: &Case, frame: &Frame, spans: &Spans) -> Result<()> {
        let Some((first, second)) = frame.size else { return Ok(()) };
        let located = |error: Error, span: Option<Range<usize>>| match span {
            Some(span) => error.in_input(span),
            None => error,
        };
        if first < 1 || second < 1 {
            let message =
                format!("expected a board of at least 1 x 1, but it is {first} x {second}");
            let span = spans.of_numbers(|name| self.keys.frame.sized_by(name));
            return Err(located(Error::invalid(message), span));
        }
        for (name, rows) in case.arrays.iter().filter(|(name, _)| self.is_cell_list(name)) {
            let cells = rows.iter().filter_map(|row| row.first_chunk().map(|&[r, c]| (r, c)));
            if let Some((row, (r, c))) = cells.enumerate().find(|&(_, cell)| !frame.holds(cell)) {
                let (low, (last_r, last_c)) = (frame.origin, frame.last_cell());
                let message = format!(
                    "expected a cell from ({low},{low}) to ({last_r},{last_c}), but ({r},{c}) is off the board"
                );
                let span = spans.rows.get(name).and_then(|spans| spans.get(row)).cloned();
                return Err(located(Error::invalid(message), span));
            }
        }
        Ok(())
    }

    /// Whether the model takes the first two numbers of each of this list's rows as a cell.
    pub fn is_cell_list(&self, name: &str) -> bool {
        let mut sets = ["block", "from", "to"].into_iter().flat_map(|key| self.keys.texts(key));
        self.keys.sparse.as_deref() == Some(name) || sets.any(|set| set.value.trim() == name)
    }
}
