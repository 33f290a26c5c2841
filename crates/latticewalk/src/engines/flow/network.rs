//! The network of a team's problem, with the grid's edges left implicit.

use std::sync::Arc;

use foldhash::HashMap;

use crate::Question;
use crate::engines::costs::{fill_cell_costs, narrow, step_cost};
use crate::engines::{Decline, decline_if};
use crate::error::Result;
use crate::model::{Ends, Model, Moment, Point};
use crate::rules::first_broken;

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

const FAILS: &str = "a clause cannot be evaluated on every cell";

impl<'m> Network<'m> {
    pub fn new(model: &'m Model) -> Result<Network<'m>, Decline> {
        let (grid, moves) = (model.grid(), &model.terrain.moves);
        let cells = grid.area() as usize;
        let capacity = if model.never_overlap { 1 } else { u16::MAX };
        let has_step_costs =
            model.rules.objective.per_step.is_some() || model.question == Question::Find;
        let mut network = Network {
            model,
            sites: vec![Site { capacity, ..Site::default() }; cells],
            shifts: moves
                .iter()
                .map(|each| {
                    each.unit.row.wrapping_mul(grid.columns).wrapping_add(each.unit.column) as isize
                })
                .collect(),
            flows: vec![0; cells * moves.len()],
            step_costs: vec![0; if has_step_costs { cells * moves.len() } else { 0 }],
            links: Vec::new(),
            links_at: HashMap::default(),
            nodes: 2 * cells + 2,
            hubs: vec![[0; 2]; model.walkers.len()],
        };
        network.read_board().map_err(|_| FAILS)?;
        let starts = network.attach(0)?;
        let goals = network.attach(1)?;
        let open = |index: &usize| model.terrain.is_closed(grid.cell(*index)) == Ok(false);
        let losses = network
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| site.cost > 0 && site.capacity > 1)
            .map(|(index, _)| index);
        decline_if(
            losses.into_iter().any(|index| open(&index)),
            "a cell that pays once is a loss",
        )?;
        if model.never_overlap {
            // Two such paths could differ only by going back and forth, or not differ at all.
            let may_loop = !model.is_ranked() && !model.no_revisit;
            let is_goal = |cell: usize| goals.binary_search(&cell).is_ok();
            let touches = |&start: &usize| {
                is_goal(start) || may_loop && network.exits(start).any(|(_, next)| is_goal(next))
            };
            decline_if(starts.iter().any(touches), "a start touches a goal")?;
        }
        Ok(network)
    }

    pub fn source(&self) -> usize {
        2 * self.sites.len()
    }

    pub fn sink(&self) -> usize {
        2 * self.sites.len() + 1
    }

    /// The moves that leave a cell, with the cells that they reach.
    #[inline(always)]
    pub fn exits(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let exits = self.sites[cell].exits;
        self.shifts
            .iter()
            .enumerate()
            .filter(move |(index, _)| exits >> index & 1 == 1)
            .map(move |(index, &shift)| (index, cell.wrapping_add_signed(shift)))
    }

    /// The moves that reach a cell, with the cells that they leave.
    pub fn entrances(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let sources =
            self.shifts.iter().enumerate().map(move |(index, &shift)| {
                (index, cell.wrapping_add_signed(shift.wrapping_neg()))
            });
        sources.filter(|&(index, before)| {
            self.sites.get(before).is_some_and(|site| site.exits >> index & 1 == 1)
        })
    }

    fn read_board(&mut self) -> Result<()> {
        let (model, moves) = (self.model, self.shifts.len());
        let (grid, closed) = (model.grid(), model.terrain.closed_bits()?);
        let (mut costs, mut steps) = (vec![0; grid.columns as usize], Vec::new());
        let is_plain =
            closed.is_none() && model.rules.local.is_empty() && self.step_costs.is_empty();
        for cell in grid.extent().cells() {
            if cell.column == 0 {
                fill_cell_costs(model, cell.row, 0..costs.len(), &mut costs, |cost| cost)?;
            }
            let index = grid.index(cell);
            let site = &mut self.sites[index];
            site.cost = costs[cell.column as usize];
            if is_plain {
                let inside = model
                    .terrain
                    .moves
                    .iter()
                    .rev()
                    .map(|each| grid.extent().contains(cell + each.unit));
                site.exits = inside.fold(0, |exits, inside| exits << 1 | u16::from(inside));
            } else if !model.terrain.is_closed(cell)? {
                model.allowed_steps(cell, &mut steps)?;
                for step in &steps {
                    site.exits |= 1 << step.index;
                    if let Some(cost) = self.step_costs.get_mut(index * moves + step.index) {
                        *cost = if model.question == Question::Find {
                            1
                        } else {
                            step_cost(model, cell, step)?
                        };
                    }
                }
            }
        }
        Ok(())
    }

