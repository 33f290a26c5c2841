//! Problems that are answered through simpler ones, whichever engine solves those.

use dashu_int::UBig;

use crate::engines::Solution;
use crate::error::{Error, Result};
use crate::limits::Watch;
use crate::model::{Model, Purpose, Statement};
use crate::numbers::paced_product;
use crate::rules::Rule;
use crate::spec::{Features, Fold, Needs, Operator, When};
use crate::term::{Caption, Head, Term};
use crate::{Integer, Message, Outcome, Question, messages};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    /// Walkers that cannot affect each other are solved one at a time.
    Independent,
    /// The best `highest` or `lowest` is found by bisection on "is there a path this good?".
    Bottleneck,
}

type Solve<'a> = &'a mut dyn FnMut(&Model) -> Result<Solution>;

impl Reduction {
    pub fn of(model: &Model) -> Option<Reduction> {
        let objective = &model.rules.objective;
        if model.purpose != Purpose::Answer || !model.features.are_within(Features::CLASSIC) {
            return None;
        }
        if model.is_team()
            && !model.never_overlap
            && objective.per_cell.is_none()
            && objective.at_end.needs() == Needs::Nothing
        {
            return Some(Reduction::Independent);
        }
        let term = &model.conditions.objective.term;
        let is_extreme = matches!(term.head, Head::Measure(Fold::Highest | Fold::Lowest, _));
        // A path with no measured cell has no extreme to compare.
        let may_be_empty =
            model.rules.skip_start && model.lone_ends().is_none_or(|(start, goal)| start == goal);
        (is_extreme
            && !model.is_team()
            && !may_be_empty
            && model.rules.bounds.of(term).reach() < 1e20)
            .then_some(Reduction::Bottleneck)
    }

    pub fn describe(self) -> Message {
        match self {
            Reduction::Independent => messages::solved_apart(),
            Reduction::Bottleneck => messages::solved_by_bisection(),
        }
    }

    /// One of the simpler problems, for the plan.
    pub fn sample(self, model: &Model) -> Result<Model> {
        match self {
            Reduction::Independent => alone(model, 0, None),
            Reduction::Bottleneck => at_least_as_good(
                model,
                model.rules.bounds.of(&model.conditions.objective.term).high,
                false,
            ),
        }
    }

    pub fn solve(self, model: &Model, solve: Solve) -> Result<Solution> {
        match self {
            Reduction::Independent => independent(model, solve),
            Reduction::Bottleneck => bottleneck(model, solve),
        }
    }
}

fn alone(model: &Model, walker: usize, modulus: Option<Integer>) -> Result<Model> {
    model.changed(|statement| {
        statement.walkers = vec![statement.walkers[walker].clone()];
        statement.modulus = modulus;
    })
}

