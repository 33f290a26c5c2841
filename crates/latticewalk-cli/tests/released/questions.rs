//! `count`, `min`, `max` and `find`.

use serde_json::json;

use crate::{Folder, feed, is_chinese, run};

const SQUARE: &str = "1 2\n3 4\n";
const DOWN_FIRST: &str = "(0,0)->(1,0)->(1,1)";
const RIGHT_FIRST: &str = "(0,0)->(0,1)->(1,1)";

#[test]
fn boards_from_files() {
    let folder = Folder::new();
    folder.write("board.txt", SQUARE);
    folder.run("max --grid board.txt").prints("8");
    for (flags, board, expected) in [
        ("max", "[[1,2],[3,4]]", "8"),
        ("max --format numbers", "0110\n1001\n", "1111"),
        ("max --format digits", "12\n34\n", "8"),
        ("count --format map --walls 1", "000\n010\n000\n", "2"),
        ("count", "..*\n.#.\n...\n", "1"),
        ("count --walls -", "...\n.-.\n...\n", "2"),
        ("max --ragged --moves D,DR --to bottom", "7\n3 8\n8 1 0\n", "18"),
        ("max --header", "2 2\n1 2\n3 4\n", "8"),
        ("max --no-header", "2 2\n1 2\n3 4\n", "10"),
        ("max --separator blank", "1,500 2\n", "1502"),
        ("max --separator tab", "1,500\t2\n", "1502"),
        ("max --separator comma", "1,000,2\n", "3"),
        ("max --separator semicolon", "1;2\n", "3"),
    ] {
        feed(&format!("{flags} --grid -"), board).prints(expected);
    }
    // Each spells the full-width digits 1 and 2.
    for (encoding, board) in [
        ("utf-8", "１ ２".as_bytes()),
        ("gbk", b"\xa3\xb1 \xa3\xb2"),
        ("big5", b"\xa2\xb0 \xa2\xb1"),
        ("utf-16le", b"\x11\xff \0\x12\xff"),
    ] {
        feed(&format!("max --grid - --encoding {encoding}"), board).prints("3");
    }
}

#[test]
fn places_and_moves() {
    for (line, expected) in [
        ("count --size 3x4", "10"),
        ("count --size=3,4 --origin 0", "10"),
        ("find --size 1x2 --origin 1", "(1,1)->(1,2)"),
        ("find --size 2x1 --axes rc --moves D", "(0,0)->(1,0)"),
        ("find --size 2x2 --axes xy --moves N,E", RIGHT_FIRST),
        ("min --size 5x5 --moves U,D,L,R --wrap both", "2"),
        ("min --size 3x5 --moves U,D,L,R --wrap rows", "5"),
        ("min --size 3x5 --moves U,D,L,R --wrap cols", "3"),
        ("count --from -1,-1 --to 1,1", "6"),
        ("count --size 2x2 --from top --to bottom", "4"),
        ("count --size 2x3 --from left --to right", "5"),
        ("count --size 2x2 --to any", "5"),
        ("count --size 2x2 --to '0,1; 1,0'", "2"),
        ("count --size 3x3 --block 0,2 --block 2,0", "4"),
        ("count --size 4x4 --block 1..2,1..2", "2"),
        ("count --to 6,6 --block knight@3,3", "6"),
        // Catalan, Delannoy, a rook's and a queen's paths, and Fibonacci.
        ("count --to 5,5 --within col<=row", "42"),
        ("count --to 3,3 --moves E,N,NE", "63"),
        ("count --size 3x3 --moves R*,D*", "14"),
        ("count --size 3x3 --moves R*,D*,DR*", "22"),
        ("count --size 1x6 --moves R{1..2}", "8"),
        ("count --size 1x6 --moves (0,1..2)", "8"),
        ("min --size 8x8 --moves knight", "6"),
        ("min --size 8x8 --moves king", "7"),
        ("min --size 8x8 --moves rook", "2"),
        ("min --size 8x8 --moves bishop", "1"),
        ("min --size 8x7 --moves queen", "2"),
    ] {
        run(line).prints(expected);
    }
}

