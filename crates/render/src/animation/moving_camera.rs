//! The frames of a moving camera.

use lifeworks_engine::Control;
use lifeworks_pattern::frame::Frame;
use num_bigint::BigInt;

use super::Animation;
use super::blend::{Layer, blend};
use super::edges::Edges;
use super::path::Path;
use super::view::View;
use crate::context::PictureError;
use crate::limits::check_length;
use crate::palette::{Color, Palette};
use crate::picture::Picture;
use crate::renderer::{Renderer, bytes_per_sample};
use crate::schedule::FrameSchedule;
use crate::sheet::SMALLEST_POLYGON;
use crate::tiling::Tiling;

/// Grid lines fade in while a cell grows from one of these sizes in pixels to the other: by default, and if asked for.
const USUAL_GRID_FADE: (f64, f64) = (4.0, 10.0);
const WANTED_GRID_FADE: (f64, f64) = (2.0, 4.0);
/// Its colour, and its palette index before and after packing.
const BYTES_PER_PIXEL: u64 = 5;

pub(super) struct MovingCamera<'a> {
    pub(super) size: (u32, u32),
    path: Path,
    renderer: Renderer<'a>,
    /// For samples of many cells.
    shades: Palette,
    tiling: Tiling,
    /// Unless the cells are squares.
    edges: Option<Edges>,
    grid: Option<bool>,
    pixels: Vec<Color>,
}

impl<'a> MovingCamera<'a> {
    pub(super) fn new(
        animation: &Animation,
        picture: &Picture,
        schedule: &'a FrameSchedule,
        control: &'a Control,
    ) -> Result<Self, PictureError> {
        let size = picture.frame.expect("a moving camera has been given a frame");
        check_length(size, schedule.frames)?;
        let tiling = Tiling::of(schedule.context.document.rule());
        let pixels = u64::from(size.0) * u64::from(size.1);
        // At worst there are four samples to a pixel, and one more in the coarser layer.
        let (columns, rows) = tiling.place((size.0.into(), size.1.into()));
        let samples = (columns * rows) as u64 * (4 * bytes_per_sample(picture.coloring) + 1);
        let renderer = Renderer::new(picture, schedule, false, samples + pixels * BYTES_PER_PIXEL, control)?;
        Ok(Self {
            size,
            path: Path::new(animation, picture, schedule, size, control)?,
            shades: renderer.palette.shaded(),
            renderer,
            tiling,
            edges: (!tiling.is_square()).then(|| Edges::of(tiling)),
            grid: picture.grid,
            pixels: vec![Color::default(); pixels as usize],
        })
    }

    /// The colours of single cells.
    pub(super) fn palette(&self) -> &Palette {
        &self.renderer.palette
    }

    /// How strongly the grid lines are drawn between cells of so many pixels.
    fn grid_opacity(&self, cell: f64) -> f32 {
        let (unseen, full) = match self.grid {
            None => USUAL_GRID_FADE,
            Some(true) => WANTED_GRID_FADE,
            Some(false) => return 0.0,
        };
        ((cell - unseen) / (full - unseen)).clamp(0.0, 1.0) as f32
    }

    fn layer(&self, view: &View, shift: u32, weight: f64) -> Layer {
        // Samples of many cells are the tree's own squares, and are drawn exactly where those lie.
        let tree = Frame::of(self.renderer.pattern());
        let (anchor, palette) = match shift {
            0 => ([&BigInt::ZERO; 2], self.palette()),
            _ => ([&tree.left, &tree.top], &self.shades),
        };
        let (window, origin) = view.window(shift, anchor, self.tiling, self.size);
        let raster = self.renderer.raster(&window, origin, palette);
        Layer::new(raster, palette, self.tiling, view.scale(shift), weight as f32)
    }

    /// Frames must be painted in order.
    pub(super) fn paint(&mut self, frame: u32) -> Result<&[Color], PictureError> {
        self.renderer.advance_to(frame, None)?;
        let view = self.path.view(frame);
        // Between two sizes of sample, one fades into the other.
        let (shift, fade) = (view.zoom.max(0.0) as u32, view.zoom.max(0.0).fract());
        let mut layers = vec![self.layer(&view, shift, 1.0 - fade)];
        layers.extend((fade > 0.0).then(|| self.layer(&view, shift + 1, fade)));
        let cell = view.scale(0);
        let opacity = self.grid_opacity(cell);
        let edges = self.edges.as_ref().filter(|_| cell >= SMALLEST_POLYGON.into());
        blend(&mut layers, edges, opacity, self.size.0 as usize, &mut self.pixels);
        Ok(&self.pixels)
    }
}
