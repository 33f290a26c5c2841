//! Dijkstra's algorithm without distances, where a cell costs the same from every side.
//!
//! The first offer that a state gets is then its best, so one bit marks it as settled, and a cell's
//! states travel together as a set. The flood runs from the goals and tries the moves in their
//! order, so the first offer is also the step that the first best path takes.

use super::layout::{Layout, Strips, Unsigned};
use crate::engines::automaton::{Automaton, Start};
use crate::engines::costs::{fill_cell_costs, reading_work, step_cost};
use crate::engines::messages::*;
use crate::engines::queue::{Buckets, LONGEST_RING, Queue};
use crate::engines::{Bid, Solution, support};
use crate::graph::Distance;
use crate::limits::{Cost, Meter, Watch};
use crate::model::{Model, Purpose};
use crate::spec::Features;
use crate::term::{Point, point};
use crate::terrain::Step;
use crate::{Integer, Result};

/// The most entries of the tables that take a set of states back over a move.
const LARGEST_TABLES: usize = 1 << 18;
const MOST_GOALS: f64 = 1e6;

/// A cell is one word. From its lowest bit: the settled states; for a path, each bit of their
/// moves' numbers; whether it is a start; and what entering it costs.
pub(super) struct Flood {
    strips: Strips,
    steps: Vec<Step>,
    /// What every step costs beside its cell, and what ending costs in the states that may.
    step: u64,
    ending: Integer,
    /// The states that may end, on the one goal or on any.
    accepting: u64,
    move_bits: usize,
    start_bit: u32,
    dearest: u64,
}

impl Flood {
    pub fn new(model: &Model, automaton: &Automaton, layout: &Layout) -> Option<Flood> {
        support(model, Features::CLASSIC | Features::MEMORY).ok()?;
        let (steps, states, goals) =
            (layout.steps.clone()?, automaton.states, &model.walkers[0].to);
        let step = step_cost(model, Point::ZERO, steps.first()?).ok()?;
        let strips = Strips::new(layout)?;
        let cells = model.rules.cell_bounds();
        let dearest = u64::try_from(cells.high + i128::from(step)).ok()?;
        let move_bits =
            if model.path { steps.len().next_power_of_two().ilog2() as usize } else { 0 };
        let start_bit = states * (1 + move_bits);
        let fits = model.purpose == Purpose::Answer
            && model.rules.objective.by_history.is_none()
            && steps.iter().all(|each| step_cost(model, Point::ZERO, each) == Ok(step))
            // Free steps would be tried out of their order.
            && (!model.path || cells.low + i128::from(step) > 0)
            && dearest < LONGEST_RING
            && (1..=63 - bit_length(dearest) as usize).contains(&start_bit)
            && automaton.classes * steps.len() * states.div_ceil(8) <= LARGEST_TABLES / 256
            && goals.bounds(model.grid()).area() <= MOST_GOALS;
        let endings = fits.then(|| automaton.shared_endings(model).ok())???;
        let ending = endings.iter().flatten().copied().next().unwrap_or(0);
        let accepting = (0..states).filter(|&state| endings[state].is_some());
        endings.iter().flatten().all(|&other| other == ending).then(|| Flood {
            strips,
            steps,
            move_bits,
            step: step as u64,
            ending: ending.into(),
            accepting: accepting.map(|state| 1 << state).sum(),
            start_bit: start_bit as u32,
            dearest,
        })
    }

