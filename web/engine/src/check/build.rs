//! Builds C and C++, first as a judge would and then with checks.

use latticewalk::Message;
use latticewalk_stress::leads::tokens;
use latticewalk_stress::source::{
    CHECKS, Repaired, WARNINGS, repair, with_fills, without_line_marks,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::dialect::{Complaint, complaints, cured};
use super::messages;
use super::printing::with_registers;
use super::report::Outcome;
use super::subject::{Built, Language, Subject};
use super::widen::widened;
use crate::context::bilingual;

/// One error can hide another, so cures are tried this many times.
const MOST_ROUNDS: usize = 4;
/// The headers of C, which cost far less than loading the whole C++ library.
const C_HEADERS: [&str; 11] = [
    "cstdio", "cstdlib", "cstring", "cctype", "climits", "cstdint", "ctime", "cassert", "stdio",
    "string", "stdlib",
];
/// What a judge has and this compiler lacks shows in errors with these words.
const OUR_LACKS: &str = "file not found|undefined symbol|WASI|asm|array is too large|'_Find_|'__|\
    variable-sized object|variable length array|constant expression|\
    'fork'|'setsid'|'mmap'|'setrlimit'|'rlimit'|'thread'|'mutex'|'regex'|'any'|'print'|'println'";

#[wasm_bindgen]
extern "C" {
    pub type Compiler;
    /// Compiles and links, and keeps the module. `job` is a `Job` of `src/check/clang.ts`.
    #[wasm_bindgen(method)]
    fn compile(this: &Compiler, job: &str) -> Compiled;

    type Compiled;
    #[wasm_bindgen(method, getter)]
    fn succeeded(this: &Compiled) -> bool;
    #[wasm_bindgen(method, getter)]
    fn words(this: &Compiled) -> String;
}

struct Builder<'a> {
    subject: &'a Subject,
    compiler: &'a Compiler,
}

/// Gives `built`, or else the `report` that says why not.
#[wasm_bindgen]
pub fn build(submission: &str, compiler: &Compiler) -> String {
    let built = Subject::new(submission).map_err(Outcome::refused);
    match built.and_then(|subject| Builder { subject: &subject, compiler }.build()) {
        Ok(built) => json!({ "built": built }),
        Err(report) => json!({ "report": report }),
    }
    .to_string()
}

/// Builds with checks what has been built without. It gives the compiler's words and whether unset
/// variables are filled, or `null`.
#[wasm_bindgen(js_name = buildChecked)]
pub fn build_checked(submission: &str, compiler: &Compiler) -> String {
    let built = Subject::new(submission).ok().and_then(|subject| {
        let (builder, plain) = (Builder { subject: &subject, compiler }, &subject.built.text);
        let (filled, sites) = with_fills(plain.as_bytes());
        let attempt = |text: &str, is_filled: bool| {
            let warnings = builder.compile(text, true).ok()?;
            Some(json!({ "warnings": warnings, "isFilled": is_filled }))
        };
        // Macros can make a declaration of what is none.
        attempt(&String::from_utf8_lossy(&filled), true)
            .or_else(|| sites.first().and_then(|_| attempt(plain, false)))
    });
    json!(built).to_string()
}

impl Builder<'_> {
    fn build(&self) -> Result<Built, Value> {
        let Subject { text, driver, .. } = self.subject;
        if driver.is_none() && !tokens(text.as_bytes()).iter().any(|token| token.text == "main") {
            return Err(Outcome::not_built(vec![messages::program_lacks_main()], Vec::new()).json());
        }
        let plain = String::from_utf8_lossy(&without_line_marks(text.as_bytes())).into_owned();
        let wide = widened(&plain, self.subject.language == Language::Cpp);
        let (attempt, is_narrow) = match self.with_cures(&wide) {
            Err(_) if wide != plain => (self.with_cures(&plain), true),
            attempt => (attempt, false),
        };
        let (text, notes) = attempt.map_err(|(text, words)| self.refusal(&text, &words))?;
        Ok(Built { text, is_narrow, notes: bilingual(|context| context.words(&notes)) })
    }

    /// An error is the last text and what the compiler said of it, since the first words may be of
    /// faults that are ours.
    fn with_cures(&self, text: &str) -> Result<(String, Vec<Message>), (String, String)> {
        let Repaired { text, mut notes, .. } = repair(with_registers(text).as_bytes(), "");
        let (mut text, mut rounds) = (String::from_utf8_lossy(&text).into_owned(), 0);
        while let Err(words) = self.compile(&text, false) {
            let (next, more) = cured(&text, &words, self.subject.name());
            if next == text || rounds == MOST_ROUNDS {
                return Err((text, words));
            }
            (text, rounds) = (next, rounds + 1);
            notes.extend(more);
        }
        Ok((text, notes))
    }

    fn compile(&self, text: &str, has_checks: bool) -> Result<String, String> {
        let Subject { language, driver, file, .. } = self.subject;
        let name = self.subject.name();
        let whole =
            driver.as_ref().map_or_else(|| text.to_owned(), |driver| driver.cpp(text, name));
        let checks = [CHECKS].into_iter().chain(WARNINGS.split_whitespace());
        let job = json!({
            "name": name,
            "needsLibrary": *language == Language::Cpp && needs_library(&whole),
            "text": whole,
            "checks": has_checks.then(|| Vec::from_iter(checks)),
            "stack": file.memory_limit.clamp(8 << 20, 1 << 30) & !0xffff,
        });
        let compiled = self.compiler.compile(&job.to_string());
        if compiled.succeeded() { Ok(compiled.words()) } else { Err(compiled.words()) }
    }

    fn refusal(&self, text: &str, words: &str) -> Value {
        let complaints = complaints(words, self.subject.name());
        // Two libraries ask different things of a user's types, such as a `const` on `operator<`.
        let was_renamed =
            |name: &str| name.ends_with("_renamed") || text.contains(&format!(" {name}_renamed"));
        let may_be_ours = |complaint: &Complaint| {
            complaint.text.split('\'').nth(1).is_some_and(was_renamed)
                || complaint.is_in_tools
                || OUR_LACKS.split('|').any(|lack| complaint.text.contains(lack))
        };
        // Later errors often only follow from the first.
        let is_ours = complaints.first().is_none_or(may_be_ours)
            || words.contains("previous implicit declaration");
        let errors = complaints
            .iter()
            .map(|one| (one.place.map(|(line, _)| line), one.text.replace("_renamed", "")));
        match is_ours {
            true => Outcome::undecided(messages::compiler_may_lack(), errors.collect()),
            false => Outcome::not_built(vec![messages::compiler_is_clang()], errors.collect()),
        }
        .json()
    }
}

fn needs_library(text: &str) -> bool {
    let tokens = tokens(text.as_bytes());
    tokens.windows(4).filter(|run| run[0].text == "include" && run[0].in_directive).any(|run| {
        let is_of_c =
            C_HEADERS.contains(&run[2].text) && (run[2].text != "string" || run[3].text == ".");
        !is_of_c
    })
}
