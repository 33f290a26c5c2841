//! The operating system's errors as messages.

use std::io::{self, ErrorKind};

use latticewalk::Message;
use latticewalk::internal::{Template, messages};

messages! {
    system_not_found() "not found"
        => "文件或文件夹不存在";
    system_permission_denied() "permission denied"
        => "没有权限";
    system_is_a_directory() "is a directory"
        => "这是一个文件夹";
    system_not_a_directory() "not a directory"
        => "路径中有一段不是文件夹";
    system_disk_full() "no space left"
        => "磁盘空间不足";
    system_already_exists() "already exists"
        => "文件已存在";
    system_words(words) "{words}"
        => "{words}";
}

/// Not declared with the others, since its two languages have different gaps.
static KNOWN: Template = Template {
    code: "system_error",
    names: &["words", "kind", "code"],
    english: &["{words}"],
    chinese: &["{kind}（系统错误 {code}）"],
};

/// Why the system refused. In English these are always the system's own words.
pub fn describe(error: &io::Error) -> Message {
    let words = error.to_string();
    let Some(code) = error.raw_os_error() else { return system_words(words) };
    let kind = match error.kind() {
        ErrorKind::NotFound => system_not_found(),
        ErrorKind::PermissionDenied => system_permission_denied(),
        ErrorKind::IsADirectory => system_is_a_directory(),
        ErrorKind::NotADirectory => system_not_a_directory(),
        ErrorKind::StorageFull => system_disk_full(),
        ErrorKind::AlreadyExists => system_already_exists(),
        _ => return system_words(words),
    };
    KNOWN.filled(vec![words.into(), kind.into(), code.into()])
}

#[test]
fn common_errors_are_translated_and_english_is_the_systems_own() {
    use latticewalk::Language;
    // A missing file has this number on Unix and on Windows.
    let missing = io::Error::from_raw_os_error(2);
    assert_eq!(describe(&missing).text(Language::Chinese), "文件或文件夹不存在（系统错误 2）");
    for error in (1..40).map(io::Error::from_raw_os_error) {
        assert_eq!(describe(&error).text(Language::English), error.to_string());
    }
}
