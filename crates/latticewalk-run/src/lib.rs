//! Building a program under test and running it within limits. This is no sandbox.

mod build;
mod files;
mod platform;
mod system_error;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use tempfile::TempDir;

pub use build::Language;
pub use files::NamedFiles;
use platform::Process;
pub use platform::{catch_interrupts, interrupted};
pub use system_error::describe;

/// The most of a program's error stream that is kept.
const ERRORS_KEPT: u64 = 16 << 10;
/// Debugging output does not fail on a judge, so only an endless stream of it counts as a flood.
const ERRORS_ALLOWED: u64 = 1 << 30;

/// Why a program could not be tried. None of these is a verdict on its answers.
#[derive(Debug)]
pub enum RunError {
    /// The file's extension names no language that can be built.
    UnknownLanguage(PathBuf),
    /// None of these compilers or interpreters is on PATH.
    NoTool(&'static [&'static str]),
    /// The compiler refused the source, in these words.
    Compiler(String),
    /// The system refused to do this.
    System(String, io::Error),
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl fmt::Display for RunError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RunError::UnknownLanguage(path) => write!(
                formatter,
                "`{}` is not a .c, .cpp, .rs, .py or .java source; to run a command, put `--` before it",
                path.display()
            ),
            RunError::NoTool(names) => write!(
                formatter,
                "building this source needs `{}` on PATH; or build it yourself and give the command after `--`",
                names.join("` or `")
            ),
            RunError::Compiler(words) => write!(formatter, "the source does not compile\n{words}"),
            RunError::System(action, error) => write!(formatter, "cannot {action}: {error}"),
            RunError::Interrupted => formatter.write_str("interrupted"),
        }
    }
}

impl std::error::Error for RunError {}

fn cannot(action: impl Into<String>) -> impl FnOnce(io::Error) -> RunError {
    move |error| RunError::System(action.into(), error)
}

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Time spent computing or sleeping. Waiting for a busy processor is not charged.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// Output, in bytes.
    pub output: u64,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance { time: Duration::from_secs(2), memory: 512 << 20, output: 8 << 20 }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0.
    Finished,
    /// With this other exit code.
    Code(i32),
    /// By this signal.
    Signal(i32),
    /// It used up its time.
    OutOfTime,
    /// It used up its memory.
    OutOfMemory,
    /// It printed more than is allowed.
    Flood,
}

/// What a program did with one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// What it wrote to its named output file, or else to standard output.
    pub output: Vec<u8>,
    /// The beginning of what it wrote to standard error.
    pub errors: Vec<u8>,
    /// The time that it is charged.
    pub time: Duration,
    /// Its greatest resident memory in bytes, where the platform tells.
    pub memory: Option<u64>,
    /// Whether it is known to have read none of its input.
    pub ignored_input: bool,
    /// Whether it ended and left processes running, which were then ended too.
    pub left_children: bool,
}

/// A program that is ready to run. Dropping it removes its scratch folder.
#[derive(Debug)]
pub struct Program {
    command: Vec<OsString>,
    language: Language,
    files: NamedFiles,
    /// A command without named files runs where the user stands, as it would if typed.
    in_scratch: bool,
    scratch: TempDir,
}

impl Program {
    /// Builds a source file with the tools on PATH. Without `files`, the source's own are used.
    pub fn build(source: &Path, files: Option<NamedFiles>) -> Result<Program, RunError> {
        let text = fs::read(source).map_err(cannot(format!("read `{}`", source.display())))?;
        let scratch = scratch()?;
        let (language, command) = build::build(source, &text, scratch.path())?;
        let files = files.unwrap_or_else(|| NamedFiles::in_source(&text));
        Ok(Program { command, language, files, in_scratch: true, scratch })
    }

