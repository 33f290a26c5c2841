//! The program that was handed in, with its problem.

use latticewalk_emit::Driver;
use latticewalk_judge::ProblemFile;
use latticewalk_stress::Runtime;
use latticewalk_stress::leads::Source;
use serde::Deserialize;

use super::messages::unreadable_request;
use crate::fault::Fault;
use crate::problem::Problem;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Language {
    C,
    Cpp,
    Python,
}

#[derive(Deserialize)]
struct Submission {
    problem: Problem,
    language: Language,
    text: String,
    built: Option<Built>,
}

/// What the compiler's worker tells the one that runs the program.
#[derive(Default, Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Built {
    /// The source as it was compiled, without a driver.
    pub text: String,
    /// Whether `long` and `size_t` had to keep their 32 bits.
    pub is_narrow: bool,
    /// For each language, what had to be changed.
    pub notes: serde_json::Value,
}

pub struct Subject {
    pub file: ProblemFile,
    pub language: Language,
    pub text: String,
    pub driver: Option<Driver>,
    pub built: Built,
}

impl Subject {
    pub fn new(submission: &str) -> Result<Subject, Fault> {
        let Submission { problem, language, text, built } = serde_json::from_str(submission)
            .map_err(|error| Fault::invalid(unreadable_request(error.to_string())))?;
        let file = problem.load()?;
        let driver = match language {
            Language::C => Ok(None),
            Language::Cpp => Driver::of(&file, latticewalk_emit::Language::Cpp, &text),
            Language::Python => Driver::of(&file, latticewalk_emit::Language::Python, &text),
        };
        let driver = driver.map_err(Fault::invalid)?;
        Ok(Subject { file, language, text, driver, built: built.unwrap_or_default() })
    }

    /// What the tools call the source.
    pub fn name(&self) -> &'static str {
        match self.language {
            Language::C => "main.c",
            Language::Cpp => "main.cpp",
            Language::Python => "main.py",
        }
    }

    pub fn source(&self) -> Source {
        Source::new(self.name(), self.text.as_bytes(), 0)
    }

    pub fn runtime(&self) -> Runtime {
        if self.language == Language::Python { Runtime::Script } else { Runtime::Native }
    }
}
