//! Dijkstra's algorithm on the grid itself: a distance for each cell and automaton state, and no edge list.
//!
//! The board has a margin as wide as a move, and closed cells start at distance 0, which nothing
//! improves on. So the inner loop tests neither edges nor walls. Real distances count from 1.

use super::flood::Flood;
use super::layout::{Layout, Unsigned};
use super::{LONGEST_RING, dominance};
use crate::Integer;
use crate::engines::automaton::Automaton;
use crate::engines::costs::{fill_cell_costs, reading_work, step_cost, step_reach};
use crate::engines::queue::{Buckets, Queue, RadixHeap};
use crate::engines::{Bid, Decline, Solution, decline_if, outcome_of};
use crate::error::Result;
use crate::graph::Distance;
use crate::limits::{Cost, Meter};
use crate::model::{Model, Point, Purpose, Step, point};

/// A cell of the padded board and a state.
type Node = (u32, u32);

/// A move that a state allows, on a board where that does not depend on the cell.
#[derive(Clone, Copy)]
struct Edge {
    shift: u32,
    state: u32,
    cost: u64,
}

struct Search<'m, Weight, Length> {
    model: &'m Model,
    automaton: Automaton,
    layout: Layout,
    weights: Vec<Weight>,
    distances: Vec<Length>,
    /// For each state, or `None` where steps must be asked for cell by cell.
    edges: Option<Vec<Vec<Edge>>>,
}

pub(super) fn offer(model: &Model, least_ending: Integer) -> Result<Bid<'_>, Decline> {
    let (grid, objective, bounds) = (model.grid(), &model.rules.objective, &model.rules.bounds);
    decline_if(model.ties, "it does not count ties")?;
    decline_if(
        objective.cell_bounds(bounds).low < 0 || objective.step_bounds(bounds).low < 0,
        "a part of a step can gain",
    )?;
    decline_if(grid.area() > 1e9, "the board is too large")?;
    let automaton = Automaton::new(model)?;
    let (nodes, reach) = (grid.area() * automaton.states as f64, step_reach(model));
    decline_if(nodes > 4e9 || nodes * reach > 4e18, "distances may not fit a machine word")?;
    let mut layout = Layout::new(model);
    if let Some(flood) = Flood::new(model, &automaton, &layout) {
        return Ok(flood.offer(model, automaton));
    }
    layout.steps.take_if(|_| automaton.classes > 1);
    let is_narrow = reach < 256.0 && (nodes + 1.0) * reach < 4.29e9;
    let per_edge = if layout.steps.is_some() { 6.0 } else { 40.0 };
    let table = if model.purpose == Purpose::Table { 64.0 * grid.area() } else { 0.0 };
    let cost = Cost {
        work: nodes * (10.0 + per_edge * model.terrain.branching())
            + grid.area() * reading_work(model),
        memory: if is_narrow { 4.0 * nodes + grid.area() } else { 8.0 * (nodes + grid.area()) }
            + automaton.memory()
            + table
            + if model.path { nodes } else { 0.0 },
        ..Cost::default()
    };
    Ok(Bid::new(
        format!("cheapest first on the grid, with {} states a cell", automaton.states),
        cost,
        move |meter| {
            if is_narrow {
                Search::<u8, u32>::new(model, automaton, layout)?.run(
                    Buckets::new(reach as usize + 1),
                    &least_ending,
                    meter,
                )
            } else if reach < LONGEST_RING as f64 {
                Search::<u64, u64>::new(model, automaton, layout)?.run(
                    Buckets::new(reach as usize + 1),
                    &least_ending,
                    meter,
                )
            } else {
                Search::<u64, u64>::new(model, automaton, layout)?.run(
                    RadixHeap::new(),
                    &least_ending,
                    meter,
                )
            }
        },
    ))
}

impl<'m, Weight: Unsigned, Length: Unsigned> Search<'m, Weight, Length> {
    fn new(model: &'m Model, automaton: Automaton, layout: Layout) -> Result<Self> {
        let (grid, states, columns) =
            (model.grid(), automaton.states, model.grid().columns as usize);
        let weights = vec![Weight::from_bits(0); layout.cells];
        let distances = vec![Length::from_bits(0); layout.cells * states];
        let mut search = Search { model, automaton, layout, weights, distances, edges: None };
        let closed = model.terrain.closed_bits()?;
        for row in 0..grid.rows {
            let first = search.layout.index(point(row, 0)) as usize;
            fill_cell_costs(
                model,
                row,
                0..columns,
                &mut search.weights[first..first + columns],
                |cost| Weight::from_bits(cost as u64),
            )?;
            search.distances[first * states..(first + columns) * states].fill(Length::MAX);
            for column in
                closed.into_iter().flat_map(|closed| closed.ones(row as usize, 0..columns))
            {
                search.distances[(first + column) * states..][..states].fill(Length::from_bits(0));
            }
        }
        if let Some(steps) = &search.layout.steps {
            let from_state = |state| {
                steps
                    .iter()
                    .filter_map(|step| search.edge(Point::ZERO, step, 0, state).transpose())
                    .collect()
            };
            search.edges = Some((0..states).map(from_state).collect::<Result<_>>()?);
        }
        Ok(search)
    }

