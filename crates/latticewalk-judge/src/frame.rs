//! How a model's coordinates lie on the lines of its input.

use latticewalk::Cell;
use latticewalk::internal::Variables;

use crate::error::Result;
use crate::formula::{Formula, split_outside, words};
use crate::layout::Layout;
use crate::messages::*;
use crate::tree::{Passage, Section};

/// The keys of `[model]` that decide the frame.
#[derive(Clone, Debug)]
pub struct FrameKeys {
    pub xy: bool,
    pub origin: Option<Formula>,
    pub size: Option<(Formula, Formula)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub xy: bool,
    pub origin: i64,
    /// The number of values of each coordinate, unless the board is the plane.
    pub size: Option<(i64, i64)>,
}

impl FrameKeys {
    /// A `size` that cannot be read here is left for the core to judge, unless it is `needed`.
    pub(crate) fn parse(model: &Section, known: &[&str], needed: bool) -> Result<FrameKeys> {
        let is_compass = |word: &str| !word.is_empty() && word.chars().all(|c| "NSEW".contains(c));
        let mut xy = model.text("axes")?.is_some_and(|axes| axes.value.trim() == "xy");
        for (key, node) in &model.0 {
            let texts = node.items().iter().map(|item| &item.text.value);
            let mut words = texts.flat_map(|text| words(text));
            xy |= match key.value.as_str() {
                "moves" | "forbid" => words.any(is_compass),
                "axes" | "size" | "walls" | "board" | "grid" => false,
                _ => words
                    .any(|word| ["x", "y", "dx", "dy"].contains(&word) && !known.contains(&word)),
            };
        }
        let size = match model.text("size")?.map(|size| parse_size(size, known)) {
            Some(Err(error)) if needed => return Err(error),
            size => size.and_then(Result::ok),
        };
        let origin =
            model.text("origin")?.map(|origin| Formula::parse(origin, known)).transpose()?;
        Ok(FrameKeys { xy, origin, size })
    }

    pub fn sized_by(&self, name: &str) -> bool {
        self.size.as_ref().is_some_and(|(first, second)| first.uses(name) || second.uses(name))
    }

    pub fn evaluate(&self, layout: &Layout, variables: &Variables) -> Result<Frame> {
        let size = match (layout.board(), &self.size) {
            (Some(board), _) => {
                let height = board.height(variables)?.unwrap_or(0);
                let width = board.width(height.saturating_sub(1), variables)?;
                let (height, width) = (height as i64, width as i64);
                Some(if self.xy { (width, height) } else { (height, width) })
            }
            (None, Some((first, second))) => {
                Some((first.clamped(variables)?, second.clamped(variables)?))
            }
            (None, None) => None,
        };
        let origin = self.origin.as_ref().map_or(Ok(0), |origin| origin.clamped(variables))?;
        Ok(Frame { xy: self.xy, origin: origin.clamp(0, 1), size })
    }
}

fn parse_size(text: &Passage, known: &[&str]) -> Result<(Formula, Formula)> {
    let halves = |separator| <[&str; 2]>::try_from(split_outside(&text.value, separator)).ok();
    let [first, second] = ([",", " x ", "x"].into_iter().find_map(halves))
        .ok_or_else(|| text.error(bad_size_key()))?;
    Ok((Formula::parse(&text.part(first), known)?, Formula::parse(&text.part(second), known)?))
}

impl Frame {
    pub fn last_cell(&self) -> Cell {
        let last = |length: i64| length.saturating_sub(1).saturating_add(self.origin);
        self.size.map_or((i64::MAX, i64::MAX), |(first, second)| (last(first), last(second)))
    }

    pub fn holds(&self, (first, second): Cell) -> bool {
        let last = self.last_cell();
        (self.origin..=last.0).contains(&first) && (self.origin..=last.1).contains(&second)
    }

    /// The line and the column of the input that hold a cell.
    pub fn position(&self, cell: Cell) -> Option<(usize, usize)> {
        if !self.holds(cell) {
            return None;
        }
        let (line, column) = match self.xy {
            true => (self.last_cell().1 - cell.1, cell.0 - self.origin),
            false => (cell.0 - self.origin, cell.1 - self.origin),
        };
        usize::try_from(line).ok().zip(usize::try_from(column).ok())
    }
}
