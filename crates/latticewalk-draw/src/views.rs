//! The panels of a lesson: the board with its paths, and the layers of the table.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use latticewalk::internal::{Entry, Scene};
use latticewalk::{Cell, Integer, Path};

use crate::Lesson;
use crate::lesson::{MAX_SCANNED_CELLS, cell_count};
use crate::panel::{Arrow, ArrowKind, Axis, Ground, Mark, Panel, Reduction, Spot, Stroke};
use crate::steps::{Moves, direction, letters, on_screen};
use crate::table::{Layer, Table};
use crate::words::{abridge, printable};

/// What stands for an entry from which the goal cannot be reached.
pub const NO_WAY: &str = "-";

/// A block of a board too large to read whole is judged by this many cells along each side.
const SAMPLES: u64 = 4;

pub fn entry_text(entry: &Entry) -> String {
    entry.value.value().map_or(NO_WAY.into(), Integer::to_string)
}

impl Lesson {
    /// The board with the answer's paths, then with any paths that they are compared with.
    pub(crate) fn board_panels(&self, reduction: Reduction) -> Vec<Panel> {
        let (language, best) = (self.language, &self.answer.outcome);
        let mut boards = vec![(say!(language, "The board", "棋盘"), &self.paths)];
        if let Some(greedy) = &self.greedy {
            let (paths, value) = (&greedy.paths, greedy.total());
            boards[0].0 = say!(language, "Planned together: {best}", "同时规划：{best}");
            boards.push((
                say!(language, "Greedy, one by one: {value}", "贪心，逐条选取：{value}"),
                paths,
            ));
        }
        boards.extend(self.rival.iter().map(|(title, paths)| (title.clone(), paths)));
        boards.into_iter().map(|(title, paths)| self.board_panel(title, paths, reduction)).collect()
    }

    fn board_panel(&self, title: String, paths: &[Path], reduction: Reduction) -> Panel {
        let scene = &self.scene;
        let mut panel = ground(scene, title, reduction);
        fill_board(scene, &mut panel);
        let moves = Moves::new(scene);
        panel.leaps = moves.list.iter().any(|&((first, second), slides)| {
            slides || first.unsigned_abs().max(second.unsigned_abs()) > 1
        });
        for (walker, path) in paths.iter().enumerate() {
            for (index, &cell) in path.cells().iter().enumerate() {
                let Some(spot) = spot(scene, &panel, cell) else { continue };
                let tile = panel.tile_mut(spot);
                if !tile.walkers.contains(&walker) {
                    tile.walkers.push(walker);
                }
                tile.start |= index == 0;
                tile.goal |= index + 1 == path.cells().len();
            }
            if reduction == Reduction::Blocks {
                add_strokes(scene, &moves, &mut panel, walker, path);
            }
        }
        panel
    }

