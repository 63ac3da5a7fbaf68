//! A scene as pixels, and as PNG.

use std::io::{self, Write};
use std::ops::Range;

use minpush::picture::art::{Colour, LIGHT, PAPER, Shape, Sprite, TILE};
use minpush::picture::scene::{Item, Page, Scene};
use zeno::{Cap, Join, Mask, Placement, Stroke, Transform};

pub type Pixel = [u8; 3];

/// A sheet with a very wide board and a very tall one would take more memory than any machine has.
const MAX_PIXELS: usize = 1 << 28;

/// How much of each pixel a shape covers.
struct Stencil {
    coverage: Vec<u8>,
    placement: Placement,
    colour: Colour,
}

impl Stencil {
    fn new(shape: &Shape, scale: f32) -> Self {
        let mut mask = Mask::new(shape.path.as_str());
        mask.transform(Some(Transform::scale(scale, scale)));
        if shape.stroke > 0.0 {
            mask.style(*Stroke::new(shape.stroke).cap(Cap::Round).join(Join::Round));
        }
        let (coverage, placement) = mask.render();
        Self { coverage, placement, colour: shape.colour }
    }

    fn print(&self, pixels: &mut [Pixel], width: usize, (x, y): (usize, usize)) {
        let Placement { left, top, width: span, .. } = self.placement;
        let (left, top) = (x.wrapping_add_signed(left as isize), y.wrapping_add_signed(top as isize));
        for (row, line) in self.coverage.chunks(span.max(1) as usize).enumerate() {
            let start = top.wrapping_add(row).saturating_mul(width).saturating_add(left);
            for (pixel, &cover) in pixels.get_mut(start..).unwrap_or_default().iter_mut().zip(line) {
                let cover = u16::from(cover);
                for (old, new) in pixel.iter_mut().zip(self.colour.channels()) {
                    *old = ((u16::from(*old) * (255 - cover) + u16::from(new) * cover + 127) / 255) as u8;
                }
            }
        }
    }
}

pub struct Canvas {
    pub pixels: Vec<Pixel>,
    width: usize,
    sprites: [Vec<Stencil>; Sprite::ALL.len()],
}

impl Canvas {
    pub fn new(page: &Page) -> Self {
        let stencil = |shape: &Shape| Stencil::new(shape, page.tile as f32 / TILE);
        let sprites = Sprite::ALL.map(|sprite| sprite.shapes(&LIGHT).iter().map(stencil).collect());
        Self { pixels: vec![PAPER.channels(); page.width * page.height], width: page.width, sprites }
    }

    pub fn draw(&mut self, item: &Item) {
        let mut print = |stencil: &Stencil, corner| stencil.print(&mut self.pixels, self.width, corner);
        match item {
            Item::Sprite(sprite, corner) => {
                self.sprites[*sprite as usize].iter().for_each(|each| print(each, *corner))
            }
            Item::Shape(shape) => print(&Stencil::new(shape, 1.0), (0, 0)),
            Item::Text(text) => print(&Stencil::new(&text.outline(), 1.0), (0, 0)),
        }
    }

    pub fn erase(&mut self, rows: Range<usize>) {
        self.pixels[rows.start * self.width..rows.end * self.width].fill(PAPER.channels());
    }
}

pub fn write_png(scene: &Scene, out: impl Write) -> io::Result<()> {
    if scene.page.width.saturating_mul(scene.page.height) > MAX_PIXELS {
        return Err(io::Error::other(format!("the picture is past the limit of {MAX_PIXELS} pixels")));
    }
    let mut canvas = Canvas::new(&scene.page);
    scene.items.iter().for_each(|item| canvas.draw(item));
    let mut encoder = png::Encoder::new(out, scene.page.width as u32, scene.page.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_itxt_chunk("Title".to_owned(), scene.title.clone())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}
