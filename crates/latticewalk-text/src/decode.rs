//! From bytes to characters.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{BIG5, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use latticewalk::Message;

use crate::{Error, Result, messages, repair};

/// Decoded text, with what its reader should be told about the decoding.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    /// Lines end in `\n`.
    pub text: Cow<'a, str>,
    /// Guesses that were made.
    pub notes: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Whether ASCII text means the same in this encoding.
    pub fn extends_ascii(self) -> bool {
        self.0.is_ascii_compatible()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Encoding> {
        let label = match name.to_ascii_lowercase().as_str() {
            "cp936" => "gbk",
            "cp950" => "big5",
            "utf16" | "utf16le" | "utf-16-le" => "utf-16le",
            "utf16be" | "utf-16-be" => "utf-16be",
            "utf-8-sig" => "utf-8",
            "latin-1" => "latin1",
            _ => name,
        };
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Encoding).ok_or_else(|| Error::invalid(messages::unknown_encoding()))
    }
}

/// Decodes what a program printed. Nothing is repaired, and undecodable bytes become U+FFFD.
pub fn decode_output(bytes: &[u8]) -> Cow<'_, str> {
    // Stray NULs are a program's fault, so UTF-16 is not guessed from them.
    if encoding_rs::Encoding::for_bom(bytes).is_none()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return Cow::Borrowed(text);
    }
    decode(bytes, None).map_or_else(|_| String::from_utf8_lossy(bytes), |decoded| decoded.text)
}

pub fn decode(bytes: &[u8], given: Option<Encoding>) -> Result<Text<'_>> {
    // A byte order mark is surer than a flag, which may have been meant for another file.
    let (known, bytes) = match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) if bytes.starts_with(b"\xff\xfe\0\0") => {
            return Err(Error::invalid(messages::not_text("UTF-32")));
        }
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (given.map(|given| given.0).or_else(|| unmarked_utf16(bytes)), bytes),
    };
    if let Some(encoding) = known {
        let text = strictly(encoding, bytes)
            .ok_or_else(|| Error::invalid(messages::invalid_encoding(encoding.name())))?;
        return Ok(Text { text, notes: Vec::new() });
    }
    if let Some(kind) = binary_kind(bytes) {
        return Err(Error::invalid(messages::not_text(kind)));
    }
    strictly(UTF_8, bytes).map_or_else(|| guess(bytes), |text| Ok(Text { text, notes: Vec::new() }))
}

fn strictly<'a>(encoding: &'static encoding_rs::Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    // `copy` on Windows appends a one-byte Ctrl-Z even to UTF-16.
    let odd_end = !encoding.is_ascii_compatible() && bytes.len() % 2 == 1;
    let bytes = bytes.strip_suffix(b"\x1a").filter(|_| odd_end).unwrap_or(bytes);
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

fn binary_kind(bytes: &[u8]) -> Option<Message> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => Some(messages::zip_file()),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(messages::office_file()),
        [0x1f, 0x8b, ..] => Some(messages::gzip_file()),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Some(messages::picture_file()),
        _ if bytes.starts_with(b"{\\rtf") => Some(messages::rich_text_file()),
        _ if bytes[..bytes.len().min(4096)].contains(&0) => Some(messages::binary_file()),
        _ => None,
    }
}

/// Digits and blanks in UTF-16 have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let pairs = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    let blanks = |side: usize| {
        pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side].is_ascii_whitespace()).count()
    };
    // Full-width text has no zeros but in its blanks and line ends.
    let is_full_width = || blanks(0) + blanks(1) > 0 && str::from_utf8(bytes).is_err();
    if pairs.contains(&[0, 0]) || zeros(0).max(zeros(1)) * 4 <= pairs.len() && !is_full_width() {
        return None;
    }
    Some(if (blanks(1), zeros(1)) >= (blanks(0), zeros(0)) { UTF_16LE } else { UTF_16BE })
}

/// Chooses among the legacy encodings. Most bytes that are valid GBK are valid Big5 too, and
/// statistics fail on a few words, so where the numbers differ one reading must be plainly absurd.
fn guess(bytes: &[u8]) -> Result<Text<'_>> {
    let reading = |encoding| Some((encoding, strictly(encoding, bytes)?));
    let order = if looks_more_like_big5(bytes) { [BIG5, GBK] } else { [GBK, BIG5] };
    let mut readings: Vec<_> = order.into_iter().filter_map(reading).collect();
    let sensible = |text: &str| text.chars().all(is_usual_in_chinese);
    if readings.iter().any(|(_, text)| sensible(text)) {
        readings.retain(|(_, text)| sensible(text));
    } else if let Some(text) = strictly(WINDOWS_1252, bytes).filter(|text| is_western(text)) {
        readings = vec![(WINDOWS_1252, text)];
    }
    if let [(_, first), (_, second)] = &readings[..]
        && !numbers(&repair(first)).eq(numbers(&repair(second)))
    {
        return Err(Error::invalid(messages::gbk_or_big5()));
    }
    let (encoding, text) =
        readings.into_iter().next().ok_or_else(|| Error::invalid(messages::no_encoding_fits()))?;
    Ok(Text { text, notes: vec![messages::encoding_guessed(encoding.name())] })
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit() && character != '-')
        .filter(|number| !number.is_empty())
}

/// Compares how many pairs of bytes fall in each encoding's block of everyday characters.
fn looks_more_like_big5(mut bytes: &[u8]) -> bool {
    let mut lead = 0_i64;
    while let [first, second, ..] = *bytes {
        lead += i64::from(matches!(first, 0xa1..=0xc6));
        lead -= i64::from(matches!((first, second), (0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..)));
        bytes = &bytes[if first.is_ascii() { 1 } else { 2 }..];
    }
    lead > 0
}

fn is_usual_in_chinese(character: char) -> bool {
    matches!(character,
        '\0'..='\x7f' | '·' | '×' | '—' | '‘'..='”' | '…' | '≤' | '≥'
        | '\u{3000}'..='\u{3011}' | '\u{4e00}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}

/// Western text has accented letters and typographer's signs, and seldom three letters together.
fn is_western(text: &str) -> bool {
    let mut run = 0;
    text.chars().all(|character| {
        run = if matches!(character, 'À'..='ÿ') { run + 1 } else { 0 };
        run < 3 && matches!(character, '\0'..='\x7f' | '\u{a0}' | '°' | '€' | 'À'..='ÿ' | '–'..='…')
    })
}
