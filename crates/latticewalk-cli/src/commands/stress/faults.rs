//! What went wrong in a run, in a sentence.

use latticewalk::say;
use latticewalk::{Fault, Path, Violation};
use latticewalk_judge::{Flaw, NearMiss, Rejection};
use latticewalk_run::{Allowance, Ending};
use latticewalk_stress::Trial;

use crate::language::Language;
use crate::memory;

/// An input of at most this many bytes gives no program much to do.
const TINY_INPUT: usize = 200;

pub fn describe(language: Language, trial: &Trial, allowance: &Allowance) -> String {
    match trial.run.ending {
        Ending::Finished => match &trial.rejection {
            Some(rejection) => flaw(language, rejection, trial.expected.cases.len()),
            None => String::new(),
        },
        Ending::Code(code) if trial.rejection.is_none() => say!(
            language,
            "The output is right, but the exit code is {code}. A judge wants 0: end `main` with `return 0`.",
            "输出正确，但退出码是 {code}。评测机要求退出码为 0：请在 `main` 的末尾写 `return 0`。",
        ),
        Ending::Code(code) => {
            say!(language, "The program ended with exit code {code}.", "程序以退出码 {code} 结束。")
        }
        Ending::Signal(number) => signal(language, number),
        Ending::OutOfTime => {
            let limit = allowance.time.as_secs_f64();
            let fact = say!(
                language,
                "The program did not finish within {limit} s.",
                "程序没有在 {limit} 秒内结束。"
            );
            let hint = say!(
                language,
                " On so short an input, look for an endless loop, a read that waits for more, or a search that tries every path.",
                "输入很短，请检查是否有死循环、是否还在等待输入，或者是否枚举了所有路径。",
            );
            if trial.text.len() <= TINY_INPUT { fact + &hint } else { fact }
        }
        Ending::OutOfMemory => {
            let limit = memory::display(allowance.memory);
            say!(
                language,
                "The program used more than {limit} of memory. Look for a very large table or an endless recursion.",
                "程序使用的内存超过了 {limit}。请检查是否有过大的数组或无穷递归。",
            )
        }
        Ending::Flood => say!(
            language,
            "The program flooded its output and was ended. Look for printing inside an endless loop.",
            "程序的输出过多，已被终止。请检查是否在死循环里输出。",
        ),
    }
}

/// These signals have the same numbers on every Unix.
fn signal(language: Language, number: i32) -> String {
    match number {
        11 => say!(
            language,
            "Segmentation fault (signal 11): usually an index outside an array, or a recursion too deep.",
            "段错误（信号 11）：通常是数组越界或递归过深。",
        ),
        8 => say!(
            language,
            "Arithmetic error (signal 8): usually a division or remainder by zero.",
            "算术错误（信号 8）：通常是除以零或对零取模。",
        ),
        6 => say!(
            language,
            "The program aborted (signal 6): usually a failed assertion, an uncaught exception or damaged memory.",
            "程序异常中止（信号 6）：通常是断言失败、未捕获的异常或内存被破坏。",
        ),
        4 | 5 => say!(
            language,
            "Illegal instruction (signal {number}): often a function that lacks its `return`.",
            "非法指令（信号 {number}）：常见原因是函数缺少 `return`。",
        ),
        _ => say!(
            language,
            "The program was ended by signal {number}.",
            "程序被信号 {number} 终止。"
        ),
    }
}

