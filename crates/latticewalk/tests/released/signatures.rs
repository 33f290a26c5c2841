//! The traits and signatures of the release. The compiler makes these assertions.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, BitXor, Mul, Neg, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use latticewalk::{
    Answer, Board, Cell, Engine, Error, ErrorKind, Fault, Integer, Outcome, Path, Paths, Place,
    Plan, Problem, Progress, Question, Replay, Solver, Table, Violation,
};

macro_rules! assert_implements {
    ($($subject:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn implements<T: $($bounds)+>() {}
            $(implements::<$subject>();)+
        };
    };
}

assert_implements!(
    Answer, Board, Engine, Error, ErrorKind, Fault, Integer, Outcome, Path, Place, Plan, Problem,
    Progress, Question, Replay, Table, Violation
    => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
assert_implements!(Solver => Clone + Debug + Default + Send + Sync + Unpin + 'static);
assert_implements!(Paths => Debug + Send + Sync + Unpin + 'static);
assert_implements!(Engine, ErrorKind, Progress, Question => Copy);
assert_implements!(Answer, Board, Error, ErrorKind, Fault, Place, Replay, Table, Violation => Eq);
assert_implements!(Engine, Integer, Outcome, Path, Question => Eq + Hash);
assert_implements!(Integer, Path => Ord);
assert_implements!(
    Answer, Engine, Error, Fault, Integer, Outcome, Path, Plan, Table, Violation => Display
);
assert_implements!(Engine, Integer => FromStr<Err = Error>);
assert_implements!(Error => std::error::Error + Into<Box<dyn std::error::Error + Send + Sync>>);
assert_implements!(Integer => Default + From<bool> + From<i32> + From<i64> + From<i128>);
assert_implements!(Integer => From<u32> + From<u64> + From<u128> + From<usize>);
assert_implements!(Integer, &Integer => Add<Output = Integer> + Sub<Output = Integer>);
assert_implements!(Integer, &Integer => Mul<Output = Integer> + BitXor<Output = Integer>);
assert_implements!(Integer, &Integer => Neg<Output = Integer>);

const _: fn(Cell) -> (i64, i64) = std::convert::identity;

const _: fn(Vec<Cell>) -> Path = Path::new;
const _: fn(&Path) -> &[Cell] = Path::cells;
const _: fn(Integer) -> Outcome = Outcome::Value;
const _: fn(&Outcome) -> Option<&Integer> = Outcome::value;

const _: [fn(Vec<Vec<i64>>) -> Result<Board, Error>; 2] =
    [Board::numbers::<Vec<i64>>, Board::ragged::<Vec<i64>>];
const _: fn(Vec<String>) -> Result<Board, Error> = Board::map::<String>;
const _: fn(Vec<String>, &str) -> Result<Board, Error> = Board::map_with_walls::<String>;
const _: fn((u64, u64), Vec<(Cell, i64)>) -> Board = Board::sparse;

const _: &[Engine] = Engine::ALL;

const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(&Error) -> &str = Error::message;
const _: fn(&Error) -> Option<&str> = Error::help;
const _: fn(&Error) -> Option<&Place> = Error::place;

const _: [Integer; 2] = [Integer::ZERO, Integer::ONE];
const _: fn(&Integer) -> Option<i64> = Integer::to_i64;
const _: fn(&Integer) -> Option<i128> = Integer::to_i128;
const _: fn(&Integer) -> f64 = Integer::to_f64;
const _: fn(&Integer) -> u64 = Integer::bits;
const _: fn(&Integer, &Integer) -> Option<Integer> = Integer::checked_rem_euclid;
const _: fn(&Integer, &Integer) -> Option<Integer> = Integer::checked_div_euclid;

const _: fn(&Paths) -> Engine = Paths::engine;
const _: fn(&Paths) -> &[String] = Paths::notes;
const _: fn(&Paths, &Integer) -> Result<Option<Vec<Path>>, Error> = Paths::nth;
const _: fn(&Plan) -> Engine = Plan::engine;

const _: fn(Question) -> Problem = Problem::new;
const _: [fn() -> Problem; 4] = [Problem::count, Problem::min, Problem::max, Problem::find];
const _: fn(Problem, Question) -> Problem = Problem::ask;
const _: fn(Problem, Board) -> Problem = Problem::board;
const _: fn(Problem, &str, char) -> Problem = Problem::set;
// No conversion to a string or a number would take this type, so only `Display` can.
const _: [fn(Problem, Box<dyn Display>) -> Problem; 20] = [
    Problem::size,
    Problem::origin,
    Problem::axes,
    Problem::wrap,
    Problem::from,
    Problem::to,
    Problem::block,
    Problem::within,
    Problem::moves,
    Problem::require,
    Problem::always,
    Problem::allow,
    Problem::forbid,
    Problem::run,
    Problem::walkers,
    Problem::walker,
    Problem::overlap,
    Problem::of,
    Problem::modulus,
    Problem::tie,
];
const _: [fn(Problem, bool) -> Problem; 4] =
    [Problem::no_revisit, Problem::skip_start, Problem::path, Problem::ties];
const _: fn(Problem, &str, Integer) -> Problem = Problem::variable;
const _: fn(Problem, &str, Vec<Vec<i64>>) -> Problem = Problem::array::<Vec<i64>>;
const _: fn(&Problem) -> Result<Answer, Error> = Problem::solve;
const _: fn(&Problem, &[Path]) -> Result<Replay, Error> = Problem::replay;

const _: fn(Option<Integer>) -> Replay = Replay::Valid;
const _: fn(Violation) -> Replay = Replay::Broken;

const _: fn() -> Solver = Solver::new;
const _: fn(Solver, Engine) -> Solver = Solver::engine;
const _: fn(Solver, usize) -> Solver = Solver::threads;
const _: [fn(Solver, u64) -> Solver; 4] =
    [Solver::max_memory, Solver::max_states, Solver::max_work, Solver::max_digits];
const _: fn(Solver, Box<dyn Fn(Progress) + Send + Sync>) -> Solver = Solver::progress;
const _: fn(&Solver, &Problem) -> Result<Answer, Error> = Solver::solve;
const _: fn(&Solver, &Problem) -> Result<Plan, Error> = Solver::plan;
const _: fn(&Solver, &Problem) -> Result<Table, Error> = Solver::table;
const _: fn(&Solver, &Problem) -> Result<Paths, Error> = Solver::paths;
