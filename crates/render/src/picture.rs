//! The settings of a picture. `writing` carries them out.

use std::num::NonZeroU32;
use std::time::Duration;

use lifeworks_engine::Resources;
use lifeworks_format::Document;
use lifeworks_pattern::Bounds;
use num_bigint::BigUint;

use crate::context::Context;
use crate::palette::Theme;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture or a strip, in pixels.
    Png,
    /// A still picture or a strip, in shapes that print sharply at any size.
    Svg,
    /// An animation that plays everywhere.
    Gif,
    /// An animated PNG.
    Apng,
}

/// What a cell's colour tells. Where a pixel stands for several cells, it always tells their density.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coloring {
    /// Its state, in the rule's own colours if it has any.
    #[default]
    State,
    /// How long it has been alive, up to 32 generations.
    Age,
    /// Whether it survives, dies or is born in the next generation. A strip gets a legend.
    Fate,
}

/// A picture or an animation of a pattern. Whatever is not set is chosen to suit the pattern: an oscillator
/// loops through its period, and a spaceship is followed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pub(crate) context: Context,
    pub(crate) skip: BigUint,
    pub(crate) generations: Option<BigUint>,
    pub(crate) step: Option<BigUint>,
    pub(crate) strip: bool,
    pub(crate) region: Option<Bounds>,
    pub(crate) follow: bool,
    pub(crate) cell_size: Option<NonZeroU32>,
    pub(crate) size: Option<NonZeroU32>,
    pub(crate) frame: Option<(u32, u32)>,
    pub(crate) grid: Option<bool>,
    pub(crate) theme: Theme,
    pub(crate) coloring: Coloring,
    pub(crate) delay: Option<Duration>,
}

impl Picture {
    /// A picture with all its defaults.
    pub fn new(document: &Document) -> Self {
        Self {
            context: Context::new(document),
            skip: BigUint::ZERO,
            generations: None,
            step: None,
            strip: false,
            region: None,
            follow: true,
            cell_size: None,
            size: None,
            frame: None,
            grid: None,
            theme: Theme::default(),
            coloring: Coloring::default(),
            delay: None,
        }
    }

    /// Advances this far before anything is shown.
    pub fn skip(self, generations: impl Into<BigUint>) -> Self {
        Self { skip: generations.into(), ..self }
    }

    /// An animation or a strip covers this many generations, and a still picture shows the last of them.
    pub fn generations(self, generations: impl Into<BigUint>) -> Self {
        Self { generations: Some(generations.into()), ..self }
    }

    /// The generations from one frame or panel to the next. It must not be 0.
    pub fn step(self, generations: impl Into<BigUint>) -> Self {
        Self { step: Some(generations.into()), ..self }
    }

    /// Shows the generations side by side, in a PNG or an SVG.
    pub fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }

    /// Shows these cells, and stays on them.
    pub fn region(self, region: Bounds) -> Self {
        Self { region: Some(region), ..self }
    }

    /// Whether an animation follows a spaceship or a puffer. The default is that it does.
    pub fn follow(self, follow: bool) -> Self {
        Self { follow, ..self }
    }

    /// Pixels across a cell.
    pub fn cell_size(self, pixels: NonZeroU32) -> Self {
        Self { cell_size: Some(pixels), ..self }
    }

    /// The most pixels across or down a panel, which decides the size of a cell unless that is set.
    pub fn size(self, pixels: NonZeroU32) -> Self {
        Self { size: Some(pixels), ..self }
    }

    /// The exact width and height of the whole picture, in place of [`Self::size`]. The view lies in the middle, with
    /// the largest cells that fit unless their size is set.
    pub fn frame(self, width: NonZeroU32, height: NonZeroU32) -> Self {
        Self { frame: Some((width.get(), height.get())), ..self }
    }

    /// Whether to draw grid lines. By default they are drawn between cells of 6 pixels or more.
    pub fn grid(self, grid: bool) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// The default is [`Theme::Light`].
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The default is [`Coloring::State`].
    pub fn coloring(self, coloring: Coloring) -> Self {
        Self { coloring, ..self }
    }

    /// How long each frame is shown.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: Some(delay), ..self }
    }

    /// The engine, the threads and the memory to use.
    pub fn resources(mut self, resources: Resources) -> Self {
        self.context.resources = resources;
        self
    }
}
