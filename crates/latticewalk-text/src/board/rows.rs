//! Collects rows for every reader: checks their lengths and the limits, and keeps the notes.

use latticewalk::internal::BoardBuilder;
use latticewalk::{Board, Message};

use super::sums::{self, Endings};
use super::{Format, Options, Snippet, messages};
use crate::{Error, Result, excerpt};

/// More notes on skipped lines than this would bury the answer.
const MOST_NOTES: usize = 8;

/// A board, with what was skipped or assumed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub board: Board,
    pub notes: Vec<Message>,
}

pub(super) struct Rows<'a> {
    pub options: &'a Options,
    builder: BoardBuilder,
    /// The cells of the row that is being read.
    row: Vec<i64>,
    first_width: Option<usize>,
    /// The cells of the finished rows.
    pub cells: u64,
    pub endings: Endings,
    /// The walls of a map, unless the options name others.
    pub usual_walls: &'static str,
    notes: Vec<Message>,
}

impl<'a> Rows<'a> {
    pub fn new(options: &'a Options) -> Rows<'a> {
        let builder = BoardBuilder::default().ragged(options.ragged);
        Rows {
            options,
            builder,
            row: Vec::new(),
            first_width: None,
            cells: 0,
            endings: Endings::default(),
            usual_walls: "#*",
            notes: Vec::new(),
        }
    }

    /// Says what the rows will be, before the first of them, so that a map can be kept small.
    pub fn prepare(&mut self, format: Format) {
        if format == Format::Map {
            self.builder.expect_map(self.walls());
        }
    }

    fn walls(&self) -> &'a str {
        self.options.walls.as_deref().unwrap_or(self.usual_walls)
    }

    /// Adds a cell to the current row.
    pub fn cell(&mut self, value: i64) -> Result<()> {
        if self.row.len() == self.row.capacity() {
            self.check_cells(self.row.len() as u64)?;
            if self.row.len() as u64 > self.options.max_memory / 64 {
                return Err(Error::too_large(messages::board_past_memory_limit()));
            }
        }
        self.row.push(value);
        Ok(())
    }

    /// Ends the current row, which was written at `place`.
    pub fn end_row(&mut self, place: Snippet) -> Result<()> {
        let row = std::mem::take(&mut self.row);
        let pushed = self.push(&row, place);
        self.row = row;
        self.row.clear();
        pushed
    }

    /// Adds a whole row, which was written at `place`.
    pub fn push<T: Copy + Ord + Into<i64>>(&mut self, row: &[T], place: Snippet) -> Result<()> {
        let width = *self.first_width.get_or_insert(row.len());
        if row.is_empty() {
            return Err(place.error(messages::row_without_cells()));
        }
        if row.len() != width && !self.options.ragged {
            return Err(place.trim().error(messages::uneven_row(row.len(), width)));
        }
        self.push_even(row)
    }

    /// Adds a row whose length is known to be right.
    pub fn push_even<T: Copy + Ord + Into<i64>>(&mut self, row: &[T]) -> Result<()> {
        self.check_cells(row.len() as u64)?;
        self.cells += row.len() as u64;
        let fits = self.builder.push_row_within(row, self.options.max_memory);
        if fits { Ok(()) } else { Err(Error::too_large(messages::board_past_memory_limit())) }
    }

    /// Whether the fast parser's copies of a line fit in memory.
    pub fn can_copy(&self, line: &str) -> bool {
        line.len() as u64 <= self.options.max_memory / 32
    }

    /// Refuses a line whose cells could not all be listed within the memory limit.
    pub fn check_copy(&self, line: &str) -> Result<()> {
        self.check_bytes((line.len() as u64).saturating_mul(32))
    }

    pub fn check_bytes(&self, bytes: u64) -> Result<()> {
        if bytes > self.options.max_memory {
            return Err(Error::too_large(messages::board_past_memory_limit()));
        }
        Ok(())
    }

    /// Refuses `more` cells if they would pass the limit.
    pub fn check_cells(&self, more: u64) -> Result<()> {
        let limit = self.options.max_cells;
        if self.cells.saturating_add(more) > limit {
            return Err(Error::too_large(messages::board_past_cell_limit(limit)));
        }
        Ok(())
    }

    pub fn note(&mut self, note: Message) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn skip(&mut self, line: Snippet) {
        if self.notes.len() < MOST_NOTES {
            self.note(messages::skipped_text(excerpt(line.text.trim())));
        }
    }

    pub fn finish(mut self, format: Format) -> Result<Reading> {
        let (options, walls) = (self.options, self.walls());
        let board = match format {
            Format::Map if options.totals == Some(true) => {
                return Err(Error::invalid(messages::totals_in_map()));
            }
            Format::Map => self.builder.characters(walls)?,
            Format::Numbers | Format::Digits => {
                sums::settle(self.builder.numbers()?, self.endings, options, &mut self.notes)?
            }
        };
        Ok(Reading { board, notes: self.notes })
    }
}
