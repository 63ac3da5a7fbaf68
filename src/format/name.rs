use std::fmt;
use std::str::FromStr;

/// A file format. It reads and prints as the values of `--format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Whichever the content shows.
    #[default]
    Auto,
    /// SOK, which takes in XSB and Boxoban's files.
    Sok,
    /// SLC, an XML format.
    Slc,
    /// The grids of LeetCode 1263.
    LeetCode,
    /// The input of HDU 1254.
    Hdu,
    /// The input of POJ 1475.
    Poj,
    /// Dumps with `Maze: N` headers, `X` for a wall and `*` for a box.
    Maze,
    /// RAGEN's text grids.
    Ragen,
    /// The text grids of reasoning-gym.
    ReasoningGym,
    /// JSON or JSON Lines, with boards at any depth.
    Json,
    /// Any text whose boards stand behind comment marks, such as PDDL and ASP instances.
    Comments,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Sok,
        Self::Slc,
        Self::LeetCode,
        Self::Hdu,
        Self::Poj,
        Self::Maze,
        Self::Ragen,
        Self::ReasoningGym,
        Self::Json,
        Self::Comments,
    ];

    /// Its name as `--format` spells it.
    pub fn as_str(self) -> &'static str {
        ["auto", "sok", "slc", "leetcode", "hdu", "poj", "maze", "ragen", "reasoning-gym", "json", "comments"]
            [self as usize]
    }

    /// What to tell someone whose file holds no level in this format, and someone whose file looks like it.
    pub(super) fn messages(self) -> [&'static str; 2] {
        macro_rules! messages {
            ($name:literal, $holds:literal) => {
                [
                    concat!($holds, "; --symbols names another alphabet, and --format another format"),
                    concat!("another format; this looks like --format ", $name),
                ]
            };
        }
        match self {
            Self::Auto | Self::Sok => messages!("sok", "a Sokoban board (# wall, @ player, $ box, . goal)"),
            Self::Slc => messages!("slc", "XML with <Level> elements that hold <L> rows"),
            Self::LeetCode => messages!("leetcode", "a grid of # wall, . floor, S player, B box, T target"),
            Self::Hdu => messages!("hdu", "a count, then each case's height, width and cells from 0 to 4"),
            Self::Poj => messages!("poj", "for each case its height and width, then rows of # . S B T"),
            Self::Maze => messages!("maze, if X is a wall", "a board of X wall, @ player, * box, . goal"),
            Self::Ragen => messages!("ragen", "a board of # wall, _ floor, P player, X box, O goal"),
            Self::ReasoningGym => messages!("reasoning-gym", "a board of + wall, * player, @ box, X goal"),
            Self::Json => {
                messages!("json", "a board in the JSON, as a list of rows or of cells, or a string")
            }
            Self::Comments => messages!("comments", "a board with ;, % or // in front of every row"),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = match text {
            "xsb" => "sok",
            "jsonl" => "json",
            _ => text,
        };
        Self::ALL.iter().copied().find(|format| format.as_str() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.as_str()).collect();
            format!("{text:?} is not one of {}", names.join(", "))
        })
    }
}
