//! How a judge writes an answer.

pub mod path;
pub mod template;

use latticewalk::internal::Variables;
use latticewalk::{Outcome, Question};

use self::path::PathStyle;
use self::template::{Piece, Template};
use crate::error::{Error, Result};
use crate::file::{Table, Text};
use crate::layout::Layout;
use crate::model::ModelKeys;
use crate::{Model, ProblemFile, Solution};

/// The keys that say what is printed for a case.
#[derive(Clone, Debug)]
pub struct Output {
    pub answer: Template,
    pub impossible: Option<Template>,
    pub infinite: Option<Template>,
    pub unbounded: Option<Template>,
    pub between: String,
    pub path: PathStyle,
    table: TableStyle,
}

#[derive(Clone, Debug)]
struct TableStyle {
    cell: Template,
    impossible: String,
    separator: String,
}

impl Output {
    /// Also makes the model ask for whatever the output shows.
    pub fn parse(file: &Table, layout: &Layout, keys: &mut ModelKeys) -> Result<Output> {
        let optimises = matches!(keys.question, Question::Min | Question::Max);
        let finds = keys.question == Question::Find;
        let known = [keys.names(layout), vec!["case"]].concat();
        let word = |key| file.text(key)?.map(|text| Template::parse(text, &known, &[])).transpose();
        let lines = [
            ("{table}", keys.table),
            ("{value}", !finds && !keys.table),
            ("{ties}", keys.ties),
            ("{path}", finds || keys.path),
        ];
        let lines: Vec<&str> = lines.iter().filter(|line| line.1).map(|line| line.0).collect();
        let default = Text::alone("output", &lines.join("\n"));
        let text = file.text("output")?.unwrap_or(&default);
        let names = [&known[..], &["value", "ties", "steps"]].concat();
        let table = file.table("table")?;
        table.allow_only(&["cell", "impossible", "separator"])?;
        let entry = Text::alone("table", "{value}");
        let output = Output {
            answer: Template::parse(text, &names, &["path", "moves", "table"])?,
            impossible: word("impossible")?,
            infinite: word("infinite")?,
            unbounded: word("unbounded")?,
            between: file.string("between")?.unwrap_or_default(),
            path: PathStyle::parse(
                file.table("path")?,
                &known,
                keys.frame.xy,
                layout.board().is_some(),
            )?,
            table: TableStyle {
                cell: Template::parse(
                    table.text("cell")?.unwrap_or(&entry),
                    &[&known[..], &["value"]].concat(),
                    &[],
                )?,
                impossible: table.string("impossible")?.unwrap_or_else(|| "-".to_owned()),
                separator: table.string("separator")?.unwrap_or_else(|| " ".to_owned()),
            },
        };
        let uses = |name| output.answer.uses(name);
        let shows_path = output.shows_path();
        keys.path |= optimises && (shows_path || uses("steps"));
        keys.ties |= uses("ties");
        keys.table |= uses("table");
        let mut output = output.clone();
        output.path.exact |= keys.nth.is_some() || keys.all;
        let misfits = [
            (finds && (uses("value") || keys.table), "`find` has no value: ask for `min` or `max`"),
            (!optimises && keys.ties, "`ties` needs `min` or `max`"),
            (!optimises && !finds && (shows_path || uses("steps")), "a count has no path to print"),
            (
                keys.table && (keys.path || keys.ties || uses("value") || !uses("table")),
                "a table is printed with `{table}`, and has no single value or path",
            ),
            (
                uses("steps") && !shows_path && !output.path.exact,
                "right paths may differ in `steps`: print the path too, or set `exact` in `[path]`",
            ),
            (
                output.any_path()
                    && uses("path")
                    && !uses("moves")
                    && !output.path.is_readable(keys.frame.xy),
                "a path cannot be checked unless `cell` shows both coordinates: or set `exact` in `[path]`",
            ),
        ];
        match misfits.iter().find(|misfit| misfit.0) {
            Some((_, message)) => Err(text.error(*message)),
            None => Ok(output),
        }
    }

