//! Changes that make an old or joined C or C++ source fit for today's tools.

use latticewalk::Message;

use super::edits::Edits;
use crate::leads::{functions, tokens};

latticewalk::internal::messages! {
    built_with_void_main() "Note: `void main` was built as `int main`. Today's judges reject it: write `int main`."
        => "注意：已把 `void main` 当作 `int main` 编译。现在的评测机不接受这种写法，请改为 `int main`。";
    built_with_name_changed(name) "Note: `{name}` is also a function of `math.h`, so it was renamed to build this source. A judge \
        would reject it: choose another name."
        => "注意：`{name}` 与 `math.h` 中的函数重名，改名后才通过编译。在评测机上会编译失败，请换一个名字。";
    built_with_implicit_int() "Note: a name here is declared with no type, or not at all, and was taken as `int` as old compilers did. \
        Today's judges may reject that."
        => "注意：有名字没有写类型或没有声明，已按旧编译器的做法当作 `int`。现在的评测机可能不接受这种写法。";
}

/// Bessel functions, which `math.h` declares under every standard and no contest uses.
const BESSEL: [&str; 6] = ["y0", "y1", "yn", "j0", "j1", "jn"];

pub struct Repaired {
    pub text: Vec<u8>,
    pub notes: Vec<Message>,
    /// Whether the compiler must still be made to take a name without a type as `int`.
    pub has_untyped_names: bool,
}

/// Allows what the judges of an earlier day allowed and no standard does, with a note for each.
/// `errors` is what the compiler said of the text.
pub fn repair(text: &[u8], errors: &str) -> Repaired {
    let mut notes = Vec::new();
    let (tokens, mut edits) = (tokens(text), Edits::default());
    for main in functions(&tokens).iter().filter(|function| tokens[function.name].text == "main") {
        let kind = &tokens[main.name.saturating_sub(1)];
        if kind.text == "void" {
            edits.replace(&kind.span, "int");
            let body = tokens[main.body.clone()].windows(2);
            for pair in body.filter(|pair| pair[0].text == "return" && pair[1].text == ";") {
                edits.insert(pair[0].span.end, " 0");
            }
            notes.push(built_with_void_main());
        }
        // Before C99, a `main` that just ends has no exit code.
        edits.insert(tokens[main.body.end].span.start, "return 0;");
    }
    let clashes = |name: &&str| {
        let errors = errors.lines().filter(|line| line.contains("different kind"));
        errors
            .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()))
            .any(|word| word == *name)
    };
    for name in BESSEL.into_iter().filter(clashes) {
        for token in tokens.iter().filter(|token| token.text == name) {
            edits.insert(token.span.end, "_renamed");
        }
        notes.push(built_with_name_changed(name));
    }
    let untyped = ["with no type", "implicit-int", "implicit-function-declaration"];
    let has_untyped_names = untyped.iter().any(|words| errors.contains(words));
    notes.extend(has_untyped_names.then(built_with_implicit_int));
    Repaired { text: edits.apply(text), notes, has_untyped_names }
}

/// Tools that join files leave `#line` marks, which would make the tools count other lines.
pub fn without_line_marks(text: &[u8]) -> Vec<u8> {
    let mut edits = Edits::default();
    for run in tokens(text).windows(3).filter(|run| run[0].text == "#") {
        let is_number = |at: usize| run[at].text.parse::<u64>().is_ok();
        if is_number(1) || run[1].text == "line" && is_number(2) {
            edits.replace(&run[0].span, "//");
        }
    }
    edits.apply(text)
}
