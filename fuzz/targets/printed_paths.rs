//! A program's output, checked against several problems.
#![no_main]

use std::sync::LazyLock;

use latticewalk::Solver;
use latticewalk_judge::{Expected, ProblemFile, Whitespace, catalogue};
use latticewalk_text as text;

/// The problems that print a path, or several cases.
static PROBLEMS: LazyLock<Vec<(ProblemFile, Expected)>> = LazyLock::new(|| {
    let team = "output = \"{value}\\n{path}\"\n[model]\nask = 'min'\nsize = '3x3'\nwalkers = 2\n[[examples]]\ninput = ''\noutput = ''";
    let files = catalogue::names().map(|name| ProblemFile::load(name).unwrap());
    let files = files.filter(|file| file.many_outputs() || file.many_cases());
    let solved = files.chain([ProblemFile::parse("team", team).unwrap()]).map(|file| {
        let (input, _) = file.read(&file.examples[0].input).unwrap();
        let expected = file.answer(&input, &Solver::new()).unwrap();
        (file, expected)
    });
    solved.collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let output = text::decode_output(bytes);
    for (file, expected) in PROBLEMS.iter() {
        for whitespace in [Whitespace::Lenient, Whitespace::Strict] {
            let rejection =
                file.check(expected, &output, whitespace).expect("any output can be judged");
            assert!(rejection.is_none_or(|rejection| !rejection.message().text(Default::default()).is_empty()));
        }
    }
});
