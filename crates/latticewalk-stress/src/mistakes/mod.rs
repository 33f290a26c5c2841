//! The mistakes that people make, each as a small change to a model or to its arithmetic.
//!
//! Nothing here knows a particular problem. A [`Mistake`] predicts what a program that makes it
//! prints; `stress` compares that with a real program, and `pack` picks tests that expose it.

mod aim;
mod arithmetic;
mod board;
mod defaults;
mod rules;
mod subject;
mod table;
mod walkers;

use std::fmt;

use latticewalk::{Integer, Question};

pub use aim::{Aimed, aimed, caught};
pub(crate) use aim::{attempts, first_case};
pub use arithmetic::{Reduction, Word};
pub use board::Swap;
pub use defaults::{Initial, Spread};
pub use rules::Omission;
pub(crate) use subject::{Guess, Subject};
pub use table::Edges;
pub use walkers::TieBreak;

use latticewalk_judge::{Expected, Input, ProblemFile};

/// A board with more cells than this is large.
const LARGE_BOARD: u64 = 2000;

/// A kind of mistake. It displays as its name in reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is described at the `Mistake` that has it")]
pub enum Cause {
    MissingModulus,
    Overflow32,
    Overflow64,
    FloatRounding,
    EdgeNotCut,
    PieceCellOpen,
    MissingMove,
    AxesSwapped,
    GreedyWalkers,
    OverlapTwice,
    StartNotCounted,
    BudgetOffByOne,
    ZeroDefault,
    Sentinel,
    StaleState,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Cause::MissingModulus => "missing-modulus",
            Cause::Overflow32 => "overflow-32",
            Cause::Overflow64 => "overflow-64",
            Cause::FloatRounding => "float-rounding",
            Cause::EdgeNotCut => "edge-not-cut",
            Cause::PieceCellOpen => "piece-cell-open",
            Cause::MissingMove => "missing-move",
            Cause::AxesSwapped => "axes-swapped",
            Cause::GreedyWalkers => "greedy-walkers",
            Cause::OverlapTwice => "overlap-twice",
            Cause::StartNotCounted => "start-not-counted",
            Cause::BudgetOffByOne => "budget-off-by-one",
            Cause::ZeroDefault => "zero-default",
            Cause::Sentinel => "sentinel",
            Cause::StaleState => "stale-state",
        })
    }
}

/// One way of making a mistake. It displays as a short English phrase.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    /// The answer is the right one wrapped to a machine word.
    Wrapped(Word),
    /// Sums wrap on the way, so they are compared or reduced wrongly.
    WrappedMidway(Word),
    /// Numbers keep only this many significant bits.
    Rounded(u32),
    /// The count is not reduced as it should be.
    Unreduced(Reduction),
    /// The first row or column is filled in without a stop at a closed cell.
    EdgeNotCut(Edges),
    /// A piece closes the cells that it attacks, but not its own.
    PieceCellOpen,
    /// The walker lacks the move with this offset.
    MissingMove((i64, i64)),
    /// A piece does not attack the cell at this offset.
    MissingAttack((i64, i64)),
    /// Rows and columns change places.
    AxesSwapped(Swap),
    /// Each walker takes the best of what those before it have left.
    Greedy(TieBreak),
    /// Each walker is paid as if it were alone, but for these cells, which are paid once.
    OverlapTwice {
        /// The common start.
        start: bool,
        /// The common goal.
        goal: bool,
    },
    /// The start is left out of some measures.
    StartNotCounted(Omission),
    /// The bound of one comparison among the rules is moved by one.
    BudgetOffByOne {
        /// Which comparison, from 0.
        position: usize,
        /// 1 or -1.
        by: i64,
        /// Whether the bound stops at 0.
        floor: bool,
    },
    /// A best value starts at a number that is then taken for a real one, or the reverse.
    Initial(Initial),
    /// The table of one case is still there in the next.
    StaleState,
}

