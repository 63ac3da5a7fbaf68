//! The certificate checker. `docs/certificates.md` gives the format, and proves each rule sound.
//!
//! It imports nothing from the rest of minpush, searches nothing, and trusts only the board in the file.
//! `read` parses, `board` has the geometry, `tolls` the prices, `game` the rules for lemmas, and this file the sum.
//!
//! ```
//! let text = "minpush certificate 1\nboard 3\n######\n#@$ .#\n######\nsolution RR\nbound 2\n";
//! let checked = minpush::check::check(text)?;
//! assert_eq!((checked.status(), checked.lower_bound), ("optimal", Some(2)));
//! assert_eq!(minpush::check::check(&text.replace("bound 2", "bound 3")).unwrap_err().line, 7);
//! # Ok::<(), minpush::check::Rejection>(())
//! ```

mod board;
mod game;
mod read;
mod tolls;

use std::fmt;

use read::Certificate;
use tolls::Tolls;

/// The most bytes that a certificate may have.
pub const MAX_BYTES: usize = 64 << 20;
/// The most cells of its board, width times height.
pub const MAX_CELLS: usize = 2_000_000;

/// The most cells times goals, over all the rooms whose distances are kept for the `frozen` hint.
pub(crate) const MAX_KEPT_SQUARES: usize = 1 << 21;

/// The cost of what cannot be done. Numbers in a file are under 2³¹, so no sum of finite costs comes near.
const INFINITE: i64 = 1 << 60;

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The XSB rows that all this is true of.
    pub board: Vec<String>,
    /// No solution has fewer pushes. `None` if there is no solution.
    pub lower_bound: Option<u64>,
    /// The pushes of the enclosed solution.
    pub pushes: Option<u64>,
    /// The part of the bound that holds if no box is ever in another's way. `None` if that is already impossible.
    pub base: Option<i64>,
    /// What the proof adds to the base.
    pub reasons: Vec<Reason>,
}

/// Boxes that cost more pushes than the base counts, whatever else is on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Whether the boxes stand on goals, and the cost is that of getting them there.
    pub is_backward: bool,
    /// The extra pushes; `None` if it cannot be done.
    pub cost: Option<u64>,
    /// Rows and columns, from 0.
    pub boxes: Vec<(usize, usize)>,
    /// A cell that the player can reach.
    pub player: (usize, usize),
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The rule that it breaks, by its name in the format's page.
    pub rule: &'static str,
    /// How it breaks it.
    pub cause: String,
}

fn require(holds: bool, line: usize, rule: &'static str, cause: impl fmt::Display) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(Rejection { line, rule, cause: cause.to_string() }) }
}

/// Asked at short intervals. A check that it stops is a rejection, and so proves nothing.
type ShouldStop<'a> = &'a dyn Fn() -> bool;

/// Checks a certificate.
pub fn check(text: &str) -> Result<Checked, Rejection> {
    check_until(text, &|| false)
}

/// [`check`] for a caller that may run out of time. It then fails by the `limit` rule.
pub(crate) fn check_until(text: &str, should_stop: ShouldStop) -> Result<Checked, Rejection> {
    let Certificate { rows, board, solution, prices, games, claim: (line, claim) } =
        read::certificate(text, should_stop)?;
    let pushes = solution.map(|(line, moves)| board.replay(line, moves)).transpose()?;
    let tolls = Tolls::new(&board, &prices, &games)?;
    let (mut bound, mut reasons) = (tolls.base, Vec::new());
    if bound < INFINITE {
        for game in &games {
            bound = bound.saturating_add(game::value(&board, &tolls, game, &mut reasons)?);
        }
    }
    // A sum with one infinite term may be a little under `INFINITE`, since the base can be negative.
    let bound = if bound > INFINITE / 2 { INFINITE } else { board.rounded_to_parity(bound.max(0)) };
    require(claim <= bound, line, "conclusion", format_args!("the proof gives only {bound}"))?;
    // Sound rules make this idle. It would catch a fault in them.
    require(
        pushes.is_none_or(|pushes| claim <= pushes as i64),
        line,
        "conclusion",
        "the solution refutes it",
    )?;
    let finite = |cost: i64| (cost < INFINITE).then_some(cost);
    let lower_bound = finite(claim).map(|bound| bound as u64);
    Ok(Checked { board: rows, lower_bound, pushes, base: finite(tolls.base), reasons })
}

impl Checked {
    /// `optimal` if the solution meets the bound, `unsolvable`, or else `bound`.
    pub fn status(&self) -> &'static str {
        match self.lower_bound {
            None => "unsolvable",
            bound if bound == self.pushes => "optimal",
            _ => "bound",
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {} rule: {}", self.line, self.rule, self.cause)
    }
}

impl std::error::Error for Rejection {}
