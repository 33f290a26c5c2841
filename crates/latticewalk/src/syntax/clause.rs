//! A clause's text, kept so that errors and lessons can quote it.

use std::ops::Range;
use std::sync::Arc;

use crate::{Error, Message, Place};

/// One flag or key with its text. Cloning one is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clause {
    pub key: &'static str,
    pub text: Arc<str>,
}

/// The part of a clause that something was read from. It is empty for what nobody wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub clause: Clause,
    pub span: Range<usize>,
}

impl Clause {
    pub(crate) fn new(key: &'static str, text: &str) -> Clause {
        Clause { key, text: text.into() }
    }

    pub(crate) fn part(&self, span: Range<usize>) -> Source {
        Source { clause: self.clone(), span }
    }

    pub fn source(&self) -> Source {
        self.part(0..self.text.len())
    }

    pub(crate) fn whole(&self) -> Place {
        self.source().place()
    }

    /// Places an error that has no place yet in this clause.
    #[inline]
    pub(crate) fn blame(&self) -> impl FnOnce(Error) -> Error {
        |error| error.at(self.whole())
    }

    pub(crate) fn reject(&self, message: Message) -> Error {
        self.source().reject(message)
    }
}

impl Source {
    pub(crate) fn place(&self) -> Place {
        Place { key: self.clause.key, text: self.clause.text.to_string(), span: self.span.clone() }
    }

    pub(crate) fn reject(&self, message: Message) -> Error {
        Error::invalid(message).at(self.place())
    }
}
