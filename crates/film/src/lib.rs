//! Running a pattern in order to show it. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Picture`] is made in three steps: `script` decides which generations to show, `camera` decides which
//! cells and how large, and `shooting` runs the pattern and colours them. A [`Plot`] measures a run into
//! a [`Series`].

mod camera;
pub mod lives;
mod picture;
mod plot;
mod script;
mod series;
mod shooting;
mod studio;

pub use picture::{Coloring, Picture, PictureFormat};
pub use plot::Plot;
pub use series::{PlotFormat, Sample, Series, bounds_json, chart};
pub use studio::PictureError;
