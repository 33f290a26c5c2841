//! `pack`: its flags, and the names of the files that each judge looks for.

use std::fs;

use crate::Folder;

/// The names of tests whose numbers have this many digits.
fn tests(count: usize, digits: usize) -> Vec<String> {
    let pair = |number| ["in", "out"].map(|extension| format!("{number:0digits$}.{extension}"));
    (1..=count).flat_map(pair).collect()
}

fn sorted(mut names: Vec<String>, others: &[&str]) -> Vec<String> {
    names.extend(others.iter().map(|&name| name.to_owned()));
    names.sort();
    names
}

/// The names in a zip archive's central directory, in order.
fn archived(folder: &Folder, name: &str) -> Vec<String> {
    let bytes = fs::read(folder.path(name)).unwrap();
    let number = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let end = bytes.windows(4).rposition(|window| window == b"PK\x05\x06").unwrap();
    let mut at = number(end + 16) + (number(end + 18) << 16);
    let mut names = Vec::new();
    for _ in 0..number(end + 10) {
        names.push(String::from_utf8(bytes[at + 46..][..number(at + 28)].to_vec()).unwrap());
        at += 46 + number(at + 28) + number(at + 30) + number(at + 32);
    }
    sorted(names, &[])
}

#[test]
fn oj() {
    let folder = Folder::new();
    folder.run("pack pawn --judge oj").exits(0);
    assert_eq!(folder.files("test"), tests(20, 2));
    assert_eq!([folder.read("test/01.in"), folder.read("test/01.out")], ["6 6 3 3\n", "6\n"]);
}

#[test]
fn luogu() {
    let folder = Folder::new();
    for (problem, others) in
        [("pawn", &["config.yml"][..]), ("knight-route", &["config.yml", "checker.cpp"])]
    {
        folder.run(&format!("pack {problem} --judge luogu")).exits(0);
        assert_eq!(archived(&folder, &format!("{problem}.zip")), sorted(tests(20, 2), others));
    }
}

#[test]
fn hydro() {
    let folder = Folder::new();
    folder.run("pack knight-route --judge hydro").exits(0);
    assert_eq!(folder.files("knight-route"), sorted(tests(20, 1), &["config.yaml", "checker.cpp"]));
}

#[test]
fn kattis() {
    let folder = Folder::new();
    folder.run("pack knight-route --judge kattis").exits(0);
    let data = (1..=20).flat_map(|number| {
        let group = if number <= 3 { "sample" } else { "secret" };
        ["in", "ans"].map(|extension| format!("data/{group}/{number:02}.{extension}"))
    });
    let others = [
        "input_validators/limits/limits.cpp",
        "output_validators/paths/paths.cpp",
        "problem.yaml",
        "problem_statement/problem.en.tex",
    ];
    let files = folder.files("knightroute");
    for name in sorted(data.collect(), &others) {
        assert!(files.contains(&name), "{name} is not among {files:?}");
    }
}

#[test]
fn the_keys_of_a_problem_file_reach_the_judge() {
    let folder = Folder::with("problems");
    folder.run("pack described.toml --judge hydro -o hydro").exits(0);
    folder.run("pack described.toml --judge kattis -o kattis").exits(0);
    for (file, parts) in [
        ("hydro/config.yaml", &["time: 12500ms", "memory: 640m", "score: 30", "score: 70"][..]),
        ("hydro/config.yaml", &["filename: \"gold\""]),
        ("kattis/problem.yaml", &["Miner", "Folklore"]),
        ("kattis/problem_statement/problem.en.tex", &["Collect the most gold."]),
    ] {
        let text = folder.read(file);
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
    // The first subtask has one row.
    assert!(folder.read("hydro/1.in").starts_with("1 "));
    folder.run("pack described.toml --judge hydro --limit n=1..2").fails(2);
}

#[test]
fn flags() {
    let folder = Folder::new();
    let pack = |flags: &str| {
        folder
            .run(&format!("pack pawn --judge oj --limit n=7..7 --limit m=1..9 --tests 12 {flags}"))
    };
    let contents = |name: &str| -> Vec<String> {
        tests(12, 2).iter().map(|test| folder.read(&format!("{name}/{test}"))).collect()
    };
    for flags in ["-o default", "--output one --seed 1", "-o two --seed 2", "-o archive.zip"] {
        pack(flags).exits(0);
    }
    assert_eq!(folder.files("one"), tests(12, 2));
    assert_eq!(archived(&folder, "archive.zip"), tests(12, 2));
    assert!(contents("one").iter().step_by(2).all(|input| input.starts_with("7 ")));
    assert_eq!(contents("one"), contents("default"));
    assert_ne!(contents("one"), contents("two"));

    folder.write("two/notes.txt", "mine");
    pack("-o two").fails(2);
    pack("-o two --force").exits(0);
    assert_eq!((contents("two"), folder.read("two/notes.txt")), (contents("one"), "mine".into()));
}

/// The program fails every input, so the first one tried defeats it on a machine of any speed.
#[cfg(unix)]
#[test]
fn kill_repeats() {
    if !crate::has_compiler("gcc") {
        return;
    }
    let folder = Folder::new();
    for name in ["first.c", "second.c"] {
        folder.write(name, "#include <stdio.h>\nint main(void) { puts(\"-1\"); }\n");
    }
    let table = folder.run("pack pawn --judge oj --kill first.c --kill second.c").exits(0).stdout;
    assert!(table.contains("first.c") && table.contains("second.c"), "{table}");
}
