//! The paths at given positions, from a table of counts that is too large to keep.
//!
//! A path passes over each step whose ways to a goal are no more than its position, less those. It
//! needs the lines in the order opposite to that in which they are filled. So the lines are cut into a
//! few parts with a checkpoint for each, and a part is filled again, and cut in the same way, when a path
//! comes to it. With `k` levels that takes at most `k` passes and `k * lines^(1/k)` checkpoints. Paths
//! that are asked for together share the passes.

use std::ops::Range;

use dashu_int::UBig;

use super::count_exact::Diagonal;
use super::kernel::down_right_rectangle;
use super::limbs::Front;
use super::listing::{Listing, begin, extend, may_end, onward};
use super::rankers::{Diagonals, Ranker};
use super::table::Sweep;
use crate::Result;
use crate::engines::automaton::Start;
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Model, Trail};
use crate::numbers::word_length;
use crate::spec::Features;
use crate::term::{Point, Rectangle};

/// Checkpoints that take no more bytes than this are not worth a further pass.
const LITTLE_MEMORY: f64 = if cfg!(test) { 3e3 } else { 2e7 };
/// The levels that are spent on saving memory that the limit would allow.
const USUAL_LEVELS: i32 = 4;

/// Parts of the lines, each with a front at its only line, or else at the line after it.
type Checkpoints<Front> = Vec<(Range<i64>, Front)>;

enum Kept {
    Lines(Checkpoints<Front>),
    Diagonals(Rectangle, Checkpoints<Diagonal>),
}

/// What the first pass leaves.
pub(crate) struct Positions {
    pub total: UBig,
    /// Each start, with the number of paths up to its last.
    starts: Vec<(Start, UBig)>,
    /// Into how many parts a range of lines is cut.
    parts: i64,
    kept: Kept,
}

/// A path that is being read off.
struct Walker {
    here: (Point, usize),
    /// How many paths that begin like it come before it, until it has ended.
    position: Option<UBig>,
    trail: Trail,
}

impl Listing {
    fn diagonals<'m>(&'m self, model: &'m Model) -> Option<Diagonals<'m>> {
        let rectangle =
            down_right_rectangle(model, Features::default()).filter(|_| model.rules.is_empty())?;
        Some(Diagonals { sweep: Sweep { model, shape: &self.shape }, rectangle })
    }

    /// Into how many parts to cut the lines, and what counting and then finding one path costs.
    fn layout(&self, model: &Model, limits: &Limits) -> (i64, Cost) {
        let (lines, depth, once) = match self.diagonals(model) {
            Some(ranker) => (ranker.lines(), ranker.depth(), ranker.cost()),
            None => {
                let ranker = Sweep { model, shape: &self.shape };
                (ranker.lines(), ranker.depth(), ranker.cost())
            }
        };
        let beside = self.shape.memory(model, 0, 0.0) + path_bytes(model);
        let layout = |levels: i32| {
            let parts = (lines as f64).powf(1.0 / f64::from(levels)).ceil().max(2.0);
            let held = (f64::from(levels) * (parts + 2.0) * depth as f64)
                .min(f64::from(levels) * (lines + 2) as f64);
            (parts as i64, Cost::new(f64::from(levels) * once.work, held * once.memory + beside))
        };
        let suits = |levels: &i32| {
            let memory = layout(*levels).1.memory;
            memory <= limits.memory as f64
                && (memory - beside <= LITTLE_MEMORY || *levels >= USUAL_LEVELS)
        };
        let smaller =
            |one: &i32, other: &i32| layout(*one).1.memory.total_cmp(&layout(*other).1.memory);
        let smallest = (1..=12).min_by(smaller).unwrap_or(1);
        layout((1..smallest).find(suits).unwrap_or(smallest))
    }

    /// Of [`Listing::count`], and then of one call of [`Positions::paths`].
    pub fn counting_cost(&self, model: &Model, limits: &Limits) -> Cost {
        self.layout(model, limits).1
    }

    pub fn count(&self, model: &Model, meter: &Meter) -> Result<Positions> {
        let (parts, starts) =
            (self.layout(model, &meter.limits).0, self.shape.automaton.starts(model)?);
        let (kept, ways) = match self.diagonals(model) {
            Some(ranker) => {
                let (kept, ways) = first_pass(&ranker, &starts, parts, meter)?;
                (Kept::Diagonals(ranker.rectangle, kept), ways)
            }
            None => {
                let (kept, ways) =
                    first_pass(&Sweep { model, shape: &self.shape }, &starts, parts, meter)?;
                (Kept::Lines(kept), ways)
            }
        };
        let mut total = UBig::ZERO;
        let fruitful = starts.into_iter().zip(ways).filter(|(_, ways)| !ways.is_zero());
        let running = fruitful.map(|(start, ways)| {
            total += ways;
            (start, total.clone())
        });
        Ok(Positions { starts: running.collect(), total, parts, kept })
    }
}

/// A bound on the bytes of a path.
fn path_bytes(model: &Model) -> f64 {
    let cells = model.longest_path().min(model.grid().area()) + 1.0;
    200.0 + cells * (32.0 + 16.0 * model.rules.choices.len() as f64)
}

impl Positions {
    /// How many paths may be asked for together.
    pub fn most_at_once(model: &Model, limits: &Limits) -> usize {
        ((limits.memory as f64 / 8.0).min(6e7) / path_bytes(model)).max(1.0) as usize
    }

