//! Rows in brackets: JSON, Python and C literals, NumPy's printed form, and `[1 2; 3 4]`.

use super::plain::{Parser, with_cells};
use super::{Format, Options, Rows, Snippet, map, messages, number};
use crate::{Error, Result};

const OPENERS: [char; 3] = ['[', '{', '('];

/// Where the outer bracket stands, if the board is written in brackets.
pub(super) fn opening(text: &str, options: &Options) -> Option<usize> {
    let beginning =
        |length: usize| (0..=text.len().min(length)).rev().find_map(|end| text.get(..end));
    let (head, text) = (beginning(4096)?, beginning(8192)?);
    let digits_are_cells = options.known_format() != Some(Format::Map) || head.contains([',', ' ']);
    let is_cell = |text: &str| {
        let is_number =
            text.trim_start_matches(['+', '-']).starts_with(|first: char| first.is_ascii_digit());
        text.starts_with(['"', '\'']) || is_number && digits_are_cells
    };
    let is_row = |text: &str| {
        let cells =
            text.trim_start_matches(|first| OPENERS.contains(&first) || first.is_whitespace());
        is_cell(cells)
            || cells.is_empty() && text.starts_with('[')
            || cells.starts_with(char::is_alphabetic) && text.contains([',', ' '])
            || cells.starts_with(']') && !text.contains(['#', '.'])
    };
    head.match_indices(OPENERS).map(|(index, _)| index).find(|&index| {
        let before = head[..index].rsplit('\n').next().unwrap_or_default().trim_end();
        let inside = text[index + 1..].trim_start();
        let introduced = before.is_empty() || before.ends_with(['=', ':', '(']);
        // The brace of `{"grid": [[1]]}` is not the board's.
        let flat = head[index..].starts_with('[') && (is_cell(inside) || inside.trim_end() == "]");
        introduced && (flat || inside.starts_with(OPENERS) && is_row(inside))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Open,
    Close,
    Comma,
    Semicolon,
    Quoted,
    Word,
}

#[derive(Clone)]
struct Tokens<'a> {
    rest: Snippet<'a>,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Result<(Mark, Snippet<'a>)> {
        let text = self.rest.text.trim_start();
        let (kind, length) = match text.chars().next() {
            None => return Err(self.rest.error(messages::board_not_closed())),
            Some('[' | '{' | '(') => (Mark::Open, 1),
            Some(']' | '}' | ')') => (Mark::Close, 1),
            Some(',') => (Mark::Comma, 1),
            Some(';') => (Mark::Semicolon, 1),
            Some(quote @ ('"' | '\'')) => {
                (Mark::Quoted, quoted_length(self.rest.part(text), quote)?)
            }
            Some(_) => {
                let ends = |next: char| {
                    matches!(next, '[' | ']' | '{' | '}' | ')' | ',' | ';') || next.is_whitespace()
                };
                let end = text.find(ends).unwrap_or(text.len());
                let is_call = text[end..].starts_with(')') && text[..end].contains('(');
                (Mark::Word, end + usize::from(is_call))
            }
        };
        let quote = usize::from(kind == Mark::Quoted);
        let token = self.rest.part(&text[quote..length - quote]);
        self.rest = self.rest.part(&text[length..]);
        Ok((kind, token))
    }

    fn peek(&self) -> Option<Mark> {
        self.clone().next().ok().map(|(kind, _)| kind)
    }

    fn eat(&mut self, kind: Mark) -> bool {
        self.peek() == Some(kind) && self.next().is_ok()
    }
}

/// The length, with its quotes, of the string that `rest` begins with.
fn quoted_length(rest: Snippet, quote: char) -> Result<usize> {
    match rest.text.match_indices([quote, '\n', '\\']).nth(1) {
        Some((_, escape @ "\\")) => Err(rest.part(escape).error(messages::escape_in_board())),
        Some((end, mark)) if mark != "\n" => Ok(end + 1),
        _ => Err(rest.part(&rest.text[..1]).error(messages::cell_quote_not_closed())),
    }
}

