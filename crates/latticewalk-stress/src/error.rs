//! Why a test came to no verdict.

use latticewalk::ErrorKind;
use latticewalk_judge::Error;

use crate::RunError;

pub(crate) type Result<T, E = StressError> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum StressError {
    /// The problem cannot be generated or solved, or the given input is not valid.
    Problem(Error),
    /// The program cannot be run, or the user has stopped the test.
    Run(RunError),
}

impl From<Error> for StressError {
    fn from(error: Error) -> StressError {
        match error.kind {
            ErrorKind::Cancelled => RunError::Stopped.into(),
            _ => StressError::Problem(error),
        }
    }
}

impl From<RunError> for StressError {
    fn from(error: RunError) -> StressError {
        StressError::Run(error)
    }
}
