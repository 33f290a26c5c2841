//! The rules' transition function as a table, so that a state is a cell and one small number.
//!
//! Cells that the rules cannot tell apart form a class, and the table is filled by calling the
//! ordinary transition function on one cell of each.

use foldhash::HashMap;

use super::costs::{narrow, step_reach};
use super::{Decline, decline_if};
use crate::Integer;
use crate::board::with_values;
use crate::error::Result;
use crate::model::{CellFunction, Head, Model, Moment, Needs, Point, Step, Term, point};

/// The entries that are filled when the states are known to be few enough, and when that is a gamble.
const LARGEST_TABLE: f64 = 1.2e7;
const LARGEST_TRIAL: f64 = 3e5;
const TOO_MANY: &str = "the rules have too many states to tabulate";
const FAILS: &str = "a rule cannot be evaluated on every cell";

/// The next state and the cost, unless the step is refused.
type Transition = Option<(u32, i64)>;

pub(super) struct Automaton {
    /// The number of states. It is also the state that a refused step leads to.
    pub states: usize,
    pub classes: usize,
    moves: usize,
    /// For each cell, or empty if there is one class.
    class_of: Vec<u16>,
    next: Vec<u32>,
    /// What history makes a step cost, or empty if nothing.
    costs: Vec<i64>,
    registers: Vec<Vec<i64>>,
    numbers: HashMap<Vec<i64>, u32>,
}

/// Whether a term reads anything about a step that its move's direction does not tell.
pub(super) fn reads_more_than_the_move(model: &Model, term: &Term) -> bool {
    let slides = model.terrain.has_slides();
    term.mentions(&|head| {
        *head == Head::Previous || slides && matches!(head, Head::RowStep | Head::ColumnStep)
    })
}

impl Automaton {
    pub fn new(model: &Model) -> Result<Automaton, Decline> {
        let rules = &model.rules;
        let terms = rules
            .trackers
            .iter()
            .map(|(tracker, _)| &tracker.term)
            .chain(rules.guards.iter().map(|rule| &rule.term))
            .chain(&rules.objective.by_history);
        decline_if(
            rules.heading.sees_length
                || terms.clone().any(|term| reads_more_than_the_move(model, term)),
            "a rule remembers more than the cell and the move tell",
        )?;
        decline_if(step_reach(model) > 1e17, "a step's cost may not fit a machine word")?;
        let mut features = Vec::new();
        terms.for_each(|term| collect_features(term, &mut features));
        let (class_of, examples) = classify(model, &features)?;

        let moves = model.terrain.moves.len();
        let row = (examples.len() * moves).max(1);
        let expected =
            super::states::factors(model).iter().map(|(states, _)| states).product::<f64>()
                * row as f64;
        let affordable = (100.0 * model.grid().area()).min(LARGEST_TABLE);
        let most = if expected <= affordable {
            LARGEST_TABLE
        } else {
            affordable.clamp(2e3, LARGEST_TRIAL)
        } as usize
            / row;
        let mut automaton = Automaton {
            states: 0,
            classes: examples.len(),
            moves,
            class_of,
            next: Vec::new(),
            costs: Vec::new(),
            registers: Vec::new(),
            numbers: HashMap::default(),
        };
        let by_state =
            automaton.explore(model, &examples, most.max(1)).map_err(|_| FAILS)?.ok_or(TOO_MANY)?;
        let states = automaton.registers.len();
        let entries = || {
            (0..examples.len() * moves)
                .flat_map(|column| (0..states).map(move |state| state * row + column))
                .map(|entry| by_state.get(entry).copied().flatten())
        };
        automaton.next =
            entries().map(|entry| entry.map_or(states as u32, |(next, _)| next)).collect();
        if rules.objective.by_history.is_some() {
            automaton.costs = entries().map(|entry| entry.map_or(0, |(_, cost)| cost)).collect();
        }
        Ok(Automaton { states, ..automaton })
    }

