//! For each cell, the sums with which a path can still be finished, as bits:
//!
//! ```text
//! good[cell] = the union of good[next] shifted down by the step's gain, and on a goal the wanted sums
//! ```
//!
//! Proof. The rules see nothing of the past but the sum, so this is the table of states with a truth in
//! place of each number. The first path takes the first step that stays inside it. A cost that depends
//! on the last sum alone is found by bisection on which sums are wanted.
//!
//! Only some lines are kept, and those between are filled again when the path comes to them.
//! Checked against the oracle.

use super::sum::{OnStep, Sum};
use crate::engines::automaton::reads_the_cell;
use crate::engines::messages::*;
use crate::engines::orientation::Orientation;
use crate::engines::{Bid, Solution, states};
use crate::graph::Distance;
use crate::limits::{Cost, Meter};
use crate::model::Trail;
use crate::rules::{Picked, Rule, first_broken};
use crate::spec::{Needs, When};
use crate::term::{Moment, Point, Term};
use crate::{Integer, Result};

/// With fewer values than one word holds, a table is as good.
const FEWEST_SUMS: f64 = 64.0;
const MOST_SUMS: f64 = 1e7;

pub(super) fn offer(sum: Sum<'_>, orientation: Orientation) -> Option<Bid<'_>> {
    let (model, rules, length) = (sum.model, &sum.model.rules, sum.model.longest_path() + 1.0);
    let (low, high) = (length * sum.each.low.min(0) as f64, length * sum.each.high.max(0) as f64);
    let reads_the_sum = |rule: &&Rule| rule.term.mentions(&|head| head.register().is_some());
    let (on_sums, others): (Vec<&Rule>, Vec<&Rule>) = rules.guards.iter().partition(reads_the_sum);
    let reads_more = |rule: &&Rule| {
        rule.term.mentions(&|head| head.register().is_none() && head.needs() > Needs::Nothing)
    };
    let mut endings = rules.require.iter().map(|rule| &rule.term).chain([&rules.objective.at_end]);
    let fits = high - low < MOST_SUMS
        && states::remembered(model) > FEWEST_SUMS
        && !on_sums.iter().any(reads_more)
        // A start's set is cut to the allowed sums like any other, and `allow` does not look at a start.
        && on_sums.iter().all(|rule| rule.when != When::EachStep)
        && (model.walkers[0].to.single.is_some() || !endings.any(reads_the_cell));
    fits.then_some(())?;
    let allows = Term::all(others.into_iter().map(|rule| rule.term.clone()).collect());
    let on_sums: Vec<Rule> = on_sums.into_iter().cloned().collect();
    let limits = rules.budgets.iter().map(|budget| budget.limit.max(0) as f64);
    let words = limits.fold(high - low, f64::min) / 64.0 + 3.0;
    let per_cell = 40.0 + model.branching() * (sum.step_work([&allows].into_iter()) + words / 3.0);
    let is_constant = sum.price.is_zero() && rules.objective.at_end.is_fixed();
    let fills = if is_constant { 2.0 } else { 2.0 + (high - low + 1.0).log2() };
    let spans = model.terrain.moves.iter().map(|each| {
        orientation.offset(each.unit).row.saturating_mul(each.reach().unwrap_or(i64::MAX))
    });
    let depth = spans.max().unwrap_or(0).clamp(1, orientation.size.row) as usize;
    let period = (depth as u64 * orientation.size.row as u64).isqrt() as usize + depth;
    let kept = (if model.wants_paths() { 2 * period + depth } else { depth + 1 }) as f64;
    let memory =
        kept * orientation.size.column as f64 * (40.0 + 8.0 * words) + 16.0 * model.grid().area();
    let cost = Cost::new(
        fills * model.grid().area() * per_cell + 150.0 * (high - low),
        memory + 40.0 * (high - low),
    );
    Some(Bid::new(method_sum_sets(), cost, move |meter| {
        let watch = meter.limits.watch();
        model.terrain.closed_bits()?;
        let (gain, allows) =
            (OnStep::new(model, &sum.term, &watch)?, OnStep::new(model, &allows, &watch)?);
        let (sums, allowed) = (low as i64..high as i64 + 1, None);
        Sets { sum, orientation, gain, allows, sums, allowed, depth, period, per_cell, meter }
            .solve(&on_sums)
    }))
}

/// Sums as bits, in words that begin at multiples of 64.
#[derive(Clone, Copy, Default)]
struct Set<'a> {
    first: i64,
    /// Unless there are none, the first and the last are 0.
    words: &'a [u64],
}

