//! Left, right and down without revisits, on at most `k` marked cells. With `b` of them left:
//!
//! ```text
//! rightward[c][b] = cost[c] + min(below[c], rightward[c+1])[b - marked[c]]
//! leftward[c][b]  = cost[c] + min(below[c], leftward[c-1])[b - marked[c]]
//! row[c][b]       = min(rightward[c][b], leftward[c][b])
//! ```
//!
//! The budget is the vector axis. A path reversed is a path of the same kind, so one thread starts
//! from each end. This gives the value alone; the general sweep gives paths.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

use super::kernel::{DOWN, RIGHT, Report, SUPPORTED, in_halves, kernel_cost, moves_are};
use crate::engines::costs::{fill_cell_costs, fill_results, reading_work, step_reach};
use crate::engines::messages::*;
use crate::engines::{Bid, Solution};
use crate::graph::Distance;
use crate::limits::Meter;
use crate::model::Model;
use crate::spec::{Needs, When};
use crate::term::{CellFunction, Point};
use crate::{Integer, Result};

/// What a cell does to the budget.
const FREE: u8 = 0;
const MARKED: u8 = 1;
const CLOSED: u8 = 2;

/// No path, among wide sums, which are proven to stay below an eighth of it.
const WIDE_NONE: i64 = 1 << 62;
/// No path, among narrow sums. Those are checked to be within `SLACK` each time that the rows since
/// the last check could have moved them by `SLACK`, so the two never meet.
const NARROW_NONE: i32 = 1 << 30;
const SLACK: f64 = (1 << 28) as f64;

struct Kernel<'m> {
    model: &'m Model,
    marks: Option<CellFunction>,
    start: Point,
    /// The budget plus 1.
    levels: usize,
}

pub(super) fn offer(model: &Model) -> Option<Bid<'_>> {
    let (rules, grid) = (&model.rules, model.grid());
    let (start, goal) = model.lone_ends().filter(|(start, goal)| start.row < goal.row)?;
    let fits = model.features.are_within(SUPPORTED)
        && moves_are(model, &[DOWN, RIGHT, -RIGHT])
        && rules.heading.is_only_no_reverse()
        && model.optimises()
        && !model.path
        && rules.local.is_empty()
        && rules.objective.is_sum_over_cells()
        && grid.area() * step_reach(model) <= 5e17;
    let (marks, limit) = fits.then(|| only_budget(model))??;
    let levels = (limit as f64).min(grid.area()) as usize + 1;
    let marking = |marks: &CellFunction| marks.by_value(model.world()).map_or(30.0, |_| 0.5);
    let per_cell = 4.0 + levels as f64 / 4.0 + marks.as_ref().map_or(0.0, marking);
    let work = grid.area() * (per_cell + reading_work(model));
    let cost = kernel_cost(model, work, 48.0 * grid.columns as f64 * (levels + 16) as f64);
    let kernel = Kernel { model, marks, start, levels };
    Some(Bid::new(method_budget(levels), cost, move |meter| kernel.run(goal, work, meter)))
}

/// The marked cells and how many a path may take, if the rules say nothing else.
fn only_budget(model: &Model) -> Option<(Option<CellFunction>, i64)> {
    let rules = &model.rules;
    let mut conditions = rules.require.iter().chain(&rules.guards);
    let count = conditions.clone().count();
    let ([(tracker, _)], [budget]) = (&rules.trackers[..], &rules.budgets[..]) else {
        let is_free = rules.trackers.is_empty() && rules.budgets.is_empty() && count == 0;
        return is_free.then_some((None, 0));
    };
    let fits = tracker.each.high <= 1
        && tracker.term.needs() <= Needs::Cell
        && !tracker.term.may_fail()
        && count <= 2
        && conditions.all(|rule| rule.capped_register() == Some(0) && rule.when != When::EachStep)
        && budget.limit >= 0;
    fits.then(|| (Some(CellFunction::new(tracker.term.clone())), budget.limit))
}

