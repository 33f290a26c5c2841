//! Reads one cell's number exactly, however it is spelt.

use super::{Snippet, messages};
use crate::Result;

/// Why some text is no cell's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NotANumber,
    Fraction,
    OutOfRange,
}

/// Reads `3`, `+3`, `3.0`, `3.` or `3.0e+02`, with no rounding.
pub fn parse(text: &str) -> Result<i64, Flaw> {
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| Flaw::NotANumber)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return Err(Flaw::NotANumber);
    }
    let places = whole.len().saturating_add_signed(exponent.into());
    if digits().skip(places).any(|digit| digit != b'0') {
        return Err(Flaw::Fraction);
    }
    if digits().all(|digit| digit == b'0') {
        return Ok(0);
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let append = |number: i64, digit: u8| {
        number.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'))
    };
    digits().chain(std::iter::repeat(b'0')).take(places).try_fold(0, append).ok_or(Flaw::OutOfRange)
}

/// Reads a cell, or says what is wrong with it.
pub(super) fn read(cell: Snippet) -> Result<i64> {
    parse(cell.text).map_err(|flaw| match flaw {
        Flaw::NotANumber => match cell.text {
            "" => cell.error(messages::empty_cell()),
            "..." | "…" => cell.fault(messages::elided_cells),
            text if text.chars().count() == 1 && text != "-" => {
                cell.fault(messages::cell_is_character)
            }
            _ => cell.fault(messages::cell_not_number),
        },
        Flaw::Fraction => cell.fault(messages::cell_not_whole).with_help(messages::scale_cells()),
        Flaw::OutOfRange => cell.fault(messages::cell_too_large),
    })
}

/// Whether the text is a number of any kind, even one that no cell can hold.
pub(super) fn is_numeral(text: &str) -> bool {
    parse(text) != Err(Flaw::NotANumber)
}

/// Whether `first` and `second` could be the first two groups of a number such as `12,345`.
pub(super) fn could_be_groups(first: &str, second: &str) -> bool {
    let first = first.strip_prefix(['+', '-']).unwrap_or(first);
    let second = second.split_once('.').map_or(second, |(whole, _)| whole);
    (1..=3).contains(&first.len())
        && second.len() == 3
        && !first.starts_with('0')
        && first.bytes().chain(second.bytes()).all(|byte| byte.is_ascii_digit())
}

/// Whether two cells, with a single mark between them, could be such a number.
pub(super) fn could_be_one(first: Snippet, second: Snippet) -> bool {
    first.span().end + 1 == second.start && could_be_groups(first.text, second.text)
}

/// The text of `1,234,567` without its commas.
pub(super) fn ungrouped(text: &str) -> Option<String> {
    let (first, rest) = text.split_once(',')?;
    rest.split(',').all(|group| could_be_groups(first, group)).then(|| text.replace(',', ""))
}
