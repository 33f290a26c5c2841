//! The files that each judge wants.

use latticewalk::internal::Random;

use super::cpp::{self, Protocol};
use latticewalk_judge::ProblemFile;
use latticewalk_judge::error::{Error, Result};
use latticewalk_stress::Test;

/// The most that Luogu takes, unpacked and packed.
const LUOGU_BYTES: (usize, usize) = (100_000_000, 50_000_000);
/// The output that Kattis allows unless told otherwise, in MiB.
const KATTIS_OUTPUT: usize = 8;

const CHECKER: &str = "checker.cpp";
const KATTIS_CHECKER: &str = "output_validators/paths/paths.cpp";

/// A judge that a pack can be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// The `oj` command of online-judge-tools.
    Oj,
    /// Luogu.
    Luogu,
    /// Hydro.
    Hydro,
    /// Kattis's legacy package format.
    Kattis,
}

/// A file of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path in the pack, with `/` between folders.
    pub path: String,
    /// Its contents.
    pub text: String,
}

/// A problem that is known to be fit for a judge.
#[derive(Debug)]
pub struct Format<'a> {
    file: &'a ProblemFile,
    judge: Judge,
    programs: Vec<File>,
}

fn new_file(path: impl Into<String>, text: impl Into<String>) -> File {
    File { path: path.into(), text: text.into() }
}

impl<'a> Format<'a> {
    /// Refuses a problem on which this judge would fail right programs.
    pub fn new(file: &'a ProblemFile, judge: Judge) -> Result<Format<'a>> {
        let mut programs = Vec::new();
        if file.many_outputs() && judge != Judge::Oj {
            let (path, protocol) = if judge == Judge::Kattis {
                (KATTIS_CHECKER, Protocol::Kattis)
            } else {
                (CHECKER, Protocol::Testlib)
            };
            let checker = cpp::checker(file, protocol).map_err(|error| {
                Error::invalid(format!("this problem has many right outputs, so it needs a checker, but {}", error.message.text(latticewalk::Language::English)))
                    .with_help("ask for one path with `exact = true` under `[path]`, print only the value, or use `--judge oj`")
            })?;
            programs.push(new_file(path, checker));
        }
        if judge == Judge::Kattis {
            programs.push(new_file("input_validators/limits/limits.cpp", cpp::validator(file)?));
        }
        Ok(Format { file, judge, programs })
    }

    /// Whether both the problem and the judge have subtasks.
    pub fn has_subtasks(&self) -> bool {
        matches!(self.judge, Judge::Luogu | Judge::Hydro) && !self.file.subtasks.is_empty()
    }

    /// The problem under each subtask's limits, or whole where the judge has no subtasks.
    pub fn subtasks(&self) -> Vec<ProblemFile> {
        match self.has_subtasks() {
            true => (0..self.file.subtasks.len()).map(|index| self.file.subtask(index)).collect(),
            false => vec![self.file.clone()],
        }
    }

    /// The paths of the tests, without their extensions.
    pub fn names(&self, tests: &[Test]) -> Vec<String> {
        let width = tests.len().to_string().len().max(2);
        let name = |(test, number): (&Test, usize)| match self.judge {
            Judge::Hydro => number.to_string(),
            Judge::Kattis if test.is_example => format!("data/sample/{number:0width$}"),
            Judge::Kattis => format!("data/secret/{number:0width$}"),
            _ => format!("{number:0width$}"),
        };
        tests.iter().zip(1..).map(name).collect()
    }

    /// The folders that hold tests or a checker.
    pub fn folders(&self) -> &'static [&'static str] {
        if self.judge == Judge::Kattis {
            &["data/sample/", "data/secret/", "output_validators/paths/"]
        } else {
            &[""]
        }
    }

    /// Whether a file in one of [`Format::folders`] is named as a pack names its own.
    pub fn is_pack_file(path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_test = name.split_once('.').is_some_and(|(stem, extension)| {
            !stem.is_empty()
                && stem.bytes().all(|byte| byte.is_ascii_digit())
                && ["in", "out", "ans"].contains(&extension)
        });
        is_test || path == KATTIS_CHECKER
    }

    /// Every file of the pack.
    pub fn files(&self, tests: &[Test]) -> Result<Vec<File>> {
        let names = self.names(tests);
        let extension = if self.judge == Judge::Kattis { "ans" } else { "out" };
        let mut files = self.programs.clone();
        for (name, test) in names.iter().zip(tests) {
            files.push(new_file(format!("{name}.in"), &test.input));
            files.push(new_file(format!("{name}.{extension}"), &test.output));
        }
        match self.judge {
            Judge::Oj => {}
            Judge::Luogu => files.push(new_file("config.yml", self.luogu_config(tests, &names))),
            Judge::Hydro => files.push(new_file("config.yaml", self.hydro_config(tests, &names))),
            Judge::Kattis => {
                files.push(new_file("problem.yaml", self.kattis_config(tests)));
                files.push(new_file("problem_statement/problem.en.tex", self.kattis_statement()));
            }
        }
        self.check_size(files.iter().map(|file| file.text.len()).sum(), LUOGU_BYTES.0, "unpacked")?;
        Ok(files)
    }

    /// Refuses an archive that the judge would.
    pub fn check_archive(&self, archive: &[u8]) -> Result<()> {
        self.check_size(archive.len(), LUOGU_BYTES.1, "packed")
    }

