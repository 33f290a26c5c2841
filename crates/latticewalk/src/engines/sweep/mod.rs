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

mod algebra;
mod band;
mod best;
mod budget;
mod count_exact;
mod count_modular;
mod decisions;
mod few_states;
mod general;
mod half;
mod pair;
mod plain;
mod slides;
mod uniform;

use super::{Bid, Decline, decline_if};
use crate::Question;
use crate::limits::Cost;
use crate::model::{Model, Point, Purpose, Rectangle, point};

pub(crate) fn offer(model: &Model) -> Result<Bid<'_>, Decline> {
    decline_if(model.purpose != Purpose::Answer, "it keeps only a few lines of its table")?;
    decline_if(model.ties, "it does not count ties")?;
    decline_if(model.must_track_visits, "no-revisit would need a state for every set of cells")?;
    if model.is_team() {
        return pair::offer(model);
    }
    let is_plain = model.rules.is_empty() && model.rules.objective.is_sum_over_cells();
    let kernel = match (down_right_rectangle(model).filter(|_| is_plain), model.question) {
        (Some(rectangle), Question::Count) if model.modulus.is_none() => {
            Some(count_exact::offer(model, rectangle))
        }
        (Some(rectangle), Question::Count) => {
            small_modulus(model).map(|modulus| count_modular::offer(model, rectangle, modulus))
        }
        (Some(rectangle), _) => best::offer(model, rectangle),
        (None, _) => budget::offer(model),
    };
    kernel.map_or_else(|| general::offer(model), Ok)
}

/// A modulus under which the sum of two residues fits 32 bits.
fn small_modulus(model: &Model) -> Option<u32> {
    u32::try_from(model.modulus.as_ref()?.to_i64()?).ok().filter(|modulus| *modulus <= 1 << 31)
}

/// A kernel's own cost, and that of marking the whole board's closed cells.
fn kernel_cost(model: &Model, own: Cost) -> Cost {
    let area = if model.terrain.may_have_closed_cells() { model.grid().area() } else { 0.0 };
    Cost {
        work: own.work + area * model.terrain.closing_work(),
        memory: own.memory + area / 8.0 + 8.0 * area.min(model.grid().rows as f64),
        ..own
    }
}

const DOWN: Point = point(1, 0);
const RIGHT: Point = point(0, 1);

/// The rectangle between the one start and the one goal that all walkers share, if the moves are down and right.
fn down_right_rectangle(model: &Model) -> Option<Rectangle> {
    let (moves, walker) = (&model.terrain.moves, &model.walkers[0]);
    let has = |unit: Point| moves.iter().any(|each| each.unit == unit && each.slide.is_none());
    let rectangle = Rectangle { low: walker.from.single?, high: walker.to.single? };
    let fits = moves.len() == 2 && has(DOWN) && has(RIGHT) && !model.grid().wraps();
    (fits && !rectangle.is_empty() && model.walkers.iter().all(|other| other == walker))
        .then_some(rectangle)
}
