//! Painting panels into pixels.

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont, point};

use crate::palette::Palette;
use crate::sheet::{Raster, SWATCH, Sheet, TEXT_SIZE};

/// A palette index for each pixel.
pub struct Canvas {
    sheet: Sheet,
    pub(crate) size: (u32, u32),
    pub(crate) pixels: Vec<u8>,
    /// For a panel and one more row and column, the cell that each pixel lies in.
    owners: Vec<u32>,
}

impl Canvas {
    /// About the most memory that one takes: its pixels, the same once encoded, and the owners of a panel's.
    pub fn bytes(sheet: &Sheet) -> u64 {
        let ((width, height), panel) = (sheet.size(), u64::from(sheet.panel.0) * u64::from(sheet.panel.1));
        width * height * 3 / 2 + panel * size_of::<u32>() as u64
    }

    /// A blank one. The sheet's size must have been checked.
    pub fn new(sheet: Sheet) -> Self {
        let (width, height) = sheet.size();
        Self {
            sheet,
            size: (width as u32, height as u32),
            pixels: vec![Palette::PAPER; (width * height) as usize],
            owners: Vec::new(),
        }
    }

    /// Paints a panel over whatever it showed.
    pub fn paint(&mut self, number: u32, raster: &Raster) {
        let (width, height) = (self.sheet.panel.0 as usize, self.sheet.panel.1 as usize);
        self.owners.resize((width + 1) * (height + 1), 0);
        self.find_nearest(raster, width + 1);
        if self.sheet.draws_polygons() {
            self.find_polygons(raster, width + 1, height + 1);
        }
        let (left, top) = self.sheet.corner(number);
        let rows = self.pixels.chunks_mut(self.size.0 as usize).skip(top as usize);
        for (pixels, (above, owners)) in
            rows.zip(self.owners.chunks(width + 1).zip(self.owners.chunks(width + 1).skip(1)))
        {
            for (x, pixel) in pixels[left as usize..][..width].iter_mut().enumerate() {
                let (own, color) = (owners[x + 1], |owner: u32| raster.cells[owner as usize]);
                let is_on_grid = |other: u32| {
                    other != own && (color(own) != Palette::OUTSIDE || color(other) != Palette::OUTSIDE)
                };
                *pixel = if self.sheet.grid && (is_on_grid(owners[x]) || is_on_grid(above[x + 1])) {
                    Palette::GRID
                } else {
                    color(own)
                };
            }
        }
    }

    /// Gives each pixel to the cell whose place is nearest, which is exact for squares.
    fn find_nearest(&mut self, raster: &Raster, width: usize) {
        let (sheet, rows) = (self.sheet, raster.cells.len() / raster.columns);
        let at = |pixel: usize| (pixel as f64 - 0.5) / f64::from(sheet.cell);
        let step = sheet.tiling.place((1.0 / f64::from(sheet.cell), 0.0)).0;
        for (y, owners) in self.owners.chunks_mut(width).enumerate() {
            let (column, row) = sheet.tiling.place((raster.origin.0 + at(0), raster.origin.1 + at(y)));
            let first = ((row + 0.5) as usize).min(rows - 1) * raster.columns;
            for (x, owner) in owners.iter_mut().enumerate() {
                *owner = (first + ((column + 0.5 + step * x as f64) as usize).min(raster.columns - 1)) as u32;
            }
        }
    }

    /// Gives each pixel to the polygon that its middle lies in.
    fn find_polygons(&mut self, raster: &Raster, width: usize, height: usize) {
        let shapes = self.sheet.shapes();
        for (number, (x, y, _)) in raster.cells().enumerate() {
            let outline = self.sheet.outline(raster, (x, y), &shapes[y as usize % 2][x as usize % 2]);
            let span = |(low, high): (f64, f64), most: usize| {
                (low + 0.5).ceil() as usize..((high + 0.5).ceil() as usize).min(most)
            };
            let widen = |(low, high): (f64, f64), at: f64| (low.min(at), high.max(at));
            for row in span(outline.clone().map(|corner| corner.1).fold((f64::MAX, f64::MIN), widen), height)
            {
                let level = row as f64 - 0.5;
                let edges = outline
                    .clone()
                    .zip(outline.clone().cycle().skip(1))
                    .filter(|(a, b)| (a.1 <= level) != (b.1 <= level));
                let crossings = edges.map(|(a, b)| a.0 + (b.0 - a.0) * (level - a.1) / (b.1 - a.1));
                let columns = span(crossings.fold((f64::MAX, f64::MIN), widen), width);
                self.owners[row * width..]
                    .get_mut(columns)
                    .into_iter()
                    .for_each(|owners| owners.fill(number as u32));
            }
        }
    }

    /// Writes a line of text under a panel of a strip.
    pub fn caption(&mut self, number: u32, text: &str) {
        self.letter(text, self.sheet.caption_at(number), 0.5);
    }

    /// Draws the legend, if the sheet has one.
    pub fn legend(&mut self, palette: &Palette) {
        let sheet = self.sheet;
        for key in sheet.keys() {
            let rows = self.pixels.chunks_mut(self.size.0 as usize).skip(key.swatch.1 as usize);
            for row in rows.take(SWATCH as usize) {
                row[key.swatch.0 as usize..][..SWATCH as usize].fill(palette.index(key.value));
            }
            self.letter(key.words, key.words_at, 0.0);
        }
    }

    /// Writes on a baseline, with `share_before` of the text's width to the left of `anchor`.
    fn letter(&mut self, text: &str, (anchor, baseline): (u32, u32), share_before: f32) {
        let font = FontRef::try_from_slice(font_file()).expect("the font is built in");
        let font = font.as_scaled(TEXT_SIZE * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
        let width: f32 = text.chars().map(|c| font.h_advance(glyph_of(font.font, c))).sum();
        let mut left = anchor as f32 - width * share_before;
        for mut glyph in text.chars().map(|c| glyph_of(font.font, c).with_scale(font.scale)) {
            glyph.position = point(left, baseline as f32);
            left += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y));
                let shade = (coverage.min(1.0) * f32::from(Palette::TEXT_SHADES)).round() as u8;
                if shade > 0 && (0..self.size.0.into()).contains(&x) && (0..self.size.1.into()).contains(&y) {
                    self.pixels[(y * i64::from(self.size.0) + x) as usize] = Palette::TEXT + shade - 1;
                }
            });
        }
    }
}

fn font_file() -> &'static [u8] {
    #[cfg(feature = "ascii-font")]
    return include_bytes!(concat!(env!("OUT_DIR"), "/ascii.ttf"));
    #[cfg(not(feature = "ascii-font"))]
    dejavu::sans::regular()
}

fn glyph_of(font: &FontRef, letter: char) -> GlyphId {
    if !cfg!(feature = "ascii-font") {
        return font.glyph_id(letter);
    }
    // The cut font has no map of letters. Its glyphs are in their order, after the one for a missing letter.
    GlyphId((' '..='~').position(|known| known == letter).map_or(0, |place| place as u16 + 1))
}