    /// At most `limit` layers: those that the path runs through first, evenly spread.
    pub(crate) fn chosen_layers<'a>(&self, table: &'a Table, limit: usize) -> Vec<&'a Layer> {
        let route: HashSet<usize> = table.route.iter().copied().collect();
        let (visited, others): (Vec<usize>, Vec<usize>) =
            (0..table.layers.len()).partition(|&layer| {
                table.layers[layer].entries.iter().any(|entry| route.contains(entry))
            });
        let taken = limit.min(visited.len());
        let last = visited.len().saturating_sub(1);
        let spread = (0..taken).map(|step| visited[last - step * last / (taken - 1).max(1)]);
        let chosen: BTreeSet<usize> = spread.chain(others).take(limit).collect();
        chosen.into_iter().map(|layer| &table.layers[layer]).collect()
    }

    /// Says so if only some layers are shown.
    pub(crate) fn layers_note(&self, shown: usize) -> Option<String> {
        let all = self.table.as_ref()?.layers.len();
        (shown < all).then(|| {
            say!(
                self.language,
                "The table has {all} layers; {shown} of them are shown.",
                "表共有 {all} 层，这里显示其中 {shown} 层。"
            )
        })
    }

    pub(crate) fn table_panels(
        &self,
        table: &Table,
        layers: &[&Layer],
        reduction: Reduction,
    ) -> Vec<Panel> {
        let scale = Scale::new(self, table);
        layers.iter().map(|layer| self.table_panel(table, layer, &scale, reduction)).collect()
    }

    fn table_panel(
        &self,
        table: &Table,
        layer: &Layer,
        scale: &Scale,
        reduction: Reduction,
    ) -> Panel {
        let scene = &self.scene;
        let title = match layer.title.as_str() {
            "" => say!(self.language, "The table f", "状态表 f"),
            title => title.to_owned(),
        };
        let (mut panel, lowest) = match table.clock {
            Some(_) => pair_ground(scene, table, layer, title, reduction),
            None => (ground(scene, title, reduction), 0),
        };
        if scene.walkers() > 1 && table.clock.is_none() {
            panel.lines.name.push('1');
            panel.columns.name.push('1');
        }
        panel.is_table = true;
        panel.outlines_route = !self.counts();
        panel.slots = table.slots.clone();
        panel.range = scale
            .ends
            .map(|(low, high)| (abridge(low, 30, self.language), abridge(high, 30, self.language)));
        let locate = |panel: &Panel, index: usize| {
            let entry = &table.entries()[index];
            let position = match table.clock {
                Some(clock) => {
                    let along = |walker: usize| clock.place(entry.cells[walker]).abs_diff(lowest);
                    (along(0), along(1))
                }
                None => scene.position(entry.cells[0])?,
            };
            Some(Spot { slot: table.slot(entry), ..panel.locate(position)? })
        };
        let moves = Moves::new(scene);
        let step = |from: usize, to: usize| {
            moves.between(table.entries()[from].cells[0], table.entries()[to].cells[0])
        };
        let route: HashSet<usize> = table.route.iter().copied().collect();
        let example = table.example.map(|example| &table.entries()[example]);
        for &index in &layer.entries {
            let Some(here) = locate(&panel, index) else { continue };
            let entry = &table.entries()[index];
            let (link, on_route) = (table.link(index), route.contains(&index));
            let next = link.filter(|_| table.trace.backward && scene.walkers() == 1);
            let tile = panel.tile_mut(here);
            tile.ground = Ground::Open;
            tile.marks.push(Mark {
                text: entry_text(entry),
                slot: here.slot,
                entry: Some(index),
                heat: entry.value.value().map(|value| scale.heat(value)),
                on_route,
                is_read: example
                    .is_some_and(|example| example.reads.iter().any(|read| read.entry == index)),
                next_move: next.and_then(|next| step(index, next)).map(|step| step.index),
            });
            if table.clock.is_some() && entry.cells[0] == entry.cells[1] {
                tile.walkers = vec![0, 1];
            }
            let is_example = table.example == Some(index);
            if is_example {
                panel.example = Some(here);
            }
            for read in &entry.reads {
                let kind = match link == Some(read.entry) {
                    _ if is_example && self.counts() => ArrowKind::Read,
                    _ if self.counts() => continue,
                    true if on_route => ArrowKind::Route,
                    true if table.slots.is_empty() => ArrowKind::Choice,
                    _ => continue,
                };
                let (from, to) =
                    if table.trace.backward { (index, read.entry) } else { (read.entry, index) };
                if layer.entries.binary_search(&read.entry).is_ok()
                    && step(from, to).is_some_and(|step| !step.wraps)
                    && let (Some(from), Some(to)) = (locate(&panel, from), locate(&panel, to))
                {
                    panel.arrows.push(shortened(from, to, kind, table.trace.backward));
                }
            }
        }
        panel.arrows.sort_by_key(|arrow| arrow.kind);
        if self.counts() && table.indices.is_empty() && scene.walkers() == 1 {
            let unreached = panel
                .tiles
                .iter_mut()
                .filter(|tile| tile.ground == Ground::Open && tile.marks.is_empty());
            unreached
                .for_each(|tile| tile.marks.push(Mark { text: "0".into(), ..Mark::default() }));
        }
        panel
    }
}

/// Turns the table's values into heat. Counts grow so fast that their scale is logarithmic.
struct Scale<'a> {
    ends: Option<(&'a Integer, &'a Integer)>,
    logarithmic: bool,
}

