//! What the solver shows of itself to the crates that draw and diagnose.

mod greedy;
mod scene;
mod trace;

pub use greedy::Greedy;
pub use scene::{PlacedPiece, Scene, SceneMove};
pub use trace::{Dimension, DimensionKind, Entry, Read, Trace};
