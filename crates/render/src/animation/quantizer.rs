//! Blended colours as indices into one palette, which is the same in every frame so that nothing flickers.

use crate::palette::{Color, Palette, mix};

/// Colours that agree in this many leading bits of red, green and blue get the same index.
const BITS: u32 = 6;
/// The colours on the way from the paper to the grid, to what is outside it, and to full density.
const RAMPS: [(u8, usize); 3] = [(Palette::GRID, 6), (Palette::OUTSIDE, 4), (Palette::FULL, 24)];

pub(super) struct Quantizer {
    pub(super) colors: Vec<Color>,
    /// The index for each key that has been seen.
    known: Vec<Option<u8>>,
}

fn key(color: Color) -> usize {
    color.iter().fold(0, |key, &part| key << BITS | usize::from(part >> (8 - BITS)))
}

impl Quantizer {
    /// For the palette's colours, and blends of each with the paper.
    pub(super) fn new(palette: &Palette) -> Self {
        let paper = palette.colors[usize::from(Palette::PAPER)];
        let fixed = RAMPS.map(|(index, steps)| (palette.colors[usize::from(index)], steps));
        let (room, inks) =
            (255 - RAMPS.iter().map(|ramp| ramp.1).sum::<usize>(), &palette.colors[Palette::CELLS..]);
        let steps = (room / inks.len()).clamp(1, RAMPS[2].1);
        let kept = inks.len().min(room);
        let inks = (0..kept).map(|number| (inks[number * inks.len() / kept], steps));
        let ramps: Vec<(Color, usize)> = fixed.into_iter().chain(inks).collect();
        // Unblended colours come first, and so keep their keys to themselves.
        let ends = [paper].into_iter().chain(ramps.iter().map(|ramp| ramp.0));
        let between = ramps.iter().flat_map(|&(ink, steps)| {
            (1..steps).map(move |step| mix(paper, ink, step as f64 / steps as f64))
        });
        let (mut colors, mut known) = (Vec::new(), vec![None; 1 << (3 * BITS)]);
        for color in ends.chain(between) {
            known[key(color)].get_or_insert_with(|| {
                colors.push(color);
                (colors.len() - 1) as u8
            });
        }
        Self { colors, known }
    }

    pub(super) fn indices(&mut self, pixels: &[Color]) -> Vec<u8> {
        let nearest = |color: Color| {
            let middle = color.map(|part| part >> (8 - BITS) << (8 - BITS) | 1 << (7 - BITS));
            let distance =
                |other: &Color| (0..3).map(|i| u32::from(middle[i].abs_diff(other[i])).pow(2)).sum::<u32>();
            (0..=u8::MAX)
                .zip(&self.colors)
                .min_by_key(|(_, other)| distance(other))
                .map_or(0, |found| found.0)
        };
        pixels.iter().map(|&color| *self.known[key(color)].get_or_insert_with(|| nearest(color))).collect()
    }
}
