//! Reads the paths out of a program's output.
//!
//! This reading forgives width, case and blanks. The paths are then printed again and compared
//! with the output, and that comparison forgives nothing.

use latticewalk::{Cell, Path};

use super::near_miss::narrow;
use crate::Solved;
use crate::output::{Form, Output, PathStyle, Segment, step};

#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a str,
    /// Whether a line break counts as a blank.
    flowing: bool,
}

impl Cursor<'_> {
    fn skip(&mut self, line_breaks: bool) {
        self.rest = self.rest.trim_start_matches(|c: char| {
            c.is_whitespace() && (line_breaks || self.flowing || c != '\n')
        });
    }

    fn character(&mut self) -> Option<char> {
        self.skip(false);
        let first = self.rest.chars().next().filter(|&first| first != '\n')?;
        self.rest = &self.rest[first.len_utf8()..];
        Some(narrow(first))
    }

    fn literal(&mut self, text: &str) -> Option<()> {
        for wanted in text.chars() {
            if wanted.is_whitespace() {
                self.skip(wanted == '\n');
            } else if !self.character()?.eq_ignore_ascii_case(&narrow(wanted)) {
                return None;
            }
        }
        Some(())
    }

    /// A number too large for a coordinate becomes one that is off every board.
    fn number(&mut self) -> Option<i64> {
        self.skip(false);
        let sign = usize::from(self.rest.starts_with('-'));
        let digits = self.rest.bytes().skip(sign).take_while(u8::is_ascii_digit).count();
        let (number, rest) = self.rest.split_at(sign + digits);
        self.rest = rest;
        (digits > 0).then(|| number.parse().unwrap_or(i64::MAX))
    }

    fn placeholder(&mut self, form: Form, origin: i64) -> Option<i64> {
        match form {
            Form::Left(_) | Form::Right(_) => self.number(),
            Form::Character => self.character().map(|found| found as i64),
            Form::Letter(_) => {
                let letter = self.character().filter(char::is_ascii_alphabetic)?;
                Some(letter.to_ascii_lowercase() as i64 - 'a' as i64 + origin)
            }
        }
    }

    /// Items with a separator between them, for as long as they go on.
    fn series<T>(
        &mut self,
        separator: &str,
        most: usize,
        mut item: impl FnMut(&mut Self, &[T]) -> Option<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        while items.len() < most {
            let mut ahead = *self;
            let parted = items.is_empty() || ahead.literal(separator).is_some();
            let Some(next) = parted.then(|| item(&mut ahead, &items)).flatten() else { break };
            items.push(next);
            *self = ahead;
        }
        items
    }

    fn cell(&mut self, style: &PathStyle, solved: &Solved) -> Option<Cell> {
        let frame = &solved.model.frame;
        let mut cell = [0; 2];
        for piece in &style.cell.0 {
            match piece {
                Segment::Literal(text) => self.literal(text)?,
                Segment::Number(_, form) => {
                    let value = self.placeholder(*form, frame.origin)?;
                    if let Some(axis) = PathStyle::axis(piece, frame.xy) {
                        cell[axis] = value;
                    }
                }
                Segment::Part(_) => {}
            }
        }
        Some(cell.into())
    }

    fn cells(&mut self, style: &PathStyle, solved: &Solved, most: usize) -> Vec<Cell> {
        self.series(&style.separator, most, |cursor, _| cursor.cell(style, solved))
    }

    /// The cells that at most `most` moves lead through.
    fn moves(&mut self, style: &PathStyle, solved: &Solved, start: Cell, most: usize) -> Vec<Cell> {
        let onward = self.series(&style.move_separator, most, |cursor, cells| {
            Some(step(&solved.model, *cells.last().unwrap_or(&start), cursor.letter(style)?))
        });
        [vec![start], onward].concat()
    }

    /// The offset of the longest name of a move that comes next.
    fn letter(&mut self, style: &PathStyle) -> Option<Cell> {
        let matches = style.letters.iter().filter_map(|(name, offset)| {
            let mut ahead = *self;
            ahead.literal(name)?;
            Some(((name.len(), self.rest.trim_start().starts_with(name)), *offset, ahead))
        });
        let (_, offset, ahead) = matches.max_by_key(|found| found.0)?;
        *self = ahead;
        Some(offset)
    }
}

/// The paths in `text`, if it begins with an answer in the problem's form. Moves alone don't say
/// where a path starts, so `starts` does.
///
/// With `flowing`, line breaks are not trusted, and a path ends after as many steps as the output
/// states, or else at the first thing that is not a cell.
pub(super) fn read(
    output: &Output,
    solved: &Solved,
    starts: &[Cell],
    text: &str,
    flowing: bool,
) -> Option<Vec<Path>> {
    let (style, mut cursor) = (&output.path, Cursor { rest: text.trim_start(), flowing });
    let mut most = usize::MAX;
    let reads_cells = output.shows_readable_cells(solved.model.frame.xy);
    let mut paths = Vec::new();
    for piece in &output.answer.0 {
        match piece {
            Segment::Literal(text) => cursor.literal(text)?,
            Segment::Number(formula, form) => {
                let stated = cursor.placeholder(*form, 0)?;
                let steps = match formula.text.value.replace(' ', "").as_str() {
                    "steps" => Some(stated),
                    "steps+1" => Some(stated.saturating_sub(1)),
                    _ => None,
                };
                if let Some(Ok(steps)) = steps.filter(|_| flowing).map(usize::try_from) {
                    most = steps;
                }
            }
            Segment::Part(part) => {
                let mut found = Vec::new();
                for (walker, &start) in starts.iter().enumerate() {
                    let ours = solved.solution.paths.get(walker);
                    let stays =
                        *part == "moves" && ours.is_some_and(|path| path.cells().len() == 1);
                    cursor.skip(walker > 0 && !stays);
                    let cells = match *part {
                        "path" => cursor.cells(style, solved, most.saturating_add(1)),
                        _ => cursor.moves(style, solved, start, most),
                    };
                    found.push(Path::new((!cells.is_empty()).then_some(cells)?));
                }
                if reads_cells == (*part == "path") {
                    paths = found;
                }
            }
        }
    }
    // Stopping in the middle of a word would turn a path that we cannot read into a short one.
    let ends_word = cursor.rest.chars().next().is_none_or(char::is_whitespace);
    (if flowing { ends_word } else { cursor.character().is_none() }).then_some(paths)
}
