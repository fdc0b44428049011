//! Cutting a sparse pattern into parts that are small enough across for 64-bit coordinates, and joining parts again.

use num_bigint::{BigInt, BigUint};

use crate::frame::Frame;
use crate::{Bounds, Pattern, TooLarge};

/// The most cells in a pattern that is cut up.
pub const MAX_CELLS: u64 = 1 << 22;
/// Islands are at least this far apart.
const STRAIT: u32 = 1 << 10;
/// No island is wider or higher. Too few cells to bridge half of this must leave a strait in it.
const MAX_SIDE: u64 = 4 * MAX_CELLS * STRAIT as u64;

/// Parts of at most 2^34 cells across, which are at least 1,024 cells apart. A pattern that small stays whole.
pub fn islands(pattern: &Pattern) -> Result<Vec<Pattern>, TooLarge> {
    if pattern.population() > MAX_CELLS.into() {
        return Err(TooLarge::Population { limit: MAX_CELLS });
    }
    let (mut waiting, mut islands) = (vec![pattern.clone()], Vec::new());
    while let Some(part) = waiting.pop() {
        match part.bounds() {
            Some(bounds) if *bounds.width().max(bounds.height()) > MAX_SIDE.into() => {
                waiting.extend(halves(&part, &bounds).map(|half| Frame::of(&half).tight().into_pattern()));
            }
            Some(_) => islands.push(part),
            None => {}
        }
    }
    Ok(islands)
}

/// Cuts across the longer side, at the first strait from the middle on.
fn halves(pattern: &Pattern, bounds: &Bounds) -> [Pattern; 2] {
    let is_wide = bounds.width() >= bounds.height();
    let length = bounds.width().max(bounds.height());
    let slice = |from: &BigUint, length: &BigUint| {
        let (from, length) = (BigInt::from(from.clone()), length.clone());
        pattern.cropped(&match is_wide {
            true => Bounds::new(bounds.left() + from, bounds.top().clone(), length, bounds.height().clone()),
            false => Bounds::new(bounds.left().clone(), bounds.top() + from, bounds.width().clone(), length),
        })
    };
    let mut cut = length / 2u8;
    while let Some(shore) = slice(&cut, &STRAIT.into()).bounds() {
        cut = if is_wide { shore.right() - bounds.left() } else { shore.bottom() - bounds.top() }
            .into_parts()
            .1;
    }
    [slice(&BigUint::ZERO, &cut), slice(&cut, length)]
}

/// The cells of all the parts. Where several have one, it takes its state from the last.
pub fn union(parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    // In pairs, so that no cell is copied more often than the logarithm of their number.
    let mut parts: Vec<Pattern> = parts.into_iter().collect();
    while parts.len() > 1 {
        parts = parts
            .chunks(2)
            .map(|pair| pair.get(1).map_or_else(|| pair[0].clone(), |second| &pair[0] | second))
            .collect();
    }
    parts.pop().unwrap_or_default()
}
