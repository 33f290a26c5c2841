//! The problem files that are built into the program.

use crate::ProblemFile;
use crate::built_in::matching;
pub use crate::built_in::{names, resolve, text, unknown};

pub fn all() -> impl Iterator<Item = ProblemFile> {
    names().filter_map(|name| ProblemFile::load(name).ok())
}

/// The problems whose name, title, aliases or source hold every word of `query`.
pub fn search(query: &str) -> Vec<ProblemFile> {
    matching(query).filter_map(|name| ProblemFile::load(name).ok()).collect()
}
