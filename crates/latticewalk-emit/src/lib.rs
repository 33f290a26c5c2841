//! A judge's set of tests, from a problem file alone.

mod archive;
mod cpp;
mod formats;

pub use archive::zip;
pub use formats::{File, Format, Judge};
