//! What every platform tells about a process.

use std::time::Duration;

use latticewalk_stress::Ending;

/// Where only the clock can be read, a program is charged this fraction of it, which leaves room
/// for a busy machine and a slow start.
pub(super) const CLOCK_DISCOUNT: u32 = 3;

/// What a process and its children have used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub time: Duration,
    pub memory: Option<u64>,
}

pub(crate) struct Exit {
    pub ending: Ending,
    pub usage: Usage,
    pub left_children: bool,
}
