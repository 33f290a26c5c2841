//! Numbers in lines: plain text, CSV and its relatives, Markdown.

use super::detect::is_heading;
use super::fields::{Fields, Separator, is_empty_row, is_rule};
use super::number::{self, Flaw, could_be_groups};
use super::size_line::{self, Below};
use super::{Rows, Snippet, messages, plain};
use crate::{Error, Result};

fn lines(text: Snippet<'_>) -> impl DoubleEndedIterator<Item = Snippet<'_>> + Clone {
    text.lines().filter(|line| !is_empty_row(line.text) && !is_rule(line.text))
}

pub(super) fn read(whole: Snippet, rows: &mut Rows) -> Result<()> {
    let splitter = Splitter(rows.options.separator);
    let (names, body) = find_body(whole, splitter, rows)?;
    let (Some(top), Some(bottom)) = (lines(body).next(), lines(body).next_back()) else {
        return Ok(());
    };
    if rows.options.format.is_none() {
        question_column_of_digits(body, rows)?;
    }
    let mut pattern = RowPattern {
        separator: splitter.separator(top),
        mixed: splitter.separator(top) != splitter.separator(bottom),
        margin: splitter.margin(top).min(splitter.margin(bottom)),
        labelled: names.is_some_and(|names| has_row_labels(names, body, splitter)),
    };
    if pattern.labelled {
        rows.note(messages::labels_skipped());
    }
    if let Some(names) = names.filter(|&names| splitter.separator(names) == pattern.separator)
        && let (named, width) = (splitter.width(names), splitter.width(top))
        && named > width
        && pattern.separator != Separator::Blank
        && !rows.options.ragged
    {
        rows.note(messages::spare_column_names(named, width));
    }
    let mut parser = plain::Parser::default();
    for line in lines(body) {
        let ordinary =
            rows.can_copy(line.text) && pattern.margin == 0 && !pattern.labelled && !pattern.mixed;
        parser.clear();
        if ordinary && parser.push_line(line.text.as_bytes(), pattern.separator as u8) {
            plain::with_cells!(parser, cells => rows.push(cells, line)?);
        } else {
            pattern.read_row(line, splitter.separator(line), rows)?;
        }
    }
    Ok(())
}

/// Splits lines by the separator that is given, or else each by its own.
#[derive(Clone, Copy)]
struct Splitter(Option<Separator>);

impl Splitter {
    fn separator(self, line: Snippet) -> Separator {
        self.0.unwrap_or_else(|| Separator::of(line.text))
    }

    fn cells(self, line: Snippet<'_>) -> Fields<'_> {
        Fields::new(line, self.separator(line))
    }

    /// The number of empty cells that a line begins with.
    fn margin(self, line: Snippet) -> usize {
        self.cells(line).take_while(|cell| cell.text.is_empty()).count()
    }

    fn width(self, line: Snippet) -> usize {
        self.cells(line).skip_while(|cell| cell.text.is_empty()).count()
    }
}

/// The first line that is neither a title nor a row of names.
fn first_numbers(whole: Snippet, splitter: Splitter, ragged: bool) -> Option<Snippet> {
    let is_word = |cell: Snippet| cell.text.len() > 4 && cell.text.starts_with(char::is_alphabetic);
    let last_width = || lines(whole).next_back().map(|last| splitter.width(last));
    // `Level 1` could be a faulty row only of a board that is two cells wide.
    let is_title = |line: Snippet| {
        let begins_with_word = !ragged && splitter.cells(line).next().is_some_and(is_word);
        begins_with_word && last_width() != Some(splitter.width(line))
    };
    let is_above = |index, line: Snippet| is_heading(line.text) || index < 10 && is_title(line);
    lines(whole).enumerate().find_map(|(index, line)| (!is_above(index, line)).then_some(line))
}

/// Skips titles, names and a size line. Returns the last heading, and the rows.
fn find_body<'a>(
    whole: Snippet<'a>,
    splitter: Splitter,
    rows: &mut Rows,
) -> Result<(Option<Snippet<'a>>, Snippet<'a>)> {
    let first = first_numbers(whole, splitter, rows.options.ragged)
        .ok_or_else(|| Error::invalid(messages::table_without_numbers()))?;
    let headings = lines(whole).take_while(|line| line.start < first.start);
    let names = headings.inspect(|&heading| rows.skip(heading)).last();

    let (from_first, rest) = (whole.between(first, whole), whole.after(first));
    let is_ruled_off =
        first.text.contains('|') && rest.lines().nth(1).is_some_and(|line| is_rule(line.text));
    let header = rows.options.header;
    // pandas numbers the columns that have no names.
    let is_numbering = counts_up(splitter.cells(first).skip_while(|cell| cell.text.is_empty()));
    let is_pandas = || {
        is_numbering
            && splitter.margin(first) > 0
            && has_row_labels(first, rest, splitter)
            && is_numbered(rest, splitter)
    };
    if header.map_or_else(is_pandas, |header| header && (is_ruled_off || is_numbering)) {
        rows.skip(first);
        return Ok((Some(first), rest));
    }
    if is_ruled_off {
        if header.is_none() {
            rows.note(messages::header_read_as_row());
        }
        return Ok((names, from_first));
    }

    let names_below =
        lines(rest).next().filter(|line| splitter.width(first) <= 2 && is_heading(line.text));
    let rest = names_below.map_or(rest, |names| whole.after(names));
    let width = |line: Option<Snippet>| line.map_or(0, |line| splitter.width(line));
    let below = || {
        let (first_width, last_width) = (width(lines(rest).next()), width(lines(rest).next_back()));
        let fits = splitter.width(first) == first_width || splitter.width(first) > 2;
        Below { rows: lines(rest).count(), first_width, last_width, fits }
    };
    if !size_line::is_header(first, rows, below)? {
        return Ok((names, from_first));
    }
    names_below.into_iter().for_each(|names| rows.skip(names));
    Ok((names_below.or(names), rest))
}

/// Whether every column but the first has a name, as when pandas saves or prints a table.
fn has_row_labels(names: Snippet, body: Snippet, splitter: Splitter) -> bool {
    lines(body).next().is_some_and(|top| {
        let is_indented = names.text.starts_with("  ") && !top.text.starts_with(' ');
        splitter.separator(names) == splitter.separator(top)
            && splitter.width(names) + 1 == splitter.width(top)
            && (splitter.margin(names) == splitter.margin(top) + 1
                || is_indented && is_numbered(body, splitter))
    })
}

fn is_numbered(body: Snippet, splitter: Splitter) -> bool {
    counts_up(lines(body).filter_map(|line| splitter.cells(line).next()))
}

/// Whether the cells are 0, 1, 2 and so on.
fn counts_up<'a>(cells: impl Iterator<Item = Snippet<'a>>) -> bool {
    cells.enumerate().all(|(index, cell)| cell.text.parse() == Ok(index))
}

