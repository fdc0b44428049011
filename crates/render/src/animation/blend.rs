//! Painting samples at any scale: each pixel gets the mean colour of what it covers.

use super::edges::Edges;
use crate::palette::{Color, Palette};
use crate::sheet::Raster;
use crate::tiling::Tiling;

/// Red, green and blue, and a fourth number that makes it a vector register.
type Mean = [f32; 4];

fn add(sum: &mut Mean, color: Mean, weight: f32) {
    *sum = std::array::from_fn(|i| sum[i] + color[i] * weight);
}

fn mix(from: Mean, to: Mean, share: f32) -> Mean {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
}

/// The share of a pixel that a line one pixel wide covers, whose middle is so far from the pixel's.
fn line_cover(distance: f64) -> f32 {
    (1.0 - distance.abs()).max(0.0) as f32
}

/// The samples under a stretch of `length` samples from `start`, and the share of it that each has.
fn covered(start: f64, length: f64) -> impl Iterator<Item = (usize, f32)> {
    let (end, density) = (start + length, 1.0 / length);
    (start as i32..end as i32 + 1).map(move |sample| {
        let overlap = end.min(f64::from(sample + 1)) - start.max(sample.into());
        (sample as usize, (overlap * density) as f32)
    })
}

/// Samples of one size, and their part in a frame.
pub(super) struct Layer {
    raster: Raster,
    colors: Box<[Mean; 256]>,
    tiling: Tiling,
    /// Pixels to a unit of the tiling.
    scale: f64,
    weight: f32,
    /// The last row of samples that was stretched to the frame's width, with its number.
    stretched: (Option<usize>, Vec<Mean>),
}

impl Layer {
    pub(super) fn new(raster: Raster, palette: &Palette, tiling: Tiling, scale: f64, weight: f32) -> Self {
        let mut colors = Box::new([Mean::default(); 256]);
        for (mean, &[red, green, blue]) in colors.iter_mut().zip(&palette.colors) {
            *mean = [red, green, blue, 0].map(f32::from);
        }
        Self { raster, colors, tiling, scale, weight, stretched: (None, Vec::new()) }
    }

    fn samples(&self, row: usize) -> &[u8] {
        &self.raster.cells[row * self.raster.columns..][..self.raster.columns]
    }

    fn color(&self, index: u8) -> Mean {
        self.colors[usize::from(index)]
    }

    fn stretch(&mut self, row: usize, width: usize) {
        let sample_width = self.tiling.position((1.0, 0.0)).0;
        let left = (self.raster.origin.0 - self.tiling.position((0.0, row as f64)).0) / sample_width + 0.5;
        let step = 1.0 / (self.scale * sample_width);
        let mut means = std::mem::take(&mut self.stretched.1);
        let samples = self.samples(row);
        means.clear();
        means.extend((0..width as i32).map(|x| {
            let start = left + step * f64::from(x);
            let under = &samples[start as i32 as usize..=(start + step) as i32 as usize];
            if under.iter().all(|&sample| sample == under[0]) {
                return self.color(under[0]);
            }
            let mut mean = Mean::default();
            covered(start, step)
                .for_each(|(column, share)| add(&mut mean, self.color(samples[column]), share));
            mean
        }));
        self.stretched = (Some(row), means);
    }

    /// Adds its part to a row of pixels, with each sample as a rectangle.
    fn add_blocks(&mut self, y: usize, sums: &mut [Mean]) {
        let rows = |units: f64| self.tiling.place((0.0, units)).1;
        let (top, step) = (rows(self.raster.origin.1) + 0.5, rows(1.0 / self.scale));
        for (row, share) in covered(top + step * y as f64, step) {
            if self.stretched.0 != Some(row) {
                self.stretch(row, sums.len());
            }
            sums.iter_mut()
                .zip(&self.stretched.1)
                .for_each(|(sum, &mean)| add(sum, mean, share * self.weight));
        }
    }

    /// For a pixel along one axis of square cells: the cell that it is in, and how much of it a grid line covers.
    fn crossing(&self, origin: f64, pixel: usize) -> (usize, f32) {
        let place = origin + 0.5 + (pixel as f64 + 0.5) / self.scale;
        (place as usize, line_cover((place - place.round()) * self.scale))
    }

    /// Draws the lines between square cells over a row of pixels, given the crossing of each column.
    fn draw_lines(&self, y: usize, columns: &[(usize, f32)], opacity: f32, means: &mut [Mean]) {
        let (row, across) = self.crossing(self.raster.origin.1, y);
        let samples = self.samples(row);
        for (mean, &(column, down)) in means.iter_mut().zip(columns) {
            if samples[column] != Palette::OUTSIDE {
                *mean = mix(*mean, self.color(Palette::GRID), (across + down - across * down) * opacity);
            }
        }
    }

    /// Paints a row of pixels with each cell in its true shape, and the lines between them.
    fn paint_polygons(&self, y: usize, edges: &Edges, opacity: f32, means: &mut [Mean]) {
        let (origin, step) = (self.raster.origin, 1.0 / self.scale);
        for (x, mean) in (0..).zip(means) {
            let at = (origin.0 + (f64::from(x) + 0.5) * step, origin.1 + (y as f64 + 0.5) * step);
            let (cells, depth) = edges.nearest(at);
            let [own, other] = cells.map(|(column, row)| self.samples(row)[column]);
            let depth = depth * self.scale;
            *mean = mix(self.color(other), self.color(own), (depth + 0.5).clamp(0.0, 1.0) as f32);
            if own != Palette::OUTSIDE || other != Palette::OUTSIDE {
                *mean = mix(*mean, self.color(Palette::GRID), line_cover(depth) * opacity);
            }
        }
    }
}

/// Paints a frame. The first layer's cells are polygons if there are `edges`, and have grid lines of some opacity.
pub(super) fn blend(
    layers: &mut [Layer],
    edges: Option<&Edges>,
    opacity: f32,
    width: usize,
    pixels: &mut [Color],
) {
    let has_lines = opacity > 0.0 && layers[0].tiling.is_square();
    let columns: Vec<_> = (0..width).map(|x| layers[0].crossing(layers[0].raster.origin.0, x)).collect();
    let mut means = vec![Mean::default(); width];
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        if let Some(edges) = edges {
            layers[0].paint_polygons(y, edges, opacity, &mut means);
        } else {
            means.fill(Mean::default());
            layers.iter_mut().for_each(|layer| layer.add_blocks(y, &mut means));
        }
        if has_lines {
            layers[0].draw_lines(y, &columns, opacity, &mut means);
        }
        for (pixel, mean) in row.iter_mut().zip(&means) {
            // Adding 2^23 leaves the nearest whole number in the lowest bits, several times as quickly as a cast.
            *pixel = std::array::from_fn(|i| (mean[i] + 8_388_608.0).to_bits() as u8);
        }
    }
}
