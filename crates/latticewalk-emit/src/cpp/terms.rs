//! Expressions in C++. A name of the input is `v_NAME`, and a block is `a_NAME`.

use latticewalk::Message;
use latticewalk::internal::spec::{Edge, Expression, Fold, Kind, Operator};
use latticewalk_judge::{Error, Formula, Ranges, Result};

use super::code::joined;
use crate::messages;

pub(super) fn unsupported(what: Message) -> Error {
    Error::invalid(messages::cpp_cannot_express(what))
}

pub(super) fn formula(formula: &Formula) -> Result<String> {
    Translator::default().term(&formula.expression)
}

/// The function that tells whether a cell is on an edge.
pub(super) fn edge_test(edge: Edge) -> &'static str {
    match edge {
        Edge::Top => "on_top",
        Edge::Bottom => "on_bottom",
        Edge::Left => "on_left",
        Edge::Right => "on_right",
    }
}

/// A condition: whether `value` is in one of the ranges.
pub(super) fn within(value: &str, ranges: &Ranges) -> Result<String> {
    let between = |(low, high): &(Formula, Formula)| {
        Ok(format!("between({value}, {}, {})", formula(low)?, formula(high)?))
    };
    let conditions = ranges.ends.iter().map(between).collect::<Result<Vec<_>>>()?;
    Ok(format!("({})", joined(&conditions, " || ", "false")))
}

/// Translates expressions about `cell`, the last cell of a walk.
#[derive(Default)]
pub(super) struct Translator {
    pub skips_start: bool,
    /// For each `measures[index]`, inner ones first: its first value, and its value after a cell.
    pub measures: Vec<(&'static str, String)>,
}

impl Translator {
    /// Expressions with commas between them.
    pub fn list<'a>(&mut self, list: impl IntoIterator<Item = &'a Expression>) -> Result<String> {
        Ok(list.into_iter().map(|each| self.term(each)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    pub fn term(&mut self, expression: &Expression) -> Result<String> {
        let arguments = expression.arguments.iter().map(|argument| self.term(argument));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        let all = arguments.join(", ");
        Ok(match &expression.kind {
            Kind::Number(number) => match (number.to_i64(), u64::try_from(number)) {
                (Some(number), _) => format!("Number({number})"),
                (_, Ok(number)) => format!("Number({number}ULL)"),
                _ => return Err(unsupported(messages::cpp_huge_number())),
            },
            Kind::Variable(name) => format!("v_{name}"),
            Kind::Entry(array) => format!("entry(a_{array}, {all})"),
            Kind::Has(array) => format!("Number(has(a_{array}, {{{all}}}))"),
            Kind::Negate => format!("(-{all})"),
            Kind::Not => format!("Number(!{all})"),
            Kind::Binary(operator) => binary(*operator, &arguments[0], &arguments[1]),
            Kind::Absolute => format!("magnitude({all})"),
            Kind::SquareRoot => format!("square_root({all})"),
            Kind::If => format!("({} ? {} : {})", arguments[0], arguments[1], arguments[2]),
            Kind::Rows => "upright(size).first".into(),
            Kind::Columns => "upright(size).second".into(),
            Kind::ValueAt => format!("value_at(Cell({all}))"),
            Kind::CellCount => format!("count_cells([](Cell cell) {{ return {all}; }})"),
            Kind::Value => "value_at(cell)".into(),
            Kind::Row => "upright(cell).first".into(),
            Kind::Column => "upright(cell).second".into(),
            Kind::Previous => "previous_value".into(),
            Kind::RowStep => "upright(last_offset()).first".into(),
            Kind::ColumnStep => "upright(last_offset()).second".into(),
            Kind::Moved => "Number(!taken.empty())".into(),
            Kind::Turn => "turn".into(),
            Kind::Count => self.measure(Fold::Sum, &format!("({all} != 0)"))?,
            Kind::Measure(fold) => self.measure(*fold, &all)?,
        })
    }

    fn measure(&mut self, fold: Fold, each: &str) -> Result<String> {
        let so_far = format!("measures[{}]", self.measures.len());
        self.measures.push(match fold {
            Fold::Sum => ("0", format!("{so_far} + {each}")),
            Fold::Xor => ("0", format!("{so_far} ^ {each}")),
            Fold::Highest | Fold::Lowest if self.skips_start => {
                let name = if fold == Fold::Highest { "highest" } else { "lowest" };
                return Err(unsupported(messages::cpp_skipped_start(name)));
            }
            Fold::Highest => ("-FAR", binary(Operator::Max, &so_far, each)),
            Fold::Lowest => ("FAR", binary(Operator::Min, &so_far, each)),
            Fold::Last => ("0", each.to_owned()),
            Fold::Product => return Err(unsupported(messages::cpp_quoted("product"))),
        });
        Ok(so_far)
    }
}

fn binary(operator: Operator, left: &str, right: &str) -> String {
    let infix = |sign| format!("Number({left} {sign} {right})");
    let call = |function| format!("{function}({left}, {right})");
    match operator {
        Operator::Add => infix("+"),
        Operator::Subtract => infix("-"),
        Operator::Less => infix("<"),
        Operator::AtMost => infix("<="),
        Operator::Greater => infix(">"),
        Operator::AtLeast => infix(">="),
        Operator::Equal => infix("=="),
        Operator::Unequal => infix("!="),
        Operator::And => infix("&&"),
        Operator::Or => infix("||"),
        Operator::Multiply => call("times"),
        Operator::Divide => call("quotient"),
        Operator::Remainder => call("residue"),
        Operator::Power => call("power"),
        Operator::Gcd => call("divisor"),
        Operator::Min => call("std::min<Number>"),
        Operator::Max => call("std::max<Number>"),
    }
}