/// `0110` over `1001` is far more likely eight cells than two; `110` over `100` may be either.
fn question_column_of_digits(body: Snippet, rows: &mut Rows) -> Result<()> {
    let column = || lines(body).map(Snippet::trim);
    let length = column().next().map_or(0, |line| line.text.len());
    let is_digits =
        |line: &str| line.len() == length && line.bytes().all(|byte| byte.is_ascii_digit());
    if length < 2 || !column().all(|line| is_digits(line.text)) {
        return Ok(());
    }
    if let Some(line) = column().find(|line| line.text.starts_with('0')) {
        return Err(line.fault(messages::number_or_digits));
    }
    if length > 2 || column().nth(1).is_some() {
        rows.note(messages::lines_read_as_numbers());
    }
    Ok(())
}

/// What the rows have in common.
struct RowPattern {
    separator: Separator,
    /// Whether rows have been seen to differ in their separators.
    mixed: bool,
    /// Empty columns on the left, as when a spreadsheet's table does not start at its edge.
    margin: usize,
    /// Whether the first column holds the rows' names.
    labelled: bool,
}

impl RowPattern {
    fn read_row(&mut self, line: Snippet, separator: Separator, rows: &mut Rows) -> Result<()> {
        self.mixed |= separator != self.separator;
        let mut cells = Fields::new(line, separator).peekable();
        let is_indented = separator == Separator::Tab && rows.options.ragged;
        let margin = if is_indented { usize::MAX } else { self.margin };
        let skipped = (0..margin).map_while(|_| cells.next_if(|cell| cell.text.is_empty())).count();
        if skipped < self.margin && separator != Separator::Blank && !rows.options.ragged {
            return Err(line.error(messages::cell_in_margin()));
        }
        // Where commas alone separate the cells, only a zero gives a thousands mark away.
        let doubtful = separator == Separator::Comma
            && (line.text.trim_end().contains(", ")
                || self.mixed && number::ungrouped(line.text.trim()).is_some());
        let mut previous: Option<Snippet> = None;
        for cell in cells.skip(usize::from(self.labelled)) {
            if let Some(previous) = previous.replace(cell)
                && rows.options.separator.is_none()
                && (doubtful || cell.text.starts_with('0') || separator == Separator::Tab)
                && number::could_be_one(previous, cell)
            {
                let doubt = || line.between(previous, cell).fault(messages::one_cell_or_two);
                match separator {
                    Separator::Comma => return Err(doubt()),
                    Separator::Tab if line.after(previous).text.starts_with(' ') => {
                        return Err(doubt().with_help(messages::settle_blank()));
                    }
                    Separator::Blank => rows.note(messages::blank_separates_cells()),
                    _ => {}
                }
            }
            let value = read_cell(cell, separator, rows)?;
            rows.cell(value)?;
        }
        rows.end_row(line)
    }
}

