//! Turns an engine's result into the problem's own terms.

use crate::engines::Solution;
use crate::model::Model;
use crate::term::Point;
use crate::{Answer, Engine, Language, Message, Outcome, Path, Result};

pub(crate) fn publish(
    model: &Model,
    engine: Engine,
    Solution { outcome, paths, ties, .. }: Solution,
    messages: Vec<Message>,
) -> Result<Answer> {
    let ties = model.ties.then(|| ties.unwrap_or(Outcome::Value(0.into())));
    let paths = if model.wants_paths() { publish_paths(model, paths)? } else { Vec::new() };
    Ok(Answer { outcome, paths, ties, engine, notes: in_english(&messages), messages })
}

/// Two cells tell the move between them, so engines need not carry labels.
pub(super) fn publish_paths(model: &Model, paths: Vec<Vec<Point>>) -> Result<Vec<Path>> {
    let (terrain, mut steps) = (&model.terrain, Vec::new());
    let publish = |cells: Vec<Point>| {
        let mut labels = Vec::with_capacity(cells.len());
        for pair in cells.windows(2) {
            let step = terrain.step_between(pair[0], pair[1], &mut steps)?;
            labels.extend(step.map(|step| terrain.label(&step)));
        }
        Ok(Path::labelled(cells.into_iter().map(|cell| model.grid().write_cell(cell)), labels))
    };
    paths.into_iter().map(publish).collect()
}

pub(super) fn in_english(messages: &[Message]) -> Vec<String> {
    messages.iter().map(|message| message.text(Language::English)).collect()
}
