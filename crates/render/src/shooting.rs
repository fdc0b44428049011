//! Running the pattern from frame to frame, and giving each cell in view its colour.

use std::collections::VecDeque;

use lifeworks_engine::{Control, Universe};
use lifeworks_pattern::raster::{Window, sample};
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Parts;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::lives::{OLDEST, ages, fates};
use crate::palette::{Ink, Palette};
use crate::picture::{Coloring, Picture, PictureFormat};
use crate::script::Script;
use crate::sheet::Shot;
use crate::studio::PictureError;
use crate::svg::svg_bytes;

/// Gives each frame with its generation.
pub(crate) struct Shooting<'a> {
    script: &'a Script,
    camera: &'a Camera,
    control: &'a Control,
    coloring: Coloring,
    pub(crate) palette: Palette,
    universe: Universe,
    frame: u32,
    /// The generations just before the universe's, the latest first, as far as they can be in view.
    past: VecDeque<Pattern>,
}

/// About the most that making a frame takes, apart from the engine.
fn bytes(script: &Script, camera: &Camera, coloring: Coloring, format: PictureFormat) -> u64 {
    let (columns, rows) = camera.view(script, &BigUint::ZERO).0.size;
    let bytes_per_sample = match coloring {
        Coloring::State => 1,
        // Two generations are sampled, and compared.
        Coloring::Fate => 3,
        // So are two at a time here, of earlier ones that take half a byte a cell each.
        Coloring::Age => 2 + u64::from(OLDEST) / 2,
    };
    let samples = columns as u64 * rows as u64;
    let drawing = if format == PictureFormat::Svg {
        svg_bytes(&camera.sheet, samples)
    } else {
        Canvas::bytes(&camera.sheet)
    };
    samples * bytes_per_sample + drawing
}

impl<'a> Shooting<'a> {
    pub(crate) fn new(
        picture: &Picture,
        script: &'a Script,
        camera: &'a Camera,
        format: PictureFormat,
        control: &'a Control,
    ) -> Result<Self, PictureError> {
        let (coloring, ink) = match picture.coloring {
            _ if camera.shift > 0 => (Coloring::State, Ink::Shades),
            Coloring::State => (Coloring::State, Ink::States(script.studio.document.rule())),
            Coloring::Age => (Coloring::Age, Ink::Ages(OLDEST)),
            Coloring::Fate => (Coloring::Fate, Ink::Fates),
        };
        let universe =
            script.studio.universe_beside("the picture", bytes(script, camera, coloring, format))?;
        let palette = Palette::new(picture.theme, ink);
        Ok(Self { script, camera, control, coloring, palette, universe, frame: 0, past: VecDeque::new() })
    }

    fn advance_to(&mut self, generation: &BigUint, window: &Window) -> Result<(), PictureError> {
        let ahead = generation - self.universe.generation();
        let remembered =
            if self.coloring == Coloring::Age { ahead.clone().min(OLDEST.into()) } else { BigUint::ZERO };
        self.universe.advance_with(ahead - &remembered, self.control)?;
        // The camera cannot outrun the pattern.
        let slack = u32::from(OLDEST) * Parts::of(self.universe.rule()).law.reach() + 2;
        let (width, height) = (window.size.0 as u32 + 2 * slack, window.size.1 as u32 + 2 * slack);
        let area = Bounds::new(&window.corner.0 - slack, &window.corner.1 - slack, width, height);
        for _ in 0..remembered.to_u8().unwrap_or(0) {
            self.past.truncate(usize::from(OLDEST) - 2);
            self.past.push_front(self.universe.pattern().cropped(&area));
            self.universe.advance_with(1u8, self.control)?;
        }
        Ok(())
    }

    fn values(&mut self, window: &Window) -> Result<Vec<u8>, PictureError> {
        let now = self.universe.pattern();
        Ok(match self.coloring {
            Coloring::State => sample(&now, window),
            Coloring::Age => ages(self.universe.rule(), &now, &self.past, window),
            Coloring::Fate => {
                self.universe.advance_with(1u8, self.control)?;
                fates(self.universe.rule(), &now, &self.universe.pattern(), window)
            }
        })
    }

    fn shoot(&mut self, time: &BigUint) -> Result<(Shot, BigUint), PictureError> {
        let generation = self.script.studio.document.generation() + &self.script.lead + time;
        let (window, origin) = self.camera.view(self.script, time);
        self.advance_to(&generation, &window)?;
        let mut cells = self.values(&window)?;
        let indices: Vec<u8> = (0..=u8::MAX).map(|value| self.palette.index(value)).collect();
        cells.iter_mut().for_each(|cell| *cell = indices[usize::from(*cell)]);

        let grid = Parts::of(self.universe.rule()).grid;
        let (columns, rows) = window.within(grid.corner(), (grid.width, grid.height));
        for (y, row) in cells.chunks_mut(window.size.0).enumerate().filter(|_| grid.is_bounded()) {
            let outside =
                row.iter_mut().enumerate().filter(|(x, _)| !rows.contains(&y) || !columns.contains(x));
            outside.filter(|(_, cell)| **cell == indices[0]).for_each(|(_, cell)| *cell = Palette::OUTSIDE);
        }
        Ok((Shot { cells, columns: window.size.0, origin }, generation))
    }
}

impl Iterator for Shooting<'_> {
    type Item = Result<(Shot, BigUint), PictureError>;

    fn next(&mut self) -> Option<Self::Item> {
        let time = (self.frame < self.script.frames).then(|| self.script.time(self.frame))?;
        self.frame += 1;
        Some(self.shoot(&time))
    }
}
