//! Why a program could not be tried. None of these is a verdict on its answers.

use std::io;
use std::path::PathBuf;

use latticewalk::Message;
use latticewalk::internal::Argument;
use latticewalk_stress::RunError;

use crate::{describe, messages};

#[derive(Debug)]
pub enum ProgramError {
    /// The file's extension names no language that can be built.
    UnknownLanguage(PathBuf),
    /// None of these compilers or interpreters is on PATH.
    NoTool(&'static [&'static str]),
    /// The compiler refused the source in these words. It is named if it was cut short.
    Compiler {
        words: String,
        unfinished: Option<&'static str>,
    },
    System(Message, io::ErrorKind),
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl ProgramError {
    /// What the compiler printed, which is many lines and no part of the error's sentence.
    pub fn compiler_output(&self) -> Option<Message> {
        let ProgramError::Compiler { words, unfinished } = self else { return None };
        Some(match unfinished {
            Some(name) => messages::compiler_did_not_finish(words, name),
            None => messages::compiler_output(words),
        })
    }
}

impl From<ProgramError> for RunError {
    fn from(error: ProgramError) -> RunError {
        RunError::Failed(match error {
            ProgramError::UnknownLanguage(path) => {
                messages::unknown_source_language(path.display())
            }
            ProgramError::NoTool(names) => {
                let names = names.iter().map(|name| Argument::from(format!("`{name}`")));
                let any = names.reduce(|all, name| messages::either_compiler(all, name).into());
                messages::no_compiler(Vec::from_iter(any))
            }
            ProgramError::Compiler { .. } => messages::source_does_not_compile(),
            ProgramError::System(message, _) => message,
            ProgramError::Interrupted => return RunError::Stopped,
        })
    }
}

/// Puts the system's reason into the message for what could not be done.
pub(crate) fn because(
    message: impl FnOnce(Message) -> Message,
) -> impl FnOnce(io::Error) -> ProgramError {
    move |error| ProgramError::System(message(describe(&error)), error.kind())
}
