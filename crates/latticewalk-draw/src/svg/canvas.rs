//! Writing SVG shapes. All text passes through here, and is escaped here.

use std::fmt::{Display, Write};

use crate::words::{escape, is_wide};

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    pub fn around((x, y): Point, width: f64, height: f64) -> Rectangle {
        Rectangle { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    pub fn centre(self) -> Point {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn inset(self, by: f64) -> Rectangle {
        Rectangle::around(self.centre(), self.width - 2.0 * by, self.height - 2.0 * by)
    }
}

/// A little more than the width of text in the common sans-serif fonts. The viewer chooses the font.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |character: char| match character {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.3,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' => 0.38,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.92,
        'A'..='Z' | '+' | '=' | '<' | '>' => 0.68,
        _ if character.is_ascii() => 0.59,
        _ if is_wide(character) || !character.is_alphabetic() => 1.0,
        _ => 0.7,
    };
    text.chars().map(ems).sum::<f64>() * size
}

/// A coordinate without needless digits.
pub fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// Something drawn from the origin, and the room that it takes.
pub struct Sketch {
    pub markup: String,
    pub width: f64,
    pub height: f64,
}

impl Sketch {
    /// As an element of a web page. `--width` lets a style sheet scale it.
    pub fn inline(&self, class: &str) -> String {
        let (width, height, markup) = (self.width.ceil(), self.height, &self.markup);
        // As an image it would need a name, and its own words and numbers would not be read out.
        format!(
            "<svg class=\"figure {class}\" role=\"group\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" style=\"--width:{width}\">{markup}</svg>\n"
        )
    }
}

#[derive(Default)]
pub struct Canvas(pub String);

impl Canvas {
    pub fn raw(&mut self, markup: impl Display) {
        let _ = write!(self.0, "{markup}");
    }

    pub fn rectangle(&mut self, class: &str, area: Rectangle, radius: f64) {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(round);
        let corner =
            if radius > 0.0 { format!(r#" rx="{}""#, round(radius)) } else { String::new() };
        self.raw(format_args!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"{corner}/>"#
        ));
    }

    /// Text whose middle is at the point's height. The class says where it is anchored.
    pub fn text(&mut self, class: &str, (x, y): Point, size: f64, text: &str) {
        let (x, y, text) = (round(x), round(y + 0.36 * size), escape(text));
        self.raw(format_args!(
            r#"<text class="{class}" x="{x}" y="{y}" font-size="{size}">{text}</text>"#
        ));
    }

    pub fn path(&mut self, class: &str, data: &str) {
        self.raw(format_args!(r#"<path class="{class}" d="{data}"/>"#));
    }

    pub fn polyline(&mut self, class: &str, points: &[Point]) {
        let mut data = String::new();
        for (index, (x, y)) in points.iter().enumerate() {
            let _ =
                write!(data, "{}{} {}", if index == 0 { 'M' } else { 'L' }, round(*x), round(*y));
        }
        self.path(class, &data);
    }

    pub fn arrow(&mut self, class: &str, from: Point, to: Point, head: f64) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        if length < 1.0 {
            return;
        }
        let (x, y) = ((to.0 - from.0) / length * head, (to.1 - from.1) / length * head);
        let neck = (to.0 - x, to.1 - y);
        self.raw(format_args!(r#"<g class="arrow {class}">"#));
        self.polyline("shaft", &[from, neck]);
        let barb = |side: f64| (neck.0 - side * y / 2.0, neck.1 + side * x / 2.0);
        self.polyline("head", &[to, barb(1.0), barb(-1.0)]);
        self.raw("</g>");
    }

    /// Draws something whose coordinates start at this point.
    pub fn place(&mut self, (x, y): Point, content: &str) {
        let (x, y) = (round(x), round(y));
        self.raw(format_args!("<g transform=\"translate({x} {y})\">{content}</g>\n"));
    }
}
