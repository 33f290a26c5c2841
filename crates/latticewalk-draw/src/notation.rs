//! A recurrence in letters, as a textbook writes it.

use latticewalk::internal::{
    Clock, Combine, DimensionKind, Entry, Gain, Heading, Index, Recurrence, Term,
};
use latticewalk::{Cell, Integer};

use crate::words::{cell_name, elide, join, letters, offset_name};

const MAX_TERMS: usize = 12;

#[derive(Clone)]
pub struct Notation {
    pub recurrence: Recurrence,
    xy: bool,
    pub letters: [&'static str; 2],
    /// The headings that share a cell, one line each. Empty where a cell holds one entry.
    pub slots: Vec<Heading>,
}

/// `r-1`, `c+2t`: a letter moved by an offset, or by `t` times it.
fn shifted(letter: &str, by: i64, slides: bool) -> String {
    match (by, slides) {
        (0, _) => letter.into(),
        (1, true) => format!("{letter}+t"),
        (-1, true) => format!("{letter}-t"),
        _ => format!("{letter}{by:+}{}", if slides { "t" } else { "" }),
    }
}

fn entry(subscripts: impl Iterator<Item = String>) -> String {
    format!("f[{}]", join(subscripts, "]["))
}

impl Notation {
    pub fn new(recurrence: Recurrence, xy: bool) -> Notation {
        let mut slots = recurrence.case_headings().to_vec();
        let notation = Notation { recurrence, xy, letters: letters(xy), slots: Vec::new() };
        // The order in which a row is filled: from above, to the right, to the left.
        let place = |name: String| ("·↓↑→←".find(&name).unwrap_or(usize::MAX), name);
        slots.sort_by_key(|&slot| place(notation.heading(slot)));
        Notation { slots, ..notation }
    }

    pub fn counts(&self) -> bool {
        matches!(self.recurrence.combine, Combine::Sum(_))
    }

    pub fn heading(&self, heading: Heading) -> String {
        heading.map_or("·".into(), |offset| offset_name(self.xy, offset))
    }

    pub fn clock_letter(&self, clock: Clock) -> &'static str {
        if let Clock::Coordinate(axis) = clock { self.letters[axis] } else { "d" }
    }

    /// Indices of one kind are numbered.
    pub fn letter(&self, index: &Index) -> String {
        let letter = |index: &Index| match index.kind {
            _ if !index.headings.is_empty() => 'h',
            DimensionKind::Measure { .. } => 'k',
            DimensionKind::Run => 'n',
            _ => 'q',
        };
        let alike = self.recurrence.indices.iter().filter(|other| letter(other) == letter(index));
        match alike.clone().position(|other| other.dimension == index.dimension) {
            Some(place) if alike.count() > 1 => format!("{}{}", letter(index), place + 1),
            _ => letter(index).into(),
        }
    }

    fn value(&self, index: &Index, state: &[Integer]) -> String {
        let heading = index.heading(state).map(|heading| self.heading(heading));
        heading.unwrap_or_else(|| state[index.dimension].to_string())
    }

    /// One entry: `f[2][3]`.
    pub fn name(&self, cells: &[Cell], state: &[Integer]) -> String {
        let rest = self.recurrence.indices.iter().map(|index| self.value(index, state));
        entry(self.recurrence.subscripts(cells).iter().map(i64::to_string).chain(rest))
    }

    /// The general entry, `f[r][c][k]`, or that of one heading.
    pub fn symbol(&self, case: Option<Heading>) -> String {
        entry(self.cell_letters().into_iter().chain(self.further(case, "")))
    }

    fn cell_letters(&self) -> Vec<String> {
        let walkers = 1..=self.recurrence.walkers;
        let of = |walker: usize| self.letters.map(|letter| format!("{letter}{walker}"));
        match self.recurrence.clock {
            Some(clock) => std::iter::once(self.clock_letter(clock).into())
                .chain(walkers.map(|walker| of(walker)[clock.free_axis()].clone()))
                .collect(),
            None if self.recurrence.walkers == 1 => self.letters.map(String::from).into(),
            None => walkers.flat_map(of).collect(),
        }
    }

    /// The indices after the cells.
    fn further(&self, case: Option<Heading>, prime: &str) -> impl Iterator<Item = String> {
        self.recurrence.indices.iter().enumerate().map(move |(place, index)| match case {
            Some(heading) if self.recurrence.cases == Some(place) => self.heading(heading),
            _ => self.letter(index) + prime,
        })
    }

