//! NumPy's `.npy` files of integers, booleans or whole floats, in one or two dimensions.

use super::{Format, Options, Reading, Rows, Snippet, messages};
use crate::{Error, Result, excerpt};

const MAGIC: &[u8] = b"\x93NUMPY";

/// Whether these are the first bytes of an `.npy` file.
pub fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn read_npy(bytes: &[u8], options: &Options) -> Result<Reading> {
    if options.known_format() == Some(Format::Map) || options.header == Some(true) {
        return Err(Error::invalid(messages::npy_holds_numbers()));
    }
    options.refuse_labels()?;
    let damaged = || Error::invalid(messages::npy_header_damaged());
    let (header, data) = split(bytes).ok_or_else(damaged)?;
    let description =
        entry(header, "descr").and_then(|rest| rest.split('\'').nth(1)).ok_or_else(damaged)?;
    let item = Item::parse(description)
        .ok_or_else(|| Error::invalid(messages::npy_type_unread(excerpt(description))))?;
    let by_columns = entry(header, "fortran_order").ok_or_else(damaged)?.starts_with("True");
    let (height, width) = match shape(header).ok_or_else(damaged)?[..] {
        [width] => (1, width),
        [height, width] => (height, width),
        ref other => return Err(Error::invalid(messages::npy_dimensions(other.len()))),
    };
    let length = height.checked_mul(width).and_then(|cells| cells.checked_mul(item.size as u64));
    if length != Some(data.len() as u64) {
        return Err(Error::invalid(messages::npy_wrong_length(height, width, data.len())));
    }
    let mut rows = Rows::new(options);
    rows.check_cells(height * width)?;
    for row in 0..if width == 0 { 0 } else { height } {
        for column in 0..width {
            let index = if by_columns { column * height + row } else { row * width + column };
            let bad_entry = |value| Error::invalid(messages::npy_bad_entry(row, column, value));
            rows.cell(
                item.read(&data[index as usize * item.size..][..item.size]).map_err(bad_entry)?,
            )?;
        }
        rows.end_row(Snippet { text: "", start: 0 })?;
    }
    rows.finish(Format::Numbers)
}

fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, low, high, ref rest @ ..] => (u32::from_le_bytes([low, high, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length.try_into().ok()?)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The header's text from the value of `key` on.
fn entry<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(&format!("'{key}'"))?.1.trim_start().strip_prefix(':')?.trim_start())
}

fn shape(header: &str) -> Option<Vec<u64>> {
    let inside = entry(header, "shape")?.strip_prefix('(')?.split_once(')')?.0;
    let sides = inside.split(',').map(str::trim).filter(|side| !side.is_empty());
    sides.map(|side| side.trim_end_matches('L').parse().ok()).collect()
}

/// A type such as `<i8`.
struct Item {
    big_endian: bool,
    kind: u8,
    size: usize,
}

impl Item {
    fn parse(description: &str) -> Option<Item> {
        const READ: [&str; 11] = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"];
        let name = description.strip_prefix(['<', '>', '|']).filter(|name| READ.contains(name))?;
        let (kind, size) = (name.as_bytes()[0], name[1..].parse().ok()?);
        Some(Item { big_endian: description.starts_with('>'), kind, size })
    }

    /// The entry, or its text if no cell can hold it.
    fn read(&self, bytes: &[u8]) -> Result<i64, String> {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bytes = bytes.iter();
        let bits = if self.big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) };
        let unused = 64 - 8 * self.size;
        let value = match self.kind {
            b'i' => return Ok((bits << unused).cast_signed() >> unused),
            b'f' if self.size == 4 => f32::from_bits(bits as u32).into(),
            b'f' => f64::from_bits(bits),
            _ => return i64::try_from(bits).map_err(|_| bits.to_string()),
        };
        let whole = value.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(&value);
        if whole { Ok(value as i64) } else { Err(format!("{value:?}")) }
    }
}
