//! Keeps a failing input, and spells the command that tries it again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use latticewalk_judge::ProblemFile;
use latticewalk_stress::Trial;
use latticewalk_text::Shell;

use super::{Arguments, messages};
use crate::terminal;

pub struct Saved {
    pub input: PathBuf,
    pub answer: PathBuf,
    pub replay: String,
}

/// The report is worth having even where nothing can be saved, so that is only a note.
pub fn save(arguments: &Arguments, file: &ProblemFile, trial: &Trial) -> Option<Saved> {
    if arguments.no_save {
        return None;
    }
    let folder = arguments.save.clone().unwrap_or_default();
    match write(&folder, &file.name, trial) {
        Ok((input, answer)) => Some(Saved { replay: replay(arguments, &input), input, answer }),
        Err(error) => {
            terminal::note(messages::failing_input_not_saved(latticewalk_run::describe(&error)));
            None
        }
    }
}

/// Takes the first pair of names that is free, or that already holds just this.
fn write(folder: &Path, name: &str, trial: &Trial) -> io::Result<(PathBuf, PathBuf)> {
    fs::create_dir_all(folder)?;
    let stem = name.trim_start_matches('-');
    for number in 1u32.. {
        let path = |extension| folder.join(format!("{stem}-fail-{number}.{extension}"));
        let files = [(path("in"), &trial.text), (path("ans"), &trial.expected.text)];
        let holds = |path: &Path, text: &String| {
            fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        if files.iter().all(|(path, _)| path.symlink_metadata().is_err()) {
            for (path, text) in &files {
                File::create_new(path)?.write_all(text.as_bytes()).or_else(|error| {
                    fs::remove_file(path)?;
                    Err(error)
                })?;
            }
        } else if !files.iter().all(|(path, text)| holds(path, text)) {
            continue;
        }
        return Ok((path("in"), path("ans")));
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn replay(arguments: &Arguments, input: &Path) -> String {
    let mut words = vec!["latticewalk".to_owned(), "stress".to_owned(), arguments.problem.clone()];
    words.extend(arguments.source.iter().map(|source| source.display().to_string()));
    let mut flag = |name: &str, value: Option<String>| {
        words.extend(value.into_iter().flat_map(|value| Shell::flag(name, value)));
    };
    flag("input", Some(input.display().to_string()));
    flag("save", arguments.save.as_ref().map(|folder| folder.display().to_string()));
    flag("files", arguments.running.files.as_ref().map(ToString::to_string));
    flag("std", arguments.running.standard.as_ref().map(ToString::to_string));
    flag("judge", arguments.running.judge.map(|judge| judge.to_string()));
    flag("time-limit", arguments.running.time_limit.map(|time| time.as_secs_f64().to_string()));
    flag(
        "memory-limit",
        arguments.running.memory_limit.map(|bytes| format!("{}K", bytes.div_ceil(1024))),
    );
    arguments.limits.limits.iter().for_each(|limit| flag("limit", Some(limit.clone())));
    words.extend(arguments.running.strict.then(|| "--strict".to_owned()));
    words.extend((!arguments.command.is_empty()).then(|| "--".to_owned()));
    words.extend(arguments.command.iter().map(|word| word.to_string_lossy().into_owned()));
    Shell::OWN.command(&words)
}
