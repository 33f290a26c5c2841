//! Changes to a case's board, walls and ends that leave alone what the limits have placed.

use std::ops::RangeInclusive;

use itertools::Itertools;
use latticewalk::internal::Random;

use super::numbers::Role;
use super::snake::Area;
use super::survey::{End, Place, Survey, Values, Wall};
use crate::formula::as_count;
use crate::{Block, Case};

const MOST_LISTED_WALLS: i64 = 1_000_000;

pub struct Canvas<'a> {
    pub survey: &'a Survey<'a>,
    pub case: &'a mut Case,
    pub ends: [End; 2],
    pub random: &'a mut Random,
}

impl Canvas<'_> {
    /// Brings the tolls or the budgets that these keys read as near to 0 as they may be.
    pub fn lower_numbers(&mut self, keys: &[&str]) {
        let Survey { file, variables, .. } = self.survey;
        for name in file.layout.numbers() {
            if file.role(name) == Role::Other
                && file.keys.read(keys, name)
                && let Ok(Some(domain)) = file.limits.domain(name, variables)
            {
                self.restate(&[(name, domain.nearest(0))]);
            }
        }
    }

    /// The board, without the border of walls that the limits may want.
    pub fn area(&self) -> Area {
        let whole = Area { corner: (0, 0), size: self.survey.size };
        let Some(values) = &self.survey.values else { return whole };
        let is_open = |value: &i64| !values.closing.contains(value);
        let spans = self.case.grid.iter().zip(0..).filter_map(|(row, line)| {
            let (left, right) = (row.iter().position(is_open)?, row.iter().rposition(is_open)?);
            Some((line, left as i64, line, right as i64))
        });
        let bounds = spans.reduce(|a, b| (a.0, a.1.min(b.1), b.2, a.3.max(b.3)));
        bounds.map_or(whole, |(top, left, bottom, right)| Area {
            corner: (top, left),
            size: (bottom - top + 1, right - left + 1),
        })
    }

    fn value_mut(&mut self, (line, column): Place) -> Option<&mut i64> {
        self.case.grid.get_mut(usize::try_from(line).ok()?)?.get_mut(usize::try_from(column).ok()?)
    }

    /// Changes some numbers, if the limits let them all change.
    pub fn restate(&mut self, numbers: &[(&str, i64)]) -> bool {
        let mut changed = Case { numbers: self.case.numbers.clone(), ..Case::default() };
        changed.numbers.extend(numbers.iter().map(|&(name, value)| (name.to_owned(), value)));
        let passes = self.survey.file.numbers_pass(&changed);
        if passes {
            self.case.numbers = changed.numbers;
        }
        passes
    }

    pub fn move_ends(&mut self, targets: [Place; 2]) {
        // The start's target may be free only once the goal has left it.
        for index in [0, 1, 0] {
            let target = targets[index];
            match self.ends[index].clone() {
                End::Marker(place) => self.move_marker(place, target),
                End::Named(place, names) => {
                    let (old, new) = (self.survey.cell(place), self.survey.cell(target));
                    let moved = [0, 1].map(|side| {
                        let number = self.case.number(&names[side]);
                        (names[side].as_str(), number.saturating_add(new[side] - old[side]))
                    });
                    if self.restate(&moved) {
                        self.ends[index] = End::Named(target, names);
                    }
                }
                _ => {}
            }
        }
    }

    fn move_marker(&mut self, place: Place, target: Place) {
        let pinned = self.survey.pinned(self.case);
        let values = [place, target].map(|at| self.value_mut(at).copied());
        let [Some(marker), Some(other)] = values else { return };
        if pinned.iter().any(|(range, places)| !range.contains(marker) && places.contains(&target))
        {
            return;
        }
        self.write([(place, other), (target, marker)]);
        for end in &mut self.ends {
            if let End::Marker(at) = end {
                *at = if *at == place {
                    target
                } else if *at == target {
                    place
                } else {
                    *at
                };
            }
        }
    }

    fn write(&mut self, cells: impl IntoIterator<Item = (Place, i64)>) {
        for (place, value) in cells {
            self.value_mut(place).into_iter().for_each(|cell| *cell = value);
        }
    }

    pub fn paint(&mut self, value: impl Fn(Place) -> i64) {
        let (lines, columns) = self.survey.size;
        let places = (0..lines).cartesian_product(0..columns);
        self.overwrite(places.map(|place| (place, value(place))));
    }

    /// Writes values, but not over those that the limits count, nor against the limit `cells`.
    pub fn overwrite(&mut self, cells: impl Iterator<Item = (Place, i64)>) {
        let Some(Values { counted, .. }) = &self.survey.values else { return };
        let pinned = self.survey.pinned(self.case);
        let old =
            pinned.iter().flat_map(|(range, places)| places.iter().map(move |&at| (range, at)));
        let old =
            old.filter_map(|(range, at)| Some((range, at, *self.value_mut(at)?))).collect_vec();
        for (place, value) in cells {
            if let Some(cell) = self.value_mut(place).filter(|cell| !counted.contains(cell)) {
                *cell = value;
            }
        }
        for (range, place, value) in old {
            if let Some(cell) = self.value_mut(place).filter(|cell| !range.contains(**cell)) {
                *cell = range.nearest(value);
            }
        }
    }

    /// Puts walls on these places, but not on the ends.
    pub fn close(&mut self, wall: Wall, places: impl Iterator<Item = Place>) -> Option<()> {
        let (survey, ends) = (self.survey, self.ends.each_ref().map(End::cell));
        let places = places.filter(|&place| !ends.contains(&Some(place)));
        match wall {
            Wall::Value(value) => self.overwrite(places.map(|place| (place, value))),
            Wall::Rationed(value) => {
                self.overwrite(places.map(|place| (place, value)));
                self.lower_numbers(&["require", "always"]);
            }
            Wall::Listed(list) => {
                let (least, most) = self.lengths(list)?.into_inner();
                let mut rows = places.map(|at| survey.cell(at).to_vec()).take(most).collect_vec();
                let drawn = self.case.rows(list).iter().cloned();
                if rows.len() < least {
                    rows = rows.into_iter().chain(drawn).unique().take(least).collect();
                }
                self.case.restate_height(list, rows.len());
                *self.case.rows_mut(list) = rows;
            }
        }
        Some(())
    }

    fn lengths(&self, list: &Block) -> Option<RangeInclusive<usize>> {
        let name = list.row_size().map_or(list.name.as_str(), |size| size.name());
        let range = self.survey.file.limits.domain(name, &self.survey.variables).ok()??;
        let range = range.within(0, MOST_LISTED_WALLS);
        Some(as_count(range.lowest())?..=as_count(range.highest())?)
    }
}