    /// The entry at the other end of a move. A primed letter is its value there.
    fn term(&self, term: &Term) -> String {
        let sign = if self.recurrence.combine == Combine::First { 1 } else { -1 };
        let offsets = Vec::from_iter(term.moves.iter().map(|one| one.offset));
        let (slides, shifts) = (term.moves[0].slides, self.recurrence.subscripts(&offsets));
        let cells = self.cell_letters().into_iter().zip(shifts);
        let cells = cells.map(|(letter, by)| shifted(&letter, sign * by, slides));
        let entry = entry(cells.chain(self.further(term.headings().map(|both| both.1), "'")));
        if slides && self.counts() { format!("Σ {entry}") } else { entry }
    }

    pub fn formulas(&self) -> Vec<String> {
        let Some(terms) = &self.recurrence.terms else {
            return vec![self.formula(
                None,
                ["f[p1]", "f[p2]", "…"].map(String::from).into(),
                false,
            )];
        };
        let formula = |case: Option<Heading>| {
            let is_own = |term: &&Term| term.headings().map(|both| both.0) == case;
            let mut own: Vec<&Term> = terms.iter().filter(is_own).collect();
            for one_move in own.chunk_by_mut(|one, other| one.moves == other.moves) {
                one_move.sort_by_key(|term| self.slot_of(term.headings().map(|both| both.1)));
            }
            let is_lone = matches!(own[..], [only] if !only.moves[0].slides);
            self.formula(case, own.into_iter().map(|term| self.term(term)).collect(), is_lone)
        };
        let written = Vec::from_iter(terms.iter().filter_map(|term| Some(term.headings()?.0)));
        let cases = self.slots.iter().copied().filter(|slot| written.contains(slot)).map(Some);
        if written.is_empty() { vec![formula(None)] } else { cases.map(formula).collect() }
    }

    /// A lone term has nothing to be compared with.
    fn formula(&self, case: Option<Heading>, terms: Vec<String>, is_lone: bool) -> String {
        let (before, after) = match self.recurrence.gain {
            Gain::Nothing => (String::new(), ""),
            Gain::One => ("1 + ".into(), ""),
            Gain::Cell => (format!("a[{}] + ", self.letters.join("][")), ""),
            Gain::Cells => ("w + ".into(), ""),
            Gain::OfStep => (String::new(), " + w"),
        };
        let terms = Vec::from_iter(elide(terms, MAX_TERMS).into_iter().map(|term| term + after));
        let combined =
            if is_lone && !self.counts() { terms.concat() } else { self.combine(&terms) };
        format!("{} = {before}{combined}", self.symbol(case))
    }

    pub fn combine(&self, terms: &[String]) -> String {
        match &self.recurrence.combine {
            Combine::Sum(None) => terms.join(" + "),
            Combine::Sum(Some(modulus)) => format!("({}) mod {modulus}", terms.join(" + ")),
            Combine::Min => format!("min({})", terms.join(", ")),
            Combine::Max => format!("max({})", terms.join(", ")),
            Combine::First => format!("first({})", terms.join(", ")),
        }
    }

    /// The line of its cell that an entry takes.
    pub fn slot(&self, entry: &Entry) -> usize {
        let index = self.recurrence.cases.map(|cases| &self.recurrence.indices[cases]);
        self.slot_of(index.and_then(|index| index.heading(&entry.state)))
    }

    fn slot_of(&self, heading: Option<Heading>) -> usize {
        self.slots.iter().position(|&slot| Some(slot) == heading).unwrap_or(0)
    }

    /// The indices after the cells that are neither along a grid nor lines in its cells.
    fn layered(&self) -> impl Iterator<Item = &Index> {
        let all = self.recurrence.indices.iter().enumerate();
        all.filter(|(place, _)| Some(*place) != self.recurrence.cases).map(|(_, index)| index)
    }

    /// All that tells an entry's layer. A grid shows one cell, or the places of two walkers.
    pub fn layer_key(&self, entry: &Entry) -> Vec<Integer> {
        let mut cells = self.recurrence.subscripts(&entry.cells);
        cells.drain(if self.recurrence.clock.is_some() { 1..3 } else { 0..2 });
        let state = self.layered().map(|index| entry.state[index.dimension].clone());
        cells.into_iter().map(Integer::from).chain(state).collect()
    }

    pub fn layer_title(&self, entry: &Entry) -> String {
        let [first, second] = self.letters;
        let mut parts: Vec<String> = match self.recurrence.clock {
            Some(_) => (self.cell_letters().iter().zip(self.recurrence.subscripts(&entry.cells)))
                .map(|(letter, value)| format!("{letter} = {value}"))
                .collect(),
            None => ((1..).zip(&entry.cells))
                .map(|(walker, &cell)| {
                    format!("({first}{walker},{second}{walker}) = {}", cell_name(cell))
                })
                .collect(),
        };
        parts.drain(if self.recurrence.clock.is_some() { 1..3 } else { 0..1 });
        let part = |index| format!("{} = {}", self.letter(index), self.value(index, &entry.state));
        join(parts.into_iter().chain(self.layered().map(part)), ", ")
    }
}
