//! What is read off a table on the way: the paths that end on each goal with each value.

use std::collections::BTreeMap;
use std::ops::Bound;

use dashu_int::UBig;
use foldhash::HashSet;

use super::room::Room;
use crate::limits::Meter;
use crate::numbers::word_length;
use crate::term::Point;
use crate::{Integer, Result};

/// A goal, or `None` for all goals together.
pub(crate) type Goal = Option<Point>;

#[derive(Default)]
pub(crate) struct Ledger {
    pub(super) is_by_goal: bool,
    /// The only entries that will be read, where those are known.
    wanted: Option<HashSet<(Goal, Integer)>>,
    /// An entry exists exactly if some path has it. Its count is right modulo the problem's modulus.
    counts: BTreeMap<Goal, BTreeMap<Integer, UBig>>,
}

impl Ledger {
    pub fn new(is_by_goal: bool, wanted: Option<HashSet<(Goal, Integer)>>) -> Ledger {
        Ledger { is_by_goal, wanted, counts: BTreeMap::new() }
    }

    pub(super) fn wants(&self, cell: Point, value: &Integer) -> bool {
        let goal = self.is_by_goal.then_some(cell);
        self.wanted.as_ref().is_none_or(|wanted| wanted.contains(&(goal, value.clone())))
    }

    pub(super) fn add(
        &mut self,
        cell: Point,
        value: Integer,
        count: UBig,
        room: &Room,
    ) -> Result<()> {
        let entries = self.counts.entry(self.is_by_goal.then_some(cell)).or_default();
        let (key, total) = (value.bits() / 8, entries.entry(value).or_default());
        let words = word_length(&count).saturating_sub(word_length(total));
        room.take(8.0 * words as f64 + if total.is_zero() { 150.0 + key as f64 } else { 0.0 })?;
        *total += count;
        Ok(())
    }

    /// Each value with its count, ascending, where goals are not told apart.
    pub(super) fn into_entries(mut self) -> BTreeMap<Integer, UBig> {
        self.counts.remove(&None).unwrap_or_default()
    }

    /// The paths to a goal whose values lie between two ends, where those are given.
    pub fn total(&self, goal: Goal, ends: [Option<&Integer>; 2], meter: &Meter) -> Result<Integer> {
        let [from, until] = ends.map(|end| end.map_or(Bound::Unbounded, Bound::Included));
        let is_empty = matches!(ends, [Some(low), Some(high)] if low > high);
        let (entries, mut total) = (self.counts.get(&goal).filter(|_| !is_empty), UBig::ZERO);
        for (_, count) in entries.into_iter().flat_map(|all| all.range((from, until))) {
            meter.spend(20.0 + word_length(count) as f64)?;
            total += count;
        }
        Ok(Integer::from_unsigned(total))
    }
}
