//! Sums with rectangles.

use num_bigint::BigInt;

use crate::Bounds;

/// The smallest rectangle around both.
pub fn joined(a: &Bounds, b: &Bounds) -> Bounds {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    let (width, height) = (a.right().max(b.right()) - left, a.bottom().max(b.bottom()) - top);
    Bounds::new(left.clone(), top.clone(), width.into_parts().1, height.into_parts().1)
}

/// With a margin on every side.
pub fn widened(area: &Bounds, by: u32) -> Bounds {
    Bounds::new(area.left() - by, area.top() - by, area.width() + 2 * by, area.height() + 2 * by)
}

/// The same size, elsewhere.
pub fn moved(area: &Bounds, dx: &BigInt, dy: &BigInt) -> Bounds {
    Bounds::new(area.left() + dx, area.top() + dy, area.width().clone(), area.height().clone())
}

/// The rectangle of which these two cells are opposite corners.
pub fn spanning(a: &(BigInt, BigInt), b: &(BigInt, BigInt)) -> Bounds {
    let [a, b] = [a, b].map(|(x, y)| Bounds::new(x.clone(), y.clone(), 1u8, 1u8));
    joined(&a, &b)
}

/// Whether the cell lies inside.
pub fn contains(area: &Bounds, (x, y): &(BigInt, BigInt)) -> bool {
    (area.left()..&area.right()).contains(&x) && (area.top()..&area.bottom()).contains(&y)
}

/// The cell in the middle, or the one before the middle along an even side.
pub fn middle(area: &Bounds) -> (BigInt, BigInt) {
    ((area.left() + area.right() - 1) >> 1u8, (area.top() + area.bottom() - 1) >> 1u8)
}
