//! Streams a large clean board, so that its text is never in memory.
//!
//! Each thread in turn takes the next block of whole lines, parses it while the others read, and
//! appends its rows when the blocks before it are in. Anything unusual ends the attempt.

use std::io::Read;
use std::sync::{Condvar, Mutex};

use fearless_simd::{Level, dispatch};

use super::plain::{Parser, with_cells};
use super::sheet::Splitter;
use super::{Format, Options, Reading, Rows, Snippet, size_line, table_top};
use crate::{Error, Result};

/// Small enough to be parsed while it is still in the cache.
const BLOCK: usize = 1 << 18;
/// A longer line is left to the general reader, which counts its memory.
const LONGEST_LINE: usize = 1 << 24;
/// More threads than this only wait for the one that is appending.
const MOST_THREADS: usize = 4;

/// Reads even rows of at least three cells, under an optional size line, with no empty line among
/// them. For any other text it returns `None`, having consumed some of it.
pub fn read_clean(source: impl Read + Send, options: &Options) -> Option<Result<Reading>> {
    if options.ragged || options.separator.is_some() || options.labels == Some(true) {
        return None;
    }
    let mut blocks = Blocks { source, left_over: Vec::new(), taken: 0, ended: false };
    let mut first = Block::default();
    blocks.next(&mut first)?;
    let (shape, size) = survey(&mut first, options)?;
    let top = Snippet { text: str::from_utf8(first.lines().next()?).ok()?, start: 0 };
    let could_be_names =
        shape.format == Format::Numbers && size.is_none() && options.header.is_none();
    let numbering =
        could_be_names.then(|| table_top::numbering_note(top, Splitter(None))).flatten();
    let threads = if blocks.ended { 1 } else { options.threads.min(MOST_THREADS) };
    let mut rows = Rows::new(options);
    rows.prepare(shape.format);
    let board = Mutex::new(Assembly { rows, next: 0, stopped: None });
    let shared = Shared { shape, blocks: Mutex::new(blocks), board, turn: Condvar::new() };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // Without the extra thread, the work is only slower.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || shared.work(None));
        }
        shared.work(Some(first));
    });
    let mut board = shared.board.into_inner().ok()?;
    let height = (board.rows.cells / shape.width as u64) as usize;
    if let Some(note) = numbering.filter(|_| height > 1) {
        board.rows.note(note);
    }
    match board.stopped {
        Some(refusal) => refusal.map(Err),
        None if size.is_some_and(|size| size != (height, shape.width)) => None,
        None => Some(board.rows.finish(shape.format)),
    }
}

#[derive(Clone, Copy)]
struct Shape {
    format: Format,
    separator: u8,
    width: usize,
}

/// Finds the rows' shape from the first block, and takes any size line off it.
fn survey(block: &mut Block, options: &Options) -> Option<(Shape, Option<(usize, usize)>)> {
    let mut parser = Parser::default();
    let mut size = None;
    let first = block.lines().next()?;
    if first.len() < 20 && options.header != Some(false) && parser.push_line(first, b' ') {
        let sides: Option<Vec<usize>> =
            with_cells!(parser, cells => cells.iter().copied().map(size_line::side).collect());
        size = match sides.as_deref() {
            Some(&[side]) => Some((side, side)),
            Some(&[height, width]) => Some((height, width)),
            _ => None,
        };
    }
    let size_length = first.len();
    if size.is_some() {
        block.text.drain(..=memchr::memchr(b'\n', &block.text)?);
    } else if options.header == Some(true) {
        return None;
    }
    let row = block.lines().next()?;
    let separator = b",\t ".iter().copied().find(|separator| row.contains(separator));
    let likely = if separator.is_some() { Format::Numbers } else { Format::Map };
    let format = options.known_format().unwrap_or(likely);
    let separator = separator.unwrap_or(b' ');
    parser.clear();
    let width = match format {
        Format::Numbers => parser.push_line(row, separator).then(|| parser.len())?,
        // A few letters are a start and a goal; more could be a heading.
        _ if row.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 2 => return None,
        _ if size.is_some() && size_length == row.len() => return None,
        _ => row.len(),
    };
    (width >= 3).then_some((Shape { format, separator, width }, size))
}

/// Whole lines of the text.
#[derive(Default)]
struct Block {
    number: usize,
    text: Vec<u8>,
    is_last: bool,
}

