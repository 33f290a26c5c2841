//! The keys of a problem file that state its question.

use latticewalk::internal::{KEYS, Variables};
use latticewalk::{Board, Question};

use crate::Case;
use crate::error::{Error, Result};
use crate::file::{self, Text};
use crate::formula::Formula;
use crate::frame::FrameKeys;
use crate::layout::Layout;
use latticewalk_text::board::{self, Format, Options};

#[rustfmt::skip]
const OWN_KEYS: &[&str] = &[
    "ask", "no-revisit", "skip-start", "nth", "all", "path", "ties", "table", "walls", "board",
    "grid", "format", "ragged", "header",
];

/// `[model]` and `[let]` as the file gives them.
#[derive(Clone, Debug)]
pub struct ModelKeys {
    pub question: Question,
    pub clauses: Vec<(&'static str, Text)>,
    pub derived: Vec<(String, Formula)>,
    pub walls: String,
    /// The list that holds the numbers of a sparse board.
    pub sparse: Option<String>,
    pub fixed_board: Option<Board>,
    pub frame: FrameKeys,
    pub nth: Option<Formula>,
    pub all: bool,
    pub no_revisit: bool,
    pub skip_start: bool,
    pub path: bool,
    pub ties: bool,
    pub table: bool,
}

impl ModelKeys {
    pub fn parse(file: &file::Table, layout: &Layout) -> Result<ModelKeys> {
        let model = file.table("model")?;
        let allowed: Vec<&str> =
            KEYS.iter().map(|key| key.0).chain(OWN_KEYS.iter().copied()).collect();
        model.allow_only(&allowed)?;
        let question = match model.text("ask")?.map(|ask| (ask, ask.value.as_str())) {
            Some((_, "count")) => Question::Count,
            Some((_, "min")) => Question::Min,
            Some((_, "max")) => Question::Max,
            Some((_, "find")) => Question::Find,
            Some((ask, other)) => {
                let error = ask.error("this is not a question");
                return Err(error.suggesting(other, &["count", "min", "max", "find"]));
            }
            None => return Err(Error::invalid("`[model]` needs `ask`: count, min, max or find")),
        };
        let mut known = layout.numbers();
        let mut derived = Vec::new();
        for (name, node) in &file.table("let")?.0 {
            derived.push((layout.new_name(name, false)?, Formula::parse(node.scalar()?, &known)?));
            known.push(&name.value);
        }
        let mut clauses = Vec::new();
        for &(key, repeats) in KEYS {
            let texts = if repeats { model.texts(key)? } else { Vec::from_iter(model.text(key)?) };
            clauses.extend(texts.into_iter().map(|text| (key, text.clone())));
        }
        if let Some(walls) =
            model.text("walls")?.filter(|_| !layout.has_map() && model.get("grid").is_none())
        {
            let error = walls.error("`walls` names characters, but the input has no `map`");
            return Err(error.with_help("close other cells with `block`"));
        }
        let sparse = model.text("board")?;
        if let Some(list) = sparse {
            let has_cells =
                layout.lists().any(|(name, fields)| name == list.value && fields.len() >= 3);
            if !has_cells || layout.board().is_some() || model.get("size").is_none() {
                let error = list.error("`board` names a list of cells with their values");
                return Err(error.with_help("it needs three fields, a `size`, and no other board"));
            }
        }
        if let Some(nth) = model.text("nth")?.filter(|_| question != Question::Find) {
            return Err(nth.error("`nth` needs `ask = \"find\"`"));
        }
        let all = model.switch("all")?;
        if let Some(key) = model
            .get("all")
            .filter(|_| all && (question != Question::Find || model.get("nth").is_some()))
        {
            return Err(key.text.error("`all` needs `ask = \"find\"`, and no `nth`"));
        }
        Ok(ModelKeys {
            question,
            clauses,
            walls: model.string("walls")?.unwrap_or_else(|| "#*".to_owned()),
            sparse: sparse.map(|list| list.value.clone()),
            frame: FrameKeys::parse(model, &known, sparse.is_some())?,
            nth: model.text("nth")?.map(|nth| Formula::parse(nth, &known)).transpose()?,
            derived,
            all,
            fixed_board: fixed_board(model, layout)?,
            no_revisit: model.switch("no-revisit")?,
            skip_start: model.switch("skip-start")?,
            path: model.switch("path")?,
            ties: model.switch("ties")?,
            table: model.switch("table")?,
        })
    }

    /// The names that an expression about a whole case may use.
    pub fn names<'a>(&'a self, layout: &'a Layout) -> Vec<&'a str> {
        let mut names = layout.numbers();
        names.extend(self.derived.iter().map(|(name, _)| name.as_str()));
        names
    }

    pub fn texts(&self, key: &str) -> impl Iterator<Item = &Text> {
        self.clauses.iter().filter(move |clause| clause.0 == key).map(|clause| &clause.1)
    }

    /// A case's numbers, and those that `[let]` derives from them.
    pub fn variables(&self, case: &Case) -> Result<Variables> {
        let mut variables = Variables::default();
        case.numbers.iter().for_each(|(name, &value)| variables.set_number(name, value.into()));
        for (name, formula) in &self.derived {
            variables.set_number(name, formula.evaluate(&variables)?);
        }
        Ok(variables)
    }
}

/// The board that `grid` spells out, for a problem whose input has none.
fn fixed_board(model: &file::Table, layout: &Layout) -> Result<Option<Board>> {
    let Some(grid) = model.text("grid")? else {
        let stray = ["format", "ragged", "header"].into_iter().find_map(|key| model.get(key));
        return stray.map_or(Ok(None), |node| {
            let error = node.text.error("this describes `grid`, which is not given");
            Err(error.with_help("a board that is read is described under `input`"))
        });
    };
    if layout.has_board() || model.get("board").is_some() {
        return Err(grid.error("the input already holds a board"));
    }
    let format = model.text("format")?.map(|format| match format.value.as_str() {
        "numbers" => Ok(Format::Numbers),
        "digits" => Ok(Format::Digits),
        "map" => Ok(Format::Map),
        _ => Err(format.error("expected `numbers`, `digits` or `map`")),
    });
    let options = Options {
        format: format.transpose()?,
        // The file's author can see the board, so no line of it is taken for a size by guessing.
        header: Some(model.switch("header")?),
        ragged: model.switch("ragged")?,
        walls: model.string("walls")?,
        ..Options::default()
    };
    let reading = board::read(&grid.value, &options).map_err(|error| {
        let part = error.span.and_then(|span| grid.value.get(span)).unwrap_or(&grid.value);
        let help = "`grid` holds the rows themselves, not the name of a file";
        grid.part(part).error(error.message).with_help(error.help.unwrap_or_else(|| help.into()))
    })?;
    Ok(Some(reading.board))
}
