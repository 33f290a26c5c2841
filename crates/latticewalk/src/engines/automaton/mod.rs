//! The rules' transition function as a table, so that a state is a cell and one small number.
//!
//! Cells that the rules cannot tell apart form a class, and the table is filled by calling the
//! ordinary transition function on one cell of each. It has a column for each move and each way to
//! choose, so to an engine a choice is only one more move.

mod classes;

use classes::{Price, Reading, classify};
use foldhash::HashMap;

use super::costs::{narrow, step_reach};
use super::messages::*;
use super::{Decline, decline_if};
use crate::addresses::is_addressable;
use crate::limits::{Limits, Watch};
use crate::model::Model;
use crate::rules::Picked;
use crate::term::{CellFunction, Head, Point, Term};
use crate::terrain::Step;
use crate::{Error, Integer, Result};

/// The entries that are filled when the states are known to be few enough, and when that is a gamble.
const LARGEST_TABLE: f64 = 1.2e7;
const LARGEST_TRIAL: f64 = 3e5;
const MOST_PICKS: f64 = 256.0;

/// A way to begin a path.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub cell: Point,
    pub state: usize,
    pub cost: i64,
    /// Its place in the menu.
    pub pick: usize,
}

/// What history makes a step cost.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Toll {
    pub base: i64,
    pub slope: i64,
}

impl Toll {
    /// Of a state, on a cell of this [weight](Automaton::weight). Only the total is proven to fit.
    #[inline(always)]
    pub fn of(tolls: &[Toll], state: usize, weight: i64) -> i64 {
        tolls.get(state).map_or(0, |toll| toll.base.wrapping_add(toll.slope.wrapping_mul(weight)))
    }
}

/// The next state and the cost, unless the step is refused.
type Transition = Option<(u32, Toll)>;

#[derive(Default)]
pub(super) struct Automaton {
    /// The number of states. It is also the state that a refused step leads to.
    pub states: usize,
    pub classes: usize,
    /// Each move, and then all jumps as one, has a column for each of `picks` places in a menu.
    pub columns: usize,
    pub picks: usize,
    /// What a toll's slope is multiplied by, unless all slopes are 0.
    pub weight: Option<CellFunction>,
    /// For each cell, or empty if there is one class.
    class_of: Vec<u16>,
    looks_back: bool,
    next: Vec<u32>,
    /// Empty if history costs nothing.
    tolls: Vec<Toll>,
    /// Where the rules look back, the class of the state's cell comes last.
    registers: Vec<Vec<i64>>,
    numbers: HashMap<Vec<i64>, u32>,
}

/// Whether a term reads anything about a step that its move's direction does not tell.
pub(super) fn reads_more_than_the_move(model: &Model, term: &Term) -> bool {
    let slides = model.terrain.has_slides();
    term.mentions(&|head| head.looks_back() || slides && head.is_offset())
}

pub(super) fn reads_the_cell(term: &Term) -> bool {
    term.mentions(&|head| head.is_position() || *head == Head::Value)
}

impl Automaton {
    pub fn new(model: &Model, limits: &Limits) -> Result<Automaton, Decline> {
        let (Reading { features, price, looks_back }, watch) =
            (Reading::of(model)?, limits.watch());
        decline_if(step_reach(model) > 1e17, step_outgrows_word())?;
        decline_if(model.rules.most_picks() > MOST_PICKS, too_many_rule_states())?;
        let (class_of, examples) = classify(model, &features, &watch)?;
        let (classes, picks) = (examples.len(), model.rules.most_picks() as usize);
        let columns =
            picks * (model.terrain.moves.len() + usize::from(!model.terrain.jumps.is_empty()));
        // The transitions of the first state are kept whatever their number.
        let row_bytes = classes as f64 * columns as f64 * size_of::<Transition>() as f64;
        decline_if(!is_addressable(2.0 * row_bytes), too_many_rule_states())?;
        let mut automaton =
            Automaton { classes, columns, picks, class_of, looks_back, ..Automaton::default() };
        let by_state = automaton.explore(model, &examples, price.as_ref(), &watch);
        let by_state =
            by_state.map_err(|_| rule_fails_somewhere())?.ok_or_else(too_many_rule_states)?;
        Ok(automaton.tabulated(&by_state, price))
    }

    /// The states that are worth exploring before giving up.
    fn most_states(&self, model: &Model) -> usize {
        let row = (self.classes * self.columns).max(1);
        let affordable = (100.0 * model.grid().area()).min(LARGEST_TABLE);
        let before = if self.looks_back { self.classes } else { 1 };
        let is_safe = super::states::remembered(model) * before as f64 * row as f64 <= affordable;
        let entries = if is_safe { LARGEST_TABLE } else { affordable.clamp(2e3, LARGEST_TRIAL) };
        (entries as usize / row).max(1)
    }

