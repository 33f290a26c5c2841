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
mod error;
mod messages;
mod repair;
mod shell;

use std::borrow::Cow;

pub use decode::{Encoding, Text, decode, decode_output};
pub use error::{Error, Result, Source, excerpt, line_of};
pub use repair::repair;
pub use shell::Shell;

/// Decodes and repairs data. Without an `encoding`, it is found from the bytes.
pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Text<'_>> {
    let Text { text, mut notes } = decode::decode(bytes, encoding)?;
    if repair::hides_a_gap_in_a_number(&text) {
        notes.push(messages::invisible_gap_in_number());
    }
    Ok(Text { text: edited(text, repair), notes })
}

/// Decodes a TOML file and repairs its syntax.
///
/// Strings keep their wording, since a title or an expected output may well hold full-width
/// punctuation. Pass those that are expressions or data through [`repair()`].
pub fn read_toml(bytes: &[u8], encoding: Option<Encoding>) -> Result<Text<'_>> {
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
