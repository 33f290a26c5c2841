//! Mistakes about several walkers: they are planned one at a time.

use std::collections::BTreeSet;

use latticewalk::{Board, Cell, Integer, Outcome, Path, Question};

use super::subject::{name_cells, solver};
use super::{Guess, Mistake, Subject, TieBreak};
use latticewalk_judge::Model;

/// Past this many ways of breaking ties, a greedy program's answer counts as unknown.
const MOST_TIES: usize = 60;

pub(super) fn all(subject: &Subject) -> Vec<Mistake> {
    // A problem that reads the number of walkers has a team, even where this case has not.
    if !subject.has_any(&["walkers", "walker"]) || !subject.optimises_sum() {
        return Vec::new();
    }
    let greedy = [TieBreak::First, TieBreak::Last, TieBreak::Any].map(Mistake::Greedy);
    let twice = [(false, false), (true, false), (false, true), (true, true)]
        .map(|(start, goal)| Mistake::OverlapTwice { start, goal });
    [&greedy[..], &twice[..]].concat()
}

/// Each walker's problem if it were alone.
fn alone(subject: &Subject) -> Option<Vec<Model>> {
    let mut lone = subject.model().clone();
    ["walkers", "walker", "overlap"].into_iter().for_each(|key| lone.remove(key));
    (lone.path, lone.ties, lone.table) = (true, false, false);
    let ends = subject.scene.clauses("walker");
    if ends.is_empty() {
        return Some(vec![lone; subject.scene.walkers()]);
    }
    let with_ends = |text: &String| {
        let (from, to) = text.split_once(':')?;
        let mut model = lone.clone();
        model.set("from", from);
        model.set("to", to);
        Some(model)
    };
    ends.iter().map(with_ends).collect()
}

pub(super) fn apart(subject: &Subject, start_once: bool, goal_once: bool) -> Option<Guess> {
    let mut total = Integer::ZERO;
    let mut paid = BTreeSet::new();
    for (index, lone) in alone(subject)?.into_iter().enumerate() {
        let best = subject.changed(format!("alone {index}"), |model| {
            *model = lone;
            Some(())
        })?;
        let Some(value) = best.value() else { return Some(best) };
        let cells = best.solution.paths.first()?.cells();
        let ends = [cells.first().filter(|_| start_once), cells.last().filter(|_| goal_once)];
        total = &total + value;
        for &end in ends.into_iter().flatten().collect::<BTreeSet<_>>() {
            if !paid.insert(end) {
                total = total - subject.scene.value(end)?.into();
            }
        }
    }
    Some(subject.right.with_value(total))
}

pub(super) fn greedy(subject: &Subject, tie: TieBreak) -> Option<Vec<Guess>> {
    let mut walkers = alone(subject)?;
    let mut search = Greedy { subject, lines: subject.lines()?, tie, outcomes: Vec::new() };
    search.send(&walkers, &[], Integer::ZERO)?;
    if tie == TieBreak::Any && subject.has_any(&["walker"]) {
        walkers.reverse();
        search.send(&walkers, &[], Integer::ZERO)?;
    }
    Some(search.outcomes.into_iter().map(|outcome| subject.right.with_outcome(outcome)).collect())
}

struct Greedy<'a> {
    subject: &'a Subject<'a>,
    lines: Vec<Vec<Cell>>,
    tie: TieBreak,
    outcomes: Vec<Outcome>,
}

impl Greedy<'_> {
    /// Sends out `walkers` after those that have collected `total` on the paths `taken`.
    fn send(&mut self, walkers: &[Model], taken: &[Path], total: Integer) -> Option<()> {
        let Some((walker, later)) = walkers.split_first() else {
            return self.end(Outcome::Value(total));
        };
        let best = Guess::solve(self.subject.file, self.after(walker, taken)?)?;
        let Some(value) = best.value() else {
            // Shut out by the others, a walker is as likely to add nothing as to give up.
            self.end(Outcome::Impossible)?;
            return if taken.is_empty() { Some(()) } else { self.end(Outcome::Value(total)) };
        };
        let choices = match self.tie {
            TieBreak::Any if !later.is_empty() => best_paths(&best.model, value)?,
            _ => best.solution.paths.clone(),
        };
        let next = |path| self.send(later, &[taken, &[path]].concat(), &total + value);
        choices.into_iter().try_for_each(next)
    }

    fn end(&mut self, outcome: Outcome) -> Option<()> {
        self.outcomes.push(outcome);
        (self.outcomes.len() <= MOST_TIES).then_some(())
    }

    /// A walker's problem on what the paths `taken` have left.
    fn after(&self, walker: &Model, taken: &[Path]) -> Option<Model> {
        let (subject, mut model) = (self.subject, walker.clone());
        if self.tie == TieBreak::Last {
            subject.set_moves(&mut model, subject.offsets()?.into_iter().rev());
        }
        let emptied: BTreeSet<&Cell> = taken.iter().flat_map(Path::cells).collect();
        let left = |cell| if emptied.contains(cell) { Some(0) } else { subject.scene.value(*cell) };
        let rows: Option<Vec<Vec<i64>>> =
            self.lines.iter().map(|line| line.iter().map(left).collect()).collect();
        let rows = rows.filter(|_| !subject.scene.is_map())?;
        model.board = Board::numbers(&rows).or_else(|_| Board::ragged(&rows)).ok();
        if subject.scene.never_overlaps() {
            let inner = |path: &Path| {
                let cells = path.cells();
                cells.get(1..cells.len().saturating_sub(1)).unwrap_or_default().to_vec()
            };
            let closed: Vec<Cell> = taken.iter().flat_map(inner).collect();
            let name = name_cells(&mut model, "taken", &closed);
            model.clauses.push(("block", name));
        }
        Some(model)
    }
}

fn best_paths(model: &Model, best: &Integer) -> Option<Vec<Path>> {
    let mut model = model.clone();
    model.question = Question::Find;
    model.remove("of");
    model.clauses.push(("require", format!("sum==({best})")));
    let paths = solver().paths(&model.problem()).ok()?;
    paths.iter().take(MOST_TIES + 1).map(|team| team.ok()?.pop()).collect()
}
