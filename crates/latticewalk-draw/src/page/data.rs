//! What the page's script is given. `assets/page/data.js` describes each field.

use std::collections::BTreeSet;

use latticewalk::internal::{Clock, Entry};
use latticewalk::{Cell, Question};
use serde_json::{Value, json};

use super::controls;
use crate::Lesson;
use crate::layers::LayeredTable;
use crate::svg::Grid;
use crate::trails::{pick_label, wraps};

const MAX_TERMS: usize = 24;

impl Lesson {
    /// `comment` goes with the finished table.
    pub(super) fn page_data(
        &self,
        table: &LayeredTable,
        board: &Grid<'_>,
        layers: &[Grid<'_>],
        comment: Option<String>,
    ) -> Value {
        let (language, scene) = (self.language, &self.scene);
        let entry = |(index, entry): (usize, &Entry)| {
            let link = table.trace.link(index);
            let way = table.trace.linking_read(index).map(|read| &read.way).or(entry.opening());
            let entrances = || way.into_iter().flat_map(|way| way.entrances());
            let jumps = Vec::from_iter(entrances().filter(|one| one.1.jumped).map(|one| one.0));
            let picks = entrances().filter(|(_, entrance)| !entrance.choices.is_empty());
            let picks =
                picks.map(|(walker, one)| (walker, pick_label(scene, walker, &one.choices)));
            let read = |by_jump: bool| {
                let reads = entry.reads.iter().filter(|read| read.way.has_jump() == by_jump);
                BTreeSet::from_iter(reads.map(|read| read.entry))
            };
            let (moved, jumped) = (read(false), read(true));
            let wrapping = |(walker, &here): (usize, &Cell)| {
                let there = table.entries()[link?].cells[walker];
                let (from, to) = if table.trace.backward { (here, there) } else { (there, here) };
                let label = scene.label(from, to).filter(|_| !jumps.contains(&walker));
                label.filter(|&label| wraps(label, from, to)).map(|_| walker)
            };
            json!({
                "name": table.name(index),
                "value": table.value(index),
                "stages": table.stages(index, MAX_TERMS),
                "note": table.note(index),
                "cells": entry.cells.iter().filter_map(|&cell| scene.position(cell)).collect::<Vec<_>>(),
                "reads": &moved | &jumped,
                "jumpReads": &jumped - &moved,
                "link": link,
                "wraps": entry.cells.iter().enumerate().filter_map(wrapping).collect::<Vec<_>>(),
                "jumps": jumps,
                "picks": picks.collect::<Vec<_>>(),
            })
        };
        let plain =
            table.goal().map(|goal| format!("{} = {}", table.name(goal), table.value(goal)));
        json!({
            "entries": table.entries().iter().enumerate().map(entry).collect::<Vec<_>>(),
            "goal": table.goal(),
            "reading": self.reading().filter(|reading| Some(reading) != plain.as_ref()),
            "comment": comment,
            "backward": table.trace.backward,
            "counts": self.counts(),
            "maximises": scene.question() == Question::Max,
            "front": table.notation.recurrence.clock.map(|clock| match (clock, scene.is_xy()) {
                (Clock::Diagonal, false) => [1, 1],
                (Clock::Diagonal, true) => [-1, 1],
                (Clock::Coordinate(0), false) | (Clock::Coordinate(1), true) => [1, 0],
                _ => [0, 1],
            }),
            "board": self.board_data(board),
            "digits": layers.first().map(|layer| layer.metrics).filter(|one| one.labelled).map(|one| one.font),
            "layers": layers.iter().map(|layer| &layer.panel.title).collect::<Vec<_>>(),
            "words": controls::words(language),
        })
    }

    pub(super) fn board_data(&self, board: &Grid<'_>) -> Value {
        json!({
            "corner": board.corner,
            "tile": [board.metrics.width, board.metrics.height],
            "labelled": board.metrics.labelled,
            "title": self.board_title(),
            "size": [self.scene.rows(), self.scene.columns()],
        })
    }
}
