//! The documented API of release 0.1.0, used as another crate uses it.
//!
//! Programs that were written for that release must keep compiling and keep their results. So a
//! failure here is mended in the library, and these tests are only ever added to. Types are spelled
//! out where they are the promise, and left out where inference is. The wording of errors and notes
//! is no promise, and neither is the planner's choice.

// A signature is pinned by writing it out whole.
#![allow(clippy::type_complexity)]

mod integers;
mod problems;
mod replays;
mod signatures;
mod solvers;

use latticewalk::Problem;

#[track_caller]
fn assert_solves(problem: Problem, expected: &str) {
    assert_eq!(problem.solve().unwrap().to_string(), expected);
}
