//! Input as people paste it, and input that is wrong.

use latticewalk::ErrorKind;

use crate::{blamed, judge, output, problem};

#[test]
fn pasted_forms_give_the_same_answer() {
    for input in [
        "6 6 3 3",
        "6 6 3 3\r\n",
        "6 6\r3 3\r",
        "\u{feff}6 6 3 3\n",
        "\n\n 6\t6  3 3 \n\n",
        "6,6,3,3",
        "6, 6, 3, 3,",
        "6;6;3;3",
        "６　６，３ ３",
        "6\u{a0}6 3\u{200b} 3\n\x1a",
        "+6 6.0 03 3e0",
        "\"6\",\"6\",\"3\",\"3\"",
        "n = 6, m = 6, x = 3, y = 3",
    ] {
        assert_eq!(judge(&problem("pawn"), input), Ok(("6\n".to_owned(), vec![])), "{input:?}");
    }
    let utf16: Vec<u8> = "\u{feff}6 6 3 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(judge(&problem("pawn"), utf16).unwrap().0, "6\n");
    assert_eq!(output("walk-grid", "1 1\n\u{2212}5\n0 0"), "Case 1: -5\n");
    assert_eq!(output("pawn", "100,100,1,0"), output("pawn", "100 100 1 0"));
}

#[test]
fn headings_are_skipped_with_a_note() {
    let gbk = b"\xca\xe4\xc8\xeb\xd1\xf9\xc0\xfd\n6 6 3 3\n";
    let pasted = [
        "Sample Input\n6 6 3 3",
        "输入样例 #1\n\n6 6 3 3",
        "样例输入1：6 6 3 3",
        "Sample Input 1\n6 6 3 3",
    ];
    for input in pasted.map(str::as_bytes).into_iter().chain([&gbk[..]]) {
        let (answer, notes) = judge(&problem("pawn"), input).unwrap();
        assert_eq!((&*answer, notes.len()), ("6\n", 1));
        assert!(
            notes[0].text(latticewalk::Language::English).starts_with("skipped the heading"),
            "{notes:?}"
        );
    }
    assert_eq!(
        output("leetcode-64", "Example 1:\nInput: grid = [[1,3,1],[1,5,1],[4,2,1]]\nOutput: 7"),
        "7\n"
    );
}

#[test]
fn data_after_the_end_gets_a_note_where_the_end_is_marked() {
    for (name, input, answer) in [
        ("pawn", "6 6 3 3\n输出样例\n6\n", "6\n"),
        ("pick-one", "1\n1 1 4\n0 0 0\n1 1 9\n", "4\n"),
        ("pick-one", "1\n1 1 4\nSample Output\n4\n", "4\n"),
        ("walk-grid", "1 0\n7\n0 0\n1 0\n8\n", "Case 1: 7\n"),
    ] {
        let (found, notes) = judge(&problem(name), input).unwrap();
        assert_eq!(found, answer);
        assert!(
            notes[0].text(latticewalk::Language::English).starts_with("ignored what follows"),
            "{notes:?}"
        );
    }
}

#[test]
fn an_end_mark_may_be_cut_short_or_missing() {
    for end in ["0 0 0\n", "0 0", "0\n", ""] {
        assert_eq!(output("pick-one", &format!("2\n1 2 5\n{end}")), "5\n");
    }
    assert_eq!(output("walk-grid", "1 0 7 2 0 1 2\n3 4"), "Case 1: 7\nCase 2: 8\n");
    assert_eq!(output("walk-grid", "0 0"), "");
}

#[test]
fn cases_far_into_a_file_are_answered_in_order() {
    let input: String = (1..=800).map(|case| format!("1 0\n{case}\n")).collect();
    let answers: String = (1..=800).map(|case| format!("Case {case}: {case}\n")).collect();
    assert_eq!(output("walk-grid", &input), answers);
}

#[test]
fn bad_input_is_pointed_at() {
    for (name, input, place, message) in [
        ("pawn", "", "", "expected a number (n), but the input is empty"),
        ("pawn", "6 6 3\n", "", "expected a number (y), but the input ends"),
        ("pawn", "6 6 3 3 7", "7", "expected the end of the input"),
        ("pawn", "6 6 3 3\n6\n", "6", "expected the end of the input"),
        ("pawn", "6 six 3 3", "six", "expected a number (m)"),
        ("pawn", "6 6.5 3 3", "6.5", "expected a number (m)"),
        ("pawn", "6 6 3 9223372036854775808", "9223372036854775808", "too large"),
        ("pawn", "-1 6 3 3", "-1 6", "at least 1 x 1"),
        ("pawn", "1.000 6 3 3", "1.000", "could be 1 or 1000"),
        ("pawn", "1,000 6 3", "1,000", "one number or two"),
        ("pawn", "m = 6, n = 5, x = 3, y = 3", "m", "expected n here"),
        ("pick-one", "2\n1 1 1,500\n0 0", "1,500", "one number or two"),
        ("pick-one", "2\n1 1 4\n3 1 5\n0 0 0", "3 1 5", "off the board"),
        ("pick-one", "2\n0 0 5\n", "0 0 5", "off the board"),
        ("pick-one", "2\n1 1\n", "", "value in row 1"),
        ("pick-one", "2\n0 0 0 7\n", "7", "expected the end of the input"),
        ("walk-grid", "", "", "expected a case"),
        ("walk-grid", "-2 1\n", "-2", "at least 1"),
        ("walk-grid", "2 1\n1 2\n3 x", "x", "row 2, column 2 of the board"),
        ("walk-grid", "4000000000 1\n1 2 3", "", "row 1, column 4 of the board"),
        ("cses-1638", "3\n...\n..\n...\n", "..", "expected 3 characters in row 2"),
        ("cses-1638", "2\n..\n...\n", "...", "expected 2 characters in row 2"),
        ("cses-1638", "2\n..\n", "", "row 2 of the board"),
        ("cses-1078", "3 4000000000000\n1 2\n", "", "row 2"),
        ("leetcode-64", "[[1,2],[3]]", "[3]", "expected 2 numbers in row 2"),
        ("leetcode-64", "[[1,2],[3,4]", "", "`[`"),
        ("leetcode-64", "[[1,,2],[3,4]]", ",,", "missing"),
        ("euler-81", "1,2\n3,4,5\n", "3,4,5", "expected 2 numbers in row 2"),
        ("aoc-2021-15", "12\n3x\n", "x", "a digit in row 2"),
    ] {
        let error = judge(&problem(name), input).expect_err(input);
        assert_eq!(
            (error.kind, blamed(&error, input)),
            (ErrorKind::Invalid, place),
            "{input:?}: {error}"
        );
        assert!(
            error.message.text(latticewalk::Language::English).contains(message),
            "{input:?}: {error}"
        );
    }
}

