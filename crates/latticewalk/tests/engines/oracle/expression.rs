//! Expressions, evaluated on explicit paths. `None` is a missing value.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::case::Case;
use super::rules::Visit;
use super::syntax::{Node, parse};

/// The array that cases call `list`.
pub const LIST: [i64; 3] = [4, 0, 7];

/// Powers of 2 up to this one pass every machine type, and still cost next to nothing.
pub const LARGEST_EXPONENT: u32 = 130;

const OF_A_STEP: [&str; 9] =
    ["prev", "drow", "dcol", "dx", "dy", "turn", "turns", "reversed", "jumped"];

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub text: String,
    node: Node,
    /// What must be remembered of a path to know how this expression goes on.
    memory: Vec<Node>,
}

impl Expression {
    pub fn new(text: &str) -> Expression {
        let node = parse(text);
        let mut memory = Vec::new();
        node.collect_measures(&mut memory);
        Expression { text: text.to_owned(), node, memory }
    }

    /// Remembers less than every measure: `sum%3` for `sum%3==0`, nothing for an additive objective.
    pub fn remembering(mut self, texts: &[&str]) -> Expression {
        self.memory = texts.iter().map(|text| parse(text)).collect();
        self
    }

    pub fn memory(&self, case: &Case, walk: &[Visit]) -> Vec<Option<BigInt>> {
        self.memory.iter().map(|node| node.value(case, &[walk])).collect()
    }

    /// Cell names mean the last cell of the first walk.
    pub fn value(&self, case: &Case, team: &[&[Visit]]) -> Option<BigInt> {
        self.node.value(case, team)
    }

    /// As a rule or a set: false if any part that `and` joins is, whatever the others lack.
    pub fn truth(&self, case: &Case, walk: &[Visit]) -> Option<bool> {
        self.node.truth(case, walk)
    }

    pub fn may_hold(&self, case: &Case, walk: &[Visit]) -> bool {
        self.truth(case, walk) != Some(false)
    }

    /// Whether it names the last step outside any measure.
    pub fn reads_last_step(&self) -> bool {
        self.node.reads_last_step()
    }

    pub fn names(&self, any_of: &[&str]) -> bool {
        self.node.names(&|name| any_of.contains(&name))
    }
}

impl Node {
    fn truth(&self, case: &Case, walk: &[Visit]) -> Option<bool> {
        match self {
            Node::Apply(name, parts) if name == "and" => {
                match [0, 1].map(|part| parts[part].truth(case, walk)) {
                    [Some(false), _] | [_, Some(false)] => Some(false),
                    [first, second] => first.and(second),
                }
            }
            _ if walk[walk.len() - 1].is_lost && self.names(&|name| case.carries(name)) => None,
            _ => Some(self.value(case, &[walk])? != BigInt::ZERO),
        }
    }

    fn collect_measures(&self, found: &mut Vec<Node>) {
        match self {
            Node::Name(name) if name == "steps" || name == "turns" => found.push(self.clone()),
            Node::Apply(_, arguments) => arguments.iter().for_each(|a| a.collect_measures(found)),
            Node::Measure(_, inner) => {
                found.push(self.clone());
                inner.collect_measures(found);
            }
            _ => {}
        }
    }

    fn reads_last_step(&self) -> bool {
        match self {
            Node::Name(name) => OF_A_STEP.contains(&&**name),
            Node::Apply(_, arguments) => arguments.iter().any(Node::reads_last_step),
            _ => false,
        }
    }

    fn is_constant(&self) -> bool {
        match self {
            Node::Apply(_, arguments) => arguments.iter().all(Node::is_constant),
            other => matches!(other, Node::Number(_)),
        }
    }

    fn looks_at_walker(&self, case: &Case) -> bool {
        match self {
            Node::Number(_) | Node::Distance(_) => false,
            Node::Name(name) => {
                name == "steps" || OF_A_STEP.contains(&&**name) || case.carries(name)
            }
            Node::Apply(_, arguments) => arguments.iter().any(|each| each.looks_at_walker(case)),
            Node::Measure(..) => true,
        }
    }

    fn value(&self, case: &Case, team: &[&[Visit]]) -> Option<BigInt> {
        Some(match self {
            Node::Number(number) => number.clone(),
            Node::Name(name) => named(name, case, team)?.into(),
            Node::Distance(set) => case.distance(set, team[0][team[0].len() - 1].cell).into(),
            Node::Apply(name, arguments) => apply(name, arguments, case, team)?,
            Node::Measure(kind, inner) => {
                let terms = inner.terms(case, team)?.into_iter();
                match kind.as_str() {
                    "sum" => terms.sum(),
                    "count" => terms.filter(|term| *term != BigInt::ZERO).count().into(),
                    "product" => terms.product(),
                    "xor" => terms.fold(BigInt::ZERO, |all, term| all ^ term),
                    "highest" => terms.max().unwrap_or_default(),
                    _ => terms.min().unwrap_or_default(),
                }
            }
        })
    }

    /// This expression's value at each cell that a measure runs over.
    fn terms(&self, case: &Case, team: &[&[Visit]]) -> Option<Vec<BigInt>> {
        let union = team.len() > 1 && !self.looks_at_walker(case);
        let mut seen = BTreeSet::new();
        let mut terms = Vec::new();
        for walk in team {
            for index in usize::from(case.skip_start)..walk.len() {
                if !union || seen.insert(walk[index].cell) {
                    terms.push(self.value(case, &[&walk[..=index]])?);
                }
            }
        }
        Some(terms)
    }

