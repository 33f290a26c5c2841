//! The parts of a handout, in their order on paper.

use itertools::Itertools;
use latticewalk::{Language, Message};
use latticewalk_draw::{Line, Section, Show, web_document};
use latticewalk_judge::ProblemFile;
use latticewalk_stress::Exhibit;

use crate::boards::{LONGEST_TEXT, Worked, examples_within_limits};
use crate::markup::{Html, note, paragraph, sample};
use crate::statement;

const STYLE: &str = include_str!("../assets/handout.css");
const PICTURES: &str = r#"div class="pictures""#;
const MOST_EXAMPLES: usize = 3;

messages! {
    handout_without_statement() "The statement is left out: the problem file has none."
        => "题目文件中没有题面，因此略去。";
    handout_with_borrowed_statement() "The statement is left out: the problem file changes the rules that it was written for."
        => "题目文件修改了规则，继承来的题面不再适用，因此略去。";
    handout_without_idea() "The idea is left out: no input was found that is small enough to work through on paper."
        => "没有找到小到可以在纸上演算的输入，因此略去解题思路。";
    handout_without_program(reason) "The program is left out: {reason}."
        => "略去参考程序：{reason}。";
    handout_without_mistakes() "The common mistakes are left out: none of the known ones was seen on a short input."
        => "已知的错误都没有在较短的输入上表现出来，因此略去常见错误。";
    handout_without_exercises() "The exercises are left out: no new input was found that is small enough to work by hand."
        => "没有找到适合手算的新输入，因此略去练习。";
    handout_with_fewer_exercises(found, wanted) "Only {found} of {wanted} exercises could be set: no other input was found that is small enough to work by hand."
        => "{wanted} 道练习只出了 {found} 道：没有找到更多适合手算的输入。";
    handout_backtracking() "Where a path may go depends on all the cells that it has used, so a table of cells is not enough. \
        On a small board, try every path by backtracking: mark the cell, go on by each move that the rules allow to an unmarked cell, \
        and clear the mark on the way back."
        => "路径接下来能怎么走，取决于它已经走过哪些格子，只按格子列表是不够的。棋盘较小时，可以用回溯枚举所有路径：\
        标记当前格，依次尝试规则允许的每种走法，走到未标记的格子，返回时清除标记。";
    handout_table_is_for_small_inputs() "This explains small inputs. At the full limits it may take too much time or memory, and a program then needs a further idea."
        => "以上思路适用于较小的输入。在完整的数据范围下，它可能超时或超出内存，这时程序还需要进一步优化。";
    handout_without_related() "Related problems are left out: the catalogue has none with these rules or `topics`."
        => "题库中没有规则或 `topics` 与本题相同的题目，因此略去相关题目。";
}

pub struct Sheets<'a> {
    file: &'a ProblemFile,
    language: Language,
    parts: Vec<Html>,
    notes: Vec<Message>,
}

