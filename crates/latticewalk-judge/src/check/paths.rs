//! Reads the paths out of a program's output.
//!
//! This reading forgives width, case and blanks. The paths are then printed again and compared
//! with the output, and that comparison forgives nothing.

use latticewalk::internal::spec::{Expression, Kind, Operator};
use latticewalk::{Cell, Path};

use super::near_miss::narrow;
use crate::Solved;
use crate::formula::as_count;
use crate::output::{Form, Output, Segment, step};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub output: &'a Output,
    pub solved: &'a Solved,
    pub rest: &'a str,
    /// Whether line breaks are not trusted. A path then ends after as many steps as the output
    /// states, or else at the first thing that is not a cell.
    pub flowing: bool,
}

/// The paths of an output, and the offset of each letter where they are written as moves.
#[derive(Default)]
pub(super) struct Printed {
    pub paths: Vec<Path>,
    pub spelled: Vec<Vec<Cell>>,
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

    fn cell(&mut self) -> Option<Cell> {
        let (style, origin) = (&self.output.path, self.solved.model.frame.origin);
        let mut cell = [0; 2];
        for piece in &style.cell.0 {
            match piece {
                Segment::Literal(text) => self.literal(text)?,
                Segment::Number(_, form) => {
                    let value = self.placeholder(*form, origin)?;
                    if let Some(axis) = style.axis(piece) {
                        cell[axis] = value;
                    }
                }
                Segment::Part(_) => {}
            }
        }
        Some(cell.into())
    }

    /// The offset of the next move. Of the names that fit, the longest wins.
    fn next_move(&mut self) -> Option<Cell> {
        let matches = self.output.path.letters.iter().filter_map(|(name, offset)| {
            let mut ahead = *self;
            ahead.literal(name)?;
            Some(((name.len(), self.rest.trim_start().starts_with(name)), *offset, ahead))
        });
        let (_, offset, ahead) = matches.max_by_key(|found| found.0)?;
        *self = ahead;
        Some(offset)
    }

    /// A path of at most `most` steps, for as long as it goes on: as moves from `start`, or as cells.
    fn path(&mut self, start: Option<Cell>, most: usize) -> Option<(Path, Vec<Cell>)> {
        let style = &self.output.path;
        let separator = if start.is_some() { &style.move_separator } else { &style.separator };
        let (mut cells, mut offsets, mut before) = (Vec::from_iter(start), Vec::new(), "");
        while cells.len() <= most {
            let mut ahead = *self;
            let next = ahead.literal(before).and_then(|()| match start.and(cells.last()) {
                Some(&from) => {
                    offsets.push(ahead.next_move()?);
                    Some(step(&self.solved.model, from, *offsets.last()?))
                }
                None => ahead.cell(),
            });
            let Some(next) = next else { break };
            cells.push(next);
            (*self, before) = (ahead, separator);
        }
        (!cells.is_empty()).then(|| (Path::new(cells), offsets))
    }

    /// The paths, if an answer in the problem's form comes next. Moves alone don't say where a
    /// path starts, so `starts` does, unless the answer has `{first}`.
    pub fn paths(mut self, starts: &[Cell]) -> Option<Printed> {
        let (mut printed, mut most) = (Printed::default(), usize::MAX);
        let mut firsts = Vec::new();
        self.skip(true);
        for piece in &self.output.answer.0 {
            match piece {
                Segment::Literal(text) => self.literal(text)?,
                Segment::Number(formula, form) => {
                    let stated = self.placeholder(*form, 0)?;
                    let more = beyond_steps(&formula.expression).filter(|_| self.flowing);
                    let steps = more.and_then(|more| as_count(stated.saturating_sub(more)));
                    most = steps.unwrap_or(most);
                }
                Segment::Part(end @ ("first" | "last")) => {
                    let cells = (0..starts.len()).map(|walker| {
                        self.skip(walker > 0);
                        self.cell()
                    });
                    let cells = cells.collect::<Option<Vec<Cell>>>()?;
                    if *end == "first" && self.output.shows_start() {
                        firsts = cells;
                    }
                }
                Segment::Part(part) => {
                    let (mut found, as_cells) = (Vec::new(), *part == "path");
                    for (walker, &start) in starts.iter().enumerate() {
                        let ours = self.solved.solution.paths.get(walker);
                        let stays =
                            *part == "moves" && ours.is_some_and(|path| path.cells().len() == 1);
                        self.skip(walker > 0 && !stays);
                        found.push(self.path((!as_cells).then_some(start), most)?);
                    }
                    let (paths, spelled) = found.into_iter().unzip();
                    if self.output.shows_readable_cells() == as_cells {
                        printed.paths = paths;
                    }
                    if !as_cells {
                        printed.spelled = spelled;
                    }
                }
            }
        }
        // The first cell may be printed after the moves, so they are only now followed from it.
        if !firsts.is_empty() && !self.output.shows_readable_cells() {
            let walk = |(first, offsets): (Cell, &Vec<Cell>)| {
                let later = offsets.iter().scan(first, |cell, &offset| {
                    *cell = step(&self.solved.model, *cell, offset);
                    Some(*cell)
                });
                Path::new([first].into_iter().chain(later).collect::<Vec<_>>())
            };
            printed.paths = firsts.into_iter().zip(&printed.spelled).map(walk).collect();
        }
        // Stopping in the middle of a word would turn a path that we cannot read into a short one.
        let ends_word = self.rest.chars().next().is_none_or(char::is_whitespace);
        (if self.flowing { ends_word } else { self.character().is_none() }).then_some(printed)
    }
}

/// By how much a printed number exceeds the path's steps, if it is those and a constant.
fn beyond_steps(number: &Expression) -> Option<i64> {
    let kinds: Vec<&Kind> = number.parts().map(|part| &part.kind).collect();
    let (name, more) = match kinds[..] {
        [Kind::Variable(name)] => (name, 0),
        [Kind::Binary(Operator::Add), Kind::Variable(name), Kind::Number(more)]
        | [Kind::Binary(Operator::Add), Kind::Number(more), Kind::Variable(name)] => {
            (name, more.to_i64()?)
        }
        [Kind::Binary(Operator::Subtract), Kind::Variable(name), Kind::Number(less)] => {
            (name, -less.to_i64()?)
        }
        _ => return None,
    };
    (name == "steps").then_some(more)
}
