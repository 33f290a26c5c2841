//! One case with its right answer, and the means to solve changed copies of it.

use std::cell::RefCell;
use std::collections::HashMap;

use latticewalk::internal::Scene;
use latticewalk::internal::spec::{Features, Kind, Moves, Spec};
use latticewalk::{Cell, Integer, Outcome, Solver};

use latticewalk_judge::{Case, Expected, Input, Model, ProblemFile, Solution, Solved, Whitespace};

/// Changes that list cells one by one are not tried on a larger board.
const MOST_CELLS: u64 = 40_000;

/// A problem that a program may really be solving, with its answer.
#[derive(Clone)]
pub(crate) struct Guess {
    pub model: Model,
    pub solution: Solution,
}

impl Guess {
    /// Solves a changed model, unless that would take more than a moment.
    pub fn solve(file: &ProblemFile, model: Model) -> Option<Guess> {
        let solution = file.solve(&model, &solver()).ok()?;
        Some(Guess { model, solution })
    }

    pub fn value(&self) -> Option<&Integer> {
        self.solution.outcome.value()
    }

    pub fn exists(&self) -> bool {
        self.solution.outcome != Outcome::Impossible
    }

    pub fn with_value(&self, value: Integer) -> Guess {
        self.with_outcome(Outcome::Value(value))
    }

    pub fn with_outcome(&self, outcome: Outcome) -> Guess {
        let mut guess = self.clone();
        if outcome == Outcome::Impossible {
            guess.solution.paths.clear();
        }
        guess.solution.outcome = outcome;
        guess
    }

    /// Changes every number of the answer: the value, the ties and the table.
    pub fn with_numbers(&self, change: impl Fn(&Integer) -> Integer) -> Guess {
        let mut guess = self.clone();
        let Solution { outcome, ties, table, .. } = &mut guess.solution;
        let entries = table.iter_mut().flat_map(|table| table.rows.iter_mut().flatten());
        for outcome in entries.chain(ties).chain([outcome]) {
            if let Outcome::Value(value) = outcome {
                *value = change(value);
            }
        }
        guess
    }

    /// Whether a judge for whom this is the right answer would accept `output`.
    pub fn accepts(&self, file: &ProblemFile, output: &str) -> bool {
        let Ok(text) = file.render(0, &self.model, &self.solution) else { return false };
        if text.split_whitespace().eq(output.split_whitespace()) {
            return true;
        }
        if !file.many_outputs() || self.solution.paths.is_empty() {
            return false;
        }
        let Guess { model, solution } = self.clone();
        let expected =
            Expected { text: text.clone(), cases: vec![Solved { model, solution, text }] };
        matches!(file.check(&expected, output, Whitespace::Lenient), Ok(None))
    }
}

/// The solver for changed models, of which there are many and none is worth a wait.
pub(super) fn solver() -> Solver {
    Solver::new().threads(1).max_states(300_000).max_work(20_000_000).max_digits(5000)
}

/// What mistakes are applied to.
pub(crate) struct Subject<'a> {
    pub file: &'a ProblemFile,
    pub case: Case,
    pub right: Guess,
    pub scene: Scene,
    pub features: Features,
    solved: RefCell<HashMap<String, Option<Guess>>>,
}

impl<'a> Subject<'a> {
    pub fn new(file: &'a ProblemFile, case: &Case, right: Guess) -> Option<Subject<'a>> {
        let scene = Scene::new(&right.model.instance).ok()?;
        let features = right.model.features();
        Some(Subject {
            file,
            case: case.clone(),
            right,
            scene,
            features,
            solved: RefCell::default(),
        })
    }

    pub fn solve(file: &'a ProblemFile, case: &Case) -> Option<Subject<'a>> {
        Subject::new(file, case, Guess::solve(file, file.model(case).ok()?)?)
    }

    /// A subject for each case of an answered input.
    pub fn each(
        file: &'a ProblemFile,
        input: &Input,
        expected: &Expected,
    ) -> Option<Vec<Subject<'a>>> {
        let subject = |(case, solved): (&Case, &Solved)| {
            let right = Guess { model: solved.model.clone(), solution: solved.solution.clone() };
            Subject::new(file, case, right)
        };
        input.cases.iter().zip(&expected.cases).map(subject).collect()
    }

    pub fn model(&self) -> &Model {
        &self.right.model
    }

    /// Whether the question is the best plain sum of the cells.
    pub fn optimises_sum(&self) -> bool {
        self.model().optimises() && self.model().objective.is_sum_of(Kind::Value)
    }

    /// Solves a changed copy of the model, once for each `label`.
    pub fn changed(
        &self,
        label: String,
        change: impl FnOnce(&mut Model) -> Option<()>,
    ) -> Option<Guess> {
        if let Some(known) = self.solved.borrow().get(&label) {
            return known.clone();
        }
        let mut model = self.model().clone();
        let guess = change(&mut model).and_then(|()| Guess::solve(self.file, model));
        self.solved.borrow_mut().insert(label, guess.clone());
        guess
    }

    /// The board's lines as drawn, unless it is too large to list.
    pub fn lines(&self) -> Option<Vec<Vec<Cell>>> {
        let scene = &self.scene;
        let line = |line| {
            let cells = (0..scene.columns()).map(|column| scene.cell_at(line, column));
            cells.filter(|&cell| scene.exists(cell)).collect()
        };
        (scene.rows().saturating_mul(scene.columns()) <= MOST_CELLS)
            .then(|| (0..scene.rows()).map(line).collect())
    }

    pub fn cells(&self, keep: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        Some(self.lines()?.into_iter().flatten().filter(|&cell| keep(cell)).collect())
    }

    /// The moves' offsets, unless one of them slides.
    pub fn offsets(&self) -> Option<Vec<(i64, i64)>> {
        self.scene.moves().iter().map(|step| (!step.slides).then_some(step.offset)).collect()
    }
}

pub(super) fn set_moves(spec: &mut Spec, offsets: impl Iterator<Item = (i64, i64)>) {
    spec.moves = offsets.map(Moves::leap).collect();
}
