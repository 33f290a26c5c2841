//! The names that a problem's clauses may use for its input.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, OnceLock};

use crate::Integer;

/// Named numbers and arrays.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Variables {
    pub(crate) numbers: BTreeMap<String, Integer>,
    pub(crate) arrays: BTreeMap<String, Arc<Array>>,
}

#[derive(Debug)]
pub(crate) struct Array {
    pub rows: Vec<Vec<i64>>,
    index: OnceLock<HashSet<Vec<i64>>>,
}

impl PartialEq for Array {
    fn eq(&self, other: &Array) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Array {
    pub fn new(rows: Vec<Vec<i64>>) -> Array {
        Array { rows, index: OnceLock::new() }
    }

    pub fn rows(&self) -> &[Vec<i64>] {
        &self.rows
    }

    /// One index reads a single row or a single column; two read a row and a column.
    pub fn entry(&self, indices: &[i64]) -> Option<i64> {
        let (row, column) = match *indices {
            [index] if self.rows.len() == 1 => (0, index),
            [index] if self.rows.first()?.len() == 1 => (index, 0),
            [row, column] => (row, column),
            _ => return None,
        };
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    pub fn has(&self, row: &[i64]) -> bool {
        self.index.get_or_init(|| self.rows.iter().cloned().collect()).contains(row)
    }
}

impl Variables {
    pub fn set_number(&mut self, name: &str, value: Integer) {
        self.arrays.remove(name);
        self.numbers.insert(name.to_owned(), value);
    }

    pub fn set_array(&mut self, name: &str, rows: Vec<Vec<i64>>) {
        self.numbers.remove(name);
        self.arrays.insert(name.to_owned(), Arc::new(Array::new(rows)));
    }

    pub fn number(&self, name: &str) -> Option<&Integer> {
        self.numbers.get(name)
    }
}
