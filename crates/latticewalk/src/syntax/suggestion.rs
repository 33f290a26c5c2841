//! "Did you mean".

use crate::{Error, Message, messages};

/// The known word that `word` is most likely a misspelling of.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = if length == 1 { 0 } else { length.div_ceil(3) };
    let distance = |candidate: &&str| strsim::osa_distance(&word, &candidate.to_lowercase());
    known.into_iter().min_by_key(distance).filter(|nearest| distance(nearest) <= allowed)
}

/// Names the nearest known word, or else lists them all.
pub fn suggestion(word: &str, known: &[&str]) -> Option<Message> {
    let all = || (!known.is_empty()).then(|| messages::expected_one_of(known.to_vec()));
    suggest(word, known.iter().copied()).map(messages::did_you_mean).or_else(all)
}

pub(crate) fn with_suggestion(error: Error, word: &str, known: &[&str]) -> Error {
    error.with_help(suggestion(word, known))
}
