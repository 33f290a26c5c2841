//! Problem files: finding one, following `extends`, and checking every key.

mod tree;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use latticewalk::Solver;

pub use tree::{Table, Text};

use crate::catalogue;
use crate::error::{Error, Result};
use crate::layout::{Cases, Layout};
use crate::limits::Limits;
use crate::model::ModelKeys;
use crate::output::Output;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "format", "title", "statement", "source", "aliases", "extends", "input", "cases", "output",
    "impossible", "infinite", "unbounded", "between", "path", "table", "time-limit", "memory-limit",
    "input-file", "output-file", "let", "model", "limits", "subtasks", "examples",
];

/// The keys that leave every input's answer as it is, so that examples outlive them.
#[rustfmt::skip]
const HARMLESS_KEYS: &[&str] = &[
    "format", "title", "statement", "source", "aliases", "extends", "time-limit", "memory-limit",
    "input-file", "output-file", "limits", "subtasks",
];

const LONGEST_CHAIN: usize = 16;

/// An input with its right output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The input, ending in a line break.
    pub input: String,
    /// The output, ending in a line break.
    pub output: String,
}

/// A part of the score, for inputs under tighter limits. See [`ProblemFile::subtask`].
#[derive(Clone, Debug)]
pub struct Subtask {
    /// The points that it is worth.
    pub score: u32,
    limits: Limits,
}

/// A judge's problem: its input, limits, question and output.
///
/// ```
/// use latticewalk::Solver;
/// use latticewalk_judge::ProblemFile;
/// let pawn = ProblemFile::load("过河卒")?;
/// let (input, _notes) = pawn.read("6 6 3 3")?;
/// assert_eq!(pawn.answer(&input, &Solver::new())?.text, "6\n");
/// # Ok::<(), latticewalk_judge::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProblemFile {
    /// The name in the catalogue, or the file's stem.
    pub name: String,
    /// The title, which is the name if the file gives none.
    pub title: String,
    /// The task, for people.
    pub statement: String,
    /// Where the problem comes from.
    pub source: String,
    /// Other names.
    pub aliases: Vec<String>,
    /// The time that a tested program may take.
    pub time_limit: Duration,
    /// The bytes that a tested program may take.
    pub memory_limit: u64,
    /// The file that a tested program reads instead of its standard input.
    pub input_file: Option<String>,
    /// The file that a tested program writes instead of its standard output.
    pub output_file: Option<String>,
    /// Inputs with their outputs. They need not be within the limits.
    pub examples: Vec<Example>,
    /// The parts of the score.
    pub subtasks: Vec<Subtask>,
    /// The shape of the input.
    pub layout: Layout,
    /// What a valid input keeps to.
    pub limits: Limits,
    /// The shape of the output.
    pub output: Output,
    /// Checks the limits that only solving can: `solvable` and `answer`.
    pub referee: Solver,
    pub keys: ModelKeys,
    pub built_in: bool,
    text: Arc<str>,
}

/// Reads the file at a path as text.
type Open<'a> = &'a dyn Fn(&Path) -> Result<String>;

impl ProblemFile {
    /// The problem with this name or alias in the catalogue, or in the UTF-8 file at this path.
    pub fn load(name: &str) -> Result<ProblemFile> {
        ProblemFile::load_with(name, &|path| {
            std::fs::read_to_string(path)
                .map_err(|error| Error::invalid(format!("cannot read {}: {error}", path.display())))
        })
    }

    /// Like [`ProblemFile::load`], with the caller's way of reading files.
    pub fn load_with(name: &str, open: Open<'_>) -> Result<ProblemFile> {
        let found = find(name, Path::new(""), open)?;
        ProblemFile::build(&found, open)
    }

    /// The problem that `text` states. It may extend only problems of the catalogue.
    pub fn parse(name: &str, text: &str) -> Result<ProblemFile> {
        let found = Found { name: name.to_owned(), text: text.to_owned(), built_in: false };
        ProblemFile::build(&found, &no_files)
    }

    pub fn built_in(name: &str) -> Result<ProblemFile> {
        ProblemFile::load_with(name, &no_files)
    }

    /// The file as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether an input holds several cases.
    pub fn many_cases(&self) -> bool {
        !matches!(self.layout.cases, Cases::One)
    }

    /// Whether an input can have several right outputs, so that judging needs a checker.
    pub fn many_outputs(&self) -> bool {
        self.output.any_path()
    }

    /// Replaces the range of a number, as `--limit NAME=LO..HI` does.
    pub fn set_limit(&mut self, name: &str, range: &str) -> Result<()> {
        let text = Text::alone("--limit", &format!("{name}={range}"));
        let (name, range) = (&text.value[..name.len()], &text.value[name.len() + 1..]);
        self.limits.set_range(&text.part(name), &text.part(range), &self.layout, &self.keys)
    }

    /// The same problem under the limits of one of its subtasks.
    pub fn subtask(&self, index: usize) -> ProblemFile {
        let limits = self.subtasks.get(index).map_or(&self.limits, |subtask| &subtask.limits);
        ProblemFile { limits: limits.clone(), subtasks: Vec::new(), ..self.clone() }
    }