impl<'a> Sheets<'a> {
    pub fn new(file: &'a ProblemFile, language: Language) -> Sheets<'a> {
        Sheets { file, language, parts: Vec::new(), notes: Vec::new() }
    }

    pub fn problem(&mut self, example: Option<&Worked>) {
        let (file, language) = (self.file, self.language);
        let text = file.description.statement(language);
        let mut body = if text.is_empty() {
            self.left_out(handout_without_statement())
        } else if file.description.has_borrowed_statement {
            self.left_out(handout_with_borrowed_statement())
        } else {
            let paragraphs = statement::paragraphs(text).into_iter();
            paragraphs.map(|text| Html::prose(&text).within(r#"p class="statement""#)).collect()
        };
        let bounds = statement::bounds(file, language);
        if !bounds.is_empty() {
            let comma = say!(language, ", ", "，");
            let bounds = bounds.iter().map(|bound| Html::text(bound).within("span"));
            let bounds: Html = Itertools::intersperse(bounds, Html::text(&comma)).collect();
            let label = Html::text(&say!(language, "Limits: ", "数据范围："));
            body = body + (label + bounds).within(r#"p class="limits""#);
        }
        let own = examples_within_limits(file).map(|one| (&one.input, &one.output));
        let own = own.filter(|(input, output)| input.len().max(output.len()) <= LONGEST_TEXT);
        let mut examples = own.take(MOST_EXAMPLES).collect_vec();
        if examples.is_empty() {
            examples.extend(example.map(|example| (&example.input, &example.output)));
        }
        let pair = |((input, output), number): ((&String, &String), usize)| {
            let input = sample(&say!(language, "Input {number}", "样例输入 {number}"), input);
            let output = sample(&say!(language, "Output {number}", "样例输出 {number}"), output);
            (input + output).within(r#"div class="samples""#)
        };
        let examples: Html = examples.into_iter().zip(1..).map(pair).collect();
        let is_clear =
            !file.description.has_borrowed_statement && statement::names_every_number(text, file);
        let layout = (!is_clear && !file.layout.text.trim().is_empty()).then(|| {
            sample(&say!(language, "The input's layout", "输入格式"), file.layout.text.trim())
        });
        let body = body + (layout.unwrap_or_default() + examples).within(r#"div class="examples""#);
        self.part(r#"section id="problem""#, &say!(language, "The problem", "题目"), body);
    }

    pub fn idea(&mut self, example: Option<&Worked>) {
        let language = self.language;
        let body = match example {
            None => self.left_out(handout_without_idea()),
            Some(example) => {
                let prose = example.lesson.prose();
                let input =
                    sample(&say!(language, "Take this input", "以这份输入为例"), &example.input);
                let method = example.is_searched.then(|| self.backtracking());
                let mut theory = prose.theory.iter().chain(&method).map(section);
                let rules =
                    (input + theory.next().unwrap_or_default()).within(r#"div class="beside""#);
                let scale = (!latticewalk_emit::plain_method_suffices(self.file))
                    .then(|| note(&handout_table_is_for_small_inputs().text(language)));
                let result = Some(prose.result).filter(|_| example.is_answered_by_lesson);
                rules
                    + theory.collect()
                    + self.pictures(example, Show::All).within(PICTURES)
                    + prose.worked_example.iter().chain(&result).map(section).collect()
                    + scale.unwrap_or_default()
            }
        };
        self.part(r#"section id="idea""#, &say!(language, "The idea", "解题思路"), body);
    }

    pub fn program(&mut self, program: Result<String, Message>) {
        let body = match program {
            Ok(program) => Html::text(program.trim_end()).within(r#"pre class="program""#),
            Err(reason) => self.left_out(handout_without_program(reason)),
        };
        self.part(r#"section id="program""#, &say!(self.language, "The program", "参考程序"), body);
    }

    pub fn mistakes(&mut self, exhibits: &[Exhibit]) {
        let language = self.language;
        let item = |exhibit: &Exhibit| {
            let samples = sample(&say!(language, "Input", "输入"), &exhibit.input)
                + sample(&say!(language, "Right output", "正确输出"), &exhibit.right)
                + sample(&say!(language, "Mistaken output", "错误输出"), &exhibit.mistaken);
            let advice = paragraph(&exhibit.advice.text(language));
            (advice + samples.within(r#"div class="samples""#)).within("div").within("li")
        };
        let body = if exhibits.is_empty() {
            self.left_out(handout_without_mistakes())
        } else {
            let opening = say!(
                language,
                "Each input is the smallest that was found to show its mistake. Run your program on them: where it prints the mistaken output, the note may tell you why.",
                "每份输入都是已找到的、能暴露该错误的最小数据。用它们测试你的程序：如果得到的正是错误输出，旁边的说明可能就是原因。"
            );
            Html::text(&opening).within(r#"p class="opening""#)
                + exhibits.iter().map(item).collect::<Html>().within("ol")
        };
        self.part(r#"section id="mistakes""#, &say!(language, "Common mistakes", "常见错误"), body);
    }

    pub fn exercises(&mut self, exercises: &[Worked], wanted: usize, seed: u64) {
        let language = self.language;
        if wanted == 0 {
            return;
        }
        let exercise = |(exercise, number): (&Worked, usize)| {
            let task = match exercise.lesson.showing(Show::Blank).lacks_table() {
                true => say!(language, "Work out the output by hand.", "请手算出输出。"),
                false => say!(
                    language,
                    "Fill in the table, and write the output.",
                    "请填表，并写出输出。"
                ),
            };
            let input = sample(&say!(language, "Input", "输入"), &exercise.input);
            let blank =
                Html::text(&say!(language, "Output:", "输出：")).within(r#"p class="blank""#);
            let pictures = self.pictures(exercise, Show::Blank);
            let heading = self.exercise_heading(number) + paragraph(&task);
            let work = (input + pictures).within(PICTURES);
            (heading.within("header") + work + blank).within("article")
        };
        let mut body: Html = exercises.iter().zip(1..).map(exercise).collect();
        if exercises.is_empty() {
            body = self.left_out(handout_without_exercises());
        } else if exercises.len() < wanted {
            body = body + self.left_out(handout_with_fewer_exercises(exercises.len(), wanted));
        }
        let heading = say!(language, "Exercises (set {seed})", "练习（第 {seed} 套）");
        self.part(r#"section id="exercises""#, &heading, body);
    }

    pub fn related(&mut self, problems: &[ProblemFile]) {
        let language = self.language;
        let row = |cells: [String; 4], tag| {
            cells.iter().map(|cell| Html::text(cell).within(tag)).collect::<Html>().within("tr")
        };
        let problem = |file: &ProblemFile| {
            let title = file.description.title(language).to_owned();
            row([stars(file), title, file.name.clone(), topics(file, language)], "td")
        };
        let body = if problems.is_empty() {
            self.left_out(handout_without_related())
        } else {
            let headings = [
                say!(language, "Level", "难度"),
                say!(language, "Problem", "题目"),
                say!(language, "In the catalogue", "题库中的名称"),
                say!(language, "Topics", "知识点"),
            ];
            (row(headings, "th") + problems.iter().map(problem).collect()).within("table")
        };
        let heading = say!(language, "Related problems, from easy to hard", "相关题目（由易到难）");
        self.part(r#"section id="related""#, &heading, body);
    }

    pub fn key(&mut self, exercises: &[Worked], seed: u64) {
        let language = self.language;
        let answer = |(exercise, number): (&Worked, usize)| {
            let label = match self.file.many_outputs() {
                true => say!(language, "One right output", "一种正确的输出"),
                false => say!(language, "Output", "输出"),
            };
            let heading = self.exercise_heading(number) + sample(&label, &exercise.output);
            let pictures = self.pictures(exercise, Show::All).within(PICTURES);
            (heading.within("header") + pictures).within("article")
        };
        let body = exercises.iter().zip(1..).map(answer).collect();
        let title = self.file.description.title(language);
        let heading =
            say!(language, "Key: {title} (set {seed})", "参考答案：{title}（第 {seed} 套）");
        if !exercises.is_empty() {
            self.part(r#"section id="key""#, &heading, body);
        }
    }

    /// The document, and what it leaves out.
    pub fn finish(self) -> (String, Vec<Message>) {
        let Sheets { file, language, parts, notes } = self;
        let title = Html::text(file.description.title(language));
        let (seconds, memory) = (file.time_limit.as_secs_f64(), file.memory_limit >> 20);
        let limits = say!(language, "{seconds} s, {memory} MiB", "{seconds} 秒，{memory} MiB");
        let facts = [stars(file), topics(file, language), limits, file.source.clone()];
        let facts = facts.iter().filter(|fact| !fact.is_empty()).join(" · ");
        let header = (title.within("h1") + note(&facts)).within("header");
        let body = (header + parts.into_iter().collect()).within("main");
        let title = file.description.title(language);
        let html = web_document(language, title, STYLE, body.as_str(), "");
        (html, notes)
    }

    fn part(&mut self, tag: &'static str, heading: &str, body: Html) {
        self.parts.push((Html::text(heading).within("h2") + body).within(tag));
    }

    fn left_out(&mut self, reason: Message) -> Html {
        let text = reason.text(self.language);
        self.notes.push(reason);
        note(&text)
    }

    fn backtracking(&self) -> Section {
        let lines = vec![Line::Sentence(handout_backtracking().text(self.language))];
        Section { heading: say!(self.language, "Method", "方法"), lines }
    }

    fn exercise_heading(&self, number: usize) -> Html {
        Html::text(&say!(self.language, "Exercise {number}", "练习 {number}")).within("h3")
    }

    fn pictures(&self, worked: &Worked, show: Show) -> Html {
        let remarks = match show {
            // The lesson would name the solver's method, and a reader has been told a simpler one.
            _ if worked.is_searched => Vec::new(),
            Show::All => worked.lesson.prose().remarks,
            _ => worked.lesson.blank_remarks(),
        };
        let first = (worked.cases > 1).then(|| {
            say!(self.language, "The pictures are of the first case.", "图中是第一组数据。")
        });
        let remarks = remarks.iter().chain(&first).map(|remark| note(remark)).collect();
        Html::figures(&worked.lesson.showing(show)) + remarks
    }
}

fn section(section: &Section) -> Html {
    let line = |line: &Line| match line {
        Line::Sentence(text) => Html::text(text).within("p"),
        // A browser would break a term at its minus sign.
        Line::Formula(text) => {
            let terms =
                text.split(' ').map(|term| Html::text(term).within("span") + Html::text(" "));
            terms.collect::<Html>().within(r#"p class="formula""#)
        }
    };
    let lines = section.lines.iter().map(line).collect::<Html>().within("div");
    (Html::text(&section.heading).within("h3") + lines).within(r#"div class="step""#)
}

fn stars(file: &ProblemFile) -> String {
    "★".repeat(file.description.level.unwrap_or(0).into())
}

fn topics(file: &ProblemFile, language: Language) -> String {
    let titles = file.description.topics.iter().map(|topic| topic.title(language));
    titles.collect_vec().join(&say!(language, ", ", "、"))
}
