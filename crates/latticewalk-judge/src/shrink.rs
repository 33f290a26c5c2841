//! Smaller valid inputs that are near a given one, for finding the smallest that fails.

use std::iter::{once, successors};
use std::ops::Range;

use itertools::Itertools;
use latticewalk::internal::Variables;

use crate::input::Grid;
use crate::{Block, Case, Input, ProblemFile, Result, Rows};

/// Sequences are cut into at most this many pieces, so that the candidates stay countable.
const MOST_PIECES: usize = 2048;
/// Up to this side, a square loses every pairing of a row with a column.
const SMALL_SIDE: u64 = 8;

/// What two numbers lose at once, besides equal amounts.
const UNEQUAL_STEPS: [(u64, u64); 6] = [(1, 2), (2, 1), (1, 3), (3, 1), (2, 4), (4, 2)];

type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;
type Stage = for<'a> fn(&'a ProblemFile, &'a Case) -> Cases<'a>;

/// The whole of `0..length`, then its halves, and so on down to single places.
fn spans(length: u64) -> impl Iterator<Item = Range<u64>> {
    let sizes = successors(Some(length), |&size| (size > 1).then_some(size.div_ceil(2)));
    let sizes = sizes.take_while(move |&size| size > 0 && length / size <= MOST_PIECES as u64);
    sizes.flat_map(move |size| {
        (0..length.div_ceil(size)).map(move |place| place * size..length.min((place + 1) * size))
    })
}

/// The same of a list. A side of a board that is not written out can be longer than any.
fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    spans(length as u64).map(|span| span.start as usize..span.end as usize)
}

/// `distance`, its half, and so on down to 1.
fn halvings(distance: u64) -> impl Iterator<Item = u64> {
    successors(Some(distance), |&step| Some(step / 2)).take_while(|&step| step > 0)
}

fn towards(value: i64, target: i64, step: u64) -> i64 {
    let step = step.min(value.abs_diff(target));
    match value > target {
        true => value.wrapping_sub_unsigned(step),
        false => value.wrapping_add_unsigned(step),
    }
}

/// Takes `amount` off a number, and with it the rows and the columns that it counts.
#[derive(Clone, Copy)]
struct Cut<'a> {
    name: &'a str,
    amount: u64,
    /// Where rows go from, and where columns do.
    at: [u64; 2],
}

impl Cut<'_> {
    /// A coordinate past the cut moves along with its row or column.
    fn shift(&self, value: i64, least: i64, side: usize) -> i64 {
        let edge = least.saturating_add_unsigned(self.at[side % 2]);
        if value > edge { towards(value, edge, self.amount) } else { value }
    }
}

