//! The operating system's errors as messages.

use std::io::{self, ErrorKind};

use latticewalk::internal::messages;
use latticewalk::{Language, Message};

messages! {
    system_not_found(code) "No such file or directory (os error {code})"
        => "文件或文件夹不存在（系统错误 {code}）";
    system_permission_denied(code) "Permission denied (os error {code})"
        => "没有权限（系统错误 {code}）";
    system_is_a_directory(code) "Is a directory (os error {code})"
        => "这是一个文件夹（系统错误 {code}）";
    system_not_a_directory(code) "Not a directory (os error {code})"
        => "路径中有一段不是文件夹（系统错误 {code}）";
    system_disk_full(code) "No space left on device (os error {code})"
        => "磁盘空间不足（系统错误 {code}）";
    system_already_exists(code) "File exists (os error {code})"
        => "文件已存在（系统错误 {code}）";
    system_words(words) "{words}"
        => "{words}";
}

/// Why the system refused. In English these are always the system's own words.
pub fn describe(error: &io::Error) -> Message {
    let (words, code) = (error.to_string(), error.raw_os_error().unwrap_or_default());
    let known = match error.kind() {
        ErrorKind::NotFound => system_not_found(code),
        ErrorKind::PermissionDenied => system_permission_denied(code),
        ErrorKind::IsADirectory => system_is_a_directory(code),
        ErrorKind::NotADirectory => system_not_a_directory(code),
        ErrorKind::StorageFull => system_disk_full(code),
        ErrorKind::AlreadyExists => system_already_exists(code),
        _ => return system_words(words),
    };
    // A kind covers several errors, and Windows already speaks its user's language.
    if known.text(Language::English) == words { known } else { system_words(words) }
}

#[cfg(all(test, unix))]
#[test]
fn common_errors_are_translated_and_english_is_the_systems_own() {
    let missing = io::Error::from_raw_os_error(libc::ENOENT);
    assert_eq!(describe(&missing).text(Language::Chinese), "文件或文件夹不存在（系统错误 2）");
    for error in (1..40).map(io::Error::from_raw_os_error) {
        assert_eq!(describe(&error).text(Language::English), error.to_string());
    }
}
