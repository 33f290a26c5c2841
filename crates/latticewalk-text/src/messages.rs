latticewalk::internal::messages! {
    error_in_file(name, line, error) "{name}, line {line}: {error}"
        => "{name} 第 {line} 行：{error}";
    error_with_advice(error, advice) "{error} ({advice})"
        => "{error}（{advice}）";

    unknown_encoding() "expected an encoding such as utf-8, gbk, big5 or utf-16le"
        => "应为编码名称，例如 utf-8、gbk、big5 或 utf-16le";
    invalid_encoding(name) "the text is not valid {name}" "name its encoding with {@encoding}, or save it as UTF-8"
        => "文本不是有效的 {name} 编码" "请用 {@encoding} 指明编码，或另存为 UTF-8";
    no_encoding_fits() "the text is not UTF-8, UTF-16, GBK or Big5" "name its encoding with {@encoding}, or save it as UTF-8"
        => "文本的编码不是 UTF-8、UTF-16、GBK 或 Big5" "请用 {@encoding} 指明编码，或另存为 UTF-8";
    gbk_or_big5() "the text may be GBK or Big5, and its numbers depend on which" "add {@encoding} gbk or {@encoding} big5"
        => "文本可能是 GBK 或 Big5 编码，两种读法得到的数不同" "请加上 {@encoding} gbk 或 {@encoding} big5";
    encoding_guessed(name) "the text is read as {name}; {@encoding} names another"
        => "文本按 {name} 编码读取；可用 {@encoding} 指定其他编码";
    invisible_gap_in_number() "an invisible character stands between two digits; they are read as one number"
        => "两个数字之间有不可见字符，已把它们读作同一个数";

    not_text(kind) "this is {kind}, which cannot be read" "save it as plain text or CSV, in UTF-8"
        => "无法读取这类文件：{kind}" "请另存为 UTF-8 编码的纯文本或 CSV";
    zip_file() "a zip archive (or an .xlsx, .docx or .npz file)"
        => "zip 压缩包（也可能是 .xlsx、.docx 或 .npz 文件）";
    office_file() "an .xls or .doc file"
        => ".xls 或 .doc 文件";
    gzip_file() "a gzip archive"
        => "gzip 压缩包";
    picture_file() "a picture"
        => "图片";
    rich_text_file() "rich text (RTF)"
        => "富文本（RTF）";
    binary_file() "binary data"
        => "二进制数据";
}
