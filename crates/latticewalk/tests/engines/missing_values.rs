//! A division by zero is an error exactly where a valid path meets it.

use latticewalk::internal::{Instance, Walkthrough};
use latticewalk::{Board, Engine, ErrorKind, Fault, Path, Problem, Replay, Solver};

use crate::published::assert_answer;

fn on(problem: Problem, rows: &[&[i64]]) -> Problem {
    problem.board(Board::numbers(rows.iter().copied()).unwrap()).of("sum(100/value)")
}

#[track_caller]
fn assert_divides_by_zero(problem: &Problem) {
    let error = problem.solve().unwrap_err();
    assert_eq!((error.code(), error.kind()), ("division_by_zero", ErrorKind::Invalid));
    for &engine in Engine::ALL {
        assert_eq!(Solver::new().engine(engine).solve(problem).unwrap_err(), error);
    }
}

#[test]
fn a_skipped_start_is_not_divided_by() {
    let problem = on(Problem::max(), &[&[0, 1], &[2, 1]]);
    assert_answer(&problem.clone().skip_start(true), 200);
    assert_answer(&problem.clone().skip_start(true).walkers(2), 250);
    assert_divides_by_zero(&problem);
    assert_divides_by_zero(&problem.skip_start(true).always("100/value>0"));
}

#[test]
fn a_cell_that_no_valid_path_uses_is_not_divided_by() {
    let problem = || on(Problem::min(), &[&[1, 0], &[2, 1]]).moves("U,D,L,R");
    assert_answer(&problem().allow("value>0"), 250);
    assert_answer(&problem().allow("100/value>0").allow("value>0"), 250);
    assert_answer(&problem().require("count(value==0)==0"), 250);
    assert_answer(&problem().block("100/value>100").block("0,1"), 250);
    assert_answer(&problem().to("1,0").moves("D,R"), 150);
    assert_answer(&problem().to("1,0").require("steps<=2"), 150);
    assert_divides_by_zero(&problem());
    // The best path is found long before the 0 is, but a worse one is valid too.
    assert_divides_by_zero(&problem().to("1,0"));
    assert!(problem().solve().unwrap_err().help().unwrap().contains("(0,1)"));
}

#[test]
fn a_table_has_every_cell_as_a_goal() {
    let problem = on(Problem::min(), &[&[1, 0], &[2, 1]]).to("1,0");
    for problem in [problem.clone(), problem.walkers(2)] {
        assert_eq!(Solver::new().table(&problem).unwrap_err().code(), "division_by_zero");
        let table = Solver::new().table(&problem.allow("value>0")).unwrap();
        assert_eq!(table.to_string(), "100 -\n150 250");
    }
}

#[test]
fn a_lesson_shows_no_number_for_a_dead_end_that_has_none() {
    let problem = on(Problem::min(), &[&[1, 0], &[2, 1]]).to("1,0");
    let lesson = Walkthrough::new(&Instance::new(&problem).unwrap(), &Solver::new()).unwrap();
    let cells: Vec<_> = lesson.trace.unwrap().entries.iter().map(|entry| entry.cells[0]).collect();
    assert_eq!(cells, [(0, 0), (1, 0), (1, 1)]);
}

#[test]
fn a_given_path_is_rejected_for_the_rule_that_it_breaks() {
    let problem = on(Problem::max(), &[&[1, 0], &[2, 1]]);
    let through_zero = [Path::new([(0, 0), (0, 1), (1, 1)])];
    for (key, text) in [("allow", "value>0"), ("always", "prev>0"), ("require", "lowest(value)>0")]
    {
        let replay = problem.clone().set(key, text).replay(&through_zero).unwrap();
        let fault = Fault::Rule { key, text: text.into() };
        assert!(matches!(replay, Replay::Broken(violation) if violation.fault == fault));
    }
    assert_eq!(problem.replay(&through_zero).unwrap_err().code(), "division_by_zero");
    let around = problem.replay(&[Path::new([(0, 0), (1, 0), (1, 1)])]);
    assert_eq!(around.unwrap(), Replay::Valid(Some(250.into())));
}

/// The limit on states leaves only the engines that keep a table.
#[test]
fn a_large_board_keeps_its_fast_engines() {
    let cell = |row: i64, column: i64| if row % 2 == 1 && column % 2 == 1 { 0 } else { 50 };
    let rows = (0..201).map(|row| (0..201).map(|column| cell(row, column)).collect::<Vec<_>>());
    let problem = Problem::min().board(Board::numbers(rows).unwrap()).of("sum(100/value)");
    let solver = Solver::new().max_states(1000);
    for (moves, engine) in [("D,R", Engine::Sweep), ("U,D,L,R", Engine::Dijkstra)] {
        let problem = problem.clone().moves(moves);
        for (key, guard) in [("allow", "value>0"), ("require", "count(value==0)==0")] {
            let answer = solver.clone().engine(engine).solve(&problem.clone().set(key, guard));
            assert_eq!(answer.unwrap().to_string(), "802");
        }
        assert_eq!(solver.solve(&problem).unwrap_err().code(), "division_by_zero");
    }
    let pair = problem.walkers(2).overlap("never");
    assert_eq!(solver.solve(&pair).unwrap_err().code(), "division_by_zero");
    assert_eq!(solver.solve(&pair.allow("value>0")).unwrap().to_string(), "1600");
}

/// A path without revisits cannot leave the dead end in the corner, which only a search could show.
#[test]
fn where_it_costs_too_much_to_tell_a_needless_value_is_no_obstacle() {
    let problem = (Problem::min().size("30x30").moves("U,D,L,R").no_revisit(true).block("28,29"))
        .allow("100/(58-row-col)>=0");
    let solver = Solver::new().max_work(2_000_000);
    assert_eq!(solver.solve(&problem.clone().to("1,1")).unwrap().to_string(), "2");
    let refusal = solver.engine(Engine::States).solve(&problem.to("1,1")).unwrap_err();
    assert_eq!((refusal.code(), refusal.kind()), ("cannot_tell_if_met", ErrorKind::TooLarge));
}

#[test]
fn a_guarded_division_sends_no_search_through_every_path() {
    let free = Problem::find().size("7x7").moves("U,D,L,R").no_revisit(true);
    let guarded =
        [free.clone().always("turns==0 or steps/turns>=1"), free.clone().allow("100/steps>=1")];
    // Both rules hold on every path.
    for problem in guarded {
        assert_eq!(problem.solve().unwrap().paths, free.solve().unwrap().paths);
    }
}

/// The random cases keep their exponents small, so none of them comes here.
#[test]
fn a_power_too_long_is_refused_and_is_no_missing_value() {
    for value in [2_000_000_000, 1 << 32, (1 << 32) + 1, i64::MAX] {
        let problem = on(Problem::min(), &[&[value, value]]).of("lowest(2^(value-1))");
        assert_eq!(problem.solve().unwrap_err().kind(), ErrorKind::TooLarge);
        let refusal = problem.replay(&[Path::new([(0, 0), (0, 1)])]).unwrap_err();
        assert_eq!((refusal.code(), refusal.kind()), ("term_too_long", ErrorKind::TooLarge));
    }
}
