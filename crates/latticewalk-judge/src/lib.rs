//! Problem files, the catalogue, and everything that speaks a judge's formats.
//!
//! This crate exists for the `latticewalk` command. The problem-file format is stable; the Rust
//! items here are not, and may change in any release. Start from [`ProblemFile`].

pub mod catalogue;
mod check;
pub mod error;
pub mod file;
pub mod formula;
pub mod frame;
mod generate;
mod input;
pub mod layout;
pub mod limits;
pub mod model;
pub mod output;
mod read;
mod shrink;
mod validate;

pub use check::{Flaw, NearMiss, Rejection, Whitespace};
pub use error::{Details, Error, Place, Result};
pub use file::{Example, ProblemFile, Subtask};
pub use generate::{Scale, Shape};
pub use input::{Case, Input};
pub use layout::Layout;
pub use limits::Limits;
pub use model::{Expected, Model, Solution, Solved};
pub use output::Output;
