//! Which tests a pack holds.
//!
//! Each subtask gets the examples that fit it, its largest input, and a few inputs that between them
//! fail every known mistake that can show in it. Edge cases and random inputs make up the number.

use std::collections::HashSet;

use latticewalk::internal::Random;
use latticewalk::{Integer, Message, Outcome, Solver};
use latticewalk_judge::{Error, Expected, Input, ProblemFile, Result, Scale, Shape, Whitespace};

use crate::mistakes::{Mistake, Modeller};
use crate::{Trial, messages};

/// What to draw, and how to name it.
type Recipe = (Scale, Shape, fn() -> Message);

const SMALL: Recipe = (Scale::Within(12), Shape::Random, messages::purpose_small);
const RANDOM: Recipe = (Scale::Any, Shape::Random, messages::purpose_random);
const LARGEST: Recipe = (Scale::Largest, Shape::Random, messages::purpose_largest);

/// What fills a pack, in order. After these, the recipes of [`LATER`] take turns.
const RECIPES: &[Recipe] = &[
    (Scale::Smallest, Shape::Random, messages::purpose_smallest),
    (Scale::Within(8), Shape::Random, messages::purpose_small),
    (Scale::Largest, Shape::Open, messages::purpose_largest_open),
    (Scale::Any, Shape::SingleRow, messages::purpose_single_row),
    (Scale::Any, Shape::SingleColumn, messages::purpose_single_column),
    RANDOM,
    (Scale::Largest, Shape::Extremes, messages::purpose_largest_extremes),
    (Scale::Within(3), Shape::ManyCases, messages::purpose_many_cases),
    (Scale::Any, Shape::Oblong, messages::purpose_oblong),
    (Scale::Largest, Shape::Sparse, messages::purpose_largest_sparse),
    (Scale::Any, Shape::Negative, messages::purpose_negative),
    (Scale::Within(8), Shape::SmallValues, messages::purpose_small_values),
    (Scale::Any, Shape::Dense, messages::purpose_dense),
];
const LATER: [Recipe; 4] = [RANDOM, SMALL, RANDOM, LARGEST];

/// Draws of one recipe in search of an answer that is not trivial.
const ATTEMPTS: usize = 6;
/// Recipes in a row that may give nothing new before the limits count as exhausted.
const PATIENCE: usize = 60;

/// The bytes of an input on which every mistake is tried.
const SMALL_INPUT: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Test {
    pub input: String,
    /// A right output.
    pub output: String,
    /// Why it is here: `example`, `largest`, `single-row`.
    pub purpose: Message,
    /// The index of its subtask; 0 where there are none.
    pub subtask: usize,
    pub is_example: bool,
    /// The known mistakes that fail it.
    pub catches: HashSet<Mistake>,
    /// Whether most of its cases answer 0 or that there is no path.
    pub is_trivial: bool,
}

/// The tests of a pack, subtask by subtask, and within one from small to large.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub tests: Vec<Test>,
    /// What the setter should know.
    pub notes: Vec<Message>,
}

fn is_trivial(expected: &Expected) -> bool {
    let trivial = |outcome: &Outcome| {
        *outcome == Outcome::Impossible || outcome.value() == Some(&Integer::ZERO)
    };
    2 * expected.cases.iter().filter(|case| trivial(&case.solution.outcome)).count()
        > expected.cases.len()
}

impl Selection {
    /// Picks `count` tests for these subtasks: more where fewer would miss a known mistake, and
    /// fewer where the limits allow no more. `progress` hears of each.
    pub fn new(
        subtasks: &[ProblemFile],
        count: usize,
        seed: u64,
        solver: &Solver,
        progress: &dyn Fn(usize),
    ) -> Result<Selection> {
        let (mut selection, mut random) = (Selection::default(), Random::new(seed));
        let mut pickers = Vec::new();
        for (index, file) in subtasks.iter().enumerate() {
            let mut random = Random::new(random.next_u64());
            let sample = file.generate(Scale::Within(5), Shape::Random, &mut random)?;
            let subtask = Subtask::new(file, index, &sample);
            let mut picker = Picker { file, subtask, solver, random, recipe: 0 };
            picker.add_needed(&mut selection)?;
            progress(selection.tests.len());
            pickers.push(picker);
        }
        if selection.tests.len() > count {
            selection.notes.push(messages::too_few_tests(count, selection.tests.len()));
        }
        while selection.tests.len() < count {
            let held = |picker: &Picker| selection.of(&picker.subtask).count();
            let Some(index) = (0..pickers.len()).rev().min_by_key(|&index| held(&pickers[index]))
            else {
                selection.notes.push(messages::too_few_inputs(selection.tests.len()));
                break;
            };
            if !pickers[index].add_another(&mut selection)? {
                pickers.remove(index);
            }
            progress(selection.tests.len());
        }
        selection.sort();
        let trivial = selection.tests.iter().filter(|test| test.is_trivial).count();
        if 2 * trivial > selection.tests.len() {
            selection.notes.push(messages::mostly_trivial_tests(trivial, selection.tests.len()));
        }
        Ok(selection)
    }

    /// Adds an input that defeats some program to one of the subtasks.
    pub fn add(&mut self, file: &ProblemFile, subtask: usize, trial: &Trial, purpose: Message) {
        let Trial { input, expected, .. } = trial;
        let test = Subtask::new(file, subtask, input).test(input, expected, purpose);
        let is_same = |other: &&mut Test| other.subtask == subtask && other.input == test.input;
        match self.tests.iter_mut().find(is_same) {
            Some(same) => same.purpose = messages::both_phrases(&same.purpose, test.purpose),
            None => self.tests.push(test),
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.tests.sort_by_key(|test| {
            (test.subtask, if test.is_example { 0 } else { test.input.len() + test.output.len() })
        });
    }

    fn of(&self, subtask: &Subtask) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.subtask == subtask.index)
    }
}

