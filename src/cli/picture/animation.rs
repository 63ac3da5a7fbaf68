//! A solution as an animated GIF.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use minpush::picture::art::{ALERT, MUTED, Sprite};
use minpush::picture::attempt::Attempt;
use minpush::picture::diagram;
use minpush::picture::ground::{Ground, offset, piece};
use minpush::picture::scene::{CAPTION_HEIGHT, Item, Layout, Page};
use minpush::picture::words::caption;
use minpush::{Cell, Position};

use super::raster::{Canvas, Pixel};
use crate::terminal::counted;

const MAX_TILE: usize = 44;
const MAX_SIDE: usize = 900;
/// A longer solution plays several moves a frame.
const MAX_FRAMES: u64 = 2000;
/// Up to this many moves, the pieces slide from cell to cell.
const MAX_SLIDING_MOVES: u64 = 300;
const SLIDE_FRAMES: usize = 3;
/// Delays, in hundredths of a second.
const MOVE_DELAY: u16 = 12;
const REST_DELAY: u16 = 150;
/// The palette's last entry, for a pixel that stays as it was.
const UNCHANGED: u8 = 255;

pub fn write(ground: &Ground, title: &str, attempt: Option<&Attempt>, out: impl Write) -> io::Result<()> {
    let level = ground.level;
    let layout = Layout::new(level, title, 1, MAX_TILE, MAX_SIDE);
    let mut position = Position::new(level.clone());
    let mut canvas = Canvas::new(&layout.page);
    let still = [layout.page.title(title), layout.caption(0, caption(level, attempt), MUTED)];
    still.into_iter().chain(layout.board(0, ground, &position)).for_each(|item| canvas.draw(&item));
    let mut film = Film::new(&layout.page, &canvas, out)?;
    film.shoot(&canvas, REST_DELAY)?;

    let (moves, pushes) = attempt.map_or((0, 0), |attempt| (attempt.moves(), attempt.pushes()));
    let failed = attempt.filter(|attempt| attempt.fault.is_some());
    let stride = moves.div_ceil(MAX_FRAMES);
    let slide_frames = if moves <= MAX_SLIDING_MOVES { SLIDE_FRAMES } else { 1 };
    let caption_rows = layout.caption_top(0)..layout.caption_top(0) + CAPTION_HEIGHT * 3 / 2;
    let mut touched = BTreeSet::new();
    for direction in attempt.into_iter().flat_map(Attempt::directions) {
        touched.insert(position.player());
        let pushed = position.step(direction).expect("the moves are legal").pushed;
        touched.insert(position.player());
        touched.extend(position.player().step(direction).filter(|_| pushed));
        let is_last = position.moves() == moves;
        if !position.moves().is_multiple_of(stride) && !is_last {
            continue;
        }
        canvas.erase(caption_rows.clone());
        canvas.draw(&layout.caption(
            0,
            format!("{} of {}", position.pushes(), counted(pushes, "push")),
            MUTED,
        ));
        for frames_left in (0..slide_frames).rev() {
            let lag = (layout.page.tile * frames_left / slide_frames) as f32;
            let lagging = |cell: Cell| {
                let ((x, y), (right, down)) = (layout.corner(0, cell), offset(direction));
                ((x as f32 - right * lag) as usize, (y as f32 - down * lag) as usize)
            };
            for &cell in &touched {
                let corner = layout.corner(0, cell);
                ground.sprites(cell).iter().for_each(|&sprite| canvas.draw(&Item::Sprite(sprite, corner)));
            }
            let pieces =
                touched.iter().filter_map(|&cell| Some(Item::Sprite(piece(&position, cell)?, lagging(cell))));
            pieces.for_each(|item| canvas.draw(&item));
            let rests = is_last && frames_left == 0 && failed.is_none();
            film.shoot(&canvas, if rests { REST_DELAY } else { MOVE_DELAY / slide_frames as u16 })?;
        }
        touched.clear();
    }
    if let Some(attempt) = failed {
        canvas.erase(caption_rows);
        diagram::fault(&layout, 0, ground, attempt).iter().for_each(|item| canvas.draw(item));
        film.shoot(&canvas, 2 * REST_DELAY)?;
    }
    film.encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// Writes frames that hold only what changed, in one palette.
struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Vec<Pixel>,
    nearest: HashMap<Pixel, u8>,
    width: usize,
    /// Empty before the first frame.
    shown: Vec<Pixel>,
}

impl<W: Write> Film<W> {
    fn new(page: &Page, first: &Canvas, out: W) -> io::Result<Self> {
        let side =
            |pixels| u16::try_from(pixels).map_err(|_| io::Error::other("the level is too large for a GIF"));
        let palette = palette(page, first);
        let entries = [palette.as_flattened(), &[0; 3 * 256][3 * palette.len()..]].concat();
        let encoder = gif::Encoder::new(out, side(page.width)?, side(page.height)?, &entries);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), width: page.width, shown: Vec::new() })
    }

    fn shoot(&mut self, canvas: &Canvas, delay: u16) -> io::Result<()> {
        let width = self.width;
        let rows = canvas.pixels.chunks(width).enumerate();
        let changed_rows: Vec<usize> = rows
            .filter(|&(row, line)| self.shown.get(row * width..(row + 1) * width) != Some(line))
            .map(|(row, _)| row)
            .collect();
        let (top, bottom) = (*changed_rows.first().unwrap_or(&0), *changed_rows.last().unwrap_or(&0));
        let mut indices = vec![UNCHANGED; (bottom + 1 - top) * width];
        for index in changed_rows.into_iter().flat_map(|row| row * width..(row + 1) * width) {
            let pixel = canvas.pixels[index];
            if self.shown.get(index) != Some(&pixel) {
                let entry = self.nearest.entry(pixel).or_insert_with(|| nearest(&self.palette, pixel));
                indices[index - top * width] = *entry;
            }
        }
        self.shown.clone_from(&canvas.pixels);
        let mut frame = gif::Frame::from_indexed_pixels(
            width as u16,
            (bottom + 1 - top) as u16,
            indices,
            Some(UNCHANGED),
        );
        (frame.top, frame.delay, frame.dispose) = (top as u16, delay, gif::DisposalMethod::Keep);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

/// The commonest colours of the first frame and of every sprite. The art is flat, so the rest are edges.
fn palette(page: &Page, first: &Canvas) -> Vec<Pixel> {
    let mut uses: HashMap<Pixel, usize> = HashMap::new();
    first.pixels.iter().for_each(|&pixel| *uses.entry(pixel).or_default() += 1);
    let mut sample = Canvas::new(page);
    // A fault's mark comes only in the last frame.
    uses.insert(ALERT.channels(), usize::MAX);
    for sprite in Sprite::ALL {
        [Sprite::Floor, sprite].into_iter().for_each(|layer| sample.draw(&Item::Sprite(layer, (0, 0))));
        let tile = sample.pixels.chunks(page.width).take(page.tile).flat_map(|row| &row[..page.tile]);
        tile.for_each(|&pixel| *uses.entry(pixel).or_default() += 1);
    }
    let mut colours: Vec<Pixel> = uses.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(uses[colour]), *colour));
    colours.truncate(UNCHANGED.into());
    colours
}

fn nearest(palette: &[Pixel], pixel: Pixel) -> u8 {
    let distance =
        |entry: Pixel| entry.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or(0) as u8
}
