//! One attempt at a level that is too large to search exhaustively.
//!
//! Boxes are pulled from their goals in rounds, so there is always a solution. A round is kept if the solver still
//! proves the least pushes. A pull adds at most one to them, so the band is never overshot.

use std::collections::VecDeque;

use super::attempts::{Attempt, Climber, Highest, dice};
use super::generated::Generated;
use super::proofs::{Proofs, Stopped, proved};
use super::request::{ANY, MAX_WORDS, Request};
use super::room::{Grid, Room, Set, Start};
use crate::board::{Bits, Square};
use crate::level::{Direction, Solution};
use crate::search::{Objective, Rng};

type Squares = [u64; MAX_WORDS];

/// The share of the grid that is carved, before any is walled up again.
const FLOOR_PERCENT: usize = 58;
/// Work for each square of the grid in carving it, and in planning one box's pulls.
const CARVE_WORK: u64 = 4_000;
const PULL_WORK: u64 = 2_000;
/// The work limits of the proofs of least pushes and of least moves.
const PUSHES_WORK: u64 = 40_000_000;
const MOVES_WORK: u64 = 60_000_000;
/// Rounds that gain nothing, after which any level in the band will do, and after which the room is given up.
const WISH_PATIENCE: u32 = 3;
const PATIENCE: u32 = 12;
/// The share of the rows, and of the columns, that the floor must span if the solution is long enough for that.
const SPAN_PERCENT: usize = 85;

pub(super) fn climber(request: &Request) -> Climber {
    let request = request.clone();
    Box::new(move |number, go_on| {
        let (rng, proofs, highest) = (dice(&request, number), Proofs::new(go_on), Highest::default());
        let mut scramble = Scramble { request: &request, rng, proofs, highest };
        let found = scramble.run().ok()?;
        Some(Attempt { found, highest: scramble.highest, miss: None, work: scramble.proofs.work })
    })
}

struct Scramble<'a> {
    request: &'a Request,
    rng: Rng,
    proofs: Proofs<'a>,
    highest: Highest,
}

