//! Lets `printf` be as forgiving as on a judge.
//!
//! There each argument has a register of its own, so `%d` prints a small `long long`, and `%llu` a
//! size. WebAssembly packs them, and one of the wrong width spoils all that follow.

use latticewalk_stress::leads::{Token, closing, tokens};
use latticewalk_stress::source::Edits;
use regex_lite::Regex;

/// Each function, and the place of its format among the arguments.
const PRINTERS: [(&str, usize); 4] =
    [("printf", 0), ("fprintf", 1), ("sprintf", 1), ("snprintf", 2)];

/// Puts a macro of `toolchain/options.ts` around each argument that is printed as an integer.
pub fn with_registers(text: &str) -> String {
    let (tokens, mut edits) = (tokens(text.as_bytes()), Edits::default());
    let Ok(conversion) = Regex::new(r"%%|%[-+ #0-9.*]*([hlLzjt]*)([a-zA-Z])") else {
        return text.to_owned();
    };
    for (at, token) in tokens.iter().enumerate() {
        let Some(&(_, place)) = PRINTERS.iter().find(|(name, _)| *name == token.text) else {
            continue;
        };
        let arguments = arguments(&tokens, at + 1);
        let Some(([format], values)) = arguments
            .get(place..)
            .and_then(|rest| rest.split_first())
            .map(|(format, values)| (*format, values))
        else {
            continue;
        };
        let format = text.get(format.span.clone()).unwrap_or_default();
        let conversions =
            Vec::from_iter(conversion.captures_iter(format).filter(|found| &found[0] != "%%"));
        // A `*`, a macro or a template's commas make the two disagree.
        for (found, value) in
            conversions.iter().zip(values).filter(|_| conversions.len() == values.len())
        {
            if let ([first, ..], [.., last], true) = (*value, *value, "diuoxXc".contains(&found[2]))
                && first.text != "__VA_ARGS__"
            {
                let is_wide = ["ll", "j"].contains(&&found[1]);
                edits.insert(
                    first.span.start,
                    if is_wide { "LATTICEWALK_WIDE(" } else { "LATTICEWALK_NARROW(" },
                );
                edits.insert(last.span.end, ")");
            }
        }
    }
    String::from_utf8_lossy(&edits.apply(text.as_bytes())).into_owned()
}

/// Those of the call whose bracket is at `open`.
fn arguments<'a>(tokens: &'a [Token<'a>], open: usize) -> Vec<&'a [Token<'a>]> {
    let is_call = tokens.get(open).is_some_and(|token| token.text == "(" && !token.in_directive);
    let Some(close) = closing(tokens, open).filter(|_| is_call) else { return Vec::new() };
    let mut depth = 0;
    let parts = tokens[open + 1..close].split(|token| {
        depth += i32::from(["(", "[", "{"].contains(&token.text));
        depth -= i32::from([")", "]", "}"].contains(&token.text));
        depth == 0 && token.text == ","
    });
    parts.collect()
}
