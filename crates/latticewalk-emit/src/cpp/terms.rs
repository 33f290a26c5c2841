//! Expressions in C++. A name of the input is `v_NAME`, and a block is `a_NAME`.

use latticewalk::Message;
use latticewalk::internal::outline::{self, Ends, Term};
use latticewalk_judge::{Error, ProblemFile, Result};
use latticewalk_judge::{Formula, Ranges, split_outside};

use super::code::joined;
use crate::messages;

pub(super) fn unsupported(what: Message) -> Error {
    Error::invalid(messages::cpp_cannot_express(what))
}

/// An expression whose names are all variables.
pub(super) fn formula(formula: &Formula) -> Result<String> {
    Translator::default().text(&formula.text.value)
}

/// A condition: whether `value` is in one of the ranges.
pub(super) fn within(value: &str, ranges: &Ranges) -> Result<String> {
    let mut conditions = Vec::new();
    for range in split_outside(&ranges.text.value, ",") {
        let [low, high] = Translator::default().ends(&outline::ends(range)?)?;
        conditions.push(format!("between({value}, {low}, {high})"));
    }
    Ok(format!("({})", joined(&conditions, " || ", "false")))
}

/// Translates expressions about `cell`, the last cell of a walk.
#[derive(Default)]
pub(super) struct Translator<'a> {
    /// Without a model, every name is a variable.
    model: Option<&'a ProblemFile>,
    /// For each `measures[index]`, inner ones first: its first value, and its value after a cell.
    pub measures: Vec<(&'static str, String)>,
}

impl<'a> Translator<'a> {
    pub fn of_model(file: &'a ProblemFile) -> Translator<'a> {
        Translator { model: Some(file), measures: Vec::new() }
    }

    pub fn text(&mut self, text: &str) -> Result<String> {
        self.term(&outline::term(text)?)
    }

    pub fn ends(&mut self, [low, high]: &Ends) -> Result<[String; 2]> {
        let mut end = |end: &Option<Term>, open: &str| {
            end.as_ref().map_or(Ok(open.to_owned()), |end| self.term(end))
        };
        Ok([end(low, "-FAR")?, end(high, "FAR")?])
    }

    pub fn term(&mut self, term: &Term) -> Result<String> {
        match term {
            Term::Number(number) => {
                match number.to_i128().filter(|number| (0..1 << 64).contains(number)) {
                    Some(number) if number > i64::MAX.into() => Ok(format!("Number({number}ULL)")),
                    Some(number) => Ok(format!("Number({number})")),
                    None => Err(unsupported(messages::cpp_huge_number())),
                }
            }
            Term::Name(name) => self.name(name),
            Term::Index(array, indices) => {
                Ok(format!("entry(a_{array}, {})", self.terms(indices)?.join(", ")))
            }
            Term::Call(name, arguments) => match (name.as_str(), arguments.as_slice()) {
                ("has", [Term::Name(array), start @ ..]) => {
                    Ok(format!("Number(has(a_{array}, {{{}}}))", self.terms(start)?.join(", ")))
                }
                _ => {
                    let arguments = self.terms(arguments)?;
                    self.call(name, &arguments)
                }
            },
        }
    }

    fn terms(&mut self, terms: &[Term]) -> Result<Vec<String>> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn name(&mut self, name: &str) -> Result<String> {
        let is_variable =
            self.model.is_none_or(|file| file.keys.names(&file.layout).contains(&name));
        let code = match name {
            "true" | "false" => return Ok(format!("Number({name})")),
            _ if is_variable => return Ok(format!("v_{name}")),
            "sum" | "xor" => return self.call(name, &["value_at(cell)".to_owned()]),
            "row" | "x" => "cell.first",
            "col" | "y" => "cell.second",
            "rows" => "upright(size).first",
            "cols" => "upright(size).second",
            "drow" | "dy" => "upright(last_offset()).first",
            "dcol" | "dx" => "upright(last_offset()).second",
            "value" => "value_at(cell)",
            "prev" => "previous_value",
            "steps" => "Number(taken.size())",
            "turn" | "turns" => name,
            _ => return Err(unsupported(messages::cpp_quoted(name))),
        };
        Ok(code.to_owned())
    }

    fn call(&mut self, name: &str, arguments: &[String]) -> Result<String> {
        let all = arguments.join(", ");
        let so_far = format!("measures[{}]", self.measures.len());
        let skips_start = self.model.is_some_and(|file| file.keys.skip_start);
        let mut measure = |first, next: String| {
            self.measures.push((first, next));
            so_far.clone()
        };
        Ok(match (name, arguments) {
            ("+" | "-", [left, right]) => format!("({left} {name} {right})"),
            ("<" | "<=" | ">" | ">=" | "==" | "!=", [left, right]) => {
                format!("Number({left} {name} {right})")
            }
            ("and", [left, right]) => format!("Number({left} && {right})"),
            ("or", [left, right]) => format!("Number({left} || {right})"),
            ("not", [only]) => format!("Number(!{only})"),
            ("if", [condition, yes, no]) => format!("({condition} ? {yes} : {no})"),
            ("*", _) => format!("times({all})"),
            ("/", _) => format!("quotient({all})"),
            ("%", _) => format!("residue({all})"),
            ("^", _) => format!("power({all})"),
            ("abs", [_]) => format!("magnitude({all})"),
            ("isqrt", [_]) => format!("square_root({all})"),
            ("gcd", [_, _]) => format!("divisor({all})"),
            ("min", _) => format!("least({{{all}}})"),
            ("max", _) => format!("greatest({{{all}}})"),
            ("at", [_, _]) => format!("value_at(Cell({all}))"),
            ("cells", [_]) => format!("count_cells([](Cell cell) {{ return {all}; }})"),
            ("sum", [_]) => measure("0", format!("{so_far} + {all}")),
            ("xor", [_]) => measure("0", format!("{so_far} ^ {all}")),
            ("count", [_]) => measure("0", format!("{so_far} + ({all} != 0)")),
            ("highest" | "lowest", _) if skips_start => {
                return Err(unsupported(messages::cpp_skipped_start(name)));
            }
            ("highest", [_]) => measure("-FAR", format!("greatest({{{so_far}, {all}}})")),
            ("lowest", [_]) => measure("FAR", format!("least({{{so_far}, {all}}})")),
            _ => return Err(unsupported(messages::cpp_quoted(name))),
        })
    }
}