    /// A command, which no shell sees. Without `files`, those that it seems to open are used.
    pub fn command(words: &[OsString], files: Option<NamedFiles>) -> Result<Program, RunError> {
        if words.is_empty() {
            return Err(cannot("start an empty command")(io::ErrorKind::InvalidInput.into()));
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
        let language = Language::of_command(words);
        Ok(Program { command, language, files, in_scratch, scratch: scratch()? })
    }

    /// What it is written in, as far as that bears on its speed.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Runs it on one input, and ends it and its children when it passes the allowance.
    pub fn run(&self, input: &[u8], allowance: &Allowance) -> Result<Run, RunError> {
        let folder = self.scratch.path().join("work");
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if self.in_scratch {
            self.files.prepare(&folder, input).map_err(cannot("write the input file"))?;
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

fn scratch() -> Result<TempDir, RunError> {
    let folder = tempfile::Builder::new().prefix("latticewalk-").tempdir();
    folder.map_err(cannot("make a scratch folder"))
}

/// Runs a command with files for its streams. Unlike pipes, files cannot block either side when
/// a program leaves its input unread or a child keeps its output open.
fn supervise(
    mut command: Command,
    scratch: &Path,
    input: &[u8],
    named_outputs: &[PathBuf],
    allowance: &Allowance,
) -> Result<Run, RunError> {
    let streams = Streams::open(scratch, input, &mut command);
    let mut streams = streams.map_err(cannot("write to the scratch folder"))?;
    let action = format!("start `{}`", command.get_program().display());
    let mut process = Process::start(command, allowance.time).map_err(cannot(action))?;
    let size = |metadata: io::Result<fs::Metadata>| metadata.map_or(0, |file| file.len());
    let floods = |streams: &Streams| {
        size(streams.output.metadata()) > allowance.output
            || size(streams.errors.metadata()) > ERRORS_ALLOWED
            || named_outputs.iter().any(|path| size(fs::metadata(path)) > allowance.output)
    };

    let started = Instant::now();
    let mut stopped = false;
    while !stopped && !process.has_ended() {
        let usage = process.usage();
        stopped = interrupted()
            || usage.time > allowance.time
            || usage.memory.is_some_and(|bytes| bytes > allowance.memory)
            || floods(&streams);
        if !stopped {
            // Short naps keep quick programs quick; longer ones leave the processor to slow ones.
            let nap = started.elapsed() / 8;
            thread::sleep(nap.clamp(Duration::from_micros(150), Duration::from_millis(10)));
        }
    }
    let exit = process.finish().map_err(cannot("wait for the program"))?;
    if interrupted() {
        return Err(RunError::Interrupted);
    }

    let ending = if floods(&streams) {
        Ending::Flood
    } else if exit.usage.memory.is_some_and(|bytes| bytes > allowance.memory) {
        Ending::OutOfMemory
    } else if stopped || exit.usage.time > allowance.time {
        Ending::OutOfTime
    } else {
        exit.ending
    };
    let written = named_outputs.iter().find(|path| size(fs::metadata(path)) > 0);
    let mut collect = || {
        Ok(Run {
            ending,
            output: match written {
                Some(path) => head(&File::open(path)?, allowance.output)?,
                None => head(&streams.output, allowance.output)?,
            },
            errors: head(&streams.errors, ERRORS_KEPT)?,
            time: exit.usage.time,
            memory: exit.usage.memory,
            ignored_input: !input.is_empty() && streams.input.stream_position()? == 0,
            left_children: exit.left_children && !stopped,
        })
    };
    collect().map_err(cannot("read the program's output"))
}

/// Our handles on a program's three streams. They share their positions with the program's.
struct Streams {
    input: File,
    output: File,
    errors: File,
}

impl Streams {
    fn open(scratch: &Path, input: &[u8], command: &mut Command) -> io::Result<Streams> {
        // New files for each run, so that a survivor of an earlier run cannot write into this one.
        let fresh = || tempfile::tempfile_in(scratch);
        let mut streams = Streams { input: fresh()?, output: fresh()?, errors: fresh()? };
        io::Write::write_all(&mut streams.input, input)?;
        streams.input.rewind()?;
        command.stdin(Stdio::from(streams.input.try_clone()?));
        command.stdout(Stdio::from(streams.output.try_clone()?));
        command.stderr(Stdio::from(streams.errors.try_clone()?));
        Ok(streams)
    }
}

fn head(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
