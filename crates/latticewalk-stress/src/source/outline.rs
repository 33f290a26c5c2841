//! What Python's own parser says of a source.

/// The script that prints an [`Outline`] of the file that is its argument.
pub const OUTLINE: &str = include_str!("outline.py");

pub struct Outline<'a> {
    /// Whether the source only defines things.
    pub is_idle: bool,
    /// The lines on which a result is dropped.
    pub dropped: Vec<usize>,
    pub interpreter: Option<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn read(printed: &'a str) -> Outline<'a> {
        let mut parts = printed.splitn(3, '\n');
        Outline {
            is_idle: parts.next() == Some("idle"),
            dropped: parts.next().unwrap_or_default().split(' ').flat_map(str::parse).collect(),
            interpreter: parts.next().filter(|named| !named.is_empty()),
        }
    }
}