fn independent(model: &Model, solve: Solve) -> Result<Solution> {
    let firsts: Vec<usize> = model
        .walkers
        .iter()
        .map(|walker| model.walkers.iter().position(|other| other == walker).unwrap_or(0))
        .collect();
    let mut groups = Vec::new();
    for first in (0..firsts.len()).filter(|&walker| firsts[walker] == walker) {
        let size = firsts.iter().filter(|&&other| other == first).count();
        // Dividing by size! later needs the count modulo that much more. Beside an infinite count
        // only a true zero matters, so there it must be exact.
        let modulus = model
            .modulus
            .as_ref()
            .filter(|_| model.longest_path().is_finite())
            .map(|modulus| modulus * &factorial(size));
        groups.push((first, size, solve(&alone(model, first, modulus)?)?));
    }
    let sets = |count: fn(&Solution) -> Option<&Outcome>| -> Result<Outcome> {
        let counts = || {
            groups
                .iter()
                .map(|(_, size, solution)| (*size, count(solution).and_then(Outcome::value)))
        };
        if counts().any(|(_, count)| count.is_none())
            && !counts().any(|(_, count)| count == Some(&Integer::ZERO))
        {
            return Ok(Outcome::Infinite);
        }
        let bits: f64 =
            counts().map(|(size, count)| size as f64 * count.map_or(0, Integer::bits) as f64).sum();
        if bits * std::f64::consts::LOG10_2 > model.world().limits.digits as f64 {
            return Err(Error::too_large(messages::team_count_too_long()));
        }
        let (mut product, watch) = (Integer::ONE, model.world().limits.watch());
        for (size, count) in counts().filter_map(|(size, count)| Some((size, count?))) {
            product = product * multisets(count, size, &watch)?;
        }
        Ok(Outcome::Value(product.reduced(model.modulus.as_ref())))
    };
    if model.question == Question::Count {
        return Ok(Solution::of(sets(|solution| Some(&solution.outcome))?));
    }
    for verdict in [Outcome::Impossible, Outcome::Unbounded] {
        if groups.iter().any(|(.., solution)| solution.outcome == verdict) {
            return Ok(Solution::of(verdict));
        }
    }
    let own = |first: &usize| {
        groups.iter().find(|(other, ..)| other == first).map(|(.., solution)| solution)
    };
    // Each walker's value includes the objective's constant, which the team pays once.
    let constant = model.rules.objective.signed(model.rules.objective.end_cost(
        model.world(),
        Default::default(),
        &[],
    )?);
    let values = firsts.iter().filter_map(|first| own(first)?.outcome.value());
    let value = values.fold(constant.clone(), |total, value| &total + value - constant.clone());
    Ok(Solution {
        paths: firsts.iter().filter_map(|first| own(first)?.paths.first().cloned()).collect(),
        ties: model.ties.then(|| sets(|solution| solution.ties.as_ref())).transpose()?,
        ..Solution::of(if model.question == Question::Find {
            Outcome::Found
        } else {
            Outcome::Value(value)
        })
    })
}

fn factorial(count: usize) -> Integer {
    Integer::from_unsigned((1..=count).map(UBig::from).product())
}

/// The ways to pick `size` of `count` things, with repeats and without order.
fn multisets(count: &Integer, size: usize, watch: &Watch) -> Result<Integer> {
    let factors = (0..size).map(|more| count.magnitude() + more).collect();
    let rising = paced_product(factors, |work| watch.pass(work))?;
    Ok(Integer::from_unsigned(rising / factorial(size).magnitude()))
}

/// The paths whose extreme is `threshold` or better, all of them equally good.
fn at_least_as_good(model: &Model, threshold: i128, is_final: bool) -> Result<Model> {
    let Rule { term, clause, .. } = &model.conditions.objective;
    let maximise = model.conditions.maximise;
    let good = Term::binary(
        if maximise { Operator::AtLeast } else { Operator::AtMost },
        term.arguments[0].clone(),
        Term::constant(threshold),
    );
    let (when, term) = if matches!(term.head, Head::Measure(Fold::Highest, _)) != maximise {
        (if model.conditions.skip_start { When::EachStep } else { When::EachCell }, good)
    } else {
        let count = Term::measure(Fold::Sum, Caption::plain(&clause.text), good);
        (When::AtTheEnd, Term::binary(Operator::Greater, count, Term::constant(0)))
    };
    model.changed(|statement: &mut Statement| {
        statement.features = statement.features | when.into();
        let conditions = &mut statement.conditions;
        // The threshold comes after the rules that may guard its term.
        let place = conditions
            .rules
            .partition_point(|rule| (rule.when == When::AtTheEnd) <= (when == When::AtTheEnd));
        conditions.rules.insert(place, Rule { term, when, clause: clause.clone() });
        conditions.objective = Rule::nothing();
        statement.path &= is_final;
        statement.ties &= is_final;
    })
}

fn bottleneck(model: &Model, solve: Solve) -> Result<Solution> {
    let bounds = model.rules.bounds.of(&model.conditions.objective.term);
    let (mut reached, mut beyond) = if model.conditions.maximise {
        (bounds.low, bounds.high + 1)
    } else {
        (bounds.high, bounds.low - 1)
    };
    while (reached - beyond).abs() > 1 {
        let middle = beyond + (reached - beyond) / 2;
        match solve(&at_least_as_good(model, middle, false)?)?.outcome {
            Outcome::Impossible => beyond = middle,
            _ => reached = middle,
        }
    }
    let solution = solve(&at_least_as_good(model, reached, true)?)?;
    Ok(if solution.outcome == Outcome::Impossible {
        solution
    } else {
        Solution { outcome: Outcome::Value(reached.into()), ..solution }
    })
}
