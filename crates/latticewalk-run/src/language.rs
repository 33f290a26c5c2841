//! The languages that can be built, and what their words alone tell of a source.

use std::path::Path;

use latticewalk_stress::leads::tokens;
use latticewalk_stress::source::uses_wide_type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Go,
    Pascal,
    Java,
    Python,
}

/// Whether a file's name says that it is a source in a language that can be built.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        Some(match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "rs" => Language::Rust,
            "go" => Language::Go,
            "pas" | "pp" => Language::Pascal,
            "java" => Language::Java,
            "py" => Language::Python,
            _ => return None,
        })
    }

    /// Whether a source declares integers of 64 bits or more. A template's unused alias is none.
    pub fn declares_64_bits(self, text: &[u8]) -> bool {
        let tokens = tokens(text);
        let has = |words: &[&str]| {
            tokens
                .iter()
                .any(|token| words.iter().any(|word| token.text.eq_ignore_ascii_case(word)))
        };
        match self {
            Language::C | Language::Cpp => uses_wide_type(&tokens),
            Language::Rust => {
                has(&["i64", "u64", "i128", "u128"]) || has(&["usize"]) && !has(&["i32", "u32"])
            }
            Language::Go => has(&["int64", "uint64"]) || !has(&["int32", "uint32"]),
            Language::Pascal => has(&["int64", "qword", "uint64"]),
            Language::Java => has(&["long", "BigInteger"]),
            Language::Python => true,
        }
    }
}
