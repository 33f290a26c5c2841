//! The `latticewalk` command.

#[cfg(target_os = "linux")]
mod allocator;

fn main() -> std::process::ExitCode {
    latticewalk_cli::run(std::env::args_os()).into()
}
