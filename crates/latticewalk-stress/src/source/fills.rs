//! Makes a copy of a C or C++ source in which we choose what each unset variable starts with.
//!
//! A program that does the same whatever they hold does not rely on them. Where it does otherwise,
//! filling fewer and fewer finds the one that matters. That needs nothing of the compiler, and it
//! sees local arrays and allocated memory, of which compilers seldom warn.

use std::collections::HashSet;

use super::edits::Edits;
use super::types::alias_at;
use crate::leads::{Token, closing, functions, tokens};

/// The header that comes before the copy.
pub const PRELUDE: &str = include_str!("prelude.h");
/// The C source that is linked with it.
pub const SUPPORT: &str = include_str!("support.c");

const NUMBERS: &str = "int long short char bool _Bool signed unsigned float double size_t \
                       __int128 int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t";

/// A place where memory comes without a value.
#[derive(Debug, PartialEq)]
pub struct Site {
    pub line: usize,
    /// `None` for `new` and `malloc`.
    pub name: Option<String>,
    pub is_array: bool,
}

/// The copy, whose calls `prelude.h` declares, and its sites in the order of their numbers.
pub fn with_fills(text: &[u8]) -> (Vec<u8>, Vec<Site>) {
    let mut tokens = tokens(text);
    let (numbers, records) = types(&tokens);
    tokens.retain(|token| !token.in_directive);
    let (edits, sites) = (Edits::default(), Vec::new());
    let mut filler = Filler { tokens: &tokens, numbers, records, edits, sites };
    functions(&tokens).into_iter().for_each(|function| filler.walk(function.body));
    (filler.edits.apply(text), filler.sites)
}

/// The words that name number types, and the names of structures.
fn types<'a>(tokens: &[Token<'a>]) -> (HashSet<&'a str>, HashSet<&'a str>) {
    let mut numbers: HashSet<&str> = NUMBERS.split_whitespace().collect();
    let mut records = HashSet::new();
    for at in 0..tokens.len() {
        if let Some((name, meaning)) =
            alias_at(tokens, at).filter(|(_, meaning)| !meaning.is_empty())
            && tokens[meaning].iter().all(|token| numbers.contains(token.text))
        {
            numbers.insert(tokens[name].text);
        } else if let [first, name, open, ..] = &tokens[at..]
            && (first.text, open.text) == ("struct", "{")
        {
            records.insert(name.text);
        }
    }
    (numbers, records)
}

struct Filler<'a> {
    tokens: &'a [Token<'a>],
    numbers: HashSet<&'a str>,
    records: HashSet<&'a str>,
    edits: Edits,
    sites: Vec<Site>,
}

impl<'a> Filler<'a> {
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn add_site(&mut self, at: usize, name: Option<&str>) -> usize {
        let is_array = name.is_none() || self.text(at + 1) == "[";
        self.sites.push(Site {
            line: self.tokens[at].line,
            name: name.map(str::to_owned),
            is_array,
        });
        self.sites.len() - 1
    }

    fn walk(&mut self, body: std::ops::Range<usize>) {
        // For each open bracket, whether it holds statements, unlike a structure or a list.
        let mut holds_statements = Vec::new();
        for at in body {
            let before = self.text(at - 1);
            let begins_statement =
                holds_statements.last() == Some(&true) && ["{", "}", ";"].contains(&before);
            match self.text(at) {
                "{" => holds_statements.push(
                    begins_statement || [")", "const", "else", "do", "try", ":"].contains(&before),
                ),
                "(" | "[" => holds_statements.push(false),
                "}" | ")" | "]" => drop(holds_statements.pop()),
                "new" => self.allocation(at),
                "malloc" if self.text(at + 1) == "(" && !["::", ".", "->"].contains(&before) => {
                    let site = self.add_site(at, None);
                    self.edits.replace(&self.tokens[at].span, "latticewalk_malloc");
                    self.edits.insert(self.tokens[at + 1].span.end, format!("{site}, "));
                }
                _ if begins_statement => self.declaration(at),
                _ if before == "(" && self.text(at - 2) == "for" => self.loop_counter(at),
                _ => {}
            }
        }
    }

