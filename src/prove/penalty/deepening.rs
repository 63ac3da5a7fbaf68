//! Iterative deepening (Korf, 1985) on the toll: the budget rises until the game is won.
//!
//! A solution starts from some root, so the budget rises only once every root is over it, and only to the least that
//! any of them is proved to pay. It is thus a lower bound at all times.

use super::lookup::MAX_BOXES;
use super::search::{Answer, Means, PenaltySearch};
use super::{DEAD, MAX_TOLL};
use crate::board::{Bits, Board, Push, Square, State, sort_squares};
use crate::search::Meter;
use crate::tuning;

/// For each root of a game: disjoint sets of its boxes, each with a toll that it is proved to pay.
pub(super) type Starts<B> = Vec<Vec<(State<B>, u32)>>;

pub(super) struct Deepening<'a, B> {
    pub(super) search: PenaltySearch<'a, B>,
    roots: Vec<State<B>>,
    /// One, unless there are more boxes than a search can hold. They are disjoint, so their tolls add up.
    groups: Vec<Group<B>>,
    turn: usize,
    /// The work since the search last started from a root, and the penalties that it had then.
    work_on_path: u64,
    learned_at_root: usize,
}

struct Group<B> {
    boxes: B,
    /// Its boxes pay at least this from every root.
    toll: u32,
    /// How many roots are known to cost more than `toll`, and the least that those cost.
    roots_over: usize,
    next_toll: u32,
    is_won: bool,
}

impl<'a, B: Bits> Deepening<'a, B> {
    pub(super) fn new(mut search: PenaltySearch<'a, B>, meter: &mut Meter) -> Self {
        let game = search.tolls.game;
        let mut roots = game.roots();
        roots.reverse();
        let mut boxes = roots.first().map_or_else(|| game.set([]), |root| root.boxes.clone());
        if boxes.count() > MAX_BOXES {
            boxes = roots
                .iter()
                .fold(game.set([]), |all, root| all.or(&search.simplified(root.clone(), meter).boxes));
        }
        let mut groups = Vec::new();
        split(game.board, &mut boxes.squares().collect::<Vec<_>>(), &mut |squares| {
            let boxes = game.set(squares.iter().copied());
            groups.push(Group { boxes, toll: 0, roots_over: 0, next_toll: DEAD, is_won: false });
        });
        Self { search, roots, groups, turn: 0, work_on_path: 0, learned_at_root: 0 }
    }

    /// Every solution pays this much in the game; [`DEAD`] if there is none.
    pub(super) fn toll(&self) -> u32 {
        let tolls = self.groups.iter().map(|group| group.toll);
        if tolls.clone().any(|toll| toll == DEAD) { DEAD } else { tolls.sum::<u32>().min(DEAD - 1) }
    }

    /// What makes up [`Self::toll`].
    pub(super) fn starts(&self) -> Starts<B> {
        let of_root = |root: &State<B>| {
            let part = |group: &Group<B>| {
                (State { boxes: group.boxes.clone(), region: root.region.clone() }, group.toll)
            };
            self.groups.iter().map(part).collect()
        };
        self.roots.iter().map(of_root).collect()
    }

    /// Goes on in a game that was made harder, with all that it has learned.
    pub(super) fn reopen(&mut self) {
        self.search.reorder(0);
        self.groups.iter_mut().for_each(|group| group.is_won = false);
    }

