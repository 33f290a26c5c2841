//! The text of every clause. The first line is the question, and each other line is `KEY TEXT`.
#![no_main]

use latticewalk::internal::Variables;
use latticewalk::internal::spec::{Expression, Scope};
use latticewalk::{Board, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut problem = match lines.next() {
        Some("min") => Problem::min(),
        Some("max") => Problem::max(),
        Some("find") => Problem::find(),
        _ => Problem::count(),
    };
    for line in lines {
        problem = match line.split_once(' ').unwrap_or((line, "")) {
            ("numbers", _) => {
                problem.board(Board::numbers([[1, -2, 3], [0, 5, 6], [7, 8, -9]]).unwrap())
            }
            ("map", _) => problem.board(Board::map(["S.#", "...", "#.E"]).unwrap()),
            ("no-revisit", _) => problem.no_revisit(true),
            ("skip-start", _) => problem.skip_start(true),
            ("path", _) => problem.path(true),
            ("ties", _) => problem.ties(true),
            ("for", text) => {
                if let Ok([low, high]) = Expression::parse_range("for", text, &Scope::default()) {
                    let _ = (low.evaluate(&Variables::default()), high.quote(&Variables::default()));
                }
                problem
            }
            (key, text) => problem.set(key, text),
        };
    }
    let problem = problem.variable("n", 3).array("t", [[1, 1], [0, 2]]);
    if let Err(error) = latticewalk_fuzz::small_solver().solve(&problem)
        && let Some(place) = error.place()
    {
        assert!(place.text.get(place.span.clone()).is_some(), "the place is not in the text");
    }
});
