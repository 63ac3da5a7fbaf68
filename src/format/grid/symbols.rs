//! An alphabet for boards.

use std::fmt;
use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use crate::format::text::prose::SPACES;

/// What each of the seven symbols stands for, in words and in XSB.
pub(crate) const ROLES: &str = "wall, floor, goal, box, box on goal, player, player on goal";
const XSB: &[u8; 7] = b"#-.$*@+";
/// They choose between the text and emoji forms of a character, and editors add and drop them.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
/// Where, in Unicode's private area, characters are put that XSB would accept and an alphabet does not.
const MASK: u32 = 0xE000;

/// The symbols of a board: wall, floor, goal, box, box on goal, player, player on goal.
///
/// Each is one character as a person sees it, so an emoji counts as one. A repeated symbol means its first use,
/// for alphabets that lack some.
///
/// ```
/// use minpush::format::Reader;
///
/// let mut reader = Reader::new("#####\n#S0E#\n#####".as_bytes()).symbols("#.E0#S#".parse()?);
/// assert_eq!(reader.next().unwrap()?.level?, "#####\n#@$.#\n#####".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    symbols: [String; 7],
    /// The XSB symbol for each ASCII character, or 0.
    ascii: [u8; 128],
}

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.replace(VARIATION_SELECTORS, "").replace(SPACES, " ");
        let symbols: Vec<String> = plain.graphemes(true).map(str::to_owned).collect();
        let symbols: [String; 7] = symbols.try_into().map_err(|found: Vec<_>| {
            format!("{text:?} has {} symbols, not the 7 for {ROLES}", found.len())
        })?;
        let is_own = |role: usize| !symbols[..role].contains(&symbols[role]);
        if plain.contains(char::is_control) {
            return Err(format!("{text:?} holds a control character"));
        } else if (0..7).any(|role| role != 1 && is_own(role) && symbols[role] == " ") {
            return Err(format!("in {text:?} only the second symbol, the floor, may be a space"));
        }
        let needed = [("goal", [2, 4]), ("box", [3, 4]), ("player", [5, 6])];
        if let Some((name, _)) = needed.into_iter().find(|(_, roles)| !roles.iter().copied().any(is_own)) {
            return Err(format!("{text:?} has no symbol of its own for the {name}; the order is {ROLES}"));
        }
        let mut ascii = [0; 128];
        if symbols[1] == " " {
            (ascii[usize::from(b'-')], ascii[usize::from(b'_')]) = (b'-', b'-');
        }
        for (symbol, &xsb) in symbols.iter().zip(XSB).rev() {
            if let &[byte] = symbol.as_bytes() {
                ascii[usize::from(byte)] = xsb;
            }
        }
        (ascii[usize::from(b' ')], ascii[usize::from(b'\t')]) = (b' ', b'\t');
        Ok(Self { symbols, ascii })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.symbols.concat())
    }
}

impl Symbols {
    pub(crate) fn floor_is_space(&self) -> bool {
        self.symbols[1] == " "
    }

    pub(crate) fn has(&self, byte: u8) -> bool {
        self.ascii.get(usize::from(byte)).is_some_and(|&xsb| xsb != 0)
    }

    /// The line with one character for each symbol: that of XSB, or one that XSB refuses. Spaces stay.
    pub(crate) fn translate(&self, line: &str) -> String {
        let of_ascii = |byte: u8| match self.ascii[usize::from(byte)] {
            0 => masked(byte.into()),
            xsb => xsb.into(),
        };
        if line.is_ascii() {
            return line.bytes().map(of_ascii).collect();
        }
        let of_any = |symbol: &str| match symbol.as_bytes() {
            &[byte] => of_ascii(byte),
            _ => match self.symbols.iter().position(|known| known == symbol) {
                Some(role) => XSB[role].into(),
                None => symbol.chars().find(|part| !part.is_ascii()).unwrap_or(char::REPLACEMENT_CHARACTER),
            },
        };
        line.replace(VARIATION_SELECTORS, "").graphemes(true).map(of_any).collect()
    }
}

/// Whether text is one character as a person sees it.
pub(crate) fn is_one_symbol(text: &str) -> bool {
    text.len() == 1 || !text.is_ascii() && text.graphemes(true).nth(1).is_none()
}

/// An item of a list as one cell.
pub(crate) fn as_cell(item: &str) -> &str {
    match item {
        "" => " ",
        _ if is_one_symbol(item) => item,
        _ => "\u{fffd}",
    }
}

/// The character, or a stand-in if XSB would accept it.
pub(crate) fn masked(symbol: char) -> char {
    let is_xsb = symbol.is_ascii_digit() || "#@+$*.pPbB-_()|".contains(symbol);
    char::from_u32(MASK + u32::from(symbol)).filter(|_| is_xsb).unwrap_or(symbol)
}

pub(crate) fn unmasked(symbol: char) -> char {
    let plain = u32::from(symbol).checked_sub(MASK).and_then(char::from_u32);
    plain.filter(|&plain| masked(plain) == symbol).unwrap_or(symbol)
}
