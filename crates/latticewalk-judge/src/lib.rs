//! Problem files and the catalogue, and everything that speaks a judge's formats: reading an input,
//! answering it, validating, generating and shrinking inputs, and checking an output.
//!
//! Start from [`ProblemFile`]. Nothing here touches the system: files come through [`Files`]. The
//! problem-file format is stable; these Rust items serve latticewalk's own crates, and are not.

mod built_in;
pub mod catalogue;
mod check;
mod error;
mod file;
mod formula;
mod frame;
mod generate;
mod input;
mod layout;
mod limits;
mod messages;
mod model;
mod output;
mod read;
mod shrink;
mod tree;
mod validate;

pub use check::{Flaw, NearMiss, Rejection, Whitespace};
pub use error::{Error, Place, Result};
pub use file::{Files, ProblemFile};
pub use formula::{Formula, Ranges};
pub use generate::{Scale, Shape};
pub use input::{Case, Input};
pub use layout::{Block, Cases, Columns, Item, Layout, Rows, Size};
pub use limits::{Limits, Region};
pub use model::{Expected, Model, Solution, Solved};
pub use output::{Form, PathStyle, Segment, Template};
