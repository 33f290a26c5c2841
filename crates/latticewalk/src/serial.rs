//! The `serde` feature. Numbers that can be large are strings, since many readers of JSON round them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::variables::Array;
use crate::{Board, Cell, Engine, Integer, Outcome, Path};

/// Stores a type as a plainer one, which is checked on the way back.
macro_rules! stored_as {
    ($type:ty, $plain:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($plain) -> crate::error::Result<Self> = $read;
                read(<$plain>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as!(Integer, String, Integer::to_string, |text| text.parse());
stored_as!(Engine, String, Engine::to_string, |text| text.parse());
stored_as!(Outcome, String, Outcome::to_string, outcome);
stored_as!(Path, Vec<Cell>, Path::cells, |cells| Ok(Path::new(cells)));
stored_as!(Board, PlainBoard, PlainBoard::of, PlainBoard::board);
stored_as!(Array, Vec<Vec<i64>>, Array::rows, |rows| Ok(Array::new(rows)));

fn outcome(text: String) -> crate::error::Result<Outcome> {
    let words = [Outcome::Found, Outcome::Impossible, Outcome::Infinite, Outcome::Unbounded];
    let word = words.into_iter().find(|word| word.to_string() == text);
    word.map_or_else(|| text.parse().map(Outcome::Value), Ok)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum PlainBoard {
    Numbers(Vec<Vec<i64>>),
    Map { rows: Vec<String>, walls: String },
    Sparse { size: (u64, u64), cells: Vec<(Cell, i64)> },
}

impl PlainBoard {
    fn of(board: &Board) -> PlainBoard {
        if board.is_sparse() {
            return PlainBoard::Sparse { size: board.size(), cells: board.cells().collect() };
        }
        let mut rows = vec![Vec::new(); board.size().0 as usize];
        board.cells().for_each(|((row, _), value)| rows[row as usize].push(value));
        let Some(walls) = board.walls() else { return PlainBoard::Numbers(rows) };
        let text =
            |row: &Vec<i64>| row.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
        PlainBoard::Map { rows: rows.iter().map(text).collect(), walls }
    }

    fn board(self) -> crate::error::Result<Board> {
        match self {
            PlainBoard::Numbers(rows) => Board::ragged(rows),
            PlainBoard::Map { rows, walls } => Board::from_lines(rows, &walls, true),
            PlainBoard::Sparse { size, cells } => Ok(Board::sparse(size, cells)),
        }
    }
}
