//! Splits a line into cells.

use super::{Snippet, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    /// Any run of spaces and tabs.
    Blank = b' ',
    Tab = b'\t',
    Comma = b',',
    Semicolon = b';',
    /// The bar of a Markdown table.
    Bar = b'|',
}

impl Separator {
    pub(super) fn character(self) -> char {
        char::from(self as u8)
    }

    /// A comma may be part of a number, so every other mark goes before it.
    pub(super) fn of(line: &str) -> Separator {
        let inner = line.trim_matches(is_separator);
        let unquoted_comma = || inner.split('"').step_by(2).any(|outside| outside.contains(','));
        match line.trim_start().chars().next() {
            _ if line.contains('|') => Separator::Bar,
            _ if inner.contains(';') => Separator::Semicolon,
            _ if inner.contains('\t') && !inner.contains(",\t") => Separator::Tab,
            _ if unquoted_comma() => Separator::Comma,
            Some(';') => Separator::Semicolon,
            Some(',') => Separator::Comma,
            _ => Separator::Blank,
        }
    }
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || character.is_whitespace()
}

/// Whether a line holds nothing: an empty row of a spreadsheet, or the fence of a Markdown block.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|character| is_separator(character) || character == '"')
        || line.trim_start().starts_with("```")
}

/// Whether a line is drawn across a table: `|---|:-:|`, `+--+--+`, `=====`.
pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|character| matches!(character, '-' | '=' | '+' | ':' | '|' | ' '))
        && (line.contains("--") || line.contains("==") || line.contains('|'))
}

/// The cells of a line, without their quotes and padding. Separators at its end are dropped.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: Option<Snippet<'a>>,
    separator: Separator,
}

impl<'a> Fields<'a> {
    pub fn new(line: Snippet<'a>, separator: Separator) -> Fields<'a> {
        let mut text = line.text.trim_end_matches(is_separator);
        while let Some(shorter) =
            text.strip_suffix("\"\"").filter(|rest| rest.ends_with(is_separator))
        {
            text = shorter.trim_end_matches(is_separator);
        }
        if separator == Separator::Bar {
            text = text.trim_start().strip_prefix('|').unwrap_or(text);
        }
        Fields { rest: Some(line.part(text)), separator }
    }

    /// The cells of a line, by whatever separates them there.
    pub fn of(line: Snippet<'a>) -> Fields<'a> {
        Fields::new(line, Separator::of(line.text))
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Snippet<'a>;

    fn next(&mut self) -> Option<Snippet<'a>> {
        let rest = self.rest.take()?;
        let ends_cell = |character: char| match self.separator {
            Separator::Blank => character.is_whitespace(),
            separator => character == separator.character(),
        };
        let is_tab = self.separator == Separator::Tab;
        let text = if is_tab { rest.text.trim_start_matches(' ') } else { rest.text.trim_start() };
        let quoted =
            text.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |end| end + 2);
        let early_end = is_tab.then(|| number_before_space(text)).flatten();
        let mark = || Some(quoted + text[quoted..].find(ends_cell)?);
        let end = early_end.or_else(mark).unwrap_or(text.len());
        self.rest =
            text[end..].chars().next().map(|mark| rest.part(&text[end + mark.len_utf8()..]));
        let cell = text[..end].trim_end();
        let bare = ["\"", "'", "**", "`"]
            .into_iter()
            .find_map(|mark| cell.strip_prefix(mark).and_then(|inside| inside.strip_suffix(mark)));
        Some(rest.part(bare.map_or(cell, str::trim)))
    }
}

/// Typed rows mix tabs and spaces between numbers, so a space may end a cell among tabs.
fn number_before_space(text: &str) -> Option<usize> {
    let end = text.find([' ', '\t'])?;
    let is_padding = text[end..].trim_start_matches(' ').starts_with('\t');
    (!is_padding && number::is_numeral(&text[..end])).then_some(end)
}
