//! The general sweep: `table[cell][q]` combines `table[next][transition(q)]` over the cell's steps.
//!
//! Where moves go both ways along a line, the rules must forbid turning back. The states that can no
//! longer go backwards are then filled in one pass along the line, and the others in a pass the
//! other way. `plain` fills the table for any steps, and `uniform` for the commonest kind.

use super::algebra::{Algebra, Exact, Least, Modular, Saturating};
use super::decisions::Decisions;
use super::few_states;
use crate::engines::automaton::{Automaton, reads_more_than_the_move};
use crate::engines::costs::{narrow, reading_work, step_reach};
use crate::engines::orientation::Orientation;
use crate::engines::steps::uniform_steps;
use crate::engines::{Bid, Decline, Solution, count_bits, decline_if};
use crate::error::Result;
use crate::graph::Distance;
use crate::limits::{Cost, Meter};
use crate::model::{Model, Point, Step};
use crate::{Integer, Outcome, Question};

pub(super) struct Sweep<'m> {
    pub model: &'m Model,
    pub automaton: Automaton,
    pub orientation: Orientation,
    /// The states of the first pass, and of the second.
    pub passes: [Vec<usize>; 2],
    /// Whether slides are totalled along their rays, rather than spelt out step by step.
    pub uses_rays: bool,
    /// How many lines are kept.
    pub depth: usize,
    /// The steps, where they are the same from every cell.
    uniform: Option<Vec<Step>>,
    /// The cost of ending in each state, where that is the same on every goal.
    endings: Option<Vec<Option<i64>>>,
}

pub(super) fn offer(model: &Model) -> Result<Bid<'_>, Decline> {
    let (terrain, rules, area) = (&model.terrain, &model.rules, model.grid().area());
    let orientation = Orientation::of(terrain).ok_or("the moves can go back a line")?;
    let span = (model.longest_path().min(area) + 1.0) * step_reach(model)
        + rules.objective.end_bounds(&rules.bounds).reach();
    let automaton = Automaton::new(model)?;
    let passes = passes(model, &automaton, orientation)?;
    let endings = automaton.shared_endings(model)?;
    if let Some(kernel) =
        endings.as_ref().and_then(|endings| few_states::Kernel::new(model, &automaton, endings))
    {
        return Ok(kernel.offer(automaton));
    }
    decline_if(
        span > 4e18 && (endings.is_none() || (area + 1.0) * step_reach(model) > 2e18),
        "sums may not fit a machine word",
    )?;

    let per_step = rules.local.iter().map(|rule| &rule.term).chain(&rules.objective.per_step);
    let uses_rays = !model.wants_paths()
        && !terrain.collisions
        && !orientation.lateral
        && terrain.has_slides()
        && !per_step.clone().any(|term| reads_more_than_the_move(model, term));
    let rays = || terrain.moves.iter().flat_map(|each| &each.slide).filter(|_| uses_rays);
    let layers = 1 + rays().map(|slide| if slide.is_free() { 1 } else { 4 }).sum::<usize>();
    let lines = terrain.moves.iter().map(|each| {
        let length = each
            .slide
            .as_ref()
            .filter(|slide| !uses_rays || !slide.is_free())
            .map_or(1, |slide| slide.reach().unwrap_or(i64::MAX));
        orientation.offset(each.unit).row.saturating_mul(length).clamp(0, orientation.size.row - 1)
    });
    let depth = 1 + lines.max().unwrap_or(0) as usize;

    // The uniform sweep reads the cost of every open cell, also of one that no step leads to.
    let may_fail = rules.objective.per_cell.as_ref().is_some_and(|cost| cost.term.may_fail());
    let uniform = uniform_steps(model).filter(|_| !may_fail);
    let steps = if uses_rays || uniform.is_some() {
        (terrain.moves.len() + 3 * (layers - 1)) as f64
    } else {
        terrain.branching()
    };
    let is_large = model.question == Question::Count
        && model.modulus.as_ref().is_none_or(|modulus| modulus.to_i64().is_none());
    let words =
        if is_large { count_bits(model).min(lateral_bits(model, orientation)) / 64.0 } else { 0.0 };
    let (states, pass_count) =
        (automaton.states as f64, if orientation.lateral { 2.0 } else { 1.0 });
    let kept = depth as f64 * orientation.size.column as f64 * (states + 1.0) * layers as f64;
    let decisions = if model.wants_paths() {
        area * states * Decisions::bits(steps + 1.0) as f64 / 8.0
    } else {
        0.0
    };
    let per_state = if is_large { 15.0 + words / 2.0 } else { 1.2 };
    let step_work = if uniform.is_some() { 3.0 } else { 15.0 + 15.0 * per_step.count() as f64 };
    let cost = Cost {
        work: area
            * (reading_work(model) + (1.0 + steps) * (pass_count * step_work + states * per_state)),
        memory: kept * if is_large { 40.0 + 8.0 * words } else { 8.0 }
            + 48.0 * (depth as f64) * orientation.size.column as f64
            + decisions
            + automaton.memory()
            + if terrain.may_have_closed_cells() { area / 8.0 } else { 0.0 },
        ..Cost::default()
    };
    let sweep = Sweep { model, automaton, orientation, passes, uses_rays, depth, uniform, endings };
    Ok(Bid::new(format!("line by line, with {states} states a cell"), cost, move |meter| {
        sweep.run(meter, cost.work)
    }))
}

