//! `validate`: whether an input keeps to a problem's layout and limits, byte for byte.

use std::path::PathBuf;

use latticewalk::ErrorKind;

use crate::failure::{FAULTY, Failure};
use crate::problem_file::{self, LimitOptions};
use crate::{memory, messages, terminal};

const EXAMPLES: &str = "
  latticewalk validate pick-two case.in
  latticewalk gen pawn --seed 1 | latticewalk validate pawn";

/// Check an input strictly against a problem's layout and limits; exit 0 or 1
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A name or an alias from `latticewalk problems`, or the path of a problem file
    problem: String,
    /// The input file [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let mut file = problem_file::load(&arguments.problem)?;
    arguments.limits.apply(&mut file)?;
    let input =
        problem_file::read_input(&file, arguments.input.as_deref(), memory::default_limit())?;
    // A judge hands these very bytes to a program, so nothing is decoded or repaired.
    let text = std::str::from_utf8(&input.bytes).map_err(|error| {
        let text = String::from_utf8_lossy(&input.bytes);
        let span = error.valid_up_to()..error.valid_up_to() + '\u{fffd}'.len_utf8();
        Failure::invalid(messages::input_is_not_utf8())
            .at(&input.name, &text, span)
            .with_code(FAULTY)
    })?;
    file.validate(text).map_err(|error| {
        let is_faulty = error.kind == ErrorKind::Invalid && error.file.is_none();
        let failure = problem_file::failure(error, &input.name, text);
        if is_faulty { failure.with_code(FAULTY) } else { failure }
    })?;
    terminal::tell(messages::input_is_valid(&input.name, &file.name));
    Ok(0)
}
