//! The signs that panels and the legend share. Each differs in shape as well as in colour.

use super::canvas::{Canvas, Point, Rectangle, round, text_width};
use crate::Language;
use crate::panel::{Ground, Tile};

/// How many walkers' colours and line styles figure.css has. They are coprime, so pairs last long.
const COLOURS: usize = 6;
const DASHES: usize = 5;

/// Each ground that needs explaining, once, with its name.
pub fn grounds<'a>(
    tiles: impl Iterator<Item = &'a Tile>,
    language: Language,
) -> Vec<(Ground, String)> {
    let mut named: Vec<(Ground, String)> = Vec::new();
    for &Tile { ground, .. } in tiles {
        let name = match ground {
            _ if named.iter().any(|(known, _)| *known == ground) => continue,
            Ground::Open | Ground::Missing => continue,
            Ground::Closed => say!(language, "closed", "不可走"),
            Ground::Attacked => say!(language, "attacked", "被控制"),
            Ground::Piece(name) => piece_name(name, language),
        };
        named.push((ground, name));
    }
    named
}

/// What a piece is called, from its name in a clause.
pub fn piece_name(name: &str, language: Language) -> String {
    let chinese = match name {
        "knight" => "马",
        "king" => "王",
        "rook" => "车",
        "bishop" => "象",
        _ => "后",
    };
    say!(language, "{name}", "{chinese}")
}

/// Silhouettes in a square of 100.
fn outline(name: &str) -> &'static str {
    match name {
        "knight" => {
            "M28 78C28 64 44 58 47 46C41 51 35 52 30 54C27 60 22 60 18 57C13 54 13 50 16 45L31 22L31 9L41 16L47 7L51 17C74 21 80 48 77 78ZM33 30a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0Z"
        }
        "rook" => "M30 78L34 38L26 32V14H37V22H44V14H56V22H63V14H74V32L66 38L70 78Z",
        "bishop" => {
            "M34 78L40 62C22 48 36 30 46 21A7 7 0 1 1 54 21L59 26L48 42L53 45L63 31C72 42 72 54 60 62L66 78Z"
        }
        "queen" => "M28 78L12 26L33 50L35 16L46 47L50 10L54 47L65 16L67 50L88 26L72 78Z",
        _ => {
            "M30 78L18 48C18 32 36 32 46 40V26H37V18H46V8H54V18H63V26H54V40C64 32 82 32 82 48L70 78Z"
        }
    }
}

pub fn piece(canvas: &mut Canvas, name: &str, (x, y): Point, size: f64) {
    let (x, y, scale) = (round(x - size / 2.0), round(y - size / 2.0), round(size / 100.0));
    let outline = outline(name);
    canvas.raw(format_args!(
        r#"<path class="piece" transform="translate({x} {y}) scale({scale})" d="{outline}M22 82H82V92H22Z"/>"#
    ));
}

pub fn ground_class(ground: Ground) -> &'static str {
    match ground {
        Ground::Open => "open",
        Ground::Missing => "missing",
        Ground::Closed => "closed",
        Ground::Attacked | Ground::Piece(_) => "attacked",
    }
}

/// A tile without its contents.
pub fn ground(canvas: &mut Canvas, ground: Ground, area: Rectangle) {
    canvas.rectangle(&format!("tile {}", ground_class(ground)), area, 0.0);
    let ((x, y), side) = (area.centre(), area.width.min(area.height));
    match ground {
        Ground::Piece(name) => piece(canvas, name, (x, y), 0.86 * side),
        Ground::Attacked => {
            let arm = side * 0.16;
            canvas.polyline("cross", &[(x - arm, y - arm), (x + arm, y + arm)]);
            canvas.polyline("cross", &[(x - arm, y + arm), (x + arm, y - arm)]);
        }
        _ => {}
    }
}

