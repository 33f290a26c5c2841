//! `count`, `min`, `max` and `find`: a question about a board that flags describe.

mod clauses;
mod grid;
mod printer;
mod series;

use latticewalk::internal::Series;
use latticewalk::internal::spec::{Expression, Instance, Scope, Spec};
use latticewalk::{Answer, Engine, Question, Solver};
use latticewalk_handout::lessons;
use latticewalk_text::repair;

use crate::failure::Failure;
use crate::lesson::{self, LessonOptions};
use crate::options::{self, SolverOptions};
use crate::{language, messages, terminal};
use printer::Printer;
use series::Binding;

const COUNT_EXAMPLES: &str = "
  latticewalk count --to 50,50 --block knight@25,25
  latticewalk count --grid map.txt --mod 1e9+7
  latticewalk count --for n=0..10 --to n,n --within 'col<=row'
  latticewalk count --to 5,5 --moves E,N,NE --forbid 'E N' --forbid 'N E'";

const MIN_EXAMPLES: &str = "
  echo '[[1,3,1],[1,5,1],[4,2,1]]' | latticewalk min --grid - --path
  latticewalk min --size 8x8 --moves knight --ties
  latticewalk min --grid maze.txt --from \"value=='S'\" --to \"value=='E'\" --moves U,D,L,R";

const MAX_EXAMPLES: &str = "
  echo '[[3,4,5],[0,0,0],[2,8,2]]' | latticewalk max --grid - --walkers 2
  latticewalk max --grid triangle.txt --ragged --moves D,DR --to bottom --path
  latticewalk max --grid board.txt --moves L,R,D --no-revisit --require 'count(value<0)<=5'";

const FIND_EXAMPLES: &str = "
  latticewalk find --size 4x4 --origin 1 --moves '(1,2),(1,-2),(2,1),(2,-1)'
  latticewalk find --size 3x3 --all
  latticewalk find --to 20,20 --within 'col<=row' --random 3 --seed 1";

/// The four questions share their flags, so that a flag in the wrong place is refused with the
/// reason and not as unknown. Each one's help lists only the flags that it takes.
pub fn tailor_help(command: clap::Command) -> clap::Command {
    const LISTING: [&str; 4] = ["nth", "all", "random", "seed"];
    let (examples, unused) = match command.get_name() {
        "count" => (COUNT_EXAMPLES, [&LISTING[..], &["of", "path", "ties", "tie"]].concat()),
        "min" => (MIN_EXAMPLES, [&LISTING[..], &["by"]].concat()),
        "max" => (MAX_EXAMPLES, [&LISTING[..], &["by"]].concat()),
        "find" => (FIND_EXAMPLES, vec!["of", "mod", "path", "ties", "table", "by"]),
        _ => return command,
    };
    command.before_help(examples).mut_args(|flag| {
        let hidden = unused.contains(&flag.get_id().as_str());
        flag.hide(hidden)
    })
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    grid: grid::GridOptions,
    #[command(flatten)]
    clauses: clauses::Clauses,
    /// Print the answer with every cell as the goal
    #[arg(long, help_heading = "Question")]
    table: bool,
    /// Count the paths for each value of an expression, a line `VALUE COUNT` each: turns  'sum%16'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = "Question")]
    by: Option<String>,
    /// Print the K-th path in order, from 1
    #[arg(long, value_name = "K", allow_hyphen_values = true, help_heading = "Question")]
    nth: Option<String>,
    /// Print all paths in order
    #[arg(long, help_heading = "Question")]
    all: bool,
    /// Print N paths, each drawn uniformly at random
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Question")]
    random: Option<String>,
    /// The same seed gives the same draws [default: a new one, which is printed]
    #[arg(long, value_name = "S", help_heading = "Question")]
    seed: Option<u64>,
    /// Answer for each value of a variable that the other flags use: n=0..20 (repeats)
    #[arg(long = "for", value_name = "NAME=LO..HI", help_heading = "Question")]
    loops: Vec<String>,
    /// Print each answer as a line of JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    lesson: LessonOptions,
    #[command(flatten)]
    limits: SolverOptions,
}

pub fn run(question: Question, arguments: Arguments) -> Result<u8, Failure> {
    arguments.refuse_misfits(question)?;
    let loops = series::parse(&arguments.loops)?;
    let board = arguments.grid.board(&arguments.limits)?;
    arguments.lesson.spare_inputs()?;
    let scope = Scope { board: board.as_ref().map(Into::into), ..series::scope(&loops) };
    let (problem, by) = (arguments.clauses.problem(question), arguments.by.as_deref().map(repair));
    let spec = std::sync::Arc::new(Spec::parse_by(&problem, &scope, by.as_deref())?);
    let number = |key, text: &Option<String>| {
        text.as_ref().map(|text| Expression::parse(key, &repair(text), &scope)).transpose()
    };
    let (nth, random) = (number("nth", &arguments.nth)?, number("random", &arguments.random)?);
    for name in series::unused(&loops, spec.parts().chain(&nth).chain(&random)) {
        terminal::note(messages::series_variable_unused(name));
    }
    let mut asker = Asker {
        arguments: &arguments,
        nth,
        random,
        solver: arguments.limits.solver(),
        seed: arguments.seed.unwrap_or_else(options::new_seed),
        printer: Printer::new(arguments.json),
    };
    series::in_batches(&loops, &mut |bindings| {
        let instance = |binding: &Binding| Instance {
            spec: spec.clone(),
            board: board.clone(),
            variables: binding.variables(),
        };
        asker.ask_all(&Vec::from_iter(bindings.iter().map(instance)), &bindings)
    })?;
    asker.printer.stdout.finish()
}

