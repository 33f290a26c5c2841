//! The lesson as one picture: title, panels, legend, and the recurrence underneath.

mod canvas;
mod grid;
mod legend;
mod symbols;

pub use self::symbols::piece_name;

use canvas::{Canvas, Rectangle, Sketch, text_width};
pub use grid::{Grid, Metrics};
pub use symbols::grounds;

use latticewalk::internal::spec::Features;

use crate::Lesson;
use crate::exercise::Exercise;
use crate::messages::{lesson_blocks, lesson_for_example};
use crate::panel::{Fit, Panel};
use crate::words::{Line, escape, wrap};

/// The style sheet that panels and legends need.
pub const STYLE: &str = include_str!("../../assets/figure.css");

const MARGIN: f64 = 28.0;
const GAP: f64 = 22.0;
const MIN_WIDTH: f64 = 560.0;
const MIN_CAPTION_WIDTH: f64 = 360.0;
const SHORT_ROW_WIDTH: f64 = 900.0;
const ROW_WIDTH: f64 = 1_240.0;
/// About as many entries as one picture can show.
const MAX_ENTRIES: usize = 2_000;
const MAX_PATH_CELLS: usize = 24;

/// A column of rows and paragraphs.
struct Sheet {
    canvas: Canvas,
    width: f64,
    top: f64,
}

impl Sheet {
    fn new(width: f64) -> Sheet {
        Sheet { canvas: Canvas::default(), width, top: 0.0 }
    }

    fn paragraph(&mut self, class: &str, size: f64, text: &str) {
        let boldness = if class == "note" { 1.0 } else { 1.06 };
        let lines = wrap(text, self.width - 24.0, |text| boldness * text_width(text, size));
        for (index, line) in lines.iter().enumerate() {
            let hanging = if index > 0 && class == "formula" { 24.0 } else { 0.0 };
            self.canvas.text(class, (hanging, self.top + 0.75 * size), size, line);
            self.top += (1.45 * size).round();
        }
        self.top += 4.0;
    }

    fn rows(&mut self, rows: &[Vec<Sketch>], spacing: f64) {
        for row in rows {
            let mut left = 0.0;
            for sketch in row {
                self.canvas.place((left, self.top), &sketch.markup);
                left += sketch.width + GAP;
            }
            self.top += row.iter().map(|sketch| sketch.height).fold(0.0, f64::max) + spacing;
        }
    }
}

fn row_width(row: &[Sketch]) -> f64 {
    row.iter().map(|sketch| sketch.width + GAP).sum::<f64>() - GAP
}

fn widest(rows: &[Vec<Sketch>]) -> f64 {
    rows.iter().map(|row| row_width(row)).fold(MIN_WIDTH, f64::max)
}

fn flow(sketches: impl IntoIterator<Item = Sketch>, width: f64) -> Vec<Vec<Sketch>> {
    let mut rows: Vec<Vec<Sketch>> = Vec::new();
    for sketch in sketches {
        match rows.last_mut() {
            Some(row) if row_width(row) + GAP + sketch.width <= width => row.push(sketch),
            _ => rows.push(vec![sketch]),
        }
    }
    rows
}

/// The legend over the caption.
fn explanation(legend: Vec<Sketch>, caption: &[Line], width: f64) -> Sketch {
    let mut sheet = Sheet::new(width);
    sheet.rows(&flow(legend, width), 6.0);
    sheet.top += 8.0;
    sheet.canvas.polyline("frame", &[(0.0, sheet.top), (width, sheet.top)]);
    sheet.top += 12.0;
    for line in caption {
        match line {
            Line::Sentence(text) => sheet.paragraph("note", 14.0, text),
            Line::Formula(text) => sheet.paragraph("formula", 15.0, text),
        }
    }
    Sketch { markup: sheet.canvas.0, width, height: sheet.top }
}

/// Lays out the boards and the table's layers. Rows of the two line up where they can.
pub fn grids<'a>(boards: &'a [Panel], layers: &'a [Panel]) -> Vec<Grid<'a>> {
    let mut on_board = Metrics::new(boards, false);
    let in_table = Metrics::new(layers, layers.len() > 3);
    if layers.len() <= 3
        && layers.iter().all(|layer| layer.lines.name == boards[0].lines.name)
        && on_board.labelled
        && in_table.labelled
        && in_table.height > on_board.height
    {
        (on_board.width, on_board.height) = (on_board.width.max(in_table.height), in_table.height);
    }
    let boards = boards.iter().map(|panel| Grid::new(panel, on_board));
    boards.chain(layers.iter().map(|panel| Grid::new(panel, in_table))).collect()
}

impl Lesson {
    /// The layers that a still picture has room for.
    pub(crate) fn pictured_layers(&self) -> Vec<Panel> {
        let Some(table) = &self.table else { return Vec::new() };
        self.table_panels(table, &table.chosen_layers(MAX_ENTRIES, 3), Fit::Blocks)
    }

