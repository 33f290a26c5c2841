//! Chooses an engine: the cheapest that applies and can be afforded.

use std::fmt;

use crate::engines::{Decline, Offer, Solution, states};
use crate::error::{Error, Result};
use crate::limits::{Cost, Limits, Meter, bytes, roughly};
use crate::model::Model;
use crate::{Engine, ErrorKind, Question};

/// The work that is spent to learn whether a loose estimate is far too high. Closed cells alone
/// seldom make it so, and get half.
const TRIAL_WORK: u64 = 200_000_000;
/// Rules often reach only a part of the states that they could. An estimate that counts them all and
/// is within this factor of the limits is simply run.
const BENEFIT_OF_THE_DOUBT: f64 = 4.0;

/// Which engine a solver would use, and why. It displays as a line for each engine.
#[derive(Clone, Debug)]
pub struct Plan {
    engine: Engine,
    lines: Vec<String>,
}

impl Plan {
    /// The chosen engine.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// What it displays as, a message for each line.
    pub fn lines(&self) -> Vec<crate::Message> {
        self.to_string().lines().map(Into::into).collect()
    }

    pub(crate) fn remark(&mut self, line: String) {
        self.lines.insert(0, line);
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "engine: {}", self.engine)?;
        self.lines.iter().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

/// An engine's method and cost, or its reason to decline.
type Assessment = (Engine, Result<(String, Cost), Decline>);

pub(crate) struct Choice<'m> {
    pub engine: Engine,
    pub offer: Offer<'m>,
    others: Vec<Assessment>,
}

pub(crate) fn choose<'m>(
    model: &'m Model,
    limits: &Limits,
    forced: Option<Engine>,
) -> Result<Choice<'m>> {
    let engines = forced.as_ref().map_or(Engine::ALL, std::slice::from_ref);
    let offers: Vec<_> =
        engines.iter().map(|&engine| (engine, engine.offer(model, limits))).collect();
    let others: Vec<_> = offers
        .iter()
        .map(|(engine, offer)| {
            (
                *engine,
                offer
                    .as_ref()
                    .map(|offer| (offer.method.clone(), offer.cost))
                    .map_err(|reason| *reason),
            )
        })
        .collect();
    // Past the limits, an offer that may turn out cheaper beats one that cannot.
    let merit = |engine: Engine, offer: &Offer| {
        (
            limits.excess(&offer.cost) > 1.0 && !offer.loose,
            limits.excess(&offer.cost) > 1.0,
            engine == Engine::Search,
            offer.cost.work,
        )
    };
    let offered = offers.into_iter().filter_map(|(engine, offer)| Some((engine, offer.ok()?)));
    match offered.min_by(|one, other| {
        merit(one.0, &one.1)
            .partial_cmp(&merit(other.0, &other.1))
            .unwrap_or(std::cmp::Ordering::Equal)
    }) {
        Some((engine, offer)) => Ok(Choice { engine, offer, others }),
        None => Err(nothing_applies(model, forced, &others)),
    }
}

fn nothing_applies(model: &Model, forced: Option<Engine>, offers: &[Assessment]) -> Error {
    let reason = |wanted: Engine| {
        offers
            .iter()
            .find(|(engine, _)| *engine == wanted)
            .and_then(|(_, offer)| offer.as_ref().err().copied())
            .unwrap_or("")
    };
    match forced {
        Some(engine) => {
            Error::invalid(format!("the {engine} engine does not apply: {}", reason(engine)))
        }
        None => Error::too_large(format!(
            "no engine can afford this: {}, and {}",
            reason(Engine::States),
            reason(Engine::Search)
        ))
        .with_help(advice(model)),
    }
}

