//! Problem files of format 1. Between them, those in `problems` use every key and layout.
//!
//! Their examples were worked out apart from the library, by listing paths.

use crate::Folder;

/// The fixtures write each string on one line, where TOML and JSON agree.
fn examples(file: &str) -> Vec<[String; 2]> {
    let example = |text: &str| {
        ["input = ", "output = "].map(|key| {
            let string = text.lines().find_map(|line| line.strip_prefix(key));
            serde_json::from_str(string.unwrap()).unwrap()
        })
    };
    file.split("[[examples]]").skip(1).map(example).collect()
}

#[test]
fn examples_are_valid_and_judged_right() {
    let folder = Folder::with("problems");
    for name in folder.files(".") {
        let examples = examples(&folder.read(&name));
        assert!(!examples.is_empty(), "{name}");
        for [input, output] in examples {
            folder.write("case.in", input);
            folder.run(&format!("validate {name} case.in")).exits(0);
            folder.run(&format!("judge {name} case.in")).prints(output.strip_suffix('\n').unwrap());
            folder.feed(&format!("check {name} case.in -"), output).exits(0);
        }
    }
}

#[test]
fn generated_inputs_are_valid_and_can_be_judged() {
    let folder = Folder::with("problems");
    for name in folder.files(".") {
        for flags in ["--seed 1", "--seed 2 --size smallest", "--seed 3 --size largest"] {
            let input = folder.run(&format!("gen {name} {flags}")).exits(0).stdout;
            folder.feed(&format!("validate {name}"), &input).exits(0);
            folder.feed(&format!("judge {name}"), &input).exits(0);
        }
    }
}

#[test]
fn a_seed_generates_what_it_did_in_the_release() {
    let folder = Folder::with("problems");
    for record in include_str!("generated.txt").split("$ ").skip(1) {
        let (line, input) = record.split_once('\n').unwrap();
        assert_eq!(folder.run(line).exits(0).stdout, input, "{line}");
    }
}

#[test]
fn each_limit_binds() {
    let folder = Folder::with("problems");
    for (key, name, input) in [
        ("a number", "described", "5 1\n1\n1\n1\n1\n1\n"),
        ("value", "described", "1 1\n10\n"),
        ("a replaced range", "extends-file", "1 1\n1\n"),
        ("an inherited range", "extends-file", "2 1\n1\n10\n"),
        ("an array", "arrays", "1 1\n10\n1\n"),
        ("distinct entries", "arrays", "2 1\n3 3\n1\n1\n"),
        ("a field", "list-of-characters", "2 2 1\n1 2 z\n"),
        ("require", "list", "4 4 0\n"),
        ("require of a field", "list", "2 2 1\n1 1\n"),
        ("distinct lines", "list", "2 2 2\n1 2\n1 2\n"),
        ("a list's length", "list-until-end", "2 2\n1 1\n1 2\n2 1\n2 2\n"),
        ("cases", "cases-until-end", "1 1\n1 1\n1 1\n1 1\n"),
        ("total", "cases-counted", "2\n4 4\n4 4\n"),
        ("cells", "promises", "3 3\n.K.\n...\n#..\n"),
        ("count", "promises", "3 3\n.KK\n...\n...\n"),
        ("solvable", "promises", "3 3\n.#K\n#..\n...\n"),
        ("answer", "promises", "3 4\n.K..\n....\n....\n"),
    ] {
        let ran = folder.feed(&format!("validate {name}.toml"), input);
        assert_eq!(ran.code, Some(1), "{key}: {ran:?}");
        // Limits do not bind `judge`, so this shows that the layout was not the fault.
        folder.feed(&format!("judge {name}.toml"), input).exits(0);
    }
}

#[test]
fn exact_makes_one_path_the_only_right_one() {
    let folder = Folder::with("problems");
    folder.write("case.in", "2 2\n1 1\n1 1\n");
    folder.write("any.toml", "extends = 'path.toml'\n[path]\nexact = false\n");
    let other = "3 2 2\nAa1=1 Aa2=1 Bb2=1\ndown,right\n";
    folder.feed("check path.toml case.in -", other).exits(1);
    folder.feed("check any.toml case.in -", other).exits(0);
}

#[test]
fn a_faulty_file_exits_with_2() {
    let folder = Folder::new();
    for text in
        ["format = 999\nextends = 'pawn'", "extends = 'pawn'\nno-such-key = 1", "input = 'n'"]
    {
        folder.write("faulty.toml", text);
        folder.feed("judge faulty.toml", "6 6 3 3\n").fails(2);
        folder.feed("validate faulty.toml", "6 6 3 3\n").fails(2);
    }
}
