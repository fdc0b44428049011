//! A selected part of the plane.

use lifeworks_pattern::{Bounds, Pattern, areas};
use num_bigint::BigInt;

/// A rectangle, or a shape within one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The rectangle.
    pub area: Bounds,
    /// The cells that are selected, unless all are.
    pub mask: Option<Pattern>,
}

impl From<Bounds> for Selection {
    fn from(area: Bounds) -> Self {
        Self { area, mask: None }
    }
}

impl Selection {
    /// Just the places of these cells, if there are any.
    pub fn of_mask(mask: Pattern) -> Option<Self> {
        Some(Self { area: mask.bounds()?, mask: Some(mask) })
    }

    /// Those of the cells that it holds.
    pub fn inside(&self, cells: &Pattern) -> Pattern {
        let near = cells.cropped(&self.area);
        match &self.mask {
            Some(mask) => &near - &(&near - mask),
            None => near,
        }
    }

    /// All the others.
    pub fn outside(&self, cells: &Pattern) -> Pattern {
        cells - &self.inside(cells)
    }

    /// The same shape, elsewhere.
    pub fn moved(&self, dx: &BigInt, dy: &BigInt) -> Self {
        let mask = self.mask.as_ref().map(|mask| mask.translated(dx.clone(), dy.clone()));
        Self { area: areas::moved(&self.area, dx, dy), mask }
    }
}