    #[inline(always)]
    fn slot(&self, (cell, state): Node) -> usize {
        (cell as usize).wrapping_mul(self.automaton.states).wrapping_add(state as usize)
    }

    fn edge(&self, from: Point, step: &Step, class: usize, state: usize) -> Result<Option<Edge>> {
        let (next, costs) = self.automaton.transitions(class, step.index);
        if next[state] as usize == self.automaton.states {
            return Ok(None);
        }
        let (gap, cost) =
            (step.to - from, step_cost(self.model, from, step)? + costs.get(state).unwrap_or(&0));
        Ok(Some(Edge { shift: self.layout.shift(gap), state: next[state], cost: cost as u64 }))
    }

    fn list_edges(
        &self,
        (cell, state): Node,
        steps: &mut Vec<Step>,
        edges: &mut Vec<Edge>,
    ) -> Result<()> {
        edges.clear();
        if let Some(uniform) = &self.edges {
            edges.extend(&uniform[state as usize]);
            return Ok(());
        }
        let from = self.layout.cell(cell);
        self.model.allowed_steps(from, steps)?;
        for step in steps {
            edges.extend(self.edge(
                from,
                step,
                self.automaton.class(self.model.grid().index(step.to)),
                state as usize,
            )?);
        }
        Ok(())
    }

    /// The whole cost of a path that ends in this node at this distance, if it may.
    fn total(&self, (cell, state): Node, distance: u64) -> Result<Distance> {
        let goal = self.layout.cell(cell);
        let ending = if self.model.walkers[0].to.contains(self.model.world(), goal)? {
            self.automaton.ending(self.model, goal, state as usize)?
        } else {
            None
        };
        Ok(ending
            .map_or(Distance::Unreached, |ending| Distance::Finite(ending + (distance - 1).into())))
    }