    /// Breadth first, and no deeper than a path is long. Gives each state's transitions in a row.
    fn explore(
        &mut self,
        model: &Model,
        examples: &[Point],
        price: Option<&Price>,
        watch: &Watch,
    ) -> Result<Option<Vec<Transition>>> {
        let (rules, world, most) = (&model.rules, model.world(), self.most_states(model));
        for (class, &to) in examples.iter().enumerate() {
            for picked in rules.menu(world, to, None, &rules.initial())?.picks() {
                let mut registers = self.initial(model, class);
                if rules.update(world, to, None, &picked, &mut registers)?.is_ok() {
                    self.number(&registers);
                }
            }
        }
        let jump = (!model.terrain.jumps.is_empty()).then_some((Point::ZERO, true));
        let moves = model.terrain.units().map(|unit| (unit, false)).chain(jump).enumerate();
        let onto = |(class, &to)| {
            moves
                .clone()
                .map(move |(index, (offset, jumped))| (class, Step { to, offset, index, jumped }))
        };
        let steps = examples.iter().enumerate().flat_map(onto);
        let (mut transitions, mut registers, mut layer) = (Vec::new(), Vec::new(), 0..0);
        let mut steps_left = model.longest_path();
        while layer.end < self.registers.len() && steps_left > 0.0 {
            layer = layer.end..self.registers.len();
            for before in layer.clone() {
                let from = examples[if self.looks_back {
                    self.registers[before][rules.width()] as usize
                } else {
                    0
                }];
                for (class, step) in steps.clone() {
                    let menu = rules.menu(world, from, Some(&step), &self.registers[before])?;
                    for picked in menu.picks().take(self.picks) {
                        registers.clone_from(&self.registers[before]);
                        registers[rules.width()..].fill(class as i64);
                        let toll = take(model, price, (from, &step), &picked, &mut registers)?;
                        transitions.push(toll.map(|toll| (self.number(&registers), toll)));
                    }
                    transitions.extend((menu.len..self.picks).map(|_| None));
                    watch.pass(100.0 * self.picks as f64)?;
                }
                if self.registers.len() > most {
                    return Ok(None);
                }
            }
            steps_left -= 1.0;
        }
        Ok(Some(transitions))
    }

    fn initial(&self, model: &Model, class: usize) -> Vec<i64> {
        let mut registers = model.rules.initial();
        registers.extend(self.looks_back.then_some(class as i64));
        registers
    }

    /// Lays the transitions out by class and column, so that a cell's states are neighbours.
    fn tabulated(self, by_state: &[Transition], price: Option<Price>) -> Automaton {
        let (states, row) = (self.registers.len(), self.classes * self.columns);
        let entries = (0..row)
            .flat_map(|column| (0..states).map(move |state| state * row + column))
            .map(|entry| by_state.get(entry).copied().flatten());
        let next = entries.clone().map(|entry| entry.map_or(states as u32, |(next, _)| next));
        let tolls = entries.map(|entry| entry.map_or(Toll::default(), |(_, toll)| toll));
        let tolls = if price.is_some() { tolls.collect() } else { Vec::new() };
        Automaton {
            states,
            next: next.collect(),
            tolls,
            weight: price.and_then(|price| price.weight),
            ..self
        }
    }

    fn number(&mut self, registers: &[i64]) -> u32 {
        self.numbers.get(registers).copied().unwrap_or_else(|| {
            self.numbers.insert(registers.to_vec(), self.registers.len() as u32);
            self.registers.push(registers.to_vec());
            self.registers.len() as u32 - 1
        })
    }

    /// The class of the cell with this index.
    #[inline]
    pub fn class(&self, index: usize) -> usize {
        self.class_of.get(index).map_or(0, |&class| class.into())
    }

    /// Whether every cell has the same transitions at the same tolls.
    pub fn is_even(&self) -> bool {
        self.classes == 1 && self.weight.is_none()
    }

    /// The weight of an open cell.
    #[inline]
    pub fn weight_of(&self, model: &Model, cell: Point) -> Result<i64> {
        self.weight.as_ref().map_or(Ok(0), |weight| weight.at(model.world(), cell).map(narrow))
    }

    /// The columns of a step, in the order of paths.
    #[inline]
    pub fn columns_of(&self, step: &Step) -> std::ops::Range<usize> {
        let first = if step.jumped { self.columns - self.picks } else { step.index * self.picks };
        first..first + self.picks
    }

