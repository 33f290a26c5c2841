//! Any two moves are down and right in other coordinates: how many of each a path has made.

use crate::engines::messages::*;
use crate::engines::{Decline, decline_if};
use crate::model::Model;
use crate::spec::Operator;
use crate::term::{Head, Point, Rectangle, Term, point};

const MOST_CLOSED: usize = 200_000;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub moves: [Point; 2],
}

/// A count in lattice coordinates, from (0, 0).
pub(super) struct Route {
    pub goal: (i64, i64),
    /// In order, and all between the start and the goal.
    pub closed: Vec<(i64, i64)>,
    /// With a barrier: the first move goes up and the second down, and a path starts this far above
    /// the lowest level allowed.
    pub height: Option<i64>,
}

/// The cells where `slope . cell + constant >= 0`.
#[derive(Clone, Copy)]
struct HalfPlane {
    slope: Point,
    constant: i128,
}

impl HalfPlane {
    fn level(&self, cell: Point) -> i128 {
        self.slope.dot(cell) + self.constant
    }

    fn around(Rectangle { low, high }: Rectangle) -> [HalfPlane; 4] {
        let sides =
            [(point(1, 0), low), (point(0, 1), low), (point(-1, 0), high), (point(0, -1), high)];
        sides.map(|(slope, corner)| HalfPlane { slope, constant: -slope.dot(corner) })
    }

    /// Where a comparison of linear terms has the given truth.
    fn of(condition: &Term, truth: bool, origin: Point) -> Option<HalfPlane> {
        let (operator, left, right) = condition.as_binary()?;
        let (rising, strict) = match operator {
            Operator::AtLeast => (true, false),
            Operator::Greater => (true, true),
            Operator::AtMost => (false, false),
            Operator::Less => (false, true),
            _ => return None,
        };
        let (high, low) = if rising == truth { (left, right) } else { (right, left) };
        let [row, column, constant] =
            linear(&Term::binary(Operator::Subtract, high.clone(), low.clone()))?;
        let slope = point(row.into(), column.into());
        let constant = i128::from(constant) + slope.dot(origin) - i128::from(strict == truth);
        Some(HalfPlane { slope, constant })
    }
}