#[test]
fn rules() {
    for (flags, expected) in [
        ("--require turns>1 --require turns<3", "2"),
        ("--always col<=row+1 --always row<=col+1", "4"),
        ("--allow col<=row+1 --allow row<=col+1", "4"),
        ("--forbid 'D D' --forbid 'R R'", "2"),
        ("--moves L,R,D --forbid reverse", "9"),
        ("--run 1..1", "2"),
        ("--run 2", "2"),
        ("--moves U,D,L,R --no-revisit", "12"),
        ("--walkers 2 --overlap once", "21"),
        ("--walkers 2 --overlap never", "3"),
        ("--walker 0,1:1,2 --walker 1,0:2,1 --overlap never", "3"),
        ("--mod 4", "2"),
        ("--mod 1e9+7", "6"),
    ] {
        run(&format!("count --size 3x3 {flags}")).prints(expected);
    }
}

#[test]
fn answers() {
    for (line, expected) in [
        ("min", "7"),
        ("max --skip-start", "7"),
        ("max --of product", "12"),
        ("min --of -sum", "-8"),
        ("min --of highest(value)-lowest(value)+xor", "9"),
        ("max --walkers 2", "10"),
        ("max --path", &format!("8\n{DOWN_FIRST}")),
        ("min --of steps --ties --path --tie moves", &format!("2\n2\n{DOWN_FIRST}")),
        ("max --of steps --ties --mod 2 --path --tie cells", &format!("2\n0\n{RIGHT_FIRST}")),
        ("count --table", "1 1\n1 2"),
        ("min --table --block 0,1", "1 -\n4 8"),
        ("max --table", "1 3\n4 8"),
        ("find", DOWN_FIRST),
        ("find --tie cells", RIGHT_FIRST),
        ("find --nth 2", RIGHT_FIRST),
        ("find --all", &format!("{DOWN_FIRST}\n{RIGHT_FIRST}")),
        ("count --moves L", "0"),
        ("min --moves L", "impossible"),
        ("find --nth 3", "impossible"),
        ("count --moves king", "infinite"),
        ("max --moves king", "unbounded"),
    ] {
        feed(&format!("{line} --grid -"), SQUARE).prints(expected);
    }
    run("count --for n=1..2 --for k=n..2 --to n,k").prints("2\n3\n6");
    run("count --for n=1..2 --size '1 x n' --table").prints("1\n\n1 1");
}

#[test]
fn a_seed_draws_what_it_drew_in_the_release() {
    let all = run("find --size 3x3 --all").stdout;
    let all: Vec<_> = all.lines().collect();
    let drawn = [3, 0, 4, 3].map(|place| all[place]);
    run("find --size 3x3 --random 4 --seed 7").prints(&drawn.join("\n"));
    assert!(run("find --size 1x1 --random 1").prints("(0,0)").stderr.contains("--seed"));
}

#[test]
fn json_lines() {
    let states = |line: &str| run(&format!("{line} --json --engine states"));
    states("min --size 2x1 --path --ties").prints_json(&[
        r#"{"status": "ok", "value": "1", "paths": [[[0,0],[1,0]]], "engine": "states", "ties": "1"}"#,
    ]);
    states("count --for n=1..2 --to n,n").prints_json(&[
        r#"{"status": "ok", "value": "2", "paths": [], "engine": "states", "for": {"n": "1"}}"#,
        r#"{"status": "ok", "value": "6", "paths": [], "engine": "states", "for": {"n": "2"}}"#,
    ]);
    states("min --size 2x2 --block 0,1 --table").prints_json(&[
        r#"{"status": "ok", "value": null, "paths": [], "engine": "states", "table": [["0",null],["1","2"]], "corner": [0,0]}"#,
    ]);
    states("find --size 1x2 --walkers 2 --all").prints_json(&[
        r#"{"status": "ok", "value": null, "paths": [[[0,0],[0,1]],[[0,0],[0,1]]], "engine": "states", "walkers": 2}"#,
    ]);
}

