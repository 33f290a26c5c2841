//! The text that leads point into.

use latticewalk::Message;

use super::lead::{Lead, LeadKind};
use super::messages;

/// The characters of a line that are quoted.
const LONGEST_QUOTE: usize = 140;

/// A user's source, as part of the file that the tools were given.
#[derive(Clone, Debug)]
pub struct Source {
    /// What the tools call that file, or the last parts of that path.
    name: String,
    pub(super) text: Vec<u8>,
    lines: Vec<String>,
    /// The lines of that file which come before the user's first.
    preamble: usize,
}

impl Source {
    /// `text` is the user's alone. In the file called `name` it follows `preamble` other lines.
    pub fn new(name: &str, text: &[u8], preamble: usize) -> Source {
        let decoded = latticewalk_text::decode_output(text).replace("\r\n", "\n");
        let lines = decoded.split(['\n', '\r']).map(str::to_owned).collect();
        Source { name: name.to_owned(), text: text.to_owned(), lines, preamble }
    }

    /// The line in the first `NAME{between}LINE` of a tool's words, counted as the user does.
    pub(super) fn line_in(&self, words: &str, between: &str) -> Option<usize> {
        let mark = format!("{}{between}", self.name);
        let (before, after) = words.split_once(&mark)?;
        let is_whole = !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        self.own_line(leading_number(after).filter(|_| is_whole)?)
    }

    pub(crate) fn is_cpp(&self) -> bool {
        !self.name.ends_with(".c")
    }

    pub(super) fn is_named(&self, path: &str) -> bool {
        path.ends_with(&self.name)
    }

    /// The user's number for a line of the file, if the line is theirs.
    pub fn own_line(&self, line: usize) -> Option<usize> {
        line.checked_sub(self.preamble).filter(|line| (1..=self.lines.len()).contains(line))
    }

    pub(super) fn line(&self, line: usize) -> &str {
        self.lines.get(line.wrapping_sub(1)).map_or("", |text| text.trim())
    }

    pub(super) fn lead(&self, line: usize, (kind, message): (LeadKind, Message)) -> Lead {
        let text = self.line(line).replace('\t', " ");
        let mut quote: String = text.chars().take(LONGEST_QUOTE).collect();
        quote += if quote.len() < text.len() { "..." } else { "" };
        Lead { kind, line, quote, message }
    }

    /// The lead for a variable, declared on `line`, whose first contents changed the output.
    /// Without a name, it is memory that is allocated there.
    pub fn unset_lead(&self, line: usize, name: Option<&str>) -> Lead {
        let message = name.map_or_else(messages::lead_unset_memory, messages::lead_unset_variable);
        self.lead(line, (LeadKind::Uninitialised, message))
    }

    /// The lead for a comparison that is a statement by itself.
    pub fn dropped_lead(&self, line: usize) -> Lead {
        self.lead(line, (LeadKind::NoEffect, messages::lead_no_effect()))
    }
}

pub(super) fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    let sign = usize::from(text.starts_with('-'));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    text[..sign + digits].parse().ok()
}

/// The number that follows the first `mark`.
pub(super) fn number_after(text: &str, mark: &str) -> Option<i128> {
    leading_number(text.split_once(mark)?.1)
}

/// What to say of an index, with whichever of its numbers are known.
pub(super) fn bad_index(index: Option<i128>, length: Option<i128>) -> (LeadKind, Message) {
    // An unsigned index that went below zero has wrapped.
    let index = index.map(|index| if index >= 1 << 63 { index - (1 << 64) } else { index });
    let message = match (index, length) {
        (Some(index), _) if index < 0 => messages::lead_negative_index(index),
        (Some(index), Some(length)) if length > 0 => {
            messages::lead_index_past_end(index, length, length - 1)
        }
        _ => messages::lead_index_outside(),
    };
    (LeadKind::Index, message)
}

/// The line that most of a stack's frames are on, which is where a recursion calls itself.
pub(super) fn commonest(lines: &[usize]) -> Option<(usize, usize)> {
    use itertools::Itertools;
    let counts = lines.iter().copied().counts().into_iter();
    counts.max_by_key(|&(line, count)| (count, std::cmp::Reverse(line)))
}
