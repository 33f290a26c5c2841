//! Real time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub struct SystemClock;

impl latticewalk_stress::Clock for SystemClock {
    fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }
}
