//! Counts walks: `ways[v] = [v is a start] + the sum of ways[u] over the edges u -> v`.
//!
//! Every node can be reached, so one that a cycle leads to has infinitely many. A cycle that leads
//! to no goal therefore changes nothing.

use dashu_int::UBig;

use super::Graph;
use crate::limits::{Cost, Meter};
use crate::numbers::word_length;
use crate::{Integer, Outcome, Result};

pub(crate) struct Counts {
    ways: Vec<UBig>,
    finite: Vec<bool>,
    modulus: Option<Integer>,
}

impl Counts {
    /// Without `keep_all`, only the goals' counts outlive their use.
    pub fn new(
        graph: &Graph,
        modulus: Option<&Integer>,
        keep_all: bool,
        meter: &Meter,
    ) -> Result<Counts> {
        let (goals, mut finite) = (graph.goal_marks(), vec![false; graph.len()]);
        let divisor = modulus.map(Integer::magnitude);
        let mut ways = vec![UBig::ZERO; graph.len()];
        graph.starts.iter().for_each(|(node, _)| ways[*node] += UBig::ONE);
        let mut memory = graph.memory();
        for node in graph.acyclic_order() {
            finite[node] = true;
            let mut own = std::mem::take(&mut ways[node]);
            if let Some(divisor) = &divisor {
                own %= divisor;
            }
            graph.successors(node).for_each(|target| ways[target] += &own);
            let words = word_length(&own) as f64;
            meter.spend((10.0 + words) * graph.edge_range(node).len() as f64)?;
            if keep_all || goals[node] {
                memory += 8.0 * words;
                meter.require(&Cost { memory, digits: (words - 1.0) * 19.0, ..Cost::default() })?;
                ways[node] = own;
            }
        }
        Ok(Counts { ways, finite, modulus: modulus.cloned() })
    }

    /// The number of walks that end in any of these nodes.
    pub fn total(&self, nodes: impl IntoIterator<Item = usize>) -> Outcome {
        let mut total = UBig::ZERO;
        for node in nodes {
            if !self.finite[node] {
                return Outcome::Infinite;
            }
            total += &self.ways[node];
        }
        Outcome::Value(Integer::from_unsigned(total).reduced(self.modulus.as_ref()))
    }
}
