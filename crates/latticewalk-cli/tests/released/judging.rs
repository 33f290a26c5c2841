//! `judge`, `gen`, `validate` and `check`.

use serde_json::json;

use crate::{Folder, feed, is_chinese, run};

const TWO_CASES: &str = "1 0\n777\n2 1\n1 -2\n3 4\n0 0\n";
const ROUTE: &str = "(1,1)->(2,3)->(4,4)\n";

#[test]
fn judge_reads_a_file_or_standard_input() {
    let folder = Folder::new();
    folder.write("case.in", "6 6 3 2\n");
    folder.run("judge pawn case.in").prints("17");
    feed("judge pawn -", "6 6 3 2").prints("17");
    feed("judge pawn --encoding gbk", b"\xa3\xb6 6 3 2").prints("17");
    feed("judge knight-route", "3 3").prints("no!");
    feed("judge walk-grid", TWO_CASES).prints("Case 1: 777\nCase 2: 8");
    feed("judge leetcode-64 --path", "[[1,2],[3,4]]").prints("7\n(0,0)->(0,1)->(1,1)");
    feed("judge pawn", "6 6 3").fails(2);
    folder.run("judge pawn missing.in").fails(2);
    folder.run("judge no-such-problem case.in").fails(2);
}

#[test]
fn judge_prints_a_line_of_json_for_each_case() {
    feed("judge walk-grid --json --path --engine states", TWO_CASES).prints_json(&[
        r#"{"status": "ok", "value": "777", "paths": [[[1,1]]], "engine": "states"}"#,
        r#"{"status": "ok", "value": "8", "paths": [[[1,1],[2,1],[2,2]]], "engine": "states"}"#,
    ]);
    assert_eq!(feed("judge knight-route --json", "3 3").json()["status"], "impossible");
    let folder = Folder::with("problems");
    assert_eq!(folder.feed("judge path.toml --json", "2 2 1 1 1 1").json()["ties"], "2");
    assert_eq!(folder.feed("judge table.toml --json", "1 2").json()["table"], json!([["0", null]]));
}

#[test]
fn judge_teaches() {
    let lesson = |flags: &str| {
        let ran = feed(&format!("judge walk-grid --explain {flags}"), TWO_CASES).exits(0);
        ran.stdout.strip_prefix("Case 1: 777\nCase 2: 8\n").unwrap().to_owned()
    };
    assert!(lesson("").contains("777") && !lesson("--case 2").contains("777"));
    assert!(is_chinese(&lesson("--lang zh")) && !is_chinese(&lesson("--lang en")));
    let folder = Folder::new();
    folder.feed("judge pawn --draw a.svg --draw a.png --draw a.html", "6 6 3 2").prints("17");
    folder.assert_holds_drawings("a");
}

#[test]
fn judge_takes_engines_and_limits() {
    let ran = feed("judge pawn --plan --engine sweep --threads 2", "6 6 3 2").prints("17");
    assert!(ran.stderr.contains("sweep"));
    for limit in ["--max-memory 1K", "--max-states 10", "--max-work 10", "--max-digits 10"] {
        feed(&format!("judge pawn --engine states {limit}"), "50 50 25 25").fails(3);
    }
    feed("judge walk-grid --max-cells 3", TWO_CASES).fails(3);
}

#[test]
fn gen_takes_sizes_shapes_and_limits() {
    let folder = Folder::with("problems");
    let limits = "--limit n=1..30 --limit m=1..30 --limit value=-9..9";
    let numbers = |flags: &str| -> Vec<i64> {
        let input = folder.run(&format!("gen described.toml --seed 1 {limits} {flags}")).exits(0);
        folder.feed(&format!("validate described.toml {limits}"), &input.stdout).exits(0);
        input.stdout.split_whitespace().map(|number| number.parse().unwrap()).collect()
    };
    for (size, sides) in [
        ("smallest", 1..=1),
        ("tiny", 1..=4),
        ("small", 1..=10),
        ("any", 1..=30),
        ("largest", 30..=30),
    ] {
        assert!(numbers(&format!("--size {size}"))[..2].iter().all(|side| sides.contains(side)));
    }
    assert_eq!(numbers("--shape single-row")[0], 1);
    assert_eq!(numbers("--shape single-column")[1], 1);
    assert!(numbers("--shape negative")[2..].iter().all(|&value| value < 0));
    let others = "random oblong first-row-closed first-column-closed open lowest few-negative \
        sparse dense small-values extremes many-cases";
    for shape in others.split(' ') {
        assert!(numbers(&format!("--shape {shape}")).len() > 2);
    }
    assert!(run("gen pawn").exits(0).stderr.contains("--seed"));
    run("gen pawn --limit nothing=1..2").fails(2);
}

#[test]
fn validate_exits_with_1_for_a_faulty_input() {
    let folder = Folder::new();
    folder.write("case.in", "6 6 3 3\n");
    assert_eq!(folder.run("validate pawn case.in").exits(0).stdout, "");
    folder.run("validate pawn case.in --limit n=1..5").fails(1);
    feed("validate pawn --limit n=1..99", "99 6 3 3\n").exits(0);
    for input in ["99 6 3 3\n", "6 6 3 3", "6  6 3 3\n", "06 6 3 3\n", "6 6 3 3\r\n", ""] {
        feed("validate pawn", input).fails(1);
    }
    folder.run("validate pawn missing.in").fails(2);
}

fn knight_files() -> Folder {
    let folder = Folder::new();
    folder.write("case.in", "4 4\n");
    folder.write("right", ROUTE);
    folder.write("other", "(1,1)->(3,2)->(4,4)\n");
    folder.write("wrong", "(1,1)->(2,2)->(4,4)\n");
    folder.write("padded", format!("\n  {ROUTE}"));
    folder.write("empty", "");
    folder
}

#[test]
fn check_speaks_as_testlib_does() {
    let folder = knight_files();
    for (files, code, words) in [
        ("case.in right", 0, "ok "),
        ("case.in -", 0, "ok "),
        ("case.in other right", 0, "ok "),
        ("case.in padded", 0, "ok "),
        ("case.in right --strict", 0, "ok "),
        ("case.in wrong right", 1, "wrong answer "),
        ("case.in empty", 2, "wrong output format "),
        ("case.in missing", 2, "wrong output format "),
        ("case.in padded --strict", 2, "wrong output format "),
        ("case.in right wrong", 3, "FAIL "),
        ("empty right", 3, "FAIL "),
        ("case.in", 3, "FAIL "),
        ("case.in right --no-such-flag", 3, "FAIL "),
    ] {
        let ran = folder.feed(&format!("check knight-route {files}"), ROUTE).exits(code);
        assert!(ran.stderr.starts_with(words) && ran.stdout.is_empty(), "{ran:?}");
    }
    let ran = folder.run("check knight-route case.in wrong right report").exits(1);
    assert_eq!(ran.stderr, format!("wrong answer {}", folder.read("report")));
}

#[test]
fn check_speaks_as_a_kattis_validator_does() {
    for (answer, output, code) in [
        ("right", "other", 42),
        ("right", "wrong", 43),
        ("right", "empty", 43),
        ("wrong", "right", 3),
    ] {
        let folder = knight_files();
        std::fs::create_dir(folder.path("feedback")).unwrap();
        let line = format!("check --kattis knight-route case.in {answer} feedback/");
        folder.feed(&line, folder.read(output)).exits(code);
        assert!(!folder.read("feedback/judgemessage.txt").is_empty());
    }
}