impl Choice<'_> {
    pub fn plan(&self) -> Plan {
        let line = |(engine, offer): &Assessment| match offer {
            Ok((method, cost)) => {
                let verdict = if *engine == self.engine { "chosen" } else { "could" };
                format!(
                    "{engine:<8} {verdict}: {method}; up to {} operations and {}",
                    roughly(cost.work),
                    bytes(cost.memory)
                )
            }
            Err(reason) => format!("{engine:<8} no: {reason}"),
        };
        Plan { engine: self.engine, lines: self.others.iter().map(line).collect() }
    }

    pub fn run(self, model: &Model, limits: &Limits) -> Result<Solution> {
        let Choice { engine, offer, others } = self;
        let offered =
            others.iter().filter_map(|(engine, offer)| Some((*engine, offer.as_ref().ok()?.1)));
        let cheapest = offered
            .filter(|(other, _)| *other != Engine::Search)
            .min_by(|one, other| limits.excess(&one.1).total_cmp(&limits.excess(&other.1)));
        within_limits(model, limits, (engine, offer.cost), offer.loose, cheapest, offer.run)
    }
}

/// Runs a job if its estimate is affordable. A loose estimate that is not gets a short trial first.
/// A refusal quotes `cheapest`, since that is the cost to beat.
pub(crate) fn within_limits<T>(
    model: &Model,
    limits: &Limits,
    (engine, cost): (Engine, Cost),
    loose: bool,
    cheapest: Option<(Engine, Cost)>,
    job: impl FnOnce(&Meter) -> Result<T>,
) -> Result<T> {
    let (quoted_engine, quoted) =
        cheapest.filter(|(_, cost)| limits.excess(cost) > 1.0).unwrap_or((engine, cost));
    let refuse = || limits.afford(&quoted, &format!("the {quoted_engine} engine would need up to"));
    let excess = limits.excess(&cost);
    let (doubt, trial) = match model.rules.trackers.is_empty() {
        true => (1.0, TRIAL_WORK / 2),
        false => (BENEFIT_OF_THE_DOUBT, TRIAL_WORK),
    };
    let is_trial = loose && excess > doubt && engine != Engine::Search && limits.work.is_none();
    let result = if is_trial {
        job(&Meter::new(&Limits { work: Some(trial), ..limits.clone() }, engine, None)).map_err(
            |error| match refuse() {
                Err(refusal) if error.kind() == ErrorKind::TooLarge && error.place().is_none() => {
                    refusal.with_help(format!(
                        "{}; or give --max-work to try regardless of the estimate",
                        advice(model)
                    ))
                }
                _ => error,
            },
        )
    } else if loose {
        job(&Meter::new(limits, engine, None))
    } else if excess > 1.0 {
        refuse().and_then(|()| job(&Meter::new(limits, engine, None)))
    } else {
        job(&Meter::new(limits, engine, Some(cost.work)))
    };
    result.map_err(|error| {
        if error.kind() == ErrorKind::TooLarge && error.help().is_none() {
            error.with_help(advice(model))
        } else {
            error
        }
    })
}

/// What would make the problem cheaper.
fn advice(model: &Model) -> String {
    if model.is_team() && model.longest_path().is_infinite() {
        return "a team whose moves can cycle needs --no-revisit, or a limit on steps as in --require 'steps<=20'".to_owned();
    }
    let mut ways = Vec::new();
    if let Some((states, name)) = states::factors(model)
        .into_iter()
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .filter(|(states, _)| *states > 8.0)
    {
        ways.push(format!(
            "limit {name} or take it modulo a number (it has {} values at a cell)",
            roughly(states)
        ));
    }
    if model.longest_path().is_infinite() && !model.rules.is_memoryless() {
        ways.push("limit the steps, as in --require 'steps<=20'".to_owned());
    }
    if model.must_track_visits {
        ways.push("drop --no-revisit or use moves that cannot return".to_owned());
    }
    if model.is_team() {
        ways.push("use fewer walkers".to_owned());
    }
    if model.question == Question::Count && model.modulus.is_none() && !model.must_track_visits {
        ways.push("count with --mod".to_owned());
    }
    if model.path || model.ties {
        ways.push("ask for the value alone".to_owned());
    }
    ways.push("use a smaller board".to_owned());
    format!("to make it cheaper, {}", ways.join(", or "))
}
