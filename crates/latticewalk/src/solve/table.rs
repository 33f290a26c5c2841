//! The answer with every cell as the goal.

use std::sync::Arc;

use super::plan::choose;
use super::publish::in_english;
use super::solver::Solver;
use crate::engines::sweep::Tabulation;
use crate::limits::{Cost, Limits, Meter};
use crate::model::{Ends, Model, Purpose, Resolved, Window};
use crate::spec::Instance;
use crate::term::{Rectangle, point};
use crate::terrain::Region;
use crate::{Cell, Engine, Error, Message, Outcome, Question, Result, Table, messages};

/// With no more states than this at a cell, no engine beats the sweep at a table.
const FEW_STATES: usize = 64;

/// A [`Table`] whose rows are handed out one by one. Where they are finished in that order, none is kept.
#[allow(missing_docs)]
pub struct TableRows {
    pub corner: Cell,
    pub engine: Engine,
    pub messages: Vec<Message>,
    model: Model,
    shown: Rectangle,
    source: Source,
}

enum Source {
    /// An outcome for each cell of the grid.
    Kept(Vec<Outcome>),
    Sweep(Box<Tabulation>, Limits),
}

#[allow(missing_docs)]
impl Instance {
    pub fn table(&self, solver: &Solver) -> Result<Table> {
        let (mut table, mut rows) = (self.tabulate(solver, false)?, Vec::new());
        table.for_each(&mut |row| {
            rows.push(
                row.iter_mut().map(|entry| std::mem::replace(entry, Outcome::Impossible)).collect(),
            );
            true
        })?;
        let TableRows { corner, engine, messages, .. } = table;
        Ok(Table { rows, corner, engine, notes: in_english(&messages), messages })
    }

    /// What is past a limit is refused here, before any row is handed out.
    pub fn table_rows(&self, solver: &Solver) -> Result<TableRows> {
        self.tabulate(solver, true)
    }

    fn tabulate(&self, solver: &Solver, may_stream: bool) -> Result<TableRows> {
        if self.spec.question == Question::Find {
            return Err(Error::invalid(messages::find_has_no_table()));
        }
        let Resolved { model, notes, shown, .. } =
            solver.resolve(self, Purpose::Table, Window::Proven)?;
        let cost = Cost { memory: 64.0 * model.grid().area(), ..Cost::default() };
        let afford = || solver.limits.afford(&cost, messages::table_too_large);
        if !may_stream || model.is_team() || model.grid().area() > solver.limits.max_work() {
            afford()?;
        }
        let model = if model.is_team() { model } else { towards_all(solver, &model, shown)? };
        let stream = if may_stream { stream(solver, &model)? } else { None };
        let (engine, source) = match stream {
            Some(sweep) => (Engine::Sweep, Source::Sweep(sweep.into(), solver.limits.clone())),
            None if model.is_team() => cell_by_cell(solver, &model, shown)
                .map(|(engine, all)| (engine, Source::Kept(all)))?,
            None => {
                let (engine, solution) = afford().and_then(|()| solver.answer(&model))?;
                (engine, Source::Kept(solution.table))
            }
        };
        let top = if model.grid().xy { shown.high.row } else { shown.low.row };
        let corner = model.grid().write_cell(point(top, shown.low.column));
        Ok(TableRows { corner, engine, messages: notes, model, shown, source })
    }
}

impl TableRows {
    /// Hands out the rows as the board is drawn, for as long as `visit` says to go on.
    pub fn for_each(&mut self, visit: &mut dyn FnMut(&mut [Outcome]) -> bool) -> Result<()> {
        let (grid, Rectangle { low, high }) = (self.model.grid(), self.shown);
        let mut visit = |row: i64, outcomes: &mut [Outcome]| {
            let end = grid.row_length(row).min(high.column + 1).max(low.column);
            let is_last = row == if grid.xy { low.row } else { high.row };
            !(low.row..=high.row).contains(&row)
                || visit(&mut outcomes[low.column as usize..end as usize]) && !is_last
        };
        match &mut self.source {
            Source::Kept(outcomes) => {
                _ = (0..grid.rows)
                    .map(|line| grid.drawn_line(line))
                    .all(|row| visit(row, &mut outcomes[grid.index(point(row, 0))..]));
                Ok(())
            }
            Source::Sweep(sweep, limits) => {
                let meter = Meter::new(limits, Engine::Sweep, Some(sweep.cost.work));
                sweep.rows(&self.model, &meter, &mut visit)
            }
        }
    }
}

