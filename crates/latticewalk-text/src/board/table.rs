//! Numbers in lines: plain text, CSV and its relatives, Markdown.

use super::detect::is_heading;
use super::fields::{Fields, Separator, is_empty_row, is_rule};
use super::number::{self, Flaw, could_be_groups};
use super::rows::Rows;
use super::size_line::{self, Below};
use super::{Piece, Result, TextError, excerpt, plain};

fn lines(text: Piece<'_>) -> impl DoubleEndedIterator<Item = Piece<'_>> + Clone {
    text.lines().filter(|line| !is_empty_row(line.text) && !is_rule(line.text))
}

pub(super) fn read(whole: Piece, rows: &mut Rows) -> Result<()> {
    let splitter = Splitter(rows.options.separator);
    let (names, body) = find_body(whole, splitter, rows)?;
    let (Some(top), Some(bottom)) = (lines(body).next(), lines(body).next_back()) else {
        return Ok(());
    };
    if rows.options.format.is_none() {
        question_column_of_digits(body, rows)?;
    }
    let mut table = Table {
        separator: splitter.separator(top),
        mixed: splitter.separator(top) != splitter.separator(bottom),
        margin: splitter.margin(top).min(splitter.margin(bottom)),
        labelled: names.is_some_and(|names| has_row_labels(names, body, splitter)),
    };
    if table.labelled {
        rows.note("the first column has no name, so it is skipped as the rows' labels");
    }
    if let Some(names) = names.filter(|&names| splitter.separator(names) == table.separator)
        && let (named, width) = (splitter.width(names), splitter.width(top))
        && named > width
        && table.separator != Separator::Blank
        && !rows.options.ragged
    {
        rows.note(format!("{named} columns have names, but only {width} hold numbers"));
    }
    let mut parser = plain::Parser::default();
    for line in lines(body) {
        let ordinary =
            rows.can_copy(line.text) && table.margin == 0 && !table.labelled && !table.mixed;
        parser.clear();
        if ordinary && parser.push_line(line.text.as_bytes(), table.separator.character() as u8) {
            plain::with_cells!(parser, cells => rows.push(cells, line)?);
        } else {
            table.read_row(line, splitter.separator(line), rows)?;
        }
    }
    Ok(())
}

/// Splits lines by `--separator`, or else each by its own.
#[derive(Clone, Copy)]
struct Splitter(Option<Separator>);

impl Splitter {
    fn separator(self, line: Piece) -> Separator {
        self.0.unwrap_or_else(|| Separator::of(line.text))
    }

    fn cells(self, line: Piece<'_>) -> Fields<'_> {
        Fields::new(line, self.separator(line))
    }

    /// The number of empty cells that a line begins with.
    fn margin(self, line: Piece) -> usize {
        self.cells(line).take_while(|cell| cell.text.is_empty()).count()
    }

    fn width(self, line: Piece) -> usize {
        self.cells(line).skip_while(|cell| cell.text.is_empty()).count()
    }
}

/// Skips titles, names and a size line. Returns the last heading, and the rows.
fn find_body<'a>(
    whole: Piece<'a>,
    splitter: Splitter,
    rows: &mut Rows,
) -> Result<(Option<Piece<'a>>, Piece<'a>)> {
    let width = |line: Option<Piece>| line.map_or(0, |line| splitter.width(line));
    // `Level 1` could be a faulty row only of a board that is two cells wide.
    let is_title = |line: Piece| {
        let is_word =
            |cell: Piece| cell.text.len() > 4 && cell.text.starts_with(char::is_alphabetic);
        !rows.options.ragged
            && splitter.cells(line).next().is_some_and(is_word)
            && width(lines(whole).next_back()) != splitter.width(line)
    };
    let (_, first) = lines(whole)
        .enumerate()
        .find(|&(index, line)| !(is_heading(line.text) || index < 10 && is_title(line)))
        .ok_or_else(|| {
            TextError::new("there are no numbers here").help("a map needs --format map")
        })?;
    let headings = lines(whole).take_while(|line| line.start < first.start);
    let names =
        headings.inspect(|&heading| rows.skip(heading)).fold(None, |_, heading| Some(heading));

    let rest = whole.after(first);
    let is_ruled_off =
        first.text.contains('|') && rest.lines().nth(1).is_some_and(|line| is_rule(line.text));
    let header = rows.options.header;
    // pandas numbers the columns that have no names.
    let is_numbering = counts_up(splitter.cells(first).skip_while(|cell| cell.text.is_empty()));
    if header == Some(true) && (is_ruled_off || is_numbering)
        || header.is_none()
            && is_numbering
            && splitter.margin(first) > 0
            && has_row_labels(first, rest, splitter)
            && is_numbered(rest, splitter)
    {
        rows.skip(first);
        return Ok((Some(first), rest));
    }
    if is_ruled_off {
        if header.is_none() {
            rows.note(
                "the table's header holds numbers, so it is read as a row; --header skips it",
            );
        }
        return Ok((names, whole.starting_at(first)));
    }

    let names_below =
        lines(rest).next().filter(|line| splitter.width(first) <= 2 && is_heading(line.text));
    let rest = names_below.map_or(rest, |names| whole.after(names));
    let below = || {
        let (first_width, last_width) = (width(lines(rest).next()), width(lines(rest).next_back()));
        let fits = splitter.width(first) == first_width || splitter.width(first) > 2;
        Below { rows: lines(rest).count(), first_width, last_width, fits }
    };
    if !size_line::is_header(first, rows, below)? {
        return Ok((names, whole.starting_at(first)));
    }
    names_below.into_iter().for_each(|names| rows.skip(names));
    Ok((names_below.or(names), rest))
}

/// Whether every column but the first has a name, as when pandas saves or prints a table.
fn has_row_labels(names: Piece, body: Piece, splitter: Splitter) -> bool {
    lines(body).next().is_some_and(|top| {
        let is_indented = names.text.starts_with("  ") && !top.text.starts_with(' ');
        splitter.separator(names) == splitter.separator(top)
            && splitter.width(names) + 1 == splitter.width(top)
            && (splitter.margin(names) == splitter.margin(top) + 1
                || is_indented && is_numbered(body, splitter))
    })
}

fn is_numbered(body: Piece, splitter: Splitter) -> bool {
    counts_up(lines(body).filter_map(|line| splitter.cells(line).next()))
}

/// Whether the cells are 0, 1, 2 and so on.
fn counts_up<'a>(cells: impl Iterator<Item = Piece<'a>>) -> bool {
    cells.enumerate().all(|(index, cell)| cell.text.parse() == Ok(index))
}

