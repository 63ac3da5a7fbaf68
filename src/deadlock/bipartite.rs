//! Bipartite deadlocks: whether each box can still have a target of its own once the frozen boxes count as walls.
//!
//! It is a maximum matching by augmenting paths. A basin lets the player be anywhere and ignores the loose boxes, so
//! it has every square from which a box really gets to its target. A sealed target can have only the box that is on it.

use std::ops::Range;

use super::frozen::{is_cut_off, sealed_targets};
use super::{travel, travel_work};
use crate::board::{Bits, Game, State};
use crate::search::{Meter, Store};

/// The cache starts afresh past this many bytes.
const MAX_MEMORY: usize = 1 << 20;
/// A new set of frozen boxes costs a sweep of the board for each target. Past this many targets times
/// words, only whether each box and target has any partner is tested.
const MAX_TARGET_WORDS: usize = 1024;

pub(super) struct Bipartite<B> {
    /// For each set of frozen boxes with the player's reach.
    known: Store<B, Outlook>,
    /// For each target that is still open, the squares from which a lone box can get to it.
    basins: Vec<B>,
    /// What [`sealed_targets`] gave.
    sealed: Vec<B>,
    /// By square, the basin that the box there is matched to.
    matched: Vec<usize>,
}

/// Where one set of frozen boxes has its entries.
#[derive(Clone)]
struct Outlook {
    first_basin: usize,
    sealed: Range<usize>,
}

impl<B: Bits> Bipartite<B> {
    pub(super) fn new() -> Self {
        Self { known: Store::new(), basins: Vec::new(), sealed: Vec::new(), matched: Vec::new() }
    }

    /// `boxes` are all the game's boxes, and `frozen` those of them that are frozen, each on a target.
    pub(super) fn is_unmatched(
        &mut self,
        game: &Game<B>,
        boxes: &B,
        frozen: &State<B>,
        meter: &mut Meter,
    ) -> bool {
        if game.board.goals.len() * boxes.words().len() > MAX_TARGET_WORDS {
            return is_cut_off(game, boxes, frozen, meter);
        }
        let (boxes, targets) = (boxes.minus(&frozen.boxes), game.targets.minus(&frozen.boxes));
        let Outlook { first_basin: first, sealed } = self.outlook(game, frozen, &targets, meter);
        if !sealed.is_empty() && !self.sealed[sealed].iter().any(|sealed| sealed.is_within(&boxes)) {
            return true;
        }
        let count = targets.count();
        meter.spend(count as u64 * game.flood_work / 10);
        self.matched.resize(game.board.square_count(), 0);
        let basins = &self.basins[first..first + count];
        let mut matching = Augmenting { basins, matched: &mut self.matched, free: boxes.clone() };
        let spare_targets = count - boxes.count();
        (0..count).filter(|&basin| !matching.feed(basin, &mut boxes.clone())).nth(spare_targets).is_some()
    }

    fn outlook(&mut self, game: &Game<B>, frozen: &State<B>, targets: &B, meter: &mut Meter) -> Outlook {
        if let Some(id) = self.known.find(&frozen.boxes, frozen.player()) {
            return self.known[id].clone();
        }
        if self.memory() > MAX_MEMORY {
            self.known.clear();
            self.basins.clear();
            self.sealed.clear();
        }
        let (first_sealed, open) = (self.sealed.len(), &frozen.region);
        self.sealed.extend(sealed_targets(game, frozen, meter));
        let outlook = Outlook { first_basin: self.basins.len(), sealed: first_sealed..self.sealed.len() };
        self.known.insert(frozen.clone(), outlook.clone());
        for target in targets.squares() {
            meter.spend(travel_work(game) / 2);
            self.basins.push(travel(game, game.way.reversed(), game.set([target]), open, open));
        }
        outlook
    }

    pub(super) fn memory(&self) -> usize {
        let sets = self.basins.len() + self.sealed.len();
        self.known.memory() + self.basins.first().map_or(0, |basin| sets * basin.memory())
    }
}

/// A matching of boxes to basins, grown by augmenting paths.
struct Augmenting<'a, B> {
    basins: &'a [B],
    matched: &'a mut [usize],
    free: B,
}

impl<B: Bits> Augmenting<'_, B> {
    /// Finds a box for a basin: a free one, or one of `untried` whose own basin can have another.
    fn feed(&mut self, basin: usize, untried: &mut B) -> bool {
        let found = self.basins[basin].and(&self.free).first().or_else(|| {
            let taken = self.basins[basin].and(untried);
            *untried = untried.minus(&taken);
            taken.squares().find(|&square| self.feed(self.matched[square], untried))
        });
        let Some(square) = found else { return false };
        self.free.remove(square);
        self.matched[square] = basin;
        true
    }
}
