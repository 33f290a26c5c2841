//! Time, as the caller tells it. A browser has no `Instant`, and a test wants the same time twice.

use std::time::Duration;

/// What budgets are measured on.
pub trait Clock {
    /// The time since any fixed moment. It must advance as work is done, or a search never ends.
    fn now(&self) -> Duration;
}

pub(crate) struct Stopwatch<'a> {
    clock: &'a dyn Clock,
    started: Duration,
}

impl<'a> Stopwatch<'a> {
    pub fn start(clock: &'a dyn Clock) -> Stopwatch<'a> {
        Stopwatch { clock, started: clock.now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.now().saturating_sub(self.started)
    }
}
