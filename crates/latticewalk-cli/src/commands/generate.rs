//! `gen`: a random input within a problem's limits.

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use latticewalk::internal::Random;
use latticewalk_judge::{Scale, Shape};

use crate::failure::Failure;
use crate::output::Stdout;
use crate::problem_file::{self, LimitOptions};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  latticewalk gen pick-two --seed 1
  latticewalk gen walk-grid --seed 7 --size largest --shape negative
  latticewalk gen pawn --limit n=30..40 | latticewalk judge pawn";

/// Print a random valid input
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Arguments {
    /// A name or an alias from `latticewalk problems`, or the path of a problem file
    problem: String,
    /// The same seed gives the same input [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large the input is
    #[arg(long, default_value = "any")]
    size: Size,
    /// What the input is aimed at, where the limits allow it
    #[arg(long, default_value = "random", value_parser = shapes())]
    shape: Shape,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Size {
    Smallest,
    Tiny,
    Small,
    Any,
    Largest,
}

fn shapes() -> impl TypedValueParser<Value = Shape> {
    let named = |name: String| Shape::ALL.iter().copied().find(|shape| shape.name() == name);
    PossibleValuesParser::new(Shape::ALL.iter().map(|shape| shape.name()))
        .try_map(move |name| named(name).ok_or("there is no such shape"))
}

pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    let mut file = problem_file::load(&arguments.problem)?;
    arguments.limits.apply(&mut file)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let scale = match arguments.size {
        Size::Smallest => Scale::Smallest,
        Size::Tiny => Scale::Within(3),
        Size::Small => Scale::Within(9),
        Size::Any => Scale::Any,
        Size::Largest => Scale::Largest,
    };
    let input = file.generate(scale, arguments.shape, &mut Random::new(seed))?;
    if arguments.seed.is_none() {
        terminal::note(format_args!("--seed {seed} repeats this input"));
    }
    let mut stdout = Stdout::new();
    stdout.text(file.write(&input))?;
    stdout.finish()
}
