//! "Did you mean".

use crate::error::Error;
use crate::message::Message;
use crate::messages;

/// The known word that `word` is most likely a misspelling of.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = if length == 1 { 0 } else { length.div_ceil(3) };
    known
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Names the nearest known word, or else lists them all.
pub fn suggestion(word: &str, known: &[&str]) -> Option<Message> {
    let all = || (!known.is_empty()).then(|| messages::expected_one_of(known.to_vec()));
    suggest(word, known.iter().copied()).map(messages::did_you_mean).or_else(all)
}

pub(crate) fn with_suggestion(error: Error, word: &str, known: &[&str]) -> Error {
    suggestion(word, known).into_iter().fold(error, Error::with_help)
}
