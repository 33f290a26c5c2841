//! Why some text could not be used, and how to quote it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use latticewalk::{ErrorKind, Language, Message};

use crate::messages::{error_in_file, error_with_advice};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a board, a judge's input or a problem file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Whether the text is at fault, or its size.
    pub kind: ErrorKind,
    pub message: Message,
    pub help: Option<Message>,
    /// The bytes at fault: of `file` if there is one, and otherwise of the text that was given.
    pub span: Option<Range<usize>>,
    pub file: Option<Arc<Source>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// A path, or a name in the catalogue.
    pub name: String,
    pub text: String,
}

impl Error {
    pub fn invalid(message: Message) -> Error {
        Error { kind: ErrorKind::Invalid, help: message.advice(), message, span: None, file: None }
    }

    pub fn too_large(message: Message) -> Error {
        Error { kind: ErrorKind::TooLarge, ..Error::invalid(message) }
    }

    pub fn with_help(self, help: Message) -> Error {
        Error { help: Some(help), ..self }
    }

    /// Points at some bytes, if they are known.
    pub fn at(self, span: impl Into<Option<Range<usize>>>) -> Error {
        Error { span: span.into().or(self.span), ..self }
    }

    /// The file and line, the reason and the advice, as one sentence.
    pub fn summary(&self) -> Message {
        let reason = self.help.iter().fold(self.message.clone(), error_with_advice);
        let (Some(file), Some(span)) = (&self.file, &self.span) else { return reason };
        error_in_file(&file.name, line_of(&file.text, span.start), reason)
    }
}

impl From<latticewalk::Error> for Error {
    fn from(error: latticewalk::Error) -> Error {
        let (kind, message, help) = (error.kind(), error.reason().clone(), error.advice().cloned());
        Error { kind, message, help, span: None, file: None }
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
