//! The recurrence with real numbers in it: one entry, the answer, and what it all cost.

use latticewalk::Integer;

use crate::Lesson;
use crate::lesson::MAX_ENTRIES;
use crate::table::Table;
use crate::views::entry_text;
use crate::words::Line::{Formula, Sentence};
use crate::words::{Section, cell_name, elide, walker_letter};

const MAX_PATH_CELLS: usize = 120;

/// `5 + 3`, `5 - 3`, or `5` alone.
fn plus(term: String, gain: &Integer) -> String {
    match gain.cmp(&Integer::ZERO) {
        std::cmp::Ordering::Equal => term,
        std::cmp::Ordering::Less => format!("{term} - {}", -gain),
        std::cmp::Ordering::Greater => format!("{term} + {gain}"),
    }
}

/// Joins the stages of a calculation, without saying any twice.
fn chain(mut stages: Vec<String>) -> String {
    stages.dedup();
    stages.join(" = ")
}

impl Lesson {
    fn gather(&self, terms: Vec<String>, limit: usize) -> String {
        let terms = elide(terms, limit);
        match self.scene.modulus() {
            _ if terms.len() == 1 => terms.concat(),
            Some(modulus) if self.counts() => format!("({}) mod {modulus}", terms.join(" + ")),
            _ if self.counts() => terms.join(" + "),
            _ => format!(
                "{}({})",
                if self.takes_first { "first" } else { self.operator() },
                terms.join(", ")
            ),
        }
    }

    /// An entry's right-hand side in names, then in numbers. Nothing where it reads nothing.
    pub(crate) fn stages(&self, table: &Table, index: usize, limit: usize) -> Vec<String> {
        let entry = &table.entries()[index];
        let Some(first) = entry.reads.first() else { return Vec::new() };
        if table.trace.backward && entry.base.is_some() {
            return Vec::new();
        }
        let common = entry.base.is_none() && entry.reads.iter().all(|read| read.gain == first.gain);
        let side = |show: &dyn Fn(usize) -> String| {
            let own = |read: &latticewalk::internal::Read| match common || self.counts() {
                true => show(read.entry),
                false => plus(show(read.entry), &read.gain),
            };
            let terms =
                entry.base.iter().map(Integer::to_string).chain(entry.reads.iter().map(own));
            let gathered = self.gather(terms.collect(), limit);
            match gathered.starts_with('-') {
                _ if !common || self.counts() => gathered,
                true if gathered.len() > 1 => format!("{} + ({gathered})", first.gain),
                _ => format!("{} + {gathered}", first.gain),
            }
        };
        vec![side(&|read| table.name(read)), side(&|read| entry_text(&table.entries()[read]))]
    }

    /// `f[2][3] = f[1][3] + f[2][2] = 4 + 6 = 10`.
    pub(crate) fn equation(&self, table: &Table, index: usize) -> String {
        let stages = self.stages(table, index, 8);
        chain([vec![table.name(index)], stages, vec![entry_text(&table.entries()[index])]].concat())
    }

    pub(crate) fn worked_example(&self) -> Option<Section> {
        let table = self.table.as_ref()?;
        let (language, index) = (self.language, table.example?);
        let mut lines = vec![Formula(self.equation(table, index))];
        if let Some(link) =
            table.link(index).filter(|_| table.entries()[index].reads.len() > 1 && !self.counts())
        {
            let winner = table.name(link);
            lines.push(Sentence(match table.trace.backward {
                true => say!(
                    language,
                    "So the next step goes to {winner}.",
                    "所以下一步走到 {winner}。"
                ),
                false => say!(
                    language,
                    "{winner} wins. Following the winners back from the goal gives the path.",
                    "{winner} 胜出。从终点沿着胜出的项倒推，就得到路径。"
                ),
            }));
        }
        Some(Section { heading: say!(language, "One entry worked through", "计算示例"), lines })
    }

