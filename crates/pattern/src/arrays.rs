//! Patterns to and from arrays of states and lists of coordinates, in bulk.
//!
//! An array has a byte for each cell and a leaf has a bit, so eight cells cross at a time in one machine word.

use num_bigint::BigInt;

use crate::bands::Bands;
use crate::frame::{node_at, offset_in_leaf};
use crate::{Bounds, Builder, LEAF_LEVEL, LEAF_SIDE, Leaf, Pattern, TooLarge};

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// The lowest bit of each byte, side by side.
fn gather(bytes: u64) -> u64 {
    (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Each bit in a byte of its own.
fn scatter(bits: u8) -> u64 {
    let one_each = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    (one_each + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

fn row_of(leaf: &Leaf, row: usize) -> [u8; LEAF_SIDE] {
    let planes = (0..leaf.plane_count()).map(|plane| {
        let [west, east] = leaf.plane(plane)[row].to_le_bytes();
        (u128::from(scatter(west)) | u128::from(scatter(east)) << 64) << plane
    });
    planes.sum::<u128>().to_le_bytes()
}

impl Pattern {
    /// The pattern whose states these are, in rows of `width`, with the first at (0, 0).
    pub fn from_array(states: &[u8], width: usize) -> Self {
        let mut builder = Builder::default();
        for (y, row) in (0..).zip(states.chunks(width.max(1)).filter(|_| width > 0)) {
            let (whole, rest) = row.as_chunks::<64>();
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            for (x, cells) in (0..).step_by(64).zip(whole.iter().chain([&padded])) {
                let words: [u64; 8] = std::array::from_fn(|at| u64::from_le_bytes(cells.as_chunks().0[at]));
                let any = words.iter().fold(0, |any, word| any | word);
                for plane in (0..8).filter(|plane| any & LOW_BITS << plane != 0) {
                    let bits = words.iter().rev().fold(0, |bits, word| bits << 8 | gather(word >> plane));
                    builder.put_bits(x, y, plane, bits);
                }
            }
        }
        builder.finish()
    }

    /// Copies cells into an array of zeros, in rows of `width`, whose first element is the cell (0, 0).
    ///
    /// The parts of the array that have no cell near are not touched. Nor is a last row that is too short.
    pub fn copy_to_array(&self, states: &mut [u8], width: usize) {
        let height = states.len().checked_div(width).unwrap_or(0);
        let Ok(bands) = Bands::of(&self.cropped(&Bounds::new(0, 0, width, height))) else { return };
        let [left, top] = [bands.left(), bands.top()].map(|at| i64::try_from(at).unwrap_or(0));
        bands.for_each(|band_top, leaves| {
            for (row, y) in (top + band_top..).take(LEAF_SIDE).enumerate() {
                let Some(y) = usize::try_from(y).ok().filter(|&y| y < height) else { continue };
                let line = &mut states[y * width..][..width];
                for &(leaf_left, leaf) in leaves {
                    let (x, cells) = (left + leaf_left, row_of(leaf, row));
                    let (hidden, start) = (x.min(0).unsigned_abs() as usize, x.max(0) as usize);
                    match line[start..].first_chunk_mut().filter(|_| hidden == 0) {
                        Some(place) => *place = cells,
                        None => {
                            line[start..].iter_mut().zip(&cells[hidden..]).for_each(|(to, &from)| *to = from)
                        }
                    }
                }
            }
        });
    }

    /// The pattern with these `(x, y, state)` cells. Where a place is given twice, the later state holds.
    pub fn from_coordinates(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        if cells.iter().any(|cell| cell.2 != cells[0].2) {
            cells.reverse();
            cells.sort_by_key(|&(x, y, _)| (y, x));
            cells.dedup_by_key(|&mut (x, y, _)| (y, x));
        }
        let mut builder = Builder::default();
        cells.into_iter().for_each(|(x, y, state)| builder.put_cell(x, y, state));
        builder.finish()
    }

    /// Like [`Self::cells`], as `(x, y, state)`. It is many times quicker, and needs them to fit in 64 bits.
    pub fn coordinates(&self, limit: u64) -> Result<Vec<(i64, i64, u8)>, TooLarge> {
        let Some(bounds) = self.bounds() else { return Ok(Vec::new()) };
        let population = u64::try_from(self.population()).ok().filter(|&population| population <= limit);
        let population = population.ok_or(TooLarge::Population { limit })?;
        let bands = Bands::of(self)?;
        let extremes = [bounds.left(), bounds.top(), &(bounds.right() - 1), &(bounds.bottom() - 1)];
        if extremes.into_iter().any(|at| i64::try_from(at).is_err()) {
            return Err(TooLarge::Position);
        }
        // The tree's corner may lie outside the range that the cells lie in.
        let [left, top] = [bands.left(), bands.top()].map(|at| i128::try_from(at).unwrap_or(0));
        let at = |origin: i128, offset: i64| (origin + i128::from(offset)) as i64;
        let mut cells = Vec::with_capacity(population as usize);
        bands.for_each_cell(|x, y, state| cells.push((at(left, x), at(top, y), state)));
        Ok(cells)
    }

    /// The state of one cell.
    pub fn state(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        let Some(root) = &self.frame.root else { return 0 };
        let (x, y) = (x.into() - &self.frame.left, y.into() - &self.frame.top);
        let node = node_at(root, &(&x >> LEAF_LEVEL), &(&y >> LEAF_LEVEL), LEAF_LEVEL);
        let [x, y] = [x, y].map(|offset| offset_in_leaf(offset.magnitude()));
        node.and_then(|node| node.as_leaf()).map_or(0, |leaf| leaf.state(x, y))
    }
}
