//! A camera at any place and scale.
//!
//! A place is a big integer with a fraction, and a scale is a logarithm. Only differences about as large as the view
//! ever become floating point, so a camera is as steady at 2^1000 as at the origin.

use lifeworks_pattern::Bounds;
use lifeworks_pattern::raster::Window;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::tiling::{Point, Tiling};

/// The bits of a place that count parts of a cell.
const FRACTION: u32 = 32;
/// The bits of a large number that are kept in floating point.
const PRECISION: u64 = 52;
/// Samples around those in view, for the tiles that reach into it and their neighbours.
const BORDER: i64 = 5;

/// `value` times 2 to a power that need not be whole.
fn scaled(value: &BigInt, exponent: f64) -> BigInt {
    let mantissa = (exponent - exponent.floor() + PRECISION as f64).exp2() as u64;
    (value * mantissa) >> (PRECISION as f64 - exponent.floor()) as u64
}

/// A rectangle in parts of a cell, where cell 0 reaches from 0 to 1. Each pair is an x and a y.
#[derive(Clone)]
pub(super) struct Extent {
    pub(super) start: [BigInt; 2],
    pub(super) size: [BigInt; 2],
}

impl Extent {
    pub(super) fn of(area: &Bounds) -> Self {
        Self {
            start: [area.left(), area.top()].map(|cell| cell << FRACTION),
            size: [area.width(), area.height()].map(|cells| BigInt::from(cells << FRACTION)),
        }
    }
}

#[derive(Clone)]
pub(super) struct View {
    /// In parts of a cell.
    middle: [BigInt; 2],
    /// A pixel is 2 to this power cells across.
    pub(super) zoom: f64,
}

impl View {
    /// The nearest view that holds a rectangle in a frame of so many pixels.
    pub(super) fn of(Extent { start, size }: &Extent, tiling: Tiling, frame: (u32, u32)) -> Self {
        let dropped = size[0].bits().max(size[1].bits()).saturating_sub(PRECISION);
        let [columns, rows] = [0, 1].map(|axis| (&size[axis] >> dropped).to_f64().unwrap_or(0.0));
        let (across, down) = (tiling.position((columns, 0.0)), tiling.position((0.0, rows)));
        let per_pixel = ((across.0 + down.0.abs()) / f64::from(frame.0)).max(down.1 / f64::from(frame.1));
        Self {
            middle: [0, 1].map(|axis| &start[axis] + (&size[axis] >> 1u8)),
            zoom: per_pixel.log2() + dropped as f64 - f64::from(FRACTION),
        }
    }

    /// The view a share of the way to another. The scale changes by equal factors, and the middle moves in proportion
    /// to the width of the view, so that a zoom has a point that stays put and never loses sight of the nearer view.
    pub(super) fn towards(&self, other: &Self, share: f64) -> Self {
        if other.zoom < self.zoom {
            return other.towards(self, 1.0 - share);
        }
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { self } else { other }.clone();
        }
        // The logarithm of (2^(doublings × share) - 1) / (2^doublings - 1), whose terms may be too large to hold.
        let doublings = (other.zoom - self.zoom).max(f64::EPSILON);
        let shortfall = |doublings: f64| (-doublings * std::f64::consts::LN_2).exp_m1();
        let moved = doublings * (share - 1.0) + (shortfall(doublings * share) / shortfall(doublings)).log2();
        Self {
            middle: [0, 1]
                .map(|axis| &self.middle[axis] + scaled(&(&other.middle[axis] - &self.middle[axis]), moved)),
            zoom: self.zoom + doublings * share,
        }
    }

    /// Pixels across a sample of 2^`shift` cells.
    pub(super) fn scale(&self, shift: u32) -> f64 {
        (f64::from(shift) - self.zoom).exp2()
    }

    /// The samples in view, and from the middle of the first of them the frame's top-left corner. The first lies an even
    /// number of samples from the cell `anchor`.
    pub(super) fn window(
        &self,
        shift: u32,
        anchor: [&BigInt; 2],
        tiling: Tiling,
        frame: (u32, u32),
    ) -> (Window, Point) {
        let half = |pixels: u32| f64::from(pixels) / 2.0 / self.scale(shift);
        let reach = tiling.place((half(frame.0), half(frame.1)));
        let along = |axis: usize, reach: f64| {
            let place = (&self.middle[axis] - (anchor[axis] << FRACTION)) >> shift;
            let reach = reach.ceil() as i64 + BORDER;
            let first = ((&place >> FRACTION) - reach) >> 1u8 << 1u8;
            let middle = (place - (&first << FRACTION)).to_f64().unwrap_or(0.0) / f64::from(FRACTION).exp2();
            (anchor[axis] + (first << shift), 2 * reach as usize + 2, middle - 0.5)
        };
        let ((left, columns, x), (top, rows, y)) = (along(0, reach.0), along(1, reach.1));
        let middle = tiling.position((x, y));
        let corner = (middle.0 - half(frame.0), middle.1 - half(frame.1));
        (Window { corner: (left, top), size: (columns, rows), shift }, corner)
    }
}
