//! Each way to state a problem, with an answer that depends on it.

use std::ops::Range;

use latticewalk::{
    Answer, Board, Cell, Engine, Error, ErrorKind, Outcome, Path, Place, Problem, Question,
};

use crate::assert_solves;

fn square() -> Board {
    Board::numbers([[1, 2], [3, 4]]).unwrap()
}

#[test]
fn questions() {
    for (question, problem, expected) in [
        (Question::Count, Problem::count(), "2"),
        (Question::Min, Problem::min(), "7"),
        (Question::Max, Problem::max(), "8"),
        (Question::Find, Problem::find(), "(0,0)->(1,0)->(1,1)"),
    ] {
        assert_solves(problem.board(square()), expected);
        assert_solves(Problem::new(question).board(square()), expected);
        assert_solves(Problem::count().board(square()).ask(question), expected);
    }
}

#[test]
fn boards() -> Result<(), Error> {
    let triangle = Board::ragged([vec![7], vec![3, 8], vec![8, 1, 0]])?;
    assert_solves(Problem::max().board(triangle).moves("D,DR").to("bottom"), "18");
    assert_solves(Problem::count().board(Board::map(["..*", ".#.", "..."])?), "1");
    assert_solves(Problem::count().board(Board::map_with_walls([".#.", ".X.", "..."], "X")?), "2");
    let sparse = Board::sparse((3, 3), [((1, 3), 5), ((3, 1), 9), ((3, 1), 8)]);
    assert_solves(Problem::max().board(sparse).origin(1), "8");

    let rows = vec![vec![1, 2], vec![3, 4]];
    assert_eq!(Board::numbers(&rows)?, square());
    assert_eq!(Board::numbers(rows.iter().map(Vec::as_slice))?, square());
    assert_eq!(Board::map("..\n.#".lines())?, Board::map([String::from(".."), ".#".into()])?);
    assert_eq!(Board::numbers([vec![1], vec![2, 3]]).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Board::numbers([[]]).unwrap_err().kind(), ErrorKind::Invalid);
    Ok(())
}

#[test]
fn places_and_moves() {
    assert_solves(Problem::count().size("3x4"), "10");
    assert_solves(Problem::count().set("size", "3x4"), "10");
    assert_solves(Problem::find().size("1x2").origin(1), "(1,1)->(1,2)");
    assert_solves(Problem::find().size("2x2").axes("xy").moves("N,E"), "(0,0)->(0,1)->(1,1)");
    assert_solves(Problem::min().size("1x5").moves("L,R").wrap("cols"), "1");
    assert_solves(Problem::count().from("-1,-1").to("1,1"), "6");
    assert_solves(Problem::count().to("6,6").block("knight@3,3"), "6");
    // A Catalan number and a Delannoy number.
    assert_solves(Problem::count().to("5,5").within("col<=row"), "42");
    assert_solves(Problem::count().to("3,3").moves("D,R,DR"), "63");
}

#[test]
fn rules() {
    let count = || Problem::count().size("3x3");
    assert_solves(count().require("turns==1"), "2");
    assert_solves(count().always("col<=row"), "2");
    assert_solves(count().allow("drow==0 or col!=1"), "3");
    assert_solves(count().forbid("D R"), "1");
    assert_solves(count().run("1..1"), "2");
    // Self-avoiding walks between opposite corners, OEIS A007764.
    assert_solves(count().moves("U,D,L,R").no_revisit(true), "12");
    assert_solves(count().moves("U,D,L,R").no_revisit(true).no_revisit(false), "infinite");
    assert_solves(Problem::max().board(square()).skip_start(true), "7");
}

#[test]
fn clauses_repeat_or_replace() {
    assert_solves(Problem::count().size("9x9").size("3x3"), "6");
    assert_solves(Problem::count().size("3x3").block("0,2").block("2,0"), "4");
    assert_solves(Problem::count().size("3x3").require("turns>1").require("turns<3"), "2");
    assert_solves(Problem::count().size("3x3").always("col<=row+1").always("row<=col+1"), "4");
    assert_solves(Problem::count().size("3x3").allow("col<=row+1").allow("row<=col+1"), "4");
    assert_solves(Problem::count().size("3x3").forbid("D D").forbid("R R"), "2");
}

