//! Text with placeholders: `Case {case}: {value}`.

use latticewalk::internal::Variables;

use crate::error::Result;
use crate::file::Text;
use crate::formula::{Formula, character, split_outside};

const WIDEST: usize = 1000;

#[derive(Clone, Debug)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Literal(String),
    Number(Formula, Form),
    /// `path`, `moves` or `table`.
    Part(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Padded on the left to this width.
    Right(usize),
    Left(usize),
    Character,
    /// The first coordinate is this letter.
    Letter(char),
}

impl Template {
    /// Parses a template whose placeholders are `parts` and expressions of the `known` names.
    pub fn parse(text: &Text, known: &[&str], parts: &[&'static str]) -> Result<Template> {
        let (mut pieces, mut literal, mut rest) = (Vec::new(), String::new(), text.value.as_str());
        while let Some(brace) = rest.find(['{', '}']) {
            literal += &rest[..brace];
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                literal += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let Some((inside, after)) =
                rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
            else {
                let error = text.part(&rest[..1]).error("this brace has no partner");
                return Err(error.with_help("double a brace to print it"));
            };
            if !literal.is_empty() {
                pieces.push(Piece::Literal(std::mem::take(&mut literal)));
            }
            pieces.push(match parts.iter().find(|&&part| part == inside.trim()) {
                Some(part) => Piece::Part(part),
                None => number(&text.part(inside), known)?,
            });
            rest = after;
        }
        literal += rest;
        pieces.extend((!literal.is_empty()).then_some(Piece::Literal(literal)));
        Ok(Template(pieces))
    }

    /// Whether a placeholder has this name in it.
    pub fn uses(&self, name: &str) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Literal(_) => false,
            Piece::Number(formula, _) => formula.uses(name),
            Piece::Part(part) => *part == name,
        })
    }

    /// Appends the text to `out`. `origin` is the coordinate that the first letter stands for.
    pub fn render(
        &self,
        out: &mut String,
        variables: &Variables,
        origin: i64,
        part: &dyn Fn(&str, &mut String) -> Result<()>,
    ) -> Result<()> {
        for piece in &self.0 {
            match piece {
                Piece::Literal(text) => *out += text,
                Piece::Part(name) => part(name, out)?,
                Piece::Number(formula, Form::Right(width)) => {
                    *out += &format!("{:>width$}", formula.evaluate(variables)?.to_string());
                }
                Piece::Number(formula, Form::Left(width)) => {
                    *out += &format!("{:<width$}", formula.evaluate(variables)?.to_string());
                }
                Piece::Number(formula, Form::Character) => {
                    out.push(character(formula.clamped(variables)?));
                }
                Piece::Number(formula, Form::Letter(first)) => {
                    let index = formula.clamped(variables)?.saturating_sub(origin);
                    if !(0..26).contains(&index) {
                        return Err(formula
                            .text
                            .error("the board is too large for letters to name"));
                    }
                    out.push(character(*first as i64 + index));
                }
            }
        }
        Ok(())
    }
}

fn number(text: &Text, known: &[&str]) -> Result<Piece> {
    let parts = split_outside(&text.value, ":");
    let width = |digits: &str| {
        digits.parse().ok().filter(|&width| width <= WIDEST && !digits.starts_with('0'))
    };
    let form = match parts[1..] {
        [] => Some(Form::Right(0)),
        ["c"] => Some(Form::Character),
        ["A"] => Some(Form::Letter('A')),
        ["a"] => Some(Form::Letter('a')),
        [form] => match form.strip_prefix('<') {
            Some(digits) => width(digits).map(Form::Left),
            None => width(form.trim_start_matches('>')).map(Form::Right),
        },
        _ => None,
    };
    let form =
        form.ok_or_else(|| text.error("after `:`, expected a width (`5`, `<5`), `c`, `A` or `a`"))?;
    Ok(Piece::Number(Formula::parse(&text.part(parts[0]), known)?, form))
}
