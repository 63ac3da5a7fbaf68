//! A designer's level with some changes made to it.

use super::change::Change;
use crate::level::{Cell, Direction, Level};
use crate::search::Rng;

/// How many rows and columns a piece may move in one change.
const REACH: usize = 7;

/// The level that is edited, on a canvas that may reach past its bottom and right. So cells keep their names.
pub(super) struct Original {
    pub(super) draft: Draft,
    level: Level,
    width: usize,
    height: usize,
    /// Whether walls keep the player from the board's edge. An edit then does too.
    is_enclosed: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Draft {
    /// The cells that the player could walk to if there were no boxes. All three are in reading order.
    pub(super) floor: Vec<Cell>,
    pub(super) boxes: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
    pub(super) player: Cell,
}

impl Draft {
    fn is_floor(&self, cell: Cell) -> bool {
        self.floor.binary_search(&cell).is_ok()
    }
}

impl Original {
    /// Edits may add so many rows and columns.
    pub(super) fn new(level: &Level, growth: usize) -> Self {
        let (boxes, goals) = (level.boxes().to_vec(), level.goals().to_vec());
        let draft = Draft { floor: inside(level), boxes, goals, player: level.player() };
        let is_enclosed = !draft.floor.iter().any(|&cell| is_edge(cell, level.width(), level.height()));
        let (width, height) = (level.width() + growth, level.height() + growth);
        Self { draft, level: level.clone(), width, height, is_enclosed }
    }

    pub(super) fn area(&self) -> usize {
        self.width * self.height
    }

