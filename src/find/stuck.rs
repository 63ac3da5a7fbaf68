//! Counting the boxes that could not be moved even by a player who could be anywhere.

use crate::board::{Bits, Game, HEADINGS, Square, Way};

pub(super) fn stuck_among<B: Bits>(game: &Game<B>, boxes: &B) -> B {
    boxes.minus(&game.movable_anyhow(&game.floor.minus(boxes), &game.live.minus(boxes)))
}

/// How many boxes are stuck once one more is put down, for any square at once.
pub(super) struct StuckWith<B> {
    already: usize,
    /// The squares that a box could be moved from.
    movable: B,
    /// By heading: the squares that take the last move from a box which lies the other way.
    blocking: [B; 4],
}

impl<B: Bits> StuckWith<B> {
    pub(super) fn new(game: &Game<B>, boxes: &B) -> Self {
        let (free, landing) = (game.floor.minus(boxes), game.live.minus(boxes));
        let going = HEADINGS.map(|heading| game.movable(&free, &landing, heading));
        let axes = [going[0].or(&going[1]), going[2].or(&going[3])];
        let blocking = HEADINGS.map(|heading| {
            let on_this_axis = boxes.and(&axes[heading / 2]).minus(&axes[1 - heading / 2]);
            // A push either way needs both neighbours. A pull needs two squares on its own side.
            if game.way == Way::Forward {
                return game.shifted(&on_this_axis, heading);
            }
            let near = game.shifted(&on_this_axis.minus(&going[heading ^ 1]), heading);
            game.shifted(&near, heading).or(&near)
        });
        let movable = axes[0].or(&axes[1]);
        Self { already: boxes.minus(&movable).count(), movable, blocking }
    }

    #[inline]
    pub(super) fn on(&self, square: Square) -> usize {
        let blocked: usize = self.blocking.iter().map(|squares| usize::from(squares.has(square))).sum();
        self.already + blocked + usize::from(!self.movable.has(square))
    }
}
