//! Why a program cannot be built or run, in both languages.

latticewalk::internal::messages! {
    unknown_source_language(path) "`{path}` is not a .c, .cpp, .rs, .py or .java source; to run a command, put `--` before it"
        => "`{path}` 不是 .c、.cpp、.rs、.py 或 .java 源文件；如果要运行命令，请在它前面加上 `--`";
    no_compiler(names) "building this source needs {names} on PATH; or build it yourself and give the command after `--`"
        => "在 PATH 中找不到编译这个源文件所需的 {names}；你也可以自行编译，再把运行命令写在 `--` 之后";
    either_compiler(first, second) "{first} or {second}"
        => "{first} 或 {second}";
    source_does_not_compile() "the source does not compile"
        => "源文件编译失败";
    compiler_output(words) "{words}"
        => "{words}";
    compiler_did_not_finish(words, name) "{words}\n`{name}` did not finish"
        => "{words}\n`{name}` 没有正常结束";
    empty_command() "cannot start an empty command"
        => "命令为空，无法运行";
    cannot_read_source(path, reason) "cannot read `{path}`: {reason}"
        => "无法读取 `{path}`：{reason}";
    cannot_find_source_folder(reason) "cannot find the source's folder: {reason}"
        => "找不到源文件所在的文件夹：{reason}";
    cannot_make_scratch_folder(reason) "cannot make a scratch folder: {reason}"
        => "无法创建临时文件夹：{reason}";
    cannot_write_scratch_folder(reason) "cannot write to the scratch folder: {reason}"
        => "无法写入临时文件夹：{reason}";
    cannot_write_program_input(reason) "cannot write the input file: {reason}"
        => "无法写入输入文件：{reason}";
    cannot_start_program(name, reason) "cannot start `{name}`: {reason}"
        => "无法启动 `{name}`：{reason}";
    cannot_wait_for_program(reason) "cannot wait for the program: {reason}"
        => "无法等待程序结束：{reason}";
    cannot_read_program_output(reason) "cannot read the program's output: {reason}"
        => "无法读取程序的输出：{reason}";
    bad_named_files() "expected a name such as `pawn`, or two such as `in.txt,out.txt`, without folders"
        => "应为一个名称（如 `pawn`）或两个文件名（如 `in.txt,out.txt`），不能带文件夹";
}
