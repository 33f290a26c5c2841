//! Picks walks out of a graph: the first, the shortest, the one at a position, or all in order.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::Graph;
use crate::error::Result;
use crate::limits::{Cost, Meter};

impl Graph {
    pub fn has_infinitely_many_walks(&self) -> bool {
        let finite = self.marks(self.acyclic_order());
        self.goals.iter().any(|(node, _)| !finite[*node])
    }

    /// The first walk among those that repeat no node. If any walk is the first of all, it is this one.
    pub fn first_walk(&self) -> Option<Vec<usize>> {
        self.walks(vec![true; self.len()], true).next()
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
    pub fn all_walks(&self) -> impl Iterator<Item = Vec<usize>> + '_ {
        let mut useful = self.goal_marks();
        for node in self.backward_order() {
            useful[node] = useful[node] || self.successors(node).any(|target| useful[target]);
        }
        self.walks(useful, false)
    }

    /// Depth first through `open` nodes, closing each on the way if `once`.
    fn walks(&self, mut open: Vec<bool>, once: bool) -> impl Iterator<Item = Vec<usize>> + '_ {
        let goals = self.goal_marks();
        let mut starts = self.starts.iter();
        let mut stack: Vec<(usize, std::ops::Range<usize>)> = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let next = match stack.last_mut() {
                    Some((_, edges)) => edges.next().map(|edge| self.targets[edge] as usize),
                    None => Some(starts.next()?.0),
                };
                match next {
                    None => drop(stack.pop()),
                    Some(node) if open[node] => {
                        open[node] = !once;
                        stack.push((node, self.edge_range(node)));
                        if goals[node] {
                            return Some(stack.iter().map(|(node, _)| *node).collect());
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
    onward: Vec<UBig>,
    goals: Vec<bool>,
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
            let words = ways.as_words().len() as f64;
            memory += 9.0 * words;
            meter.require(&Cost::new(0.0, memory))?;
            watch.pass((20.0 + words) * graph.edge_range(node).len() as f64)?;
            onward[node] = ways;
        }
        let total = graph.starts.iter().map(|(node, _)| &onward[*node]).sum();
        Ok(Routes { onward, goals, total })
    }

    /// The walk that `position` others come before.
    pub fn at(&self, graph: &Graph, mut position: UBig) -> Option<Vec<usize>> {
        let mut walk = Vec::new();
        let mut choices: Vec<usize> = graph.starts.iter().map(|(node, _)| *node).collect();
        loop {
            let node = choices.into_iter().find(|&node| {
                let inside = position < self.onward[node];
                if !inside {
                    position -= &self.onward[node];
                }
                inside
            })?;
            walk.push(node);
            if self.goals[node] {
                if position.is_zero() {
                    return Some(walk);
                }
                position -= UBig::ONE;
            }
            choices = graph.successors(node).collect();
        }
    }
}
