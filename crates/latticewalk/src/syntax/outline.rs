//! Clauses as plain trees, for a sibling crate that writes them in another language.

use super::Clause;
use super::expression::Operator;
use super::expression::{self, Kind, Node, Span, whole};
use super::lexer::Cursor;
use super::moves::Base;
use super::set::Shape;
use crate::Integer;
use crate::error::Result;

/// An expression.
#[derive(Clone, Debug)]
pub enum Term {
    /// A number, or a character's code.
    Number(Integer),
    /// A bare name.
    Name(String),
    /// A function, or an operator by its usual symbol or word. Negation is `0-x`.
    Call(String, Vec<Term>),
    /// An entry of an array.
    Index(String, Vec<Term>),
}

/// The ends of a range, either of which may be left out.
pub type Ends = [Option<Term>; 2];

/// One member of a union of cells.
#[derive(Clone, Debug)]
pub enum Cells {
    /// A range of each coordinate.
    Rectangle([Ends; 2]),
    /// A piece and its cell.
    Piece(String, [Term; 2]),
    /// A condition, or a bare name such as `top`.
    Condition(Term),
}

/// One entry of a list of moves.
#[derive(Clone, Debug)]
pub enum Offsets {
    /// Letters, or a piece.
    Word(String),
    /// A range of each coordinate.
    Ranges([Ends; 2]),
}

/// Parses an expression.
pub fn term(text: &str) -> Result<Term> {
    expression::parse(&Clause::new("", text)).map(|node| term_of(&node))
}

/// Parses a range.
pub fn ends(text: &str) -> Result<Ends> {
    whole(Cursor::new(&Clause::new("", text))?, Cursor::range).map(|span| ends_of(&span))
}

/// Parses a set of cells.
pub fn cells(text: &str) -> Result<Vec<Cells>> {
    let shapes = whole(Cursor::new(&Clause::new("", text))?, Cursor::set)?.shapes;
    let cells = shapes.into_iter().map(|shape| match shape {
        Shape::Rectangle(first, second) => Cells::Rectangle([ends_of(&first), ends_of(&second)]),
        Shape::Piece { name, at, .. } => Cells::Piece(name, [term_of(&at.0), term_of(&at.1)]),
        Shape::Condition(node) => Cells::Condition(term_of(&node)),
    });
    Ok(cells.collect())
}

/// Parses moves, each with the lengths of its slide if it is one.
pub fn moves(text: &str) -> Result<Vec<(Offsets, Option<Ends>)>> {
    let moves = whole(Cursor::new(&Clause::new("", text))?, Cursor::moves)?;
    let moves = moves.into_iter().map(|entry| {
        let offsets = match entry.base {
            Base::Word(word) => Offsets::Word(word),
            Base::Offsets(pair) => Offsets::Ranges([ends_of(&pair.0), ends_of(&pair.1)]),
        };
        (offsets, entry.slide.as_ref().map(ends_of))
    });
    Ok(moves.collect())
}

fn ends_of(span: &Span) -> Ends {
    [span.low.as_ref().map(term_of), span.high.as_ref().map(term_of)]
}

fn term_of(node: &Node) -> Term {
    let children: Vec<Term> = node.children.iter().map(term_of).collect();
    match &node.kind {
        Kind::Number(number) => Term::Number(number.clone()),
        Kind::Character(character) => Term::Number(u32::from(*character).into()),
        Kind::Name(name) => Term::Name(name.clone()),
        Kind::Negate => Term::Call(
            "-".into(),
            [Term::Number(Integer::ZERO)].into_iter().chain(children).collect(),
        ),
        Kind::Not => Term::Call("not".into(), children),
        Kind::Binary(operator) => Term::Call(symbol(*operator).into(), children),
        Kind::Call(name) => Term::Call(name.clone(), children),
        Kind::Index(name) => Term::Index(name.clone(), children),
    }
}

fn symbol(operator: Operator) -> &'static str {
    expression::OPERATORS.iter().find(|entry| entry.1 == operator).map_or("", |entry| entry.0)
}
