//! What the command itself has to say. Its help in Chinese is in `chinese/help.rs`.

latticewalk::internal::messages! {
    about_file(name, message) "{name}: {message}"
        => "{name}：{message}";
    about_case(number, message) "case {number}: {message}"
        => "第 {number} 组数据：{message}";
    about_values(values, message) "with {values}: {message}"
        => "当 {values} 时：{message}";

    // Files and the terminal.
    cannot_read_file(name, reason) "cannot read {name}: {reason}"
        => "无法读取 {name}：{reason}";
    cannot_write_file(name, reason) "cannot write {name}: {reason}"
        => "无法写入 {name}：{reason}";
    cannot_write_output(reason) "cannot write the output: {reason}"
        => "无法输出结果：{reason}";
    output_replaces_input(output, input) "writing {output} would replace the input {input}" "give the output another name or place"
        => "写入 {output} 会覆盖输入文件 {input}" "请给输出另选名称或位置";
    cannot_make_folder(name, reason) "cannot make the folder {name}: {reason}"
        => "无法创建文件夹 {name}：{reason}";
    input_past_memory(name, limit) "{name} is longer than {limit}, half of the memory limit" "raise the limit with {@max-memory}"
        => "{name} 超过了 {limit}，即内存上限的一半" "可以用 {@max-memory} 调高上限";
    board_past_cells(limit) "the board has more than {limit} cells" "raise the limit with {@max-cells}"
        => "棋盘的格子数超过了 {limit}" "可以用 {@max-cells} 调高上限";
    problem_file_unreadable() "the file cannot be read"
        => "无法读取该文件";
    save_problem_as_utf8() "save the problem file as UTF-8"
        => "请把题目文件保存为 UTF-8 编码";
    windows_end_keys() "Ctrl-Z and Enter"
        => "Ctrl-Z 和回车";
    type_the_board(keys) "type or paste the board, then press {keys}"
        => "请输入或粘贴棋盘，然后按 {keys}";
    type_the_input(name, keys, sample) "Type or paste the input of {name}, then press {keys} on an empty line. {sample}\n"
        => "请输入或粘贴 {name} 的输入数据，然后另起一行按 {keys}。{sample}\n";
    input_by_example(input) "For example:\n\n{input}"
        => "例如：\n\n{input}";
    input_by_layout(layout) "Its layout is:\n\n{layout}"
        => "输入格式为：\n\n{layout}";

    // The values of flags.
    expected_positive_flag() "expected a whole number from 1 to 1e19, such as 5000 or 1e9"
        => "应为 1 到 1e19 之间的整数，如 5000 或 1e9";
    bad_judge() "expected `luogu` or `hydro`"
        => "应为 `luogu` 或 `hydro`";
    luogu_has_no_files() "Luogu uses standard input and output, so {@files} cannot go with `--judge luogu`"
        => "洛谷使用标准输入输出，因此 {@files} 不能与 `--judge luogu` 同时使用";
    bad_seconds() "expected a time in seconds from 0.001, such as 2, 0.5 or 500ms"
        => "应为不小于 0.001 的秒数，如 2、0.5 或 500ms";
    expected_memory_size() "expected a size such as 512M or 2GiB"
        => "应为内存大小，如 512M 或 2GiB";
    expected_limit_flag() "expected NAME=LO..HI, such as n=1..10"
        => "应写成“名称=下界..上界”，如 n=1..10";
    unknown_picture_ending() "the name must end in .svg, .png or .html"
        => "文件名必须以 .svg、.png 或 .html 结尾";
    flag_below_one(flag, number) "{flag} starts from 1, but is {number}"
        => "{flag} 从 1 数起，不能是 {number}";
    walls_without_map() "{@walls} is for a map, and {@format} says that this is none" "close cells by their numbers with {@block} 'value==1'"
        => "{@walls} 只用于地图，而 {@format} 指定的不是地图" "要按数值把格子设为不可走，请用 {@block} 'value==1'";
    separator_without_numbers() "{@separator} is for numbers; a map or a row of digits needs none"
        => "{@separator} 只用于数表；地图和连写的数字不需要分隔符";

    // Questions.
    series_without_range() "expected a name and a range" "for example, {@for} n=0..20"
        => "应给出变量名和范围" "例如 {@for} n=0..20";
    series_without_name() "expected a variable's name"
        => "这里应为变量名";
    series_repeats_variable() "this variable already has a range"
        => "这个变量已经有范围了";
    series_is_empty(name) "{@for} gives `{name}` no values" "a range runs upwards, and includes both ends"
        => "{@for} 中 `{name}` 的范围是空的" "范围应从小到大写，两端都包含在内";
    series_variable_unused(name) "no flag uses the variable `{name}`"
        => "没有选项用到变量 `{name}`";
    listing_without_find(flag) "{flag} chooses among all valid paths, so it goes with `find`"
        "to list paths of one value, ask `find` with {@require} 'sum==VALUE'"
        => "{flag} 是在所有合法路径中挑选，只能与 `find` 一起用" "要列出总和为某个值的路径，请用 `find` 加 {@require} 'sum==值'";
    two_listings(first, second) "{first} and {second} each choose the paths to print" "give one of them"
        => "{first} 和 {second} 都用来选择要输出的路径" "请只保留其中一个";
    lesson_of_many_answers(flag) "{flag} is about one answer, and {@all}, {@random} and {@for} give many"
        "choose one with {@nth}, or write the variable's value in its place"
        => "{flag} 只能讲解一个答案，而 {@all}、{@random} 和 {@for} 会给出多个" "请用 {@nth} 选出一个，或把变量换成具体的值";
    seed_without_draws() "{@seed} has no draws to decide" "it goes with `find {@random} N`"
        => "这里没有随机抽取，{@seed} 不起作用" "它应与 `find {@random} N` 一起用";
    table_with_find() "{@table} holds numbers, and `find` gives none" "ask `count`, `min` or `max`"
        => "{@table} 输出的是数，而 `find` 不求数值" "请改用 `count`、`min` 或 `max`";
    table_with_path() "{@table} has every cell as the goal, and {@path} and {@ties} are about one answer" "run the command once for each"
        => "{@table} 把每个格子都当作终点，而 {@path} 和 {@ties} 只针对一个答案" "请分两次运行";
    by_with_another_view(flag) "{@by} gives a count for each value, and {flag} is about the count of all paths"
        "run the command once for each, or pick one value with {@require}"
        => "{@by} 按取值分别计数，而 {flag} 针对的是全部路径的方案数" "请分两次运行，或用 {@require} 选定一个取值";
    too_few_paths_for_nth() "there are fewer paths than {@nth} asks for"
        => "路径总数小于 {@nth} 给出的序号";
    seed_repeats_draws(seed) "{@seed} {seed} repeats these draws"
        => "用 {@seed} {seed} 可以重现这次抽取";
    engine_that_solved(engine) "engine: {engine}"
        => "引擎：{engine}";
    engine_for_flag(engine, flag) "engine: {engine}, which keeps the values that {flag} needs"
        => "引擎：{engine}，它会保留 {flag} 所需的值";

    // Lessons.
    engine_of_lesson(engine) "engine: {engine}, which the lesson shows at work"
        => "引擎：{engine}，讲解演示的正是它的计算过程";
    lesson_case_absent(flag, number, count) "{flag} cannot show case {number}: the input has {count}"
        => "{flag} 无法展示第 {number} 组数据：输入只有 {count} 组";
    lesson_of_first_case(flag, count) "{flag} shows case 1 of {count}; {@case} chooses another"
        => "共有 {count} 组数据，{flag} 展示第 1 组；可以用 {@case} 另选一组";
    cannot_make_png(reason) "cannot make a PNG: {reason}" "draw an .svg file"
        => "无法生成 PNG：{reason}" "请改用 .svg 格式";
    no_failure_to_draw() "no case failed, so nothing is drawn"
        => "没有出错的数据，所以没有画图";

    // `gen`, `validate` and `check`.
    seed_repeats_input(seed) "{@seed} {seed} repeats this input"
        => "用 {@seed} {seed} 可以重现这份输入";
    input_is_not_utf8() "the input is not UTF-8"
        => "输入不是 UTF-8 编码";
    input_is_valid(name, problem) "{name} is a valid input of {problem}"
        => "{name} 是 {problem} 的合法输入";
    checked_file_too_long(name) "{name} is too long"
        => "{name} 太长";
    wrong_number_of_files(usage) "the number of files is wrong\nUsage: {usage}"
        => "文件个数不对\n用法：\n       {usage}";
    appes_without_report() "-appes is the form of the report, so it needs INPUT OUTPUT ANSWER REPORT"
        => "-appes 指定的是报告的格式，因此需要给全 INPUT OUTPUT ANSWER REPORT";
    jury_is_wrong(name, reason) "the jury's answer {name} is not right: {reason}"
        => "标准答案 {name} 有误：{reason}";
    output_is_right() "the output is right"
        => "输出正确";
    cannot_write_report(name) "cannot write {name}"
        => "无法写入 {name}";

    // `pack`.
    limit_with_subtasks() "{@limit} cannot be used with subtasks, which have limits of their own" "change the limits in the problem file"
        => "子任务有各自的数据范围，不能再用 {@limit}" "请在题目文件中修改数据范围";
    pack_already_exists(name) "{name} already exists" "choose another place with -o, or replace it with {@force}"
        => "{name} 已经存在" "请用 -o 另选位置，或用 {@force} 覆盖";
    pack_made_backup(backup, count, names) "files that may be yours, or changed by you, were moved to {backup} ({count} in all): {names}"
        => "可能由你添加或修改过的文件已移至 {backup}（共 {count} 个）：{names}";
    program_undefeated(name) "no input was found that defeats {name}, so nothing is written"
        "it may be right; `latticewalk stress {@seconds} 60` searches for longer"
        => "没有找到能卡掉 {name} 的输入，因此没有写入任何文件" "它也许是对的；用 `latticewalk stress {@seconds} 60` 可以多搜索一会儿";
    kattis_folder_name() "Kattis wants the folder's name to be lower-case letters and digits"
        => "Kattis 要求文件夹名只含小写字母和数字";
    luogu_wants_zip() "Luogu wants these files in a zip with no folder in it; -o NAME.zip writes one"
        => "洛谷要求把这些文件直接打成 zip，不含文件夹；用 -o 名称.zip 即可生成";
    oj_needs_checker(command)
        "many outputs are right, so plain `oj test` would fail right programs: add --judge-command {command}"
        => "本题答案不唯一，直接运行 `oj test` 会误判正确的程序：请加上 --judge-command {command}";
    picking_tests() "tests:"
        => "正在生成测试点：";
    defeating_program(name) "defeating {name}:"
        => "正在设法卡掉 {name}：";
    test_defeats(name) "defeats {name}"
        => "卡掉 {name}";
    test_of_subtask(number, purpose) "subtask {number}: {purpose}"
        => "子任务 {number}：{purpose}";
    best_constant(output, passed, count, points, full)
        "the best constant, `{output}`, passes {passed} of {count} tests and scores {points} of {full}"
        => "得分最高的固定输出是 `{output}`：通过 {count} 个测试点中的 {passed} 个，得 {points} 分（满分 {full} 分）";
    pack_written(count, name) "wrote {count} tests to {name}"
        => "已将 {count} 个测试点写入 {name}";
}
