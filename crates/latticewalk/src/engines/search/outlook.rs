//! What a path can still reach, which is what lets a search give up on it.

use crate::limits::Watch;
use crate::model::Model;
use crate::rules::Forgetting;
use crate::space::distances_to_goal;
use crate::spec::{Fold, Operator};
use crate::term::Head;
use crate::terrain::Step;
use crate::{Integer, Result};

#[derive(Default)]
pub(super) struct Outlook {
    /// The allowed steps from each cell, with the index of the cell that each reaches.
    pub steps: Vec<Vec<(Step, usize)>>,
    /// For each walker, whether each cell is a goal, and how far it is from one.
    pub goals: Vec<Vec<bool>>,
    distances: Vec<Option<Vec<u32>>>,
    /// The least that visiting each cell can cost, never above 0, if such a bound is known.
    gains: Option<Vec<i128>>,
    /// The least that ending can cost.
    pub least_ending: Option<Integer>,
    /// A register that counts steps, and how many a path must have.
    fewest_steps: Option<(usize, i64)>,
    seen: Vec<u32>,
    round: u32,
    stack: Vec<usize>,
}

impl Outlook {
    pub fn new(model: &Model, watch: &Watch) -> Result<Outlook> {
        let (grid, world, objective) = (model.grid(), model.world(), &model.rules.objective);
        model.terrain.prepare();
        let cells = grid.area() as usize;
        let (mut steps, mut found) = (vec![Vec::new(); cells], Vec::new());
        let step_gain = model.rules.step_bounds().low.min(0);
        let mut gains = Some(vec![0; cells]).filter(|_| step_gain > i128::from(i64::MIN));
        for (index, cell) in grid.extent().cells().enumerate() {
            if !model.terrain.is_closed(cell)? {
                model.allowed_steps(cell, &mut found)?;
                steps[index] = found.iter().map(|step| (*step, grid.index(step.to))).collect();
                let cost = objective.cell_cost(world, cell).ok().and_then(|cost| cost.to_i64());
                match (cost, &mut gains) {
                    (Some(cost), Some(all)) => all[index] = (i128::from(cost) + step_gain).min(0),
                    _ => gains = None,
                }
                watch.pass(50.0 * (1 + found.len()) as f64)?;
            }
        }
        let (mut goals, mut distances) = (Vec::new(), Vec::new());
        for walker in &model.walkers {
            goals.push(vec![false; cells]);
            for goal in walker.to.open_cells(&model.terrain)? {
                goals[distances.len()][grid.index(goal)] = true;
            }
            distances.push(distances_to_goal(model, &walker.to)?);
        }
        let least_ending = i64::try_from(model.rules.end_bounds().low).ok().map(Integer::from);
        let (fewest_steps, seen, blank) = (fewest_steps(model), vec![0; cells], Outlook::default());
        Ok(Outlook { steps, goals, distances, gains, least_ending, fewest_steps, seen, ..blank })
    }

    pub fn distance(&self, walker: usize, cell: usize) -> u32 {
        self.distances[walker].as_ref().map_or(0, |distances| distances[cell])
    }

    /// Floods the free cells from `cell`. Gives the cells that it touched, and unless no valid ending
    /// is in reach, the least that the rest of the path can cost, where that is known.
    pub fn survey(
        &mut self,
        walker: usize,
        cell: usize,
        registers: &[i64],
        free: impl Fn(usize) -> bool,
    ) -> (usize, Option<Option<i128>>) {
        self.round = self.round.wrapping_add(1);
        if self.round == 0 {
            self.seen.fill(0);
            self.round = 1;
        }
        let (mut reached, mut gain, mut goal) = (0, 0, self.goals[walker][cell]);
        self.stack.push(cell);
        while let Some(cell) = self.stack.pop() {
            for &(_, next) in &self.steps[cell] {
                if self.seen[next] != self.round && free(next) {
                    self.seen[next] = self.round;
                    self.stack.push(next);
                    reached += 1;
                    gain += self.gains.as_ref().map_or(0, |gains| gains[next]);
                    goal |= self.goals[walker][next];
                }
            }
        }
        let suffices = |(steps, fewest): (usize, i64)| registers[steps] + reached as i64 >= fewest;
        let long_enough = self.fewest_steps.is_none_or(suffices);
        (reached, (goal && long_enough).then(|| self.gains.is_some().then_some(gain)))
    }
}

fn fewest_steps(model: &Model) -> Option<(usize, i64)> {
    model.rules.require.iter().find_map(|rule| {
        let (register, operator, bound) = rule.on_register()?;
        let tracker = &model.rules.trackers[register].0;
        let counts_steps = tracker.term.head == Head::Moved
            && matches!(tracker.forgetting, Forgetting::Cap(_))
            && tracker.fold == Fold::Sum;
        let is_floor = matches!(operator, Operator::Equal | Operator::AtLeast | Operator::Greater);
        (counts_steps && is_floor).then_some((register, bound.as_constant()?.to_i64()?))
    })
}
