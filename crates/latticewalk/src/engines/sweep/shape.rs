//! What every use of the general sweep knows beforehand: the lines, the states and the steps.
//!
//! Where moves go both ways along a line, the rules must forbid turning back. The states that can no
//! longer go backwards are then filled in one pass along the line, and the others in a pass the
//! other way.

use crate::engines::automaton::{Automaton, reads_more_than_the_move};
use crate::engines::costs::{count_bits, step_reach};
use crate::engines::messages::*;
use crate::engines::orientation::Orientation;
use crate::engines::steps::uniform_steps;
use crate::engines::{Decline, decline_if, support};
use crate::limits::Limits;
use crate::model::{Model, Purpose};
use crate::spec::Features;
use crate::term::{Point, Term};
use crate::terrain::{Move, Slide, Step};

pub(super) struct Shape {
    pub automaton: Automaton,
    pub orientation: Orientation,
    /// The states of the first pass, and of the second.
    pub passes: [Vec<usize>; 2],
    /// Whether slides are totalled along their rays, rather than spelt out step by step.
    pub uses_rays: bool,
    /// The lines up to the last that has a start or a goal. No path comes back from the others.
    pub lines: i64,
    /// How many lines are kept.
    pub depth: usize,
    /// The steps, where they are the same from every cell.
    pub uniform: Option<Vec<Step>>,
    /// The cost of ending in each state, where that is the same on every goal.
    pub endings: Option<Vec<Option<i64>>>,
}

impl Shape {
    pub fn new(model: &Model, limits: &Limits) -> Result<Shape, Decline> {
        support(model, Features::CLASSIC | Features::MEMORY | Features::CHOICE)?;
        decline_if(model.must_track_visits, cannot_track_visits())?;
        decline_if(model.is_team(), only_one_walker())?;
        decline_if(!model.grid().is_addressable(), too_large_for_engine())?;
        // These have an engine that looks only where paths go, and so may get by without the value.
        let has_a_rival = model.purpose != Purpose::Answer || model.ties;
        decline_if(has_a_rival && may_fail(model), clause_fails_somewhere())?;
        let terrain = &model.terrain;
        let orientation = Orientation::of(terrain).ok_or_else(moves_go_back_a_line)?;
        let automaton = Automaton::new(model, limits)?;
        let passes = passes(model, &automaton, orientation)?;
        let endings = automaton.shared_endings(model)?;
        let uses_rays = !model.wants_paths()
            && !terrain.collisions
            && !orientation.lateral
            && terrain.has_slides()
            && (model.purpose != Purpose::Table || slides(model).all(Slide::is_free))
            && !step_terms(model).any(|term| reads_more_than_the_move(model, term));
        let spans = terrain.moves.iter().map(|each| lines_spanned(each, orientation, uses_rays));
        let depth = 1 + spans.max().unwrap_or(0) as usize;
        let (walker, grid) = (&model.walkers[0], model.grid());
        let ends = walker.from.bounds(grid).join(walker.to.bounds(grid)).intersect(grid.extent());
        let last = ends.corners().map(|corner| orientation.locate(corner).row).into_iter().max();
        let lines = 1 + last.unwrap_or(0).clamp(0, orientation.size.row - 1);
        // The uniform sweep reads the cost of every open cell, also of one that no step leads to.
        let per_cell = model.rules.objective.per_cell.as_ref();
        let uniform =
            uniform_steps(model).filter(|_| per_cell.is_none_or(|cost| !cost.term.may_fail()));
        Ok(Shape { automaton, orientation, passes, uses_rays, lines, depth, uniform, endings })
    }

    /// Declines costs that a word may not hold.
    pub fn check_sums(&self, model: &Model) -> Result<(), Decline> {
        let (area, reach) = (model.grid().area(), step_reach(model));
        let span =
            (model.longest_path().min(area) + 1.0) * reach + model.rules.end_bounds().reach();
        let may_outgrow = self.endings.is_none() || (area + 1.0) * reach > 2e18;
        decline_if(span > 4e18 && may_outgrow, sums_outgrow_word())
    }

    /// Whether the rules tell no two paths to a cell apart, and every cell offers the same steps forward.
    pub fn is_stateless(&self) -> bool {
        let Automaton { states, classes, picks, columns, .. } = self.automaton;
        let is_free = |column| self.automaton.transitions(0, column) == (&[0][..], &[][..]);
        (states, classes, picks) == (1, 1, 1)
            && (0..columns).all(is_free)
            && self.uniform.is_some()
            && !self.orientation.lateral
    }

    /// The lines' worth of values that are kept for each line: its own, and those of the rays.
    pub fn layers(&self, model: &Model) -> usize {
        let rays = slides(model).filter(|_| self.uses_rays);
        1 + rays.map(|slide| if slide.is_free() { 1 } else { 4 }).sum::<usize>()
    }

