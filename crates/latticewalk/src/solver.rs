//! The entry point: limits, and the way from a problem to its answer.

use std::fmt;
use std::sync::Arc;

use crate::engines::Solution;
use crate::error::{Error, Result};
use crate::limits::{Cost, Limits, Progress};
use crate::model::{
    Ends, Model, Point, Purpose, Rectangle, Region, Resolved, Window, point, resolve,
};
use crate::plan::{Plan, choose};
use crate::reduce::Reduction;
use crate::{Answer, Engine, Outcome, Path, Paths, Problem, Question, Table};

crate::messages! {
    table_too_large(needs) "the table would need {needs}"
        => "这张表需要 {needs}";
    team_table_too_large(needs) "a team's table is solved cell by cell, which would need {needs}"
        => "多个行走者的表要逐格求解，需要 {needs}";
    answer_too_long(needs) "the answer has {needs}"
        => "答案有 {needs}";
}

/// The largest window on an unbounded plane in which a shortest path is sought.
const LARGEST_WINDOW: f64 = 2e7;

/// Solves problems within limits. Work that would pass one is refused with
/// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge), before the memory is taken.
///
/// ```
/// use latticewalk::{Engine, Problem, Solver};
/// let solver = Solver::new().engine(Engine::States).max_memory(1 << 20);
/// assert_eq!(solver.solve(&Problem::count().size("3x3"))?.to_string(), "6");
/// assert!(solver.solve(&Problem::count().size("3000x3000")).is_err());
/// # Ok::<(), latticewalk::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    pub(crate) limits: Limits,
    pub(crate) engine: Option<Engine>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with the default limits, which lets the planner choose the engine.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Uses this engine. It is an error if the engine does not apply.
    pub fn engine(mut self, engine: Engine) -> Solver {
        self.engine = Some(engine);
        self
    }

    /// Uses at most this many threads. The default is one for each core. Answers do not depend on it.
    pub fn threads(mut self, threads: usize) -> Solver {
        self.limits.threads = Some(threads.max(1));
        self
    }

    /// Limits the memory that an engine takes, beyond the board. The default is 4 GiB.
    pub fn max_memory(mut self, bytes: u64) -> Solver {
        self.limits.memory = bytes;
        self
    }

    /// Limits the states that are stored one by one. The default is 200 million.
    pub fn max_states(mut self, states: u64) -> Solver {
        self.limits.states = Some(states);
        self
    }

    /// Limits the work, in operations of about a nanosecond. The default is 10^11.
    ///
    /// Where the cost is hard to predict, the default also gives up after a short trial if the
    /// estimate is hopeless. A limit that is set here is used up instead.
    pub fn max_work(mut self, operations: u64) -> Solver {
        self.limits.work = Some(operations);
        self
    }

    /// Limits the decimal digits of an answer. The default is 10 million. A power or product inside
    /// an expression may have a hundredth of that, and at least 10,000.
    pub fn max_digits(mut self, digits: u64) -> Solver {
        self.limits.digits = digits;
        self
    }

    /// Calls `report` some twenty times a second during long work.
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        self.limits.progress = Some(Arc::new(report));
        self
    }

    /// Asks `stop` as often as progress is reported, and ends the work with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) once it says so.
    pub fn cancel_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        self.limits.stop = Some(Arc::new(stop));
        self
    }

    /// Answers the problem's question.
    pub fn solve(&self, problem: &Problem) -> Result<Answer> {
        let mut steps = 8;
        loop {
            let Resolved { model, notes, horizon, .. } =
                self.resolve(problem, Purpose::Answer, Window::Steps(steps))?;
            if horizon.is_some()
                && (!is_shortest_path_question(&model) || model.grid().area() > LARGEST_WINDOW)
            {
                self.resolve(problem, Purpose::Answer, Window::Proven)?;
            }
            let (engine, solution) = self.answer(&model)?;
            if horizon.is_none() || self.holds_beyond_window(&model, &solution, steps)? {
                return Ok(publish(&model, engine, solution, notes));
            }
            steps = steps.saturating_mul(2);
            if steps > 1 << 24 {
                self.resolve(problem, Purpose::Answer, Window::Proven)?;
            }
        }
    }

    /// Tells which engine [`Solver::solve`] would use, and what each would cost.
    ///
    /// ```
    /// use latticewalk::{Engine, Problem, Solver};
    /// let plan = Solver::new().plan(&Problem::count().to("1e6,1e6"))?;
    /// assert_eq!(plan.engine(), Engine::Formula);
    /// # Ok::<(), latticewalk::Error>(())
    /// ```
    pub fn plan(&self, problem: &Problem) -> Result<Plan> {
        let Resolved { mut model, horizon, .. } =
            self.resolve(problem, Purpose::Answer, Window::Steps(8))?;
        let mut remarks = Vec::new();
        if model.grid().plane {
            let (grid, growth) = (
                model.grid(),
                if horizon.is_some() { ", which grows until the answer is certain" } else { "" },
            );
            remarks.push(format!(
                "the plane is bounded to the window from {} to {}{growth}",
                grid.name(Point::ZERO),
                grid.name(grid.extent().high)
            ));
        }
        while let Some(reduction) = self.reduction(&model) {
            remarks.push(reduction.describe().to_owned());
            model = reduction.sample(&model)?;
        }
        let mut plan = choose(&model, &self.limits, self.engine)?.plan();
        remarks.into_iter().rev().for_each(|remark| plan.remark(remark.into()));
        Ok(plan)
    }

    /// The answer with every cell as the goal, for `count`, `min` and `max`. A team has one common goal.
    ///
    /// On the plane the table spans the starts and the goals.
    ///
    /// ```
    /// use latticewalk::{Problem, Solver};
    /// let table = Solver::new().table(&Problem::count().size("3x3"))?;
    /// assert_eq!(table.to_string(), "1 1 1\n1 2 3\n1 3 6");
    /// # Ok::<(), latticewalk::Error>(())
    /// ```
    pub fn table(&self, problem: &Problem) -> Result<Table> {
        if problem.question == Question::Find {
            return Err(Error::invalid("`find` has no number to put in a table")
                .with_help("ask `min` of `steps`, or `count`"));
        }
        let Resolved { model, notes, shown, .. } =
            self.resolve(problem, Purpose::Table, Window::Proven)?;
        let grid = model.grid();
        self.limits
            .afford(&Cost { memory: 64.0 * grid.area(), ..Cost::default() }, table_too_large)?;
        let towards = |goals: Arc<Ends>, purpose| {
            model.changed(|statement| {
                statement.walkers.iter_mut().for_each(|walker| walker.to = goals.clone());
                (statement.purpose, statement.path, statement.ties) = (purpose, false, false);
            })
        };
        let (mut engine, mut outcomes) = (Engine::States, Vec::new());
        if model.is_team() {
            let one = towards(Ends::at(grid, shown.high), Purpose::Answer)?;
            let one = self.reduction(&one).map_or(Ok(one), |reduction| {
                reduction.sample(&towards(Ends::at(grid, shown.high), Purpose::Answer)?)
            })?;
            let each = choose(&one, &self.limits, self.engine)?.bid;
            if !each.loose {
                self.limits.afford(
                    &Cost { work: each.cost.work * shown.area() / 4.0, ..each.cost },
                    team_table_too_large,
                )?;
            }
            outcomes.resize(grid.area() as usize, Outcome::Impossible);
            for cell in shown.cells().filter(|&cell| grid.exists(cell)) {
                let (used, solution) =
                    self.answer(&towards(Ends::at(grid, cell), Purpose::Answer)?)?;
                (engine, outcomes[grid.index(cell)]) = (used, solution.outcome);
            }
        } else {
            let anywhere =
                Arc::new(Ends { region: Region::rectangle(Rectangle::EVERYTHING), single: None });
            (engine, outcomes) = self
                .answer(&towards(anywhere, Purpose::Table)?)
                .map(|(engine, solution)| (engine, solution.table))?;
        }
        let mut take =
            |cell: Point| std::mem::replace(&mut outcomes[grid.index(cell)], Outcome::Impossible);
        let line = |row: i64| {
            (shown.low.column..=shown.high.column)
                .map(move |column| point(row, column))
                .filter(|&cell| grid.exists(cell))
        };
        let mut rows: Vec<Vec<Outcome>> = (shown.low.row..=shown.high.row)
            .map(|row| line(row).map(&mut take).collect())
            .collect();
        if grid.xy {
            rows.reverse();
        }
        let corner = grid.write_cell(point(
            if grid.xy { shown.high.row } else { shown.low.row },
            shown.low.column,
        ));
        Ok(Table {
            rows,
            corner,
            engine,
            messages: notes.iter().map(|note| note.as_str().into()).collect(),
            notes,
        })
    }

    /// All the valid paths of a `find` problem, to list, pick from or draw from.
    /// It is an error if they are infinitely many.
    pub fn paths(&self, problem: &Problem) -> Result<Paths> {
        if problem.question != Question::Find {
            return Err(Error::invalid("only `find` lists paths"));
        }
        let Resolved { model, notes, .. } = self.resolve(problem, Purpose::List, Window::Proven)?;
        check_countable(&model)?;
        Paths::new(model, notes, self)
    }

    pub(crate) fn resolve(
        &self,
        problem: &Problem,
        purpose: Purpose,
        window: Window,
    ) -> Result<Resolved> {
        resolve(problem, purpose, &self.limits, window)
    }

    /// The flow engine is for teams, so where it is asked for, the team stays whole.
    fn reduction(&self, model: &Model) -> Option<Reduction> {
        Reduction::of(model).filter(|_| self.engine != Some(Engine::Flow))
    }

    pub(crate) fn answer(&self, model: &Model) -> Result<(Engine, Solution)> {
        check_countable(model)?;
        let mut engine = Engine::States;
        let solution = match self.reduction(model) {
            Some(reduction) => reduction.solve(model, &mut |simpler| {
                self.answer(simpler).map(|(used, solution)| (engine = used, solution).1)
            })?,
            None => {
                let choice = choose(model, &self.limits, self.engine)?;
                engine = choice.engine;
                choice.run(model, &self.limits)?
            }
        };
        let digits = solution
            .outcome
            .value()
            .map_or(0.0, |value| value.bits().saturating_sub(1) as f64 * std::f64::consts::LOG10_2);
        self.limits.afford(&Cost { digits, ..Cost::default() }, answer_too_long)?;
        Ok((engine, solution))
    }

    /// Whether an answer found in a window that holds all paths of `steps` steps is the plane's answer.
    fn holds_beyond_window(&self, model: &Model, solution: &Solution, steps: i64) -> Result<bool> {
        if model.optimises() {
            let (objective, bounds) = (&model.rules.objective, &model.rules.bounds);
            let fixed = (objective.cell_bounds(bounds).low + objective.step_bounds(bounds).low)
                .min(0)
                + objective.end_bounds(bounds).low;
            let cheapest_outside =
                crate::Integer::from(model.least_step_cost()) * (steps + 1).into() + fixed.into();
            return Ok(solution
                .outcome
                .value()
                .is_some_and(|value| objective.signed(value.clone()) < cheapest_outside));
        }
        // Infinitely many inside the window are infinitely many outside, and only then is a shortest path wanted.
        let is_infinite = || {
            let count = model.changed(|statement| {
                (statement.question, statement.path, statement.modulus) =
                    (Question::Count, false, Some(1.into()))
            })?;
            Ok(self.answer(&count)?.1.outcome == Outcome::Infinite)
        };
        match model.question {
            Question::Count => Ok(solution.outcome == Outcome::Infinite),
            _ if solution.paths.first().is_some_and(|path| path.len() as i64 <= steps) => {
                is_infinite()
            }
            _ => Ok(false),
        }
    }
}