impl Kernel<'_> {
    /// Meets in the middle, at the best column and the best split of the budget.
    fn run(&self, goal: Point, work: f64, meter: &Meter) -> Result<Solution> {
        let (model, start, level) = (self.model, self.start, meter.limits.level());
        model.terrain.closed_bits()?;
        let middle = (start.row + goal.row) / 2;
        let upper: Vec<i64> = (start.row..=middle).collect();
        let halves = [(upper, start), ((middle + 1..=goal.row).rev().collect(), goal)];
        let (above, below) = in_halves(meter, work, &halves, |(rows, end), report| {
            // A half whose sums outgrow 32 bits is filled twice.
            self.half(level, rows, end.column as usize, &|share| report(share / 2.0))
        })?;
        let least = (above.chunks(self.levels).zip(below.chunks(self.levels)))
            .flat_map(|(above, below)| above.iter().zip(below.iter().rev()))
            .filter(|(above, below)| **above.max(below) < WIDE_NONE / 2)
            .map(|(above, below)| above + below)
            .min();
        let constant = model.end_cost(goal, &[])?;
        let Some(least) = least else { return Ok(Solution::no_path(model)) };
        Ok(Solution::best(model, Distance::Finite(Integer::from(least) + constant), Vec::new()))
    }

    /// For each column of the last of `rows` and each budget, the best way to the end in the first of them.
    fn half(&self, level: Level, rows: &[i64], end: usize, report: Report) -> Result<Vec<i64>> {
        let narrow = dispatch!(level, simd => match self.levels {
            ..=8 => self.narrow::<_, 1>(simd, rows, end, report),
            9..=16 => self.narrow::<_, 2>(simd, rows, end, report),
            17..=32 => self.narrow::<_, 4>(simd, rows, end, report),
            33..=56 => self.narrow::<_, 7>(simd, rows, end, report),
            57..=128 => self.narrow::<_, 16>(simd, rows, end, report),
            _ => Ok(None),
        })?;
        narrow.map_or_else(|| dispatch!(level, _simd => self.plain(rows, end, report)), Ok)
    }

    #[inline(always)]
    fn read_row<T: Default>(
        &self,
        row: i64,
        costs: &mut [T],
        kinds: &mut [u8],
        convert: impl Fn(i64) -> T,
    ) -> Result<()> {
        let (model, start) = (self.model, self.start.column as usize);
        fill_cell_costs(model, row, 0..kinds.len(), costs, convert)?;
        fill_results(model, self.marks.as_ref(), row, 0..kinds.len(), kinds, |mark| mark as u8)?;
        if row == self.start.row && model.rules.skip_start {
            (costs[start], kinds[start]) = (T::default(), FREE);
        }
        if let Some(closed) = self.model.terrain.closed_bits()? {
            closed.ones(row as usize, 0..kinds.len()).for_each(|column| kinds[column] = CLOSED);
        }
        Ok(())
    }

    #[inline(always)]
    fn plain(&self, rows: &[i64], end: usize, report: Report) -> Result<Vec<i64>> {
        let (columns, levels) = (self.model.grid().columns as usize, self.levels);
        let (mut costs, mut kinds) = (vec![0; columns], vec![FREE; columns]);
        let (mut below, mut here) =
            (vec![WIDE_NONE; columns * levels], vec![WIDE_NONE; columns * levels]);
        below[end * levels..][..levels].fill(0);
        for &row in rows {
            self.read_row(row, &mut costs, &mut kinds, |cost| cost)?;
            here.fill(WIDE_NONE);
            for leftward in [false, true] {
                let (mut beside, mut next) = (vec![WIDE_NONE; levels], vec![WIDE_NONE; levels]);
                for place in 0..columns {
                    let column = if leftward { place } else { columns - 1 - place };
                    let spent = if kinds[column] == CLOSED { levels } else { kinds[column].into() };
                    next[..spent].fill(WIDE_NONE);
                    let onward = beside.iter().zip(&below[column * levels..]);
                    for (next, (beside, below)) in next[spent..].iter_mut().zip(onward) {
                        *next = costs[column].wrapping_add(*beside.min(below));
                    }
                    std::mem::swap(&mut beside, &mut next);
                    let passes = here[column * levels..].iter_mut().zip(&beside);
                    passes.for_each(|(here, pass)| *here = *pass.min(here));
                }
            }
            std::mem::swap(&mut below, &mut here);
            report(1.0 / rows.len() as f64)?;
        }
        Ok(below)
    }

    /// The same in 32 bits, or `None` once the sums outgrow them. One walk along the table makes a
    /// row's second pass and the next row's first, which halves the traffic with memory.
    #[inline(always)]
    fn narrow<S: Simd, const PARTS: usize>(
        &self,
        simd: S,
        rows: &[i64],
        end: usize,
        report: Report,
    ) -> Result<Option<Vec<i64>>> {
        let columns = self.model.grid().columns as usize;
        let rows_within_slack = SLACK / (columns as f64 * step_reach(self.model).max(1.0));
        if rows_within_slack < 2.0 {
            return Ok(None);
        }
        let none = [i32x8::splat(simd, NARROW_NONE); PARTS];
        // For each column: the last finished row, and the first pass of the row after it.
        let mut table = vec![[none; 2]; columns];
        table[end][1] = [i32x8::splat(simd, 0); PARTS];
        // A closed row stands before the first and after the last.
        let mut lines = [(); 2].map(|()| (vec![0_i32; columns], vec![CLOSED; columns]));
        for done in 0..=rows.len() {
            lines.swap(0, 1);
            let [(costs, kinds), (next_costs, next_kinds)] = &mut lines;
            match rows.get(done) {
                Some(&row) => self.read_row(row, next_costs, next_kinds, |cost| cost as i32)?,
                None => next_kinds.fill(CLOSED),
            }
            let cells = costs.iter().zip(&*kinds).zip(next_costs.iter().zip(&*next_kinds));
            match done % 2 {
                0 => walk(table.iter_mut().zip(cells), none),
                _ => walk(table.iter_mut().zip(cells).rev(), none),
            }
            report(1.0 / rows.len() as f64)?;
            let is_due = (done + 1) % (rows_within_slack as usize - 1) == 0 || done == rows.len();
            if is_due && !settle(table.as_flattened_mut().as_flattened_mut()) {
                return Ok(None);
            }
        }
        let sums = table.iter().flat_map(|[finished, _]| {
            (0..self.levels).map(|level| finished[level % PARTS][level / PARTS])
        });
        Ok(Some(sums.map(|sum| if sum == NARROW_NONE { WIDE_NONE } else { sum.into() }).collect()))
    }
}