/// The factors of the row and the column, and the constant.
fn linear(term: &Term) -> Option<[i32; 3]> {
    let each = |one: [i32; 3], other: [i32; 3], combine: fn(i32, i32) -> Option<i32>| {
        Some([combine(one[0], other[0])?, combine(one[1], other[1])?, combine(one[2], other[2])?])
    };
    match &term.head {
        Head::Row => Some([1, 0, 0]),
        Head::Column => Some([0, 1, 0]),
        Head::Constant(value) => Some([0, 0, i32::try_from(value.to_i64()?).ok()?]),
        Head::Binary(operator) => {
            match (operator, linear(&term.arguments[0])?, linear(&term.arguments[1])?) {
                (Operator::Add, left, right) => each(left, right, i32::checked_add),
                (Operator::Subtract, left, right) => each(left, right, i32::checked_sub),
                (Operator::Multiply, [0, 0, factor], other)
                | (Operator::Multiply, other, [0, 0, factor]) => {
                    each(other, [factor; 3], i32::checked_mul)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

impl Lattice {
    pub fn of(model: &Model) -> Result<Lattice, Decline> {
        decline_if(model.grid().wraps(), lattice_wraps())?;
        let [one, other] = &model.terrain.moves[..] else { return Err(only_two_moves()) };
        let slides = one.slide.is_some() || other.slide.is_some();
        decline_if(slides || one.unit.cross(other.unit) == 0, only_two_moves())?;
        Ok(Lattice { moves: [one.unit, other.unit] })
    }

    /// How many of each move make up an offset, if any whole numbers do.
    pub fn coordinates(&self, offset: Point) -> Option<(i64, i64)> {
        let area = self.moves[0].cross(self.moves[1]);
        let share = |part: i128| {
            let count = part / area;
            (part % area == 0 && count.abs() < 1 << 60).then_some(count as i64)
        };
        share(offset.cross(self.moves[1])).zip(share(self.moves[0].cross(offset)))
    }

    /// `None` where there is plainly no path.
    pub fn route(mut self, model: &Model) -> Result<Option<Route>, Decline> {
        let (start, goal) = model.lone_ends().ok_or_else(only_single_ends)?;
        let counts = self.coordinates(goal - start).filter(|counts| counts.0 >= 0 && counts.1 >= 0);
        let Some(counts) = counts else { return Ok(None) };
        let (mut barrier, mut height) = (None::<HalfPlane>, None);
        for side in sides(model)? {
            if side.level(start) < 0 || side.level(goal) < 0 {
                return Ok(None);
            }
            let rises = self.moves.map(|unit| side.slope.dot(unit));
            let dips = |rise: i128, count: i64| {
                side.level(start).saturating_add(rise.saturating_mul(count.into())) < 0
            };
            if dips(rises[0], counts.0) || dips(rises[1], counts.1) {
                decline_if(barrier.is_some() || rises[0] != -rises[1], not_a_half_plane())?;
                (barrier, height) = (Some(side), Some((side.level(start) / rises[0].abs()) as i64));
            }
        }
        if barrier.is_some_and(|side| side.slope.dot(self.moves[0]) < 0) {
            self.moves.reverse();
        }
        let Some(goal) = self.coordinates(goal - start) else { return Ok(None) };
        let is_inside = |&cell: &Point| barrier.is_none_or(|side| side.level(cell) >= 0);
        let open_side = closed_cells(model)?.into_iter().filter(is_inside);
        let between =
            |cell: &(i64, i64)| (0..=goal.0).contains(&cell.0) && (0..=goal.1).contains(&cell.1);
        let mut closed: Vec<_> =
            open_side.filter_map(|cell| self.coordinates(cell - start)).filter(between).collect();
        closed.sort_unstable();
        closed.dedup();
        let blocked = closed.first() == Some(&(0, 0)) || closed.last() == Some(&goal);
        Ok((!blocked).then_some(Route { goal, closed, height }))
    }
}

/// Half-planes that every open cell lies in.
fn sides(model: &Model) -> Result<Vec<HalfPlane>, Decline> {
    let (grid, terrain) = (model.grid(), &model.terrain);
    let mut sides = if grid.plane { Vec::new() } else { HalfPlane::around(grid.extent()).to_vec() };
    let side = |term, truth| HalfPlane::of(term, truth, grid.origin).ok_or_else(not_a_half_plane);
    for (condition, _) in &terrain.block.conditions {
        sides.push(side(&condition.term, false)?);
    }
    let Some(within) = &terrain.within else { return Ok(sides) };
    match (within.cells.len(), &within.rectangles[..], &within.conditions[..]) {
        (0, [rectangle], []) => sides.extend(HalfPlane::around(rectangle.shifted(-grid.origin))),
        (0, [], [(condition, _)]) => {
            for part in condition.term.conjuncts() {
                sides.push(side(part, true)?);
            }
        }
        _ => return Err(not_a_half_plane()),
    }
    Ok(sides)
}

fn closed_cells(model: &Model) -> Result<Vec<Point>, Decline> {
    let (grid, block) = (model.grid(), &model.terrain.block);
    let mut cells: Vec<Point> = block.single_cells(grid).collect();
    for rectangle in block.rectangles.iter().map(|&rectangle| grid.clip(rectangle)) {
        let total = cells.len() as f64 + rectangle.area();
        decline_if(total > MOST_CLOSED as f64, too_many_closed_to_list())?;
        cells.extend(rectangle.cells());
    }
    if let Some(walls) = grid.dense().and_then(|dense| dense.closed.as_ref()) {
        for row in 0..grid.rows {
            let columns = walls.ones(grid.line(row), 0..grid.columns as usize);
            cells.extend(columns.map(|column| point(row, column as i64)));
            // More walls than this are always cheaper to sweep.
            let most = 1000.0 + 4.0 * grid.area().sqrt();
            decline_if(cells.len() as f64 > most, too_many_closed_to_list())?;
        }
    }
    Ok(cells)
}
