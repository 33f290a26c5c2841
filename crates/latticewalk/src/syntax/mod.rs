//! The grammar of clauses. Names mean nothing yet; `spec` resolves them.

mod clause;
pub(crate) mod expression;
pub(crate) mod lexer;
pub(crate) mod moves;
pub(crate) mod set;
mod suggestion;

pub use clause::{Clause, Source};
pub use expression::Operator;
pub(crate) use suggestion::with_suggestion;
pub use suggestion::{suggest, suggestion};
