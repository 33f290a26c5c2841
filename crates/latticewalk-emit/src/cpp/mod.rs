//! Programs for judges that cannot run `latticewalk`: an input validator and a checker in C++14.
//!
//! Each is the fixed text of the files beside this one, around a few functions that state one
//! problem's layout, limits, rules and output. Whatever cannot be stated is an error here.

mod code;
mod model;
mod output;
mod reader;
mod terms;

use latticewalk_judge::{ProblemFile, Result};

/// How a judge calls its checker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Testlib,
    Kattis,
}

fn program(purpose: &str, own_header: &str, parts: &[&str], main: &str) -> String {
    let (headers, input) = (include_str!("headers.hpp"), include_str!("input.hpp"));
    format!(
        "// {purpose}\n// Written by `latticewalk pack` from the problem file.\n\
         {own_header}{headers}\nnamespace problem {{\n\n{input}\n{}\n}}  // namespace problem\n\n{main}",
        parts.join("\n"),
    )
}

/// A Kattis input validator.
pub(super) fn validator(file: &ProblemFile) -> Result<String> {
    let purpose = "Checks an input's layout and limits, but not promises about its answer.";
    let parts = [&reader::read_case(file)?, &reader::limits(file)?];
    Ok(program(purpose, "", &parts.map(String::as_str), include_str!("validator_main.cpp")))
}

/// A checker that accepts every valid path with the best value.
pub(super) fn checker(file: &ProblemFile, protocol: Protocol) -> Result<String> {
    let (reader, rules, output) =
        (reader::read_case(file)?, model::rules(file)?, output::readers(file)?);
    let parts = [&reader, include_str!("paths.hpp"), &rules, &output, include_str!("checker.hpp")];
    let (header, main) = match protocol {
        Protocol::Testlib => ("#include \"testlib.h\"\n", include_str!("testlib_main.cpp")),
        Protocol::Kattis => ("", include_str!("kattis_main.cpp")),
    };
    Ok(program("Accepts every valid path that is as good as the jury's.", header, &parts, main))
}
