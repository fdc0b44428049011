//! Rectangles of any size, anywhere.

use num_bigint::{BigInt, BigUint};

/// A rectangle of cells. x grows to the right and y downward.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    left: BigInt,
    top: BigInt,
    width: BigUint,
    height: BigUint,
}

impl Bounds {
    /// The rectangle with this top-left cell and size.
    pub fn new(
        left: impl Into<BigInt>,
        top: impl Into<BigInt>,
        width: impl Into<BigUint>,
        height: impl Into<BigUint>,
    ) -> Self {
        Self { left: left.into(), top: top.into(), width: width.into(), height: height.into() }
    }

    /// The x of the first column.
    pub fn left(&self) -> &BigInt {
        &self.left
    }

    /// The y of the first row.
    pub fn top(&self) -> &BigInt {
        &self.top
    }

    /// The number of columns.
    pub fn width(&self) -> &BigUint {
        &self.width
    }

    /// The number of rows.
    pub fn height(&self) -> &BigUint {
        &self.height
    }

    /// The x just past the last column.
    pub fn right(&self) -> BigInt {
        &self.left + BigInt::from(self.width.clone())
    }

    /// The y just past the last row.
    pub fn bottom(&self) -> BigInt {
        &self.top + BigInt::from(self.height.clone())
    }
}
