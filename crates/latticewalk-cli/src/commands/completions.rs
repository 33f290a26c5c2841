//! `completions`: a script that completes commands and flags in a shell.

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output::Stdout;

const EXAMPLES: &str = "
  latticewalk completions bash > ~/.local/share/bash-completion/completions/latticewalk
  latticewalk completions fish > ~/.config/fish/completions/latticewalk.fish
  latticewalk completions zsh > ~/.zfunc/_latticewalk";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(arguments: Arguments, mut command_line: clap::Command) -> Result<u8, Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command_line, "latticewalk", &mut script);
    let mut stdout = Stdout::new();
    stdout.text(String::from_utf8_lossy(&script))?;
    stdout.finish()
}
