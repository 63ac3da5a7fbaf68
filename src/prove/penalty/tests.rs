use std::sync::Arc;

use super::Shared;
use super::chain::{Chain, Footing};
use super::database::DEAD;
use super::ledger::Ledgers;
use super::prices::Costs;
use super::refine::{Refinement, Settings};
use super::search::{Answer, Means, PenaltySearch, Rules};
use super::tolls::{Tolls, Weights};
use crate::board::{Bits, Board, Game, Way, Wide};
use crate::deadlock::{Checks, Context};
use crate::level::{Cell, Level};
use crate::search::{Meter, Rng};
use crate::testing::space::{Space, for_each_hard_space, for_each_space};

const MEMORY: usize = 1 << 28;

/// The least tolls from each position to the end, where all boxes pay all the way.
fn least_tolls<B: Bits>(tolls: &Tolls<B>, space: &Space<B>) -> Vec<u32> {
    let mut least: Vec<u32> =
        space.to_go.iter().map(|&to_go| if to_go == Some(0) { 0 } else { DEAD }).collect();
    loop {
        let before = least.clone();
        for (number, moves) in space.moves.iter().enumerate().rev() {
            let through = moves.iter().filter_map(|&(push, child)| Some(tolls.of(push)? + least[child]));
            least[number] = through.fold(least[number], u32::min);
        }
        if least == before {
            return least;
        }
    }
}

#[test]
fn at_any_prices_relaxed_games_never_overcharge_and_the_real_one_is_exact() {
    let (mut rng, mut refusals) = (Rng::new(1), [[0; 2]; 2]);
    let mut check = |game: &Game<[u64; 2]>, space: &Space<[u64; 2]>| {
        let (board, mut never) = (game.board, || false);
        let (context, meter) = (Context::<[u64; 2]>::new(board), &mut Meter::new(&mut never));
        let shared = Shared::new(&context, false, MEMORY);
        let Some(footing) = shared.footing(meter) else { return };
        let (priced, costs) = (context.ways()[rng.below(context.ways().len())], Costs::new(board, |_| 1));
        let prices =
            footing.prices[priced as usize].iter().map(|price| price + rng.below(5) as i32 / 3).collect();
        let weights =
            Weights::new(&context, &costs, &shared.graph().potential(board, &costs, priced, &prices, meter));
        let least = least_tolls(&Tolls::new(game, &weights), space);
        let means =
            &mut Means { detector: &mut context.detector(game.way, Checks::PROVER), meter, until: u64::MAX };
        for rules in [Rules::Relaxed, Rules::Exact] {
            let mut search = PenaltySearch::new(game, &weights, rules, &Ledgers::new(false, MEMORY));
            search.tolls.keep_boxes_on(&game.set(game.targets.squares().filter(|_| rng.below(4) == 0)));
            for (number, position) in space.positions.iter().enumerate() {
                let budget = number as u32 % 7;
                match search.ask(position.clone(), None, budget, means) {
                    Answer::Over(_, toll) => {
                        assert!(budget < toll && toll <= least[number], "{position:?} {game:?}");
                        refusals[game.way as usize][rules as usize] += usize::from(least[number] < DEAD);
                    }
                    _ => assert!(rules == Rules::Relaxed || least[number] <= budget, "{position:?} {game:?}"),
                }
            }
        }
    };
    for_each_space(7, 300, &mut check);
    for_each_hard_space(7, 300, &mut check);
    assert!(refusals.iter().flatten().all(|&count| count > 200), "{refusals:?}");
}

