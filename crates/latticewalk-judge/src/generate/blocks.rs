//! Draws boards and arrays, and the lengths of lists.

use std::collections::HashSet;

use itertools::Itertools;
use latticewalk::internal::Variables;
use latticewalk::internal::spec::{Cells, Expression, Kind, Set};

use super::draw::{Draw, MOST_ENTRIES, Scale, Shape};
use super::lists::{Order, Rows};
use crate::contents::Contents;
use crate::formula::as_count;
use crate::input::Grid;
use crate::messages::*;
use crate::{Block, Case, Domain, Error, ProblemFile, Result};

/// Values come from `rare` in `per_mille` of 1000 draws, and otherwise from `usual`.
pub struct Palette {
    usual: Domain,
    rare: Domain,
    per_mille: u64,
}

impl ProblemFile {
    /// The values of `domain` that close a cell. They are few, and near its ends or near 0.
    pub(crate) fn closing_values(&self, domain: &Domain, variables: &Variables) -> Vec<i64> {
        let others = [-1, 0, 1, domain.highest()].into_iter().filter(|&at| domain.contains(at));
        let closes = |&value: &i64| {
            // `None` for a set that needs more than the value to tell.
            let holds = |set: &Set| {
                let [Cells::Where(test)] = &set.members[..] else { return None };
                let fill = |part: &Expression| {
                    (part.kind == Kind::Value).then(|| Expression::number(value))
                };
                Some(test.replaced(&fill).evaluate(variables).ok()? != 0.into())
            };
            self.layout.has_map() && self.keys.walls.chars().any(|wall| wall as i64 == value)
                || self.keys.spec.block.iter().any(|set| holds(set) == Some(true))
                || self.keys.spec.within.iter().any(|set| holds(set) == Some(false))
        };
        domain.members().take(128).chain(others).sorted().dedup().filter(closes).collect()
    }
}