/// The sweep, if it is the engine for this table and can hand out its rows within the limits.
fn stream(solver: &Solver, model: &Model) -> Result<Option<Tabulation>> {
    if solver.engine.is_some_and(|engine| engine != Engine::Sweep) || model.is_hopeless {
        return Ok(None);
    }
    let limits = solver.limits.latched();
    let sweep = Tabulation::new(model, &limits).ok();
    limits.proceed()?;
    let fits = |sweep: &Tabulation| {
        sweep.cost_by_rows(model).is_some_and(|cost| limits.excess(&cost) <= 1.0)
    };
    let Some(sweep) = sweep.filter(fits) else { return Ok(None) };
    let is_best = sweep.states() <= FEW_STATES
        || choose(model, &limits, solver.engine)?.engine == Engine::Sweep;
    Ok((is_best && model.terrain.closed_bits().is_ok()).then_some(sweep))
}

fn towards(model: &Model, goals: Arc<Ends>, purpose: Purpose) -> Result<Model> {
    model.changed(|statement| {
        statement.walkers.iter_mut().for_each(|walker| walker.to = goals.clone());
        (statement.purpose, statement.path, statement.ties) = (purpose, false, false);
    })
}

/// The problem whose paths are those that the table tells of.
fn towards_any(model: &Model, shown: Rectangle) -> Result<Model> {
    let rectangles = vec![shown.shifted(model.grid().origin)];
    let goals = Ends { region: Region { rectangles, ..Region::default() }, single: None };
    towards(model, goals.into(), Purpose::Answer)
}

/// A lone walker's problem with every cell as a goal.
pub(super) fn towards_all(solver: &Solver, model: &Model, shown: Rectangle) -> Result<Model> {
    let anywhere = Ends { region: Region::everything(), single: None };
    let table = towards(model, anywhere.into(), Purpose::Table)?;
    let is_defined =
        !table.has_doubts() || solver.is_proven_defined(&towards_any(model, shown)?)?;
    if is_defined { Ok(table) } else { table.strict() }
}

fn cell_by_cell(solver: &Solver, team: &Model, shown: Rectangle) -> Result<(Engine, Vec<Outcome>)> {
    let grid = team.grid();
    let to = |cell| towards(team, Ends::at(grid, cell), Purpose::Answer);
    let mut farthest = to(shown.high)?;
    if let Some(reduction) = solver.reduction(&farthest) {
        farthest = reduction.sample(&farthest)?;
    }
    let each = choose(&farthest, &solver.limits, solver.engine)?.bid;
    if !each.loose {
        let all = Cost { work: each.cost.work * shown.area() / 4.0, ..each.cost };
        solver.limits.afford(&all, messages::team_table_too_large)?;
    }
    // Walkers with any goals of their own can do all that those with a common goal can.
    let is_defined = solver.is_proven_defined(&towards_any(team, shown)?) == Ok(true);
    let (mut engine, mut outcomes) =
        (Engine::States, vec![Outcome::Impossible; grid.area() as usize]);
    for cell in shown.cells().filter(|&cell| grid.exists(cell)) {
        let model = if is_defined { to(cell)? } else { solver.vetted(to(cell)?)? };
        let (used, solution) = solver.answer(&model)?;
        (engine, outcomes[grid.index(cell)]) = (used, solution.outcome);
    }
    Ok((engine, outcomes))
}
