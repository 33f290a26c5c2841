//! The problem that a request is about.

use latticewalk_judge::ProblemFile;
use serde::Deserialize;

use crate::context::solver;
use crate::fault::Fault;

/// A problem of the catalogue, or else one with a file of its own.
#[derive(Deserialize)]
pub struct Problem {
    name: String,
    file: Option<String>,
}

impl Problem {
    pub fn load(&self) -> Result<ProblemFile, Fault> {
        let mut file = match &self.file {
            Some(text) => {
                let text = latticewalk_text::read_toml(text.as_bytes(), None)?.text;
                ProblemFile::parse(&format!("{}.toml", self.name), &text)?
            }
            None => ProblemFile::load(&self.name)?,
        };
        file.referee = solver();
        Ok(file)
    }
}
