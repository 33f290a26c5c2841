//! The report, for people and as JSON.

use latticewalk::say;
use latticewalk_run::Ending;
use latticewalk_stress::{Diagnosis, Failure, Report, Verdict};

use super::save::Saved;
use super::{board, causes, faults};
use crate::json;
use crate::language::Language;
use crate::memory;

/// The most of an input or an output that is shown: lines, and characters of a line.
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 160;
/// The characters of a flood that go into JSON.
const FLOOD_KEPT: usize = 4096;
/// Prose is broken into lines of at most this many columns.
const WIDTH: usize = 96;

pub struct Writer<'a> {
    pub language: Language,
    pub seed: u64,
    pub report: &'a Report,
    pub saved: Option<Saved>,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    verdict: String,
    input: &'a str,
    expected: &'a str,
    actual: String,
    causes: Vec<String>,
    messages: Vec<String>,
    seed: String,
    tests: u64,
    seconds: f64,
    memory: Option<u64>,
    saved: Option<String>,
    replay: Option<&'a str>,
}

impl Writer<'_> {
    pub fn text(&self) -> String {
        let mut parts = match &self.report.failure {
            Some(failure) => self.failure(failure),
            None => vec![self.acceptance()],
        };
        parts.extend(self.notes().iter().map(|note| wrapped(note)));
        parts.extend(self.saved.as_ref().map(|Saved { input, answer, replay }| {
            let (input, answer) = (input.display(), answer.display());
            say!(
                self.language,
                "Saved as {input} and {answer}. To try it again:\n  {replay}\n",
                "已保存为 {input} 和 {answer}。重新测试这组数据：\n  {replay}\n",
            )
        }));
        parts.join("\n")
    }

    fn acceptance(&self) -> String {
        let (language, seed, coverage) = (self.language, self.seed, &self.report.coverage);
        let (inputs, elapsed) = (coverage.inputs, coverage.elapsed.as_secs_f64());
        let noun = if inputs == 1 { "input" } else { "inputs" };
        let (time, limit) = (coverage.time.as_secs_f64(), self.report.allowance.time.as_secs_f64());
        let memory = coverage.memory.map(|bytes| {
            let (used, limit) =
                (memory::display(bytes), memory::display(self.report.allowance.memory));
            say!(language, " Most memory: {used} of {limit}.", "最大内存 {used}（限制 {limit}）。")
        });
        let memory = memory.unwrap_or_default();
        say!(
            language,
            "Accepted: no fault in {inputs} {noun} ({elapsed:.1} s, seed {seed}).\nLongest run: {time:.3} s of {limit} s.{memory}\n",
            "通过：{inputs} 组数据均未发现错误（用时 {elapsed:.1} 秒，种子 {seed}）。\n最长运行 {time:.3} 秒（限制 {limit} 秒）。{memory}\n",
        )
    }

    fn failure(&self, failure: &Failure) -> Vec<String> {
        let (language, seed, trial) = (self.language, self.seed, &failure.trial);
        let verdict = match trial.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => say!(language, "Wrong answer", "答案错误"),
            Verdict::TimeLimit => say!(language, "Time limit exceeded", "运行超时"),
            Verdict::MemoryLimit => say!(language, "Memory limit exceeded", "内存超限"),
            Verdict::Crash => say!(language, "Crash", "运行错误"),
            Verdict::BadFormat => say!(language, "Bad format", "格式错误"),
        };
        let fault = wrapped(&faults::describe(language, trial, &self.report.allowance));
        let mut parts = vec![
            say!(language, "{verdict} (seed {seed})\n{fault}", "{verdict}（种子 {seed}）\n{fault}"),
            self.section(say!(language, "Input", "输入"), &trial.text),
        ];
        let case = trial.rejection.as_ref().map_or(0, |rejection| rejection.case);
        if let Some((heading, board)) =
            trial.expected.cases.get(case).and_then(|case| board::draw(language, case))
        {
            parts.push(self.section(heading, &board));
        }
        parts.push(self.section(say!(language, "Right output", "正确输出"), &trial.expected.text));
        parts.push(self.section(say!(language, "Your output", "你的输出"), &trial.actual));
        if !trial.finished() && !trial.run.errors.is_empty() {
            let errors = latticewalk_text::decode_output(&trial.run.errors);
            parts.push(
                self.section(say!(language, "Your error stream", "你的标准错误输出"), &errors),
            );
        }
        if !failure.diagnosis.mistakes.is_empty() {
            parts.push(self.diagnosis(&failure.diagnosis));
        } else if trial.verdict == Verdict::WrongAnswer {
            parts.push(say!(
                language,
                "No known mistake fits. Work this input through by hand, beside your program.\n",
                "没有一种已知的错误与此相符。请手算这组数据，再与你的程序逐步对照。\n",
            ));
        }
        parts
    }

    fn explanations(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let describe =
            |mistake| causes::describe(self.language, mistake, diagnosis.threshold.as_ref());
        diagnosis.mistakes.iter().map(describe).collect()
    }

    fn diagnosis(&self, diagnosis: &Diagnosis) -> String {
        let (language, mut text) = (self.language, String::new());
        for (mistake, sentence) in diagnosis.mistakes.iter().zip(self.explanations(diagnosis)) {
            let cause = mistake.cause();
            text += &match (text.is_empty(), diagnosis.together) {
                (true, _) => say!(language, "Likely cause: {cause}\n", "可能的原因：{cause}\n"),
                (false, true) => say!(language, "And also: {cause}\n", "同时还有：{cause}\n"),
                (false, false) => say!(language, "Or else: {cause}\n", "也可能是：{cause}\n"),
            };
            text.extend(wrapped(&sentence).lines().map(|line| format!("  {line}\n")));
        }
        let Diagnosis { failing, passing, .. } = diagnosis;
        text + &say!(
            language,
            "  This matches your program on {failing} failing and {passing} passing inputs.\n",
            "  在 {failing} 组出错的数据和 {passing} 组通过的数据上，这都与你的程序相符。\n",
        )
    }

    fn notes(&self) -> Vec<String> {
        let (language, coverage) = (self.language, &self.report.coverage);
        let failure = self.report.failure.as_ref();
        let skipped = coverage.unaffordable;
        let notes = [
            (
                failure.is_some_and(|failure| failure.unsteady),
                say!(
                    language,
                    "The program does not always do the same on this input. Look for a variable that is never set, or an index outside an array.",
                    "同一组数据多次运行的结果不同。请检查未初始化的变量和数组越界。",
                ),
            ),
            (
                failure.is_some_and(|failure| failure.trial.run.ignored_input),
                say!(
                    language,
                    "The program never read its input. If it opens a file instead, name that with --files.",
                    "程序没有读取输入。如果它读的是文件，请用 --files 给出文件名。",
                ),
            ),
            (
                coverage.left_children,
                say!(
                    language,
                    "The program left processes running; they were ended.",
                    "程序结束后留下了子进程，它们已被终止。"
                ),
            ),
            (
                failure.is_none() && coverage.missed_largest,
                say!(
                    language,
                    "The largest inputs were not tried. Allow more --seconds.",
                    "还没有测试最大规模的数据。请增大 --seconds。",
                ),
            ),
            (
                failure.is_none() && skipped > 0,
                say!(
                    language,
                    "Inputs left out because their right answer costs too much: {skipped}.",
                    "有 {skipped} 组数据因求解代价过高而被跳过。",
                ),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }

    fn section(&self, heading: String, body: &str) -> String {
        let mut text = heading + "\n";
        for line in body.lines().take(MOST_LINES) {
            let dots = if line.chars().nth(LONGEST_LINE).is_some() { "..." } else { "" };
            text += &format!("  {}{dots}\n", line.chars().take(LONGEST_LINE).collect::<String>());
        }
        match body.lines().count() {
            0 => text + &say!(self.language, "  (nothing)\n", "  （空）\n"),
            lines if lines > MOST_LINES => {
                text + &say!(
                    self.language,
                    "  ... ({lines} lines in all)\n",
                    "  ……（共 {lines} 行）\n"
                )
            }
            _ => text,
        }
    }

    pub fn json(&self) -> String {
        let (failure, coverage) = (self.report.failure.as_ref(), &self.report.coverage);
        let trial = failure.map(|failure| &failure.trial);
        let actual = trial.map_or(String::new(), |trial| match trial.run.ending {
            Ending::Flood => trial.actual.chars().take(FLOOD_KEPT).collect(),
            _ => trial.actual.clone(),
        });
        let causes = failure.iter().flat_map(|failure| failure.diagnosis.causes());
        let mut messages = Vec::new();
        if let Some(failure) = failure {
            messages.push(faults::describe(self.language, &failure.trial, &self.report.allowance));
            messages.extend(self.explanations(&failure.diagnosis));
        }
        messages.extend(self.notes());
        let (time, memory) = trial
            .map_or((coverage.time, coverage.memory), |trial| (trial.run.time, trial.run.memory));
        json::line(&Json {
            verdict: trial.map_or(Verdict::Accepted, |trial| trial.verdict).to_string(),
            input: trial.map_or("", |trial| &trial.text),
            expected: trial.map_or("", |trial| &trial.expected.text),
            actual,
            causes: causes.map(|cause| cause.to_string()).collect(),
            messages,
            seed: self.seed.to_string(),
            tests: coverage.inputs,
            seconds: time.as_secs_f64(),
            memory,
            saved: self.saved.as_ref().map(|saved| saved.input.display().to_string()),
            replay: self.saved.as_ref().map(|saved| &*saved.replay),
        })
    }
}

/// Breaks prose at blanks, and after Chinese punctuation.
fn wrapped(prose: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    let mut quoted = false;
    let breaks = |letter| {
        quoted ^= letter == '`';
        !quoted && (letter == ' ' && !prose.contains('。') || "，。：".contains(letter))
    };
    for piece in prose.split_inclusive(breaks) {
        let width: usize = piece.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        if column > 0 && column + width > WIDTH {
            text.truncate(text.trim_end().len());
            text.push('\n');
            column = 0;
        }
        text += piece;
        column += width;
    }
    text + "\n"
}