    /// For each number, which is below the total, the path that so many others come before.
    pub fn paths(
        &self,
        listing: &Listing,
        model: &Model,
        positions: Vec<UBig>,
        meter: &Meter,
    ) -> Result<Vec<Trail>> {
        let sweep = Sweep { model, shape: &listing.shape };
        let walker = |position: UBig| {
            let place = self.starts.partition_point(|(_, so_far)| *so_far <= position);
            let before = self.starts[..place].last().map(|(_, so_far)| so_far.clone());
            let (start, position) =
                (self.starts[place].0, Some(position - before.unwrap_or_default()));
            let mut walker =
                Walker { here: (start.cell, start.state), position, trail: begin(&sweep, start)? };
            walker.arrive(&sweep).map(|()| walker)
        };
        let mut walkers: Vec<Walker> = positions.into_iter().map(walker).collect::<Result<_>>()?;
        let descent = Descent { sweep, parts: self.parts, meter };
        match self.kept {
            Kept::Lines(ref kept) => descent.through(&sweep, kept, &mut walkers),
            Kept::Diagonals(rectangle, ref kept) => {
                descent.through(&Diagonals { sweep, rectangle }, kept, &mut walkers)
            }
        }?;
        Ok(walkers.into_iter().map(|walker| walker.trail).collect())
    }
}

/// The checkpoints, and the ways from each start.
fn first_pass<R: Ranker>(
    ranker: &R,
    starts: &[Start],
    parts: i64,
    meter: &Meter,
) -> Result<(Checkpoints<R::Front>, Vec<UBig>)> {
    let around = Rectangle::around(starts.iter().map(|start| Rectangle::of(start.cell)));
    let mut waiting: Vec<_> =
        starts.iter().zip(0..).map(|(start, place)| (ranker.line_of(start.cell), place)).collect();
    waiting.sort_unstable();
    let Some(&(first, _)) = waiting.first() else { return Ok(Default::default()) };
    let mut ways = vec![UBig::ZERO; starts.len()];
    let mut advance = |front: &mut R::Front, line: i64| {
        while let Some((line, place)) = waiting.pop_if(|(own, _)| *own >= line) {
            ranker.advance(front, line, around, meter)?;
            let start: &Start = &starts[place];
            ways[place] = ranker.ways(front, start.cell, start.state);
        }
        ranker.advance(front, line, around, meter)
    };
    let mut front = ranker.begin()?;
    let kept = cut(ranker, &mut front, first..ranker.lines(), parts, &mut advance)?;
    advance(&mut front, first)?;
    Ok((kept, ways))
}

/// Takes a front from the end of some lines through their parts, and keeps it for each.
fn cut<R: Ranker>(
    ranker: &R,
    front: &mut R::Front,
    lines: Range<i64>,
    parts: i64,
    mut advance: impl FnMut(&mut R::Front, i64) -> Result<()>,
) -> Result<Checkpoints<R::Front>> {
    let (length, mut kept) = ((lines.end - lines.start + parts - 1) / parts, Vec::new());
    let mut end = lines.end;
    while end > lines.start {
        let part = (end - length).max(lines.start)..end;
        let is_one_line = part.start + 1 == end;
        advance(front, if is_one_line { part.start } else { end })?;
        end = part.start;
        kept.push((part, if is_one_line { front.clone() } else { ranker.checkpoint(front) }));
    }
    kept.reverse();
    Ok(kept)
}

struct Descent<'a> {
    sweep: Sweep<'a>,
    parts: i64,
    meter: &'a Meter,
}

impl Descent<'_> {
    fn through<R: Ranker>(
        &self,
        ranker: &R,
        kept: &Checkpoints<R::Front>,
        walkers: &mut [Walker],
    ) -> Result<()> {
        for (lines, front) in kept {
            let is_due = |walker: &Walker| {
                walker.position.is_some() && ranker.turn_of(walker.here.0) < lines.end
            };
            if lines.start + 1 == lines.end {
                for walker in &mut *walkers {
                    while is_due(walker) {
                        self.step(ranker, front, walker)?;
                    }
                }
                continue;
            }
            let cells = walkers.iter().filter(|walker| is_due(walker)).map(|walker| walker.here.0);
            let around = Rectangle::around(cells.map(Rectangle::of));
            if !around.is_empty() {
                let advance =
                    |front: &mut R::Front, line| ranker.advance(front, line, around, self.meter);
                let finer = cut(ranker, &mut front.clone(), lines.clone(), self.parts, advance)?;
                self.through(ranker, &finer, walkers)?;
            }
        }
        Ok(())
    }

    fn step<R: Ranker>(&self, ranker: &R, front: &R::Front, walker: &mut Walker) -> Result<()> {
        let (mut position, mut steps) = (walker.position.take().unwrap_or_default(), Vec::new());
        self.meter.spend(150.0 + 4.0 * word_length(&position) as f64)?;
        let mut ways = onward(&self.sweep, walker.here, &mut steps)?;
        // The position is below the ways from here, so the last step need not be asked for its own.
        let last = ways.next_back().expect("a path that has not ended goes on");
        let earlier = ways.find(|way| {
            let ways = ranker.ways(front, way.step.to, way.state);
            let is_among = position < ways;
            if !is_among {
                position -= ways;
            }
            is_among
        });
        walker.here = extend(&self.sweep, &mut walker.trail, walker.here, earlier.unwrap_or(last))?;
        walker.position = Some(position);
        walker.arrive(&self.sweep)
    }
}

impl Walker {
    /// The path that ends here comes before all that go on.
    fn arrive(&mut self, sweep: &Sweep) -> Result<()> {
        if may_end(sweep, self.here)? {
            let going_on = self.position.take().filter(|position| !position.is_zero());
            self.position = going_on.map(|position| position - UBig::ONE);
        }
        Ok(())
    }
}
