//! Finds an input on which a program fails, shrinks it, looks for the mistake behind it, and words
//! the report: see [`stress`]. A [`Selection`] uses the same [`mistakes`] to pick a pack's tests,
//! and a [`Gallery`] to show them in a handout.
//!
//! Nothing here touches the system. Programs are run by a [`Runner`], and time is told by a [`Clock`].

mod clock;
mod comparison;
mod condition;
mod diagnose;
mod error;
mod facts;
mod findings;
mod gallery;
mod growth;
mod judge;
mod ladder;
pub mod leads;
mod marking;
mod messages;
pub mod mistakes;
mod printed;
mod report;
mod review;
mod runner;
mod samples;
mod search;
mod select;
mod settings;
mod shrink;
pub mod source;
mod survey;
mod threshold;
mod trial;

pub use clock::Clock;
pub use comparison::Comparison;
pub use condition::Condition;
pub use diagnose::{Causes, Diagnosis};
pub use error::StressError;
pub use findings::{Failure, Findings, Report, stress};
pub use gallery::{Exhibit, Gallery};
pub use judge::{Judge, extra_allowance};
pub use leads::{Lead, LeadKind};
pub use marking::{Exam, Marks, Score, Scoring, TestResult};
pub use report::{FirstWrong, LeadSummary, Sentences, Summary};
pub use runner::{Allowance, Ending, Inquiry, Run, RunError, Runner, Runtime};
pub use search::Coverage;
pub use select::{Selection, Test};
pub use settings::{LeadsFor, Settings};
pub use trial::{Phase, Trial, Verdict};
