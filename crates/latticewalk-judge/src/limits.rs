//! The promises that a problem makes about its input.

use std::collections::BTreeMap;

use latticewalk::internal::Variables;

use crate::error::{Error, Result};
use crate::file::{Table, Text};
use crate::formula::{Domain, Formula, Ranges, split_outside};
use crate::frame::Frame;
use crate::layout::{BOARD, Block, Cases, Layout, Rows};
use crate::model::ModelKeys;

const OWN_KEYS: &[&str] = &["require", "distinct", "cells", "count", "total", "solvable", "answer"];

/// The table `[limits]`.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub ranges: BTreeMap<String, Ranges>,
    /// Conditions on a case's numbers.
    pub conditions: Vec<Formula>,
    /// Conditions on each row of the named list.
    pub row_conditions: Vec<(String, Formula)>,
    pub distinct: Vec<Distinct>,
    pub cells: Vec<(Region, Ranges)>,
    /// A value, and how many cells hold it.
    pub counts: Vec<(Formula, Ranges)>,
    /// An expression, and the most that it may add up to over the cases.
    pub totals: Vec<(Formula, Formula)>,
    pub solvable: bool,
    pub answer: Option<Ranges>,
}

#[derive(Clone, Debug)]
pub struct Distinct {
    pub block: String,
    /// The fields in which a list's rows differ. With none, all the block's entries differ.
    pub columns: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Region {
    Edge(String),
    Rectangle(Ranges, Ranges),
}

impl Region {
    /// The lines and columns of `grid` that the region covers.
    pub fn positions(
        &self,
        grid: &[Vec<i64>],
        frame: &Frame,
        variables: &Variables,
    ) -> Result<Vec<(usize, usize)>> {
        let whole =
            |line: usize| (0..grid.get(line).map_or(0, Vec::len)).map(move |column| (line, column));
        let mut positions: Vec<(usize, usize)> = match self {
            Region::Edge(edge) => match edge.as_str() {
                "top" => whole(0).collect(),
                "bottom" => whole(grid.len().saturating_sub(1)).collect(),
                "left" => (0..grid.len()).map(|line| (line, 0)).collect(),
                _ => (0..grid.len()).filter_map(|line| whole(line).next_back()).collect(),
            },
            Region::Rectangle(first, second) => {
                let (first, second) = (first.evaluate(variables)?, second.evaluate(variables)?);
                let last = frame.last_cell();
                let (first, second) = (first.within(0, last.0), second.within(0, last.1));
                let cells = first.members().flat_map(|a| second.members().map(move |b| (a, b)));
                cells.filter_map(|cell| frame.position(cell)).collect()
            }
        };
        positions.retain(|&(line, column)| grid.get(line).is_some_and(|row| column < row.len()));
        Ok(positions)
    }
}

impl Limits {
    pub fn parse(table: &Table, layout: &Layout, keys: &ModelKeys) -> Result<Limits> {
        let mut limits = Limits { solvable: table.switch("solvable")?, ..Limits::default() };
        table.allow_only(&[&ranged_names(layout), OWN_KEYS].concat())?;
        for (name, node) in table.0.iter().filter(|(key, _)| !OWN_KEYS.contains(&&*key.value)) {
            let range =
                node.scalar().map_err(|error| error.with_help("write a range as \"1..50\""))?;
            limits.set_range(name, range, layout, keys)?;
        }
        let known = keys.names(layout);
        for text in table.texts("require")? {
            let fields = layout.lists().flat_map(|(_, fields)| fields);
            let formula =
                Formula::parse(text, &known.iter().copied().chain(fields).collect::<Vec<_>>())?;
            let mut lists =
                layout.lists().filter(|(_, fields)| fields.iter().any(|field| formula.uses(field)));
            match (lists.next(), lists.next()) {
                (None, _) => limits.conditions.push(formula.clone()),
                (Some((list, _)), None) => {
                    limits.row_conditions.push((list.to_owned(), formula.clone()))
                }
                _ => return Err(text.error("a condition can use the fields of only one list")),
            }
        }
        for text in table.texts("distinct")? {
            limits.distinct.push(distinct(text, layout)?);
        }
        for key in ["cells", "count"] {
            if let Some(node) = table.get(key).filter(|_| layout.board().is_none()) {
                return Err(node.text.error(format!("`{key}` needs a board in the input")));
            }
        }
        for (key, node) in &table.table("cells")?.0 {
            let side = |part: &str| Ranges::parse(&key.part(part), &known);
            let region = match split_outside(&key.value, ",")[..] {
                ["top" | "bottom" | "left" | "right"] => Region::Edge(key.value.clone()),
                [first, second] => Region::Rectangle(side(first)?, side(second)?),
                _ => {
                    return Err(
                        key.error("expected a cell, a rectangle, or top, bottom, left or right")
                    );
                }
            };
            limits.cells.push((region, Ranges::parse(node.scalar()?, &known)?));
        }
        for (key, node) in &table.table("count")?.0 {
            limits
                .counts
                .push((Formula::parse(key, &known)?, Ranges::parse(node.scalar()?, &known)?));
        }
        for (key, node) in &table.table("total")?.0 {
            limits
                .totals
                .push((Formula::parse(key, &known)?, Formula::parse(node.scalar()?, &[])?));
        }
        limits.answer =
            table.text("answer")?.map(|text| Ranges::parse(text, &known)).transpose()?;
        Ok(limits)
    }

