//! Inputs for somebody to try by hand, and the verdict on the output that they bring back.

use latticewalk::internal::Random;
use latticewalk_judge::{Error, ProblemFile, Scale, Shape, Whitespace};
use latticewalk_stress::Gallery;
use serde_json::{Value, json};

use crate::context::Context;
use crate::fault::Fault;
use crate::lesson::Reading;

const MOST_MISTAKES: usize = 8;
/// A console takes a longer input badly.
const LONGEST: usize = 20_000;

pub fn small(file: &ProblemFile, seed: u64) -> Result<String, Error> {
    Ok(file.write(&file.generate(Scale::Within(7), Shape::Random, &mut Random::new(seed))?))
}

/// The examples, an input against each known mistake, and the ends of the limits.
pub fn samples(file: &ProblemFile) -> Vec<String> {
    let examples = file.examples.iter().filter_map(|example| file.read(&example.input).ok());
    let examples =
        examples.filter(|(input, _)| file.fits(input).is_ok()).map(|(input, _)| file.write(&input));
    let aimed = Gallery::new(file).exhibits(MOST_MISTAKES).into_iter().map(|exhibit| exhibit.input);
    let recipes = [
        (Scale::Smallest, Shape::Random),
        (Scale::Within(7), Shape::Oblong),
        (Scale::Within(30), Shape::Open),
        (Scale::Within(30), Shape::Extremes),
    ];
    let drawn = recipes
        .into_iter()
        .flat_map(|(scale, shape)| file.generate(scale, shape, &mut Random::new(1)));
    let mut samples = Vec::new();
    for text in examples.chain(aimed).chain(drawn.map(|input| file.write(&input))) {
        if text.len() <= LONGEST && !samples.contains(&text) {
            samples.push(text);
        }
    }
    samples
}

pub fn verify(
    context: &Context,
    file: &ProblemFile,
    input: &str,
    output: &str,
) -> Result<Value, Fault> {
    let expected = file.answer(&Reading::new(file, input)?.input, &context.solver)?;
    let rejection = file.check(&expected, output, Whitespace::Lenient)?;
    let flaw = rejection.map(|rejection| context.word(&rejection.message()));
    Ok(json!({ "expected": expected.text, "flaw": flaw }))
}
