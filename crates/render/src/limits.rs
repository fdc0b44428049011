//! The limits on a picture's size.

use lifeworks_format::numbers::grouped;

use crate::context::PictureError;
use crate::picture::PictureFormat;
use crate::sheet::Sheet;

/// The fewest pixels across a panel that a pattern is fitted into.
pub(crate) const MIN_SIDE: u32 = 16;
pub(crate) const MAX_SIDE: u64 = 16_384;
const MAX_PIXELS: u64 = 1 << 26;
/// Pixels in all the frames of an animation.
const MAX_ANIMATION_PIXELS: u64 = 1 << 35;
/// Cells in view in all the panels of an SVG.
const MAX_SVG_CELLS: u64 = 1 << 22;

/// What is wrong with a size, if it is past the limits.
fn excess((width, height): (u64, u64)) -> Option<String> {
    (width.max(height) > MAX_SIDE || width * height > MAX_PIXELS).then(|| {
        let limit = format!("the limit is {} a side and {} in all", grouped(MAX_SIDE), grouped(MAX_PIXELS));
        format!("{} × {} pixels, and {limit}", grouped(width), grouped(height))
    })
}

/// An exact size can be checked before anything is run.
pub(crate) fn check_frame((width, height): (u32, u32)) -> Result<(), PictureError> {
    if width.min(height) < MIN_SIDE {
        return Err(PictureError::Unsuitable(format!("a picture has at least {MIN_SIDE} pixels a side")));
    }
    excess((width.into(), height.into())).map_or(Ok(()), |size| Err(PictureError::TooLarge(size)))
}

pub(crate) fn check_length((width, height): (u32, u32), frames: u32) -> Result<(), PictureError> {
    if u64::from(width) * u64::from(height) * u64::from(frames) <= MAX_ANIMATION_PIXELS {
        return Ok(());
    }
    Err(PictureError::TooLong(format!(
        "{} frames of {width} × {height} pixels, and the limit is 2^35 pixels in all",
        grouped(frames)
    )))
}

pub(crate) fn check_sheet(sheet: &Sheet, frames: u32, format: PictureFormat) -> Result<(), PictureError> {
    let panel = u64::from(sheet.panel.0) * u64::from(sheet.panel.1);
    let all_cells = panel / u64::from(sheet.cell).pow(2) * u64::from(frames);
    if let Some(size) = excess(sheet.size()) {
        return Err(if panel > MAX_PIXELS || sheet.strip.is_none() {
            PictureError::TooLarge(size)
        } else {
            PictureError::TooLong(format!("{} panels in {size}", grouped(frames)))
        });
    }
    if format == PictureFormat::Svg && all_cells > MAX_SVG_CELLS {
        return Err(PictureError::TooLarge(format!(
            "{} cells, and the limit for an SVG is {}",
            grouped(all_cells),
            grouped(MAX_SVG_CELLS)
        )));
    }
    check_length(sheet.panel, frames)
}