/// Whether a growing window can settle the question on a plane that nothing bounds.
fn is_shortest_path_question(model: &Model) -> bool {
    let ending_is_bounded =
        model.rules.objective.end_bounds(&model.rules.bounds).reach().is_finite();
    // The bounds on a cost that depends on the cell hold only inside the window.
    let same_everywhere = !model
        .conditions
        .objective
        .term
        .mentions(&|head| matches!(head, crate::model::Head::Row | crate::model::Head::Column));
    !model.is_team()
        && if model.optimises() {
            model.least_step_cost() > 0 && ending_is_bounded && same_everywhere
        } else {
            !model.no_revisit && model.grid().area() < 1e6
        }
}

/// One set of paths could be dealt out to such walkers in several ways, and would be counted for each.
pub(crate) fn check_countable(model: &Model) -> Result<()> {
    if !model.enumerates() || !model.is_team() {
        return Ok(());
    }
    let meet = |one: &Ends, other: &Ends| -> Result<bool> {
        let (one, other) = if other.single.is_some() { (other, one) } else { (one, other) };
        one.open_cells(&model.terrain)?
            .into_iter()
            .try_fold(false, |met, cell| Ok(met || other.contains(model.world(), cell)?))
    };
    let kinds: Vec<_> = (0..model.walkers.len())
        .filter(|&walker| model.twin(walker).is_none())
        .map(|walker| &model.walkers[walker])
        .collect();
    for (index, one) in kinds.iter().enumerate() {
        for other in &kinds[..index] {
            if meet(&one.from, &other.from)? && meet(&one.to, &other.to)? {
                return Err(Error::too_large("two walkers differ but could take each other's paths, so their sets of paths cannot be counted")
                    .with_help("give them the same ends, or starts or goals that do not overlap"));
            }
        }
    }
    Ok(())
}

pub(crate) fn publish_paths(model: &Model, paths: Vec<Vec<Point>>) -> Vec<Path> {
    paths
        .into_iter()
        .map(|path| Path::new(path.into_iter().map(|cell| model.grid().write_cell(cell))))
        .collect()
}

pub(crate) fn publish(
    model: &Model,
    engine: Engine,
    solution: Solution,
    notes: Vec<String>,
) -> Answer {
    let Solution { outcome, paths, ties, .. } = solution;
    let ties = model.ties.then(|| ties.unwrap_or(Outcome::Value(0.into())));
    Answer {
        outcome,
        paths: if model.wants_paths() { publish_paths(model, paths) } else { Vec::new() },
        ties,
        engine,
        messages: notes.iter().map(|note| note.as_str().into()).collect(),
        notes,
    }
}