impl Scramble<'_> {
    fn run(&mut self) -> Result<Option<Generated>, Stopped> {
        let (request, (width, height)) = (self.request, self.request.inside());
        let (grid, area) = (Grid::<Squares>::new(width, height), width * height);
        self.proofs.work += CARVE_WORK * area as u64;
        let wanted = (area * FLOOR_PERCENT / 100).max(5 * request.boxes);
        let floor = grid.floor(&mut self.rng, wanted);
        let Some(room) = Room::with_goals(grid, floor, request.boxes, 2, &mut self.rng) else {
            return Ok(None);
        };
        let Some(player) = room.floor.minus(&room.goals).pick(&mut self.rng) else { return Ok(None) };
        let (mut start, mut best) = (Start { boxes: room.goals, player }, None::<Solution>);
        let (mut aim, mut idle_rounds) = (self.aim(), 0);
        let mut stride = aim;
        while idle_rounds < PATIENCE && self.proofs.work <= request.work_limit {
            let pushes = best.as_ref().map_or(0, Solution::pushes);
            let is_enough = pushes >= aim || idle_rounds >= WISH_PATIENCE && request.pushes.contains(&pushes);
            if let Some(solution) = best.as_ref().filter(|_| is_enough && is_off_goals(&room, start)) {
                match self.finish(&room, start, solution)? {
                    Finish::Made(made) => return Ok(Some(*made)),
                    Finish::TooShort if pushes < *request.pushes.end() => {
                        aim = (pushes + pushes.div_ceil(4)).min(*request.pushes.end());
                    }
                    _ => break,
                }
            }
            // The boxes that are still on goals may take the count past the aim, but not past the band.
            let on_goals = start.boxes.and(&room.goals).count() as u64;
            let pulls =
                aim.saturating_sub(pushes).min(stride).max(2 * on_goals).min(request.pushes.end() - pushes);
            let next = self.pulled(&room, start, pulls);
            idle_rounds += 1;
            match self.proofs.best(&room.level(next, 0), Objective::Pushes, PUSHES_WORK)? {
                Some(solution) if solution.pushes() >= pushes => {
                    idle_rounds = if solution.pushes() > pushes { 0 } else { idle_rounds };
                    if is_off_goals(&room, next) {
                        self.highest.pushes = solution.pushes();
                    }
                    (start, best) = (next, Some(solution));
                }
                Some(_) => {}
                None => stride = pulls.div_ceil(2),
            }
        }
        Ok(None)
    }

    /// The least pushes to wish for: a random place in a closed band, or else a length that suits the grid.
    fn aim(&mut self) -> u64 {
        let (Request { pushes, moves, boxes, .. }, (width, height)) = (self.request, self.request.inside());
        let least = (*boxes as u64).clamp(*pushes.start(), *pushes.end());
        let usual = ((boxes + 4) * (width + height) / 5).min(width * height / 2);
        let (least, span) = match u16::try_from(pushes.end() - least) {
            Ok(span) => (least, span.into()),
            Err(_) => (least.max(usual as u64), usual / 4),
        };
        // A solution has about three moves for each push.
        (least + self.rng.below(span + 1) as u64).min(moves.end() / 3).max(*pushes.start()).max(1)
    }

    /// The position after at most so many pulls, shared among the boxes. Those on goals go first.
    fn pulled(&mut self, room: &Room<Squares>, mut start: Start<Squares>, mut pulls: u64) -> Start<Squares> {
        let mut nearness = vec![0; room.grid.width * room.grid.height];
        room.rings().for_each(|ring| ring.squares().for_each(|square| nearness[square] += 1));
        let mut waiting = start.boxes;
        for _ in 0..2 * self.request.boxes {
            let is_free = |set: Squares| set.and(&room.grid.around(room.region(start)));
            let choices = [is_free(waiting.and(&room.goals)), is_free(waiting), start.boxes.and(&room.goals)];
            let Some(the_box) = choices.iter().find_map(|set| set.pick(&mut self.rng)).filter(|_| pulls > 0)
            else {
                break;
            };
            let share = pulls.div_ceil(waiting.count().max(1) as u64);
            self.proofs.work += PULL_WORK * nearness.len() as u64;
            waiting.remove(the_box);
            if let Some((after, taken)) = self.journey(room, start, the_box, share, &nearness) {
                (start, pulls) = (after, pulls - taken);
            }
        }
        let player = room.region(start).minus(&room.goals).pick(&mut self.rng);
        Start { player: player.unwrap_or(start.player), ..start }
    }

    /// Pulls one box far from the goals, to where it leaves the player most of the room. Gives the pulls too.
    fn journey(
        &mut self,
        room: &Room<Squares>,
        start: Start<Squares>,
        the_box: Square,
        max_pulls: u64,
        nearness: &[usize],
    ) -> Option<(Start<Squares>, u64)> {
        let (grid, mut seen) = (room.grid, [Squares::empty(0); 4]);
        let (mut queue, mut best) = (VecDeque::from([(start, the_box, 0)]), None);
        while let Some((position, at, pulls)) = queue.pop_front() {
            let region = room.region(position);
            if pulls > 0 && !room.goals.has(at) {
                let shut_out = room.floor.count() - position.boxes.count() - region.count();
                let merit =
                    (pulls as usize + self.rng.below(4)) as i64 - (2 * nearness[at] + shut_out) as i64;
                if best.is_none_or(|(most, _)| merit > most) {
                    best = Some((merit, (position, pulls)));
                }
            }
            for way in Direction::ALL.into_iter().filter(|_| pulls < max_pulls) {
                let to = grid.shift(Squares::of(at), way).and(&region).minus(&seen[way as usize]);
                if let (Some(to), Some(player)) = (to.first(), grid.shift(to, way).and(&region).first()) {
                    seen[way as usize].insert(to);
                    queue.push_back((Start { boxes: position.boxes.moved(at, to), player }, to, pulls + 1));
                }
            }
        }
        best.map(|(_, journey)| journey)
    }

    /// Styles and labels the level. `by_pushes` is a solution with the least pushes.
    fn finish(
        &mut self,
        room: &Room<Squares>,
        start: Start<Squares>,
        by_pushes: &Solution,
    ) -> Result<Finish, Stopped> {
        let (request, grid) = (self.request, room.grid);
        let room = room.styled(request.style, room.trodden(start.player, by_pushes.directions()));
        let (first, last) = room.corners();
        let (rows, columns) = (last.row - first.row + 1, last.column - first.column + 1);
        let is_spread =
            100 * rows >= SPAN_PERCENT * grid.height && 100 * columns >= SPAN_PERCENT * grid.width;
        let could_spread = by_pushes.pushes() >= (grid.width + grid.height) as u64;
        let made = Generated::in_shard(&room, start, request).filter(|_| is_spread || !could_spread);
        let Some(mut made) = made else { return Ok(Finish::Unfit) };
        let by_moves = self.proofs.solve(&made.level, Objective::Moves, MOVES_WORK)?;
        // Where the least moves are not proved, both of their bounds must lie in the band.
        let least = by_moves.lower_bound.unwrap_or(0).max(by_pushes.pushes());
        let most = by_moves.moves.unwrap_or(u64::MAX).min(by_pushes.moves());
        if request.moves != ANY {
            self.highest.moves = self.highest.moves.max(least);
        }
        if least < *request.moves.start() {
            return Ok(Finish::TooShort);
        }
        made.label_by_solver(by_pushes, proved(by_moves));
        Ok(if most <= *request.moves.end() { Finish::Made(made.into()) } else { Finish::Unfit })
    }
}

enum Finish {
    Made(Box<Generated>),
    TooShort,
    Unfit,
}

fn is_off_goals(room: &Room<Squares>, start: Start<Squares>) -> bool {
    !start.boxes.intersects(&room.goals) && !room.goals.has(start.player)
}