/// A bound on the bits of a count that holds even where the moves alone could go back and forth.
fn lateral_bits(model: &Model, orientation: Orientation) -> f64 {
    let (moves, size) = (&model.terrain.moves, orientation.size);
    let along = || moves.iter().filter(|each| orientation.offset(each.unit).row == 0);
    let backward = along().filter(|each| orientation.offset(each.unit).column < 0).count();
    let places = size.column as f64;
    let per_line = if backward == 1 && along().count() == 2 && !model.terrain.has_slides() {
        // A path chooses where to turn round, and where and how to leave the line.
        (places * places * moves.len() as f64).log2()
    } else {
        2.0 * places * (model.terrain.branching() + 1.0).log2()
    };
    size.row as f64 * per_line + 2.0 * model.grid().area().log2() + 1.0
}

fn passes(
    model: &Model,
    automaton: &Automaton,
    orientation: Orientation,
) -> Result<[Vec<usize>; 2], Decline> {
    let along = |sign: i64| {
        let moves = model.terrain.moves.iter().enumerate();
        let moves = moves.filter(move |(_, each)| {
            orientation.offset(each.unit).row == 0
                && orientation.offset(each.unit).column.signum() == sign
        });
        moves.flat_map(|(index, _)| {
            (0..automaton.classes).map(move |class| automaton.transitions(class, index).0)
        })
    };
    let mut goes_back = vec![false; automaton.states + 1];
    for (state, &next) in along(-1).flat_map(|transitions| transitions.iter().enumerate()) {
        goes_back[state] |= next as usize != automaton.states;
    }
    decline_if(
        orientation.lateral && along(1).flatten().any(|&next| goes_back[next as usize]),
        "a path can go back and forth along a line",
    )?;
    let (second, first) = (0..automaton.states).partition(|&state| goes_back[state]);
    Ok([first, second])
}

impl<'m> Sweep<'m> {
    fn run(&self, meter: &Meter, work: f64) -> Result<Solution> {
        let model = self.model;
        model.terrain.closed_bits()?;
        let starts = self.automaton.starts(model)?;
        let per_line = work / self.orientation.size.row as f64;
        let report = &|| meter.spend(per_line);
        if model.question == Question::Count {
            let count = match model.modulus.as_ref().and_then(Integer::to_i64) {
                Some(modulus) => {
                    self.fill(Modular(modulus as u64), &starts, None, report)?.0.into()
                }
                // Rules often keep a count small, and a try in one word costs little beside the rest.
                None => match self.fill(Saturating, &starts, None, &|| meter.spend(0.0))?.0 {
                    u64::MAX => {
                        let exact = Exact(model.modulus.as_ref().map(Integer::magnitude));
                        Integer::from_unsigned(self.fill(exact, &starts, None, report)?.0)
                    }
                    count => Integer::from(count).reduced(model.modulus.as_ref()),
                },
            };
            return Ok(Solution::of(Outcome::Value(count)));
        }
        let states = model.grid().area() as usize * self.automaton.states;
        let steps = self.uniform.as_ref().map_or(model.terrain.branching(), |all| all.len() as f64);
        let mut decisions = model.wants_paths().then(|| Decisions::new(states, steps + 1.0));
        match self.fill(Least, &starts, decisions.as_mut(), report)? {
            (cost, Some(start)) => {
                let path = decisions
                    .map(|decisions| self.read_path(starts[start].0, starts[start].1, &decisions))
                    .transpose()?;
                Ok(Solution::best(model, Distance::Finite(cost.into()), path.into_iter().collect()))
            }
            (_, None) => Ok(Solution::no_path(model)),
        }
    }

