//! What can be wrong with a problem file or an input, and where.

use latticewalk::Message;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use latticewalk::ErrorKind;

/// The result of anything that reads a problem file or an input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The text that an error is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// Bytes of the input that was read.
    Input(Range<usize>),
    /// Bytes of a problem file.
    File {
        /// The file's path, or its name in the catalogue.
        name: String,
        /// All of the file.
        text: Arc<str>,
        /// The bytes at fault.
        span: Range<usize>,
    },
}

/// Why a problem file or an input could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// The parts of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Whether the text is at fault, or its size.
    pub kind: ErrorKind,
    /// What is wrong.
    pub message: Message,
    /// What to do about it.
    pub help: Option<Message>,
    /// Where it is.
    pub place: Option<Place>,
}

impl Error {
    /// Something that makes no sense as written.
    pub fn invalid(message: impl Into<Message>) -> Error {
        let message = message.into();
        Error(Box::new(Details { kind: ErrorKind::Invalid, message, help: None, place: None }))
    }

    /// Something past a limit.
    pub fn too_large(message: impl Into<Message>) -> Error {
        let mut error = Error::invalid(message);
        error.0.kind = ErrorKind::TooLarge;
        error
    }

    /// Says what to do about it.
    pub fn with_help(mut self, help: impl Into<Message>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    pub fn at(mut self, place: Place) -> Error {
        self.0.place = Some(place);
        self
    }

    pub fn in_input(self, span: Range<usize>) -> Error {
        self.at(Place::Input(span))
    }

    /// Suggests the nearest of `known` for a misspelt `word`, or else lists them.
    pub fn suggesting(self, word: &str, known: &[&str]) -> Error {
        match latticewalk::internal::suggest(word, known.iter().copied()) {
            Some(near) => self.with_help(format!("did you mean `{near}`?")),
            None if known.is_empty() => self,
            None => self.with_help(format!("the choices are {}", known.join(", "))),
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
        Error(Box::new(Details {
            kind: error.kind(),
            message: error.reason().clone(),
            help: error.advice().cloned(),
            place: None,
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place::File { name, text, span }) = &self.place {
            write!(formatter, "{name}, line {}: ", line_of(text, span.start))?;
        }
        formatter.write_str(&self.message.text(Default::default()))?;
        self.help
            .iter()
            .try_for_each(|help| write!(formatter, " ({})", help.text(Default::default())))
    }
}

impl std::error::Error for Error {}

/// The number, from 1, of the line that holds a byte.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Someone's text, cut short and with control characters spelt out, fit to stand in a message.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 60;
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == MOST => return shown + "...",
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}
