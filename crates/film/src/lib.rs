//! Running a pattern in order to show it. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Picture`] is made in three steps: `script` decides which generations to show, `camera` decides which
//! cells and how large, and `shooting` runs the pattern and colours them. A [`Plot`] measures a run into
//! a [`Series`], and a [`Player`] runs a pattern on a thread of its own for someone who is watching.

mod camera;
pub mod lives;
mod pace;
mod picture;
mod player;
mod plot;
mod recording;
mod script;
mod series;
mod shooting;
mod studio;

pub use pace::Pace;
pub use picture::{Coloring, Picture, PictureFormat};
pub use player::Player;
pub use plot::Plot;
pub use recording::Snapshot;
pub use series::{PlotFormat, Sample, Series, bounds_json, chart};
pub use studio::PictureError;
