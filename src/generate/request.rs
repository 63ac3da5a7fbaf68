//! What to generate, and the check that it makes sense.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The band that holds every count.
pub(super) const ANY: RangeInclusive<u64> = 0..=u64::MAX;
pub(super) const MAX_WORDS: usize = Request::MAX_SIDE * Request::MAX_SIDE / 64;
/// The most boxes, and the most squares for several, that an exhaustive search can cover.
const SEARCHED_BOXES: usize = 8;
const SEARCHED_AREA: usize = 144;

/// What levels to make. Start from `Request::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Columns. Default: 10.
    pub width: usize,
    /// Rows. Default: 10.
    pub height: usize,
    /// The most columns and rows, if the size is to vary from `width` and `height` up to these. Default: none.
    pub max_size: Option<(usize, usize)>,
    /// What becomes of floor that the solution does not need. Default: tight.
    pub style: Style,
    /// Whether the outermost cells are all walls. The judges' grids do without. Default: true.
    pub outer_wall: bool,
    /// Boxes, none of which starts on a goal. Default: 4.
    pub boxes: usize,
    /// The band of least pushes. Default: any.
    pub pushes: RangeInclusive<u64>,
    /// The band of least moves. Default: any.
    pub moves: RangeInclusive<u64>,
    /// Whether to make one-box cases that set each [`Trap`](super::Trap) in turn.
    pub tricky: bool,
    /// The same request with the same seed gives the same levels.
    pub seed: u64,
    /// Shard K of N, counted from 1. No level belongs to two shards of the same N. Default: `(1, 1)`.
    pub shard: (u64, u64),
    /// Threads to work on. With 1, the default, none is started. The levels do not depend on it.
    pub threads: usize,
    /// Counted work without a new level before giving up, a unit being about a nanosecond. Default: 5 x 10⁹.
    ///
    /// Twenty times the mean work of the levels so far is added, so that bad luck does not end a long run.
    pub work_limit: u64,
}

/// What becomes of floor that the solution does not need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// It is walled up.
    #[default]
    Tight,
    /// It stays, which allows many more levels of a size.
    Open,
}

/// Why a [`Request`] is refused. It prints as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRequest(pub(super) String);

impl Default for Request {
    fn default() -> Self {
        Self {
            width: 10,
            height: 10,
            max_size: None,
            style: Style::Tight,
            outer_wall: true,
            boxes: 4,
            pushes: ANY,
            moves: ANY,
            tricky: false,
            seed: 0,
            shard: (1, 1),
            threads: 1,
            work_limit: 5_000_000_000,
        }
    }
}

impl Request {
    /// The most rows or columns inside the outer wall.
    pub const MAX_SIDE: usize = 32;
    /// The most boxes.
    pub const MAX_BOXES: usize = 32;

    pub(super) fn margin(&self) -> usize {
        self.outer_wall.into()
    }

    /// The width and height inside the outer wall.
    pub(super) fn inside(&self) -> (usize, usize) {
        (self.width.saturating_sub(2 * self.margin()), self.height.saturating_sub(2 * self.margin()))
    }

    /// The words in a set of squares. Work is counted by it, even where wider sets are used.
    pub(super) fn words(&self) -> usize {
        let (width, height) = self.inside();
        [1, 2, 6].into_iter().find(|words| width * height <= 64 * words).unwrap_or(MAX_WORDS)
    }

    fn of_size(&self, (width, height): (usize, usize)) -> Self {
        Self { width, height, max_size: None, ..self.clone() }
    }

    /// A request for each size that has room for the boxes.
    pub(super) fn by_size(&self) -> Vec<Self> {
        let (max_width, max_height) = self.max_size.unwrap_or((self.width, self.height));
        let sizes =
            (self.width..=max_width).flat_map(|width| (self.height..=max_height).map(move |it| (width, it)));
        sizes.map(|size| self.of_size(size)).filter(Self::has_room).collect()
    }

    /// Boxes, goals and the player each start on a square of their own, and a push takes three in a line.
    fn has_room(&self) -> bool {
        let (width, height) = self.inside();
        width.max(height) >= 3 && width * height > 2 * self.boxes
    }

    /// Whether a room that can be searched exhaustively would fill the grid, or the band of moves needs that search.
    pub(super) fn is_for_exhaustive_search(&self) -> bool {
        let (width, height) = self.inside();
        self.boxes <= SEARCHED_BOXES
            && (self.boxes == 1 || width * height <= SEARCHED_AREA || self.moves != ANY)
    }

    pub(super) fn check(&self) -> Result<(), BadRequest> {
        let largest = self.of_size(self.max_size.unwrap_or((self.width, self.height)));
        let Self { width, height, boxes, shard: (shard, shards), .. } = largest;
        let (inner_width, inner_height) = largest.inside();
        let refuse = |cause: String| Err(BadRequest(cause));
        if width < self.width || height < self.height {
            return refuse(format!(
                "the range of sizes from {}x{} to {width}x{height} is empty",
                self.width, self.height
            ));
        }
        if inner_width.max(inner_height) > Self::MAX_SIDE {
            let limit = Self::MAX_SIDE + 2 * self.margin();
            return refuse(format!("the size {width}x{height} is past the limit of {limit}x{limit}"));
        }
        if !(1..=Self::MAX_BOXES).contains(&boxes) {
            return refuse(format!(
                "the number of boxes is {boxes}, but must be from 1 to {}",
                Self::MAX_BOXES
            ));
        }
        if self.tricky && boxes > 1 {
            return refuse(format!("tricky cases have one box, not {boxes}"));
        }
        if !largest.has_room() {
            let wall = if self.outer_wall { ", which includes the outer wall," } else { "" };
            let boxes = if boxes == 1 { "a box".to_owned() } else { format!("{boxes} boxes") };
            return refuse(format!("the size {width}x{height}{wall} is too small for {boxes}"));
        }
        for (name, band) in [("pushes", &self.pushes), ("moves", &self.moves)] {
            let (least, most) = (band.start(), band.end());
            if band.is_empty() {
                return refuse(format!("the band of {name} from {least} to {most} is empty"));
            }
            if *most < boxes as u64 {
                return refuse(format!("the band of {name} ends at {most}, but every box takes a push"));
            }
        }
        if self.moves.end() < self.pushes.start() {
            return refuse(
                "the band of moves ends below that of pushes, but every push is a move".to_owned(),
            );
        }
        if !(1..=shards).contains(&shard) {
            return refuse(format!("there is no shard {shard} of {shards}: they count from 1"));
        }
        Ok(())
    }
}

impl FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "tight" => Ok(Self::Tight),
            "open" => Ok(Self::Open),
            _ => Err(format!("the style is {name:?}, but must be tight or open")),
        }
    }
}
