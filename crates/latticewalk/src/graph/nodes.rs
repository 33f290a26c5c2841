//! The nodes and edges, in flat lists.

use std::collections::VecDeque;
use std::ops::Range;

use crate::Integer;

/// A node where a walk may start or end, with the cost of doing so.
pub(crate) type End = (usize, Integer);

/// Every node can be reached from a start. A node's edges are in the order that paths are compared in.
#[derive(Default)]
pub(crate) struct Graph {
    pub(super) width: usize,
    pub(super) keys: Vec<i64>,
    pub(super) edges: Vec<(u32, u32)>,
    pub(super) targets: Vec<u32>,
    /// Empty where the question has no costs.
    pub(super) costs: Vec<Integer>,
    pub starts: Vec<End>,
    pub goals: Vec<End>,
    /// What the costs that do not fit a word take.
    pub(super) long_bytes: u64,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn key(&self, node: usize) -> &[i64] {
        &self.keys[node * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn edge_range(&self, node: usize) -> Range<usize> {
        self.edges[node].0 as usize..self.edges[node].1 as usize
    }

    #[inline]
    pub fn successors(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        self.targets[self.edge_range(node)].iter().map(|&target| target as usize)
    }

    #[inline]
    pub fn edges(&self, node: usize) -> impl Iterator<Item = (usize, &Integer)> + '_ {
        self.edge_range(node).map(|edge| {
            (self.targets[edge] as usize, self.costs.get(edge).unwrap_or(const { &Integer::ZERO }))
        })
    }

    /// The keys, their table, what the questions keep for a node, and the edges. Vectors grow by doubling.
    pub fn bytes(nodes: f64, width: usize, edges: f64, with_costs: bool) -> f64 {
        nodes * (12.0 * width as f64 + 64.0) + edges * if with_costs { 30.0 } else { 6.0 }
    }

    pub fn memory(&self) -> f64 {
        let (nodes, edges) = (self.len() as f64, self.targets.len() as f64);
        Graph::bytes(nodes, self.width, edges, !self.costs.is_empty()) + self.long_bytes as f64
    }

    /// The nodes that no cycle leads to, each after all that lead to it.
    pub fn acyclic_order(&self) -> impl Iterator<Item = usize> + '_ {
        let mut arriving = vec![0_u32; self.len()];
        self.targets.iter().for_each(|&target| arriving[target as usize] += 1);
        let mut ready: VecDeque<_> = (0..self.len()).filter(|&node| arriving[node] == 0).collect();
        std::iter::from_fn(move || {
            let node = ready.pop_front()?;
            for target in self.successors(node) {
                arriving[target] -= 1;
                if arriving[target] == 0 {
                    ready.push_back(target);
                }
            }
            Some(node)
        })
    }

    pub(super) fn goal_marks(&self) -> Vec<bool> {
        self.marks(self.goals.iter().map(|(node, _)| *node))
    }

    /// Those that no cycle leads to, each before all that lead to it.
    pub fn backward_order(&self) -> impl Iterator<Item = usize> {
        let order: Vec<u32> = self.acyclic_order().map(|node| node as u32).collect();
        order.into_iter().rev().map(|node| node as usize)
    }

    pub(super) fn marks(&self, nodes: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut marks = vec![false; self.len()];
        nodes.for_each(|node| marks[node] = true);
        marks
    }
}
