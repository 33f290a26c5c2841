//! The network of a team's problem, with the grid's edges left implicit.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engines::costs::{fill_cell_costs, narrow, step_cost};
use crate::engines::messages::*;
use crate::engines::{Decline, decline_if};
use crate::limits::Watch;
use crate::model::{Ends, Model, Walker};
use crate::rules::first_broken;
use crate::term::{Moment, Point};
use crate::terrain::Move;
use crate::{Question, Result};

/// What the search reads of a cell, kept together.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub cost: i64,
    /// A bit for each move that may leave it.
    pub exits: u16,
    pub through: u16,
    pub capacity: u16,
    pub has_links: bool,
}

/// An edge to or from a node that is not a cell.
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub cost: i64,
    pub capacity: u16,
    pub flow: u16,
}

/// Node `c` is the exit of cell `c`, and `cells + c` its entrance. Then come the source, the sink,
/// and a node for each different set of starts or goals.
pub(super) struct Network<'m> {
    pub model: &'m Model,
    pub sites: Vec<Site>,
    /// For each move, what it adds to a cell's index.
    pub shifts: Vec<isize>,
    /// For each cell and move. The costs are empty where steps are free.
    pub flows: Vec<u16>,
    pub step_costs: Vec<i64>,
    pub links: Vec<Link>,
    pub links_at: HashMap<usize, Vec<usize>>,
    pub nodes: usize,
    /// For each walker, the nodes of its starts and of its goals.
    hubs: Vec<[usize; 2]>,
}

/// The two sides of the network.
const STARTS: usize = 0;
const GOALS: usize = 1;

