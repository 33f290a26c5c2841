//! Numbers of any size as registers of one word.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use crate::{Error, Integer, Result, messages};

/// The register of `highest` or `lowest` before any cell is measured.
pub(crate) const EMPTY: i64 = i64::MIN;
/// Registers from here up are places in [`Numbers`].
const FIRST_LARGE: i64 = 1 << 62;
const MOST_LARGE_BYTES: u64 = 1 << 28;

/// Keeps the rare large values out of states, so that a register is always one word.
#[derive(Debug, Default)]
pub(crate) struct Numbers(Mutex<LargeNumbers>);

#[derive(Debug, Default)]
struct LargeNumbers {
    values: Vec<Integer>,
    places: HashMap<Integer, i64>,
    bytes: u64,
}

impl Numbers {
    #[inline]
    pub fn encode(&self, value: Integer) -> Result<i64> {
        match value.to_i64() {
            Some(small) if small != EMPTY && small < FIRST_LARGE => Ok(small),
            _ => self.store(value),
        }
    }

    #[cold]
    fn store(&self, value: Integer) -> Result<i64> {
        let mut large = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&register) = large.places.get(&value) {
            return Ok(register);
        }
        large.bytes += 200 + value.bits() / 4;
        if large.bytes > MOST_LARGE_BYTES {
            return Err(Error::too_large(messages::too_many_large_values()));
        }
        let register = FIRST_LARGE + large.values.len() as i64;
        large.values.push(value.clone());
        large.places.insert(value, register);
        Ok(register)
    }

    #[inline]
    pub fn decode(&self, register: i64) -> Integer {
        match register {
            EMPTY => Integer::ZERO,
            _ if register < FIRST_LARGE => register.into(),
            _ => self.0.lock().unwrap_or_else(PoisonError::into_inner).values
                [(register - FIRST_LARGE) as usize]
                .clone(),
        }
    }
}
