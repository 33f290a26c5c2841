//! The cells of a dense board, in the narrowest type that holds them all.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    Byte(Vec<u8>),
    Short(Vec<i16>),
    Word(Vec<i32>),
    Long(Vec<i64>),
}

/// Runs `$body` with `$cells` bound to the vector, whatever its type.
macro_rules! with_values {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            $crate::board::Values::Byte($cells) => $body,
            $crate::board::Values::Short($cells) => $body,
            $crate::board::Values::Word($cells) => $body,
            #[allow(clippy::useless_conversion, clippy::unnecessary_cast)]
            $crate::board::Values::Long($cells) => $body,
        }
    };
}
pub(crate) use with_values;

impl Values {
    #[inline]
    pub fn get(&self, index: usize) -> i64 {
        with_values!(self, cells => i64::from(cells[index]))
    }

    pub fn len(&self) -> usize {
        with_values!(self, cells => cells.len())
    }

    /// Appends a row. `lowest` and `highest` bound it together with all earlier rows.
    pub fn extend<T: Copy + Into<i64>>(&mut self, row: &[T], lowest: i64, highest: i64) {
        let within = |low: i64, high: i64| low <= lowest && highest <= high;
        match self {
            Values::Long(_) => {}
            _ if !within(i32::MIN.into(), i32::MAX.into()) => {
                *self = Values::Long((0..self.len()).map(|index| self.get(index)).collect());
            }
            Values::Byte(_) | Values::Short(_) if !within(i16::MIN.into(), i16::MAX.into()) => {
                *self = Values::Word((0..self.len()).map(|index| self.get(index) as i32).collect());
            }
            Values::Byte(cells) if !within(0, u8::MAX.into()) => {
                *self = Values::Short(cells.iter().map(|&cell| cell.into()).collect());
            }
            _ => {}
        }
        let wide = row.iter().map(|&cell| cell.into());
        match self {
            Values::Byte(cells) => cells.extend(wide.map(|cell| cell as u8)),
            Values::Short(cells) => cells.extend(wide.map(|cell| cell as i16)),
            Values::Word(cells) => cells.extend(wide.map(|cell| cell as i32)),
            Values::Long(cells) => cells.extend(wide),
        }
    }
}
