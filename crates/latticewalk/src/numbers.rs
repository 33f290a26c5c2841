//! Arithmetic on large numbers that more than one part of the solver needs.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::random::Random;

/// Multiplies neighbours in rounds, so that factors are always of a size. `pace` hears of the work.
pub(crate) fn paced_product<E>(
    mut factors: Vec<UBig>,
    pace: impl Fn(f64) -> Result<(), E>,
) -> Result<UBig, E> {
    let multiply =
        |pair: &[UBig]| pace(multiplying_work(pair[0].bit_len())).map(|()| pair.iter().product());
    while factors.len() > 1 {
        factors = factors.chunks(2).map(multiply).collect::<Result<_, E>>()?;
    }
    Ok(factors.pop().unwrap_or(UBig::ONE))
}

/// The length in words of 64 bits, whatever the platform's are, so that work is the same on all.
#[inline]
pub(crate) fn word_length(number: &UBig) -> usize {
    size_of_val(number.as_words()).div_ceil(8)
}

/// Roughly what it takes to multiply two numbers of this many bits.
pub(crate) fn multiplying_work(bits: usize) -> f64 {
    let words = bits as f64 / 64.0;
    30.0 + 8.0 * words * words.sqrt()
}

/// An exactly uniform number below a positive bound. It is built from bytes, so that the draw does
/// not depend on the platform's word size.
pub(crate) fn uniform_below(bound: &UBig, random: &mut Random) -> UBig {
    let bits = bound.bit_len();
    loop {
        let bytes: Vec<u8> =
            (0..bits.div_ceil(64)).flat_map(|_| random.next_u64().to_le_bytes()).collect();
        let draw = UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bits);
        if draw < *bound {
            return draw;
        }
    }
}

/// The number with these limbs, the lowest first, each worth `2^width` of the one before. A limb may
/// be too large by a carry that is still to be made.
pub(crate) fn join_limbs(limbs: impl Iterator<Item = u64>, width: u32) -> UBig {
    let (mut bytes, mut pending, mut bits) = (Vec::with_capacity(1000), 0_u128, 0);
    // Nested iterators are much faster when they drive the loop.
    limbs.for_each(|limb| {
        (pending, bits) = (pending.wrapping_add(u128::from(limb) << (bits % 64)), bits + width);
        if bits >= 64 {
            bytes.extend_from_slice(&(pending as u64).to_le_bytes());
            (pending, bits) = (pending >> 64, bits - 64);
        }
    });
    bytes.extend(pending.to_le_bytes());
    UBig::from_le_bytes(&bytes)
}
