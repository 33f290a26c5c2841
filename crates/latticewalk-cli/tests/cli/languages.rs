//! Under Chinese a person reads only Chinese, and a program reads what it reads under English.

use crate::{Ran, run};

/// `lw` is the command in the language under test.
const SETUP: &str =
    "echo 6 6 3 3 > pawn.in; echo 6 > right.out; echo 7 > wrong.out; echo x > bad.out
printf '1 2\\n3 4\\n' > board.txt; echo 'format = 1\nnam = 3' > bad.toml; touch taken.zip";

const USAGE: &[&str] = &[
    "lw cont",
    "lw count --gird board.txt",
    "lw count --to",
    "lw count --to 1,1 --to 2,2",
    "lw count --grid board.txt --header --no-header",
    "lw count --ragged",
    "lw count --engine swep",
    "lw count --max-memory much",
    "lw count --threads 0",
    "lw count --draw lesson.gif",
    "lw find --all=3",
    "lw judge",
    "lw judge pawn -x",
    "lw judge pawn --case 2",
    "lw gen pawn --seed x",
    "lw gen pawn --size tin",
    "lw pack pawn --judge oj --tests 0",
    "lw stress pawn",
    "lw stress pawn a.c --seconds soon",
    "lw stress pawn a.c --files ../a",
    "lw completions dos",
    "lw check --strikt",
];

const COMMANDS: &[&str] = &[
    "lw count --to 2,2 --all",
    "lw count --to 2,2 --seed 1",
    "lw find --to 2,2 --all --nth 1",
    "lw find --to 2,2 --table",
    "lw find --to 2,2 --all --explain",
    "lw find --to 2,2 --nth 0",
    "lw find --to 2,2 --nth 7 --json",
    "lw find --to 2,2 --all --json --plan",
    "lw min --to 2,2 --table --path",
    "lw count --to 2,2 --for n=1..2 --json",
    "lw count --to n,n --for n",
    "lw count --to n,n --for n=2..1",
    "lw count --to 2,2 --draw absent/lesson.svg",
    "lw count --to 9999,9999 --engine sweep --max-work 1000",
    "lw max --grid absent.txt",
    "lw max --grid board.txt --walls x --format numbers",
    "lw max --grid board.txt --separator tab --format map",
    "lw judge pawn pawn.in --explain --plan > /dev/null",
    "lw judge pawn pawn.in --explain --case 2",
    "lw judge pawn pawn.in --max-memory 8",
    "lw gen pawn --limit n",
    "lw gen pawn > /dev/null",
    "lw validate pawn pawn.in",
    "printf '\\377' | lw validate pawn",
    "lw check pawn pawn.in right.out",
    "lw check pawn pawn.in absent.out",
    "lw check pawn absent.in right.out",
    "lw check pawn",
    "lw pack pawn --judge luogu -o taken.zip",
    "lw pack pawn --judge luogu --tests 2 -o folder/ > /dev/null",
    "lw stress pawn absent.c",
    "lw stress pawn board.txt",
];

/// Faults that the crates below the command find.
const DEEPER: &[&str] = &[
    "lw count --to 2,2 --plan",
    "lw judge pawn pawn.in --plan --json",
    "lw count --to n,n --for m=1..2",
    "lw count --to 2,2 --moves Q",
    "lw count --to 2,2 --require 'sum<'",
    "lw count --size 2x2 --to 5,5",
    "printf 'Title\\n1 2' | lw max --grid -",
    "printf '1 2\\n3' | lw max --grid -",
    "lw max --grid board.txt --max-cells 2",
    "lw judge pawn --encoding morse",
    "lw judge pwan",
    "lw judge bad.toml",
    "echo 6 6 3 | lw judge pawn",
    "lw problems zzzzz",
    "lw gen pawn --limit q=1..2",
    "echo 6 6 3 99 | lw validate pawn",
    "echo '6  6 3 3' | lw validate pawn",
    "lw check pawn pawn.in wrong.out",
    "lw check pawn pawn.in bad.out",
    "lw check pawn pawn.in right.out wrong.out",
    "lw check bad.toml pawn.in right.out",
];

fn run_as(command: &str, script: &str) -> Ran {
    run(&format!("{SETUP}\nlw() {{ {command}; }}\n{script}"))
}

