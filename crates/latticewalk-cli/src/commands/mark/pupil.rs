//! One pupil's program, built and marked, and a class of them on all cores.

use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use latticewalk::Message;
use latticewalk_run::{Program, ProgramError, SystemClock};
use latticewalk_stress::{Exam, Marks, RunError, Score, Settings, StressError};

use super::class::{Entry, Work, readable};
use super::messages;
use crate::failure::Failure;
use crate::{progress, terminal};

/// The solver gets as much stack on each thread as on the first.
const STACK: usize = 16 << 20;

pub enum Outcome {
    Marked(Box<Marks>),
    /// With the compiler's words, if it spoke.
    NotBuilt(Option<Message>),
    NoProgram,
    Ambiguous,
    /// This machine failed, and not the pupil.
    NotMarked,
}

pub struct Pupil<'a> {
    pub entry: &'a Entry,
    pub outcome: Outcome,
    /// What else the teacher should know.
    pub notes: Vec<Message>,
}

impl Pupil<'_> {
    pub fn marks(&self) -> Option<&Marks> {
        if let Outcome::Marked(marks) = &self.outcome { Some(marks) } else { None }
    }

    /// The source, from the class's folder.
    pub fn file(&self) -> Option<String> {
        if let Work::Source(path) = &self.entry.work { Some(readable(path)) } else { None }
    }

    /// `None` if it is not known.
    pub fn score(&self) -> Option<Score> {
        match self.outcome {
            Outcome::NotMarked => None,
            _ => Some(self.marks().map_or(Score::default(), Marks::score)),
        }
    }

    /// In English, this is the verdict's name in JSON too.
    pub fn verdict(&self) -> Message {
        match &self.outcome {
            Outcome::Marked(marks) => marks.verdict().label(),
            Outcome::NotBuilt(_) => messages::label_compile_error(),
            Outcome::NoProgram => messages::label_no_program(),
            Outcome::Ambiguous => messages::label_ambiguous(),
            Outcome::NotMarked => messages::label_not_marked(),
        }
    }

    pub fn causes(&self) -> Vec<String> {
        self.marks().into_iter().flat_map(Marks::causes).map(|cause| cause.to_string()).collect()
    }

    pub fn worded_notes(&self) -> Vec<String> {
        self.notes.iter().map(terminal::word).collect()
    }
}

pub struct Marker<'a> {
    pub folder: &'a Path,
    pub exam: &'a Exam,
    pub settings: &'a Settings,
    pub build: &'a (dyn Fn(&Path) -> Result<Program, ProgramError> + Sync),
}

impl Marker<'_> {
    /// Marks `jobs` programs at a time. Only Ctrl-C stops it.
    pub fn mark_all<'a>(
        &self,
        entries: &'a [Entry],
        jobs: NonZero<usize>,
    ) -> Result<Vec<Pupil<'a>>, Failure> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let show = |done: usize| {
            let label = terminal::word(&messages::marking_progress(done, entries.len()));
            progress::show(&label, done as u64, Some(entries.len() as u64));
        };
        let work = || {
            let mut pupils = Vec::new();
            while let Some(entry) = entries.get(next.fetch_add(1, Ordering::Relaxed)) {
                pupils.push(self.mark(entry)?);
                show(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok::<_, RunError>(pupils)
        };
        show(0);
        let shares = thread::scope(|scope| {
            // Where the system gives no more threads, the others do their work.
            let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..jobs.get().min(entries.len())).filter_map(start).collect();
            let own = work();
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).collect::<Result<Vec<_>, _>>()
        })?;
        let mut pupils: Vec<_> = shares.into_iter().flatten().collect();
        pupils.sort_by_key(|pupil| &pupil.entry.name);
        Ok(pupils)
    }

    fn mark<'a>(&self, entry: &'a Entry) -> Result<Pupil<'a>, RunError> {
        let mut notes = Vec::from_iter(entry.remark.clone());
        let outcome = match &entry.work {
            Work::Nothing => Outcome::NoProgram,
            Work::Ambiguous => Outcome::Ambiguous,
            Work::Unreadable => Outcome::NotMarked,
            Work::Source(path) => match self.try_source(&self.folder.join(path), &mut notes) {
                Err(RunError::Failed(reason) | RunError::Inconclusive(reason)) => {
                    notes.push(reason);
                    Outcome::NotMarked
                }
                outcome => outcome?,
            },
        };
        Ok(Pupil { entry, outcome, notes })
    }

    fn try_source(&self, path: &Path, notes: &mut Vec<Message>) -> Result<Outcome, RunError> {
        let mut program = match (self.build)(path) {
            Err(ProgramError::Compiler(words)) => return Ok(Outcome::NotBuilt(Some(words))),
            Err(ProgramError::Refused(reason)) => {
                notes.push(reason);
                return Ok(Outcome::NotBuilt(None));
            }
            built => built?,
        };
        match self.exam.mark(&mut program, &SystemClock, self.settings) {
            Ok(marks) => {
                notes.extend(marks.notes.iter().cloned());
                Ok(Outcome::Marked(Box::new(marks)))
            }
            Err(StressError::Run(error)) => Err(error),
            Err(StressError::Problem(error)) => Err(RunError::Failed(error.message.clone())),
        }
    }
}
