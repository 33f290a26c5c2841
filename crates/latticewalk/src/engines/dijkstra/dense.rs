//! Dijkstra's algorithm on the grid itself, with a [table](super::table) of distances and no edge list.

use super::dominance;
use super::flood::Flood;
use super::hubs::{Hubs, forget_the_source};
use super::layout::{Layout, Unsigned};
use super::table::{Node, Table, hands_slides_on, relax};
use super::waves::Waves;
use crate::engines::automaton::Automaton;
use crate::engines::costs::{part_can_gain, reading_work, step_reach};
use crate::engines::messages::*;
use crate::engines::queue::{Buckets, LONGEST_RING, Queue, RadixHeap};
use crate::engines::{Bid, Decline, Solution, decline_if, outcome_of, support};
use crate::graph::Distance;
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Model, Purpose};
use crate::spec::Features;
use crate::{Integer, Result};

/// The best of the paths that have come to a goal so far.
struct Arrivals {
    best: Distance,
    /// Where those paths end, if one is wanted.
    ends: Vec<Node>,
    /// For a table, the best on each cell.
    by_cell: Vec<Distance>,
}

pub(super) fn offer<'m>(
    model: &'m Model,
    limits: &Limits,
    least_ending: Integer,
) -> Result<Bid<'m>, Decline> {
    support(model, Features::STEPWISE)?;
    let grid = model.grid();
    decline_if(model.ties, does_not_count_ties())?;
    decline_if(part_can_gain(model), part_of_step_can_gain())?;
    decline_if(grid.area() > 1e9 || !grid.is_addressable(), too_large_for_engine())?;
    let automaton = Automaton::new(model, limits)?;
    let (nodes, reach) = (grid.area() * automaton.states as f64, step_reach(model));
    decline_if(nodes > 4e9 || nodes * reach > 4e18, distances_outgrow_word())?;
    let layout = Layout::new(model);
    if let Some(flood) = Flood::new(model, &automaton, &layout) {
        return Ok(flood.offer(model, automaton));
    }
    if let Some(waves) = Waves::new(model, &automaton, &layout) {
        return Ok(waves.offer(automaton, layout));
    }
    let is_narrow = reach < 256.0 && (nodes + 1.0) * reach < 4.29e9;
    let cost = cost(model, &automaton, &layout, is_narrow);
    Ok(Bid::new(method_cheapest_cells(automaton.states), cost, move |meter| {
        let (ring, watch) = (|| Buckets::new(reach as usize + 1), meter.limits.watch());
        if is_narrow {
            return Table::<u8, u32>::new(model, automaton, layout, &watch)?.run(
                ring(),
                &least_ending,
                meter,
            );
        }
        let table = Table::<u64, u64>::new(model, automaton, layout, &watch)?;
        match reach < LONGEST_RING as f64 {
            true => table.run(ring(), &least_ending, meter),
            false => table.run(RadixHeap::new(), &least_ending, meter),
        }
    }))
}

fn cost(model: &Model, automaton: &Automaton, layout: &Layout, is_narrow: bool) -> Cost {
    let (terrain, area, picks) = (&model.terrain, model.grid().area(), automaton.picks as f64);
    let nodes = area * automaton.states as f64;
    let per_edge = match layout.steps {
        Some(_) if automaton.is_even() => 6.0,
        Some(_) => 15.0,
        None => 40.0,
    };
    let jumps = match terrain.landings() {
        Ok(None) => 0.0,
        Ok(Some(landings)) if forget_the_source(model) => 2.0 + landings.work / area / 40.0,
        _ => terrain.branching(),
    };
    // Where all steps cost alike, each cell of a line is passed by few slides.
    let is_level = automaton.states == 1 && model.rules.cell_bounds().single().is_some();
    let moves = match is_level && hands_slides_on(model) {
        true => 3.0 * terrain.moves.len() as f64,
        false => terrain.branching_of_moves(),
    };
    let work = nodes * (10.0 + picks * (per_edge * moves + 40.0 * jumps));
    let table = if model.purpose == Purpose::Table { 64.0 * area } else { 0.0 };
    let arrays = if is_narrow { 4.0 * nodes + area } else { 8.0 * (nodes + area) };
    let path = if model.path { nodes * (1.0 + 50.0 * jumps.min(1.0)) } else { 0.0 };
    Cost::new(work + area * reading_work(model), arrays + automaton.memory() + table + path)
}

