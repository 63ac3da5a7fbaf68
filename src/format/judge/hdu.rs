//! HDU 1254: the number of cases, then for each `rows columns` and a number a cell, with any white space
//! between: 0 floor, 1 wall, 2 box, 3 target, 4 player. People often leave out the number of cases.

use std::io::{self, BufRead};

use wide::bytemuck::cast;
use wide::{u8x16, u16x8};

use super::Case;
use super::scanner::{Scanner, is_blank, is_line_end};
use super::sketch::{Piece, Sketch, check_header};

const BLOCK_CELLS: usize = 64;
/// Stands for the number of cases where the input gives none.
const UNCOUNTED: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Reader {
    /// The number of cases, once read.
    announced: Option<usize>,
    read: usize,
    /// The case read ahead to confirm the one before it.
    ahead: Option<Box<Parsed>>,
    ended: bool,
}

struct Parsed {
    case: Case,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// The next case starts here.
    Clean,
    /// The case started a line, yet ends within one: it may have been miscounted.
    Suspect,
    /// There is no telling where the next case starts.
    Lost,
    /// This is no case, but the `0 0` that ends cases without a count.
    Closing,
}

impl Reader {
    pub(super) fn without_count() -> Self {
        Self { announced: Some(UNCOUNTED), ..Self::default() }
    }

    pub(super) fn next<R: BufRead>(&mut self, scanner: &mut Scanner<R>) -> io::Result<Option<Case>> {
        if self.ended {
            return Ok(None);
        }
        let Some(announced) = self.announced else { return self.first(scanner) };
        let parsed = match self.ahead.take() {
            Some(parsed) => *parsed,
            None if self.read == announced => {
                self.ended = true;
                let cause = format!("more cases than the {announced} announced");
                return Ok(scanner.stray_case()?.map(|line| Case::broken(line, cause)));
            }
            None if announced == UNCOUNTED
                && scanner.skip_prose().and_then(|()| scanner.peek())?.is_none() =>
            {
                return Ok(None);
            }
            None => match self.parse(scanner, announced) {
                // A case is large, and this way it is copied least.
                Ok(Parsed { case, ending: Ending::Clean }) => return Ok(Some(case)),
                other => other?,
            },
        };
        self.settle(parsed, scanner, announced)
    }

    /// What a case comes to, by how it ended.
    #[cold]
    fn settle<R: BufRead>(
        &mut self,
        Parsed { case, ending }: Parsed,
        scanner: &mut Scanner<R>,
        announced: usize,
    ) -> io::Result<Option<Case>> {
        self.ended = ending == Ending::Lost;
        if ending == Ending::Closing {
            self.ended = true;
            return Ok(scanner.stray_case()?.map(|line| Case::broken(line, "a case after the closing 0 0")));
        }
        if ending == Ending::Suspect {
            let line = scanner.line;
            if self.read < announced {
                self.ahead = Some(Box::new(self.parse(scanner, announced)?));
            }
            if self.ahead.as_ref().is_none_or(|ahead| ahead.case.level.is_err()) {
                self.ended = true;
                return Ok(Some(miscounted(case.line, line)));
            }
        }
        Ok(Some(case))
    }

    fn first<R: BufRead>(&mut self, scanner: &mut Scanner<R>) -> io::Result<Option<Case>> {
        scanner.skip_prose()?;
        self.announced = scanner.number()?.map(|count| count.min(UNCOUNTED - 1));
        if self.announced.is_none() {
            self.ended = true;
            return Ok(Some(Case::broken(scanner.line, "expected the number of cases")));
        }
        self.next(scanner)
    }

    #[inline]
    fn parse<R: BufRead>(&mut self, scanner: &mut Scanner<R>, announced: usize) -> io::Result<Parsed> {
        let lost = |line, cause| Ok(Parsed { case: Case::broken(line, cause), ending: Ending::Lost });
        let line_before = scanner.line;
        if scanner.skip_space()?.is_none() {
            return lost(line_before, format!("the input ends after {} of {announced} cases", self.read));
        }
        self.read += 1;
        let line = scanner.line;
        let size = (scanner.number()?, scanner.number()?);
        let (rows, columns) = match check_header(size.0, size.1) {
            Ok(size) => size,
            Err(cause) if announced == UNCOUNTED && size == (Some(0), Some(0)) => {
                return Ok(Parsed { case: Case::broken(line, cause), ending: Ending::Closing });
            }
            Err(cause) => return lost(line, cause),
        };
        let mut sketch = Sketch::default();
        if !read_cells(scanner, &mut sketch, rows * columns)? {
            let cells = sketch.cells();
            return lost(
                line,
                format!("the input ends after {cells} of the case's {rows} x {columns} cells"),
            );
        }
        let case = sketch.finish(columns, rows, line);
        let ending = match (scanner.at_line_end()?, case.level.is_err()) {
            (true, _) => Ending::Clean,
            _ if line == line_before && self.read < announced && announced != UNCOUNTED => Ending::Clean,
            (false, true) => Ending::Lost,
            (false, false) => Ending::Suspect,
        };
        Ok(Parsed { case, ending })
    }
}