/// A line with three English words in a row, but for quotations, commands and the judges' words.
fn english_line(text: &str) -> Option<&str> {
    let is_word =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    text.lines().filter(|line| !line.contains("latticewalk ") && !line.contains(" | ")).find(
        |line| {
            let prose: String =
                line.replace("wrong output format", "").split('`').step_by(2).collect();
            let words: Vec<_> = prose.split(' ').collect();
            let labels =
                ["error:", "help:", "note:", "tip:", "Usage:", "Options:", "[default", "[possible"];
            words.windows(3).any(|three| three.iter().all(is_word))
                || labels.iter().any(|label| prose.contains(label))
        },
    )
}

fn is_chinese(text: &str) -> bool {
    text.contains(|letter| ('\u{4e00}'..='\u{9fff}').contains(&letter))
        && english_line(text).is_none()
}

fn assert_translated(scripts: &[&str]) {
    let mut faults = Vec::new();
    for script in scripts {
        let english = run_as(r#"latticewalk "$@""#, script);
        assert!(!english.stderr.is_empty() && !is_chinese(&english.stderr), "{script}");
        for command in
            [r#"latticewalk --lang zh "$@""#, r#"env LC_ALL=zh_CN.UTF-8 latticewalk "$@""#]
        {
            let chinese = run_as(command, script);
            assert_eq!(
                (chinese.code, &chinese.stdout),
                (english.code, &english.stdout),
                "{script}"
            );
            if script.contains("lw check") {
                assert_eq!(chinese.stderr.split(' ').next(), english.stderr.split(' ').next());
            }
            if !is_chinese(&chinese.stderr) {
                faults.push(format!("$ {script}\n{}", chinese.stderr));
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn mistakes_of_usage_are_translated() {
    assert_translated(USAGE);
    assert!(is_chinese(&run("latticewalk --lang zh").stderr));
    assert!(is_chinese(&run("env LANG=zh_CN latticewalk").stderr));
    assert!(run("latticewalk count --gird x --lang zh").stderr.contains("`--grid`"));
}

#[test]
fn errors_and_notes_are_translated() {
    assert_translated(COMMANDS);
}

#[test]
fn faults_in_clauses_files_and_outputs_are_translated() {
    assert_translated(DEEPER);
}

#[test]
fn every_page_of_help_is_translated() {
    let root = run("latticewalk --help").stdout;
    let listed = root.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help").chain([""]) {
        for words in
            [format!("{command} -h"), format!("{command} --help"), format!("help {command}")]
        {
            let page = run(&format!("latticewalk --lang zh {words}")).stdout;
            assert!(is_chinese(&page), "{:?} in\n{page}", english_line(&page));
        }
    }
    let page = run("latticewalk check -h --lang zh").stdout;
    assert!(page.find("<PROBLEM>") < page.find("[FILE]..."), "{page}");
}

#[test]
fn a_packs_table_is_translated_and_its_files_are_not() {
    let pack = "latticewalk pack pawn --judge hydro --tests 3";
    let ran =
        run(&format!("{pack} -o en/pawn > /dev/null; {pack} -o zh/pawn --lang zh; diff -r en zh"));
    assert!(ran.code == Some(0) && is_chinese(&ran.stdout), "{}", ran.stdout);
}

#[test]
fn the_flag_comes_first_and_then_the_locale() {
    for (script, chinese) in [
        ("latticewalk judge pawn absent --lang zh", true),
        ("latticewalk judge --lang=ZH-cn pawn absent", true),
        ("latticewalk --lang zh_CN judge pawn absent", true),
        ("latticewalk --lang zh judge pawn absent --lang en", false),
        ("env LC_ALL=zh_CN.UTF-8 latticewalk judge pawn absent --lang en", false),
        ("env LC_ALL= LC_MESSAGES=zh_TW latticewalk judge pawn absent", true),
        ("env LC_ALL=C LANG=zh_CN latticewalk judge pawn absent", false),
        ("env LANG=zh_CN latticewalk judge pawn --lang fr", true),
        // These are not the command's own `--lang`.
        ("latticewalk stress pawn --input absent -- true --lang zh", false),
        ("latticewalk count --to --lang=zh", false),
        ("latticewalk count --to --lang zh", false),
    ] {
        let ran = run(script);
        assert_eq!((ran.code, ran.stderr.starts_with("错误")), (Some(2), chinese), "{script}");
    }
}
