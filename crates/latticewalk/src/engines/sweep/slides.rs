//! Totals along the rays of slides, so that a slide costs a sweep about one step instead of many.
//!
//! A slide without bounds keeps one running total: `ray[cell] = landing[next] + ray[next]`. A
//! bounded one keeps, at each cell, the total of a stretch ahead whose length is skew binary (1, 3,
//! 7, ...). Any range of lengths is then a logarithmic number of stretches, with no subtraction,
//! so it serves best values as well as counts.

use super::algebra::Algebra;
use crate::error::Result;
use crate::model::Model;
use crate::term::Point;
use crate::terrain::{Move, Slide};

pub(super) struct Ray<'m, A: Algebra> {
    unit: Point,
    slide: &'m Slide,
    states: usize,
    /// For each slot of the sweep and each state: sliding one cell, and sliding along the stretch.
    /// Only the second is kept for a slide without bounds.
    landings: Vec<A::Value>,
    totals: Vec<A::Value>,
    /// For each slot: the open cells ahead, and the length of the stretch.
    lengths: Vec<(i64, i64)>,
}

impl<'m, A: Algebra> Ray<'m, A> {
    /// `None` for a move that does not slide.
    pub fn new(algebra: &A, each: &'m Move, slots: usize, states: usize) -> Option<Ray<'m, A>> {
        let slide = each.slide.as_ref()?;
        let bounded = if slide.is_free() { 0 } else { slots };
        let [landings, totals] =
            [bounded, slots].map(|slots| vec![algebra.nothing(); slots * states]);
        let lengths = vec![(0, 0); bounded];
        Some(Ray { unit: each.unit, slide, states, landings, totals, lengths })
    }

    /// Adds the slides from `cell` to `own`. `landing` is what sliding one cell is worth in each
    /// state, unless that cell is closed, and is used up.
    pub fn extend(
        &mut self,
        algebra: &A,
        model: &Model,
        cell: Point,
        slot_of: impl Fn(Point) -> usize,
        landing: Option<&mut [A::Value]>,
        own: &mut [A::Value],
    ) -> Result<()> {
        let (slot, unit, states) = (slot_of(cell), self.unit, self.states);
        let ahead = |distance: i64| slot_of(cell + unit.times(distance));
        let add = |into: &mut [A::Value], from: &[A::Value], slot: usize| {
            for (into, from) in into.iter_mut().zip(&from[slot * states..][..states]) {
                algebra.include(into, from, 0);
            }
        };
        let Some(total) = landing else {
            self.totals[slot * states..][..states].fill(algebra.nothing());
            self.lengths.get_mut(slot).into_iter().for_each(|lengths| *lengths = (0, 0));
            return Ok(());
        };
        if self.slide.is_free() {
            add(total, &self.totals, ahead(1));
            add(own, total, 0);
            self.totals[slot * states..][..states].swap_with_slice(total);
            return Ok(());
        }
        self.landings[slot * states..][..states].clone_from_slice(total);
        let (open, next) = self.lengths[ahead(1)];
        // No stretch is longer than the slide, so that the sweep need not keep more lines than that.
        let doubles = next > 0
            && self.slide.reach().is_none_or(|reach| 2 * next < reach)
            && self.lengths[ahead(1 + next)].1 == next;
        if doubles {
            add(total, &self.totals, ahead(1));
            add(total, &self.totals, ahead(1 + next));
        }
        self.totals[slot * states..][..states].swap_with_slice(total);
        self.lengths[slot] = (open + 1, if doubles { 2 * next + 1 } else { 1 });

        let (shortest, longest) = model.terrain.slide_lengths(cell, self.slide)?;
        let (mut passed, longest) = (shortest - 1, longest.min(open + 1));
        while passed < longest {
            let (slot, stretch) = (ahead(passed), self.lengths[ahead(passed)].1);
            let fits = passed + stretch <= longest;
            add(own, if fits { &self.totals } else { &self.landings }, slot);
            passed += if fits { stretch } else { 1 };
        }
        Ok(())
    }
}
