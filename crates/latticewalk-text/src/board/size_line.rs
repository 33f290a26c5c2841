//! Decides whether the first line states the board's size. The size is only ever compared with
//! the rows that are there, so it cannot cause an allocation.

use super::fields::Fields;
use super::rows::{Rows, cells};
use super::{Piece, Result, excerpt};

/// What follows the first line.
pub(super) struct Below {
    pub rows: usize,
    pub first_width: usize,
    pub last_width: usize,
    /// Whether the first line would pass for one more such row.
    pub fits: bool,
}

/// The numbers of a line that could be `n`, `n m`, or `n m k l`.
pub(super) fn numbers(line: Piece) -> Option<Vec<usize>> {
    let fields = Fields::of(line).skip_while(|field| field.text.is_empty()).take(5);
    let read = |field: Piece| super::number::parse(field.text).ok()?.try_into().ok();
    fields.map(read).collect::<Option<Vec<_>>>().filter(|numbers| (1..=4).contains(&numbers.len()))
}

/// Whether `line` is left out of the board. `below` is called only where it matters.
pub(super) fn is_header(
    line: Piece,
    rows: &mut Rows,
    below: impl FnOnce() -> Below,
) -> Result<bool> {
    let (header, ragged) = (rows.options.header, rows.options.ragged);
    let line = line.trim();
    let stated = match (header, numbers(line)) {
        (Some(false), _) | (None, None) => return Ok(false),
        (_, Some(stated)) if header.is_none() || stated.len() <= 2 => stated,
        _ => {
            rows.skip(line);
            return Ok(true);
        }
    };
    let Below { rows: height, first_width, last_width, fits } = below();
    let width = first_width.max(last_width);
    let exact = match stated[..] {
        [side] => side == height && side == width,
        [down, across, ..] => down == height && across == width,
        [] => false,
    };
    let quoted = excerpt(line.text);
    if header.is_none() && (fits || ragged || height == 0) {
        let is_apex = stated.len() == 1 && first_width == 2 && last_width == height + 1;
        let above_triangle = stated.len() == 1 && first_width == 1 && height > 1;
        if exact && ragged && above_triangle {
            rows.note(format!("`{quoted}` is read as the size; --no-header makes it a row"));
            return Ok(true);
        }
        // `1 2` over `3 4` is everybody's first board, and hardly ever a board of one row.
        let is_square = stated == [1, 2];
        if exact && stated.len() <= 2 && height > 0 && !is_square {
            return Err(line
                .fault("could be the board's size or its first row")
                .help("add --header if it is the size, or --no-header if it is a row"));
        }
        if exact && is_square
            || !is_apex
                && (stated == [height] && height > 0 || ragged && above_triangle && last_width > 1)
        {
            rows.note(format!("`{quoted}` is read as a row; --header makes it the size"));
        }
        return Ok(false);
    }
    let shape = format!("{height} row{} of {}", if height == 1 { "" } else { "s" }, cells(width));
    match stated[..] {
        [_] | [_, _] if exact => {}
        [_, _, ..] if exact => rows.note(format!("only the size is used of `{quoted}`")),
        [down] if down == height => rows.note(format!("`{quoted}` is read as the number of rows")),
        [across, down] if (down, across) == (height, width) => {
            rows.note(format!("`{quoted}` is read as the width and then the height"));
        }
        [_, _, _, ..] => return Ok(false),
        _ => {
            let help = match stated[..] {
                [down, ..] if down == height && width == 1 => {
                    "if each digit is a cell, add --format digits"
                }
                _ if header.is_some() => "correct the size, or leave out --header",
                _ => "correct the size; if it is a row, rows of different lengths need --ragged",
            };
            return Err(line
                .fault(&format!("is not the size of what follows, {shape}"))
                .help(help));
        }
    }
    Ok(true)
}
