use std::collections::HashMap;

use super::*;
use crate::testing::random::Random;
use crate::testing::space::{for_each_space, plain_position};

fn floods_match_plain_search<B: Bits>(max_side: usize) {
    let mut random = Random(max_side as u64);
    for _ in 0..600 / max_side {
        let Ok(board) = Board::compile(&random.level(max_side, 3)) else { continue };
        let game = Game::<B>::new(&board, Way::Forward);
        let scattered =
            board.floor.iter().copied().filter(|&square| square != board.player && random.below(5) == 0);
        let boxes = game.set(scattered);
        assert_eq!(
            game.position(boxes.clone(), board.player),
            plain_position(&game, boxes.clone(), board.player)
        );
        for heading in HEADINGS {
            let stepped = game.set(boxes.squares().map(|square| board.next(square, heading)));
            assert_eq!(game.shifted(&boxes, heading).and(&game.floor), stepped.and(&game.floor));
        }
    }
}

#[test]
fn floods_and_shifts_are_right_at_every_width() {
    floods_match_plain_search::<[u64; 2]>(7);
    floods_match_plain_search::<[u64; 2]>(10);
    floods_match_plain_search::<[u64; 4]>(15);
    floods_match_plain_search::<[u64; 8]>(22);
    floods_match_plain_search::<[u64; 16]>(31);
    floods_match_plain_search::<Wide>(30);
    floods_match_plain_search::<Wide>(90);
}

#[test]
fn generated_moves_are_legal_and_miss_only_dead_ends() {
    for_each_space::<[u64; 2]>(1, 200, |game, space| {
        for (position, legal) in space.positions.iter().zip(&space.moves) {
            let mut generated = Vec::new();
            game.for_each_move(position, &position.boxes, |push| generated.push(push));
            assert!(generated.iter().all(|push| legal.iter().any(|(known, _)| known == push)));
            for &(push, child) in legal {
                assert!(generated.contains(&push) || space.to_go[child].is_none());
                assert_eq!(game.play(position, push), space.positions[child]);
            }
        }
    });
}

#[test]
fn journeys_are_the_shortest_ways_to_move_one_box() {
    for_each_space::<[u64; 2]>(2, 150, |game, space| {
        let mut journeys = Journeys::new(game.board);
        let count_regions = |boxes: &[u64; 2]| game.regions(game.floor.minus(boxes)).count();
        for position in space.positions.iter().step_by(7) {
            journeys.place(&position.boxes);
            assert_eq!(
                game.closed_regions_among(&position.boxes, journeys.obstacle_groups()),
                game.closed_regions(position)
            );
            for from in position.boxes.squares() {
                let Some(side) = game.board.side_in(&position.region, from) else { continue };
                let others = position.boxes.minus(&game.set([from]));
                let mut expected = HashMap::from([(position.clone(), 0)]);
                let mut queue = std::collections::VecDeque::from([position.clone()]);
                while let Some(here) = queue.pop_front() {
                    let pushes = expected[&here] + 1;
                    game.for_each_move(&here, &here.boxes.minus(&others), |push| {
                        expected.entry(game.play(&here, push)).or_insert_with_key(|next| {
                            queue.push_back(next.clone());
                            pushes
                        });
                    });
                }
                let found = journeys.explore(game.way, &game.distances, (from, side), u32::MAX).to_vec();
                assert_eq!(found.len(), expected.len());
                for journey in found {
                    let mut moves = Vec::new();
                    journeys.trace(game.way, journey.to(), journey.side(), &mut moves);
                    let end = moves.iter().fold(position.clone(), |here, &push| game.play(&here, push));
                    assert!(
                        end.boxes.has(journey.to())
                            && end.region.has(game.board.next(journey.to(), journey.side()))
                    );
                    assert_eq!((journey.pushes, moves.len() as u32), (expected[&end], expected[&end]));
                    assert_eq!(
                        count_regions(&end.boxes) + 1,
                        count_regions(&others) + usize::from(journey.parts)
                    );
                }
            }
        }
    });
}
