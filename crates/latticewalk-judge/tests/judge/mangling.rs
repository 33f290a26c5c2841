//! Seeded damage to problem files, inputs and outputs. Nothing may panic, and whatever is still
//! accepted must still be consistent.

use latticewalk::Solver;
use latticewalk::internal::Random;
use latticewalk_judge::{Error, ProblemFile, Scale, Shape, Whitespace, catalogue};

use crate::files::FROZEN;
use crate::{expected, problem, tokens};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "", "", "0", "1", "-", "-1", "9223372036854775807", "-9223372036854775808", " ", "\n", ",", ".", "..",
    "[", "]", "(", ")", "{", "}", "'", "\"", ":", "=", "n", "x", "#", "卒", "！", "->", "json ", "until ",
];

fn mangle(text: &str, random: &mut Random) -> String {
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..=below(2) {
        let start = below(characters.len() + 1);
        let end = characters.len().min(start + below(3));
        characters.splice(start..end, SCRAPS[below(SCRAPS.len())].chars());
    }
    characters.into_iter().collect()
}

fn assert_placed(error: &Error, input: &str) {
    let text = error.file.as_ref().map_or(input, |file| &file.text);
    if let Some(span) = error.span.clone() {
        assert!(text.get(span).is_some(), "{text:?}: {error}");
    }
}

#[test]
fn inputs_are_refused_or_read_back_the_same() {
    let (mut random, mut accepted) = (Random::new(1), 0);
    for file in catalogue::all().chain([problem(FROZEN)]) {
        for _ in 0..150 {
            let text = mangle(&file.examples[0].input, &mut random);
            match file.read(&text) {
                Ok((input, _)) => {
                    accepted += 1;
                    assert_eq!(
                        file.read(&file.write(&input)).map(|read| read.0),
                        Ok(input),
                        "{text:?}"
                    );
                }
                Err(error) => assert_placed(&error, &text),
            }
            file.read_models(&text).err().inspect(|error| assert_placed(error, &text));
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn problem_files_are_refused_or_usable() {
    let (mut random, mut generated) = (Random::new(2), 0);
    let solver = Solver::new().max_work(100_000);
    let texts = ["pawn", "pick-one", "walk-grid", "uva-116", "leetcode-64"]
        .map(|name| catalogue::text(name).unwrap());
    for text in texts.into_iter().chain([FROZEN]).cycle().take(1500) {
        let generate = |file: ProblemFile| {
            Ok((file.generate(Scale::Within(2), Shape::Random, &mut Random::new(0))?, file))
        };
        let text = mangle(text, &mut random);
        match ProblemFile::parse("test.toml", &text).and_then(generate) {
            Ok((input, file)) => {
                generated += 1;
                assert_eq!(file.validate(&file.write(&input)).as_ref(), Ok(&input), "{text}");
                file.answer(&input, &solver).err().inspect(|error| assert_placed(error, ""));
            }
            Err(error) => assert_placed(&error, ""),
        }
    }
    assert!(generated > 200, "{generated}");
}

/// Each of these inputs has a single right output.
#[test]
fn damaged_outputs_are_rejected() {
    let mut random = Random::new(3);
    let frozen = problem(FROZEN).examples[0].input.clone();
    for (name, input) in [
        ("knight-route", "3 5"),
        ("cses-1193", "2 3\nA#B\n...\n"),
        ("walk-grid", "1 0 5 1 0 -5"),
        (FROZEN, &frozen),
    ] {
        let file = problem(name);
        let right = expected(&file, input);
        for _ in 0..1500 {
            let output = mangle(&right.text, &mut random);
            let rejection = file.check(&right, &output, Whitespace::Lenient).unwrap();
            assert_eq!(
                rejection.is_none(),
                tokens(&output) == tokens(&right.text),
                "{output:?}: {rejection:?}"
            );
        }
    }
}
