//! `stress`: its flags, verdicts and JSON, and a case that the release saved.

use serde_json::{Value, json};

use crate::{Folder, has_compiler, is_chinese};

/// A folder with the smallest input of `pawn`, whose answer is 1.
fn smallest() -> Folder {
    let folder = Folder::new();
    folder.write("case.in", "1 1 0 1\n");
    folder
}

/// The report on a shell script, which gets more time than any machine needs.
#[track_caller]
fn report(folder: &Folder, flags: &str, script: &str) -> Value {
    let line =
        format!("stress pawn --input case.in --json --time-limit 60s {flags} -- sh -c '{script}'");
    let ran = folder.run(&line);
    let report = ran.json();
    ran.exits(i32::from(report["verdict"] != "accepted"));
    assert!(report["seconds"].is_f64() && report["tests"].is_u64() && report["seed"].is_string());
    assert!(report.get("memory").is_some_and(|bytes| bytes.is_u64() || bytes.is_null()));
    assert!(report["messages"].as_array().unwrap().iter().all(Value::is_string));
    report
}

#[track_caller]
fn assert_includes(report: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(key), Some(value), "{key} of {report}");
    }
}

#[test]
fn a_right_program_is_accepted() {
    let folder = smallest();
    let expected = json!({
        "verdict": "accepted", "input": "", "expected": "", "actual": "", "causes": [],
        "seed": "5", "tests": 1, "saved": null, "replay": null,
    });
    assert_includes(&report(&folder, "--seed 5", "echo 1"), expected);
    assert_eq!(folder.files("."), ["case.in"]);
}

#[test]
fn the_report_is_one_line_in_the_style_of_the_answers() {
    let line = "stress pawn --input case.in --json --time-limit 60 -- echo 7";
    let ran = smallest().run(line).exits(1);
    let beginning = r#"{"verdict": "wrong-answer", "input": "1 1 0 1\n", "expected": "1\n", "actual": "7\n", "causes": [], "messages": [""#;
    assert!(ran.stdout.starts_with(beginning) && ran.json().is_object(), "{ran:?}");
}

#[test]
fn verdicts() {
    for (flags, script, verdict) in [
        ("", "echo 7", "wrong-answer"),
        ("", "echo one", "bad-format"),
        ("", "echo 1; exit 3", "crash"),
        ("", "echo; echo 1", "accepted"),
        ("--strict", "echo; echo 1", "bad-format"),
        ("--memory-limit 1G", "echo 1", "accepted"),
        ("--memory-limit 512", "echo 1", "accepted"),
    ] {
        assert_eq!(report(&smallest(), flags, script)["verdict"], verdict, "{flags} {script}");
    }
}

#[test]
fn an_endless_program_runs_out_of_time() {
    let line =
        "stress pawn --input case.in --json --time-limit 50ms -- sh -c 'while :; do :; done'";
    assert_eq!(smallest().run(line).exits(1).json()["verdict"], "time-limit");
}

/// The script never ends, so it is still holding its 16 MiB whenever it is measured.
#[cfg(target_os = "linux")]
#[test]
fn a_large_program_runs_out_of_memory() {
    let script = "text=x; for _ in $(seq 24); do text=$text$text; done; while :; do :; done";
    assert_eq!(report(&smallest(), "--memory-limit 8M", script)["verdict"], "memory-limit");
}

#[test]
fn named_files() {
    for (flags, script) in [
        ("--files river", "test -s river.in && echo 1 > river.out"),
        ("--files question,answer", "test -s question && echo 1 > answer"),
    ] {
        assert_eq!(report(&smallest(), flags, script)["verdict"], "accepted");
    }
    let folder = Folder::with("problems");
    folder.write("case.in", "1 1\n4\n");
    folder
        .run("stress described.toml --input case.in -- sh -c 'sed 1d gold.in > gold.out'")
        .exits(0);
}

#[test]
fn failures_are_saved_under_the_first_free_number() {
    let folder = smallest();
    assert_includes(
        &report(&folder, "--no-save", "echo 7"),
        json!({"saved": null, "replay": null}),
    );
    assert_eq!(folder.files("."), ["case.in"]);

    folder.write("pawn-fail-1.in", "taken");
    assert_eq!(report(&folder, "", "echo 7")["saved"], "pawn-fail-2.in");
    assert_eq!(folder.read("pawn-fail-2.in") + &folder.read("pawn-fail-2.ans"), "1 1 0 1\n1\n");

    let first = report(&folder, "--save kept", "echo 7");
    assert_eq!(folder.files("kept"), ["pawn-fail-1.ans", "pawn-fail-1.in"]);
    let replay = first["replay"].as_str().unwrap().strip_prefix("latticewalk ").unwrap();
    folder.run(replay).exits(1);
}

/// The limits leave one answer, so the verdicts do not depend on how far the search gets.
#[test]
fn the_search_keeps_to_the_limits() {
    let folder = Folder::with("problems");
    let flags = "--limit n=1..1 --limit m=1..1 --limit value=4..4 --seconds 0.2 --time-limit 60";
    folder.run(&format!("stress described.toml {flags} -- echo 4")).exits(0);
}

#[test]
fn languages_and_drawings() {
    let folder = smallest();
    let text = |flags: &str| {
        let line = format!("stress pawn --input case.in --time-limit 60 {flags} -- echo 7");
        folder.run(&line).exits(1).stdout
    };
    assert!(is_chinese(&text("--lang zh")));
    assert!(!is_chinese(&text("--lang en --draw a.svg --draw a.png --draw a.html")));
    folder.assert_holds_drawings("a");
}

#[test]
fn bad_usage_exits_with_2() {
    for line in ["stress pawn", "stress pawn missing.c", "stress pawn -- ./missing"] {
        smallest().run(line).fails(2);
    }
}

#[test]
fn a_source_is_built_by_its_extension() {
    let java = "class Main { public static void main(String[] words) { System.out.println(1); } }";
    for (compiler, name, source) in [
        ("gcc", "right.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }"),
        ("rustc", "right.rs", "fn main() { println!(\"1\"); }"),
        ("python3", "right.py", "print(1)"),
        ("javac", "Main.java", java),
    ] {
        if has_compiler(compiler) {
            let folder = smallest();
            let line = format!("stress pawn {name} --input case.in --time-limit 60");
            folder.write(name, source);
            folder.run(&line).exits(0);
            folder.write(name, "this is no program (");
            folder.run(&line).fails(2);
        }
    }
}

#[test]
fn a_case_that_the_release_saved_still_replays() {
    let folder = Folder::with("saved");
    folder.run("validate pick-two pick-two-fail-1.in").exits(0);
    folder.run("check pick-two pick-two-fail-1.in pick-two-fail-1.ans --strict").exits(0);
    if has_compiler("g++") {
        let line = "stress pick-two greedy.cpp --input pick-two-fail-1.in --save . --seed 1";
        let report = folder.run(&format!("{line} --time-limit 60 --json")).exits(1).json();
        assert_eq!(report["verdict"], "wrong-answer");
        // Shrinking and explaining stop by the clock, so only what any result shares is asserted.
        let total = |key: &str| report[key].as_str().unwrap().trim().parse::<u64>().unwrap();
        assert!(total("actual") < total("expected"), "{report}");
        assert!(report["causes"].as_array().unwrap().iter().all(|cause| cause == "greedy-walkers"));
    }
}
