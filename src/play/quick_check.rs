//! The deadlock rules, applied to the start of a level.

use crate::board::{Bits, Board, NotSearched, Way, Width, with_bits};
use crate::bound::Matching;
use crate::deadlock::{Checks, Context};
use crate::level::Level;
use crate::search::Meter;

/// How many of the meter's polls the quick check's searches may last: some tens of milliseconds.
const QUICK_CHECK_POLLS: u32 = 100;

/// Whether the quick rules prove that the level has no solution.
pub(super) fn is_dead(level: &Level, max_squares: usize) -> bool {
    match Board::compile_within(level, &[], max_squares) {
        Ok(board) => with_bits!(Width::narrowest(board.square_count()), starts_dead(&board)),
        Err(trivial) => trivial == NotSearched::Unsolvable,
    }
}

fn starts_dead<B: Bits>(board: &Board) -> bool {
    let context = Context::<B>::new(board);
    let (game, mut detector) = (context.game(Way::Forward), context.detector(Way::Forward, Checks::FINDER));
    let (start, mut polls) = (&game.roots()[0], 0..QUICK_CHECK_POLLS);
    let mut out_of_time = || polls.next().is_none();
    let meter = &mut Meter::new(&mut out_of_time);
    Matching::new(board, &game.distances).solve(&start.boxes, board.player).is_none()
        || detector.rejects_state(start, None, meter)
        || detector.rejects_expansion(start, None, meter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Objective;
    use crate::testing::exhaustive;
    use crate::testing::random::Random;

    #[test]
    fn the_quick_check_rejects_only_unsolvable_levels() {
        let mut random = Random(6);
        let levels = (0..400).map(|index| random.level(5, 1 + index % 3));
        let rejected: Vec<_> = levels.filter(|level| is_dead(level, usize::MAX)).collect();
        assert!(rejected.len() > 20);
        assert!(rejected.iter().all(|level| exhaustive::best(level, Objective::Pushes).is_none()));
    }
}
