//! The kinds of number that a sweep can fill its table with.

use dashu_int::UBig;

use crate::Integer;
use crate::model::Model;
use crate::numbers::word_length;

/// A modulus that suits [`Modular`].
pub(super) fn word_modulus(model: &Model) -> Option<u64> {
    Some(model.modulus.as_ref()?.to_i64()? as u64)
}

pub(super) trait Algebra {
    type Value: Clone + Default + PartialEq;
    /// No path, which for a count is 0.
    fn nothing(&self) -> Self::Value {
        Self::Value::default()
    }
    /// The path that ends at once, at this cost.
    fn ending(&self, cost: i64) -> Self::Value;
    /// Takes in the paths of `onward`, each dearer by `cost`, and tells whether they are strictly better.
    fn include(&self, total: &mut Self::Value, onward: &Self::Value, cost: i64) -> bool;
    /// The words of a value, for the meter.
    fn words(_: &Self::Value) -> usize {
        1
    }
}

/// Counts below a modulus of at most 2^63.
pub(super) struct Modular(pub u64);

impl Algebra for Modular {
    type Value = u64;

    fn ending(&self, _: i64) -> u64 {
        1 % self.0
    }

    #[inline(always)]
    fn include(&self, total: &mut u64, onward: &u64, _: i64) -> bool {
        let sum = total.wrapping_add(*onward);
        *total = sum.min(sum.wrapping_sub(self.0));
        false
    }
}

/// Counts that stop at the largest word. Any count below that is exact.
pub(super) struct Saturating;

impl Algebra for Saturating {
    type Value = u64;

    fn ending(&self, _: i64) -> u64 {
        1
    }

    #[inline(always)]
    fn include(&self, total: &mut u64, onward: &u64, _: i64) -> bool {
        *total = total.saturating_add(*onward);
        false
    }
}

/// Counts of any size, reduced if there is a modulus too large for [`Modular`].
pub(super) struct Exact(Option<UBig>);

impl Exact {
    pub fn of(model: &Model) -> Exact {
        Exact(model.modulus.as_ref().map(Integer::magnitude))
    }
}

impl Algebra for Exact {
    type Value = UBig;

    fn ending(&self, _: i64) -> UBig {
        UBig::ONE
    }

    fn words(value: &UBig) -> usize {
        word_length(value)
    }

    #[inline]
    fn include(&self, total: &mut UBig, onward: &UBig, _: i64) -> bool {
        *total += onward;
        if let Some(modulus) = self.0.as_ref().filter(|modulus| *total >= **modulus) {
            *total -= modulus;
        }
        false
    }
}

/// Least costs, proven to stay far from [`Least::NONE`], which is never added to.
pub(super) struct Least;

impl Least {
    pub const NONE: i64 = i64::MAX;
}

impl Algebra for Least {
    type Value = i64;

    fn nothing(&self) -> i64 {
        Least::NONE
    }

    fn ending(&self, cost: i64) -> i64 {
        cost
    }

    #[inline(always)]
    fn include(&self, total: &mut i64, onward: &i64, cost: i64) -> bool {
        let through = if *onward == Least::NONE { Least::NONE } else { onward.wrapping_add(cost) };
        let better = through < *total;
        *total = through.min(*total);
        better
    }
}

/// The least cost, and a count of the paths that have it.
pub(super) struct Tied<Counts>(pub Counts);

impl<Counts: Algebra> Algebra for Tied<Counts> {
    type Value = (i64, Counts::Value);

    fn nothing(&self) -> Self::Value {
        (Least::NONE, self.0.nothing())
    }

    fn ending(&self, cost: i64) -> Self::Value {
        (cost, self.0.ending(0))
    }

    #[inline(always)]
    fn include(&self, (least, ties): &mut Self::Value, onward: &Self::Value, cost: i64) -> bool {
        if onward.0 == Least::NONE {
            return false;
        }
        let through = onward.0.wrapping_add(cost);
        if through == *least {
            self.0.include(ties, &onward.1, 0);
        }
        let better = through < *least;
        if better {
            *least = through;
            ties.clone_from(&onward.1);
        }
        better
    }
}
