//! Valid inputs, drawn from the layout and the limits alone.
//!
//! A draw aims at a scale and a shape, and is then checked like any other input. Draws that miss
//! are repeated with the aim relaxed, so the limits always win over the aim.

mod blocks;
mod numbers;

use latticewalk::ErrorKind;
use latticewalk::internal::{Random, Variables};

use crate::error::{Error, Place, Result};
use crate::{Case, Input, ProblemFile};

const ATTEMPTS: u32 = 400;
/// No case is generated with more entries than this.
const MOST_ENTRIES: usize = 50_000_000;
/// A file gets no more cases than it needs once it has this many entries.
const ENOUGH_ENTRIES: usize = 4_000_000;
const MOST_CASES: i64 = 100_000;

/// How large an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// Every size at its least.
    Smallest,
    /// Sizes at most this far above their least.
    Within(u32),
    /// Any size within the limits.
    Any,
    /// As large as the limits allow.
    Largest,
}

macro_rules! shapes {
    ($($(#[$documentation:meta])* $shape:ident $name:literal)*) => {
        /// What an input is aimed at. A shape that does not apply to a problem acts like `Random`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Shape { $($(#[$documentation])* $shape),* }

        impl Shape {
            /// Every shape.
            pub const ALL: &[Shape] = &[$(Shape::$shape),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Shape::$shape => $name),* }
            }
        }
    };
}

shapes! {
    /// No aim.
    Random "random"
    /// As few rows as the limits allow.
    SingleRow "single-row"
    /// As few columns as the limits allow.
    SingleColumn "single-column"
    /// Sides that differ, which shows swapped axes.
    Oblong "oblong"
    /// An obstacle on the first row of an otherwise open board.
    FirstRowClosed "first-row-closed"
    /// An obstacle on the first column of an otherwise open board.
    FirstColumnClosed "first-column-closed"
    /// No obstacles and the highest values, for the largest answer.
    Open "open"
    /// Every cell at its least.
    Lowest "lowest"
    /// Negative cells only.
    Negative "negative"
    /// A few negative cells, so that a budget decides.
    FewNegative "few-negative"
    /// Few obstacles, short lists, most values near 0.
    Sparse "sparse"
    /// Many obstacles, long lists.
    Dense "dense"
    /// Values that are close together, for ties and greedy traps.
    SmallValues "small-values"
    /// Only the least and the greatest values.
    Extremes "extremes"
    /// As many cases as a file may hold.
    ManyCases "many-cases"
}

/// One attempt at a case.
struct Draw<'a> {
    file: &'a ProblemFile,
    scale: Scale,
    shape: Shape,
    /// The share of the scale that sizes may use, which falls as attempts fail.
    share: f64,
    /// Whether half of the cells are to be closed, which keeps the answer of a large board small.
    crowded: bool,
    random: &'a mut Random,
}

impl Draw<'_> {
    /// True in `percent` of 100 draws.
    fn chance(&mut self, percent: u64) -> bool {
        self.random.below(100) < percent
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound as u64) as usize
    }

    fn case(&mut self) -> Result<Case> {
        let mut case = self.numbers()?;
        if let Ok(variables) = self.file.numbers_fit(&case) {
            for block in self.file.layout.blocks() {
                self.fill(block, &mut case, &variables)?;
            }
        }
        Ok(case)
    }
}

impl ProblemFile {
    /// A valid input. The same state of `random` gives the same input on every platform.
    ///
    /// ```
    /// use latticewalk::internal::Random;
    /// use latticewalk_judge::{ProblemFile, Scale, Shape};
    /// let problem = ProblemFile::load("pick-two")?;
    /// let input = problem.generate(Scale::Largest, Shape::Dense, &mut Random::new(1))?;
    /// assert_eq!(input.cases[0].numbers["n"], 9);
    /// problem.validate(&problem.write(&input))?;
    /// # Ok::<(), latticewalk_judge::Error>(())
    /// ```
    pub fn generate(&self, scale: Scale, shape: Shape, random: &mut Random) -> Result<Input> {
        if !self.many_cases() {
            return Ok(Input { cases: vec![self.generate_case(scale, shape, random)?] });
        }
        let counts = self.limits.needed("cases", &Variables::default())?.within(1, MOST_CASES);
        let least = counts.lowest();
        if least > MOST_CASES {
            return Err(Error::too_large(format!("at most {MOST_CASES} cases are generated")));
        }
        let wanted = match (scale, shape) {
            (_, Shape::ManyCases) | (Scale::Largest, _) => counts.highest(),
            (Scale::Smallest, _) => least,
            (Scale::Within(_), _) => counts.within(least, least + 2).draw(random),
            (Scale::Any, _) => counts.draw(random),
        };
        // Where the cases share a total, large ones may leave no room for as many as are needed.
        for scale in [scale, Scale::Within(10), Scale::Within(2), Scale::Smallest] {
            let (mut input, mut totals, mut entries) = (Input::default(), self.new_totals(), 0);
            for index in 0..wanted {
                let mixed = Shape::ALL[random.below(Shape::ALL.len() as u64) as usize];
                let shape = if shape == Shape::ManyCases { mixed } else { shape };
                let case = self.generate_case(scale, shape, random)?;
                entries += case.entries();
                if self.add_to_totals(&mut totals, &self.keys.variables(&case)?)?.is_some()
                    || entries > if index < least { MOST_ENTRIES } else { ENOUGH_ENTRIES }
                {
                    break;
                }
                input.cases.push(case);
            }
            let count = counts.within(1, input.cases.len() as i64).highest();
            if count <= input.cases.len() as i64 {
                input.cases.truncate(count as usize);
                return Ok(input);
            }
        }
        Err(Error::invalid(format!("{least} cases do not fit in one input under these limits")))
    }

    fn generate_case(&self, scale: Scale, shape: Shape, random: &mut Random) -> Result<Case> {
        let mut draw = Draw { file: self, scale, shape, share: 1.0, crowded: false, random };
        let mut failure = Error::invalid("nothing fits");
        for attempt in 1..=ATTEMPTS {
            let case = draw.case()?;
            failure = match self.case_fits(&case) {
                Ok(()) => return Ok(case),
                Err(misfit) => misfit.error,
            };
            if matches!(failure.place, Some(Place::File { .. }))
                && failure.kind == ErrorKind::TooLarge
            {
                return Err(failure);
            }
            // A large case is slow to draw, so it gets fewer tries at its full aim.
            let patience = if case.entries() > 10_000 { 2 } else { 8 };
            draw.crowded = scale == Scale::Largest
                && self.limits.answer.is_some()
                && (patience + 1..=2 * patience).contains(&attempt);
            if draw.crowded {
                draw.shape = Shape::SmallValues;
            } else if attempt > patience {
                draw.share = if draw.share < 1e-3 { 1.0 } else { draw.share * 0.85 };
                draw.shape = if attempt % 2 == 0 { Shape::Sparse } else { shape };
                draw.scale = match draw.scale {
                    Scale::Smallest => Scale::Within(1),
                    Scale::Within(span) if attempt % 16 == 0 => {
                        Scale::Within(span.saturating_add(1 + span / 4))
                    }
                    scale => scale,
                };
            }
        }
        if failure.place.is_some() {
            return Err(failure);
        }
        Err(Error::invalid(format!("no input within the limits was found in {ATTEMPTS} tries"))
            .with_help(format!(
                "in the last one, {}",
                failure.message.text(latticewalk::Language::English)
            )))
    }
}
