//! A term of the cell alone, evaluated for a stretch of a row at once in machine words.
//!
//! The tree is walked once for the row, and not once for each cell. Both branches of an `if` are
//! evaluated, so whatever overflows or lacks a value sends the caller to the exact evaluation.

use super::grid::{Grid, point};
use super::tree::{Head, Term};
use crate::spec::Operator;

pub(super) fn fill(
    term: &Term,
    grid: &Grid,
    row: i64,
    first: i64,
    results: &mut [i64],
) -> Option<()> {
    let length = results.len();
    let argument = |index: usize| {
        let mut numbers = vec![0; length];
        fill(&term.arguments[index], grid, row, first, &mut numbers).map(|()| numbers)
    };
    let (written_row, first_column) = (row + grid.origin.row, first + grid.origin.column);
    match (&term.head, &term.arguments[..]) {
        (Head::Constant(number), _) => results.fill(number.to_i64()?),
        (Head::Value, _) => grid.fill_values(row, first, results),
        (Head::Row, _) => results.fill(written_row),
        (Head::Column, _) => {
            results.iter_mut().zip(first_column..).for_each(|(result, at)| *result = at)
        }
        (Head::Distance(distances), _) => {
            let distances = &distances[grid.index(point(row, first))..];
            results.iter_mut().zip(distances).for_each(|(result, &far)| *result = far.into());
        }
        (Head::Binary(operator), [left, Term { head: Head::Constant(right), .. }]) => {
            fill(left, grid, row, first, results)?;
            combine(*operator, results, std::iter::repeat(right.to_i64()?))?;
        }
        (Head::Binary(operator), [left, _]) => {
            fill(left, grid, row, first, results)?;
            combine(*operator, results, argument(1)?.into_iter())?;
        }
        (Head::Absolute, [inner]) => {
            fill(inner, grid, row, first, results)?;
            each(results, std::iter::repeat(0), |number, _| number.checked_abs())?;
        }
        (Head::If, [_, _, otherwise]) => {
            fill(otherwise, grid, row, first, results)?;
            for (result, (holds, then)) in
                results.iter_mut().zip(argument(0)?.into_iter().zip(argument(1)?))
            {
                *result = if holds != 0 { then } else { *result };
            }
        }
        (Head::Has(array) | Head::Index(array), [one, other])
            if (&one.head, &other.head) == (&Head::Row, &Head::Column) =>
        {
            let is_index = matches!(term.head, Head::Index(_));
            results.fill(-i64::from(is_index));
            for &place in array.beginning_with(&[written_row]) {
                let listed = &array.rows[place];
                let at = listed
                    .get(1)
                    .and_then(|column| usize::try_from(column.checked_sub(first_column)?).ok());
                match at.and_then(|at| results.get_mut(at)) {
                    Some(result) if is_index => *result = (*result as u64).min(place as u64) as i64,
                    Some(result) => *result |= i64::from(listed.len() == 2),
                    None => {}
                }
            }
        }
        (Head::Lookup(array), [_, _]) => {
            for (result, (row, column)) in
                results.iter_mut().zip(argument(0)?.into_iter().zip(argument(1)?))
            {
                *result = array.entry(&[row, column])?;
            }
        }
        _ => return None,
    }
    Some(())
}

fn combine(operator: Operator, left: &mut [i64], right: impl Iterator<Item = i64>) -> Option<()> {
    match operator {
        Operator::Add => each(left, right, i64::checked_add),
        Operator::Subtract => each(left, right, i64::checked_sub),
        Operator::Multiply => each(left, right, i64::checked_mul),
        Operator::Divide => each(left, right, i64::checked_div_euclid),
        Operator::Remainder => each(left, right, i64::checked_rem_euclid),
        Operator::Less => each(left, right, |a, b| Some((a < b).into())),
        Operator::AtMost => each(left, right, |a, b| Some((a <= b).into())),
        Operator::Greater => each(left, right, |a, b| Some((a > b).into())),
        Operator::AtLeast => each(left, right, |a, b| Some((a >= b).into())),
        Operator::Equal => each(left, right, |a, b| Some((a == b).into())),
        Operator::Unequal => each(left, right, |a, b| Some((a != b).into())),
        Operator::And => each(left, right, |a, b| Some(((a != 0) & (b != 0)).into())),
        Operator::Or => each(left, right, |a, b| Some(((a != 0) | (b != 0)).into())),
        Operator::Min => each(left, right, |a, b| Some(a.min(b))),
        Operator::Max => each(left, right, |a, b| Some(a.max(b))),
        _ => None,
    }
}

#[inline(always)]
fn each(
    left: &mut [i64],
    right: impl Iterator<Item = i64>,
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Option<()> {
    let mut has_values = true;
    for (left, right) in left.iter_mut().zip(right) {
        let result = operation(*left, right);
        has_values &= result.is_some();
        *left = result.unwrap_or(0);
    }
    has_values.then_some(())
}