    /// Gives the total over the starts, and the first start that is best.
    fn fill<A: Algebra>(
        &self,
        algebra: A,
        starts: &[(Point, usize, i64)],
        decisions: Option<&mut Decisions>,
        report: &dyn Fn() -> Result<()>,
    ) -> Result<(A::Value, Option<usize>)> {
        let located = starts
            .iter()
            .enumerate()
            .map(|(start, &(cell, state, _))| (self.orientation.locate(cell), state, start));
        let mut found =
            Starts { waiting: located.collect(), values: vec![algebra.nothing(); starts.len()] };
        found.waiting.sort_by_key(|(place, ..)| place.row);
        match &self.uniform {
            Some(steps) => self.fill_uniform(&algebra, steps, &mut found, decisions, report)?,
            None => self.fill_plain(&algebra, &mut found, decisions, report)?,
        }
        let (mut total, mut best) = (algebra.nothing(), None);
        for (start, value) in found.values.iter().enumerate() {
            if algebra.include(&mut total, value, starts[start].2) {
                best = Some(start);
            }
        }
        Ok((total, best))
    }

    /// Starts each state from the path that ends here, which comes before all that go on. Tells
    /// whether this is a goal.
    #[inline]
    pub(super) fn begin<A: Algebra>(
        &self,
        algebra: &A,
        cell: Point,
        members: &[usize],
        own: &mut [A::Value],
    ) -> Result<bool> {
        if !self.model.walkers[0].to.contains(self.model.world(), cell)? {
            members.iter().for_each(|&state| own[state] = algebra.nothing());
            return Ok(false);
        }
        for &state in members {
            let cost = match &self.endings {
                Some(endings) => endings[state],
                None => self.automaton.ending(self.model, cell, state)?.map(narrow),
            };
            own[state] = cost.map_or_else(|| algebra.nothing(), |cost| algebra.ending(cost));
        }
        Ok(true)
    }

    fn read_path(
        &self,
        mut cell: Point,
        mut state: usize,
        decisions: &Decisions,
    ) -> Result<Vec<Point>> {
        let (grid, mut path, mut steps) = (self.model.grid(), vec![cell], Vec::new());
        while let Some(choice) =
            decisions.get(grid.index(cell) * self.automaton.states + state).checked_sub(1)
        {
            let step = match &self.uniform {
                Some(steps) => Step { to: cell + steps[choice].offset, ..steps[choice] },
                None => self.model.terrain.steps_from(cell, &mut steps).map(|()| steps[choice])?,
            };
            let class = self.automaton.class(grid.index(step.to));
            (cell, state) =
                (step.to, self.automaton.transitions(class, step.index).0[state] as usize);
            path.push(cell);
        }
        Ok(path)
    }
}

/// What each start is worth, as the sweep comes to its line.
pub(super) struct Starts<A: Algebra> {
    /// The line and place, the state, and which start it is; the next one last.
    waiting: Vec<(Point, usize, usize)>,
    values: Vec<A::Value>,
}

impl<A: Algebra> Starts<A> {
    /// Reads those on a finished line, by place and state, and tells whether they were the last.
    pub fn collect(&mut self, line: i64, value: impl Fn(usize, usize) -> A::Value) -> bool {
        while let Some((place, state, start)) = self.waiting.pop_if(|(place, ..)| place.row == line)
        {
            self.values[start] = value(place.column as usize, state);
        }
        self.waiting.is_empty()
    }
}
