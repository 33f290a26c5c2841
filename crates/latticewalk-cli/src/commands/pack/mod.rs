//! `pack`: write a judge's set of tests.

mod destination;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use latticewalk::Solver;
use latticewalk_emit::{Format, Judge};
use latticewalk_judge::ProblemFile;
use latticewalk_run::{self as run, NamedFiles, Program, ProgramError, SystemClock};
use latticewalk_stress::{self as stress, Settings, StressError};
use latticewalk_stress::{Selection, Test};

use self::destination::Destination;
use crate::failure::Failure;
use crate::output::Stdout;
use crate::problem_file::{self, LimitOptions};
use crate::{memory, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  latticewalk pack pawn --judge oj -o test
  latticewalk pack mine.toml --judge luogu --seed 7 -o mine.zip
  latticewalk pack pick-two --judge hydro --kill greedy.cpp --tests 10";

#[derive(Clone, Copy, clap::ValueEnum)]
enum JudgeName {
    Oj,
    Luogu,
    Hydro,
    Kattis,
}

/// Write a judge's tests, picked so that every known mistake fails
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A catalogue name, an alias, or the path of a problem file
    problem: String,
    /// Whose format to write
    #[arg(long, value_name = "NAME")]
    judge: JudgeName,
    /// A folder, or an archive that ends in .zip [default: `test` for oj, else the problem's name]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Decides the tests
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The number of tests; more are written if fewer would miss a known mistake
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=1000))]
    tests: u16,
    /// Add a test that defeats this source or executable, which runs with your rights (repeats)
    #[arg(long, value_name = "PROGRAM")]
    kill: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
    /// Replace an earlier pack
    #[arg(long)]
    force: bool,
}

fn build(path: &Path, file: &ProblemFile) -> Result<Program, Failure> {
    Ok(match Program::build(path, NamedFiles::of_problem(file)) {
        Err(ProgramError::UnknownLanguage(_)) => {
            Program::command(&[Path::new(".").join(path).into()], NamedFiles::of_problem(file))?
        }
        built => built?,
    })
}

/// Adds a test to the first subtask in which the program can be made to fail.
fn kill(
    path: &Path,
    subtasks: &[ProblemFile],
    seed: u64,
    solver: &Solver,
    selection: &mut Selection,
) -> Result<(), Failure> {
    let stop = Arc::new(run::interrupted);
    let settings = Settings { solver: solver.clone(), stop, ..Settings::new(seed) };
    for (subtask, file) in subtasks.iter().enumerate() {
        let show = |_, runs| {
            progress::show(
                &format!("defeating {}:", terminal::printable(&path.to_string_lossy())),
                runs,
                None,
            )
        };
        let report = stress::stress(file, &mut build(path, file)?, &SystemClock, &settings, &show)
            .map_err(|error| match error {
                StressError::Run(error) => Failure::from(error),
                StressError::Problem(error) => Failure::from(error),
            })?;
        if let Some(failure) = report.failure {
            let purpose =
                format!("defeats {}", path.file_name().unwrap_or_default().to_string_lossy());
            selection.add(
                file,
                subtask,
                &failure.trial.input,
                &failure.trial.expected,
                purpose.into(),
            );
            return Ok(());
        }
    }
    Err(Failure::invalid(format!(
        "no input was found that defeats {}, so nothing is written",
        path.display()
    ))
    .help("it may be right; `latticewalk stress --seconds 60` searches for longer"))
}

fn packed(test: &Test) -> latticewalk_emit::Test<'_> {
    let Test { ref input, ref output, subtask, is_example, .. } = *test;
    latticewalk_emit::Test { input, output, subtask, is_example }
}

/// A line for each test: why it is there, and which known mistakes it catches.
fn table(tests: &[Test], names: &[String]) -> Vec<String> {
    let has_subtasks = tests.iter().any(|test| test.subtask > 0);
    let row = |(test, name): (&Test, &String)| {
        let causes: BTreeSet<_> = test.catches.iter().map(|mistake| mistake.cause()).collect();
        let causes: Vec<String> = causes.iter().map(ToString::to_string).collect();
        let subtask =
            if has_subtasks { format!("subtask {}: ", test.subtask + 1) } else { String::new() };
        [
            format!("{name}.in"),
            terminal::printable(&format!("{subtask}{}", terminal::word(&test.purpose))),
            causes.join(" "),
        ]
    };
    let heading = ["test", "kind", "catches"].map(String::from);
    let rows: Vec<[String; 3]> =
        [heading].into_iter().chain(tests.iter().zip(names).map(row)).collect();
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter()
        .map(|[name, kind, causes]| {
            format!("{name:first$}  {kind:second$}  {causes}").trim_end().to_owned()
        })
        .collect()
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let mut file = problem_file::load(&arguments.problem)?;
    arguments.limits.apply(&mut file)?;
    let judge = match arguments.judge {
        JudgeName::Oj => Judge::Oj,
        JudgeName::Luogu => Judge::Luogu,
        JudgeName::Hydro => Judge::Hydro,
        JudgeName::Kattis => Judge::Kattis,
    };
    let format = Format::new(&file, judge)?;
    let subtasks = format.subtasks();
    if format.has_subtasks() && !arguments.limits.limits.is_empty() {
        let failure = Failure::invalid(
            "--limit cannot be used with subtasks, which have limits of their own",
        );
        return Err(failure.help("change the limits in the problem file"));
    }
    let destination = Destination::new(arguments.output, &file.name, judge);
    if !arguments.force {
        destination.must_be_free(&format, &[])?;
    }

    let (solver, count) =
        (Solver::new().max_memory(memory::default_limit()), usize::from(arguments.tests));
    let show = |done: usize| progress::show("tests:", done.min(count) as u64, Some(count as u64));
    let mut selection = Selection::new(&subtasks, count, arguments.seed, &solver, &show)?;
    for program in &arguments.kill {
        run::catch_interrupts();
        kill(program, &subtasks, arguments.seed, &solver, &mut selection)?;
    }
    let tests: Vec<_> = selection.tests.iter().map(packed).collect();
    let files = format.files(&tests)?;
    if !arguments.force {
        destination.must_be_free(&format, &files)?;
    }
    destination.write(&format, &files)?;

    selection.notes.iter().cloned().for_each(terminal::note);
    format.notes().into_iter().for_each(terminal::note);
    destination.note().into_iter().for_each(terminal::note);
    if judge == Judge::Oj && file.many_outputs() {
        terminal::note(format_args!(
            "many outputs are right, so plain `oj test` would fail right programs: add --judge-command 'latticewalk check {}'",
            arguments.problem
        ));
    }
    let mut stdout = Stdout::new();
    table(&selection.tests, &format.names(&tests)).iter().try_for_each(|line| stdout.line(line))?;
    stdout.line(terminal::printable(&format!(
        "wrote {} tests to {}",
        selection.tests.len(),
        destination.path.display()
    )))?;
    stdout.finish()
}
