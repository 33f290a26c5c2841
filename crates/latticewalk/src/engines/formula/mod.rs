//! Counts without a table, for two moves such as down and right.
//!
//! A free path is a choice of where the downs go, a binomial. With closed cells `c`, in order,
//!
//! ```text
//! first[c] = free(start, c) - the sum of first[b] * free(b, c) over the closed cells b before c
//! ```
//!
//! counts the paths whose first closed cell is `c`, and the goal is treated as one more. That takes
//! a number of binomials quadratic in the closed cells, whatever the board's size. A diagonal
//! barrier subtracts the reflected paths from `free`. Checked against the oracle and the sweep.

mod binomials;
mod determinant;
mod lattice;

use binomials::{Binomials, Exact, Modular};
use determinant::Planner;
use lattice::{Lattice, Route};

use super::messages::*;
use super::{Bid, Decline, Solution, decline_if, support};
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Model, Purpose};
use crate::spec::Features;
use crate::{Integer, Question, Result};

/// The longest table of factorials. Past it, few and short binomials are cheaper exactly.
const LONGEST_TABLE: i64 = 200_000_000;

pub(crate) fn offer<'m>(
    model: &'m Model,
    limits: &Limits,
    planner: Planner,
) -> Result<Bid<'m>, Decline> {
    support(model, Features::CLASSIC)?;
    decline_if(model.question != Question::Count, only_counts())?;
    decline_if(model.purpose != Purpose::Answer, fills_no_table())?;
    let lattice = Lattice::of(model)?;
    if model.is_team() {
        return determinant::offer(model, lattice, limits, planner);
    }
    decline_if(!model.rules.is_empty(), knows_no_rules())?;
    let Some(route) = lattice.route(model)? else {
        return Ok(Bid::no_path(model, goal_out_of_reach()));
    };
    let (length, stops) = (route.goal.0 + route.goal.1, route.closed.len() as f64 + 1.0);
    let binomials = stops * (stops + 1.0) / if route.height.is_some() { 2.0 } else { 4.0 } + stops;
    let exact = Exact::cost(route.goal, binomials, model.modulus.is_none());
    let by_table = Cost::new(25.0 * length as f64 + 30.0 * binomials, 16.0 * length as f64);
    let prefers_table = length < LONGEST_TABLE && by_table.work < exact.work;
    let small_modulus = model.modulus.as_ref().and_then(Integer::to_i64).filter(|_| prefers_table);
    let cost = if small_modulus.is_some() { by_table } else { exact };
    Ok(Bid::new(method_binomials(route.closed.len()), cost, move |meter| {
        let watch = meter.limits.watch();
        let count = match small_modulus {
            Some(modulus) => {
                count(&route, Modular::new(modulus as u64, length as usize, &watch)?, meter)
            }
            None => count(&route, Exact::new(meter.limits.threads_for(exact.work), watch), meter),
        };
        Ok(Solution::count(count?.reduced(model.modulus.as_ref())))
    }))
}

fn count<B: Binomials>(route: &Route, mut numbers: B, meter: &Meter) -> Result<Integer> {
    numbers.foresee(route.goal, route.closed.first().copied())?;
    // The paths that cross the barrier are as many as all those to the reflected end.
    let reflected = |from: (i64, i64), (ups, downs): (i64, i64)| {
        let above = route.height? + from.0 - from.1 + 1;
        (downs >= above).then(|| (ups + above, downs - above))
    };
    let mut first: Vec<B::Number> = Vec::new();
    for &stop in route.closed.iter().chain([&route.goal]) {
        let mut paths = numbers.paths(stop.0, stop.1)?;
        if let Some((ups, downs)) = reflected((0, 0), stop) {
            let crossing = numbers.paths(ups, downs)?;
            numbers.subtract(&mut paths, crossing);
        }
        let earlier = || route.closed.iter().zip(&first).filter(|(cell, _)| cell.1 <= stop.1);
        let onward = |cell: (i64, i64)| (stop.0 - cell.0, stop.1 - cell.1);
        let mut through = numbers.weighted(earlier().map(|(&cell, ways)| (ways, onward(cell))))?;
        if route.height.is_some() {
            let crossing =
                earlier().filter_map(|(&cell, ways)| Some((ways, reflected(cell, onward(cell))?)));
            let crossing = numbers.weighted(crossing)?;
            numbers.subtract(&mut through, crossing);
        }
        numbers.subtract(&mut paths, through);
        meter.spend(30.0 * first.len() as f64 + numbers.take_work())?;
        first.push(paths);
    }
    Ok(first.pop().map(B::publish).unwrap_or_default())
}