    pub fn offer(self, model: &Model, automaton: Automaton) -> Bid<'_> {
        let bytes = (self.start_bit + 1 + bit_length(self.dearest)).div_ceil(8).next_power_of_two();
        let (area, states) = (model.grid().area(), automaton.states as f64);
        let work = area * (states * self.work_per_entry() + reading_work(model));
        let memory = self.strips.cells as f64 * f64::from(bytes) + area / 8.0 + automaton.memory();
        let method = method_flood(automaton.states);
        Bid::new(method, Cost::new(work, memory), move |meter| match bytes {
            1 => self.run::<u8>(model, &automaton, meter),
            2 => self.run::<u16>(model, &automaton, meter),
            4 => self.run::<u32>(model, &automaton, meter),
            _ => self.run::<u64>(model, &automaton, meter),
        })
    }

    fn work_per_entry(&self) -> f64 {
        5.0 + 2.0 * self.steps.len() as f64
    }

    fn class(&self, model: &Model, automaton: &Automaton, cell: u32) -> usize {
        automaton.class(model.grid().index(self.strips.cell(cell)))
    }

    /// The margin and the closed cells are settled from the start.
    fn board<Word: Unsigned>(&self, model: &Model, watch: &Watch) -> Result<Vec<Word>> {
        let (closed, columns) = (model.terrain.closed_bits()?, model.grid().columns as usize);
        let (mut board, mut words) = (vec![Word::MAX; self.strips.cells], vec![Word::MAX; columns]);
        for row in 0..model.grid().rows {
            fill_cell_costs(model, row, 0..columns, &mut words, |cost| {
                Word::from_bits((cost as u64).wrapping_add(self.step) << self.start_bit << 1)
            })?;
            if let Some(closed) = closed {
                closed.ones(row as usize, 0..columns).for_each(|column| words[column] = Word::MAX);
            }
            let places =
                board[self.strips.index(point(row, 0)) as usize..].chunks_mut(Strips::HEIGHT);
            places.zip(&words).for_each(|(place, &word)| place[0] = word);
            watch.pass(columns as f64 * (2.0 + reading_work(model)))?;
        }
        Ok(board)
    }

    fn retreats(&self, automaton: &Automaton) -> Vec<Retreat> {
        let (states, bytes) = (automaton.states, automaton.states.div_ceil(8));
        let table = |step: &Step, index: usize| {
            let next = automaton.transitions(index / bytes, step.index).0;
            let mut table = [0; 256];
            for set in 1..256_usize {
                let lowest = (8 * (index % bytes)) as u32 + set.trailing_zeros();
                let leading = (0..states).filter(|&state| next[state] == lowest);
                table[set] = table[set & (set - 1)] | leading.map(|state| 1 << state).sum::<u64>();
            }
            table
        };
        let retreat = |(number, step): (usize, &Step)| {
            let ones = (0..self.move_bits).filter(|bit| number >> bit & 1 == 1);
            Retreat {
                shifts: self.strips.shifts(-step.offset),
                marks: 1 + ones.map(|bit| 1 << ((bit + 1) * states)).sum::<u64>(),
                sources: (0..automaton.classes * bytes).map(|index| table(step, index)).collect(),
            }
        };
        self.steps.iter().enumerate().map(retreat).collect()
    }

    fn run<Word: Unsigned>(
        &self,
        model: &Model,
        automaton: &Automaton,
        meter: &Meter,
    ) -> Result<Solution> {
        let mut board = self.board::<Word>(model, &meter.limits.watch())?;
        let starts = automaton.starts(model)?;
        for &Start { cell, .. } in &starts {
            let word = &mut board[self.strips.index(cell) as usize];
            *word = Word::from_bits((*word).into() | 1 << self.start_bit);
        }
        let (retreats, bytes) = (self.retreats(automaton), automaton.states.div_ceil(8));
        let queue = Buckets::new(self.dearest as usize);
        let mut front = Front { flood: self, starts: &starts, queue, best: None };
        for goal in model.walkers[0].to.open_cells(&model.terrain)? {
            let cell = self.strips.index(goal);
            let word = board[cell as usize].into() | self.accepting;
            board[cell as usize] = Word::from_bits(word);
            front.add(0, cell, word, self.accepting);
        }
        let (mut batch, mut tables, mut offers) = (Vec::new(), Vec::new(), [(0, 0); 64]);
        while let Some(distance) = front.queue.take_least(&mut batch)
            && front.best.is_none_or(|(total, _)| distance <= total)
        {
            meter.spend(batch.len() as f64 * self.work_per_entry())?;
            tables.clear();
            if automaton.classes > 1 {
                let classes = batch.iter().map(|&(cell, _)| self.class(model, automaton, cell));
                tables.extend(classes.map(|class| class * bytes));
            }
            for retreat in &retreats {
                for (first, entries) in (0..).step_by(64).zip(batch.chunks(64)) {
                    let are_new = match &retreat.sources[..] {
                        [only] => retreat
                            .offer(&board, entries, &mut offers, |_, set| only[set as usize & 255]),
                        sources => retreat.offer(&board, entries, &mut offers, |index, set| {
                            let tables = &sources
                                [tables.get(first + index).copied().unwrap_or(0)..][..bytes];
                            let parts = tables.iter().zip(set.to_le_bytes());
                            parts.fold(0, |all, (table, byte)| all | table[usize::from(byte)])
                        }),
                    };
                    front.settle(&mut board, &offers, are_new, retreat.marks, distance);
                }
            }
        }
        let Some((total, start)) = front.best else { return Ok(Solution::no_path(model)) };
        let path = model.path.then(|| self.path(model, automaton, &board, starts[start]));
        let cost = Distance::Finite(&self.ending + &total.into());
        Ok(Solution::best(model, cost, path.transpose()?.into_iter().map(Into::into).collect()))
    }

    fn path<Word: Unsigned>(
        &self,
        model: &Model,
        automaton: &Automaton,
        board: &[Word],
        Start { mut cell, mut state, .. }: Start,
    ) -> Result<Vec<Point>> {
        let (mut path, goals) = (vec![cell], &model.walkers[0].to);
        while self.accepting >> state & 1 == 0 || !goals.contains(model.world(), cell)? {
            let marks = board[self.strips.index(cell) as usize].into() >> state;
            let bit = |bit: usize| (marks >> ((bit + 1) * automaton.states) & 1) << bit;
            let step = &self.steps[(0..self.move_bits).map(bit).sum::<u64>() as usize];
            cell = cell + step.offset;
            let class = automaton.class(model.grid().index(cell));
            state = automaton.transitions(class, step.index).0[state] as usize;
            path.push(cell);
        }
        Ok(path)
    }
}

