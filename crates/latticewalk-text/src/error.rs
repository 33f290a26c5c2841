//! Why some text was not read, and how to quote it.

use std::fmt;
use std::ops::Range;

use latticewalk::{Language, Message};

pub(crate) type Result<T, E = TextError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    pub message: Message,
    pub help: Option<Message>,
    /// The bytes of the decoded text that are at fault.
    pub span: Option<Range<usize>>,
    /// Whether the text is well formed, but past a limit.
    pub too_large: bool,
}

impl TextError {
    pub(crate) fn new(message: Message) -> TextError {
        TextError { help: message.advice(), message, span: None, too_large: false }
    }

    pub(crate) fn too_large(message: Message) -> TextError {
        TextError { too_large: true, ..TextError::new(message) }
    }

    pub(crate) fn help(self, help: Message) -> TextError {
        TextError { help: Some(help), ..self }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message.text(Language::English))?;
        let help = self.help.as_ref().map(|help| help.text(Language::English));
        help.map_or(Ok(()), |help| write!(formatter, " ({help})"))
    }
}

impl std::error::Error for TextError {}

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
