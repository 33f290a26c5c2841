//! The pawn's recurrence modulo a number up to 2^31: `ways[c] += ways[c-1]`, or 0 on a closed cell.
//!
//! The vector version takes a [band](super::band) of rows at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::band::{LANES, above, leaving, seat};
use super::half::Half;
use super::kernel::{Report, in_halves, kernel_cost};
use crate::engines::messages::*;
use crate::engines::{Bid, Solution};
use crate::error::Result;
use crate::model::Model;
use crate::term::Rectangle;

const PARTS: usize = 4;
const BAND: usize = PARTS * LANES;
/// The steps that one word of each row's closed cells serves.
const STRETCH: usize = 64;

pub(super) fn offer(model: &Model, rectangle: Rectangle, modulus: u32) -> Bid<'_> {
    let (rows, columns) = rectangle.size();
    let per_cell = if rows < 2 * BAND || columns < BAND / 2 { 1.5 } else { 0.12 };
    let cost = kernel_cost(model, rectangle.area() * per_cell, 8.0 * columns as f64);
    Bid::new(method_bands(BAND), cost, move |meter| {
        let (halves, level) =
            (Half::both(model.terrain.closed_bits()?, rectangle), meter.limits.level());
        let fill = |&half: &Half, report: Report| last_row(level, half, modulus, report);
        let (above, below) = in_halves(meter, cost.work, &halves, fill)?;
        let crossings = above.into_iter().zip(below.into_iter().rev());
        let ways = crossings.map(|(above, below)| u128::from(u64::from(above) * u64::from(below)));
        Ok(Solution::count(ways.sum::<u128>() % u128::from(modulus)))
    })
}

/// The ways to each cell of a half's last row. With no rows, the way in is above the first cell.
fn last_row(level: Level, half: Half, modulus: u32, report: Report) -> Result<Vec<u32>> {
    let (rows, columns) = (half.share(half.rectangle.size().0), half.rectangle.size().1);
    // A band's last row runs this far behind, and its first row runs past the end.
    let mut padded = vec![0; BAND - 1 + (columns + BAND).next_multiple_of(STRETCH)];
    padded[BAND - 1] = 1 % modulus;
    for first in (0..rows).step_by(BAND) {
        let last = rows.min(first + BAND);
        if last - first == BAND && columns >= BAND / 2 {
            dispatch!(level, simd => band(simd, half, first, modulus, &mut padded));
        } else {
            let ways = &mut padded[BAND - 1..][..columns];
            (first..last).for_each(|row| plain_row(half, row, modulus, ways));
        }
        report((last - first) as f64 / rows as f64)?;
    }
    padded.drain(..BAND - 1);
    padded.truncate(columns);
    Ok(padded)
}

fn plain_row(half: Half, row: usize, modulus: u32, ways: &mut [u32]) {
    let mut left = 0_u32;
    for (chunk, ways) in ways.chunks_mut(64).enumerate() {
        let closed = half.closed_word(row, 64 * chunk as i64);
        for (column, ways) in ways.iter_mut().enumerate() {
            let sum = left.wrapping_add(*ways);
            left = if closed >> column & 1 == 1 { 0 } else { sum.min(sum.wrapping_sub(modulus)) };
            *ways = left;
        }
    }
}

#[inline(always)]
fn band<S: Simd>(simd: S, half: Half, first_row: usize, modulus: u32, padded: &mut [u32]) {
    let (zero, modulus) = (u32x8::splat(simd, 0), u32x8::splat(simd, modulus));
    let mut front = [zero; PARTS];
    for first_step in (0..padded.len() - (BAND - 1)).step_by(STRETCH) {
        let mut closed = [[[0; LANES]; PARTS]; 2];
        for row in (0..BAND).filter(|_| half.closed.is_some()) {
            let word =
                half.closed_word(first_row + row, (first_step as i64).wrapping_sub(row as i64));
            let (part, lane) = seat::<PARTS>(row);
            (closed[0][part][lane], closed[1][part][lane]) = (word as u32, (word >> 32) as u32);
        }
        for (first_step, closed) in [first_step, first_step + 32].into_iter().zip(&closed) {
            let (ways, mut bit) =
                (&mut padded[first_step..][..32 + BAND - 1], u32x8::splat(simd, 1));
            for step in 0..32 {
                let above = above(simd, front, ways[step + BAND - 1]);
                for part in 0..PARTS {
                    let is_open = (u32x8::load_array_ref(simd, &closed[part]) & bit).simd_eq(zero);
                    let sum = front[part] + above[part];
                    front[part] = is_open.select(sum.min(sum - modulus), zero);
                }
                (ways[step], bit) = (leaving(front), bit + bit);
            }
        }
    }
}