impl Mistake {
    /// The kind that this mistake is reported as.
    pub fn cause(&self) -> Cause {
        match self {
            Mistake::Wrapped(word) | Mistake::WrappedMidway(word) if word.bits == 32 => {
                Cause::Overflow32
            }
            Mistake::Wrapped(_) | Mistake::WrappedMidway(_) => Cause::Overflow64,
            Mistake::Rounded(_) => Cause::FloatRounding,
            Mistake::Unreduced(_) => Cause::MissingModulus,
            Mistake::EdgeNotCut(_) => Cause::EdgeNotCut,
            Mistake::PieceCellOpen => Cause::PieceCellOpen,
            Mistake::MissingMove(_) | Mistake::MissingAttack(_) => Cause::MissingMove,
            Mistake::AxesSwapped(_) => Cause::AxesSwapped,
            Mistake::Greedy(_) => Cause::GreedyWalkers,
            Mistake::OverlapTwice { .. } => Cause::OverlapTwice,
            Mistake::StartNotCounted(_) => Cause::StartNotCounted,
            Mistake::BudgetOffByOne { .. } => Cause::BudgetOffByOne,
            Mistake::Initial(initial) if initial.value == 0 => Cause::ZeroDefault,
            Mistake::Initial(_) => Cause::Sentinel,
            Mistake::StaleState => Cause::StaleState,
        }
    }

    /// The usual ways of making every mistake that applies to the problem, of which `sample` is
    /// any valid input. Some may be unable to show within the limits.
    pub fn known(file: &ProblemFile, sample: &Input) -> Vec<Mistake> {
        let Some(subject) = sample.cases.first().and_then(|case| Subject::solve(file, case)) else {
            return Vec::new();
        };
        let mut known = Mistake::structural(&subject);
        known.retain(|mistake| *mistake != Mistake::Greedy(TieBreak::Any));
        known.extend(arithmetic::usual(&subject));
        known.extend(defaults::usual(&subject));
        known.extend(file.many_cases().then_some(Mistake::StaleState));
        known
    }

    /// Every mistake that might explain why a program printed the numbers `printed`.
    pub(crate) fn suspects(subject: &Subject, printed: &[Integer]) -> Vec<Mistake> {
        let mut suspects = Mistake::structural(subject);
        suspects.extend(arithmetic::all(subject));
        suspects.extend(defaults::all(subject, printed));
        if subject.scene.rows().saturating_mul(subject.scene.columns()) > LARGE_BOARD {
            // Any other would have shown on a small board, and each costs a solution of this one.
            suspects.retain(Mistake::grows_with_size);
        }
        suspects
    }

    /// The mistakes that make a program solve another problem.
    pub(crate) fn structural(subject: &Subject) -> Vec<Mistake> {
        [table::all, board::all, walkers::all, rules::all]
            .iter()
            .flat_map(|all| all(subject))
            .collect()
    }

    /// Whether it shows only once the numbers are large.
    pub fn grows_with_size(&self) -> bool {
        match self {
            Mistake::Initial(initial) => initial.value.unsigned_abs() > 1,
            _ => self.cause() <= Cause::FloatRounding,
        }
    }

    /// For a default of 0, the same mistake with the next worse number.
    pub(crate) fn nearest_sentinel(&self, subject: &Subject) -> Option<Mistake> {
        let Mistake::Initial(initial @ Initial { value: 0, .. }) = *self else { return None };
        Some(Mistake::Initial(Initial { value: defaults::bad(subject, 1), ..initial }))
    }

    /// Whether the prediction is a range of answers, which is weaker evidence than a single one.
    pub(crate) fn is_loose(&self) -> bool {
        match self {
            Mistake::WrappedMidway(_) | Mistake::Rounded(_) => true,
            Mistake::Initial(initial) => {
                matches!(initial.spread, Spread::DropsSome | Spread::Somewhere)
            }
            _ => false,
        }
    }

