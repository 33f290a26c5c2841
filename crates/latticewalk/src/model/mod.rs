//! A problem resolved against one input, as the engines see it.

mod facts;
mod notes;
mod plane;
mod resolve;
mod statement;

pub(crate) use facts::Model;
pub(crate) use plane::Window;
pub(crate) use resolve::{Resolved, resolve};
pub(crate) use statement::{Ends, Purpose, Statement, Walker};

pub(crate) use crate::spec::{Fold, Needs, Operator};
pub(crate) use crate::term::*;
pub(crate) use crate::terrain::*;
