//! Makes a failing input smaller while it stays valid and fails with the same verdict.

use std::collections::HashSet;
use std::time::Duration;

use latticewalk::internal::{Random, Scene};
use latticewalk_judge::{Input, ProblemFile, Scale, Shape};

use crate::error::Result;
use crate::mistakes::{Mistake, first_case};
use crate::trial::{Tester, Trial, Verdict, fingerprint};

/// Shrinking takes at most the search's budget, or this if it is more.
const LEAST_BUDGET: Duration = Duration::from_secs(8);
/// On a busy machine it may take four times as long, until it has had this many runs.
const FEWEST_RUNS: usize = 50;

/// A board with a longer side than this is worth a look for another, smaller failure.
const SHORT_SIDE: u64 = 3;
/// That look ends after this long, once it has had this many runs.
const SECOND_LOOK: (Duration, usize) = (Duration::from_millis(700), 6);

pub(super) fn shrink(tester: &mut Tester, found: Trial) -> Result<Trial> {
    let mut trial = descend(tester, found)?;
    for _ in 0..3 {
        let Some(smaller) = smaller_elsewhere(tester, &trial)? else { break };
        trial = descend(tester, smaller)?;
    }
    Ok(trial)
}

/// The longest side of an input's boards, and their cells.
fn extent(file: &ProblemFile, input: &Input) -> Option<(u64, u64)> {
    input.cases.iter().try_fold((0, 0u64), |(side, cells), case| {
        let scene = Scene::new(&file.model(case).ok()?.instance).ok()?;
        let (rows, columns) = (scene.rows(), scene.columns());
        Some((rows.max(columns).max(side), cells.saturating_add(rows.saturating_mul(columns))))
    })
}

/// A failure on a smaller board, to which no small step leads from this one.
fn smaller_elsewhere(tester: &mut Tester, trial: &Trial) -> Result<Option<Trial>> {
    let (file, seed) = (tester.file, tester.settings.seed);
    // Whoever gives an input wants to hear about that one.
    let is_wanted = trial.verdict == Verdict::WrongAnswer && tester.settings.input.is_none();
    let Some(size) = extent(file, &trial.input).filter(|size| is_wanted && size.0 > SHORT_SIDE)
    else {
        return Ok(None);
    };
    // Known mistakes that fail this input tell which others are worth a run.
    let modeller = tester.modeller.clone();
    let subjects = modeller.subjects(&trial.input, &trial.expected).unwrap_or_default();
    let known = Mistake::known(&modeller, &trial.input);
    let mut suspects = modeller.caught(&trial.input, &trial.expected, &known);
    suspects.retain(|mistake| {
        let output = mistake.output(&subjects).unwrap_or_default();
        output.split_whitespace().eq(trial.actual.split_whitespace())
    });

    let (started, mut random, mut tried) =
        (tester.stopwatch(), Random::new(seed ^ 2), HashSet::new());
    let shapes = Shape::ALL.iter().cycle();
    for (&shape, span) in shapes.zip([1, 2, 3, 3].into_iter().cycle()).take(300) {
        tester.poll()?;
        if started.elapsed() > SECOND_LOOK.0 && tried.len() >= SECOND_LOOK.1 {
            break;
        }
        let input = first_case(file, file.generate(Scale::Within(span), shape, &mut random)?);
        let is_suspect = || {
            let expected = file.answer(&input, &tester.solver);
            expected.is_ok_and(|expected| !modeller.caught(&input, &expected, &suspects).is_empty())
        };
        if extent(file, &input).is_some_and(|other| other < size)
            && (suspects.is_empty() || is_suspect())
            && tried.insert(fingerprint(&input))
            && let Some(other) = tester.attempt(input, tester.patience())?
            && other.verdict == trial.verdict
        {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// Takes the first smaller neighbour that still fails, for as long as there is one.
fn descend(tester: &mut Tester, found: Trial) -> Result<Trial> {
    let (file, verdict) = (tester.file, found.verdict);
    let mut budget = tester.settings.budget.max(LEAST_BUDGET);
    let mut time = (found.run.time * 3 + tester.patience()).min(tester.allowance.time);
    if verdict == Verdict::TimeLimit {
        // Waiting out the whole limit at each step would take minutes.
        (budget, time) = (LEAST_BUDGET / 2, tester.patience());
    }

    let started = tester.stopwatch();
    let mut tried = HashSet::new();
    let is_over = |runs: usize| {
        let grace = if runs < FEWEST_RUNS && verdict != Verdict::TimeLimit { 4 } else { 1 };
        started.elapsed() >= budget.saturating_mul(grace)
    };
    let mut trail = vec![found];
    // Candidates that failed to shrink an input rarely shrink the next, so each pass goes on from
    // where the last one succeeded. Only a whole pass without success ends the work.
    let mut skipped = 0;
    while !is_over(tried.len()) {
        let input = trail[trail.len() - 1].input.clone();
        let mut smaller = None;
        for (position, candidate) in file.shrink(&input).enumerate().skip(skipped) {
            tester.poll()?;
            if is_over(tried.len()) {
                break;
            }
            if tried.insert(fingerprint(&candidate))
                && let Some(trial) = tester.attempt(candidate, time)?
                && trial.verdict == verdict
            {
                smaller = Some((position, trial));
                break;
            }
        }
        match smaller {
            Some((position, trial)) => {
                if verdict != Verdict::TimeLimit {
                    trail.clear();
                }
                trail.push(trial);
                skipped = position;
            }
            None if skipped > 0 => skipped = 0,
            None => break,
        }
    }
    last_confirmed(tester, trail)
}

/// The smallest of a trail of timeouts that also runs out of the whole limit, as the first has.
fn last_confirmed(tester: &mut Tester, mut trail: Vec<Trial>) -> Result<Trial> {
    let (mut confirmed, mut refuted) = (0, trail.len());
    let mut next = trail.len() - 1;
    while next > confirmed {
        let trial = tester.repeat(&trail[next])?;
        if trial.verdict == Verdict::TimeLimit {
            (trail[next], confirmed) = (trial, next);
        } else {
            refuted = next;
        }
        next = confirmed.midpoint(refuted);
    }
    Ok(trail.swap_remove(confirmed))
}
