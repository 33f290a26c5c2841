//! The lesson as one web page: a screen that holds the statement, what an entry means, the board and
//! the table, and the rest of the lesson below it. The script only shows and hides what is written
//! here: it does no arithmetic, so numbers of any length stay exact.

mod controls;
mod data;
mod document;

use serde_json::Value;

pub use self::document::web_document;
use crate::Lesson;
use crate::exercise::Exercise;
use crate::layers::LayeredTable;
use crate::messages::{lesson_page_keys, lesson_too_large_to_play};
use crate::panel::{Fit, MAX_BLOCKS};
use crate::svg::{self, Grid};
use crate::words::{Line, Section, escape};

const STYLE: &str = concat!(
    ":root { color-scheme: light dark }\nbody { margin: 0 }\nmain { min-height: 100vh }\n",
    include_str!("../../assets/page/style.css")
);
/// It defines `mountLesson`, and does nothing until that is called.
const SCRIPT: &str = concat!(
    "const mountLesson = (() => {\n\"use strict\";\n",
    include_str!("../../assets/page/data.js"),
    include_str!("../../assets/page/table.js"),
    include_str!("../../assets/page/board.js"),
    include_str!("../../assets/page/layout.js"),
    include_str!("../../assets/page/quiz.js"),
    include_str!("../../assets/page/player.js"),
    include_str!("../../assets/page/mount.js"),
    "return mountLesson;\n})();\n",
);
const START: &str = r#"mountLesson(document.querySelector(".lesson"), JSON.parse(document.getElementById("data").textContent), document.documentElement);"#;

/// Past these a browser is slow to open the page, and nobody would step through it.
const MAX_ENTRIES: usize = 20_000;
const MAX_READS: usize = 100_000;
const MAX_TILES: u64 = 60_000;

/// The markup of a page's parts. The quiz hides whatever has the class `spoiler`, and what is
/// `optional` goes below the screen if there is no room on it.
#[derive(Default)]
struct Parts {
    /// Beside the title.
    headlines: String,
    brief: String,
    stage: String,
    controls: String,
    more: String,
}

/// A lesson for a page that has the styles and the scripts of `assets`.
pub struct Embedded {
    /// What goes inside the element of class `lesson`.
    pub markup: String,
    /// The data for `mountLesson`, unless there is nothing to step through.
    pub data: Option<Value>,
    /// Where the board's tiles are, unless one tile stands for several cells.
    pub board: Option<Value>,
}

impl Lesson {
    /// The lesson as an HTML document that needs no other file.
    pub fn html(&self) -> String {
        let Embedded { markup, data, .. } = self.embedded();
        let scripts = data.map_or(String::new(), |data| {
            // Nothing in the data may end its element.
            let data = data.to_string().replace('<', "\\u003c");
            format!(
                "<script id=\"data\" type=\"application/json\">{data}</script>\n<script>\n{SCRIPT}{START}\n</script>\n"
            )
        });
        self.page(&markup, &scripts)
    }

    pub fn embedded(&self) -> Embedded {
        let (language, table) = (self.language, self.filled_table());
        let playable = table.filter(|table| self.fits_page(table));
        let boards = self.board_panels(Fit::Blocks);
        let layers = match playable {
            Some(table) => self.table_panels(table, &Vec::from_iter(&table.layers), Fit::Blocks),
            None => self.pictured_layers(),
        };
        let grids = svg::grids(&boards, &layers);
        let mut notes = self.omissions(&boards, layers.len());
        let reason = self.why_no_path().map(|reason| reason.text(language));
        notes.retain(|note| Some(note) != reason.as_ref());
        if table.is_some() && playable.is_none() {
            let note = lesson_too_large_to_play(MAX_ENTRIES, MAX_READS, MAX_TILES, MAX_BLOCKS);
            notes.push(note.text(language));
        }

        let verdict = escape(&self.verdict(usize::MAX));
        let mut parts = Parts {
            headlines: format!("<p id=\"verdict\" class=\"spoiler\">{verdict}</p>\n"),
            stage: self.stage(&grids, boards.len(), playable.is_some()),
            more: paragraphs("note spoiler", &notes),
            ..Parts::default()
        };
        parts.headlines += &paragraphs("remark spoiler", &self.remarks);
        self.add_sections(&mut parts);
        parts.brief += &self.legend_markup(&grids, playable.is_some());
        let comment = reason.or(self.greedy_note());
        let mut data = None;
        if let Some(table) = playable {
            parts.brief += &paragraphs("note optional", &[lesson_page_keys().text(language)]);
            parts.controls = controls::markup(language, table.entries().len());
            data = Some(self.page_data(table, &grids[0], &grids[boards.len()..], comment));
        } else {
            parts.headlines += &paragraphs("remark", comment.as_slice());
        }
        let board = (!boards[0].has_blocks()).then(|| self.board_data(&grids[0]));
        Embedded { markup: self.markup(parts), data, board }
    }

