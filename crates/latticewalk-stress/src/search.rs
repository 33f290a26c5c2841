//! The order in which inputs are tried: examples, tiny ones, aimed ones, large ones, random ones.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use latticewalk::internal::Random;

use crate::clock::Stopwatch;
use crate::error::{Result, StressError};
use crate::mistakes::{self, Mistake};
use crate::trial::{Tester, Trial, Verdict, fingerprint};
use latticewalk_judge::{Input, Scale, Shape};

/// The large inputs that catch the most: overflows, short arrays, slow methods and sentinels.
const TELLING: [Shape; 5] =
    [Shape::Open, Shape::Random, Shape::Lowest, Shape::FewNegative, Shape::Extremes];
/// After this many repeats in a row, the limits are taken to allow no other input.
const EXHAUSTED: u32 = 3000;

/// What the search covered.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The number of different inputs tried.
    pub inputs: u64,
    pub elapsed: Duration,
    /// The longest run.
    pub time: Duration,
    /// The most memory in any run, in bytes.
    pub memory: Option<u64>,
    /// Whether the time ran out before an input of the largest size.
    pub missed_largest: bool,
    /// The number of inputs left out because their right answer costs too much.
    pub unaffordable: u64,
    /// Whether the program ever left processes running.
    pub left_children: bool,
}

/// Why a search ends early.
enum Stop {
    Found(Box<Trial>),
    Error(StressError),
}

impl<E: Into<StressError>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Error(error.into())
    }
}

pub(super) fn search(tester: &mut Tester) -> Result<(Option<Trial>, Coverage)> {
    let mut search = Search {
        random: Random::new(tester.settings.seed),
        started: tester.stopwatch(),
        tester,
        seen: HashSet::new(),
        repeats: 0,
        coverage: Coverage::default(),
    };
    let flow = match &search.tester.settings.input {
        Some(text) => search.given(text),
        None => search.stages(),
    };
    search.coverage.elapsed = search.started.elapsed();
    match flow {
        Ok(()) => Ok((None, search.coverage)),
        Err(Stop::Found(trial)) => Ok((Some(*trial), search.coverage)),
        Err(Stop::Error(error)) => Err(error),
    }
}

struct Search<'a, 'b> {
    tester: &'a mut Tester<'b>,
    random: Random,
    started: Stopwatch<'b>,
    seen: HashSet<u64>,
    repeats: u32,
    coverage: Coverage,
}

impl Search<'_, '_> {
    fn given(&mut self, text: &str) -> Result<(), Stop> {
        let (input, _) = self.tester.file.read(text)?;
        self.tester.file.fits(&input)?;
        self.run(input, text.to_owned())
    }

    /// A program that is slow to start gets the core of each stage before the rest of any, even
    /// if that overruns the budget a little.
    fn stages(&mut self) -> Result<(), Stop> {
        let file = self.tester.file;
        self.coverage.missed_largest = true;
        for example in &file.examples {
            match file.read(&example.input) {
                Ok((input, _)) if file.fits(&input).is_ok() => self.try_input(input)?,
                _ => {}
            }
        }

        let tiny = [
            (Scale::Smallest, 1),
            (Scale::Within(1), 1),
            (Scale::Within(2), 3),
            (Scale::Within(3), 4),
        ];
        for (stage, (scale, rounds)) in tiny.into_iter().enumerate() {
            self.generate(scale, Shape::Random)?;
            self.shapes(scale, rounds, 0.04 * (stage + 1) as f64)?;
        }
        self.aimed()?;
        if file.many_cases() {
            self.generate(Scale::Within(2), Shape::ManyCases)?;
            self.generate(Scale::Within(4), Shape::ManyCases)?;
        }
        for shape in [Shape::SingleRow, Shape::SingleColumn, Shape::Oblong, Shape::Random] {
            if !self.is_overrun() {
                self.generate(Scale::Within(7), shape)?;
            }
        }
        self.shapes(Scale::Within(7), 2, 0.45)?;
        self.shapes(Scale::Within(24), 1, 0.5)?;
        for shape in TELLING {
            if !self.is_overrun() {
                self.generate(Scale::Largest, shape)?;
            }
        }
        self.shapes(Scale::Largest, 1, 0.75)?;
        self.random_inputs()
    }

