//! Following a few changes cell by cell, as for a turmite.
//!
//! Where all that is awake lies close together, visiting even one tile for every four generations is mostly waste. So
//! the tiles around are copied into bytes, and advanced by a list of changes until one comes near the edge of those.
//! That takes a rule whose tiles mark the cells that have just changed.
//!
//! It goes two passes at a time. Tiles elsewhere that oscillate in their sleep are then as they were.

use lifeworks_kernel::{ChangeList, Kernel, Scratch};

use super::store::{Store, TilePosition, offsets};
use crate::bytes::{gather, spread};
use crate::control::Halt;

/// Tiles on each side of the middle one.
const RADIUS: i64 = 2;
const TILES_ACROSS: usize = 2 * RADIUS as usize + 1;
/// With more, visits are as quick.
const MOST_CHANGES: usize = 24;

#[derive(Default)]
pub(super) struct CloseUp {
    list: ChangeList,
    /// The cells as they were copied.
    before: Vec<u8>,
    scratch: Scratch,
}

fn changes_of(store: &Store, tile: u32) -> &[u32] {
    &store.cells(tile)[store.layout.state_planes * store.layout.side..]
}

fn has_changes(store: &Store, tile: u32) -> bool {
    changes_of(store, tile).iter().fold(0, |any, row| any | row) != 0
}

fn places_around((x, y): TilePosition, radius: i64) -> impl Iterator<Item = TilePosition> {
    (y - radius..=y + radius).flat_map(move |y| (x - radius..=x + radius).map(move |x| (x, y)))
}

impl CloseUp {
    /// Makes an even number of passes, at most `most`, and tells how many. `awake` are the tiles of the last pass.
    /// Tiles that must be visited in the next two are added to `disturbed`.
    pub(super) fn advance(
        &mut self,
        store: &mut Store,
        kernel: &Kernel,
        awake: impl Iterator<Item = u32>,
        most: u64,
        disturbed: &mut Vec<u32>,
    ) -> Result<u64, Halt> {
        let Some(middle) = Self::middle(store, awake) else { return Ok(0) };
        self.copy_from(store, middle);
        let (width, generations) = (self.list.width, 2 * store.layout.generations);
        // No change may get to where the tiles outside can see it.
        let border = generations as usize + store.layout.margin;
        let is_inside =
            |at: &usize| [at % width, at / width].iter().all(|at| (border..width - border).contains(at));
        let mut passes = 0;
        while passes + 2 <= most
            && (1..=MOST_CHANGES).contains(&self.list.changed.len())
            && self.list.changed.iter().all(is_inside)
        {
            kernel.advance_changes(&mut self.list, generations, &mut self.scratch);
            passes += 2;
        }
        if passes > 0 {
            self.copy_to(store, middle, disturbed)?;
        }
        Ok(passes)
    }

    /// A tile with all changes in the tiles beside it, but for those of sleepers that are well away.
    fn middle(store: &Store, awake: impl Iterator<Item = u32>) -> Option<TilePosition> {
        let links: Vec<_> = awake.map(|tile| store.map.links[tile as usize]).collect();
        if links.iter().any(|links| links.on_edge) {
            return None;
        }
        // A sleeper beside a tile that is awake may be about to wake.
        let may_wake = links.iter().flat_map(|links| links.around);
        let mut busy =
            may_wake.filter(|&tile| has_changes(store, tile)).map(|tile| store.map.places[tile as usize]);
        let middle = busy.next()?;
        let distance = |(x, y): TilePosition| (x - middle.0).abs().max((y - middle.1).abs());
        let is_quiet = |place| store.map.by_place.get(&place).is_none_or(|&tile| !has_changes(store, tile));
        let mut ring = places_around(middle, RADIUS + 1).filter(|&place| distance(place) > RADIUS);
        (busy.all(|place| distance(place) < RADIUS)
            && ring.all(|place| store.is_whole(place) && is_quiet(place)))
        .then_some(middle)
    }

    /// Each tile's place, and where its top-left cell is in the bytes.
    fn tiles(middle: TilePosition, side: usize) -> impl Iterator<Item = (TilePosition, usize)> {
        let corner =
            move |number: usize| (number / TILES_ACROSS * TILES_ACROSS * side + number % TILES_ACROSS) * side;
        places_around(middle, RADIUS).zip((0..).map(corner))
    }

    fn copy_from(&mut self, store: &Store, middle: TilePosition) {
        let (ChangeList { cells, width, changed, .. }, side) = (&mut self.list, store.layout.side);
        *width = TILES_ACROSS * side;
        cells.clear();
        cells.resize(*width * *width + 1, 0);
        changed.clear();
        for (place, corner) in Self::tiles(middle, side) {
            let Some(&tile) = store.map.by_place.get(&place) else { continue };
            let planes = store.cells(tile).chunks_exact(side).take(store.layout.state_planes);
            for (p, plane) in planes.enumerate() {
                for (y, row) in plane.iter().enumerate().filter(|(_, row)| **row != 0) {
                    let bytes = cells[corner + y * *width..][..side].as_chunks_mut().0;
                    for (bytes, bits) in bytes.iter_mut().zip(row.to_le_bytes()) {
                        *bytes = (u64::from_le_bytes(*bytes) | spread(bits) << p).to_le_bytes();
                    }
                }
            }
            for (y, row) in changes_of(store, tile).iter().enumerate().filter(|(_, row)| **row != 0) {
                changed.extend((0..side).filter(|x| row >> x & 1 == 1).map(|x| corner + y * *width + x));
            }
        }
        self.before.clone_from(cells);
    }

    /// If it fails, the cells of the tiles are as they were.
    fn copy_to(&self, store: &mut Store, middle: TilePosition, disturbed: &mut Vec<u32>) -> Result<(), Halt> {
        let (ChangeList { cells, width, changed, .. }, side) = (&self.list, store.layout.side);
        let rows = |corner: usize| (0..side).map(move |y| corner + y * width..corner + y * width + side);
        let within = |corner: usize, at: usize| {
            let (x, y) =
                ((at % width).checked_sub(corner % width)?, (at / width).checked_sub(corner / width)?);
            (x < side && y < side).then_some((x, y))
        };
        let mut altered = Vec::new();
        for (place, corner) in Self::tiles(middle, side) {
            if rows(corner).any(|row| cells[row.clone()] != self.before[row])
                || changed.iter().any(|&at| within(corner, at).is_some())
                || store.map.by_place.get(&place).is_some_and(|&tile| has_changes(store, tile))
            {
                altered.push((store.tile_at(place)?, corner));
                for (dx, dy) in offsets() {
                    disturbed.push(store.tile_at((place.0 + dx, place.1 + dy))?);
                }
            }
        }
        for (tile, corner) in altered {
            let span = store.span(tile);
            let (planes, changes) = store.now[span].split_at_mut(store.layout.state_planes * side);
            for (p, plane) in planes.chunks_exact_mut(side).enumerate() {
                for (bits, row) in plane.iter_mut().zip(rows(corner)) {
                    let eights = cells[row].as_chunks().0.iter().rev();
                    *bits = eights.fold(0, |high, bytes| {
                        high << 8 | u32::from(gather(u64::from_le_bytes(*bytes) >> p))
                    });
                }
            }
            changes.fill(0);
            changed.iter().filter_map(|&at| within(corner, at)).for_each(|(x, y)| changes[y] |= 1 << x);
        }
        Ok(())
    }
}