    pub(crate) fn exercise_html(&self, exercise: &Exercise) -> String {
        let grids = svg::grids(&exercise.boards, &exercise.layers);
        let sections = exercise.sections.iter().map(|section| section_markup("", section));
        let keys = self.exercise_legend(&grids).into_iter().map(|item| item.inline("key"));
        let (sections, keys) = (String::from_iter(sections), String::from_iter(keys));
        let markup = self.markup(Parts {
            brief: format!("{sections}<div id=\"legend\">{keys}</div>\n"),
            stage: self.stage(&grids, exercise.boards.len(), false),
            more: paragraphs("note", &exercise.notes),
            ..Parts::default()
        });
        self.page(&markup, "")
    }

    fn page(&self, markup: &str, scripts: &str) -> String {
        let body = format!("<main class=\"lesson\">\n{markup}</main>\n");
        web_document(self.language, &self.heading(), STYLE, &body, scripts)
    }

    fn markup(&self, parts: Parts) -> String {
        let Parts { headlines, brief, stage, controls, more } = parts;
        let title = escape(&self.heading());
        format!(
            r#"<div id="screen">
<header><h1>{title}</h1>
{headlines}</header>
<div id="brief">
{brief}</div>
{stage}{controls}</div>
<div id="more"><div id="spilled"></div>
{more}</div>
"#
        )
    }

    fn fits_page(&self, table: &LayeredTable) -> bool {
        let (rows, columns) = (self.scene.rows(), self.scene.columns());
        rows.max(columns) <= MAX_BLOCKS
            && table.entries().len() <= MAX_ENTRIES
            && table.entries().iter().map(|entry| entry.reads.len()).sum::<usize>() <= MAX_READS
            && table.layers.len() as u64 * rows * columns <= MAX_TILES
    }

    fn add_sections(&self, parts: &mut Parts) {
        let mut theory = self.theory().into_iter();
        let (state, recurrence) = (theory.next(), theory.next());
        parts.brief += &section_markup("", &self.statement());
        parts.brief.extend(state.map(|section| section_markup("", &section)));
        parts.brief.extend(recurrence.map(|section| section_markup("optional", &section)));
        // With no path, the base cases may say so.
        let class = if self.why_no_path().is_some() { "spoiler" } else { "" };
        parts.more.extend(theory.map(|section| section_markup(class, &section)));
        parts.more += &section_markup("spoiler", &self.result(usize::MAX));
        parts.more.extend(self.filled_table().map(|_| section_markup("", &self.cost())));
    }

    /// The quiz keeps the keys that an exercise would have. A heat scale, for one, may end at the answer.
    fn legend_markup(&self, grids: &[Grid<'_>], live: bool) -> String {
        let harmless = self.exercise_legend(grids);
        let keys = self.legend(grids, live).into_iter().map(|item| {
            let is_harmless = harmless.iter().any(|one| one.markup == item.markup);
            item.inline(if is_harmless { "key" } else { "key spoiler" })
        });
        format!("<div id=\"legend\" class=\"optional\">{}</div>\n", String::from_iter(keys))
    }

    fn stage(&self, grids: &[Grid<'_>], boards: usize, live: bool) -> String {
        let draw = |class: &str, grids: &[Grid<'_>]| {
            String::from_iter(
                grids.iter().map(|grid| grid.sketch(self.language, live).inline(class)),
            )
        };
        let (board, others) =
            (draw("panel board", &grids[..1]), draw("panel greedy", &grids[1..boards]));
        let layers = draw("panel layer", &grids[boards..]);
        format!(
            r#"<div id="stage"><div id="boards">{board}{others}</div>
<div id="tables"><div id="panels">{layers}<svg id="overlay" class="figure" aria-hidden="true"></svg></div></div></div>
"#
        )
    }
}

fn paragraphs(class: &str, texts: &[String]) -> String {
    let paragraph = |text: &String| format!("<p class=\"{class}\">{}</p>\n", escape(text));
    texts.iter().map(paragraph).collect()
}

fn section_markup(class: &str, section: &Section) -> String {
    let mut markup =
        format!("<section class=\"{class}\">\n<h2>{}</h2>\n", escape(&section.heading));
    for line in &section.lines {
        markup += &match line {
            Line::Sentence(text) => paragraphs("sentence", std::slice::from_ref(text)),
            Line::Formula(text) => paragraphs("formula", std::slice::from_ref(text)),
        };
    }
    markup + "</section>\n"
}