    /// Raises the toll until the work is spent. Returns whether it can rise no further.
    pub(super) fn deepen(&mut self, means: &mut Means<B>) -> bool {
        let (game, before) = (self.search.tolls.game, means.meter.spent());
        // Starting again lets new penalties change the early moves. Without any, it would only repeat itself.
        let mut resumes =
            self.work_on_path < tuning::deepening_restart() || self.search.learned() == self.learned_at_root;
        if !resumes {
            (self.work_on_path, self.learned_at_root) = (0, self.search.learned());
            self.turn = (self.turn + 1) % self.groups.len();
        }
        while self.toll() < DEAD && self.groups.iter().any(|group| !group.is_won) {
            let group = &mut self.groups[self.turn];
            // 1. If every root is over the group's toll, raise it. Then, or if the group is won, take the next group.
            let Some(root) = self.roots.get(group.roots_over).filter(|_| !group.is_won) else {
                if !group.is_won {
                    group.toll = std::mem::replace(&mut group.next_toll, DEAD);
                    (group.roots_over, group.is_won) = (0, group.toll >= MAX_TOLL);
                }
                (self.turn, resumes) = ((self.turn + 1) % self.groups.len(), false);
                continue;
            };
            // 2. Ask the next root, with the group's boxes alone. One win ends the group's rise.
            let resumed = if std::mem::take(&mut resumes) { self.search.resume(means) } else { None };
            match resumed.unwrap_or_else(|| {
                self.search.ask(game.keeping(root, group.boxes.clone()), None, group.toll, means)
            }) {
                Answer::Within(_) => group.is_won = true,
                Answer::Over(_, toll) => {
                    group.next_toll = group.next_toll.min(toll);
                    group.roots_over += 1;
                }
                Answer::Undecided => {
                    self.work_on_path += means.meter.spent() - before;
                    self.search.seat.post(means.meter);
                    return false;
                }
            }
        }
        self.search.seat.post(means.meter);
        true
    }

    /// Once it is won: for each box that the win takes off, the targets that it could have gone to.
    pub(super) fn claims(&mut self, means: &mut Means<B>) -> Option<Vec<B>> {
        let line = self.winning_line(means)?;
        let root = self.roots[self.groups[0].roots_over].clone();
        self.search.tolls.claims = Some(Vec::new());
        for state in [root].into_iter().chain(line.into_iter().map(|(_, state)| state)) {
            self.search.tolls.without_free_boxes(state, means.meter);
        }
        self.search.tolls.claims.take()
    }

    /// Once it is won: the moves that win, each with the state that it leads to.
    pub(super) fn winning_line(&mut self, means: &mut Means<B>) -> Option<Vec<(Push, State<B>)>> {
        let (game, [group]) = (self.search.tolls.game, &self.groups[..]) else { return None };
        let (mut state, mut line) = (self.roots.get(group.roots_over)?.clone(), Vec::new());
        let mut budget = (group.toll < MAX_TOLL).then_some(group.toll)?;
        loop {
            state = self.search.simplified(state, means.meter);
            if game.is_won(&state) {
                return Some(line);
            }
            let Answer::Within(Some(step)) = self.search.ask(state.clone(), None, budget, means) else {
                return None;
            };
            // Wins are remembered by hash, so the move may belong to another state.
            let mut is_legal = false;
            game.for_each_move(&state, &state.boxes, |legal| is_legal |= legal == step);
            if !is_legal {
                return None;
            }
            budget = budget.checked_sub(self.search.tolls.of(step)?)?;
            state = self.search.tolls.play(&state, step);
            line.push((step, state.clone()));
        }
    }
}

/// Halves the boxes across their longer extent, as a k-d tree does, until a search can hold each part.
fn split(board: &Board, squares: &mut [Square], take: &mut impl FnMut(&[Square])) {
    if squares.len() <= MAX_BOXES {
        return take(squares);
    }
    let extent = |place: &dyn Fn(&Square) -> usize| {
        squares.iter().map(place).max().unwrap_or(0) - squares.iter().map(place).min().unwrap_or(0)
    };
    let is_wide = extent(&|at| at % board.stride) > extent(&|at| at / board.stride);
    let place = |at: Square| if is_wide { at % board.stride * board.square_count() + at } else { at };
    sort_squares(squares, &|at| place(at) as i64);
    let (first, second) = squares.split_at_mut(squares.len() / 2);
    split(board, first, take);
    split(board, second, take);
}