    /// For each state, where a column leads on a cell of this class, and what that costs if anything.
    #[inline]
    pub fn transitions(&self, class: usize, column: usize) -> (&[u32], &[Toll]) {
        let first = class.wrapping_mul(self.columns).wrapping_add(column).wrapping_mul(self.states);
        let span = first..first.wrapping_add(self.states);
        (&self.next[span.clone()], self.tolls.get(span).unwrap_or(&[]))
    }

    /// The numbers behind a place in the menu of a start, or of a step from a cell in a state.
    pub fn picked(
        &self,
        model: &Model,
        from: Point,
        step: Option<(&Step, usize)>,
        pick: usize,
    ) -> Result<Picked> {
        let (rules, world) = (&model.rules, model.world());
        let menu = match step {
            Some((step, state)) => rules.menu(world, from, Some(step), &self.registers[state]),
            None => rules.menu(world, from, None, &rules.initial()),
        };
        Ok(menu?.pick(pick))
    }

    pub fn memory(&self) -> f64 {
        (2 * self.class_of.len() + 4 * self.next.len() + 16 * self.tolls.len() + 200 * self.states)
            as f64
    }

    /// The lone walker's starts, in order.
    pub fn starts(&self, model: &Model) -> Result<Vec<Start>> {
        let (rules, world, mut starts) = (&model.rules, model.world(), Vec::new());
        for cell in model.walkers[0].from.open_cells(&model.terrain)? {
            let initial = self.initial(model, self.class(model.grid().index(cell)));
            for (pick, picked) in rules.menu(world, cell, None, &initial)?.picks().enumerate() {
                let mut registers = initial.clone();
                let Ok(moment) = rules.enter(world, cell, None, &picked, &mut registers)? else {
                    continue;
                };
                let pay = || rules.objective.pay(world, &moment, true, &mut []);
                let cost = if rules.measures(&moment) { narrow(pay()?) } else { 0 };
                let state = self.numbers.get(&registers).map(|&state| state as usize);
                starts.extend(state.map(|state| Start { cell, state, cost, pick }));
            }
        }
        Ok(starts)
    }

    /// The cost of ending in each state, where that is the same on every goal. An engine that starts
    /// from the goal meets states that no path reaches, so it must not report that ending there fails.
    pub fn shared_endings(&self, model: &Model) -> Result<Option<Vec<Option<i64>>>, Decline> {
        let required = model.rules.require.iter().map(|rule| &rule.term);
        let mut terms = required.chain([&model.rules.objective.at_end]);
        let goal =
            model.walkers[0].to.single.filter(|&goal| model.terrain.is_closed(goal) == Ok(false));
        if goal.is_none() && terms.clone().any(reads_the_cell) {
            return decline_if(terms.any(Term::may_fail), ending_may_fail()).map(|()| None);
        }
        let word = |cost: Integer| cost.to_i64().filter(|cost| cost.unsigned_abs() < 1 << 60);
        let ending = |state| match self.ending(model, goal.unwrap_or_default(), state) {
            Ok(cost) => cost.map(|cost| word(cost).ok_or_else(sums_outgrow_word)).transpose(),
            Err(_) => Err(ending_fails_somewhere()),
        };
        (0..self.states).map(ending).collect::<Result<_, _>>().map(Some)
    }

    /// The cost of ending on a goal in this state, if the rules allow it.
    pub fn ending(&self, model: &Model, goal: Point, state: usize) -> Result<Option<Integer>> {
        let (rules, world, registers) = (&model.rules, model.world(), &self.registers[state]);
        let may_end = rules.finish(world, 0, goal, registers)?.is_none();
        may_end.then(|| model.end_cost(goal, registers)).transpose()
    }
}

/// Takes a step in the registers, and gives what their history makes it cost, unless it is refused.
fn take(
    model: &Model,
    price: Option<&Price>,
    (from, step): (Point, &Step),
    picked: &[i64],
    registers: &mut [i64],
) -> Result<Option<Toll>> {
    let (rules, world) = (&model.rules, model.world());
    let Ok(moment) = rules.update(world, from, Some(step), picked, registers)? else {
        return Ok(None);
    };
    let Some(Price { base, slope, .. }) = price else { return Ok(Some(Toll::default())) };
    let word = |term| {
        let cost = rules.objective.cost_of(Some(term), world, &moment)?;
        cost.to_i64().ok_or_else(|| Error::too_large(step_outgrows_word()))
    };
    Ok(Some(Toll { base: word(base)?, slope: word(slope)? }))
}
