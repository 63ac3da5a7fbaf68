//! The board. Squares are numbered row by row, with a ring of walls added.

use super::{Rejection, ShouldStop, require};

pub(super) type Square = usize;
/// An index into [`LETTERS`]. `direction ^ 1` is the opposite one.
pub(super) type Direction = usize;
pub(super) const LETTERS: &str = "udlr";

#[derive(Clone)]
pub(super) struct Board<'a> {
    should_stop: ShouldStop<'a>,
    stride: usize,
    /// The squares that the player could ever reach, and the boxes and goals on them.
    pub(super) is_floor: Vec<bool>,
    pub(super) boxes: Vec<Square>,
    pub(super) goals: Vec<Square>,
    pub(super) player: Square,
    /// Whether a box that is not on the floor is off a goal.
    pub(super) has_stranded_box: bool,
    symbols: Vec<u8>,
    /// A depth-first search of the floor from the player: when it entered and left each square, and the earliest
    /// entry among the neighbours of the square's subtree.
    times: Vec<[u32; 3]>,
}

impl<'a> Board<'a> {
    /// The rows must hold only board symbols, and one player.
    pub(super) fn new(rows: &[String], width: usize, should_stop: ShouldStop<'a>) -> Self {
        let stride = width + 2;
        let walls = "#".repeat(stride);
        let inner: String =
            rows.iter().map(|row| format!("#{row}{}#", " ".repeat(width - row.len()))).collect();
        let symbols = [walls.as_str(), &inner, &walls].concat().into_bytes();
        let all = |wanted: &[u8]| {
            (0..symbols.len()).filter(|&at| wanted.contains(&symbols[at])).collect::<Vec<_>>()
        };
        let (boxes, goals, player) = (all(b"$*"), all(b".*+"), all(b"@+")[0]);
        let is_floor = symbols.iter().map(|&symbol| symbol != b'#').collect();
        let mut board = Self {
            should_stop,
            stride,
            is_floor,
            boxes,
            goals,
            player,
            has_stranded_box: false,
            symbols,
            times: Vec::new(),
        };

        // A box on a goal with a wall on each axis can never move, so it is a wall itself.
        let mut suspects = board.boxes.clone();
        while let Some(at) = suspects.pop() {
            let around = [0, 1, 2, 3].map(|direction| board.next(at, direction));
            if board.symbols[at] == b'*'
                && board.is_floor[at]
                && around.chunks(2).all(|axis| axis.iter().any(|&next| !board.is_floor[next]))
            {
                board.is_floor[at] = false;
                suspects.extend(around.into_iter().filter(|&next| board.symbols[next] == b'*'));
            }
        }
        board.search_depth_first(player);
        board.is_floor = board.times.iter().map(|&[entry, ..]| entry != 0).collect();
        board.has_stranded_box =
            board.boxes.iter().any(|&at| !board.is_floor[at] && board.symbols[at] == b'$');
        board.boxes.retain(|&at| board.is_floor[at]);
        board.goals.retain(|&at| board.is_floor[at]);
        board
    }

    /// Fails if the caller has stopped the check.
    pub(super) fn go_on(&self) -> Result<(), Rejection> {
        require(!(self.should_stop)(), 1, "limit", "the check was stopped")
    }

    /// The board whose floor is only `open`, which is the region of `player`.
    pub(super) fn within(&self, open: &Set, player: Square) -> Self {
        let mut room =
            Self { is_floor: (0..self.is_floor.len()).map(|at| open.has(at)).collect(), ..self.clone() };
        room.search_depth_first(player);
        room
    }

    fn search_depth_first(&mut self, root: Square) {
        self.times = vec![[0; 3]; self.symbols.len()];
        self.times[root] = [1; 3];
        let (mut clock, mut path) = (1, vec![(root, 0)]);
        while let Some((at, direction)) = path.pop() {
            if direction == 4 {
                self.times[at][1] = clock;
                if let Some(&(parent, _)) = path.last() {
                    self.times[parent][2] = self.times[parent][2].min(self.times[at][2]);
                }
                continue;
            }
            path.push((at, direction + 1));
            let next = self.next(at, direction);
            if self.times[next][0] != 0 {
                self.times[at][2] = self.times[at][2].min(self.times[next][0]);
            } else if self.is_floor[next] {
                clock += 1;
                self.times[next] = [clock; 3];
                path.push((next, 0));
            }
        }
    }

    /// `at` must not be in the added ring.
    pub(super) fn next(&self, at: Square, direction: Direction) -> Square {
        [at - self.stride, at + self.stride, at - 1, at + 1][direction]
    }

