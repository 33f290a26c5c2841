//! The algorithms. Each one either declines a problem with a reason or offers to solve it at a cost.

mod automaton;
mod costs;
pub(crate) mod dijkstra;
pub(crate) mod flow;
pub(crate) mod formula;
#[cfg(test)]
mod kernel_tests;
pub(crate) mod messages;
mod orientation;
mod queue;
pub(crate) mod search;
pub(crate) mod states;
mod steps;
pub(crate) mod sweep;

use crate::error::Result;
use crate::graph::Distance;
use crate::limits::{Cost, Meter};
use crate::model::{Model, Point};
use crate::{Message, Outcome, Question};

/// Why an engine does not apply.
pub(crate) type Decline = Message;

pub(crate) fn decline_if(condition: bool, reason: impl Into<Message>) -> Result<(), Decline> {
    if condition { Err(reason.into()) } else { Ok(()) }
}

type Run<'m> = Box<dyn FnOnce(&Meter) -> Result<Solution> + 'm>;

pub(crate) struct Bid<'m> {
    pub method: Message,
    pub cost: Cost,
    /// The cost is only an upper bound, which the rules may undercut by far.
    pub loose: bool,
    pub run: Run<'m>,
}

impl<'m> Bid<'m> {
    pub fn new(
        method: impl Into<Message>,
        cost: Cost,
        run: impl FnOnce(&Meter) -> Result<Solution> + 'm,
    ) -> Bid<'m> {
        Bid { method: method.into(), cost, loose: false, run: Box::new(run) }
    }
}

pub(crate) struct Solution {
    pub outcome: Outcome,
    pub paths: Vec<Vec<Point>>,
    pub ties: Option<Outcome>,
    /// For a table: every cell's outcome, row by row.
    pub table: Vec<Outcome>,
}

impl Solution {
    pub fn of(outcome: Outcome) -> Solution {
        Solution { outcome, paths: Vec::new(), ties: None, table: Vec::new() }
    }

    /// From the least cost, for `min`, `max` and `find`.
    pub fn best(model: &Model, cost: Distance, paths: Vec<Vec<Point>>) -> Solution {
        Solution { paths, ..Solution::of(outcome_of(model, cost)) }
    }

    pub fn no_path(model: &Model) -> Solution {
        Solution::of(if model.question == Question::Count {
            Outcome::Value(0.into())
        } else {
            Outcome::Impossible
        })
    }
}

pub(crate) fn outcome_of(model: &Model, cost: Distance) -> Outcome {
    match cost {
        Distance::Unreached => Outcome::Impossible,
        Distance::Unbounded => Outcome::Unbounded,
        Distance::Finite(_) if model.question == Question::Find => Outcome::Found,
        Distance::Finite(cost) => Outcome::Value(model.rules.objective.signed(cost)),
    }
}

/// An upper bound on the bits of a count.
pub(crate) fn count_bits(model: &Model) -> f64 {
    if let Some(modulus) = &model.modulus {
        return modulus.bits() as f64;
    }
    let (grid, terrain) = (model.grid(), &model.terrain);
    // A path of slides is a path of unit steps, some of them marked as stops.
    let choices = terrain.branching().min(if terrain.has_slides() {
        2.0 * terrain.moves.len() as f64
    } else {
        f64::MAX
    });
    let choices = if terrain.forward.is_some() { choices } else { terrain.branching() };
    let mut bits = model.longest_path().min(1e30) * choices.max(1.0).log2();
    if terrain.forward.is_some()
        && terrain.moves.len() == 2
        && terrain.moves.iter().all(|each| each.slide.is_none() && each.unit.dot(each.unit) == 1)
    {
        let (short, long) = (grid.rows.min(grid.columns) as f64, (grid.rows + grid.columns) as f64);
        bits = bits.min(short * (std::f64::consts::E * long / short).log2());
    }
    (bits + 2.0 * grid.area().log2() + 1.0) * model.walkers.len() as f64
}
