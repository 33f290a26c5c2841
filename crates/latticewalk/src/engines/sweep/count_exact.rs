//! The pawn's recurrence on exact numbers, a diagonal at a time: `ways[r] += ways[r-1]`.
//!
//! A number is cut into 55-bit limbs, four to a vector. A step at most doubles a limb, so eight
//! steps fit in 64 bits before any carry, and are all made in one pass along the diagonal. Meeting
//! on the middle diagonal halves the length of the numbers. The plain version is the general sweep.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::half::Half;
use super::kernel::{Report, in_halves, kernel_cost};
use crate::engines::costs::count_bits;
use crate::engines::{Bid, Solution, messages};
use crate::model::Model;
use crate::numbers::multiplying_work;
use crate::term::Rectangle;
use crate::{Integer, Result};

const LIMB_BITS: u32 = 55;
const STEPS_BETWEEN_CARRIES: usize = 8;

/// Four limbs of a number, the highest first.
type Limbs = [u64; 4];

/// For a byte of closed cells, a mask for each step that keeps the ways to an open one.
static MASKS: [[u64; STEPS_BETWEEN_CARRIES]; 256] = {
    let (mut masks, mut index) = ([[0; STEPS_BETWEEN_CARRIES]; 256], 0);
    while index < 256 * STEPS_BETWEEN_CARRIES {
        let (closed, step) = (index / STEPS_BETWEEN_CARRIES, index % STEPS_BETWEEN_CARRIES);
        masks[closed][step] = if closed >> step & 1 == 1 { 0 } else { u64::MAX };
        index += 1;
    }
    masks
};

pub(super) fn offer(model: &Model, rectangle: Rectangle) -> Bid<'_> {
    let (rows, columns) = rectangle.size();
    let (limbs, side) =
        (4.0 + count_bits(model) / 2.0 / f64::from(LIMB_BITS), rows.min(columns) as f64);
    let work =
        rectangle.area() * (1.0 + limbs / 20.0) + (rows + columns) as f64 * (20.0 + 4.0 * limbs);
    let cost = kernel_cost(model, work, 32.0 * limbs * side);
    Bid::new(messages::method_diagonals(), cost, move |meter| {
        let (halves, level) =
            (Half::both(model.terrain.closed_bits()?, rectangle), meter.limits.level());
        let fill = |&half: &Half, report: Report| last_diagonal(level, half, report);
        let (before, after) = in_halves(meter, cost.work, &halves, fill)?;
        let (mut total, watch) = (UBig::ZERO, meter.limits.watch());
        for (before, after) in before.iter().zip(after.iter().rev()) {
            total += before * after;
            watch.pass(multiplying_work(before.bit_len()))?;
        }
        Ok(Solution::count(Integer::from_unsigned(total)))
    })
}

/// The ways to each cell of a half's last diagonal, by its place along the board's shorter side.
fn last_diagonal(level: Level, half: Half, report: Report) -> Result<Vec<UBig>> {
    let (rows, columns) = half.rectangle.size();
    let (side, last) = (rows.min(columns), half.share(rows + columns - 2));
    // The lowest limbs of every place, then the next ones, and so on.
    let mut groups = vec![vec![Limbs::default(); side]];
    groups[0][0][3] = u64::from(!half.is_closed(0, 0));
    let (mut closed, mut first) = (Vec::new(), 1);
    while first <= last {
        let steps =
            if last - first >= STEPS_BETWEEN_CARRIES - 1 { STEPS_BETWEEN_CARRIES } else { 1 };
        let closed_at = |place: usize| {
            if rows <= columns {
                return half.closed_word(place, first as i64 - place as i64) as u8;
            }
            let is_closed =
                |step: usize| first + step >= place && half.is_closed(first + step - place, place);
            (0..steps).fold(0, |bits, step| bits | u8::from(is_closed(step)) << step)
        };
        closed.clear();
        closed.extend((0..side.min(first + steps)).map(closed_at));
        dispatch!(level, simd => match steps {
            1 => advance::<_, 1>(simd, &mut groups, &closed),
            _ => advance::<_, STEPS_BETWEEN_CARRIES>(simd, &mut groups, &closed),
        });
        first += steps;
        report(steps as f64 / (last + STEPS_BETWEEN_CARRIES) as f64)?;
    }
    let limbs_at =
        |place: usize| groups.iter().flat_map(move |group| group[place].into_iter().rev());
    Ok((0..side).map(|place| join_limbs(limbs_at(place))).collect())
}

/// Moves the diagonal on by `STEPS`. `closed` has a bit for each of them, for the places in reach.
#[inline(always)]
fn advance<S: Simd, const STEPS: usize>(simd: S, groups: &mut Vec<Vec<Limbs>>, closed: &[u8]) {
    let (mut carries, low_bits) = (vec![0; closed.len()], u64x4::splat(simd, (1 << LIMB_BITS) - 1));
    for group in groups.iter_mut() {
        // The place before, as it stood at each step.
        let mut before = [u64x4::splat(simd, 0); STEPS];
        for ((limbs, carry), &closed) in group.iter_mut().zip(&mut carries).zip(closed) {
            let mut ways = u64x4::load_array_ref(simd, limbs);
            for (before, &mask) in before.iter_mut().zip(&MASKS[usize::from(closed)]) {
                (ways, *before) = ((ways + *before) & u64x4::splat(simd, mask), ways);
            }
            // A carry moves only one limb on, so a limb stays below 2^55 + 2^9, and 2^8 times that fits.
            let high = ways >> LIMB_BITS;
            ((ways & low_bits) + high.slide::<1>(u64x4::splat(simd, *carry))).store_array(limbs);
            *carry = high[0];
        }
    }
    if carries.iter().any(|&carry| carry != 0) {
        carries.resize(groups[0].len(), 0);
        groups.push(carries.into_iter().map(|carry| [0, 0, 0, carry]).collect());
    }
}

/// The number with these limbs, the lowest first.
fn join_limbs(limbs: impl Iterator<Item = u64>) -> UBig {
    let (mut bytes, mut pending, mut bits) = (Vec::new(), 0_u128, 0);
    for limb in limbs {
        (pending, bits) = (pending + (u128::from(limb) << bits), bits + LIMB_BITS);
        if bits >= 64 {
            bytes.extend((pending as u64).to_le_bytes());
            (pending, bits) = (pending >> 64, bits - 64);
        }
    }
    bytes.extend(pending.to_le_bytes());
    UBig::from_le_bytes(&bytes)
}
