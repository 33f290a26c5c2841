//! The states that a walker carries and the choices that it makes: their bounds, and what it may pick.

use smallvec::SmallVec;

use super::stated::{Choice, Conditions};
use super::tracker::{Carried, Forgetting, Tracker};
use crate::addresses::saturated;
use crate::spec::{Fold, Operator, When};
use crate::term::{Bounds, Caption, Head, Interval, Moment, Term, World};
use crate::{Error, Integer, Result, messages};

/// The most ways to choose on one cell.
const MOST_PICKS: usize = 1_000_000;
/// The rounds in which the bounds on states grow by themselves, before they are made to leap.
const PATIENT_ROUNDS: usize = 4;

/// A number for each choice.
pub(crate) type Picked = SmallVec<[i64; 2]>;

/// The ways to choose on one cell. Without choices there is one, which is empty.
pub(crate) struct Menu {
    /// The lowest number of each choice, and how many it has.
    ranges: SmallVec<[(i64, usize); 2]>,
    pub len: usize,
}

impl Menu {
    /// The one way, with 0 for each choice.
    #[inline]
    pub fn zeros(choices: usize) -> Menu {
        Menu { ranges: SmallVec::from_elem((0, 1), choices), len: 1 }
    }

    pub fn at(choices: &[Choice], world: &World, moment: &Moment) -> Result<Menu> {
        let (mut ranges, mut len) = (SmallVec::new(), 1_usize);
        let ends = |Choice { range: [low, high], clause, .. }: &Choice| {
            let end = |end: &Term| end.evaluate(world, moment).map_err(clause.blame());
            Ok((end(low)?, end(high)?))
        };
        let ends: SmallVec<[_; 2]> = choices.iter().map(ends).collect::<Result<_>>()?;
        if ends.iter().any(|(low, high)| high < low) {
            return Ok(Menu { ranges, len: 0 });
        }
        for ((low, high), Choice { clause, .. }) in ends.into_iter().zip(choices) {
            let refuse = |reason| Error::too_large(reason).at(clause.whole());
            let count = saturated((&high - &low + Integer::ONE).nearest_word());
            len = len.saturating_mul(count);
            if len > MOST_PICKS {
                return Err(refuse(messages::too_many_choices(MOST_PICKS)));
            }
            let low = high.to_i64().and(low.to_i64());
            ranges.push((low.ok_or_else(|| refuse(messages::choice_too_large()))?, count));
        }
        Ok(Menu { ranges, len })
    }

    /// The way that `place` others come before.
    #[inline]
    pub fn pick(&self, mut place: usize) -> Picked {
        let mut picked = Picked::from_elem(0, self.ranges.len());
        for (number, &(low, count)) in picked.iter_mut().zip(&self.ranges).rev() {
            *number = low + (place % count) as i64;
            place /= count;
        }
        picked
    }

    #[inline]
    pub fn picks(&self) -> impl Iterator<Item = Picked> + '_ {
        (0..self.len).map(|place| self.pick(place))
    }

    pub fn offers(&self, picked: &[i64]) -> bool {
        let has = |(&(low, count), &number): (&(i64, usize), &i64)| {
            low <= number && number.abs_diff(low) < count as u64
        };
        self.len > 0 && self.ranges.iter().zip(picked).all(has)
    }
}

/// A tracker for each state. `bounds` learns of the states and the choices.
pub(super) fn trackers(
    conditions: &Conditions,
    world: &World,
    bounds: &mut Bounds,
) -> Result<Vec<Tracker>> {
    if conditions.states.is_empty() && conditions.choices.is_empty() {
        return Ok(Vec::new());
    }
    let kept = Analysis::new(conditions, bounds).kept(bounds);
    let mut trackers = Vec::new();
    let seen = advance(conditions, &kept, bounds);
    for (index, state) in conditions.states.iter().enumerate() {
        let start = bounds.of(&Term::constant(state.start.clone()));
        let carried = Carried {
            start: world.numbers.encode(state.start.clone())?,
            values: kept[index].count(),
            first: start.reach(),
            drift: drift(&state.next, index, bounds),
        };
        trackers.push(Tracker {
            fold: Fold::Last,
            term: state.next.clone(),
            forgetting: Forgetting::Exact,
            each: seen[index].join(start),
            caption: Caption::plain(&state.name),
            carried: Some(carried),
        });
    }
    // Rules see a state before they turn it away.
    bounds.registers = trackers.iter().map(|tracker| tracker.each).collect();
    Ok(trackers)
}

