//! The number types that a C or C++ source names.

use std::collections::HashSet;

use crate::leads::Token;

/// The name that a statement or directive defines, and the places of its meaning.
pub(super) fn alias_at(tokens: &[Token], at: usize) -> Option<(usize, std::ops::Range<usize>)> {
    let end = || Some(at + tokens[at..].iter().take(60).position(|token| token.text == ";")?);
    match tokens[at].text {
        "typedef" => end().map(|end| (end - 1, at + 1..(end - 1).max(at + 1))),
        "using" if tokens.get(at + 2)?.text == "=" => Some((at + 1, at + 3..end()?.max(at + 3))),
        "define" if tokens[at].in_directive => {
            let rest = tokens.get(at + 2..)?.iter();
            let length = rest.take_while(|token| token.in_directive && token.text != "#").count();
            Some((at + 1, at + 2..at + 2 + length))
        }
        _ => None,
    }
}

/// Whether it declares integers of 64 bits or more. A template's unused alias is none.
pub fn uses_wide_type(tokens: &[Token]) -> bool {
    let mut wide = HashSet::from(["int64_t", "uint64_t", "__int64", "__int128", "__int128_t"]);
    let mut at = 0;
    while at < tokens.len() {
        let is_wide = |at: usize| {
            let next = tokens.get(at + 1).map_or("", |token| token.text);
            let is_long = if cfg!(windows) { next == "long" } else { next != "double" };
            wide.contains(tokens[at].text) || tokens[at].text == "long" && is_long
        };
        match alias_at(tokens, at) {
            Some((name, meaning)) => {
                at = meaning.end.max(name + 1);
                if meaning.into_iter().any(is_wide) {
                    wide.insert(tokens[name].text);
                }
            }
            None if is_wide(at) => return true,
            None => at += 1,
        }
    }
    false
}

#[test]
fn a_wide_type_counts_only_where_it_is_used() {
    let rows = [
        ("long long f[9];", true),
        ("typedef long long ll; ll f[9];", true),
        ("#define int long long\nint f[9];", true),
        ("using ll = int64_t; using row = vector<ll>; row f;", true),
        ("typedef long long ll;\n#define LL long long\nint f[9]; // long long", false),
        ("long double f; char *s = \"long long\"; typedef", false),
    ];
    for (text, declares) in rows {
        assert_eq!(uses_wide_type(&crate::leads::tokens(text.as_bytes())), declares, "{text}");
    }
}
