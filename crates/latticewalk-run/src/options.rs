//! How a program is to be built and run.

use std::path::PathBuf;

use latticewalk_judge::ProblemFile;
use latticewalk_stress::Judge;
use latticewalk_stress::source::NamedFiles;

use crate::Standard;

/// What a caller may choose. The default is to take a program as it comes.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The files that it is meant to use. Without them, those that it seems to open are used.
    pub files: Option<NamedFiles>,
    /// Without one, the usual one is tried and then the others.
    pub standard: Option<Standard>,
    /// Whose way of building and running applies. Give `Settings` the same judge.
    pub judge: Option<Judge>,
    /// The memory limit in bytes, for the stacks that are fixed before a run: Java's, and all on
    /// Windows.
    pub memory: Option<u64>,
    /// The folder of a [`Precompiled`](crate::Precompiled) header.
    pub headers: Option<PathBuf>,
    /// Whether the files beside the source are other people's, which it must not import.
    pub is_alone: bool,
}

impl Options {
    /// With a problem's files and memory limit.
    pub fn of_problem(file: &ProblemFile) -> Options {
        let (files, memory) = (NamedFiles::of_problem(file), Some(file.memory_limit));
        Options { files, memory, ..Options::default() }
    }

    /// Java takes no more than a gibibyte.
    pub(crate) fn stack(&self) -> u64 {
        self.memory.unwrap_or(256 << 20).clamp(8 << 20, 1 << 30)
    }
}
