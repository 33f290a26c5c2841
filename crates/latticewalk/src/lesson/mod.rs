//! What the solver shows of itself to the crates that draw and diagnose.

mod greedy;
mod indices;
mod recurrence;
mod scene;
mod trace;
mod walkthrough;

pub use greedy::Greedy;
pub use indices::{Clock, Heading, Index};
pub use recurrence::{Base, Combine, Gain, Guard, Order, Recurrence, Term};
pub use scene::{PlacedPiece, Scene, SceneMove, direction};
pub use trace::{DimensionKind, Entry, Read, Trace};
pub use walkthrough::Walkthrough;
