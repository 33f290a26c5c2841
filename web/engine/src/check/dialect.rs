//! Makes Clang take what GCC, which judges use, takes.

use latticewalk::Message;
use latticewalk_stress::leads::{Token, closing, tokens};
use latticewalk_stress::source::{Edits, repair};

use super::messages::{
    built_with_constant_order, built_with_library_name_changed, built_with_type_added,
};

/// Names that the library has had in every standard. Beside `bits/stdc++.h`, GCC refuses them too.
const OLD_NAMES: &str = "count max min left right map set list queue stack vector string pair swap sort \
    find fill copy search distance advance plus minus less greater equal reverse unique merge remove \
    replace rotate fixed hex dec oct ws ends real norm arg deque time index abs pow log exp div round";

/// One error of a compiler.
pub struct Complaint<'a> {
    /// The line and the byte in it, from 1, if it is about the user's file.
    pub place: Option<(usize, usize)>,
    /// Whether it arose in a header or in the linker, whatever line led to it.
    pub is_in_tools: bool,
    pub text: &'a str,
}

/// An error within a header is put on the user's line that led to it.
pub fn complaints<'a>(words: &'a str, name: &str) -> Vec<Complaint<'a>> {
    let place = |line: &str| {
        let mut numbers = line.strip_prefix(name)?.strip_prefix(':')?.split(':').map(str::parse);
        numbers.next()?.ok().zip(numbers.next()?.ok())
    };
    let mut complaints: Vec<Complaint> = Vec::new();
    for line in words.lines() {
        match (line.split_once("error: "), complaints.last_mut()) {
            (Some((_, text)), _) => {
                let is_in_tools = place(line).is_none() && !line.starts_with("<driver>");
                complaints.push(Complaint { place: place(line), is_in_tools, text });
            }
            (None, Some(last)) if line.contains(": note: ") => {
                last.place = last.place.or(place(line))
            }
            _ => {}
        }
    }
    complaints
}

/// The text with every known cure for these errors, and what its author should know of them.
pub fn cured(text: &str, words: &str, name: &str) -> (String, Vec<Message>) {
    let has_everything = text.contains("stdc++.h");
    // The command has a cure of its own for the names of `math.h`.
    let repaired =
        repair(text.as_bytes(), if has_everything || text.contains("math") { words } else { "" });
    if !repaired.notes.is_empty() && !repaired.has_untyped_names {
        return (String::from_utf8_lossy(&repaired.text).into_owned(), repaired.notes);
    }
    let is_curable = |name: &&str| !has_everything || !OLD_NAMES.split(' ').any(|old| old == *name);
    let (tokens, mut edits, mut notes) = (tokens(text.as_bytes()), Edits::default(), Vec::new());
    let starts =
        Vec::from_iter([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)));
    let mut renamed = Vec::new();
    let complaints = complaints(words, name);
    if complaints.iter().any(|one| one.is_in_tools && one.text.starts_with("invalid operands")) {
        notes.extend(make_order_constant(&tokens, &mut edits).then(built_with_constant_order));
    }
    for Complaint { place, text: said, .. } in complaints {
        let offset = place.and_then(|(line, byte)| {
            Some(starts.get(line.checked_sub(1)?)? + byte.checked_sub(1)?)
        });
        let Some(at) = tokens.iter().position(|token| Some(token.span.start) == offset) else {
            continue;
        };
        if said.contains("type specifier is required") {
            // `int` may be a macro.
            edits.insert(tokens[at].span.start, "signed ");
            notes.push(built_with_type_added(tokens[at].text));
        } else if said.contains("variable-sized object may not be initialized") {
            clear_afterwards(&tokens, at, &mut edits);
        } else if let Some(name) =
            clashing_name(said).filter(|name| is_curable(name) && !renamed.contains(name))
        {
            rename(&tokens, name, &mut edits);
            notes.push(built_with_library_name_changed(name));
            renamed.push(name);
        }
    }
    (String::from_utf8_lossy(&edits.apply(text.as_bytes())).into_owned(), notes)
}

/// Our header has the whole library in its newest form, and so more names than a judge may see.
fn clashing_name(said: &str) -> Option<&str> {
    let clashes = said.starts_with("reference to '") && said.ends_with("' is ambiguous")
        || said.starts_with("redefinition of '") && said.contains("different kind");
    said.split('\'').nth(1).filter(|_| clashes)
}

/// A header's name, a member function and a qualified name are the library's.
fn rename(tokens: &[Token], name: &str, edits: &mut Edits) {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == name) {
        let (before, earlier) = (text(at.wrapping_sub(1)), text(at.wrapping_sub(2)));
        let is_method = [".", "->"].contains(&before) && text(at + 1) == "(";
        if !is_method && earlier != "include" && (earlier, before) != ("std", "::") {
            edits.insert(token.span.end, "_renamed");
        }
    }
}

/// GCC's `sort` takes an `operator<` that lacks a `const`. Whether there was one.
fn make_order_constant(tokens: &[Token], edits: &mut Edits) -> bool {
    let mut places = Vec::new();
    for at in (0..tokens.len()).filter(|&at| tokens[at].text == "operator") {
        let is_order = tokens.get(at + 1).is_some_and(|token| token.text == "<");
        let Some(close) = closing(tokens, at + 2).filter(|&close| is_order && close > at + 3)
        else {
            continue;
        };
        let parameters = Vec::from_iter(tokens[at + 3..close].split(|token| token.text == ","));
        let has = |parameter: &[Token], text| parameter.iter().any(|token| token.text == text);
        let changeable = parameters.iter().filter(|one| has(one, "&") && !has(one, "const"));
        places.extend(changeable.map(|parameter| parameter[0].span.start));
        let is_member =
            parameters.len() == 1 && tokens.get(close + 1).is_some_and(|token| token.text == "{");
        places.extend(is_member.then_some(tokens[close].span.end));
    }
    places.iter().for_each(|&place| edits.insert(place, " const "));
    !places.is_empty()
}

/// In place of `int a[n] = {0};`, where `size` is the place of `n`.
fn clear_afterwards(tokens: &[Token], size: usize, edits: &mut Edits) -> Option<()> {
    let next = |from: usize, text: &str| (from..tokens.len()).find(|&at| tokens[at].text == text);
    let open = next(size + 1, "{")?;
    let mut depth = 0;
    let name = tokens[..open].iter().rposition(|token| {
        depth += i32::from(token.text == "]") - i32::from(token.text == "[");
        depth == 0 && token.is_name()
    })?;
    let close = closing(tokens, open)?;
    let value = &tokens[open - usize::from(tokens[open - 1].text == "=")..=close];
    let zeros = ["=", "{", "}", ",", "0", "0LL", "0ll", "false"];
    value.iter().all(|token| zeros.contains(&token.text)).then_some(())?;
    // Given a first entry, GCC leaves the rest of the first row as it finds it.
    let has_rows =
        tokens[name..open].windows(2).any(|pair| pair[0].text == "]" && pair[1].text == "[");
    let skipped = u8::from(has_rows && close > open + 1);
    let name = tokens[name].text;
    let clearing = format!(
        " __builtin_memset({name} + {skipped}, 0, sizeof {name} - {skipped} * sizeof *{name});"
    );
    edits.insert(tokens[next(close, ";")?].span.end, clearing);
    value.iter().for_each(|token| edits.replace(&token.span, ""));
    Some(())
}
