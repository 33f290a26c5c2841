//! A whole test, from the search to the diagnosis, and what it finds.

use latticewalk::{Message, Solver};
use latticewalk_judge::ProblemFile;

use crate::diagnose::{Diagnosis, diagnose};
use crate::error::Result;
use crate::review::review;
use crate::search::{Coverage, search};
use crate::shrink::shrink;
use crate::trial::{Phase, Tester, Trial, Verdict};
use crate::{Allowance, Clock, Lead, LeadsFor, Runner, Settings};

/// A failure, as small as it could be made.
pub struct Failure {
    pub trial: Trial,
    /// Whether the program did otherwise when it was run on the input again.
    pub unsteady: bool,
    pub diagnosis: Diagnosis,
}

pub struct Report {
    pub seed: u64,
    /// `None` if the program passed every input.
    pub failure: Option<Failure>,
    pub coverage: Coverage,
    /// The limits that the program ran under.
    pub allowance: Allowance,
    /// Lines of the source to look at, the most telling first. After a pass they are warnings.
    pub leads: Vec<Lead>,
    /// How the program had to be built, and why a judge might fail it although it passed.
    pub warnings: Vec<Message>,
    /// Finds the paths that the text shows.
    pub(crate) solver: Solver,
}

/// Tests a program. `progress` hears of each run, with the number of runs so far.
pub fn stress(
    file: &ProblemFile,
    runner: &mut dyn Runner,
    clock: &dyn Clock,
    settings: &Settings,
    progress: &dyn Fn(Phase, u64),
) -> Result<Report> {
    Findings::new(file, runner, clock, settings, progress)?.report()
}

/// A test that lacks only its leads, for a caller who must first wait for a build with checks.
pub struct Findings<'a> {
    tester: Tester<'a>,
    failure: Option<Failure>,
    coverage: Coverage,
}

impl<'a> Findings<'a> {
    /// Takes the arguments of [`stress`].
    pub fn new(
        file: &'a ProblemFile,
        runner: &'a mut dyn Runner,
        clock: &'a dyn Clock,
        settings: &'a Settings,
        progress: &'a dyn Fn(Phase, u64),
    ) -> Result<Findings<'a>> {
        let mut tester = Tester::new(file, runner, clock, settings, progress);
        if settings.leads == LeadsFor::All {
            tester.runner.expect_inquiries();
        }
        let (found, coverage) = search(&mut tester)?;
        if found.is_some() && settings.leads == LeadsFor::Failures {
            tester.runner.expect_inquiries();
        }
        let failure = found.map(|found| examine(&mut tester, found)).transpose()?;
        Ok(Findings { tester, failure, coverage })
    }

    pub fn report(self) -> Result<Report> {
        let Findings { mut tester, failure, coverage } = self;
        let failed = failure.as_ref().map(|failure| &failure.trial);
        let (leads, warnings) = review(&mut tester, failed, &coverage)?;
        // Optional steps skip what the solver does not answer, so a cancelled one may have misled them.
        tester.poll()?;
        let Tester { allowance, solver, settings, .. } = tester;
        Ok(Report { seed: settings.seed, failure, coverage, allowance, leads, warnings, solver })
    }
}

fn examine(tester: &mut Tester, found: Trial) -> Result<Failure> {
    tester.phase = Phase::Shrinking;
    let trial = shrink(tester, found)?;
    tester.phase = Phase::Explaining;
    let unsteady = trial.verdict != Verdict::TimeLimit && {
        let again = tester.repeat(&trial)?;
        again.verdict != trial.verdict || again.finished() && again.actual != trial.actual
    };
    let diagnosis = if unsteady { Diagnosis::default() } else { diagnose(tester, &trial)? };
    Ok(Failure { trial, unsteady, diagnosis })
}
