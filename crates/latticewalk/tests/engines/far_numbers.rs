//! Sizes, coordinates and bounds past 32 bits, which an index of that width would silently cut short.
//!
//! These pass trivially where `usize` has 64 bits, and are meant for the targets where it has not.

use latticewalk::internal::{Instance, Scene};
use latticewalk::{Board, Engine, ErrorKind, Problem, Solver};
use num_bigint::BigInt;

use crate::compare::declines;
use crate::published::{assert_answer, binomial};

/// Around each length at which a 32-bit index, signed or not, comes round.
const LENGTHS: [u64; 7] =
    [1 << 30, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, 1 << 32, (1 << 32) + 2, 5_000_000_000];

fn hurried() -> Solver {
    Solver::new().max_memory(1 << 30).max_states(50_000).max_work(2_000_000)
}

/// The planner and every engine give this answer, unless they refuse.
#[track_caller]
fn assert_right_or_refused(problem: &Problem, expected: impl ToString) {
    let forced = Engine::ALL.iter().map(|&engine| hurried().engine(engine));
    for solver in forced.chain([hurried()]) {
        match solver.solve(problem) {
            Ok(answer) => {
                assert_eq!(answer.outcome.to_string(), expected.to_string(), "{problem:?}")
            }
            Err(error) => {
                assert!(declines(&error) || error.kind() == ErrorKind::TooLarge, "{error}")
            }
        }
    }
}

#[test]
fn a_long_board_is_answered_or_refused() {
    for length in LENGTHS.into_iter().chain([10_u64.pow(16)]) {
        let paths = binomial(length + 1, 2);
        for size in [format!("{length},3"), format!("3,{length}")] {
            let (count, least) = (Problem::count().size(&size), Problem::min().size(&size));
            assert_answer(&count, &paths);
            assert_right_or_refused(&count.clone().modulus(1000), &paths % 1000);
            assert_right_or_refused(&count.clone().block("0,1;1,0"), 0);
            assert_right_or_refused(&count.require("turns<=1").modulus(7), 2);
            assert_right_or_refused(&least.clone().path(true), length + 1);
            assert_right_or_refused(&least.clone().ties(true), length + 1);
            assert_right_or_refused(&least.clone().walkers(2), 2 * (length + 1));
            assert_right_or_refused(&least.clone().moves("U,D,L,R"), length + 1);
            assert_right_or_refused(&least.clone().moves("L,R,D").no_revisit(true), length + 1);
            assert_right_or_refused(&least.choose("take=0..1").of("steps+sum(take)"), length + 1);
        }
    }
}

#[test]
fn a_corner_of_a_vast_board_is_read_where_it_is() {
    for far in LENGTHS {
        let corner = |problem: Problem| {
            problem.size("1e10,1e10").from(format!("{far},{far}")).to(format!("{far}+2,{far}+5"))
        };
        // The best path takes the first column first.
        assert_right_or_refused(&corner(Problem::min().of("sum(col)")), 8 * far + 15);
        assert_right_or_refused(&corner(Problem::max().of("sum(row)")), 8 * far + 13);
        let board = Board::sparse((3, far + 9), [((1, far as i64 + 1), 7), ((1, 1), 100)]);
        let sparse = Problem::max().board(board).from(format!("0,{far}"));
        assert_right_or_refused(&sparse, 7);
    }
}

#[test]
fn a_condition_finds_its_cells_in_far_columns() {
    for far in LENGTHS {
        let goal = format!("row==2 and col=={far}");
        let board = Problem::count().size(format!("3,{far}+9"));
        assert_answer(&board.clone().to(&goal), binomial(far + 2, 2));
        assert_answer(&Problem::count().to(&goal), binomial(far + 2, 2));
        let values = Board::sparse((3, far + 9), [((2, far as i64), 7)]);
        assert_answer(&board.board(values).to(goal + " and value==7"), binomial(far + 2, 2));
    }
}

#[test]
fn a_wide_choice_is_refused_and_not_cut_short() {
    for most in LENGTHS {
        let problem = Problem::max().size("1x1").choose(format!("take=0..{most}")).of("sum(take)");
        assert_eq!(problem.solve().unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn counts_by_value_keep_far_values_apart() {
    for far in LENGTHS.map(|far| far as i64) {
        let board = Board::numbers([[0, 1, 0], [0, 0, 0], [far, 0, 0]]).unwrap();
        let problem = Problem::count().board(board);
        for (problem, by, values) in [
            (problem.clone(), "sum", vec![(0, 2), (1, 3), (far, 1)]),
            (problem.clone().always(format!("sum<={far}")), "sum", vec![(0, 2), (1, 3), (far, 1)]),
            (
                problem.always(format!("sum(value==1)<={far}")),
                "sum(value==1)",
                vec![(0, 3), (1, 3)],
            ),
        ] {
            let expected =
                Vec::from_iter(values.iter().map(|(value, count)| format!("{value} {count}")));
            for solver in [hurried(), hurried().engine(Engine::Sweep)] {
                let found = solver.by(&problem, by).unwrap().to_string();
                assert_eq!(found, expected.join("\n"), "{problem:?}");
            }
        }
    }
}

#[test]
fn a_far_position_names_its_own_path() {
    let paths = Solver::new().paths(&Problem::find().size("21x21").moves("D,R")).unwrap();
    for position in LENGTHS {
        let path = paths.nth(&position.into()).unwrap().unwrap().remove(0);
        // Each step to the right passes over the paths that go down instead.
        let passed =
            path.cells().windows(2).filter(|step| step[0].0 == step[1].0 && step[0].0 < 20);
        let passed = passed
            .map(|step| binomial((39 - step[0].0 - step[0].1) as u64, (20 - step[0].1) as u64));
        assert_eq!(passed.sum::<BigInt>() + 1, position.into());
    }
}

#[test]
fn a_scene_places_far_rows() {
    let scene = Scene::new(&Instance::new(&Problem::count().size("1e10,3")).unwrap()).unwrap();
    for line in LENGTHS {
        assert_eq!(scene.cell_at(line, 1), (line as i64, 1));
        assert_eq!(scene.position((line as i64, 1)), Some((line, 1)));
    }
}