    /// What a picture leaves out or merges.
    pub(crate) fn omissions(&self, boards: &[Panel], layers: usize) -> Vec<String> {
        let merged = boards.iter().find(|board| board.has_blocks());
        let merged = merged.map(|board| lesson_blocks(board.lines.block(), board.columns.block()));
        let missing = self.table.is_none().then(|| self.why_no_table());
        let notes = [merged, missing, self.why_no_path()];
        let [merged, missing, pathless] = notes.map(|note| Some(note?.text(self.language)));
        [merged, self.layers_note(layers), missing, pathless].into_iter().flatten().collect()
    }

    /// The boards in rows, and then the layers, beside them if there are few.
    fn arrange(&self, grids: &[Grid<'_>], boards: usize) -> Vec<Vec<Sketch>> {
        let sketch = |grid: &Grid<'_>| grid.sketch(self.language, false);
        let is_few = boards == 1 && grids.len() <= 4;
        let (upper, lower) = grids.split_at(if is_few { grids.len() } else { boards });
        let mut rows = flow(upper.iter().map(sketch), ROW_WIDTH);
        let area: f64 = lower.iter().map(|grid| (grid.width + GAP) * grid.height).sum();
        let in_one_row: f64 = lower.iter().map(|grid| grid.width + GAP).sum();
        let room =
            (2.0 * area.sqrt()).max(if in_one_row < SHORT_ROW_WIDTH { in_one_row } else { 0.0 });
        let room = room.min(ROW_WIDTH).max(widest(&rows));
        rows.extend(flow(lower.iter().map(sketch), room));
        rows
    }

    /// The lesson as an SVG document.
    pub fn svg(&self) -> String {
        let (boards, layers) = (self.board_panels(Fit::Blocks), self.pictured_layers());
        let grids = grids(&boards, &layers);
        let headlines = [&[self.verdict(60)], &self.remarks[..]].concat();
        let caption = self.caption(self.omissions(&boards, layers.len()));
        let rows = self.arrange(&grids, boards.len());
        self.document(&headlines, rows, self.legend(&grids, false), &caption)
    }

    pub(crate) fn exercise_svg(&self, exercise: &Exercise) -> String {
        let grids = grids(&exercise.boards, &exercise.layers);
        let lines = exercise.sections.iter().flat_map(|section| section.lines.clone());
        let caption =
            Vec::from_iter(lines.chain(exercise.notes.iter().cloned().map(Line::Sentence)));
        let rows = self.arrange(&grids, exercise.boards.len());
        self.document(&[], rows, self.exercise_legend(&grids), &caption)
    }

    fn document(
        &self,
        headlines: &[String],
        mut rows: Vec<Vec<Sketch>>,
        legend: Vec<Sketch>,
        caption: &[Line],
    ) -> String {
        let mut sheet = Sheet::new(widest(&rows));
        sheet.paragraph("heading", 22.0, &self.heading());
        headlines.iter().for_each(|line| sheet.paragraph("verdict", 16.0, line));
        sheet.top += 8.0;
        let spare = sheet.width - row_width(&rows[0]) - GAP;
        if rows.len() > 1 && spare >= MIN_CAPTION_WIDTH {
            rows[0].push(explanation(legend, caption, spare));
        } else {
            rows.push(vec![explanation(legend, caption, sheet.width)]);
        }
        sheet.rows(&rows, 10.0);

        let (width, height) =
            ((sheet.width + 2.0 * MARGIN).ceil(), (sheet.top + MARGIN + 2.0).ceil());
        let mut document = Canvas::default();
        document.raw(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="figure" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ));
        let title = escape(&self.heading());
        document.raw(format_args!("\n<title>{title}</title>\n<style>\n{STYLE}</style>\n"));
        document.rectangle("paper", Rectangle { x: 0.0, y: 0.0, width, height }, 0.0);
        document.place((MARGIN, MARGIN - 6.0), &sheet.canvas.0);
        document.0 + "</svg>\n"
    }

    fn caption(&self, omissions: Vec<String>) -> Vec<Line> {
        // A line alone does not tell such a path: it may choose, jump, or come back with another state.
        let is_rich = self.scene.spec().features().has_any(Features::LABELS | Features::STATE);
        let mut lines = if is_rich { self.path_lines(MAX_PATH_CELLS) } else { Vec::new() };
        if let Some(table) = self.filled_table() {
            let notation = &table.notation;
            lines.extend(self.carried().into_iter().map(|message| self.sentence(message)));
            lines.extend(self.state(notation).into_iter().chain(self.equations(notation)));
            let is_unusual = !notation.slots.is_empty() || table.trace.backward || table.is_wave();
            lines.extend(notation.order().filter(|_| is_unusual).map(|order| self.sentence(order)));
            if let Some(index) = table.example.filter(|&index| table.equation(index).len() < 200) {
                lines.push(self.sentence(lesson_for_example(table.equation(index))));
                lines.extend(table.note(index).map(Line::Sentence));
            }
        } else {
            lines.extend(self.statement().lines);
        }
        lines.extend(self.greedy_note().into_iter().chain(omissions).map(Line::Sentence));
        lines
    }
}