#[test]
fn json_statuses() {
    for (line, status, value, paths) in [
        ("count --moves L", "ok", json!("0"), json!([])),
        ("find", "ok", json!(null), json!([[[0, 0], [0, 1]]])),
        ("find --nth 1", "ok", json!(null), json!([[[0, 0], [0, 1]]])),
        ("find --random 1 --seed 1", "ok", json!(null), json!([[[0, 0], [0, 1]]])),
        ("find --all --moves L", "impossible", json!(null), json!([])),
        ("min --moves L", "impossible", json!(null), json!([])),
        ("count --moves L,R", "infinite", json!(null), json!([])),
        ("max --moves L,R", "unbounded", json!(null), json!([])),
    ] {
        let answer = run(&format!("{line} --size 1x2 --json")).exits(0).json();
        assert_eq!(answer["status"], status, "{line}");
        assert_eq!((answer.get("value"), &answer["paths"]), (Some(&value), &paths), "{line}");
        assert!(answer["engine"].is_string());
    }
    assert_eq!(run("min --size 1x2 --moves L,R --of 0 --ties --json").json()["ties"], "infinite");
}

#[test]
fn engines() {
    for (engine, line, value) in [
        ("formula", "count --size 3x3", "6"),
        ("sweep", "count --size 3x3", "6"),
        ("flow", "max --grid - --walkers 2", "10"),
        ("dijkstra", "min --size 8x8 --moves knight", "6"),
        ("states", "count --size 3x3", "6"),
        ("search", "count --size 3x3 --moves U,D,L,R --no-revisit", "12"),
    ] {
        let ran = feed(&format!("{line} --engine {engine} --plan --json"), SQUARE).exits(0);
        assert_eq!([&ran.json()["engine"], &ran.json()["value"]], [engine, value]);
        assert!(ran.stderr.contains(engine), "{ran:?}");
    }
}

#[test]
fn lessons() {
    for (question, answer) in [("count", "2"), ("min", "7"), ("max", "8"), ("find", DOWN_FIRST)] {
        let folder = Folder::new();
        let line = format!("{question} --grid - --draw a.svg --draw a.png --draw a.html");
        folder.feed(&line, SQUARE).prints(answer);
        folder.assert_holds_drawings("a");
    }
    for language in ["en", "EN", "zh", "ZH", "zh-CN", "zh_CN"] {
        let lesson = run(&format!("count --size 3x3 --explain --lang {language}")).exits(0).stdout;
        assert!(lesson.starts_with("6\n") && lesson.lines().count() > 5, "{lesson}");
        assert_eq!(is_chinese(&lesson), !language.eq_ignore_ascii_case("en"));
    }
    let ran = run("count --size 3x3 --explain --json").exits(0);
    assert!(ran.json()["value"] == "6" && ran.stderr.lines().count() > 5, "{ran:?}");
}

#[test]
fn every_question_takes_the_shared_flags() {
    let flags = "--grid - --format numbers --no-header --separator blank --encoding utf-8 --ragged \
        --origin 0 --axes rc --from 0,0 --to n,n --block 0,1 --within any --moves D,R --no-revisit \
        --require steps==2 --always sum>=0 --allow value>prev --forbid reverse --run 1..2 \
        --skip-start --for n=1..1 --lang en --plan --engine states --threads 1 --max-memory 1G \
        --max-states 1e6 --max-work 10^9 --max-digits 100 --max-cells 4";
    for (question, answer) in [("count", "1"), ("min", "7"), ("max", "7"), ("find", DOWN_FIRST)] {
        feed(&format!("{question} {flags}"), SQUARE).prints(answer);
    }
}

#[test]
fn limits_exit_with_3() {
    for limit in ["--max-memory 1K", "--max-states 10", "--max-work 10", "--max-digits 10"] {
        run(&format!("count --to 50,50 --engine states {limit}")).fails(3);
    }
    for size in ["512M", "2GiB", "1.5gb", "100000K", "100000000"] {
        run(&format!("count --to 2,2 --max-memory {size}")).prints("6");
    }
    feed("max --grid - --max-cells 3", SQUARE).fails(3);
    run("find --size 2x2 --moves king --all").fails(3);
}

#[test]
fn mistakes_exit_with_2() {
    for line in [
        "count",
        "count --grid missing.txt",
        "count --size 2x2 --to 5,5",
        "count --size 2x2 --require stepz==2",
        "count --size 2x2 --require 1/0",
        "count --size 2x2 --moves D,E",
        "count --size 2x2 --mod 0",
        "count --size 2x2 --draw missing/picture.svg",
        "min --size 8x8 --moves knight --engine formula",
        "find --size 2x2 --nth 0",
    ] {
        assert!(!run(line).exits(2).stderr.is_empty());
    }
    feed("max --grid -", "1,2,3\n4,,6\n").fails(2);
}
