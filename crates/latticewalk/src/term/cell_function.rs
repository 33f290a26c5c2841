//! A term that depends on the cell alone, evaluated through a table where it can be.

use std::sync::OnceLock;

use super::grid::{Point, point};
use super::tree::{Head, Moment, Term};
use super::world::World;
use crate::bits::BitMatrix;
use crate::spec::Needs;
use crate::{Integer, Result};

#[derive(Clone, Debug)]
pub(crate) struct CellFunction {
    pub term: Term,
    by_value: OnceLock<Option<(i64, Vec<i64>)>>,
}

impl PartialEq for CellFunction {
    fn eq(&self, other: &CellFunction) -> bool {
        self.term == other.term
    }
}

impl CellFunction {
    pub fn new(term: Term) -> CellFunction {
        CellFunction { term, by_value: OnceLock::new() }
    }

    /// The board's lowest value, and the result for each value from there on.
    pub fn by_value(&self, world: &World) -> Option<&(i64, Vec<i64>)> {
        let tabulate = || {
            let (low, high) = world.grid.value_range();
            let worthwhile = (high as f64 - low as f64) < world.grid.area().min(65536.0);
            if self.term.needs() > Needs::Value || !worthwhile {
                return None;
            }
            let result = |value| {
                let moment = Moment { value: Some(value), ..Moment::default() };
                self.term.evaluate(world, &moment).ok()?.to_i64()
            };
            Some((low, (low..=high).map(result).collect::<Option<_>>()?))
        };
        self.by_value.get_or_init(tabulate).as_ref()
    }

    /// Writes the results for a stretch of a row, unless that takes exact numbers.
    pub fn try_row(&self, world: &World, row: i64, first: i64, results: &mut [i64]) -> bool {
        super::row::fill(&self.term, &world.grid, row, first, results).is_some()
    }

    /// Writes the results along a row from a cell on, or the nearest words. Those of closed cells have
    /// no meaning.
    pub fn fill(
        &self,
        world: &World,
        first: Point,
        closed: Option<&BitMatrix>,
        results: &mut [i64],
    ) -> Result<()> {
        if self.try_row(world, first.row, first.column, results) {
            return Ok(());
        }
        for (column, result) in (first.column..).zip(results) {
            if closed.is_none_or(|closed| !closed.get(first.row as usize, column as usize)) {
                *result = self.at(world, point(first.row, column))?.nearest_word();
            }
        }
        Ok(())
    }

    /// The cell must exist.
    #[inline]
    pub fn at(&self, world: &World, cell: Point) -> Result<Integer> {
        if self.term.head == Head::Value {
            return Ok(world.grid.value(cell).into());
        }
        match self.by_value(world) {
            Some((low, results)) => Ok(results[(world.grid.value(cell) - low) as usize].into()),
            None => self.term.evaluate(world, &Moment::at(cell)),
        }
    }
}
