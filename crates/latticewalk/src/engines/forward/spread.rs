//! The paths into one state, counted by the value of a sum: a polynomial, in one flat list of words.

use dashu_int::UBig;
use smallvec::SmallVec;

use super::residue::add_residues;
use super::room::Room;
use crate::Result;
use crate::addresses::saturated;

/// The counts for the values `low`, `low + stride` and so on.
#[derive(Clone, Copy, Default, PartialEq)]
struct Shape {
    low: i64,
    /// 0 where there is one value. An area, say, changes only by twos, and so takes half the room.
    stride: i64,
    len: usize,
    /// The words of each count, lowest first. The top bit is clear, so two counts add without overflow.
    width: usize,
}

impl Shape {
    fn value(&self, place: usize) -> i64 {
        self.low + self.stride * place as i64
    }

    /// The least shape that holds both.
    #[inline]
    fn join(self, other: Shape) -> Shape {
        let (low, width) = (self.low.min(other.low), self.width.max(other.width));
        let high = self.value(self.len - 1).max(other.value(other.len - 1));
        let stride = gcd(gcd(self.stride, other.stride), (self.low - other.low).abs());
        Shape { low, stride, len: strides(high - low, stride).saturating_add(1), width }
    }
}

#[inline]
fn gcd(mut one: i64, mut other: i64) -> i64 {
    while other != 0 && one != 1 {
        (one, other) = (other, one % other);
    }
    one
}

/// More than an index can count are more than any spread has, or than there is room for.
#[inline]
fn strides(distance: i64, stride: i64) -> usize {
    saturated(if stride > 1 { distance / stride } else { distance })
}

/// Some neighbouring counts of a spread.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    shape: Shape,
    words: &'a [u64],
}

impl<'a> Stretch<'a> {
    pub fn one_path(value: i64) -> Stretch<'static> {
        Stretch { shape: Shape { low: value, stride: 0, len: 1, width: 1 }, words: &[1] }
    }

    pub fn is_empty(&self) -> bool {
        self.shape.len == 0
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn shifted(self, by: i64) -> Stretch<'a> {
        Stretch { shape: Shape { low: self.shape.low + by, ..self.shape }, ..self }
    }

    /// The counts of the values up to this one, and the others.
    pub fn split_after(self, value: i64) -> (Stretch<'a>, Stretch<'a>) {
        let shape = self.shape;
        let len = match value.saturating_sub(shape.low) {
            ..0 => 0,
            distance => strides(distance, shape.stride).saturating_add(1).min(shape.len),
        };
        (self.part(0, len), self.part(len, shape.len - len))
    }

    fn part(&self, first: usize, len: usize) -> Stretch<'a> {
        let Shape { stride, width, .. } = self.shape;
        let stride = if len > 1 { stride } else { 0 };
        let shape = Shape { low: self.shape.value(first), stride, len, width };
        Stretch { shape, words: &self.words[first * width..][..len * width] }
    }

    /// Each value that some path has, with its count alone.
    pub fn each(self) -> impl Iterator<Item = (i64, Stretch<'a>)> {
        let all =
            (0..self.shape.len).map(move |place| (self.shape.value(place), self.part(place, 1)));
        all.filter(|(_, count)| count.words.iter().any(|&word| word != 0))
    }

    /// Of a single count.
    pub fn number(&self) -> UBig {
        UBig::from_le_bytes(&Vec::from_iter(self.words.iter().flat_map(|word| word.to_le_bytes())))
    }
}

#[derive(Default)]
pub(super) struct Spread {
    shape: Shape,
    words: SmallVec<[u64; 2]>,
}

impl Spread {
    pub fn whole(&self) -> Stretch<'_> {
        Stretch { shape: self.shape, words: &self.words }
    }

    pub fn bytes(&self) -> f64 {
        8.0 * self.words.len() as f64
    }

    /// Takes in more paths, and gives the words that it has gone through.
    #[inline]
    pub fn add(&mut self, more: Stretch, modulus: Option<u64>, room: &Room) -> Result<usize> {
        if more.is_empty() {
            return Ok(0);
        }
        if self.words.is_empty() {
            room.take(8.0 * more.words() as f64)?;
            *self = Spread { shape: more.shape, words: SmallVec::from_slice(more.words) };
            return Ok(more.words());
        }
        let shape = self.shape.join(more.shape);
        let moved = if shape == self.shape { 0 } else { self.reshape(shape, room)? };
        let (own, skip) = self.places_of(more.shape);
        match modulus {
            Some(modulus) if skip == 1 => {
                let pairs = own.iter_mut().zip(more.words);
                pairs.for_each(|(own, &more)| *own = add_residues(*own, more, modulus));
            }
            Some(modulus) => {
                let pairs = own.iter_mut().step_by(skip).zip(more.words);
                pairs.for_each(|(own, &more)| *own = add_residues(*own, more, modulus));
            }
            None => {
                let pairs = own.chunks_mut(skip).zip(more.words.chunks_exact(more.shape.width));
                let tops = pairs
                    .fold(0, |tops, (own, more)| tops | add_words(&mut own[..shape.width], more));
                if tops >> 63 == 1 {
                    self.reshape(Shape { width: shape.width + 1, ..shape }, room)?;
                }
            }
        }
        Ok(moved + more.words())
    }

    /// The words from the first value of a shape that this one holds, and how many lie between its values.
    fn places_of(&mut self, part: Shape) -> (&mut [u64], usize) {
        let Shape { low, stride, width, .. } = self.shape;
        let first = strides(part.low - low, stride) * width;
        (&mut self.words[first..], strides(part.stride, stride).max(1) * width)
    }

    fn reshape(&mut self, shape: Shape, room: &Room) -> Result<usize> {
        room.take(8.0 * shape.len as f64 * shape.width as f64)?;
        let words = SmallVec::from_vec(vec![0; shape.len * shape.width]);
        let old = std::mem::replace(self, Spread { shape, words });
        let ((own, skip), width) = (self.places_of(old.shape), old.shape.width);
        if skip == width {
            own[..old.words.len()].copy_from_slice(&old.words);
        } else {
            let pairs = own.chunks_mut(skip).zip(old.words.chunks_exact(width));
            pairs.for_each(|(own, old)| own[..width].copy_from_slice(old));
        }
        room.free(old.bytes());
        Ok(self.words.len())
    }
}

/// Adds a number that is no longer, and gives the top word.
#[inline(always)]
fn add_words(own: &mut [u64], more: &[u64]) -> u64 {
    let (mut carry, mut top) = (0, 0);
    let (lower, upper) = own.split_at_mut(more.len());
    let mut add = |own: &mut u64, more: u64| {
        let sum = u128::from(*own).wrapping_add(more.into()).wrapping_add(carry);
        (*own, top, carry) = (sum as u64, sum as u64, sum >> 64);
    };
    lower.iter_mut().zip(more).for_each(|(own, &more)| add(own, more));
    upper.iter_mut().for_each(|own| add(own, 0));
    top
}
