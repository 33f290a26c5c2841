//! `--for`: the same question for each value of some variables.

use latticewalk::Integer;
use latticewalk::internal::{Expression, Variables};
use latticewalk_text::repair;

use crate::failure::Failure;

/// The variables' values for one question.
#[derive(Clone, Default)]
pub struct Binding {
    pub values: Vec<(String, Integer)>,
}

impl Binding {
    pub fn variables(&self) -> Variables {
        let mut variables = Variables::default();
        self.values.iter().for_each(|(name, value)| variables.set_number(name, value.clone()));
        variables
    }

    /// Evaluates the text of the flag `key`.
    pub fn evaluate(&self, key: &'static str, text: &str) -> Result<Integer, Failure> {
        Ok(Expression::parse(key, &repair(text))?.evaluate(&self.variables())?)
    }

    fn explain(&self, failure: Failure) -> Failure {
        let values: Vec<_> =
            self.values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if values.is_empty() {
            failure
        } else {
            failure.context(&format!("with {}", values.join(", ")))
        }
    }
}

/// One `--for NAME=LO..HI`.
pub struct Loop {
    pub name: String,
    range: (Expression, Expression),
}

pub fn parse(flags: &[String]) -> Result<Vec<Loop>, Failure> {
    let mut loops: Vec<Loop> = Vec::new();
    for flag in flags {
        let flag = repair(flag);
        let refuse = |message: &str, end| Failure::invalid(message).at("--for", &flag, 0..end);
        let (written, range) = flag.split_once('=').ok_or_else(|| {
            refuse("expected a name and a range", flag.len()).help("for example, --for n=0..20")
        })?;
        let name = written.trim();
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|next| next.is_alphanumeric() || next == '_')
        {
            return Err(refuse("expected a variable's name", written.len()));
        }
        if loops.iter().any(|other| other.name == name) {
            return Err(refuse("this variable already has a range", written.len()));
        }
        loops.push(Loop { name: name.to_owned(), range: Expression::parse_range("for", range)? });
    }
    Ok(loops)
}

/// Whether anything could depend on the variable `name`.
pub fn is_used(name: &str, loops: &[Loop], mut texts: impl Iterator<Item = String>) -> bool {
    let bounds = loops.iter().flat_map(|each| [&each.range.0, &each.range.1]);
    bounds.flat_map(Expression::names).any(|used| used == name)
        || texts.any(|text| text.contains(name))
}

/// Calls `ask` for each binding, the last loop changing fastest; once if there are no loops.
pub fn each(
    loops: &[Loop],
    binding: &mut Binding,
    ask: &mut dyn FnMut(&Binding) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let Some((outer, inner)) = loops.split_first() else {
        return ask(binding).map_err(|failure| binding.explain(failure));
    };
    let variables = binding.variables();
    let (mut value, last) =
        (outer.range.0.evaluate(&variables)?, outer.range.1.evaluate(&variables)?);
    // An inner range such as `k=1..n` may well be empty for some `n`.
    if value > last && binding.values.is_empty() {
        return Err(Failure::invalid(format!("--for gives `{}` no values", outer.name))
            .help("a range runs upwards, and includes both ends"));
    }
    while value <= last {
        binding.values.push((outer.name.clone(), value.clone()));
        each(inner, binding, ask)?;
        binding.values.pop();
        value = value + Integer::ONE;
    }
    Ok(())
}
