//! The paths of one walker whose moves never go back a line, in order, without a graph of states.
//!
//! All of them come from a search in depth that marks each state from which none goes on, so it meets
//! no dead end twice, and the first path comes before any table could be filled.

use super::shape::Shape;
use super::table::Sweep;
use crate::Result;
use crate::engines::Decline;
use crate::engines::automaton::Start;
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Model, Trail};
use crate::term::Point;
use crate::terrain::Step;

/// Each method must be given the model that it was made for.
pub(crate) struct Listing {
    pub(super) shape: Shape,
}

/// A way to go on, with its place in the menu and the state that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Onward {
    pub step: Step,
    pub pick: usize,
    pub state: usize,
}

/// The ways to go on from a state, in the order of paths. `steps` is scratch.
pub(super) fn onward<'a>(
    sweep: &'a Sweep,
    (cell, state): (Point, usize),
    steps: &'a mut Vec<Step>,
) -> Result<impl DoubleEndedIterator<Item = Onward> + 'a> {
    sweep.model.allowed_steps(cell, steps)?;
    let automaton = &sweep.automaton;
    let ways = steps.iter().flat_map(move |&step| {
        let class = automaton.class(sweep.model.grid().index(step.to));
        automaton.columns_of(&step).enumerate().map(move |(pick, column)| Onward {
            step,
            pick,
            state: automaton.transitions(class, column).0[state] as usize,
        })
    });
    Ok(ways.filter(|way| way.state != automaton.states))
}

pub(super) fn may_end(sweep: &Sweep, (cell, state): (Point, usize)) -> Result<bool> {
    Ok(sweep.model.walkers[0].to.contains(sweep.model.world(), cell)?
        && sweep.ending(cell, state)?.is_some())
}

/// The path that is only its start.
pub(super) fn begin(sweep: &Sweep, start: Start) -> Result<Trail> {
    let mut trail = Trail::default();
    trail.push(
        start.cell,
        false,
        &sweep.automaton.picked(sweep.model, start.cell, None, start.pick)?,
    );
    Ok(trail)
}

/// Adds a step from the state in which a path stands, and gives the new one.
pub(super) fn extend(
    sweep: &Sweep,
    trail: &mut Trail,
    (cell, state): (Point, usize),
    way: Onward,
) -> Result<(Point, usize)> {
    let picked = sweep.automaton.picked(sweep.model, cell, Some((&way.step, state)), way.pick)?;
    trail.push(way.step.to, false, &picked);
    Ok((way.step.to, way.state))
}

impl Listing {
    pub fn new(model: &Model, limits: &Limits) -> Result<Listing, Decline> {
        Ok(Listing { shape: Shape::new(model, limits)? })
    }

    /// The memory of [`Listing::search`].
    pub fn search_cost(&self, model: &Model) -> Cost {
        let (area, states) = (model.grid().area(), self.shape.automaton.states as f64);
        let length = model.longest_path().min(area * states) + 1.0;
        let stack = length * (160.0 + 64.0 * self.shape.reads(model));
        Cost::new(0.0, area * states / 8.0 + stack + self.shape.memory(model, 0, 0.0))
    }

    pub fn search<'m>(&'m self, model: &'m Model, meter: &Meter) -> Result<Search<'m>> {
        meter.require(&self.search_cost(model))?;
        model.terrain.prepare();
        // At a bit each, more states fit in memory than an index can count.
        let states = model.grid().area() as u64 * self.shape.automaton.states as u64;
        Ok(Search {
            sweep: Sweep { model, shape: &self.shape },
            starts: self.shape.automaton.starts(model)?.into_iter(),
            dead: vec![0; states.div_ceil(64) as usize],
            trail: Trail::default(),
            stack: Vec::new(),
            waiting: Vec::new(),
            fruitful: 0,
        })
    }
}

pub(crate) struct Search<'m> {
    sweep: Sweep<'m>,
    starts: std::vec::IntoIter<Start>,
    /// A bit for each state that is known to lead to no goal.
    dead: Vec<u64>,
    trail: Trail,
    /// The state on each cell of the trail, and where its ways begin in `waiting`.
    stack: Vec<((Point, usize), usize)>,
    /// The ways that are still to be tried, the next one last.
    waiting: Vec<Onward>,
    /// How many states at the bottom of the stack have led to a path.
    fruitful: usize,
}

impl Search<'_> {
    pub fn next(&mut self, meter: &Meter) -> Result<Option<Trail>> {
        let (sweep, mut steps, last_rank) = (self.sweep, Vec::new(), self.sweep.model.last_rank());
        while let Some(here) = self.step()? {
            let first = self.waiting.len();
            self.stack.push((here, first));
            let may_end_later = |way: &Onward| {
                sweep.orientation.locate(way.step.to).row < sweep.lines
                    && sweep.model.rank(way.step.to) <= last_rank
            };
            self.waiting.extend(onward(&sweep, here, &mut steps)?.rev().filter(may_end_later));
            meter.spend(40.0 + 15.0 * (self.waiting.len() - first) as f64)?;
            if may_end(&sweep, here)? {
                self.fruitful = self.stack.len();
                return Ok(Some(self.trail.clone()));
            }
        }
        Ok(None)
    }

    /// Takes the next way that is not known to be a dead end, going back as far as it must.
    fn step(&mut self) -> Result<Option<(Point, usize)>> {
        let sweep = self.sweep;
        let bit = |(cell, state): (Point, usize)| {
            let first = sweep.model.grid().index(cell) as u64 * sweep.automaton.states as u64;
            let entry = first + state as u64;
            ((entry / 64) as usize, 1 << (entry % 64))
        };
        while let Some(&(here, first)) = self.stack.last() {
            while self.waiting.len() > first
                && let Some(way) = self.waiting.pop()
            {
                let (word, mask) = bit((way.step.to, way.state));
                if self.dead[word] & mask == 0 {
                    return extend(&sweep, &mut self.trail, here, way).map(Some);
                }
            }
            if self.stack.len() > self.fruitful {
                let (word, mask) = bit(here);
                self.dead[word] |= mask;
            }
            self.stack.pop();
            self.fruitful = self.fruitful.min(self.stack.len());
            self.trail.cells.pop();
            self.trail.choices.truncate(self.stack.len() * sweep.model.rules.choices.len());
        }
        let Some(start) = self.starts.next() else { return Ok(None) };
        self.trail = begin(&sweep, start)?;
        Ok(Some((start.cell, start.state)))
    }
}
