//! `stress`: find, shrink and explain a program's wrong answer.

mod board;
mod causes;
mod faults;
mod report;
mod save;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use latticewalk::say;
use latticewalk_judge::{ProblemFile, Whitespace};
use latticewalk_run::{self as run, NamedFiles, Program, RunError};
use latticewalk_stress::{self as stress, Phase, Settings, StressError};

use crate::failure::{FAULTY, Failure};
use crate::input::Input;
use crate::lesson::{self, Drawing};
use crate::output::Stdout;
use crate::problem_file::{self, LimitOptions};
use crate::{memory, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  latticewalk stress pick-two mine.cpp
  latticewalk stress pawn --seconds 20 --lang zh -- python3 pawn.py
  latticewalk stress walk-grid mine.c --limit value=-1e9..1e9 --limit n=1..10

The program runs with all your rights: this is no sandbox.";

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Find an input on which a program fails, shrink it, and say why
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A catalogue name, an alias, or the path of a problem file
    problem: String,
    /// The program's source: .c, .cpp, .rs, .py or .java
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A command to run in place of a source. No shell sees it
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Decides the inputs [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search [default: 5]
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with = "input")]
    seconds: Option<Duration>,
    /// The time for one run: 2, 0.5s, 500ms [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one run: 128M, 1G [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
    /// Try only this input; if the program fails it, shrink and explain it
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The program uses NAME.in and NAME.out, or the files IN,OUT [default: found in its text]
    #[arg(long, value_name = "NAME")]
    files: Option<NamedFiles>,
    /// Require the right blanks and line breaks too
    #[arg(long)]
    strict: bool,
    /// Save a failing input and its answer in this folder [default: the current one]
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Save nothing
    #[arg(long, conflicts_with = "save")]
    no_save: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Draw the failing case as a picture (.svg, .png) or a page (.html) (repeats)
    #[arg(long, value_name = "FILE", value_parser = Drawing::parser())]
    draw: Vec<Drawing>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e-3),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    match number.trim().parse::<f64>().map(|number| number * unit) {
        Ok(seconds) if (1e-3..=1e7).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a time in seconds from 0.001, such as 2, 0.5 or 500ms".to_owned()),
    }
}

/// Judges state memory in MiB, so that is what a bare number means here.
fn mebibytes(text: &str) -> Result<u64, String> {
    let bare = text.trim().parse::<f64>().is_ok();
    memory::parse(&if bare { format!("{text}M") } else { text.to_owned() })
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Failure {
        match error {
            RunError::Interrupted => Failure::invalid("interrupted").with_code(INTERRUPTED),
            RunError::Compiler(words) => {
                terminal::remark(words);
                Failure::invalid("the source does not compile")
            }
            error => Failure::invalid(error.to_string()),
        }
    }
}

impl Arguments {
    fn problem(&self) -> Result<ProblemFile, Failure> {
        let mut file = problem_file::load(&self.problem)?;
        self.limits.apply(&mut file)?;
        Ok(file)
    }

    fn program(&self, file: &ProblemFile) -> Result<Program, Failure> {
        let files = self.files.clone().or_else(|| NamedFiles::of_problem(file));
        Ok(match &self.source {
            Some(source) => Program::build(source, files)?,
            None => Program::command(&self.command, files)?,
        })
    }

    fn settings(&self) -> Result<Settings, Failure> {
        // Short, since people type it again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        let mut settings = Settings::new(seed);
        settings.budget = self.seconds.unwrap_or(settings.budget);
        (settings.time_limit, settings.memory_limit) = (self.time_limit, self.memory_limit);
        settings.solver = settings.solver.max_memory(memory::default_limit());
        if self.strict {
            settings.whitespace = Whitespace::Strict;
        }
        if let Some(path) = &self.input {
            let input = Input::read(Some(path), memory::default_limit())?;
            settings.input = Some(input.text(None)?.into_owned());
        }
        Ok(settings)
    }
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let language = crate::language::current();
    let file = arguments.problem()?;
    let settings = arguments.settings()?;
    run::catch_interrupts();
    let program = arguments.program(&file)?;

    let on_terminal = io::stderr().is_terminal();
    let show = |phase, runs| {
        let label = match phase {
            Phase::Searching => say!(language, "searching:", "正在搜索："),
            Phase::Shrinking => say!(language, "shrinking:", "正在缩小："),
            Phase::Explaining => say!(language, "explaining:", "正在分析："),
        };
        if on_terminal {
            progress::show(&label, runs, None);
        }
    };
    let report =
        stress::stress(&file, &program, &settings, &show).map_err(|error| match error {
            StressError::Run(error) => error.into(),
            StressError::Problem(error) => {
                let name = arguments.input.as_ref().map(|path| path.display().to_string());
                problem_file::failure(
                    error,
                    &name.unwrap_or_default(),
                    settings.input.as_deref().unwrap_or_default(),
                )
            }
        })?;
    drop(program);

    let failure = report.failure.as_ref();
    let saved = failure.and_then(|failure| save::save(&arguments, &file, &failure.trial));
    let writer = report::Writer { language, seed: settings.seed, report: &report, saved };
    let mut stdout = Stdout::new();
    let written = if arguments.json {
        stdout.line(writer.json())
    } else {
        writer.text().lines().try_for_each(|line| stdout.line(terminal::printable(line)))
    };
    lesson::draw_failure(
        &arguments.draw,
        &file,
        failure.map(|failure| &failure.trial),
        &settings.solver,
        language,
    );
    let code = if failure.is_some() { FAULTY } else { 0 };
    // A reader that has gone does not make a faulty program right.
    match written.and_then(|()| stdout.finish()) {
        Err(error) if !error.is_quiet() => Err(error),
        _ => Ok(code),
    }
}
