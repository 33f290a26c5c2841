//! A solver's settings, and how it answers one model.

use std::sync::Arc;

use super::endless;
use super::plan::choose_at_once;
use super::reduce::Reduction;
use crate::addresses::{usable_digits, usable_memory};
use crate::engines::Solution;
use crate::limits::{Cost, Limits, Progress};
use crate::model::{Ends, Model, Purpose, Resolved, Window, resolve};
use crate::spec::Instance;
use crate::{Engine, Error, ErrorKind, Outcome, Result, messages};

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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(crate) limits: Limits,
    pub(crate) engine: Option<Engine>,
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

    /// Limits the memory that an engine takes, beyond the board. The default is 4 GiB. Where addresses
    /// have 32 bits, as in WebAssembly, the limit is never more than 1 GiB.
    pub fn max_memory(mut self, bytes: u64) -> Solver {
        self.limits.memory = usable_memory(bytes);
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
        self.limits.digits = usable_digits(digits);
        self
    }

    /// Calls `report` some twenty times a second during long work.
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        self.limits.progress = Some(Arc::new(report));
        self
    }

    /// Asks `stop` at the start, then many times a second on any thread, and ends the work with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) once it says so.
    ///
    /// ```
    /// use latticewalk::{ErrorKind, Problem, Solver};
    /// let stopped = Solver::new().cancel_when(|| true).solve(&Problem::count().size("9x9"));
    /// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    /// ```
    pub fn cancel_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        self.limits.stop = Some(Arc::new(stop));
        self
    }

    pub(crate) fn resolve(
        &self,
        instance: &Instance,
        purpose: Purpose,
        window: Window,
    ) -> Result<Resolved> {
        resolve(instance, purpose, &self.limits, window)
    }

    /// The flow engine is for teams, so where it is asked for, the team stays whole.
    pub(super) fn reduction<'m>(&self, model: &'m Model) -> Option<Reduction<'m>> {
        Reduction::of(model).filter(|_| self.engine != Some(Engine::Flow))
    }

    pub(crate) fn answer(&self, model: &Model) -> Result<(Engine, Solution)> {
        check_countable(model)?;
        // A solver that is told its engine keeps to that one.
        if let Some(shortest) = endless::shortest(model).filter(|_| self.engine.is_none()) {
            let (engine, solution) = self.answer(&shortest)?;
            if let Some(solution) = endless::settle(model, solution)? {
                return Ok((engine, solution));
            }
        }
        let mut engine = Engine::States;
        let reduced = self.reduction(model).and_then(|reduction| {
            let has_a_rival = matches!(reduction, Reduction::Ceiling(_));
            let solution = reduction.solve(model, &mut |simpler| {
                self.answer(simpler).map(|(used, solution)| (engine = used, solution).1)
            });
            // A limit that is dropped may have been what kept the problem small.
            let is_refused =
                solution.as_ref().is_err_and(|error| error.kind() == ErrorKind::TooLarge);
            (!(has_a_rival && is_refused)).then_some(solution)
        });
        let solution = match reduced {
            Some(solution) => solution?,
            None => {
                let choice = choose_at_once(model, &self.limits, self.engine)?;
                let (used, solution) = choice.run(model, &self.limits)?;
                engine = used;
                solution
            }
        };
        self.afford_digits(&solution.outcome)?;
        Ok((engine, solution))
    }

    pub(super) fn afford_digits(&self, outcome: &Outcome) -> Result<()> {
        let cost = outcome.value().map(Cost::of_number).unwrap_or_default();
        self.limits.afford(&cost, messages::answer_too_long)
    }
}

/// Under `never`, engines tell two paths apart by their cells. Two with the same cells have only a
/// common start and goal, so elsewhere that is the same as telling them apart by all that they hold.
fn check_apart(model: &Model) -> Result<()> {
    if !(model.never_overlap && model.is_team() && model.has_labels()) {
        return Ok(());
    }
    let mut steps = Vec::new();
    for walker in model.kinds().map(|walker| &model.walkers[walker]) {
        for start in walker.from.open_cells(&model.terrain)? {
            model.terrain.steps_from(start, &mut steps)?;
            for near in steps.iter().map(|step| step.to).chain([start]) {
                if walker.to.contains(model.world(), near)? {
                    return Err(Error::too_large(messages::same_cells_differ()));
                }
            }
        }
    }
    Ok(())
}

/// One set of paths could be dealt out to such walkers in several ways, and would be counted for each.
pub(crate) fn check_countable(model: &Model) -> Result<()> {
    check_apart(model)?;
    if !model.enumerates() || !model.is_team() {
        return Ok(());
    }
    let meet = |one: &Ends, other: &Ends| -> Result<bool> {
        let (one, other) = if other.single.is_some() { (other, one) } else { (one, other) };
        let mut cells = one.open_cells(&model.terrain)?.into_iter();
        cells.try_fold(false, |met, cell| Ok(met || other.contains(model.world(), cell)?))
    };
    let kinds: Vec<_> = model.kinds().map(|walker| &model.walkers[walker]).collect();
    for (index, one) in kinds.iter().enumerate() {
        for other in &kinds[..index] {
            if meet(&one.from, &other.from)? && meet(&one.to, &other.to)? {
                return Err(Error::too_large(messages::exchangeable_walkers()));
            }
        }
    }
    Ok(())
}
