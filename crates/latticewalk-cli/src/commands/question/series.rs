//! `--for`: the same question for each value of some variables.

use latticewalk::internal::{Expression, Variables};
use latticewalk::{Integer, Message};
use latticewalk_text::repair;

use crate::failure::Failure;
use crate::messages;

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

    /// The value of a flag that counts from 1, if the flag is given.
    pub fn positive(
        &self,
        key: &'static str,
        text: Option<&str>,
    ) -> Result<Option<Integer>, Failure> {
        let Some(text) = text else { return Ok(None) };
        let number = Expression::parse(key, &repair(text))?.evaluate(&self.variables())?;
        if number < Integer::ONE {
            let flag = format!("--{key}");
            let failure = Failure::invalid(messages::flag_below_one(&flag, number.to_string()));
            return Err(failure.at(&flag, text, 0..text.len()));
        }
        Ok(Some(number))
    }

    fn explain(&self, failure: Failure) -> Failure {
        let values: Vec<_> =
            self.values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if values.is_empty() {
            failure
        } else {
            failure.reworded(|message| messages::about_values(values, message))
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
        let refuse = |message: Message, end| Failure::invalid(message).at("--for", &flag, 0..end);
        let (written, range) = flag
            .split_once('=')
            .ok_or_else(|| refuse(messages::series_without_range(), flag.len()))?;
        let name = written.trim();
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|next| next.is_alphanumeric() || next == '_')
        {
            return Err(refuse(messages::series_without_name(), written.len()));
        }
        if loops.iter().any(|other| other.name == name) {
            return Err(refuse(messages::series_repeats_variable(), written.len()));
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
        return Err(Failure::invalid(messages::series_is_empty(&outer.name)));
    }
    while value <= last {
        binding.values.push((outer.name.clone(), value.clone()));
        each(inner, binding, ask)?;
        binding.values.pop();
        value = value + Integer::ONE;
    }
    Ok(())
}
