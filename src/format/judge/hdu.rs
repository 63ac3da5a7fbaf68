//! HDU 1254: the number of cases, then for each `rows columns` and a number a cell, with any white space
//! between: 0 floor, 1 wall, 2 box, 3 target, 4 player. People often leave out the number of cases.

use std::mem::{replace, take};

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::hdu_layout::has_count;
use super::sketch::{Piece, Sketch, check_header};
use super::tokens::{AFTER_THE_END, is_blank};
use crate::format::entry::Problem;
use crate::format::text::Text;

const BLOCK_CELLS: usize = 64;

#[derive(Default)]
pub struct Cases {
    /// The number of cases, if the input gives it.
    announced: Option<usize>,
    read: usize,
    /// The case in hand. It becomes an entry only at the reader's end, as that is large to hand on.
    sketch: Sketch,
    /// The case read ahead to confirm the one before it.
    ahead: Option<Box<Sketch>>,
    ending: Ending,
}

/// How the last case ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Ending {
    /// The next case starts here.
    #[default]
    Clean,
    /// The case started a line, yet ends within one: it may have been miscounted.
    Suspect,
    /// There is no telling where the next case starts, or there is none.
    Lost,
}

impl Cases {
    pub fn new(input: &mut Text<'_>) -> Box<Self> {
        let mut cases = Box::<Self>::default();
        if input.settle(has_count) != Some(false) {
            cases.announced = input.skip_prose().and_then(|()| input.number());
            if cases.announced.is_none() {
                cases.ahead.get_or_insert_default().fail(input.line, "expected the number of cases");
                cases.ending = Ending::Lost;
            }
        }
        cases
    }

    pub fn next(&mut self, input: &mut Text<'_>) -> Option<&mut Sketch> {
        match self.ahead.take() {
            Some(ahead) => self.sketch = *ahead,
            None => self.parse(input)?,
        }
        if self.ending == Ending::Suspect {
            let (mut case, end) = (take(&mut self.sketch), input.line);
            self.ahead =
                self.parse(input).map(|()| Box::new(take(&mut self.sketch))).filter(|it| it.is_sound());
            if self.ahead.is_none() {
                let cause = format!("the case's numbers do not match its size: it ends within line {end}");
                case.fail(case.line, cause);
                self.ending = Ending::Lost;
            }
            self.sketch = case;
        }
        Some(&mut self.sketch)
    }

    /// Reads a case into the sketch, or returns `None` if there are no more.
    fn parse(&mut self, input: &mut Text<'_>) -> Option<()> {
        let (line_before, read, sketch) = (input.line, self.read, &mut self.sketch);
        *sketch = Sketch::default();
        match (replace(&mut self.ending, Ending::Lost), self.announced) {
            (Ending::Lost, _) => return None,
            (_, None) => input.skip_prose()?,
            (_, Some(all)) if all == read => {
                return input
                    .stray_case()
                    .map(|at| sketch.fail(at, format!("more cases than the {all} announced")));
            }
            (_, Some(_)) if input.skip_space().is_some() => {}
            (_, Some(all)) => {
                return lost(sketch, line_before, format!("the input ends after {read} of {all} cases"));
            }
        }
        let (line, size) = (input.line, input.size());
        let (rows, columns) = match check_header(size.0, size.1) {
            Ok(size) => size,
            Err(_) if self.announced.is_none() && size == (Some(0), Some(0)) => {
                return input.stray_case().map(|line| sketch.fail(line, AFTER_THE_END));
            }
            Err(cause) => return lost(sketch, line, cause),
        };
        (sketch.line, sketch.size, self.read) = (line, (rows, columns), read + 1);
        if read_cells(input, sketch, rows * columns).is_none() {
            let cause =
                format!("the input ends after {} of the case's {rows} x {columns} cells", sketch.cells);
            return lost(sketch, line, cause);
        }
        self.ending = match input.at_line_end() {
            true => Ending::Clean,
            false if line == line_before && Some(self.read) < self.announced => Ending::Clean,
            false if sketch.is_sound() => Ending::Suspect,
            false => Ending::Lost,
        };
        Some(())
    }
}

/// Ends a case with the fault that hides the rest of the input, in place of any other.
#[cold]
fn lost(sketch: &mut Sketch, line: u64, cause: String) -> Option<()> {
    sketch.fault = Some(Problem::new(line, cause));
    Some(())
}

/// Reads `total` cells, or returns `None` if the input ends first.
#[inline(always)]
fn read_cells(input: &mut Text<'_>, sketch: &mut Sketch, total: usize) -> Option<()> {
    while sketch.cells < total {
        let line = input.skip_space().map(|_| input.line)?;
        let (bytes, lines) = read_plain_cells(input.ahead(), sketch, total, line);
        input.pass(bytes, lines);
        if bytes == 0 {
            let value = input.number();
            input.skip(|byte| !is_blank(byte) && byte != b'\n');
            if value > Some(1) || value.is_none() {
                place(sketch, value, sketch.cells, || line);
            }
            sketch.extend(u64::from(value == Some(1)), 1);
        }
    }
    Some(())
}

#[inline]
fn place(sketch: &mut Sketch, value: Option<usize>, index: usize, line: impl Fn() -> u64) {
    const PIECES: [Piece; 3] = [Piece::Box, Piece::Target, Piece::Player];
    match value.and_then(|value| PIECES.get(value.wrapping_sub(2))) {
        Some(&piece) => sketch.place(piece, index, line),
        None => sketch.fail_on_symbol(line(), "a cell is not a number from 0 to 4"),
    }
}

/// The fast path: digits with one space or line feed after each. Returns the bytes and line ends passed.
#[inline]
fn read_plain_cells(text: &[u8], sketch: &mut Sketch, total: usize, line: u64) -> (usize, u64) {
    let (mut at, mut lines) = (0, 0);
    loop {
        let (rest, mut padded) = (&text[at..], None);
        let bytes = rest.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; 2 * BLOCK_CELLS]);
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let block = Block::new(bytes);
        let count = (block.plain.trailing_ones() as usize).min(total - sketch.cells);
        if count == 0 {
            break;
        }
        let taken = u64::MAX >> (BLOCK_CELLS - count);
        let mut pieces = block.above_one & taken;
        while pieces != 0 {
            let index = pieces.trailing_zeros() as usize;
            let line = || line + lines + (block.line_feeds & ((1 << index) - 1)).count_ones() as u64;
            place(sketch, Some(usize::from(bytes[2 * index] - b'0')), sketch.cells + index, line);
            pieces &= pieces - 1;
        }
        sketch.extend(block.ones & taken, count);
        (at, lines) = (at + 2 * count, lines + (block.line_feeds & taken).count_ones() as u64);
        if count < BLOCK_CELLS {
            break;
        }
    }
    // The last separator is left to the caller.
    at.checked_sub(1).map_or((0, 0), |last| (last, lines - u64::from(text[last] == b'\n')))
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
            let is = |bytes: u8x16, byte: u8| bytes.cmp_eq(u8x16::splat(byte));
            let bits = |lanes: u8x16| u64::from(lanes.move_mask() as u16) << (16 * index);
            block.plain |= bits(is(digits & u8x16::splat(!7), b'0') & (is(after, b' ') | is(after, b'\n')));
            block.ones |= bits(is(digits, b'1'));
            block.above_one |= bits(is(digits & u8x16::splat(!1), b'0'));
            block.line_feeds |= bits(is(after, b'\n'));
        }
        Self { above_one: !block.above_one, ..block }
    }
}
