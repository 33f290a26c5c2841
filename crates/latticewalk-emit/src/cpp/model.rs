//! A problem's sets, moves and rules in C++, for one walker.

use latticewalk::Question;
use latticewalk::internal::outline::{self, Cells, Offsets, Term};
use latticewalk_judge::{ProblemFile, Result};

use super::code::{function, joined};
use super::terms::{Translator, unsupported};
use crate::messages;

/// The functions that `checker.hpp` replays a path with.
pub(super) fn rules(file: &ProblemFile) -> Result<String> {
    let keys = &file.keys;
    let mut model = Model { file, translator: Translator::of_model(file) };
    if model.texts("walker").len()
        + model.texts("walkers").iter().filter(|count| **count != "1").count()
        > 0
    {
        return Err(unsupported(messages::cpp_several_walkers()));
    }
    if keys.fixed_board.is_some() {
        return Err(unsupported(messages::cpp_fixed_board()));
    }
    let returning =
        |signature: &str, value: String| function(signature, &[format!("return {value};")]);
    let mut open = vec!["exists(cell)".to_owned()];
    if file.layout.has_map() {
        open.extend(
            keys.walls.chars().map(|wall| format!("value_at(cell) != {}", u32::from(wall))),
        );
    }
    open.extend(model.sets("block")?.into_iter().map(|set| format!("!{set}")));
    open.extend(model.sets("within")?);
    let last_cell =
        "cell == (xy ? cell_at(0, size.first - 1) : cell_at(size.first - 1, size.second - 1))";
    let moves = model.texts("moves").first().copied().unwrap_or("(1,0),(0,1)");
    let run = model.texts("run").first().copied().unwrap_or("1..");
    let has_numbers =
        keys.sparse.is_some() || file.layout.board().is_some() && !file.layout.has_map();
    let objective = match (keys.question, model.texts("of").first()) {
        (Question::Find, _) => "0",
        (_, Some(objective)) => objective,
        (_, None) if has_numbers => "sum",
        (_, None) => "steps",
    };
    let mut allowed = model.conditions("allow")?;
    for text in model.texts("forbid") {
        allowed.push(match text {
            "reverse" => "!reverses()".to_owned(),
            _ => format!(
                "!ends_with({{{}}})",
                model
                    .moves(text)?
                    .iter()
                    .map(|code| format!("[&] {{ Moves moves; {code} return moves; }}()"))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        });
    }
    let mut functions = vec![
        returning("bool is_open(Cell cell)", open.join(" && ")),
        returning(
            "bool is_start(Cell cell)",
            joined(&model.sets("from")?, "", "cell == Cell(origin, origin)"),
        ),
        returning("bool is_goal(Cell cell)", joined(&model.sets("to")?, "", last_cell)),
        function(
            "Path starts()",
            &["Path starts;".to_owned(), model.starts()?, "return starts;".to_owned()],
        ),
        function(
            "Moves moves_from(Cell cell)",
            &[
                vec!["Moves moves;".to_owned()],
                model.moves(moves)?,
                vec!["return moves;".to_owned()],
            ]
            .concat(),
        ),
        returning(
            "Cell run_lengths()",
            format!("Cell({})", model.translator.ends(&outline::ends(run)?)?.join(", ")),
        ),
        returning("bool allowed(Cell cell)", joined(&allowed, " && ", "true")),
        returning("bool always(Cell cell)", joined(&model.conditions("always")?, " && ", "true")),
        returning(
            "bool required(Cell cell)",
            joined(&model.conditions("require")?, " && ", "true"),
        ),
        returning("Number objective(Cell cell)", model.translator.text(objective)?),
    ];
    let wrap = model.texts("wrap").first().copied().unwrap_or("");
    let measures = model.translator.measures;
    let first: Vec<&str> = measures.iter().map(|measure| measure.0).collect();
    let next = measures
        .iter()
        .enumerate()
        .map(|(index, measure)| format!("measures[{index}] = {};", measure.1));
    functions.push(function(
        "void reset_measures()",
        &[format!("measures = {{{}}};", first.join(", "))],
    ));
    functions.push(function("void measure(Cell cell)", &next.collect::<Vec<_>>()));
    let wraps = ["rows", "cols"].map(|edge| wrap == edge || wrap == "both");
    Ok(format!(
        "const bool MAXIMISE = {}, NO_REVISIT = {}, SKIP_START = {};\n\
         const bool wraps_rows = {}, wraps_columns = {};\nRow measures;\n\n{}",
        keys.question == Question::Max,
        keys.no_revisit,
        keys.skip_start,
        wraps[0],
        wraps[1],
        functions.join("\n"),
    ))
}

struct Model<'a> {
    file: &'a ProblemFile,
    translator: Translator<'a>,
}

