//! One run of the program on one input, and the verdict on it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use latticewalk::{ErrorKind, Message, Solver};
use latticewalk_judge::{Expected, Input, ProblemFile, Rejection};

use crate::clock::{Clock, Stopwatch};
use crate::error::{Result, StressError};
use crate::facts::{Facts, Observation};
use crate::judge::{LayoutFault, extra_allowance};
use crate::mistakes::Modeller;
use crate::samples::Samples;
use crate::{Allowance, Ending, Run, RunError, Runner, Settings};

/// How many passing runs, and how many failing ones, are kept as evidence for a diagnosis.
const KEPT: usize = 120;
/// Evidence is solved again for each suspected mistake, so most must be short.
const LONGEST_KEPT: usize = 40_000;
/// Some faults show only on long inputs, so this many such failures are kept too.
const LONG_FAILURES_KEPT: usize = 3;
/// Of a file that passes, so many cases are observed.
const CASES_OBSERVED: usize = 4;
/// The bytes that a program may print, besides eight times the right output.
const OUTPUT: u64 = 1 << 20;

/// What is being done, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Searching,
    Shrinking,
    Explaining,
}

/// A judge's word on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    /// The output is an answer, but not a right one.
    WrongAnswer,
    /// The program ran out of time, twice.
    TimeLimit,
    MemoryLimit,
    /// It ended by a signal, or with an exit code other than 0.
    Crash,
    /// The output is not in the problem's format, or has no end.
    BadFormat,
}

/// A run and its verdict.
#[derive(Clone)]
pub struct Trial {
    pub input: Input,
    /// The input as the program got it.
    pub text: String,
    pub expected: Expected,
    /// The program's output, decoded.
    pub actual: String,
    pub run: Run,
    /// What is wrong with the output, where the program ended by itself.
    pub rejection: Option<Rejection>,
    pub verdict: Verdict,
}

impl Trial {
    pub fn finished(&self) -> bool {
        self.run.ending == Ending::Finished
    }

    pub(super) fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

pub(super) fn fingerprint(input: &Input) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}

pub(super) struct Tester<'a> {
    pub file: &'a ProblemFile,
    pub settings: &'a Settings,
    pub phase: Phase,
    /// Runs that finished on a single case.
    pub evidence: Vec<Trial>,
    pub samples: Samples,
    /// The first way in which a right output would not have passed a judge's comparison.
    pub layout_fault: Option<LayoutFault>,
    /// What the model says of each case that was run.
    pub observations: Vec<Observation>,
    pub allowance: Allowance,
    /// The settings' solver, made to stop with them.
    pub solver: Solver,
    pub modeller: Modeller<'a>,
    /// Why the runner declined the input last attempted, if it did.
    pub declined: Option<Message>,
    pub runner: &'a mut dyn Runner,
    clock: &'a dyn Clock,
    progress: &'a dyn Fn(Phase, u64),
    runs: u64,
    /// The least time of any run that ended by itself, which is about the cost of starting.
    quickest: Option<Duration>,
}

