//! The forms that the `serde` feature writes. Later releases must go on reading them.

use latticewalk::{Answer, Board, Problem, Solver, Table};

#[test]
fn a_stored_problem_has_this_form() {
    let stored = r#"{"question":"max","board":{"numbers":[[3,4],[0,8]]},"clauses":[["require","turns<=k"],["block","holes"]],"switches":["path","ties"],"variables":{"numbers":{"k":"1"},"arrays":{"holes":[[1,0]]}}}"#;
    let problem: Problem = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&problem).unwrap(), stored);

    let answer = problem.solve().unwrap();
    let stored = serde_json::to_string(&answer).unwrap();
    let start = r#"{"outcome":"15","paths":[[[0,0],[0,1],[1,1]]],"ties":"1","engine":"#;
    assert!(stored.starts_with(start), "{stored}");
    assert_eq!(serde_json::from_str::<Answer>(&stored).unwrap(), answer);
}

#[test]
fn boards_and_tables_come_back_whole() {
    let boards = [
        Board::numbers([[i64::MIN, 2], [3, i64::MAX]]).unwrap(),
        Board::ragged([vec![1], vec![2, 3]]).unwrap(),
        Board::map_with_walls(["S#墙", "*.E"], "墙*").unwrap(),
        Board::sparse((9, 1 << 40), [((1, 2), -3)]),
    ];
    for board in boards {
        let stored = serde_json::to_string(&board).unwrap();
        assert_eq!(serde_json::from_str::<Board>(&stored).unwrap(), board, "{stored}");
    }
    let table = Solver::new().table(&Problem::min().size("3x3").moves("knight")).unwrap();
    let stored = serde_json::to_string(&table).unwrap();
    assert_eq!(serde_json::from_str::<Table>(&stored).unwrap(), table);
}

#[test]
fn what_is_not_understood_is_refused_and_never_dropped() {
    for stored in [
        r#"{"question":"count","clauses":[],"switches":["teleport"]}"#,
        r#"{"question":"count","clauses":[],"rules":[]}"#,
        r#"{"question":"count","clauses":[],"board":{"numbers":[]}}"#,
        r#"{"question":"count","clauses":[],"variables":{"numbers":{"n":"1.5"}}}"#,
    ] {
        assert!(serde_json::from_str::<Problem>(stored).is_err(), "{stored}");
    }
}