impl<'a> Scale<'a> {
    fn new(lesson: &Lesson, table: &'a Table) -> Scale<'a> {
        let values = || table.entries().iter().filter_map(|entry| entry.value.value());
        let logarithmic = lesson.counts() && lesson.scene.modulus().is_none();
        Scale { ends: values().min().zip(values().max()), logarithmic }
    }

    fn heat(&self, value: &Integer) -> f64 {
        let height = |value: &Integer| match value.to_f64() {
            near if !self.logarithmic => near,
            near if near.is_finite() => (near + 1.0).log2(),
            _ => value.bits() as f64,
        };
        self.ends.map_or(0.0, |(low, high)| fraction(height(value), height(low), height(high)))
    }
}

/// An arrow over several cells would strike out their numbers, so only the end at the entry that
/// reads is drawn.
fn shortened(from: Spot, to: Spot, kind: ArrowKind, backward: bool) -> Arrow {
    let (down, right) =
        direction((to.line as i64 - from.line as i64, to.column as i64 - from.column as i64));
    let moved = |spot: Spot, sign: i64| Spot {
        line: spot.line.saturating_add_signed((sign * down) as isize),
        column: spot.column.saturating_add_signed((sign * right) as isize),
        ..spot
    };
    if backward {
        Arrow { from, to: moved(from, 1), kind }
    } else {
        Arrow { from: moved(to, -1), to, kind }
    }
}

fn fraction(value: f64, low: f64, high: f64) -> f64 {
    let fraction = (value - low) / (high - low);
    if fraction.is_finite() { fraction } else { 0.0 }
}

fn spot(scene: &Scene, panel: &Panel, cell: Cell) -> Option<Spot> {
    panel.locate(scene.position(cell)?)
}

/// The cells by which a tile is judged: all of them, or on a huge board a few, corners included.
fn sample(scene: &Scene, panel: &Panel, index: usize) -> Vec<Cell> {
    let whole = cell_count(scene) <= MAX_SCANNED_CELLS;
    let along = |span: &Range<u64>| -> Vec<u64> {
        let last = u128::from(span.end - span.start - 1);
        if whole || last < SAMPLES.into() {
            return span.clone().collect();
        }
        let offset = |step: u64| (last * u128::from(step) / u128::from(SAMPLES - 1)) as u64;
        (0..SAMPLES).map(|step| span.start + offset(step)).collect()
    };
    let lines = along(&panel.lines.spans[index / panel.columns.len()]);
    let columns = along(&panel.columns.spans[index % panel.columns.len()]);
    let line = |&line: &u64| columns.iter().map(move |&column| scene.cell_at(line, column));
    lines.iter().flat_map(line).filter(|&cell| scene.exists(cell)).collect()
}

/// The board's shape, walls and pieces.
fn ground(scene: &Scene, title: String, reduction: Reduction) -> Panel {
    let (down, across) = if scene.is_xy() { (1, 0) } else { (0, 1) };
    let coordinate = |cell: Cell, axis: usize| [cell.0, cell.1][axis];
    let lines = Axis::new(letters(scene)[down], scene.rows(), reduction, |line| {
        coordinate(scene.cell_at(line, 0), down)
    });
    let columns = Axis::new(letters(scene)[across], scene.columns(), reduction, |column| {
        coordinate(scene.cell_at(0, column), across)
    });
    let mut panel = Panel::new(title, lines, columns);
    panel.upward = scene.is_xy();
    for index in 0..panel.tiles.len() {
        let cells = sample(scene, &panel, index);
        let closed: Vec<&Cell> = cells.iter().filter(|&&cell| scene.is_closed(cell)).collect();
        panel.tiles[index].ground = match closed.first() {
            _ if cells.is_empty() => Ground::Missing,
            Some(&&cell) if 2 * closed.len() > cells.len() && scene.is_attacked(cell) => {
                Ground::Attacked
            }
            _ if 2 * closed.len() > cells.len() => Ground::Closed,
            _ => Ground::Open,
        };
    }
    for piece in scene.pieces() {
        if let Some(spot) = spot(scene, &panel, piece.cell) {
            panel.tile_mut(spot).ground = Ground::Piece(piece.piece.name);
        }
    }
    panel
}

/// An empty square of the first walker's place against the second's, and its lowest place.
fn pair_ground(
    scene: &Scene,
    table: &Table,
    layer: &Layer,
    title: String,
    reduction: Reduction,
) -> (Panel, i64) {
    let free = table.clock.map_or(0, |clock| clock.free_axis());
    let places = || {
        let cells = layer.entries.iter().flat_map(|&index| &table.entries()[index].cells[..2]);
        cells.map(|cell| [cell.0, cell.1][free])
    };
    let (lowest, highest) = places().min().zip(places().max()).unwrap_or_default();
    let axis = |walker: usize| {
        let name = format!("{}{walker}", letters(scene)[free]);
        Axis::new(&name, highest.abs_diff(lowest) + 1, reduction, |position| {
            lowest.saturating_add_unsigned(position)
        })
    };
    (Panel::new(title, axis(1), axis(2)), lowest)
}

/// Adds the values and the end points. A block's value is the mean of its open cells.
fn fill_board(scene: &Scene, panel: &mut Panel) {
    let mut means = Vec::new();
    // Walkers without ends of their own all have the first one's.
    let walkers = 0..scene.clauses("walker").len().max(1);
    for index in 0..panel.tiles.len() {
        let cells = sample(scene, panel, index);
        let tile = &mut panel.tiles[index];
        tile.start =
            cells.iter().any(|&cell| walkers.clone().any(|walker| scene.is_start(walker, cell)));
        tile.goal =
            cells.iter().any(|&cell| walkers.clone().any(|walker| scene.is_goal(walker, cell)));
        let values: Vec<i64> = cells
            .iter()
            .filter(|&&cell| !scene.is_closed(cell))
            .filter_map(|&cell| scene.value(cell))
            .collect();
        let (Ground::Open, Some(&first)) = (tile.ground, values.first()) else { continue };
        if scene.is_map() {
            let character = u32::try_from(first).ok().and_then(char::from_u32).unwrap_or('?');
            tile.marks.push(Mark { text: printable(&character.to_string()), ..Mark::default() });
        } else {
            tile.marks.push(Mark { text: first.to_string(), ..Mark::default() });
            means.push((
                index,
                values.iter().map(|&value| value as f64).sum::<f64>() / values.len() as f64,
            ));
        }
    }
    let all = || means.iter().map(|mean| mean.1);
    if let Some((low, high)) = all().reduce(f64::min).zip(all().reduce(f64::max)) {
        let decimals = usize::from(panel.has_blocks() && high - low < 100.0);
        panel.range = Some((format!("{low:.decimals$}"), format!("{high:.decimals$}")));
        for (index, mean) in means {
            panel.tiles[index].marks[0].heat = Some(fraction(mean, low, high));
        }
    }
    let zeros = panel.marks().filter(|mark| mark.text == "0").count();
    panel.blank =
        if scene.is_map() { Some(".") } else { (2 * zeros > panel.marks().count()).then_some("0") };
    // Where a path may start or end anywhere, marking every cell would say nothing.
    let open = panel.tiles.iter().filter(|tile| tile.ground == Ground::Open).count();
    let everywhere = |marked: usize| open > 2 && marked >= open;
    let starts = everywhere(panel.tiles.iter().filter(|tile| tile.start).count());
    let goals = everywhere(panel.tiles.iter().filter(|tile| tile.goal).count());
    for tile in &mut panel.tiles {
        tile.start &= !starts;
        tile.goal &= !goals;
    }
}

/// A step across a joined edge leaves the board on one side and comes in on the other.
fn add_strokes(scene: &Scene, moves: &Moves, panel: &mut Panel, walker: usize, path: &Path) {
    let mut points: Vec<(f64, f64)> = Vec::new();
    let mut before = None;
    for &cell in path.cells() {
        let Some(spot) = spot(scene, panel, cell) else { continue };
        let point = (spot.line as f64 + 0.5, spot.column as f64 + 0.5);
        let step = before
            .filter(|_| scene.wraps() != (false, false))
            .and_then(|before| moves.between(before, cell));
        if let (Some(step), Some(&last)) = (step.filter(|step| step.wraps), points.last()) {
            let (down, right) = on_screen(scene, moves.list[step.index].0);
            let length = 2.0 * (down as f64).abs().max((right as f64).abs());
            let (down, right) = (down as f64 / length, right as f64 / length);
            points.push((last.0 + down, last.1 + right));
            let entering = vec![(point.0 - down, point.1 - right)];
            panel.strokes.push(Stroke { walker, points: std::mem::replace(&mut points, entering) });
        }
        if points.last() != Some(&point) {
            points.push(point);
        }
        before = Some(cell);
    }
    panel.strokes.push(Stroke { walker, points });
}
