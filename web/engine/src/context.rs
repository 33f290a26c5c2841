//! What every request needs: the reader's language, and a solver that fits a browser.

use latticewalk::{Language, Message, Solver};

/// A module has 4 GiB of addresses at most, and a phone gives it far less.
const MAX_MEMORY: u64 = 1 << 30;

pub struct Context {
    pub language: Language,
    pub solver: Solver,
}

impl Context {
    pub fn new(language: Language) -> Context {
        Context { language, solver: solver() }
    }

    /// Settings are the command's flags, since that is where they can be changed.
    pub fn word(&self, message: &Message) -> String {
        message.text_with(self.language, &|flag| format!("--{flag}"))
    }

    pub fn words<'a>(&self, messages: impl IntoIterator<Item = &'a Message>) -> Vec<String> {
        messages.into_iter().map(|message| self.word(message)).collect()
    }
}

/// What `make` gives in each language, for a reply that outlives a change of language.
pub fn bilingual<T: serde::Serialize>(make: impl Fn(&Context) -> T) -> serde_json::Value {
    let [en, zh] = [Language::English, Language::Chinese].map(|one| make(&Context::new(one)));
    serde_json::json!({ "en": en, "zh": zh })
}

/// A limit on work of our own would make the planner try what it otherwise refuses at once.
pub fn solver() -> Solver {
    Solver::new().max_memory(MAX_MEMORY)
}
