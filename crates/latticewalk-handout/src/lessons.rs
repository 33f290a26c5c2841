//! The lessons that every front end shows: on a question, on a judge's case, and on a failure.

use latticewalk::internal::{Instance, Walkthrough};
use latticewalk::{Error, Integer, Language, Message, Question, Solver};
use latticewalk_draw::Lesson;
use latticewalk_judge::{Flaw, Model, ProblemFile};
use latticewalk_stress::Report;

messages! {
    drawn_program_prints(output) "The program prints: {output}"
        => "程序输出：{output}";
    drawn_program_finds_no_path() "The program finds no path."
        => "程序没有找到路径。";
    drawn_program_fails() "The program fails on this case."
        => "程序在这组数据上出错。";
    drawn_program_path() "The program's path"
        => "程序的路径";
}

/// A path that is picked by its place in the order is found from the counts, so those are the lesson.
pub fn of_problem(
    problem: &Instance,
    nth: Option<&Integer>,
    solver: &Solver,
    language: Language,
) -> Result<Lesson, Error> {
    let Some(position) = nth else {
        return Ok(Lesson::new(Walkthrough::new(problem, solver)?, language));
    };
    let paths = problem.paths(solver)?.nth(position)?.unwrap_or_default();
    Ok(of_problem(&problem.changed(|spec| spec.ask(Question::Count)), None, solver, language)?
        .pick(position, paths))
}

/// The lesson on one case of a judge's input.
pub fn of_case(
    file: &ProblemFile,
    model: &Model,
    solver: &Solver,
    language: Language,
) -> Result<Lesson, Error> {
    let lesson = of_problem(&model.instance, model.nth.as_ref(), solver, language)?;
    Ok(match file.description.title(language) {
        "" => lesson,
        title => lesson.title(title),
    })
}

/// The lesson on the case that a program failed, if it failed one, with the program's table and
/// path. `word` is as for [`Report::text`].
pub fn of_failure(
    file: &ProblemFile,
    report: &Report,
    solver: &Solver,
    language: Language,
    word: &dyn Fn(&Message) -> String,
) -> Option<Result<Lesson, Error>> {
    let failure = report.failure.as_ref()?;
    let (rejection, cases) = (failure.trial.rejection.as_ref(), &failure.trial.expected.cases);
    let case = rejection.and_then(|rejection| cases.get(rejection.case)).or(cases.last())?;
    let remark = word(&match rejection.map(|rejection| &rejection.flaw) {
        Some(Flaw::Differs { found, .. }) => drawn_program_prints(found),
        Some(Flaw::MissedPath) => drawn_program_finds_no_path(),
        _ => drawn_program_fails(),
    });
    Some(of_case(file, &case.model, solver, language).map(|lesson| {
        let remarks = [remark].into_iter().chain(report.captions(word));
        let mut lesson = remarks.fold(lesson, |lesson, line| lesson.remark(&line));
        if let Some(comparison) = &failure.diagnosis.comparison {
            lesson = lesson.compare(comparison.entries.clone());
        }
        if let Some(rejection) = rejection.filter(|rejection| !rejection.paths.is_empty()) {
            lesson = lesson.beside(&word(&drawn_program_path()), rejection.paths.clone());
        }
        lesson
    }))
}
