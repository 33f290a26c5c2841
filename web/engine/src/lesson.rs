//! An input's output and lesson, and changing the input through the lesson's board.

use latticewalk::internal::Scene;
use latticewalk::{Message, say};
use latticewalk_draw::{Embedded, Lesson};
use latticewalk_handout::lessons;
use latticewalk_judge::{Case, Error, Input, Model, Placed, ProblemFile, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::context::Context;
use crate::fault::Fault;

latticewalk::internal::messages! {
    outside_the_limits(reason) "The judge would not give this input: {reason}."
        => "评测时不会出现这样的输入：{reason}。";
    input_has_no_case() "the input has no case"
        => "输入中没有任何一组数据";
    cell_needs_number() "write a whole number to put in the cell"
        => "请填写要放进格子的整数";
    cell_needs_character() "write one character to put in the cell"
        => "请填写要放进格子的一个字符";
}

/// A tool, by its place among the case's tools, on a tile of the board as it is drawn.
#[derive(Deserialize)]
pub struct Edit {
    tool: usize,
    tile: (u64, u64),
    value: String,
}

/// An input as it was read.
pub struct Reading {
    pub text: String,
    pub input: Input,
    models: Vec<Model>,
    notes: Vec<Message>,
}

impl Reading {
    pub fn new(file: &ProblemFile, text: &str) -> Result<Reading, Fault> {
        let read = latticewalk_text::read(text.as_bytes(), None)?;
        let (text, mut notes) = (read.text.into_owned(), read.notes);
        let placed = |error| Fault::in_input(error, &text);
        let (models, more) = file.read_models(&text).map_err(placed)?;
        let input = file.read(&text).map_err(placed)?.0;
        notes.extend(more);
        Ok(Reading { text, input, models, notes })
    }

    /// The case at this index, or the last if there are fewer.
    fn case(&self, index: usize) -> Result<(usize, &Model), Fault> {
        let last = self.models.iter().enumerate().take(index.saturating_add(1)).next_back();
        last.ok_or_else(|| Fault::invalid(input_has_no_case()))
    }

    pub fn lesson(
        &self,
        context: &Context,
        file: &ProblemFile,
        case: usize,
    ) -> Result<Lesson, Fault> {
        let (_, model) = self.case(case)?;
        let lesson = lessons::of_case(file, model, &context.solver, context.language);
        lesson.map_err(|error| Fault::in_input(file.blame(model, error), &self.text))
    }

    fn edited(mut self, file: &ProblemFile, case: usize, edit: &Edit) -> Result<String, Fault> {
        let (index, model) = self.case(case)?;
        let scene = Scene::new(&model.instance).map_err(|error| file.blame(model, error))?;
        let ((line, column), case) = (edit.tile, &mut self.input.cases[index]);
        if let Some(tool) = file.tools(case).get(edit.tool)
            && line < scene.rows()
            && column < scene.columns()
        {
            let value = if matches!(tool, Tool::Write) { written(file, &edit.value)? } else { 0 };
            file.edit(case, tool, scene.cell_at(line, column), value)?;
        }
        Ok(file.write(&self.input))
    }
}

fn written(file: &ProblemFile, text: &str) -> Result<i64, Fault> {
    let text = latticewalk_text::repair(text.trim());
    let value = match file.layout.has_map() {
        true => {
            text.parse::<char>().map(|letter| letter as i64).map_err(|_| cell_needs_character())
        }
        false => text.parse().map_err(|_| cell_needs_number()),
    };
    value.map_err(Fault::invalid)
}

pub fn lesson(
    context: &Context,
    file: &ProblemFile,
    text: &str,
    case: usize,
    edit: Option<Edit>,
) -> Result<Value, Fault> {
    let text = match edit {
        Some(edit) => Reading::new(file, text)?.edited(file, case, &edit)?,
        None => text.to_owned(),
    };
    let reading = Reading::new(file, &text)?;
    let (mut output, mut notes) = (String::new(), reading.notes.clone());
    for (index, model) in reading.models.iter().enumerate() {
        let placed = |error: Error| Fault::in_input(error, &reading.text);
        let solution = file.solve(model, &context.solver).map_err(placed)?;
        output += &file.render(index, model, &solution).map_err(placed)?;
        notes.extend(
            solution.notes.into_iter().filter(|note| !notes.contains(note)).collect::<Vec<_>>(),
        );
    }
    notes.extend(file.fits(&reading.input).err().map(|error| outside_the_limits(&error.message)));
    let mut reply = json!({
        "input": text,
        "output": output,
        "notes": context.words(&notes),
        "cases": reading.models.len(),
    });
    // The answer stands even where the lesson costs too much.
    match reading.lesson(context, file, case) {
        Ok(lesson) => {
            let (Embedded { markup, data, board }, (case, _)) =
                (lesson.embedded(), reading.case(case)?);
            let tools = tools(context, file, &reading.input.cases[case]);
            reply["lesson"] = json!({ "markup": markup, "data": data, "board": board, "case": case, "tools": tools });
        }
        Err(fault) => reply["noLesson"] = fault.json(context),
    }
    Ok(reply)
}

fn tools(context: &Context, file: &ProblemFile, case: &Case) -> Vec<Value> {
    let (language, is_map) = (context.language, file.layout.has_map());
    let label = |tool: &Tool| match *tool {
        Tool::Move(Placed::Piece(piece), _) => {
            let name = latticewalk_draw::piece_name(piece.name, language);
            say!(language, "Move the {name}", "移动{name}")
        }
        Tool::Move(Placed::Wall, _) => say!(language, "Move the wall", "移动障碍"),
        Tool::Move(Placed::Start, _) => say!(language, "Move the start", "移动起点"),
        Tool::Move(Placed::Goal, _) => say!(language, "Move the goal", "移动终点"),
        Tool::Wall(_) => say!(language, "Paint walls", "画障碍"),
        Tool::Paint(value) => match char::from_u32(value as u32).filter(|_| is_map) {
            Some(wall) if file.keys.walls.contains(wall) => {
                say!(language, "Paint walls {wall}", "画障碍 {wall}")
            }
            Some(' ') => say!(language, "Put a blank", "放空格"),
            Some(letter) => say!(language, "Put {letter}", "放 {letter}"),
            None => say!(language, "Put {value}", "放 {value}"),
        },
        Tool::Write if is_map => say!(language, "Write a character", "写字符"),
        Tool::Write => say!(language, "Write a number", "写数字"),
    };
    // A value that the case has is within the limits.
    let listed = file
        .keys
        .sparse
        .iter()
        .flat_map(|list| case.arrays.get(list))
        .flatten()
        .flat_map(|row| row.last());
    let greatest = case.grid.iter().flatten().chain(listed).max().copied().unwrap_or(1);
    let value = match char::from_u32(greatest as u32).filter(|_| is_map) {
        Some(letter) => file.keys.walls.chars().next().unwrap_or(letter).to_string(),
        None => greatest.to_string(),
    };
    let tool = |tool: &Tool| json!({ "label": label(tool), "writes": matches!(tool, Tool::Write).then_some(&value) });
    file.tools(case).iter().map(tool).collect()
}