fn read_cell(cell: Snippet, separator: Separator, rows: &mut Rows) -> Result<i64> {
    // Semicolons are the choice of countries where a comma is the decimal mark.
    let continental = separator == Separator::Semicolon;
    let point = cell.text.strip_suffix(".000").filter(|whole| could_be_groups(whole, "000"));
    if point.is_none() && number::is_numeral(cell.text) {
        return number::read(cell);
    }
    let grouped = |text: &str| number::parse(&number::ungrouped(text)?).ok();
    if continental && (point.is_some() || grouped(cell.text).is_some()) {
        return Err(cell.fault(messages::thousands_or_decimal));
    }
    if let Some(whole) = point {
        rows.note(messages::point_is_decimal());
        return number::read(cell.part(whole));
    }
    if let Some(value) = grouped(cell.text) {
        rows.note(messages::comma_marks_thousands());
        return Ok(value);
    }
    if continental && cell.text.contains(',') {
        match number::parse(&cell.text.replace(',', ".")) {
            Ok(value) => return Ok(value),
            Err(Flaw::Fraction) => return Err(cell.fault(messages::cell_not_whole)),
            Err(_) => {}
        }
    } else if continental && let Some(value) = grouped(&cell.text.replace(' ', ",")) {
        rows.note(messages::blank_marks_thousands());
        return Ok(value);
    }
    let mut words = cell.text.split_whitespace();
    let is_crowded = words.clone().nth(1).is_some() && words.all(number::is_numeral);
    let crowded = || cell.fault(|text| messages::crowded_cell(text, separator.character()));
    number::read(cell).map_err(|error| match separator {
        Separator::Comma if is_crowded => crowded().with_help(messages::comma_may_mark_thousands()),
        _ if is_crowded => crowded(),
        Separator::Tab if cell.text.is_empty() => error.with_help(messages::tabs_may_align()),
        _ => error,
    })
}
