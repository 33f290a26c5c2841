//! Asks the core for whatever a problem's output shows.

use latticewalk::{Engine, ErrorKind, Outcome, Path, Question, Solver, Table};

use super::Model;
use crate::error::{Error, Result};
use crate::formula::words;
use crate::{Input, ProblemFile};

/// A list of all paths is held in memory, and may have this many cells.
const MOST_LISTED_CELLS: usize = 10_000_000;

/// One case's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value, or why there is none. It is `Found` for a table.
    pub outcome: Outcome,
    /// One path for each walker, if the model asks for them.
    pub paths: Vec<Path>,
    /// The number of best paths, if the model asks for it.
    pub ties: Option<Outcome>,
    /// The table, if the model asks for it.
    pub table: Option<Table>,
    /// The engine that did the work.
    pub engine: Engine,
    /// Things about the case that its author may not have meant.
    pub notes: Vec<latticewalk::Message>,
}

/// A whole input's right output.
#[derive(Clone, Debug)]
pub struct Expected {
    /// The output.
    pub text: String,
    /// How each case's part of it came about.
    pub cases: Vec<Solved>,
}

/// A case with its answer.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The question.
    pub model: Model,
    /// The answer.
    pub solution: Solution,
    /// Its part of the output.
    pub text: String,
}

impl ProblemFile {
    /// Answers one case.
    pub fn solve(&self, model: &Model, solver: &Solver) -> Result<Solution> {
        let blame = |error| self.blame(model, error);
        let problem = model.problem();
        let found = |engine, notes| Solution {
            outcome: Outcome::Found,
            paths: Vec::new(),
            ties: None,
            table: None,
            engine,
            notes,
        };
        if model.table {
            let table = solver.table(&problem).map_err(blame)?;
            return Ok(Solution {
                table: Some(table.clone()),
                ..found(table.engine, table.messages)
            });
        }
        if !model.is_single() {
            let listing = solver.paths(&problem).map_err(blame)?;
            let (mut paths, mut cells) = (Vec::new(), 0);
            if let Some(nth) = &model.nth {
                paths = listing.nth(nth).map_err(blame)?.unwrap_or_default();
            }
            for team in listing.iter().take(if model.all { usize::MAX } else { 0 }) {
                let team = team.map_err(blame)?;
                cells += team.iter().map(|path| path.cells().len()).sum::<usize>();
                if cells > MOST_LISTED_CELLS {
                    let message =
                        format!("the paths have more than {MOST_LISTED_CELLS} cells in all");
                    return Err(
                        Error::too_large(message).with_help("`find --all` prints any number")
                    );
                }
                paths.extend(team);
            }
            let outcome = if paths.is_empty() { Outcome::Impossible } else { Outcome::Found };
            return Ok(Solution {
                outcome,
                paths,
                ..found(listing.engine(), listing.messages().to_vec())
            });
        }
        let answer = solver.solve(&problem).map_err(blame)?;
        let mut outcome = answer.outcome;
        if model.question == Question::Count
            && self.output.words_no_path()
            && outcome.value() == Some(&0.into())
            && (model.clause("mod").is_none() || !model.has_path(solver).map_err(blame)?)
        {
            outcome = Outcome::Impossible;
        }
        Ok(Solution {
            outcome,
            paths: answer.paths,
            ties: answer.ties,
            ..found(answer.engine, answer.messages)
        })
    }

    /// Points an error of the core at the clause in a user's file. The catalogue's clauses are
    /// known to be right, so there it points at the numbers that the clause uses.
    pub fn blame(&self, model: &Model, error: latticewalk::Error) -> Error {
        let Some(place) = error.place().cloned() else { return error.into() };
        let span = model.spans.of_numbers(|name| words(&place.text).any(|word| word == name));
        match (self.keys.texts(place.key).find(|text| text.value == place.text), span) {
            (_, Some(span)) if self.built_in && error.kind() == ErrorKind::Invalid => {
                Error::from(error).in_input(span)
            }
            (Some(text), _) => text.blame(error),
            (None, _) => error.into(),
        }
    }

    /// Answers every case of an input.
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