/// `0110` over `1001` is far more likely eight cells than two; `110` over `100` may be either.
fn question_column_of_digits(body: Piece, rows: &mut Rows) -> Result<()> {
    let column = || lines(body).map(Piece::trim);
    let length = column().next().map_or(0, |line| line.text.len());
    let is_digits = |line: Piece| {
        line.text.len() == length && line.text.bytes().all(|byte| byte.is_ascii_digit())
    };
    if length < 2 || !column().all(is_digits) {
        return Ok(());
    }
    if let Some(line) = column().find(|line| line.text.starts_with('0')) {
        return Err(line
            .fault("could be one number or a row of digits")
            .help("add --format digits for one digit a cell, or --format numbers"));
    }
    if length > 2 || column().nth(1).is_some() {
        rows.note("each line is read as one number; --format digits makes each digit a cell");
    }
    Ok(())
}

/// What the rows have in common.
struct Table {
    separator: Separator,
    /// Whether rows have been seen to differ in their separators.
    mixed: bool,
    /// Empty columns on the left, as when a spreadsheet's table does not start at its edge.
    margin: usize,
    /// Whether the first column holds the rows' names.
    labelled: bool,
}

impl Table {
    fn read_row(&mut self, line: Piece, separator: Separator, rows: &mut Rows) -> Result<()> {
        self.mixed |= separator != self.separator;
        let mut cells = Fields::new(line, separator).peekable();
        let margin = if separator == Separator::Tab && rows.options.ragged {
            usize::MAX
        } else {
            self.margin
        };
        let skipped = (0..margin).map_while(|_| cells.next_if(|cell| cell.text.is_empty())).count();
        if skipped < self.margin && separator != Separator::Blank && !rows.options.ragged {
            return Err(line.error("this row has a cell in a column where the first row has none"));
        }
        let guessed = rows.options.separator.is_none();
        // Where commas alone separate the cells, only a zero gives a thousands mark away.
        let doubtful = separator == Separator::Comma
            && (line.text.trim_end().contains(", ")
                || self.mixed && number::ungrouped(line.text.trim()).is_some());
        let mut previous: Option<Piece> = None;
        for cell in cells.skip(usize::from(self.labelled)) {
            if let Some(previous) = previous.replace(cell)
                && guessed
                && previous.span().end + 1 == cell.start
                && (doubtful || cell.text.starts_with('0') || separator == Separator::Tab)
                && could_be_groups(previous.text, cell.text)
            {
                match separator {
                    Separator::Comma => return Err(one_or_two(line, previous, cell)),
                    Separator::Tab if line.after(previous).text.starts_with(' ') => {
                        return Err(one_or_two(line, previous, cell)
                            .help("remove the blank, or add --separator blank for two cells"));
                    }
                    Separator::Blank => {
                        rows.note("a blank separates cells, also in a number such as `1 000`")
                    }
                    _ => {}
                }
            }
            let value = read_cell(cell, separator, rows)?;
            rows.cell(value)?;
        }
        rows.end_row(line)
    }
}

