//! All that differs between operating systems: measuring a process and ending its children.
//!
//! `unix` and `portable` each define a `Process` with the same methods. The portable one uses
//! only the standard library, and is compiled for the tests everywhere.

#[cfg(any(test, not(unix)))]
mod portable;
#[cfg(unix)]
mod procfs;
#[cfg(unix)]
mod unix;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

#[cfg(not(unix))]
pub(super) use portable::Process;
#[cfg(unix)]
pub(super) use unix::{Process, end_strays};

use super::Ending;

/// Where only the clock can be read, a program is charged this fraction of it, which leaves room
/// for a busy machine and a slow start.
const CLOCK_DISCOUNT: u32 = 3;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// What a process and its children have used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub time: Duration,
    pub memory: Option<u64>,
}

pub(super) struct Exit {
    pub ending: Ending,
    pub usage: Usage,
    pub left_children: bool,
}

/// Makes Ctrl-C end the running program and return `RunError::Interrupted`, so that scratch
/// folders are removed. A second Ctrl-C ends this process at once.
pub fn catch_interrupts() {
    use signal_hook::{consts, flag};
    // Without the handlers a signal still ends this process, only less tidily.
    let _ = flag::register_conditional_shutdown(consts::SIGINT, 130, INTERRUPTED.clone());
    #[cfg(unix)]
    let _ = flag::register(consts::SIGHUP, INTERRUPTED.clone());
    for &signal in consts::TERM_SIGNALS {
        let _ = flag::register(signal, INTERRUPTED.clone());
    }
}

/// Whether the user has asked to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// The portable fallback cannot find processes whose parent has gone.
#[cfg(not(unix))]
pub(super) fn end_strays(_scratch: &std::path::Path) {}
