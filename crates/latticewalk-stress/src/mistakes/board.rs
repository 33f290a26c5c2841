//! Mistakes about the board and the moves.

use latticewalk::internal::Scene;
use latticewalk::{Cell, Error, Outcome, Question};

use super::subject::name_cells;
use super::{Guess, Mistake, Subject, Swap};
use latticewalk_judge::Case;

pub(super) fn all(subject: &Subject) -> Vec<Mistake> {
    let mut all = Vec::new();
    if let Some(piece) = subject.scene.pieces().first() {
        all.push(Mistake::PieceCellOpen);
        let nearby = (-2..=2i64).flat_map(|first| (-2..=2i64).map(move |second| (first, second)));
        let attacks = nearby.filter(|(first, second)| match piece.piece.name {
            "knight" => (first * second).abs() == 2,
            "king" => first.abs().max(second.abs()) == 1,
            _ => false,
        });
        all.extend(attacks.map(Mistake::MissingAttack));
    }
    let moves = subject.scene.moves();
    if (2..=16).contains(&moves.len()) {
        all.extend(moves.iter().map(|step| Mistake::MissingMove(step.offset)));
    }
    let none = Swap { size: false, listed: false, grid: false, moves: false };
    let board = Swap { size: true, listed: true, grid: true, ..none };
    let swaps = [
        Swap { listed: true, ..none },
        Swap { size: true, ..none },
        board,
        Swap { moves: true, ..none },
        Swap { moves: true, ..board },
    ];
    all.extend(swaps.map(Mistake::AxesSwapped));
    all
}

/// Opens the cell at `offset` from each piece.
pub(super) fn opened(subject: &Subject, offset: (i64, i64)) -> Option<Guess> {
    let pieces: Vec<Cell> = subject.scene.pieces().iter().map(|piece| piece.cell).collect();
    let closed = subject.cells(|cell| {
        let (own, attacked) = (pieces.contains(&cell), subject.scene.is_attacked(cell));
        let spared = pieces.contains(&(cell.0 - offset.0, cell.1 - offset.1));
        if offset == (0, 0) { attacked } else { own || attacked && !spared }
    })?;
    subject.changed(format!("open {offset:?}"), |model| {
        let name = name_cells(model, "attacked", &closed);
        for (_, text) in model.clauses.iter_mut().filter(|(key, _)| *key == "block") {
            let sets = text.split(';').map(|set| if set.contains('@') { &name } else { set });
            *text = sets.collect::<Vec<_>>().join(";");
        }
        Some(())
    })
}

pub(super) fn without_move(subject: &Subject, lost: (i64, i64)) -> Option<Guess> {
    subject.changed(format!("without {lost:?}"), |model| {
        if let Some(offsets) = subject.offsets().filter(|_| !subject.has_any(&["forbid"])) {
            subject.set_moves(model, offsets.into_iter().filter(|&offset| offset != lost));
        } else {
            let (first, second) = lost;
            let rule =
                format!("drow*({second})!=dcol*({first}) or drow*({first})+dcol*({second})<=0");
            model.clauses.push(("allow", rule));
        }
        Some(())
    })
}

pub(super) fn swapped(subject: &Subject, swap: Swap) -> Option<Guess> {
    let mut case = subject.case.clone();
    // Without a size or a grid, it is the goal that says how large the board is.
    let sized = subject.has_any(&["size"]) || !case.grid.is_empty();
    let sizes = pairs(subject, if sized { &["size"] } else { &["to"] });
    let mut listed = pairs(subject, &["from", "to", "block", "walker"]);
    listed.retain(|pair| !sizes.contains(pair));
    let chosen = sizes.iter().filter(|_| swap.size).chain(listed.iter().filter(|_| swap.listed));
    for (first, second) in chosen {
        case.numbers.insert(first.clone(), subject.case.numbers[second]);
        case.numbers.insert(second.clone(), subject.case.numbers[first]);
    }
    if swap.size {
        reshape(&mut case, swap.grid)?;
    }
    if swap.listed || swap.size {
        move_lists(subject, &mut case, swap);
    }
    if case == subject.case && !swap.moves {
        return Some(subject.right.clone());
    }
    let mut model = subject.file.model(&case).ok()?;
    // The clauses may already hold another mistake.
    model.clauses.clone_from(&subject.model().clauses);
    if swap.moves {
        subject.set_moves(
            &mut model,
            subject.offsets()?.into_iter().map(|(first, second)| (second, first)),
        );
    }
    let is_about_goal = |error: Error| error.place().is_some_and(|place| place.key == "to");
    if model.instance().and_then(|instance| Scene::new(&instance)).is_err_and(is_about_goal) {
        // The goal has fallen off the board.
        let is_count = model.question == Question::Count;
        let nothing = if is_count { Outcome::Value(0.into()) } else { Outcome::Impossible };
        return Some(subject.right.with_outcome(nothing));
    }
    Guess::solve(subject.file, model)
}

/// The input's numbers that these clauses use as the two halves of a cell or a size.
fn pairs(subject: &Subject, keys: &[&str]) -> Vec<(String, String)> {
    let number_in = |half: &str| {
        let mut words = half.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.find(|word| subject.case.numbers.contains_key(*word)).map(str::to_owned)
    };
    let clauses = subject.model().clauses.iter().filter(|(key, _)| keys.contains(key));
    let mut pairs: Vec<_> = clauses
        .flat_map(|(_, text)| text.split([';', ':']))
        .filter_map(|cell| cell.split_once(',').or_else(|| cell.split_once(" x ")))
        .filter_map(|(first, second)| Some((number_in(first)?, number_in(second)?)))
        .collect();
    pairs.dedup();
    pairs
}

/// Gives a rectangular grid the other shape, by turning it over or by reading it again.
fn reshape(case: &mut Case, transpose: bool) -> Option<()> {
    let (rows, columns) = (case.grid.len(), case.grid.first().map_or(0, Vec::len));
    if case.grid.iter().any(|row| row.len() != columns) {
        return None;
    }
    let cells = case.grid.concat();
    let at =
        |row, column| cells[if transpose { column * columns + row } else { row * rows + column }];
    case.grid = (0..columns).map(|row| (0..rows).map(|column| at(row, column)).collect()).collect();
    Some(())
}

/// Swaps the cells of lists, and drops those that then miss the board, as a large array would.
fn move_lists(subject: &Subject, case: &mut Case, swap: Swap) {
    let on_board = |row: &Vec<i64>| {
        let cell = if swap.size { (row[1], row[0]) } else { (row[0], row[1]) };
        subject.scene.position(cell).is_some()
    };
    let names_a_cell = |row: &Vec<i64>| {
        (2..=3).contains(&row.len()) && subject.scene.position((row[0], row[1])).is_some()
    };
    for rows in case.arrays.values_mut().filter(|rows| rows.iter().all(names_a_cell)) {
        if swap.listed {
            rows.iter_mut().for_each(|row| row.swap(0, 1));
        }
        rows.retain(on_board);
    }
}
