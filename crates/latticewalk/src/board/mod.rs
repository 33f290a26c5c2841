//! The cells that a problem is played on.

mod builder;
mod cells;
mod constructors;
mod values;

pub use builder::BoardBuilder;
pub use cells::Board;
pub(crate) use cells::{Content, Dense};
pub(crate) use values::{Values, with_values};
