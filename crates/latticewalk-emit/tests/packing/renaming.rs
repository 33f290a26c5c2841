//! What a problem file calls its variables changes nothing, even if they look like moves or axes.

use latticewalk::Solver;
use latticewalk::internal::Random;
use latticewalk_judge::{ProblemFile, Scale, Shape, Whitespace};

use crate::compiled::{Compiled, source};
use crate::{damaged, rivals};

const CHECKER: &str = "output_validators";
const PLAIN: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const TRAPS: [&str; 14] = ["N", "S", "E", "W", "D", "R", "U", "L", "NE", "X", "dx", "dy", "x", "y"];

/// Problems in which `$0` to `$5` stand for names, and whether each is on `xy` axes.
const PROBLEMS: [(bool, &str); 6] = [
    (
        false,
        r#"input = "$0 $1 $2\ngrid($0, $1)"
        output = "{value}\n{path}"
        limits = { $0 = "2..4", $1 = "2..4", $2 = "1..2", value = "-2..5" }
        model = { ask = "max", moves = "D,R{1..$2}", forbid = "R{$2} R{$2}", of = "sum-$2*turns" }"#,
    ),
    (
        false,
        r#"input = "$0 $1 $2 $3"
        output = "{$2+steps}\n{moves}"
        limits = { $0 = "3..6", $1 = "3..6", $2 = "1..$0", $3 = "1..$1" }
        model = { ask = "find", size = "$0 x $1", origin = 1, block = "knight@$2,$3+3", run = "1..$3+1" }"#,
    ),
    (
        false,
        r#"input = "$0 $1 $2\n$3[$2]: $4 $5"
        limits = { $0 = "2..5", $1 = "2..5", $2 = "0..3", $4 = "0..$0-1", $5 = "0..$1-1", require = "$4+$5>0" }
        model = { ask = "min", path = true, size = "$0,$1", block = "$3", moves = "U,D,L,R,(1,$2)", wrap = "cols" }"#,
    ),
    (
        false,
        r#"input = "$0 $1\nmap($0, $1)\n$2"
        let = { $3 = "$2+1" }
        path = { cell = "{row}:{col}={value:c}", separator = " " }
        limits = { $0 = "2..4", $1 = "2..4", $2 = "0..2", value = "'.', '#', 'W'", cells = { "0,0" = "'.'" } }
        model = { ask = "find", moves = "D,R,DR", require = "count(value=='W')<=$3", to = "$0-1,0..$1" }"#,
    ),
    (
        true,
        r#"input = "$0 $1 $2\ngrid($0, $1)"
        output = "{value}\n{moves}"
        limits = { $0 = "2..4", $1 = "2..4", $2 = "1..3", value = "0..5" }
        model = { ask = "min", moves = "E,N", within = "y<=x+$2", always = "turns<=$2" }"#,
    ),
    (
        true,
        r#"input = "$0 $1\n$2[$0]"
        limits = { $0 = "2..5", $1 = "1..4", $2 = "0..2" }
        model = { ask = "find", to = "$0-1,$1", moves = "(1,0),(0,1)", allow = "y>=$2[x]-1" }"#,
    ),
];

fn named(template: &str, names: &[&str]) -> ProblemFile {
    let fill =
        |text: String, (index, name): (usize, &&str)| text.replace(&format!("${index}"), name);
    let text = names.iter().enumerate().fold(template.to_owned(), fill);
    ProblemFile::parse("renamed.toml", &text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn random_names(xy: bool, random: &mut Random) -> Vec<&'static str> {
    let mut left: Vec<_> =
        TRAPS.into_iter().filter(|name| !xy || !["x", "y"].contains(name)).collect();
    PLAIN.iter().map(|_| left.remove(random.below(left.len() as u64) as usize)).collect()
}

/// Compares `gen`, `judge` and `check` of two files, and the checker of the second if it is given.
fn compare(plain: &ProblemFile, renamed: &ProblemFile, checker: Option<&Compiled>, seed: u64) {
    let (mut random, text) = (Random::new(seed), &renamed.layout.text);
    for (&shape, seed) in Shape::ALL.iter().zip(seed..) {
        let [input, same] = [plain, renamed].map(|file| {
            file.write(&file.generate(Scale::Any, shape, &mut Random::new(seed)).unwrap())
        });
        assert_eq!(same, input, "gen of {text}");
        let [right, same] = [plain, renamed]
            .map(|file| file.answer(&file.read(&input).unwrap().0, &Solver::new()).unwrap());
        assert_eq!(same.text, right.text, "judge of {text} on {input}");

        let mut outputs = rivals(plain, 0, &right.cases[0], &mut random);
        outputs.extend([right.text.clone(), damaged(&right.text, b"0123DRNE", &mut random)]);
        for output in outputs {
            let [verdict, again] = [(plain, &right), (renamed, &same)].map(|(file, expected)| {
                file.check(expected, &output, Whitespace::Lenient).unwrap().is_none()
            });
            assert_eq!(again, verdict, "check of {text} on {input} with {output}");
            if let Some(checker) = checker {
                let accepted = checker.accepts(&checker.arguments(&input, &right.text), &output);
                assert_eq!(accepted, verdict, "the checker of {text} on {input} with {output}");
            }
        }
    }
}

#[test]
fn renaming_variables_changes_no_input_answer_or_verdict() {
    let mut random = Random::new(11);
    for (xy, template) in PROBLEMS {
        let plain = named(template, &PLAIN);
        for round in 0..12 {
            let names = random_names(xy, &mut random);
            let renamed = named(template, &names);
            // Compiling is slow. The other rounds' checkers are this one but for their names.
            let checker = (round == 0).then(|| Compiled::new(&renamed, CHECKER));
            compare(&plain, &renamed, checker.flatten().as_ref(), round);
            let rename = |text: String, (old, new): (&&str, &&str)| {
                text.replace(&format!("v_{old}"), &format!("v_{new}"))
                    .replace(&format!("a_{old}"), &format!("a_{new}"))
                    .replace(&format!("`{old}`"), &format!("`{new}`"))
            };
            let expected = PLAIN.iter().zip(&names).fold(source(&plain, CHECKER), rename);
            assert_eq!(source(&renamed, CHECKER), expected);
        }
    }
}

#[test]
fn a_variable_called_w_does_not_turn_the_board() {
    let text = "input = \"n m W\\ngrid(n, m)\"\noutput = '{path}'\n\
        path = { cell = '{value}', separator = ' ', exact = true }\n\
        model = { ask = 'max', moves = 'D,R{1..W}' }";
    let file = ProblemFile::parse("west.toml", text).unwrap();
    let (input, _) = file.read("3 3 1\n1 2 3\n4 5 6\n7 8 9\n").unwrap();
    assert_eq!(file.answer(&input, &Solver::new()).unwrap().text, "1 4 7 8 9\n");
}
