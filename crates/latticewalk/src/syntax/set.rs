//! The grammar of sets of cells.

use std::ops::Range;

use super::expression::{Node, Span};
use super::lexer::{Cursor, Token};
use crate::{Result, messages};

pub(crate) struct SetSyntax {
    pub shapes: Vec<Shape>,
    pub span: Range<usize>,
}

/// One member of a union.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Rectangle(Span, Span),
    Piece {
        name: String,
        span: Range<usize>,
        at: (Node, Node),
    },
    /// A condition, or a bare name such as `top`.
    Condition(Node),
}

impl Cursor<'_> {
    pub fn set(&mut self) -> Result<SetSyntax> {
        let start = self.span().start;
        let mut shapes = vec![self.shape()?];
        while self.take(";") {
            shapes.push(self.shape()?);
        }
        Ok(SetSyntax { shapes, span: self.span_from(start) })
    }

    /// `FROM:TO`, where either side may be empty.
    pub fn walker(&mut self) -> Result<[Option<SetSyntax>; 2]> {
        let from = if self.is_at(":") { None } else { Some(self.set()?) };
        if !self.take(":") {
            return Err(self.expected(messages::a_colon()));
        }
        Ok([from, if self.is_at("") { None } else { Some(self.set()?) }])
    }

    pub fn bracketed_pair(&mut self) -> Result<(Span, Span)> {
        self.expect("(")?;
        let first = self.range()?;
        self.expect(",")?;
        let second = self.range()?;
        self.expect(")")?;
        Ok((first, second))
    }

    fn shape(&mut self) -> Result<Shape> {
        let span = self.span();
        let (Token::Name(name), Token::Symbol("@")) = (self.peek().clone(), self.peek_ahead(1))
        else {
            return self.cells();
        };
        self.advance();
        self.advance();
        let start = self.span().start;
        match self.cells()? {
            Shape::Rectangle(
                Span { low: Some(first), is_range: false, .. },
                Span { low: Some(second), is_range: false, .. },
            ) => Ok(Shape::Piece { name, span, at: (first, second) }),
            _ => Err(self.clause.part(self.span_from(start)).reject(messages::piece_needs_cell())),
        }
    }

    fn cells(&mut self) -> Result<Shape> {
        let position = self.position;
        if let Ok((first, second)) = self.bracketed_pair() {
            return Ok(Shape::Rectangle(first, second));
        }
        self.position = position;
        let first = self.range()?;
        if self.take(",") {
            return Ok(Shape::Rectangle(first, self.range()?));
        }
        match first {
            Span { low: Some(node), is_range: false, .. } => Ok(Shape::Condition(node)),
            _ => Err(self.expected(messages::a_second_coordinate())),
        }
    }
}
