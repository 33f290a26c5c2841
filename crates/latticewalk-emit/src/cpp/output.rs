//! Readers of a problem's output in C++.

use itertools::Itertools;
use latticewalk_judge::{Form, PathStyle, ProblemFile, Result, Segment};

use super::code::{functions, joined, quoted};
use super::terms::{formula, unsupported};
use crate::messages;

/// The functions that `checker.hpp` reads an output with.
pub(super) fn readers(file: &ProblemFile) -> Result<String> {
    let output = &file.output;
    let (shown, end) = ("Number shown = 0, v_case = case_number;", r#"output.literal("\n")"#);
    let mut no_path = String::new();
    let templates = [&output.impossible, &output.infinite, &output.unbounded];
    for (kind, word) in ["impossible", "infinite", "unbounded"].into_iter().enumerate() {
        let plain = [Segment::Literal(word.to_owned())];
        let pieces = templates[kind].as_ref().map_or(&plain[..], |template| &template.0);
        let reads = joined(&pieces.iter().map(known).collect::<Result<Vec<_>>>()?, " && ", "true");
        no_path += &format!("if (kind == {kind}) return {reads} && {end};\n");
    }
    let (reads, lengths) = answer(file)?;
    let between =
        format!("return case_number == 1 || output.literal({});", quoted(&output.between));
    let answer = format!("return {} && {end};", reads.join(" &&\n       "));
    let names =
        "Number v_case = case_number, v_value = claim.value, v_steps = claim.path.size() - 1;";
    Ok(functions([
        ("bool read_between(Output& output)", between),
        ("bool read_no_path(Output& output, int kind)", format!("{shown}\n{no_path}return false;")),
        ("bool read_cell(Output& output, Cell& cell)", format!("{shown}\n{}", cell(file)?)),
        ("bool read_answer(Output& output, Claim& claim)", answer),
        ("Row lengths(const Claim& claim)", format!("{names}\nreturn {{{}}};", lengths.join(", "))),
    ]))
}

fn padded(read: String, form: Form) -> String {
    match form {
        Form::Right(1..) => format!("output.padding() && {read}"),
        Form::Left(_) => format!("{read} && output.padding()"),
        _ => read,
    }
}

fn read_into(variable: &str, form: Form) -> String {
    let read = match form {
        Form::Character => format!("output.character({variable})"),
        Form::Letter(first) => format!("output.letter({variable}, '{first}')"),
        _ => format!("output.number({variable})"),
    };
    padded(read, form)
}

/// A condition that reads a piece whose text is known beforehand.
fn known(piece: &Segment) -> Result<String> {
    match piece {
        Segment::Literal(text) => Ok(format!("output.literal({})", quoted(text))),
        Segment::Number(number, form) => {
            Ok(format!("{} && shown == {}", read_into("shown", *form), formula(number)?))
        }
        Segment::Part(name) => Err(unsupported(messages::cpp_misplaced_part(name))),
    }
}

/// Statements that read a cell's coordinates, and check whatever else it shows.
fn cell(file: &ProblemFile) -> Result<String> {
    if !file.output.answer.uses("path") {
        return Ok("return false;".to_owned());
    }
    let style = &file.output.path;
    let (pieces, separator) = (&style.cell.0, Segment::Literal(style.separator.clone()));
    numbers_stand_apart(&[&pieces[..], &[separator], pieces].concat())?;
    let (mut reads, mut checks) = (Vec::new(), Vec::new());
    let mut unread = [Some("cell.first"), Some("cell.second")];
    for piece in pieces {
        let coordinate = style.axis(piece).and_then(|axis| unread[axis].take());
        reads.push(match (piece, coordinate) {
            (Segment::Number(_, form), Some(coordinate)) => read_into(coordinate, *form),
            (Segment::Number(number, form), None) => {
                let slot = format!("others[{}]", checks.len());
                checks.push(format!("{slot} == {}", formula(number)?));
                read_into(&slot, *form)
            }
            _ => known(piece)?,
        });
    }
    let [first, second] = style.axes;
    let (count, reads, checks) =
        (checks.len(), reads.join(" && "), joined(&checks, " && ", "true"));
    Ok(format!(
        "Row others({count});\nif (!({reads})) return false;\n\
         Number v_{first} = cell.first, v_{second} = cell.second, v_value = value_at(cell);\nreturn {checks};"
    ))
}

/// Two numbers with nothing between them could be cut apart in more than one place.
fn numbers_stand_apart(pieces: &[Segment]) -> Result<()> {
    let is_digits =
        |piece: &Segment| matches!(piece, Segment::Number(_, Form::Right(_) | Form::Left(_)));
    let is_empty = |piece: &Segment| matches!(piece, Segment::Literal(text) if text.is_empty());
    let goes_on = |piece: &Segment| match piece {
        Segment::Literal(text) => text.starts_with(|first: char| first.is_ascii_digit()),
        Segment::Part(_) => true,
        Segment::Number(..) => is_digits(piece),
    };
    let mut pairs = pieces.iter().filter(|piece| !is_empty(piece)).tuple_windows();
    let apart = !pairs.any(|(first, second)| is_digits(first) && goes_on(second));
    if apart { Ok(()) } else { Err(unsupported(messages::cpp_touching_numbers())) }
}

/// Conditions that read an answer into `claim`, and the values of its numbers that use `steps`.
fn answer(file: &ProblemFile) -> Result<(Vec<String>, Vec<String>)> {
    let (pieces, style) = (&file.output.answer.0, &file.output.path);
    if pieces.iter().filter(|piece| matches!(piece, Segment::Part(_))).count() > 1 {
        return Err(unsupported(messages::cpp_path_twice()));
    }
    numbers_stand_apart(pieces)?;
    let (mut reads, mut lengths) = (Vec::new(), Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        reads.push(match piece {
            Segment::Number(number, form) if number.uses("steps") => {
                if number.uses("ties") || !matches!(form, Form::Right(_) | Form::Left(_)) {
                    let placeholder = format!("{{{}}}", number.text.value);
                    return Err(unsupported(messages::cpp_quoted(placeholder)));
                }
                lengths.push(formula(number)?);
                padded("output.length(claim)".to_owned(), *form)
            }
            Segment::Number(_, form) => {
                let is_character = matches!(form, Form::Character | Form::Letter(_));
                padded(format!("output.fixed(claim, {is_character})"), *form)
            }
            Segment::Part("path") => {
                end_is_plain(file, &style.separator, &pieces[index + 1..])?;
                format!("output.cells(claim.path, {}, read_cell)", quoted(&style.separator))
            }
            Segment::Part("moves") => {
                end_is_plain(file, &style.move_separator, &pieces[index + 1..])?;
                if index == 0 && file.many_cases() {
                    return Err(unsupported(messages::cpp_only_moves()));
                }
                let (separator, names) = (quoted(&style.move_separator), move_names(style)?);
                format!("output.moves(claim.moves, {separator}, {{{names}}})")
            }
            _ => known(piece)?,
        });
    }
    Ok((reads, lengths))
}

/// The reader takes a path for as long as it can, so what follows must not look like more of it.
fn end_is_plain(file: &ProblemFile, separator: &str, rest: &[Segment]) -> Result<()> {
    let is_blank =
        |piece: &Segment| matches!(piece, Segment::Literal(text) if text.trim().is_empty());
    let plain = match rest {
        _ if separator.contains('\n') => !file.many_cases() && rest.iter().all(is_blank),
        [] => true,
        [Segment::Literal(text), ..] => text.starts_with('\n'),
        _ => false,
    };
    if plain { Ok(()) } else { Err(unsupported(messages::cpp_unended_path())) }
}

fn move_names(style: &PathStyle) -> Result<String> {
    let mut names = Vec::new();
    for (name, (first, second)) in &style.letters {
        if style.letters.iter().any(|(other, _)| other != name && other.starts_with(name)) {
            return Err(unsupported(messages::cpp_move_prefix(name)));
        }
        names.push(format!("{{{}, Cell({first}, {second})}}", quoted(name)));
    }
    Ok(names.join(", "))
}
