latticewalk::internal::messages! {
    archive_failed(reason) "cannot make the archive: {reason}"
        => "无法生成压缩包：{reason}";
    pack_too_large(size, most) "the tests are {size} MB unpacked, and Luogu takes {most}" "ask for fewer with {@tests}"
        => "测试点解压后共 {size} MB，而洛谷最多接受 {most} MB" "请用 {@tests} 减少测试点的个数";
    archive_too_large(size, most) "the tests are {size} MB packed, and Luogu takes {most}" "ask for fewer with {@tests}"
        => "测试点压缩后共 {size} MB，而洛谷最多接受 {most} MB" "请用 {@tests} 减少测试点的个数";
    checker_unavailable(reason) "this problem has many right outputs, so it needs a checker, but {reason}"
        "ask for one path with `exact = true` under `[path]`, print only the value, or use `{@judge} oj`"
        => "本题的正确输出不唯一，需要校验器，但{reason}"
        "可以在 `[path]` 下写 `exact = true` 来指定唯一的路径，或者只输出数值，或者改用 `{@judge} oj`";

    no_signature(problem) "the source is a `class Solution` that reads no input, but {problem} states no method to call"
        "check the problem's name; or write a `main` that reads the input; or give the problem file a `signature`"
        => "源文件是不读取输入的 `class Solution`，但题目 {problem} 没有规定要调用的方法"
        "请检查题目名；或者写一个读取输入的 `main`；或者在题目文件中加上 `signature`";
    method_missing(method, problem) "`class Solution` has no method `{method}`, which {problem} calls"
        "check that the source is for this problem"
        => "`class Solution` 中没有题目 {problem} 要调用的方法 `{method}`" "请确认源文件是这道题的";

    luogu_needs_tag()
        "give the problem the tag \"Special Judge\" on Luogu, or checker.cpp is not used and right programs fail"
        => "请在洛谷上给题目加上“Special Judge”标签，否则 checker.cpp 不会生效，正确的程序也会被判错";
    luogu_sums_scores() "each subtask's score is shared among its tests: leave Luogu's scoring at the sum"
        => "每个子任务的分值已分摊到它的各个测试点，洛谷的计分方式请保持为“加和”";
    pack_minds_case()
        "the problem takes any letter case, but this pack takes only that of its outputs: say so in the statement"
        => "题目不区分大小写，但这个数据包只接受与其输出一致的大小写，请在题面中说明";
    oj_minds_case()
        "the problem takes any letter case, but `oj test` does not: give it `latticewalk check PROBLEM` as its judge command"
        => "题目不区分大小写，但 `oj test` 区分：请把 `latticewalk check PROBLEM` 设为它的评测命令";
    checker_may_overload()
        "within these limits, the choices or jumps along one path may give a state or a sum over a million values, and the checker then gives FAIL, even to a right output: narrow the limits, or print only the value"
        => "在此数据范围内，一条路径上的选择或跳跃可能使某个状态或总和有超过一百万种取值，这时即使输出正确，校验器也会给出 FAIL：请缩小数据范围，或者只输出数值";
    judge_lacks_subtasks() "this judge has no subtasks, so the tests follow the whole problem's limits"
        => "这个评测系统不支持子任务，测试点按整道题的数据范围生成";
    judge_lacks_named_files() "the problem names files, but on this judge programs use standard input and output"
        => "题目要求文件输入输出，但在这个评测系统上程序使用标准输入输出";
    hydro_total_time(tests, seconds)
        "the time limits of the {tests} tests add up to {seconds} s, and by default Hydro cancels judging past 60 s: raise `total_time_limit` to {seconds} in its judge's settings, or lower `time-limit`, or {@tests} if it is more than the pack needs"
        => "{tests} 个测试点的时限合计 {seconds} 秒，而 Hydro 默认超过 60 秒就取消评测：请在评测机设置中把 `total_time_limit` 调到 {seconds}，或者调低 `time-limit`；如果测试点有富余，也可以调低 {@tests}";
    hydro_memory(size)
        "the memory limit is {size} MB, and by default Hydro cancels judging past 512 MB: raise `memoryMax` to {size}m in its judge's settings, or write `memory-limit = 512` in the problem file"
        => "内存限制为 {size} MB，而 Hydro 默认超过 512 MB 就取消评测：请在评测机设置中把 `memoryMax` 调到 {size}m，或者在题目文件中写 `memory-limit = 512`";
    hydro_test_count(tests)
        "there are {tests} tests, and by default Hydro cancels judging past 100: raise `testcases_max` to {tests} in its judge's settings, or lower {@tests}"
        => "共有 {tests} 个测试点，而 Hydro 默认超过 100 个就取消评测：请在评测机设置中把 `testcases_max` 调到 {tests}，或者调低 {@tests}";
    kattis_needs_submission(reason) "put a right program in submissions/accepted/: Kattis sets the time limit by it. None can be written, since {reason}"
        => "请在 submissions/accepted/ 中放一份正确的程序，Kattis 据此确定时间限制。无法自动生成：{reason}";

    cpp_cannot_express(what) "the C++ that a pack carries cannot express {what}"
        => "数据包附带的 C++ 程序无法表达以下内容：{what}";
    cpp_quoted(text) "`{text}`"
        => "`{text}`";
    cpp_several_walkers() "several walkers"
        => "多个行走者";
    cpp_fixed_board() "a board that is not in the input"
        => "不在输入中的棋盘";
    cpp_several_starts() "bare moves from several starts on the plane"
        => "在无限平面上有多个起点，却只输出走法";
    cpp_setting(setting) "{setting}"
        => "{setting}";
    cpp_huge_number() "a number past 64 bits"
        => "超过 64 位的整数";
    cpp_skipped_start(name) "`{name}` under `skip-start`"
        => "与 `skip-start` 同用的 `{name}`";
    cpp_misplaced_part(name) "`{{{name}}}` here"
        => "此处的 `{{{name}}}`";
    cpp_partial_end() "`{{first}}` or `{{last}}` without both coordinates"
        => "不含两个坐标的 `{{first}}` 或 `{{last}}`";
    cpp_touching_numbers() "numbers with nothing between them"
        => "中间没有分隔符的数";
    cpp_path_twice() "a path that is printed twice"
        => "输出两遍的路径";
    cpp_only_moves() "cases that print only moves, since an empty path leaves no trace"
        => "多组数据且只输出走法（空路径不会留下任何输出）";
    cpp_unended_path() "a path that does not end with its line or with the output"
        => "没有在行末或输出末尾结束的路径";
    cpp_move_prefix(name) "moves named `{name}` and by a word that begins so"
        => "一种走法名为 `{name}`，另一种走法的名称又以它开头";
    argument_past_type(method) "the input has a number that the parameters of `{method}` cannot hold"
        => "输入中有的数超出了 `{method}` 参数类型的范围";
    answer_past_type(method) "`{method}` cannot return the right answer in its type, and the limits do not promise that it fits"
        => "正确答案超出了 `{method}` 返回类型的范围，而数据范围并未保证它不会超出";
    method_takes_others(call, problem) "the class cannot be called as `{call}`, which {problem} needs"
        "check the method's parameters, and that the source is for this problem"
        => "无法按题目 {problem} 的要求调用 `{call}`" "请检查方法的参数，并确认源文件是这道题的";
}
