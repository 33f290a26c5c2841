//! What clap prints, in Chinese. The English is clap's own, and the comments on the flags.

pub mod errors;
pub mod help;
