//! Finds the rows and columns that are called totals, and checks that they add up.

use latticewalk::Message;

use super::fields::Separator;
use super::sheet::{Sheet, lines};
use super::sums::Ending;
use super::{Rows, Snippet, messages, number, words};
use crate::{Result, excerpt};

pub(super) struct Totals<'s, 'a> {
    sheet: &'s Sheet<'a>,
    labels: usize,
    /// For each column after the labels, whether it is left out. Empty if none is.
    pub columns: Vec<bool>,
    pub skips_rows: bool,
}

impl<'s, 'a> Totals<'s, 'a> {
    pub fn find(sheet: &'s Sheet<'a>, labels: usize, rows: &mut Rows) -> Result<Self> {
        let mut totals = Totals { sheet, labels, columns: Vec::new(), skips_rows: false };
        if rows.options.totals == Some(false) {
            return Ok(totals);
        }
        let named = &sheet.names.cells;
        let names = named.get(labels..sheet.width.min(named.len())).unwrap_or_default();
        let columns: Vec<bool> = names.iter().map(|name| words::is_total(name.text)).collect();
        if columns.contains(&true) && columns.contains(&false) {
            totals.columns = columns;
        }
        let is_total = |line| totals.row_label(line).is_some();
        totals.skips_rows = lines(sheet.body).any(is_total) && !lines(sheet.body).all(is_total);
        if rows.options.totals.is_none() {
            totals.check(names, rows)?;
        }

        if let Some((label, _)) = lines(sheet.body).find_map(|line| totals.skipped_row(line)) {
            let count = lines(sheet.body).filter_map(|line| totals.skipped_row(line)).count();
            rows.note(messages::total_rows_skipped(count, excerpt(label.text)));
            rows.endings.row = Ending::Settled;
        }
        if let Some(first) = totals.columns.iter().position(|&total| total) {
            let count = totals.columns.iter().filter(|&&total| total).count();
            rows.note(messages::total_columns_skipped(count, excerpt(names[first].text)));
            rows.endings.column = Ending::Settled;
        } else if sheet.names.are_certain && ends_oddly(names, sheet.width - labels) {
            rows.endings.column = Ending::Odd;
        }
        Ok(totals)
    }

    /// The label of a row of totals, and how many cells stand before its numbers.
    pub fn row_label(&self, line: Snippet<'a>) -> Option<(Snippet<'a>, usize)> {
        let (index, label) = self.sheet.total_label(line)?;
        // A label that stands alone leaves its numbers to be misread on another line.
        self.sheet.cells(line).nth(index + 1)?;
        let is_blank = self.sheet.splitter.separator(line) == Separator::Blank;
        if index < self.labels && !is_blank {
            return Some((label, self.labels));
        }
        // The label has several words, or stands before a row that has no column for labels.
        let cells = self.sheet.cells(line);
        let before = cells.clone().take_while(|cell| !number::is_numeral(cell.text)).count();
        let fits = cells.count() - before == self.sheet.width - self.labels;
        match before > index && fits {
            true => Some((label, before)),
            false => (index < self.labels).then_some((label, self.labels)),
        }
    }

    pub fn skipped_row(&self, line: Snippet<'a>) -> Option<(Snippet<'a>, usize)> {
        self.skips_rows.then(|| self.row_label(line)).flatten()
    }

    pub fn skips_column(&self, column: usize) -> bool {
        self.columns.get(column) == Some(&true)
    }

