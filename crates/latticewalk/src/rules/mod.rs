//! The rules, compiled to a few registers and the one transition function that all engines share.

mod compiled;
mod heading;
mod lower;
mod objective;
mod stated;
mod tracker;

pub(crate) use compiled::{Rules, arrival};
pub(crate) use heading::is_multiple;
pub(crate) use stated::{Conditions, MoveRules, Rule, first_broken};
pub(crate) use tracker::{Forgetting, Tracker};
