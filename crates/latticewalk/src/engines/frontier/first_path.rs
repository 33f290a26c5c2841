//! The first of the best paths, in the order of moves.
//!
//! The table decides cells line by line, but paths are compared step by step. So the cheapest links that
//! the first state leads to are written out, as a graph whose walks are the best paths. Each step takes
//! the first edge that some walk still uses, and drops the walks that do not.

use super::stage::{ENDS, STARTS, Way};
use super::table::Table;
use crate::Result;
use crate::limits::{Cost, Meter};
use crate::model::Trail;
use crate::term::Point;

/// A cheapest link, between entries of two neighbouring levels.
#[derive(Clone, Copy)]
struct Arc {
    ends: [u32; 2],
    way: Way,
}

/// Levels are written out only when a step needs them, by when earlier steps have left few arcs. Every
/// arc lies on a walk from the first level to the last.
struct Walks<'a> {
    table: &'a Table<'a>,
    /// Those of the levels that are not written out yet.
    marks: Vec<u8>,
    memory: usize,
    levels: Vec<Vec<Arc>>,
    /// A bit for each entry of one level, all clear between uses.
    is_met: Vec<u64>,
    meter: &'a Meter,
}

/// `marks` are those of a table that has a path, and `widest` is its largest level.
pub(super) fn first_path(
    table: &Table,
    marks: Vec<u8>,
    widest: usize,
    meter: &Meter,
) -> Result<Trail> {
    let (plot, model, schedule) = (table.plot, table.plot.model, &table.schedule);
    let mut walks = Walks {
        table,
        memory: marks.capacity(),
        marks,
        levels: Vec::new(),
        is_met: vec![0; widest.div_ceil(64)],
        meter,
    };
    let mut levels = vec![None; plot.extent.area() as usize];
    (0_u32..)
        .zip(&schedule.levels)
        .for_each(|(place, own)| levels[plot.index(own.site)] = Some(place));
    let mut insist = |cell: Point, part: Way| match levels[plot.index(cell)] {
        Some(level) => walks.insist(level as usize, part),
        None => Ok(false),
    };
    let (mut cells, mut steps) = (Vec::new(), Vec::new());
    for start in model.walkers[0].from.open_cells(&model.terrain)? {
        if insist(start, STARTS)? {
            cells.push(start);
            break;
        }
    }
    'path: while let Some(&cell) = cells.last()
        && !insist(cell, ENDS)?
    {
        model.allowed_steps(cell, &mut steps)?;
        let before = cells.len().checked_sub(2).map(|place| cells[place]);
        for step in steps.iter().filter(|step| Some(step.to) != before) {
            if insist(cell, schedule.course.side(step.offset))? {
                cells.push(step.to);
                continue 'path;
            }
        }
        unreachable!("a walk that uses a cell and does not end there leaves it");
    }
    Ok(cells.into())
}

impl Walks<'_> {
    fn write_level(&mut self) -> Result<()> {
        let mut entries = if self.levels.is_empty() { vec![0] } else { Vec::new() };
        for entry in self.levels.last().into_iter().flatten().map(|arc| arc.ends[1]) {
            entries.extend((!self.has_met(entry)).then_some(entry));
            self.is_met[entry as usize / 64] |= 1 << (entry % 64);
        }
        entries.iter().for_each(|&entry| self.is_met[entry as usize / 64] = 0);
        let (layer, mut scratch) = (self.table.layer(self.levels.len()), Vec::new());
        let [own_totals, onward_totals] = layer.totals().map(|totals| totals as u32);
        let first = self.marks.len() - layer.states * own_totals as usize;
        let marks_of = |entry: u32| self.marks[first + entry as usize];
        let len: usize = entries.iter().map(|&entry| marks_of(entry).count_ones() as usize).sum();
        self.memory = self.memory.saturating_add(len.saturating_mul(size_of::<Arc>()));
        self.meter.require(&Cost::new(0.0, self.memory as f64))?;
        self.meter.spend(40.0 * len as f64)?;
        let mut arcs = Vec::with_capacity(len);
        for entry in entries {
            let (state, total) = ((entry / own_totals) as usize, entry % own_totals);
            let links = layer.links(state..state + 1, &mut scratch).iter().enumerate();
            for (_, link) in links.filter(|(slot, _)| marks_of(entry) >> slot & 1 == 1) {
                let pairs = layer.pairs(link.way);
                let next = pairs[pairs.partition_point(|pair| pair[0] < total)][1];
                arcs.push(Arc { ends: [entry, link.to * onward_totals + next], way: link.way });
            }
        }
        self.levels.push(arcs);
        self.marks.truncate(first);
        Ok(())
    }

    fn has_met(&self, entry: u32) -> bool {
        self.is_met[entry as usize / 64] >> (entry % 64) & 1 == 1
    }

    /// If some walk uses a level's cell in a way that has this part, keeps only those that do.
    fn insist(&mut self, level: usize, part: Way) -> Result<bool> {
        while self.levels.len() <= level {
            self.write_level()?;
        }
        let (arcs, has_part) = (&mut self.levels[level], |arc: &Arc| arc.way & part != 0);
        let (all, fitting) = (arcs.len(), arcs.iter().filter(|arc| has_part(arc)).count());
        if (1..all).contains(&fitting) {
            arcs.retain(has_part);
            let mut later = level + 1;
            while later < self.levels.len() && self.trim(later, later - 1, 0)? {
                later += 1;
            }
            let mut later = level;
            while later > 0 && self.trim(later - 1, later, 1)? {
                later -= 1;
            }
        }
        self.meter.spend(all as f64).map(|()| fitting > 0)
    }

    /// Drops a level's arcs whose `end` no arc of its neighbour meets, and tells whether there were any.
    fn trim(&mut self, level: usize, neighbour: usize, end: usize) -> Result<bool> {
        let met = |arc: &Arc| arc.ends[1 - end] as usize;
        self.levels[neighbour]
            .iter()
            .map(met)
            .for_each(|at| self.is_met[at / 64] |= 1 << (at % 64));
        let mut arcs = std::mem::take(&mut self.levels[level]);
        let all = arcs.len();
        arcs.retain(|arc| self.has_met(arc.ends[end]));
        self.levels[neighbour].iter().map(met).for_each(|at| self.is_met[at / 64] = 0);
        self.levels[level] = arcs;
        self.meter.spend(5.0 * all as f64).map(|()| self.levels[level].len() < all)
    }
}
