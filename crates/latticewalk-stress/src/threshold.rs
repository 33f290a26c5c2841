//! The least size at which an overflow or a rounding shows, for the advice in a report.

use std::time::Duration;

use latticewalk::internal::Random;
use latticewalk::{Question, Solver};

use crate::clock::Stopwatch;
use crate::mistakes::{self, Mistake, Subject};
use latticewalk_judge::{Scale, Shape};

/// The advice is not worth a longer wait than this.
const BUDGET: Duration = Duration::from_millis(1500);
const TRIES: usize = 60;

/// A size at which a mistake was seen to change the answer, and below which it was not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threshold {
    /// The input's numbers that give the board's size.
    pub names: Vec<String>,
    /// What they all equal.
    pub size: i64,
}

pub(super) fn find(
    subject: &Subject,
    mistake: &Mistake,
    solver: &Solver,
    started: Stopwatch,
) -> Option<Threshold> {
    let is_count = subject.model().question == Question::Count;
    if !is_count || !matches!(mistake, Mistake::Wrapped(_) | Mistake::Rounded(_)) {
        return None;
    }
    let key = if subject.model().size.is_some() { "size" } else { "to" };
    let names = subject.model().variables_in(key);
    let mut names: Vec<_> =
        names.filter(|name| subject.case.numbers.contains_key(*name)).map(str::to_owned).collect();
    names.dedup();
    let largest = names.iter().map(|name| subject.case.numbers[name]).max()?;

    let (file, solver, mut random) = (subject.file, solver.clone().threads(1), Random::new(0));
    let mut shows = |size: i64| {
        let mut square = file.clone();
        for name in &names {
            square.set_limit("", name, &size.to_string()).ok()?;
        }
        let mut attempt = |shape| {
            let input = square.generate(Scale::Any, shape, &mut random).ok()?;
            file.fits(&input).ok()?;
            let expected = file.answer(&input, &solver).ok()?;
            mistakes::caught(file, &input, &expected, std::slice::from_ref(mistake)).pop()
        };
        let shapes = [Shape::Open, Shape::Random].into_iter().cycle().take(TRIES);
        let shown =
            shapes.take_while(|_| started.elapsed() < BUDGET).any(|shape| attempt(shape).is_some());
        (shown || started.elapsed() < BUDGET).then_some(shown)
    };
    // A square as large as the failing board's longer side holds at least as many paths.
    let (mut hidden, mut shown) = (0, largest + 1);
    while shown - hidden > 1 {
        let middle = hidden.midpoint(shown);
        *(if shows(middle)? { &mut shown } else { &mut hidden }) = middle;
    }
    (shown <= largest).then_some(Threshold { names, size: shown })
}
