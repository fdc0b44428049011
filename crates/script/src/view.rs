//! What part of the plane a layer shows.

use lifeworks::{BigInt, Bounds};

/// The magnification of a new pattern, and the greatest.
const USUAL_MAG: i32 = 4;
const MOST_MAG: i32 = 5;
/// As far out as the editor's camera goes.
const LEAST_MAG: i32 = -200_000;

/// A viewport, real or supposed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The cell in the middle.
    pub middle: (BigInt, BigInt),
    /// A cell is 2 to this power pixels across.
    pub mag: i32,
    /// The width and height, in pixels.
    pub size: (u32, u32),
}

impl Default for View {
    fn default() -> Self {
        Self { middle: Default::default(), mag: USUAL_MAG, size: (1000, 800) }
    }
}

impl View {
    pub(crate) fn go_home(&mut self) {
        *self = Self { size: self.size, ..Self::default() };
    }

    pub(crate) fn set_mag(&mut self, mag: i64) {
        self.mag = mag.clamp(LEAST_MAG.into(), MOST_MAG.into()) as i32;
    }

    /// The cells that so many pixels span.
    pub(crate) fn cells_in(&self, pixels: u32) -> BigInt {
        BigInt::from(pixels) << (-self.mag).max(0) >> self.mag.max(0)
    }

    pub(crate) fn shows(&self, area: &Bounds) -> bool {
        let along = |middle: &BigInt, pixels: u32, first: &BigInt, end: BigInt| {
            let start = middle - self.cells_in(pixels) / 2;
            start <= *first && end <= start + self.cells_in(pixels)
        };
        along(&self.middle.0, self.size.0, area.left(), area.right())
            && along(&self.middle.1, self.size.1, area.top(), area.bottom())
    }

    pub(crate) fn fit(&mut self, area: Option<&Bounds>) {
        let Some(area) = area else { return self.go_home() };
        let half = |side| BigInt::from(side / 2u8);
        self.middle = (area.left() + half(area.width()), area.top() + half(area.height()));
        // No closer one can do, so only a few are tried.
        self.set_mag(i64::from(u32::BITS) - area.width().max(area.height()).bits() as i64);
        while self.mag > LEAST_MAG && !self.shows(area) {
            self.mag -= 1;
        }
    }
}
