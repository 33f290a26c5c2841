//! The tokens of a judge's input, taken leniently but never guessed at.

use std::ops::Range;

use latticewalk::Message;
use latticewalk::internal::Argument;
use latticewalk_text::board::number::{self, Flaw};
use latticewalk_text::excerpt;

use crate::messages::*;
use crate::{Error, Result};

/// Words of the headings that are copied along with a sample.
const INPUT_WORDS: &[&str] = &[
    "input", "sample", "example", "copy", "输入", "輸入", "样例", "樣例", "示例", "范例", "範例",
    "复制", "```",
];
const OUTPUT_WORDS: &[&str] = &["output", "输出", "輸出", "```"];

const MOST_HEADINGS: usize = 8;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub position: usize,
    /// Where the last number or character began.
    token_start: usize,
    /// Whether commas are the layout's own, so that `1,234` is surely two numbers.
    pub commas_expected: bool,
    /// The end of the line that was last looked at whole, and whether blanks part its numbers.
    line: (usize, bool),
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b',' | b';')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { text, position: 0, token_start: 0, commas_expected: false, line: (0, false) }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn rest_of_line(&self) -> &'a str {
        let rest = self.rest();
        rest.find('\n').map_or(rest, |end| &rest[..end])
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.position).copied()
    }

    pub fn token(&self) -> Range<usize> {
        self.token_start..self.position
    }

    #[inline]
    fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&skipped) {
            self.position += 1;
        }
    }

    pub fn skip_gaps(&mut self) {
        self.skip_while(is_gap);
    }

    pub fn skip_whitespace(&mut self) {
        self.skip_while(|byte| byte.is_ascii_whitespace());
    }

    /// Skips to the next token of this line, and tells whether there is one.
    pub fn line_goes_on(&mut self) -> bool {
        self.skip_while(|byte| byte != b'\n' && is_gap(byte));
        self.peek().is_some_and(|byte| byte != b'\n')
    }

    pub fn empty_line_follows(&mut self) -> bool {
        let blank = |line: &str| line.bytes().all(is_gap);
        !self.line_goes_on() && self.rest().split('\n').nth(1).is_none_or(blank)
    }

    /// Takes `byte` if it is the next token.
    pub fn take(&mut self, byte: u8) -> bool {
        self.skip_gaps();
        let found = self.peek() == Some(byte);
        self.position += usize::from(found);
        found
    }

    /// Whether the data is over: the text ends, or the sample's output begins.
    pub fn at_end(&mut self) -> bool {
        let start = self.position;
        self.skip_gaps();
        let is_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'`' || !byte.is_ascii();
        let ended =
            self.peek().is_none_or(|byte| is_word(byte) && is_heading(self.rest(), OUTPUT_WORDS));
        self.position = start;
        ended
    }

    /// Skips headings above the data, and returns them.
    pub fn skip_headings(&mut self) -> Vec<&'a str> {
        let mut headings = Vec::new();
        loop {
            self.skip_whitespace();
            let line = self.rest_of_line();
            // LeetCode puts the data on the heading's own line, after a colon.
            let heading = line.find(':').map_or(line, |colon| &line[..=colon]);
            let is_skipped = is_heading(heading, INPUT_WORDS) && !heading.contains('=');
            if !is_skipped || headings.len() == MOST_HEADINGS {
                return headings;
            }
            self.position += heading.len();
            headings.push(heading.trim());
        }
    }

    /// Takes the `name =` in front of a value, if there is one.
    pub fn label(&mut self) -> Option<Range<usize>> {
        let before = self.position;
        self.skip_gaps();
        let start = self.position;
        if self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let end = self.position;
            if self.line_goes_on() && self.take(b'=') {
                return Some(start..end);
            }
        }
        self.position = before;
        None
    }

    /// Takes the next character or number. `role` names its place in the input.
    #[inline]
    pub fn value(&mut self, is_character: bool, role: impl Fn() -> Argument) -> Result<i64> {
        match is_character {
            true => self.character(|| wanted_character(role())),
            false => self.number(|| wanted_number(role())),
        }
    }

    /// Takes the next number. `wanted` says what it is for.
    #[inline]
    pub fn number(&mut self, wanted: impl Fn() -> Message) -> Result<i64> {
        self.skip_gaps();
        self.token_start = self.position;
        let bytes = self.text.as_bytes();
        let negative = self.peek() == Some(b'-');
        let first = self.position + usize::from(negative);
        let (mut end, mut value) = (first, 0_i64);
        while let Some(digit @ 0..=9) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0')) {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            end += 1;
        }
        let plain_end = match bytes[end..] {
            [] | [b' ' | b'\n' | b'\r' | b'\t' | b']', ..] => true,
            [b',', b'0'..=b'9', ..] => self.commas_expected,
            _ => false,
        };
        // Eighteen digits cannot overflow.
        if plain_end && (1..=18).contains(&(end - first)) {
            self.position = end;
            return Ok(if negative { -value } else { value });
        }
        self.unusual_number(&wanted)
    }

    #[cold]
    fn unusual_number(&mut self, wanted: &dyn Fn() -> Message) -> Result<i64> {
        let word = self.word();
        let bare = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word);
        let span = self.position..self.position + word.len();
        let too_large = || input_number_too_large(wanted(), i64::MIN, i64::MAX);
        let value = number::parse(bare).map_err(|flaw| match flaw {
            Flaw::NotANumber => self.expected(wanted()),
            Flaw::Fraction => self.expected(wanted()).with_help(input_needs_whole_numbers()),
            Flaw::OutOfRange => Error::invalid(too_large()).at(span),
        })?;
        self.position += word.len();
        self.refuse_empty_entry()?;
        let digits = bare.trim_start_matches(['+', '-']);
        if value != 0 && digits.len() <= 7 && digits.ends_with(".000") {
            return Err(Error::invalid(input_point_unclear(bare, value)).at(self.token()));
        }
        if !self.commas_expected && digits.len() <= 3 && self.thousands_follow() {
            let span = self.token_start..self.position + 4;
            return Err(Error::invalid(input_comma_unclear(&self.text[span.clone()])).at(span));
        }
        Ok(value)
    }

    /// Two commas with more of the line after them stand for an empty cell of a spreadsheet.
    fn refuse_empty_entry(&self) -> Result<()> {
        let length = self.rest().bytes().take_while(|&byte| byte != b'\n' && is_gap(byte)).count();
        let commas = self.rest()[..length].matches([',', ';']).count();
        if commas > 1 && !matches!(self.rest().as_bytes().get(length), None | Some(b'\n')) {
            let error = Error::invalid(input_entry_missing());
            return Err(error.at(self.position..self.position + length));
        }
        Ok(())
    }

    /// Whether `,ddd` comes next, where no list of numbers parted by commas would have it.
    fn thousands_follow(&mut self) -> bool {
        let Some(group) = self.rest().strip_prefix(',') else { return false };
        if group.bytes().take(4).take_while(u8::is_ascii_digit).count() != 3 {
            return false;
        }
        if self.position >= self.line.0 {
            let start = self.text[..self.position].rfind('\n').map_or(0, |end| end + 1);
            let end = self.position + self.rest_of_line().len();
            let words: Vec<&str> = self.text[start..end].split_whitespace().collect();
            let parted = |pair: &[&str]| !pair[0].ends_with(',') && !pair[1].starts_with(',');
            let spaced_commas = words.iter().rev().skip(1).any(|word| word.ends_with(','));
            self.line = (end, spaced_commas || words.windows(2).any(parted));
        }
        self.line.1 || group.starts_with('0')
    }

    /// Takes the next character, which may be in quotes.
    fn character(&mut self, wanted: impl Fn() -> Message) -> Result<i64> {
        self.skip_gaps();
        self.token_start = self.position;
        let (found, quotes) = match self.rest().chars().take(3).collect::<Vec<_>>()[..] {
            [open @ ('"' | '\''), found, close] if open == close => (found, 2),
            [found, ..] => (found, 0),
            [] => return Err(self.expected(wanted())),
        };
        self.position += found.len_utf8() + quotes;
        Ok(u32::from(found).into())
    }

    /// Takes an end mark, or as much of one as stands before the end of the data.
    pub fn end_mark(&mut self, mark: &[i64]) -> bool {
        let start = self.position;
        for &part in mark {
            if self.at_end() {
                return true;
            }
            if self.number(wanted_end).ok() != Some(part) {
                self.position = start;
                return false;
            }
        }
        !mark.is_empty() || self.at_end()
    }

    fn word(&self) -> &'a str {
        let rest = self.rest();
        let end = rest.bytes().position(|byte| is_gap(byte) || byte == b']');
        &rest[..end.unwrap_or(rest.len())]
    }

    pub fn expected(&mut self, wanted: Message) -> Error {
        self.skip_gaps();
        if self.peek().is_none() {
            let end = self.text.trim_end().len();
            let message = if end == 0 { input_is_empty(wanted) } else { input_ends(wanted) };
            return Error::invalid(message).at(end..end);
        }
        let span = self.position..self.position + self.word().len().max(1);
        let found = excerpt(&self.text[span.clone()]);
        Error::invalid(input_differs(wanted, found)).at(span)
    }
}

/// Looks only at the start of the first line, which may be enormous.
fn is_heading(text: &str, words: &[&str]) -> bool {
    let line = text.chars().take(24).take_while(|&next| next != '\n');
    let start: String = line.flat_map(char::to_lowercase).collect();
    !start.starts_with(|first: char| first.is_ascii_digit())
        && words.iter().any(|word| start.contains(word))
}
