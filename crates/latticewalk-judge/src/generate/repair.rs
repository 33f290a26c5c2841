//! Changes a drawn case until the limits that read its data hold.
//!
//! Each thing that a condition reads, such as a cell or a count of cells, becomes an unknown. Values
//! for them are found without touching the data, which is then changed to have those values. One
//! change may undo another, so this is repeated.

use itertools::Itertools;
use latticewalk::Cell;
use latticewalk::internal::spec::{Expression, Kind};
use latticewalk::internal::{Random, Variables};

use super::descent::{Unknown, descend};
use super::draw::{Draw, Scale, Shape};
use super::lists::{Order, all_hold};
use super::recolour::{Colours, put};
use crate::contents::Contents;
use crate::formula::as_count;
use crate::{Block, Case, Domain, ProblemFile, Result};

const ROUNDS: usize = 10;
/// From this round on, a list may change its length, since its rows have not found room otherwise.
const RESIZING: usize = 6;

/// Something that a condition reads of the data.
#[derive(Clone, PartialEq)]
enum Reading<'a> {
    /// The entry of a block at a line and a column.
    Entry(&'a str, (usize, usize)),
    /// The value of a cell of a sparse board.
    Listed(&'a str, Cell),
    /// Whether a list has a row.
    Has(&'a str, Vec<i64>),
    /// The place of the first row that begins with some numbers.
    Index(&'a str, Vec<i64>),
    /// The number of cells where a condition, which has this text, holds.
    Count(&'a str),
}

/// A reading as it stands in a condition.
struct Found<'a> {
    reading: Reading<'a>,
    part: &'a Expression,
    value: i64,
}

impl ProblemFile {
    /// The case, changed as a drawn one would be if it breaks a limit that reads the data.
    pub(crate) fn repaired(&self, mut case: Case) -> Case {
        let (scale, shape, random) = (Scale::Smallest, Shape::Random, &mut Random::new(0));
        Draw { file: self, scale, shape, share: 1.0, crowded: false, random }.repair(&mut case);
        case
    }

    fn block_named(&self, name: &str) -> Option<&Block> {
        self.layout.blocks().find(|block| block.name == name)
    }

    fn reading<'a>(
        &'a self,
        part: &'a Expression,
        data: &Contents,
        case: &Case,
    ) -> Option<Reading<'a>> {
        let numbers =
            || part.arguments.iter().map(|at| data.number(at)).collect::<Option<Vec<_>>>();
        Some(match (&part.kind, &self.keys.sparse) {
            (Kind::CellCount, _) => {
                Reading::Count(part.source.clause.text.get(part.source.span.clone())?)
            }
            (Kind::Has(list), _) => Reading::Has(list, numbers()?),
            (Kind::Index(list), _) => Reading::Index(list, numbers()?),
            (Kind::ValueAt, sparse) => {
                let cell = numbers()?.into_iter().collect_tuple()?;
                let (line, column) = data.frame.position(cell)?;
                match sparse {
                    Some(list) => Reading::Listed(list, cell),
                    None => {
                        case.grid.get(line)?.get(column)?;
                        Reading::Entry(&self.layout.board()?.name, (line, column))
                    }
                }
            }
            (Kind::Entry(array), _) => {
                let indices = numbers()?.into_iter().map(as_count);
                let place = match indices.collect::<Option<Vec<_>>>()?[..] {
                    [index] if case.arrays.get(array)?.len() == 1 => (0, index),
                    [index] => (index, 0),
                    [line, column] => (line, column),
                    _ => return None,
                };
                Reading::Entry(array, place)
            }
            _ => return None,
        })
    }

    /// The range of an entry of a block, in a row that begins so.
    fn range_in(&self, block: &Block, start: &[i64], numbers: &Variables) -> Option<Domain> {
        let mut numbers = numbers.clone();
        for (field, &value) in block.fields().iter().zip(start) {
            numbers.set_number(&field.name, value.into());
        }
        let name = block.fields().get(start.len()).map_or(&block.name, |field| &field.name);
        self.limits.needed(name, &numbers).ok()
    }
}

impl<'a> Draw<'a> {
    /// The case may still break a limit afterwards, and checking it then says which.
    pub(super) fn repair(&mut self, case: &mut Case) {
        if self.file.limits.data_rules().next().is_none() {
            return;
        }
        for round in 0..ROUNDS {
            let Ok(false) = self.repair_once(case, round) else { return };
        }
    }

    /// Whether there was nothing to do, or nothing that could be done.
    fn repair_once(&mut self, case: &mut Case, round: usize) -> Result<bool> {
        let file = self.file;
        let Ok(numbers) = file.numbers_fit(case) else { return Ok(true) };
        let mut is_sound = file.clear_excess(case, &numbers)?;
        is_sound &= self.meet_conditions(case, &numbers, round)?;
        for list in file.layout.blocks() {
            if file.limits.conditions_of(list).any(|condition| condition.reads_data()) {
                is_sound &= self.replace_broken_rows(list, case, round)?;
            }
        }
        Ok(is_sound)
    }

    fn meet_conditions(
        &mut self,
        case: &mut Case,
        numbers: &Variables,
        round: usize,
    ) -> Result<bool> {
        let file = self.file;
        let (data, conditions) = (file.contents(case, numbers)?, &file.limits.data_conditions);
        if all_hold(&conditions.iter().collect_vec(), &data)? {
            return Ok(true);
        }
        let mut found = Vec::new();
        let abstracted = conditions
            .iter()
            .map(|condition| self.abstracted(&condition.expression, &data, case, &mut found));
        let abstracted = abstracted.collect_vec();
        let colours = Colours::new(file, case, &data)?;
        let unknown = |(index, found): (usize, &Found)| {
            let domain = self.range_of(found, case, &data, colours.as_ref());
            let domain = domain.unwrap_or(Domain::between(found.value, found.value));
            Unknown { name: format!("#{index}"), domain, value: found.value }
        };
        let mut unknowns = found.iter().enumerate().map(unknown).collect_vec();
        let variables = &mut data.variables.clone();
        if !descend(&abstracted.iter().collect_vec(), &mut unknowns, variables, self.random) {
            return Ok(true);
        }

        let aims = found.iter().zip(unknowns.iter().map(|unknown| unknown.value));
        let (counts, others): (Vec<_>, Vec<_>) =
            aims.partition(|(found, _)| matches!(found.reading, Reading::Count(_)));
        let change =
            |(found, aim): (&Found<'a>, i64)| (&found.part.arguments[0], aim - found.value);
        let changes = counts.into_iter().map(change).collect_vec();
        let strokes = colours.as_ref().map(|all| all.strokes(&changes, case, &data, self.random));
        let mut is_idle = true;
        for ((line, column), value) in strokes.into_iter().flatten() {
            is_idle = false;
            case.grid[line][column] = value;
        }
        for (found, aim) in others.into_iter().filter(|(found, aim)| found.value != *aim) {
            self.realise(&found.reading, aim, case, colours.as_ref(), round)?;
            is_idle = false;
        }
        Ok(is_idle)
    }

    /// A condition with the variable `#N` for the Nth reading, and numbers for the rest of the board.
    fn abstracted(
        &self,
        part: &'a Expression,
        data: &Contents,
        case: &Case,
        found: &mut Vec<Found<'a>>,
    ) -> Expression {
        if let Some((reading, value)) = self.file.reading(part, data, case).zip(data.number(part)) {
            let index = found.iter().take_while(|other| other.reading != reading).count();
            found.extend((index == found.len()).then_some(Found { reading, part, value }));
            return Kind::Variable(format!("#{index}")).of([]);
        }
        if matches!(part.kind, Kind::Rows | Kind::Columns | Kind::ValueAt) {
            return data.exact(part).map_or_else(|| part.clone(), Expression::number);
        }
        let inner = part.arguments.iter().map(|inner| self.abstracted(inner, data, case, found));
        part.kind.clone().of(inner.collect_vec())
    }

    /// The values that a reading could be given.
    fn range_of(
        &self,
        found: &Found,
        case: &Case,
        data: &Contents,
        colours: Option<&Colours>,
    ) -> Option<Domain> {
        let file = self.file;
        match found.reading {
            Reading::Entry(name, (line, column)) => match file.block_named(name)? {
                block if block.is_board() => Some(colours?.at((line, column)).clone()),
                block => file.range_in(block, &case.rows(block)[line][..column], &data.variables),
            },
            Reading::Listed(list, cell) => {
                let listed =
                    file.range_in(file.block_named(list)?, &[cell.0, cell.1], &data.variables);
                Some(listed?.with(&[file.keys.unlisted]))
            }
            Reading::Has(..) => Some(Domain::between(0, 1)),
            Reading::Index(list, _) => {
                Some(Domain::between(-1, case.arrays.get(list)?.len().max(1) as i64 - 1))
            }
            Reading::Count(_) => Some(colours?.counts_of(&found.part.arguments[0], case, data)),
        }
    }

    /// Changes the data so that a reading, which is not a count, has a value.
    fn realise(
        &mut self,
        reading: &Reading,
        aim: i64,
        case: &mut Case,
        colours: Option<&Colours>,
        round: usize,
    ) -> Result<()> {
        let file = self.file;
        // The rows that go, the row that comes, and its place.
        let (list, gone, new, place) = match reading {
            Reading::Count(_) => return Ok(()),
            &Reading::Entry(name, place) => {
                let Some(block) = file.block_named(name) else { return Ok(()) };
                let are_distinct = file.limits.distinct_in(block).any(|fields| fields.is_empty());
                let colours = colours.filter(|_| block.is_board());
                put(case.rows_mut(block), place, aim, are_distinct, colours, self.random);
                return Ok(());
            }
            &Reading::Listed(list, (first, second)) => {
                let new = (aim != file.keys.unlisted).then(|| vec![first, second, aim]);
                (list, vec![first, second], new, None)
            }
            Reading::Has(list, row) => (*list, row.clone(), (aim == 1).then(|| row.clone()), None),
            Reading::Index(list, start) => {
                (*list, start.clone(), (aim >= 0).then(|| start.clone()), as_count(aim))
            }
        };
        let Some(list) = file.block_named(list).filter(|list| !list.fields().is_empty()) else {
            return Ok(());
        };
        let (mut rows, mut length) = (case.rows(list).to_vec(), case.rows(list).len());
        rows.retain(|row| !row.starts_with(&gone));
        if let Some(start) = &new {
            if rows.len() == length
                && length > 0
                && (round < RESIZING || !self.may_grow(list, case))
            {
                rows.swap_remove(self.below(length));
            }
            let (numbers, kept) = (file.keys.variables(case)?, rows.len());
            rows = self.list(Order { list, rows, length: kept + 1, start }, case, &numbers)?;
            if rows.len() > kept {
                rows.swap(kept, place.unwrap_or_else(|| self.below(kept + 1)).min(kept));
            }
            length = length.max(rows.len());
        }
        self.refill(Order { list, rows, length, start: &[] }, case, round)
    }

    fn may_grow(&self, list: &Block, case: &Case) -> bool {
        let name = list.row_size().map_or(list.name.as_str(), |size| size.name());
        let range =
            self.file.keys.variables(case).and_then(|all| self.file.limits.needed(name, &all));
        range.is_ok_and(|range| range.contains(case.rows(list).len() as i64 + 1))
    }

    /// Whether all rows kept to their conditions. Two rows may break them only together, so in the
    /// early rounds some that do are spared.
    fn replace_broken_rows(&mut self, list: &Block, case: &mut Case, round: usize) -> Result<bool> {
        let file = self.file;
        let mut data = file.contents(case, &file.keys.variables(case)?)?;
        let conditions = file.limits.conditions_of(list).collect_vec();
        let (mut rows, mut is_sound) = (Vec::new(), true);
        for row in case.rows(list) {
            for (field, &value) in list.fields().iter().zip(row) {
                data.variables.set_number(&field.name, value.into());
            }
            let holds = all_hold(&conditions, &data)?;
            is_sound &= holds;
            if holds || round < RESIZING && self.chance(40) {
                rows.push(row.clone());
            }
        }
        if !is_sound {
            let length = case.rows(list).len();
            self.refill(Order { list, rows, length, start: &[] }, case, round)?;
        }
        Ok(is_sound)
    }

    /// Gives the case these rows, and new ones for those that went.
    fn refill(&mut self, mut order: Order<'_>, case: &mut Case, round: usize) -> Result<()> {
        let list = order.list;
        if round >= RESIZING {
            order.length = 0;
        }
        case.rows_mut(list).clone_from(&order.rows);
        let rows = self.list(order, case, &self.file.keys.variables(case)?)?;
        case.restate_height(list, rows.len());
        *case.rows_mut(list) = rows;
        Ok(())
    }
}
