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

/// The members of the C++ library that give a size.
const SIZES: [&str; 9] = [
    "size",
    "length",
    "find",
    "rfind",
    "find_first_of",
    "find_last_of",
    "find_first_not_of",
    "find_last_not_of",
    "npos",
];

/// Every line stays where it was.
pub fn widened(text: &str, is_cpp: bool) -> String {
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
        } else if let Some((first, last)) = size_at(&tokens, at).filter(|_| is_cpp) {
            edits.insert(tokens[first].span.start, " latticewalk_size(");
            edits.insert(tokens[last].span.end, ")");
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

/// The first and the last token of an expression such as `rows[i].size()`, whose member is at `at`.
fn size_at(tokens: &[Token], at: usize) -> Option<(usize, usize)> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let joins = |at: usize| [".", "->", "::"].contains(&text(at.wrapping_sub(1)));
    let partner = |places: &mut dyn Iterator<Item = usize>| {
        let mut depth = 0;
        places.map(|at| (at, text(at))).find_map(|(at, mark)| {
            depth += i32::from(["(", "["].contains(&mark)) - i32::from([")", "]"].contains(&mark));
            (depth == 0).then_some(at)
        })
    };
    let last = match (SIZES.contains(&text(at)) && joins(at), text(at), text(at + 1)) {
        (true, "npos", _) => at,
        (true, _, "(") if text(at - 1) != "::" => partner(&mut (at + 1..tokens.len()))?,
        _ => return None,
    };
    let is_operand = |at: usize| {
        let is_word = ["return", "else", "do", "case", "sizeof"].contains(&text(at));
        tokens.get(at).is_some_and(Token::is_name)
            && !is_word
            && text(at.wrapping_sub(1)) != "define"
    };
    let mut first = at;
    loop {
        let before = first.wrapping_sub(1);
        first = match text(first) {
            ")" | "]" => partner(&mut (0..=first).rev())?,
            "[" => first.checked_sub(1)?,
            "(" if is_operand(before) => before,
            _ if joins(first) => first.checked_sub(2)?,
            _ => break,
        };
    }
    // A call that is a statement, as of somebody's own `find`, may have no value.
    let is_statement =
        text(last + 1) == ";" && [";", "{", "}", "else"].contains(&text(first.wrapping_sub(1)));
    (!is_statement).then_some((first, last))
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
