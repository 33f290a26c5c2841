//! Backtracking over the paths themselves, for no-revisit and for teams whose moves can cycle.
//!
//! It applies wherever the paths are finitely many, in time that is exponential in general. After a
//! short while it estimates its own tree, and gives up early if that is hopeless. Checked against
//! the oracle and the published counts of self-avoiding paths.

mod outlook;
mod walk;

pub(crate) use walk::Search;

use super::{Bid, Decline, Solution, decline_if, outcome_of};
use crate::error::Result;
use crate::graph::Distance;
use crate::limits::{Cost, Meter};
use crate::model::{Model, Purpose};
use crate::{Integer, Outcome, Question};

pub(crate) fn offer(model: &Model) -> Result<Bid<'_>, Decline> {
    let cost = estimate(model)?;
    Ok(Bid {
        loose: true,
        ..Bid::new("backtracking, cut off where no goal is in reach", cost, |meter| {
            run(model, meter)
        })
    })
}

pub(crate) fn estimate(model: &Model) -> Result<Cost, Decline> {
    let (steps, area, walkers) =
        (model.longest_path(), model.grid().area(), model.walkers.len() as f64);
    decline_if(
        steps.is_infinite(),
        "paths can be endless, without no-revisit or a limit on steps",
    )?;
    decline_if(
        area * (1.0 + model.terrain.branching()) > 2e7
            || area * walkers > 2e7
            || steps * walkers > 2e7,
        "the board is too large to search",
    )?;
    let starts: f64 = model
        .walkers
        .iter()
        .map(|walker| walker.from.bounds(model.grid()).area().max(1.0))
        .product();
    let nodes = starts * (steps + 1.0) * model.terrain.branching().max(1.0).powf(steps * walkers);
    Ok(Cost {
        work: 1e5 + 200.0 * nodes.min(1e300),
        memory: area * (64.0 + 40.0 * model.terrain.branching()),
        ..Cost::default()
    })
}

fn run(model: &Model, meter: &Meter) -> Result<Solution> {
    let mut search = Search::new(model)?;
    let cells = if model.purpose == Purpose::Table { model.grid().area() as usize } else { 1 };
    let (mut bests, mut counts) = (vec![Distance::Unreached; cells], vec![0_u64; cells]);
    let mut paths = Vec::new();
    while let Some(cost) = search.next(meter)? {
        let place = if model.purpose == Purpose::Table { search.last_cell() } else { 0 };
        let distance = Distance::Finite(cost.clone());
        if distance < bests[place] {
            (bests[place], counts[place]) = (distance.clone(), 0);
            if model.wants_paths() {
                paths = search.paths();
            }
            if model.question != Question::Count && model.purpose != Purpose::Table {
                if model.rules.objective.is_constant() && !model.ties {
                    break;
                }
                search.ceiling = Some(if model.ties { cost } else { cost - Integer::ONE });
            }
        }
        counts[place] += u64::from(distance == bests[place]);
    }
    let count =
        |place: usize| Outcome::Value(Integer::from(counts[place]).reduced(model.modulus.as_ref()));
    let outcome = |place: usize| {
        if model.question == Question::Count {
            count(place)
        } else {
            outcome_of(model, bests[place].clone())
        }
    };
    Ok(Solution {
        outcome: outcome(0),
        paths,
        ties: model.ties.then(|| count(0)),
        table: (0..cells).map(outcome).collect(),
    })
}