pub(super) fn read(whole: Snippet, opening: usize, rows: &mut Rows) -> Result<Format> {
    let before = whole.part(&whole.text[..opening]);
    let mut tokens = Tokens { rest: whole.after(before) };
    let format = rows.options.known_format().map_or_else(|| detect(tokens.clone()), Ok)?;
    let (_, outer) = tokens.next()?;
    if rows.options.header == Some(true) && before.text.trim().is_empty() {
        return Err(Error::invalid(messages::header_before_brackets()));
    }
    if rows.options.separator.is_some() {
        rows.note(messages::separator_in_brackets());
    }
    let mut reader = Reader { whole, tokens, format, rows };
    match reader.tokens.peek() {
        Some(Mark::Open) => reader.nested_rows()?,
        Some(Mark::Quoted) if format != Format::Numbers => reader.string_rows()?,
        _ => reader.bare_rows(outer)?,
    }
    skip_surroundings(before, reader.tokens.rest, rows)?;
    Ok(format)
}

/// Quoted cells are numbers if all of them are, as in `[["1","0"]]`, and otherwise a map.
fn detect(mut tokens: Tokens) -> Result<Format> {
    let mut depth = 0_usize;
    let mut digit_row = None;
    while let Ok((kind, token)) = tokens.next() {
        match kind {
            Mark::Open => depth += 1,
            Mark::Close if depth <= 1 => break,
            Mark::Close => depth -= 1,
            Mark::Word => return Ok(Format::Numbers),
            Mark::Quoted if token.text.is_empty() => {}
            Mark::Quoted if !number::is_numeral(token.text) => return Ok(Format::Map),
            Mark::Quoted if depth == 1 && token.text.len() > 1 => {
                digit_row = digit_row.or(Some(token));
            }
            _ => {}
        }
    }
    digit_row.map_or(Ok(Format::Numbers), |row| Err(row.fault(messages::number_or_digits)))
}

struct Reader<'a, 'b, 'c> {
    whole: Snippet<'a>,
    tokens: Tokens<'a>,
    format: Format,
    rows: &'b mut Rows<'c>,
}

impl<'a> Reader<'a, '_, '_> {
    /// `[[1, 2], [3, 4]]`, after its first bracket.
    fn nested_rows(&mut self) -> Result<()> {
        let mut parser = Parser::default();
        loop {
            match self.tokens.next()? {
                (Mark::Close, _) => return Ok(()),
                (Mark::Open, bracket) if self.plain_row(bracket, &mut parser)? => {}
                (Mark::Open, bracket) => match self.row(bracket)? {
                    (Mark::Close, _) => {}
                    (_, token) => return Err(token.error(messages::expected_row_end())),
                },
                (Mark::Word, token) if token.text == "..." => drop(number::read(token)?),
                (_, token) => return Err(token.error(messages::expected_bracketed_row())),
            }
            self.tokens.eat(Mark::Comma);
        }
    }

    /// Reads a row by the fast parser, if it is plain.
    fn plain_row(&mut self, start: Snippet<'a>, parser: &mut Parser) -> Result<bool> {
        let rest = self.tokens.rest;
        let Some(end) = memchr::memchr3(b']', b'}', b')', rest.text.as_bytes()) else {
            return Ok(false);
        };
        let line = rest.text[..end].trim();
        let separator = if line.contains(',') { b',' } else { b' ' };
        parser.clear();
        let plain = self.format == Format::Numbers
            && self.rows.can_copy(line)
            && parser.push_line(line.as_bytes(), separator);
        if plain {
            let closer = rest.part(&rest.text[end..=end]);
            let place = self.whole.between(start, closer);
            with_cells!(parser, cells => self.rows.push(cells, place)?);
            self.tokens.rest = rest.after(closer);
        }
        Ok(plain)
    }

    /// `["..#", "#.."]`, after its first bracket.
    fn string_rows(&mut self) -> Result<()> {
        loop {
            match self.tokens.next()? {
                (Mark::Close, _) => return Ok(()),
                (Mark::Quoted, row) => {
                    map::push_characters(row, self.format, self.rows)?;
                    self.rows.end_row(row)?;
                    self.tokens.eat(Mark::Comma);
                }
                (_, token) => return Err(token.error(messages::expected_quoted_row())),
            }
        }
    }

