//! Lessons for the `latticewalk` command: a solved problem as text, SVG, PNG or a web page.
//!
//! This crate exists for the command, and its interface may change in any release.
//!
//! It solves nothing: it is given the library's `Walkthrough`, and prints its recurrence and trace.
//!
//! ```text
//! Walkthrough -> Lesson -+-> notation -> theory, working (words) -+-> terminal
//!                        +-> layers -> views (panels of tiles) ---+-> svg -> png, page
//! ```
//!
//! ```
//! use latticewalk::internal::{Instance, Walkthrough};
//! use latticewalk::{Problem, Solver};
//! use latticewalk_draw::{Language, Lesson};
//! let pawn = Instance::new(&Problem::count().to("6,6").block("knight@3,3"))?;
//! let lesson = Lesson::new(Walkthrough::new(&pawn, &Solver::new())?, Language::English);
//! assert!(lesson.text(80, false).contains("f[r][c] = f[r-1][c] + f[r][c-1]"));
//! # Ok::<(), latticewalk::Error>(())
//! ```

#[macro_use]
extern crate latticewalk;

mod absent;
mod carried;
mod exercise;
mod lacking;
mod layers;
mod lesson;
mod letters;
mod messages;
mod notation;
mod page;
mod panel;
mod phrasing;
#[cfg(feature = "png")]
mod png;
mod prose;
mod statement;
mod svg;
mod terminal;
mod theory;
mod trails;
mod view;
mod views;
mod wave;
mod words;
mod working;

pub use lesson::{Entry, Lesson};
pub use page::{Embedded, web_document};
pub use prose::Prose;
pub use svg::piece_name;
pub use view::{Show, View};
pub use words::{Language, Line, Section, escape};