/// A cell's cost and its kind.
type Site<'a> = (&'a i32, &'a u8);

/// Makes the second pass of one row and the first pass of the next, along these columns.
#[inline(always)]
fn walk<'a, S: Simd, const PARTS: usize>(
    columns: impl Iterator<Item = (&'a mut [[i32x8<S>; PARTS]; 2], (Site<'a>, Site<'a>))>,
    none: [i32x8<S>; PARTS],
) {
    let (mut second_pass, mut first_pass) = (none, none);
    for ([finished, begun], (cell, next_cell)) in columns {
        enter(&mut second_pass, finished, cell, none[0]);
        for part in 0..PARTS {
            finished[part] = second_pass[part].min(begun[part]);
        }
        enter(&mut first_pass, finished, next_cell, none[0]);
        *begun = first_pass;
    }
}

/// Steps onto a cell from beside it or from `below`. Levels of budget are dealt out to the vectors in
/// turn, so spending one shuffles a single vector.
#[inline(always)]
fn enter<S: Simd, const PARTS: usize>(
    beside: &mut [i32x8<S>; PARTS],
    below: &[i32x8<S>; PARTS],
    (&cost, &kind): Site,
    none: i32x8<S>,
) {
    for part in 0..PARTS {
        beside[part] = beside[part].min(below[part]) + cost;
    }
    if kind != FREE {
        let before = *beside;
        for part in 0..PARTS {
            let raised =
                if part == 0 { none.slide::<7>(before[PARTS - 1]) } else { before[part - 1] };
            beside[part] = if kind == MARKED { raised } else { none };
        }
    }
}

/// Puts "no path" back where it was, and tells whether all real sums are within [`SLACK`].
#[inline(always)]
fn settle<S: Simd>(sums: &mut [i32x8<S>]) -> bool {
    let mut outgrown = false;
    for sum in sums.iter_mut().flat_map(|lanes| lanes.as_mut_slice()) {
        *sum = if *sum > NARROW_NONE / 8 * 5 { NARROW_NONE } else { *sum };
        outgrown |= (*sum != NARROW_NONE) & (sum.unsigned_abs() > SLACK as u32);
    }
    !outgrown
}
