//! What a picture shows, and where its panels lie.

use crate::limits::MIN_SIDE;
use crate::tiling::{Point, Tiling};

/// Pixels around and between the panels of a strip, and for the caption under each.
const GUTTER: u32 = 12;
const CAPTION: u32 = 24;
pub(crate) const TEXT_SIZE: f32 = 14.0;
/// Pixels across a square of colour in the legend, and across the whole legend.
pub(crate) const SWATCH: u32 = 12;
const LEGEND_WIDTH: u32 = 380;
/// A cell of fewer pixels cannot show its shape.
pub(crate) const SMALLEST_POLYGON: u32 = 3;
/// The values of `Ink::Fates`, each with its words and how far along the legend it is.
const FATES: [(u8, &str, u32); 3] =
    [(2, "about to be born", 0), (3, "survives", 156), (1, "about to die", 252)];

/// One entry of the legend.
pub(crate) struct Key {
    pub(crate) value: u8,
    /// The top-left corner of its square.
    pub(crate) swatch: (u32, u32),
    pub(crate) words: &'static str,
    /// The left end of their baseline.
    pub(crate) words_at: (u32, u32),
}

/// The cells in view in one panel.
pub struct Raster {
    /// A palette index for each cell, in reading order. The first has an even x and an even y.
    pub cells: Vec<u8>,
    /// Cells in a row.
    pub columns: usize,
    /// The panel's top-left corner, from the middle of the first cell.
    pub origin: Point,
}

impl Raster {
    /// The column, row and colour of each cell.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        self.cells
            .chunks(self.columns)
            .zip(0..)
            .flat_map(|(row, y)| row.iter().zip(0..).map(move |(&color, x)| (x, y, color)))
    }
}

/// The layout of a picture.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// The shape of the cells.
    pub tiling: Tiling,
    /// Pixels to a unit of the tiling.
    pub cell: u32,
    /// Whether the cells' edges are drawn.
    pub grid: bool,
    /// The width and height of a panel.
    pub panel: (u32, u32),
    /// For a strip, which has captions: how many panels it has, and how many in a row.
    pub strip: Option<(u32, u32)>,
    /// Whether a line at the bottom explains the colours of fates.
    pub legend: bool,
    /// The width and height, if they are set. A strip's panels may fall short of them by a few pixels.
    pub frame: Option<(u32, u32)>,
}

impl Sheet {
    /// How many panels of this width fit in a row of about `width` pixels.
    pub fn panels_across(panel_width: u32, width: u32) -> u32 {
        (width / (panel_width + GUTTER)).max(1)
    }

    /// How many of a strip's panels go in a row, and their size, so that they fill a frame and show a view of a given
    /// shape as large as can be. `None` if there is no room for them.
    pub(crate) fn filling(
        frame: (u32, u32),
        count: u32,
        view: Point,
        legend: bool,
    ) -> Option<(u32, (u32, u32))> {
        if legend && frame.0 < LEGEND_WIDTH {
            return None;
        }
        let room = (frame.0 - GUTTER, frame.1.checked_sub(GUTTER + CAPTION * u32::from(legend))?);
        let (mut best, mut largest) = (None, 0.0);
        for across in 1..=count {
            let width = (room.0 / across).saturating_sub(GUTTER);
            let height = (room.1 / count.div_ceil(across)).saturating_sub(CAPTION + GUTTER);
            let scale = (f64::from(width) / view.0).min(f64::from(height) / view.1);
            if width.min(height) >= MIN_SIDE && scale > largest {
                (best, largest) = (Some((across, (width, height))), scale);
            }
        }
        best
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u64, u64) {
        if let Some((width, height)) = self.frame {
            return (width.into(), height.into());
        }
        let (width, height, gutter) = (u64::from(self.panel.0), u64::from(self.panel.1), u64::from(GUTTER));
        let (width, height) = self.strip.map_or((width, height), |(count, across)| {
            (
                u64::from(across) * (width + gutter) + gutter,
                u64::from(count.div_ceil(across)) * (height + u64::from(CAPTION) + gutter) + gutter,
            )
        });
        if self.legend {
            (width.max(LEGEND_WIDTH.into()), height + u64::from(CAPTION))
        } else {
            (width, height)
        }
    }

    /// The entries of the legend, if there is one.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        let baseline = (self.size().1 as u32).saturating_sub(GUTTER);
        FATES.into_iter().filter(|_| self.legend).map(move |(value, words, along)| Key {
            value,
            swatch: (GUTTER + along, baseline + 1 - SWATCH),
            words,
            words_at: (GUTTER + along + SWATCH + 6, baseline),
        })
    }

    /// The top-left corner of a panel.
    pub(crate) fn corner(&self, number: u32) -> (u32, u32) {
        self.strip.map_or((0, 0), |(_, across)| {
            (
                GUTTER + number % across * (self.panel.0 + GUTTER),
                GUTTER + number / across * (self.panel.1 + CAPTION + GUTTER),
            )
        })
    }

    /// The middle of the baseline of a panel's caption.
    pub(crate) fn caption_at(&self, number: u32) -> (u32, u32) {
        let (left, top) = self.corner(number);
        (left + self.panel.0 / 2, top + self.panel.1 + CAPTION - 6)
    }

    /// A cell's corners in pixels from the panel's. `corners` are those that the tiling gives it.
    pub(crate) fn outline<'a>(
        &self,
        raster: &Raster,
        (x, y): (i64, i64),
        corners: &'a [Point],
    ) -> impl Iterator<Item = Point> + Clone + 'a {
        let (middle, scale) = (self.tiling.position((x as f64, y as f64)), f64::from(self.cell));
        let (left, top) = (middle.0 - raster.origin.0, middle.1 - raster.origin.1);
        corners.iter().map(move |corner| ((left + corner.0) * scale, (top + corner.1) * scale))
    }

    /// The corners for each parity, by y and then x.
    pub(crate) fn shapes(&self) -> [[Vec<Point>; 2]; 2] {
        [0, 1].map(|y| [0, 1].map(|x| self.tiling.corners(x, y)))
    }

    pub(crate) fn draws_polygons(&self) -> bool {
        !self.tiling.is_square() && self.cell >= SMALLEST_POLYGON
    }
}