    /// The floor square at a row and column of the file's board.
    pub(super) fn square(&self, row: usize, column: usize) -> Option<Square> {
        let at = (row.checked_add(1)?.checked_mul(self.stride)?).checked_add(column.checked_add(1)?)?;
        (column < self.stride - 2 && self.is_floor.get(at) == Some(&true)).then_some(at)
    }

    pub(super) fn cell(&self, at: Square) -> (usize, usize) {
        (at / self.stride - 1, at % self.stride - 1)
    }

    /// Names the part of the floor that holds `player` once a lone box on `at` has cut it (Hopcroft and Tarjan):
    /// the subtree of a neighbour that touches nothing earlier than `at`, or else all the rest.
    pub(super) fn part(&self, at: Square, player: Square) -> Option<Direction> {
        let ([own, ..], [wanted, ..]) = (self.times[at], self.times[player]);
        let holds_player = |&direction: &Direction| {
            let [entry, exit, _] = self.times[self.next(at, direction)];
            own < entry && (entry..=exit).contains(&wanted)
        };
        let child =
            (0..4).filter(holds_player).min_by_key(|&direction| self.times[self.next(at, direction)][0])?;
        (self.times[self.next(at, child)][2] >= own).then_some(child)
    }

    /// The sides of a lone box on `at` that the player can walk to.
    pub(super) fn sides(&self, at: Square, player: Square) -> impl Iterator<Item = Direction> {
        let part = self.part(at, player);
        (0..4).filter(move |&side| {
            self.is_floor[self.next(at, side)] && self.part(at, self.next(at, side)) == part
        })
    }

    /// The squares reached from `seeds` by the steps that `may_step` allows, each onto the floor.
    pub(super) fn flood(&self, seeds: &[Square], may_step: impl Fn(Square, Direction) -> bool) -> Set {
        let (mut reached, mut stack) = (self.set(seeds), seeds.to_vec());
        while let Some(at) = stack.pop() {
            for direction in 0..4 {
                let next = self.next(at, direction);
                if self.is_floor[next] && !reached.has(next) && may_step(at, direction) {
                    reached.insert(next);
                    stack.push(next);
                }
            }
        }
        reached
    }

    /// Where the player can walk among `boxes`.
    pub(super) fn region(&self, boxes: &Set, player: Square) -> Set {
        self.flood(&[player], |at, direction| !boxes.has(self.next(at, direction)))
    }

    pub(super) fn set(&self, squares: &[Square]) -> Set {
        let mut set = Set(vec![0; self.symbols.len().div_ceil(64)]);
        squares.iter().for_each(|&at| set.insert(at));
        set
    }

    /// Each push changes the checkerboard colour of one box.
    pub(super) fn rounded_to_parity(&self, pushes: i64) -> i64 {
        let colours: usize =
            self.boxes.iter().chain(&self.goals).map(|at| (at / self.stride + at % self.stride) % 2).sum();
        if self.boxes.len() == self.goals.len() { pushes + (pushes + colours as i64) % 2 } else { pushes }
    }

    /// The pushes of a solution, played on the board as the file has it.
    pub(super) fn replay(&self, line: usize, moves: &str) -> Result<u64, Rejection> {
        let mut has_box: Vec<bool> = self.symbols.iter().map(|symbol| b"$*".contains(symbol)).collect();
        let (mut player, mut pushes) = (self.player, 0);
        for (step, letter) in (1u64..).zip(moves.chars()) {
            let legal = |holds| require(holds, line, "solution", format_args!("step {step} is illegal"));
            let direction = LETTERS.find(letter.to_ascii_lowercase()).unwrap_or(4);
            legal(direction < 4 && self.symbols[self.next(player, direction)] != b'#')?;
            player = self.next(player, direction);
            if has_box[player] {
                let beyond = self.next(player, direction);
                legal(self.symbols[beyond] != b'#' && !has_box[beyond])?;
                has_box.swap(player, beyond);
                pushes += 1;
            }
        }
        let is_solved =
            has_box.iter().zip(&self.symbols).all(|(&has_box, symbol)| !has_box || b".*+".contains(symbol));
        require(is_solved, line, "solution", "it ends with a box off a goal").map(|()| pushes)
    }
}

/// A set of squares.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Set(Vec<u64>);

impl Set {
    pub(super) fn has(&self, at: Square) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, at: Square) {
        self.0[at / 64] |= 1 << (at % 64);
    }
}
