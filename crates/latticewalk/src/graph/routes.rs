//! Picks walks out of a graph: the first, the shortest, the one at a position, or all in order.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::Graph;
use crate::error::Result;
use crate::limits::{Cost, Meter};
use crate::numbers::word_length;

/// Nodes, each with its place among the edges of the node before, or among the starts.
pub(crate) type Walk = Vec<(usize, usize)>;

impl Graph {
    /// The starts, or a node's successors.
    pub(super) fn onward(&self, node: Option<usize>) -> Vec<usize> {
        match node {
            Some(node) => self.successors(node).collect(),
            None => self.starts.iter().map(|(node, _)| *node).collect(),
        }
    }

    /// For each node of a walk, how many earlier edges lead to it from the node before.
    pub fn parallel_edges_before(&self, walk: &Walk) -> Vec<usize> {
        let befores = [None].into_iter().chain(walk.iter().map(|&(node, _)| Some(node)));
        let count = |(before, &(node, place)): (_, &(usize, usize))| {
            self.onward(before)[..place].iter().filter(|&&other| other == node).count()
        };
        befores.zip(walk).map(count).collect()
    }

    pub fn has_infinitely_many_walks(&self) -> bool {
        let finite = self.marks(self.acyclic_order());
        self.goals.iter().any(|(node, _)| !finite[*node])
    }

    /// The first walk among those that repeat no node. If any walk is the first of all, it is this one.
    pub fn first_walk(&self) -> Option<Vec<usize>> {
        let walk = self.walks(vec![true; self.len()], true).next()?;
        Some(walk.into_iter().map(|(node, _)| node).collect())
    }

    /// The first of the walks with the fewest edges.
    pub fn shortest_walk(&self) -> Option<Vec<usize>> {
        let goals = self.goal_marks();
        let mut queue: VecDeque<usize> = self.starts.iter().map(|(node, _)| *node).collect();
        let mut seen = self.marks(queue.iter().copied());
        let mut parents = vec![None; self.len()];
        while let Some(node) = queue.pop_front() {
            if goals[node] {
                let parent = |&node: &usize| parents[node].map(|parent: u32| parent as usize);
                let mut walk: Vec<usize> = std::iter::successors(Some(node), parent).collect();
                walk.reverse();
                return Some(walk);
            }
            for target in self.successors(node) {
                if !std::mem::replace(&mut seen[target], true) {
                    parents[target] = Some(node as u32);
                    queue.push_back(target);
                }
            }
        }
        None
    }

    /// All walks in order. They must be finitely many.
    pub fn all_walks(&self) -> impl Iterator<Item = Walk> + '_ {
        let mut useful = self.goal_marks();
        for node in self.backward_order() {
            useful[node] = useful[node] || self.successors(node).any(|target| useful[target]);
        }
        self.walks(useful, false)
    }

    /// Depth first through `open` nodes, closing each on the way if `once`.
    fn walks(&self, mut open: Vec<bool>, once: bool) -> impl Iterator<Item = Walk> + '_ {
        let goals = self.goal_marks();
        let mut starts = self.starts.iter().map(|(node, _)| *node).enumerate();
        let (mut walk, mut stack) = (Walk::new(), Vec::new());
        std::iter::from_fn(move || {
            loop {
                let next = match stack.last_mut() {
                    Some(edges) => Iterator::next(edges),
                    None => Some(starts.next()?),
                };
                match next {
                    None => drop((stack.pop(), walk.pop())),
                    Some((place, node)) if open[node] => {
                        open[node] = !once;
                        stack.push(self.successors(node).enumerate());
                        walk.push((node, place));
                        if goals[node] {
                            return Some(walk.clone());
                        }
                    }
                    Some(_) => {}
                }
            }
        })
    }
}

/// The number of walks from each node to a goal, which gives every walk a position.
pub(crate) struct Routes {
    pub(super) onward: Vec<UBig>,
    pub(super) goals: Vec<bool>,
    pub total: UBig,
}

impl Routes {
    /// The walks must be finitely many.
    pub fn new(graph: &Graph, meter: &Meter) -> Result<Routes> {
        let goals = graph.goal_marks();
        let mut onward = vec![UBig::ZERO; graph.len()];
        let (mut memory, watch) = (graph.memory(), meter.limits.watch());
        for node in graph.backward_order() {
            let own = UBig::from(goals[node]);
            let ways = graph.successors(node).fold(own, |ways, target| ways + &onward[target]);
            let words = word_length(&ways) as f64;
            memory += 9.0 * words;
            meter.require(&Cost::new(0.0, memory))?;
            watch.pass((20.0 + words) * graph.edge_range(node).len() as f64)?;
            onward[node] = ways;
        }
        let total = graph.starts.iter().map(|(node, _)| &onward[*node]).sum();
        Ok(Routes { onward, goals, total })
    }

    /// The walk that `position` others come before.
    pub fn at(&self, graph: &Graph, position: UBig) -> Option<Walk> {
        descend(graph, position, |_, node| Some(&self.onward[node]), |_, node| self.goals[node])
    }
}

/// The walk at a position. For a depth and a node, `onward` is the number of ways to go on from there,
/// and `ends` whether stopping is one of them.
pub(super) fn descend<'a>(
    graph: &Graph,
    mut position: UBig,
    onward: impl Fn(usize, usize) -> Option<&'a UBig>,
    ends: impl Fn(usize, usize) -> bool,
) -> Option<Walk> {
    let mut walk = Walk::new();
    loop {
        let (depth, before) = (walk.len(), walk.last().map(|&(node, _)| node));
        let (place, node) = graph.onward(before).into_iter().enumerate().find(|&(_, node)| {
            let Some(ways) = onward(depth, node) else { return false };
            let inside = position < *ways;
            if !inside {
                position -= ways;
            }
            inside
        })?;
        walk.push((node, place));
        if ends(depth, node) {
            if position.is_zero() {
                return Some(walk);
            }
            position -= UBig::ONE;
        }
    }
}