    /// The place after the words of a number type that begins here.
    fn past_number_type(&self, at: usize) -> Option<usize> {
        (at..).find(|&at| !self.numbers.contains(self.text(at))).filter(|&end| end > at)
    }

    fn past_brackets(&self, mut at: usize) -> usize {
        while self.text(at) == "[" {
            at = closing(self.tokens, at).map_or(self.tokens.len(), |close| close + 1);
        }
        at
    }

    fn allocation(&mut self, at: usize) {
        let is_array = |end: &usize| self.text(*end) == "[";
        let Some(end) = self.past_number_type(at + 1).filter(is_array) else { return };
        if !["(", "{"].contains(&self.text(self.past_brackets(end))) {
            let site = self.add_site(at, None);
            self.edits.insert(self.tokens[at].span.end, format!(" (latticewalk_site({site}))"));
        }
    }

    /// `for (int i; ...)`.
    fn loop_counter(&mut self, at: usize) {
        let Some((names, _)) = self.past_number_type(at).and_then(|at| self.unset_names(at)) else {
            return;
        };
        for name in names {
            if self.text(name + 1) != "[" {
                let site = self.add_site(name, Some(self.text(name)));
                self.edits
                    .insert(self.tokens[name].span.end, format!("=latticewalk_value({site})"));
            }
        }
    }

    fn declaration(&mut self, at: usize) {
        let record = at + usize::from(self.text(at) == "struct");
        let (first, guard) = match self.past_number_type(at) {
            Some(first) => (first, String::new()),
            None if self.records.contains(self.text(record)) => {
                (record + 1, format!("if (latticewalk_is_plain({}))", self.text(record)))
            }
            None => return,
        };
        let Some((names, end)) = self.unset_names(first) else { return };
        for at in names {
            let name = self.text(at);
            let site = self.add_site(at, Some(name));
            let fill = format!(" {guard} {{ latticewalk_fill({site}, &{name}, sizeof {name}); }}");
            self.edits.insert(self.tokens[end].span.end, fill);
        }
    }

    /// The names without a value in the declarators that begin here, and the place of their `;`.
    fn unset_names(&self, first: usize) -> Option<(Vec<usize>, usize)> {
        let (mut names, mut at) = (Vec::new(), first);
        if !self.tokens.get(first)?.is_name() && self.text(first) != "*" {
            return None;
        }
        while self.text(at) != ";" {
            let begins = at == first || self.text(at - 1) == ",";
            let ends = [",", ";"].contains(&self.text(self.past_brackets(at + 1)));
            names.extend((begins && ends && self.tokens.get(at)?.is_name()).then_some(at));
            at = match self.text(at) {
                "(" | "[" | "{" => closing(self.tokens, at)? + 1,
                ")" | "]" | "}" | "" => return None,
                _ => at + 1,
            };
        }
        // In `int n, read = scanf("%d", &n);` a fill would come too late.
        let is_passed = |name: usize| {
            (name + 1..at).any(|later| {
                self.text(later) == self.text(name)
                    && !["[", "+", "*"].contains(&self.text(later - 1))
            })
        };
        names.retain(|&name| !is_passed(name));
        Some((names, at))
    }
}

#[test]
fn only_what_has_no_value_is_filled() {
    let source = "typedef long long ll; int global; struct P { int x; };\n\
        int main() { ll a[3][4], b = f(1, 2), c; static int d; struct Q { int e; }; P p;\n\
        int n, got = scanf(\"%d\", &n); string s; return a;\n\
        for (int i; ; ) for (int k : v) { int *q = new int[n], *r = new int[n](); } }";
    let (copy, sites) = with_fills(source.as_bytes());
    let found: Vec<_> = sites.iter().map(|site| (site.line, site.name.as_deref())).collect();
    assert_eq!(found, [(2, Some("a")), (2, Some("c")), (2, Some("p")), (4, Some("i")), (4, None)]);
    assert_eq!(String::from_utf8(copy).unwrap().lines().count(), 4);
}
