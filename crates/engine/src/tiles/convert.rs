//! Between tiles and patterns.

use lifeworks_kernel::{Layout, or_bits};
use lifeworks_pattern::bands::Bands;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Builder, LEAF_SIDE, Leaf, Pattern};
use num_bigint::{BigInt, BigUint};

use super::escaping_ships::EscapingShips;
use super::ship::Extent;
use super::store::Store;
use crate::control::{Deadline, Halt};
use crate::engine::Setting;

/// The tiles of a pattern, and the top-left cell of tile (0, 0).
pub(super) fn load(
    pattern: &Pattern,
    setting: &Setting,
    deadline: Deadline,
) -> Result<(Store, (BigInt, BigInt)), Halt> {
    let layout = *setting.kernel.layout();
    let bands = Bands::of(pattern).map_err(|_| Halt::TooWide)?;
    // Refuse at once what could not fit even if its leaves were packed tight.
    let leaves = Frame::of(pattern).leaf_count();
    let fewest_tiles =
        u64::from(leaves) * (LEAF_SIDE * LEAF_SIDE) as u64 / (layout.side * layout.side) as u64;
    if leaves == u32::MAX || fewest_tiles * Store::bytes_per_tile(&layout) > setting.memory {
        return Err(Halt::OutOfMemory);
    }
    let bounds = pattern.bounds().unwrap_or_else(|| Bounds::new(0, 0, 1u8, 1u8));
    let origin = setting.origin(
        &centred(bounds.left(), bounds.width(), &layout),
        &centred(bounds.top(), bounds.height(), &layout),
    );
    let offset = |start: &BigInt, origin: &BigInt| i64::try_from(start - origin).map_err(|_| Halt::TooWide);
    let (left, top) = (offset(bands.left(), &origin.0)?, offset(bands.top(), &origin.1)?);
    let mut store = Store::new(layout, setting.rule().grid, setting.memory)?;
    let side = layout.side as i64;
    bands.try_for_each(|y, leaves| {
        // A row of tiles at a time, so that tiles are numbered in reading order.
        for row in (top + y).div_euclid(side)..=(top + y + LEAF_SIDE as i64 - 1).div_euclid(side) {
            for &(x, leaf) in leaves {
                for column in (left + x).div_euclid(side)..=(left + x + LEAF_SIDE as i64 - 1).div_euclid(side)
                {
                    put_leaf(
                        &mut store,
                        (column, row),
                        (left + x - column * side, top + y - row * side),
                        leaf,
                    )?;
                }
            }
        }
        deadline.check_last_moment()
    })?;
    store.out_of_order = 0;
    Ok((store, origin))
}

/// Where tiles should start along one axis, so that as few as possible can see the pattern.
fn centred(start: &BigInt, length: &BigUint, layout: &Layout) -> BigInt {
    let spare =
        layout.side - 1 - usize::try_from((length + 2 * layout.margin - 1u8) % layout.side).unwrap_or(0);
    start - (layout.margin + spare / 2)
}

/// Copies the part of a leaf that lies in one tile. The leaf's corner is at (`x`, `y`) from the tile's.
fn put_leaf(store: &mut Store, place: (i64, i64), (x, y): (i64, i64), leaf: &Leaf) -> Result<(), Halt> {
    let (side, words) = (store.layout.side, store.layout.row_words());
    let (column, skipped) = (x.max(0) as usize, (-x).max(0) as u32);
    let fits = u32::MAX >> (32 - (side - column).min(32));
    let rows = (-y).max(0) as usize..LEAF_SIDE.min((side as i64 - y) as usize);
    for plane in 0..leaf.plane_count() {
        let part = &leaf.plane(plane)[rows.clone()];
        if u32::from(part.iter().fold(0, |any, row| any | row)) >> skipped & fits == 0 {
            continue;
        }
        let tile = store.tile_at(place)?;
        // Every cell counts as just changed, from the empty space that stays as it is.
        for plane in [plane].into_iter().chain(store.layout.state_planes..store.layout.planes) {
            let start = store.span(tile).start + (plane * side + y.max(0) as usize) * words;
            for (row, bits) in store.now[start..].chunks_exact_mut(words).zip(part) {
                or_bits(row, column, u32::from(*bits) >> skipped & fits);
            }
        }
    }
    Ok(())
}

