//! Every engine stops when it is told to. The callback counts its calls, so no test needs a clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use latticewalk::{Board, Engine, Error, ErrorKind, Problem, Solver};

/// Says "stop" at one call only, which an engine that ignored it or tried again would get past.
/// Gives the kind of error, and the number of calls.
fn stop_at<T>(
    call: usize,
    solver: &Solver,
    job: impl Fn(&Solver) -> Result<T, Error>,
) -> (Option<ErrorKind>, usize) {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let solver = solver.clone().cancel_when(move || counter.fetch_add(1, Relaxed) + 1 == call);
    (job(&solver).err().map(|error| error.kind()), calls.load(Relaxed))
}

/// The problem asks at least this often, and each of those questions can end it.
fn assert_stops(solver: &Solver, problem: &Problem, calls: usize) {
    for call in 1..=calls {
        let (kind, asked) = stop_at(call, solver, |solver| solver.solve(problem));
        assert_eq!(kind, Some(ErrorKind::Cancelled), "call {call} of {asked}: {problem:?}");
    }
}

/// Past the three questions of planning, starting and the first work, a long loop must ask.
fn assert_stops_midway(engine: Engine, problem: Problem) {
    assert_stops(&Solver::new().engine(engine).threads(1), &problem, 6);
}

fn digits(side: i64) -> Board {
    let row = |row: i64| (0..side).map(move |column| 1 + (row * row + 7 * column) % 9);
    Board::numbers((0..side).map(row).map(Vec::from_iter)).unwrap()
}

fn apart(walkers: usize, length: usize) -> Problem {
    let problem = Problem::count().size("4000x4000").overlap("never");
    (0..walkers).fold(problem, |problem, walker| {
        let (row, column) = (walker, walkers - walker);
        problem.walker(format!("{row},{column}:{},{}", row + length, column + length))
    })
}

#[test]
fn even_the_smallest_problem_asks() {
    let best = Problem::min().board(digits(3));
    for &engine in Engine::ALL {
        let problem = match engine {
            Engine::Formula => Problem::count().size("3x3"),
            Engine::Flow => best.clone().walkers(2).overlap("never"),
            Engine::Frontier => best.clone().moves("U,D,L,R").no_revisit(true),
            _ => best.clone(),
        };
        let solver = Solver::new().engine(engine);
        let (kind, calls) = stop_at(0, &solver, |solver| solver.solve(&problem));
        assert_eq!((kind, calls > 0), (None, true), "{engine}");
        assert_stops(&solver, &problem, calls);
    }
}

#[test]
fn binomials_stop() {
    assert_stops_midway(Engine::Formula, Problem::count().to("5e6,5e6"));
    assert_stops_midway(Engine::Formula, Problem::count().to("1e9,3e5"));
    assert_stops_midway(Engine::Formula, Problem::count().to("3e6,3e6").modulus("1000000007"));
    let two_at_once = Problem::count().to("2e6,2e6").block("1e6,1e6");
    assert_stops(&Solver::new().threads(2), &two_at_once, 8);
}

#[test]
fn sums_and_powers_stop() {
    let strip = |size| Problem::count().size(size).moves("UR,R,DR");
    for problem in [
        Problem::count().to("3e5,3e5").moves("D,R,DR"),
        Problem::count().to("2e6,2e6").require("turns>9").modulus("1000000007"),
        strip("1000x1e12").modulus("1000000007"),
        strip("300x1e12").modulus("1000000000"),
        strip("9x2e6"),
    ] {
        assert_stops_midway(Engine::Formula, problem);
    }
}

#[test]
fn a_determinant_stops_in_its_entries_and_in_its_elimination() {
    let solver = Solver::new().engine(Engine::Formula);
    let calls = |problem: &Problem| stop_at(0, &solver, |solver| solver.solve(problem)).1;
    assert_stops(&solver, &apart(2, 5), calls(&apart(2, 5)));
    // The entries ask equally often in both, so the further questions come from the elimination.
    let (short, long) = (calls(&apart(24, 30)), calls(&apart(24, 1000)));
    assert!(long > short + 3, "{short} and {long}");
    let (kind, _) = stop_at(long, &solver, |solver| solver.solve(&apart(24, 1000)));
    assert_eq!(kind, Some(ErrorKind::Cancelled));
}

#[test]
fn sweeps_stop() {
    let modular = |size: &str| Problem::count().size(size).modulus("998244353");
    for problem in [
        modular("30000x30000"),
        modular("16000000x15"),
        Problem::count().size("4000x4000"),
        Problem::max().size("20000x20000").of("sum(1)"),
        Problem::max().size("9000x9000").moves("L,R,D").no_revisit(true).of("sum(1)"),
        modular("9000x9000").require("turns<=3"),
        modular("9000x9000").moves("D,R,(1,1)"),
        modular("9000x9000").moves("D*,R*"),
        // The count fits a word, so the first try is the only one.
        Problem::count().size("9000x9000").moves("(1,1),(9,1)"),
        Problem::max().board(digits(500)).walkers(2).overlap("once"),
    ] {
        assert_stops_midway(Engine::Sweep, problem);
    }
}

#[test]
fn both_halves_of_a_kernel_stop() {
    let problem = Problem::count().size("30000x30000").modulus("998244353");
    for threads in [1, 2] {
        let solver = Solver::new().engine(Engine::Sweep).threads(threads);
        let (_, calls) = stop_at(0, &solver, |solver| solver.solve(&problem));
        // Each half has some ten intervals of work.
        assert!(calls > 18, "{calls}");
        let (kind, _) = stop_at(calls, &solver, |solver| solver.solve(&problem));
        assert_eq!(kind, Some(ErrorKind::Cancelled));
    }
}

#[test]
fn flow_stops() {
    assert_stops_midway(Engine::Flow, Problem::max().board(digits(900)).walkers(3).overlap("once"));
}

#[test]
fn dijkstra_stops() {
    let problem = Problem::min().board(digits(2000)).moves("U,D,L,R");
    assert_stops_midway(Engine::Dijkstra, problem.clone());
    assert_stops_midway(Engine::Dijkstra, problem.clone().of("sum(10000*value)"));
    assert_stops_midway(Engine::Dijkstra, problem.ties(true));
}

#[test]
fn states_and_search_stop() {
    assert_stops_midway(Engine::States, Problem::count().size("1000x1000"));
    let avoiding = Problem::count().size("7x7").moves("U,D,L,R").no_revisit(true);
    assert_stops_midway(Engine::Frontier, avoiding.clone().size("14x14"));
    assert_stops_midway(Engine::Search, avoiding);
}

#[test]
fn a_trial_that_is_stopped_is_not_refused() {
    let hopeless = Problem::count().size("90000x90000").require("turns<=9000");
    assert_stops_midway(Engine::States, hopeless);
}

#[test]
fn planning_that_is_stopped_is_not_a_reason_to_decline() {
    let problem = Problem::count().size("2000x2000").require("count(row%7==col%5)%2==0");
    for solver in [Solver::new(), Solver::new().engine(Engine::Sweep)] {
        assert_eq!(
            stop_at(3, &solver, |solver| solver.plan(&problem)),
            (Some(ErrorKind::Cancelled), 3)
        );
    }
}

#[test]
fn listing_paths_stops() {
    let problem = Problem::find().size("5x5").moves("U,D,L,R").no_revisit(true);
    let list = |solver: &Solver| solver.paths(&problem)?.iter().collect::<Result<Vec<_>, _>>();
    assert_eq!(stop_at(5, &Solver::new(), list).0, Some(ErrorKind::Cancelled));
}
