//! `Problem::replay`, and each fault that it finds.

use latticewalk::{Board, Cell, Error, Fault, Path, Problem, Replay, Violation};

const DOWN_FIRST: &[Cell] = &[(0, 0), (1, 0), (1, 1)];

#[track_caller]
fn violation(problem: Problem, team: &[&[Cell]]) -> (usize, usize, Fault) {
    let paths: Vec<_> = team.iter().map(|cells| Path::new(cells.to_vec())).collect();
    let Replay::Broken(violation) = problem.replay(&paths).unwrap() else { panic!("it is valid") };
    assert!(violation.to_string().contains(&violation.fault.to_string()));
    let Violation { walker, index, fault, .. } = violation;
    (walker, index, fault)
}

#[test]
fn a_valid_path_has_its_own_value() -> Result<(), Error> {
    let (board, paths) = (Board::numbers([[1, 2], [3, 4]])?, [Path::new(DOWN_FIRST.to_vec())]);
    assert_eq!(Problem::min().board(board).replay(&paths)?, Replay::Valid(Some(8.into())));
    assert_eq!(Problem::find().size("2x2").replay(&paths)?, Replay::Valid(None));
    Ok(())
}

#[test]
fn faults_of_one_walker() {
    let square = || Problem::find().size("2x2");
    assert_eq!(violation(square(), &[&[]]), (0, 0, Fault::Empty));
    assert_eq!(violation(square(), &[&[(0, 0), (1, 0), (2, 0)]]), (0, 2, Fault::OffBoard));
    assert_eq!(violation(square().block("1,0"), &[DOWN_FIRST]), (0, 1, Fault::Closed));
    assert_eq!(violation(square(), &[&[(1, 0), (1, 1)]]), (0, 0, Fault::NotAStart));
    assert_eq!(violation(square(), &[&[(0, 0), (1, 1)]]), (0, 1, Fault::NotAMove));
    assert_eq!(violation(square(), &[&[(0, 0), (1, 0)]]), (0, 1, Fault::NotAGoal));
    let wanderer = square().moves("U,D,L,R").no_revisit(true);
    assert_eq!(violation(wanderer, &[&[(0, 0), (1, 0), (0, 0)]]), (0, 2, Fault::Revisit));
    let rule = Fault::Rule { key: "require", text: String::from("turns==0") };
    assert_eq!(violation(square().require("turns==0"), &[DOWN_FIRST]), (0, 2, rule));
}

#[test]
fn faults_of_a_team() {
    let team = |size| Problem::find().size(size).walkers(2).overlap("never");
    assert_eq!(violation(team("2x2"), &[DOWN_FIRST]).2, Fault::WalkerCount);
    assert_eq!(violation(team("2x2"), &[DOWN_FIRST, DOWN_FIRST]), (1, 1, Fault::Shared));
    let step: &[Cell] = &[(0, 0), (0, 1)];
    assert_eq!(violation(team("1x2"), &[step, step]), (1, 1, Fault::SamePath));
}
