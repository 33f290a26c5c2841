//! `Solver`: engines, limits, tables and lists of paths.

use std::sync::{Arc, Mutex};

use latticewalk::{
    Board, Cell, Engine, Error, ErrorKind, Outcome, Path, Paths, Problem, Progress, Solver, Table,
};

#[test]
fn each_engine_can_be_named_and_chosen() -> Result<(), Error> {
    let count = Problem::count().size("3x3");
    let pair = Problem::max().board(Board::numbers([[3, 4, 5], [0, 0, 0], [2, 8, 2]])?).walkers(2);
    let knight = Problem::min().size("8x8").moves("knight");
    let wanderer = count.clone().moves("U,D,L,R").no_revisit(true);
    for (engine, name, problem, expected) in [
        (Engine::Formula, "formula", &count, "6"),
        (Engine::Sweep, "sweep", &count, "6"),
        (Engine::Flow, "flow", &pair, "24"),
        (Engine::Dijkstra, "dijkstra", &knight, "6"),
        (Engine::States, "states", &count, "6"),
        (Engine::Search, "search", &wanderer, "12"),
    ] {
        assert!(Engine::ALL.contains(&engine));
        assert!(engine == name.parse()?);
        assert_eq!(format!("{engine:>9}"), format!("{name:>9}"));
        let solver = Solver::new().engine(engine);
        let (answer, plan) = (solver.solve(problem)?, solver.plan(problem)?);
        assert_eq!((answer.engine, answer.to_string()), (engine, expected.into()));
        assert_eq!(plan.engine(), engine);
        assert!(plan.to_string().contains(name));
    }
    assert_eq!("guess".parse::<Engine>().unwrap_err().kind(), ErrorKind::Invalid);
    let misfit = Solver::new().engine(Engine::Formula).solve(&knight);
    assert_eq!(misfit.unwrap_err().kind(), ErrorKind::Invalid);
    Ok(())
}

#[test]
fn the_documented_plan() -> Result<(), Error> {
    assert_eq!(Solver::default().plan(&Problem::count().to("1e6,1e6"))?.engine(), Engine::Formula);
    Ok(())
}

#[test]
fn limits_refuse_and_threads_change_nothing() -> Result<(), Error> {
    let (problem, states) = (Problem::count().to("50,50"), Solver::new().engine(Engine::States));
    for threads in [1, 3] {
        let answer = states.clone().threads(threads).solve(&problem)?;
        // 100 choose 50.
        assert_eq!(answer.to_string(), "100891344545564193334812497256");
    }
    for limit in [Solver::max_memory, Solver::max_states, Solver::max_work, Solver::max_digits] {
        let error = limit(states.clone(), 10).solve(&problem).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
    Ok(())
}

/// Reports are spaced by the work done and not by a clock, so enough work always brings one.
#[test]
fn long_work_reports_its_progress() {
    let reports = Arc::new(Mutex::new(Vec::<(Engine, u64, Option<u64>)>::new()));
    let log = Arc::clone(&reports);
    let solver =
        Solver::new().engine(Engine::Search).max_work(200_000_000).progress(move |report| {
            let Progress { engine, done, total, .. } = report;
            log.lock().unwrap().push((engine, done, total));
        });
    let endless = Problem::count().size("12x12").moves("U,D,L,R").no_revisit(true);
    assert_eq!(solver.solve(&endless).unwrap_err().kind(), ErrorKind::TooLarge);
    let (engine, done, total) = reports.lock().unwrap()[0];
    assert_eq!(engine, Engine::Search);
    assert!(done > 0 && total.is_none_or(|total| done <= total));
}

#[test]
fn tables() -> Result<(), Error> {
    let knight = Solver::new().table(&Problem::min().size("3x3").moves("knight"))?;
    assert_eq!(knight.to_string(), "0 3 2\n3 - 1\n2 1 4");
    assert_eq!(knight.rows[1][1], Outcome::Impossible);

    let upwards = Problem::count().size("2x2").axes("xy").origin(1);
    let Table { rows, corner, engine, notes, .. } =
        Solver::new().engine(Engine::States).table(&upwards)?;
    let parts: (Vec<Vec<Outcome>>, Cell, Engine, Vec<String>) = (rows, corner, engine, notes);
    let row = |counts: [i32; 2]| counts.map(|count| Outcome::Value(count.into())).to_vec();
    assert_eq!(parts, (vec![row([1, 2]), row([1, 1])], (1, 2), Engine::States, vec![]));
    Ok(())
}

#[test]
fn paths_are_listed_and_picked() -> Result<(), Error> {
    // The list borrows from neither the solver nor the problem.
    let paths: Paths = Solver::new().engine(Engine::States).paths(&Problem::find().size("2x2"))?;
    assert_eq!(paths.engine(), Engine::States);
    assert!(paths.notes().is_empty());
    let all = paths.iter().collect::<Result<Vec<Vec<Path>>, Error>>()?;
    assert_eq!(all, [[Path::new([(0, 0), (1, 0), (1, 1)])], [Path::new([(0, 0), (0, 1), (1, 1)])]]);
    assert_eq!(paths.nth(&2.into())?.unwrap(), all[1]);
    assert_eq!(paths.nth(&3.into())?, None);
    assert_eq!(paths.nth(&0.into()).unwrap_err().kind(), ErrorKind::Invalid);

    let none = Solver::new().paths(&Problem::find().size("2x2").block("0,0"))?;
    assert!(!none.notes().is_empty() && none.random(1)?.next().is_none());
    let endless = Solver::new().paths(&Problem::find().size("1x2").moves("L,R"));
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::TooLarge);
    Ok(())
}

#[test]
fn a_seed_draws_what_it_drew_in_the_release() -> Result<(), Error> {
    fn shareable<T: Send + Sync + Unpin>(draws: T) -> T {
        draws
    }
    let paths = Solver::new().paths(&Problem::find().size("3x3"))?;
    let all = paths.iter().collect::<Result<Vec<_>, _>>()?;
    let draws = shareable(paths.random(7_u64)?).take(8);
    let draws = draws.collect::<Result<Vec<Vec<Path>>, Error>>()?;
    let places = draws.iter().filter_map(|draw| all.iter().position(|path| path == draw));
    assert_eq!(places.collect::<Vec<_>>(), [3, 0, 4, 3, 1, 3, 2, 1]);
    Ok(())
}