impl Set<'_> {
    #[inline]
    fn word(self, number: i64) -> u64 {
        usize::try_from(number - self.first)
            .ok()
            .and_then(|word| self.words.get(word))
            .map_or(0, |word| *word)
    }

    fn has(self, sum: i64) -> bool {
        self.word(sum >> 6) >> (sum & 63) & 1 == 1
    }

    /// The words that [`Set::add_to`] can change.
    #[inline]
    fn span(self, gain: i64) -> (i64, i64) {
        let first = self.first - (gain >> 6);
        (first, first + self.words.len() as i64 - 1)
    }

    /// Adds each sum less `gain` to the words from `first` on, as far as there are any.
    #[inline(always)]
    fn add_to(self, gain: i64, first: i64, into: &mut [u64]) {
        let (ahead, bits) = (self.span(gain).0 - first, gain & 63);
        let into = into.get_mut(ahead.max(0) as usize..).unwrap_or_default();
        let words = self.words.get((-ahead).max(0) as usize..).unwrap_or_default();
        for (into, (low, high)) in
            into.iter_mut().zip(words.iter().zip(words.get(1..).unwrap_or_default()))
        {
            *into |= low >> bits | high << 1 << (63 - bits);
        }
    }
}

/// Sets, one after the other.
#[derive(Default)]
struct Line {
    words: Vec<u64>,
    /// The number of each one's first word, and where its words lie.
    sets: Vec<(i64, usize, usize)>,
}

impl Line {
    fn of(sums: impl Iterator<Item = i64>, range: &std::ops::Range<i64>) -> Line {
        let (first, mut line) = (range.start >> 6, Line::default());
        let mut words = vec![0; ((range.end >> 6) - first + 1) as usize];
        sums.for_each(|sum| words[((sum >> 6) - first) as usize] |= 1 << (sum & 63));
        line.push(first, &words);
        line
    }

    #[inline]
    fn push(&mut self, first: i64, words: &[u64]) {
        let (start, leading) = (self.words.len(), words.iter().position(|&word| word != 0));
        if let Some((low, high)) = leading.zip(words.iter().rposition(|&word| word != 0)) {
            self.words.push(0);
            self.words.extend_from_slice(&words[low..=high]);
            self.words.push(0);
        }
        self.sets.push((first + leading.unwrap_or(0) as i64 - 1, start, self.words.len()));
    }

    #[inline]
    fn get(&self, index: usize) -> Set<'_> {
        self.sets.get(index).map_or(Set::default(), |&(first, start, end)| Set {
            first,
            words: &self.words[start..end],
        })
    }
}

struct Sets<'m, 'r> {
    sum: Sum<'m>,
    orientation: Orientation,
    gain: OnStep,
    /// Whether the rules that read choices, and not the sum, allow a step.
    allows: OnStep,
    sums: std::ops::Range<i64>,
    /// The sums that the other rules allow, unless they allow all.
    allowed: Option<Line>,
    /// The most lines that a step spans. That many are kept in every `period`.
    depth: usize,
    period: usize,
    per_cell: f64,
    meter: &'r Meter,
}

/// A cell, what is picked on it, and the sum after that.
type Place = (Point, Picked, i64);

impl Sets<'_, '_> {
    fn registers(&self, sum: i64) -> Picked {
        self.sum.multiples.iter().map(|multiple| multiple * sum).collect()
    }

