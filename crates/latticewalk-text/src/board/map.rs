//! One character or one digit to a cell.

use super::detect::has_heading_word;
use super::fields::{Fields, is_empty_row, is_rule, is_separator};
use super::rows::Rows;
use super::size_line::{self, Below};
use super::{Format, Piece, Result};

/// How the characters of a row are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `.#.`, with any blanks around it dropped.
    Packed,
    /// `. # .` or `.,#,.`
    Separated,
    /// `#  S `: blanks are cells too.
    Verbatim,
}

impl Style {
    fn width(self, line: Piece) -> usize {
        match self {
            Style::Packed => packed(line).text.chars().count(),
            Style::Separated => Fields::of(line).count(),
            Style::Verbatim => line.text.chars().count(),
        }
    }
}

fn lines(text: Piece<'_>) -> impl DoubleEndedIterator<Item = Piece<'_>> + Clone {
    text.lines().filter(|line| !line.text.trim().is_empty() && !line.text.starts_with("```"))
}

/// The lines of a table of characters, where some lines are only there to be looked at.
fn table_lines(text: Piece<'_>) -> impl DoubleEndedIterator<Item = Piece<'_>> + Clone {
    lines(text)
        .filter(|line| !(is_empty_row(line.text) || is_rule(line.text) && line.text.contains('|')))
}

/// A row without the blanks or the quotes around it.
fn packed(line: Piece) -> Piece {
    let text = line.text.trim();
    let quoted =
        text.strip_prefix('"').and_then(|rest| rest.trim_end_matches(',').strip_suffix('"'));
    line.part(quoted.filter(|inside| !inside.is_empty() && !inside.contains('"')).unwrap_or(text))
}

pub(super) fn read(whole: Piece, format: Format, rows: &mut Rows) -> Result<()> {
    let mut body = whole;
    if rows.options.header != Some(false) {
        body = skip_headings(whole, format, rows);
    }
    if let Some(first) = lines(body).next() {
        let rest = body.after(first);
        let ragged = rows.options.ragged;
        let below = || {
            let style = style(rest, ragged);
            let width = |line: Option<Piece>| line.map_or(0, |line| style.width(line));
            let first_width = width(row_lines(rest, style).next());
            let spaced = first.text.trim().contains(is_separator);
            Below {
                rows: row_lines(rest, style).count(),
                first_width,
                last_width: width(row_lines(rest, style).next_back()),
                fits: style.width(first) == first_width
                    && rest.text.contains(|cell: char| cell.is_ascii_digit())
                    && (!spaced || style == Style::Separated && format == Format::Digits),
            }
        };
        if size_line::is_header(first, rows, below)? {
            body = rest;
        } else if let Some(stated) =
            size_line::numbers(first).filter(|_| rows.options.known_format().is_none())
            && stated.len() > 1
            && rows.options.header.is_none()
        {
            return Err(first
                .fault("is not the size of the map below it")
                .help("add --header to skip it, or --no-header if it is a row"));
        }
    }
    let style = style(body, rows.options.ragged);
    for line in row_lines(body, style) {
        let row = if style == Style::Packed { packed(line) } else { line };
        if style == Style::Separated {
            Fields::of(line).try_for_each(|cell| push_characters(cell, format, rows))?;
        } else if format == Format::Map
            && row.text.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic())
        {
            rows.push(row.text.as_bytes(), line)?;
            continue;
        } else {
            push_characters(row, format, rows)?;
        }
        rows.end_row(line)?;
    }
    Ok(())
}

/// Adds each character of `text` to the current row.
pub(super) fn push_characters(text: Piece, format: Format, rows: &mut Rows) -> Result<()> {
    for (index, character) in text.text.char_indices() {
        let place = || text.part(&text.text[index..index + character.len_utf8()]);
        let code = match format {
            Format::Map if character.is_control() => {
                return Err(place().error("a control character cannot be a cell"));
            }
            Format::Map => character.into(),
            _ => character.to_digit(10).ok_or_else(|| place().fault("is not a digit"))?,
        };
        rows.cell(code.into())?;
    }
    Ok(())
}

fn row_lines<'a>(
    body: Piece<'a>,
    style: Style,
) -> Box<dyn DoubleEndedIterator<Item = Piece<'a>> + 'a> {
    match style {
        Style::Packed => Box::new(lines(body)),
        Style::Separated => Box::new(table_lines(body)),
        Style::Verbatim => {
            let width = lines(body).next().map_or(0, |line| style.width(line));
            let is_row =
                move |line: &Piece| lines(*line).next().is_some() || style.width(*line) == width;
            Box::new(body.lines().filter(is_row))
        }
    }
}

fn style(body: Piece, ragged: bool) -> Style {
    let is_single = |cell: Piece| cell.text.chars().count() == 1;
    let even = |style: Style| all_equal(lines(body).map(|line| style.width(line)));
    // In a maze whose floor is blank, the gaps between the walls differ.
    let is_maze = || {
        !ragged
            && even(Style::Verbatim)
            && !all_equal(table_lines(body).map(|line| Style::Separated.width(line)))
    };
    if table_lines(body).all(|line| Fields::of(line).all(is_single))
        && table_lines(body).any(|line| Fields::of(line).nth(1).is_some())
        && !is_maze()
    {
        return Style::Separated;
    }
    let indents = lines(body).map(|line| line.trim().start - line.start);
    let has_gaps = || lines(body).any(|line| line.text.trim().contains(' '));
    if !ragged && even(Style::Verbatim) && (!even(Style::Packed) || !all_equal(indents)) {
        return Style::Verbatim;
    }
    let untrimmed = || lines(body).all(|line| line.text.trim().len() == line.text.len());
    if has_gaps() && even(Style::Verbatim) && untrimmed() { Style::Verbatim } else { Style::Packed }
}

fn all_equal(mut widths: impl Iterator<Item = usize>) -> bool {
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}

/// Any text could be a row of a map, so a heading must be worded like one, or be of another
/// length and mostly of letters that the map lacks.
fn skip_headings<'a>(whole: Piece<'a>, format: Format, rows: &mut Rows) -> Piece<'a> {
    let Some(last) = lines(whole).next_back() else { return whole };
    let mut body = whole;
    for line in lines(whole).take(10).take_while(|line| line.start < last.start) {
        let text = line.text.trim();
        let letters = || text.chars().filter(|character| character.is_alphabetic()).take(200);
        let foreign = letters().filter(|&letter| !last.text.contains(letter));
        let weight: usize = foreign.map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        let wordy = weight >= 3
            && weight * 2 > text.chars().filter(|&character| !is_separator(character)).count();
        let odd = text.chars().count() != last.text.trim().chars().count() && !rows.options.ragged;
        let worded = has_heading_word(text) && last.text.chars().any(|cell| !cell.is_alphabetic());
        if !(wordy && (odd || format == Format::Digits) || worded || odd && has_heading_word(text))
        {
            break;
        }
        rows.skip(line);
        body = whole.after(line);
    }
    body
}
