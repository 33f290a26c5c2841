//! Small changes to a copy of a source, which leave every line where it was.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, span: &Range<usize>, text: impl Into<String>) {
        self.0.push((span.clone(), text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(&(at..at), text);
    }

    pub fn apply(mut self, source: &[u8]) -> Vec<u8> {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut done) = (Vec::new(), 0);
        for (span, text) in self.0 {
            edited.extend(&source[done..span.start.max(done)]);
            edited.extend(text.bytes());
            done = span.end.max(done);
        }
        [&edited, &source[done..]].concat()
    }
}
