//! Why a command stops early, and how that is shown.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use latticewalk::{ErrorKind, Language, Message};
use latticewalk_text::TextError;

use crate::language;
use crate::terminal::{self, printable};

/// The exit code for a faulty program, output or input under test.
pub const FAULTY: u8 = 1;
/// The exit code for bad usage or unreadable input.
pub const INVALID: u8 = 2;
/// The exit code for work that is past a limit.
pub const TOO_LARGE: u8 = 3;

/// Characters of a long line that are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 36;

/// An error with its exit code.
#[derive(Debug)]
pub struct Failure {
    code: u8,
    /// `None` ends the command without a word.
    message: Option<Message>,
    helps: Vec<Message>,
    excerpt: Option<Box<Excerpt>>,
}

/// The part of one line that shows a fault.
#[derive(Debug)]
struct Excerpt {
    /// `None` for the value of a flag, which is shown behind the flag's name.
    file: Option<String>,
    line_number: usize,
    column: usize,
    shown: String,
    span: Range<usize>,
}

impl Failure {
    fn new(code: u8, message: impl Into<Message>) -> Failure {
        Failure { code, message: Some(message.into()), helps: Vec::new(), excerpt: None }
    }

    /// Bad usage or unreadable input.
    pub fn invalid(message: impl Into<Message>) -> Failure {
        Failure::new(INVALID, message)
    }

    /// Work that is past a limit.
    pub fn too_large(message: impl Into<Message>) -> Failure {
        Failure::new(TOO_LARGE, message)
    }

    /// Ends the command with success and no message, as when its reader has gone.
    pub fn quiet() -> Failure {
        Failure { code: 0, message: None, helps: Vec::new(), excerpt: None }
    }

    /// An error of the decoding layer, in the `text` of the file called `name`.
    pub fn in_text(error: TextError, name: &str, text: &str) -> Failure {
        let code = if error.too_large { TOO_LARGE } else { INVALID };
        let mut failure = match error.span {
            Some(span) => Failure::new(code, error.message).at(name, text, span),
            None => Failure::new(code, format!("{name}: {}", terminal::word(&error.message))),
        };
        failure.helps.extend(error.help);
        failure
    }

    /// Whether this is [`Failure::quiet`].
    pub fn is_quiet(&self) -> bool {
        self.message.is_none()
    }

    /// Changes the exit code.
    pub fn with_code(mut self, code: u8) -> Failure {
        self.code = code;
        self
    }

    /// Adds a line that says what to do.
    pub fn help(mut self, help: impl Into<Message>) -> Failure {
        self.helps.push(help.into());
        self
    }

    /// Points at some bytes of `text`, the contents of the file called `name`. Any span is safe.
    pub fn at(mut self, name: &str, text: &str, span: Range<usize>) -> Failure {
        self.excerpt = Some(Box::new(Excerpt::new(name, text, span)));
        self
    }

    /// Says for which of several cases or values the error arose.
    pub fn context(mut self, context: &str) -> Failure {
        self.message =
            self.message.map(|message| format!("{context}: {}", terminal::word(&message)).into());
        self
    }

    /// Prints the error on stderr.
    pub fn report(&self) -> u8 {
        if let Some(message) = &self.message {
            terminal::print_styled(&self.render(&terminal::word(message)));
        }
        self.code
    }

    fn render(&self, message: &str) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(message)));
        if let Some(excerpt) = &self.excerpt {
            let fault = AnnotationKind::Primary.span(excerpt.span.clone());
            let snippet = Snippet::source(&excerpt.shown).line_start(excerpt.line_number);
            group =
                group.element(snippet.path(excerpt.file.as_ref()).fold(false).annotation(fault));
        }
        let helps =
            self.helps.iter().map(|help| Level::HELP.message(printable(&terminal::word(help))));
        let rendered = Renderer::styled().term_width(1000).render(&[group.elements(helps)]);
        match self.excerpt.as_deref() {
            // The renderer counts the column in the shortened line.
            Some(Excerpt { file: Some(file), line_number, column, shown, span }) => {
                let place = |column| format!("{file}:{line_number}:{column}\n");
                rendered.replacen(
                    &place(shown[..span.start].chars().count() + 1),
                    &place(*column),
                    1,
                )
            }
            _ => rendered,
        }
    }
}

/// Says that the system gives less memory than the limits allow, and gives the exit code for that.
/// It allocates nothing, so that an allocator can call it.
#[cold]
pub fn out_of_memory() -> u8 {
    let _ = io::stderr().write_all(match language::current() {
        Language::Chinese => "错误：系统内存已耗尽\n  = 帮助：调低 --max-memory，可以改为得到所需内存的估计\n".as_bytes(),
        _ => b"error: the system has no more memory to give\n  = help: a lower --max-memory gives an estimate instead\n",
    });
    TOO_LARGE
}

impl Excerpt {
    fn new(name: &str, text: &str, span: Range<usize>) -> Excerpt {
        let boundary = |index: usize| {
            (0..=index.min(text.len())).rfind(|&index| text.is_char_boundary(index)).unwrap_or(0)
        };
        let mut start = boundary(span.start);
        if start == text.len() {
            // What is missing at the end is shown after the last thing that is there.
            start = text.trim_end().len();
        }
        let line_start = text[..start].rfind('\n').map_or(0, |index| index + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |index| start + index);
        let end = boundary(span.end).clamp(start, line_end);
        let before = &text[line_start..start];
        let mut shown = match before.char_indices().nth_back(CONTEXT) {
            Some((index, _)) => format!("...{}", printable(&before[index..])),
            None => printable(before),
        };
        let is_flag = name.starts_with("--");
        if is_flag {
            shown = format!("{} {shown}", printable(name));
        }
        let fault_start = shown.len();
        shown += &beginning(&text[start..end]);
        let span = fault_start..shown.len();
        shown += &beginning(&text[end..line_end]);
        Excerpt {
            file: (!is_flag).then(|| printable(name)),
            line_number: text[..line_start].bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before.chars().count() + 1,
            shown,
            span,
        }
    }
}

fn beginning(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((index, _)) => format!("{}...", printable(&text[..index])),
        None => printable(text),
    }
}

impl From<latticewalk::Error> for Failure {
    /// The place is shown as the flag of that name; [`Failure::at`] moves it into a file.
    fn from(error: latticewalk::Error) -> Failure {
        let code = if error.kind() == ErrorKind::TooLarge { TOO_LARGE } else { INVALID };
        let mut failure = Failure::new(code, error.reason().clone());
        failure.helps.extend(error.advice().cloned());
        match error.place() {
            Some(place) => failure.at(&format!("--{}", place.key), &place.text, place.span.clone()),
            None => failure,
        }
    }
}
