//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C end the running program and return `RunError::Stopped`, so that scratch
/// folders are removed. A second Ctrl-C ends this process at once.
pub fn catch_interrupts() {
    use signal_hook::{consts, flag};
    static HANDLERS: std::sync::Once = std::sync::Once::new();
    // An earlier command of this process may have been stopped.
    INTERRUPTED.store(false, Ordering::Relaxed);
    // A second set would take the first Ctrl-C for a second one.
    HANDLERS.call_once(|| {
        // Without the handlers a signal still ends this process, only less tidily.
        let _ = flag::register_conditional_shutdown(consts::SIGINT, 130, INTERRUPTED.clone());
        #[cfg(unix)]
        let _ = flag::register(consts::SIGHUP, INTERRUPTED.clone());
        for &signal in consts::TERM_SIGNALS {
            let _ = flag::register(signal, INTERRUPTED.clone());
        }
    });
}

/// Whether the user has asked to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
