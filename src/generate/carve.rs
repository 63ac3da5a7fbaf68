//! Random rooms, and small edits to them.

use super::request::Style;
use super::room::{Grid, Room, Set};
use crate::level::Direction;
use crate::search::Rng;

/// The widths and heights of the chambers and corridors that rooms are made of.
const PIECES: [(usize, usize); 10] =
    [(2, 2), (2, 2), (3, 2), (2, 3), (3, 3), (3, 1), (1, 3), (3, 2), (2, 3), (2, 2)];
/// How often a piece is tried, for each square of the grid, before the room counts as full.
const TRIES_PER_SQUARE: usize = 6;
/// A piece seldom has more squares on or beside the floor, so that rooms spread out.
const MAX_CONTACT: usize = 3;
const ODDS_AGAINST_MORE_CONTACT: usize = 8;
/// The most floor that a search can cover, for 1, 2, 3... boxes. The last is for any more.
const MAX_FLOOR: [usize; 5] = [usize::MAX, 140, 90, 70, 60];
/// On a larger grid, strewn walls look like noise.
const MAX_STREWN_AREA: usize = 49;

impl<B: Set> Grid<B> {
    fn rectangle(&self, rng: &mut Rng, (width, height): (usize, usize)) -> B {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let corner = rng.below(self.height - height + 1) * self.width + rng.below(self.width - width + 1);
        let row = (0..width).fold(B::empty(0), |row, column| row.or(&B::of(corner + column)));
        (1..height).fold(row, |rows, _| rows.or(&self.shift(rows, Direction::Down)))
    }

    /// Whether there is an open 3 x 4 block, which adds many positions and no interest.
    fn has_hall(&self, floor: B) -> bool {
        let narrow = |set: B, direction| set.and(&self.shift(set, direction));
        let steps = [Direction::Up, Direction::Up, Direction::Left, Direction::Left];
        let blocks = steps.into_iter().fold(floor, narrow);
        blocks.intersects(&self.around(blocks))
    }

    /// Connected floor among walls that are strewn at random. On a small grid it can take any shape.
    fn strewn_floor(&self, rng: &mut Rng) -> B {
        let (mut open, area) = (self.all, self.width * self.height);
        (0..rng.below(area)).for_each(|_| open.remove(rng.below(area)));
        open.pick(rng).map_or(open, |square| self.flood(B::of(square), open))
    }

    /// Pieces that touch or barely overlap, until the floor has about the squares wanted.
    pub(super) fn floor(&self, rng: &mut Rng, wanted: usize) -> B {
        let area = self.width * self.height;
        let mut floor = self.rectangle(rng, (2, 2));
        for _ in 0..TRIES_PER_SQUARE * area {
            let size = PIECES[rng.below(PIECES.len())];
            let mut piece = self.rectangle(rng, size);
            let contact = self.around(floor).or(&floor).and(&piece).count();
            if contact == 0 || contact > MAX_CONTACT && rng.below(ODDS_AGAINST_MORE_CONTACT) != 0 {
                continue;
            }
            if piece.count() == 9 && rng.flip() {
                piece.remove(piece.squares().nth(4).expect("a 3 x 3 piece has a middle"));
            }
            if !self.has_hall(floor.or(&piece)) {
                floor = floor.or(&piece);
            }
            if floor.count() >= wanted {
                break;
            }
        }
        floor
    }
}

impl<B: Set> Room<B> {
    /// A connected room that is about as large as suits the grid and the boxes.
    pub(super) fn random(grid: Grid<B>, boxes: usize, style: Style, rng: &mut Rng) -> Option<Self> {
        let area = grid.width * grid.height;
        let floor = if style == Style::Open && area <= MAX_STREWN_AREA && rng.flip() {
            grid.strewn_floor(rng)
        } else {
            let usual = (6 + 2 * boxes + area * 3 / 10).min(MAX_FLOOR[boxes.min(MAX_FLOOR.len()) - 1]);
            let wanted = usual * (80 + rng.below(30)) / 100;
            grid.floor(rng, wanted)
        };
        Self::with_goals(grid, floor, boxes, rng.below(4), rng)
    }

    /// A goal for each box, unless too few squares can take one. `togetherness` thirds of them touch another.
    pub(super) fn with_goals(
        grid: Grid<B>,
        floor: B,
        boxes: usize,
        togetherness: usize,
        rng: &mut Rng,
    ) -> Option<Self> {
        let mut room = Self { grid, floor, goals: B::empty(0) };
        let sites = room.goal_sites();
        for _ in 0..boxes {
            let free = sites.minus(&room.goals);
            let near = free.and(&grid.around(room.goals)).pick(rng).filter(|_| rng.below(3) < togetherness);
            room.goals.insert(near.or_else(|| free.pick(rng))?);
        }
        Some(room)
    }

    /// The squares that a box can be pushed to.
    fn goal_sites(&self) -> B {
        Direction::ALL.iter().fold(B::empty(0), |all, &direction| {
            let second = self.grid.shift(self.floor, direction).and(&self.floor);
            all.or(&self.grid.shift(second, direction).and(&self.floor))
        })
    }

    /// The room after one or two edits, if it is still a good one.
    pub(super) fn edited(mut self, style: Style, rng: &mut Rng) -> Option<Self> {
        for _ in 0..=rng.below(2) {
            let (grid, plain) = (self.grid, self.floor.minus(&self.goals));
            match rng.below(5) {
                0 | 1 => {
                    self.floor.insert(grid.around(self.floor).and(&grid.all).minus(&self.floor).pick(rng)?)
                }
                2 | 3 => self.floor.remove(plain.pick(rng)?),
                _ => {
                    let sites = if rng.flip() { plain.and(&grid.around(self.goals)) } else { plain };
                    self.goals = self.goals.moved(self.goals.pick(rng)?, sites.pick(rng)?);
                }
            }
        }
        let is_good = self.goals.is_within(&self.goal_sites())
            && (style == Style::Open || !self.grid.has_hall(self.floor))
            && self.is_connected();
        is_good.then_some(self)
    }
}
