//! Spells commands for the user to paste into a shell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Unix,
    Windows,
}

impl Shell {
    /// That of the platform which this is built for.
    pub const OWN: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Unix };

    /// A word as the shell must see it.
    pub fn quoted(self, word: &str) -> String {
        let is_windows = self == Shell::Windows;
        let is_plain = |letter: char| {
            letter.is_alphanumeric() || "-_./=:+".contains(letter) || is_windows && letter == '\\'
        };
        // zsh reads `=name` as the path of a program.
        if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
            word.to_owned()
        } else if is_windows {
            // A backslash at the end would take the closing quote into the word.
            let backslashes = &word[word.trim_end_matches('\\').len()..];
            format!("\"{}{backslashes}\"", word.replace('"', "\"\""))
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    }

    pub fn command(self, words: &[impl AsRef<str>]) -> String {
        words.iter().map(|word| self.quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    /// The words of a flag with a value. On its own, a value that begins with a dash would be a flag.
    pub fn flag(name: &str, value: String) -> Vec<String> {
        match value.starts_with('-') {
            true => vec![format!("--{name}={value}")],
            false => vec![format!("--{name}"), value],
        }
    }
}
