//! A source file or a command, as something to run on input after input.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use latticewalk_stress::{Allowance, Run, RunError, Runner, Runtime};
use tempfile::TempDir;

use crate::error::{ProgramError, because};
use crate::supervise::supervise;
use crate::{NamedFiles, build, messages, platform};

/// A program that is ready to run. Dropping it removes its scratch folder.
#[derive(Debug)]
pub struct Program {
    command: Vec<OsString>,
    runtime: Runtime,
    files: NamedFiles,
    /// A command without named files runs where the user stands, as it would if typed.
    in_scratch: bool,
    scratch: TempDir,
}

impl Program {
    /// Builds a source file with the tools on PATH. Without `files`, the source's own are used.
    pub fn build(source: &Path, files: Option<NamedFiles>) -> Result<Program, ProgramError> {
        let unreadable = |reason| messages::cannot_read_source(source.display(), reason);
        let text = fs::read(source).map_err(because(unreadable))?;
        let scratch = scratch()?;
        let (runtime, command) = build::build(source, &text, scratch.path())?;
        let files = files.unwrap_or_else(|| NamedFiles::in_source(&text));
        Ok(Program { command, runtime, files, in_scratch: true, scratch })
    }

    /// A command, which no shell sees. Without `files`, those that it seems to open are used.
    pub fn command(words: &[OsString], files: Option<NamedFiles>) -> Result<Program, ProgramError> {
        if words.is_empty() {
            return Err(ProgramError::System(messages::empty_command(), ErrorKind::InvalidInput));
        }
        let files = files.unwrap_or_else(|| NamedFiles::in_command(words));
        let in_scratch = !files.is_empty();
        let anchored = |(index, word): (usize, &OsString)| {
            let path = Path::new(word);
            let on_path = index == 0 && path.components().count() == 1;
            match std::path::absolute(path) {
                Ok(whole) if in_scratch && !on_path && path.exists() && !files.has(word) => {
                    whole.into_os_string()
                }
                _ => word.clone(),
            }
        };
        let command = words.iter().enumerate().map(anchored).collect();
        let runtime = build::runtime_of(words);
        Ok(Program { command, runtime, files, in_scratch, scratch: scratch()? })
    }
}

impl Runner for Program {
    fn runtime(&self) -> Runtime {
        self.runtime
    }

    /// A program that passes its allowance is ended with all its children.
    fn run(&mut self, input: &[u8], allowance: &Allowance) -> Result<Run, RunError> {
        let folder = self.scratch.path().join("work");
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if self.in_scratch {
            let prepared = self.files.prepare(&folder, input);
            prepared.map_err(because(messages::cannot_write_program_input))?;
            command.current_dir(&folder);
        }
        let outputs = self.files.outputs_in(&folder);
        let mut run = supervise(command, self.scratch.path(), input, &outputs, allowance)?;
        run.ignored_input &= self.files.is_empty();
        Ok(run)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        platform::end_strays(self.scratch.path());
    }
}

fn scratch() -> Result<TempDir, ProgramError> {
    let folder = tempfile::Builder::new().prefix("latticewalk-").tempdir();
    folder.map_err(because(messages::cannot_make_scratch_folder))
}
