//! A problem on one input's board, before its rules are compiled.

use std::sync::Arc;

use crate::rules::Conditions;
use crate::spec::Features;
use crate::term::{Grid, Point, Rectangle, World};
use crate::terrain::{Region, Terrain};
use crate::{Error, Integer, Question, Result, messages};

const MOST_STARTS: usize = 20_000_000;

/// What is wanted besides the question's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Answer,
    Table,
    /// Every path, for `nth`, `all` and `random`.
    List,
    /// Every state, dead ends included, as a textbook would show them.
    Lesson,
}

/// Where a walker may start, or end.
#[derive(Debug)]
pub(crate) struct Ends {
    pub region: Region,
    /// The only cell, if there is exactly one.
    pub single: Option<Point>,
}

impl Ends {
    pub fn at(grid: &Grid, cell: Point) -> Arc<Ends> {
        let region = Region { cells: [cell + grid.origin].into(), ..Region::default() };
        Arc::new(Ends { region, single: Some(cell) })
    }

    #[inline]
    pub fn contains(&self, world: &World, cell: Point) -> Result<bool> {
        match self.single {
            Some(only) => Ok(cell == only),
            None => self.region.contains(world, cell),
        }
    }

    pub fn bounds(&self, grid: &Grid) -> Rectangle {
        self.single.map_or_else(|| grid.clip(self.region.written_bounds()), Rectangle::of)
    }

    /// The open cells, row by row.
    pub fn open_cells(&self, terrain: &Terrain) -> Result<Vec<Point>> {
        let listed = || self.region.list(&terrain.world, MOST_STARTS);
        let cells = self.single.map_or_else(listed, |only| Ok(Some(vec![only])))?;
        let cells = cells.ok_or_else(|| Error::too_large(messages::too_many_ends(MOST_STARTS)))?;
        let open = cells.into_iter().map(|cell| Ok((!terrain.is_closed(cell)?).then_some(cell)));
        open.filter_map(Result::transpose).collect()
    }
}

/// Equal sets share one `Ends`, so walkers compare by address.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    pub from: Arc<Ends>,
    pub to: Arc<Ends>,
}

impl PartialEq for Walker {
    fn eq(&self, other: &Walker) -> bool {
        Arc::ptr_eq(&self.from, &other.from) && Arc::ptr_eq(&self.to, &other.to)
    }
}

/// A resolved problem before its rules are compiled. Changing a copy poses a related problem.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub question: Question,
    pub purpose: Purpose,
    /// Those of the spec, and of any rule that is added later.
    pub features: Features,
    pub terrain: Arc<Terrain>,
    pub walkers: Vec<Walker>,
    pub never_overlap: bool,
    pub no_revisit: bool,
    pub conditions: Conditions,
    pub modulus: Option<Integer>,
    pub path: bool,
    pub ties: bool,
}

impl Statement {
    #[inline]
    pub fn world(&self) -> &World {
        &self.terrain.world
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        self.terrain.grid()
    }

    pub fn is_team(&self) -> bool {
        self.walkers.len() > 1
    }

    pub fn optimises(&self) -> bool {
        matches!(self.question, Question::Min | Question::Max)
    }

    pub fn wants_paths(&self) -> bool {
        self.path || self.question == Question::Find
    }

    /// Whether each path, or unordered set of paths, must be met exactly once.
    pub fn enumerates(&self) -> bool {
        self.question == Question::Count || self.ties || self.purpose == Purpose::List
    }

    /// The nearest earlier walker with the same starts and goals.
    pub fn twin(&self, walker: usize) -> Option<usize> {
        self.walkers[..walker].iter().rposition(|other| *other == self.walkers[walker])
    }

    /// The start and goal of a lone walker that has one of each.
    pub fn lone_ends(&self) -> Option<(Point, Point)> {
        let [walker] = &self.walkers[..] else { return None };
        walker.from.single.zip(walker.to.single)
    }
}