#[test]
fn teams() {
    assert_solves(Problem::max().board(square()).walkers(2), "10");
    assert_solves(Problem::max().board(square()).walker("0,0:0,1").walker("1,1:1,1"), "7");
    // A Narayana number.
    assert_solves(Problem::count().size("3x3").walkers(2).overlap("never"), "3");
}

#[test]
fn answers() {
    assert_solves(Problem::max().board(square()).of("product"), "12");
    assert_solves(Problem::count().to("5,5").modulus(100), "52");
    assert_solves(Problem::find().size("2x2").tie("cells"), "(0,0)->(0,1)->(1,1)");
    assert_solves(Problem::min().size("2x2").path(true).ties(true), "2\n2\n(0,0)->(1,0)->(1,1)");
}

#[test]
fn variables_and_arrays() {
    assert_solves(Problem::count().to("n,n").within("col<=row").variable("n", 10), "16796");
    assert_solves(Problem::count().size("3x3").array("walls", [[1, 1]]).block("walls"), "2");
    let costs = Problem::min().size("2x2").array("cost", vec![vec![1, 5], vec![2, 1]]);
    assert_solves(costs.of("sum(cost[row,col])"), "4");
}

#[test]
fn the_parts_of_an_answer() -> Result<(), Error> {
    let solver = latticewalk::Solver::new().engine(Engine::States);
    let answer = solver.solve(&Problem::max().board(square()).path(true).ties(true))?;
    let cells = [(0, 0), (1, 0), (1, 1)];
    assert!(answer.outcome.value().unwrap() == &8.into());
    assert!(Path::new(cells) == answer.paths[0]);
    assert_eq!(answer.paths[0].cells(), cells);

    let Answer { outcome, paths, ties, engine, notes, .. } = answer;
    let parts: (Outcome, Vec<Path>, Option<Outcome>, Engine, Vec<String>) =
        (outcome, paths, ties, engine, notes);
    let value = |number: i32| Outcome::Value(number.into());
    assert_eq!(parts, (value(8), vec![Path::new(cells)], Some(value(1)), Engine::States, vec![]));

    let closed = Problem::count().size("2x2").block("0,0").solve()?;
    assert_eq!((closed.outcome, closed.ties, closed.paths), (value(0), None, vec![]));
    assert!(!closed.notes.concat().is_empty());
    Ok(())
}

#[test]
fn outcomes_that_are_no_number() -> Result<(), Error> {
    for (problem, outcome, word) in [
        (Problem::find(), Outcome::Found, "found"),
        (Problem::min().moves("L"), Outcome::Impossible, "impossible"),
        (Problem::count().moves("L,R"), Outcome::Infinite, "infinite"),
        (Problem::max().moves("L,R"), Outcome::Unbounded, "unbounded"),
    ] {
        assert_eq!(problem.size("1x2").solve()?.outcome, outcome);
        assert_eq!((outcome.value(), format!("{outcome:>12}")), (None, format!("{word:>12}")));
    }
    Ok(())
}

#[test]
fn paths_are_ordered_by_their_cells() {
    let cells: Vec<Cell> = vec![(0, 0), (-1, 2)];
    assert_eq!(Path::new(cells.iter().copied()).to_string(), "(0,0)->(-1,2)");
    assert!(Path::new([(0, 0)]) < Path::new(cells.clone()));
    assert!(Path::new(cells) < Path::new([(0, 1)]));
}

#[test]
fn an_error_points_into_its_clause() {
    let error = Problem::count().to("3,3").require("6 == stepz").solve().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.message().contains("stepz") && error.help().unwrap().contains("steps"));
    assert!(error.to_string().contains(error.message()));
    let Place { key, text, span, .. } = error.place().unwrap().clone();
    let place: (&'static str, String, Range<usize>) = (key, text, span);
    assert_eq!(place, ("require", "6 == stepz".into(), 5..10));

    let error = Problem::count().to("3,3").modulus(0).solve().unwrap_err();
    assert_eq!(error.place().unwrap().key, "mod");
    let error = Problem::count().to("3,3").set("no-such-key", 1).solve().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
}
