//! Answers as JSON. Values are strings, since most readers of JSON round large numbers.

use std::io::{self, Write};

use latticewalk::{Engine, Integer, Outcome, Path, Table};
use serde::{Serialize, Serializer};

/// One line of JSON, without its line end.
pub fn line(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    // Memory takes every write, and the command's keys are all strings.
    let _ = write(&mut bytes, value);
    String::from_utf8(bytes).unwrap_or_default()
}

/// Writes [`line()`] as it is made.
pub fn write(writer: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(writer, Spacing))?)
}

/// Blanks within objects but not within arrays, where paths would grow by a third.
struct Spacing;

impl serde_json::ser::Formatter for Spacing {
    fn begin_object_key<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        to.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        to.write_all(b": ")
    }

    /// The only fractions are seconds.
    fn write_f64<W: Write + ?Sized>(&mut self, to: &mut W, seconds: f64) -> io::Result<()> {
        write!(to, "{seconds:.3}")
    }
}

/// The answer to one question. Keys are written in the order of the fields.
#[derive(Serialize)]
pub struct Reply<'a, Paths> {
    status: String,
    value: Option<String>,
    paths: Paths,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<Vec<Option<String>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corner: Option<(i64, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walkers: Option<usize>,
    #[serde(rename = "for", skip_serializing_if = "<[_]>::is_empty", serialize_with = "in_order")]
    pub variables: &'a [(String, Integer)],
}

impl<Paths> Reply<'_, Paths> {
    /// With only the keys that every answer has.
    pub fn new(outcome: &Outcome, paths: Paths, engine: Engine) -> Self {
        Reply {
            status: match outcome {
                Outcome::Value(_) | Outcome::Found => "ok".to_owned(),
                word => word.to_string(),
            },
            value: outcome.value().map(Integer::to_string),
            paths,
            engine: engine.to_string(),
            ties: None,
            table: None,
            corner: None,
            walkers: None,
            variables: &[],
        }
    }
}

fn in_order<S: Serializer>(values: &[(String, Integer)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(values.iter().map(|(name, value)| (name, value.to_string())))
}

/// Each path as `[[0,0],[1,0]]`.
pub fn paths(paths: &[Path]) -> Vec<&[(i64, i64)]> {
    paths.iter().map(Path::cells).collect()
}

/// A table's rows, with null for no best path.
pub fn table(table: &Table) -> Vec<Vec<Option<String>>> {
    let entry = |entry: &Outcome| (*entry != Outcome::Impossible).then(|| entry.to_string());
    table.rows.iter().map(|row| row.iter().map(entry).collect()).collect()
}
