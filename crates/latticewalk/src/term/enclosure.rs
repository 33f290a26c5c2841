//! A rectangle outside which a condition is false.
//!
//! What a comparison demands of one side is handed down to its parts, given the bounds on the others,
//! until it reaches a coordinate. So `x>=0 and y>=0 and x+y<=4` gives `x<=4`.

use super::grid::{FARTHEST, Rectangle};
use super::interval::{Bounds, Interval};
use super::tree::{Head, Term};
use crate::spec::Operator;

/// One part of a condition can tighten what another gives, so all are looked at this often.
const ROUNDS: usize = 3;

pub(crate) fn enclosure(condition: &Term) -> Rectangle {
    (0..ROUNDS).fold(Rectangle::EVERYTHING, |known, _| where_true(condition, known))
}

fn where_true(condition: &Term, known: Rectangle) -> Rectangle {
    let Some((operator, left, right)) = condition.as_binary() else { return known };
    let Interval { low, high } = Interval::ANYTHING;
    let difference = match operator {
        Operator::And => return where_true(right, where_true(left, known)),
        Operator::Or => return where_true(left, known).join(where_true(right, known)),
        Operator::Less => Interval::new(low, -1),
        Operator::AtMost => Interval::new(low, 0),
        Operator::Greater => Interval::new(1, high),
        Operator::AtLeast => Interval::new(0, high),
        Operator::Equal => Interval::new(0, 0),
        _ => return known,
    };
    where_difference(left, right, difference, known)
}

fn where_difference(left: &Term, right: &Term, wanted: Interval, known: Rectangle) -> Rectangle {
    let known = where_within(left, wanted.plus(Bounds::on(known).of(right)), known);
    where_within(right, Bounds::on(known).of(left).plus(wanted.negated()), known)
}

/// The part of `known` where a term can lie in `wanted`.
fn where_within(term: &Term, wanted: Interval, known: Rectangle) -> Rectangle {
    if known.is_empty() {
        return Rectangle::NOTHING;
    }
    let cut = |limit: i128| limit.clamp((-FARTHEST).into(), FARTHEST.into()) as i64;
    let mut part = Rectangle::EVERYTHING;
    let around_zero = |reach: i128| Interval::new(-reach, reach);
    match (&term.head, &term.arguments[..]) {
        (Head::Row, _) => (part.low.row, part.high.row) = (cut(wanted.low), cut(wanted.high)),
        (Head::Column, _) => {
            (part.low.column, part.high.column) = (cut(wanted.low), cut(wanted.high))
        }
        (Head::Absolute, [inner]) => return where_within(inner, around_zero(wanted.high), known),
        (_, [base, _]) if term.is_square() && wanted.high < Interval::ANYTHING.high => {
            return where_within(base, around_zero(wanted.high.max(0).isqrt()), known);
        }
        (Head::Binary(Operator::Subtract), [left, right]) => {
            return where_difference(left, right, wanted, known);
        }
        (Head::Binary(Operator::Add), [left, right]) => {
            let rest = |other: &Term, known| wanted.plus(Bounds::on(known).of(other).negated());
            let known = where_within(left, rest(right, known), known);
            return where_within(right, rest(left, known), known);
        }
        (Head::Binary(Operator::Max), [left, right]) => {
            let at_most = Interval::new(Interval::ANYTHING.low, wanted.high);
            return where_within(right, at_most, where_within(left, at_most, known));
        }
        (Head::Binary(Operator::Multiply), [left, right]) => {
            let factor = |term: &Term| i32::try_from(term.as_constant()?.to_i64()?).ok();
            let scaled = factor(left).map(|by| (by, right)).or(factor(right).map(|by| (by, left)));
            if let Some((factor, inner)) = scaled.filter(|(factor, _)| *factor != 0) {
                let wanted = if factor < 0 { wanted.negated() } else { wanted };
                // An end that stands for no bound must stay one.
                let divide = |end: i128| match end.abs() < Interval::ANYTHING.high {
                    true => end / i128::from(factor).abs(),
                    false => end,
                };
                let divided = Interval::new(divide(wanted.low), divide(wanted.high));
                return where_within(inner, divided, known);
            }
        }
        _ => {}
    }
    known.intersect(part)
}
