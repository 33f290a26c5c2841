//! A known mistake and its cure, in plain sentences.

use latticewalk::say;
use latticewalk_stress::Threshold;
use latticewalk_stress::mistakes::{Edges, Initial, Mistake, Omission, RemainderTaken, Swap, Word};

use crate::language::Language;

pub fn describe(language: Language, mistake: &Mistake, threshold: Option<&Threshold>) -> String {
    let size = threshold.map(|Threshold { names, size }| format!("{} = {size}", names.join(" = ")));
    match mistake {
        Mistake::Wrapped(word) => wrapped(language, *word, size),
        Mistake::WrappedMidway(word) => {
            let (bits, cure) = (word.bits, wider_type(language, *word));
            say!(
                language,
                "You are right while every sum on the way fits in {bits} bits, and wrong only when one does not: {cure}.",
                "中间结果都在 {bits} 位整数范围内时你的答案正确，超出时才出错：{cure}。",
            )
        }
        Mistake::Rounded(bits) => {
            let digits = bits * 3 / 10;
            let from = size.map(|size| {
                say!(language, " That shows from {size} on.", "从 {size} 起就会出错。")
            });
            let from = from.unwrap_or_default();
            say!(
                language,
                "Your answers are right to only about {digits} digits, as floating-point numbers are.{from} Compute and print with integers.",
                "你的答案只有前 {digits} 位左右是对的，这是浮点数的舍入误差。{from}请用整数计算和输出。",
            )
        }
        Mistake::Unreduced(RemainderTaken::Never(_)) => say!(
            language,
            "You print the count itself, not its remainder. Take the remainder after every addition.",
            "你输出的是方案数本身，没有取模。请在每次加法之后取模。",
        ),
        Mistake::Unreduced(RemainderTaken::AtTheEnd(Word { bits, .. })) => say!(
            language,
            "You take the remainder only when the count has already wrapped to {bits} bits. Take it after every addition.",
            "你到最后才取模，而那时方案数已经超出了 {bits} 位整数。请在每次加法之后取模。",
        ),
        Mistake::Unreduced(RemainderTaken::Incomplete) => say!(
            language,
            "Your answers differ from the right ones by a multiple of the modulus. Reduce the last result too, and keep it from being negative.",
            "你的答案与正确答案相差模数的整数倍。最后的结果也要取模，并且不能是负数。",
        ),
        Mistake::EdgeNotCut(Edges { row, column, .. }) => {
            let edge = match (row, column) {
                (true, true) => say!(language, "row and column", "行和第一列"),
                (true, false) => say!(language, "row", "行"),
                _ => say!(language, "column", "列"),
            };
            say!(
                language,
                "You fill in the first {edge} past a closed cell. No path reaches the cells beyond it: stop there.",
                "初始化第一{edge}时，你越过了不可经过的格子。它后面的格子无法到达，应当在那里停下。",
            )
        }
        Mistake::PieceCellOpen => say!(
            language,
            "You close the cells that the piece attacks, but not the one where it stands. Close that too.",
            "你标记了棋子控制的格子，却漏掉了它自己所在的格子。那一格也不能经过。",
        ),
        Mistake::MissingMove((first, second)) => say!(
            language,
            "Your answers are those of a walker without the move ({first},{second}). Check your list of moves.",
            "你的答案相当于少了 ({first},{second}) 这种走法。请检查方向数组。",
        ),
        Mistake::MissingAttack((first, second)) => say!(
            language,
            "Your piece lacks the move ({first},{second}), so a cell that it attacks stays open. Check your list of offsets.",
            "你的棋子少了 ({first},{second}) 这种走法，因此漏掉了一个被控制的格子。请检查方向数组。",
        ),
        Mistake::AxesSwapped(swap) => swapped(language, *swap),
        Mistake::Greedy(_) => say!(
            language,
            "You take the best path, then the best of what is left. A slightly worse first path can leave much more: plan the paths together.",
            "你先走一条最优路径，再在剩下的格子里找最优。第一条稍差一些，总和反而可能更大：请同时规划各条路径。",
        ),
        Mistake::OverlapTwice { .. } => say!(
            language,
            "A cell on two paths pays twice in your sum. When two walkers are on the same cell, count it once.",
            "两条路径都经过的格子被你算了两次。两人走到同一格时，只能算一次。",
        ),
        Mistake::StartNotCounted(omission) => {
            let measure = match omission {
                Omission::Sum => say!(language, "the sum", "总和"),
                Omission::Budget => say!(language, "the budget", "限额"),
                Omission::Both => say!(language, "both the sum and the budget", "总和与限额"),
            };
            say!(
                language,
                "You leave the start out of {measure}. The first cell counts like any other.",
                "你没有把起点计入{measure}。起点和其他格子一样要算。",
            )
        }
        Mistake::BudgetOffByOne { by, .. } => {
            let way =
                if *by > 0 { say!(language, "more", "大") } else { say!(language, "less", "小") };
            say!(
                language,
                "Your answers are right for a budget of one {way}. Check `<` against `<=`, and the bounds of the loop over the budget.",
                "你的答案相当于限额比题目{way} 1。请检查 `<` 与 `<=`，以及枚举限额的循环边界。",
            )
        }
        Mistake::Initial(Initial { value: 0, .. }) => say!(
            language,
            "A best value starts at 0 in your program, and that 0 is taken for a real sum. Start from \"not reached\" instead, also outside the board.",
            "你的程序把最优值初始化为 0，而这个 0 被当成了真实的路径和。请改用“不可达”作为初值，棋盘外的格子也一样。",
        ),
        Mistake::Initial(Initial { value, .. }) => say!(
            language,
            "A number at or near {value} means \"no path\" in your program, and gets mixed up with real sums. Use a flag, or a number that no sum can come near, and never add to it.",
            "你的程序用 {value} 左右的数表示“不可达”，它和真实的路径和混在了一起。请另设标记，或换一个任何路径和都无法接近的数，并且不要在它上面累加。",
        ),
        Mistake::StaleState => say!(
            language,
            "Each of these cases passes alone, and one fails after another. Reset every table and best value at the start of each case.",
            "这几组数据单独运行都正确，连在一起就出错。请在每组数据开始时清空所有数组和最优值。",
        ),
    }
}

