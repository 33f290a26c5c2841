//! A source that is only a `class Solution`: built with a driver, and run on a method's arguments.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use latticewalk_emit::{self as emit, Driver};
use latticewalk_judge::ProblemFile;
use latticewalk_stress::{Ending, Runtime};

use super::job::{Built, Job, Recipe};
use super::{c_family, java, python};
use crate::error::ProgramError;
use crate::language::Language;
use crate::messages;
use crate::supervise::supervise;
use crate::tool::{Attempt, compiling};

/// For loading a solution, which may fill tables before any call.
const LOADING: Duration = Duration::from_secs(20);

#[derive(Debug)]
pub(crate) struct Method {
    pub driver: Driver,
    /// The source, decoded.
    text: String,
}

impl Method {
    /// `None` if the source is to be built as it is.
    pub fn find(
        file: &ProblemFile,
        language: Language,
        text: &[u8],
    ) -> Result<Option<Method>, ProgramError> {
        let language = match language {
            Language::Cpp => emit::Language::Cpp,
            Language::Java => emit::Language::Java,
            Language::Python => emit::Language::Python,
            _ => return Ok(None),
        };
        let text = latticewalk_text::decode_output(text).into_owned();
        let driver = Driver::of(file, language, &text).map_err(ProgramError::Refused)?;
        Ok(driver.map(|driver| Method { driver, text }))
    }

    /// The lines that come before the user's in the source that is checked for leads.
    pub fn preamble(&self) -> usize {
        self.driver.preamble()
    }

    pub(super) fn build(&self, job: &Job) -> Result<Built, ProgramError> {
        if let Some(judge) = job.options.judge {
            return Err(ProgramError::of_options(messages::judge_needs_whole_program(
                judge.name(),
            )));
        }
        let mut built = match self.driver.language {
            emit::Language::Cpp => {
                let text = self.driver.cpp(&self.text, &job.source.to_string_lossy());
                let copy = job.write("driver.cpp", text.as_bytes())?;
                c_family::build(&Job { text: text.as_bytes(), ..*job }, true, &copy)?
            }
            emit::Language::Java => self.loaded(self.java(job)?, job)?,
            emit::Language::Python => self.loaded(self.python(job)?, job)?,
        };
        built.notes.extend(job.options.files.as_ref().map(|_| messages::method_has_no_files()));
        Ok(built)
    }

    fn java(&self, job: &Job) -> Result<Built, ProgramError> {
        let files = self.driver.java(&self.text);
        let sources = files.iter().map(|file| job.write(&file.path, file.text.as_bytes()));
        let mut command = java::compile(job, &sources.collect::<Result<Vec<_>, _>>()?, "UTF-8")?;
        command.extend(self.driver.java_words().into_iter().map(OsString::from));
        let (runtime, name, recipe) = (Runtime::Managed, files[0].path.clone(), Recipe::Java);
        Ok(Built { runtime, command, notes: Vec::new(), objection: None, name, recipe })
    }

    fn python(&self, job: &Job) -> Result<Built, ProgramError> {
        let ((script, words), path) = (self.driver.python(), job.whole_path()?);
        let source = &job.write("driver.py", script.as_bytes())?;
        let mut built = python::build(&Job { source, text: script.as_bytes(), ..*job })?;
        built.name = path.display().to_string();
        built
            .command
            .extend([job.write("solution.txt", self.text.as_bytes())?.into(), path.into()]);
        built.command.extend(words.map(OsString::from));
        Ok(built)
    }

    /// Finds out now, in the other languages too, what a C++ compiler would refuse.
    fn loaded(&self, built: Built, job: &Job) -> Result<Built, ProgramError> {
        let (mut command, mut terms) = (Command::new(&built.command[0]), compiling());
        command.args(&built.command[1..]).current_dir(job.scratch);
        terms.allowance.time = LOADING;
        let run = supervise(command, job.scratch, b"", &terms)?;
        if run.output.trim_ascii() == b"ready" {
            return Ok(built);
        } else if run.ending != Ending::Finished {
            return Err(Attempt { name: "class Solution", run }.refusal(job.scratch));
        }
        Err(ProgramError::Refused(self.driver.mismatch()))
    }
}
