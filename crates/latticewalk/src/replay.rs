//! Follows given paths through a problem's rules.

use std::fmt;

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::model::{Model, Point, Purpose, Window};
use crate::syntax::Clause;
use crate::{Integer, Path, Problem, Solver};

/// Whether given paths are valid, from [`Problem::replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// They keep every rule. For `min` and `max`, this is their value, which need not be the best.
    Valid(Option<Integer>),
    /// They do not.
    Broken(Violation),
}

/// The first place where paths go wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// Whose path it is, from 0.
    pub walker: usize,
    /// The first bad cell of that path, from 0.
    pub index: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// A way in which a path can be invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There is not one path for each walker.
    WalkerCount,
    /// The path has no cells.
    Empty,
    /// The cell is not on the board.
    OffBoard,
    /// The cell is closed.
    Closed,
    /// The path may not start here.
    NotAStart,
    /// No move leads here from the cell before.
    NotAMove,
    /// The path has been here before.
    Revisit,
    /// A clause does not hold.
    Rule {
        /// The clause's key, such as `require`.
        key: &'static str,
        /// The clause's text.
        text: String,
    },
    /// The path may not end here.
    NotAGoal,
    /// An earlier walker uses this cell.
    Shared,
    /// An earlier walker takes this very path.
    SamePath,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Fault::WalkerCount => "there must be one path for each walker",
            Fault::Empty => "the path has no cells",
            Fault::OffBoard => "the cell is off the board",
            Fault::Closed => "the cell is closed",
            Fault::NotAStart => "a path may not start here",
            Fault::NotAMove => "no move leads here from the cell before",
            Fault::Revisit => "the path has been here before",
            Fault::Rule { key, text } => {
                return write!(formatter, "it breaks the rule {key} `{text}`");
            }
            Fault::NotAGoal => "a path may not end here",
            Fault::Shared => "another walker uses this cell",
            Fault::SamePath => "another walker takes the same path",
        })
    }
}

impl Fault {
    /// What it displays as, in any language.
    pub fn message(&self) -> crate::Message {
        self.to_string().into()
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cell {} of path {}: {}", self.index + 1, self.walker + 1, self.fault)
    }
}

impl Problem {
    /// Checks one path for each walker against the rules, in time proportional to their length.
    ///
    /// ```
    /// use latticewalk::{Fault, Path, Problem, Replay};
    /// let problem = Problem::find().size("2x2");
    /// let diagonal = problem.replay(&[Path::new([(0, 0), (1, 1)])])?;
    /// assert!(matches!(diagonal, Replay::Broken(violation) if violation.fault == Fault::NotAMove));
    /// # Ok::<(), latticewalk::Error>(())
    /// ```
    pub fn replay(&self, paths: &[Path]) -> Result<Replay> {
        let model = Solver::new().resolve(self, Purpose::Answer, Window::Whole)?.model;
        let cells = paths
            .iter()
            .map(|path| path.cells().iter().map(|&cell| model.grid().read_cell(cell)).collect());
        Ok(match follow(&model, &cells.collect::<Vec<_>>())? {
            Ok(cost) => {
                Replay::Valid(model.optimises().then(|| model.rules.objective.signed(cost)))
            }
            Err(violation) => Replay::Broken(violation),
        })
    }
}

/// The cost of a team of paths, in which `None` is a cell off the board.
pub(crate) fn follow(
    model: &Model,
    paths: &[Vec<Option<Point>>],
) -> Result<Result<Integer, Violation>> {
    if paths.len() != model.walkers.len() {
        return Ok(Err(Violation {
            walker: paths.len().min(model.walkers.len()),
            index: 0,
            fault: Fault::WalkerCount,
        }));
    }
    let mut team = Team {
        model,
        cost: Integer::ZERO,
        registers: model.rules.objective.initial_team(),
        paid: HashSet::default(),
        users: HashMap::default(),
    };
    for walker in 0..paths.len() {
        if let Some((index, fault)) = team.add(walker, paths)? {
            return Ok(Err(Violation { walker, index, fault }));
        }
    }
    if model.is_team() {
        team.cost = team.cost
            + model.rules.objective.end_cost(model.world(), Point::ZERO, &team.registers)?;
    }
    Ok(Ok(team.cost))
}

struct Team<'m> {
    model: &'m Model,
    cost: Integer,
    registers: Vec<i64>,
    paid: HashSet<Point>,
    /// The walkers that have been on each cell, in order.
    users: HashMap<Point, smallvec::SmallVec<[usize; 2]>>,
}

impl Team<'_> {
    fn add(
        &mut self,
        walker: usize,
        paths: &[Vec<Option<Point>>],
    ) -> Result<Option<(usize, Fault)>> {
        let (model, path) = (self.model, &paths[walker]);
        let (rules, world) = (&model.rules, model.world());
        let broken =
            |clause: &Clause| Fault::Rule { key: clause.key, text: clause.text.to_string() };
        let (mut registers, mut steps, mut before) = (rules.initial(), Vec::new(), None);
        for (index, cell) in path.iter().enumerate() {
            let fault = |fault| Ok(Some((index, fault)));
            let Some(cell) = *cell else { return fault(Fault::OffBoard) };
            if model.terrain.is_closed(cell)? {
                return fault(Fault::Closed);
            }
            if let Some(before) = before {
                model.terrain.steps_towards(before, cell, &mut steps)?;
            }
            let step = steps.iter().find(|step| step.to == cell);
            match (before, step) {
                (None, _) if !model.walkers[walker].from.contains(world, cell)? => {
                    return fault(Fault::NotAStart);
                }
                (Some(_), None) => return fault(Fault::NotAMove),
                _ => {}
            }
            let users = self.users.entry(cell).or_default();
            if model.no_revisit && users.last() == Some(&walker) {
                return fault(Fault::Revisit);
            }
            let common = |other: &Vec<Option<Point>>| {
                [(path.first(), other.first()), (path.last(), other.last())]
                    .contains(&(Some(&Some(cell)), Some(&Some(cell))))
            };
            if model.never_overlap
                && users.iter().any(|&other| other != walker && !common(&paths[other]))
            {
                return fault(Fault::Shared);
            }
            users.extend((users.last() != Some(&walker)).then_some(walker));
            match rules.enter(world, before.unwrap_or(cell), step, &mut registers)? {
                Ok(moment) if rules.measures(&moment) => {
                    let unpaid = !model.is_team() || self.paid.insert(cell);
                    self.cost = &self.cost
                        + &rules.objective.pay(world, &moment, unpaid, &mut self.registers)?;
                }
                Ok(_) => {}
                Err(clause) => return fault(broken(clause)),
            }
            before = Some(cell);
        }
        let Some(last) = before else { return Ok(Some((0, Fault::Empty))) };
        let fault = if !model.walkers[walker].to.contains(world, last)? {
            Some(Fault::NotAGoal)
        } else if model.never_overlap && paths[..walker].contains(path) {
            Some(Fault::SamePath)
        } else {
            rules.finish(world, last, &registers)?.map(broken)
        };
        if fault.is_none() && !model.is_team() {
            self.cost = &self.cost + &rules.objective.end_cost(world, last, &registers)?;
        }
        Ok(fault.map(|fault| (path.len() - 1, fault)))
    }
}
