//! `minpush show`: a level and its moves, many levels, or a proof, in the terminal or as a picture.

mod board;
mod level;
mod moves;
mod proof;
mod sheet;
mod viewer;

use std::io::{Cursor, Read};

use crate::args::ShowArgs;
use crate::check;
use crate::exit::{Exit, Failure};
use crate::picture::Picture;
use crate::source::{self, Levels};

/// Enough of a file to tell a certificate, even in UTF-16.
const START_BYTES: u64 = 64;

pub fn run(args: &ShowArgs) -> Result<Exit, Failure> {
    let picture = args.out.as_deref().map(Picture::at).transpose()?;
    let (mut input, mut start) = (source::open(&args.file)?, Vec::new());
    let started = input.by_ref().take(START_BYTES).read_to_end(&mut start);
    started.map_err(|error| Failure::about(source::name(&args.file), error))?;
    let is_certificate = check::is_certificate(&args.file, &start);
    let input = Cursor::new(start).chain(input);
    if is_certificate {
        return proof::run(args, input, picture);
    }

    let mut levels = Levels::of(&args.file, Box::new(input), &args.read);
    let entry = match (&args.read.level, &args.solution, &args.from) {
        (_, Some(_), _) => levels.only("--solution")?,
        (_, _, Some(_)) => levels.only("--from")?,
        (Some(selection), ..) if !selection.is_single() => {
            let mut entries = sheet::gather(&mut levels)?;
            if entries.len() > 1 {
                return sheet::run(args, &levels.name, entries, picture);
            }
            entries.remove(0)
        }
        _ => levels.next().expect("a file gives a level or an error")?,
    };
    level::run(args, &levels.name, entry, picture)
}
