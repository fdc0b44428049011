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
use crate::context::PictureError;
use crate::lives::{OLDEST, ages, fates};
use crate::palette::{Ink, Palette};
use crate::picture::{Coloring, Picture, PictureFormat};
use crate::schedule::FrameSchedule;
use crate::sheet::Raster;
use crate::svg::svg_bytes;

/// Gives each frame with its generation.
pub(crate) struct Renderer<'a> {
    schedule: &'a FrameSchedule,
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
fn bytes(schedule: &FrameSchedule, camera: &Camera, coloring: Coloring, format: PictureFormat) -> u64 {
    let (columns, rows) = camera.view(schedule, &BigUint::ZERO).0.size;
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

impl<'a> Renderer<'a> {
    pub(crate) fn new(
        picture: &Picture,
        schedule: &'a FrameSchedule,
        camera: &'a Camera,
        format: PictureFormat,
        control: &'a Control,
    ) -> Result<Self, PictureError> {
        let (coloring, ink) = match picture.coloring {
            _ if camera.shift > 0 => (Coloring::State, Ink::Shades),
            Coloring::State => (Coloring::State, Ink::States(schedule.context.document.rule())),
            Coloring::Age => (Coloring::Age, Ink::Ages(OLDEST)),
            Coloring::Fate => (Coloring::Fate, Ink::Fates),
        };
        let universe =
            schedule.context.universe_beside("the picture", bytes(schedule, camera, coloring, format))?;
        let palette = Palette::new(picture.theme, ink);
        Ok(Self { schedule, camera, control, coloring, palette, universe, frame: 0, past: VecDeque::new() })
    }

    fn advance_to(&mut self, generation: &BigUint, window: &Window) -> Result<(), PictureError> {
        let ahead = generation - self.universe.generation();
        let remembered =
            if self.coloring == Coloring::Age { ahead.clone().min(OLDEST.into()) } else { BigUint::ZERO };
        self.universe.advance_with(ahead - &remembered, self.control)?;
        // The camera cannot outrun the pattern.
        let slack = u32::from(OLDEST) * Parts::of(self.universe.rule()).transition.reach() + 2;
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

    fn render(&mut self, time: &BigUint) -> Result<(Raster, BigUint), PictureError> {
        let generation = self.schedule.context.document.generation() + &self.schedule.lead + time;
        let (window, origin) = self.camera.view(self.schedule, time);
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
        Ok((Raster { cells, columns: window.size.0, origin }, generation))
    }
}

impl Iterator for Renderer<'_> {
    type Item = Result<(Raster, BigUint), PictureError>;

    fn next(&mut self) -> Option<Self::Item> {
        let time = (self.frame < self.schedule.frames).then(|| self.schedule.time(self.frame))?;
        self.frame += 1;
        Some(self.render(&time))
    }
}