/// A round badge for a start and a square one for a goal.
pub fn badge(canvas: &mut Canvas, is_start: bool, centre: Point, size: f64, language: Language) {
    let (class, radius, letter) = match is_start {
        true => ("start", size / 2.0, say!(language, "S", "起")),
        false => ("goal", size / 8.0, say!(language, "G", "终")),
    };
    canvas.rectangle(&format!("badge {class}"), Rectangle::around(centre, size, size), radius);
    canvas.text("middle inverse", centre, (size * 0.62).round(), &letter);
}

/// A walker's line on a casing, which keeps it clear of any background.
pub fn trail(canvas: &mut Canvas, walker: usize, points: &[Point], thin: bool) {
    let weight = if thin { " thin" } else { "" };
    canvas.polyline(&format!("casing{weight}"), points);
    let (colour, dash) = (walker % COLOURS, walker % DASHES);
    canvas.polyline(&format!("trail{weight} colour{colour} dash{dash}"), points);
}

/// A jump is an arc of dots with a head, which no move has. It bends by at most half of `room`,
/// and stops `short` of its end. The page draws the same.
pub fn jump(canvas: &mut Canvas, walker: usize, [from, to]: [Point; 2], room: f64, short: f64) {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let length = across.hypot(down);
    if length < 1.0 {
        return;
    }
    let bend = (room / length).min(0.45);
    let control = (from.0 + across / 2.0 + down * bend, from.1 + down / 2.0 - across * bend);
    let reach = (to.0 - control.0).hypot(to.1 - control.1);
    let (x, y) = ((to.0 - control.0) / reach, (to.1 - control.1) / reach);
    let at = |back: f64, aside: f64| {
        (round(to.0 - x * back - y * aside), round(to.1 - y * back + x * aside))
    };
    let [(x0, y0), (x1, y1)] = [from, control].map(|(x, y)| (round(x), round(y)));
    let (x2, y2) = at(short, 0.0);
    let (arc, colour) = (format!("M{x0} {y0}Q{x1} {y1} {x2} {y2}"), walker % COLOURS);
    canvas.path("casing thin", &arc);
    canvas.path(&format!("jump arc colour{colour}"), &arc);
    let barbs = [at(short + 7.0, 4.5), (x2, y2), at(short + 7.0, -4.5)];
    canvas.polyline(&format!("jump colour{colour}"), &barbs);
}

/// The corner of an entry whose winning step is a jump.
pub fn jump_corner(canvas: &mut Canvas, Rectangle { x, y, .. }: Rectangle) {
    canvas.polyline("corner", &[(x, y), (x + 10.0, y), (x, y + 10.0)]);
}

/// What is chosen on a tile, in its top right corner. The page draws the same.
pub fn picks(canvas: &mut Canvas, tile: Rectangle, text: &str) {
    let width = |text: &str| (text_width(text, 10.0) + 6.0).max(14.0);
    let text = if width(text) <= tile.width - 2.0 { text } else { "…" };
    let centre = (tile.x + tile.width - 1.0 - width(text) / 2.0, tile.y + 7.5);
    canvas.rectangle("pick", Rectangle::around(centre, width(text), 13.0), 4.0);
    canvas.text("picked middle inverse", centre, 10.0, text);
}

/// Where a path lands, which its line alone does not tell if moves leap over cells.
pub fn stop(canvas: &mut Canvas, walker: usize, centre: Point) {
    let class = format!("stop open colour{}", walker % COLOURS);
    canvas.rectangle(&class, Rectangle::around(centre, 11.0, 11.0), 5.5);
}

/// The number of steps in each of the two heat scales of figure.css.
pub const HEAT_STEPS: usize = 10;

/// Pale behind numbers, and deep where colour is all there is.
pub fn heat_class(heat: f64, labelled: bool) -> String {
    let step = ((heat * HEAT_STEPS as f64) as usize).min(HEAT_STEPS - 1);
    format!("{}{step}", if labelled { "tint" } else { "heat" })
}
