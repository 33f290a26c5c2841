//! Decides whether the first line states the board's size. The size is only ever compared with
//! the rows that are there, so it cannot cause an allocation.

use super::fields::Fields;
use super::{Rows, Snippet, messages, number};
use crate::{Result, excerpt};

/// What follows the first line.
pub(super) struct Below {
    pub rows: usize,
    pub first_width: usize,
    pub last_width: usize,
    /// Whether the first line would pass for one more such row.
    pub fits: bool,
}

impl Below {
    fn has_size(&self, stated: &[usize]) -> bool {
        let size = [self.rows, self.first_width.max(self.last_width)];
        if let [side] = *stated { size == [side, side] } else { stated.starts_with(&size) }
    }
}

/// One that is too long for an index is still a size, and a wrong one. Else its line would pass for a row.
pub(super) fn side(number: impl Into<i64>) -> Option<usize> {
    let number = number.into();
    (number >= 0).then(|| usize::try_from(number).unwrap_or(usize::MAX))
}

/// The numbers of a line that could be `n`, `n m`, or `n m k l`.
pub(super) fn numbers(line: Snippet) -> Option<Vec<usize>> {
    let fields = Fields::of(line).skip_while(|field| field.text.is_empty()).take(5);
    let read = |field: Snippet| side(number::parse(field.text).ok()?);
    fields.map(read).collect::<Option<Vec<_>>>().filter(|numbers| (1..=4).contains(&numbers.len()))
}

pub(super) fn states_size(line: Snippet, below: &Below) -> bool {
    numbers(line).is_some_and(|stated| stated.len() <= 2 && below.has_size(&stated))
}

/// Whether `line` is left out of the board. `below` is called only where it matters.
pub(super) fn is_header(line: Snippet, rows: &mut Rows, below: impl Fn() -> Below) -> Result<bool> {
    let (header, line) = (rows.options.header, line.trim());
    let stated = match (header, numbers(line)) {
        (Some(false), _) | (None, None) => return Ok(false),
        (_, Some(stated)) if header.is_none() || stated.len() <= 2 => stated,
        _ => {
            rows.skip(line);
            return Ok(true);
        }
    };
    let below = below();
    if header.is_none() && (below.fits || rows.options.ragged || below.rows == 0) {
        size_or_row(line, &stated, &below, rows)
    } else {
        size_or_fault(line, &stated, &below, rows)
    }
}

/// Decides for a line that could be a row.
fn size_or_row(line: Snippet, stated: &[usize], below: &Below, rows: &mut Rows) -> Result<bool> {
    let Below { rows: height, first_width, last_width, .. } = *below;
    let (exact, lone) = (below.has_size(stated), stated.len() == 1);
    let is_apex = lone && first_width == 2 && last_width == height + 1;
    let above_triangle = rows.options.ragged && lone && first_width == 1 && height > 1;
    if exact && above_triangle {
        rows.note(messages::read_as_size(excerpt(line.text)));
        return Ok(true);
    }
    // `1 2` over `3 4` is everybody's first board, and hardly ever a board of one row.
    let is_square = stated == [1, 2];
    if exact && stated.len() <= 2 && height > 0 && !is_square {
        return Err(line.fault(messages::size_or_row));
    }
    let could_be_height = stated == [height] && height > 0 || above_triangle && last_width > 1;
    if exact && is_square || could_be_height && !is_apex {
        rows.note(messages::read_as_row(excerpt(line.text)));
    }
    Ok(false)
}

/// Decides for a line that is said to be the size, or is too short or long for a row.
fn size_or_fault(line: Snippet, stated: &[usize], below: &Below, rows: &mut Rows) -> Result<bool> {
    let (height, width) = (below.rows, below.first_width.max(below.last_width));
    let (exact, quoted) = (below.has_size(stated), excerpt(line.text));
    let wrong = || line.error(messages::wrong_size_line(&quoted, height, width));
    match *stated {
        [_] | [_, _] if exact => {}
        _ if exact => rows.note(messages::only_size_used(quoted)),
        _ if stated == [height] => rows.note(messages::read_as_height(quoted)),
        _ if stated == [width, height] => rows.note(messages::read_as_width_first(quoted)),
        [_, _, _, ..] => return Ok(false),
        [down, _] if down == height && width == 1 => {
            return Err(wrong().with_help(messages::digits_may_be_cells()));
        }
        _ if rows.options.header.is_none() => return Err(wrong()),
        _ => return Err(wrong().with_help(messages::correct_size_or_header())),
    }
    Ok(true)
}
