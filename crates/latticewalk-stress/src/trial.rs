//! One run of the program on one input, and the verdict on it.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use latticewalk::ErrorKind;

use super::{Phase, Result, Settings};
use latticewalk_judge::{Expected, Input, ProblemFile, Rejection};
use latticewalk_run::{self as run, Allowance, Ending, Program, Run, RunError};
use latticewalk_text as text;

/// How many passing runs, and how many failing ones, are kept as evidence for a diagnosis.
const KEPT: usize = 120;
/// Evidence is solved again for each suspected mistake, so most must be short.
const LONGEST_KEPT: usize = 40_000;
/// Some faults show only on long inputs, so this many such failures are kept too.
const LONG_FAILURES_KEPT: usize = 3;

/// A judge's word on a run. It displays as its name in reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output is right.
    Accepted,
    /// The output is an answer, but not a right one.
    WrongAnswer,
    /// The program ran out of time, twice.
    TimeLimit,
    /// It ran out of memory.
    MemoryLimit,
    /// It ended by a signal, or with an exit code other than 0.
    Crash,
    /// The output is not in the problem's format, or has no end.
    BadFormat,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::Crash => "crash",
            Verdict::BadFormat => "bad-format",
        })
    }
}

/// A run and its verdict.
#[derive(Clone)]
pub struct Trial {
    /// The input.
    pub input: Input,
    /// The input as the program got it.
    pub text: String,
    /// The right answer.
    pub expected: Expected,
    /// The program's output, decoded.
    pub actual: String,
    /// How the run went.
    pub run: Run,
    /// What is wrong with the output, where the program ended by itself.
    pub rejection: Option<Rejection>,
    /// The verdict.
    pub verdict: Verdict,
}

impl Trial {
    /// Whether the program ended normally.
    pub fn finished(&self) -> bool {
        self.run.ending == Ending::Finished
    }

    pub(super) fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

pub(super) fn fingerprint(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}

pub(super) struct Tester<'a> {
    pub file: &'a ProblemFile,
    pub settings: &'a Settings,
    pub phase: Phase,
    /// Runs that finished on a single case.
    pub evidence: Vec<Trial>,
    program: &'a Program,
    progress: &'a dyn Fn(Phase, u64),
    runs: u64,
    /// The least time of any run that ended by itself, which is about the cost of starting.
    quickest: Option<Duration>,
}

impl<'a> Tester<'a> {
    pub fn new(
        file: &'a ProblemFile,
        program: &'a Program,
        settings: &'a Settings,
        progress: &'a dyn Fn(Phase, u64),
    ) -> Tester<'a> {
        let phase = Phase::Searching;
        Tester {
            file,
            settings,
            phase,
            evidence: Vec::new(),
            program,
            progress,
            runs: 0,
            quickest: None,
        }
    }

    /// The limits that the program runs under.
    pub fn allowance(&self) -> Allowance {
        let (time, memory) = (self.file.time_limit, self.file.memory_limit);
        let native = Allowance { time, memory, ..Allowance::default() };
        let usual = self.program.language().allowance(native);
        Allowance {
            time: self.settings.time_limit.unwrap_or(usual.time),
            memory: self.settings.memory_limit.unwrap_or(usual.memory),
            ..usual
        }
    }

    /// A time limit for runs whose timing out decides nothing.
    pub fn patience(&self) -> Duration {
        let starting = self.quickest.unwrap_or(Duration::from_millis(40));
        (starting * 4 + Duration::from_millis(100)).min(self.allowance().time)
    }

    /// Stops work that runs no program for a while when the user asks.
    pub fn poll(&self) -> Result<()> {
        if run::interrupted() { Err(RunError::Interrupted.into()) } else { Ok(()) }
    }

    /// Runs the program once, within `time` or else its allowance. `None` if the right answer
    /// costs too much.
    pub fn attempt(&mut self, input: Input, time: Option<Duration>) -> Result<Option<Trial>> {
        let text = self.file.write(&input);
        self.attempt_text(input, text, time)
    }

    pub fn attempt_text(
        &mut self,
        input: Input,
        text: String,
        time: Option<Duration>,
    ) -> Result<Option<Trial>> {
        let expected = match self.file.answer(&input, &self.settings.solver) {
            Err(error) if error.kind == ErrorKind::TooLarge && self.runs > 0 => return Ok(None),
            expected => expected?,
        };
        let time = time.unwrap_or(self.allowance().time);
        let trial = self.judge(input, text, expected, time)?;
        let alike = self.evidence.iter().filter(|kept| kept.passed() == trial.passed()).count();
        let wanted = alike < KEPT || self.phase == Phase::Explaining;
        let is_long = |trial: &&Trial| trial.text.len() + trial.actual.len() > LONGEST_KEPT;
        let has_room = !is_long(&&trial)
            || !trial.passed() && self.evidence.iter().filter(is_long).count() < LONG_FAILURES_KEPT;
        if wanted && has_room && trial.finished() && trial.input.cases.len() == 1 {
            self.evidence.push(trial.clone());
        }
        Ok(Some(trial))
    }

    /// Runs the program again on a trial's input.
    pub fn repeat(&mut self, trial: &Trial, time: Duration) -> Result<Trial> {
        self.judge(trial.input.clone(), trial.text.clone(), trial.expected.clone(), time)
    }

    fn judge(
        &mut self,
        input: Input,
        text: String,
        expected: Expected,
        time: Duration,
    ) -> Result<Trial> {
        self.runs += 1;
        (self.progress)(self.phase, self.runs);
        let output = (1 << 20) + 8 * expected.text.len() as u64;
        let allowance = Allowance { time, output, ..self.allowance() };
        let run = self.program.run(text.as_bytes(), &allowance)?;
        let actual = text::decode_output(&run.output).into_owned();
        let mut rejection = None;
        if matches!(run.ending, Ending::Finished | Ending::Code(_) | Ending::Signal(_)) {
            self.quickest = Some(self.quickest.map_or(run.time, |quickest| quickest.min(run.time)));
            rejection = self.file.check(&expected, &actual, self.settings.whitespace)?;
        }
        let verdict = match (run.ending, &rejection) {
            (Ending::Finished, None) => Verdict::Accepted,
            (Ending::Finished, Some(flaw)) if !flaw.is_bad_format() => Verdict::WrongAnswer,
            (Ending::Finished | Ending::Flood, _) => Verdict::BadFormat,
            (Ending::Code(_) | Ending::Signal(_), _) => Verdict::Crash,
            (Ending::OutOfTime, _) => Verdict::TimeLimit,
            (Ending::OutOfMemory, _) => Verdict::MemoryLimit,
        };
        Ok(Trial { input, text, expected, actual, run, rejection, verdict })
    }
}
