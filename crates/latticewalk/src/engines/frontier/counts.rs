//! The number of ways to finish a path from each state.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashu_int::UBig;

use super::layer::Layer;
use super::links::Link;
use crate::limits::{Cost, Meter};
use crate::{Integer, Result};

pub(super) struct Counts<'m> {
    modulus: Option<&'m Integer>,
    /// The modulus, if each sum can be reduced in one word.
    small_modulus: Option<u64>,
    /// The words of each count, lowest first. They grow with the counts.
    limbs: usize,
    /// The counts at the frontier in hand.
    onward: Vec<u64>,
    spare: Vec<u64>,
    /// Every bit that is set in the last limb of some count.
    top: u64,
}

impl<'m> Counts<'m> {
    pub fn new(modulus: Option<&'m Integer>, counts: &[UBig]) -> Counts<'m> {
        let small_modulus = modulus.and_then(Integer::to_i64).map(|modulus| modulus as u64);
        let (onward, spare) = (Vec::new(), Vec::new());
        let mut all = Counts { modulus, small_modulus, limbs: 1, onward, spare, top: 0 };
        all.replace(counts);
        all
    }

    pub fn all(&self) -> Vec<UBig> {
        let bytes = |count: &[u64]| count.iter().flat_map(|limb| limb.to_le_bytes()).collect();
        self.onward
            .chunks(self.limbs)
            .map(bytes)
            .map(|all: Vec<u8>| UBig::from_le_bytes(&all))
            .collect()
    }

    pub fn replace(&mut self, counts: &[UBig]) {
        let modulus = self.modulus.map(Integer::magnitude);
        let reduced =
            |count: &UBig| modulus.as_ref().map_or(count.clone(), |modulus| count % modulus);
        let counts: Vec<_> = counts.iter().map(|count| reduced(count).to_le_bytes()).collect();
        self.limbs = counts.iter().map(|bytes| bytes.len().div_ceil(8)).fold(1, usize::max);
        self.onward = vec![0; counts.len() * self.limbs];
        for (limbs, bytes) in self.onward.chunks_mut(self.limbs).zip(&counts) {
            for (limb, bytes) in limbs.iter_mut().zip(bytes.chunks(8)) {
                *limb = bytes.iter().rfold(0, |limb, &byte| limb << 8 | u64::from(byte));
            }
        }
        self.top = top_bits(&self.onward, self.limbs);
    }

    /// Moves the frontier back by one cell. Where there are `marks`, only the links that they name count.
    pub fn take_in(&mut self, layer: &Layer, marks: &mut [u8], meter: &Meter) -> Result<()> {
        let [own_totals, onward_totals] = layer.totals();
        let len = layer.states * own_totals;
        self.make_room(layer.fan * onward_totals, len, meter)?;
        // The links that lead nowhere read these.
        resize(&mut self.onward, |len| len + onward_totals * self.limbs);
        let mut own = std::mem::take(&mut self.spare);
        resize(&mut own, |_| len * self.limbs);
        let (top, is_plain) = (AtomicU64::new(0), layer.change.is_none() && marks.is_empty());
        let gather = |links: &[Link], own: &mut [u64], marks: &mut [u8]| {
            match (is_plain, self.small_modulus, self.limbs) {
                (true, Some(modulus), _) => self.gather_residues(layer.fan, modulus, links, own),
                (true, None, 1) => self.gather_plain::<1>(layer.fan, links, own),
                (true, None, 2) => self.gather_plain::<2>(layer.fan, links, own),
                (true, None, 3) => self.gather_plain::<3>(layer.fan, links, own),
                (true, None, 4) => self.gather_plain::<4>(layer.fan, links, own),
                _ => self.gather(layer, links, own, marks),
            }
            top.fetch_or(top_bits(own, self.limbs), Relaxed);
        };
        layer.fill(&mut own, marks, &gather, meter)?;
        (self.spare, self.top) = (std::mem::replace(&mut self.onward, own), top.into_inner());
        Ok(())
    }

    /// Makes sure that a sum of so many counts fits, for a frontier of `len` of them.
    fn make_room(&mut self, terms: usize, len: usize, meter: &Meter) -> Result<()> {
        if self.modulus.is_some_and(|modulus| self.limbs as u64 > modulus.bits() / 32 + 2) {
            self.replace(&self.all());
        }
        let may_carry = self.top.saturating_add(1).checked_mul(terms as u64).is_none();
        let (narrow, counts) = (self.limbs, self.onward.len() / self.limbs);
        self.limbs += usize::from(may_carry && self.small_modulus.is_none());
        meter.require(&Cost::new(0.0, (8 * self.limbs) as f64 * (counts + len) as f64))?;
        if self.limbs > narrow {
            resize(&mut self.onward, |_| counts * self.limbs);
            for count in (0..counts).rev() {
                self.onward.copy_within(count * narrow..(count + 1) * narrow, count * self.limbs);
                self.onward[count * self.limbs + narrow] = 0;
            }
        }
        Ok(())
    }

    /// `own[state][total]` is the sum of `onward[link][next total]` over the state's links.
    fn gather(&self, layer: &Layer, links: &[Link], own: &mut [u64], marks: &[u8]) {
        let ([own_totals, onward_totals], limbs) = (layer.totals(), self.limbs);
        own.fill(0);
        for (state, links) in links.chunks(layer.fan).enumerate() {
            for (slot, link) in links.iter().enumerate() {
                for &[total, next] in layer.pairs(link.way) {
                    let entry = state * own_totals + total as usize;
                    if marks.get(entry).is_none_or(|marks| marks >> slot & 1 == 1) {
                        let onward = link.to as usize * onward_totals + next as usize;
                        let own = &mut own[entry * limbs..][..limbs];
                        add(own, &self.onward[onward * limbs..][..limbs]);
                        own[0] =
                            self.small_modulus.map_or(own[0], |modulus| reduce(own[0], modulus));
                    }
                }
            }
        }
    }

    /// The same without totals and marks.
    fn gather_plain<const LIMBS: usize>(&self, fan: usize, links: &[Link], own: &mut [u64]) {
        let onward = self.onward.as_chunks::<LIMBS>().0;
        for (own, links) in own.as_chunks_mut::<LIMBS>().0.iter_mut().zip(links.chunks_exact(fan)) {
            let mut sum = onward[links[0].to as usize];
            add(&mut sum, &onward[links[1].to as usize]);
            links[2..].iter().for_each(|link| add(&mut sum, &onward[link.to as usize]));
            *own = sum;
        }
    }

    fn gather_residues(&self, fan: usize, modulus: u64, links: &[Link], own: &mut [u64]) {
        let add = |sum: u64, link: &Link| {
            reduce(sum.wrapping_add(self.onward[link.to as usize]), modulus)
        };
        for (own, links) in own.iter_mut().zip(links.chunks_exact(fan)) {
            *own = links[2..].iter().fold(add(self.onward[links[0].to as usize], &links[1]), add);
        }
    }
}

fn top_bits(counts: &[u64], limbs: usize) -> u64 {
    counts.chunks_exact(limbs).fold(0, |top, count| top | count.last().unwrap_or(&0))
}

/// Without the slack that a vector usually takes when it grows. New entries are 0.
pub(super) fn resize<T: Clone + Default>(numbers: &mut Vec<T>, len: impl FnOnce(usize) -> usize) {
    let len = len(numbers.len());
    numbers.reserve_exact(len.saturating_sub(numbers.len()));
    numbers.resize(len, T::default());
}

#[inline(always)]
fn add(sum: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (limb, &more) in sum.iter_mut().zip(more) {
        let wide = u128::from(*limb) + u128::from(more) + carry;
        (*limb, carry) = (wide as u64, wide >> 64);
    }
}

#[inline(always)]
fn reduce(sum: u64, modulus: u64) -> u64 {
    sum.min(sum.wrapping_sub(modulus))
}
