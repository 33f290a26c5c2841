//! What every command that takes a `PROBLEM` needs: loading it, and showing its errors.

use std::path::Path;

use latticewalk_judge::{Error, Files, ProblemFile};

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::{memory, messages, terminal};

/// Reading takes half of this, which is far more than any problem file needs.
const MAX_MEMORY: u64 = 128 << 20;

/// The problem that a catalogue name, an alias or a path stands for.
pub fn load(name: &str) -> Result<ProblemFile, Failure> {
    // The decoder's own failure says more than the loader's error could carry.
    let unreadable = std::cell::Cell::new(None);
    let open = |path: &Path| {
        let read = Input::read(Some(path), MAX_MEMORY);
        read.and_then(|file| Ok(file.toml()?.into_owned())).map_err(|failure| {
            unreadable.set(Some(failure));
            Error::invalid(messages::problem_file_unreadable())
        })
    };
    let mut file = ProblemFile::load_with(name, Files { is_file: &Path::is_file, read: &open })
        .map_err(|error| unreadable.take().unwrap_or_else(|| error.into()))?;
    file.referee = file.referee.max_memory(memory::default_limit());
    Ok(file)
}

/// Shows an error that may point into `text`, the input called `name`.
pub fn failure(error: Error, name: &str, text: &str) -> Failure {
    match error.span.clone() {
        Some(span) if error.file.is_none() => Failure::from(error).at(name, text, span),
        _ => error.into(),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let failure = Failure::of_kind(error.kind, &error.message, error.help.as_ref());
        match (error.file, error.span) {
            (Some(file), Some(span)) => failure.at(&file.name, &file.text, span),
            _ => failure,
        }
    }
}

/// Reads a problem's input, first telling somebody at a terminal what to type.
pub fn read_input(
    file: &ProblemFile,
    path: Option<&Path>,
    max_memory: u64,
) -> Result<Input, Failure> {
    if input::is_typed(path) {
        if file.layout.text.is_empty() {
            return Ok(Input { name: "<stdin>".to_owned(), bytes: Vec::new() });
        }
        let sample = match file.examples.first() {
            Some(example) => messages::input_by_example(example.input.trim_end()),
            None => messages::input_by_layout(file.layout.text.trim_end()),
        };
        terminal::tell(messages::type_the_input(&file.name, input::end_keys(), sample));
    }
    Input::read(path, max_memory)
}

/// `--limit`, for the commands that a problem's limits bind.
#[derive(clap::Args, Clone, Default)]
pub struct LimitOptions {
    /// Change one of the problem's limits: n=1..10; `value` is the cells' range (repeats)
    #[arg(long = "limit", value_name = "NAME=LO..HI")]
    pub limits: Vec<String>,
}

impl LimitOptions {
    pub fn apply(&self, file: &mut ProblemFile) -> Result<(), Failure> {
        for limit in &self.limits {
            let limit = latticewalk_text::repair(limit);
            let malformed = || {
                Failure::invalid(messages::expected_limit_flag()).at(
                    "--limit",
                    &limit,
                    0..limit.len(),
                )
            };
            let (name, range) = limit.split_once('=').ok_or_else(malformed)?;
            file.set_limit("--limit", name, range)?;
        }
        Ok(())
    }
}
