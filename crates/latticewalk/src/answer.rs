//! What a solver gives back.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::{Engine, Integer, Message};

/// A cell as the problem writes it: `(row, col)` or `(x, y)`, counted from its origin.
pub type Cell = (i64, i64);

/// A walker's cells, in order. It displays as `(0,0)->(1,0)->(1,1)`, and compares by its cells alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Cell>, Labels);

/// How a step was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Label {
    /// The move's place in the list, from 0, with pieces and ranges expanded and repeats left out.
    pub index: usize,
    /// How far the step goes, as the problem writes offsets: a slide's whole way, before any wrap.
    pub offset: (i64, i64),
}

/// A path that was typed has no labels, and must still equal the one that was found.
#[derive(Clone, Debug, Eq)]
struct Labels(Vec<Label>);

impl PartialEq for Labels {
    fn eq(&self, _: &Labels) -> bool {
        true
    }
}

impl Ord for Labels {
    fn cmp(&self, _: &Labels) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Labels {
    fn partial_cmp(&self, other: &Labels) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Labels {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Path {
    /// A path through these cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Path {
        Path::labelled(cells, Vec::new())
    }

    pub(crate) fn labelled(cells: impl IntoIterator<Item = Cell>, labels: Vec<Label>) -> Path {
        Path(cells.into_iter().collect(), Labels(labels))
    }

    /// The cells, from start to goal.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// A label for each step of a path that a solver gave. One from [`Path::new`] has none.
    ///
    /// ```
    /// use latticewalk::Problem;
    /// let answer = Problem::min().size("2x5").moves("D,R*").path(true).solve()?;
    /// let labels = answer.paths[0].labels().iter().map(|label| (label.index, label.offset));
    /// assert!(labels.eq([(0, (1, 0)), (1, (0, 4))]));
    /// # Ok::<(), latticewalk::Error>(())
    /// ```
    pub fn labels(&self) -> &[Label] {
        &self.1.0
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (first, second)) in self.0.iter().enumerate() {
            let arrow = if index == 0 { "" } else { "->" };
            write!(formatter, "{arrow}({first},{second})")?;
        }
        Ok(())
    }
}

/// The result of a question. It displays as the number or the word that the command prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// A count, which is 0 for no path, or a best value.
    Value(Integer),
    /// `find` found a path.
    Found,
    /// `min`, `max` or `find` has no path to choose from.
    Impossible,
    /// A count of infinitely many paths.
    Infinite,
    /// `min` or `max` has paths that are better without end.
    Unbounded,
}

impl Outcome {
    /// The number, if this is one.
    pub fn value(&self) -> Option<&Integer> {
        match self {
            Outcome::Value(value) => Some(value),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Value(value) => value.fmt(formatter),
            Outcome::Found => formatter.pad("found"),
            Outcome::Impossible => formatter.pad("impossible"),
            Outcome::Infinite => formatter.pad("infinite"),
            Outcome::Unbounded => formatter.pad("unbounded"),
        }
    }
}

/// An answered problem.
///
/// It displays as the command prints it: the value, the ties, then one line for each path.
///
/// ```
/// use latticewalk::{Board, Problem};
/// let board = Board::numbers([[1, 2], [3, 4]])?;
/// let answer = Problem::max().board(board).path(true).solve()?;
/// assert_eq!(answer.outcome.value(), Some(&8.into()));
/// assert_eq!(answer.to_string(), "8\n(0,0)->(1,0)->(1,1)");
/// # Ok::<(), latticewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer {
    /// The count or the best value, or why there is none.
    pub outcome: Outcome,
    /// One path for each walker, from `find` or where [`Problem::path`](crate::Problem::path) asks.
    pub paths: Vec<Path>,
    /// The number of best paths, where [`Problem::ties`](crate::Problem::ties) asks. It is 0 where
    /// there is no best value.
    pub ties: Option<Outcome>,
    /// The engine that did the work.
    pub engine: Engine,
    /// Things about the problem that its author may not have meant, such as a closed start.
    pub notes: Vec<String>,
    /// The notes in any language. Serde leaves them out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub messages: Vec<Message>,
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<&dyn fmt::Display> = Vec::new();
        if self.outcome != Outcome::Found {
            lines.push(&self.outcome);
        }
        lines.extend(self.ties.iter().map(|ties| ties as &dyn fmt::Display));
        lines.extend(self.paths.iter().map(|path| path as &dyn fmt::Display));
        for (index, line) in lines.iter().enumerate() {
            write!(formatter, "{}{line}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

/// The answer with every cell as the goal. It displays as rows, with `-` for no best path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Table {
    /// The rows as the board is drawn, top first. On `xy` axes that is the highest `y`.
    pub rows: Vec<Vec<Outcome>>,
    /// The cell that the first entry of the first row stands for.
    pub corner: Cell,
    /// The engine that did the work.
    pub engine: Engine,
    /// As in [`Answer::notes`].
    pub notes: Vec<String>,
    /// As in [`Answer::messages`].
    #[cfg_attr(feature = "serde", serde(skip))]
    pub messages: Vec<Message>,
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (line, row) in self.rows.iter().enumerate() {
            formatter.write_str(if line == 0 { "" } else { "\n" })?;
            for (index, entry) in row.iter().enumerate() {
                formatter.write_str(if index == 0 { "" } else { " " })?;
                match entry {
                    Outcome::Impossible => formatter.write_str("-")?,
                    entry => write!(formatter, "{entry}")?,
                }
            }
        }
        Ok(())
    }
}