    fn build(found: &Found, open: Open<'_>) -> Result<ProblemFile> {
        let table = found.table(open, 0)?;
        let stem = Path::new(&found.name).file_stem().filter(|_| !found.built_in);
        let name = stem.map_or(found.name.clone(), |stem| stem.to_string_lossy().into_owned());
        if table.get("model").is_none() {
            let error = Error::invalid(format!("{} has no `[model]`", found.name));
            return Err(error.with_help("`latticewalk problems pawn` prints a file to start from"));
        }
        let layout = Layout::parse(table.text("input")?, table.text("cases")?)?;
        let mut keys = ModelKeys::parse(&table, &layout)?;
        let output = Output::parse(&table, &layout, &mut keys)?;
        let limits = table.table("limits")?;
        let mut subtasks = Vec::new();
        for node in table.get("subtasks").map_or(&[][..], |node| node.items()) {
            let subtask = node.table()?;
            subtask.allow_only(&["score", "limits"])?;
            let score = subtask.text("score")?.unwrap_or(&node.text);
            let score = (score.value.parse())
                .map_err(|_| score.error("a subtask needs a `score`, a whole number of points"))?;
            let mut tighter = limits.clone();
            tighter.overlay(subtask.table("limits")?, 0);
            subtasks.push(Subtask { score, limits: Limits::parse(&tighter, &layout, &keys)? });
        }
        Ok(ProblemFile {
            title: table.string("title")?.unwrap_or_else(|| name.clone()),
            name,
            referee: Solver::new(),
            statement: table.string("statement")?.unwrap_or_default().trim().to_owned(),
            source: table.string("source")?.unwrap_or_default(),
            aliases: table.texts("aliases")?.iter().map(|alias| alias.value.clone()).collect(),
            time_limit: Duration::from_secs_f64(amount(&table, "time-limit", "seconds", 1.0)?),
            memory_limit: (amount(&table, "memory-limit", "MiB", 256.0)? * 1048576.0) as u64,
            input_file: file_name(&table, "input-file")?,
            output_file: file_name(&table, "output-file")?,
            examples: examples(&table)?,
            subtasks,
            limits: Limits::parse(limits, &layout, &keys)?,
            layout,
            output,
            keys,
            built_in: found.built_in,
            text: found.text.as_str().into(),
        })
    }
}

struct Found {
    /// The path, or the name in the catalogue.
    name: String,
    text: String,
    built_in: bool,
}

impl Found {
    /// The file's keys on top of those that it inherits.
    fn table(&self, open: Open<'_>, depth: usize) -> Result<Table> {
        let table = Table::parse(&self.name, self.text.trim_start_matches('\u{feff}'))?;
        if let Some(format) = table.text("format")?.filter(|format| format.value != "1") {
            let error = format.error("this version of latticewalk reads only `format = 1`");
            return Err(error.with_help("the file may need a newer latticewalk"));
        }
        table.allow_only(KEYS)?;
        let Some(parent) = table.text("extends")? else { return Ok(table) };
        if depth == LONGEST_CHAIN {
            return Err(parent.error("these files extend each other without end"));
        }
        let folder = Path::new(&self.name).parent().unwrap_or(Path::new(""));
        let found = find(&parent.value, folder, open).map_err(|error| error.at(parent.place()))?;
        let mut inherited = found.table(open, depth + 1)?;
        inherited.remove("aliases");
        inherited.remove("subtasks");
        if table.0.iter().any(|(key, _)| !HARMLESS_KEYS.contains(&&*key.value)) {
            inherited.remove("examples");
        }
        inherited.overlay(&table, 1);
        Ok(inherited)
    }
}

/// A catalogue name wins over a file of that name, which is often the student's compiled program.
fn find(name: &str, folder: &Path, open: Open<'_>) -> Result<Found> {
    let is_path = name.contains(['/', '\\']) || name.to_ascii_lowercase().ends_with(".toml");
    if !is_path && let Some(name) = catalogue::resolve(name) {
        let text = catalogue::text(name).unwrap_or_default().to_owned();
        return Ok(Found { name: name.to_owned(), text, built_in: true });
    }
    let path = folder.join(name);
    if is_path || path.is_file() {
        return Ok(Found { text: open(&path)?, name: path.display().to_string(), built_in: false });
    }
    Err(catalogue::unknown(name))
}

fn no_files(path: &Path) -> Result<String> {
    Err(Error::invalid(format!("{} is not in the catalogue", path.display())))
}

fn amount(table: &Table, key: &str, unit: &str, default: f64) -> Result<f64> {
    let Some(text) = table.text(key)? else { return Ok(default) };
    let amount = text.value.parse().ok().filter(|amount| (1e-3..=1e7).contains(amount));
    amount.ok_or_else(|| text.error(format!("expected a positive number of {unit}, with no unit")))
}

/// Such a file is made in a scratch folder, and must stay inside it.
fn file_name(table: &Table, key: &str) -> Result<Option<String>> {
    let Some(text) = table.text(key)? else { return Ok(None) };
    let plain = |character: char| character.is_alphanumeric() || "._-".contains(character);
    if !text.value.chars().all(plain) || !text.value.starts_with(char::is_alphanumeric) {
        return Err(text.error("expected a plain file name such as `pawn.in`, with no folder"));
    }
    Ok(Some(text.value.clone()))
}

fn examples(table: &Table) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for node in table.get("examples").map_or(&[][..], |node| node.items()) {
        let example = node.table()?;
        example.allow_only(&["input", "output"])?;
        let lines = |key: &str| match example.string(key)? {
            Some(text) if text.is_empty() || text.ends_with('\n') => Ok(text),
            Some(text) => Ok(text + "\n"),
            None => Err(node.text.error(format!("this example has no `{key}`"))),
        };
        examples.push(Example { input: lines("input")?, output: lines("output")? });
    }
    Ok(examples)
}
