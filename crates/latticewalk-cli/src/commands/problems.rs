//! `problems`: the catalogue, a search of it, or one of its files.

use latticewalk_judge::{ProblemFile, catalogue};

use crate::failure::Failure;
use crate::output::Stdout;

const EXAMPLES: &str = "
  latticewalk problems
  latticewalk problems leetcode
  latticewalk problems 过河卒 > mine.toml";

/// List or search the catalogue, or print one problem file to copy and edit
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A name or an alias prints that file; other words list the problems that match them
    #[arg(value_name = "NAME")]
    words: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let query = arguments.words.join(" ");
    let mut stdout = Stdout::new();
    if let Some(text) = catalogue::resolve(&query).and_then(catalogue::text) {
        stdout.text(text)?;
        return stdout.finish();
    }
    let matches = catalogue::search(&query);
    if matches.is_empty() {
        return Err(catalogue::unknown(&query).into());
    }
    let width = matches.iter().map(|file| file.name.len()).max().unwrap_or(0);
    for ProblemFile { name, title, aliases, .. } in &matches {
        let aliases =
            if aliases.is_empty() { String::new() } else { format!(" ({})", aliases.join(", ")) };
        stdout.line(format_args!("{name:width$}  {title}{aliases}"))?;
    }
    stdout.finish()
}