impl Block {
    /// Whether an empty line could stand between two rows, where it may part two boards.
    fn has_gap(&self) -> bool {
        let text = if self.is_last { self.text.trim_ascii_end() } else { &self.text[..] };
        let is_empty_at = |start: usize| matches!(text.get(start), Some(b'\n' | b'\r'));
        is_empty_at(0)
            || memchr::memchr2_iter(b'\n', b'\r', text).any(|end| match text[end] {
                b'\n' => is_empty_at(end + 1),
                _ => text.get(end + 1) != Some(&b'\n'),
            })
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let text = &self.text[..];
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', text).chain([text.len()]).map(move |end| {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            line.strip_suffix(b"\r").unwrap_or(line)
        });
        lines.filter(|line| !line.is_empty())
    }
}

struct Blocks<R> {
    source: R,
    /// The start of a line that the last block did not finish.
    left_over: Vec<u8>,
    taken: usize,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    /// Fills `block`, with at least two lines where there are that many.
    fn next(&mut self, block: &mut Block) -> Option<()> {
        block.number = self.taken;
        self.taken += 1;
        block.is_last = false;
        let buffer = &mut block.text;
        buffer.clear();
        buffer.append(&mut self.left_over);
        while !self.ended && buffer.len() < LONGEST_LINE {
            let wanted = BLOCK.max(buffer.len());
            let mut filled = buffer.len();
            buffer.resize(filled + wanted, 0);
            while filled < buffer.len() && !self.ended {
                let count = self.source.read(&mut buffer[filled..]).ok()?;
                filled += count;
                self.ended = count == 0;
            }
            buffer.truncate(filled);
            let mut line_ends = memchr::memrchr_iter(b'\n', buffer);
            if let (false, Some(last), Some(_)) = (self.ended, line_ends.next(), line_ends.next()) {
                self.left_over.extend_from_slice(&buffer[last + 1..]);
                buffer.truncate(last + 1);
                return Some(());
            }
        }
        block.is_last = true;
        self.ended.then_some(())
    }
}

struct Assembly<'a> {
    rows: Rows<'a>,
    /// The number of the block whose turn it is.
    next: usize,
    /// Why the attempt ended: past a limit, or `None` for text that is not clean.
    stopped: Option<Option<Error>>,
}

struct Shared<'a, R> {
    shape: Shape,
    blocks: Mutex<Blocks<R>>,
    board: Mutex<Assembly<'a>>,
    turn: Condvar,
}

impl<R: Read> Shared<'_, R> {
    fn work(&self, first: Option<Block>) -> Option<()> {
        let mut parser = Parser::default();
        let mut loaded = first.is_some();
        let mut block = first.unwrap_or_default();
        loop {
            let readable = std::mem::take(&mut loaded) || {
                let mut blocks = self.blocks.lock().ok()?;
                if blocks.ended {
                    return Some(());
                }
                blocks.next(&mut block).is_some()
            };
            let clean =
                readable && dispatch!(Level::new(), _simd => self.parse(&block, &mut parser));
            let waiting =
                |board: &mut Assembly| board.next != block.number && board.stopped.is_none();
            let mut board = self.turn.wait_while(self.board.lock().ok()?, waiting).ok()?;
            if board.stopped.is_none() {
                board.stopped = match clean {
                    true => self.append(&block, &parser, &mut board.rows).err().map(Some),
                    false => Some(None),
                };
            }
            board.next += 1;
            self.turn.notify_all();
            if board.stopped.is_some() {
                return None;
            }
        }
    }

    /// Checks a block's rows. Numbers are left in `parser`, characters and digits in the block.
    #[inline(always)]
    fn parse(&self, block: &Block, parser: &mut Parser) -> bool {
        let Shape { format, separator, width } = self.shape;
        parser.clear();
        // These loops have no early exit, so that they compile to vector code.
        let mut clean = !block.has_gap();
        for line in block.lines() {
            let before = parser.len();
            match format {
                Format::Numbers => clean &= parser.push_line(line, separator),
                Format::Digits => {
                    for byte in line {
                        clean &= byte.is_ascii_digit();
                    }
                }
                Format::Map => {
                    for &byte in line {
                        let is_letter = ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte == b'@');
                        clean &= is_letter | (byte == b'.') | (byte == b'#') | (byte == b'*');
                    }
                }
            }
            clean &=
                width == if format == Format::Numbers { parser.len() - before } else { line.len() };
        }
        clean
    }

    fn append(&self, block: &Block, parser: &Parser, rows: &mut Rows) -> Result<()> {
        if self.shape.format == Format::Numbers {
            return with_cells!(parser, cells => cells.chunks(self.shape.width).try_for_each(|row| rows.push_even(row)));
        }
        let mut digits = Vec::new();
        block.lines().try_for_each(|line| {
            if self.shape.format == Format::Map {
                return rows.push_even(line);
            }
            digits.clear();
            digits.extend(line.iter().map(|digit| digit & 15));
            rows.push_even(&digits)
        })
    }
}
