//! The report's sentences by their role, for a front end that lays them out itself.

use latticewalk::Message;

use super::{faults, messages};
use crate::{Diagnosis, Failure, Report, Verdict};

#[derive(Default)]
pub struct Sentences {
    /// What went wrong, or else what the program got through.
    pub outcome: Vec<Message>,
    /// A heading and an explanation for each cause.
    pub causes: Vec<(Message, Message)>,
    /// What speaks for the causes, or that none fits.
    pub evidence: Vec<Message>,
    pub clues: Vec<Message>,
    pub notes: Vec<Message>,
}

impl Report {
    pub fn sentences(&self) -> Sentences {
        let notes = self.notes().collect();
        let Some(failure) = &self.failure else {
            return Sentences { outcome: self.acceptance().into(), notes, ..Sentences::default() };
        };
        let (diagnosis, clues) = (&failure.diagnosis, Vec::from_iter(self.clues()));
        let mut evidence = diagnosis.evidence();
        evidence.extend(self.lack_of_cause(failure, !clues.is_empty()));
        Sentences {
            outcome: Vec::from_iter(faults::describe(&failure.trial, &self.allowance)),
            causes: diagnosis.headings().zip(diagnosis.explanations()).collect(),
            evidence,
            clues,
            notes,
        }
    }

    pub(super) fn acceptance(&self) -> [Message; 2] {
        let Report { seed, coverage, allowance, .. } = self;
        let elapsed = format!("{:.1}", coverage.elapsed.as_secs_f64());
        let time = format!("{:.3}", coverage.time.as_secs_f64());
        let memory =
            |used| messages::most_memory(faults::size(used), faults::size(allowance.memory));
        let memory = Vec::from_iter(coverage.memory.map(memory));
        [
            messages::verdict_accepted(coverage.inputs, elapsed, seed),
            messages::longest_run(time, allowance.time.as_secs_f64(), memory),
        ]
    }

    pub(super) fn lack_of_cause(&self, failure: &Failure, has_clues: bool) -> Option<Message> {
        let is_lacking = failure.diagnosis.found.mistakes.is_empty()
            && failure.trial.verdict == Verdict::WrongAnswer;
        is_lacking.then(|| match has_clues || !self.leads.is_empty() {
            false => messages::no_mistake_fits(),
            true => messages::no_mistake_fits_but_clues(),
        })
    }
}

impl Failure {
    /// The verdict, in a word or two.
    pub fn heading(&self) -> Message {
        match self.trial.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => messages::verdict_wrong_answer(),
            Verdict::TimeLimit => messages::verdict_time_limit(),
            Verdict::MemoryLimit => messages::verdict_memory_limit(),
            Verdict::Crash => messages::verdict_crash(),
            Verdict::BadFormat => messages::verdict_bad_format(),
        }
    }
}

impl Diagnosis {
    pub(super) fn evidence(&self) -> Vec<Message> {
        let found = &self.found;
        let others =
            (found.unexplained > 0).then(|| messages::cause_unexplained(found.unexplained));
        let all =
            [messages::cause_evidence(found.failing, found.passing)].into_iter().chain(others);
        all.filter(|_| !found.mistakes.is_empty()).collect()
    }
}
