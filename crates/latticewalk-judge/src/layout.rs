//! The shape of a judge's input. Reading, writing, generating and shrinking all walk it.

use itertools::Itertools;
use latticewalk::Message;
use latticewalk::internal::{Variables, is_reserved};

use crate::formula::{Formula, as_count, split_outside};
use crate::messages::*;
use crate::{Passage, Result};

/// The name under which the board's cells are limited.
pub const BOARD: &str = "value";

/// Names that the output or the limits give a meaning of their own.
const TAKEN: &[&str] = &[
    "case", "cases", "ties", "path", "moves", "table", "require", "distinct", "cells", "count",
    "total", "solvable", "answer",
];

const STYLES: &[&str] = &["json", "csv", "spaced", "digits", "chars", "blanks", "free"];

/// The lines and blocks of one case, and how cases follow each other.
#[derive(Clone, Debug)]
pub struct Layout {
    pub items: Vec<Item>,
    pub cases: Cases,
    /// The layout as the file writes it. It is empty if the problem takes no input.
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Cases {
    One,
    /// The first line holds their number, which has this name.
    Counted(String),
    /// They run up to this mark, or to the end of the file if it is empty.
    Until(Vec<i64>),
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a layout has a handful of items")]
pub enum Item {
    Line(Vec<Field>),
    Block(Block),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub character: bool,
}

/// The board, an array or a list.
#[derive(Clone, Debug)]
pub struct Block {
    /// `BOARD` for the board.
    pub name: String,
    pub rows: Rows,
    pub columns: Columns,
    /// What stands between the entries of a row: a blank, a comma or nothing.
    pub(crate) separator: &'static str,
    pub(crate) characters: bool,
    /// Whether a blank is one of the characters.
    pub blanks: bool,
    pub json: bool,
    /// Whether any blanks and line breaks may part its entries, so that a row need not be a line.
    pub free: bool,
}

#[derive(Clone, Debug)]
pub enum Rows {
    One,
    Sized(Size),
    /// As in [`Cases::Until`].
    Until(Vec<i64>),
}

#[derive(Clone, Debug)]
pub enum Columns {
    Sized(Size),
    /// One more in each row.
    Growing,
    Fields(Vec<Field>),
}

#[derive(Clone, Debug)]
pub struct Size {
    pub formula: Formula,
    /// Whether this is a name that the input does not state, and that the data gives its value.
    pub measured: bool,
}

impl Size {
    pub fn name(&self) -> &str {
        &self.formula.text.value
    }

    /// The size as a length, which no data can have if it is negative.
    pub(crate) fn length(&self, variables: &Variables) -> Result<usize> {
        Ok(as_count(self.formula.clamped(variables)?).unwrap_or(usize::MAX))
    }
}

impl Block {
    pub fn is_board(&self) -> bool {
        self.name == BOARD
    }

    pub fn title(&self) -> Message {
        if self.is_board() { the_board() } else { the_array(&self.name) }
    }

    pub fn row_size(&self) -> Option<&Size> {
        if let Rows::Sized(size) = &self.rows { Some(size) } else { None }
    }

    pub(crate) fn column_size(&self) -> Option<&Size> {
        if let Columns::Sized(size) = &self.columns { Some(size) } else { None }
    }

    pub(crate) fn sizes(&self) -> impl Iterator<Item = &Size> {
        self.row_size().into_iter().chain(self.column_size())
    }

    /// A list's fields. Other blocks have none.
    pub fn fields(&self) -> &[Field] {
        if let Columns::Fields(fields) = &self.columns { fields } else { &[] }
    }

    pub fn is_character(&self, column: usize) -> bool {
        self.characters || self.fields().get(column).is_some_and(|field| field.character)
    }

    /// The number of rows, unless an end mark decides it.
    pub(crate) fn height(&self, variables: &Variables) -> Result<Option<usize>> {
        match &self.rows {
            Rows::One => Ok(Some(1)),
            Rows::Sized(size) => size.length(variables).map(Some),
            Rows::Until(_) => Ok(None),
        }
    }

    pub(crate) fn width(&self, row: usize, variables: &Variables) -> Result<usize> {
        match &self.columns {
            Columns::Sized(size) => size.length(variables),
            Columns::Growing => Ok(row.saturating_add(1)),
            Columns::Fields(fields) => Ok(fields.len()),
        }
    }

    /// Whether its rows stand in an outer pair of brackets.
    pub(crate) fn is_nested(&self) -> bool {
        self.json && !matches!(self.rows, Rows::One)
    }

    /// What opens a row, parts its entries, and closes it.
    pub fn punctuation(&self) -> [&'static str; 3] {
        match (self.json, self.separator) {
            (false, separator) => ["", separator, "\n"],
            (true, "") => ["\"", "", "\""],
            (true, _) => ["[", ",", "]"],
        }
    }

    fn style(&mut self, word: &Passage) -> Result<()> {
        match word.value.as_str() {
            "json" => self.json = true,
            "blanks" => self.blanks = true,
            "free" => self.free = true,
            "csv" => self.separator = ",",
            "spaced" => self.separator = " ",
            "digits" | "chars" if !self.fields().is_empty() => {
                return Err(word.error(packed_list()));
            }
            "digits" => self.separator = "",
            "chars" => (self.separator, self.characters) = ("", true),
            _ => return Err(word.misspelt(unknown_block_style(), STYLES)),
        }
        Ok(())
    }
}

impl Layout {
    /// The names of a case's numbers, read or measured, in the order of the input.
    pub fn numbers(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for item in &self.items {
            match item {
                Item::Line(fields) => names.extend(fields.iter().map(|field| field.name.as_str())),
                Item::Block(block) => {
                    names.extend(block.sizes().filter(|size| size.measured).map(Size::name));
                }
            }
        }
        names
    }

    /// The names of the lists, each with the names of its fields.
    pub(crate) fn lists(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.blocks().filter(|block| !block.fields().is_empty()).map(|block| {
            (block.name.as_str(), block.fields().iter().map(|field| field.name.as_str()).collect())
        })
    }

    /// Whether the input holds a board, cell by cell.
    pub fn has_board(&self) -> bool {
        self.board().is_some()
    }

    pub fn has_map(&self) -> bool {
        self.board().is_some_and(|board| board.characters)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.items.iter().filter_map(|item| if let Item::Block(b) = item { Some(b) } else { None })
    }

    pub fn board(&self) -> Option<&Block> {
        self.blocks().find(|block| block.is_board())
    }

    pub(crate) fn is_character(&self, name: &str) -> bool {
        let is_it = |field: &Field| field.character && field.name == name;
        self.items.iter().any(|item| matches!(item, Item::Line(fields) if fields.iter().any(is_it)))
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.numbers().contains(&name)
            || self.blocks().any(|block| block.name == name)
            || self.lists().any(|(_, fields)| fields.contains(&name))
            || matches!(&self.cases, Cases::Counted(count) if count == name)
    }

    pub(crate) fn parse(input: Option<&Passage>, cases: Option<&Passage>) -> Result<Layout> {
        let text = input.map_or("", |input| input.value.trim()).to_owned();
        let mut layout = Layout { items: Vec::new(), cases: Cases::One, text };
        let lines = input.iter().flat_map(|input| input.value.lines().map(|line| input.part(line)));
        for line in lines.filter(|line| !line.value.is_empty()) {
            if layout.runs_to_the_end() {
                return Err(line.error(item_after_endless_list()));
            }
            layout.items.push(match line.value.find(['(', '[']) {
                Some(bracket) => Item::Block(layout.block(&line, bracket)?),
                None => Item::Line(layout.fields(&line, false)?),
            });
        }
        layout.cases = cases.map_or(Ok(Cases::One), |cases| layout.repetition(cases))?;
        Ok(layout)
    }

    fn runs_to_the_end(&self) -> bool {
        self.blocks().any(|block| matches!(&block.rows, Rows::Until(mark) if mark.is_empty()))
    }

    fn repetition(&self, cases: &Passage) -> Result<Cases> {
        if self.items.is_empty() {
            return Err(cases.error(cases_without_input()));
        } else if self.runs_to_the_end() {
            return Err(cases.error(case_after_endless_list()));
        }
        match end_mark(cases)? {
            Some(mark) => Ok(Cases::Until(mark)),
            None if cases.value == "cases" => Ok(Cases::Counted(cases.value.clone())),
            None => (self.new_name(cases, false).map(Cases::Counted))
                .map_err(|error| error.with_help(ways_to_write_cases())),
        }
    }

    /// Checks a name that is about to be declared. The model never sees a list's fields, so those
    /// may have the names that it reserves.
    pub(crate) fn new_name(&self, text: &Passage, is_field: bool) -> Result<String> {
        let name = text.value.as_str();
        let is_the_models = !is_field && is_reserved(name) && !["x", "y"].contains(&name);
        Err(text.error(match name {
            _ if !is_name(name) => bad_layout_name(),
            _ if self.has_name(name) => repeated_layout_name(name),
            _ if TAKEN.contains(&name) || is_the_models => reserved_layout_name(name),
            _ => return Ok(name.to_owned()),
        }))
    }

    fn fields(&self, text: &Passage, in_list: bool) -> Result<Vec<Field>> {
        let (mut fields, mut character) = (Vec::<Field>::new(), false);
        for word in text.value.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            if word == "char" {
                character = true;
            } else if fields.iter().any(|field| field.name == word) {
                return Err(text.part(word).error(repeated_layout_name(word)));
            } else {
                let name = self.new_name(&text.part(word), in_list)?;
                fields.push(Field { name, character: std::mem::take(&mut character) });
            }
        }
        if character || fields.is_empty() {
            return Err(text.error(missing_layout_name()));
        }
        Ok(fields)
    }

    fn block(&self, text: &Passage, bracket: usize) -> Result<Block> {
        let line = text.value.as_str();
        let mut words: Vec<&str> = line[..bracket].split_whitespace().collect();
        let name = text.part(words.pop().unwrap_or(line));
        let is_board = line[bracket..].starts_with('(');
        let close = if is_board { ')' } else { ']' };
        let (head, fields) = match line.split_once(':').filter(|_| !is_board) {
            Some((head, fields)) => (head, Some(self.fields(&text.part(fields), true)?)),
            None => (line, None),
        };
        let inside = head.get(bracket + 1..).and_then(|rest| rest.trim_end().strip_suffix(close));
        let inside = inside.ok_or_else(|| text.error(unclosed_block(close)))?;
        let mut measured = Vec::new();
        let mut size = |part: &str| self.size(&text.part(part), &mut measured);
        let sizes = split_outside(inside, ",");
        let (rows, columns) = match (is_board, &*name.value, &sizes[..], fields) {
            (true, "grid" | "map", [rows, columns], _) | (false, _, [rows, columns], None) => {
                (Rows::Sized(size(rows)?), Columns::Sized(size(columns)?))
            }
            (true, "triangle", [rows], _) => (Rows::Sized(size(rows)?), Columns::Growing),
            (true, ..) => return Err(text.error(bad_board_block())),
            (false, _, [length], None) => (Rows::One, Columns::Sized(size(length)?)),
            (false, _, [length], Some(fields)) => match end_mark(&text.part(length))? {
                Some(mark) => (Rows::Until(mark), Columns::Fields(fields)),
                None => (Rows::Sized(size(length)?), Columns::Fields(fields)),
            },
            _ => return Err(text.error(bad_array_block())),
        };
        let characters = is_board && name.value == "map";
        let name = if is_board { BOARD.to_owned() } else { self.new_name(&name, false)? };
        let separator = if characters { "" } else { " " };
        let (blanks, json, free) = (false, false, false);
        let mut block = Block { name, rows, columns, separator, characters, blanks, json, free };
        words.iter().try_for_each(|word| block.style(&text.part(word)))?;
        let conflict = self.conflict(&block, &measured, characters);
        conflict.map_or(Ok(block), |conflict| Err(text.error(conflict)))
    }

    /// A name that is new is added to `measured`, the names that this block has measured so far.
    fn size(&self, text: &Passage, measured: &mut Vec<String>) -> Result<Size> {
        let mut known = self.numbers();
        known.extend(measured.iter().map(String::as_str));
        if !is_name(&text.value) || known.contains(&text.value.as_str()) {
            return Ok(Size { formula: Formula::parse(text, &known)?, measured: false });
        }
        measured.push(self.new_name(text, false)?);
        Ok(Size { formula: Formula::parse(text, &[&text.value])?, measured: true })
    }

    /// Why a block cannot come next.
    fn conflict(&self, block: &Block, measured: &[String], is_map: bool) -> Option<Message> {
        let fields = block.fields().iter().map(|field| &field.name);
        let is_stated = !block.json && measured.is_empty() && !self.items.is_empty();
        // Without lines, only its sizes can tell where a row or the block ends.
        let is_counted = measured.is_empty() && !matches!(block.rows, Rows::Until(_));
        if block.is_board() && self.has_name(BOARD) {
            Some(second_input_board())
        } else if !measured.iter().chain(fields).chain([&block.name]).all_unique() {
            Some(name_twice_in_block())
        } else if block.blanks && !(is_map && block.separator.is_empty() && is_stated) {
            Some(misplaced_blanks())
        } else if block.free && !(is_counted && block.separator == " " && !block.json) {
            Some(misplaced_free())
        } else {
            (block.json && matches!(block.rows, Rows::Until(_))).then(json_list_with_end_mark)
        }
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// The numbers of `until 0 0`, none for `until end`, and `None` for other text.
fn end_mark(text: &Passage) -> Result<Option<Vec<i64>>> {
    match text.value.split_whitespace().collect::<Vec<_>>()[..] {
        ["until", "end"] => Ok(Some(Vec::new())),
        ["until", ref mark @ ..] if !mark.is_empty() => {
            let number =
                |word: &&str| word.parse().map_err(|_| text.part(word).error(bad_end_mark()));
            mark.iter().map(number).collect::<Result<_>>().map(Some)
        }
        _ => Ok(None),
    }
}
