//! Collects rows for every reader: checks their lengths and the limits, and keeps the notes.

use latticewalk::internal::BoardBuilder;

use super::{Format, Options, Piece, Reading, Result, TextError, excerpt};

/// More notes than this would bury the answer.
const MOST_NOTES: usize = 8;

pub(super) struct Rows<'a> {
    pub options: &'a Options,
    builder: BoardBuilder,
    /// The cells of the row that is being read.
    row: Vec<i64>,
    first_width: Option<usize>,
    cells: u64,
    notes: Vec<latticewalk::Message>,
}

impl<'a> Rows<'a> {
    pub fn new(options: &'a Options) -> Rows<'a> {
        let builder = BoardBuilder::default().ragged(options.ragged);
        Rows { options, builder, row: Vec::new(), first_width: None, cells: 0, notes: Vec::new() }
    }

    /// Adds a cell to the current row.
    pub fn cell(&mut self, value: i64) -> Result<()> {
        if self.row.len() == self.row.capacity() {
            self.check_cells(self.row.len() as u64)?;
            if self.row.len() as u64 > self.options.max_memory / 64 {
                return Err(out_of_memory());
            }
        }
        self.row.push(value);
        Ok(())
    }

    /// Ends the current row, which was written at `place`.
    pub fn end_row(&mut self, place: Piece) -> Result<()> {
        let row = std::mem::take(&mut self.row);
        let pushed = self.push(&row, place);
        self.row = row;
        self.row.clear();
        pushed
    }

    /// Adds a whole row, which was written at `place`.
    pub fn push<T: Copy + Ord + Into<i64>>(&mut self, row: &[T], place: Piece) -> Result<()> {
        let width = *self.first_width.get_or_insert(row.len());
        if row.is_empty() {
            return Err(place.error("this row has no cells"));
        }
        if row.len() != width && !self.options.ragged {
            let message = format!("this row has {}, but the first has {width}", cells(row.len()));
            return Err(place
                .trim()
                .error(message)
                .help("rows of different lengths need --ragged"));
        }
        self.push_even(row)
    }

    /// Adds a row whose length is known to be right.
    pub fn push_even<T: Copy + Ord + Into<i64>>(&mut self, row: &[T]) -> Result<()> {
        self.check_cells(row.len() as u64)?;
        self.cells += row.len() as u64;
        let fits = self.builder.push_row_within(row, self.options.max_memory);
        if fits { Ok(()) } else { Err(out_of_memory()) }
    }

    /// Whether the fast parser's copies of a line fit in memory.
    pub fn can_copy(&self, line: &str) -> bool {
        line.len() as u64 <= self.options.max_memory / 32
    }

    /// Refuses `more` cells if they would pass the limit.
    pub fn check_cells(&self, more: u64) -> Result<()> {
        let limit = self.options.max_cells;
        if self.cells.saturating_add(more) <= limit {
            return Ok(());
        }
        Err(too_large(format!("the board has more than {limit} cells"), "--max-cells"))
    }

    pub fn note(&mut self, note: impl Into<latticewalk::Message>) {
        let note = note.into();
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn skip(&mut self, piece: Piece) {
        self.note(format!(
            "skipped `{}`, which is not part of the board",
            excerpt(piece.text.trim())
        ));
    }

    pub fn finish(self, format: Format) -> Result<Reading> {
        let board = match format {
            Format::Map => self.builder.characters(self.options.walls.as_deref().unwrap_or("#*")),
            Format::Numbers | Format::Digits => self.builder.numbers(),
        };
        match board {
            Ok(board) => Ok(Reading { board, notes: self.notes }),
            Err(error) => Err(TextError {
                too_large: error.kind() == latticewalk::ErrorKind::TooLarge,
                ..TextError::new(error.message())
            }),
        }
    }
}

/// `1 cell`, `2 cells`.
pub(super) fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

fn out_of_memory() -> TextError {
    too_large("the board needs more memory than the limit allows".into(), "--max-memory")
}

fn too_large(message: String, flag: &str) -> TextError {
    TextError {
        too_large: true,
        ..TextError::new(message).help(format!("raise the limit with {flag}"))
    }
}
