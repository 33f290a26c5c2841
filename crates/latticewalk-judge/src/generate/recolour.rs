//! Changes cells of a board without breaking the limits `value`, `cells` and `count`.

use std::collections::HashMap;

use itertools::Itertools;
use latticewalk::internal::spec::Expression;
use latticewalk::internal::{Random, Variables};

use crate::contents::{CellTest, Contents};
use crate::formula::as_count;
use crate::input::Grid;
use crate::{Case, Domain, ProblemFile, Result};

/// A line and a column of a block.
type Position = (usize, usize);

/// Of a wide range, this many of the first values are tried, and as many at random.
const SAMPLED: usize = 64;

/// The values that the cells of a board may hold.
pub struct Colours {
    anywhere: Domain,
    /// The cells that the limit `cells` speaks of.
    pinned: HashMap<Position, Domain>,
    /// The values that the limit `count` speaks of, each with how many cells may hold it.
    counted: Vec<(i64, Domain)>,
}

impl ProblemFile {
    /// Clears the cells that a `count` no longer has room for, such as a lock whose key is gone.
    /// Says whether there were none.
    pub(super) fn clear_excess(&self, case: &mut Case, numbers: &Variables) -> Result<bool> {
        let Some(board) = self.layout.board() else { return Ok(true) };
        let (frame, mut is_sound) = (self.frame(numbers)?, true);
        for (value, ranges) in self.limits.counts.iter().filter(|(_, range)| range.reads_board()) {
            let most = Contents::of_board(&case.grid, frame, numbers).domain(ranges)?.highest();
            let (value, plain) = (value.clamped(numbers)?, self.plain(board, 0, case));
            let cells = case.grid.iter_mut().flatten().filter(|cell| **cell == value);
            for cell in cells.skip(as_count(most).unwrap_or(0)) {
                (*cell, is_sound) = (plain, false);
            }
        }
        Ok(is_sound)
    }
}

impl Colours {
    /// `None` unless the input writes its board out.
    pub fn new(file: &ProblemFile, case: &Case, data: &Contents) -> Result<Option<Colours>> {
        let Some(board) = file.layout.board() else { return Ok(None) };
        let (limits, numbers) = (&file.limits, &data.variables);
        let (mut pinned, mut counted) = (HashMap::new(), Vec::new());
        for (region, ranges) in &limits.cells {
            let (domain, places) =
                (ranges.evaluate(numbers)?, region.cells(&case.grid, &data.frame, numbers)?);
            pinned.extend(places.into_iter().map(|place| (place, domain.clone())));
        }
        for (value, ranges) in &limits.counts {
            counted.push((value.clamped(numbers)?, data.domain(ranges)?));
        }
        let values = counted.iter().map(|(value, _)| *value).collect_vec();
        let anywhere = limits.needed(&board.name, numbers)?.with(&values);
        Ok(Some(Colours { anywhere, pinned, counted }))
    }

    pub fn at(&self, place: Position) -> &Domain {
        self.pinned.get(&place).unwrap_or(&self.anywhere)
    }

    fn count_of(&self, value: i64) -> Option<&Domain> {
        self.counted.iter().find(|(other, _)| *other == value).map(|(_, counts)| counts)
    }

    /// Whether the number of cells with a value is fixed.
    fn is_fixed(&self, value: i64) -> bool {
        self.count_of(value).is_some_and(|counts| counts.lowest() == counts.highest())
    }

    /// Values among which some make a condition hold and some do not, if any do.
    fn samples(&self, condition: &Expression, data: &Contents) -> impl Iterator<Item = i64> {
        let numbers = condition.parts().filter_map(|part| data.number(part));
        let near = numbers.flat_map(|at| [at, at.saturating_sub(1), at.saturating_add(1)]);
        let own = self.anywhere.members().take(SAMPLED).chain([self.anywhere.highest()]);
        own.chain(near).filter(|&value| self.anywhere.contains(value))
    }

