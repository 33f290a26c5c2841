//! Which tests a pack holds.
//!
//! Each subtask gets the examples that fit it, its largest input, and a few inputs that between them
//! fail every known mistake that can show in it. Edge cases and random inputs make up the number.

use std::collections::HashSet;

use latticewalk::internal::Random;
use latticewalk::{Integer, Message, Outcome, Solver};

use crate::messages;
use crate::mistakes::{Aimed, Mistake, aimed, caught};
use latticewalk_judge::{Error, Expected, Input, ProblemFile, Result, Scale, Shape, Whitespace};

/// What fills a pack, in order. After these, the scales of [`LATER`] take turns.
const RECIPES: &[(Scale, Shape)] = &[
    (Scale::Smallest, Shape::Random),
    (Scale::Within(8), Shape::Random),
    (Scale::Largest, Shape::Open),
    (Scale::Any, Shape::SingleRow),
    (Scale::Any, Shape::SingleColumn),
    (Scale::Any, Shape::Random),
    (Scale::Largest, Shape::Extremes),
    (Scale::Within(3), Shape::ManyCases),
    (Scale::Any, Shape::Oblong),
    (Scale::Largest, Shape::Sparse),
    (Scale::Any, Shape::Negative),
    (Scale::Within(8), Shape::SmallValues),
    (Scale::Any, Shape::Dense),
];
const LATER: [Scale; 4] = [Scale::Any, Scale::Within(12), Scale::Any, Scale::Largest];

/// Draws of one recipe in search of an answer that is not trivial.
const ATTEMPTS: usize = 6;
/// Recipes in a row that may give nothing new before the limits count as exhausted.
const PATIENCE: usize = 60;

/// The bytes of an input on which every mistake is tried.
const SMALL_INPUT: usize = 20_000;

