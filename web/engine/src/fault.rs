//! Why a request has no answer, and where in the user's text the reason lies.

use std::ops::Range;

use latticewalk::{ErrorKind, Message};
use latticewalk_judge::Error;
use serde_json::{Value, json};

use crate::context::Context;

pub struct Fault {
    error: Box<Error>,
    /// The text that the error points into, unless that is a problem file.
    input: Option<String>,
}

impl Fault {
    pub fn invalid(message: Message) -> Fault {
        Error::invalid(message).into()
    }

    pub fn in_input(error: Error, input: &str) -> Fault {
        Fault { error: Box::new(error), input: Some(input.to_owned()) }
    }

    pub fn json(&self, context: &Context) -> Value {
        let Error { kind, message, help, span, file } = &*self.error;
        let text = match file {
            // A file that extends another may be refused for a line of the catalogue's.
            Some(file) => file.name.ends_with(".toml").then_some(("file", &file.text)),
            None => self.input.as_ref().map(|input| ("input", input)),
        };
        json!({
            "message": context.word(message),
            "help": help.as_ref().map(|help| context.word(help)),
            "tooLarge": *kind == ErrorKind::TooLarge,
            "place": text.zip(span.clone()).map(|((within, text), span)| place(within, text, span)),
        })
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault { error: Box::new(error), input: None }
    }
}

/// Lines and columns survive the repair of full-width characters, and bytes do not.
fn place(within: &str, text: &str, span: Range<usize>) -> Value {
    // What is missing at the end is shown after the last thing that is there.
    let start = span.start.min(text.trim_end().len());
    let before = text.get(..start).unwrap_or_default();
    let length = |text: &str| text.encode_utf16().count();
    json!({
        "within": within,
        "line": latticewalk_text::line_of(text, before.len()),
        "column": length(before.rsplit('\n').next().unwrap_or_default()),
        "length": length(text.get(span).unwrap_or_default()),
    })
}
