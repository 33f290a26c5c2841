//! The general sweep: `table[cell][q]` combines `table[next][transition(q)]` over the cell's steps.
//!
//! `plain` fills the table for any steps, `uniform` for the commonest kind, and `limbs` for counts
//! that outgrow a word.

use dashu_int::UBig;

use super::algebra::{Algebra, Exact, Least, Modular, Saturating, Tied, word_modulus};
use super::decisions::Decisions;
use super::shape::Shape;
use super::table::{Output, Starts, Sweep};
use super::{diagonals, few_states, limbs, plain, ties, uniform};
use crate::addresses::is_addressable;
use crate::engines::automaton::Start;
use crate::engines::costs::reading_work;
use crate::engines::messages::*;
use crate::engines::{Bid, Decline, Solution, decline_if};
use crate::graph::Distance;
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Model, Trail};
use crate::terrain::Step;
use crate::{Integer, Question, Result};

pub(super) fn offer<'m>(model: &'m Model, limits: &Limits) -> Result<Bid<'m>, Decline> {
    let shape = Shape::new(model, limits)?;
    if let Some(endings) = shape.endings.as_ref().filter(|_| !model.ties) {
        if let Some(kernel) = few_states::Kernel::new(model, &shape.automaton, endings) {
            return Ok(kernel.offer(shape.automaton));
        }
        if let Some(kernel) = diagonals::Kernel::new(model, &shape.automaton, endings) {
            return Ok(kernel.offer(shape));
        }
    }
    shape.check_sums(model)?;
    // A decision is less than a byte, so more of them fit in memory than can be numbered.
    let states = model.grid().area() * shape.automaton.states as f64;
    decline_if(model.wants_paths() && !is_addressable(states / 2.0), too_large_for_engine())?;
    // Ties seldom outgrow a word, so what that would cost is asked only once they do.
    let is_large = model.question == Question::Count && word_modulus(model).is_none();
    let cost = cost(&Sweep { model, shape: &shape }, is_large);
    Ok(Bid::new(method_lines(shape.automaton.states), cost, move |meter| {
        model.terrain.closed_bits()?;
        let (sweep, starts) = (Sweep { model, shape: &shape }, shape.automaton.starts(model)?);
        let solve = match model.question {
            Question::Count => count,
            _ if model.ties => best_and_ties,
            _ => best,
        };
        solve(&sweep, &starts, cost.work / shape.orientation.size.row as f64, meter)
    }))
}

/// Whether counts that outgrow a word are kept as limbs.
fn uses_limbs(sweep: &Sweep) -> bool {
    sweep.model.question == Question::Count && sweep.model.modulus.is_none() && !sweep.uses_rays
}

fn cost(sweep: &Sweep, is_large: bool) -> Cost {
    let (model, area, words) =
        (sweep.model, sweep.model.grid().area(), sweep.count_words(sweep.model));
    let (per_value, bytes) = match is_large {
        true if uses_limbs(sweep) => limbs::entry_cost(words),
        true => (15.0 + words / 2.0, 40.0 + 8.0 * words),
        false if model.ties => (2.0, 16.0),
        false => (1.2, 8.0),
    };
    let bits = sweep.automaton.states as f64 * Decisions::bits(sweep.reads(model) + 1.0) as f64;
    let decisions = if model.wants_paths() { area * bits / 8.0 } else { 0.0 };
    let work = area * (reading_work(model) + sweep.cell_work(model, per_value));
    Cost::new(work, sweep.memory(model, sweep.depth, bytes) + decisions)
}

fn count(sweep: &Sweep, starts: &[Start], per_line: f64, meter: &Meter) -> Result<Solution> {
    let (modulus, watch) = (sweep.model.modulus.as_ref(), meter.limits.watch());
    let report = &|| meter.spend(per_line);
    if let Some(modulus) = word_modulus(sweep.model) {
        return Ok(Solution::count(fill(sweep, Modular(modulus), starts, None, report)?.0));
    }
    // Rules often keep a count small, and a try in one word costs little beside the rest.
    Ok(Solution::count(match fill(sweep, Saturating, starts, None, &|| watch.pass(per_line))?.0 {
        u64::MAX if uses_limbs(sweep) => {
            Integer::from_unsigned(limbs::count(sweep, starts, meter.limits.level(), report)?)
        }
        u64::MAX => {
            Integer::from_unsigned(fill(sweep, Exact::of(sweep.model), starts, None, report)?.0)
        }
        count => Integer::from(count).reduced(modulus),
    }))
}

