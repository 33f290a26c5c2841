//! A known mistake and its cure, in plain sentences.

use latticewalk::Message;

use super::messages;
use crate::Threshold;
use crate::mistakes::{Edges, Initial, Mistake, Omission, RemainderTaken, Swap, Word};

pub fn describe(mistake: &Mistake, threshold: Option<&Threshold>) -> Message {
    let size = threshold.map(|Threshold { names, size }| format!("{} = {size}", names.join(" = ")));
    match mistake {
        Mistake::Wrapped(word) => wrapped(*word, size),
        Mistake::WrappedMidway(word) => {
            messages::cause_wrapped_midway(word.bits, wider_type(*word))
        }
        Mistake::Rounded(bits) => messages::cause_rounded(
            bits * 3 / 10,
            Vec::from_iter(size.map(messages::shows_from_size)),
        ),
        Mistake::Unreduced(RemainderTaken::Never(_)) => messages::cause_no_modulus(),
        Mistake::Unreduced(RemainderTaken::AtTheEnd(Word { bits, .. })) => {
            messages::cause_late_modulus(bits)
        }
        Mistake::Unreduced(RemainderTaken::Incomplete) => messages::cause_incomplete_modulus(),
        Mistake::EdgeNotCut(edges) => messages::cause_edge_not_cut(match edges {
            Edges { row: true, column: true, .. } => messages::first_row_and_column(),
            Edges { row: true, .. } => messages::first_row(),
            Edges { .. } => messages::first_column(),
        }),
        Mistake::PieceCellOpen => messages::cause_piece_cell_open(),
        Mistake::MissingMove((first, second)) => messages::cause_missing_move(first, second),
        Mistake::MissingAttack((first, second)) => messages::cause_missing_attack(first, second),
        Mistake::AxesSwapped(swap) => swapped(*swap),
        Mistake::Greedy(_) => messages::cause_greedy_walkers(),
        Mistake::OverlapTwice { .. } => messages::cause_overlap_twice(),
        Mistake::StartNotCounted(omission) => messages::cause_start_not_counted(match omission {
            Omission::Sum => messages::omitted_from_sum(),
            Omission::Budget => messages::omitted_from_budget(),
            Omission::Both => messages::omitted_from_both(),
        }),
        Mistake::BudgetOffByOne { by: 1.., .. } => {
            messages::cause_budget_off_by_one(messages::budget_more())
        }
        Mistake::BudgetOffByOne { .. } => {
            messages::cause_budget_off_by_one(messages::budget_less())
        }
        Mistake::Initial(Initial { value: 0, .. }) => messages::cause_zero_default(),
        Mistake::Initial(Initial { value, .. }) => messages::cause_sentinel(value),
        Mistake::StaleState => messages::cause_stale_state(),
    }
}

fn wider_type(word: Word) -> Message {
    match word.bits {
        32 => messages::use_64_bits(),
        _ => messages::use_128_bits(),
    }
}

fn wrapped(word: Word, size: Option<String>) -> Message {
    let (bits, power) = (word.bits, word.bits - u32::from(word.signed));
    let cure = wider_type(word);
    let reach = match size {
        Some(size) => messages::count_can_pass(power, size),
        None => messages::answer_can_pass(power),
    };
    messages::cause_wrapped(bits, reach, cure)
}

fn swapped(swap: Swap) -> Message {
    let place = match swap {
        Swap { size: true, moves: true, .. } => messages::swapped_in_path(),
        Swap { moves: true, .. } => messages::swapped_in_moves(),
        Swap { size: false, .. } => messages::swapped_in_listed_cells(),
        Swap { listed: false, .. } => messages::swapped_in_size(),
        Swap { .. } => messages::swapped_on_board(),
    };
    messages::cause_axes_swapped(place)
}