fn flaw(language: Language, rejection: &Rejection, cases: usize) -> String {
    let sentence = match &rejection.flaw {
        Flaw::Differs { expected, found } => {
            say!(
                language,
                "Expected `{expected}`, found `{found}`.",
                "应为 `{expected}`，实际为 `{found}`。"
            )
        }
        Flaw::MissedPath => {
            say!(
                language,
                "You say that there is no path, but there is one.",
                "你的程序认为无解，但路径存在。"
            )
        }
        Flaw::ImaginedPath => {
            say!(
                language,
                "You give an answer, but there is no path.",
                "你的程序给出了答案，但路径不存在。"
            )
        }
        Flaw::BadPath(violation) => bad_step(language, violation, &rejection.paths),
        Flaw::WorsePath { value, best } => say!(
            language,
            "Your path is valid but worth {value}; the best is worth {best}.",
            "你的路径合法，但它的值是 {value}，而最优值是 {best}。",
        ),
        Flaw::Empty => return say!(language, "The program printed nothing.", "程序没有任何输出。"),
        Flaw::Missing { expected } => {
            say!(
                language,
                "The output ends where `{expected}` should follow.",
                "输出提前结束，缺少 `{expected}`。"
            )
        }
        Flaw::Extra { found } => {
            say!(
                language,
                "The right answer is followed by `{found}`.",
                "正确答案之后多出了 `{found}`。"
            )
        }
        Flaw::Unreadable { expected, found } => say!(
            language,
            "Expected something like `{expected}`, found `{found}`.",
            "应当形如 `{expected}`，实际为 `{found}`。",
        ),
        Flaw::NearMiss { kind, expected, found } => near_miss(language, kind, expected, found),
    };
    let case = rejection.case + 1;
    let sentence = sentence.replace('\n', "\\n");
    if cases > 1 {
        say!(language, "Case {case}: {sentence}", "第 {case} 组数据：{sentence}")
    } else {
        sentence
    }
}

fn near_miss(language: Language, kind: &NearMiss, expected: &str, found: &str) -> String {
    let difference = match kind {
        NearMiss::LetterCase => {
            say!(language, "only the letter case differs", "只有字母大小写不同")
        }
        NearMiss::FullWidth(mark) => {
            say!(
                language,
                "a full-width `{mark}` in `{found}`",
                "`{found}` 中的 `{mark}` 是全角字符"
            )
        }
        NearMiss::Whitespace => say!(language, "only the whitespace differs", "只有空白字符不同"),
        NearMiss::Punctuation => say!(language, "only the punctuation differs", "只有标点不同"),
        NearMiss::NumberForm => {
            say!(language, "the number is written in another form", "数字的写法不同")
        }
        NearMiss::ExtraText => say!(
            language,
            "there is other text around the answer, such as a prompt",
            "答案前后有多余的文字，比如提示语",
        ),
    };
    say!(
        language,
        "A near miss, which a judge still rejects: {difference}. Expected `{expected}`, found `{found}`.",
        "只差一点，但评测机仍会判错：{difference}。应为 `{expected}`，实际为 `{found}`。",
    )
}

fn bad_step(language: Language, violation: &Violation, paths: &[Path]) -> String {
    let reason = match &violation.fault {
        Fault::OffBoard => say!(language, "leaves the board", "走出了棋盘"),
        Fault::Closed => say!(language, "is on a closed cell", "落在不可经过的格子上"),
        Fault::NotAStart => say!(language, "is not a start", "不是起点"),
        Fault::NotAMove => say!(language, "is not one of the moves", "不是合法的走法"),
        Fault::Revisit => say!(language, "visits a cell again", "重复经过了一个格子"),
        Fault::NotAGoal => say!(language, "ends the path away from the goal", "结束时没有到达终点"),
        Fault::Shared => say!(language, "meets another path", "与另一条路径相交"),
        Fault::Rule { key, text } => {
            say!(language, "breaks the rule {key} `{text}`", "违反了规则 {key} `{text}`")
        }
        _ => {
            return say!(
                language,
                "Your paths are not valid: {violation}.",
                "你的路径不合法：{violation}。"
            );
        }
    };
    let (step, walker) = (violation.index, violation.walker + 1);
    let cells = paths.get(violation.walker).map_or(&[][..], Path::cells);
    let shown = Path::new(cells.iter().copied().take(step + 1).skip(step.saturating_sub(1)));
    let path = match paths.len() {
        0 | 1 => say!(language, "your path", "你的路径"),
        _ => say!(language, "your path {walker}", "你的第 {walker} 条路径"),
    };
    match step {
        0 => say!(
            language,
            "The first cell of {path}, {shown}, {reason}.",
            "{path}的第一个格子 {shown} {reason}。"
        ),
        _ => say!(
            language,
            "Step {step} of {path}, {shown}, {reason}.",
            "{path}的第 {step} 步 {shown} {reason}。"
        ),
    }
}
