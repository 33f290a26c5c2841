//! A table filled line by line, for moves that never go back a line. For the pawn it is
//!
//! ```text
//! ways[r][c] = 0 if the cell is closed, else ways[r+1][c] + ways[r][c+1]
//! ```
//!
//! and for picking numbers `best[r][c] = value[r][c] + max(best[r+1][c], best[r][c+1])`. Filling from
//! the goal lets a path be read off forwards, taking the first best move each time, which is the
//! order that paths are compared in.
//!
//! `general` does this for any such moves and any rules that fit a table, in time proportional to
//! cells, states and moves, keeping only the lines that a move can span. The other modules say the
//! same for the commonest cases, faster. All are checked against the oracle, and against each other.
//!
//! `tabulation` fills the table from the starts instead, to answer for every goal, and `listing` reads
//! all paths, or those at given positions, off a table of counts.

mod algebra;
mod band;
mod best;
mod budget;
mod count_exact;
mod count_modular;
mod decisions;
mod diagonals;
mod few_states;
mod forward;
mod general;
mod half;
mod kernel;
mod limbs;
mod listing;
mod pair;
mod plain;
mod positions;
mod rankers;
mod shape;
mod slides;
mod table;
mod tabulation;
mod ties;
mod uniform;
mod words;

use kernel::{down_right_rectangle, small_modulus};
pub(crate) use listing::Listing;
pub(crate) use positions::Positions;
pub(crate) use tabulation::Tabulation;

use super::messages::*;
use super::{Bid, Decline, decline_if, tally};
use crate::Question;
use crate::limits::Limits;
use crate::model::{Model, Purpose};
use crate::spec::Features;

pub(crate) fn offer<'m>(model: &'m Model, limits: &Limits) -> Result<Bid<'m>, Decline> {
    if model.purpose == Purpose::Table {
        return Ok(Tabulation::new(model, limits)?.offer(model));
    }
    decline_if(model.purpose != Purpose::Answer, keeps_few_lines())?;
    decline_if(!model.grid().is_addressable(), too_large_for_engine())?;
    let orders_values = model.tie_by_values && model.wants_paths();
    decline_if(model.ties && (model.is_team() || orders_values), does_not_count_ties())?;
    decline_if(model.must_track_visits, cannot_track_visits())?;
    if model.is_team() {
        return pair::offer(model);
    }
    if orders_values {
        return words::offer(model);
    }
    let is_plain = model.rules.is_empty() && model.rules.objective.is_sum_over_cells();
    let kernel = match (
        down_right_rectangle(model, Features::default()).filter(|_| is_plain),
        model.question,
    ) {
        (Some(rectangle), Question::Count) if model.modulus.is_none() => {
            Some(count_exact::offer(model, rectangle))
        }
        (Some(rectangle), Question::Count) => {
            small_modulus(model).map(|modulus| count_modular::offer(model, rectangle, modulus))
        }
        (Some(rectangle), _) => best::offer(model, rectangle),
        (None, _) if model.ties => None,
        (None, _) => budget::offer(model),
    };
    kernel.map_or_else(
        || tally::or_table(model, limits, tally::by_lines(model), || general::offer(model, limits)),
        Ok,
    )
}
