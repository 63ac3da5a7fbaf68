//! The rules for lemmas, and what a game adds to the bound.

use super::board::{Board, Direction, LETTERS, Set, Square};
use super::read::{Game, Hint, Lemma, Move};
use super::tolls::Tolls;
use super::{INFINITE, Reason, Rejection, require};

struct Checker<'a, 't> {
    board: &'a Board<'a>,
    tolls: &'a Tolls<'t>,
    game: &'a Game,
    /// Where the boxes must end: the goals, or backward their start.
    targets: Set,
    /// For each lemma, where its player can walk.
    regions: Vec<Set>,
}

/// Checks every lemma of a game, and gives the least that any solution pays in it.
pub(super) fn value(
    board: &Board,
    tolls: &Tolls,
    game: &Game,
    reasons: &mut Vec<Reason>,
) -> Result<i64, Rejection> {
    let (is_backward, has_spare_goals) = (game.is_backward, board.goals.len() > board.boxes.len());
    require(
        !(is_backward && has_spare_goals),
        game.line,
        "game",
        "a backward game needs as many boxes as goals",
    )?;
    let (boxes, targets) =
        if is_backward { (&board.goals, &board.boxes) } else { (&board.boxes, &board.goals) };
    let region = |lemma: &Lemma| board.go_on().map(|()| board.region(&board.set(&lemma.boxes), lemma.player));
    let regions = game.lemmas.iter().map(region).collect::<Result<_, _>>()?;
    let checker = Checker { board, tolls, game, targets: board.set(targets), regions };
    game.lemmas.iter().zip(&checker.regions).try_for_each(|(lemma, region)| checker.lemma(lemma, region))?;

    // Forward the game starts with the player, and backward from any free square of the solved board.
    let (occupied, mut least) = (board.set(boxes), (INFINITE, Vec::new()));
    for (line, player, hint) in &game.starts {
        require(!occupied.has(*player), *line, "start", "the player is on a box")?;
        let cost = checker.hinted(*line, hint, boxes, *player)?;
        if cost <= least.0 {
            least = (cost, checker.reasons(hint, cost, boxes, *player));
        }
    }
    let named: Vec<Square> = game.starts.iter().map(|start| start.1).collect();
    let covered = board.flood(&named, |at, direction| !occupied.has(board.next(at, direction)));
    let is_start =
        |&at: &Square| if is_backward { board.is_floor[at] && !occupied.has(at) } else { at == board.player };
    let is_whole = (0..board.is_floor.len()).filter(is_start).all(|at| covered.has(at));
    require(is_whole, game.line, "start", "a region that the game can start in has no `start`")?;
    reasons.extend(least.1);
    Ok(least.0)
}

impl Checker<'_, '_> {
    /// If a player in `region` can make this move among `boxes`, and it is not barred: its charge, and where it
    /// leaves the box and the player.
    fn play(&self, (from, direction): Move, boxes: &Set, region: &Set) -> Option<(i64, Square, Square)> {
        let (board, to) = (self.board, self.board.next(from, direction));
        let (push, player) = match self.game.is_backward {
            false if region.has(board.next(from, direction ^ 1)) && !boxes.has(to) => {
                ((from, direction), from)
            }
            true if region.has(to) && region.has(board.next(to, direction)) => {
                ((to, direction ^ 1), board.next(to, direction))
            }
            _ => return None,
        };
        let toll = self.tolls.of(push)?;
        Some((
            self.game.charges.as_ref().map_or(toll, |charges| charges.get(&push).copied().unwrap_or(0)),
            to,
            player,
        ))
    }

    fn lemma(&self, lemma: &Lemma, region: &Set) -> Result<(), Rejection> {
        let (board, line, boxes) = (self.board, lemma.line, self.board.set(&lemma.boxes));
        board.go_on()?;
        require(!boxes.has(lemma.player), line, "lemma", "the player is on a box")?;
        require(lemma.boxes.len() <= board.boxes.len(), line, "lemma", "it has more boxes than the level")?;
        let is_placed = lemma.boxes.iter().all(|&at| self.targets.has(at));
        require(
            !is_placed || self.game.is_backward && !region.has(board.player),
            line,
            "lemma",
            "its position is finished",
        )?;
        if !lemma.fence.is_empty() {
            self.fence(lemma, &boxes, region)?;
        }
        for step in moves_of(if lemma.fence.is_empty() { &lemma.boxes } else { &lemma.fence }) {
            let Some((mut cost, to, player)) = self.play(step, &boxes, region) else { continue };
            if let Ok(place) = lemma.hints.binary_search_by_key(&step, |hint| hint.0) {
                let mut after: Vec<Square> =
                    lemma.boxes.iter().map(|&at| if at == step.0 { to } else { at }).collect();
                after.sort_unstable();
                cost += self.hinted(line, &lemma.hints[place].1, &after, player)?;
            }
            let ((row, column), letter) = (board.cell(step.0), &LETTERS[step.1..=step.1]);
            require(
                cost >= lemma.cost,
                line,
                "move",
                format_args!("{row},{column}{letter} is shown to cost only {cost}"),
            )?;
        }
        Ok(())
    }

