//! The usual mistakes in a one-box program. [`model`](super::model) plays each of them.

use minpush::Direction;

use super::grid::{BOX, GOAL, PLAYER};

/// A set of the board's edges, with a bit for each of [`Direction::ALL`].
pub type Edges = u8;
/// A set of the three checks that a program makes of a cell.
pub type Checks = u8;
/// The player walks over it, the player pushes from it, and the box goes to it.
pub const WALK: Checks = 1;
pub const STAND: Checks = 2;
pub const SLIDE: Checks = 4;
const ALL_CHECKS: Checks = WALK | STAND | SLIDE;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mistake {
    Revisit,
    WalkThrough,
    NoWalk,
    NoPlayer,
    PushAway,
    PrintsLeastMoves,
    PrintsMovesOfLeastPushes,
    PushesOfLeastMoves,
    /// POJ's second count is not the least.
    ExtraMoves,
    SwappedInReading,
    SwappedInBounds(Checks, Outside),
    ShortOfEdge(Edges, Checks),
    PastEdge(Edges, Checks, Outside),
    /// Python's index -1.
    NegativeIndex,
    /// In a flat array, a row's end touches the next row's start.
    RowsJoined,
    /// The cell that has this letter in the input counts as a wall.
    Blocked(u8, Checks),
    OffBy(i64),
    /// What is printed in place of -1.
    NoSolution(i64),
    StaleVisited,
    StaleWalls,
    /// A case with no solution gets the answer before it.
    StaleAnswer,
    /// The least count so far is never reset.
    StaleBest,
}

/// What a program finds in its array beyond the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outside {
    Wall,
    Floor,
    /// Floor, or what an earlier and larger case left there.
    Leftovers,
}

use Mistake::*;

impl Mistake {
    /// Those that cases are made to expose. Between them they need each check at each edge to be right.
    pub fn targets() -> Vec<Self> {
        let mut all =
            vec![NoWalk, RowsJoined, NegativeIndex, SwappedInBounds(WALK, Outside::Wall), WalkThrough];
        for edge in [1, 2, 4, 8] {
            all.extend([WALK, SLIDE].map(|check| PastEdge(edge, check, Outside::Floor)));
            all.extend([WALK, STAND, SLIDE].map(|check| ShortOfEdge(edge, check)));
        }
        all.extend([GOAL, BOX, PLAYER].map(|letter| Blocked(letter, WALK)));
        all.extend([Blocked(PLAYER, SLIDE), Blocked(GOAL, STAND)]);
        all
    }

    /// Every mistake that may explain a wrong count, the commonest first.
    pub fn all(count: i64) -> Vec<Self> {
        let mut all = vec![Revisit, WalkThrough, NoWalk, NoPlayer, PushAway, ExtraMoves];
        all.extend([PrintsLeastMoves, PrintsMovesOfLeastPushes, PushesOfLeastMoves]);
        all.extend([OffBy(1), OffBy(-1), NoSolution(count), SwappedInReading, NegativeIndex, RowsJoined]);
        all.extend([StaleAnswer, StaleBest, StaleVisited, StaleWalls]);
        for checks in (1..=ALL_CHECKS).rev() {
            all.extend([GOAL, BOX, PLAYER].map(|letter| Blocked(letter, checks)));
            all.extend(
                [Outside::Wall, Outside::Floor, Outside::Leftovers].map(|it| SwappedInBounds(checks, it)),
            );
            for edges in 1..16 {
                all.push(ShortOfEdge(edges, checks));
                all.extend([Outside::Floor, Outside::Leftovers].map(|it| PastEdge(edges, checks, it)));
            }
        }
        all
    }

    /// The `trap` key of the JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Revisit => "revisit",
            WalkThrough => "walk_through",
            NoWalk | NoPlayer => "no_walk",
            PushAway => "push_away",
            PrintsLeastMoves | PrintsMovesOfLeastPushes | PushesOfLeastMoves => "count_moves",
            ExtraMoves => "extra_moves",
            SwappedInReading | SwappedInBounds(..) => "swapped_sizes",
            ShortOfEdge(..) => "short_of_edge",
            PastEdge(..) | NegativeIndex | RowsJoined => "past_edge",
            Blocked(..) => "piece_as_wall",
            OffBy(_) => "off_by_one",
            NoSolution(_) => "unsolvable",
            StaleVisited | StaleWalls | StaleAnswer | StaleBest => "stale_state",
        }
    }

    pub fn cause(self) -> String {
        let who = |checks: Checks| match (checks & SLIDE != 0, checks & !SLIDE != 0) {
            (true, true) => "the player and the box",
            (true, false) => "the box",
            _ => "the player",
        };
        let sides = |edges: Edges| {
            let names = Direction::ALL.into_iter().zip(["top", "bottom", "left", "right"]);
            let names: Vec<_> =
                names.filter(|&(way, _)| edges >> way as u8 & 1 == 1).map(|it| it.1).collect();
            format!("the {} edge{}", names.join(" and "), if names.len() > 1 { "s" } else { "" })
        };
        match self {
            Revisit => {
                "the box must pass a cell twice, or be reached from another side, and the program marks \
                        only the box's cell as visited"
            }
            WalkThrough => "the player walks through the box on the way to a push",
            NoWalk => "the program does not check that the player can walk to the cell behind the box",
            NoPlayer => "the program moves the box without a free cell behind it for the player",
            PushAway => "the box must first go away from the target, and the program only pushes toward it",
            PrintsLeastMoves | PrintsMovesOfLeastPushes => {
                "the program counts every step, and not only pushes"
            }
            PushesOfLeastMoves => {
                "the program finds the fewest steps, and that way has more pushes than another"
            }
            ExtraMoves => {
                "the program finds the fewest pushes, but not the fewest steps among such solutions"
            }
            SwappedInReading => "the program reads the number of columns first, but the rows come first",
            SwappedInBounds(..) => "the check that a cell is on the board has rows and columns swapped",
            ShortOfEdge(edges, checks) => {
                return format!("a bound is off by one, and keeps {} from {}", who(checks), sides(edges));
            }
            PastEdge(edges, checks, _) => {
                return format!(
                    "a bound is missing or off by one, and lets {} past {}",
                    who(checks),
                    sides(edges)
                );
            }
            NegativeIndex => "an index of -1 is not refused, and leads to the far side of the board",
            RowsJoined => "a step off the end of a row leads into the next row",
            Blocked(letter, checks) => {
                let cell = match letter {
                    GOAL => "the target",
                    BOX => "the cell where the box started",
                    _ => "the cell where the player started",
                };
                return format!("{cell} is floor, but the program keeps {} off it", who(checks));
            }
            OffBy(1) => "every count is one too high",
            OffBy(_) => "every count is one too low",
            NoSolution(count) => return format!("the program prints {count} when there is no solution"),
            StaleVisited => "the table of visited states is not cleared between cases",
            StaleWalls => "the walls of an earlier case stay on the board",
            StaleAnswer | StaleBest => "the variable that holds the answer is not reset between cases",
        }
        .to_owned()
    }
}
