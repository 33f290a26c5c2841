//! The command of release 0.1.0: its flags, exit codes, JSON, problem files and saved cases.
//!
//! Scripts and files that were written for that release must keep working. So a failure here is
//! mended in the command, and these tests are only ever added to. They allow new flags and keys,
//! and they leave the wording of messages free.

mod catalogue;
mod judging;
mod packs;
mod problem_files;
mod questions;
#[cfg(unix)]
mod stress;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

#[derive(Debug)]
struct Ran {
    line: String,
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}\n{}{}", self.line, self.stdout, self.stderr);
        self
    }

    /// Asserts success, and that stdout is exactly these lines.
    #[track_caller]
    fn prints(self, lines: &str) -> Ran {
        assert_eq!(self.stdout, format!("{lines}\n"), "{}\n{}", self.line, self.stderr);
        self.exits(0)
    }

    /// Asserts the exit code, and that only stderr is written.
    #[track_caller]
    fn fails(self, code: i32) {
        assert!(self.stdout.is_empty() && !self.stderr.is_empty(), "{self:?}");
        self.exits(code);
    }

    /// Asserts these lines byte for byte, but that further keys may follow in each.
    #[track_caller]
    fn prints_json(self, lines: &[&str]) {
        assert_eq!(self.stdout.matches('\n').count(), lines.len(), "{self:?}");
        for (actual, expected) in self.stdout.lines().zip(lines) {
            let extended = format!("{}, \"", expected.strip_suffix('}').unwrap());
            assert!(actual == *expected || actual.starts_with(&extended), "{actual}\n{expected}");
            assert!(serde_json::from_str::<Value>(actual).is_ok(), "{actual}");
        }
        self.exits(0);
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A scratch folder to run the command in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with a copy of each file in a folder of fixtures.
    fn with(fixtures: &str) -> Folder {
        let folder = Folder::new();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(fixtures);
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).expect(name)).into_owned()
    }

    /// The files below a folder, by their paths from it, in order.
    fn files(&self, below: &str) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path(below)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                let inner = self.files(&format!("{below}/{name}"));
                files.extend(inner.iter().map(|file| format!("{name}/{file}")));
            } else {
                files.push(name);
            }
        }
        files.sort();
        files
    }

    fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Runs the command, or the build that `LATTICEWALK` names, with this standard input.
    fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let named = std::env::var_os("LATTICEWALK").map(|path| fs::canonicalize(path).unwrap());
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
        let output = Command::new(named.unwrap_or(env!("CARGO_BIN_EXE_latticewalk").into()))
            .args(words(line))
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env_remove("CLICOLOR_FORCE")
            .stdin(stdin)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { line: line.to_owned(), code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn assert_holds_drawings(&self, stem: &str) {
        for (extension, mark) in [("svg", "</svg>"), ("png", "PNG"), ("html", "</html>")] {
            assert!(self.read(&format!("{stem}.{extension}")).contains(mark), "{extension}");
        }
    }
}

/// Splits at blanks outside single quotes, as a shell would.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| match index % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece],
        })
        .collect()
}

fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().feed(line, input)
}

fn is_chinese(text: &str) -> bool {
    text.chars().any(|character| ('一'..='鿿').contains(&character))
}

/// Whether a test that needs this compiler can run. In CI it must.
#[cfg(unix)]
fn has_compiler(compiler: &str) -> bool {
    let found = Command::new(compiler).arg("--version").output();
    let found = found.is_ok_and(|output| output.status.success());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{compiler} is needed in CI");
        // The harness would swallow `eprintln!` from a test that passes.
        let remark = format!("a test is skipped: there is no {compiler}\n");
        std::io::stderr().write_all(remark.as_bytes()).unwrap();
    }
    found
}

#[test]
fn every_command_has_help() {
    let commands = "judge problems count min max find stress gen validate check pack completions";
    for command in words(commands) {
        for line in
            [format!("{command} -h"), format!("{command} --help"), format!("help {command}")]
        {
            assert!(run(&line).exits(0).stdout.contains(&format!("latticewalk {command}")));
        }
    }
    for line in ["-h", "--help", "help"] {
        let help = run(line).exits(0).stdout;
        assert!(words(commands).iter().all(|command| help.contains(command)), "{help}");
    }
}

#[test]
fn version() {
    for flag in ["-V", "--version"] {
        assert!(run(flag).exits(0).stdout.starts_with("latticewalk "));
    }
}

#[test]
fn completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}")).exits(0).stdout.contains("no-revisit"));
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for line in ["no-such-command", "count --no-such-flag", "judge", "gen", "completions none"] {
        run(line).fails(2);
    }
}