fn miscounted(first_line: usize, last_line: usize) -> Case {
    Case::broken(
        first_line,
        format!("the case's numbers do not match its size: it ends within line {last_line}"),
    )
}

/// Reads `total` cells, or returns false if the input ends first.
#[inline]
fn read_cells<R: BufRead>(scanner: &mut Scanner<R>, sketch: &mut Sketch, total: usize) -> io::Result<bool> {
    while sketch.cells() < total {
        if scanner.skip_space()?.is_none() {
            return Ok(false);
        }
        let line = scanner.line;
        let (bytes, lines) = read_plain_cells(scanner.buffer()?, sketch, total, line);
        scanner.consume(bytes, lines);
        if bytes == 0 {
            let value = scanner.number()?;
            scanner.skip(|byte| !is_blank(byte) && !is_line_end(byte))?;
            if value > Some(1) || value.is_none() {
                place(sketch, value, sketch.cells(), || line);
            }
            sketch.extend(u64::from(value == Some(1)), 1);
        }
    }
    Ok(true)
}

#[inline]
fn place(sketch: &mut Sketch, value: Option<usize>, index: usize, line: impl Fn() -> usize) {
    const PIECES: [Piece; 3] = [Piece::Box, Piece::Target, Piece::Player];
    match value.and_then(|value| PIECES.get(value.wrapping_sub(2))) {
        Some(&piece) => sketch.place(piece, index, line),
        None => sketch.fail(line(), || {
            "a cell is not a number from 0 to 4; for another alphabet, give --symbols".into()
        }),
    }
}

/// The fast path: digits with one space or line feed after each. Returns the bytes and line ends passed.
#[inline]
fn read_plain_cells(text: &[u8], sketch: &mut Sketch, total: usize, line: usize) -> (usize, usize) {
    let (mut at, mut lines) = (0, 0);
    loop {
        let (rest, mut padded) = (&text[at..], None);
        let bytes = rest.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; 2 * BLOCK_CELLS]);
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let block = Block::new(bytes);
        let count = (block.plain.trailing_ones() as usize).min(total - sketch.cells());
        if count == 0 {
            break;
        }
        let taken = u64::MAX >> (BLOCK_CELLS - count);
        let mut pieces = block.above_one & taken;
        while pieces != 0 {
            let index = pieces.trailing_zeros() as usize;
            let line = || line + lines + (block.line_feeds & ((1 << index) - 1)).count_ones() as usize;
            place(sketch, Some(usize::from(bytes[2 * index] - b'0')), sketch.cells() + index, line);
            pieces &= pieces - 1;
        }
        sketch.extend(block.ones & taken, count);
        (at, lines) = (at + 2 * count, lines + (block.line_feeds & taken).count_ones() as usize);
        if count < BLOCK_CELLS {
            break;
        }
    }
    // The last separator is left to the scanner.
    at.checked_sub(1).map_or((0, 0), |last| (last, lines - usize::from(text[last] == b'\n')))
}

/// Pairs of bytes, classified all at once: a bit for each pair.
#[derive(Default)]
struct Block {
    /// A digit from 0 to 7, then a space or a line feed.
    plain: u64,
    ones: u64,
    above_one: u64,
    line_feeds: u64,
}

impl Block {
    #[inline(always)]
    fn new(bytes: &[u8; 2 * BLOCK_CELLS]) -> Self {
        let mut block = Self::default();
        for (index, [low, high]) in bytes.as_chunks::<16>().0.as_chunks().0.iter().enumerate() {
            let (low, high): (u16x8, u16x8) = (cast(*low), cast(*high));
            let narrow = |low: u16x8, high: u16x8| u8x16::narrow_i16x8(cast(low), cast(high));
            let mut digits = narrow(low & u16x8::splat(255), high & u16x8::splat(255));
            let mut after = narrow(low >> 8, high >> 8);
            if cfg!(target_endian = "big") {
                std::mem::swap(&mut digits, &mut after);
            }
            let is = |bytes: u8x16, byte: u8| bytes.simd_eq(u8x16::splat(byte));
            let bits = |lanes: u8x16| u64::from(lanes.to_bitmask()) << (16 * index);
            block.plain |= bits(is(digits & u8x16::splat(!7), b'0') & (is(after, b' ') | is(after, b'\n')));
            block.ones |= bits(is(digits, b'1'));
            block.above_one |= bits(is(digits & u8x16::splat(!1), b'0'));
            block.line_feeds |= bits(is(after, b'\n'));
        }
        Self { above_one: !block.above_one, ..block }
    }
}
