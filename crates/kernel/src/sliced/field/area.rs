//! Rectangles of cells in a field.

/// The columns from `left` up to but not including `right`, and likewise the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// No cells. Joining it to an area changes nothing.
    pub const NONE: Self = Self { left: 1 << 28, top: 1 << 28, right: -(1 << 28), bottom: -(1 << 28) };

    /// Around the set bits of a window's columns and rows, of which there must be some.
    #[inline(always)]
    pub(super) fn of((x, y): (i32, i32), columns: u64, rows: u64) -> Self {
        Self {
            left: x + columns.trailing_zeros() as i32,
            top: y + rows.trailing_zeros() as i32,
            right: x + 64 - columns.leading_zeros() as i32,
            bottom: y + 64 - rows.leading_zeros() as i32,
        }
    }

    /// In cells.
    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// In cells.
    #[inline(always)]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The longer of the two.
    #[inline(always)]
    pub fn side(self) -> i32 {
        self.width().max(self.height())
    }

    /// The smallest area that holds both.
    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// With more cells on every side.
    #[inline(always)]
    pub fn widened(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// The same size elsewhere.
    #[inline(always)]
    pub fn moved(self, (dx, dy): (i32, i32)) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    /// Whether all of `other` is inside.
    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        self.joined(other) == self
    }

    /// How many columns or rows lie between the two. It is negative if they overlap.
    #[inline(always)]
    pub fn gap_to(self, other: Self) -> i32 {
        (self.left - other.right)
            .max(other.left - self.right)
            .max(self.top - other.bottom)
            .max(other.top - self.bottom)
    }
}
