//! Running the pattern from frame to frame, and giving each cell in view its colour.

use std::collections::VecDeque;

use lifeworks_engine::{Control, Universe, check};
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
use crate::tiling::Point;

pub(crate) struct Renderer<'a> {
    schedule: &'a FrameSchedule,
    control: &'a Control,
    coloring: Coloring,
    pub(crate) palette: Palette,
    universe: Universe,
    /// The generation that is shown, and its cells. For fates, the universe is one further on.
    shown: Option<BigUint>,
    now: Pattern,
    /// The generations just before that, the latest first, as far as they can be in view.
    past: VecDeque<Pattern>,
}

pub(crate) fn bytes_per_sample(coloring: Coloring) -> u64 {
    match coloring {
        Coloring::State => 1,
        // Two generations are sampled, and compared.
        Coloring::Fate => 3,
        // So are two at a time here, of earlier ones that take half a byte a cell each.
        Coloring::Age => 2 + u64::from(OLDEST) / 2,
    }
}

impl<'a> Renderer<'a> {
    /// `bytes` is about the most that making a frame takes, apart from the engine.
    pub(crate) fn new(
        picture: &Picture,
        schedule: &'a FrameSchedule,
        is_shaded: bool,
        bytes: u64,
        control: &'a Control,
    ) -> Result<Self, PictureError> {
        let (coloring, ink) = match picture.coloring {
            _ if is_shaded => (Coloring::State, Ink::Shades),
            Coloring::State => (Coloring::State, Ink::States(schedule.context.document.rule())),
            Coloring::Age => (Coloring::Age, Ink::Ages(OLDEST)),
            Coloring::Fate => (Coloring::Fate, Ink::Fates),
        };
        Ok(Self {
            schedule,
            control,
            coloring,
            palette: Palette::new(picture.theme, ink),
            universe: schedule.context.universe_beside("the picture", bytes)?,
            shown: None,
            now: Pattern::default(),
            past: VecDeque::new(),
        })
    }

    pub(crate) fn for_camera(
        picture: &Picture,
        schedule: &'a FrameSchedule,
        camera: &Camera,
        format: PictureFormat,
        control: &'a Control,
    ) -> Result<Self, PictureError> {
        let (columns, rows) = camera.view(schedule, &BigUint::ZERO).0.size;
        let (samples, is_shaded) = (columns as u64 * rows as u64, camera.shift > 0);
        let sampling = samples * if is_shaded { 1 } else { bytes_per_sample(picture.coloring) };
        let drawing = if format == PictureFormat::Svg {
            svg_bytes(&camera.sheet, samples)
        } else {
            Canvas::bytes(&camera.sheet)
        };
        Self::new(picture, schedule, is_shaded, sampling + drawing, control)
    }

    /// Runs on to a frame. A steady camera gives its window, far from which no ages are needed.
    pub(crate) fn advance_to(&mut self, frame: u32, window: Option<&Window>) -> Result<(), PictureError> {
        let generation = self.schedule.generation(frame);
        if self.shown.as_ref() == Some(&generation) {
            return Ok(check(self.control)?);
        }
        self.now = Pattern::default();
        let ahead = &generation - self.universe.generation();
        let remembered =
            if self.coloring == Coloring::Age { ahead.clone().min(OLDEST.into()) } else { BigUint::ZERO };
        self.universe.advance_with(ahead - &remembered, self.control)?;
        // That camera cannot outrun the pattern.
        let slack = u32::from(OLDEST) * Parts::of(self.universe.rule()).transition.reach() + 2;
        let area = window.map(|Window { corner, size, .. }| {
            let (width, height) = (size.0 as u32 + 2 * slack, size.1 as u32 + 2 * slack);
            Bounds::new(&corner.0 - slack, &corner.1 - slack, width, height)
        });
        for _ in 0..remembered.to_u8().unwrap_or(0) {
            let pattern = self.universe.pattern();
            self.past.truncate(usize::from(OLDEST) - 2);
            self.past.push_front(area.as_ref().map(|area| pattern.cropped(area)).unwrap_or(pattern));
            self.universe.advance_with(1u8, self.control)?;
        }
        (self.shown, self.now) = (Some(generation), self.universe.pattern());
        if self.coloring == Coloring::Fate {
            self.universe.advance_with(1u8, self.control)?;
        }
        Ok(())
    }

    /// The cells of the frame that it has run to.
    pub(crate) fn pattern(&self) -> &Pattern {
        &self.now
    }

    /// Their colours. With a shift, the palette must be one of shades.
    pub(crate) fn raster(&self, window: &Window, origin: Point, palette: &Palette) -> Raster {
        let rule = self.universe.rule();
        let mut cells = match self.coloring {
            Coloring::Age if window.shift == 0 => ages(rule, &self.now, &self.past, window),
            Coloring::Fate if window.shift == 0 => fates(rule, &self.now, &self.universe.pattern(), window),
            _ => sample(&self.now, window),
        };
        let indices: [u8; 256] = std::array::from_fn(|value| palette.index(value as u8));
        cells.iter_mut().for_each(|cell| *cell = indices[usize::from(*cell)]);

        let grid = Parts::of(rule).grid;
        let (columns, rows) = window.within(grid.corner(), (grid.width, grid.height));
        for (y, row) in cells.chunks_mut(window.size.0).enumerate().filter(|_| grid.is_bounded()) {
            let outside =
                row.iter_mut().enumerate().filter(|(x, _)| !rows.contains(&y) || !columns.contains(x));
            outside.filter(|(_, cell)| **cell == indices[0]).for_each(|(_, cell)| *cell = Palette::OUTSIDE);
        }
        Raster { cells, columns: window.size.0, origin }
    }

    /// Each frame as a steady camera sees it, with its generation.
    pub(crate) fn panels(
        mut self,
        camera: &Camera,
    ) -> impl Iterator<Item = Result<(Raster, BigUint), PictureError>> {
        (0..self.schedule.frames).map(move |frame| {
            let (window, origin) = camera.view(self.schedule, &self.schedule.time(frame));
            self.advance_to(frame, Some(&window))?;
            Ok((self.raster(&window, origin, &self.palette), self.schedule.generation(frame)))
        })
    }
}
