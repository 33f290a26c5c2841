//! Changing an input by pointing at a cell of its board. The tools follow from the model.

use itertools::Itertools;
use latticewalk::Cell;
use latticewalk::internal::spec::{Cells, ChessPiece, Expression};

use crate::formula::clamped;
use crate::layout::BOARD;
use crate::{Block, Case, ProblemFile, Result, Rows};

/// With more kinds of cell than this, values are written and not picked.
const MOST_PAINTS: usize = 7;

/// What stands on a cell that two of the input's numbers name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    Piece(ChessPiece),
    Wall,
    Start,
    Goal,
}

#[derive(Clone, Debug)]
pub enum Tool {
    Move(Placed, Box<[Expression; 2]>),
    /// Adds the cell to this list of closed ones, or takes it out.
    Wall(String),
    /// Gives the cell this value, or takes it away again.
    Paint(i64),
    /// Gives the cell any value.
    Write,
}

impl ProblemFile {
    /// The ways in which a cell can change a case, the most usual first.
    pub fn tools(&self, case: &Case) -> Vec<Tool> {
        let spec = &self.keys.spec;
        let closed = spec.block.iter().map(|set| (Placed::Wall, set));
        let ends =
            spec.ends.iter().flat_map(|[from, to]| [(Placed::Start, from), (Placed::Goal, to)]);
        let members = closed
            .chain(ends)
            .flat_map(|(role, set)| set.members.iter().map(move |cells| (role, cells)));
        let placing = members.filter_map(|(role, cells)| match cells {
            Cells::Piece(piece, at) if self.is_free(at) => {
                Some(Tool::Move(Placed::Piece(*piece), Box::new(at.clone())))
            }
            Cells::One(at) if self.is_free(at) => Some(Tool::Move(role, Box::new(at.clone()))),
            Cells::Listed(list) if role == Placed::Wall && self.growing_list(list, 2).is_some() => {
                Some(Tool::Wall(list.clone()))
            }
            _ => None,
        });
        let mut tools = match self.paints(case) {
            // The first value is the floor, which painting a cell twice also gives.
            Some(values) => values
                .iter()
                .cycle()
                .skip(1)
                .take(values.len())
                .map(|&value| Tool::Paint(value))
                .collect(),
            None if self.layout.has_board() || self.sparse_list().is_some() => vec![Tool::Write],
            None => Vec::new(),
        };
        tools.extend(placing);
        tools
    }

    /// Uses one of [`ProblemFile::tools`] on a cell of the board. [`Tool::Write`] writes `value`.
    /// The case may then be outside the limits.
    pub fn edit(&self, case: &mut Case, tool: &Tool, cell: Cell, value: i64) -> Result<()> {
        let variables = self.keys.variables(case)?;
        let position = self.frame(&variables)?.position(cell);
        let names_cell = |row: &Vec<i64>| row.starts_with(&[cell.0, cell.1]);
        match tool {
            Tool::Move(_, at) => {
                for (coordinate, target) in at.iter().zip([cell.0, cell.1]) {
                    let now =
                        coordinate.evaluate(&variables).map_err(|error| self.keys.blame(error))?;
                    let number =
                        coordinate.variables().next().and_then(|name| case.numbers.get_mut(name));
                    let shift = target.saturating_sub(clamped(now));
                    number.into_iter().for_each(|number| *number = number.saturating_add(shift));
                }
            }
            Tool::Wall(name) => {
                let Some(list) = self.growing_list(name, 2) else { return Ok(()) };
                let is_open = !case.rows(list).iter().any(names_cell);
                replace_rows(case, list, names_cell, is_open.then(|| vec![cell.0, cell.1]));
            }
            Tool::Write => match self.sparse_list() {
                Some(list) => {
                    let row = (value != self.keys.unlisted).then(|| vec![cell.0, cell.1, value]);
                    replace_rows(case, list, names_cell, row);
                }
                None => position.into_iter().for_each(|at| replace(case, at, value)),
            },
            &Tool::Paint(value) => {
                position.into_iter().for_each(|at| self.paint_cell(case, at, value))
            }
        }
        Ok(())
    }

    /// A value that the board holds just once is moved, and is never painted over.
    fn paint_cell(&self, case: &mut Case, at: (usize, usize), value: i64) {
        let singles =
            self.counted(case).filter(|counted| counted.1).map(|counted| counted.0).collect_vec();
        let floor = self.paints(case).and_then(|values| values.first().copied()).unwrap_or(value);
        let Some(&old) = case.grid.get(at.0).and_then(|row| row.get(at.1)) else { return };
        if singles.contains(&value) {
            let left = if singles.contains(&old) { old } else { floor };
            case.grid
                .iter_mut()
                .flatten()
                .filter(|held| **held == value)
                .for_each(|held| *held = left);
            replace(case, at, value);
        } else if !singles.contains(&old) {
            replace(case, at, if old == value { floor } else { value });
        }
    }

    /// The values that the limits count, each with whether there is just one of it.
    fn counted(&self, case: &Case) -> impl Iterator<Item = (i64, bool)> {
        let variables = self.keys.variables(case).unwrap_or_default();
        self.limits.counts.iter().filter_map(move |(value, count)| {
            let is_single =
                count.evaluate(&variables).is_ok_and(|count| count.members().take(2).eq([1]));
            Some((value.clamped(&variables).ok()?, is_single))
        })
    }

