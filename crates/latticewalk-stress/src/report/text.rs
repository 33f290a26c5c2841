//! The report as plain text.

use latticewalk::Message;
use latticewalk::internal::Scene;
use latticewalk_judge::Solved;

use super::{board, messages};
use crate::{Condition, Diagnosis, Failure, Report};

/// The most of an input or an output that is shown: lines, and characters of a line.
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 160;
/// Prose is broken into lines of at most this many columns.
const WIDTH: usize = 96;

impl Report {
    /// The report for people. `word` chooses the language, and spells the settings.
    pub fn text(&self, word: &dyn Fn(&Message) -> String) -> String {
        let writer = Writer { report: self, word };
        let mut parts = match &self.failure {
            Some(failure) => writer.failure(failure),
            None => vec![self.acceptance().map(|line| writer.line(line)).concat()],
        };
        parts.extend(self.lead_paragraphs(word, wrapped));
        parts.extend(self.notes().map(|note| wrapped(&word(&note))));
        parts.join("\n")
    }
}

struct Writer<'a> {
    report: &'a Report,
    word: &'a dyn Fn(&Message) -> String,
}

impl Writer<'_> {
    fn line(&self, message: Message) -> String {
        (self.word)(&message) + "\n"
    }

    fn failure(&self, failure: &Failure) -> Vec<String> {
        let Failure { trial, diagnosis, .. } = failure;
        let verdict = failure.heading();
        let fault = wrapped(&self.report.fault(self.word).unwrap_or_default());
        let mut parts = vec![
            self.line(messages::verdict_with_seed(verdict, self.report.seed)) + &fault,
            self.section(messages::heading_failing_input(), &trial.text),
        ];
        let case = trial.rejection.as_ref().map_or(0, |rejection| rejection.case);
        let solved = trial.expected.cases.get(case);
        let board = solved.and_then(|solved| board::draw(solved, &self.report.solver));
        parts.extend(board.map(|(heading, board)| self.section(heading, &board)));
        parts.push(self.section(messages::heading_right_output(), &trial.expected.text));
        parts.push(self.section(messages::heading_your_output(), &trial.actual));
        if !trial.finished() && !trial.run.errors.is_empty() {
            let errors = latticewalk_text::decode_output(&trial.run.errors);
            parts.push(self.section(messages::heading_your_errors(), &errors));
        }
        let clues = self.clues(failure, solved);
        if !diagnosis.found.mistakes.is_empty() {
            parts.push(self.diagnosis(diagnosis));
        }
        let lack = self.report.lack_of_cause(failure, !clues.is_empty());
        parts.extend(lack.map(|sentence| self.line(sentence)));
        parts.into_iter().chain(clues).collect()
    }

    fn diagnosis(&self, diagnosis: &Diagnosis) -> String {
        let mut text = String::new();
        for (heading, sentence) in diagnosis.headings().zip(diagnosis.explanations()) {
            text += &(self.line(heading) + &self.indented(&sentence));
        }
        let mut evidence = diagnosis.evidence().into_iter();
        text.extend(evidence.next().map(|line| format!("  {}", self.line(line))));
        text.extend(evidence.map(|line| self.indented(&line)));
        text
    }

    fn clues(&self, failure: &Failure, solved: Option<&Solved>) -> Vec<String> {
        let Diagnosis { found, condition, comparison, .. } = &failure.diagnosis;
        let sentences = failure.remarks().chain(condition.iter().map(Condition::sentence));
        let mut parts: Vec<_> =
            sentences.map(|sentence| wrapped(&(self.word)(&sentence))).collect();
        // Beside a cause, a table that the program never printed would only be more to read.
        if let Some(comparison) =
            comparison.as_ref().filter(|one| one.is_printed || found.mistakes.is_empty())
        {
            let scene = solved.and_then(|solved| Scene::new(&solved.model.instance).ok());
            let tables = scene.and_then(|scene| comparison.tables(&scene));
            parts.extend(tables.map(|(heading, tables, legend)| {
                let lines =
                    tables.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n");
                self.line(heading) + &lines.collect::<String>() + &self.indented(&legend)
            }));
            let working = comparison.working.iter().map(|equation| format!("  {equation}\n"));
            parts
                .push(wrapped(&(self.word)(&comparison.sentence())) + &working.collect::<String>());
        }
        parts
    }

    fn indented(&self, sentence: &Message) -> String {
        wrapped(&(self.word)(sentence)).lines().map(|line| format!("  {line}\n")).collect()
    }

    fn section(&self, heading: Message, body: &str) -> String {
        let mut text = self.line(heading);
        for line in body.lines().take(MOST_LINES) {
            let dots = if line.chars().nth(LONGEST_LINE).is_some() { "..." } else { "" };
            text += &format!("  {}{dots}\n", line.chars().take(LONGEST_LINE).collect::<String>());
        }
        match body.lines().count() {
            0 => text + "  " + &self.line(messages::section_is_empty()),
            1..=MOST_LINES => text,
            lines => text + "  " + &self.line(messages::section_is_cut(lines)),
        }
    }
}

/// Breaks prose at blanks, and after Chinese punctuation.
fn wrapped(prose: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    let mut quoted = false;
    let breaks = |letter| {
        quoted ^= letter == '`';
        !quoted && (letter == ' ' && !prose.contains('。') || "，。：".contains(letter))
    };
    for piece in prose.split_inclusive(breaks) {
        let width: usize = piece.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        if column > 0 && column + width > WIDTH {
            text.truncate(text.trim_end().len());
            text.push('\n');
            column = 0;
        }
        text += piece;
        column += width;
    }
    text + "\n"
}