    /// How an extreme over no cells compares with every number.
    fn empty_extreme(&self, case: &Case, team: &[&[Visit]]) -> Option<Ordering> {
        let empty = case.skip_start && team.iter().all(|walk| walk.len() == 1);
        match self {
            Node::Measure(kind, _) if empty && kind == "highest" => Some(Ordering::Less),
            Node::Measure(kind, _) if empty && kind == "lowest" => Some(Ordering::Greater),
            _ => None,
        }
    }
}

fn named(name: &str, case: &Case, team: &[&[Visit]]) -> Option<i64> {
    let walk = team[0];
    let last = walk[walk.len() - 1];
    let turns = |walk: &&[Visit]| (1..=walk.len()).filter(|&end| case.turns(&walk[..end])).count();
    Some(match name {
        "row" | "x" => last.cell.0,
        "col" | "y" => last.cell.1,
        "rows" => case.oriented(case.extent).0,
        "cols" => case.oriented(case.extent).1,
        "drow" | "dy" => case.oriented(last.offset).0,
        "dcol" | "dx" => case.oriented(last.offset).1,
        "value" => case.value(last.cell),
        "prev" => case.value(walk[walk.len().saturating_sub(2)].cell),
        "turn" => case.turns(walk).into(),
        "reversed" => case.reverses(walk).into(),
        "jumped" => last.jumped.into(),
        "steps" => team.iter().map(|walk| walk.len() as i64 - 1).sum(),
        "turns" => team.iter().map(turns).sum::<usize>() as i64,
        _ => case.carried(name, &last)?,
    })
}

/// The places and the remainders of the rows that begin with the other arguments.
fn rows_beginning<'a>(
    arguments: &[Node],
    case: &'a Case,
    team: &[&[Visit]],
) -> Option<impl Iterator<Item = (usize, &'a [i64])> + use<'a>> {
    let is_named = |name: &str| matches!(&arguments[0], Node::Name(own) if own == name);
    let (_, rows) = case.arrays.iter().find(|(name, _)| is_named(name)).unwrap();
    let small = |argument: &Node| Some(i64::try_from(argument.value(case, team)?).unwrap());
    let beginning: Vec<i64> = arguments[1..].iter().map(small).collect::<Option<_>>()?;
    let rows = rows.iter().enumerate();
    Some(rows.filter_map(move |(place, row)| Some((place, row.strip_prefix(&beginning[..])?))))
}

fn apply(name: &str, arguments: &[Node], case: &Case, team: &[&[Visit]]) -> Option<BigInt> {
    let argument = |index: usize| arguments[index].value(case, team);
    let truth = |index: usize| Some(argument(index)? != BigInt::ZERO);
    let small = |index: usize| Some(i64::try_from(argument(index)?.max(i64::MIN.into())).unwrap());
    let order = || {
        let extreme = match arguments {
            [measure, other] if other.is_constant() => measure.empty_extreme(case, team),
            [other, measure] if other.is_constant() => {
                measure.empty_extreme(case, team).map(Ordering::reverse)
            }
            _ => None,
        };
        extreme.or_else(|| Some(argument(0)?.cmp(&argument(1)?)))
    };
    let remainder = || {
        let modulus = BigInt::from(argument(1)?.magnitude().clone());
        (modulus != BigInt::ZERO).then_some(())?;
        Some((argument(0)? % &modulus + &modulus) % &modulus)
    };
    Some(match name {
        "+" => argument(0)? + argument(1)?,
        "-" => argument(0)? - argument(1)?,
        "*" => argument(0)? * argument(1)?,
        "/" => (argument(0)? - remainder()?) / argument(1)?,
        "%" => remainder()?,
        "^" => {
            let (base, exponent) = (argument(0)?, u64::try_from(small(1)?).ok()?);
            // A long power has a value, so it must not pass for a missing one, nor be waited for.
            assert!(exponent <= LARGEST_EXPONENT.into(), "a power too long in\n{}", case.command());
            base.pow(exponent as u32)
        }
        "<" => order()?.is_lt().into(),
        "<=" => order()?.is_le().into(),
        ">" => order()?.is_gt().into(),
        ">=" => order()?.is_ge().into(),
        "==" => order()?.is_eq().into(),
        "!=" => order()?.is_ne().into(),
        "and" => (truth(0)? && truth(1)?).into(),
        "or" => (truth(0)? || truth(1)?).into(),
        "not" => (!truth(0)?).into(),
        "abs" => argument(0)?.magnitude().clone().into(),
        "isqrt" => argument(0).filter(|number| *number >= BigInt::ZERO)?.sqrt(),
        "list" => (*LIST.get(usize::try_from(argument(0)?).ok()?)?).into(),
        "bit" => argument(0)?.bit(u64::try_from(argument(1)?).ok()?).into(),
        "bitand" => argument(0)? & argument(1)?,
        "bitor" => argument(0)? | argument(1)?,
        "bitxor" => argument(0)? ^ argument(1)?,
        "has" => rows_beginning(arguments, case, team)?.next().is_some().into(),
        "index" => {
            rows_beginning(arguments, case, team)?.next().map_or(-1, |row| row.0 as i64).into()
        }
        "bits" => rows_beginning(arguments, case, team)?
            .filter(|(_, rest)| rest[0] >= 0)
            .fold(BigInt::ZERO, |all, (_, rest)| all | BigInt::from(1) << rest[0]),
        "min" => argument(0)?.min(argument(1)?),
        "max" => argument(0)?.max(argument(1)?),
        "if" => argument(if truth(0)? { 1 } else { 2 })?,
        "at" if case.exists((small(0)?, small(1)?)) => case.value((small(0)?, small(1)?)).into(),
        "at" => BigInt::ZERO,
        "cells" => {
            let holds = |&cell: &_| arguments[0].truth(case, &[Visit::start(cell)]).unwrap();
            case.cells().into_iter().filter(holds).count().into()
        }
        _ => panic!("the oracle does not know `{name}`"),
    })
}