/// The states that are settled but not yet followed, and the best start so far.
struct Front<'a, Word> {
    flood: &'a Flood,
    starts: &'a [Start],
    /// By what the way to the goal costs from a cell before.
    queue: Buckets<(u32, Word)>,
    /// The cost, and the start's place in their order.
    best: Option<(u64, usize)>,
}

impl<Word: Unsigned> Front<'_, Word> {
    /// Settles the offers that `are_new` has a bit for, as made by the move with these marks.
    #[inline(always)]
    fn settle(
        &mut self,
        board: &mut [Word],
        offers: &Offers,
        mut are_new: u64,
        marks: u64,
        at: u64,
    ) {
        while are_new != 0 {
            let (cell, set) = offers[are_new.trailing_zeros() as usize % 64];
            let word: u64 = board[cell as usize].into();
            let new = set & !word;
            board[cell as usize] = Word::from_bits(word | new.wrapping_mul(marks));
            self.add(at, cell, word, new);
            are_new &= are_new - 1;
        }
    }

    /// Takes in a set of states, from which the rest of a path costs `distance`.
    #[inline(always)]
    fn add(&mut self, distance: u64, cell: u32, word: u64, set: u64) {
        let own = word.wrapping_shr(self.flood.start_bit);
        if own & 1 == 1 {
            self.meet_start(distance, cell, set);
        }
        self.queue.push(distance.wrapping_add(own >> 1), (cell, Word::from_bits(set)));
    }

    #[cold]
    fn meet_start(&mut self, distance: u64, cell: u32, set: u64) {
        let start =
            self.starts.binary_search_by_key(&self.flood.strips.cell(cell), |start| start.cell);
        let start = start.ok().filter(|&start| set >> self.starts[start].state & 1 == 1);
        let found = start.map(|start| (distance + self.starts[start].cost as u64, start));
        self.best = self.best.into_iter().chain(found).min();
    }
}

/// Cells, each with a set of states.
type Offers = [(u32, u64); 64];

/// A move taken backwards.
struct Retreat {
    shifts: [u32; Strips::HEIGHT],
    /// Times a set of states, the bits that settle them by this move.
    marks: u64,
    /// For each class of the cell entered and each byte of a set: the states that lead into it.
    sources: Vec<[u64; 256]>,
}

impl Retreat {
    /// Looks at the cell before each of up to 64 entries. Writes it with the states that lead on, and
    /// gives a bit for each where one of them is not settled. Nothing here branches on the board or
    /// writes to it, so the processor can fetch many cells at once.
    #[inline(never)]
    fn offer<Word: Unsigned>(
        &self,
        board: &[Word],
        entries: &[(u32, Word)],
        offers: &mut Offers,
        leading: impl Fn(usize, u64) -> u64,
    ) -> u64 {
        let mut are_new = 0_u64;
        for (index, (&(cell, set), offer)) in entries.iter().zip(offers).enumerate().rev() {
            let cell = cell.wrapping_add(self.shifts[cell as usize % Strips::HEIGHT]);
            *offer = (cell, leading(index, set.into()));
            are_new = are_new << 1 | u64::from(offer.1 & !board[cell as usize].into() != 0);
        }
        are_new
    }
}

fn bit_length(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}
