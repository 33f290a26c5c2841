//! What the playground asks of latticewalk. Requests and replies are JSON, and `src/engine/types.ts`
//! describes them.

mod catalogue;
mod check;
mod context;
mod documents;
mod fault;
mod lesson;
mod problem;
mod samples;
mod variant;

use latticewalk::Language;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::context::Context;
use crate::fault::Fault;
use crate::problem::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Problems { query: String, topic: String },
    CatalogueFile { name: String },
    About { problem: Problem },
    Lesson { problem: Problem, input: String, case: usize, edit: Option<lesson::Edit> },
    Generate { problem: Problem, seed: u64 },
    Picture { problem: Problem, input: String, case: usize, form: documents::Form },
    Solution { problem: Problem, python: bool },
    Handout { problem: Problem, python: bool },
    Pack { problem: Problem, judge: String },
    Samples { problem: Problem },
    Verify { problem: Problem, input: String, output: String },
    Variant { variant: variant::Variant, input: String, size: Option<[usize; 2]> },
    Decode {},
}

/// A reply, with the file that goes with it if there is one.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub json: String,
    pub bytes: Vec<u8>,
}

/// The reply's JSON has either `value` or `fault`. `bytes` is a file that goes with the request.
#[wasm_bindgen]
pub fn ask(request: &str, mut bytes: Vec<u8>, is_chinese: bool) -> Result<Reply, String> {
    let context = Context::new(if is_chinese { Language::Chinese } else { Language::English });
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    let json = match answer(&context, request, &mut bytes) {
        Ok(value) => json!({ "value": value }),
        Err(fault) => json!({ "fault": fault.json(&context) }),
    };
    Ok(Reply { json: json.to_string(), bytes })
}

fn answer(context: &Context, request: Request, bytes: &mut Vec<u8>) -> Result<Value, Fault> {
    Ok(match request {
        Request::Problems { query, topic } => catalogue::search(context, &query, &topic),
        Request::CatalogueFile { name } => catalogue::text(&name)?.into(),
        Request::About { problem } => catalogue::about(context, &problem.load()?),
        Request::Lesson { problem, input, case, edit } => {
            lesson::lesson(context, &problem.load()?, &input, case, edit)?
        }
        Request::Generate { problem, seed } => samples::small(&problem.load()?, seed)?.into(),
        Request::Picture { problem, input, case, form } => {
            documents::picture(context, &problem.load()?, &input, case, form)?.into()
        }
        Request::Solution { problem, python } => {
            documents::solution(context, &problem.load()?, python)?.into()
        }
        Request::Handout { problem, python } => {
            documents::handout(context, &problem.load()?, python).into()
        }
        Request::Pack { problem, judge } => {
            documents::pack(context, &problem.load()?, &judge, bytes)?
        }
        Request::Samples { problem } => samples::samples(&problem.load()?).into(),
        Request::Verify { problem, input, output } => {
            samples::verify(context, &problem.load()?, &input, &output)?
        }
        Request::Variant { variant, input, size } => variant.realise(&input, size)?,
        Request::Decode {} => latticewalk_text::decode(&std::mem::take(bytes), None)?.text.into(),
    })
}
