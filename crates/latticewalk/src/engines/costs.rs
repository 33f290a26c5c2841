//! Bounds on a problem's numbers, and its costs as machine integers once they are proven to fit.

use std::ops::Range;

use crate::board::with_values;
use crate::model::Model;
use crate::rules::arrival;
use crate::term::{CellFunction, Head, Point, point};
use crate::terrain::{Move, Step};
use crate::{Integer, Result};

/// The largest magnitude of what one step costs, its cell included.
pub(super) fn step_reach(model: &Model) -> f64 {
    model.rules.cell_bounds().reach() + model.rules.step_bounds().reach()
}

/// Whether the cell or the step itself can cost less than nothing.
pub(super) fn part_can_gain(model: &Model) -> bool {
    model.rules.cell_bounds().low < 0 || model.rules.step_bounds().low < 0
}

/// An upper bound on the bits of a count.
pub(super) fn count_bits(model: &Model) -> f64 {
    if let Some(modulus) = &model.modulus {
        return modulus.bits() as f64;
    }
    let (grid, terrain) = (model.grid(), &model.terrain);
    let mut choices = terrain.branching();
    if terrain.has_slides() && terrain.forward.is_some() {
        // A path of slides is a path of unit steps, some of them marked as stops.
        choices = choices.min(2.0 * terrain.moves.len() as f64);
    }
    let mut bits = model.longest_path().min(1e30) * choices.max(1.0).log2();
    let picked = (model.longest_path().min(1e30) + 1.0) * model.rules.most_picks().min(1e6).log2();
    let is_pawn = terrain.moves.len() == 2 && terrain.moves.iter().all(Move::is_to_neighbour);
    if terrain.forward.is_some() && is_pawn {
        let (short, long) = (grid.rows.min(grid.columns) as f64, (grid.rows + grid.columns) as f64);
        bits = bits.min(short * (std::f64::consts::E * long / short).log2());
    }
    (bits + picked + 2.0 * grid.area().log2() + 1.0) * model.walkers.len() as f64
}

/// A cost that the bounds have shown to fit.
#[inline]
pub(super) fn narrow(cost: Integer) -> i64 {
    cost.to_i64().expect("the engine was offered under a bound on its costs")
}

/// What the step itself costs, without its cell and without history.
#[inline]
pub(super) fn step_cost(model: &Model, from: Point, step: &Step) -> Result<i64> {
    let (objective, moment) = (&model.rules.objective, arrival(from, Some(step)));
    objective.cost_of(objective.per_step.as_ref(), model.world(), &moment).map(narrow)
}

/// Writes the costs of some cells of a row. What it writes for a closed cell has no meaning.
#[inline(always)]
pub(super) fn fill_cell_costs<T>(
    model: &Model,
    row: i64,
    columns: Range<usize>,
    costs: &mut [T],
    convert: impl Fn(i64) -> T,
) -> Result<()> {
    let objective = &model.rules.objective;
    let function = objective.per_cell.as_ref();
    // With a loop for each sign, the compiler can work in the width of `T`.
    let filled = if objective.maximise {
        fill_results(model, function, row, columns, costs, |result| convert(result.wrapping_neg()))
    } else {
        fill_results(model, function, row, columns, costs, convert)
    };
    filled.map_err(model.conditions.objective.clause.blame())
}

/// The same for any function of the cell whose results are known to be small. No function is 0.
#[inline(always)]
pub(super) fn fill_results<T>(
    model: &Model,
    function: Option<&CellFunction>,
    row: i64,
    columns: Range<usize>,
    results: &mut [T],
    convert: impl Fn(i64) -> T,
) -> Result<()> {
    let grid = model.grid();
    let Some(function) = function else {
        results.iter_mut().for_each(|result| *result = convert(0));
        return Ok(());
    };
    if let Some(dense) = grid.dense() {
        let span = grid.row_span(dense, row);
        let span =
            (span.start + columns.start).min(span.end)..(span.start + columns.end).min(span.end);
        if function.term.head == Head::Value {
            with_values!(&dense.values, cells => for (result, &cell) in results.iter_mut().zip(&cells[span]) {
                *result = convert(i64::from(cell));
            });
            return Ok(());
        }
        if let Some((low, table)) = function.by_value(model.world()) {
            with_values!(&dense.values, cells => for (result, &cell) in results.iter_mut().zip(&cells[span]) {
                *result = convert(table[i64::from(cell).wrapping_sub(*low) as usize]);
            });
            return Ok(());
        }
    }
    if fill_at_once(model, function, row, columns.start, results, &convert) {
        return Ok(());
    }
    for (result, column) in results.iter_mut().zip(columns) {
        let cell = point(row, column as i64);
        let is_closed = model.terrain.is_closed(cell)?;
        *result = convert(if is_closed { 0 } else { narrow(function.at(model.world(), cell)?) });
    }
    Ok(())
}

/// Unless a result takes exact numbers.
fn fill_at_once<T>(
    model: &Model,
    function: &CellFunction,
    row: i64,
    first: usize,
    results: &mut [T],
    convert: impl Fn(i64) -> T,
) -> bool {
    let mut words = [0; 1024];
    results.len() > 4
        && results.chunks_mut(words.len()).zip((first as i64..).step_by(words.len())).all(
            |(results, first)| {
                let is_filled =
                    function.try_row(model.world(), row, first, &mut words[..results.len()]);
                results.iter_mut().zip(&words).for_each(|(result, &word)| *result = convert(word));
                is_filled
            },
        )
}

/// The work of [`fill_cell_costs`] and of finding the closed cells, for each cell.
pub(super) fn reading_work(model: &Model) -> f64 {
    let is_tabulated = |function: &CellFunction| {
        model.grid().dense().is_some()
            && (function.term.head == Head::Value || function.by_value(model.world()).is_some())
    };
    model.terrain.closing_work()
        + if model.rules.objective.per_cell.as_ref().is_none_or(is_tabulated) { 0.0 } else { 30.0 }
}
