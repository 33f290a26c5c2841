//! A lesson whole, or as an exercise that gives nothing away.

use crate::Lesson;
use crate::exercise::Exercise;
use crate::panel::Fit;
use crate::svg;

/// How much of a lesson is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Show {
    /// The statement and the board.
    Board,
    /// Those, and an empty table with what its entries mean.
    Blank,
    #[default]
    All,
}

/// The part of a lesson that is to be drawn.
pub struct View<'a> {
    lesson: &'a Lesson,
    show: Show,
    /// `None` for the whole lesson.
    exercise: Option<Exercise>,
}

impl Lesson {
    /// Under [`Show::Board`] and [`Show::Blank`], no form of the view holds the answer.
    pub fn showing(&self, show: Show) -> View<'_> {
        let exercise = (show != Show::All).then(|| self.exercise(show == Show::Blank));
        View { lesson: self, show, exercise }
    }
}

impl View<'_> {
    /// An SVG document.
    pub fn svg(&self) -> String {
        self.exercise
            .as_ref()
            .map_or_else(|| self.lesson.svg(), |one| self.lesson.exercise_svg(one))
    }

    /// A PNG file, or why the picture could not be rendered.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>, latticewalk::Message> {
        crate::png::render(&self.svg())
    }

    /// An HTML document that needs no other file.
    pub fn html(&self) -> String {
        let lesson = self.lesson;
        self.exercise.as_ref().map_or_else(|| lesson.html(), |one| lesson.exercise_html(one))
    }

    /// The panels and then the legend, as inline SVG for a [`crate::web_document`].
    pub fn figures(&self) -> String {
        let lesson = self.lesson;
        let whole;
        let (boards, layers) = match &self.exercise {
            Some(exercise) => (&exercise.boards, &exercise.layers),
            None => {
                whole = (lesson.board_panels(Fit::Blocks), lesson.pictured_layers());
                (&whole.0, &whole.1)
            }
        };
        let grids = svg::grids(boards, layers);
        let legend = match self.exercise {
            Some(_) => lesson.exercise_legend(&grids),
            None => lesson.legend(&grids, false),
        };
        let panels = grids.iter().map(|grid| grid.sketch(lesson.language, false).inline("panel"));
        panels.chain(legend.iter().map(|item| item.inline("key"))).collect()
    }

    /// Whether a table was asked for, and the problem has none that can be drawn.
    pub fn lacks_table(&self) -> bool {
        match &self.exercise {
            Some(exercise) => self.show == Show::Blank && exercise.layers.is_empty(),
            None => self.lesson.filled_table().is_none(),
        }
    }
}
