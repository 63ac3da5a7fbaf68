//! An argument as the lines of a certificate.

use std::fmt::{self, Display, Formatter, Write};

use super::{Argument, DEAD, Hint, Lemma};
use crate::board::{Bits, Board, Push, Square, Way, sort_squares};
use crate::check::MAX_BYTES;
use crate::search::Meter;

/// Lines of `prices` hold this many.
const PRICES_PER_LINE: usize = 10;
/// The work of writing a word or a number.
const PIECE_WORK: u64 = 10;

struct Text<'a, B> {
    argument: &'a Argument<B>,
    board: &'a Board,
    margin: usize,
}

/// Takes text until it is too long for a certificate, or the meter stops.
struct Page<'p, 'm> {
    text: String,
    meter: &'p mut Meter<'m>,
}

impl Write for Page<'_, '_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.meter.spend(PIECE_WORK);
        self.text.push_str(piece);
        if self.text.len() > MAX_BYTES || self.meter.stopped() { Err(fmt::Error) } else { Ok(()) }
    }
}

impl<B: Bits> Argument<B> {
    /// The lines between the solution and the claim. The board is written with `margin` rings of walls added.
    /// `None` if they are too many, or the work ran out.
    pub(crate) fn to_text(&self, board: &Board, margin: usize, meter: &mut Meter) -> Option<String> {
        let mut page = Page { text: String::new(), meter };
        write!(page, "{}", Text { argument: self, board, margin }).ok().map(|()| page.text)
    }
}

impl<B: Bits> Text<'_, B> {
    fn cell(&self, f: &mut Formatter<'_>, square: Square) -> fmt::Result {
        let cell = self.board.cell(square);
        write!(f, " {},{}", cell.row + self.margin, cell.column + self.margin)
    }

    fn cells(&self, f: &mut Formatter<'_>, word: &str, set: &B) -> fmt::Result {
        let mut squares: Vec<Square> = set.squares().collect();
        sort_squares(&mut squares, &|at| {
            (self.board.cell(at).row as i64) << 32 | self.board.cell(at).column as i64
        });
        f.write_str(word)?;
        squares.into_iter().try_for_each(|square| self.cell(f, square))
    }

    fn step(&self, f: &mut Formatter<'_>, step: Push, value: impl Display) -> fmt::Result {
        self.cell(f, step.from())?;
        write!(f, "{}={value}", self.board.direction(step.heading()).letter())
    }

    fn lemma(&self, f: &mut Formatter<'_>, number: usize, lemma: &Lemma<B>) -> fmt::Result {
        match lemma.cost {
            DEAD => write!(f, "lemma {number} costs infinity player")?,
            cost => write!(f, "lemma {number} costs {cost} player")?,
        }
        self.cell(f, lemma.state.player())?;
        self.cells(f, " boxes", &lemma.state.boxes)?;
        if let Some(fence) = &lemma.fence {
            self.cells(f, " fence", fence)?;
        }
        if !lemma.hints.is_empty() {
            f.write_str(" moves")?;
        }
        lemma.hints.iter().try_for_each(|(step, hint)| self.step(f, *step, hint))?;
        writeln!(f)
    }
}

impl<B: Bits> Display for Text<'_, B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let prices = self.board.goals.iter().zip(&self.argument.prices).filter(|&(_, &price)| price != 0);
        for line in prices.collect::<Vec<_>>().chunks(PRICES_PER_LINE) {
            f.write_str("prices")?;
            line.iter()
                .try_for_each(|&(&goal, price)| self.cell(f, goal).and_then(|()| write!(f, "={price}")))?;
            writeln!(f)?;
        }
        for game in &self.argument.games {
            write!(f, "game {} charges", if game.way == Way::Forward { "forward" } else { "backward" })?;
            match &game.charges {
                Some(charges) => charges.iter().try_for_each(|&(push, charge)| self.step(f, push, charge))?,
                None => f.write_str(" all")?,
            }
            writeln!(f)?;
            (1..).zip(&game.lemmas).try_for_each(|(number, lemma)| self.lemma(f, number, lemma))?;
            for (player, hint) in &game.starts {
                f.write_str("start")?;
                self.cell(f, *player)?;
                writeln!(f, " {hint}")?;
            }
        }
        Ok(())
    }
}

impl<B> Display for Hint<B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lemmas(places) => places
                .iter()
                .zip(0..)
                .try_for_each(|(place, at)| write!(f, "{}{}", if at == 0 { "" } else { "+" }, place + 1)),
            Self::Matching => f.write_str("matching"),
            Self::Frozen => f.write_str("frozen"),
            Self::Walled => f.write_str("walled"),
            Self::Deadlock(_) => unreachable!("a proof is completed before it is written"),
        }
    }
}