fn best(sweep: &Sweep, starts: &[Start], per_line: f64, meter: &Meter) -> Result<Solution> {
    Ok(with_path(sweep, Least, |cost| *cost, starts, &|| meter.spend(per_line))?.0)
}

fn best_and_ties(
    sweep: &Sweep,
    starts: &[Start],
    per_line: f64,
    meter: &Meter,
) -> Result<Solution> {
    let (model, report) = (sweep.model, &|| meter.spend(per_line));
    if let Some(ties) = ties::of_equal_paths(model, meter)? {
        return best(sweep, starts, per_line, meter)?.with_ties(model, ties, meter);
    }
    let (solution, (_, ties)) = match word_modulus(model) {
        Some(modulus) => with_path(sweep, Tied(Modular(modulus)), |tied| tied.0, starts, report)?,
        None => with_path(sweep, Tied(Saturating), |tied| tied.0, starts, report)?,
    };
    if ties < u64::MAX {
        return solution.with_ties(model, UBig::from(ties), meter);
    }
    let cost = cost(sweep, true);
    meter.require(&cost)?;
    let report = &|| meter.spend(cost.work / sweep.orientation.size.row as f64);
    let (_, ties) = fill(sweep, Tied(Exact::of(model)), starts, None, report)?.0;
    solution.with_ties(model, ties, meter)
}

/// The best value with its path, if that is wanted, and the total over the starts.
fn with_path<A: Algebra>(
    sweep: &Sweep,
    algebra: A,
    cost_of: fn(&A::Value) -> i64,
    starts: &[Start],
    report: &dyn Fn() -> Result<()>,
) -> Result<(Solution, A::Value)> {
    let model = sweep.model;
    let mut decisions = model.wants_paths().then(|| {
        let states = model.grid().area() as usize * sweep.automaton.states;
        Decisions::new(states, sweep.reads(model) + 1.0)
    });
    let (total, start) = fill(sweep, algebra, starts, decisions.as_mut(), report)?;
    let Some(start) = start else { return Ok((Solution::no_path(model), total)) };
    let path = decisions.map(|decisions| read_path(sweep, start, &decisions)).transpose()?;
    let cost = Distance::Finite(cost_of(&total).into());
    Ok((Solution::best(model, cost, path.into_iter().collect()), total))
}

/// Gives the total over the starts, and the first start that is best.
fn fill<A: Algebra>(
    sweep: &Sweep,
    algebra: A,
    starts: &[Start],
    decisions: Option<&mut Decisions>,
    report: &dyn Fn() -> Result<()>,
) -> Result<(A::Value, Option<Start>)> {
    let mut found = Starts::new(sweep, &algebra, starts);
    let fill = if sweep.uniform.is_some() { uniform::fill } else { plain::fill };
    fill(sweep, &algebra, Output { starts: &mut found, decisions, report })?;
    let (mut total, mut best) = (algebra.nothing(), None);
    for (&start, value) in starts.iter().zip(&found.values) {
        if algebra.include(&mut total, value, start.cost) {
            best = Some(start);
        }
    }
    Ok((total, best))
}

fn read_path(sweep: &Sweep, start: Start, decisions: &Decisions) -> Result<Trail> {
    let (model, grid, automaton) = (sweep.model, sweep.model.grid(), &sweep.automaton);
    let (Start { mut cell, mut state, pick, .. }, mut path, mut steps) =
        (start, Trail::default(), Vec::new());
    path.push(cell, false, &automaton.picked(model, cell, None, pick)?);
    while let Some(way) = decisions.get(grid.index(cell) * automaton.states + state).checked_sub(1)
    {
        let (step, pick) = (way / automaton.picks, way % automaton.picks);
        let step = match &sweep.uniform {
            Some(steps) => Step { to: cell + steps[step].offset, ..steps[step] },
            None => model.terrain.steps_from(cell, &mut steps).map(|()| steps[step])?,
        };
        path.push(step.to, false, &automaton.picked(model, cell, Some((&step, state)), pick)?);
        let (class, column) =
            (automaton.class(grid.index(step.to)), automaton.columns_of(&step).start + pick);
        (cell, state) = (step.to, automaton.transitions(class, column).0[state] as usize);
    }
    Ok(path)
}
