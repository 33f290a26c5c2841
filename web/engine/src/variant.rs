//! A question that is asked with controls, as a problem file, an input and a command.

use std::collections::BTreeMap;

use latticewalk::internal::Random;
use latticewalk_judge::{Case, Input, ProblemFile};
use latticewalk_text::{Shell, repair};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::lesson::Reading;

/// The keys that have a control, in the order in which they are written.
const KEYS: [&str; 9] =
    ["moves", "from", "to", "block", "walkers", "overlap", "require", "of", "mod"];
const USUAL_SIZE: [usize; 2] = [5, 5];
const LONGEST_SIDE: usize = 50;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variant {
    question: String,
    has_numbers: bool,
    no_revisit: bool,
    /// The longest side in a pack's tests.
    largest: usize,
    clauses: BTreeMap<String, String>,
}

impl Variant {
    /// What can be kept of the `old` input's board is kept, at the new `size` if there is one.
    pub fn realise(&self, old: &str, size: Option<[usize; 2]>) -> Result<Value, Fault> {
        let layout =
            format!("input = \"n m\\n{}(n, m)\"\n", if self.has_numbers { "grid" } else { "map" });
        let bare = ProblemFile::parse("variant", &format!("{layout}[model]\nask = \"count\""))?;
        let read = Reading::new(&bare, old).ok().and_then(|mut old| old.input.cases.pop());
        // Somebody's typing stays as it is, even with a slip in it.
        let is_kept = size.is_none() && !old.trim().is_empty();
        let is_sized = read.is_some() || !is_kept;
        let grid = self.resized(&read.unwrap_or_default().grid, size);
        let size = [grid.len(), grid[0].len()];
        let file = format!("format = 1\n{layout}\n{}\n{}", self.limits(&grid), self.model());
        let numbers =
            ["n", "m"].map(String::from).into_iter().zip(size.map(|side| side as i64)).collect();
        let input = bare.write(&Input { cases: vec![Case { numbers, grid, ..Case::default() }] });
        let (input, size) = (if is_kept { old } else { &input }, is_sized.then_some(size));
        let [unix, windows] =
            [Shell::Unix, Shell::Windows].map(|shell| shell.command(&self.words()));
        Ok(
            json!({ "file": file, "input": input, "size": size, "command": { "unix": unix, "windows": windows } }),
        )
    }

    fn clauses(&self) -> impl Iterator<Item = (&str, String)> {
        let given = KEYS
            .into_iter()
            .filter_map(|key| Some((key, repair(self.clauses.get(key)?).trim().to_owned())));
        given.filter(|(_, text)| !text.is_empty())
    }

    fn resized(&self, old: &[Vec<i64>], size: Option<[usize; 2]>) -> Vec<Vec<i64>> {
        let size = size.map(|size| size.map(|side| side.clamp(1, LONGEST_SIDE)));
        let [rows, columns] =
            size.or(old.first().map(|row| [old.len(), row.len()])).unwrap_or(USUAL_SIZE);
        let cell =
            |row: usize, column: usize| match old.get(row).and_then(|cells| cells.get(column)) {
                Some(&value) if self.has_numbers || value == i64::from(b'#') => value,
                _ if self.has_numbers => {
                    (Random::new((row * LONGEST_SIDE + column) as u64).next_u64() % 10) as i64
                }
                _ => i64::from(b'.'),
            };
        (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
    }

    fn limits(&self, grid: &[Vec<i64>]) -> String {
        // A cell that is named by its coordinates must be on every board.
        let names_cell = self.clauses().any(|(key, text)| {
            ["from", "to", "block"].contains(&key)
                && text.contains(|letter: char| letter.is_ascii_digit())
        });
        let [rows, columns] = [grid.len(), grid[0].len()].map(|side| {
            format!("{}..{}", if names_cell { side } else { 1 }, self.largest.max(side))
        });
        let cells = || grid.iter().flatten().copied();
        let values = match self.has_numbers {
            true => format!("{}..{}", cells().fold(0, i64::min), cells().fold(9, i64::max)),
            false => "'.', '#'".to_owned(),
        };
        format!("[limits]\nn = \"{rows}\"\nm = \"{columns}\"\nvalue = \"{values}\"\n")
    }

    /// A string of JSON is one of TOML too.
    fn model(&self) -> String {
        let mut model = format!("[model]\nask = {}\n", json!(self.question));
        model.extend(self.clauses().map(|(key, text)| format!("{key} = {}\n", json!(text))));
        model + if self.no_revisit { "no-revisit = true\n" } else { "" }
    }

    fn words(&self) -> Vec<String> {
        let format = if self.has_numbers { "numbers" } else { "map" };
        let opening =
            ["latticewalk", &self.question, "--grid", "input.txt", "--header", "--format", format];
        let mut words = Vec::from(opening.map(String::from));
        words.extend(self.clauses().flat_map(|(key, text)| Shell::flag(key, text)));
        words.extend(self.no_revisit.then(|| "--no-revisit".to_owned()));
        words
    }
}
