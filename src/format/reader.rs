//! Streams the levels of an input.

use std::io::Read;

use super::container::Container;
use super::detect;
use super::entry::{Entry, ReadError};
use super::grid::{Alphabet, symbols::Symbols};
use super::json::collection as json;
use super::name::Format;
use super::text::{Head, Input, Text};

const GIVEN: &str = "a board in the given symbols; --symbols lists wall, floor, goal, box, box on goal, player, player on goal";
const PLANNING: &str = "a board in the comments of this PDDL or ASP instance, but they hold none that is \
    valid, and its facts are not read; --format comments shows what is wrong with a drawing";

/// The levels of an input, one at a time, in any [`Format`] and any common encoding.
///
/// It does its own buffering. A board that is not a valid level is still an [`Entry`]; an `Err` ends the input.
///
/// ```
/// use minpush::format::Reader;
///
/// let text = "Corridor\n\n#####\n#@$.#\n#####\nAuthor: Ann\n";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].title.as_deref(), Some("Corridor"));
/// assert_eq!(entries[0].note("Author"), Some("Ann"));
/// assert_eq!(entries[0].level.as_ref().map(|level| level.width()), Ok(5));
/// # Ok::<(), minpush::format::ReadError>(())
/// ```
pub struct Reader<R> {
    levels: Levels,
    input: Input<R>,
}

#[derive(Default)]
struct Levels {
    state: State,
    format: Format,
    given: Alphabet,
    /// The format that was asked for and the start of the input, from which to advise if it holds no level.
    start: (Format, String),
    count: u64,
    header: Vec<String>,
}

#[derive(Default)]
enum State {
    #[default]
    Unopened,
    Text(Container),
    Json(Box<json::Collection>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader that tells the format from the content. Nothing is read until the first level is asked for.
    pub fn new(input: R) -> Self {
        Self::with_format(input, Format::Auto)
    }

    /// A reader of the given format.
    pub fn with_format(input: R, format: Format) -> Self {
        Self { levels: Levels { format, ..Levels::default() }, input: Input::new(input) }
    }

    /// Reads boards in this alphabet, in place of the format's own. It must be given before a level is asked for.
    ///
    /// Plain text in it, whichever judge it is meant for, counts as [`Format::Sok`].
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.levels.given.symbols = Some(symbols);
        self
    }

    /// Expands no run lengths that would take a board past so many cells.
    #[cfg(feature = "page")]
    pub(crate) fn max_cells(mut self, cells: usize) -> Self {
        self.levels.given.max_cells = Some(cells);
        self
    }

    /// The format being read. [`Format::Auto`] gives way to the one found once a level has been asked for.
    pub fn format(&self) -> Format {
        self.levels.format
    }

    /// The notes on the whole collection, such as `Collection: Name`. They are known once a level has been read.
    pub fn notes(&self) -> &[String] {
        &self.levels.header
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.levels.next(&mut self.input)
    }
}

impl Levels {
    fn next(&mut self, input: &mut Text<'_>) -> Option<Result<Entry, ReadError>> {
        // An HDU case takes less time to read than to copy a few times, so it is built in place.
        if let State::Text(Container::Hdu(cases)) = &mut self.state
            && let Some(sketch) = cases.next(input).filter(|_| input.error.is_none())
        {
            self.count += 1;
            return Some(Ok(sketch.finish(self.count)));
        }
        self.next_other(input)
    }

    #[inline(never)]
    fn next_other(&mut self, input: &mut Text<'_>) -> Option<Result<Entry, ReadError>> {
        let entry = match &mut self.state {
            State::Text(container) => container.next(input),
            State::Json(collection) => collection.next(input, &self.given),
            State::Ended => return None,
            State::Unopened => {
                return if self.open(input).is_some() { self.next(input) } else { self.end(input) };
            }
        };
        let Some(mut entry) = entry.filter(|_| input.error.is_none()) else { return self.end(input) };
        if let (0, State::Text(container)) = (self.count, &self.state) {
            self.header = container.header().to_vec();
        }
        self.count += 1;
        entry.number = self.count;
        Some(Ok(entry))
    }

