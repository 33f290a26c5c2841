//! Successive shortest paths, with potentials that keep every cost non-negative.
//!
//! The potentials start as the distances to the sink, so each search stays near the best routes.
//! A cell that carries no flow is one node: its entrance has nowhere to lead but its exit.

use super::network::{Network, Site};
use crate::engines::orientation::Orientation;
use crate::engines::queue::{Queue, RadixHeap};
use crate::error::Result;
use crate::limits::{Meter, Watch};

/// The potential of a node from which the sink cannot be reached.
const STRANDED: i64 = i64::MAX;

/// The edge that a search came by.
#[derive(Clone, Copy, Default)]
enum Via {
    #[default]
    Cell,
    Move(u8),
    MoveUndone(u8),
    Link(u32),
}

struct Labels {
    /// A lower bound on the cost from each node to the sink.
    potentials: Vec<i64>,
    /// The reduced distance plus 1, so that fresh memory means unreached.
    distances: Vec<u64>,
    vias: Vec<Via>,
    reached: Vec<u32>,
    queue: RadixHeap<u32>,
}

impl Network<'_> {
    /// Sends one unit for each walker, and tells whether they all arrive.
    pub fn send(&mut self, orientation: Option<Orientation>, meter: &Meter) -> Result<bool> {
        let watch = meter.limits.watch();
        let potentials = match orientation {
            Some(orientation) => self.distances_to_sink(orientation, &watch)?,
            None => vec![0; self.nodes],
        };
        let (distances, vias) = (vec![0; self.nodes], vec![Via::Cell; self.nodes]);
        let (reached, queue) = (Vec::new(), RadixHeap::new());
        let mut labels = Labels { potentials, distances, vias, reached, queue };
        for _ in &self.model.walkers {
            let Some(distance) = self.search(&mut labels, &watch)? else { return Ok(false) };
            meter.spend(40.0 * labels.reached.len() as f64)?;
            for node in labels.reached.drain(..).map(|node| node as usize) {
                labels.potentials[node] +=
                    distance.saturating_sub(std::mem::take(&mut labels.distances[node])) as i64;
            }
            self.augment(&mut labels);
        }
        Ok(true)
    }

    fn distances_to_sink(&self, orientation: Orientation, watch: &Watch) -> Result<Vec<i64>> {
        let grid = self.model.grid();
        let mut potentials = vec![0; self.nodes];
        let plus = |potential: i64, cost: i64| {
            if potential == STRANDED { STRANDED } else { potential + cost }
        };
        for line in (0..orientation.size.row).rev() {
            watch.pass(20.0 * orientation.size.column as f64)?;
            for place in (0..orientation.size.column).rev() {
                let cell = grid.index(orientation.cell(line, place));
                let onward = self.exits(cell).map(|(index, next)| {
                    plus(potentials[next], self.sites[next].cost + self.step_cost(cell, index))
                });
                let is_goal = self.sites[cell].has_links
                    && self.links_of(cell).any(|link| self.links[link].from == cell);
                potentials[cell] = onward.fold(if is_goal { 0 } else { STRANDED }, i64::min);
            }
        }
        let hubs = self.links_of(self.source()).map(|link| self.links[link].to);
        for node in hubs.chain([self.source()]) {
            let leaving =
                self.links_of(node).map(|link| &self.links[link]).filter(|link| link.from == node);
            let onward = leaving.map(|link| match self.entered(link.to) {
                Some(cell) => plus(potentials[cell], link.cost + self.sites[cell].cost),
                None => plus(potentials[link.to], link.cost),
            });
            potentials[node] = onward.fold(STRANDED, i64::min);
        }
        Ok(potentials)
    }

    #[inline(always)]
    fn step_cost(&self, cell: usize, index: usize) -> i64 {
        let is_free = self.step_costs.is_empty();
        if is_free { 0 } else { self.step_costs[cell * self.shifts.len() + index] }
    }

    /// The cell whose entrance a node is.
    fn entered(&self, node: usize) -> Option<usize> {
        node.checked_sub(self.sites.len()).filter(|&cell| cell < self.sites.len())
    }

    /// The node that arriving at a cell leads to, and what it adds to the cost.
    #[inline(always)]
    fn arrive(&self, cell: usize) -> (usize, i64) {
        let site = &self.sites[cell];
        if site.through == 0 { (cell, site.cost) } else { (self.sites.len() + cell, 0) }
    }

    /// The reduced distance to the sink, if it can be reached.
    fn search(&self, labels: &mut Labels, watch: &Watch) -> Result<Option<u64>> {
        let (cells, source, mut batch) = (self.sites.len(), self.source(), Vec::new());
        labels.queue = RadixHeap::new();
        labels.reach(source, 1_i64.wrapping_sub(labels.potentials[source]), Via::Cell);
        while let Some(distance) = labels.queue.take_least(&mut batch) {
            watch.pass(40.0 * batch.len() as f64)?;
            for node in batch.iter().map(|&node| node as usize) {
                if labels.distances[node] != distance {
                    continue;
                }
                if node == self.sink() {
                    return Ok(Some(distance));
                }
                let base = (distance as i64).wrapping_sub(labels.potentials[node]);
                let cell = if node < cells { node } else { node - cells };
                let site = self.sites.get(cell);
                match site {
                    Some(site) if node < cells => self.search_exit(cell, site, base, labels),
                    Some(site) => self.search_entrance(cell, site, base, labels),
                    None => {}
                }
                if site.is_none_or(|site| site.has_links) {
                    self.search_links(node, base, labels);
                }
            }
        }
        Ok(None)
    }

    /// From an exit a unit takes a move, or sends back one that came through the cell.
    #[inline(always)]
    fn search_exit(&self, cell: usize, site: &Site, base: i64, labels: &mut Labels) {
        let is_taken = |index: usize| {
            site.through > 0 && self.model.never_overlap && self.flow(cell, index) > 0
        };
        for (index, next) in self.exits(cell).filter(|(index, _)| !is_taken(*index)) {
            let (target, cost) = self.arrive(next);
            let cost = base.wrapping_add(cost).wrapping_add(self.step_cost(cell, index));
            labels.reach(target, cost, Via::Move(index as u8));
        }
        if site.through > 0 {
            let refund = if site.through == 1 { site.cost } else { 0 };
            labels.reach(self.sites.len() + cell, base - refund, Via::Cell);
        }
    }

    /// From an entrance a unit goes through the cell, or undoes a move that led here.
    #[inline(always)]
    fn search_entrance(&self, cell: usize, site: &Site, base: i64, labels: &mut Labels) {
        if site.through < site.capacity {
            labels.reach(cell, base, Via::Cell);
        }
        let is_used = |&(index, from): &(usize, usize)| self.flow(from, index) > 0;
        for (index, from) in self.entrances(cell).filter(is_used) {
            labels.reach(from, base - self.step_cost(from, index), Via::MoveUndone(index as u8));
        }
    }

    #[inline(always)]
    fn flow(&self, cell: usize, index: usize) -> u16 {
        self.flows[cell * self.shifts.len() + index]
    }

    fn search_links(&self, node: usize, base: i64, labels: &mut Labels) {
        for (place, link) in self.links_of(node).map(|place| (place, &self.links[place])) {
            if link.from == node && link.flow < link.capacity {
                let (target, cost) =
                    self.entered(link.to).map_or((link.to, 0), |cell| self.arrive(cell));
                labels.reach(target, base + link.cost + cost, Via::Link(place as u32));
            } else if link.to == node && link.flow > 0 {
                labels.reach(link.from, base - link.cost, Via::Link(place as u32));
            }
        }
    }

    /// Walks back from the sink, and moves one unit along the way.
    fn augment(&mut self, labels: &mut Labels) {
        let (cells, moves, mut node) = (self.sites.len(), self.shifts.len(), self.sink());
        while node != self.source() {
            let (cell, via) = (node % cells, labels.vias[node]);
            let has_passed_through = node < cells
                && match via {
                    Via::Move(_) | Via::Cell => true,
                    Via::Link(place) => self.links[place as usize].to == cells + cell,
                    Via::MoveUndone(_) => false,
                };
            if has_passed_through {
                if self.sites[cell].through == 0 {
                    labels.potentials[cells + cell] =
                        labels.potentials[cell] + self.sites[cell].cost;
                }
                self.sites[cell].through += 1;
            }
            node = match via {
                Via::Cell if node < cells => cells + cell,
                Via::Cell => {
                    self.sites[cell].through -= 1;
                    cell
                }
                Via::Move(index) => {
                    let before = cell.wrapping_add_signed(-self.shifts[usize::from(index)]);
                    self.flows[before * moves + usize::from(index)] += 1;
                    before
                }
                Via::MoveUndone(index) => {
                    self.flows[cell * moves + usize::from(index)] -= 1;
                    cells + cell.wrapping_add_signed(self.shifts[usize::from(index)])
                }
                Via::Link(place) => {
                    let link = &mut self.links[place as usize];
                    link.flow = if link.from == node { link.flow - 1 } else { link.flow + 1 };
                    if link.from == node { link.to } else { link.from }
                }
            };
        }
    }
}

impl Labels {
    /// Offers a node at a true distance, up to a constant.
    #[inline(always)]
    fn reach(&mut self, node: usize, cost: i64, via: Via) {
        let (potential, known) = (self.potentials[node], self.distances[node]);
        let distance = cost.wrapping_add(potential) as u64;
        if potential != STRANDED && (known == 0 || distance < known) {
            if known == 0 {
                self.reached.push(node as u32);
            }
            (self.distances[node], self.vias[node]) = (distance, via);
            self.queue.push(distance, node as u32);
        }
    }
}
