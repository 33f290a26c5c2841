//! What an index can reach. With 64 bits that is everything that a limit allows, and all of this
//! compiles to nothing. With 32, as in a browser, `as usize` would cut a larger number short in silence.

const IS_NARROW: bool = usize::BITS < 64;

/// A quarter of all addresses leaves room for the board, and for a list that doubles.
const MOST_BYTES: u64 = 1 << 30;
/// The bits of a product of two such numbers can still be counted.
const MOST_DIGITS: u64 = 300_000_000;

/// The limit on memory that holds where this one is asked for. What is within it can be indexed by the byte.
pub(crate) fn usable_memory(bytes: u64) -> u64 {
    if IS_NARROW { bytes.min(MOST_BYTES) } else { bytes }
}

/// The same for the digits of a number.
pub(crate) fn usable_digits(digits: u64) -> u64 {
    if IS_NARROW { digits.min(MOST_DIGITS) } else { digits }
}

/// Whether so many things can be numbered, with room to add a few such numbers. So many bytes fit too.
#[inline]
pub(crate) fn is_addressable(count: f64) -> bool {
    !IS_NARROW || count <= MOST_BYTES as f64
}

/// A count that is not negative, or the largest index, for comparing with a length.
#[inline]
pub(crate) fn saturated(count: i64) -> usize {
    usize::try_from(count as u64).unwrap_or(usize::MAX)
}
