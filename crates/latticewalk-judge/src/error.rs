//! What can be wrong with a problem file or an input, and where.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use latticewalk::{ErrorKind, Language, Message};

use crate::messages::*;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Input(Range<usize>),
    /// Bytes of a problem file, which has this path or name in the catalogue, and this whole text.
    File {
        name: String,
        text: Arc<str>,
        span: Range<usize>,
    },
}

/// Why a problem file or an input could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Whether the text is at fault, or its size.
    pub kind: ErrorKind,
    pub message: Message,
    pub help: Option<Message>,
    pub place: Option<Place>,
}

impl Error {
    pub fn invalid(message: Message) -> Error {
        let help = message.advice();
        Error(Box::new(Details { kind: ErrorKind::Invalid, message, help, place: None }))
    }

    pub fn too_large(message: Message) -> Error {
        let mut error = Error::invalid(message);
        error.0.kind = ErrorKind::TooLarge;
        error
    }

    pub fn with_help(mut self, help: Message) -> Error {
        self.0.help = Some(help);
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Error {
        self.0.place = Some(place);
        self
    }

    /// Points at bytes of the input, if they are known.
    pub(crate) fn in_input(mut self, span: impl Into<Option<Range<usize>>>) -> Error {
        self.0.place = span.into().map(Place::Input).or(self.0.place);
        self
    }

    /// Suggests the nearest of `known` for a misspelt `word`, or else lists them.
    pub(crate) fn suggesting(self, word: &str, known: &[&str]) -> Error {
        match latticewalk::internal::suggest(word, known.iter().copied()) {
            Some(near) => self.with_help(nearest_choice(near)),
            None if known.is_empty() => self,
            None => self.with_help(all_choices(known.to_vec())),
        }
    }

    /// The file and line, the reason and the advice, as one sentence.
    pub fn summary(&self) -> Message {
        let reason = self.help.iter().fold(self.message.clone(), error_with_advice);
        match &self.place {
            Some(Place::File { name, text, span }) => {
                error_in_file(name, line_of(text, span.start), reason)
            }
            _ => reason,
        }
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl From<latticewalk::Error> for Error {
    fn from(error: latticewalk::Error) -> Error {
        let (kind, message, help) = (error.kind(), error.reason().clone(), error.advice().cloned());
        Error(Box::new(Details { kind, message, help, place: None }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.summary().text(Language::English))
    }
}

impl std::error::Error for Error {}

/// The number, from 1, of the line that holds a byte.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