/// A subtask, and the known mistakes that its tests are tried against.
struct Subtask<'a> {
    index: usize,
    modeller: Modeller<'a>,
    mistakes: Vec<Mistake>,
}

impl<'a> Subtask<'a> {
    fn new(file: &'a ProblemFile, index: usize, sample: &Input) -> Subtask<'a> {
        let modeller = Modeller::new(file, Solver::new());
        Subtask { index, mistakes: Mistake::known(&modeller, sample), modeller }
    }

    fn test(&self, input: &Input, expected: &Expected, purpose: Message) -> Test {
        let text = self.modeller.file.write(input);
        // Modelling a mistake costs about a solution, and a small test shows the others as well.
        let mut mistakes = self.mistakes.clone();
        mistakes.retain(|mistake| text.len() <= SMALL_INPUT || mistake.grows_with_size());
        Test {
            input: text,
            output: expected.text.clone(),
            purpose,
            subtask: self.index,
            is_example: false,
            catches: self.modeller.caught(input, expected, &mistakes).into_iter().collect(),
            is_trivial: is_trivial(expected),
        }
    }
}

/// Draws the tests of one subtask.
struct Picker<'a> {
    file: &'a ProblemFile,
    subtask: Subtask<'a>,
    solver: &'a Solver,
    random: Random,
    recipe: usize,
}

impl Picker<'_> {
    fn add_examples(&self, selection: &mut Selection) -> Result<()> {
        let file = self.file;
        for (index, example) in file.examples.iter().enumerate() {
            let (input, _) = file.read(&example.input)?;
            let text = file.write(&input);
            if file.fits(&input).is_err()
                || selection.tests.iter().any(|test| test.is_example && test.input == text)
            {
                continue;
            }
            let expected = file.answer(&input, self.solver)?;
            if let Some(rejection) = file.check(&expected, &example.output, Whitespace::Lenient)? {
                let message = messages::example_contradicts_model(index + 1, rejection.message());
                return Err(Error::invalid(message));
            }
            let test = self.subtask.test(&input, &expected, messages::purpose_example());
            selection.tests.push(Test { is_example: true, ..test });
        }
        Ok(())
    }

    /// Adds the examples, the largest input, and inputs for the mistakes that those let pass.
    fn add_needed(&mut self, selection: &mut Selection) -> Result<()> {
        self.add_examples(selection)?;
        self.add_drawn(selection, LARGEST)?;

        let Picker { subtask, random, .. } = self;
        let mut missed = subtask.mistakes.clone();
        missed.retain(|mistake| selection.of(subtask).all(|test| !test.catches.contains(mistake)));
        let mut candidates = Vec::new();
        for found in subtask.modeller.aim(missed.clone(), random.next_u64(), true).flatten() {
            let mut test = subtask.test(&found.input, &found.expected, messages::purpose_aimed());
            test.catches.extend(found.catches);
            candidates.push(test);
        }
        // The one that catches most goes first, so that few are needed.
        let mut missed = HashSet::from_iter(missed);
        loop {
            let gains = candidates.iter().map(|test| test.catches.intersection(&missed).count());
            let best = gains.enumerate().rev().max_by_key(|&(_, gain)| gain);
            let Some((best, 1..)) = best else { return Ok(()) };
            missed = &missed - &candidates[best].catches;
            selection.tests.push(candidates.remove(best));
        }
    }

    /// Whether a new input was found.
    fn add_another(&mut self, selection: &mut Selection) -> Result<bool> {
        for _ in 0..PATIENCE {
            let recipe = *RECIPES.get(self.recipe).unwrap_or(&LATER[self.recipe % LATER.len()]);
            self.recipe += 1;
            if self.applies(recipe.1) && self.add_drawn(selection, recipe)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A shape that does not apply would give a random input under a misleading name.
    fn applies(&self, shape: Shape) -> bool {
        let has_values =
            self.file.limits.ranges.contains_key("value") && !self.file.layout.has_map();
        let values = self.file.limits.domain("value", &Default::default()).ok().flatten();
        let lowest = values.map(|values| values.lowest());
        match shape {
            Shape::ManyCases => self.file.many_cases(),
            Shape::Negative => lowest.is_some_and(|lowest| lowest < 0),
            Shape::Extremes | Shape::SmallValues => has_values,
            Shape::Sparse | Shape::Dense => self.file.layout.blocks().next().is_some(),
            _ => true,
        }
    }

    fn add_drawn(&mut self, selection: &mut Selection, recipe: Recipe) -> Result<bool> {
        let (scale, shape, purpose) = recipe;
        let mut drawn = None;
        for _ in 0..ATTEMPTS {
            let input = self.file.generate(scale, shape, &mut self.random)?;
            let text = self.file.write(&input);
            if selection.of(&self.subtask).any(|test| test.input == text) {
                continue;
            }
            let expected = self.file.answer(&input, self.solver)?;
            // One trivial answer is wanted, or a program need not handle "no path" at all.
            let has_trivial = selection.of(&self.subtask).any(|test| test.is_trivial);
            let enough = !is_trivial(&expected) || !has_trivial && scale != Scale::Largest;
            drawn = Some((input, expected));
            if enough {
                break;
            }
        }
        let Some((input, expected)) = drawn else { return Ok(false) };
        selection.tests.push(self.subtask.test(&input, &expected, purpose()));
        Ok(true)
    }
}
