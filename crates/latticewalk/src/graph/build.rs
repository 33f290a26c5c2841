//! Discovers the states of a space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::hash_table::{Entry, HashTable};

use super::Graph;
use crate::limits::{Cost, Meter};
use crate::space::{Fronts, Space, Successors};
use crate::{Error, Integer, Result};

crate::messages! {
    too_many_edges() "the states have more than 2^32 edges"
        => "状态之间的边超过 2^32 条";
}

pub(crate) struct Exploration<'a> {
    space: Box<dyn Space + 'a>,
    with_costs: bool,
    meter: &'a Meter,
    graph: Graph,
    /// Each node with half of its hash, so that the table grows without reading keys.
    nodes: HashTable<(u32, u32)>,
    found: Successors,
    key: Vec<i64>,
}

impl<'a> Exploration<'a> {
    pub fn new(mut space: Box<dyn Space + 'a>, with_costs: bool, meter: &'a Meter) -> Result<Self> {
        let mut found = Successors::default();
        space.starts(&mut found)?;
        let mut graph = Graph { width: space.width(), ..Graph::default() };
        let (mut nodes, watch) = (HashTable::new(), meter.limits.watch());
        for (key, cost) in found.keys.chunks(graph.width).zip(found.costs) {
            let node = intern(&mut graph, &mut nodes, key);
            graph.starts.push((node as usize, cost));
            watch.pass(100.0)?;
        }
        let found = Successors::default();
        Ok(Exploration { space, with_costs, meter, graph, nodes, found, key: Vec::new() })
    }

    /// Every state. Nodes are numbered breadth first.
    pub fn everything(mut self) -> Result<Graph> {
        let mut node = 0;
        while node < self.graph.len() {
            self.expand(node, |_, _| true)?;
            node += 1;
        }
        Ok(self.graph)
    }

    /// Dijkstra's order, as far as the best goal and its ties. No edge may cost less than 0, and no
    /// ending less than `least_ending`. This ends even where the states do not.
    pub fn cheapest(mut self, least_ending: &Integer) -> Result<Graph> {
        let mut queue: BinaryHeap<_> =
            self.graph.starts.iter().map(|(node, cost)| Reverse((cost.clone(), *node))).collect();
        let (mut expanded, mut best) = (Vec::new(), None::<Integer>);
        while let Some(Reverse((distance, node))) = queue.pop() {
            if best.as_ref().is_some_and(|best| &distance + least_ending > *best) {
                break;
            }
            expanded.resize(self.graph.len(), false);
            if std::mem::replace(&mut expanded[node], true) {
                continue;
            }
            self.expand(node, |_, _| true)?;
            if let Some((_, ending)) = self.graph.goals.last().filter(|(goal, _)| *goal == node) {
                best = best.into_iter().chain([&distance + ending]).min();
            }
            let onward =
                self.graph.edges(node).filter(|(target, _)| expanded.get(*target) != Some(&true));
            queue.extend(onward.map(|(target, cost)| Reverse((&distance + cost, target))));
            self.meter.spend(150.0)?;
        }
        Ok(self.graph)
    }

    /// Only the states that no other beats, by rank and then by cost. Where cells have no ranks, the
    /// conditions of [`Exploration::cheapest`] hold, and it stops as that does.
    pub fn unbeaten(mut self, mut fronts: Fronts) -> Result<Graph> {
        let entry = |fronts: &Fronts, key: &[i64], cost: Integer, node: usize| {
            fronts
                .outlook(key, &cost)
                .map(|outlook| Reverse((fronts.rank(key), outlook, cost, node)))
        };
        let mut queue = BinaryHeap::new();
        for (node, cost) in &self.graph.starts {
            let key = self.graph.key(*node);
            if fronts.offer(key, cost) {
                queue.push(entry(&fronts, key, cost.clone(), *node)?);
            }
        }
        let (mut expanded, mut best) = (Vec::new(), None::<Integer>);
        while let Some(Reverse((rank, outlook, distance, node))) = queue.pop() {
            if best.as_ref().is_some_and(|best| fronts.are_past(&outlook, best)) {
                break;
            }
            expanded.resize(self.graph.len(), false);
            if !fronts.stands(self.graph.key(node), &distance)
                || std::mem::replace(&mut expanded[node], true)
            {
                continue;
            }
            self.expand(node, |key, cost| fronts.offer(key, &(&distance + cost)))?;
            if let Some((_, ending)) = self.graph.goals.last().filter(|(goal, _)| *goal == node) {
                best = best.into_iter().chain([&distance + ending]).min();
            }
            for (target, cost) in self.graph.edges(node) {
                queue.push(entry(&fronts, self.graph.key(target), &distance + cost, target)?);
            }
            let (work, memory) = fronts.advance_to(rank);
            self.meter.require(&Cost::new(0.0, memory + self.graph.memory()))?;
            self.meter.spend(200.0 + work)?;
        }
        Ok(self.graph)
    }

    /// Writes a node's edges, as far as `keeps` wants the state and the cost of each.
    #[inline]
    fn expand(
        &mut self,
        node: usize,
        mut keeps: impl FnMut(&[i64], &Integer) -> bool,
    ) -> Result<()> {
        let graph = &mut self.graph;
        self.key.clear();
        self.key.extend_from_slice(graph.key(node));
        let ending = self.space.finish(&self.key)?;
        self.found.clear();
        self.space.expand(&self.key, &mut self.found)?;
        // Each is kept, and again as a distance.
        let long = self.found.costs.iter().chain(&ending).filter(|cost| cost.to_i64().is_none());
        graph.long_bytes += long.map(|cost| 96 + cost.bits() / 4).sum::<u64>();
        graph.goals.extend(ending.map(|cost| (node, cost)));
        let first = graph.targets.len();
        for (key, cost) in self.found.keys.chunks(graph.width).zip(self.found.costs.drain(..)) {
            if keeps(key, &cost) {
                let target = intern(graph, &mut self.nodes, key);
                graph.targets.push(target);
                graph.costs.extend(self.with_costs.then_some(cost));
            }
        }
        let last =
            u32::try_from(graph.targets.len()).map_err(|_| Error::too_large(too_many_edges()))?;
        graph.edges[node] = (first as u32, last);
        self.meter
            .require(&Cost { states: graph.len() as f64, ..Cost::new(0.0, graph.memory()) })?;
        self.meter.spend((graph.targets.len() - first + 1) as f64 * (50 + 10 * graph.width) as f64)
    }
}

#[inline]
fn intern(graph: &mut Graph, nodes: &mut HashTable<(u32, u32)>, key: &[i64]) -> u32 {
    let half = FixedState::default().hash_one(key) as u32;
    let whole = |half: u32| u64::from(half) << 32 | u64::from(half);
    let same =
        |&(node, other): &(u32, u32)| other == half && graph.key(node as usize).iter().eq(key);
    match nodes.entry(whole(half), same, |&(_, half)| whole(half)) {
        Entry::Occupied(entry) => entry.get().0,
        Entry::Vacant(entry) => {
            let node = graph.len() as u32;
            entry.insert((node, half));
            graph.keys.extend_from_slice(key);
            graph.edges.push((0, 0));
            node
        }
    }
}