    /// Some fence box must move, and the first push of one can be made now.
    fn fence(&self, lemma: &Lemma, boxes: &Set, region: &Set) -> Result<(), Rejection> {
        let (board, line, fence) = (self.board, lemma.line, self.board.set(&lemma.fence));
        let is_own = !self.game.is_backward && lemma.fence.iter().all(|&at| boxes.has(at));
        require(is_own, line, "fence", "it must be among the boxes of a forward lemma")?;
        let outside = board.region(&fence, lemma.player);
        let has_empty_goal = lemma.boxes.len() == board.goals.len()
            && board.goals.iter().any(|&at| !boxes.has(at) && !outside.has(at));
        require(
            has_empty_goal || lemma.fence.iter().any(|&at| !self.targets.has(at)),
            line,
            "fence",
            "none of it need move",
        )?;
        for (from, direction) in moves_of(&lemma.fence) {
            let Some((_, to, _)) = self.play((from, direction), &fence, &outside) else { continue };
            let is_sound = !outside.has(to) && region.has(board.next(from, direction ^ 1));
            require(is_sound, line, "fence", "a push of it lands outside, or cannot be reached now")?;
        }
        Ok(())
    }

    /// What a hint shows that a position has left to pay. `boxes` is sorted.
    fn hinted(&self, line: usize, hint: &Hint, boxes: &[Square], player: Square) -> Result<i64, Rejection> {
        let Hint::Lemmas(cited) = hint else {
            require(
                boxes.len() == self.board.boxes.len(),
                line,
                "hint",
                "`matching`, `walled` and `frozen` need every box",
            )?;
            let open = if let Hint::Matching = hint { None } else { Some(self.open_squares(boxes, player)?) };
            let is_backward = self.game.is_backward;
            let cost = match (hint, open) {
                (Hint::Walled, Some(open)) => i64::from(self.is_walled_in(boxes, &open)) * INFINITE,
                (_, Some(open)) if !boxes.iter().all(|&at| open.has(at) || self.targets.has(at)) => INFINITE,
                (_, Some(open)) if is_backward && !open.has(self.board.player) => INFINITE,
                (_, open) => self.tolls.by_matching((boxes, player), open, is_backward)?,
            };
            return Ok(if cost == INFINITE || self.game.charges.is_none() { cost.max(0) } else { 0 });
        };
        let (mut is_taken, mut sum) = (vec![false; boxes.len()], 0);
        for &place in cited {
            let mut take = |at| {
                boxes.binary_search(at).is_ok_and(|index| !std::mem::replace(&mut is_taken[index], true))
            };
            let lemma = self
                .game
                .lemmas
                .get(place)
                .filter(|it| self.regions[place].has(player) && it.boxes.iter().all(&mut take));
            require(
                lemma.is_some(),
                line,
                "hint",
                format_args!("lemma {} does not hold, or shares a box with another", place + 1),
            )?;
            sum = INFINITE.min(sum + lemma.map_or(0, |lemma| lemma.cost));
        }
        Ok(sum)
    }

    /// Where the player can walk among the boxes that can never move. All other boxes are there too.
    fn open_squares(&self, boxes: &[Square], player: Square) -> Result<Set, Rejection> {
        let (board, mut frozen) = (self.board, boxes.to_vec());
        loop {
            board.go_on()?;
            let (walls, count) = (board.set(&frozen), frozen.len());
            let open = board.region(&walls, player);
            frozen.retain(|&at| (0..4).all(|direction| self.play((at, direction), &walls, &open).is_none()));
            if frozen.len() == count {
                return Ok(open);
            }
        }
    }

    /// Whether, within the open squares, a box can reach no target or too few targets a box.
    fn is_walled_in(&self, boxes: &[Square], open: &Set) -> bool {
        let board = self.board;
        let may_move = |from: Square, direction: Direction| {
            let to = board.next(from, direction);
            open.has(from)
                && open.has(to)
                && open.has(if self.game.is_backward {
                    board.next(to, direction)
                } else {
                    board.next(from, direction ^ 1)
                })
        };
        let targets = if self.game.is_backward { &board.boxes } else { &board.goals };
        let reached = board.flood(boxes, may_move);
        let reaching = board.flood(targets, |to, back| may_move(board.next(to, back), back ^ 1));
        !boxes.iter().all(|&at| reaching.has(at))
            || targets.iter().filter(|&&at| reached.has(at)).count() < boxes.len()
    }

    fn reasons(&self, hint: &Hint, cost: i64, boxes: &[Square], player: Square) -> Vec<Reason> {
        let reason = |cost: i64, boxes: &[Square], player| Reason {
            is_backward: self.game.is_backward,
            cost: (cost < INFINITE).then_some(cost as u64),
            boxes: boxes.iter().map(|&at| self.board.cell(at)).collect(),
            player: self.board.cell(player),
        };
        match hint {
            Hint::Lemmas(cited) => cited
                .iter()
                .map(|&place| &self.game.lemmas[place])
                .map(|it| reason(it.cost, &it.boxes, player))
                .collect(),
            Hint::Matching | Hint::Walled | Hint::Frozen => vec![reason(cost, boxes, player)],
        }
    }
}

fn moves_of(boxes: &[Square]) -> impl Iterator<Item = Move> {
    boxes.iter().flat_map(|&at| (0..4).map(move |direction| (at, direction)))
}
