//! `judge`: from a judge's input to the judge's output.

use std::collections::HashSet;
use std::path::PathBuf;

use latticewalk::Answer;
use latticewalk_judge::{Model, ProblemFile, Solution};

use crate::failure::Failure;
use crate::lesson::{self, LessonOptions};
use crate::options::{self, EncodingOption, SolverOptions};
use crate::output::Stdout;
use crate::{json, problem_file, terminal};

const EXAMPLES: &str = "\
Examples:
  echo 6 6 3 3 | latticewalk judge pawn
  latticewalk judge pick-two case.in --json
  latticewalk judge mine.toml case.in";

/// Read a judge's input and print the judge's output
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A name or an alias from `latticewalk problems`, or the path of a problem file
    problem: String,
    /// The input file [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingOption,
    /// Print each case's answer as a line of JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the best path too, where the judge asks only for its value
    #[arg(long, help_heading = "Output")]
    path: bool,
    #[command(flatten)]
    lesson: LessonOptions,
    /// With --explain or --draw: the case to show, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = options::positive, requires = "lesson", help_heading = "Output")]
    case: Option<u64>,
    #[command(flatten)]
    limits: SolverOptions,
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let limits = &arguments.limits;
    let file = problem_file::load(&arguments.problem)?;
    let input = problem_file::read_input(&file, arguments.input.as_deref(), limits.max_memory())?;
    let text = input.text(arguments.encoding.encoding)?;
    let shown = |error| problem_file::failure(error, &input.name, &text);
    let (models, notes) = file.stream_models(&text).map_err(shown)?;
    notes
        .iter()
        .for_each(|note| terminal::note(format_args!("{}: {}", input.name, terminal::word(note))));
    let solver = limits.solver();
    // Nothing is printed until every case is answered: half an output looks like a whole one.
    let (mut output, mut noted) = (String::new(), HashSet::new());
    let count = models.len();
    let (taught, mut lesson) = (arguments.lesson.case(arguments.case, count)?, None);
    for (index, model) in models.enumerate() {
        let model = &mut model.map_err(shown)?;
        let context = if count > 1 { format!("case {}: ", index + 1) } else { String::new() };
        let in_case = |error| match context.strip_suffix(": ") {
            Some(case) => shown(error).context(case),
            None => shown(error),
        };
        model.path |= arguments.path;
        refuse_large_board(&file, model, limits)?;
        let mut answer = None;
        if taught == Some(index) {
            let made = lesson::of_case(&file, model, &solver, crate::language::current());
            let made = lesson.insert(made.map_err(|error| in_case(file.blame(model, error)))?);
            // A judge may have a word of its own for a count of 0, which `solve` looks into.
            if model.is_single() && made.answer().outcome.value() != Some(&0.into()) {
                answer = lesson::answer(made, model.path, limits);
            }
        }
        if limits.plan && answer.is_none() && model.is_single() {
            let plan = solver.plan(&model.problem());
            let plan = plan.map_err(|error| in_case(file.blame(model, error)))?;
            terminal::remark(format_args!("{context}{plan}"));
        }
        let solution = match answer {
            Some(Answer { outcome, paths, ties, engine, messages: notes, .. }) => {
                Solution { outcome, paths, ties, table: None, engine, notes }
            }
            None => file.solve(model, &solver).map_err(in_case)?,
        };
        if limits.plan && !model.is_single() {
            terminal::remark(format_args!("{context}engine: {}", solution.engine));
        }
        for note in solution.notes.iter().filter(|&note| noted.insert(note.clone())) {
            terminal::note(format_args!("{context}{}", terminal::word(note)));
        }
        output += &match arguments.json {
            true => format!("{}\n", as_json(&solution)),
            false => file.render(index, model, &solution).map_err(in_case)?,
        };
        if arguments.path && !arguments.json && !file.output.shows_path() {
            output.extend(solution.paths.iter().map(|path| format!("{path}\n")));
        }
    }
    let mut stdout = Stdout::new();
    stdout.text(output)?;
    if let Some(lesson) = lesson {
        stdout.flush()?;
        arguments.lesson.show(&lesson, arguments.json)?;
    }
    stdout.finish()
}

fn refuse_large_board(
    file: &ProblemFile,
    model: &Model,
    limits: &SolverOptions,
) -> Result<(), Failure> {
    let cells =
        model.size().map_or(0, |(first, second)| first.saturating_mul(second).unsigned_abs());
    if file.layout.has_board() && cells > limits.max_cells() {
        let message = format!("the board has more than {} cells", limits.max_cells());
        return Err(Failure::too_large(message).help("raise the limit with --max-cells"));
    }
    Ok(())
}

fn as_json(solution: &Solution) -> String {
    let paths = json::paths(&solution.paths);
    let mut reply = json::Reply::new(&solution.outcome, paths, solution.engine);
    reply.ties = solution.ties.as_ref().map(ToString::to_string);
    reply.table = solution.table.as_ref().map(json::table);
    json::line(&reply)
}
