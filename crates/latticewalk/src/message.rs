//! Sentences as values: a message is made where its fault is found, and worded where it is shown.

use std::fmt;

/// A language that every message has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// An error's reason, a note or a piece of advice. It has no `Display`, so that nothing shows it
/// without choosing a language.
///
/// ```
/// use latticewalk::{Language, Problem};
/// let error = Problem::count().to("n,n").solve().unwrap_err();
/// assert_eq!(error.reason().code(), "unknown_name");
/// assert_eq!(error.reason().text(Language::Chinese), "未知的名称 `n`");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Message {
    template: &'static Template,
    arguments: Vec<Argument>,
}

/// What `messages!` makes of one entry.
#[derive(PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Template {
    pub code: &'static str,
    pub names: &'static [&'static str],
    /// The sentence, and then the advice if there is any.
    pub english: &'static [&'static str],
    pub chinese: &'static [&'static str],
}

/// What fills a gap in a message. Text is never searched for further gaps.
#[derive(Clone, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Argument {
    Text(String),
    Message(Message),
    List(Vec<Argument>),
    /// A setting, by the name of its flag.
    Setting(&'static str),
    Advice(Message),
}

/// Declares a function for each message. Its name is the message's code.
///
/// ```text
/// ragged(row, count) "row {row} has {count} {count?cell|cells}" "give {@ragged}"
///     => "第 {row} 行有 {count} 格" "请使用 {@ragged}";
/// ```
///
/// A second string is advice. `{@name}` is a setting, which each front end spells in its own way.
/// `{count?one|many}` follows a number, and a doubled brace is a brace.
#[doc(hidden)]
#[macro_export]
macro_rules! messages {
    ($($code:ident($($name:ident),*) $($english:literal)+ => $($chinese:literal)+;)*) => {
        $(pub(crate) fn $code($($name: impl Into<$crate::internal::Argument>),*) -> $crate::Message {
            static TEMPLATE: $crate::internal::Template = $crate::internal::Template {
                code: stringify!($code),
                names: &[$(stringify!($name)),*],
                english: &[$($english),+],
                chinese: &[$($chinese),+],
            };
            TEMPLATE.filled(vec![$($name.into()),*])
        })*

        #[test]
        fn every_message_has_both_languages() {
            $(assert_eq!($crate::internal::Template::flaw(&$code($(stringify!($name)),*)), None);)*
        }
    };
}

/// Formats one of two sentences, for prose whose reader is known: a lesson or a report.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::Language::Chinese => std::fmt::format(format_args!($chinese)),
            _ => std::fmt::format(format_args!($english)),
        }
    };
}

messages! {
    advice(advice) "{advice}"
        => "{advice}";
}

impl Message {
    /// A name for this kind of message, such as `unknown_name`. Wording may change; codes do not.
    pub fn code(&self) -> &'static str {
        self.template.code
    }

    /// The sentence. Settings appear as this library's methods: `` `max_work` ``.
    pub fn text(&self, language: Language) -> String {
        self.text_with(language, &|flag| match flag {
            "grid" => "`board`".to_owned(),
            "mod" => "`modulus`".to_owned(),
            _ => format!("`{}`", flag.replace('-', "_")),
        })
    }

    /// The sentence for another front end. `setting` spells a setting, given as `max-work`.
    pub fn text_with(&self, language: Language, setting: &dyn Fn(&str) -> String) -> String {
        self.word(0, language, setting)
    }

    /// What to do about it, where the message itself knows.
    pub fn advice(&self) -> Option<Message> {
        (self.template.english.len() > 1).then(|| advice(Argument::Advice(self.clone())))
    }

    fn word(&self, part: usize, language: Language, setting: &dyn Fn(&str) -> String) -> String {
        let Template { names, english, chinese, .. } = self.template;
        let value = |name: &str| {
            let argument = names.iter().zip(&self.arguments).find(|(other, _)| **other == name);
            argument.map_or(String::new(), |(_, argument)| argument.word(language, setting))
        };
        let sentences = if language == Language::Chinese { chinese } else { english };
        fill(sentences.get(part).unwrap_or(&""), |gap| match gap.split_once('?') {
            Some((name, forms)) => {
                forms.split('|').nth(usize::from(value(name) != "1")).unwrap_or("").to_owned()
            }
            None => gap.strip_prefix('@').map_or_else(|| value(gap), setting),
        })
    }
}

fn fill(mut rest: &str, mut gap: impl FnMut(&str) -> String) -> String {
    let mut text = String::new();
    while let Some(start) = rest.find(['{', '}']) {
        let (brace, after) = rest[start..].split_at(1);
        text += &rest[..start];
        match after.split_once('}').filter(|_| brace == "{" && !after.starts_with('{')) {
            Some((name, later)) => (text, rest) = (text + &gap(name), later),
            None => (text, rest) = (text + brace, after.strip_prefix(brace).unwrap_or(after)),
        }
    }
    text + rest
}

#[allow(missing_docs)]
impl Template {
    pub fn filled(&'static self, arguments: Vec<Argument>) -> Message {
        Message { template: self, arguments }
    }

    /// Why a message's two languages do not say the same: a sentence or a gap is missing from one.
    pub fn flaw(message: &Message) -> Option<String> {
        let Template { code, names, english, chinese } = message.template;
        let parts = |sentence: &str| {
            let mut gaps = std::collections::BTreeSet::new();
            let words = fill(sentence, |gap| (gaps.insert(gap.to_owned()), String::new()).1);
            gaps.retain(|gap| !gap.contains('?'));
            (gaps, words)
        };
        let agree = |(english, chinese): (&&str, &&str)| {
            let ((gaps, english), (same_gaps, chinese)) = (parts(english), parts(chinese));
            let is_han = |letter| ('\u{4e00}'..='\u{9fff}').contains(&letter);
            gaps == same_gaps
                && gaps.iter().all(|gap| gap.starts_with('@') || names.contains(&gap.as_str()))
                && (chinese.contains(is_han) || !english.contains(char::is_alphabetic))
        };
        (english.len() != chinese.len() || !english.iter().zip(*chinese).all(agree))
            .then(|| format!("`{code}` differs between English and Chinese"))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.code(), self.text(Language::English))
    }
}

impl Argument {
    fn word(&self, language: Language, setting: &dyn Fn(&str) -> String) -> String {
        match self {
            Argument::Text(text) => text.clone(),
            Argument::Message(message) => message.word(0, language, setting),
            Argument::Advice(message) => message.word(1, language, setting),
            Argument::Setting(flag) => setting(flag),
            Argument::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.word(language, setting)).collect();
                items.join(if language == Language::Chinese { "、" } else { ", " })
            }
        }
    }
}

/// Not every `Display`, since an error that displays in English would slip into Chinese.
macro_rules! plain_arguments {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Argument {
            fn from(value: $plain) -> Argument {
                Argument::Text(value.to_string())
            }
        }
    )*};
}
plain_arguments!(&str, String, std::borrow::Cow<'_, str>, std::path::Display<'_>, char);
plain_arguments!(i32, i64, i128, u8, u32, u64, usize, f64);

impl From<Message> for Argument {
    fn from(message: Message) -> Argument {
        Argument::Message(message)
    }
}

impl<T: Into<Argument>> From<Vec<T>> for Argument {
    fn from(items: Vec<T>) -> Argument {
        Argument::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Clone + Into<Argument>> From<&T> for Argument {
    fn from(value: &T) -> Argument {
        value.clone().into()
    }
}