/// Each layout, written strictly, holds the cells 1 2 / 3 4 or a 2 x 2 map with one wall.
#[test]
fn every_layout_is_read_and_written_back() {
    for (layout, model, input, answer) in [
        ("n m\\ngrid(n, m)", "ask='max'", "2 2\n1 2\n3 4\n", "8"),
        ("grid(n, m)", "ask='max'", "1 2\n3 4\n", "8"),
        ("csv grid(n, n)", "ask='max'", "1,2\n3,4\n", "8"),
        ("digits grid(n, m)", "ask='max'", "12\n34\n", "8"),
        ("json grid(n, m)\\nk", "ask='max'\nof='k*sum'", "[[1,2],[3,4]]\n-2\n", "-14"),
        ("n\\ntriangle(n)", "ask='max'\nmoves='D,DR'\nto='bottom'", "2\n1\n3 4\n", "5"),
        ("json triangle(n)", "ask='min'\nmoves='D,DR'\nto='bottom'", "[[1],[3,4]]\n", "4"),
        ("n\\nmap(n, n)", "ask='count'", "2\n.#\n..\n", "1"),
        ("n\\nmap(n, n)", "ask='count'\nwalls=''", "2\n.#\n..\n", "2"),
        ("map(n, m)", "ask='count'\nwalls='墙'", "路墙\n路路\n", "1"),
        ("n\\nspaced map(n, n)", "ask='count'", "2\n. #\n. .\n", "1"),
        ("n\\nblanks map(n, n)", "ask='count'", "2\n #\n  \n", "1"),
        ("json map(n, m)", "ask='count'", "[\".#\",\"..\"]\n", "1"),
        ("json spaced map(n, m)", "ask='count'", "[[\".\",\"#\"],[\".\",\".\"]]\n", "1"),
        ("k\\nwalls[k]: r c", "ask='count'\nsize='2x2'\nblock='walls'", "1\n0 1\n", "1"),
        ("json walls[k]: r c", "ask='count'\nsize='2x2'\nblock='walls'", "[]\n", "2"),
        ("walls[until end]: r c", "ask='count'\nsize='2x2'\nblock='walls'", "0 1\n1 0\n", "0"),
        (
            "n\\na[n]\\njson b[m]",
            "ask='max'\nsize='n x m'\nof='sum(a[row]+b[col])'",
            "2\n0 2\n[1,2]\n",
            "8",
        ),
        ("t[2, 2]", "ask='max'\nsize='2x2'\nof='sum(t[row,col])'", "1 2\n3 4\n", "8"),
        ("n char d", "ask='count'\nsize='n x n'\nrequire=\"d=='E'\"", "2 E\n", "2"),
        (
            "chars s[n]",
            "ask='count'\nsize='2x2'\nallow=\"s[steps-1]!='R' or dcol==1\"",
            "R?\n",
            "1",
        ),
    ] {
        let file = problem(&format!("input = \"{layout}\"\n[model]\n{model}"));
        assert_eq!(
            judge(&file, input).map(|judged| judged.0),
            Ok(format!("{answer}\n")),
            "{layout}"
        );
        assert_eq!(file.write(&file.validate(input).unwrap()), input);
    }
}

#[test]
fn rows_may_be_spaced_out() {
    assert_eq!(output("cses-1638", "2\n\n. *\n\n. . \n"), "1\n");
    assert_eq!(output("euler-81", "1, 2,\n\n3, 4,\n\n"), "7\n");
    assert_eq!(output("leetcode-64", "[\n [1, 2],\n [3, 4],\n]"), "7\n");
    assert_eq!(output("leetcode-931", "[[3,1,2],[5,6,4]]"), "5\n");
    assert_eq!(output("leetcode-64", "[[1 2]\n [3 4]]"), "7\n");
    let trimmed = "input = \"n\\nblanks map(n, n)\"\n[model]\nask = 'count'";
    assert_eq!(output(trimmed, "3\n\n #\n\n"), "2\n");
    let boards = "cases = 'until end'\ninput = 'digits grid(n, m)'\n[model]\nask = 'max'";
    assert_eq!(output(boards, "12\n34\n\n5\n"), "8\n5\n");
    assert_eq!(problem(boards).validate("12\n34\n\n5\n").unwrap().cases.len(), 2);
}

#[test]
fn a_first_row_of_nothing_does_not_repeat_for_ever() {
    let file = problem("input = 'map(n, m)'\n[model]\nask = 'count'");
    assert!(file.read("\u{3000}\n..\n").is_err());
}
