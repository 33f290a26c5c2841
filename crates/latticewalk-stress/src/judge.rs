//! Online judges, and what they ask of an output beyond its words.

use latticewalk::Message;
use latticewalk_judge::{Flaw, NearMiss, Rejection};
use latticewalk_text::excerpt;

use crate::Runtime;

latticewalk::internal::messages! {
    judge_luogu() "Luogu"
        => "洛谷";
    judge_hydro() "Hydro"
        => "Hydro 评测机";
    layout_warning(fault) "Warning: {fault}. Luogu and Hydro ignore only blanks at the ends of lines and line breaks at the very end, \
        so they would fail this unless the problem has a checker of its own."
        => "警告：{fault}。洛谷和 Hydro 只忽略行末空格和文末换行，除非题目有 Special Judge，否则会判错。";
    layout_blank_line(line) "line {line} of the output is blank"
        => "输出的第 {line} 行是空行";
    layout_leading_blank(line) "line {line} of the output begins with a blank"
        => "输出的第 {line} 行以空格开头";
    layout_differs(line, expected, found) "line {line} of the output is `{found}`, not `{expected}`"
        => "输出的第 {line} 行是 `{found}`，而不是 `{expected}`";
    luogu_time_warning(time, limit) "Warning: a run took {time} s. Luogu gives Java and Python no extra time, and the limit is {limit} s."
        => "警告：有一次运行用了 {time} 秒。洛谷不给 Java 和 Python 额外的时间，而时间限制是 {limit} 秒。";
    luogu_memory_warning(used, limit) "Warning: a run used {used} MiB. Luogu gives Python no extra memory, and the limit is {limit} MiB."
        => "警告：有一次运行用了 {used} MiB 内存。洛谷不给 Python 额外的内存，而内存限制是 {limit} MiB。";
    hydro_memory_warning() "Warning: by default, Hydro does not run a problem whose memory limit is over 512 MiB."
        => "警告：默认情况下，Hydro 不评测内存限制超过 512 MiB 的题目。";
}

/// A judge whose rules replace our more lenient ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Judge {
    Luogu,
    Hydro,
}

impl Judge {
    pub fn name(self) -> Message {
        match self {
            Judge::Luogu => judge_luogu(),
            Judge::Hydro => judge_hydro(),
        }
    }
}

/// How many times the problem's time a program gets, and how many bytes more than its memory.
pub fn extra_allowance(judge: Option<Judge>, runtime: Runtime) -> (u32, u64) {
    match runtime {
        _ if judge == Some(Judge::Luogu) => (1, 0),
        Runtime::Native => (1, 0),
        Runtime::Managed => (3, 512 << 20),
        Runtime::Script => (5, 256 << 20),
    }
}

/// The first line that Luogu and Hydro would see as different from the right one.
pub(crate) struct LayoutFault {
    /// From 1.
    line: usize,
    expected: String,
    found: String,
}

impl LayoutFault {
    pub fn find(expected: &str, output: &[u8]) -> Option<LayoutFault> {
        // Decoding would drop a byte order mark, which a judge does not.
        let marked = if output.starts_with(b"\xef\xbb\xbf") { "\\u{feff}" } else { "" };
        let output = marked.to_owned() + &latticewalk_text::decode_output(output);
        let lines = |text| str::trim_ascii_end(text).split('\n').map(str::trim_ascii_end);
        let pairs = itertools::Itertools::zip_longest(lines(expected), lines(&output));
        let mut pairs = pairs.map(|pair| pair.or("", "")).zip(1..);
        let ((expected, found), line) = pairs.find(|((expected, found), _)| expected != found)?;
        Some(LayoutFault { line, expected: excerpt(expected), found: excerpt(found) })
    }

    /// `cases` are the parts of the right output.
    pub fn rejection<'a>(self, cases: impl Iterator<Item = &'a str>) -> Rejection {
        let LayoutFault { line, expected, found } = self;
        let ends = cases.scan(0, |lines, text| {
            *lines += text.lines().count();
            Some(*lines)
        });
        let ends: Vec<usize> = ends.collect();
        let case = ends.partition_point(|&end| end < line).min(ends.len().saturating_sub(1));
        let found = if found.is_empty() { "\\n".to_owned() } else { found };
        let flaw = Flaw::NearMiss { kind: NearMiss::Whitespace, expected, found };
        Rejection { case, line, flaw, paths: Vec::new() }
    }

    pub fn warning(&self) -> Message {
        let LayoutFault { line, expected, found } = self;
        layout_warning(match found.chars().next() {
            None => layout_blank_line(line),
            Some(' ') if !expected.starts_with(' ') => layout_leading_blank(line),
            _ => layout_differs(line, expected, found),
        })
    }
}

#[test]
fn only_blanks_at_the_ends_are_ignored() {
    let line = |output: &str| LayoutFault::find("1 2\n3\n", output.as_bytes()).map(|at| at.line);
    for same in ["1 2\n3", "1 2 \r\n3\t\r\n\r\n"] {
        assert_eq!(line(same), None);
    }
    for first in ["\n1 2\n3\n", " 1 2\n3\n", "1  2\n3\n", "1 2 3\n", "\u{feff}1 2\n3\n"] {
        assert_eq!(line(first), Some(1), "{first:?}");
    }
    assert_eq!(line("1 2\n\n3\n"), Some(2));
}
