//! The text of clauses, parsed but not yet tied to a board.

pub(crate) mod expression;
pub(crate) mod lexer;
pub(crate) mod moves;
pub mod outline;
pub(crate) mod set;

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Error, Place};

/// One flag or key with its text. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub key: &'static str,
    pub text: Arc<str>,
}

impl Clause {
    pub fn new(key: &'static str, text: &str) -> Clause {
        Clause { key, text: text.into() }
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place { key: self.key, text: self.text.to_string(), span }
    }

    pub fn whole(&self) -> Place {
        self.place(0..self.text.len())
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<crate::Message>) -> Error {
        Error::invalid(message).at(self.place(span))
    }

    pub fn reject(&self, message: impl Into<crate::Message>) -> Error {
        Error::invalid(message).at(self.whole())
    }
}

/// The known word that `word` is most likely a misspelling of.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = if length == 1 { 0 } else { length.div_ceil(3) };
    known
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Adds "did you mean" to an error, or else the list of what is known.
pub(crate) fn with_suggestion(error: Error, word: &str, known: &[&str]) -> Error {
    match suggest(word, known.iter().copied()) {
        Some(close) => error.with_help(format!("did you mean `{close}`?")),
        None if known.is_empty() => error,
        None => error.with_help(format!("expected one of: {}", known.join(", "))),
    }
}