impl Arguments {
    /// Those of `--nth`, `--all` and `--random` that are given.
    fn listing(&self) -> impl Iterator<Item = &'static str> {
        [("--nth", self.nth.is_some()), ("--all", self.all), ("--random", self.random.is_some())]
            .into_iter()
            .filter_map(|(flag, given)| given.then_some(flag))
    }

    /// The library refuses the clauses that do not suit a question; these are the command's own.
    fn refuse_misfits(&self, question: Question) -> Result<(), Failure> {
        let listing: Vec<_> = self.listing().collect();
        let counts_by = self.by.is_some() && question == Question::Count;
        let gives_many = self.all || self.random.is_some() || !self.loops.is_empty();
        Err(Failure::invalid(match (&listing[..], self.lesson.flag()) {
            ([flag, ..], _) if question != Question::Find => messages::listing_without_find(flag),
            ([first, second, ..], _) => messages::two_listings(first, second),
            (_, Some(flag)) if counts_by => messages::by_with_another_view(flag),
            _ if self.table && counts_by => messages::by_with_another_view("--table"),
            (_, Some(flag)) if gives_many => messages::lesson_of_many_answers(flag),
            _ if self.seed.is_some() && self.random.is_none() => messages::seed_without_draws(),
            _ if self.table && question == Question::Find => messages::table_with_find(),
            _ if self.table && (self.clauses.path || self.clauses.ties) => {
                messages::table_with_path()
            }
            _ => return Ok(()),
        }))
    }
}

/// What stays the same from one question of a series to the next.
struct Asker<'a> {
    arguments: &'a Arguments,
    nth: Option<Expression>,
    random: Option<Expression>,
    solver: Solver,
    seed: u64,
    printer: Printer,
}

impl Asker<'_> {
    fn ask_all(&mut self, problems: &[Instance], bindings: &[Binding]) -> Result<(), Failure> {
        let (solver, wants_more) =
            (self.solver.clone(), self.arguments.table || self.arguments.by.is_some());
        let mut shared = Series::new(if wants_more { &[] } else { problems }, &solver);
        for (problem, binding) in problems.iter().zip(bindings) {
            let asked = match shared.next().flatten() {
                Some(answer) => self.show_shared(&answer, binding),
                None => self.ask(problem, binding),
            };
            asked.map_err(|failure| binding.explain(failure))?;
        }
        Ok(())
    }

    fn show_shared(&mut self, answer: &Answer, binding: &Binding) -> Result<(), Failure> {
        self.show_engine(answer.engine, "--for");
        self.printer.answer(answer, binding)?;
        self.printer.stdout.flush()
    }

    fn ask(&mut self, problem: &Instance, binding: &Binding) -> Result<(), Failure> {
        let Arguments { lesson: wanted, clauses, limits, .. } = self.arguments;
        let nth = binding.positive(&self.nth)?;
        let lesson = wanted
            .flag()
            .map(|_| lessons::of_problem(problem, nth.as_ref(), &self.solver, language::current()));
        let lesson = lesson.transpose()?;
        let taught = || lesson::answer(lesson.as_ref()?, clauses.path, limits);
        if self.arguments.table {
            let table = problem.table_rows(&self.solver)?;
            self.show_engine(table.engine, "--table");
            self.printer.table(table, binding)?;
        } else if self.arguments.by.is_some() {
            if limits.plan {
                problem
                    .plan_distribution(&self.solver)?
                    .lines()
                    .into_iter()
                    .for_each(terminal::tell);
            }
            self.printer.distribution(&problem.distribution(&self.solver)?, binding)?;
        } else if self.arguments.listing().next().is_some() {
            self.list(problem, binding)?;
        } else if let Some(answer) = taught() {
            self.printer.answer(&answer, binding)?;
        } else {
            if limits.plan {
                problem.plan(&self.solver)?.lines().into_iter().for_each(terminal::tell);
            }
            self.printer.answer(&problem.solve(&self.solver)?, binding)?;
        }
        self.printer.stdout.flush()?;
        lesson.map_or(Ok(()), |lesson| wanted.show(&lesson, self.arguments.json))
    }

    /// The planner's comparison is about one answer, so it would mislead for these flags.
    fn show_engine(&self, engine: Engine, flag: &str) {
        if self.arguments.limits.plan {
            terminal::tell(messages::engine_for_flag(engine.to_string(), flag));
        }
    }

    fn list(&mut self, problem: &Instance, binding: &Binding) -> Result<(), Failure> {
        let draws = binding.positive(&self.random)?;
        let paths = problem.paths(&self.solver)?;
        let engine = paths.engine();
        self.arguments.listing().for_each(|flag| self.show_engine(engine, flag));
        let (printer, seed) = (&mut self.printer, self.seed);
        printer.notes(paths.messages());
        if let Some(position) = binding.positive(&self.nth)? {
            let team = paths.nth(&position)?;
            if team.is_none() {
                printer.notes(&[messages::too_few_paths_for_nth()]);
            }
            printer.teams(team.into_iter().map(Ok), false, engine, binding)
        } else if let Some(draws) = draws {
            if self.arguments.seed.is_none() {
                printer.notes(&[messages::seed_repeats_draws(seed)]);
            }
            let draws = usize::try_from(&draws).unwrap_or(usize::MAX);
            printer.teams(paths.random(seed)?.take(draws), true, engine, binding)
        } else {
            printer.teams(paths.iter(), true, engine, binding)
        }
    }
}
