//! What is the same wherever a term is evaluated.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::grid::Grid;
use super::numbers::Numbers;
use crate::limits::Limits;
use crate::{Error, Result, messages};

#[derive(Debug)]
pub(crate) struct World {
    pub grid: Grid,
    pub numbers: Numbers,
    pub limits: Limits,
    /// The work that long numbers may still take. Engines reckon a term as a few operations.
    spare_work: AtomicU64,
}

impl World {
    pub fn new(grid: Grid, limits: &Limits) -> World {
        let spare_work = AtomicU64::new(limits.max_work() as u64);
        World { grid, numbers: Numbers::default(), limits: limits.latched(), spare_work }
    }

    /// Pays for multiplying or dividing numbers of this length.
    pub(super) fn spend_on(&self, bits: f64) -> Result<()> {
        let spend = |spare: u64| spare.checked_sub((4.0 * (bits / 64.0).powf(1.5)) as u64);
        if bits <= 256.0 || self.spare_work.fetch_update(Relaxed, Relaxed, spend).is_ok() {
            return Ok(());
        }
        Err(Error::too_large(messages::long_arithmetic()))
    }
}
