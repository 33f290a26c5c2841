//! A problem as a graph of states, in which each valid path, or team of paths, is exactly one walk.

mod keys;
mod lockstep;
mod lone;

pub(crate) use keys::{Space, Successors, paths_along, stride};
pub(crate) use lockstep::Lockstep;
pub(crate) use lone::{Lone, distances_to_goal};

use crate::error::Result;
use crate::model::Model;

pub(crate) fn space(model: &Model) -> Result<Box<dyn Space + '_>> {
    model.terrain.prepare();
    Ok(if model.is_team() { Box::new(Lockstep::new(model)) } else { Box::new(Lone::new(model)?) })
}
