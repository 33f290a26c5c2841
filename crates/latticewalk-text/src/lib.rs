//! The one decoding layer: from bytes as people save and paste them to clean text.
//!
//! | function | for | what it does |
//! | --- | --- | --- |
//! | [`read`] | judge input, boards | decodes, then [`repair()`]s |
//! | [`read_toml`] | problem files | the same, but leaves the wording of strings alone |
//! | [`decode_output`] | a program's output | only decodes |
//!
//! Clean ASCII is never copied.

pub mod board;
mod decode;
mod repair;

use latticewalk::Message;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

pub use decode::{Encoding, decode_output};
pub use repair::repair;

/// Decoded text, with what its reader should be told about the decoding.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    /// The text. Lines end in `\n`.
    pub text: Cow<'a, str>,
    /// Guesses that were made.
    pub notes: Vec<latticewalk::Message>,
}

/// Why some text was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    /// What is wrong.
    pub message: Message,
    /// What to do about it.
    pub help: Option<Message>,
    /// The bytes of the decoded text that are at fault.
    pub span: Option<Range<usize>>,
    /// Whether the text is well formed, but past a limit.
    pub too_large: bool,
}

impl TextError {
    pub(crate) fn new(message: impl Into<Message>) -> TextError {
        TextError { message: message.into(), help: None, span: None, too_large: false }
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> TextError {
        self.span = Some(span);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<Message>) -> TextError {
        self.help = Some(help.into());
        self
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message.text(Default::default()))?;
        self.help
            .iter()
            .try_for_each(|help| write!(formatter, " ({})", help.text(Default::default())))
    }
}

impl std::error::Error for TextError {}

/// Decodes and repairs data. Without an `encoding`, it is found from the bytes.
pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Text<'_>, TextError> {
    let Text { text, mut notes } = decode::decode(bytes, encoding)?;
    if repair::hides_a_gap_in_a_number(&text) {
        notes.push(
            "an invisible character stands between two digits; they are read as one number".into(),
        );
    }
    Ok(Text { text: edited(text, repair), notes })
}

/// Decodes a TOML file and repairs its syntax.
///
/// Strings keep their wording, since a title or an expected output may well hold full-width
/// punctuation. Pass those that are expressions or data through [`repair()`].
pub fn read_toml(bytes: &[u8], encoding: Option<Encoding>) -> Result<Text<'_>, TextError> {
    let Text { text, notes } = decode::decode(bytes, encoding)?;
    Ok(Text { text: edited(text, repair::repair_toml), notes })
}

/// Applies an edit that borrows only when it changes nothing but the end of the text.
fn edited<'a>(text: Cow<'a, str>, edit: fn(&str) -> Cow<'_, str>) -> Cow<'a, str> {
    match text {
        Cow::Borrowed(text) => edit(text),
        Cow::Owned(mut text) => match edit(&text) {
            Cow::Owned(changed) => Cow::Owned(changed),
            Cow::Borrowed(kept) => {
                text.truncate(kept.len());
                Cow::Owned(text)
            }
        },
    }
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