fn one_or_two(line: Piece, first: Piece, second: Piece) -> TextError {
    line.part(&line.text[first.start - line.start..second.span().end - line.start])
        .fault("could be one number or two cells")
        .help(SETTLE_COMMAS)
}

const SETTLE_COMMAS: &str =
    "add --separator comma for two cells, or --separator blank for one number";

fn read_cell(cell: Piece, separator: Separator, rows: &mut Rows) -> Result<i64> {
    // Semicolons are the choice of countries where a comma is the decimal mark.
    let continental = separator == Separator::Semicolon;
    let either_mark = || {
        cell.fault("could have a thousands mark or a decimal mark")
            .help("write it without the mark")
    };
    if let Some((whole, "000")) =
        cell.text.split_once('.').filter(|(whole, _)| could_be_groups(whole, "000"))
    {
        if continental {
            return Err(either_mark());
        }
        rows.note("a point is read as a decimal mark, so `1.000` is 1");
        return number::read(cell.part(whole));
    }
    if number::parse(cell.text) != Err(Flaw::NotANumber) {
        return number::read(cell);
    }
    let respelt = |text: &str| number::parse(text).ok();
    if let Some(value) = number::ungrouped(cell.text).as_deref().and_then(respelt) {
        if continental {
            return Err(either_mark());
        }
        rows.note("a comma inside a cell is read as a thousands mark");
        return Ok(value);
    }
    if continental
        && let Some(value) = number::ungrouped(&cell.text.replace(' ', ","))
            .filter(|_| !cell.text.contains(','))
            .as_deref()
            .and_then(respelt)
    {
        rows.note("a blank inside a cell is read as a thousands mark");
        return Ok(value);
    }
    if continental && cell.text.contains(',') {
        match number::parse(&cell.text.replace(',', ".")) {
            Ok(value) => return Ok(value),
            Err(Flaw::Fraction) => return Err(cell.fault("is not a whole number")),
            Err(_) => {}
        }
    }
    let mut words = cell.text.split_whitespace();
    if words.clone().nth(1).is_some() && words.all(number::is_numeral) {
        let mark = separator.character();
        let message =
            format!("`{}` is not one number, and `{mark}` separates the cells", excerpt(cell.text));
        let error = cell.error(message);
        return Err(match separator {
            Separator::Comma => error.help("if a comma is a thousands mark, add --separator blank"),
            _ => error,
        });
    }
    number::read(cell).map_err(|error| match separator {
        Separator::Tab if cell.text.is_empty() => {
            error.help("write 0 in it; if the tabs only line up the columns, add --separator blank")
        }
        _ => error,
    })
}
