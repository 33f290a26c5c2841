//! The `latticewalk` command as a function, for programs that carry it inside themselves.

mod chinese;
mod command_line;
mod commands;
mod failure;
mod input;
mod json;
mod language;
mod lesson;
mod memory;
mod messages;
mod options;
mod output;
mod problem_file;
mod progress;
mod protected;
mod record;
mod running;
mod terminal;

pub use command_line::run;
pub use failure::out_of_memory;