    fn check_size(&self, bytes: usize, most: usize, state: &str) -> Result<()> {
        if self.judge != Judge::Luogu || bytes <= most {
            return Ok(());
        }
        let message = format!(
            "the tests are {} MB {state}, and Luogu takes {}",
            bytes.div_ceil(1_000_000),
            most / 1_000_000
        );
        Err(Error::too_large(message).with_help("ask for fewer with --tests"))
    }

    /// What the setter must still do on the judge.
    pub fn notes(&self) -> Vec<&'static str> {
        let (file, judge) = (self.file, self.judge);
        let named_files = file.input_file.is_some() || file.output_file.is_some();
        let notes = [
            (
                judge == Judge::Luogu && file.many_outputs(),
                "give the problem the tag \"Special Judge\" on Luogu, or checker.cpp is not used and right programs fail",
            ),
            (
                judge == Judge::Luogu && self.has_subtasks(),
                "each subtask's score is shared among its tests: leave Luogu's scoring at the sum",
            ),
            (
                !self.has_subtasks() && !file.subtasks.is_empty(),
                "this judge has no subtasks, so the tests follow the whole problem's limits",
            ),
            (
                named_files && self.hydro_file_name().is_none(),
                "the problem names files, but on this judge programs use standard input and output",
            ),
            (
                judge == Judge::Kattis,
                "put a right program in submissions/accepted/: Kattis sets the time limit by it",
            ),
        ];
        notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
    }

    fn score(&self, subtask: usize) -> usize {
        self.file
            .subtasks
            .get(subtask)
            .filter(|_| self.has_subtasks())
            .map_or(100, |subtask| subtask.score as usize)
    }

    fn luogu_config(&self, tests: &[Test], names: &[String]) -> String {
        let entry = |(index, (test, name)): (usize, (&Test, &String))| {
            let in_subtask =
                |tests: &[Test]| tests.iter().filter(|other| other.subtask == test.subtask).count();
            // What does not divide goes to the last, and so the largest, tests.
            let score =
                (self.score(test.subtask) + in_subtask(&tests[..index])) / in_subtask(tests);
            format!(
                "{name}.in:\n  timeLimit: {}\n  memoryLimit: {}\n  score: {score}\n  subtaskId: {}\n",
                self.file.time_limit.as_millis(),
                self.file.memory_limit >> 10,
                test.subtask,
            )
        };
        tests.iter().zip(names).enumerate().map(entry).collect()
    }

    /// Hydro can give programs `NAME.in` and `NAME.out`, but no other pair of files.
    fn hydro_file_name(&self) -> Option<&str> {
        let name = self.file.input_file.as_ref()?.strip_suffix(".in")?;
        (self.judge == Judge::Hydro
            && self.file.output_file.as_ref()?.strip_suffix(".out") == Some(name))
        .then_some(name)
    }

    fn hydro_config(&self, tests: &[Test], names: &[String]) -> String {
        let file = self.file;
        let mut config = format!(
            "type: default\ntime: {}ms\nmemory: {}m\n",
            file.time_limit.as_millis(),
            file.memory_limit.div_ceil(1 << 20)
        );
        config.extend(self.hydro_file_name().map(|name| format!("filename: {}\n", yaml(name))));
        config.extend(
            file.many_outputs().then(|| format!("checker_type: testlib\nchecker: {CHECKER}\n")),
        );
        config += "subtasks:\n";
        for (index, (test, name)) in tests.iter().zip(names).enumerate() {
            if index == 0 || tests[index - 1].subtask != test.subtask {
                let scoring = if self.has_subtasks() { "min" } else { "sum" };
                config += &format!(
                    "  - score: {}\n    type: {scoring}\n    cases:\n",
                    self.score(test.subtask)
                );
            }
            config += &format!("      - input: {name}.in\n        output: {name}.out\n");
        }
        config
    }

    fn kattis_config(&self, tests: &[Test]) -> String {
        let file = self.file;
        let mut config = format!("name: {}\n", yaml(&file.title));
        config += &format!(
            "uuid: {}\n",
            uuid(&format!("{}\n{}\n{}", file.name, file.title, file.source))
        );
        config
            .extend((!file.source.is_empty()).then(|| format!("source: {}\n", yaml(&file.source))));
        config += if file.many_outputs() {
            "validation: custom\n"
        } else {
            "validator_flags: case_sensitive\n"
        };
        config += &format!("limits:\n  memory: {}\n", file.memory_limit.div_ceil(1 << 20));
        let output =
            tests.iter().map(|test| (2 * test.output.len()).div_ceil(1 << 20)).max().unwrap_or(0);
        config.extend((output > KATTIS_OUTPUT).then(|| format!("  output: {output}\n")));
        config
    }

    fn kattis_statement(&self) -> String {
        let title = self.file.title.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("\\problemname{{{}}}\n\n{}\n", tex(&title), tex(self.file.statement.trim()))
    }
}

/// A version 8 UUID that stays the same while a problem's tests and limits change.
fn uuid(identity: &str) -> String {
    let hash = |seed| {
        identity.bytes().fold(seed, |hash, byte| Random::new(hash ^ u64::from(byte)).next_u64())
    };
    let digits = format!("{:016x}{:016x}", hash(1 << 8), hash(2 << 8));
    format!(
        "{}-{}-8{}-a{}-{}",
        &digits[..8],
        &digits[8..12],
        &digits[13..16],
        &digits[17..20],
        &digits[20..]
    )
}

/// A double-quoted YAML string.
fn yaml(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control()
            || matches!(
                character,
                '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
            ) =>
        {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Text that TeX prints as it is.
fn tex(text: &str) -> String {
    let escape = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        _ if character.is_control() && character != '\n' => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}