    /// `[1 2; 3 4]`, or `[1, 2]` and then `[3, 4]`, after the first bracket.
    fn bare_rows(&mut self, mut start: Snippet<'a>) -> Result<()> {
        loop {
            let (kind, end) = self.row(start)?;
            let row = self.whole.between(start, end).text.trim_matches(['[', ']', ';']).trim();
            if row.contains('\n') && !row.contains(',') {
                return Err(start.error(messages::one_row_or_several()));
            }
            let mut ahead = self.tokens.clone();
            ahead.eat(Mark::Comma);
            start = match (kind, ahead.next()) {
                (Mark::Semicolon, _) if self.tokens.eat(Mark::Close) => return Ok(()),
                (Mark::Semicolon, _) => end,
                (_, Ok((Mark::Open, bracket))) => {
                    self.tokens = ahead;
                    bracket
                }
                _ => return Ok(()),
            };
        }
    }

    /// Reads cells, and returns the bracket or semicolon that ends them.
    fn row(&mut self, start: Snippet<'a>) -> Result<(Mark, Snippet<'a>)> {
        let mut previous: Option<Snippet> = None;
        let mut wants_cell = true;
        loop {
            let (kind, token) = self.tokens.next()?;
            match kind {
                Mark::Close | Mark::Semicolon => {
                    self.rows.end_row(self.whole.between(start, token))?;
                    return Ok((kind, token));
                }
                Mark::Open => return Err(token.error(messages::board_nested_too_deep())),
                Mark::Comma if wants_cell => {
                    return Err(token.error(messages::no_cell_before_comma()));
                }
                Mark::Comma => {}
                Mark::Quoted | Mark::Word => {
                    if let Some(previous) = previous.replace(token)
                        && self.rows.options.separator.is_none()
                        && token.text.starts_with('0')
                        && number::could_be_one(previous, token)
                        && let pair = self.whole.between(previous, token)
                        && pair.text.contains(',')
                    {
                        return Err(pair.fault(messages::bracketed_cell_or_two));
                    }
                    self.cell(token)?;
                }
            }
            wants_cell = kind == Mark::Comma;
        }
    }

    fn cell(&mut self, token: Snippet) -> Result<()> {
        if self.format != Format::Numbers {
            if token.text.chars().count() != 1 {
                return Err(token.fault(messages::cell_not_character));
            }
            return map::push_characters(token, self.format, self.rows);
        }
        // NumPy 2 prints the items of a list as `np.int64(3)`.
        let call = token.text.strip_prefix("np.").and_then(|call| call.split_once('('));
        let value = match call.and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or(token.text) {
            "true" | "True" => 1,
            "false" | "False" => 0,
            text => number::read(token.part(text))?,
        };
        self.rows.cell(value)
    }
}

/// A name or a call around the brackets passes in silence, other words with a note, and anything
/// that could be more of a board is an error.
fn skip_surroundings(before: Snippet, after: Snippet, rows: &mut Rows) -> Result<()> {
    let is_punctuation = |mark: char| mark.is_whitespace() || "(){},;`".contains(mark);
    let mut lines = before.lines();
    let introduction = lines.next_back().filter(|line| line.text.contains(','));
    for line in lines.chain(introduction) {
        if !line.text.chars().all(is_punctuation) && !line.text.starts_with("```") {
            rows.skip(line);
        }
    }
    let left = after.part(after.text.trim_matches(is_punctuation));
    if left.text.is_empty() || left.text.starts_with("dtype=") && !left.text.contains('\n') {
        return Ok(());
    }
    let is_remark =
        left.text.starts_with(|first: char| first.is_alphabetic() || "\"#/".contains(first));
    if !is_remark || left.text.contains("[[") {
        return Err(left.error(messages::text_after_board()));
    }
    rows.skip(left.lines().next().unwrap_or(left));
    Ok(())
}
