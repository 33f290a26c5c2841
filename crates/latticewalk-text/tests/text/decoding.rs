use std::borrow::Cow;

use latticewalk_text::{decode_output, read, read_toml};

use crate::utf16;

fn decoded(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), None).unwrap().text.into_owned()
}

#[test]
fn clean_text_is_not_copied() {
    assert!(matches!(read(b"6 6 3 3\n", None).unwrap().text, Cow::Borrowed("6 6 3 3\n")));
}

#[test]
fn look_alikes_become_ascii() {
    for form in [
        "1 -2\r\n3,4",
        "1 -2\r3,4",
        "\u{feff}1 -2\n3,4",
        "１　－２\n３，４",
        "1\u{a0}\u{2212}2\n3、4",
        "\u{200b}1 \u{200b}–2\u{2028}3,4",
        "1 -2\n3,4\x1a",
        "1 -2\n3,4\x1a\r\n",
    ] {
        assert_eq!(decoded(form), "1 -2\n3,4", "{form:?}");
    }
}

#[test]
fn utf16_is_read_with_or_without_its_mark() {
    for text in ["\u{feff}输入\r\n6 6", "输入\r\n6 6", "输入\n６　６"] {
        assert_eq!(decoded(utf16(text, u16::to_le_bytes)), "输入\n6 6");
        assert_eq!(decoded(utf16(text, u16::to_be_bytes)), "输入\n6 6");
    }
}

#[test]
fn legacy_encodings_are_told_apart() {
    for (encoding, text, expected) in [
        (encoding_rs::GBK, "输入样例：\n6 6", "输入样例:\n6 6"),
        (encoding_rs::GBK, "６　６，３", "6 6,3"),
        (encoding_rs::BIG5, "輸入樣例：\n6 6", "輸入樣例:\n6 6"),
        (encoding_rs::BIG5, "範例輸入\n6 6", "範例輸入\n6 6"),
        (encoding_rs::BIG5, "６ ６ ３", "6 6 3"),
        (encoding_rs::WINDOWS_1252, "1\u{a0}2\u{a0}3", "1 2 3"),
        (encoding_rs::WINDOWS_1252, "Café\n1", "Café\n1"),
    ] {
        assert_eq!(decoded(encoding.encode(text).0), expected, "{}", encoding.name());
    }
}

#[test]
fn numbers_that_depend_on_the_encoding_need_the_flag() {
    let bytes = encoding_rs::GBK.encode("① ６").0;
    assert!(crate::worded(&read(&bytes, None).unwrap_err()).contains("--encoding"));
    assert_eq!(read(&bytes, "gbk".parse().ok()).unwrap().text, "① 6");
    assert!(read(&bytes, "utf-8".parse().ok()).is_err());
}

#[test]
fn an_invisible_gap_in_a_number_gets_a_note() {
    let text = read("1\u{200b}2".as_bytes(), None).unwrap();
    assert_eq!((&*text.text, text.notes.len()), ("12", 1));
}

#[test]
fn other_kinds_of_file_are_named() {
    assert!(
        read(b"PK\x03\x04rest", None)
            .unwrap_err()
            .message
            .text(latticewalk::Language::English)
            .contains(".xlsx")
    );
    assert!(
        read(&[0; 64], None)
            .unwrap_err()
            .message
            .text(latticewalk::Language::English)
            .contains("binary")
    );
}

#[test]
fn a_problem_file_keeps_the_wording_of_its_strings() {
    let file =
        "\u{feff}title＝“马，兵”\r\nnone　= \"无解！\\\"“\" # 注：it's\r\nlist = ['，'，'''＃''']";
    let expected = "title=\"马，兵\"\nnone = \"无解！\\\"“\" # 注：it's\nlist = ['，','''＃''']";
    assert_eq!(read_toml(file.as_bytes(), None).unwrap().text, expected);
}

#[test]
fn output_is_decoded_but_not_repaired() {
    assert_eq!(decode_output("ｎｏ！\r\n".as_bytes()), "ｎｏ！\r\n");
    assert_eq!(decode_output(&encoding_rs::GBK.encode("no！").0), "no！");
    assert_eq!(decode_output(&utf16("\u{feff}6", u16::to_le_bytes)), "6");
    assert_eq!(decode_output(b"6\0"), "6\0");
}
