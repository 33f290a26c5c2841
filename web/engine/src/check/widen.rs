//! Gives `long` and `size_t` the 64 bits that they have on a judge, and not WebAssembly's 32.

use latticewalk_stress::leads::{Token, tokens};
use latticewalk_stress::source::Edits;
use regex_lite::Regex;

const SPECIFIERS: [&str; 7] = ["long", "int", "double", "signed", "unsigned", "const", "volatile"];
/// The two types are declared in `toolchain/gcc.h`.
const NAMES: [(&str, &str); 22] = [
    ("size_t", "latticewalk_unsigned"),
    ("uintptr_t", "latticewalk_unsigned"),
    ("uint_fast16_t", "latticewalk_unsigned"),
    ("uint_fast32_t", "latticewalk_unsigned"),
    ("ssize_t", "latticewalk_signed"),
    ("ptrdiff_t", "latticewalk_signed"),
    ("intptr_t", "latticewalk_signed"),
    ("int_fast16_t", "latticewalk_signed"),
    ("int_fast32_t", "latticewalk_signed"),
    ("SIZE_MAX", "UINT64_MAX"),
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("to_ulong", "to_ullong"),
    ("labs", "llabs"),
    ("lround", "llround"),
    ("lrint", "llrint"),
];
const BUILT_IN: [&str; 5] = ["popcountl", "clzl", "ctzl", "ffsl", "parityl"];

/// Every line stays where it was.
pub fn widened(text: &str) -> String {
    let (tokens, mut edits) = (tokens(text.as_bytes()), Edits::default());
    let conversion = Regex::new(r"%%|(%[-+ #0-9.*]*)[lzt]([diuoxX])").ok();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "long" && is_lone_long(&tokens, at) {
            edits.insert(token.span.end, " long");
        } else if let Some((_, wide)) = NAMES.iter().find(|(name, _)| *name == token.text) {
            edits.replace(&token.span, *wide);
        } else if token.text.strip_prefix("__builtin_").is_some_and(|name| BUILT_IN.contains(&name))
        {
            edits.insert(token.span.end, "l");
        } else if let Some(suffix) = long_suffix(token.text) {
            edits.insert(token.span.start + suffix, &token.text[suffix..=suffix]);
        } else if let (Some(conversion), "\"") = (&conversion, token.text) {
            let wide = |found: &regex_lite::Captures| match found.get(1) {
                Some(opening) => format!("{}ll{}", opening.as_str(), &found[2]),
                None => found[0].to_owned(),
            };
            let literal = text.get(token.span.clone()).unwrap_or_default();
            edits.replace(&token.span, conversion.replace_all(literal, wide));
        }
    }
    String::from_utf8_lossy(&edits.apply(text.as_bytes())).into_owned()
}

fn is_lone_long(tokens: &[Token], at: usize) -> bool {
    let belongs = |token: &&Token| {
        SPECIFIERS.contains(&token.text)
            && token.in_directive == tokens[at].in_directive
            && (!token.in_directive || token.line == tokens[at].line)
    };
    let (before, after) = (
        tokens[..at].iter().rev().take_while(belongs),
        tokens[at + 1..].iter().take_while(belongs),
    );
    !before.chain(after).any(|token| ["long", "double"].contains(&token.text))
}

/// The place of the one `L` in an integer such as `1L` or `0xffUL`.
fn long_suffix(word: &str) -> Option<usize> {
    let is_real = word.contains('.') || word.contains(['e', 'E']) && !word.contains(['x', 'X']);
    let is_integer = word.starts_with(|first: char| first.is_ascii_digit()) && !is_real;
    word.find(['l', 'L']).filter(|&at| is_integer && word.rfind(['l', 'L']) == Some(at))
}