    fn run(
        mut self,
        mut queue: impl Queue<Node>,
        least_ending: &Integer,
        meter: &Meter,
    ) -> Result<Solution> {
        let (model, states) = (self.model, self.automaton.states);
        let starts: Vec<(Node, u64)> = self
            .automaton
            .starts(model)?
            .into_iter()
            .map(|(cell, state, cost)| ((self.layout.index(cell), state as u32), cost as u64 + 1))
            .collect();
        for &(node, distance) in &starts {
            let slot = self.slot(node);
            self.distances[slot] = Length::from_bits(distance);
            queue.push(distance, node);
        }
        let only_goal = model.walkers[0].to.single.map(|goal| self.layout.index(goal));
        let mut bests =
            vec![
                Distance::Unreached;
                if model.purpose == Purpose::Table { model.grid().area() as usize } else { 0 }
            ];
        let (mut best, mut ends) = (Distance::Unreached, Vec::new());
        let (mut batch, mut steps, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        let betters = dominance::betters(model, &self.automaton);
        while let Some(distance) = queue.take_least(&mut batch) {
            if bests.is_empty()
                && best != Distance::Unreached
                && Distance::Finite(least_ending + &(distance - 1).into()) > best
            {
                break;
            }
            meter.spend(batch.len() as f64 * 30.0)?;
            // Filtering first, without branches, lets the processor fetch many cells at once.
            let mut kept = 0_usize;
            for index in 0..batch.len() {
                let node @ (cell, state) = batch[index];
                let at = |state: u32| self.distances[self.slot((cell, state))].into();
                let beaten = betters[state as usize]
                    .iter()
                    .fold(false, |beaten, &better| beaten | (at(better) < distance));
                batch[kept] = node;
                kept = kept.wrapping_add(usize::from((at(state) == distance) & !beaten));
            }
            batch.truncate(kept);
            for &node in batch.iter().filter(|node| only_goal.is_none_or(|goal| goal == node.0)) {
                let total = self.total(node, distance)?;
                if let Some(own) = bests.get_mut(model.grid().index(self.layout.cell(node.0))) {
                    *own = total.clone().min(own.clone());
                }
                if total < best {
                    (best, ends) = (total.clone(), Vec::new());
                }
                ends.extend(
                    (model.path && total == best && total != Distance::Unreached).then_some(node),
                );
            }
            if let Some(edges) = &self.edges {
                let (weights, distances) = (&self.weights[..], &mut self.distances[..]);
                for &(cell, state) in &batch {
                    relax(
                        cell,
                        distance,
                        &edges[state as usize],
                        weights,
                        distances,
                        states,
                        &mut queue,
                    );
                }
                continue;
            }
            for &node in &batch {
                self.list_edges(node, &mut steps, &mut listed)?;
                meter.spend(30.0 * listed.len() as f64)?;
                relax(
                    node.0,
                    distance,
                    &listed,
                    &self.weights,
                    &mut self.distances,
                    states,
                    &mut queue,
                );
            }
        }
        let paths =
            if ends.is_empty() { Vec::new() } else { vec![self.first_path(&starts, ends)?] };
        Ok(Solution {
            table: bests.into_iter().map(|best| outcome_of(model, best)).collect(),
            ..Solution::best(model, best, paths)
        })
    }

    /// The distance of a path that goes on along an edge. On a closed cell it has no meaning.
    fn through(&self, distance: u64, edge: &Edge, cell: u32) -> u64 {
        distance.wrapping_add(edge.cost).wrapping_add(self.weights[cell as usize].into())
    }

    /// The nodes that lie on a best path, found backwards from its ends. Where steps differ from
    /// cell to cell they cannot be followed backwards, and every node stays a candidate.
    fn candidates(&self, mut pending: Vec<Node>) -> Vec<bool> {
        let mut marks = vec![self.edges.is_none(); self.distances.len()];
        let mut arriving = vec![Vec::new(); self.automaton.states];
        for (state, edges) in self.edges.iter().flatten().enumerate() {
            edges.iter().for_each(|edge| arriving[edge.state as usize].push((state as u32, edge)));
        }
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut marks[self.slot(node)], true) {
                for &(state, edge) in &arriving[node.1 as usize] {
                    let before = (node.0.wrapping_sub(edge.shift), state);
                    let (earlier, own): (u64, u64) = (
                        self.distances[self.slot(before)].into(),
                        self.distances[self.slot(node)].into(),
                    );
                    pending.extend(
                        ((1..=own).contains(&earlier)
                            && self.through(earlier, edge, node.0) == own)
                            .then_some(before),
                    );
                }
            }
        }
        marks
    }

    /// Depth first along the edges that keep a path cheapest, in the order of paths.
    fn first_path(&self, starts: &[(Node, u64)], mut ends: Vec<Node>) -> Result<Vec<Point>> {
        ends.sort_unstable();
        let mut open = self.candidates(ends.clone());
        let mut pending: Vec<_> =
            starts.iter().rev().map(|&(node, distance)| (node, distance, 0)).collect();
        let (mut path, mut steps, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        while let Some((node, distance, depth)) = pending.pop() {
            let is_cheapest = distance > 0 && self.distances[self.slot(node)].into() == distance;
            if !is_cheapest || !std::mem::take(&mut open[self.slot(node)]) {
                continue;
            }
            path.truncate(depth);
            path.push(node.0);
            if ends.binary_search(&node).is_ok() {
                break;
            }
            self.list_edges(node, &mut steps, &mut edges)?;
            for edge in edges.iter().rev() {
                let cell = node.0.wrapping_add(edge.shift);
                pending.push(((cell, edge.state), self.through(distance, edge, cell), depth + 1));
            }
        }
        Ok(path.into_iter().map(|index| self.layout.cell(index)).collect())
    }
}

#[inline(always)]
fn relax<Weight: Unsigned, Length: Unsigned>(
    from: u32,
    distance: u64,
    edges: &[Edge],
    weights: &[Weight],
    distances: &mut [Length],
    states: usize,
    queue: &mut impl Queue<Node>,
) {
    for edge in edges {
        let cell = from.wrapping_add(edge.shift);
        let through = distance.wrapping_add(edge.cost).wrapping_add(weights[cell as usize].into());
        let known =
            &mut distances[(cell as usize).wrapping_mul(states).wrapping_add(edge.state as usize)];
        if through < (*known).into() {
            *known = Length::from_bits(through);
            queue.push(through, (cell, edge.state));
        }
    }
}