    /// The draft after a random change, if that can be made. Without `moves_boxes`, boxes and player stay.
    pub(super) fn edited(&self, draft: &Draft, moves_boxes: bool, rng: &mut Rng) -> Option<Draft> {
        let kind = rng.below(if moves_boxes { 12 } else { 8 });
        let mut pick = |cells: &[Cell]| cells[rng.below(cells.len())];
        let (from, pieces, change): (_, _, fn(Cell, Cell) -> Change) = match kind {
            0 => {
                let changes = self.differences(draft);
                return Some(self.changed(draft, changes.get(rng.below(changes.len().max(1)))?.undone()));
            }
            1 | 2 => {
                let cell = pick(&draft.floor);
                return (cell != draft.player).then(|| self.changed(draft, Change::AddWall(cell)));
            }
            3..=5 => {
                let cell = pick(&draft.floor).step(Direction::ALL[rng.below(4)])?;
                let is_on_canvas = cell.row < self.height && cell.column < self.width;
                let fits = is_on_canvas && !(self.is_enclosed && is_edge(cell, self.width, self.height));
                return fits.then(|| self.changed(draft, Change::RemoveWall(cell)));
            }
            6 | 7 => (pick(&draft.goals), &draft.goals[..], Change::MoveGoal),
            8..=10 => (pick(&draft.boxes), &draft.boxes[..], Change::MoveBox),
            _ => (draft.player, &[][..], Change::MovePlayer),
        };
        let to = draft.floor[rng.below(draft.floor.len())];
        let is_near = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)) <= REACH;
        (is_near && draft.is_floor(from) && !pieces.contains(&to))
            .then(|| self.changed(draft, change(from, to)))
    }

    pub(super) fn changed(&self, draft: &Draft, change: Change) -> Draft {
        let (mut draft, (from, to)) = (draft.clone(), change.cells());
        let (cells, added) = match change {
            Change::AddWall(_) => (&mut draft.floor, None),
            Change::RemoveWall(_) | Change::AddFloor(_) => (&mut draft.floor, Some(from)),
            Change::MoveBox(..) => (&mut draft.boxes, to),
            Change::MoveGoal(..) => (&mut draft.goals, to),
            Change::MovePlayer(_, player) => return Draft { player, ..draft },
        };
        cells.retain(|&cell| cell != from);
        cells.extend(added);
        cells.sort_unstable();
        draft
    }

    /// The draft as a level, with walls put round new floor. `None` if it is invalid, or some floor is cut off.
    pub(super) fn level_of(&self, draft: &Draft) -> Option<Level> {
        let (mut width, mut height, margin) =
            (self.level.width(), self.level.height(), self.is_enclosed as usize);
        let new_floor: Vec<Cell> =
            draft.floor.iter().copied().filter(|&cell| !self.draft.is_floor(cell)).collect();
        for cell in &new_floor {
            (width, height) = (width.max(cell.column + 1 + margin), height.max(cell.row + 1 + margin));
        }
        let is_wall = |cell: Cell| {
            let touches =
                |new: &Cell| new.row.abs_diff(cell.row) <= 1 && new.column.abs_diff(cell.column) <= 1;
            !draft.is_floor(cell)
                && (self.was_wall(cell)
                    || !self.is_enclosed && self.level.is_wall(cell)
                    || self.draft.is_floor(cell)
                    || new_floor.iter().any(touches))
        };
        let (boxes, goals) = (draft.boxes.iter().copied(), draft.goals.iter().copied());
        let level = Level::new(width, height, is_wall, boxes, goals, draft.player).ok()?;
        (inside(&level) == draft.floor).then_some(level)
    }

    fn was_wall(&self, cell: Cell) -> bool {
        cell.row < self.level.height() && cell.column < self.level.width() && self.level.is_wall(cell)
    }

    /// The changes that make the draft, less the walls that go round new floor.
    pub(super) fn differences(&self, draft: &Draft) -> Vec<Change> {
        let (old, mut changes) = (&self.draft, Vec::new());
        let only_in = |these: &[Cell], those: &[Cell]| -> Vec<Cell> {
            these.iter().copied().filter(|cell| those.binary_search(cell).is_err()).collect()
        };
        let opened =
            |cell| if self.was_wall(cell) { Change::RemoveWall(cell) } else { Change::AddFloor(cell) };
        changes.extend(only_in(&draft.floor, &old.floor).into_iter().map(opened));
        changes.extend(only_in(&old.floor, &draft.floor).into_iter().map(Change::AddWall));
        let mut add_moves = |before: &[Cell], after: &[Cell], change: fn(Cell, Cell) -> Change| {
            let mut places = only_in(after, before);
            for from in only_in(before, after) {
                places.sort_by_key(|to| to.row.abs_diff(from.row) + to.column.abs_diff(from.column));
                changes.push(change(from, places.remove(0)));
            }
        };
        add_moves(&old.boxes, &draft.boxes, Change::MoveBox);
        add_moves(&old.goals, &draft.goals, Change::MoveGoal);
        add_moves(&[old.player], &[draft.player], Change::MovePlayer);
        changes
    }

    /// Every way in which the draft's level differs from the original.
    pub(super) fn changes(&self, draft: &Draft, level: &Level) -> Vec<Change> {
        let is_new_rim =
            |&cell: &Cell| level.is_wall(cell) && !self.was_wall(cell) && !self.draft.is_floor(cell);
        self.differences(draft)
            .into_iter()
            .chain(cells(level).filter(is_new_rim).map(Change::AddWall))
            .collect()
    }
}

fn is_edge(Cell { row, column }: Cell, width: usize, height: usize) -> bool {
    row == 0 || column == 0 || row + 1 == height || column + 1 == width
}

fn cells(level: &Level) -> impl Iterator<Item = Cell> {
    (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Cell::new(row, column)))
}

/// The cells that no wall parts from the player, in reading order.
fn inside(level: &Level) -> Vec<Cell> {
    let index = |cell: Cell| cell.row * level.width() + cell.column;
    let (mut is_inside, mut stack) = (vec![false; level.width() * level.height()], vec![level.player()]);
    while let Some(cell) = stack.pop() {
        if !std::mem::replace(&mut is_inside[index(cell)], true) {
            stack.extend(Direction::ALL.into_iter().filter_map(|way| level.floor_beside(cell, way)));
        }
    }
    cells(level).filter(|&cell| is_inside[index(cell)]).collect()
}
