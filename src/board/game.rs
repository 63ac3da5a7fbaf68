//! The rules on bitboards, for pushing forward or pulling backward.

use super::{Bits, Board, Distances, FAR, HEADINGS, Heading, Push, Slot, Square, Way, Width, opposite};

const MAX_COUNTED_REGIONS: usize = 250;

/// Boxes, and the squares that the player can walk to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<B> {
    pub(crate) boxes: B,
    pub(crate) region: B,
}

impl<B: Bits> State<B> {
    /// A square that the player can stand on.
    pub(crate) fn player(&self) -> Square {
        self.region.first().expect("the player stands somewhere")
    }

    /// A hash of the boxes and the region.
    pub(crate) fn hash64(&self) -> u64 {
        self.boxes.hash64() ^ (self.player() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// A board played one way. Backward, the boxes' start squares are the targets.
#[derive(Debug)]
pub(crate) struct Game<'a, B> {
    pub(crate) board: &'a Board,
    pub(crate) way: Way,
    pub(crate) floor: B,
    pub(crate) targets: B,
    /// The squares that the player must be able to walk to at the end.
    finish: B,
    /// The squares from which a lone box can reach a target.
    pub(crate) live: B,
    pub(crate) distances: Distances,
    /// The work of one flood fill, the unit in which searches count theirs.
    pub(crate) flood_work: u64,
}

impl<'a, B: Bits> Game<'a, B> {
    pub(crate) fn new(board: &'a Board, way: Way) -> Self {
        let (targets, final_player) = board.targets(way);
        let distances = Distances::new(board, way, targets, final_player);
        let is_live =
            |&square: &Square| board.sides.slots_of(square).any(|slot| distances.nearest(slot) < FAR);
        let floor: B = set_of(board, board.floor.iter().copied());
        Self {
            board,
            way,
            targets: set_of(board, targets.iter().copied()),
            finish: set_of(board, final_player.map_or_else(|| board.exits.clone(), |player| vec![player])),
            live: set_of(board, board.floor.iter().copied().filter(is_live)),
            flood_work: 15 + 30 * counted_words(board.square_count()),
            floor,
            distances,
        }
    }

    pub(crate) fn set(&self, squares: impl IntoIterator<Item = Square>) -> B {
        set_of(self.board, squares)
    }

    /// The start, or backward the solved board once for each region that the last push can end in.
    pub(crate) fn roots(&self) -> Vec<State<B>> {
        let board = self.board;
        if self.way == Way::Forward {
            return vec![self.position(self.set(board.boxes.iter().copied()), board.player)];
        }
        assert!(!board.has_spare_goals(), "there is no one solved board");
        let boxes = self.set(board.goals.iter().copied());
        let exits = self.set(board.exits.iter().copied());
        let regions = self.regions(self.floor.minus(&boxes)).filter(|region| exits.is_within(region));
        regions.map(|region| State { boxes: boxes.clone(), region }).collect()
    }

    /// The connected parts of a set of squares.
    pub(crate) fn regions(&self, mut squares: B) -> impl Iterator<Item = B> {
        std::iter::from_fn(move || {
            let region = self.flood(self.set([squares.first()?]), &squares);
            squares = squares.minus(&region);
            Some(region)
        })
    }

    #[inline]
    pub(crate) fn flood(&self, seeds: B, open: &B) -> B {
        seeds.flood(open, self.board.stride)
    }

    #[inline]
    pub(crate) fn position(&self, boxes: B, player: Square) -> State<B> {
        State { region: self.flood(self.set([player]), &self.floor.minus(&boxes)), boxes }
    }

    /// The position with only some of its boxes left.
    pub(crate) fn keeping(&self, position: &State<B>, boxes: B) -> State<B> {
        State { region: self.flood(position.region.clone(), &self.floor.minus(&boxes)), boxes }
    }

    /// Whether the game is over. With some boxes removed, whether nothing is left to do for the rest.
    #[inline]
    pub(crate) fn is_won(&self, position: &State<B>) -> bool {
        position.boxes.is_within(&self.targets) && self.finish.is_within(&position.region)
    }

    /// Every square moved one step, onto walls too.
    #[inline]
    pub(crate) fn shifted(&self, set: &B, heading: Heading) -> B {
        match heading {
            0 => set.lowered(self.board.stride),
            1 => set.raised(self.board.stride),
            2 => set.lowered(1),
            _ => set.raised(1),
        }
    }

    /// The squares next to any of the set, walls too.
    #[inline]
    pub(crate) fn beside(&self, set: &B) -> B {
        self.shifted(set, 0).or(&self.shifted(set, 1)).or(&self.shifted(set, 2)).or(&self.shifted(set, 3))
    }

    /// The set and the squares that touch it, at corners too.
    #[inline]
    pub(crate) fn around(&self, set: &B) -> B {
        let row = set.or(&self.shifted(set, 2)).or(&self.shifted(set, 3));
        row.or(&self.shifted(&row, 0)).or(&self.shifted(&row, 1))
    }

    /// The squares from which a player in `region` moves a box onto `landing`, a set of free squares.
    #[inline]
    pub(crate) fn movable(&self, region: &B, landing: &B, heading: Heading) -> B {
        let back = opposite(heading);
        match self.way {
            Way::Forward => self.shifted(region, heading).and(&self.shifted(landing, back)),
            Way::Backward => self.shifted(&region.and(landing).and(&self.shifted(region, back)), back),
        }
    }

    /// The squares from which a player in `region` moves a box onto `landing` in any heading.
    #[inline]
    pub(crate) fn movable_anyhow(&self, region: &B, landing: &B) -> B {
        self.movable_anyhow_going(self.way, region, landing)
    }

    /// The same by the moves of either way.
    #[inline]
    pub(crate) fn movable_anyhow_going(&self, way: Way, region: &B, landing: &B) -> B {
        let along = |step: usize| match way {
            Way::Forward => region
                .raised(step)
                .and(&landing.lowered(step))
                .or(&region.lowered(step).and(&landing.raised(step))),
            Way::Backward => {
                let beside = region.and(landing);
                beside
                    .and(&region.lowered(step))
                    .lowered(step)
                    .or(&beside.and(&region.raised(step)).raised(step))
            }
        };
        along(self.board.stride).or(&along(1))
    }

    /// The boxes that can be moved now, onto a live square.
    #[inline]
    pub(crate) fn movable_boxes(&self, position: &State<B>) -> B {
        self.movable_anyhow(&position.region, &self.live.minus(&position.boxes)).and(&position.boxes)
    }

    /// The number of free areas that the player cannot reach, counted no further than a ranking needs.
    pub(crate) fn closed_regions(&self, position: &State<B>) -> usize {
        self.regions(self.floor.minus(&position.boxes).minus(&position.region))
            .take(MAX_COUNTED_REGIONS)
            .count()
    }

    /// The same by Euler's formula, with no flood, given how many groups the walls and boxes form.
    pub(crate) fn closed_regions_among(&self, boxes: &B, obstacle_groups: usize) -> usize {
        let runs = |squares: &B| squares.minus(&squares.raised(1)).count();
        let free = self.floor.minus(boxes);
        // Where runs of free squares in two rows touch, they join two regions or close a ring round an inner group.
        let contacts = runs(&free.and(&self.shifted(&free, 0)));
        let regions = runs(&free) + (obstacle_groups - 1) - contacts;
        (regions - 1).min(MAX_COUNTED_REGIONS)
    }

    /// Visits each legal move of the boxes in `among` that does not end in a dead slot.
    #[inline]
    pub(crate) fn for_each_move(&self, position: &State<B>, among: &B, mut visit: impl FnMut(Push)) {
        let landing = self.live.minus(&position.boxes);
        for heading in HEADINGS {
            for from in self.movable(&position.region, &landing, heading).and(among).squares() {
                let push = Push::new(from, heading);
                if self.distances.nearest(self.slot_after(push)) < FAR
                    && !self.board.bars(self.way, from, heading)
                {
                    visit(push);
                }
            }
        }
    }

    /// The push that a move is, or that it undoes.
    #[inline]
    pub(crate) fn as_push(&self, step: Push) -> Push {
        match self.way {
            Way::Forward => step,
            Way::Backward => Push::new(self.board.destination(step), opposite(step.heading())),
        }
    }

    #[inline]
    pub(crate) fn slot_before(&self, push: Push) -> Slot {
        self.board.sides.beside(push.from(), self.way.side(push.heading()))
    }

    #[inline]
    pub(crate) fn slot_after(&self, push: Push) -> Slot {
        self.board.sides.beside(self.board.destination(push), self.way.side(push.heading()))
    }

    #[inline]
    pub(crate) fn player_after(&self, push: Push) -> Square {
        self.board.next(self.board.destination(push), self.way.side(push.heading()))
    }

    #[inline]
    pub(crate) fn boxes_after(&self, boxes: &B, push: Push) -> B {
        boxes.moved(push.from(), self.board.destination(push))
    }

    #[inline]
    pub(crate) fn play(&self, position: &State<B>, push: Push) -> State<B> {
        self.position(self.boxes_after(&position.boxes, push), self.player_after(push))
    }
}

/// The words that work is counted for, whichever set a build holds the board in.
fn counted_words(squares: usize) -> u64 {
    let words = squares.div_ceil(64) as u64;
    if Width::narrowest(squares) == Width::Wide { words } else { words.next_power_of_two() }
}

#[inline]
fn set_of<B: Bits>(board: &Board, squares: impl IntoIterator<Item = Square>) -> B {
    let mut set = B::empty(board.square_count());
    squares.into_iter().for_each(|square| set.insert(square));
    set
}