    /// The answers that a program with this mistake may give, the most usual first; `None` where
    /// that is unknown. Of a range of answers, only those among `printed` are listed.
    pub(crate) fn predict(&self, subject: &Subject, printed: &[Integer]) -> Option<Vec<Guess>> {
        let one = |guess: Option<Guess>| guess.map(|guess| vec![guess]);
        match *self {
            Mistake::Wrapped(word) => Some(vec![arithmetic::wrapped(subject, word)]),
            Mistake::WrappedMidway(word) => arithmetic::wrapped_midway(subject, word, printed),
            Mistake::Rounded(bits) => Some(arithmetic::rounded(subject, bits, printed)),
            Mistake::Unreduced(how) => arithmetic::unreduced(subject, how, printed),
            Mistake::EdgeNotCut(edges) => one(table::edge_not_cut(subject, edges)),
            Mistake::PieceCellOpen => one(board::opened(subject, (0, 0))),
            Mistake::MissingAttack(offset) => one(board::opened(subject, offset)),
            Mistake::MissingMove(offset) => one(board::without_move(subject, offset)),
            Mistake::AxesSwapped(swap) => one(board::swapped(subject, swap)),
            Mistake::Greedy(tie) => walkers::greedy(subject, tie),
            Mistake::OverlapTwice { start, goal } => one(walkers::apart(subject, start, goal)),
            Mistake::StartNotCounted(omission) => one(rules::without_start(subject, omission)),
            Mistake::BudgetOffByOne { position, by, floor } => {
                one(rules::moved_budget(subject, position, by, floor))
            }
            Mistake::Initial(initial) => defaults::predict(subject, initial, printed),
            Mistake::StaleState => Some(vec![subject.right.clone()]),
        }
    }

    /// What a program with this mistake prints; `None` where that is too costly to work out.
    pub fn output(&self, file: &ProblemFile, input: &Input, expected: &Expected) -> Option<String> {
        self.output_for(&Subject::each(file, input, expected)?)
    }

    fn output_for(&self, subjects: &[Subject]) -> Option<String> {
        let mut output = String::new();
        let mut earlier: Option<Guess> = None;
        for (index, subject) in subjects.iter().enumerate() {
            let mut guess = self.predict(subject, &[])?.into_iter().next()?;
            if let (Mistake::StaleState, Some(earlier)) = (self, &earlier) {
                guess = carried_over(earlier, guess);
            }
            output += &subject.file.render(index, &guess.model, &guess.solution).ok()?;
            earlier = Some(guess);
        }
        Some(output)
    }
}

/// An answer that starts from the previous case's answer.
fn carried_over(earlier: &Guess, guess: Guess) -> Guess {
    match (guess.model.question, earlier.value(), guess.value()) {
        (Question::Count, Some(old), Some(new)) => guess.with_value(old + new),
        (Question::Min, Some(old), Some(new)) => guess.with_value(old.min(new).clone()),
        (Question::Max, Some(old), Some(new)) => guess.with_value(old.max(new).clone()),
        _ if !guess.exists() && earlier.exists() => earlier.clone(),
        _ => guess,
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = match self {
            Mistake::Wrapped(word) => format!("{word} numbers"),
            Mistake::WrappedMidway(word) => format!("{word} sums"),
            Mistake::Rounded(bits) => format!("floating point with {bits} significant bits"),
            Mistake::Unreduced(Reduction::Incomplete) => "a last step that is not reduced".into(),
            Mistake::Unreduced(Reduction::Never(None)) => "no modulus".into(),
            Mistake::Unreduced(Reduction::Never(Some(word))) => format!("no modulus, {word}"),
            Mistake::Unreduced(Reduction::AtTheEnd(word)) => format!("a late modulus, {word}"),
            Mistake::EdgeNotCut(Edges { row, column, .. }) => {
                let edge = if *row && *column {
                    "row and column"
                } else if *row {
                    "row"
                } else {
                    "column"
                };
                format!("the first {edge} filled past a closed cell")
            }
            Mistake::PieceCellOpen => "a piece's own cell left open".into(),
            Mistake::MissingMove((first, second)) => format!("no move ({first},{second})"),
            Mistake::MissingAttack((first, second)) => format!("no attack ({first},{second})"),
            Mistake::AxesSwapped(swap) => format!("axes swapped for {swap}"),
            Mistake::Greedy(_) => "one best path after another".into(),
            Mistake::OverlapTwice { .. } => "a shared cell paid twice".into(),
            Mistake::StartNotCounted(Omission::Sum) => "the start left out of the sum".into(),
            Mistake::StartNotCounted(Omission::Budget) => "the start left out of a budget".into(),
            Mistake::StartNotCounted(Omission::Both) => "the start left out".into(),
            Mistake::BudgetOffByOne { by, .. } => format!("a budget moved by {by:+}"),
            Mistake::Initial(initial) => format!("a best value that starts at {}", initial.value),
            Mistake::StaleState => "a table not cleared between cases".into(),
        };
        formatter.pad(&phrase)
    }
}