/// The bounds on the next states, from those on the old ones. It sets the bounds on the choices.
fn advance(conditions: &Conditions, old: &[Interval], bounds: &mut Bounds) -> Vec<Interval> {
    bounds.registers = old.to_vec();
    let choice = |Choice { range: [low, high], .. }: &Choice| {
        let (low, high) = (bounds.of(low).low, bounds.of(high).high);
        let range = Interval::new(low.min(high), high);
        if conditions.skip_start { range.join(Interval::ZERO) } else { range }
    };
    bounds.choices = conditions.choices.iter().map(choice).collect();
    conditions.states.iter().map(|state| bounds.of(&state.next)).collect()
}

/// Finds intervals that hold every state with which a path can go on.
struct Analysis<'a> {
    conditions: &'a Conditions,
    /// The states before the first cell and on it, where `allow` does not look.
    first: Vec<Interval>,
    /// What the rules leave to each state after that.
    allowed: Vec<Interval>,
    /// Where an end that keeps moving leaps to, ascending.
    marks: Vec<i128>,
}

impl<'a> Analysis<'a> {
    fn new(conditions: &'a Conditions, bounds: &mut Bounds) -> Analysis<'a> {
        let mut allowed = vec![Interval::ANYTHING; conditions.states.len()];
        let mut allowed_first = allowed.clone();
        for rule in conditions.rules.iter().filter(|rule| rule.when != When::AtTheEnd) {
            for (state, left) in bounds.implied(&rule.term, true) {
                allowed[state] = allowed[state].meet(left);
                if rule.when == When::EachCell {
                    allowed_first[state] = allowed_first[state].meet(left);
                }
            }
        }
        let starts = conditions.states.iter().map(|state| Term::constant(state.start.clone()));
        let starts: Vec<Interval> = starts.map(|start| bounds.of(&start)).collect();
        let first = joined(&starts, &advance(conditions, &starts, bounds), &allowed_first);
        let parts = conditions.states.iter().flat_map(|state| state.next.parts());
        let numbers =
            parts.filter_map(|part| part.as_constant()?.to_i64()).take(100).map(i128::from);
        let mut marks: Vec<i128> =
            numbers.flat_map(|number| [number - 1, number, number + 1]).collect();
        marks.extend((0..64).flat_map(|bits| [(1 << bits) - 1, -(1 << bits)]));
        marks.extend([Interval::ANYTHING.low, Interval::ANYTHING.high]);
        marks.sort_unstable();
        Analysis { conditions, first, allowed, marks }
    }

    /// Any intervals that one more cell leads back into are right, by induction along the path. So
    /// are those that they then lead to, which takes back what a leap overshot.
    fn kept(&self, bounds: &mut Bounds) -> Vec<Interval> {
        let mut after = |kept: &[Interval]| {
            joined(&self.first, &advance(self.conditions, kept, bounds), &self.allowed)
        };
        let mut kept = self.first.clone();
        for round in 0.. {
            let next = after(&kept);
            if next.iter().zip(&kept).all(|(next, kept)| next.join(*kept) == *kept) {
                break;
            }
            for (kept, next) in kept.iter_mut().zip(next) {
                let leapt = if round < PATIENT_ROUNDS { next } else { self.leap(*kept, next) };
                *kept = kept.join(leapt);
            }
        }
        let narrower = after(&kept);
        after(&narrower)
    }

    fn leap(&self, kept: Interval, next: Interval) -> Interval {
        let below = self.marks[self.marks.partition_point(|&mark| mark <= next.low) - 1];
        let above = self.marks[self.marks.partition_point(|&mark| mark < next.high)];
        let low = if next.low < kept.low { below } else { kept.low };
        Interval::new(low, if next.high > kept.high { above } else { kept.high })
    }
}

/// `known`, with the part of `new` that is allowed.
fn joined(known: &[Interval], new: &[Interval], allowed: &[Interval]) -> Vec<Interval> {
    let parts = new.iter().zip(allowed).map(|(new, allowed)| new.meet(*allowed));
    known
        .iter()
        .zip(parts)
        .map(|(known, part)| if part.is_empty() { *known } else { known.join(part) })
        .collect()
}

/// How much larger a state's magnitude can become on one cell.
fn drift(next: &Term, state: usize, bounds: &Bounds) -> f64 {
    let of = |index: usize| drift(&next.arguments[index], state, bounds);
    let reach = |index: usize| bounds.of(&next.arguments[index]).reach();
    let by_form = match next.head {
        Head::State(other) if other == state => 0.0,
        Head::Binary(Operator::Add | Operator::Subtract) => {
            (of(0) + reach(1)).min(reach(0) + of(1))
        }
        Head::Binary(Operator::Min | Operator::Max) => of(0).max(of(1)),
        Head::If => of(1).max(of(2)),
        Head::Absolute => of(0),
        _ => f64::INFINITY,
    };
    by_form.min(bounds.of(next).reach())
}
