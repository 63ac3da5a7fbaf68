//! Tells HDU's input from other lists of numbers, and whether it starts with the number of cases.

use crate::format::text::Head;
use crate::format::text::prose::unquoted;

const BOX: usize = 2;
const PLAYER: usize = 4;
/// A size, and the fewest cells of a level.
const MIN_NUMBERS: usize = 5;

/// The numbers at the start of a text.
#[derive(Default)]
struct Numbers {
    values: Vec<usize>,
    /// How many numbers each whole line has.
    lines: Vec<usize>,
    /// Whether something other than a number follows.
    meets_text: bool,
}

impl Numbers {
    fn new(head: Head<'_>) -> Self {
        // A line that is still arriving says nothing about the layout.
        let text = if head.is_final { head.text } else { head.text.rsplit_once('\n').unwrap_or_default().0 };
        let lines = text.lines().map(unquoted).filter(|line| !line.is_empty());
        let mut numbers = Self::default();
        for line in lines.skip_while(|line| !line.as_bytes()[0].is_ascii_digit()) {
            let words =
                line.split_whitespace().take_while(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
            let before = numbers.values.len();
            numbers.values.extend(words.map(|word| word.parse().unwrap_or(usize::MAX)));
            numbers.meets_text =
                line.contains(|symbol: char| !symbol.is_ascii_digit() && !symbol.is_whitespace());
            if numbers.meets_text {
                break;
            }
            numbers.lines.push(numbers.values.len() - before);
            // A count and a size settle everything.
            if numbers.lines.starts_with(&[1, 2]) && numbers.values.len() >= MIN_NUMBERS {
                break;
            }
        }
        numbers
    }

    /// Whether the first line is a size, and lines of that size follow. `None` if they do as far as there are any.
    fn is_laid_out(&self) -> Option<bool> {
        let (&2, rows) = self.lines.split_first()? else { return Some(false) };
        let (height, width) = (self.values[0], self.values[1]);
        let fits = height > 0 && rows.iter().take(height).all(|&count| count == width);
        (!fits || rows.len() >= height).then_some(fits)
    }

    /// Whether the numbers from `start` on are a case with one of each piece. `None` if they are as far as they go.
    fn is_case(&self, start: usize) -> Option<bool> {
        let [height, width, rest @ ..] = self.values.get(start..)? else { return None };
        let cells = || rest.iter().take(height.saturating_mul(*width));
        let pieces = || (BOX..=PLAYER).map(|piece| cells().filter(|&&cell| cell == piece).count());
        if cells().any(|&cell| cell > PLAYER) || pieces().any(|count| count > 1) {
            return Some(false);
        }
        (rest.len() >= height.saturating_mul(*width)).then(|| pieces().all(|count| count == 1))
    }
}

/// Whether the text is laid out as HDU's input is, or its numbers make a case. Lists of coordinates do neither.
pub fn sniff(head: Head<'_>) -> bool {
    let numbers = Numbers::new(head);
    let (Numbers { values, lines, meets_text }, is_counted) = (&numbers, numbers.lines.starts_with(&[1, 2]));
    if values.len() < MIN_NUMBERS {
        return head.is_final && !meets_text && (is_counted || head.text.trim() == "0");
    }
    is_counted
        || lines.starts_with(&[2, values[1]]) && values[2..2 + values[1]].iter().all(|&cell| cell <= PLAYER)
        || numbers.is_laid_out() == Some(true)
        || [1, 0].into_iter().any(|start| numbers.is_case(start).unwrap_or(head.is_cut && !meets_text))
}

/// Whether HDU's input starts with the number of cases, or `None` until more of it shows that.
pub fn has_count(head: Head<'_>) -> Option<bool> {
    let numbers = Numbers::new(head);
    let first_line = *numbers.lines.first()?;
    let settled = |found: Option<bool>, at_end: bool| found.or(head.is_final.then_some(at_end));
    // As any white space may separate numbers, the layout and then the cells must tell `2 3 3` from `2 3`.
    let has_count = first_line == 1
        || !settled(numbers.is_laid_out(), true)?
            && (settled(numbers.is_case(1), head.is_cut)?
                || !settled(numbers.is_case(0), false)? && first_line != 2);
    Some(has_count)
}