    /// Breadth first, and no deeper than a path is long. Gives each state's transitions in a row.
    fn explore(
        &mut self,
        model: &Model,
        examples: &[Point],
        most: usize,
    ) -> Result<Option<Vec<Transition>>> {
        let (rules, world) = (&model.rules, model.world());
        for &cell in examples {
            let mut registers = rules.initial();
            if rules.update(world, cell, None, &mut registers)?.is_ok() {
                self.number(&registers);
            }
        }
        let (mut transitions, mut registers, mut state) = (Vec::new(), Vec::new(), 0);
        let mut steps_left = model.longest_path();
        while state < self.registers.len() && steps_left > 0.0 {
            let layer = state..self.registers.len();
            state = layer.end;
            for before in layer {
                for (&to, (index, each)) in examples.iter().flat_map(|to| {
                    model.terrain.moves.iter().enumerate().map(move |each| (to, each))
                }) {
                    registers.clone_from(&self.registers[before]);
                    let cost = match rules.update(
                        world,
                        to,
                        Some(&Step { to, offset: each.unit, index }),
                        &mut registers,
                    )? {
                        Ok(moment) => Some(narrow(rules.objective.cost_of(
                            rules.objective.by_history.as_ref(),
                            world,
                            &moment,
                        )?)),
                        Err(_) => None,
                    };
                    transitions.push(cost.map(|cost| (self.number(&registers), cost)));
                }
                if self.registers.len() > most {
                    return Ok(None);
                }
            }
            steps_left -= 1.0;
        }
        Ok(Some(transitions))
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

    /// For each state, where a move onto a cell of this class leads, and what that costs if anything.
    #[inline]
    pub fn transitions(&self, class: usize, index: usize) -> (&[u32], &[i64]) {
        let first = class.wrapping_mul(self.moves).wrapping_add(index).wrapping_mul(self.states);
        let span = first..first.wrapping_add(self.states);
        (&self.next[span.clone()], self.costs.get(span).unwrap_or(&[]))
    }

    pub fn memory(&self) -> f64 {
        (2 * self.class_of.len() + 4 * self.next.len() + 8 * self.costs.len() + 200 * self.states)
            as f64
    }

    /// The lone walker's starts, in order, each with its state and cost.
    pub fn starts(&self, model: &Model) -> Result<Vec<(Point, usize, i64)>> {
        let (rules, world, mut starts) = (&model.rules, model.world(), Vec::new());
        for cell in model.walkers[0].from.open_cells(&model.terrain)? {
            let mut registers = rules.initial();
            if let Ok(moment) = rules.enter(world, cell, None, &mut registers)? {
                let cost = if rules.measures(&moment) {
                    narrow(rules.objective.pay(world, &moment, true, &mut [])?)
                } else {
                    0
                };
                starts.extend(
                    self.numbers.get(&registers).map(|&state| (cell, state as usize, cost)),
                );
            }
        }
        Ok(starts)
    }

    /// The cost of ending in each state, where that is the same on every goal. An engine that starts
    /// from the goal meets states that no path reaches, so it must not report that ending there fails.
    pub fn shared_endings(&self, model: &Model) -> Result<Option<Vec<Option<i64>>>, Decline> {
        let terms = || {
            model.rules.require.iter().map(|rule| &rule.term).chain([&model.rules.objective.at_end])
        };
        let goal =
            model.walkers[0].to.single.filter(|&goal| model.terrain.is_closed(goal) == Ok(false));
        if goal.is_none()
            && terms().any(|term| {
                term.mentions(&|head| matches!(head, Head::Row | Head::Column | Head::Value))
            })
        {
            return decline_if(terms().any(|term| term.may_fail()), "ending may fail to evaluate")
                .map(|()| None);
        }
        let ending = |state| match self.ending(model, goal.unwrap_or_default(), state) {
            Ok(None) => Ok(None),
            Ok(Some(cost)) => cost
                .to_i64()
                .filter(|cost| cost.unsigned_abs() < 1 << 60)
                .map(Some)
                .ok_or(Decline::from("sums may not fit a machine word")),
            Err(_) => Err("ending fails to evaluate in some state".into()),
        };
        (0..self.states).map(ending).collect::<Result<_, _>>().map(Some)
    }

    /// The cost of ending on a goal in this state, if the rules allow it.
    pub fn ending(&self, model: &Model, goal: Point, state: usize) -> Result<Option<Integer>> {
        let (rules, world, registers) = (&model.rules, model.world(), &self.registers[state]);
        rules
            .finish(world, goal, registers)?
            .is_none()
            .then(|| rules.objective.end_cost(world, goal, registers))
            .transpose()
    }
}

/// The largest parts of a term that depend on the cell alone.
fn collect_features(term: &Term, features: &mut Vec<CellFunction>) {
    match term.needs() {
        Needs::Nothing => {}
        Needs::Value | Needs::Cell if features.iter().any(|known| known.term == *term) => {}
        Needs::Value | Needs::Cell => features.push(CellFunction::new(term.clone())),
        _ => term.arguments.iter().for_each(|argument| collect_features(argument, features)),
    }
}

/// Each open cell's class, and one cell of each class.
fn classify(model: &Model, features: &[CellFunction]) -> Result<(Vec<u16>, Vec<Point>), Decline> {
    let (grid, world) = (model.grid(), model.world());
    if features.is_empty() {
        return Ok((Vec::new(), vec![Point::ZERO]));
    }
    let by_value =
        grid.dense().filter(|_| features.iter().all(|feature| feature.by_value(world).is_some()));
    decline_if(
        grid.area() > if by_value.is_some() { 2e8 } else { 2e7 },
        "the board is too large to classify its cells",
    )?;
    let closed = model.terrain.closed_bits().map_err(|_| FAILS)?;
    let (mut classes, mut examples, mut key) =
        (HashMap::<Vec<Integer>, u16>::default(), Vec::new(), Vec::new());
    let mut classify_one = |cell: Point| -> Result<u16, Decline> {
        key.clear();
        for feature in features {
            key.push(feature.term.evaluate(world, &Moment::at(cell)).map_err(|_| FAILS)?);
        }
        if let Some(&class) = classes.get(&key) {
            return Ok(class);
        }
        decline_if(examples.len() >= usize::from(u16::MAX), TOO_MANY)?;
        examples.push(cell);
        Ok(*classes.entry(key.clone()).or_insert(examples.len() as u16 - 1))
    };
    let mut class_of = vec![0; grid.area() as usize];
    let mut known =
        vec![u16::MAX; by_value.map_or(0, |dense| (dense.highest - dense.lowest + 1) as usize)];
    for (row, classes) in class_of.chunks_mut(grid.columns as usize).enumerate() {
        let is_open = |column: usize| closed.is_none_or(|closed| !closed.get(row, column));
        let cell = |column: usize| point(row as i64, column as i64);
        let Some(dense) = by_value else {
            for column in (0..classes.len()).filter(|&column| is_open(column)) {
                classes[column] = classify_one(cell(column))?;
            }
            continue;
        };
        with_values!(&dense.values, cells => for (column, (class, &value)) in classes.iter_mut().zip(&cells[grid.row_span(dense, row as i64)]).enumerate() {
            let known = &mut known[i64::from(value).wrapping_sub(dense.lowest) as usize];
            if *known == u16::MAX {
                if !is_open(column) {
                    continue;
                }
                *known = classify_one(cell(column))?;
            }
            *class = *known;
        });
    }
    decline_if(examples.is_empty(), "every cell is closed").map(|()| (class_of, examples))
}