impl ProblemFile {
    /// Valid inputs that are strictly smaller than `input`, the boldest first. Taking one that
    /// still fails and starting again therefore comes to an end.
    pub fn shrink<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = Input> + 'a {
        let cases = &input.cases;
        let alone = (0..cases.len()).map(|index| vec![cases[index].clone()]);
        let fewer =
            pieces(cases.len()).map(|gone| [&cases[..gone.start], &cases[gone.end..]].concat());
        let fewer = alone.chain(fewer).filter(|kept| (1..cases.len()).contains(&kept.len()));
        let stages: [Stage; 4] =
            [Self::cuts, Self::shorter_lists, Self::plain_values, Self::smaller_values];
        let edited = stages.into_iter().flat_map(move |stage| {
            cases.iter().enumerate().flat_map(move |(index, case)| {
                let weight = self.weight(case);
                let smaller = stage(self, case).map(|case| self.repaired(case));
                let smaller = smaller.filter(move |case| self.weight(case) < weight);
                let whole = move |case| [&cases[..index], &[case], &cases[index + 1..]].concat();
                smaller.dedup().map(whole)
            })
        });
        fewer.chain(edited).map(|cases| Input { cases }).filter(|input| self.fits(input).is_ok())
    }

    /// What shrinking lowers: the entries, then the numbers, then how far values are from plain.
    fn weight(&self, case: &Case) -> (usize, u128, u128) {
        let numbers = case.numbers.values().map(|value| u128::from(value.unsigned_abs())).sum();
        let mut values = 0;
        for block in self.layout.blocks() {
            let plain = if block.fields().is_empty() { self.plain(block, 0, case) } else { 0 };
            let cells = case.rows(block).iter().flatten();
            values += cells.map(|&value| u128::from(value.abs_diff(plain))).sum::<u128>();
        }
        (case.entries(), numbers, values)
    }

    /// The value that says least: a map's floor, or the open number nearest to 0.
    pub(crate) fn plain(&self, block: &Block, column: usize, case: &Case) -> i64 {
        let variables = self.keys.variables(case).unwrap_or_default();
        let name = block.fields().get(column).map_or(&block.name, |field| &field.name);
        let Ok(Some(mut domain)) = self.limits.domain(name, &variables) else { return 0 };
        if block.is_board() {
            domain = domain.without(&self.closing_values(&domain, &variables)).or(&domain);
        }
        let first = domain.members().next().filter(|_| block.characters);
        first.unwrap_or(domain.nearest(0))
    }

    fn cuts<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let variables = self.keys.variables(case).unwrap_or_default();
        let room = |name: &str| {
            let domain = self.limits.domain(name, &variables).ok().flatten();
            case.number(name).abs_diff(domain.map_or(0, |domain| domain.nearest(0)))
        };
        let names = self.layout.numbers();
        let mut plans: Vec<Vec<Cut<'a>>> = Vec::new();
        let at_end = |name, amount| Cut { name, amount, at: [u64::MAX; 2] };
        for &name in &names {
            for amount in halvings(room(name)) {
                plans.push(vec![at_end(name, amount)]);
                plans.push(vec![Cut { name, amount, at: [0; 2] }]);
            }
        }
        // Numbers may have to fall together: a side with a piece near it, or two sides whose
        // difference matters.
        for [&first, &second] in names.iter().array_combinations() {
            let both = room(first).min(room(second));
            let steps = halvings(both).map(|step| (step, step)).chain(UNEQUAL_STEPS);
            plans.extend(steps.map(|(a, b)| vec![at_end(first, a), at_end(second, b)]));
        }
        for &name in names.iter().filter(|name| room(name) > 0) {
            let length = u64::try_from(case.number(name)).unwrap_or(0);
            let cut = |amount, at| vec![Cut { name, amount, at }];
            let places = (0..length).cartesian_product(0..length);
            match self.sides_sized_by(name) {
                0 => {}
                2.. if length <= SMALL_SIDE => plans.extend(places.map(|at| cut(1, at.into()))),
                _ => plans
                    .extend(spans(length).map(|gone| cut(gone.end - gone.start, [gone.start; 2]))),
            }
        }
        Box::new(plans.into_iter().filter_map(move |plan| {
            plan.iter().try_fold(case.clone(), |case, cut| self.cut(case, cut)).ok()
        }))
    }

    /// The most sides and coordinates of one block that depend on a number.
    fn sides_sized_by(&self, name: &str) -> usize {
        let sides = |block: &Block| {
            let fields =
                block.fields().iter().filter(|field| self.is_bounded_by(&field.name, name));
            block.sizes().filter(|size| size.formula.uses(name)).count() + fields.count()
        };
        self.layout.blocks().map(sides).max().unwrap_or(0)
    }

    fn is_bounded_by(&self, name: &str, size: &str) -> bool {
        self.limits.ranges.get(name).is_some_and(|range| range.uses(size))
    }

    fn cut(&self, mut case: Case, cut: &Cut<'_>) -> Result<Case> {
        case.numbers.insert(cut.name.to_owned(), towards(case.number(cut.name), 0, cut.amount));
        let (mut variables, mut side) = (Variables::default(), 0);
        for name in self.layout.numbers() {
            let mut value = case.number(name);
            if let Some(domain) = self.limits.domain(name, &variables)? {
                if self.is_bounded_by(name, cut.name) {
                    value = cut.shift(value, domain.lowest(), side);
                    side += 1;
                }
                value = domain.nearest(value);
            }
            case.numbers.insert(name.to_owned(), value);
            variables.set_number(name, value.into());
        }
        let variables = self.keys.variables(&case)?;
        for block in self.layout.blocks() {
            let mut rows = std::mem::take(case.rows_mut(block));
            if let Some(height) = block.height(&variables)? {
                crop(&mut rows, height, cut.at[0]);
            }
            for (index, row) in rows.iter_mut().enumerate() {
                crop(row, block.width(index, &variables)?, cut.at[1]);
            }
            self.move_cells(block, &mut rows, cut, &variables);
            case.restate_height(block, rows.len());
            if block.fields().is_empty() {
                self.mend(block, &mut rows, cut, &variables)?;
            }
            *case.rows_mut(block) = rows;
        }
        Ok(case)
    }

    /// Drops the cells of a list that the cut removes, and moves those past it.
    fn move_cells(&self, list: &Block, rows: &mut Vec<Vec<i64>>, cut: &Cut, numbers: &Variables) {
        let fields = list.fields().iter().enumerate();
        let coordinates = fields.filter(|(_, field)| self.is_bounded_by(&field.name, cut.name));
        for (side, (column, field)) in coordinates.enumerate() {
            let Ok(Some(domain)) = self.limits.domain(&field.name, numbers) else { continue };
            let edge = domain.lowest().saturating_add_unsigned(cut.at[side % 2]);
            rows.retain_mut(|row| {
                let is_cut = row[column] >= edge && row[column].abs_diff(edge) < cut.amount;
                row[column] = cut.shift(row[column], domain.lowest(), side);
                !is_cut && domain.contains(row[column])
            });
        }
    }

    /// Brings entries back within limits that the cut has moved.
    fn mend(&self, block: &Block, rows: &mut Grid, cut: &Cut, variables: &Variables) -> Result<()> {
        let domain = self.limits.domain(&block.name, variables)?;
        if let Some(domain) = domain.filter(|_| self.is_bounded_by(&block.name, cut.name)) {
            let mut cells: Vec<&mut i64> = rows.iter_mut().flatten().collect();
            if self.limits.distinct_in(block).next().is_some() {
                cells.sort_by_key(|cell| **cell);
                cells.iter_mut().zip(domain.members()).for_each(|(cell, rank)| **cell = rank);
            }
            cells.into_iter().for_each(|cell| *cell = domain.nearest(*cell));
        }
        let frame = self.frame(variables)?;
        for (region, ranges) in self.limits.cells.iter().filter(|_| block.is_board()) {
            let domain = ranges.evaluate(variables)?;
            for (line, column) in region.cells(rows, &frame, variables)? {
                rows[line][column] = domain.nearest(rows[line][column]);
            }
        }
        Ok(())
    }

    fn shorter_lists<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let lists = self.layout.blocks().filter(|block| matches!(block.rows, Rows::Until(_)));
        Box::new(lists.flat_map(move |list| {
            pieces(case.rows(list).len()).map(move |gone| {
                let mut case = case.clone();
                case.rows_mut(list).drain(gone);
                case
            })
        }))
    }

    /// Each field of each list, and the entries of each other block, with their plain value.
    fn series<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = Series<'a>> {
        self.layout.blocks().flat_map(move |block| {
            (0..block.fields().len().max(1)).map(move |column| {
                let entries = case.rows(block).iter().flatten().copied();
                let values = entries.skip(column).step_by(block.fields().len().max(1)).collect();
                Series { case, block, column, values, plain: self.plain(block, column, case) }
            })
        })
    }

    fn plain_values<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let variables = self.keys.variables(case).unwrap_or_default();
        let counted = self.limits.counts.iter().map(|(value, _)| value.clamped(&variables));
        let counted = counted.flatten().collect_vec();
        Box::new(self.series(case).flat_map(move |series| {
            let (counted, plain) = (counted.clone(), series.plain);
            // Starts and goals stay in a piece that is cleared, or it could never be valid.
            pieces(series.values.len()).filter_map(move |piece| {
                let is_spared = |value| piece.len() > 1 && counted.contains(&value);
                series.edit(piece.clone(), |value| if is_spared(value) { value } else { plain })
            })
        }))
    }

    fn smaller_values<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let numeric = self.series(case).filter(|series| !series.block.is_character(series.column));
        Box::new(numeric.flat_map(|series| {
            let (plain, all) = (series.plain, 0..series.values.len());
            let distance = move |value: i64| value.abs_diff(plain);
            let distances = series.values.iter().map(|&value| distance(value));
            let distances = distances.chain([0]).sorted_unstable().dedup().collect_vec();
            let rank = |value| distances.partition_point(|&other| other < distance(value)) as u64;
            let ranked = series.edit(all.clone(), |value| towards(plain, value, rank(value)));
            let divided = |value, divisor| towards(plain, value, distance(value).div_ceil(divisor));
            let scaled = [1000, 10, 2].map(|by| series.edit(all.clone(), |at| divided(at, by)));
            let singles = all.take(MOST_PIECES).flat_map(|index| {
                let distance = distance(series.values[index]);
                let steps = once(distance.saturating_sub(1)).chain(halvings(distance / 2));
                steps.map(move |step| (index, step))
            });
            let singles = singles.collect_vec().into_iter().filter_map(move |(index, step)| {
                series.edit(index..index + 1, |value| towards(value, plain, step))
            });
            once(ranked).chain(scaled).flatten().chain(singles)
        }))
    }
}

fn crop<T>(items: &mut Vec<T>, length: usize, at: u64) {
    if let Some(excess) = items.len().checked_sub(length) {
        let first = at.min(length as u64) as usize;
        items.drain(first..first + excess);
    }
}

/// Values of one kind in a case.
struct Series<'a> {
    case: &'a Case,
    block: &'a Block,
    column: usize,
    values: Vec<i64>,
    plain: i64,
}

impl Series<'_> {
    /// The case with some of the values changed, unless they all stay as they are.
    fn edit(&self, piece: Range<usize>, change: impl Fn(i64) -> i64) -> Option<Case> {
        self.values[piece.clone()].iter().find(|&&value| change(value) != value)?;
        let mut case = self.case.clone();
        let entries = case.rows_mut(self.block).iter_mut().flatten();
        let values = entries.skip(self.column).step_by(self.block.fields().len().max(1));
        values.take(piece.end).skip(piece.start).for_each(|value| *value = change(*value));
        Some(case)
    }
}

#[test]
fn a_side_past_32_bits_is_cut_into_pieces() {
    let first = Vec::from_iter(spans(5_000_000_001).take(3));
    assert_eq!(first, [0..5_000_000_001, 0..2_500_000_001, 2_500_000_001..5_000_000_001]);
}
