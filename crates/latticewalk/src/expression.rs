//! Numbers over variables alone, for limits, sizes and the like.
#![allow(missing_docs)]
use crate::Integer;
use crate::error::Result;
use crate::spec::{self, Scope};
use crate::syntax::Clause;
use crate::syntax::expression::{Kind, Node, parse, whole};
use crate::syntax::lexer::Cursor;
use crate::variables::Variables;

#[derive(Clone, Debug)]
pub struct Expression(Clause, Node);

impl Expression {
    pub fn parse(key: &'static str, text: &str) -> Result<Expression> {
        let clause = Clause::new(key, text);
        Ok(Expression(clause.clone(), parse(&clause)?))
    }

    pub fn parse_range(key: &'static str, text: &str) -> Result<(Expression, Expression)> {
        let clause = Clause::new(key, text);
        let range = whole(Cursor::new(&clause)?, Cursor::range)?;
        let ends = range.low.zip(range.high);
        let (low, high) = ends.ok_or_else(|| clause.reject(crate::messages::open_range()))?;
        Ok((Expression::parse(key, &text[low.span])?, Expression::parse(key, &text[high.span])?))
    }

    pub fn evaluate(&self, variables: &Variables) -> Result<Integer> {
        spec::Expression::parse(self.0.key, &self.0.text, &Scope::of(variables))?
            .evaluate(variables)
    }

    pub fn names(&self) -> Vec<&str> {
        let (mut names, mut waiting) = (Vec::new(), vec![&self.1]);
        while let Some(node) = waiting.pop() {
            waiting.extend(node.children.iter().rev());
            if let Kind::Name(name) | Kind::Index(name) = &node.kind
                && name != "true"
                && name != "false"
            {
                names.push(name.as_str());
            }
        }
        names
    }
}