    fn solve(mut self, on_sums: &[Rule]) -> Result<Solution> {
        let (model, rules, world) = (self.sum.model, &self.sum.model.rules, self.sum.model.world());
        let (goal, mut starts) = (model.walkers[0].to.single.unwrap_or_default(), Vec::new());
        for (cell, picked, sum) in self.sum.starts()? {
            let moment =
                Moment { choices: &picked, registers: &self.registers(sum), ..Moment::at(cell) };
            starts.extend(
                first_broken(&rules.guards, world, &moment)?
                    .is_none()
                    .then_some((cell, picked, sum)),
            );
        }
        let (mut allowed, mut endings) = (Vec::new(), Vec::new());
        for sum in self.sums.clone() {
            let registers = self.registers(sum);
            let moment = Moment { registers: &registers, ..Moment::default() };
            allowed.extend(first_broken(on_sums, world, &moment)?.is_none().then_some(sum));
            if rules.finish(world, 0, goal, &registers)?.is_none() {
                endings
                    .push((&self.sum.price * &sum.into() + model.end_cost(goal, &registers)?, sum));
            }
            self.meter.spend(100.0)?;
        }
        self.allowed = (!on_sums.is_empty()).then(|| Line::of(allowed.into_iter(), &self.sums));
        endings.sort_unstable();
        self.best(&starts, &endings)
    }

    /// `endings` has each sum that may end a path after its cost, ascending.
    fn best(&self, starts: &[Place], endings: &[(Integer, i64)]) -> Result<Solution> {
        let model = self.sum.model;
        let mut costs: Vec<&Integer> = endings.iter().map(|(cost, _)| cost).collect();
        costs.dedup();
        let wanted = |most: &Integer| {
            Line::of(
                endings.iter().take_while(|(cost, _)| cost <= most).map(|ending| ending.1),
                &self.sums,
            )
        };
        // The best cost is often one of the first, so the search gallops from there.
        let (mut low, mut high, mut found) = (0, costs.len(), None);
        while low < high {
            let middle = if found.is_some() { (low + high) / 2 } else { (4 * low).min(high - 1) };
            let wanted = wanted(costs[middle]);
            match self.first_start(starts, wanted.get(0))? {
                Some(begun) => (high, found) = (middle, Some((begun, wanted))),
                None => low = middle + 1,
            }
        }
        let Some(((start, lines), wanted)) = found else { return Ok(Solution::no_path(model)) };
        let path = model
            .wants_paths()
            .then(|| self.first_path(starts[start].clone(), lines, wanted.get(0)));
        Ok(Solution::best(
            model,
            Distance::Finite(costs[high].clone()),
            path.transpose()?.into_iter().collect(),
        ))
    }