impl<'a> Tester<'a> {
    pub fn new(
        file: &'a ProblemFile,
        runner: &'a mut dyn Runner,
        clock: &'a dyn Clock,
        settings: &'a Settings,
        progress: &'a dyn Fn(Phase, u64),
    ) -> Tester<'a> {
        let (slower, larger) = extra_allowance(settings.judge, runner.runtime());
        let time = settings.time_limit.unwrap_or(file.time_limit.saturating_mul(slower));
        let memory = settings.memory_limit.unwrap_or(file.memory_limit.saturating_add(larger));
        Tester {
            file,
            settings,
            phase: Phase::Searching,
            evidence: Vec::new(),
            samples: Samples::default(),
            layout_fault: None,
            observations: Vec::new(),
            allowance: Allowance { time, memory, output: OUTPUT },
            solver: settings.stopping(settings.solver.clone()),
            modeller: Modeller::new(file, settings.stopping(Solver::new())),
            declined: None,
            runner,
            clock,
            progress,
            runs: 0,
            quickest: None,
        }
    }

    pub fn stopwatch(&self) -> Stopwatch<'a> {
        Stopwatch::start(self.clock)
    }

    /// A time limit for runs whose timing out decides nothing.
    pub fn patience(&self) -> Duration {
        let starting = self.quickest.unwrap_or(Duration::from_millis(40));
        (starting * 4 + Duration::from_millis(100)).min(self.allowance.time)
    }

    /// Fails once the user has asked to stop.
    pub fn poll(&self) -> Result<()> {
        if (self.settings.stop)() { Err(RunError::Stopped.into()) } else { Ok(()) }
    }

    /// Runs the program once, within `time`. `None` if the right answer costs too much, or if
    /// the runner declines the input or can tell nothing from it.
    pub fn attempt(&mut self, input: Input, time: Duration) -> Result<Option<Trial>> {
        self.attempt_as(self.file.write(&input), input, time)
    }

    /// The same, with the input's text as someone wrote it.
    pub fn attempt_as(
        &mut self,
        text: String,
        input: Input,
        time: Duration,
    ) -> Result<Option<Trial>> {
        let expected = match self.file.answer(&input, &self.solver) {
            Err(error) if error.kind == ErrorKind::TooLarge && self.runs > 0 => return Ok(None),
            expected => expected?,
        };
        self.declined = self.runner.declines(&input, &expected.text);
        if self.declined.is_some() {
            return Ok(None);
        }
        let Some(trial) = self.judge_if_able(input, text, expected, time)? else { return Ok(None) };
        self.observe(&trial, self.phase != Phase::Shrinking);
        if self.wants(&trial) {
            self.evidence.push(trial.clone());
        }
        Ok(Some(trial))
    }

    /// A time limit for the runs that explain a failure.
    pub fn probing_time(&self) -> Duration {
        (self.patience() * 3).min(self.allowance.time)
    }

    pub fn probe(&mut self, input: Input) -> Result<Option<Trial>> {
        self.attempt(input, self.probing_time())
    }

    /// A run that was cut short, or a crash among several cases, tells nothing of any one case.
    pub fn observe(&mut self, trial: &Trial, is_fresh: bool) {
        let cases = match (&trial.rejection, trial.input.cases.len()) {
            _ if trial.run.ending == Ending::OutOfTime => 0..0,
            (_, count) if trial.passed() || count == 1 => 0..count.min(CASES_OBSERVED),
            (Some(rejection), _) if trial.finished() => rejection.case..rejection.case + 1,
            _ => 0..0,
        };
        self.observations.extend(cases.filter_map(|index| {
            let facts = Facts::of(trial.input.cases.get(index)?, trial.expected.cases.get(index)?)?;
            Some(Observation { facts, passed: trial.passed(), is_fresh })
        }));
    }

    /// Whether a run is worth keeping as evidence.
    fn wants(&self, trial: &Trial) -> bool {
        let alike = self.evidence.iter().filter(|kept| kept.passed() == trial.passed()).count();
        let wanted = alike < KEPT || self.phase == Phase::Explaining;
        let is_long = |trial: &&Trial| trial.text.len() + trial.actual.len() > LONGEST_KEPT;
        let has_room = !is_long(&trial)
            || !trial.passed() && self.evidence.iter().filter(is_long).count() < LONG_FAILURES_KEPT;
        wanted && has_room && trial.finished() && trial.input.cases.len() == 1
    }

    /// Runs the program again on a trial's input, with its whole allowance.
    pub fn repeat(&mut self, trial: &Trial) -> Result<Trial> {
        let time = self.allowance.time;
        self.judge(trial.input.clone(), trial.text.clone(), trial.expected.clone(), time)
    }

    /// `None` if the run is inconclusive.
    pub fn judge_if_able(
        &mut self,
        input: Input,
        text: String,
        expected: Expected,
        time: Duration,
    ) -> Result<Option<Trial>> {
        match self.judge(input, text, expected, time) {
            Err(StressError::Run(RunError::Inconclusive(reason))) => {
                self.declined = Some(reason);
                Ok(None)
            }
            judged => judged.map(Some),
        }
    }

    pub fn judge(
        &mut self,
        input: Input,
        text: String,
        expected: Expected,
        time: Duration,
    ) -> Result<Trial> {
        self.poll()?;
        self.runs += 1;
        (self.progress)(self.phase, self.runs);
        let output = self.allowance.output + 8 * expected.text.len() as u64;
        let allowance = Allowance { time, output, ..self.allowance };
        let run = self.runner.run(text.as_bytes(), &allowance)?;
        let actual = latticewalk_text::decode_output(&run.output).into_owned();
        let mut rejection = None;
        if matches!(run.ending, Ending::Finished | Ending::Code(_) | Ending::Signal(_)) {
            self.quickest = Some(self.quickest.map_or(run.time, |quickest| quickest.min(run.time)));
            rejection = self.file.check(&expected, &actual, self.settings.whitespace)?;
            rejection = rejection.or_else(|| self.check_layout(&expected, &run));
        }
        let verdict = match (run.ending, &rejection) {
            (Ending::Finished, None) => Verdict::Accepted,
            (Ending::Finished, Some(flaw)) if !flaw.is_bad_format() => Verdict::WrongAnswer,
            (Ending::Finished | Ending::Flood, _) => Verdict::BadFormat,
            (Ending::Code(_) | Ending::Signal(_), _) => Verdict::Crash,
            (Ending::OutOfTime, _) => Verdict::TimeLimit,
            (Ending::OutOfMemory, _) => Verdict::MemoryLimit,
        };
        if verdict == Verdict::Accepted && self.phase == Phase::Searching {
            self.samples.offer(&input, &text, &expected.text, &run);
        }
        Ok(Trial { input, text, expected, actual, run, rejection, verdict })
    }

    /// Compares an output, whose words are right, as a judge would. Where there are many right
    /// outputs, a judge has a checker, which reads words too.
    fn check_layout(&mut self, expected: &Expected, run: &Run) -> Option<Rejection> {
        if self.file.many_outputs() || self.file.any_spacing || self.layout_fault.is_some() {
            return None;
        }
        let fault = LayoutFault::find(&expected.text, &run.output)?;
        if self.settings.judge.is_none() {
            self.layout_fault = Some(fault);
            return None;
        }
        Some(fault.rejection(expected.cases.iter().map(|case| case.text.as_str())))
    }
}
