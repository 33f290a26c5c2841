//! Finding a problem, and what is said of it beside its lesson.

use latticewalk_handout::statement;
use latticewalk_judge::{ProblemFile, Topic, catalogue};
use serde_json::{Value, json};

use crate::context::Context;
use crate::fault::Fault;

/// The easiest first, after the one that the query names. A query may be a topic too.
pub fn search(context: &Context, query: &str, topic: &str) -> Value {
    let query = latticewalk_text::repair(query.trim());
    let (named, meant) = (catalogue::resolve(&query), Topic::named(&query));
    let matching = Vec::from_iter(catalogue::search(&query).into_iter().map(|file| file.name));
    // People paste a judge's whole title or address, in which one word names the problem.
    let pasted = query.replace("力扣", "lc").replace("洛谷", " ");
    let mut words = pasted.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let in_pasted = || {
        catalogue::resolve(&pasted.replace(' ', "")).or_else(|| words.find_map(catalogue::resolve))
    };
    let named = if matching.is_empty() { named.or_else(in_pasted) } else { named };
    let is_on = |file: &ProblemFile, topic| file.description.topics.contains(&topic);
    let mut found = Vec::from_iter(catalogue::all().filter(|file| {
        let is_named = named == Some(&file.name) || matching.contains(&file.name);
        (is_named || meant.is_some_and(|topic| is_on(file, topic)))
            && Topic::named(topic).is_none_or(|topic| is_on(file, topic))
    }));
    found.sort_by_key(|file| (named != Some(&file.name), file.description.level));
    let topic = |topic: &Topic| [topic.name().to_owned(), topic.title(context.language)];
    json!({
        "problems": Vec::from_iter(found.iter().map(|file| listed(context, file))),
        "topics": Vec::from_iter(Topic::ALL.iter().map(topic)),
    })
}

fn listed(context: &Context, file: &ProblemFile) -> Value {
    let topics = file.description.topics.iter().map(|topic| topic.title(context.language));
    json!({
        "name": file.name,
        "title": file.description.title(context.language),
        "level": file.description.level,
        "topics": Vec::from_iter(topics),
        "source": file.source,
    })
}

pub fn about(context: &Context, file: &ProblemFile) -> Value {
    let text = file.description.statement(context.language);
    let text = if file.description.has_borrowed_statement { "" } else { text };
    let has_bounds = statement::names_every_number(text, file);
    let mut about = listed(context, file);
    about["statement"] = statement::paragraphs(text).into();
    about["bounds"] = Vec::from_iter(
        statement::bounds(file, context.language).into_iter().filter(|_| has_bounds),
    )
    .into();
    about["examples"] = file.examples.iter().map(|example| &*example.input).collect();
    about["method"] = file.signature.as_ref().map(|signature| &*signature.method).into();
    about
}

pub fn text(name: &str) -> Result<&'static str, Fault> {
    Ok(catalogue::text(name).ok_or_else(|| catalogue::unknown(name))?)
}
