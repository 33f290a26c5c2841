//! Mistakes about measures and budgets, made by rewriting the clauses' text.

use std::ops::Range;

use super::{Guess, Mistake, Omission, Subject};

/// The keys whose conditions are budgets.
const BUDGETS: [&str; 2] = ["require", "always"];
/// Only the start is reached by no step.
const PAST_START: &str = "drow!=0 or dcol!=0";

pub(super) fn all(subject: &Subject) -> Vec<Mistake> {
    let mut all = Vec::new();
    if !subject.model().skip_start {
        let omissions: &[Omission] = match (subject.optimises(), subject.has_any(&BUDGETS)) {
            (true, true) => &[Omission::Sum, Omission::Budget, Omission::Both],
            (true, false) => &[Omission::Sum],
            (false, true) => &[Omission::Budget],
            (false, false) => &[],
        };
        all.extend(omissions.iter().copied().map(Mistake::StartNotCounted));
    }
    for position in 0..bounds(subject).len() {
        let ways = [(1, false), (-1, false), (-1, true)];
        all.extend(ways.map(|(by, floor)| Mistake::BudgetOffByOne { position, by, floor }));
    }
    all
}

pub(super) fn without_start(subject: &Subject, omission: Omission) -> Option<Guess> {
    subject.changed(format!("start {omission:?}"), |model| {
        match omission {
            Omission::Sum if subject.has_any(&BUDGETS) => {
                model.set("of", skip_start(&subject.scene.objective()?)?);
            }
            Omission::Budget if subject.optimises() => {
                for (_, text) in model.clauses.iter_mut().filter(|(key, _)| BUDGETS.contains(key)) {
                    *text = skip_start(text)?;
                }
            }
            _ => model.skip_start = true,
        }
        Some(())
    })
}

/// Makes the sums and counts of an expression leave out the start.
fn skip_start(mut text: &str) -> Option<String> {
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut changed = String::new();
    while let Some(start) = text.find(in_name) {
        let end = text[start..].find(|letter| !in_name(letter)).map_or(text.len(), |at| start + at);
        let name = &text[start..end];
        changed += &text[..end];
        text = &text[end..];
        if name == "sum" || name == "count" {
            let mut argument = "value";
            if let Some(inside) = text.trim_start().strip_prefix('(') {
                let close = outermost(inside).find(|&(_, letter)| letter == ')')?.0;
                (argument, text) = (&inside[..close], &inside[close + 1..]);
            }
            changed += &match name {
                "sum" => format!("(if({PAST_START},{argument},0))"),
                _ => format!("(({PAST_START}) and ({argument}))"),
            };
        }
    }
    Some(changed + text)
}

/// The characters that stand outside all brackets and quotes, with their places.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quoted) = (0, false);
    text.char_indices().filter(move |&(_, letter)| {
        let outside = depth == 0 && !quoted;
        match letter {
            '\'' => quoted = !quoted,
            '(' | '[' if !quoted => depth += 1,
            ')' | ']' if !quoted => depth -= 1,
            _ => {}
        }
        outside
    })
}

/// The right-hand side of each comparison of a condition. A remainder is no budget.
fn compared(text: &str) -> Vec<Range<usize>> {
    let mut sides = Vec::new();
    let mut open = None;
    for (at, letter) in outermost(text).chain([(text.len(), '&')]) {
        let operator = "<>=!".contains(letter);
        let joins = "&|".contains(letter)
            || [" and ", " or "].iter().any(|word| text[at..].starts_with(word));
        if operator || joins {
            sides.extend(open.filter(|&start| start < at).map(|start| start..at));
            open = operator.then_some(at + 1);
        }
    }
    sides.retain(|_| !outermost(text).any(|(_, letter)| letter == '%'));
    sides
}

/// Each bound among the rules, as a clause's index and the bytes of its text.
fn bounds(subject: &Subject) -> Vec<(usize, Range<usize>)> {
    let mut bounds = Vec::new();
    for (index, (key, text)) in subject.model().clauses.iter().enumerate() {
        let sides = match text.find("..") {
            Some(dots) if *key == "run" => vec![0..dots, dots + 2..text.len()],
            _ if BUDGETS.contains(key) => compared(text),
            _ => Vec::new(),
        };
        bounds.extend(sides.into_iter().filter(|side| !side.is_empty()).map(|side| (index, side)));
    }
    bounds
}

pub(super) fn moved_budget(
    subject: &Subject,
    position: usize,
    by: i64,
    floor: bool,
) -> Option<Guess> {
    let (index, side) = bounds(subject).into_iter().nth(position)?;
    subject.changed(format!("budget {position} {by} {floor}"), |model| {
        let text = &mut model.clauses[index].1;
        let moved = format!("({}){by:+}", &text[side.clone()]);
        text.replace_range(side, &if floor { format!("max(0,{moved})") } else { moved });
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_the_right_sides_of_outermost_comparisons() {
        let sides = |text: &'static str| -> Vec<_> {
            compared(text).into_iter().map(|side| text[side].trim()).collect()
        };
        assert_eq!(sides("count(value<0)<=k"), ["k"]);
        assert_eq!(sides("count(value=='<') < max(a,1) and steps==2*n"), ["max(a,1)", "2*n"]);
        assert!(sides("sum%k==0").is_empty());
    }

    #[test]
    fn only_sums_and_counts_lose_the_start() {
        assert_eq!(
            skip_start("sum+summit*count((value)<0)").unwrap(),
            format!("sum(if({PAST_START},value,0))+summit*count(({PAST_START}) and ((value)<0))")
        );
    }
}
