//! NumPy's `.npy` files of integers, booleans or whole floats, in one or two dimensions.

use super::rows::Rows;
use super::{Format, Options, Reading, Result, TextError, excerpt};

const MAGIC: &[u8] = b"\x93NUMPY";

/// Whether these are the first bytes of an `.npy` file.
pub fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Reads an `.npy` file.
pub fn read_npy(bytes: &[u8], options: &Options) -> Result<Reading> {
    if options.known_format() == Some(Format::Map) || options.header == Some(true) {
        return Err(TextError::new("an .npy file holds numbers and nothing else")
            .help("leave out --format, --walls and --header"));
    }
    let damaged = || TextError::new("the .npy file's header is damaged");
    let (header, data) = split(bytes).ok_or_else(damaged)?;
    let description =
        entry(header, "descr").and_then(|rest| rest.split('\'').nth(1)).ok_or_else(damaged)?;
    let item = Item::parse(description).ok_or_else(|| {
        TextError::new(format!("the array's type `{}` is not read", excerpt(description)))
            .help("save it with astype(int)")
    })?;
    let by_columns = entry(header, "fortran_order").ok_or_else(damaged)?.starts_with("True");
    let (height, width) = match shape(header).ok_or_else(damaged)?[..] {
        [width] => (1, width),
        [height, width] => (height, width),
        ref other => {
            return Err(TextError::new(format!("the array has {} dimensions, not 2", other.len())));
        }
    };
    if height.checked_mul(width).and_then(|cells| cells.checked_mul(item.size)) != Some(data.len())
    {
        let length = data.len();
        return Err(TextError::new(format!(
            "the array is {height} x {width}, but has {length} bytes of data"
        )));
    }
    let mut rows = Rows::new(options);
    rows.check_cells((height * width) as u64)?;
    for row in 0..if width == 0 { 0 } else { height } {
        for column in 0..width {
            let index = if by_columns { column * height + row } else { row * width + column };
            let value = item.read(&data[index * item.size..][..item.size]).map_err(|value| {
                TextError::new(format!(
                    "entry [{row}, {column}] is {value}, not a whole number in -2^63..2^63-1"
                ))
            })?;
            rows.cell(value)?;
        }
        rows.end_row(super::Piece { text: "", start: 0 })?;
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

fn shape(header: &str) -> Option<Vec<usize>> {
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
        match *description.as_bytes() {
            [order @ (b'<' | b'>' | b'|'), kind, size]
                if matches!(
                    (kind, size),
                    (b'b', b'1') | (b'i' | b'u', b'1' | b'2' | b'4' | b'8') | (b'f', b'4' | b'8')
                ) =>
            {
                Some(Item { big_endian: order == b'>', kind, size: usize::from(size - b'0') })
            }
            _ => None,
        }
    }

    /// The entry, or its text if no cell can hold it.
    fn read(&self, bytes: &[u8]) -> std::result::Result<i64, String> {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        let unused = 64 - 8 * self.size;
        match self.kind {
            b'i' => Ok((bits << unused).cast_signed() >> unused),
            b'f' => {
                let value = if self.size == 4 {
                    f32::from_bits(bits as u32).into()
                } else {
                    f64::from_bits(bits)
                };
                let whole =
                    value.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(&value);
                if whole { Ok(value as i64) } else { Err(format!("{value:?}")) }
            }
            _ => i64::try_from(bits).map_err(|_| bits.to_string()),
        }
    }
}
