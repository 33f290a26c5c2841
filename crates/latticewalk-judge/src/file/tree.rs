//! A TOML file as a tree whose every key and value knows where it was written.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Place, Result, excerpt};
use latticewalk_text::repair;

#[derive(Debug)]
struct Source {
    name: String,
    text: Arc<str>,
}

/// A piece of a problem file.
#[derive(Clone, Debug)]
pub struct Text {
    pub value: String,
    source: Arc<Source>,
    span: Range<usize>,
}

impl Text {
    /// Text that stands alone, such as a flag's.
    pub fn alone(name: &str, value: &str) -> Text {
        let source = Arc::new(Source { name: name.to_owned(), text: value.into() });
        Text { value: value.to_owned(), source, span: 0..value.len() }
    }

    /// A part of this text, trimmed. It keeps its exact place if it is a slice of `self.value`.
    pub fn part(&self, part: &str) -> Text {
        let part = part.trim();
        let written = self.source.text.get(self.span.clone()).unwrap_or("");
        let offset = (part.as_ptr().addr().checked_sub(self.value.as_ptr().addr()))
            .filter(|&offset| offset <= self.value.len());
        // Escapes make the value differ from what is written, and then searching has to do.
        let start = (written.find(&self.value).zip(offset).map(|(start, offset)| start + offset))
            .or_else(|| written.find(part))
            .map(|start| self.span.start + start);
        let span = start.map_or(self.span.clone(), |start| start..start + part.len());
        Text { value: part.to_owned(), source: self.source.clone(), span }
    }

    pub fn place(&self) -> Place {
        let Source { name, text } = &*self.source;
        Place::File { name: name.clone(), text: text.clone(), span: self.span.clone() }
    }

    pub fn error(&self, message: impl Into<latticewalk::Message>) -> Error {
        Error::invalid(message).at(self.place())
    }

    /// Points an error that the core found in this text at its place in the file.
    pub fn blame(&self, error: latticewalk::Error) -> Error {
        let part = error.place().and_then(|place| self.value.get(place.span.clone()));
        let place = part.map_or_else(|| self.place(), |part| self.part(part).place());
        Error::from(error).at(place)
    }
}

#[derive(Clone, Debug)]
enum Kind {
    /// A string or a number, which is kept as text.
    Scalar,
    Switch(bool),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub text: Text,
    kind: Kind,
}

/// Keys and their values, in the order of the file.
#[derive(Clone, Debug, Default)]
pub struct Table(pub Vec<(Text, Node)>);

impl Node {
    pub fn scalar(&self) -> Result<&Text> {
        match self.kind {
            Kind::Scalar => Ok(&self.text),
            _ => Err(self.text.error("expected text in quotes, or a number")),
        }
    }

    /// The items of a list, or else this alone.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn scalars(&self) -> Result<Vec<&Text>> {
        self.items().iter().map(Node::scalar).collect()
    }

    pub fn table(&self) -> Result<&Table> {
        match &self.kind {
            Kind::Table(table) => Ok(table),
            _ => Err(self.text.error("expected a table of `key = value`")),
        }
    }

    /// Makes full-width punctuation and the like plain, in text that is code rather than wording.
    fn repair(&mut self) {
        self.text.value = repair(&self.text.value).into_owned();
        match &mut self.kind {
            Kind::List(items) => items.iter_mut().for_each(Node::repair),
            Kind::Table(table) => {
                for (key, node) in &mut table.0 {
                    key.value = repair(&key.value).into_owned();
                    node.repair();
                }
            }
            Kind::Scalar | Kind::Switch(_) => {}
        }
    }

    fn new(value: &Spanned<DeValue<'_>>, source: &Arc<Source>) -> Node {
        let mut text = Text { value: String::new(), source: source.clone(), span: value.span() };
        let kind = match value.get_ref() {
            DeValue::Boolean(on) => Kind::Switch(*on),
            DeValue::Array(items) => {
                Kind::List(items.iter().map(|item| Node::new(item, source)).collect())
            }
            DeValue::Table(table) => Kind::Table(Table::new(table, source)),
            DeValue::String(string) => {
                // Multi-line strings keep the line ends that the file was saved with.
                text.value = string.replace("\r\n", "\n");
                Kind::Scalar
            }
            _ => {
                text.value = source.text.get(value.span()).unwrap_or("").replace('_', "");
                Kind::Scalar
            }
        };
        Node { text, kind }
    }
}

impl Table {
    pub fn parse(name: &str, text: &str) -> Result<Table> {
        let source = Arc::new(Source { name: name.to_owned(), text: text.into() });
        match DeTable::parse(text) {
            Ok(table) => Ok(Table::new(table.get_ref(), &source)),
            Err(error) => {
                let span = error.span().unwrap_or(0..0);
                Err(Text { value: String::new(), source, span }.error(error.message().trim()))
            }
        }
    }

    fn new(table: &DeTable<'_>, source: &Arc<Source>) -> Table {
        let mut entries = Vec::new();
        for (key, value) in table {
            let name = key.get_ref().to_string();
            let key = Text { value: name, source: source.clone(), span: key.span() };
            let mut node = Node::new(value, source);
            if ["input", "cases", "let", "model", "limits"].contains(&&*key.value) {
                node.repair();
            }
            entries.push((key, node));
        }
        entries.sort_by_key(|(key, _)| key.span.start);
        Table(entries)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.0.iter().find(|(other, _)| other.value == key).map(|(_, node)| node)
    }

    pub fn text(&self, key: &str) -> Result<Option<&Text>> {
        self.get(key).map(Node::scalar).transpose()
    }

    pub fn string(&self, key: &str) -> Result<Option<String>> {
        Ok(self.text(key)?.map(|text| text.value.clone()))
    }

    pub fn texts(&self, key: &str) -> Result<Vec<&Text>> {
        self.get(key).map_or(Ok(Vec::new()), Node::scalars)
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        match self.get(key) {
            None => Ok(false),
            Some(Node { kind: Kind::Switch(on), .. }) => Ok(*on),
            Some(node) => Err(node.text.error("expected `true` or `false`, without quotes")),
        }
    }

    /// The table under a key, which is empty if the key is missing.
    pub fn table(&self, key: &str) -> Result<&Table> {
        static EMPTY: Table = Table(Vec::new());
        self.get(key).map_or(Ok(&EMPTY), Node::table)
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(other, _)| other.value != key);
    }

    /// Refuses keys but these, since a rule must never be ignored.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        let Some((key, _)) = self.0.iter().find(|(key, _)| !known.contains(&&*key.value)) else {
            return Ok(());
        };
        let error = key.error(format!("unknown key `{}`", excerpt(&key.value)));
        if super::KEYS.contains(&&*key.value) {
            return Err(error.with_help("move it above the first `[table]` of the file"));
        }
        Err(error.suggesting(&key.value, known))
    }

    /// Replaces keys with those of `newer`, going `depth` tables down. An empty list removes one.
    pub fn overlay(&mut self, newer: &Table, depth: usize) {
        for (key, node) in &newer.0 {
            let old = self.0.iter_mut().find(|(other, _)| other.value == key.value);
            match (old.map(|(_, old)| old), &node.kind) {
                (Some(_), Kind::List(items)) if items.is_empty() => self.remove(&key.value),
                (Some(Node { kind: Kind::Table(old), .. }), Kind::Table(new)) if depth > 0 => {
                    old.overlay(new, depth - 1);
                }
                (Some(old), _) => *old = node.clone(),
                (None, _) => self.0.push((key.clone(), node.clone())),
            }
        }
    }
}