    /// Whether a path is printed.
    pub fn shows_path(&self) -> bool {
        self.answer.uses("path") || self.answer.uses("moves")
    }

    /// Whether a path is printed, and any valid one is right.
    pub fn any_path(&self) -> bool {
        !self.path.exact && self.shows_path()
    }

    /// Whether a path is printed in a way that tells its cells.
    pub fn shows_readable_cells(&self, xy: bool) -> bool {
        self.answer.uses("path") && self.path.is_readable(xy)
    }

    /// Whether the values of a path's cells are printed.
    pub fn shows_cells(&self) -> bool {
        self.path.cell.uses("value")
    }

    /// Whether the file has its own words for "no path".
    pub fn words_no_path(&self) -> bool {
        self.impossible.is_some()
    }

    /// What is printed before the case at `index`.
    pub fn between(&self, index: usize) -> &str {
        if index > 0 { &self.between } else { "" }
    }

    /// Whether a token is wording that every answer has, such as `Case`.
    pub fn is_literal(&self, token: &str) -> bool {
        let has = |piece: &Piece| matches!(piece, Piece::Literal(text) if text.split_whitespace().any(|word| word == token));
        self.answer.0.iter().any(has)
    }

    fn write_table(
        &self,
        out: &mut String,
        solution: &Solution,
        variables: &Variables,
    ) -> Result<()> {
        let mut variables = variables.clone();
        for (line, row) in solution.table.iter().flat_map(|table| &table.rows).enumerate() {
            *out += if line > 0 { "\n" } else { "" };
            for (column, entry) in row.iter().enumerate() {
                *out += if column > 0 { &self.table.separator } else { "" };
                match entry {
                    Outcome::Value(value) => {
                        variables.set_number("value", value.clone());
                        self.table.cell.render(out, &variables, 0, &|_, _| Ok(()))?;
                    }
                    Outcome::Impossible => *out += &self.table.impossible,
                    other => *out += &other.to_string(),
                }
            }
        }
        Ok(())
    }
}

impl ProblemFile {
    /// The output for the case at `index`, from 0. The cases' texts join into the whole output.
    pub fn render(&self, index: usize, model: &Model, solution: &Solution) -> Result<String> {
        let output = &self.output;
        let mut out = output.between(index).to_owned();
        let template = match solution.outcome {
            Outcome::Impossible => output.impossible.as_ref(),
            Outcome::Infinite => output.infinite.as_ref(),
            Outcome::Unbounded => output.unbounded.as_ref(),
            _ => Some(&output.answer),
        };
        let Some(template) = template else { return Ok(format!("{out}{}\n", solution.outcome)) };
        let mut variables = model.variables.clone();
        variables.set_number("case", (index + 1).into());
        let steps: usize =
            solution.paths.iter().map(|path| path.cells().len().saturating_sub(1)).sum();
        variables.set_number("steps", steps.into());
        if let Some(value) = solution.outcome.value() {
            variables.set_number("value", value.clone());
        }
        match solution.ties.as_ref().and_then(Outcome::value) {
            Some(ties) => variables.set_number("ties", ties.clone()),
            None if template.uses("ties") => {
                return Err(Error::invalid(
                    "`{ties}` cannot be printed: the best paths are infinitely many",
                ));
            }
            None => {}
        }
        let part = |name: &str, out: &mut String| {
            if name == "table" {
                return output.write_table(out, solution, &variables);
            }
            for (walker, path) in solution.paths.iter().enumerate() {
                *out += if walker > 0 { "\n" } else { "" };
                match name {
                    "path" => output.path.cells(out, path, model, &variables)?,
                    _ => output.path.moves(out, path, model)?,
                }
            }
            Ok(())
        };
        template.render(&mut out, &variables, model.frame.origin, &part)?;
        // A template written over several lines of the file ends with a line break already.
        if !matches!(template.0.last(), Some(Piece::Literal(end)) if end.ends_with('\n')) {
            out.push('\n');
        }
        Ok(out)
    }
}
