//! Exact answers to path questions on grids: how many paths there are, which is best, and what one
//! looks like.
//!
//! A [`Problem`] is data: a board, moves, end points, rules and a question. A [`Solver`] picks the
//! cheapest [`Engine`] that applies. Numbers never overflow, "no path" is never a number, and work
//! that is too large is refused with its cost. The crate touches no file, process or terminal.
//!
//! The five classic problems:
//!
//! ```
//! use latticewalk::{Board, Problem};
//!
//! // A pawn crosses the river past a knight.
//! let pawn = Problem::count().to("6,6").block("knight@3,3");
//! assert_eq!(pawn.solve()?.to_string(), "6");
//!
//! // A knight that only goes one way.
//! let route = Problem::find().size("4x4").origin(1).moves("(1,2),(1,-2),(2,1),(2,-1)");
//! assert_eq!(route.solve()?.to_string(), "(1,1)->(2,3)->(4,4)");
//!
//! // Picking numbers, in one trip and in two.
//! let pick = Problem::max().board(Board::numbers([[3, 4, 5], [0, 0, 0], [2, 8, 2]])?);
//! assert_eq!(pick.solve()?.to_string(), "17");
//! assert_eq!(pick.walkers(2).solve()?.to_string(), "24");
//!
//! // A walk with a budget of negative cells.
//! let rows = [[1, 2, 3, -5], [-10, 6, 0, -1], [-10, -10, -10, 2], [0, 0, 0, 1]];
//! let walk = Problem::max().board(Board::numbers(rows)?).moves("L,R,D").no_revisit(true);
//! assert_eq!(walk.require("count(value<0)<=1").solve()?.to_string(), "11");
//! # Ok::<(), latticewalk::Error>(())
//! ```
//!
//! Every [`Error`] has a stable code, and every [`Message`] is in English and in Chinese.
//!
//! The `threads` feature, on by default, lets the engines use more than one core. The `serde` feature
//! stores problems, boards, answers and tables, with numbers that can be large as strings.

#![warn(missing_docs)]

mod addresses;
mod answer;
mod bits;
mod board;
mod engine;
mod engines;
mod error;
mod graph;
mod integer;
#[allow(missing_docs)]
mod lesson;
mod limits;
mod message;
mod messages;
mod model;
mod numbers;
mod path;
mod problem;
mod random;
mod rows;
mod rules;
#[cfg(feature = "serde")]
mod serial;
mod solve;
mod space;
#[allow(missing_docs)]
mod spec;
#[allow(missing_docs)]
mod syntax;
mod term;
mod terrain;
mod threads;
#[allow(missing_docs)]
mod variables;

pub use answer::{Answer, Outcome, Table};
pub use board::Board;
pub use engine::Engine;
pub(crate) use error::Result;
pub use error::{Error, ErrorKind, Place};
pub use integer::Integer;
pub use limits::Progress;
pub use message::{Language, Message};
pub use model::{Fault, Violation};
pub use path::{Cell, Label, Path};
pub use problem::{Problem, Question, Switch};
pub use solve::{Distribution, Estimate, Offer, Paths, Plan, Replay, Solver};

/// What the project's other crates need. It is not public API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    // The typed problem, which every crate reads instead of the clauses' text.
    pub mod spec {
        pub use crate::spec::*;
    }

    // One input for a spec: its variables, and a board that is read a row at a time.
    pub use crate::{board::BoardBuilder, spec::Instance, variables::Variables};

    // The board and the solver's work on it, to draw them and to diagnose a wrong program.
    pub use crate::lesson::{DimensionKind, Entry, Greedy, Read, Trace, Walkthrough};
    pub use crate::lesson::{Entrance, Measured, NoTable, Obstacle, Opening, Wave, Way};
    pub use crate::lesson::{PlacedPiece, Scene, SceneMove, direction};

    // The recurrence that a lesson teaches, and the indices of its table.
    pub use crate::lesson::{Base, Combine, Gain, Guard, Order, Recurrence, Term};
    pub use crate::lesson::{Clock, Heading, Index, Options, Tie};

    // A table that is printed as it is filled.
    pub use crate::{rows::RowStyle, solve::TableRows};

    // Questions that differ only in their variables.
    pub use crate::solve::Series;

    // Declaring messages, and the words that go into them.
    pub use crate::message::{Argument, Template};
    pub use crate::syntax::{suggest, suggestion};
    pub use crate::{limits::size_in_bytes, messages};

    // The names that a problem file may use for its keys, and may not for its variables.
    pub use crate::{problem::KEYS, spec::is_reserved};

    // Seeded draws that are the same everywhere, for generated inputs.
    pub use crate::random::Random;
}
