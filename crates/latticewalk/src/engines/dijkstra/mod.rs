//! Cheapest first, for one walker whose steps never gain: `cost[v] = min(cost[u] + edge(u, v))`.
//!
//! Where the rules fit a table it runs on the grid itself, in time about linear in the states.
//! Otherwise it discovers states as it goes. It stops at the best goal, so it ends even where the
//! states are endless. Checked against the oracle.

mod dense;
mod dominance;
mod flood;
mod layout;

use super::{Bid, Decline, decline_if, states};
use crate::graph::Exploration;
use crate::limits::{Cost, Limits};
use crate::model::{Model, Purpose};
use crate::space::space;

/// Steps that cost less than this take the ring of buckets.
const LONGEST_RING: u64 = 4096;

pub(crate) fn offer<'m>(model: &'m Model, limits: &Limits) -> Result<Bid<'m>, Decline> {
    decline_if(!model.optimises(), "it answers only min and max")?;
    decline_if(model.is_team(), "it moves one walker")?;
    decline_if(model.least_step_cost() < 0, "a step can gain")?;
    let ending = model.rules.objective.end_bounds(&model.rules.bounds);
    decline_if(ending.low < i128::from(i64::MIN), "the objective is not a sum of costs")?;
    let all = states::estimate(model)?;
    match dense::offer(model, ending.low.into()) {
        Ok(offer) if limits.excess(&offer.cost) <= 1.0 => return Ok(offer),
        _ => decline_if(
            model.purpose == Purpose::Table,
            "it stops at the best goal, and a table needs them all",
        )?,
    }
    // On forward moves nothing is gained by a queue; elsewhere the early stop usually pays for it.
    let cost =
        Cost { work: all.work * if model.terrain.forward.is_some() { 1.5 } else { 0.9 }, ..all };
    let offer = Bid::new("states in order of cost, as far as the best goal", cost, move |meter| {
        let graph = Exploration::new(space(model)?, true, meter)?.cheapest(&ending.low.into())?;
        states::answer(model, &graph, meter)
    });
    Ok(Bid { loose: true, ..offer })
}