    fn is_past(&self, share: f64) -> bool {
        self.started.elapsed().as_secs_f64() >= self.tester.settings.budget.as_secs_f64() * share
    }

    fn is_overrun(&self) -> bool {
        let budget = self.tester.settings.budget;
        self.started.elapsed() >= budget.saturating_mul(3).saturating_add(Duration::from_secs(2))
    }

    /// Tries every shape, until this share of the budget is spent.
    fn shapes(&mut self, scale: Scale, rounds: usize, share: f64) -> Result<(), Stop> {
        for &shape in Shape::ALL.iter().cycle().take(rounds * Shape::ALL.len()) {
            if self.is_past(share) {
                break;
            }
            self.generate(scale, shape)?;
        }
        Ok(())
    }

    /// Runs the program only on inputs where some known mistake would show.
    fn aimed(&mut self) -> Result<(), Stop> {
        let (file, seed) = (self.tester.file, self.tester.settings.seed);
        let sample = file.generate(Scale::Within(3), Shape::Random, &mut Random::new(seed))?;
        let mut known = Mistake::known(file, &sample);
        known.retain(|mistake| !mistake.grows_with_size());
        let mut untried: BTreeSet<_> = known.iter().map(Mistake::cause).collect();
        for (count, attempt) in mistakes::attempts(file, known, seed, false).enumerate() {
            self.tester.poll()?;
            if self.is_overrun() || self.is_past(0.4) && (untried.is_empty() || count > 200) {
                break;
            }
            if let Some(aimed) = attempt {
                untried.retain(|&cause| aimed.catches.iter().all(|caught| caught.cause() != cause));
                self.try_input(aimed.input)?;
            }
        }
        Ok(())
    }

    /// Each scale gets the same time, so that a few large inputs do not crowd out many small ones.
    fn random_inputs(&mut self) -> Result<(), Stop> {
        let scales =
            [Scale::Within(3), Scale::Within(6), Scale::Within(15), Scale::Any, Scale::Largest];
        let mut spent = scales.map(|scale| (Duration::ZERO, scale));
        while !self.is_past(1.0) && self.repeats < EXHAUSTED {
            let shape = Shape::ALL[self.random.below(Shape::ALL.len() as u64) as usize];
            let started = self.tester.stopwatch();
            self.generate(spent[0].1, shape)?;
            spent[0].0 += started.elapsed();
            spent.sort_by_key(|&(time, _)| time);
        }
        Ok(())
    }

    fn generate(&mut self, scale: Scale, shape: Shape) -> Result<(), Stop> {
        self.tester.poll()?;
        // Each input has a stream of its own, so it does not depend on how others used theirs.
        let mut random = Random::new(self.random.next_u64());
        let mut input = self.tester.file.generate(scale, shape, &mut random)?;
        if matches!(scale, Scale::Largest) && !matches!(shape, Shape::ManyCases) {
            input = mistakes::first_case(self.tester.file, input);
        }
        self.coverage.missed_largest &= !matches!(scale, Scale::Largest);
        self.try_input(input)
    }

    fn try_input(&mut self, input: Input) -> Result<(), Stop> {
        if !self.seen.insert(fingerprint(&input)) {
            self.repeats += 1;
            return Ok(());
        }
        self.repeats = 0;
        let text = self.tester.file.write(&input);
        self.run(input, text)
    }

    fn run(&mut self, input: Input, text: String) -> Result<(), Stop> {
        let time = self.tester.allowance.time;
        let Some(mut trial) = self.tester.attempt_text(input, text, time)? else {
            self.coverage.unaffordable += 1;
            return Ok(());
        };
        if trial.verdict == Verdict::TimeLimit {
            // One slow run may be the machine's fault.
            trial = self.tester.repeat(&trial)?;
        }
        let coverage = &mut self.coverage;
        coverage.inputs += 1;
        coverage.time = coverage.time.max(trial.run.time);
        coverage.memory = coverage.memory.max(trial.run.memory);
        coverage.left_children |= trial.run.left_children;
        if trial.passed() { Ok(()) } else { Err(Stop::Found(Box::new(trial))) }
    }
}
