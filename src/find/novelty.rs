//! Novelty of width 1 and 2 (Lipovetzky and Geffner, 2012): the squares, and pairs of them, that a cell has seen.

use crate::board::{Bits, Square};

/// Past this many squares, only single squares are remembered.
const MAX_SQUARES_FOR_PAIRS: usize = 1024;

/// What a position shows that was not seen before, newest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Staleness {
    NewSquare,
    NewPair,
    Stale,
}

impl Staleness {
    fn of(new_square: bool, new_pair: bool) -> Self {
        match (new_square, new_pair) {
            (true, _) => Self::NewSquare,
            (_, true) => Self::NewPair,
            _ => Self::Stale,
        }
    }
}

pub(super) struct Seen<B> {
    squares: B,
    /// For each square that was seen, those seen together with it. Most cells see few.
    with: Vec<B>,
    /// By square, its place in `with`. Empty if pairs are not remembered.
    places: Vec<u16>,
}

impl<B: Bits> Seen<B> {
    /// For sets as wide as `sample`.
    pub(super) fn new(sample: &B) -> Self {
        let squares = 64 * sample.words().len();
        let places = vec![0; if squares <= MAX_SQUARES_FOR_PAIRS { squares } else { 0 }];
        Self { squares: B::empty(squares), with: Vec::new(), places }
    }

    /// Remembers the squares of a set, and returns whether any is new.
    #[inline]
    fn admit(&mut self, set: &B) -> bool {
        if set.is_within(&self.squares) {
            return false;
        }
        for square in set.minus(&self.squares).squares().take(self.places.len()) {
            self.places[square] = self.with.len() as u16;
            self.with.push(B::empty(self.places.len()));
        }
        self.squares = self.squares.or(set);
        true
    }

    #[inline]
    fn seen_with(&mut self, square: Square) -> Option<&mut B> {
        Some(&mut self.with[usize::from(*self.places.get(square)?)])
    }

    /// How new one square of a set is, alone or with another. Remembers what was new.
    #[inline]
    pub(super) fn show_one(&mut self, set: &B, square: Square) -> Staleness {
        let new_square = !self.squares.has(square);
        self.admit(set);
        let Some(with) = self.seen_with(square).filter(|with| !set.is_within(with)) else {
            return Staleness::of(new_square, false);
        };
        let fresh = set.minus(with);
        *with = with.or(set);
        fresh.squares().for_each(|other| self.with[usize::from(self.places[other])].insert(square));
        Staleness::of(new_square, true)
    }

    /// The same for every square of the set.
    #[inline]
    pub(super) fn show_all(&mut self, set: &B) -> Staleness {
        let (new_square, mut new_pair) = (self.admit(set), false);
        for square in set.squares() {
            let Some(with) = self.seen_with(square) else { break };
            new_pair |= !set.is_within(with);
            *with = with.or(set);
        }
        Staleness::of(new_square, new_pair)
    }

    pub(super) fn memory(&self) -> usize {
        (self.with.capacity() + 1) * self.squares.memory() + size_of_val(&self.places[..])
    }
}
