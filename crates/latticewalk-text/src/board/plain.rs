//! Reads lines that hold nothing but integers and one kind of separator, 64 bytes at a time.
//!
//! At every byte, as if a number ended there, vector code works out that number's last two digits,
//! the two before them, and so on. Each such *plane* is then compressed to the bytes where a number
//! does end, and a last loop adds up the planes. `number::parse` is the plain version.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Nine planes hold 18 digits, which cannot overflow. A longer number is not plain.
const MOST_PLANES: usize = 9;
/// Separators before a line, so that looking back from any of its bytes stays in bounds.
const MARGIN: usize = 2 * MOST_PLANES + 1;
/// Marks a negative number in the first plane, whose values are below 100.
const NEGATIVE: u8 = 0x80;

/// Collects the cells of plain lines, in 16 bits for as long as every number has four digits.
#[derive(Default)]
pub(super) struct Parser {
    pub short: Vec<i16>,
    pub long: Vec<i64>,
    padded: Vec<u8>,
    planes: [Vec<u8>; MOST_PLANES],
}

/// Runs `$body` with `$cells` bound to the cells so far, whatever their type.
macro_rules! with_cells {
    ($parser:expr, $cells:ident => $body:expr) => {
        if $parser.long.is_empty() {
            let $cells = &$parser.short[..];
            $body
        } else {
            let $cells = &$parser.long[..];
            $body
        }
    };
}
pub(super) use with_cells;

impl Parser {
    pub fn clear(&mut self) {
        self.short.clear();
        self.long.clear();
    }

    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    /// Appends a line's numbers, or returns `false` if the line is not plain.
    pub fn push_line(&mut self, line: &[u8], separator: u8) -> bool {
        let line = line.trim_ascii_end();
        let first_comma = line.iter().take(MARGIN + 1).position(|&byte| byte == b',');
        let spaced = separator == b','
            && first_comma.is_some_and(|comma| line.get(comma + 1) == Some(&b' '));
        let separator = if spaced { b' ' } else { separator };
        self.padded.clear();
        self.padded.extend_from_slice(&[separator; MARGIN]);
        self.padded.extend_from_slice(line);
        self.padded.resize(MARGIN + line.len().next_multiple_of(64) + 1, separator);
        if spaced && !blank_out_commas(line, &mut self.padded[MARGIN..]) {
            return false;
        }
        matches!(separator, b' ' | b'\t' | b',' | b';')
            && dispatch!(Level::new(), simd => self.push_padded(simd, line.len(), separator))
    }

    #[inline(always)]
    fn push_padded<S: Simd>(&mut self, simd: S, length: usize, separator: u8) -> bool {
        if !is_plain(&self.padded[MARGIN - 1..=MARGIN + length], separator) {
            return false;
        }
        if self.long.is_empty()
            && let Some(count) = self.fill_planes(simd, 2)
        {
            let start = self.short.len();
            self.short.resize(start + count, 0);
            let pairs = self.planes[0].iter().zip(&self.planes[1]);
            for (cell, (&low, &high)) in self.short[start..].iter_mut().zip(pairs) {
                let value = i16::from(high) * 100 + i16::from(low & !NEGATIVE);
                *cell = if low & NEGATIVE == 0 { value } else { -value };
            }
            return true;
        }
        for planes in [3, 5, MOST_PLANES] {
            let Some(count) = self.fill_planes(simd, planes) else { continue };
            self.long.extend(self.short.drain(..).map(i64::from));
            let start = self.long.len();
            self.long.resize(start + count, 0);
            for plane in self.planes[..planes].iter().rev() {
                for (cell, &pair) in self.long[start..].iter_mut().zip(plane) {
                    *cell = cell.wrapping_mul(100).wrapping_add(i64::from(pair & !NEGATIVE));
                }
            }
            for (cell, &low) in self.long[start..].iter_mut().zip(&self.planes[0]) {
                *cell = if low & NEGATIVE == 0 { *cell } else { cell.wrapping_neg() };
            }
            return true;
        }
        false
    }

    /// Returns how many numbers there are, or `None` if one has too many digits for the planes.
    #[inline(always)]
    fn fill_planes<S: Simd>(&mut self, simd: S, planes: usize) -> Option<usize> {
        for plane in &mut self.planes[..planes] {
            plane.resize(plane.len().max(self.padded.len() / 2 + 64), 0);
        }
        let zero = u8x64::splat(simd, 0);
        let mut count = 0;
        for block in self.padded.windows(MARGIN + 65).step_by(64) {
            let last = digits(simd, block, MARGIN);
            let ends = last.simd_lt(10) & digits(simd, block, MARGIN + 1).simd_gt(9);
            // The lanes whose number goes back at least as far as the byte being looked at.
            let (mut inside, mut negative, mut lowest) = (ends, last.simd_ne(last), zero);
            for plane in 0..planes {
                let ones = digits(simd, block, MARGIN - 2 * plane);
                let tens = digits(simd, block, MARGIN - 2 * plane - 1);
                let next = digits(simd, block, MARGIN - 2 * plane - 2);
                let has_tens = inside & tens.simd_lt(10);
                let twice = tens + tens;
                let ten_times = (twice + twice) + (twice + twice) + twice;
                let pair = inside.select(ones, zero) + has_tens.select(ten_times, zero);
                const MINUS: u8 = b'-'.wrapping_sub(b'0');
                negative |= inside & tens.simd_eq(MINUS) | has_tens & next.simd_eq(MINUS);
                inside = has_tens & next.simd_lt(10);
                match plane {
                    0 => lowest = pair,
                    _ => {
                        pair.compress(ends).store_slice(&mut self.planes[plane][count..count + 64])
                    }
                }
            }
            if inside.any_true() {
                return None;
            }
            let signed = negative.select(lowest | NEGATIVE, lowest);
            signed.compress(ends).store_slice(&mut self.planes[0][count..count + 64]);
            count += ends.to_bitmask().count_ones() as usize;
        }
        Some(count)
    }
}

/// Turns `1, 2` into `1  2` in `copy`, and tells whether every separator of the line is just that.
fn blank_out_commas(line: &[u8], copy: &mut [u8]) -> bool {
    let mut regular = line.first().is_some_and(|first| !b", ".contains(first));
    for (((&before, &byte), &after), slot) in
        line.iter().zip(&line[1..]).zip(&line[2..]).zip(&mut copy[1..])
    {
        regular &= ((byte == b',') == (after == b' ')) & !((byte == b',') & (before == b' '));
        *slot = if byte == b',' { b' ' } else { byte };
    }
    regular && line[1] != b' '
}

/// The bytes from `start` on as digits; any other byte comes out above 9.
#[inline(always)]
fn digits<S: Simd>(simd: S, block: &[u8], start: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &block[start..start + 64]) - b'0'
}

/// Checks every byte but the first and last against its neighbours. A leading zero is not plain,
/// since it may be part of `1,000`; nor is an empty cell.
#[inline(always)]
fn is_plain(bytes: &[u8], separator: u8) -> bool {
    let repeats = separator == b' ';
    let mut plain = true;
    for ((&before, &byte), &after) in bytes.iter().zip(&bytes[1..]).zip(&bytes[2..]) {
        let (first, continued) = (before == separator, after.is_ascii_digit());
        let digit = byte.is_ascii_digit() & !((byte == b'0') & first & continued);
        let minus = (byte == b'-') & first & continued;
        let gap = (byte == separator) & (repeats | !first);
        plain &= digit | minus | gap;
    }
    plain
}