    /// The first start from which a wanted sum can be reached, and the lines that are kept.
    fn first_start(&self, starts: &[Place], wanted: Set) -> Result<Option<(usize, Vec<Line>)>> {
        let (model, count) = (self.sum.model, self.orientation.size.row as usize);
        let Some(rank) = starts.iter().map(|start| model.rank(start.0)).min() else {
            return Ok(None);
        };
        let sums = starts
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), start| (low.min(start.2), high.max(start.2)));
        let mut waiting: Vec<_> = starts
            .iter()
            .map(|start| self.orientation.locate(start.0).row as usize)
            .zip(0..)
            .collect();
        waiting.sort_unstable();
        let (mut lines, mut first): (Vec<Line>, _) =
            ((0..count).map(|_| Line::default()).collect(), usize::MAX);
        for line in (waiting[0].0..count).rev() {
            self.fill(&mut lines, line, wanted, (rank, sums))?;
            while let Some((_, start)) = waiting.pop_if(|start| start.0 == line) {
                if self.set(&lines, starts[start].0).has(starts[start].2) {
                    first = first.min(start);
                }
            }
            let done = line + self.depth;
            if done < count && !(model.wants_paths() && done % self.period < self.depth) {
                lines[done] = Line::default();
            }
        }
        Ok((first != usize::MAX).then_some((first, lines)))
    }

    /// A cell's line, and its set's place there.
    #[inline]
    fn place(&self, cell: Point) -> (usize, usize) {
        let located = self.orientation.locate(cell);
        (located.row as usize, (self.orientation.size.column - 1 - located.column) as usize)
    }

    fn set<'a>(&self, lines: &'a [Line], cell: Point) -> Set<'a> {
        let (line, index) = self.place(cell);
        lines[line].get(index)
    }

    /// Fills a line, for paths that pass a rank with a sum between these two. Others are left out.
    fn fill(
        &self,
        lines: &mut [Line],
        line: usize,
        wanted: Set,
        (rank, sums): (i128, (i64, i64)),
    ) -> Result<()> {
        let (model, each, places) = (self.sum.model, self.sum.each, self.orientation.size.column);
        let progress = model.terrain.units().map(|unit| model.rank(unit)).min().unwrap_or(1) as f64;
        let (mut steps, mut onward, mut words) = (Vec::new(), Vec::new(), Vec::new());
        let room = lines.get(line + 1).map_or(0, |after| after.words.len() * 9 / 8);
        lines[line] =
            Line { words: Vec::with_capacity(room), sets: Vec::with_capacity(places as usize) };
        for cell in (0..places).rev().map(|place| self.orientation.cell(line as i64, place)) {
            let ahead = (model.rank(cell) - rank).clamp(-1, i64::MAX.into()) as i64;
            if ahead < 0 || model.terrain.is_closed(cell)? {
                lines[line].push(0, &[]);
                continue;
            }
            model.allowed_steps(cell, &mut steps)?;
            onward.clear();
            self.sum.each_way(
                cell,
                &steps,
                #[inline(always)]
                |step, picked| {
                    if self.allows.at(model, cell, step, picked)? != 0 {
                        onward
                            .push((self.place(step.to), self.gain.at(model, cell, step, picked)?));
                    }
                    Ok(())
                },
            )?;
            let is_goal = model.walkers[0].to.contains(model.world(), cell)?;
            let (mut low, mut high) = if is_goal { wanted.span(0) } else { (i64::MAX, i64::MIN) };
            for &((line, index), gain) in &onward {
                let set = lines[line].get(index);
                if !set.words.is_empty() {
                    (low, high) = (low.min(set.span(gain).0), high.max(set.span(gain).1));
                }
            }
            let taken = (ahead as f64 / progress).min(MOST_SUMS) as i64 + 1;
            let low = low.max((sums.0 + taken * each.low.min(0) as i64) >> 6);
            let high = high.min(((sums.1 + taken * each.high.max(0) as i64) >> 6) + 1);
            words.clear();
            if low >= high {
                lines[line].push(0, &[]);
                continue;
            }
            words.resize((high - low) as usize, 0);
            for &((line, index), gain) in &onward {
                lines[line].get(index).add_to(gain, low, &mut words);
            }
            if is_goal {
                wanted.add_to(0, low, &mut words);
            }
            if let Some(allowed) = &self.allowed {
                words
                    .iter_mut()
                    .zip(low..)
                    .for_each(|(word, number)| *word &= allowed.get(0).word(number));
            }
            lines[line].push(low, &words);
        }
        self.meter.spend(self.per_cell * places as f64)
    }

    fn first_path(&self, start: Place, mut lines: Vec<Line>, wanted: Set) -> Result<Trail> {
        let (model, mut path, mut steps) = (self.sum.model, Trail::default(), Vec::new());
        let (mut next, mut filled) = (Some(start), 0);
        while let Some((cell, picked, sum)) = next.take() {
            path.push(cell, false, &picked);
            if wanted.has(sum) && model.walkers[0].to.contains(model.world(), cell)? {
                break;
            }
            let line = self.orientation.locate(cell).row as usize;
            if line >= filled {
                lines[..line].iter_mut().for_each(|passed| *passed = Line::default());
                filled = (line + 1).next_multiple_of(self.period).min(lines.len());
                (line..filled).rev().try_for_each(|line| {
                    self.fill(&mut lines, line, wanted, (model.rank(cell), (sum, sum)))
                })?;
            }
            model.allowed_steps(cell, &mut steps)?;
            self.sum.each_way(cell, &steps, |step, picked| {
                let after = sum + self.gain.at(model, cell, step, picked)?;
                let is_good = self.set(&lines, step.to).has(after);
                if next.is_none() && is_good && self.allows.at(model, cell, step, picked)? != 0 {
                    next = Some((step.to, picked.into(), after));
                }
                Ok(())
            })?;
        }
        Ok(path)
    }
}
