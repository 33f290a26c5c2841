//! Everything that a lesson asks of the solver.

use latticewalk::internal::{Greedy, Instance, Scene};
use latticewalk::{Answer, Error, Integer, Outcome, Path, Question, Solver};

use crate::table::Table;
use crate::words::{Language, printable};

/// The largest table that is recorded. Past it, a lesson shows the board and the paths.
pub const MAX_ENTRIES: usize = 120_000;

/// The largest board that is read cell by cell.
pub const MAX_SCANNED_CELLS: u64 = 5_000_000;

/// A solved problem, ready to be shown in any form.
pub struct Lesson {
    pub(crate) language: Language,
    pub(crate) scene: Scene,
    pub(crate) answer: Answer,
    pub(crate) table: Option<Table>,
    /// See [`Table::takes_first`].
    pub(crate) takes_first: bool,
    /// The answer's paths, or one example of what a count counts.
    pub(crate) paths: Vec<Path>,
    /// Only where it is worse than the answer.
    pub(crate) greedy: Option<Greedy>,
    /// Other paths, on a second board under this title.
    pub(crate) rival: Option<(String, Vec<Path>)>,
    pub(crate) title: Option<String>,
    pub(crate) remarks: Vec<String>,
}

impl Lesson {
    /// Solves a problem and records how.
    pub fn new(problem: &Instance, solver: &Solver, language: Language) -> Result<Lesson, Error> {
        let scene = Scene::new(problem)?;
        let optimises = matches!(scene.question(), Question::Min | Question::Max);
        let problem = &problem.changed(|spec| spec.path |= optimises);
        let table = problem.trace(solver, MAX_ENTRIES)?.map(|trace| Table::new(trace, &scene));
        let answer = match &table {
            Some(table) => table.trace.answer.clone(),
            None => problem.solve(solver)?,
        };
        let paths = match &table {
            _ if scene.question() != Question::Count => answer.paths.clone(),
            Some(table) => table.paths(scene.walkers()),
            None => example(problem, solver, &scene),
        };
        let greedy = greedy(problem, solver, &scene)
            .filter(|greedy| answer.outcome.value().is_some_and(|best| *best != greedy.total()));
        let takes_first = table.as_ref().is_some_and(Table::takes_first);
        Ok(Lesson {
            language,
            scene,
            answer,
            table,
            takes_first,
            paths,
            greedy,
            rival: None,
            title: None,
            remarks: Vec::new(),
        })
    }

    /// Replaces the title, which by default is the question.
    #[must_use]
    pub fn title(mut self, title: &str) -> Lesson {
        self.title = Some(printable(title));
        self
    }

    /// Adds a line under the title.
    #[must_use]
    pub fn remark(mut self, remark: &str) -> Lesson {
        self.remarks.push(printable(remark));
        self
    }

    /// Makes the paths at this position in the order a count's example of what it counts.
    #[must_use]
    pub fn pick(mut self, position: &Integer, paths: Vec<Path>) -> Lesson {
        self.remarks.push(match paths.is_empty() {
            true => say!(
                self.language,
                "There is no path number {position}.",
                "不存在第 {position} 条路径。"
            ),
            false => say!(
                self.language,
                "Path number {position} is shown.",
                "图中是第 {position} 条路径。"
            ),
        });
        if let Some(table) = &mut self.table {
            table.route.clear();
        }
        self.paths = paths;
        self
    }

    /// Shows somebody else's paths on a second board.
    #[must_use]
    pub fn beside(mut self, title: &str, paths: Vec<Path>) -> Lesson {
        self.rival = Some((printable(title), paths));
        self
    }

    /// The answer that the lesson arrives at. For `min` and `max` it has the paths.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub(crate) fn counts(&self) -> bool {
        self.scene.question() == Question::Count
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self.answer.outcome, Outcome::Infinite | Outcome::Unbounded)
    }
}

pub fn cell_count(scene: &Scene) -> u64 {
    scene.rows().saturating_mul(scene.columns())
}

/// A count has its answer already, so an example that costs much is left out.
fn example(problem: &Instance, solver: &Solver, scene: &Scene) -> Vec<Path> {
    if cell_count(scene) > MAX_SCANNED_CELLS {
        return Vec::new();
    }
    let thrifty = solver.clone().max_states(MAX_ENTRIES as u64).max_work(20 * MAX_SCANNED_CELLS);
    let found = problem.changed(|spec| spec.ask(Question::Find)).solve(&thrifty);
    found.map(|answer| answer.paths).unwrap_or_default()
}

/// Past six walkers or 2500 cells the comparison could not be read from a picture.
fn greedy(team: &Instance, solver: &Solver, scene: &Scene) -> Option<Greedy> {
    let fits = (2..=6).contains(&scene.walkers()) && cell_count(scene) <= 2500;
    if !fits || team.spec.own_ends || !Greedy::applies(&team.spec) {
        return None;
    }
    let walkers: Vec<_> = (0..scene.walkers()).map(|walker| Greedy::alone(team, walker)).collect();
    let mut greedy = Greedy::ways(&walkers, solver, 1)?.pop()?;
    matches!(team.replay(&mut greedy.paths), Ok(latticewalk::Replay::Valid(_))).then_some(greedy)
}
