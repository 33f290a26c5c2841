//! Turns look-alike characters into the ASCII that they stand for.

use std::borrow::Cow;

const CONTROL_Z: char = '\x1a';

/// Makes every line end in `\n`, turns full-width forms, odd spaces and minus signs into ASCII,
/// and drops invisible characters and a final Ctrl-Z. No line moves, so line numbers stay true.
pub fn repair(text: &str) -> Cow<'_, str> {
    let text = with_plain_line_ends(text);
    if text.is_ascii() {
        return text;
    }
    let mut repaired = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(start) = rest.bytes().position(|byte| !byte.is_ascii()) {
        repaired.push_str(&rest[..start]);
        let mut characters = rest[start..].chars();
        let character = characters.next();
        rest = characters.as_str();
        repaired.extend(match character {
            // A word processor turns a typed minus into a dash.
            Some('‐'..='—') if rest.starts_with(is_digit) => Some('-'),
            character => character.and_then(plain),
        });
    }
    repaired.push_str(rest);
    Cow::Owned(repaired)
}

/// Repairs everything but the insides of strings and comments.
pub(super) fn repair_toml(text: &str) -> Cow<'_, str> {
    let text = with_plain_line_ends(text);
    if text.is_ascii() {
        return text;
    }
    let mut repaired = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(character) = rest.chars().next() {
        let opening = ["\"\"\"", "'''"].into_iter().find(|quotes| rest.starts_with(quotes));
        rest = &rest[opening.map_or(character.len_utf8(), str::len)..];
        let (delimiter, closers): (&str, &[&str]) = match (opening, plain(character)) {
            (Some("'''"), _) => ("'''", &["'''"]),
            (Some(quotes), _) => (quotes, &["\"\"\""]),
            (_, Some('"')) if character == '"' => ("\"", &["\""]),
            (_, Some('\'')) if character == '\'' => ("'", &["'"]),
            (_, Some('"')) => ("\"", &["\"", "”", "＂"]),
            (_, Some('\'')) => ("'", &["'", "’", "＇"]),
            (_, Some('#')) => ("#", &["\n"]),
            (_, other) => {
                repaired.extend(other);
                continue;
            }
        };
        repaired.push_str(delimiter);
        let Some((length, closer)) = find_closer(rest, closers, delimiter.starts_with('"')) else {
            break;
        };
        repaired.push_str(&rest[..length]);
        repaired.push_str(closers[0]);
        rest = &rest[length + closer.len()..];
    }
    repaired.push_str(rest);
    Cow::Owned(repaired)
}

fn find_closer<'a>(text: &str, closers: &[&'a str], escapes: bool) -> Option<(usize, &'a str)> {
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        if let Some(closer) = closers.iter().find(|closer| text[index..].starts_with(**closer)) {
            return Some((index, closer));
        }
        if escapes && character == '\\' {
            characters.next();
        }
    }
    None
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let text = match text.trim_end_matches(['\r', '\n']) {
        ended if ended.ends_with(CONTROL_Z) => ended.trim_end_matches(CONTROL_Z),
        _ => text,
    };
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for (index, piece) in text.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(piece);
    }
    Cow::Owned(plain)
}

/// What a character stands for, or `None` if it is invisible.
fn plain(character: char) -> Option<char> {
    Some(match character {
        _ if is_invisible(character) => return None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0)?,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '−' | '﹣' => '-',
        '、' | '､' | '﹐' => ',',
        '。' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        _ => character,
    })
}

fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

fn is_digit(character: char) -> bool {
    matches!(character, '0'..='9' | '０'..='９')
}

/// Whether dropping the invisible characters would join two digits.
pub(super) fn hides_a_gap_in_a_number(text: &str) -> bool {
    !text.is_ascii()
        && text.match_indices(is_invisible).any(|(index, _)| {
            text[..index].ends_with(is_digit)
                && text[index..].trim_start_matches(is_invisible).starts_with(is_digit)
        })
}
