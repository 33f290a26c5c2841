//! Prints answers as text or as JSON, one question after another.

use std::collections::HashSet;
use std::process::ExitCode;

use latticewalk::{Answer, Engine, Outcome, Path, Table};

use super::series::Binding;
use crate::failure::Failure;
use crate::json::{self, Object};
use crate::output::Stdout;
use crate::terminal;

/// A long series could otherwise print a note for every value.
const MOST_NOTES: usize = 20;

pub struct Printer {
    stdout: Stdout,
    json: bool,
    /// Whether a table or a list of paths has been printed, from which the next must be set off.
    follows_block: bool,
    notes: HashSet<latticewalk::Message>,
}

impl Printer {
    pub fn new(json: bool) -> Printer {
        Printer { stdout: Stdout::new(), json, follows_block: false, notes: HashSet::new() }
    }

    /// Prints the notes that have not been printed yet.
    pub fn notes(&mut self, notes: &[latticewalk::Message]) {
        for note in notes {
            if self.notes.len() < MOST_NOTES && self.notes.insert(note.clone()) {
                terminal::note(note);
            }
        }
    }

    pub fn answer(&mut self, answer: &Answer, binding: &Binding) -> Result<(), Failure> {
        self.notes(&answer.messages);
        if self.json {
            self.stdout.line(labelled(json::answer(answer), binding))?;
        } else {
            self.stdout.line(answer)?;
        }
        Ok(())
    }

    pub fn table(&mut self, table: &Table, binding: &Binding) -> Result<(), Failure> {
        self.notes(&table.messages);
        if self.json {
            let object =
                json::outcome(&Outcome::Found, &[], table.engine).raw("table", json::table(table));
            let corner = format!("[{},{}]", table.corner.0, table.corner.1);
            self.stdout.line(labelled(object.raw("corner", corner), binding))?;
        } else {
            self.start_block()?;
            self.stdout.line(table)?;
        }
        Ok(())
    }

    /// Streams teams of paths. `several` is whether there could be more than one.
    pub fn teams(
        &mut self,
        mut teams: impl Iterator<Item = Result<Vec<Path>, latticewalk::Error>>,
        several: bool,
        engine: Engine,
        binding: &Binding,
    ) -> Result<(), Failure> {
        let first = teams.next().transpose()?;
        if several && !self.json {
            self.start_block()?;
        }
        let Some(first) = first else {
            return match self.json {
                true => self
                    .stdout
                    .line(labelled(json::outcome(&Outcome::Impossible, &[], engine), binding)),
                false => self.stdout.line(Outcome::Impossible),
            };
        };
        let walkers = first.len();
        let mut gap = "";
        if self.json {
            self.stdout.text(r#"{"status": "ok", "value": null, "paths": ["#)?;
        }
        for team in [Ok(first)].into_iter().chain(teams) {
            self.stdout.text(gap)?;
            let team = team?;
            if self.json {
                self.stdout.text(team.iter().map(json::path).collect::<Vec<_>>().join(","))?;
                gap = ",";
            } else {
                team.iter().try_for_each(|path| self.stdout.line(path))?;
                gap = if walkers > 1 { "\n" } else { "" };
            }
        }
        if self.json {
            let mut rest = Object::default().string("engine", engine);
            if several && walkers > 1 {
                rest = rest.raw("walkers", walkers);
            }
            self.stdout.line(format_args!("], {}}}", labelled(rest, binding).members()))?;
        }
        Ok(())
    }

    fn start_block(&mut self) -> Result<(), Failure> {
        if std::mem::replace(&mut self.follows_block, true) { self.stdout.line("") } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.stdout.flush()
    }

    pub fn finish(self) -> Result<ExitCode, Failure> {
        self.stdout.finish()
    }
}

fn labelled(object: Object, binding: &Binding) -> Object {
    if binding.values.is_empty() {
        return object;
    }
    let values = binding.values.iter();
    object.raw(
        "for",
        values.fold(Object::default(), |values, (name, value)| values.string(name, value)),
    )
}
