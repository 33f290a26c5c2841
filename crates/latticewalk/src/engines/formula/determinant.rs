//! Walkers that never touch, counted as the determinant of the counts from each start to each goal
//! (Lindström, Gessel and Viennot).
//!
//! The determinant also counts, with a sign, teams that pair starts and goals in another way. Those
//! must all touch, which holds where the starts and the goals each form a staircase, in the same order.

use dashu_int::IBig;

use super::lattice::Lattice;
use crate::engines::{Bid, Decline, Solution, count_bits, decline_if};
use crate::error::Result;
use crate::limits::{Cost, Limits};
use crate::model::{Ends, Model, Point, Walker};
use crate::plan::choose;
use crate::{Integer, Outcome};

pub(super) fn offer<'m>(
    model: &'m Model,
    lattice: Lattice,
    limits: &Limits,
) -> Result<Bid<'m>, Decline> {
    decline_if(!model.never_overlap, "the walkers may share cells")?;
    decline_if(
        !model.rules.is_memoryless() || !model.rules.require.is_empty(),
        "the rules depend on more than one step",
    )?;
    let ends: Option<Vec<(Point, Point)>> =
        model.walkers.iter().map(|walker| walker.from.single.zip(walker.to.single)).collect();
    let (mut starts, mut goals): (Vec<Point>, Vec<Point>) =
        ends.ok_or("each walker needs one start and one goal")?.into_iter().unzip();
    decline_if(starts.iter().any(|start| goals.contains(start)), "a start is also a goal")?;
    let nothing = || {
        Ok(Bid::new("too few cells lie beside a common end", Cost::default(), |_| {
            Ok(Solution::no_path(model))
        }))
    };

    // From a common end the walkers part at once, one along each move.
    let mut freely_paired = false;
    for (cells, moves) in
        [(&mut starts, lattice.moves), (&mut goals, lattice.moves.map(|unit| -unit))]
    {
        let common = cells[0];
        if cells.iter().all(|&cell| cell == common) {
            decline_if(!model.rules.is_empty(), "rules on steps would not see the first and last")?;
            let beside = moves.map(|unit| common + unit);
            let closed =
                model.terrain.is_closed(common).map_err(|_| "a set cannot be evaluated")?;
            if cells.len() > 2 || closed || beside.iter().any(|&cell| !model.grid().exists(cell)) {
                return nothing();
            }
            (*cells, freely_paired) = (beside.to_vec(), true);
        }
    }
    let anchor = starts[0];
    let staircase = |cells: &[Point]| -> Result<Vec<usize>, Decline> {
        let places: Option<Vec<(i64, i64)>> =
            cells.iter().map(|&cell| lattice.coordinates(cell - anchor)).collect();
        let places = places.ok_or("the walkers move on different lattices")?;
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by_key(|&walker| (places[walker].0, -places[walker].1));
        let descends = order.windows(2).all(|pair| {
            places[pair[0]] != places[pair[1]] && places[pair[0]].1 >= places[pair[1]].1
        });
        decline_if(!descends, "the walkers could exchange goals without touching").map(|()| order)
    };
    let (start_order, goal_order) = (staircase(&starts)?, staircase(&goals)?);
    decline_if(
        !freely_paired && start_order != goal_order,
        "the goals are not in the order of the starts",
    )?;

    let alone = move |row: usize, column: usize| {
        let [from, to] = [starts[start_order[row]], goals[goal_order[column]]]
            .map(|cell| Ends::at(model.grid(), cell));
        model.changed(|statement| statement.walkers = vec![Walker { from, to }])
    };
    let size = model.walkers.len();
    let sample = alone(0, 0).map_err(|_| "the rules cannot be compiled")?;
    let each =
        choose(&sample, limits, None).map_err(|_| "no engine counts one walker's paths")?.bid.cost;
    let words =
        1.0 + count_bits(model) * if model.modulus.is_some() { size as f64 } else { 1.0 } / 128.0;
    let cost = Cost {
        work: (size * size) as f64 * (each.work + 2e4)
            + (size as f64).powi(3) * (30.0 + words.powf(1.6)),
        memory: each.memory + (size * size) as f64 * words * 8.0,
        ..each
    };
    Ok(Bid::new(
        format!("a {size} by {size} determinant of one walker's counts"),
        cost,
        move |meter| {
            let mut matrix = vec![Vec::new(); size];
            for (row, column) in
                (0..size).flat_map(|row| (0..size).map(move |column| (row, column)))
            {
                let single = alone(row, column)?;
                let count =
                    choose(&single, &meter.limits, None)?.run(&single, &meter.limits)?.outcome;
                matrix[row].push(count.value().map_or(IBig::ZERO, Integer::to_signed));
            }
            Ok(Solution::of(Outcome::Value(
                Integer::from_signed(determinant(matrix)).reduced(model.modulus.as_ref()),
            )))
        },
    ))
}

/// Bareiss's elimination, whose divisions are exact. Residues are treated as integers, so no
/// modular inverse is needed.
fn determinant(mut matrix: Vec<Vec<IBig>>) -> IBig {
    let (mut previous, mut negated) = (IBig::ONE, false);
    for step in 0..matrix.len() {
        let Some(pivot) = (step..matrix.len()).find(|&row| !matrix[row][step].is_zero()) else {
            return IBig::ZERO;
        };
        matrix.swap(step, pivot);
        negated ^= pivot != step;
        let (done, rest) = matrix.split_at_mut(step + 1);
        let top = &done[step];
        for row in rest {
            for column in step + 1..row.len() {
                row[column] = (&row[column] * &top[step] - &row[step] * &top[column]) / &previous;
            }
        }
        previous = top[step].clone();
    }
    if negated { -previous } else { previous }
}
