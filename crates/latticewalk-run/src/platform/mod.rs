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

#[cfg(not(unix))]
pub(crate) use portable::{Process, end_strays};
#[cfg(unix)]
pub(crate) use unix::{Process, end_strays};