impl<'m> Network<'m> {
    pub fn new(model: &'m Model, watch: &Watch) -> Result<Network<'m>, Decline> {
        let (grid, moves) = (model.grid(), &model.terrain.moves);
        let cells = grid.area() as usize;
        let capacity = if model.never_overlap { 1 } else { u16::MAX };
        let has_step_costs =
            model.rules.objective.per_step.is_some() || model.question == Question::Find;
        let shift = |unit: Point| unit.row.wrapping_mul(grid.columns).wrapping_add(unit.column);
        let mut network = Network {
            model,
            sites: vec![Site { capacity, ..Site::default() }; cells],
            shifts: moves.iter().map(|each| shift(each.unit) as isize).collect(),
            flows: vec![0; cells * moves.len()],
            step_costs: vec![0; if has_step_costs { cells * moves.len() } else { 0 }],
            links: Vec::new(),
            links_at: HashMap::default(),
            nodes: 2 * cells + 2,
            hubs: vec![[0; 2]; model.walkers.len()],
        };
        network.read_board(watch).map_err(|_| clause_fails_somewhere())?;
        let (starts, goals) = (network.attach(STARTS)?, network.attach(GOALS)?);
        let is_open = |index| model.terrain.is_closed(grid.cell(index)) == Ok(false);
        let is_loss =
            |(index, site): (usize, &Site)| site.cost > 0 && site.capacity > 1 && is_open(index);
        decline_if(network.sites.iter().enumerate().any(is_loss), shared_cell_is_a_loss())?;
        if model.never_overlap {
            // Two such paths could differ only by going back and forth, or not differ at all.
            let may_loop = !model.is_ranked() && !model.no_revisit;
            let is_goal = |cell: usize| goals.binary_search(&cell).is_ok();
            let touches = |&start: &usize| {
                is_goal(start) || may_loop && network.exits(start).any(|(_, next)| is_goal(next))
            };
            decline_if(starts.iter().any(touches), start_touches_goal())?;
        }
        Ok(network)
    }

    pub fn source(&self) -> usize {
        2 * self.sites.len()
    }

    pub fn sink(&self) -> usize {
        2 * self.sites.len() + 1
    }

    pub fn links_of(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        self.links_at.get(&node).into_iter().flatten().copied()
    }

    /// The moves that leave a cell, with the cells that they reach.
    #[inline(always)]
    pub fn exits(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let exits = self.sites[cell].exits;
        let open = self.shifts.iter().enumerate().filter(move |(index, _)| exits >> index & 1 == 1);
        open.map(move |(index, &shift)| (index, cell.wrapping_add_signed(shift)))
    }

    /// The moves that reach a cell, with the cells that they leave.
    pub fn entrances(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let before = move |shift: &isize| cell.wrapping_add_signed(shift.wrapping_neg());
        let sources = self.shifts.iter().map(before).enumerate();
        sources.filter(|&(index, before)| {
            self.sites.get(before).is_some_and(|site| site.exits >> index & 1 == 1)
        })
    }

    fn read_board(&mut self, watch: &Watch) -> Result<()> {
        let (model, moves) = (self.model, self.shifts.len());
        let (grid, closed) = (model.grid(), model.terrain.closed_bits()?);
        let (mut costs, mut steps) = (vec![0; grid.columns as usize], Vec::new());
        let is_plain =
            closed.is_none() && model.rules.local.is_empty() && self.step_costs.is_empty();
        for cell in grid.extent().cells() {
            if cell.column == 0 {
                fill_cell_costs(model, cell.row, 0..costs.len(), &mut costs, |cost| cost)?;
                watch.pass(20.0 * (costs.len() * moves) as f64)?;
            }
            let index = grid.index(cell);
            let site = &mut self.sites[index];
            site.cost = costs[cell.column as usize];
            if is_plain {
                let is_inside = |each: &Move| grid.extent().contains(cell + each.unit);
                let inside = model.terrain.moves.iter().rev().map(is_inside);
                site.exits = inside.fold(0, |exits, inside| exits << 1 | u16::from(inside));
            } else if !model.terrain.is_closed(cell)? {
                model.allowed_steps(cell, &mut steps)?;
                for step in &steps {
                    site.exits |= 1 << step.index;
                    if let Some(cost) = self.step_costs.get_mut(index * moves + step.index) {
                        let is_counted = model.question == Question::Find;
                        *cost = if is_counted { 1 } else { step_cost(model, cell, step)? };
                    }
                }
            }
        }
        Ok(())
    }

    /// Links the starts or the goals, and lists their cells in order.
    fn attach(&mut self, side: usize) -> Result<Vec<usize>, Decline> {
        let model = self.model;
        let ends = |walker: usize| [&model.walkers[walker].from, &model.walkers[walker].to][side];
        let mut sets: Vec<(&Arc<Ends>, u16)> = Vec::new();
        for walker in 0..model.walkers.len() {
            let known = sets.iter().position(|(known, _)| Arc::ptr_eq(known, ends(walker)));
            let place = known.unwrap_or(sets.len());
            sets.resize(sets.len().max(place + 1), (ends(walker), 0));
            sets[place].1 += 1;
            self.hubs[walker][side] = self.nodes + place;
        }
        let (mut all, fails) = (Vec::new(), |_| clause_fails_somewhere());
        for (ends, walkers) in sets {
            let hub = self.nodes;
            self.nodes += 1;
            let (from, to) = if side == STARTS { (self.source(), hub) } else { (hub, self.sink()) };
            self.link(from, to, 0, walkers);
            for cell in ends.open_cells(&model.terrain).map_err(fails)? {
                let index = model.grid().index(cell);
                self.open_end(side, cell, ends.single.is_some(), walkers)?;
                match side {
                    STARTS => self.link_start(hub, cell, walkers).map_err(fails)?,
                    _ => self.link(index, hub, 0, walkers),
                }
                all.push(index);
            }
        }
        all.sort_unstable();
        Ok(all)
    }

    /// Makes room for all the walkers that may start, or end, on a cell.
    fn open_end(
        &mut self,
        side: usize,
        cell: Point,
        is_only: bool,
        walkers: u16,
    ) -> Result<(), Decline> {
        let (model, index) = (self.model, self.model.grid().index(cell));
        let is_dead_end = match side {
            STARTS => self.entrances(index).next().is_none(),
            _ => self.sites[index].exits == 0,
        };
        // Otherwise the extra capacity would also let a walker pass through another's end.
        decline_if(model.never_overlap && !is_only && !is_dead_end, ends_lie_on_the_way())?;
        let is_skipped = side == STARTS && model.rules.skip_start;
        let may_start = |walker: &Walker| walker.from.contains(model.world(), cell) != Ok(false);
        let may_go_unpaid = model.rules.skip_start && model.walkers.iter().any(may_start);
        let site = &mut self.sites[index];
        site.has_links = true;
        site.capacity = if is_dead_end { u16::MAX } else { site.capacity.max(walkers) };
        // What every team pays, or none does, does not affect which is best.
        if is_only && !may_go_unpaid || is_skipped && model.never_overlap {
            site.cost = 0;
        }
        Ok(())
    }

    /// Links a start that the rules allow. One that is skipped but open to others is joined at its exit.
    fn link_start(&mut self, hub: usize, cell: Point, walkers: u16) -> Result<()> {
        let (model, rules, moment) = (self.model, &self.model.rules, Moment::at(cell));
        if first_broken(&rules.local, model.world(), &moment)?.is_none() {
            let per_step = rules.objective.per_step.as_ref().filter(|_| !rules.skip_start);
            let cost = narrow(rules.objective.cost_of(per_step, model.world(), &moment)?);
            let offset =
                if rules.skip_start && !model.never_overlap { 0 } else { self.sites.len() };
            self.link(hub, offset + model.grid().index(cell), cost, walkers);
        }
        Ok(())
    }

    fn link(&mut self, from: usize, to: usize, cost: i64, capacity: u16) {
        for node in [from, to] {
            self.links_at.entry(node).or_default().push(self.links.len());
        }
        self.links.push(Link { from, to, cost, capacity, flow: 0 });
    }

    /// Takes the flow apart into one path for each walker.
    pub fn paths(mut self) -> Vec<Vec<Point>> {
        let mut paths = vec![Vec::new(); self.hubs.len()];
        while let Some(first_hub) = self.follow_link(self.source()) {
            let (mut next, mut path) =
                (self.follow_link(first_hub).map(|node| node % self.sites.len()), Vec::new());
            while let Some(cell) = next {
                path.push(self.model.grid().cell(cell));
                if let Some(last_hub) = self.follow_link(cell) {
                    let owner = (0..paths.len()).find(|&walker| {
                        paths[walker].is_empty() && self.hubs[walker] == [first_hub, last_hub]
                    });
                    paths[owner.unwrap_or(0)] = path;
                    break;
                }
                let moves = self.shifts.len();
                let onward =
                    self.exits(cell).find(|(index, _)| self.flows[cell * moves + index] > 0);
                next =
                    onward.map(|(index, after)| (self.flows[cell * moves + index] -= 1, after).1);
            }
        }
        paths
    }

    fn follow_link(&mut self, node: usize) -> Option<usize> {
        let carries = |&link: &usize| self.links[link].from == node && self.links[link].flow > 0;
        let link = self.links_of(node).find(carries)?;
        self.links[link].flow -= 1;
        Some(self.links[link].to)
    }
}