    /// The few values that a cell may have, in the order in which the limits give them.
    fn paints(&self, case: &Case) -> Option<Vec<i64>> {
        let variables = self.keys.variables(case).ok()?;
        let ranges = self.limits.ranges.get(BOARD).filter(|_| self.layout.has_board())?;
        let mut values = Vec::new();
        for (low, high) in &ranges.ends {
            let range = low.clamped(&variables).ok()?..=high.clamped(&variables).ok()?;
            values.extend(range.take(MOST_PAINTS + 1));
        }
        values.extend(self.counted(case).map(|counted| counted.0));
        Some(values.into_iter().unique().collect_vec()).filter(|values| values.len() <= MOST_PAINTS)
    }

    /// Whether each coordinate is a number of the input, plus a constant, that sizes nothing.
    fn is_free(&self, at: &[Expression; 2]) -> bool {
        let own = |coordinate: &Expression| {
            let name = coordinate.variables().exactly_one().ok()?;
            let with = |number: i64| {
                let mut variables = latticewalk::internal::Variables::default();
                variables.set_number(name, number.into());
                coordinate
                    .evaluate(&variables)
                    .ok()
                    .map(|value| clamped(value).saturating_sub(number))
            };
            let is_shifted = with(0).is_some() && [1, 1000].map(with) == [with(0); 2];
            let is_input = self.layout.numbers().contains(&name);
            (is_shifted && is_input && self.sizes_that_use(name) == 0).then(|| name.to_owned())
        };
        own(&at[0]).zip(own(&at[1])).is_some_and(|(first, second)| first != second)
    }

    fn sizes_that_use(&self, name: &str) -> usize {
        let sizes =
            self.layout.blocks().flat_map(Block::sizes).filter(|size| size.formula.uses(name));
        sizes.count() + usize::from(self.keys.read(&["size"], name))
    }

    /// A list with this many fields, whose length can change while all else stays.
    fn growing_list(&self, name: &str, fields: usize) -> Option<&Block> {
        let list = self.layout.blocks().find(|block| block.name == name)?;
        let can_grow = match &list.rows {
            Rows::Sized(size) => self.sizes_that_use(size.name()) == 1,
            Rows::Until(_) => true,
            Rows::One => false,
        };
        (can_grow && list.fields().len() == fields).then_some(list)
    }

    fn sparse_list(&self) -> Option<&Block> {
        self.growing_list(self.keys.sparse.as_ref()?, 3)
    }
}

fn replace(case: &mut Case, (line, column): (usize, usize), value: i64) {
    if let Some(held) = case.grid.get_mut(line).and_then(|row| row.get_mut(column)) {
        *held = value;
    }
}

fn replace_rows(
    case: &mut Case,
    list: &Block,
    is_old: impl Fn(&Vec<i64>) -> bool,
    new: Option<Vec<i64>>,
) {
    let rows = case.rows_mut(list);
    rows.retain(|row| !is_old(row));
    rows.extend(new);
    let height = rows.len();
    case.restate_height(list, height);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(problem: &str, text: &str, tool: usize, cell: Cell, value: i64) -> String {
        let file = ProblemFile::load(problem).unwrap();
        let mut input = file.read(text).unwrap().0;
        let tool = file.tools(&input.cases[0]).remove(tool);
        file.edit(&mut input.cases[0], &tool, cell, value).unwrap();
        file.write(&input)
    }

    #[test]
    fn each_tool_changes_what_it_points_at() {
        assert_eq!(edited("pawn", "6 6 3 3", 0, (2, 5), 0), "6 6 2 5\n");
        assert_eq!(edited("leetcode-64", "[[1,2],[3,4]]", 0, (1, 0), 9), "[[1,2],[9,4]]\n");
        assert_eq!(edited("pick-two", "2\n1 2 5\n0 0 0", 0, (2, 1), 7), "2\n1 2 5\n2 1 7\n0 0 0\n");
        assert_eq!(edited("pick-two", "2\n1 2 5\n0 0 0", 0, (1, 2), 0), "2\n0 0 0\n");
        let maze = "2 2 1\n1 1 2 2\n1 2\n";
        assert_eq!(edited("luogu-p1605", maze, 0, (2, 1), 0), "2 2 2\n1 1 2 2\n1 2\n2 1\n");
        assert_eq!(edited("luogu-p1605", maze, 0, (1, 2), 0), "2 2 0\n1 1 2 2\n");
        assert_eq!(edited("luogu-p1605", maze, 2, (2, 1), 0), "2 2 1\n1 1 2 1\n1 2\n");
        assert_eq!(edited("cses-1638", "2\n.*\n..", 0, (0, 1), 0), "2\n..\n..\n");
    }

    #[test]
    fn a_start_on_a_map_is_moved_and_never_lost() {
        assert_eq!(edited("cses-1193", "1 3\nA.B", 1, (0, 1), 0), "1 3\n.AB\n");
        assert_eq!(edited("cses-1193", "1 3\nA.B", 0, (0, 0), 0), "1 3\nA.B\n");
    }

    #[test]
    fn every_edit_of_the_catalogue_reads_back() {
        for file in crate::catalogue::all() {
            let input = file.read(&file.examples[0].input).unwrap().0;
            for tool in file.tools(&input.cases[0]) {
                let mut edited = input.clone();
                let origin = file.model(&input.cases[0]).unwrap().frame.origin;
                let value = if file.layout.has_map() { 'a' as i64 } else { 1 };
                file.edit(&mut edited.cases[0], &tool, (origin, origin), value).unwrap();
                let again = file.read(&file.write(&edited)).unwrap().0;
                assert_eq!(again, edited, "{} {tool:?}", file.name);
            }
        }
    }
}
