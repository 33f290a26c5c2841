//! Lessons for the `latticewalk` command: a solved problem as text, SVG, PNG or a web page.
//!
//! This crate exists for the command, and its interface may change in any release.
//!
//! It solves nothing. Every number comes from the trace that the solver records, and the view
//! is chosen from features of the model, such as several walkers or a budget.
//!
//! ```text
//! Problem -> Lesson -> Table -+-> recurrence, working (words) -+-> terminal
//!                             +-> views (panels of tiles) -----+-> svg -> png, page
//! ```
//!
//! ```
//! use latticewalk::{Problem, Solver};
//! use latticewalk_draw::{Language, Lesson};
//! let pawn = Problem::count().to("6,6").block("knight@3,3");
//! let lesson = Lesson::new(&latticewalk::internal::Instance::new(&pawn)?, &Solver::new(), Language::English)?;
//! assert!(lesson.text(80, false).contains("f[r][c] = f[r-1][c] + f[r][c-1]"));
//! # Ok::<(), latticewalk::Error>(())
//! ```

#[macro_use]
extern crate latticewalk;

mod lesson;
mod page;
mod panel;
mod png;
mod recurrence;
mod state;
mod statement;
mod steps;
mod svg;
mod table;
mod terminal;
mod views;
mod words;
mod working;

pub use lesson::Lesson;
pub use words::Language;
