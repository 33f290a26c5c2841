//! Mistakes in a command line.

use std::error::Error as _;

use clap::error::{ContextKind as Context, Error, ErrorKind as Kind};

/// What clap would print after `error: `.
pub fn describe(error: &Error) -> String {
    let get = |context| error.get(context).map(ToString::to_string).unwrap_or_default();
    let [flag, value, prior] =
        [Context::InvalidArg, Context::InvalidValue, Context::PriorArg].map(get);
    let mut text = match error.kind() {
        Kind::UnknownArgument => format!("无法识别的参数 `{flag}`"),
        Kind::InvalidSubcommand => format!("没有子命令 `{}`", get(Context::InvalidSubcommand)),
        Kind::MissingSubcommand => {
            format!("缺少子命令，可选的有：{}", get(Context::ValidSubcommand))
        }
        Kind::MissingRequiredArgument => format!("缺少必需的参数：{flag}"),
        Kind::InvalidValue if value.is_empty() => format!("`{flag}` 需要一个值"),
        Kind::InvalidValue => format!("`{flag}` 的值不能是 `{value}`"),
        Kind::ValueValidation => format!("`{flag}` 的值不能是 `{value}`：{}", reason(error)),
        Kind::TooManyValues => format!("`{flag}` 后面多了一个值 `{value}`"),
        Kind::ArgumentConflict if flag == prior => format!("`{flag}` 只能给出一次"),
        Kind::ArgumentConflict => format!("`{flag}` 不能与 `{prior}` 同时使用"),
        Kind::InvalidUtf8 => "参数中有不是 UTF-8 编码的内容".to_owned(),
        _ => "命令行有误".to_owned(),
    };
    let mut add = |before: &str, words: String, after: &str| {
        if !words.is_empty() {
            text += &format!("{before}{words}{after}");
        }
    };
    add("\n  [可选值：", get(Context::ValidValue), "]");
    let near = [Context::SuggestedSubcommand, Context::SuggestedArg, Context::SuggestedValue];
    add("\n\n  提示：你是不是想写 `", near.map(get).concat().replace(", ", "` 或 `"), "`？");
    // Clap gives its other tips only as sentences, whose last quotation is what to type.
    let tip = get(Context::Suggested).rsplit('\'').nth(1).unwrap_or_default().to_owned();
    add("\n\n  提示：也可以试试 `", tip, "`");
    add("\n\n用法：", get(Context::Usage).replace("Usage: ", ""), "");
    text + "\n\n更多说明见 `--help`。"
}

/// The command's own parsers speak Chinese already; those for plain numbers do not.
fn reason(error: &Error) -> String {
    let Some(source) = error.source() else { return String::new() };
    match source.to_string().split_once(" is not in ") {
        _ if source.is::<std::num::ParseIntError>() => "应为非负整数，且不能太大".to_owned(),
        Some((_, range)) => format!("应在 {} 之间", range.replace("..=", " 到 ")),
        None => source.to_string(),
    }
}
