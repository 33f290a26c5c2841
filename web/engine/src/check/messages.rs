//! What only a test in a browser has to say.

latticewalk::internal::messages! {
    unreadable_request(reason) "the page and its engine disagree ({reason}); reload the page"
        => "页面与引擎不匹配（{reason}），请刷新页面";
    program_lacks_main() "There is no `main`, so this is not a whole program. Add one that reads the input and prints the answer."
        => "代码中没有 `main`，不是完整的程序。请加上读入数据并输出答案的 `main`。";
    program_only_defines() "The program only defines things, and never reads the input or prints an answer. Add the lines that do."
        => "代码中只有定义，既不读入数据也不输出答案。请加上相应的代码。";
    compiler_is_clang() "The compiler here is Clang, and most judges use GCC. If your own compiler takes the program, the command can test it."
        => "这里的编译器是 Clang，而多数评测机用 GCC。如果你自己的编译器能通过，可以改用命令行测试。";
    interpreter_is_python_3() "The program is read as Python 3 here."
        => "这里按 Python 3 运行程序。";
    compiler_may_lack() "The browser's compiler could not build the program. It may need a header or a function that a judge has and a browser lacks."
        => "浏览器里的编译器无法编译这个程序。它可能用到了评测机上有、浏览器里却没有的头文件或函数。";
    built_with_library_name_changed(name) "Note: `{name}` is also a name in the library, so it was renamed to build this source. Some judges would reject it: another name is safer."
        => "注意：`{name}` 与库中的名字重名，改名后才通过编译。在有些评测机上会编译失败，换一个名字更稳妥。";
    built_with_type_added(name) "Note: `{name}` is declared with no type, and was taken as `int`. Some judges would reject that."
        => "注意：`{name}` 没有写类型，已当作 `int`。有些评测机不接受这种写法。";
    built_with_constant_order() "Note: `const` was added to `operator<` to build this source. A judge's `sort` does without it, but its `priority_queue`, `set` and `map` do not."
        => "注意：给 `operator<` 加上 `const` 后才通过编译。评测机上的 `sort` 不需要它，但 `priority_queue`、`set` 和 `map` 需要。";
    source_has_wide_mark() "The source has a full-width mark or blank, as a Chinese input method types them. Type it again in English mode."
        => "代码里有全角的标点或空格，多半是中文输入法打出来的。请切换到英文输入后重新输入。";
    browser_lacks_exceptions() "The program has a `catch`, and exceptions cannot be caught in a browser."
        => "程序用到了 `catch`，而在浏览器里无法捕获异常。";
    browser_stack_is_small() "The calls nest deeper than a browser allows, which is a few thousand; a judge allows far more. If the input below is small, check that the recursion always stops."
        => "递归深度超过了浏览器的上限（几千层），而评测机允许的深度大得多。如果下面的输入很小，请检查递归是否总能结束。";
    calls_nest_here() "The calls nest on this line."
        => "递归调用发生在这一行。";
    browser_memory_is_small() "The program asks for more memory than this browser gives it. A judge counts only the memory that is used."
        => "程序申请的内存超过了浏览器能提供的大小。评测机只计算实际用到的内存。";
    browser_cannot_weigh(reserved, limit) "The program reserves {reserved} MiB, and the limit is {limit} MiB. A judge counts only the memory that is used, which a browser cannot measure."
        => "程序申请了 {reserved} MiB 内存，而限制是 {limit} MiB。评测机只计算实际用到的内存，浏览器却无法测量。";
    browser_python_lacks(what) "The browser's Python has only the standard library, one process and 32-bit sizes, and the program needs more: `{what}`"
        => "浏览器里的 Python 只有标准库、单个进程和 32 位的长度，而程序需要更多：`{what}`";
    interpreter_crashed() "The browser's Python gave up while it ran the program, most likely in a recursion through `sum`, `min` or `max` of a generator, which cannot go as deep here as on a judge."
        => "浏览器里的 Python 在运行程序时崩溃了，多半是因为通过 `sum`、`min` 或 `max` 里的生成器递归；这种递归在浏览器里达不到评测机上的深度。";
    loading_is_slow() "The program did not finish loading in this browser."
        => "程序在浏览器里没能加载完。";
    browser_run_was_slow(time, limit) "A run took {time} s, and this language is allowed {limit} s. Programs are slower in a browser, so it may still be in time on a judge."
        => "有一次运行用了 {time} 秒，而这种语言的时限是 {limit} 秒。程序在浏览器里跑得更慢，所以在评测机上也许不会超时。";
    browser_is_slower(seconds) "The program did not end in {seconds} s on the input below. It may be too slow, but programs are slower in a browser than on a judge."
        => "在下面的输入上，程序 {seconds} 秒内没有结束。它可能太慢了，不过程序在浏览器里本来就比在评测机上慢。";
    browser_run_never_ended(seconds) "The program did not end in {seconds} s on the input below. On so small a board that is most likely an endless loop, but a browser cannot time a program as a judge does."
        => "在下面的输入上，程序 {seconds} 秒内没有结束。棋盘这么小，多半是死循环，不过浏览器无法像评测机那样计时。";
    browser_long_is_narrow() "The program failed on the input below, but it could be built only with 32 bits in `long` and `size_t`, where a judge has 64. Try `long long`."
        => "程序在下面的输入上出错了，但这里只能用 32 位的 `long` 和 `size_t` 编译它，而评测机上是 64 位。可以改用 `long long` 再试。";
    browser_keeps_streams_in_step() "After `sync_with_stdio(false)`, the program mixes `cin` with `scanf` or `getchar`, or `cout` with `printf` or `puts`. That does no harm in a browser, but on a judge it can lose input or print out of order. Keep to one kind."
        => "程序在 `sync_with_stdio(false)` 之后混用了 `cin` 与 `scanf`、`getchar`，或 `cout` 与 `printf`、`puts`。这在浏览器里没有影响，但在评测机上可能读丢数据或打乱输出顺序。请只用其中一种。";
    browser_memory_is_clean() "The program relies on a value that it never sets. In a browser that happens to be 0; on a judge it may be anything."
        => "程序用到了没有赋初值的变量。在浏览器里它恰好是 0，在评测机上却可能是任意值。";
    others_were_right(count) "Its output was right on the {count} {count?input|inputs} that it got through."
        => "在运行完的 {count} 组数据上，输出都正确。";
    browser_limits_differ() "A browser allows more time than a judge, and does not measure memory."
        => "浏览器里的时间限制比评测机宽松，也不测量内存。";
    luck_may_differ() "What a program does after such a slip depends on the compiler, so yours may print something else, or be right by luck."
        => "出现这类问题后，程序的行为取决于编译器，所以在你的电脑上输出可能不同，甚至碰巧正确。";
}
