//! A [`Report`](crate::Report) in words, which each front end puts in its reader's language.

mod board;
mod causes;
mod clues;
mod faults;
mod leads;
mod messages;
mod sentences;
mod state_messages;
mod summary;
mod text;

pub(crate) use causes::describe;
pub use leads::LeadSummary;
pub use sentences::Sentences;
pub use summary::{FirstWrong, Summary};
