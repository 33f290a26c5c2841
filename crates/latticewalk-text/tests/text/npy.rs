use latticewalk::Board;
use latticewalk_text::board::{Options, read_npy};

fn file(description: &str, by_columns: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!(
        "{{'descr': '{description}', 'fortran_order': {by_columns}, 'shape': {shape}, }}\n"
    );
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn types_and_orders() {
    let expected = Board::numbers([[1, -2, 3], [4, 5, 6]]).unwrap();
    let cells = [1_i8, -2, 3, 4, 5, 6];
    for bytes in [
        file("<i8", "False", "(2, 3)", &cells.map(|cell| i64::from(cell).to_le_bytes()).concat()),
        file(">i2", "False", "(2, 3)", &cells.map(|cell| i16::from(cell).to_be_bytes()).concat()),
        file("<f4", "False", "(2, 3)", &cells.map(|cell| f32::from(cell).to_le_bytes()).concat()),
        file("|i1", "True", "(2, 3)", &[1, 4, 254, 5, 3, 6]),
    ] {
        assert_eq!(read_npy(&bytes, &Options::default()).unwrap().board, expected);
    }
}

#[test]
fn faults() {
    for (bytes, words) in [
        (file("<f8", "False", "(1, 1)", &0.5_f64.to_le_bytes()), "[0, 0] is 0.5"),
        (file("<u8", "False", "(1,)", &[255; 8]), "18446744073709551615"),
        (file("|O", "False", "(1, 1)", &[0]), "astype"),
        (file("|u1", "False", "(1, 1, 1)", &[0]), "3 dimensions"),
        (file("<i8", "False", "(9999999999, 9999999999)", &[]), "0 bytes"),
        (file("<i8", "False", "(999999999999999, 0)", &[]), "no cells"),
    ] {
        let error = read_npy(&bytes, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
