//! When a verdict may be the browser's doing, and so must not be given.

use std::time::Duration;

use latticewalk::Message;
use latticewalk::internal::Random;
use latticewalk_judge::{Input, ProblemFile, Scale, Shape};
use latticewalk_stress::leads::{functions, tokens};
use latticewalk_stress::mistakes::Cause;
use latticewalk_stress::{Failure, LeadKind, Report, Verdict};

use super::messages::*;
use super::subject::Subject;

/// On a board of this many cells, a program that does not end is likely to loop for ever.
const TINY_BOARD: u64 = 16;

/// What the runs showed that is no part of a report.
#[derive(Default)]
pub struct Experience {
    /// The shortest input on which a run was inconclusive, and why.
    pub obstacle: Option<(Vec<u8>, Message)>,
    /// The most memory that a run asked for, which may be far more than it touched.
    pub reserved: u64,
}

/// `limit` is the time that the command would allow.
pub fn doubt(
    subject: &Subject,
    report: &Report,
    experience: &Experience,
    limit: Duration,
) -> Option<Message> {
    let Some(failure) = &report.failure else {
        let seconds = |time: Duration| format!("{:.1}", time.as_secs_f64());
        let (time, memory) = (report.coverage.time, subject.file.memory_limit);
        let slow = (time > limit).then(|| browser_run_was_slow(seconds(time), seconds(limit)));
        let large = (experience.reserved > memory)
            .then(|| browser_cannot_weigh(experience.reserved >> 20, memory >> 20));
        return experience
            .obstacle
            .as_ref()
            .map(|(_, reason)| reason.clone())
            .or(slow)
            .or(large)
            .or_else(|| {
                report
                    .leads
                    .iter()
                    .any(|lead| lead.kind == LeadKind::Uninitialised)
                    .then(browser_memory_is_clean)
            })
            .or_else(|| mixes_streams(subject).then(browser_keeps_streams_in_step));
    };
    match failure.trial.verdict {
        Verdict::TimeLimit => doubt_of_speed(&subject.file, failure, report.allowance.time),
        _ => doubt_of_width(subject, failure),
    }
}

/// Once it is told to, GCC's library reads and writes apart from C's. Ours never does, and hides that slip.
fn mixes_streams(subject: &Subject) -> bool {
    let tokens = tokens(subject.text.as_bytes());
    // Templates bring a `read` with `getchar` that the program never calls.
    let is_called =
        |name: &str| name == "main" || tokens.iter().filter(|token| token.text == name).count() > 1;
    let bodies =
        functions(&tokens).into_iter().filter(|function| is_called(tokens[function.name].text));
    let words = Vec::from_iter(
        bodies
            .flat_map(|function| &tokens[function.body])
            .filter(|token| !token.in_directive)
            .map(|token| token.text),
    );
    let uses = |names: &[&str]| words.iter().any(|word| names.contains(word));
    let parts = tokens
        .windows(3)
        .any(|run| run[0].text == "sync_with_stdio" && ["0", "false"].contains(&run[2].text));
    let reads_both = uses(&["cin"]) && uses(&["scanf", "getchar", "gets"]);
    let writes_both = uses(&["cout"]) && uses(&["printf", "putchar", "puts"]);
    subject.driver.is_none() && parts && (reads_both || writes_both)
}

/// No speed saves a search that follows every path, if the limits allow a far larger board yet.
fn doubt_of_speed(file: &ProblemFile, failure: &Failure, allowed: Duration) -> Option<Message> {
    let area = |input: &Input| {
        let (first, second) = file.model(input.cases.first()?).ok()?.frame.size?;
        Some(first.saturating_mul(second).unsigned_abs())
    };
    let (slow, seconds) = (area(&failure.trial.input), allowed.as_secs_f64());
    let is_hopeless = || {
        let largest = file.generate(Scale::Largest, Shape::Open, &mut Random::new(0)).ok()?;
        Some(slow?.saturating_mul(5) / 4 <= area(&largest)?)
    };
    if failure.diagnosis.causes() == [Cause::Exponential] && is_hopeless() == Some(true) {
        return None;
    }
    Some(match slow.is_some_and(|area| area <= TINY_BOARD) {
        true => browser_run_never_ended(seconds),
        false => browser_is_slower(seconds),
    })
}

fn doubt_of_width(subject: &Subject, failure: &Failure) -> Option<Message> {
    let causes = failure.diagnosis.causes();
    let may_be_width = causes.is_empty() || causes.contains(&Cause::Overflow32);
    (subject.built.is_narrow && may_be_width).then(browser_long_is_narrow)
}
