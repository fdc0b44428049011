//! Pictures, animations and plots. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Picture`] is made in three steps: `schedule` decides which generations to show, `camera` decides which
//! cells and how large, and `renderer` runs the pattern and colours them. `writing` takes those steps. A
//! [`Plot`] measures a run into a [`Series`], which `chart` draws, and a [`Comparison`] holds several.
//!
//! The page is a `Sheet` of one or more panels, each showing a `Raster`: a colour for each cell in view. It is
//! written as SVG, or painted into a `Canvas` of palette indices, which PNG and GIF both take as they are.
//! Nothing is blended, so a picture can be read back into its cells exactly. Only an [`Animation`] whose camera moves is.

mod animation;
mod camera;
mod canvas;
pub mod chart;
mod comparison;
mod context;
mod encode;
mod limits;
pub mod lives;
mod palette;
mod picture;
mod plot;
mod renderer;
mod schedule;
mod series;
mod sheet;
mod svg;
mod text;
mod tiling;
mod writing;

pub use animation::Animation;
pub use comparison::Comparison;
pub use context::PictureError;
pub use palette::{Color, Ink, Palette, Theme};
pub use picture::{Coloring, Picture, PictureFormat};
pub use plot::Plot;
pub use series::{PlotFormat, Sample, Series, bounds_json};
pub use tiling::{Point, Tiling};
