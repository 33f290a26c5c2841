//! What came of a test, as the page shows it.

use std::time::Duration;

use latticewalk::Message;
use latticewalk_draw::Show;
use latticewalk_handout::lessons;
use latticewalk_stress::{Lead, LeadKind, Report, RunError, Sentences, StressError, Verdict};
use serde_json::{Value, json};

use super::doubts::{Experience, doubt};
use super::messages::*;
use super::subject::{Language, Subject};
use crate::context::{Context, bilingual};
use crate::fault::Fault;

/// A compiler's own words, with the user's line if they are about one.
type Errors = Vec<(Option<usize>, String)>;

#[derive(Default)]
pub struct Outcome<'a> {
    /// Whether the browser could not tell. Otherwise, without a test, the source was not built.
    is_undecided: bool,
    reasons: Vec<Message>,
    errors: Errors,
    test: Option<(&'a Subject, Box<Report>)>,
    /// The input on which the browser could not tell, with its leads.
    obstacle: Option<Box<(String, Vec<Lead>)>>,
    fault: Option<Box<Fault>>,
}

impl<'a> Outcome<'a> {
    pub fn not_built(mut reasons: Vec<Message>, errors: Errors) -> Outcome<'a> {
        if errors
            .iter()
            .any(|(_, error)| ["U+FF", "U+30", "U+201"].iter().any(|code| error.contains(code)))
        {
            reasons = vec![source_has_wide_mark()];
        }
        Outcome { reasons, errors, ..Outcome::default() }
    }

    pub fn undecided(reason: Message, errors: Errors) -> Outcome<'a> {
        Outcome { is_undecided: true, ..Outcome::not_built(vec![reason], errors) }
    }

    pub fn refused(fault: Fault) -> Value {
        Outcome { fault: Some(Box::new(fault)), ..Outcome::default() }.json()
    }

    pub fn of_test(
        subject: &'a Subject,
        report: Result<Report, StressError>,
        experience: &Experience,
        limit: Duration,
        leads: Vec<Lead>,
    ) -> Outcome<'a> {
        let obstacle = experience
            .obstacle
            .as_ref()
            .map(|(input, _)| Box::new((String::from_utf8_lossy(input).into_owned(), leads)));
        match report {
            Ok(mut report) => {
                let doubt = doubt(subject, &report, experience, limit);
                let obstacle = obstacle.filter(|_| report.failure.is_none());
                // The doubt says it.
                report.coverage.declined.take_if(|_| obstacle.is_some());
                let (is_undecided, test) = (doubt.is_some(), Some((subject, Box::new(report))));
                Outcome {
                    is_undecided,
                    reasons: Vec::from_iter(doubt),
                    test,
                    obstacle,
                    ..Outcome::default()
                }
            }
            Err(StressError::Problem(error)) => {
                Outcome { fault: Some(Box::new(error.into())), ..Outcome::default() }
            }
            Err(StressError::Run(RunError::Failed(reason) | RunError::Inconclusive(reason))) => {
                Outcome { obstacle, ..Outcome::undecided(reason, Vec::new()) }
            }
            Err(StressError::Run(RunError::Stopped)) => {
                Outcome::undecided(interpreter_crashed(), Vec::new())
            }
        }
    }

    pub fn json(&self) -> Value {
        bilingual(|context| self.worded(context))
    }

    fn worded(&self, context: &Context) -> Value {
        if let Some(fault) = &self.fault {
            return json!({ "verdict": "refused", "fault": fault.json(context) });
        }
        let errors =
            self.errors.iter().map(|(line, message)| json!({ "line": line, "message": message }));
        let mut json = json!({
            "verdict": "not-built",
            "reasons": context.words(&self.reasons),
            "errors": Vec::from_iter(errors),
        });
        if let Some((subject, report)) = &self.test {
            self.add_test(&mut json, context, subject, report);
        }
        if let Some((input, found)) = self.obstacle.as_deref() {
            (json["input"], json["leads"]) = (input.as_str().into(), leads(context, found));
        }
        if self.is_undecided {
            json["verdict"] = "undecided".into();
        }
        json
    }

    fn add_test(&self, json: &mut Value, context: &Context, subject: &Subject, report: &Report) {
        let word = |message: &Message| context.word(message);
        let Sentences { outcome, causes, evidence, clues, mut notes } = report.sentences();
        let summary = report.summary(&word);
        (json["verdict"], json["seed"]) = (json!(summary.verdict), summary.seed.into());
        json["leads"] = leads(context, &report.leads);
        match &report.failure {
            None if self.is_undecided => {
                json["outcome"] = json!([word(&others_were_right(summary.tests))])
            }
            None => {
                json["outcome"] = context.words(&outcome).into();
                notes.push(browser_limits_differ());
            }
            Some(failure) => {
                (json["input"], json["expected"]) = (summary.input.into(), summary.expected.into());
                if failure.trial.verdict != Verdict::TimeLimit {
                    json["actual"] = summary.actual.into();
                }
                if !failure.trial.finished() {
                    json["stderr"] =
                        latticewalk_text::decode_output(&failure.trial.run.errors).into();
                }
                let lesson = lessons::of_failure(
                    &subject.file,
                    report,
                    &context.solver,
                    context.language,
                    &word,
                );
                json["figures"] = lesson
                    .and_then(Result::ok)
                    .map(|lesson| lesson.showing(Show::All).figures())
                    .into();
                // What was found is no accusation while it may be the browser's doing.
                if !self.is_undecided {
                    json["heading"] = word(&failure.heading()).into();
                    json["outcome"] = context.words(&outcome).into();
                    json["causes"] = summary.causes.into();
                    json["explanations"] = causes
                        .iter()
                        .map(|(heading, text)| json!([word(heading), word(text)]))
                        .collect();
                    (json["evidence"], json["clues"]) =
                        (context.words(&evidence).into(), context.words(&clues).into());
                    json["working"] = failure
                        .diagnosis
                        .comparison
                        .iter()
                        .flat_map(|one| one.working.clone())
                        .collect();
                    let is_undefined = |lead: &Lead| {
                        matches!(lead.kind, LeadKind::Index | LeadKind::Uninitialised)
                    };
                    let may_differ = subject.language != Language::Python
                        && report.leads.iter().any(is_undefined);
                    notes.extend(may_differ.then(luck_may_differ));
                }
            }
        }
        let mut notes = Vec::from_iter(notes.iter().map(|note| Value::from(word(note))));
        let built = &subject.built.notes[latticewalk::say!(context.language, "en", "zh")];
        notes.extend(built.as_array().into_iter().flatten().cloned());
        json["notes"] = notes.into();
    }
}

fn leads(context: &Context, leads: &[Lead]) -> Value {
    let lead = |Lead { kind, line, quote, message }: &Lead| json!({ "kind": kind, "line": line, "quote": quote, "message": context.word(message) });
    leads.iter().map(lead).collect()
}
