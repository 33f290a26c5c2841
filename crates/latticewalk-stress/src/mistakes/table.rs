//! The textbook table, filled row by row, for the mistakes that live in how it is filled.

use std::collections::HashMap;

use latticewalk::internal::spec::Features;
use latticewalk::{Cell, Integer, Outcome, Question};

use super::{Edges, Guess, Mistake, Subject};

pub(super) fn all(subject: &Subject) -> Vec<Mistake> {
    let has_closed_cells =
        subject.features.has_any(Features::CLOSED_CELLS) || subject.scene.is_map();
    let straight =
        |offsets: Vec<(i64, i64)>| offsets.contains(&(0, 1)) || offsets.contains(&(1, 0));
    if !has_closed_cells || !forward_offsets(subject).is_some_and(straight) {
        return Vec::new();
    }
    let ways = |closed_too| {
        [(true, true), (true, false), (false, true)]
            .map(|(row, column)| Mistake::EdgeNotCut(Edges { row, column, closed_too }))
    };
    [ways(false), ways(true)].concat()
}

pub(super) fn edge_not_cut(subject: &Subject, edges: Edges) -> Option<Guess> {
    let modulus = subject.scene.modulus();
    let reduce = |sum: Integer| {
        modulus.as_ref().and_then(|modulus| sum.checked_rem_euclid(modulus)).unwrap_or(sum)
    };
    fill(subject, edges, &reduce)
}

/// The moves, if one number for each cell is all that the problem needs.
fn forward_offsets(subject: &Subject) -> Option<Vec<(i64, i64)>> {
    let model = subject.model();
    let harmless = Features::NO_REVISIT | Features::SKIP_START | Features::REPORTING;
    let plain = subject.features.are_within(Features::CLOSED_CELLS | Features::TEAM | harmless)
        && subject.scene.walkers() == 1
        && (!subject.model().optimises() || subject.optimises_sum() && !model.skip_start)
        && !(model.table || model.ties || subject.modeller.file.many_outputs());
    subject.offsets().filter(|offsets| plain && offsets.iter().all(|&offset| offset > (0, 0)))
}

/// The answer, with `reduce` applied to each sum of counts.
pub fn fill(subject: &Subject, edges: Edges, reduce: &dyn Fn(Integer) -> Integer) -> Option<Guess> {
    let (scene, question) = (&subject.scene, subject.model().question);
    let (offsets, optimises) = (forward_offsets(subject)?, subject.model().optimises());
    let mut cells = subject.cells(|_| true)?;
    cells.sort_unstable();
    let start = *cells.iter().find(|&&cell| scene.is_start(0, cell))?;
    let combine = |first: Integer, second: Integer| match question {
        Question::Min => first.min(second),
        Question::Max => first.max(second),
        _ => first + second,
    };

    // `uncut` is what an edge would hold if nothing on it were closed.
    let (mut table, mut uncut) = (HashMap::<Cell, Integer>::new(), HashMap::new());
    for &cell in &cells {
        let on_edge = edges.row && cell.0 == start.0 || edges.column && cell.1 == start.1;
        let source = if on_edge { &uncut } else { &table };
        let before = |offset: &(i64, i64)| source.get(&(cell.0 - offset.0, cell.1 - offset.1));
        let base = scene.is_start(0, cell).then(|| Integer::from(!optimises));
        let sources = offsets.iter().filter_map(before).cloned().chain(base);
        let Some(entry) = sources.reduce(combine) else { continue };
        let entry = if optimises { entry + scene.value(cell)?.into() } else { reduce(entry) };
        if on_edge {
            uncut.insert(cell, entry.clone());
        }
        if !scene.is_closed(cell) || on_edge && edges.closed_too {
            table.insert(cell, entry);
        }
    }

    let goals = cells.iter().filter(|&&cell| scene.is_goal(0, cell));
    let total = goals.filter_map(|cell| table.remove(cell)).reduce(combine);
    Some(subject.right.with_outcome(match (question, total) {
        (Question::Count, total) => Outcome::Value(reduce(total.unwrap_or_default())),
        (_, None) => Outcome::Impossible,
        (Question::Find, Some(_)) => Outcome::Found,
        (_, Some(best)) => Outcome::Value(best),
    }))
}
