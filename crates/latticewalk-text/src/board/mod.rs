//! Reads a board in the forms that people save and paste it in.
//!
//! [`read`] takes any repaired text. [`read_clean`] streams a file that needs no thought, and gives
//! up on any other; the two agree wherever both answer. [`read_npy`] takes NumPy's binary files.

mod brackets;
mod clean;
mod detect;
mod fields;
mod map;
mod npy;
pub mod number;
mod plain;
mod rows;
mod size_line;
mod table;

use std::ops::Range;

use latticewalk::Board;

pub use clean::read_clean;
pub use fields::Separator;
pub use npy::{is_npy, read_npy};

use super::{TextError, excerpt};
use rows::Rows;

type Result<T> = std::result::Result<T, TextError>;

/// What the cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Integers, with something between them.
    Numbers,
    /// One digit each.
    Digits,
    /// One character each.
    Map,
}

/// What the flags say about a board. `None` leaves a matter to the text.
#[derive(Clone, Debug)]
pub struct Options {
    /// `--format`.
    pub format: Option<Format>,
    /// `--separator`.
    pub separator: Option<Separator>,
    /// `--header` or `--no-header`.
    pub header: Option<bool>,
    /// `--ragged`.
    pub ragged: bool,
    /// `--walls`, which implies a map.
    pub walls: Option<String>,
    /// `--max-cells`.
    pub max_cells: u64,
    /// `--max-memory`, less what the text takes.
    pub max_memory: u64,
    /// `--threads`.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            format: None,
            separator: None,
            header: None,
            ragged: false,
            walls: None,
            max_cells: u64::MAX,
            max_memory: u64::MAX,
            threads: 1,
        }
    }
}

impl Options {
    fn known_format(&self) -> Option<Format> {
        self.format.or(self.walls.as_ref().map(|_| Format::Map))
    }
}

/// A board, with what was skipped or assumed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// What its reader should be told.
    pub notes: Vec<latticewalk::Message>,
}

/// Reads text that has been through [`repair()`](super::repair()).
pub fn read(text: &str, options: &Options) -> Result<Reading> {
    let whole = Piece { text, start: 0 };
    if options.known_format().is_none() && whole.lines().all(|line| fields::is_empty_row(line.text))
    {
        return Err(TextError::new("the board has no cells"));
    }
    let mut rows = Rows::new(options);
    let format = match brackets::opening(text, options) {
        Some(opening) => brackets::read(whole, opening, &mut rows)?,
        None if text
            .trim_start()
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with('"')) =>
        {
            return Err(TextError::new("this JSON does not begin with a list of rows")
                .help("a board is written [[1,2],[3,4]]"));
        }
        None => {
            let format = options.known_format().unwrap_or_else(|| detect::format(whole));
            match format {
                Format::Numbers => table::read(whole, &mut rows)?,
                Format::Digits | Format::Map => map::read(whole, format, &mut rows)?,
            }
            format
        }
    };
    rows.finish(format)
}

/// A part of the text that knows where it stands.
#[derive(Clone, Copy, Debug)]
struct Piece<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Piece<'a> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The piece for `part`, which must be a slice of this piece's text.
    fn part(self, part: &'a str) -> Piece<'a> {
        Piece { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    fn trim(self) -> Piece<'a> {
        self.part(self.text.trim())
    }

    /// What follows `earlier`, a part of this piece.
    fn after(self, earlier: Piece<'a>) -> Piece<'a> {
        self.part(&self.text[earlier.span().end - self.start..])
    }

    /// What is left when everything before `first`, a part of this piece, is dropped.
    fn starting_at(self, first: Piece<'a>) -> Piece<'a> {
        self.part(&self.text[first.start - self.start..])
    }

    fn lines(self) -> impl DoubleEndedIterator<Item = Piece<'a>> + Clone {
        self.text.split('\n').map(move |line| self.part(line))
    }

    fn error(self, message: impl Into<latticewalk::Message>) -> TextError {
        TextError::new(message).at(self.span())
    }

    /// An error that opens by quoting this piece.
    fn fault(self, predicate: &str) -> TextError {
        self.error(format!("`{}` {predicate}", excerpt(self.text)))
    }
}
