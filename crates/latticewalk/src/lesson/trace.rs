//! The table of the states engine, with what each entry was computed from.
//!
//! Every number here is read off that engine's own graph and results, so a lesson cannot disagree
//! with an answer, and an ordinary solve records nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engines::{outcome_of, states};
use crate::error::Result;
use crate::graph::{Best, Counts, Distance, Graph};
use crate::limits::{Limits, Meter};
use crate::model::{Model, Purpose, Window};
use crate::rules::Forgetting;
use crate::solve::{check_countable, publish};
use crate::space::stride;
use crate::spec::Instance;
use crate::term::Point;
use crate::{Answer, Cell, Engine, ErrorKind, Integer, Outcome, Question, Solver};

/// A filled table.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The answer, with its paths unless it is a count.
    pub answer: Answer,
    /// For `find`, which is filled from the goal: an entry is the number of steps left, it reads its
    /// successors, and its winner is its next step.
    pub backward: bool,
    /// What an entry's state holds besides the walkers' cells.
    pub dimensions: Vec<Dimension>,
    /// In the order that they are written.
    pub entries: Vec<Entry>,
    /// The entries that end a path, with what ending there adds.
    pub goals: Vec<(usize, Integer)>,
    /// The entries along the answer's paths.
    pub route: Vec<usize>,
}

/// One thing that a walker remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct Dimension {
    /// Whose it is. A team's own measures are the first walker's.
    pub walker: usize,
    /// What it is.
    pub kind: DimensionKind,
}

/// The meaning of a number in a state.
#[derive(Clone, Debug, PartialEq)]
pub enum DimensionKind {
    /// An index into these directions of the last step. `None` is no step, or one that no rule cares about.
    Heading(Vec<Option<(i64, i64)>>),
    /// The steps in the current straight run.
    Run,
    /// A measure of the path so far.
    Measure {
        /// Such as `count(value<0)`.
        text: String,
        /// The condition, if it is a plain count of cells.
        counted: Option<String>,
        /// Only the residue is kept.
        modulus: Option<Integer>,
        /// Values from here on are merged.
        cap: Option<Integer>,
    },
    /// Bookkeeping.
    Other,
}

/// One state and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// One for each walker.
    pub cells: Vec<Cell>,
    /// One for each dimension.
    pub state: Vec<Integer>,
    /// The count or the best value of the paths that lead here.
    pub value: Outcome,
    /// What a start (backward: a goal) is worth before anything is read.
    pub base: Option<Integer>,
    /// The entries that this one is computed from.
    pub reads: Vec<Read>,
    /// The read that gives the best value, unless the base does.
    pub winner: Option<usize>,
}

/// An entry that another one reads.
#[derive(Clone, Debug)]
pub struct Read {
    /// Which entry.
    pub entry: usize,
    /// What the step from it adds.
    pub gain: Integer,
}

impl Instance {
    /// Solves with the states engine and records its table, or gives `None` where there is no
    /// finite table of at most `max_entries`.
    pub fn trace(&self, solver: &Solver, max_entries: usize) -> Result<Option<Trace>> {
        let with_path = self.changed(|spec| spec.path |= spec.question != Question::Count);
        let resolved = solver.resolve(&with_path, Purpose::Lesson, Window::Steps(0))?;
        let model = &resolved.model;
        check_countable(model)?;
        if resolved.horizon.is_some() || states::estimate(model).is_err() {
            return Ok(None);
        }
        let limits = Limits {
            states: Some(max_entries as u64),
            work: Some(1_000_000 + 2000 * max_entries as u64),
            ..solver.limits.clone()
        };
        let meter = Meter::new(&limits, Engine::States, None);
        let record = || {
            let graph = states::explore(model, &meter)?;
            let answer = publish(
                model,
                Engine::States,
                states::answer(model, &graph, &meter)?,
                resolved.notes.clone(),
            )?;
            record(model, &graph, answer, &meter)
        };
        record().or_else(
            |error| if error.kind() == ErrorKind::TooLarge { Ok(None) } else { Err(error) },
        )
    }
}

/// An entry for each node, with reads that name nodes, and a key that says which to write sooner.
struct Filling {
    entries: Vec<Entry>,
    priorities: Vec<Distance>,
    walk: Option<Vec<usize>>,
}