    fn check(&mut self, names: &[Snippet<'a>], rows: &mut Rows) -> Result<()> {
        let first = self.columns.iter().position(|&total| total);
        // A title may end in `sum` too, and small numbers add up by chance.
        if let Some(column) = first.filter(|_| !self.sheet.names.are_certain) {
            rows.note(messages::totals_read_as_cells(excerpt(names[column].text)));
            self.columns.clear();
        }
        if let Some((column, cell)) = self.wrong_in_columns(rows)? {
            return Err(cell.error(disagreement(names[column], cell)));
        }
        match self.wrong_in_rows(rows)? {
            Some((label, cell)) => Err(cell.error(disagreement(label, cell))),
            None => Ok(()),
        }
    }

    fn wrong_in_columns(&self, rows: &Rows) -> Result<Option<(usize, Snippet<'a>)>> {
        let data = lines(self.sheet.body).take_while(|_| !self.columns.is_empty());
        for line in data.filter(|&line| self.skipped_row(line).is_none()) {
            rows.check_copy(line.text)?;
            let mut tally = Tally::default();
            for (column, cell) in self.sheet.cells(line).skip(self.labels).enumerate() {
                tally.add(cell, self.skips_column(column).then_some(column));
            }
            if let Some(wrong) = tally.first_wrong() {
                return Ok(Some(wrong));
            }
        }
        Ok(None)
    }

    fn wrong_in_rows(&self, rows: &Rows) -> Result<Option<(Snippet<'a>, Snippet<'a>)>> {
        let mut tallies: Vec<Tally<Snippet>> = Vec::new();
        let mut kept = 0;
        for line in lines(self.sheet.body).take_while(|_| self.skips_rows) {
            let total = self.row_label(line);
            let before = total.map_or(self.labels, |(_, before)| before);
            let cells = self.sheet.cells(line).skip(before).enumerate();
            for (index, (_, cell)) in cells.filter(|cell| !self.skips_column(cell.0)).enumerate() {
                kept += usize::from(index == tallies.len()) + usize::from(total.is_some());
                rows.check_bytes((kept as u64).saturating_mul(256))?;
                if index == tallies.len() {
                    tallies.push(Tally::default());
                }
                tallies[index].add(cell, total.map(|(label, _)| label));
            }
        }
        Ok(tallies.iter().find_map(Tally::first_wrong))
    }
}

fn disagreement(name: Snippet, cell: Snippet) -> Message {
    messages::total_disagrees(excerpt(name.text), excerpt(cell.text))
}

/// Whether the last of `width` columns has no name, or one that breaks a series.
fn ends_oddly(names: &[Snippet], width: usize) -> bool {
    match *names {
        _ if names.len() < width => true,
        [.., third, second, last] => {
            words::are_alike(third.text, second.text) && !words::are_alike(second.text, last.text)
        }
        _ => false,
    }
}

/// Some cells from the start of a row or column.
#[derive(Clone, Copy, Default)]
struct Prefix {
    cells: usize,
    sum: i128,
}

/// One row or column, with the totals that stand in it and the name of each.
struct Tally<'a, Name> {
    all: Prefix,
    stated: Vec<(Prefix, Name, Snippet<'a>)>,
    /// A faulty cell has its own error, which says more than that a sum is wrong.
    is_faulty: bool,
}

impl<Name> Default for Tally<'_, Name> {
    fn default() -> Self {
        Tally { all: Prefix::default(), stated: Vec::new(), is_faulty: false }
    }
}

impl<'a, Name: Copy> Tally<'a, Name> {
    fn add(&mut self, cell: Snippet<'a>, total: Option<Name>) {
        match (total, value(cell)) {
            (Some(name), _) => self.stated.push((self.all, name, cell)),
            (None, Some(value)) => {
                self.all = Prefix { cells: self.all.cells + 1, sum: self.all.sum + value }
            }
            (None, None) => self.is_faulty = true,
        }
    }

    /// A total is the sum or the mean of all cells, or of those up to the total before or after it.
    fn first_wrong(&self) -> Option<(Name, Snippet<'a>)> {
        let prefix = |index: usize| self.stated.get(index).map(|stated| stated.0);
        self.stated.iter().enumerate().find_map(|(index, &(here, name, cell))| {
            let before = index.checked_sub(1).and_then(prefix).unwrap_or_default();
            let after = prefix(index + 1).unwrap_or(self.all);
            let spans = [(Prefix::default(), self.all), (before, here), (here, after)];
            let is_sum = |(from, to): (Prefix, Prefix)| {
                let (sum, cells) = (to.sum - from.sum, to.cells.saturating_sub(from.cells) as i128);
                cells > 0
                    && value(cell)
                        .is_some_and(|value| value == sum || value.checked_mul(cells) == Some(sum))
            };
            let is_right = self.is_faulty || cell.text.is_empty() || spans.into_iter().any(is_sum);
            (!is_right).then_some((name, cell))
        })
    }
}

/// A sum may have thousands marks where no cell is large enough for one.
fn value(cell: Snippet) -> Option<i128> {
    let grouped = || number::parse(&number::ungrouped(&cell.text.replace(' ', ","))?).ok();
    let continental = || number::parse(&cell.text.replace(',', ".")).ok();
    let small = number::parse(cell.text).ok().or_else(grouped).or_else(continental);
    // No sum of cells comes near the ends of `i128`, and neither may one that is only stated.
    small.map(i128::from).or_else(|| cell.text.parse().ok().filter(|_| cell.text.len() < 24))
}
