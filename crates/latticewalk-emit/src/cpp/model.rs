//! A problem's sets, moves and rules in C++, for one walker.

use itertools::Itertools;
use latticewalk::Cell;
use latticewalk::internal::spec::{
    Cells, Expression, Features, Kind, Lengths, Moves, Offsets, Set, Spec, Surface, When,
};
use latticewalk_judge::{ProblemFile, Result};

use super::code::{functions, joined};
use super::terms::{Translator, edge_test, unsupported};
use crate::messages;

/// The functions that `checker.hpp` replays a path with.
pub(super) fn rules(file: &ProblemFile) -> Result<String> {
    check_support(file)?;
    let spec = &*file.keys.spec;
    let mut cpp = Translator { skips_start: spec.skip_start, ..Translator::default() };
    let [from, to] = &spec.ends[0];
    let run = spec.run.clone().unwrap_or_else(Lengths::any);
    let mut allowed = cpp.conditions(spec, When::EachStep)?;
    allowed.extend(spec.no_reverse.iter().map(|_| "!reverses()".to_owned()));
    for sequence in &spec.forbidden {
        let places = sequence.iter().map(|moves| cpp.moves(std::slice::from_ref(moves)));
        allowed.push(format!("!ends_with({{{}}})", places.collect::<Result<Vec<_>>>()?.join(", ")));
    }
    let all = |conditions: Vec<String>| joined(&conditions, " && ", "true");
    let objective = if spec.optimises() { cpp.term(&spec.objective)? } else { "0".to_owned() };
    let values = [
        ("bool is_open(Cell cell)", all(cpp.open_cells(file)?)),
        ("bool is_start(Cell cell)", cpp.set(from)?),
        ("bool is_goal(Cell cell)", cpp.set(to)?),
        ("Path starts()", cpp.starts(file, from)?),
        ("Moves moves_from(Cell cell)", cpp.moves(&spec.moves)?),
        ("Cell run_lengths()", format!("Cell({})", cpp.lengths(&run)?)),
        ("bool allowed(Cell cell)", all(allowed)),
        ("bool always(Cell cell)", all(cpp.conditions(spec, When::EachCell)?)),
        ("bool required(Cell cell)", all(cpp.conditions(spec, When::AtTheEnd)?)),
        ("Number objective(Cell cell)", objective),
    ];
    let returning = values.map(|(signature, value)| (signature, format!("return {value};")));
    let first = cpp.measures.iter().map(|measure| measure.0).join(", ");
    let next = |(index, (_, next)): (usize, &(_, String))| format!("measures[{index}] = {next};");
    let measuring = [
        ("void reset_measures()", format!("measures = {{{first}}};")),
        ("void measure(Cell cell)", cpp.measures.iter().enumerate().map(next).join("\n")),
    ];
    let Spec { no_revisit, skip_start, wrap_rows, wrap_columns, .. } = spec;
    Ok(format!(
        "const bool MAXIMISE = {}, NO_REVISIT = {no_revisit}, SKIP_START = {skip_start};\n\
         const bool wraps_rows = {wrap_rows}, wraps_columns = {wrap_columns};\nRow measures;\n\n{}",
        spec.question == latticewalk::Question::Max,
        functions(returning.into_iter().chain(measuring)),
    ))
}

fn check_support(file: &ProblemFile) -> Result<()> {
    let spec = &file.keys.spec;
    let is_one = |count: &Expression| count.kind == Kind::Number(1.into());
    let has_team = spec.own_ends || !spec.walkers.iter().all(is_one);
    let reason = match spec.features().beyond(Features::CLASSIC) {
        Some(setting) => messages::cpp_setting(setting),
        None if has_team => messages::cpp_several_walkers(),
        None if file.keys.fixed_board.is_some() => messages::cpp_fixed_board(),
        None => return Ok(()),
    };
    Err(unsupported(reason))
}

impl Translator {
    fn conditions(&mut self, spec: &Spec, when: When) -> Result<Vec<String>> {
        let conditions = spec.conditions.iter().filter(|condition| condition.when == when);
        conditions.map(|condition| self.term(&condition.test)).collect()
    }

