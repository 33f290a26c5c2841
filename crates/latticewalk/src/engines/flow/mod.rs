//! The best paths of a team, as a minimum-cost flow with one unit for each walker.
//!
//! A cell is an entrance and an exit. The first unit between them pays the cell's cost. Further
//! units are free under `once` and impossible under `never`. Each walker is one shortest augmenting
//! path, which may reroute the walkers before it; that is what two greedy trips fail to do. The cost
//! is a Dijkstra search for each walker, on the grid itself.
//!
//! Flow is wrong where a cell that pays once is a loss, since the second unit would be cheaper than
//! the first, and it cannot tell walkers apart, so it declines those. Checked against the oracle.

mod augment;
mod network;

use network::Network;

use super::costs::{reading_work, step_reach};
use super::orientation::Orientation;
use super::{Bid, Decline, Solution, decline_if};
use crate::Question;
use crate::error::Error;
use crate::graph::Distance;
use crate::limits::{Cost, Limits};
use crate::model::{Model, Needs, Purpose};
use crate::replay::follow;

pub(crate) fn offer<'m>(model: &'m Model, limits: &Limits) -> Result<Bid<'m>, Decline> {
    let (grid, terrain, rules) = (model.grid(), &model.terrain, &model.rules);
    decline_if(!model.is_team(), super::messages::only_for_teams())?;
    decline_if(
        model.question == Question::Count || model.ties || model.purpose != Purpose::Answer,
        "it does not count",
    )?;
    decline_if(
        !rules.is_memoryless() || !rules.require.is_empty() || rules.objective.by_history.is_some(),
        "the rules depend on more than one step",
    )?;
    decline_if(rules.objective.at_end.needs() != Needs::Nothing, "the objective is not a sum")?;
    decline_if(
        terrain.has_slides() || grid.wraps() || terrain.moves.len() > 16,
        "it takes at most 16 moves, without slides or wrap",
    )?;
    let same = |ends: fn(&crate::model::Walker) -> &std::sync::Arc<crate::model::Ends>| {
        model
            .walkers
            .iter()
            .all(|walker| std::sync::Arc::ptr_eq(ends(walker), ends(&model.walkers[0])))
    };
    decline_if(
        !same(|walker| &walker.from) && !same(|walker| &walker.to),
        "it could exchange the walkers' goals",
    )?;
    let orientation = Orientation::of(terrain).filter(|orientation| !orientation.lateral);
    if orientation.is_none() {
        let gains = rules.objective.cell_bounds(&rules.bounds).low < 0
            || rules.objective.step_bounds(&rules.bounds).low < 0;
        decline_if(
            gains || !model.never_overlap,
            "moves that can cycle need `never` and steps that cannot gain",
        )?;
    }
    decline_if(grid.area() * step_reach(model) > 1e18, "costs may not fit a machine word")?;
    decline_if(grid.area() > 1e9, "the board is too large")?;
    let (moves, walkers) = (terrain.moves.len() as f64, model.walkers.len() as f64);
    let cost = Cost {
        work: 3e3
            + grid.area() * (reading_work(model) + 8.0 * moves + walkers * (10.0 + 6.0 * moves)),
        memory: grid.area()
            * (56.0 + moves * if rules.objective.per_step.is_some() { 10.0 } else { 2.0 }),
        ..Cost::default()
    };
    let method = "one shortest augmenting path for each walker";
    if limits.excess(&cost) > 1.0 {
        return Ok(Bid::new(method, cost, |_| Err(Error::too_large("the network is too large"))));
    }
    let mut network = Network::new(model)?;
    Ok(Bid::new(method, cost, move |meter| {
        if !network.send(orientation, meter)? {
            return Ok(Solution::no_path(model));
        }
        let paths = network.paths();
        let cells: Vec<_> =
            paths.iter().map(|path| path.iter().copied().map(Some).collect()).collect();
        let (cost, _) = follow(model, &cells)?.map_err(|violation| {
            Error::invalid(format!(
                "the flow engine made an invalid path, which is a bug: {violation}"
            ))
        })?;
        Ok(Solution::best(model, Distance::Finite(cost), paths))
    }))
}
