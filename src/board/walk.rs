//! Between pushes and the player's single steps.

use super::{Board, HEADINGS, Heading, Push, Square, WALL, opposite};
use crate::level::{Cell, Direction};

/// The mark of squares that no walk may enter.
const BLOCKED: u32 = u32::MAX;

impl Board {
    /// Turning the board swaps the axes, so this maps either way.
    fn turned(&self, heading: Heading) -> Heading {
        if self.transposed { heading ^ 2 } else { heading }
    }

    /// A square as the level has it.
    pub(crate) fn cell(&self, square: Square) -> Cell {
        let (along, across) = ((square - 1) / self.stride, (square - 1) % self.stride);
        let (row, column) = if self.transposed { (across, along) } else { (along, across) };
        Cell::new(self.corner.row + row, self.corner.column + column)
    }

    /// A heading as the level has it.
    pub(crate) fn direction(&self, heading: Heading) -> Direction {
        Direction::ALL[self.turned(heading)]
    }

    /// The steps that play `pushes` from the start by shortest walks; `None` if a push is out of reach.
    pub(crate) fn steps_of(&self, pushes: &[Push]) -> Option<Vec<Direction>> {
        let mut last_walk = vec![0; self.square_count()];
        self.boxes.iter().chain(&[WALL]).for_each(|&square| last_walk[square] = BLOCKED);
        let mut onward = vec![0u8; self.square_count()];
        let mut queue: Vec<Square> = Vec::with_capacity(self.floor.len());
        let mut steps = Vec::with_capacity(4 * pushes.len());
        let mut player = self.player;
        for (walk, push) in (1..).zip(pushes) {
            let behind = self.next(push.from(), opposite(push.heading()));
            let destination = self.destination(*push);
            if last_walk[push.from()] != BLOCKED
                || [behind, destination].iter().any(|&at| last_walk[at] == BLOCKED)
            {
                return None;
            }
            queue.clear();
            queue.push(behind);
            last_walk[behind] = walk;
            let mut visited = 0;
            while last_walk[player] != walk {
                let square = *queue.get(visited)?;
                visited += 1;
                for heading in HEADINGS {
                    let next = self.next(square, heading);
                    if last_walk[next] < walk {
                        (last_walk[next], onward[next]) = (walk, opposite(heading) as u8);
                        queue.push(next);
                    }
                }
            }
            onward[behind] = push.heading() as u8;
            while player != push.from() {
                steps.push(self.direction(onward[player].into()));
                player = self.next(player, onward[player].into());
            }
            (last_walk[player], last_walk[destination]) = (0, BLOCKED);
        }
        Some(steps)
    }

    /// [`Self::steps_of`] with the fewest turns that shortest walks allow.
    pub(crate) fn straight_steps_of(&self, pushes: &[Push]) -> Option<Vec<Direction>> {
        let mut is_free = vec![true; self.square_count()];
        self.boxes.iter().chain(&[WALL]).for_each(|&square| is_free[square] = false);
        // By square: the least steps and then turns to the push, and the headings that start such a walk, a bit each.
        let mut best: Vec<Option<((u32, u32), u8)>> = vec![None; self.square_count()];
        let (mut player, mut facing, mut steps) = (self.player, 0, Vec::new());
        for &push in pushes {
            let (behind, destination) =
                (self.next(push.from(), opposite(push.heading())), self.destination(push));
            (!is_free[push.from()] && is_free[behind] && is_free[destination]).then_some(())?;
            best[behind] = Some(((0, 0), 1 << push.heading()));
            let (mut queue, mut visited) = (vec![behind], 0);
            while let Some(&square) = queue.get(visited).filter(|&&square| square != player) {
                visited += 1;
                let ((length, turns), onward) = best[square]?;
                for heading in HEADINGS.into_iter().filter(|&it| is_free[self.next(square, opposite(it))]) {
                    let before = self.next(square, opposite(heading));
                    let cost = (length + 1, turns + u32::from(onward >> heading & 1 == 0));
                    queue.extend(best[before].is_none().then_some(before));
                    best[before] = match best[before] {
                        Some((least, headings)) if least == cost => Some((cost, headings | 1 << heading)),
                        Some(known) if known.0 < cost => Some(known),
                        _ => Some((cost, 1 << heading)),
                    };
                }
            }
            while player != push.from() {
                let (_, onward) = best[player]?;
                facing = if onward >> facing & 1 == 1 { facing } else { onward.trailing_zeros() as Heading };
                steps.push(self.direction(facing));
                player = self.next(player, facing);
            }
            queue.into_iter().for_each(|square| best[square] = None);
            is_free.swap(player, destination);
        }
        Some(steps)
    }

    /// The pushes among legal steps from the start.
    pub(crate) fn pushes_of(&self, steps: impl Iterator<Item = Direction>) -> Vec<Push> {
        let mut has_box = vec![false; self.square_count()];
        self.boxes.iter().for_each(|&square| has_box[square] = true);
        let (mut player, mut pushes) = (self.player, Vec::new());
        for heading in steps.map(|direction| self.turned(direction as Heading)) {
            player = self.next(player, heading);
            if has_box[player] {
                has_box.swap(player, self.next(player, heading));
                pushes.push(Push::new(player, heading));
            }
        }
        pushes
    }
}
