//! The four counts by which players rank solutions with equal moves and pushes.

use std::str::FromStr;

use super::{Direction, Solution};

/// A solution's secondary counts, as JSoko counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SecondaryCounts {
    /// Runs of pushes in one direction, with no step between.
    pub box_lines: u64,
    /// Pushes of another box than the one pushed last. The first push is one.
    pub box_changes: u64,
    /// Runs of pushes with no walk between, whatever the box.
    pub pushing_sessions: u64,
    /// Runs of moves in one direction, pushing or not.
    pub player_lines: u64,
}

/// One of the [`SecondaryCounts`]. It reads as `--minimize` spells it, such as `box-lines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SecondaryCount {
    /// [`SecondaryCounts::box_lines`].
    BoxLines,
    /// [`SecondaryCounts::box_changes`].
    BoxChanges,
    /// [`SecondaryCounts::pushing_sessions`].
    PushingSessions,
    /// [`SecondaryCounts::player_lines`].
    PlayerLines,
}

impl FromStr for SecondaryCount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "box-lines" => Ok(Self::BoxLines),
            "box-changes" => Ok(Self::BoxChanges),
            "pushing-sessions" => Ok(Self::PushingSessions),
            "player-lines" => Ok(Self::PlayerLines),
            _ => Err(format!("{text:?} is not box-lines, box-changes, pushing-sessions or player-lines")),
        }
    }
}

impl Solution {
    /// A key that sorts solutions by these counts, in this order. With no counts, all solutions tie.
    pub fn tie_break(&self, order: &[SecondaryCount]) -> Vec<u64> {
        let Some(counts) = order.first().map(|_| self.secondary_counts()) else { return Vec::new() };
        let count = |which: &SecondaryCount| match which {
            SecondaryCount::BoxLines => counts.box_lines,
            SecondaryCount::BoxChanges => counts.box_changes,
            SecondaryCount::PushingSessions => counts.pushing_sessions,
            SecondaryCount::PlayerLines => counts.player_lines,
        };
        order.iter().map(count).collect()
    }

    /// Its box lines, box changes, pushing sessions and player lines.
    ///
    /// ```
    /// let level: minpush::Level = "#.$@ $.#".parse()?;
    /// let counts = "Lrr R".parse::<minpush::format::Moves>()?.replay(&level)?.secondary_counts();
    /// assert_eq!((counts.box_lines, counts.box_changes, counts.player_lines), (2, 2, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn secondary_counts(&self) -> SecondaryCounts {
        let mut counts = SecondaryCounts::default();
        // Places are counted from the player's start.
        let (mut player, mut last_box, mut last) = ((0i64, 0i64), None, 0u8);
        for (direction, letter) in self.directions().zip(self.as_str().bytes()) {
            let next = |(row, column)| match direction {
                Direction::Up => (row - 1, column),
                Direction::Down => (row + 1, column),
                Direction::Left => (row, column - 1),
                Direction::Right => (row, column + 1),
            };
            player = next(player);
            counts.player_lines += u64::from(!letter.eq_ignore_ascii_case(&last));
            if letter.is_ascii_uppercase() {
                counts.box_lines += u64::from(letter != last);
                counts.pushing_sessions += u64::from(!last.is_ascii_uppercase());
                counts.box_changes += u64::from(last_box.replace(next(player)) != Some(player));
            }
            last = letter;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use crate::format::Moves;

    #[test]
    fn each_count_follows_its_own_rule() {
        let cases = [
            ("@*", "", [0, 0, 0, 0]),
            ("@ $ .", "rRR", [1, 1, 1, 1]),
            // Stepping back starts a line and a session, but it is the same box.
            ("@$ .", "RlrR", [2, 1, 2, 3]),
            // Two boxes with no walk between.
            ("@$.\n $\n .", "RD", [2, 2, 1, 2]),
            // A box, another, and the first again.
            (".$@$ .", "RlLrrR", [3, 3, 3, 3]),
            // One box round a corner.
            ("   \n@$ \n  .", "RurD", [2, 1, 2, 4]),
        ];
        for (level, moves, expected) in cases {
            let solution = moves.parse::<Moves>().unwrap().replay(&level.parse().unwrap()).unwrap();
            let it = solution.secondary_counts();
            assert_eq!(
                [it.box_lines, it.box_changes, it.pushing_sessions, it.player_lines],
                expected,
                "{moves}"
            );
        }
    }
}