    /// The numbers of cells where a condition may hold.
    pub fn counts_of(&self, condition: &Expression, case: &Case, data: &Contents) -> Domain {
        let mut test = data.test(condition);
        let samples = self.samples(condition, data).unique();
        let picked = samples.filter(|&value| test.picks((0, 0), value).is_ok_and(|picks| picks));
        let own = picked.exactly_one().ok().and_then(|value| self.count_of(value));
        let area = case.grid.iter().map(Vec::len).sum::<usize>() as i64;
        own.map_or(Domain::between(0, area), |own| own.within(0, area))
    }

    /// New values for cells, by which the count of each condition changes by its amount. Cells on
    /// which no other count changes are taken first.
    pub fn strokes(
        &self,
        changes: &[(&Expression, i64)],
        case: &Case,
        data: &Contents,
        random: &mut Random,
    ) -> Vec<(Position, i64)> {
        let mut strokes = HashMap::new();
        let mut tests = changes.iter().map(|(condition, _)| data.test(condition)).collect_vec();
        let picks = |test: &mut CellTest, place, value| test.picks(place, value).unwrap_or(false);
        for (index, &(condition, amount)) in changes.iter().enumerate().filter(|(_, c)| c.1 != 0) {
            let drawn = (0..SAMPLED).map(|_| self.anywhere.draw(random)).collect_vec();
            let values = self.samples(condition, data).chain(drawn).unique();
            let values = values.filter(|&value| !self.is_fixed(value)).collect_vec();
            let test = &mut tests[index];
            if test.ignores_place()
                && values.iter().all(|&at| picks(test, (0, 0), at) != (amount > 0))
            {
                continue;
            }
            let (places, mut left) = (shuffled(&case.grid, random), amount.unsigned_abs());
            for (spares_others, &place) in [true, false].into_iter().cartesian_product(&places) {
                if left == 0 {
                    break;
                }
                let old = case.grid[place.0][place.1];
                if picks(&mut tests[index], place, old) == (amount > 0)
                    || self.is_fixed(old)
                    || strokes.contains_key(&place)
                {
                    continue;
                }
                let suits = |&value: &i64| {
                    self.at(place).contains(value)
                        && tests.iter_mut().enumerate().all(|(other, test)| {
                            let flips = picks(test, place, value) != picks(test, place, old);
                            if other == index { flips } else { !(flips && spares_others) }
                        })
                };
                // A cell that is given up becomes as plain as it can.
                let first = if amount > 0 { random.below(values.len() as u64) as usize } else { 0 };
                if let Some(value) =
                    values[first..].iter().chain(&values[..first]).copied().find(suits)
                {
                    strokes.insert(place, value);
                    left -= 1;
                }
            }
        }
        strokes.into_iter().collect()
    }
}

fn shuffled(rows: &Grid, random: &mut Random) -> Vec<Position> {
    let lines = rows.iter().enumerate();
    let mut places =
        lines.flat_map(|(line, row)| (0..row.len()).map(move |at| (line, at))).collect_vec();
    for last in (1..places.len()).rev() {
        places.swap(last, random.below(last as u64 + 1) as usize);
    }
    places
}

/// Gives an entry a value. Where it matters how often each value occurs, one that has it takes the
/// old one in exchange.
pub fn put(
    rows: &mut Grid,
    place: Position,
    value: i64,
    are_distinct: bool,
    colours: Option<&Colours>,
    random: &mut Random,
) {
    let Some(entry) = rows.get_mut(place.0).and_then(|row| row.get_mut(place.1)) else { return };
    let old = std::mem::replace(entry, value);
    let is_counted = |value| colours.is_some_and(|colours| colours.count_of(value).is_some());
    if !are_distinct && !is_counted(old) && !is_counted(value) {
        return;
    }
    let takes_old = |&other: &Position| {
        other != place
            && rows[other.0][other.1] == value
            && colours.is_none_or(|colours| colours.at(other).contains(old))
    };
    if let Some((line, column)) = shuffled(rows, random).into_iter().find(takes_old) {
        rows[line][column] = old;
    }
}