    pub fn set_range(
        &mut self,
        key: &Text,
        range: &Text,
        layout: &Layout,
        keys: &ModelKeys,
    ) -> Result<()> {
        let names = ranged_names(layout);
        if !names.contains(&key.value.as_str()) {
            let error = key.error("the input has nothing of this name to limit");
            return Err(error.suggesting(&key.value, &names));
        }
        let counts_cases = matches!(&layout.cases, Cases::Counted(count) if *count == key.value);
        let name = if counts_cases { "cases" } else { &key.value };
        // The generator draws in the order of the input, so a range sees only what comes before.
        let before = |names: Vec<&'_ str>| -> Option<Vec<String>> {
            let index = names.iter().position(|&other| other == name)?;
            Some(names[..index].iter().map(|&name| name.to_owned()).collect())
        };
        let (numbers, fields) =
            (before(layout.numbers()), layout.lists().find_map(|(_, fields)| before(fields)));
        let known: Vec<&str> = match &numbers {
            _ if name == "cases" => Vec::new(),
            Some(numbers) => numbers.iter().map(String::as_str).collect(),
            None => keys
                .names(layout)
                .into_iter()
                .chain(fields.iter().flatten().map(String::as_str))
                .collect(),
        };
        let ranges = Ranges::parse(range, &known)?;
        if ranges.evaluate(&Variables::default()).is_ok_and(|domain| domain.is_empty()) {
            return Err(range.error("this range is empty"));
        }
        self.ranges.insert(name.to_owned(), ranges);
        Ok(())
    }

    /// The least and the greatest value of a name, if it has a range that `variables` settle.
    pub fn bounds(&self, name: &str, variables: &Variables) -> Option<(i64, i64)> {
        let domain = self.domain(name, variables).ok()??;
        Some((domain.lowest(), domain.highest()))
    }

    pub fn domain(&self, name: &str, variables: &Variables) -> Result<Option<Domain>> {
        self.ranges.get(name).map(|ranges| ranges.evaluate(variables)).transpose()
    }

    /// The range of something that is to be generated.
    pub fn needed(&self, name: &str, variables: &Variables) -> Result<Domain> {
        self.domain(name, variables)?.ok_or_else(|| {
            Error::invalid(format!("inputs cannot be generated, since `{name}` has no limits"))
                .with_help(format!("add a line such as `{name} = \"1..100\"` under `[limits]`"))
        })
    }

    pub fn conditions_of<'a>(&'a self, list: &'a Block) -> impl Iterator<Item = &'a Formula> {
        self.row_conditions
            .iter()
            .filter(|(name, _)| *name == list.name)
            .map(|(_, formula)| formula)
    }

    pub fn distinct_in<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = &'a [usize]> {
        self.distinct.iter().filter(|rule| rule.block == block.name).map(|rule| &rule.columns[..])
    }
}

/// Everything that can have a range.
fn ranged_names(layout: &Layout) -> Vec<&str> {
    let mut names = layout.numbers();
    for block in layout.blocks() {
        names.extend(block.fields().iter().map(|field| field.name.as_str()));
        if block.fields().is_empty() || matches!(block.rows, Rows::Until(_)) {
            names.push(&block.name);
        }
    }
    match &layout.cases {
        Cases::One => {}
        Cases::Counted(name) => names.extend(["cases", name]),
        Cases::Until(_) => names.push("cases"),
    }
    names
}

fn distinct(text: &Text, layout: &Layout) -> Result<Distinct> {
    let words: Vec<&str> = text.value.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    for block in layout.blocks() {
        let column = |word: &&str| block.fields().iter().position(|field| field.name == *word);
        let columns = match words.iter().map(column).collect::<Option<Vec<usize>>>() {
            _ if words == [&block.name] => (0..block.fields().len()).collect(),
            Some(columns) if !columns.is_empty() => columns,
            _ => continue,
        };
        return Ok(Distinct { block: block.name.clone(), columns });
    }
    Err(text.error(format!("expected fields of one list, an array's name, or `{BOARD}`")))
}