    /// About how many entries each entry reads.
    pub fn reads(&self, model: &Model) -> f64 {
        let steps = match self.uses_rays || self.uniform.is_some() {
            true => (model.terrain.moves.len() + 3 * (self.layers(model) - 1)) as f64,
            false => model.terrain.branching(),
        };
        steps * self.automaton.picks as f64
    }

    /// The work for a cell, where taking in one value costs `per_value`.
    pub fn cell_work(&self, model: &Model, per_value: f64) -> f64 {
        let terms = step_terms(model).count() as f64;
        let per_step = if self.uniform.is_some() { 3.0 } else { 15.0 + 15.0 * terms };
        let passes = if self.orientation.lateral { 2.0 } else { 1.0 };
        (1.0 + self.reads(model)) * (passes * per_step + self.automaton.states as f64 * per_value)
    }

    /// The bytes of so many lines with values of this size, and of what they are filled from.
    pub fn memory(&self, model: &Model, lines: usize, per_value: f64) -> f64 {
        let slots = lines as f64 * self.orientation.size.column as f64;
        let values = (self.automaton.states + 1) as f64 * self.layers(model) as f64;
        let closed = if model.terrain.may_have_closed_cells() { model.grid().area() } else { 0.0 };
        slots * (values * per_value + 48.0) + self.automaton.memory() + closed / 8.0
    }

    /// A bound on the words of a count.
    pub fn count_words(&self, model: &Model) -> f64 {
        let picked = model.grid().area() * (self.automaton.picks as f64).log2();
        count_bits(model).min(lateral_bits(model, self.orientation) + picked) / 64.0
    }
}

fn slides(model: &Model) -> impl Iterator<Item = &Slide> {
    model.terrain.moves.iter().flat_map(|each| &each.slide)
}

/// Whether something that a sweep evaluates on every cell may have no value there.
fn may_fail(model: &Model) -> bool {
    let lengths = slides(model).flat_map(|slide| slide.longest.iter().chain([&slide.shortest]));
    let cost = model.rules.objective.per_cell.iter().map(|cost| &cost.term);
    step_terms(model).chain(lengths).chain(cost).any(Term::may_fail)
}

/// What is evaluated for every step.
fn step_terms(model: &Model) -> impl Iterator<Item = &Term> {
    model.rules.local.iter().map(|rule| &rule.term).chain(&model.rules.objective.per_step)
}

/// How many lines ahead a move reads the table.
fn lines_spanned(each: &Move, orientation: Orientation, uses_rays: bool) -> i64 {
    let slide = each.slide.as_ref().filter(|slide| !uses_rays || !slide.is_free());
    let length = slide.map_or(1, |slide| slide.reach().unwrap_or(i64::MAX));
    orientation.offset(each.unit).row.saturating_mul(length).clamp(0, orientation.size.row - 1)
}

/// A bound on the bits of a count that holds even where the moves alone could go back and forth.
fn lateral_bits(model: &Model, orientation: Orientation) -> f64 {
    let (moves, size) = (&model.terrain.moves, orientation.size);
    let offsets = model.terrain.units().map(|unit| orientation.offset(unit));
    let along = offsets.filter(|offset| offset.row == 0);
    let backward = along.clone().filter(|offset| offset.column < 0).count();
    let places = size.column as f64;
    let per_line = if backward == 1 && along.count() == 2 && !model.terrain.has_slides() {
        // A path chooses where to turn round, and where and how to leave the line.
        (places * places * moves.len() as f64).log2()
    } else {
        2.0 * places * (model.terrain.branching() + 1.0).log2()
    };
    size.row as f64 * per_line + 2.0 * model.grid().area().log2() + 1.0
}

fn passes(
    model: &Model,
    automaton: &Automaton,
    orientation: Orientation,
) -> Result<[Vec<usize>; 2], Decline> {
    let along = |sign: i64| {
        let offsets = model.terrain.units().map(|unit| orientation.offset(unit)).enumerate();
        let moves =
            offsets.filter(move |(_, offset)| offset.row == 0 && offset.column.signum() == sign);
        let columns = moves.flat_map(|(index, _)| {
            automaton.columns_of(&Step::new(Point::ZERO, Point::ZERO, index))
        });
        columns.flat_map(|index| {
            (0..automaton.classes).map(move |class| automaton.transitions(class, index).0)
        })
    };
    let mut goes_back = vec![false; automaton.states + 1];
    for (state, &next) in along(-1).flat_map(|transitions| transitions.iter().enumerate()) {
        goes_back[state] |= next as usize != automaton.states;
    }
    let turns_back = along(1).flatten().any(|&next| goes_back[next as usize]);
    decline_if(orientation.lateral && turns_back, moves_go_back_and_forth())?;
    let (second, first) = (0..automaton.states).partition(|&state| goes_back[state]);
    Ok([first, second])
}