    /// How the answer is read off the table, where it is a plain sum or best of its last entries.
    pub(crate) fn reading(&self) -> Option<String> {
        let table = self
            .table
            .as_ref()
            .filter(|table| !table.trace.backward && !table.trace.goals.is_empty())?;
        let answer = self.answer.outcome.value()?;
        let side = |show: &dyn Fn(usize) -> String| {
            let term = |(index, gain): &(usize, Integer)| match self.counts() {
                true => show(*index),
                false => plus(show(*index), gain),
            };
            self.gather(table.trace.goals.iter().map(term).collect(), 8)
        };
        let numbers = side(&|index| entry_text(&table.entries()[index]));
        Some(chain(vec![side(&|index| table.name(index)), numbers, answer.to_string()]))
    }

    /// The answer and its paths, with numbers abridged past `digits`.
    pub(crate) fn result(&self, digits: usize) -> Section {
        let language = self.language;
        let mut lines: Vec<_> = self.reading().map(Formula).into_iter().collect();
        for (walker, path) in self.paths.iter().enumerate() {
            let cells =
                elide(path.cells().iter().copied().map(cell_name).collect(), MAX_PATH_CELLS)
                    .join("->");
            let letter = walker_letter(walker);
            lines.push(Formula(match self.paths.len() {
                1 if self.counts() => {
                    say!(language, "One of the paths: {cells}", "其中一条路径：{cells}")
                }
                1 => say!(language, "Path: {cells}", "路径：{cells}"),
                _ => say!(language, "Path {letter}: {cells}", "路径 {letter}：{cells}"),
            }));
        }
        lines.push(Sentence(self.verdict(digits)));
        Section { heading: say!(language, "Result", "结果"), lines }
    }

    pub(crate) fn greedy_note(&self) -> Option<String> {
        let (best, worse) = (&self.answer.outcome, &self.greedy.as_ref()?.total());
        Some(say!(
            self.language,
            "Taking the best path, then the best of what is left, gives only {worse}. Planning the paths together gives {best}.",
            "先取最优路径，再在剩下的格子里取最优，只能得到 {worse}；同时规划各条路径可以得到 {best}。"
        ))
    }

    /// Why there is no table, if there is none.
    pub(crate) fn missing_table(&self) -> Option<String> {
        let (language, engine) = (self.language, self.answer.engine);
        Some(match self.table {
            Some(_) => return None,
            None if self.is_endless() => say!(
                language,
                "No table can be filled: a path can go round a cycle as often as it likes.",
                "无法填表：路径可以沿着一个环任意绕圈。"
            ),
            None if engine == latticewalk::Engine::Search => say!(
                language,
                "No table can be filled: a path must remember every cell that it has visited, so the answer comes from a search.",
                "无法填表：路径必须记住走过的每一格，所以答案由搜索得到。"
            ),
            None => say!(
                language,
                "No table is shown: a lesson needs one of at most {MAX_ENTRIES} entries that can be filled in order. The answer comes from the {engine} engine.",
                "不显示状态表：讲解需要一张能按顺序填写、至多 {MAX_ENTRIES} 项的表。答案由 {engine} 引擎算出。"
            ),
        })
    }

    pub(crate) fn cost(&self) -> Section {
        let language = self.language;
        let sentence = self.table.as_ref().map(|table| {
            let entries = table.entries().len();
            let reads = || table.entries().iter().map(|entry| entry.reads.len());
            let (total, most) = (reads().sum::<usize>(), reads().max().unwrap_or(0));
            say!(
                language,
                "Entries written: {entries}. Values read: {total}, at most {most} for an entry. Time grows with the reads, and memory with the entries.",
                "共写入 {entries} 项，读取 {total} 次，每项最多读 {most} 次。时间与读取次数成正比，空间与项数成正比。"
            )
        });
        let lines = sentence.into_iter().chain(self.missing_table()).map(Sentence).collect();
        Section { heading: say!(language, "Cost", "复杂度"), lines }
    }
}