impl Draw<'_> {
    pub fn fill(&mut self, block: &Block, case: &mut Case, variables: &Variables) -> Result<()> {
        let lengths = || self.file.limits.needed(&block.name, variables);
        let height = match block.height(variables)? {
            Some(height) => height,
            None => as_count(self.length(&lengths()?, self.share)).unwrap_or(0),
        };
        let width = block.width(height.saturating_sub(1), variables)?;
        if height == usize::MAX || width == usize::MAX {
            return Ok(());
        }
        if height.saturating_mul(width.max(1)) > MOST_ENTRIES {
            return Err(Error::too_large(too_many_generated_entries(block.title(), MOST_ENTRIES)));
        }
        if block.fields().is_empty() {
            *case.rows_mut(block) = self.entries(block, height, variables)?;
            return Ok(());
        }
        let rows = self.list(
            Order { list: block, rows: Vec::new(), length: height, start: &[] },
            case,
            variables,
        )?;
        // A small board may have no room for as many distinct cells as were drawn.
        case.restate_height(block, rows.len());
        *case.rows_mut(block) = rows;
        Ok(())
    }

    pub fn palette(&mut self, domain: &Domain, cells: usize) -> Palette {
        let (lowest, highest, middle) = (domain.lowest(), domain.highest(), domain.nearest(0));
        let only = |value| domain.within(value, value);
        let around = |span| domain.around(middle, span);
        let (negative, positive) = (domain.within(i64::MIN, -1), domain.within(0, i64::MAX));
        // About as many negative cells on a path as a budget is likely to allow.
        let few = (2500 / cells.isqrt().max(1) as u64).min(350);
        let (aim, is_small) = (self.shape, matches!(self.scale, Scale::Within(_)));
        let shape = match aim {
            Shape::Random if is_small && self.chance(30) => Shape::SmallValues,
            Shape::Random if lowest < 0 && self.chance(30) => Shape::FewNegative,
            shape => shape,
        };
        let (usual, rare, per_mille) = match shape {
            Shape::Open => (only(highest), only(highest), 0),
            Shape::Lowest => (only(lowest), only(lowest), 0),
            Shape::Negative if lowest < 0 => (negative, only(lowest), 0),
            Shape::FewNegative if lowest < 0 => (positive, negative, few),
            Shape::Sparse => (only(middle), domain.clone(), 250),
            Shape::Extremes => (only(highest), only(lowest), [100, 500, 900][self.below(3)]),
            Shape::SmallValues => (around([1, 3, 9][self.below(3)]), only(middle), 200),
            _ => (domain.clone(), domain.clone(), 0),
        };
        Palette { usual, rare, per_mille }
    }

    pub fn paint(&mut self, palette: &Palette) -> i64 {
        let is_rare = palette.per_mille > 0 && self.random.below(1000) < palette.per_mille;
        if is_rare { &palette.rare } else { &palette.usual }.draw(self.random)
    }

    fn entries(&mut self, block: &Block, height: usize, variables: &Variables) -> Result<Rows> {
        let widths: Vec<usize> =
            (0..height).map(|row| block.width(row, variables)).try_collect()?;
        let limits = &self.file.limits;
        let mut domain = limits.needed(&block.name, variables)?;
        let mut walls = Vec::new();
        if block.is_board() {
            let counted = limits.counts.iter().map(|(value, _)| value.clamped(variables));
            domain = domain.without(&counted.collect::<Result<Vec<_>>>()?).or(&domain);
            walls = self.file.closing_values(&domain, variables);
        }
        let (open, cells) = (domain.without(&walls).or(&domain), widths.iter().sum());
        let palette = match block.characters {
            // The first character of a map's range is its floor.
            true => {
                let floor = open.members().next().unwrap_or(0);
                let per_mille = [200, 600, 1000][self.below(3)];
                Palette { usual: open.within(floor, floor), rare: open.clone(), per_mille }
            }
            false => self.palette(&open, cells),
        };
        let row = |&width: &usize| (0..width).map(|_| self.paint(&palette)).collect();
        let mut rows: Rows = widths.iter().map(row).collect();
        if limits.distinct_in(block).next().is_some() {
            self.make_distinct(&mut rows, &domain);
        } else if !walls.is_empty() && cells > 0 {
            self.close_cells(&mut rows, &walls);
        }
        if block.is_board() && cells > 0 {
            self.place_special_cells(&mut rows, variables)?;
        }
        Ok(rows)
    }

    fn make_distinct(&mut self, rows: &mut Grid, domain: &Domain) {
        let cells: usize = rows.iter().map(Vec::len).sum();
        let mut pool: Vec<i64> = domain.members().take(2 * cells + 1).collect();
        let mut seen = HashSet::new();
        let roomy = pool.len() > 2 * cells;
        for value in rows.iter_mut().flatten() {
            if roomy {
                while !seen.insert(*value) {
                    *value = domain.draw(self.random);
                }
            } else if !pool.is_empty() {
                *value = pool.swap_remove(self.below(pool.len()));
            }
        }
    }

    fn close_cells(&mut self, rows: &mut Grid, walls: &[i64]) {
        let (height, width) = (rows.len(), rows[0].len());
        // Past about three closed cells in ten, a large board has no forward path left.
        let percent = match self.shape {
            _ if self.crowded => 50,
            Shape::Open | Shape::FirstRowClosed | Shape::FirstColumnClosed => 0,
            Shape::Sparse => 3,
            Shape::Dense if height.min(width) > 8 => 25,
            Shape::Dense => 40,
            _ if height.min(width) <= 8 => [8, 15, 30][self.below(3)],
            _ => [4, 10, 20][self.below(3)],
        };
        let spared =
            if self.chance(92) { self.monotone_path(height, width) } else { HashSet::new() };
        let whole_path = height + width > 12 && self.chance(80);
        for (line, row) in rows.iter_mut().enumerate() {
            for (column, cell) in row.iter_mut().enumerate() {
                let is_end = line + column == 0 || (line + 1, column + 1) == (height, width);
                let is_spared = || (whole_path || is_end) && spared.contains(&(line, column));
                if self.chance(percent) && !is_spared() {
                    *cell = walls[self.below(walls.len())];
                }
            }
        }
        let first_row = if self.file.keys.spec.xy { height - 1 } else { 0 };
        let mut inner = |length: usize| (1 + self.below(length.saturating_sub(2))).min(length - 1);
        let (line, column) = (inner(height), inner(width));
        match self.shape {
            Shape::FirstRowClosed => rows[first_row][column] = walls[0],
            Shape::FirstColumnClosed => rows[line][0] = walls[0],
            _ => {}
        }
    }

    /// A uniform down/right path from corner to corner.
    fn monotone_path(&mut self, height: usize, width: usize) -> HashSet<(usize, usize)> {
        let (mut line, mut column) = (height - 1, width - 1);
        let mut path = HashSet::from([(line, column)]);
        while line + column > 0 {
            match self.below(line + column) < line {
                true => line -= 1,
                false => column -= 1,
            }
            path.insert((line, column));
        }
        path
    }

    /// Follows the limits `cells` and `count`.
    fn place_special_cells(&mut self, rows: &mut Grid, variables: &Variables) -> Result<()> {
        let limits = &self.file.limits;
        let frame = self.file.frame(variables)?;
        let mut taken = HashSet::new();
        for (region, ranges) in &limits.cells {
            let domain = ranges.evaluate(variables)?;
            for (line, column) in region.cells(rows, &frame, variables)? {
                if !domain.contains(rows[line][column]) {
                    rows[line][column] = domain.draw(self.random);
                }
                taken.insert((line, column));
            }
        }
        let cells: usize = rows.iter().map(Vec::len).sum();
        let are_chained = limits.counts.iter().any(|(_, counts)| counts.reads_board());
        for (value, ranges) in &limits.counts {
            let value = value.clamped(variables)?;
            let counts = Contents::of_board(rows, frame, variables).domain(ranges)?;
            let counts = counts.within(0, cells as i64 / 3);
            // A chain of markers ends at the first that is left out, so even odds keep it short.
            let is_link = are_chained && counts.highest() == 1;
            let is_kept = is_link && (self.scale == Scale::Largest || self.chance(50));
            let wanted = match self.shape {
                _ if is_kept => 1,
                Shape::Open => counts.lowest(),
                // A share of the board would nearly always be a crowd.
                _ if ranges.reads_board() => self.any_magnitude(&counts),
                _ => counts.draw(self.random),
            };
            let mut missing =
                wanted - rows.iter().flatten().filter(|&&cell| cell == value).count() as i64;
            for _ in 0..20 * cells {
                if missing <= 0 {
                    break;
                }
                let line = self.below(rows.len());
                let column = self.below(rows[line].len());
                if rows[line][column] != value && taken.insert((line, column)) {
                    rows[line][column] = value;
                    missing -= 1;
                }
            }
        }
        Ok(())
    }
}

#[test]
fn a_size_past_32_bits_is_too_large_and_not_negative() {
    for side in ["2^31", "2^32-1", "2^32+1", "1e15"] {
        let limits = format!("[limits]\nn = '{side}'\nvalue = 1");
        let text = format!("input = \"n\\ngrid(1, n)\"\n[model]\nask = 'max'\n{limits}");
        let file = ProblemFile::parse("test.toml", &text).unwrap();
        let random = &mut latticewalk::internal::Random::new(1);
        let error = file.generate(Scale::Largest, Shape::Random, random).unwrap_err();
        assert_eq!(error.message.code(), "too_many_generated_entries", "{side}");
    }
}
