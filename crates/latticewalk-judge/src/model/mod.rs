//! From a case to the question that the core answers, and to its answer.

mod keys;
mod question;
mod solve;

pub use keys::ModelKeys;
pub use question::{Expected, Model, Solution, Solved, Spans};