/// The cells, relative to tile (0, 0).
pub(super) fn snapshot(store: &Store, escaping: &EscapingShips) -> Pattern {
    let (side, words) = (store.layout.side, store.layout.row_words());
    let mut builder = Builder::default();
    for tile in store.tiles().filter(|&tile| store.cells(tile).iter().fold(0, |any, bits| any | bits) != 0) {
        let (column, row) = store.map.places[tile as usize];
        for (plane, cells) in
            store.cells(tile).chunks(side * words).take(store.layout.state_planes).enumerate()
        {
            for word in 0..words {
                let rows = cells[word..].iter().step_by(words).copied();
                builder.put_rows(column * side as i64 + 32 * word as i64, row * side as i64, plane, rows);
            }
        }
    }
    for (square, (left, top)) in escaping.cells() {
        (top..).zip(square).for_each(|(y, bits)| builder.put_bits(left, y, 0, bits.into()));
    }
    builder.finish()
}

pub(super) fn summary(
    store: &Store,
    escaping: &EscapingShips,
    origin: &(BigInt, BigInt),
) -> (BigUint, Option<Bounds>) {
    let (side, words) = (store.layout.side as i64, store.layout.row_words());
    let (mut population, mut first, mut last) = (0u64, (i64::MAX, i64::MAX), (i64::MIN, i64::MIN));
    let mut any_plane = vec![0; store.layout.side * words];
    for tile in store.tiles() {
        let mut occupied = store.cells(tile);
        if store.layout.planes > 1 {
            any_plane.fill(0);
            for plane in occupied.chunks(any_plane.len()).take(store.layout.state_planes) {
                any_plane.iter_mut().zip(plane).for_each(|(any, bits)| *any |= bits);
            }
            occupied = &any_plane;
        }
        if occupied.iter().fold(0, |any, bits| any | bits) == 0 {
            continue;
        }
        population += u64::from(occupied.iter().map(|bits| bits.count_ones()).sum::<u32>());
        let (column, row) = store.map.places[tile as usize];
        let (left, top) = (column * side, row * side);
        if first.0 <= left && left + side <= last.0 && first.1 <= top && top + side <= last.1 {
            continue;
        }
        if let Some(extent) = (words == 1).then(|| Extent::of(occupied)).flatten() {
            Extent(first, last) = Extent(first, last).joined(extent.moved((left, top)));
            continue;
        }
        for (at, bits) in occupied.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let (x, y) = (left + 32 * (at % words) as i64, top + (at / words) as i64);
            first = (first.0.min(x + i64::from(bits.trailing_zeros())), first.1.min(y));
            last = (last.0.max(x + i64::from(bits.ilog2())), last.1.max(y));
        }
    }
    for (square, corner) in escaping.cells() {
        population += u64::from(square.iter().map(|bits| bits.count_ones()).sum::<u32>());
        let ship = Extent::of(&square).map(|extent| extent.moved(corner));
        Extent(first, last) = ship.into_iter().fold(Extent(first, last), Extent::joined);
    }
    let bounds = (population > 0).then(|| {
        Bounds::new(
            &origin.0 + first.0,
            &origin.1 + first.1,
            last.0.abs_diff(first.0) + 1,
            last.1.abs_diff(first.1) + 1,
        )
    });
    (population.into(), bounds)
}

#[cfg(test)]
mod tests {
    use lifeworks_kernel::{Kernel, Simd};

    use super::*;

    #[test]
    fn a_pattern_is_seen_by_the_fewest_tiles() {
        let kernel = Kernel::new(&"B3/S23".parse().unwrap(), Simd::best());
        let start = |length: u8| centred(&BigInt::ZERO, &length.into(), kernel.layout());
        assert_eq!([2, 16, 17, 40].map(start), [-11, -4, -15, -4].map(BigInt::from));
    }
}
