//! Which characters of a board's rows are its cells, and which only stand between them, as in `# @ $ - . #`.

use std::borrow::Cow;

use super::row::expand_tabs;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// All are cells.
    #[default]
    Plain,
    /// All are cells, though the spaces would also pass for separators.
    Doubtful,
    /// Those in evenly spaced columns are.
    Columns { first: usize, step: usize },
    /// All but white space are: so many in each row.
    Counted(usize),
}

/// Columns that hold a symbol.
fn columns(row: &str) -> Vec<usize> {
    (0..).zip(expand_tabs(row).chars()).filter_map(|(at, symbol)| (symbol != ' ').then_some(at)).collect()
}

/// Whether no two symbols touch. The rows of a plain board fail this at once.
pub fn is_spaced(row: &str) -> bool {
    let is_gap = |symbol: char| matches!(symbol, ' ' | '\t');
    row.chars().zip(row.chars().skip(1)).all(|(left, right)| is_gap(left) || is_gap(right))
}

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

impl Spacing {
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone, floor_is_space: bool) -> Self {
        let is_spaced = rows.clone().all(is_spaced);
        if floor_is_space && !is_spaced {
            return Self::Plain;
        }
        let all: Vec<Vec<usize>> = rows.clone().map(columns).collect();
        let first = all.iter().filter_map(|row| row.first().copied()).min().unwrap_or(0);
        let offsets = all.iter().flatten().map(|column| column - first);
        let step = if is_spaced { offsets.fold(0, greatest_common_divisor).max(1) } else { 1 };
        let count = all.first().map(Vec::len).filter(|&count| all.iter().all(|row| row.len() == count));
        if !floor_is_space {
            // Stripping a text takes the indentation of its first row alone.
            let is_flush = is_spaced || all.iter().skip(2).all(|row| row.first() == all[1].first());
            return count.filter(|_| is_flush).map_or(Self::Columns { first, step }, Self::Counted);
        }
        let spaced =
            if step > 1 { Self::Columns { first, step } } else { count.map_or(Self::Plain, Self::Counted) };
        // Read plainly, such rows would show two kinds of floor, or a wall with a gap after every stone.
        let has_wall = |row: &str| spaced.cells(row).is_some_and(|cells| cells.contains("###"));
        match rows.clone().any(|row| row.contains(['-', '_']) || has_wall(row)) {
            true => spaced,
            false if step > 1 => Self::Doubtful,
            false => Self::Plain,
        }
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::Plain | Self::Doubtful)
    }

    /// The cells of a row, unless it is spaced in some other way.
    pub fn cells(self, row: &str) -> Option<Cow<'_, str>> {
        match self {
            Self::Plain | Self::Doubtful => Some(row.into()),
            Self::Columns { first, step } => {
                let is_aligned = |column: usize| column >= first && (column - first).is_multiple_of(step);
                let cells = || expand_tabs(row.trim_end()).chars().skip(first).step_by(step).collect();
                columns(row).into_iter().all(is_aligned).then(cells)
            }
            Self::Counted(count) => (columns(row).len() == count).then(|| row.split_whitespace().collect()),
        }
    }
}