impl<'a> Model<'a> {
    fn texts(&self, key: &'a str) -> Vec<&'a str> {
        self.file.keys.texts(key).map(|text| text.value.trim()).collect()
    }

    fn conditions(&mut self, key: &'a str) -> Result<Vec<String>> {
        self.texts(key).into_iter().map(|text| self.translator.text(text)).collect()
    }

    /// For each clause with this key, whether `cell` is in its set.
    fn sets(&mut self, key: &'a str) -> Result<Vec<String>> {
        let mut sets = Vec::new();
        for text in self.texts(key) {
            let members = outline::cells(text)?
                .iter()
                .map(|cells| self.cells(cells))
                .collect::<Result<Vec<_>>>()?;
            sets.push(format!("({})", members.join(" || ")));
        }
        Ok(sets)
    }

    fn cells(&mut self, cells: &Cells) -> Result<String> {
        Ok(match cells {
            Cells::Rectangle([first, second]) => format!(
                "(between(cell.first, {}) && between(cell.second, {}))",
                self.translator.ends(first)?.join(", "),
                self.translator.ends(second)?.join(", "),
            ),
            Cells::Piece(name, [first, second]) => {
                let (squares, reach) =
                    piece(name).ok_or_else(|| unsupported(messages::cpp_quoted(name)))?;
                format!(
                    "attacks(Cell({}, {}), {squares}, {reach}, cell)",
                    self.translator.term(first)?,
                    self.translator.term(second)?
                )
            }
            Cells::Condition(Term::Name(name)) if name == "any" => "true".to_owned(),
            Cells::Condition(Term::Name(name))
                if self
                    .file
                    .layout
                    .blocks()
                    .any(|block| !block.is_board() && block.name == *name) =>
            {
                format!("has(a_{name}, {{cell.first, cell.second}})")
            }
            Cells::Condition(Term::Name(name))
                if ["top", "bottom", "left", "right"].contains(&name.as_str()) =>
            {
                format!("on_{name}(cell)")
            }
            Cells::Condition(condition) => self.translator.term(condition)?,
        })
    }

    /// A statement that lists every cell where a path of bare `{moves}` may begin, and perhaps more.
    fn starts(&mut self) -> Result<String> {
        let Some(text) = self.texts("from").pop() else {
            return Ok("starts = {Cell(origin, origin)};".to_owned());
        };
        if let [Cells::Rectangle([first, second])] = &outline::cells(text)?[..] {
            let (first, second) = (self.translator.ends(first)?, self.translator.ends(second)?);
            if first[0] == first[1] && second[0] == second[1] {
                return Ok(format!("starts = {{Cell({}, {})}};", first[0], second[0]));
            }
        }
        if self.file.output.answer.uses("moves")
            && self.file.layout.board().is_none()
            && self.file.keys.frame.size.is_none()
        {
            return Err(unsupported(messages::cpp_several_starts()));
        }
        Ok("count_cells([&](Cell cell) { return is_start(cell) && (starts.push_back(cell), true); });".to_owned())
    }

    /// For each entry of a list of moves, a statement that adds it to `moves`.
    fn moves(&mut self, text: &str) -> Result<Vec<String>> {
        let mut statements = Vec::new();
        for (offsets, slide) in outline::moves(text)? {
            let slide = slide.map(|lengths| self.translator.ends(&lengths)).transpose()?;
            let lengths = |reach: &str| {
                slide.as_ref().map_or(format!("1, {reach}"), |[low, high]| {
                    format!("greatest({{1, {low}}}), {high}")
                })
            };
            let [first, second] = match offsets {
                Offsets::Ranges([first, second]) => {
                    [self.translator.ends(&first)?, self.translator.ends(&second)?]
                }
                Offsets::Word(word) => match piece(&word) {
                    Some((squares, reach)) => {
                        statements
                            .push(format!("add_piece(moves, {squares}, {});", lengths(reach)));
                        continue;
                    }
                    None => letters(&word)?.map(|step| [step.to_string(), step.to_string()]),
                },
            };
            statements.push(format!(
                "add_offsets(moves, Cell({}), Cell({}), {});",
                first.join(", "),
                second.join(", "),
                lengths("1")
            ));
        }
        Ok(statements)
    }
}

/// The range of the squared lengths of a piece's offsets, and how far it slides.
fn piece(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        "knight" => Some(("Cell(5, 5)", "1")),
        "king" => Some(("Cell(1, 2)", "1")),
        "rook" => Some(("Cell(1, 1)", "FAR")),
        "bishop" => Some(("Cell(2, 2)", "FAR")),
        "queen" => Some(("Cell(1, 2)", "FAR")),
        _ => None,
    }
}

fn letters(word: &str) -> Result<[i64; 2]> {
    word.chars().try_fold([0, 0], |[first, second], letter| match letter {
        'D' | 'E' => Ok([first + 1, second]),
        'U' | 'W' => Ok([first - 1, second]),
        'R' | 'N' => Ok([first, second + 1]),
        'L' | 'S' => Ok([first, second - 1]),
        _ => Err(unsupported(messages::cpp_move(word))),
    })
}
