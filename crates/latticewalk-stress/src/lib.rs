//! Finds an input on which a program fails, shrinks it, and looks for the mistake behind it.

mod clock;
mod diagnose;
pub mod mistakes;
mod search;
mod select;
mod shrink;
mod threshold;
mod trial;

use std::time::{Duration, Instant};

use latticewalk::Solver;

pub use diagnose::Diagnosis;
pub use select::{Selection, Test};
pub use threshold::Threshold;
use trial::Tester;
pub use trial::{Trial, Verdict};

use latticewalk_judge::{Error, ProblemFile, Whitespace};
use latticewalk_run::{Allowance, Program, RunError};

/// How a program is tested.
#[derive(Clone)]
pub struct Settings {
    /// Decides every input.
    pub seed: u64,
    /// How long to search.
    pub budget: Duration,
    /// Replaces the problem's time limit, and the extra time that slower languages get.
    pub time_limit: Option<Duration>,
    /// The same for memory, in bytes.
    pub memory_limit: Option<u64>,
    /// Whether whitespace must match.
    pub whitespace: Whitespace,
    /// Finds the right answers.
    pub solver: Solver,
    /// The text of the only input to try, in place of a search.
    pub input: Option<String>,
}

impl Settings {
    /// Five seconds of search under the problem's own limits.
    pub fn new(seed: u64) -> Settings {
        Settings {
            seed,
            budget: Duration::from_secs(5),
            time_limit: None,
            memory_limit: None,
            whitespace: Whitespace::Lenient,
            solver: Solver::new(),
            input: None,
        }
    }
}

/// What is being done, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Looking for a failure.
    Searching,
    /// Making it smaller.
    Shrinking,
    /// Trying known mistakes on it.
    Explaining,
}

/// Why a test came to no verdict.
#[derive(Debug)]
pub enum StressError {
    /// The problem cannot be generated or solved, or the given input is not valid.
    Problem(Error),
    /// The program cannot be run.
    Run(RunError),
}

impl From<Error> for StressError {
    fn from(error: Error) -> StressError {
        StressError::Problem(error)
    }
}

impl From<RunError> for StressError {
    fn from(error: RunError) -> StressError {
        StressError::Run(error)
    }
}

type Result<T> = std::result::Result<T, StressError>;

/// What the search covered.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The number of different inputs tried.
    pub inputs: u64,
    /// How long that took.
    pub elapsed: Duration,
    /// The longest run.
    pub time: Duration,
    /// The most memory in any run, in bytes.
    pub memory: Option<u64>,
    /// Whether the time ran out before an input of the largest size.
    pub missed_largest: bool,
    /// The number of inputs left out because their right answer costs too much.
    pub unaffordable: u64,
    /// Whether the program ever left processes running.
    pub left_children: bool,
}

/// A failure, as small as it could be made.
pub struct Failure {
    /// The input, and what the program did with it.
    pub trial: Trial,
    /// Whether the program did otherwise when it was run on the input again.
    pub unsteady: bool,
    /// The mistakes that reproduce it, if any do.
    pub diagnosis: Diagnosis,
}

/// The result of a test.
pub struct Report {
    /// `None` if the program passed every input.
    pub failure: Option<Failure>,
    /// What was tried.
    pub coverage: Coverage,
    /// The limits that the program ran under.
    pub allowance: Allowance,
}

/// Tests a program. `progress` hears of each run, with the number of runs so far.
pub fn stress(
    file: &ProblemFile,
    program: &Program,
    settings: &Settings,
    progress: &dyn Fn(Phase, u64),
) -> Result<Report> {
    let mut tester = Tester::new(file, program, settings, progress);
    let started = Instant::now();
    let (found, mut coverage) = search::search(&mut tester)?;
    coverage.elapsed = started.elapsed();
    let Some(found) = found else {
        return Ok(Report { failure: None, coverage, allowance: tester.allowance() });
    };

    tester.phase = Phase::Shrinking;
    let trial = shrink::shrink(&mut tester, found)?;
    let allowance = tester.allowance();
    tester.phase = Phase::Explaining;
    let unsteady = trial.verdict != Verdict::TimeLimit && {
        let again = tester.repeat(&trial, allowance.time)?;
        again.verdict != trial.verdict || again.finished() && again.actual != trial.actual
    };
    let diagnosis =
        if unsteady { Diagnosis::default() } else { diagnose::diagnose(&mut tester, &trial)? };
    let failure = Failure { trial, unsteady, diagnosis };
    Ok(Report { failure: Some(failure), coverage, allowance })
}
