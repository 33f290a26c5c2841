//! The flags that say how a program is built, run and judged, for `stress` and `mark`.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use latticewalk_judge::{ProblemFile, Whitespace};
use latticewalk_run::{Options, Precompiled, Program, ProgramError, Standard};
use latticewalk_stress::source::NamedFiles;
use latticewalk_stress::{Judge, Settings};

use crate::failure::Failure;
use crate::{memory, messages, terminal};

#[derive(clap::Args)]
pub struct RunOptions {
    /// The time for one run: 2, 0.5s, 500ms [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The memory for one run: 128M, 1G [default: the problem's; more for Java and Python]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes)]
    pub memory_limit: Option<u64>,
    /// The program uses NAME.in and NAME.out, or the files IN,OUT [default: found in its text]
    #[arg(long, value_name = "NAME", value_parser = named_files)]
    pub files: Option<NamedFiles>,
    /// Build under this standard: c++14, c11, or a Rust edition [default: the first that works]
    #[arg(long = "std", value_name = "NAME", value_parser = standard)]
    pub standard: Option<Standard>,
    /// Build, run and compare as this judge does: luogu or hydro
    #[arg(long, value_name = "NAME", value_parser = judge)]
    pub judge: Option<Judge>,
    /// Require the right blanks and line breaks too
    #[arg(long)]
    pub strict: bool,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e-3),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    match number.trim().parse::<f64>().map(|number| number * unit) {
        Ok(seconds) if (1e-3..=1e7).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(terminal::word(&messages::bad_seconds())),
    }
}

fn named_files(text: &str) -> Result<NamedFiles, String> {
    text.parse().map_err(|message| terminal::word(&message))
}

fn standard(text: &str) -> Result<Standard, String> {
    text.parse().map_err(|message| terminal::word(&message))
}

fn judge(text: &str) -> Result<Judge, String> {
    text.parse().map_err(|_| terminal::word(&messages::bad_judge()))
}

/// Judges state memory in MiB, so that is what a bare number means here.
fn mebibytes(text: &str) -> Result<u64, String> {
    let bare = text.trim().parse::<f64>().is_ok();
    memory::parse(&if bare { format!("{text}M") } else { text.to_owned() })
}

impl RunOptions {
    /// Refuses flags that cannot go together.
    pub fn check(&self) -> Result<(), Failure> {
        match (self.judge, &self.files) {
            (Some(Judge::Luogu), Some(_)) => Err(Failure::invalid(messages::luogu_has_no_files())),
            _ => Ok(()),
        }
    }

    fn options(&self, file: &ProblemFile) -> Options {
        Options {
            is_alone: false,
            files: self.named_files(file),
            standard: self.standard.clone(),
            judge: self.judge,
            headers: None,
            memory: self.memory_limit.or(Some(file.memory_limit)),
        }
    }

    pub fn named_files(&self, file: &ProblemFile) -> Option<NamedFiles> {
        self.files.clone().or_else(|| NamedFiles::of_problem(file))
    }

    pub fn build(&self, source: &Path, file: &ProblemFile) -> Result<Program, ProgramError> {
        Program::build(source, file, &self.options(file))
    }

    /// Builds one of many sources, among which a standard is for those in its own language.
    pub fn build_among(
        &self,
        source: &Path,
        file: &ProblemFile,
        precompiled: Option<&Precompiled>,
    ) -> Result<Program, ProgramError> {
        let standard = self.standard.clone().filter(|standard| standard.applies_to(source));
        let headers = precompiled.map(|header| header.folder().to_owned());
        Program::build(
            source,
            file,
            &Options { standard, headers, is_alone: true, ..self.options(file) },
        )
    }

    pub fn command(&self, words: &[OsString], file: &ProblemFile) -> Result<Program, ProgramError> {
        Program::command(words, &self.options(file))
    }

    pub fn settings(&self, seed: u64) -> Settings {
        let mut settings = Settings::new(seed);
        (settings.time_limit, settings.memory_limit) = (self.time_limit, self.memory_limit);
        settings.judge = self.judge;
        settings.solver = settings.solver.max_memory(memory::default_limit());
        settings.stop = Arc::new(latticewalk_run::interrupted);
        if self.strict {
            settings.whitespace = Whitespace::Strict;
        }
        settings
    }
}
