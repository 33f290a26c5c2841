//! `problems`, and the names that the catalogue answers to.

use crate::{Folder, run};

/// A line for each problem: its name, then its aliases.
const CATALOGUE: &str = include_str!("catalogue.txt");

#[test]
fn every_name_is_listed_and_every_alias_means_its_problem() {
    let listing = run("problems").exits(0).stdout;
    let listed: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    for line in CATALOGUE.lines() {
        let names: Vec<_> = line.split(", ").collect();
        assert!(listed.contains(&names[0]), "{line}");
        let file = run(&format!("problems {}", names[0])).exits(0).stdout;
        for alias in &names[1..] {
            assert_eq!(run(&format!("problems '{alias}'")).exits(0).stdout, file, "{alias}");
        }
    }
}

#[test]
fn a_printed_problem_is_a_problem_file() {
    let folder = Folder::new();
    folder.write("mine.toml", run("problems 过河卒").stdout);
    for problem in ["mine.toml", "过河卒", "NOIP-2002"] {
        folder.feed(&format!("judge {problem}"), "6 6 3 3").prints("6");
    }
}

#[test]
fn other_words_search() {
    let found = run("problems leetcode cherry").exits(0).stdout;
    assert!(found.contains("leetcode-741") && !found.contains("leetcode-64 "), "{found}");
    run("problems no-such-problem").fails(2);
}
