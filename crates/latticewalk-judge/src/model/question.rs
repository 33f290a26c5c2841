//! One case's question, and its answer.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use latticewalk::internal::Variables;
use latticewalk::{
    Board, Engine, Integer, Message, Outcome, Path, Problem, Question, Solver, Table,
};

use crate::frame::Frame;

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
    pub question: Question,
    /// The keys of `[model]` that take text.
    pub clauses: Vec<(&'static str, String)>,
    pub no_revisit: bool,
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
    pub variables: Variables,
    pub board: Option<Board>,
    pub frame: Frame,
    /// The board's lines, kept only if the output shows the cells of a path.
    pub grid: Arc<Vec<Vec<i64>>>,
    pub(super) spans: Arc<Spans>,
}

impl Model {
    pub fn instance(&self) -> Result<latticewalk::internal::Instance, latticewalk::Error> {
        latticewalk::internal::Instance::new(&self.problem())
    }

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

    pub fn clause(&self, key: &str) -> Option<&str> {
        self.clauses.iter().find(|clause| clause.0 == key).map(|clause| clause.1.as_str())
    }

    /// Replaces every clause with this key by one.
    pub fn set(&mut self, key: &'static str, text: impl Display) {
        self.remove(key);
        self.clauses.push((key, text.to_string()));
    }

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value, or why there is none. It is `Found` for a table.
    pub outcome: Outcome,
    /// One path for each walker, if the model asks for them.
    pub paths: Vec<Path>,
    /// The number of best paths, if the model asks for it.
    pub ties: Option<Outcome>,
    pub table: Option<Table>,
    pub engine: Engine,
    /// Things about the case that its author may not have meant.
    pub notes: Vec<Message>,
}

impl Solution {
    pub(super) fn found(engine: Engine, notes: Vec<Message>) -> Solution {
        let (outcome, paths) = (Outcome::Found, Vec::new());
        Solution { outcome, paths, ties: None, table: None, engine, notes }
    }
}

/// A whole input's right output.
#[derive(Clone, Debug)]
pub struct Expected {
    pub text: String,
    /// How each case's part of it came about.
    pub cases: Vec<Solved>,
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub model: Model,
    pub solution: Solution,
    /// Its part of the output.
    pub text: String,
}
