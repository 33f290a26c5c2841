//! Python, which needs only a look at its syntax.

use latticewalk_stress::Runtime;
use latticewalk_stress::source::{OUTLINE, Outline};

use super::job::{Built, Job, Recipe};
use crate::error::ProgramError;
use crate::messages;
use crate::tool::attempt;

pub(super) fn build(job: &Job) -> Result<Built, ProgramError> {
    // On Windows, `python3` is often only an advertisement for the store.
    let names = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
    let script = job.write("outline.py", OUTLINE.as_bytes())?;
    let made =
        attempt(names, job.scratch, |command| command.arg("-I").arg(&script).arg(job.source))?;
    let outline = String::from_utf8(made.required(job.scratch)?.run.output).unwrap_or_default();
    let Outline { is_idle, dropped, interpreter } = Outline::read(&outline);
    if is_idle {
        return Err(ProgramError::Refused(messages::source_only_defines(job.source.display())));
    }
    // Python looks for modules beside its script first, even for those of its own library.
    let source = if job.options.is_alone {
        job.write("the-program.py", job.text)?
    } else {
        job.whole_path()?
    };
    Ok(Built {
        runtime: Runtime::Script,
        name: source.display().to_string(),
        command: vec![interpreter.unwrap_or(names[0]).into(), "-B".into(), source.into()],
        notes: Vec::new(),
        objection: None,
        recipe: Recipe::Python(dropped),
    })
}