/// An input with its answer.
#[derive(Clone, Debug)]
pub struct Test {
    pub input: String,
    /// A right output.
    pub output: String,
    /// Why it is here: `example`, `largest`, `single-row`.
    pub purpose: Message,
    /// The index of its subtask; 0 where there are none.
    pub subtask: usize,
    /// Whether it is one of the problem's examples.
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
        let mut selection = Selection::default();
        let mut random = Random::new(seed);
        let mut pickers = Vec::new();
        for (subtask, file) in subtasks.iter().enumerate() {
            let mut random = Random::new(random.next_u64());
            let mistakes =
                Mistake::known(file, &file.generate(Scale::Within(5), Shape::Random, &mut random)?);
            let mut picker = Picker { file, subtask, solver, mistakes, random, recipe: 0 };
            picker.add_needed(&mut selection)?;
            progress(selection.tests.len());
            pickers.push(picker);
        }
        if selection.tests.len() > count {
            let needed = selection.tests.len();
            selection.notes.push(messages::too_few_tests(count, needed));
        }
        while selection.tests.len() < count {
            let held = |picker: &Picker| {
                selection.tests.iter().filter(|test| test.subtask == picker.subtask).count()
            };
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
    pub fn add(
        &mut self,
        file: &ProblemFile,
        subtask: usize,
        input: &Input,
        expected: &Expected,
        purpose: Message,
    ) {
        let test = new_test(file, subtask, input, expected, purpose, &Mistake::known(file, input));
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

    fn holds(&self, subtask: usize, input: &str) -> bool {
        self.tests.iter().any(|test| test.subtask == subtask && test.input == input)
    }
}

fn new_test(
    file: &ProblemFile,
    subtask: usize,
    input: &Input,
    expected: &Expected,
    purpose: Message,
    mistakes: &[Mistake],
) -> Test {
    let text = file.write(input);
    // Modelling a mistake costs about a solution, and a small test shows the others as well.
    let is_small = text.len() <= SMALL_INPUT;
    let mistakes: Vec<Mistake> =
        mistakes.iter().filter(|mistake| is_small || mistake.grows_with_size()).cloned().collect();
    Test {
        input: text,
        output: expected.text.clone(),
        purpose,
        subtask,
        is_example: false,
        catches: caught(file, input, expected, &mistakes).into_iter().collect(),
        is_trivial: is_trivial(expected),
    }
}

/// Draws the tests of one subtask.
struct Picker<'a> {
    file: &'a ProblemFile,
    subtask: usize,
    solver: &'a Solver,
    mistakes: Vec<Mistake>,
    random: Random,
    recipe: usize,
}

impl Picker<'_> {
    fn test(&self, input: &Input, expected: &Expected, purpose: Message) -> Test {
        new_test(self.file, self.subtask, input, expected, purpose, &self.mistakes)
    }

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
            let test = self.test(&input, &expected, messages::purpose_example());
            selection.tests.push(Test { is_example: true, ..test });
        }
        Ok(())
    }

    /// Adds the examples, the largest input, and inputs for the mistakes that those let pass.
    fn add_needed(&mut self, selection: &mut Selection) -> Result<()> {
        let first = selection.tests.len();
        self.add_examples(selection)?;
        self.add_drawn(selection, Scale::Largest, Shape::Random)?;

        let mut missed = self.mistakes.clone();
        for test in &selection.tests[first..] {
            missed.retain(|mistake| !test.catches.contains(mistake));
        }
        let found = aimed(self.file, missed.clone(), self.random.next_u64(), true);
        let candidate = |found: Aimed| {
            let mut test = self.test(&found.input, &found.expected, messages::purpose_aimed());
            test.catches.extend(found.catches);
            test
        };
        let mut candidates: Vec<Test> = found.map(candidate).collect();
        // The one that catches most goes first, so that few are needed.
        loop {
            let gain = |test: &Test| {
                test.catches.iter().filter(|mistake| missed.contains(mistake)).count()
            };
            let best = (0..candidates.len()).rev().max_by_key(|&index| gain(&candidates[index]));
            let Some(best) = best.filter(|&index| gain(&candidates[index]) > 0) else {
                return Ok(());
            };
            let test = candidates.remove(best);
            missed.retain(|mistake| !test.catches.contains(mistake));
            selection.tests.push(test);
        }
    }

    /// Whether a new input was found.
    fn add_another(&mut self, selection: &mut Selection) -> Result<bool> {
        for _ in 0..PATIENCE {
            let (scale, shape) = RECIPES
                .get(self.recipe)
                .copied()
                .unwrap_or((LATER[self.recipe % LATER.len()], Shape::Random));
            self.recipe += 1;
            if self.applies(shape) && self.add_drawn(selection, scale, shape)? {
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

    fn add_drawn(&mut self, selection: &mut Selection, scale: Scale, shape: Shape) -> Result<bool> {
        let mut drawn = None;
        for _ in 0..ATTEMPTS {
            let input = self.file.generate(scale, shape, &mut self.random)?;
            if selection.holds(self.subtask, &self.file.write(&input)) {
                continue;
            }
            let expected = self.file.answer(&input, self.solver)?;
            // One trivial answer is wanted, or a program need not handle "no path" at all.
            let has_trivial =
                selection.tests.iter().any(|test| test.subtask == self.subtask && test.is_trivial);
            let enough = !is_trivial(&expected) || !has_trivial && !matches!(scale, Scale::Largest);
            drawn = Some((input, expected));
            if enough {
                break;
            }
        }
        let Some((input, expected)) = drawn else { return Ok(false) };
        selection.tests.push(self.test(&input, &expected, purpose(scale, shape)));
        Ok(true)
    }
}

fn purpose(scale: Scale, shape: Shape) -> Message {
    let aim = match shape {
        Shape::Random => messages::purpose_random(),
        Shape::Open => messages::purpose_open(),
        Shape::SingleRow => messages::purpose_single_row(),
        Shape::SingleColumn => messages::purpose_single_column(),
        Shape::Extremes => messages::purpose_extremes(),
        Shape::ManyCases => messages::purpose_many_cases(),
        Shape::Oblong => messages::purpose_oblong(),
        Shape::Sparse => messages::purpose_sparse(),
        Shape::Dense => messages::purpose_dense(),
        Shape::Negative => messages::purpose_negative(),
        Shape::SmallValues => messages::purpose_small_values(),
        _ => messages::purpose_shape(<&str>::from(shape)),
    };
    match (scale, shape) {
        (Scale::Smallest, _) => messages::purpose_smallest(),
        (Scale::Largest, Shape::Random) => messages::purpose_largest(),
        (Scale::Largest, _) => messages::both_phrases(messages::purpose_largest(), aim),
        (Scale::Within(_), Shape::Random) => messages::purpose_small(),
        _ => aim,
    }
}