    fn open_cells(&mut self, file: &ProblemFile) -> Result<Vec<String>> {
        let spec = &file.keys.spec;
        let mut open = vec!["exists(cell)".to_owned()];
        let walls = file.keys.walls.chars().filter(|_| spec.surface == Surface::Map);
        open.extend(walls.map(|wall| format!("value_at(cell) != {}", u32::from(wall))));
        for set in &spec.block {
            open.push(format!("!{}", self.set(set)?));
        }
        open.extend(spec.within.as_ref().map(|set| self.set(set)).transpose()?);
        Ok(open)
    }

    /// Whether `cell` is in the set.
    fn set(&mut self, set: &Set) -> Result<String> {
        let members = set.members.iter().map(|cells| self.cells(cells));
        Ok(format!("({})", members.collect::<Result<Vec<_>>>()?.join(" || ")))
    }

    fn cells(&mut self, cells: &Cells) -> Result<String> {
        Ok(match cells {
            Cells::First => "cell == Cell(origin, origin)".into(),
            Cells::Last => "cell == last_cell()".into(),
            Cells::Any => "true".into(),
            Cells::Edge(edge) => format!("{}(cell)", edge_test(*edge)),
            Cells::One(cell) => format!("cell == Cell({})", self.list(cell)?),
            Cells::Rectangle([first, second]) => {
                let mut range = |[low, high]: &[Option<Expression>; 2]| -> Result<String> {
                    Ok(format!("{}, {}", self.end(low, "-FAR")?, self.end(high, "FAR")?))
                };
                let (first, second) = (range(first)?, range(second)?);
                format!("(between(cell.first, {first}) && between(cell.second, {second}))")
            }
            Cells::Piece(piece, at) => {
                let (units, reach) =
                    (path(piece.offsets()), if piece.slides { "FAR" } else { "1" });
                format!("attacks(Cell({}), {units}, {reach}, cell)", self.list(at)?)
            }
            Cells::Listed(array) => format!("has(a_{array}, {{cell.first, cell.second}})"),
            Cells::Where(condition) => self.term(condition)?,
        })
    }

    /// Every cell where a path of bare `{moves}` may begin.
    fn starts(&mut self, file: &ProblemFile, from: &Set) -> Result<String> {
        match &from.members[..] {
            [Cells::First] => Ok("{Cell(origin, origin)}".into()),
            [Cells::One(cell)] => Ok(format!("{{Cell({})}}", self.list(cell)?)),
            _ if file.output.answer.uses("moves") && file.keys.spec.surface == Surface::Plane => {
                Err(unsupported(messages::cpp_several_starts()))
            }
            _ => Ok("cells_where(is_start)".into()),
        }
    }

    fn moves(&mut self, list: &[Moves]) -> Result<String> {
        let mut entries = Vec::new();
        for Moves { offsets, slide, .. } in list {
            let units = match offsets {
                Offsets::Fixed(offsets) => path(offsets.iter().copied()),
                Offsets::Ranges(ends) => format!("rectangle({})", self.list(ends.as_flattened())?),
            };
            let lengths = slide.as_ref().map_or(Ok("1, 1".into()), |slide| self.lengths(slide))?;
            entries.push(format!("{{{units}, {lengths}}}"));
        }
        Ok(format!("expanded({{{}}})", entries.join(", ")))
    }

    fn lengths(&mut self, lengths: &Lengths) -> Result<String> {
        Ok(format!("{}, {}", self.term(&lengths.shortest)?, self.end(&lengths.longest, "FAR")?))
    }

    fn end(&mut self, end: &Option<Expression>, open: &str) -> Result<String> {
        end.as_ref().map_or(Ok(open.to_owned()), |end| self.term(end))
    }
}

fn path(cells: impl Iterator<Item = Cell>) -> String {
    let mut cells = cells.map(|(first, second)| format!("Cell({first}, {second})"));
    format!("Path{{{}}}", cells.join(", "))
}
