//! Cells and series as pictures. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Sheet`] is one or more panels, each showing a [`Shot`]: a colour for each cell in view. It is written
//! as SVG, or painted into a [`Canvas`] of palette indices, which PNG and GIF both take as they are. Nothing
//! is blended, so a picture can be read back into its cells exactly.

mod canvas;
pub mod chart;
mod encode;
mod palette;
mod sheet;
mod svg;
mod tiling;

pub use canvas::Canvas;
pub use encode::{Reel, write_png};
pub use palette::{Color, Ink, Palette, Theme};
pub use sheet::{Sheet, Shot};
pub use svg::{svg_bytes, write_svg};
pub use tiling::{Point, Tiling};

/// Text without the control characters that XML forbids and terminals obey.
pub fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