    /// Links the starts (side 0) or the goals (side 1), and lists their cells in order.
    fn attach(&mut self, side: usize) -> Result<Vec<usize>, Decline> {
        let model = self.model;
        let ends = |walker: usize| [&model.walkers[walker].from, &model.walkers[walker].to][side];
        let mut sets: Vec<(&Arc<Ends>, u16)> = Vec::new();
        for walker in 0..model.walkers.len() {
            let place = sets
                .iter()
                .position(|(known, _)| Arc::ptr_eq(known, ends(walker)))
                .unwrap_or(sets.len());
            sets.resize(sets.len().max(place + 1), (ends(walker), 0));
            sets[place].1 += 1;
            self.hubs[walker][side] = self.nodes + place;
        }
        let mut all = Vec::new();
        for (ends, walkers) in sets {
            let hub = self.nodes;
            self.nodes += 1;
            if side == 0 {
                self.link(self.source(), hub, 0, walkers)
            } else {
                self.link(hub, self.sink(), 0, walkers)
            }
            for cell in ends.open_cells(&model.terrain).map_err(|_| FAILS)? {
                let index = model.grid().index(cell);
                let is_dead_end = if side == 0 {
                    self.entrances(index).next().is_none()
                } else {
                    self.sites[index].exits == 0
                };
                // Otherwise the extra capacity would also let a walker pass through another's end.
                decline_if(
                    model.never_overlap && ends.single.is_none() && !is_dead_end,
                    "under `never`, a set of ends must lie where no path passes through",
                )?;
                let is_skipped = side == 0 && model.rules.skip_start;
                let may_go_unpaid = model.rules.skip_start
                    && (model.walkers.iter())
                        .any(|walker| walker.from.contains(model.world(), cell) != Ok(false));
                let site = &mut self.sites[index];
                site.has_links = true;
                site.capacity = if is_dead_end { u16::MAX } else { site.capacity.max(walkers) };
                // What every team pays, or none does, does not affect which is best.
                let all_pay = ends.single.is_some() && !may_go_unpaid;
                if all_pay || is_skipped && model.never_overlap {
                    site.cost = 0;
                }
                if side == 1 {
                    self.link(index, hub, 0, walkers);
                } else if let Some(cost) = self.start_cost(cell).map_err(|_| FAILS)? {
                    self.link(
                        hub,
                        if is_skipped && !model.never_overlap {
                            index
                        } else {
                            self.sites.len() + index
                        },
                        cost,
                        walkers,
                    );
                }
                all.push(index);
            }
        }
        all.sort_unstable();
        Ok(all)
    }

    fn start_cost(&self, cell: Point) -> Result<Option<i64>> {
        let (rules, world, moment) = (&self.model.rules, self.model.world(), Moment::at(cell));
        let per_step = rules.objective.per_step.as_ref().filter(|_| !rules.skip_start);
        first_broken(&rules.local, world, &moment)?
            .is_none()
            .then(|| rules.objective.cost_of(per_step, world, &moment).map(narrow))
            .transpose()
    }

    fn link(&mut self, from: usize, to: usize, cost: i64, capacity: u16) {
        [from, to]
            .into_iter()
            .for_each(|node| self.links_at.entry(node).or_default().push(self.links.len()));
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
        let link = *self
            .links_at
            .get(&node)?
            .iter()
            .find(|&&link| self.links[link].from == node && self.links[link].flow > 0)?;
        self.links[link].flow -= 1;
        Some(self.links[link].to)
    }
}
