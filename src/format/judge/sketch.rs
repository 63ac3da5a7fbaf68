//! A level put together cell by cell, in reading order.

use crate::format::entry::{Entry, Problem};
use crate::level::{BitGrid, Cell, InvalidLevel, Level, Words};

/// What may stand on a floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Box,
    Target,
    Player,
}

#[derive(Default)]
pub struct Sketch {
    /// The line on which it starts, and its rows and columns.
    pub line: u64,
    pub size: (usize, usize),
    full_words: Words,
    last_word: u64,
    pub cells: usize,
    /// The index of the first piece of each kind.
    pub firsts: [Option<u32>; 3],
    /// Any more boxes and targets.
    spares: Vec<(Piece, u32)>,
    pub fault: Option<Problem>,
}

impl Sketch {
    /// Notes that the level is broken. The first fault is the one reported.
    #[cold]
    pub fn fail(&mut self, line: u64, cause: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| Problem::new(line, cause));
    }

    #[cold]
    pub fn fail_on_symbol(&mut self, line: u64, cause: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| {
            Problem::new(line, cause).with_advice("for another alphabet, give --symbols")
        });
    }

    /// Adds `count` cells, from 1 to 64, whose walls are the bits of `walls` from the lowest up.
    #[inline]
    pub fn extend(&mut self, walls: u64, count: usize) {
        let used = self.cells % 64;
        self.last_word |= walls << used;
        if used + count >= 64 {
            if self.cells < Level::MAX_ONE_BOX_CELLS {
                self.full_words.push(self.last_word);
            }
            self.last_word = walls >> 1 >> (63 - used);
        }
        self.cells += count;
    }

    /// Puts a piece on the floor cell with this index in reading order.
    #[inline]
    pub fn place(&mut self, piece: Piece, index: usize, line: impl Fn() -> u64) {
        match &mut self.firsts[piece as usize] {
            first @ None => *first = Some(index as u32),
            Some(_) => self.place_spare(piece, index, line()),
        }
    }

    #[cold]
    fn place_spare(&mut self, piece: Piece, index: usize, line: u64) {
        if piece == Piece::Player {
            self.fail(line, InvalidLevel::ManyPlayers);
        } else if self.spares.len() < Level::MAX_CELLS {
            self.spares.push((piece, index as u32));
        } else {
            self.fail(line, format_args!("more than {} boxes and targets", Level::MAX_CELLS));
        }
    }

    pub fn is_sound(&self) -> bool {
        self.fault.is_none() && !self.firsts.contains(&None)
    }

    /// Unless there is a fault, the cells must fill the size.
    #[inline(always)]
    pub fn finish(&mut self, number: u64) -> Entry {
        let (line, (height, width)) = (self.line, self.size);
        if let Err(cause) = Level::check_size(width, height, 1) {
            self.fail(line, cause);
        }
        if let Some(fault) = self.fault.take() {
            return Entry { number, ..Entry::at(fault.line, Err(fault)) };
        }
        if !self.cells.is_multiple_of(64) {
            self.full_words.push(self.last_word);
        }
        let walls = BitGrid::from_words(width, height, std::mem::take(&mut self.full_words));
        let level = match self.firsts {
            [Some(the_box), Some(target), Some(player)] if self.spares.is_empty() => {
                let [the_box, target, player] = [the_box, target, player].map(|index| cell(index, width));
                Ok(Level::with_one_box(walls, the_box, target, player))
            }
            _ => self.unusual_level(walls).map_err(|cause| Problem::new(line, cause)),
        };
        let mut entry = Entry::at(line, level);
        entry.number = number;
        entry
    }

    #[cold]
    fn unusual_level(&self, walls: BitGrid) -> Result<Level, InvalidLevel> {
        let all = |kind: Piece| -> Vec<Cell> {
            let spares = self.spares.iter().filter(|spare| spare.0 == kind).map(|spare| spare.1);
            let indices = self.firsts[kind as usize].into_iter().chain(spares);
            indices.map(|index| cell(index, walls.width())).collect()
        };
        let player = all(Piece::Player).pop().ok_or(InvalidLevel::NoPlayer)?;
        let (boxes, targets) = (all(Piece::Box), all(Piece::Target));
        Level::from_walls(walls, boxes, targets, player)
    }
}

#[inline]
fn cell(index: u32, width: usize) -> Cell {
    Cell::new((index / width as u32) as usize, (index % width as u32) as usize)
}

/// Checks the size in a case's header, before anything is read or allocated for it.
#[inline(always)]
pub fn check_header(rows: Option<usize>, columns: Option<usize>) -> Result<(usize, usize), String> {
    let (Some(rows), Some(columns)) = (rows, columns) else {
        return Err("expected a case's numbers of rows and columns".into());
    };
    if rows == 0 || columns == 0 {
        return Err(format!("a case cannot have {rows} rows and {columns} columns"));
    }
    Level::check_size(columns, rows, 1).map_err(|cause| cause.to_string())?;
    Ok((rows, columns))
}
