//! The flags of `generate`, and the request that they make.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minpush::format::Unfit;
use minpush::generate::{Request, Style};

use super::writer::Target;
use crate::args::ReadArgs;
use crate::exit::Failure;
use crate::machine::Budget;
use crate::values::{self, Shard};

#[derive(Args)]
#[command(mut_arg("level", |arg| arg.requires("from")))]
#[command(mut_arg("format", |arg| arg.requires("from")), mut_arg("symbols", |arg| arg.requires("from")))]
pub struct GenerateArgs {
    /// Levels to make, in all shards together, or from each level of --from
    #[arg(long, default_value = "1", value_name = "N")]
    pub count: u64,
    /// Columns and rows, or ranges such as 2-7x2-7; they include the outer wall, but not for hdu and leetcode [default: 10x10, or 7x7 for those two]
    #[arg(long, value_name = "WxH", value_parser = sizes)]
    size: Option<Sizes>,
    /// Boxes in each level [default: 4, or 1 with --tricky, hdu or leetcode]
    #[arg(long, value_name = "N")]
    boxes: Option<usize>,
    /// Tight walls up the floor that the solution does not need; open keeps it, which allows many more levels
    #[arg(long, default_value = "tight", value_parser = styles())]
    style: Style,
    /// Least pushes of each level, such as 20-30, 20-, -30 or 25
    #[arg(long, value_name = "BAND", value_parser = values::band, allow_hyphen_values = true)]
    pushes: Option<RangeInclusive<u64>>,
    /// Least moves of each level, likewise
    #[arg(long, value_name = "BAND", value_parser = values::band, allow_hyphen_values = true)]
    moves: Option<RangeInclusive<u64>>,
    /// The same seed gives the same levels, on any machine and any number of threads
    #[arg(long, default_value = "0", value_name = "S")]
    seed: u64,
    /// Make no level with the walls and goals of one in this file, even turned or mirrored; may be repeated
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    /// Make one-box cases that break the usual wrong programs; every fifth is unsolvable
    #[arg(long)]
    tricky: bool,
    /// Edit this file's levels until they lie in the band of --pushes or --moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "boxes", "style", "tricky", "shard"])]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
    /// Make the Kth of N parts of the count; no level is in two parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Format to write to standard output
    #[arg(long, default_value = "sok", value_name = "FORMAT")]
    pub to: Target,
    /// Counted work without a new level before giving up; 1G is about a second of one thread [default: 5G]
    #[arg(long, value_name = "N", value_parser = values::work)]
    work_limit: Option<u64>,
    /// Threads to work on [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// The least and the most columns and rows.
type Sizes = ((usize, usize), (usize, usize));

fn styles() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(["tight", "open"]).try_map(|name| name.parse())
}

fn sizes(text: &str) -> Result<Sizes, &'static str> {
    let range = |part: &str| {
        let (least, most) = part.split_once(['-', '–']).unwrap_or((part, part));
        least.trim().parse().ok().zip(most.trim().parse().ok())
    };
    let (widths, heights) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let ends = range(widths).zip(range(heights));
    let sizes = ends.map(|(widths, heights)| ((widths.0, heights.0), (widths.1, heights.1)));
    sizes.ok_or("expected columns and rows, such as 10x10 or 2-7x2-7")
}

impl GenerateArgs {
    pub fn request(&self) -> Result<Request, Failure> {
        let (is_judge, is_editing) = (self.to.judge().is_some(), self.from.is_some());
        if is_editing && self.pushes.is_none() && self.moves.is_none() {
            return Err(Failure::about("--from", "give the band to edit toward, with --pushes or --moves"));
        }
        if is_editing && !matches!(self.to, Target::Sok | Target::Jsonl) {
            return Err(Failure::about("--from", "only sok and jsonl have a place for the changes"));
        }
        let mut request = Request::default();
        let usual_size = if is_judge { (7, 7) } else { (request.width, request.height) };
        (request.width, request.height) = self.size.map_or(usual_size, |(least, _)| least);
        request.max_size = self.size.map(|(_, most)| most);
        request.outer_wall = !is_judge;
        request.boxes =
            self.boxes.unwrap_or(if is_judge || self.tricky || is_editing { 1 } else { request.boxes });
        if is_judge && request.boxes > 1 {
            return Err(Failure::about("--boxes", Unfit::ManyBoxes));
        }
        request.style = self.style;
        request.pushes = self.pushes.clone().unwrap_or(request.pushes);
        request.moves = self.moves.clone().unwrap_or(request.moves);
        (request.tricky, request.seed) = (self.tricky, self.seed);
        request.shard = self.shard.map_or(request.shard, |shard| (shard.index, shard.count));
        request.work_limit = self.work_limit.unwrap_or(request.work_limit);
        request.threads = Budget::new(None, self.threads).threads;
        Ok(request)
    }
}
