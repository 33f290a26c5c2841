//! The rules of one input, before they are compiled.

use super::heading::MoveRules;
use crate::error::Result;
use crate::spec::{Clause, When};
use crate::term::{Moment, Term, World};

/// A condition and the clause that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub term: Term,
    pub when: When,
    pub clause: Clause,
}

impl Rule {
    /// The objective of a question that has none.
    pub fn nothing() -> Rule {
        Rule { term: Term::constant(0), when: When::AtTheEnd, clause: Clause::new("of", "0") }
    }

    /// `allow` is the one kind of rule that does not look at the start.
    pub fn applies(&self, moment: &Moment) -> bool {
        moment.moved || self.when != When::EachStep
    }
}

/// The first of these rules that is broken.
#[inline]
pub(crate) fn first_broken<'a>(
    rules: &'a [Rule],
    world: &World,
    moment: &Moment,
) -> Result<Option<&'a Clause>> {
    for rule in rules {
        if rule.applies(moment)
            && !rule.term.holds(world, moment).map_err(|error| error.at(rule.clause.whole()))?
        {
            return Ok(Some(&rule.clause));
        }
    }
    Ok(None)
}

/// The rules as they were stated.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    /// In the order that they are tested, so those for the end come last.
    pub rules: Vec<Rule>,
    pub moves: MoveRules,
    pub skip_start: bool,
    pub objective: Rule,
    pub maximise: bool,
}