#[test]
fn the_games_of_a_chain_add_up_to_a_lower_bound() {
    let (mut rng, mut several_pay) = (Rng::new(8), 0);
    for_each_hard_space::<[u64; 2]>(9, 1_000, |game, space| {
        let Some(pushes) = space.to_go[0].filter(|_| game.way == Way::Forward) else { return };
        let (context, mut never) = (Context::<[u64; 2]>::new(game.board), || false);
        let (shared, meter) = (Shared::new(&context, false, MEMORY), &mut Meter::new(&mut never));
        for _ in 0..3 {
            let mut footing: Arc<Footing<_>> = shared.footing(meter).unwrap();
            for _ in 0..4 {
                let [way, priced] = [(); 2].map(|()| context.ways()[rng.below(context.ways().len())]);
                let (rules, cap) = ([Rules::Relaxed, Rules::Exact][rng.below(4) / 3], 1_000 << rng.below(8));
                let horizon =
                    Some(rng.below(4) as i32).filter(|&horizon| horizon > 0 && rules == Rules::Relaxed);
                let settings = Settings {
                    way,
                    rules,
                    priced,
                    cap,
                    longest: cap,
                    horizon: horizon.filter(|_| !game.board.has_spare_goals()),
                    is_swept: rules == Rules::Relaxed && rng.flip(),
                    order: rng.below(3),
                };
                let prices = &footing.prices[priced as usize];
                let mut refinement = Refinement::new(&shared, Arc::clone(&footing), prices, settings, meter);
                while refinement.play(&mut rng, meter) {}
                assert!(refinement.bound().unwrap() <= pushes.into(), "{game:?}");
                footing = refinement.into_best().to_footing(meter).unwrap();
                assert!(footing.bound() <= pushes.into(), "{game:?}");
            }
            several_pay += usize::from(footing.links.len() > 1);
        }
    });
    assert!(several_pay > 10, "{several_pay}");
}

#[test]
fn only_searches_of_one_game_share_what_they_learn() {
    let mut shared_any = 0;
    for_each_hard_space::<[u64; 2]>(10, 100, |game, _| {
        let (context, mut never) = (Context::<[u64; 2]>::new(game.board), || false);
        let (shared, meter) = (Shared::new(&context, false, MEMORY), &mut Meter::new(&mut never));
        let Some(footing) = shared.footing(meter).filter(|_| !game.board.has_spare_goals()) else { return };
        let [mut teacher, mut twin, mut stranger] = [game.way, game.way, game.way.reversed()]
            .map(|way| Chain::new(&shared, Arc::clone(&footing), (way, Rules::Relaxed), meter));
        assert!(teacher.play(u64::MAX, meter));
        twin.game.search.trade(meter);
        stranger.game.search.trade(meter);
        assert_eq!(twin.game.search.learned() > 0, teacher.game.search.learned() > 0);
        assert_eq!(stranger.game.search.learned(), 0);
        shared_any += usize::from(twin.game.search.learned() > 0);
    });
    assert!(shared_any > 8, "{shared_any}");
}

#[test]
fn more_boxes_than_a_search_holds_are_proved_in_groups() {
    // In each room the near box has to step aside and back, so that the player can get behind the far one.
    let room = ["       ", "# #####", "#     #", "#     #", "# $$..#", "#     #", "#######"];
    let level_of =
        |rooms| room.map(|row| row.repeat(rooms)).join("\n").replacen(' ', "@", 1).parse::<Level>().unwrap();
    let toll_of = |rooms| {
        let board = Board::compile(&level_of(rooms)).unwrap();
        let (context, mut never) = (Context::<Wide>::new(&board), || false);
        let (shared, meter) = (Shared::new(&context, false, MEMORY), &mut Meter::new(&mut never));
        let mut chain =
            Chain::new(&shared, shared.footing(meter).unwrap(), (Way::Forward, Rules::Relaxed), meter);
        while !chain.play(u64::MAX, meter) {}
        chain.game.toll()
    };
    assert_eq!((toll_of(1), toll_of(40)), (2, 80));
}

#[test]
fn a_long_line_does_not_overflow_the_stack() {
    let row = |row: usize| (1..29).map(move |column| Cell::new(row, column));
    let level = Level::new(30, 30, |_| false, row(1), row(28), Cell::new(0, 0)).unwrap();
    let dive = || {
        let board = Board::compile(&level).unwrap();
        let (context, mut never) = (Context::<[u64; 16]>::new(&board), || false);
        let (shared, meter) = (Shared::new(&context, false, MEMORY), &mut Meter::new(&mut never));
        let mut chain =
            Chain::new(&shared, shared.footing(meter).unwrap(), (Way::Forward, Rules::Exact), meter);
        assert!(chain.play(u64::MAX, meter));
        meter.nodes
    };
    let small_thread = std::thread::Builder::new().stack_size(256 << 10);
    assert!(
        std::thread::scope(|scope| small_thread.spawn_scoped(scope, dive).unwrap().join().unwrap()) >= 700
    );
}
