//! What can go wrong: a problem that is stated badly, or one that costs too much.

use std::fmt;
use std::ops::Range;

use crate::message::{Language, Message};

/// Whether the problem is at fault, or its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The problem makes no sense as stated. The command exits with 2.
    Invalid,
    /// The problem is past a limit. The command exits with 3.
    TooLarge,
    /// The caller stopped the work, through [`Solver::cancel_when`](crate::Solver::cancel_when).
    Cancelled,
}

/// The clause of a problem that an error is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The clause's key, which is also its flag's name: `require`, `moves`.
    pub key: &'static str,
    /// The clause's whole text.
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub span: Range<usize>,
}

/// Why a problem was not answered.
///
/// ```
/// use latticewalk::{ErrorKind, Problem};
/// let error = Problem::count().to("3,3").require("stepz == 6").solve().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert_eq!(error.help(), Some("did you mean `steps`?"));
/// assert_eq!(error.place().unwrap().span, 0..5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    reason: Message,
    advice: Option<Message>,
    /// Those two in English, to lend out.
    english: (String, Option<String>),
    place: Option<Place>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The [code](Message::code) of the reason, such as `unknown_name`.
    pub fn code(&self) -> &'static str {
        self.0.reason.code()
    }

    /// What is wrong, in one English sentence.
    pub fn message(&self) -> &str {
        &self.0.english.0
    }

    /// What to do about it, in English.
    pub fn help(&self) -> Option<&str> {
        self.0.english.1.as_deref()
    }

    /// [`Error::message`] in any language.
    pub fn reason(&self) -> &Message {
        &self.0.reason
    }

    /// [`Error::help`] in any language.
    pub fn advice(&self) -> Option<&Message> {
        self.0.advice.as_ref()
    }

    /// The clause at fault, where there is one.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub(crate) fn invalid(reason: Message) -> Error {
        Error::new(ErrorKind::Invalid, reason)
    }

    pub(crate) fn too_large(reason: Message) -> Error {
        Error::new(ErrorKind::TooLarge, reason)
    }

    pub(crate) fn new(kind: ErrorKind, reason: Message) -> Error {
        let (advice, english) = (reason.advice(), (reason.text(Language::English), None));
        let details = Details { kind, reason, advice: None, english, place: None };
        Error(Box::new(details)).with_help(advice)
    }

    pub(crate) fn with_help(mut self, advice: impl Into<Option<Message>>) -> Error {
        if let Some(advice) = advice.into() {
            self.0.english.1 = Some(advice.text(Language::English));
            self.0.advice = Some(advice);
        }
        self
    }

    /// The innermost place wins, since it is the most exact.
    pub(crate) fn at(mut self, place: Place) -> Error {
        self.0.place.get_or_insert(place);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(formatter, "in {} `{}`: ", place.key, place.text)?;
        }
        formatter.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(formatter, " ({help})"))
    }
}

impl std::error::Error for Error {}