impl<Weight: Unsigned, Length: Unsigned> Table<'_, Weight, Length> {
    /// Takes in the path that ends in this node at this distance, if one may.
    fn arrive(&self, node: Node, distance: u64, arrivals: &mut Arrivals) -> Result<()> {
        let (model, goal) = (self.model, self.layout.cell(node.0));
        if !model.walkers[0].to.contains(model.world(), goal)? {
            return Ok(());
        }
        let Some(ending) = self.automaton.ending(model, goal, node.1 as usize)? else {
            return Ok(());
        };
        let total = Distance::Finite(ending + (distance - 1).into());
        if let Some(own) = arrivals.by_cell.get_mut(model.grid().index(goal)) {
            *own = total.clone().min(own.clone());
        }
        if total < arrivals.best {
            (arrivals.best, arrivals.ends) = (total.clone(), Vec::new());
        }
        arrivals.ends.extend((model.path && total == arrivals.best).then_some(node));
        Ok(())
    }

    /// Drops the nodes that were reached more cheaply since, or in a better state. Filtering first,
    /// without branches, lets the processor fetch many cells at once.
    #[inline(always)]
    fn keep_cheapest(&self, batch: &mut Vec<Node>, distance: u64, betters: &[Vec<u32>]) {
        let mut kept = 0_usize;
        for index in 0..batch.len() {
            let node @ (cell, state) = batch[index];
            let beats = |beaten, &better: &u32| beaten | (self.distance((cell, better)) < distance);
            let beaten = betters[state as usize].iter().fold(false, beats);
            batch[kept] = node;
            kept = kept.wrapping_add(usize::from((self.distance(node) == distance) & !beaten));
        }
        batch.truncate(kept);
    }

    fn run(
        mut self,
        mut queue: impl Queue<Node>,
        least_ending: &Integer,
        meter: &Meter,
    ) -> Result<Solution> {
        let (model, states, starts) =
            (self.model, self.automaton.states, self.automaton.starts(self.model)?);
        for start in &starts {
            let (node, distance) = (self.node(start), start.cost as u64 + 1);
            if distance < self.distance(node) {
                let slot = self.slot(node);
                self.distances[slot] = Length::from_bits(distance);
                queue.push(distance, node);
            }
        }
        let only_goal = model.walkers[0].to.single.map(|goal| self.layout.index(goal));
        let cells = if model.purpose == Purpose::Table { model.grid().area() as usize } else { 0 };
        let by_cell = vec![Distance::Unreached; cells];
        let mut arrivals = Arrivals { best: Distance::Unreached, ends: Vec::new(), by_cell };
        let (mut batch, mut steps, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        let (betters, mut hubs) = (dominance::betters(model, &self.automaton), Hubs::new(&self)?);
        while let Some(distance) = queue.take_least(&mut batch) {
            let least = || least_ending + &(distance - 1).into();
            if cells == 0 && matches!(&arrivals.best, Distance::Finite(best) if least() > *best) {
                break;
            }
            meter.spend(batch.len() as f64 * 30.0)?;
            self.keep_cheapest(&mut batch, distance, &betters);
            for &node in batch.iter().filter(|node| only_goal.is_none_or(|goal| goal == node.0)) {
                self.arrive(node, distance, &mut arrivals)?;
            }
            if let Some(hubs) = &mut hubs {
                for &node in &batch {
                    match hubs.jump(&mut self, node, distance, &mut queue)? {
                        0 => {}
                        jumps => meter.spend(30.0 * jumps as f64)?,
                    }
                }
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
                self.list_moves(node, distance + 1, &mut steps, &mut listed)?;
                meter.spend(30.0 * listed.len() as f64)?;
                self.relax(node.0, distance, &listed, &mut queue);
            }
        }
        let Arrivals { best, ends, by_cell } = arrivals;
        let path =
            (!ends.is_empty()).then(|| self.first_path(&starts, ends, &meter.limits.watch()));
        let table = by_cell.into_iter().map(|best| outcome_of(model, best)).collect();
        Ok(Solution {
            table,
            ..Solution::best(model, best, path.transpose()?.into_iter().collect())
        })
    }
}
