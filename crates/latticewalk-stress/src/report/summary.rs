//! The report as data, and the sentences that it shares with the text.

use latticewalk::{Cell, Message};

use super::leads::LeadSummary;
use super::{causes, faults, messages};
use crate::{Comparison, Condition, Diagnosis, Ending, Report, Verdict};

/// The characters of a flood that are kept.
const FLOOD_KEPT: usize = 4096;

/// What `stress --json` prints. Its keys are stable.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Summary<'a> {
    pub verdict: Verdict,
    pub input: &'a str,
    pub expected: &'a str,
    pub actual: String,
    pub causes: Vec<String>,
    pub messages: Vec<String>,
    /// A string, since most readers of JSON round large numbers.
    pub seed: String,
    pub tests: u64,
    pub seconds: f64,
    pub memory: Option<u64>,
    /// Where the input is saved and how to try it again, which a front end that saves fills in.
    pub saved: Option<String>,
    pub replay: Option<String>,
    pub leads: Vec<LeadSummary>,
    pub condition: Option<String>,
    pub first_wrong: Option<FirstWrong<'a>>,
}

#[derive(Debug, PartialEq, serde::Serialize)]
pub struct FirstWrong<'a> {
    pub cell: Cell,
    pub expected: &'a str,
    pub actual: &'a str,
}

impl Report {
    /// The report for programs. `word` is as for [`Report::text`].
    pub fn summary(&self, word: &dyn Fn(&Message) -> String) -> Summary<'_> {
        let trial = self.failure.as_ref().map(|failure| &failure.trial);
        let diagnosis = self.failure.as_ref().map(|failure| &failure.diagnosis);
        let causes = diagnosis.into_iter().flat_map(Diagnosis::explanations);
        let sentences = causes.chain(self.clues()).chain(self.notes());
        let comparison = diagnosis.and_then(|diagnosis| diagnosis.comparison.as_ref());
        let first_wrong = comparison.map(Comparison::first_wrong).map(|entry| FirstWrong {
            cell: entry.cell,
            expected: &entry.expected,
            actual: entry.actual.as_deref().unwrap_or_default(),
        });
        let time = trial.map_or(self.coverage.time, |trial| trial.run.time);
        Summary {
            verdict: trial.map_or(Verdict::Accepted, |trial| trial.verdict),
            input: trial.map_or("", |trial| &trial.text),
            expected: trial.map_or("", |trial| &trial.expected.text),
            actual: trial.map_or(String::new(), |trial| match trial.run.ending {
                Ending::Flood => trial.actual.chars().take(FLOOD_KEPT).collect(),
                _ => trial.actual.clone(),
            }),
            condition: diagnosis
                .and_then(|one| one.condition.as_ref().filter(|one| one.separates()))
                .map(|one| word(&one.sentence())),
            first_wrong,
            causes: diagnosis
                .into_iter()
                .flat_map(Diagnosis::causes)
                .map(|cause| cause.to_string())
                .collect(),
            leads: self.lead_summaries(word),
            messages: self.fault(word).into_iter().chain(sentences.map(|one| word(&one))).collect(),
            seed: self.seed.to_string(),
            tests: self.coverage.inputs,
            seconds: time.as_secs_f64(),
            memory: trial.map_or(self.coverage.memory, |trial| trial.run.memory),
            saved: None,
            replay: None,
        }
    }

    /// What the runs show besides a cause, a sentence each.
    pub(super) fn clues(&self) -> impl Iterator<Item = Message> {
        self.failure.iter().flat_map(|failure| {
            let Diagnosis { condition, comparison, .. } = &failure.diagnosis;
            let found = condition.iter().map(Condition::sentence);
            failure.remarks().chain(found).chain(comparison.iter().map(Comparison::sentence))
        })
    }

    /// The causes, the clues and the leads, as lines for a picture of the failing case.
    pub fn captions(&self, word: &dyn Fn(&Message) -> String) -> Vec<String> {
        let diagnosis = self.failure.iter().map(|failure| &failure.diagnosis);
        let causes = diagnosis.clone().flat_map(|one| one.headings().zip(one.explanations()));
        let causes = causes.map(|(heading, sentence)| messages::captioned(heading, sentence));
        let mut lines: Vec<_> = causes.chain(self.clues()).map(|line| word(&line)).collect();
        lines.extend(diagnosis.flat_map(|one| &one.comparison).flat_map(|one| one.working.clone()));
        let leads = self
            .leads
            .iter()
            .map(|lead| messages::caption_of_lead(lead.line, &lead.quote, &lead.message));
        lines.extend(leads.map(|line| word(&line)));
        lines
    }

    /// What went wrong, on one line even where it quotes several.
    pub(super) fn fault(&self, word: &dyn Fn(&Message) -> String) -> Option<String> {
        let fault = faults::describe(&self.failure.as_ref()?.trial, &self.allowance)?;
        Some(word(&fault).replace('\n', "\\n"))
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = Message> {
        let (failure, coverage) = (self.failure.as_ref(), &self.coverage);
        let skipped = coverage.unaffordable;
        let notes = [
            failure.is_some_and(|failure| failure.unsteady).then(messages::program_is_unsteady),
            failure.is_some_and(|found| found.trial.run.ignored_input).then(messages::input_unread),
            coverage.declined.as_ref().filter(|_| failure.is_none()).map(messages::inputs_declined),
            coverage.rewrote_input.then(messages::input_rewritten),
            coverage.left_children.then(messages::program_left_processes),
            (failure.is_none() && skipped > 0).then(|| messages::costly_inputs_skipped(skipped)),
        ];
        notes.into_iter().flatten().chain(self.warnings.clone())
    }
}

impl Diagnosis {
    pub(super) fn explanations(&self) -> impl Iterator<Item = Message> {
        self.found.mistakes.iter().map(|mistake| causes::describe(mistake, &self.overflow))
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = Message> {
        self.found.mistakes.iter().enumerate().map(|(index, mistake)| {
            let cause = mistake.cause().to_string();
            match (index, self.found.together) {
                (0, _) => messages::likely_cause(cause),
                (_, true) => messages::further_cause(cause),
                (_, false) => messages::other_cause(cause),
            }
        })
    }
}