fn wider_type(language: Language, word: Word) -> String {
    match word.bits {
        32 => say!(language, "use a 64-bit type", "请改用 64 位整数"),
        _ => say!(language, "use 128 bits or big integers", "请改用 128 位整数或高精度"),
    }
}

fn wrapped(language: Language, word: Word, size: Option<String>) -> String {
    let (bits, power) = (word.bits, word.bits - u32::from(word.signed));
    let cure = wider_type(language, word);
    let reach = match size {
        Some(size) => say!(
            language,
            "The count can pass 2^{power} from {size} on",
            "从 {size} 起，方案数就可能超过 2^{power}"
        ),
        None => say!(language, "The answer can pass 2^{power}", "答案可能超过 2^{power}"),
    };
    say!(
        language,
        "Your answers equal the right ones wrapped to {bits} bits. {reach}: {cure}.",
        "你的答案等于正确答案溢出 {bits} 位整数后的值。{reach}：{cure}。",
    )
}

fn swapped(language: Language, swap: Swap) -> String {
    let place = match swap {
        Swap { size: true, moves: true, .. } => {
            say!(language, "in the path that you print", "输出的路径")
        }
        Swap { moves: true, .. } => say!(language, "in your moves", "走法"),
        Swap { size: false, .. } => {
            say!(language, "in the cells that the input names", "输入给出的坐标")
        }
        Swap { listed: false, .. } => say!(language, "in the board's size", "棋盘的大小"),
        Swap { .. } => say!(language, "on the whole board", "整个棋盘"),
    };
    say!(
        language,
        "Rows and columns have changed places {place}. Check which number comes first.",
        "你把{place}的行和列弄反了。请确认哪个数在前。",
    )
}
