//! Sums with rectangles.

use lifeworks_pattern::Bounds;
use num_bigint::BigInt;

pub(crate) fn joined(a: &Bounds, b: &Bounds) -> Bounds {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    let (width, height) = (a.right().max(b.right()) - left, a.bottom().max(b.bottom()) - top);
    Bounds::new(left.clone(), top.clone(), width.into_parts().1, height.into_parts().1)
}

pub(crate) fn widened(area: &Bounds, by: u32) -> Bounds {
    Bounds::new(area.left() - by, area.top() - by, area.width() + 2 * by, area.height() + 2 * by)
}

pub(crate) fn moved(area: &Bounds, dx: &BigInt, dy: &BigInt) -> Bounds {
    Bounds::new(area.left() + dx, area.top() + dy, area.width().clone(), area.height().clone())
}
