//! Reads a board, an array or a list a row at a time, so a size alone never takes memory.

use std::ops::Range;

use latticewalk::Message;
use latticewalk::internal::Variables;

use super::scanner::Scanner;
use crate::formula::as_count;
use crate::messages::*;
use crate::{Block, Columns, Error, Result, Rows, Size};

/// A row that lacks more than this is short, not trimmed: its size alone must not take memory.
const MOST_TRIMMED_BLANKS: usize = 256;

type Plain<'text> = Option<&'text str>;

/// A row that has been read. Text stays as bytes, which is what makes large maps fast.
pub(super) enum Row<'a> {
    Bytes(&'a [u8]),
    Values(&'a [i64]),
}

pub(super) struct BlockReader<'a, 'text> {
    pub scanner: &'a mut Scanner<'text>,
    pub block: &'a Block,
    /// The numbers so far, to which the block adds the sizes that it measures.
    pub variables: &'a mut Variables,
    /// Whether nothing follows the block, so that an empty line need not end it.
    pub is_last: bool,
    /// The bytes of the numbers that give its size.
    pub stated: Range<usize>,
    /// The row that is being read, from 0.
    pub row: usize,
}

impl<'text> BlockReader<'_, 'text> {
    /// Hands each row and its bytes to `keep`.
    pub fn read(&mut self, mut keep: impl FnMut(Row<'_>, Range<usize>)) -> Result<()> {
        let block = self.block;
        let height = match &block.rows {
            Rows::One => Some(1),
            Rows::Sized(size) => self.stated(size, block.is_board())?.and_then(as_count),
            Rows::Until(_) => None,
        };
        let stated_width = match &block.columns {
            // Rows of nothing would be read for ever without using up the input.
            Columns::Sized(size) => self.stated(size, block.row_size().is_some())?,
            Columns::Fields(fields) => Some(fields.len() as i64),
            Columns::Growing => None,
        };
        if block.is_nested() && !self.scanner.take(b'[') {
            return Err(self.scanner.expected(wanted_bracket(block.title())));
        }
        let mut width = stated_width.and_then(as_count);
        let (mut values, mut span) = (Vec::new(), self.scanner.token());
        // Where the layout gives the width, line breaks don't matter.
        let by_line = stated_width.is_none() && block.column_size().is_some();
        while self.has_row(height) {
            if let Columns::Growing = block.columns {
                width = Some(self.row + 1);
            }
            values.clear();
            let (start, mut plain) = (self.scanner.position, None);
            match block.separator {
                _ if block.blanks => self.row_with_blanks(width.unwrap_or(0), &mut values)?,
                "" => plain = self.packed_row(width, &mut values)?,
                _ => self.parted_row(width.filter(|_| !by_line), &mut values)?,
            }
            // Such a row would be read again for ever.
            if self.scanner.position == start && !matches!(block.rows, Rows::One) {
                return Err(self.scanner.expected(wanted_equal_row(self.row_name())));
            }
            let written = self.scanner.text[start..self.scanner.position].trim_ascii_start();
            span = self.scanner.position - written.len()..self.scanner.position;
            let length = plain.map_or(values.len(), str::len);
            let wanted = *width.get_or_insert(length);
            if length != wanted {
                let fault =
                    if block.characters { wrong_character_count } else { wrong_number_count };
                let wanted = stated_width.unwrap_or(wanted as i64);
                return Err(Error::invalid(fault(wanted, self.row_name(), length)).at(span));
            }
            let row = plain.map_or(Row::Values(&values), |text| Row::Bytes(text.as_bytes()));
            keep(row, span.clone());
            self.row += 1;
        }
        self.settle_sizes([self.row, width.unwrap_or(0)], span)
    }

    /// Compares the rows and columns that were found with the sizes, or measures those by them.
    fn settle_sizes(&mut self, found: [usize; 2], last_row: Range<usize>) -> Result<()> {
        let (block, variables) = (self.block, &mut *self.variables);
        if block.is_board() && found.contains(&0) {
            return Err(match block.json {
                true => Error::invalid(input_board_without_cells()).at(last_row),
                false => self.scanner.expected(the_board()),
            });
        }
        for (axis, size) in [block.row_size(), block.column_size()].into_iter().enumerate() {
            let Some(size) = size else { continue };
            if size.measured {
                variables.set_number(size.name(), found[axis].into());
            } else if size.length(variables)? != found[axis] {
                let fault = if axis == 0 { wrong_row_count } else { wrong_column_count };
                let value = size.formula.evaluate(variables)?.to_string();
                let message = fault(size.name(), value, block.title(), found[axis]);
                return Err(Error::invalid(message).at(last_row));
            }
        }
        Ok(())
    }

    /// A size that is known before the block is read.
    fn stated(&self, size: &Size, is_positive: bool) -> Result<Option<i64>> {
        if size.formula.expression.variables().any(|name| self.variables.number(name).is_none()) {
            return Ok(None);
        }
        let (value, least) = (size.formula.clamped(self.variables)?, i64::from(is_positive));
        if value < least {
            let message = block_too_small(least, self.block.title(), size.name(), value);
            return Err(Error::invalid(message).at(self.stated.clone()));
        }
        Ok(Some(value))
    }

    fn has_row(&mut self, height: Option<usize>) -> bool {
        match (&self.block.rows, height) {
            _ if self.block.is_nested() => !self.scanner.take(b']'),
            (_, Some(height)) => self.row < height,
            (Rows::Until(mark), _) => !self.scanner.end_mark(mark),
            _ if self.scanner.at_end() => false,
            _ => self.is_last || self.row == 0 || !self.scanner.empty_line_follows(),
        }
    }

    fn row_name(&self) -> Message {
        match self.block.rows {
            Rows::One => self.block.title(),
            _ => wanted_row(self.row + 1, self.block.title()),
        }
    }

    /// Reads entries with gaps between them: `width` of them, or else those of one line.
    fn parted_row(&mut self, width: Option<usize>, values: &mut Vec<i64>) -> Result<()> {
        let (block, row) = (self.block, self.row);
        if block.json && !self.scanner.take(b'[') {
            return Err(self.scanner.expected(wanted_bracket(self.row_name())));
        }
        let role = |column: usize| match (block.fields().get(column), &block.rows) {
            (Some(field), _) => wanted_field(&field.name, row + 1, block.title()),
            (None, Rows::One) => wanted_entry(column + 1, block.title()),
            (None, _) => wanted_cell(row + 1, column + 1, block.title()),
        };
        let scanner = &mut *self.scanner;
        scanner.commas_expected = block.json || block.separator == ",";
        let any_characters = block.characters || block.fields().iter().any(|field| field.character);
        loop {
            let column = values.len();
            let more = match width {
                _ if block.json => !scanner.take(b']'),
                Some(width) => column < width,
                None => column == 0 || scanner.line_goes_on(),
            };
            if !more {
                scanner.commas_expected = false;
                return Ok(());
            }
            let is_character = any_characters && block.is_character(column);
            values.push(scanner.value(is_character, || role(column).into())?);
        }
    }

    /// Reads the next line as it is. Editors trim lines, so a short one is filled with blanks.
    fn row_with_blanks(&mut self, width: usize, values: &mut Vec<i64>) -> Result<()> {
        if self.scanner.line_goes_on() || self.scanner.rest().len() <= 1 {
            return Err(self.scanner.expected(wanted_own_line(self.row_name())));
        }
        let scanner = &mut *self.scanner;
        scanner.position += 1;
        let line = scanner.rest_of_line();
        scanner.position += line.len();
        values.extend(line.trim_end().chars().map(|cell| i64::from(u32::from(cell))));
        let missing = width.saturating_sub(values.len());
        if missing <= MOST_TRIMMED_BLANKS {
            values.resize(values.len() + missing, b' '.into());
        }
        Ok(())
    }

    /// Reads characters or digits with nothing between them, though blanks are forgiven.
    /// Plain text is given as it is, and anything else goes to `values`.
    fn packed_row(&mut self, width: Option<usize>, values: &mut Vec<i64>) -> Result<Plain<'text>> {
        if width == Some(0) && !self.block.json {
            return Ok(None);
        }
        let (start, text) = self.packed_text(width)?;
        if self.block.characters && is_plain(text) {
            return Ok(Some(text));
        }
        for (offset, character) in text.char_indices().filter(|(_, found)| !found.is_whitespace()) {
            values.push(match character.to_digit(10) {
                _ if self.block.characters => u32::from(character).into(),
                Some(digit) => digit.into(),
                None => {
                    self.scanner.position = start + offset;
                    return Err(self.scanner.expected(wanted_digit(self.row_name())));
                }
            });
        }
        Ok(None)
    }

    /// Takes a JSON string's contents, a word of the right width, or else the rest of the line.
    fn packed_text(&mut self, width: Option<usize>) -> Result<(usize, &'text str)> {
        if self.block.json {
            let quote = [b'"', b'\''].into_iter().find(|&quote| self.scanner.take(quote));
            let length = quote.and_then(|quote| self.scanner.rest().find(char::from(quote)));
            let Some(length) = length else {
                return Err(self.scanner.expected(wanted_quoted(self.row_name())));
            };
            let start = self.scanner.position;
            self.scanner.position += length + 1;
            return Ok((start, &self.scanner.text[start..start + length]));
        }
        self.scanner.skip_whitespace();
        let (start, rest) = (self.scanner.position, self.scanner.rest());
        if rest.is_empty() {
            return Err(self.scanner.expected(self.row_name()));
        }
        let word = width.and_then(|width| rest.split_at_checked(width)).filter(|(word, after)| {
            is_plain(word) && after.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace())
        });
        let text = word.map_or_else(|| self.scanner.rest_of_line().trim_end(), |(word, _)| word);
        self.scanner.position += text.len();
        Ok((start, text))
    }
}

/// Without an early exit, so that the loop is vectorised.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic())
}

#[test]
fn a_size_past_32_bits_is_quoted_as_it_was_given() {
    let text = "input = \"n m\\ngrid(n, m)\"\n[model]\nask = 'max'";
    let file = crate::ProblemFile::parse("test.toml", text).unwrap();
    assert!(file.read("4294967297 2\n1 2").is_err() && file.read("1 4294967298\n1 2").is_err());
    let file = crate::ProblemFile::parse("test.toml", &text.replace("grid", "map")).unwrap();
    assert!(file.read("1 4294967298\n..").unwrap_err().to_string().contains("4294967298"));
}
