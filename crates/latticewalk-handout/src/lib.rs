//! A whole tutorial from one problem file, as one printable page: see [`handout`].
//! Also the parts that front ends show by themselves: [`lessons`] and the [`statement`].
//!
//! This crate exists for latticewalk's own front ends, and its interface may change in any release.
//! It reads no file and no clock, and runs no program.

#[macro_use]
extern crate latticewalk;

mod boards;
pub mod lessons;
mod markup;
mod related;
mod sheets;
pub mod statement;

use latticewalk::{Language, Message};
pub use latticewalk_emit::Dialect;
use latticewalk_judge::ProblemFile;
use latticewalk_stress::Gallery;

use crate::boards::Chooser;
use crate::sheets::Sheets;

const MOST_MISTAKES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub language: Language,
    /// The language of the model program.
    pub dialect: Dialect,
    pub exercises: usize,
    /// It chooses the exercises, and changes nothing else.
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub struct Handout {
    /// An HTML document that needs no other file and has no script.
    pub html: String,
    /// What was left out, and why. The page says the same in its place.
    pub notes: Vec<Message>,
}

/// The statement, the idea, a program, common mistakes, exercises, related problems and the key.
/// The same problem and options give the same page.
///
/// ```
/// use latticewalk::Language;
/// use latticewalk_handout::{Dialect, Options, handout};
/// let problem = latticewalk_judge::ProblemFile::load("leetcode-64")?;
/// let options =
///     Options { language: Language::Chinese, dialect: Dialect::Cpp, exercises: 2, seed: 1 };
/// assert!(handout(&problem, &options).html.contains("<h1>最小路径和</h1>"));
/// # Ok::<(), latticewalk_judge::Error>(())
/// ```
pub fn handout(file: &ProblemFile, options: &Options) -> Handout {
    let Options { language, dialect, exercises: wanted, seed } = *options;
    let gallery = Gallery::new(file);
    let exhibits = gallery.exhibits(MOST_MISTAKES);
    let mut chooser = Chooser::new(file, &gallery, language);
    for exhibit in &exhibits {
        chooser.avoid(&exhibit.input, &exhibit.right);
        chooser.avoid(&exhibit.input, &exhibit.mistaken);
    }
    let example = chooser.example();
    let exercises = chooser.exercises(wanted, seed);

    let mut sheets = Sheets::new(file, language);
    sheets.problem(example.as_ref());
    sheets.idea(example.as_ref());
    sheets.program(latticewalk_emit::solution(file, dialect, language));
    sheets.mistakes(&exhibits);
    sheets.exercises(&exercises, wanted, seed);
    sheets.related(&related::to(file));
    sheets.key(&exercises, seed);
    let (html, notes) = sheets.finish();
    Handout { html, notes }
}