    #[cold]
    fn end(&mut self, input: &mut Text<'_>) -> Option<Result<Entry, ReadError>> {
        self.state = State::Ended;
        input.error.take().or_else(|| (self.count == 0).then(|| ReadError::NoLevel(self.expected()))).map(Err)
    }

    /// Detects the container, or returns `None` if there is nothing in it to read.
    #[cold]
    fn open(&mut self, input: &mut Text<'_>) -> Option<()> {
        let (asked, given) = (self.format, self.given.for_format(self.format));
        let mut shown = match asked {
            Format::Comments => None,
            Format::Json | Format::Slc => Some(asked),
            _ if asked != Format::Auto && given.is_xsb() => Some(asked),
            _ => input.settle(|head| format(head, &given)),
        };
        // Comments are read only if nothing else is a board: in SOK they hold levels that were set aside.
        let in_comments = |head: Head<'_>| head.is_final.then(|| detect::in_comments(head, &given))?;
        let commented = if shown.is_none() { input.settle(in_comments) } else { None };
        input.skip(|_| false);
        self.start = (asked, Head::of(input.ahead(), true).text.to_owned());
        let is_alphabet = matches!(asked, Format::Maze | Format::Ragen | Format::ReasoningGym);
        self.format =
            shown.filter(|&it| it != Format::Sok).unwrap_or(if is_alphabet { asked } else { Format::Sok });
        if commented.is_some() || asked == Format::Comments {
            // Planners draw in notations of their own, which would pass for several damaged boards.
            let mut drawings = Reader::with_format(self.start.1.as_bytes(), Format::Comments);
            drawings.levels.given = given.clone();
            let is_trusted = asked == Format::Comments || !detect::is_planning_instance(&self.start.1);
            if !is_trusted && !drawings.flatten().any(|entry| entry.level.is_ok()) {
                return None;
            }
            input.open_comments();
            (self.format, shown) = (Format::Comments, commented);
        }
        self.state = match shown.unwrap_or(Format::Sok) {
            Format::Json => State::Json(Box::default()),
            format => State::Text(Container::new(input, format, &given)),
        };
        self.given = given;
        Some(())
    }

    /// What to say was expected, and what may help, when no level was found.
    fn expected(&self) -> &'static str {
        let ((asked, text), used) = (&self.start, self.format);
        let head = Head::of(text.as_bytes(), true);
        let in_comments = || detect::in_comments(head, &Alphabet::XSB).map(|_| Format::Comments);
        let shown =
            (*asked != Format::Auto).then(|| format(head, &Alphabet::XSB).or_else(in_comments)).flatten();
        match shown.or_else(|| detect::has_maze_row(text).then_some(Format::Maze)) {
            _ if !self.given.is_xsb() && *asked == Format::Auto => GIVEN,
            Some(other) if other != used && other != *asked => other.messages()[1],
            _ if detect::is_planning_instance(text) => PLANNING,
            _ => used.messages()[0],
        }
    }
}

/// The format that the start of an input shows, or `None` if it shows none so far.
fn format(head: Head<'_>, given: &Alphabet) -> Option<Format> {
    let text = head.text.trim_start();
    if !text.starts_with(['{', '[', '`']) && !text.starts_with("//") {
        return detect::format(head, given);
    }
    // A list of LeetCode's grids is JSON too, but its own reader takes whatever is pasted round it.
    let list = text.find(['[', '{']).and_then(|at| text[at..].strip_prefix('['));
    let is_grids = given.is_xsb() && list.is_some_and(|list| !list.trim_start().starts_with('{'));
    if is_grids && !detect::has_xsb_row(text) && detect::judge(head) == Some(Format::LeetCode) {
        Some(Format::LeetCode)
    } else if json::sniff(head)? && !detect::has_bare_row(text, given) {
        Some(Format::Json)
    } else {
        detect::format(head, given)
    }
}