fn record(model: &Model, graph: &Graph, answer: Answer, meter: &Meter) -> Result<Option<Trace>> {
    let dimensions = dimensions(model, graph);
    let blank = |node: usize| Entry {
        cells: (0..model.walkers.len())
            .map(|walker| {
                model.grid().write_cell(Point::unpack(graph.key(node)[walker * stride(model)]))
            })
            .collect(),
        state: dimensions
            .iter()
            .map(|(word, _)| model.world().numbers.decode(graph.key(node)[*word]))
            .collect(),
        value: Outcome::Impossible,
        base: None,
        reads: Vec::new(),
        winner: None,
    };
    let entries: Vec<Entry> = (0..graph.len()).map(blank).collect();
    let acyclic = graph.acyclic_order().count() == graph.len();
    let backward = model.question == Question::Find;
    let Filling { mut entries, priorities, walk } = match backward {
        true if !acyclic => return Ok(None),
        true => fill_backward(graph, entries),
        false => fill_forward(model, graph, entries, acyclic, meter)?,
    };
    if entries.iter().any(|entry| matches!(entry.value, Outcome::Infinite | Outcome::Unbounded)) {
        return Ok(None);
    }
    let order = writing_order(model, graph, &entries, &priorities, acyclic, backward);
    let mut places = vec![0; graph.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    entries
        .iter_mut()
        .flat_map(|entry| &mut entry.reads)
        .for_each(|read| read.entry = places[read.entry]);
    Ok(Some(Trace {
        answer,
        backward,
        dimensions: dimensions.into_iter().map(|(_, dimension)| dimension).collect(),
        entries: order.iter().map(|&node| entries[node].clone()).collect(),
        goals: graph
            .goals
            .iter()
            .map(|(node, cost)| (places[*node], model.rules.objective.signed(cost.clone())))
            .collect(),
        route: walk.into_iter().flatten().map(|node| places[node]).collect(),
    }))
}

fn fill_forward(
    model: &Model,
    graph: &Graph,
    mut entries: Vec<Entry>,
    acyclic: bool,
    meter: &Meter,
) -> Result<Filling> {
    let value = |cost: &Integer| model.rules.objective.signed(cost.clone());
    for node in 0..graph.len() {
        graph.edges(node).for_each(|(target, cost)| {
            entries[target].reads.push(Read { entry: node, gain: value(cost) })
        });
    }
    entries.iter_mut().for_each(|entry| entry.reads.sort_by_key(|read| graph.key(read.entry)));
    if model.question == Question::Count {
        let counts = Counts::new(graph, model.modulus.as_ref(), true, meter)?;
        entries.iter_mut().enumerate().for_each(|(node, entry)| entry.value = counts.total([node]));
        graph.starts.iter().for_each(|(node, _)| entries[*node].base = Some(Integer::ONE));
        return Ok(Filling { entries, priorities: Vec::new(), walk: None });
    }
    let best = Best::new(graph, meter)?;
    let tight = best.best_walks(graph, &best.among(&graph.goals));
    let walk = tight.first_walk();
    graph.starts.iter().for_each(|(node, cost)| entries[*node].base = Some(value(cost)));
    entries
        .iter_mut()
        .zip(&best.distances)
        .for_each(|(entry, distance)| entry.value = outcome_of(model, distance.clone()));
    // Breadth first through the best edges, so that winners never form a loop; the printed path goes first.
    let mut settled = vec![false; graph.len()];
    let mut queue: std::collections::VecDeque<(usize, Option<usize>)> = Default::default();
    let route = walk.as_deref().unwrap_or_default();
    queue.extend(
        route
            .iter()
            .enumerate()
            .map(|(index, &node)| (node, index.checked_sub(1).map(|before| route[before]))),
    );
    queue.extend(tight.starts.iter().map(|(node, _)| (*node, None)));
    while let Some((node, parent)) = queue.pop_front() {
        if !std::mem::replace(&mut settled[node], true) {
            entries[node].winner =
                entries[node].reads.iter().position(|read| Some(read.entry) == parent);
            queue.extend(tight.successors(node).map(|target| (target, Some(node))));
        }
    }
    Ok(Filling { entries, priorities: if acyclic { Vec::new() } else { best.distances }, walk })
}

fn fill_backward(graph: &Graph, mut entries: Vec<Entry>) -> Filling {
    graph.goals.iter().for_each(|(node, _)| entries[*node].base = Some(Integer::ZERO));
    for node in graph.backward_order() {
        let reads: Vec<Read> =
            graph.successors(node).map(|entry| Read { entry, gain: Integer::ONE }).collect();
        let winner = reads
            .iter()
            .position(|read| entries[read.entry].value.value().is_some())
            .filter(|_| entries[node].base.is_none());
        let through = winner
            .and_then(|winner| entries[reads[winner].entry].value.value())
            .map(|left| left + &Integer::ONE);
        let entry = &mut entries[node];
        entry.value = entry.base.clone().or(through).map_or(Outcome::Impossible, Outcome::Value);
        (entry.reads, entry.winner) = (reads, winner);
    }
    Filling { entries, priorities: Vec::new(), walk: graph.first_walk() }
}

/// Each entry after those that it needs, and otherwise as a textbook's loops would go.
fn writing_order(
    model: &Model,
    graph: &Graph,
    entries: &[Entry],
    priorities: &[Distance],
    acyclic: bool,
    backward: bool,
) -> Vec<usize> {
    let moves = || model.terrain.moves.iter().map(|each| each.unit);
    let sign = |axis: fn(Point) -> i64| if moves().all(|unit| axis(unit) <= 0) { -1 } else { 1 };
    let one_way = |axis: fn(Point) -> i64| moves().all(|unit| axis(unit) * sign(axis) >= 0);
    let by_columns = !one_way(|unit| unit.row) && one_way(|unit| unit.column);
    let place = |node: usize| {
        let key = graph.key(node);
        let cell = Point::unpack(key[0]);
        let (row, column) =
            (cell.row * sign(|unit| unit.row), cell.column * sign(|unit| unit.column));
        let heading = model
            .rules
            .heading
            .heading
            .and_then(|register| model.rules.heading.directions[key[1 + register] as usize]);
        let (line, along, against) = match (by_columns, heading.unwrap_or_default()) {
            (true, heading) => {
                (column, row, heading.column == 0 && heading.row * sign(|unit| unit.row) < 0)
            }
            (false, heading) => {
                (row, column, heading.row == 0 && heading.column * sign(|unit| unit.column) < 0)
            }
        };
        let rank = key
            .chunks(stride(model))
            .take(model.walkers.len())
            .map(|own| model.rank(Point::unpack(own[0])))
            .min()
            .filter(|_| model.is_team());
        let turned = if backward { -1 } else { 1 };
        Reverse((
            priorities.get(node),
            rank.map(|rank| rank * i128::from(turned)),
            line * turned,
            against,
            if against { -along } else { along * turned },
            key,
            node,
        ))
    };
    let needs = |entry: &Entry| -> Vec<usize> {
        entry
            .reads
            .iter()
            .enumerate()
            .filter(|(index, _)| acyclic || entry.winner == Some(*index))
            .map(|(_, read)| read.entry)
            .collect()
    };
    let mut waiting: Vec<usize> = entries.iter().map(|entry| needs(entry).len()).collect();
    let mut readers = vec![Vec::new(); entries.len()];
    entries.iter().enumerate().for_each(|(node, entry)| {
        needs(entry).into_iter().for_each(|needed| readers[needed].push(node))
    });
    let mut ready: BinaryHeap<_> =
        (0..entries.len()).filter(|&node| waiting[node] == 0).map(place).collect();
    let mut order = Vec::new();
    while let Some(Reverse((.., node))) = ready.pop() {
        order.push(node);
        for &reader in &readers[node] {
            waiting[reader] -= 1;
            ready.extend((waiting[reader] == 0).then(|| place(reader)));
        }
    }
    order
}

/// Each word of a key that is not a cell, with its meaning. Bookkeeping that never varies is left out.
fn dimensions(model: &Model, graph: &Graph) -> Vec<(usize, Dimension)> {
    let (rules, stride) = (&model.rules, stride(model));
    let measure = |tracker: &crate::rules::Tracker| DimensionKind::Measure {
        text: tracker.caption.text.clone(),
        counted: tracker.caption.counted.clone(),
        modulus: if let Forgetting::Modulo(modulus) = &tracker.forgetting {
            Some(modulus.clone())
        } else {
            None
        },
        cap: if let Forgetting::Cap(cap) = &tracker.forgetting { Some(cap.clone()) } else { None },
    };
    let kind = |register: usize| match rules.trackers.get(register) {
        Some((tracker, _)) => measure(tracker),
        None if Some(register) == rules.heading.heading => DimensionKind::Heading(
            rules
                .heading
                .directions
                .iter()
                .map(|direction| direction.map(|direction| model.grid().write_pair(direction)))
                .collect(),
        ),
        None if Some(register) == rules.heading.run => DimensionKind::Run,
        None => DimensionKind::Other,
    };
    let own =
        (0..model.walkers.len()).flat_map(|walker| (1..stride).map(move |word| (walker, word)));
    let own = own
        .map(|(walker, word)| (walker * stride + word, Dimension { walker, kind: kind(word - 1) }));
    let team = rules.objective.team.iter().enumerate().map(|(index, (tracker, _))| {
        (model.walkers.len() * stride + index, Dimension { walker: 0, kind: measure(tracker) })
    });
    let varies =
        |word: usize| (1..graph.len()).any(|node| graph.key(node)[word] != graph.key(0)[word]);
    own.chain(team)
        .filter(|(word, dimension)| dimension.kind != DimensionKind::Other || varies(*word))
        .collect()
}
