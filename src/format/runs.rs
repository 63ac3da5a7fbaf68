//! Run lengths, as boards and moves share them: `3#`, `2(3(dr)R)`.

/// The deepest that brackets may nest.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("brackets nest past the limit of {MAX_NESTING} levels")]
    TooDeep,
    #[error("a bracket has no partner")]
    Unbalanced,
    /// A count of zero, a count with nothing after it, or empty brackets.
    #[error("a count or a pair of brackets repeats nothing")]
    RepeatsNothing,
}

/// The number of symbols that the text stands for, found without expanding it. It saturates.
pub fn expanded_len(text: &[u8]) -> Result<u64, RunError> {
    count(text, |_| true)
}

/// Like [`expanded_len`], for the symbols that are `wanted`.
pub fn count(text: &[u8], wanted: impl Fn(u8) -> bool) -> Result<u64, RunError> {
    let mut outer: Vec<(u64, u64)> = Vec::new();
    let (mut total, mut position) = (0u64, 0);
    while position < text.len() {
        let counted = text[position].is_ascii_digit();
        let count = read_count(text, &mut position);
        match text.get(position).filter(|_| count > 0).ok_or(RunError::RepeatsNothing)? {
            b'(' if outer.len() == MAX_NESTING => return Err(RunError::TooDeep),
            b'(' => outer.push((std::mem::take(&mut total), count)),
            b')' => {
                let (before, repeats) = outer.pop().ok_or(RunError::Unbalanced)?;
                if counted || text[position - 1] == b'(' {
                    return Err(RunError::RepeatsNothing);
                }
                total = before.saturating_add(total.saturating_mul(repeats));
            }
            &symbol if wanted(symbol) => total = total.saturating_add(count),
            _ => {}
        }
        position += 1;
    }
    if outer.is_empty() { Ok(total) } else { Err(RunError::Unbalanced) }
}

/// Reads the digits at `position`. No digits mean 1.
fn read_count(text: &[u8], position: &mut usize) -> u64 {
    let mut count = None;
    while let Some(digit) = text.get(*position).filter(|symbol| symbol.is_ascii_digit()) {
        count = Some(count.unwrap_or(0u64).saturating_mul(10).saturating_add(u64::from(digit - b'0')));
        *position += 1;
    }
    count.unwrap_or(1)
}

/// Each symbol with its count, for text that [`expanded_len`] accepts.
#[derive(Clone, Debug)]
pub struct Runs<'a> {
    text: &'a [u8],
    position: usize,
    /// For each open bracket, where its group starts and how many turns are left.
    groups: Vec<(usize, u64)>,
}

impl<'a> Runs<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, position: 0, groups: Vec::new() }
    }
}

impl Iterator for Runs<'_> {
    type Item = (u8, u64);

    fn next(&mut self) -> Option<(u8, u64)> {
        loop {
            let count = read_count(self.text, &mut self.position);
            let symbol = *self.text.get(self.position)?;
            self.position += 1;
            match symbol {
                b'(' => self.groups.push((self.position, count)),
                b')' => match self.groups.last_mut()? {
                    (_, 1) => drop(self.groups.pop()),
                    (start, turns) => (self.position, *turns) = (*start, *turns - 1),
                },
                _ => return Some((symbol, count)),
            }
        }
    }
}
