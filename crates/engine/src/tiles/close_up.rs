//! Following a few changes cell by cell, as for a turmite.
//!
//! Where only a few cells change, visiting even one tile for every four generations is mostly waste. So each tile that
//! a change comes beside is copied into a field of bytes, which is advanced by a list of changes. That takes a rule
//! whose tiles mark the cells that have just changed.
//!
//! It goes two passes at a time. Tiles elsewhere that oscillate in their sleep are then as they were, and are too far
//! from any change to have met it meanwhile.

use lifeworks_kernel::{ChangeList, Kernel, Scratch};

use super::store::{Store, TilePosition, offsets};
use crate::bytes::{gather, spread};
use crate::control::Halt;

/// Tiles along a side of the field.
const TILES_ACROSS: usize = 15;
/// With more, visits are as quick.
const MOST_CHANGES: usize = 24;

/// How far a tile of the field has been copied.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Copied {
    No,
    Alone,
    WithNeighbours,
}

#[derive(Default)]
pub(super) struct CloseUp {
    /// Its cells mean something only in the tiles that have been copied.
    list: ChangeList,
    /// The place of the field's top-left tile.
    origin: TilePosition,
    /// For each tile of the field, row by row.
    copied: Vec<Copied>,
    scratch: Scratch,
}

fn changes_of(store: &Store, tile: u32) -> &[u32] {
    &store.cells(tile)[store.layout.state_planes * store.layout.side..]
}

fn has_changes(store: &Store, tile: u32) -> bool {
    changes_of(store, tile).iter().fold(0, |any, row| any | row) != 0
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
        if self.start(store, awake).is_none() {
            return Ok(0);
        }
        let mut passes = 0;
        while passes + 2 <= most && !self.list.changed.is_empty() && self.surround_changes(store).is_some() {
            kernel.advance_changes(&mut self.list, 2 * store.layout.generations, &mut self.scratch);
            passes += 2;
        }
        if passes > 0 {
            self.copy_back(store, disturbed)?;
        }
        Ok(passes)
    }

    /// Copies all tiles with changes, but for sleepers that are well away. `None` if they do not fit the field.
    fn start(&mut self, store: &Store, awake: impl Iterator<Item = u32>) -> Option<()> {
        let links: Vec<_> = awake.map(|tile| store.map.links[tile as usize]).collect();
        if links.iter().any(|links| links.on_edge) {
            return None;
        }
        // A sleeper beside a tile that is awake may be about to wake.
        let may_wake = links.iter().flat_map(|links| links.around);
        let busy = may_wake.filter(|&tile| has_changes(store, tile));
        let mut places = busy.map(|tile| store.map.places[tile as usize]).peekable();
        let (&(x, y), radius) = (places.peek()?, TILES_ACROSS as i64 / 2);
        self.origin = (x - radius, y - radius);
        self.list.width = TILES_ACROSS * store.layout.side;
        self.list.cells.resize(self.list.width.pow(2) + 1, 0);
        self.list.changed.clear();
        self.copied = vec![Copied::No; TILES_ACROSS.pow(2)];
        places.try_for_each(|place| self.copy(store, place))
    }

    fn place_of(&self, number: usize) -> TilePosition {
        (self.origin.0 + (number % TILES_ACROSS) as i64, self.origin.1 + (number / TILES_ACROSS) as i64)
    }

    /// The tile of the field that a cell is in, and the cell's column and row there.
    fn locate(&self, at: usize, side: usize) -> (usize, usize, usize) {
        let (x, y) = (at % self.list.width, at / self.list.width);
        (y / side * TILES_ACROSS + x / side, x % side, y % side)
    }

    /// Where the top-left cell of a tile of the field is.
    fn corner(&self, number: usize, side: usize) -> usize {
        (number / TILES_ACROSS * self.list.width + number % TILES_ACROSS) * side
    }

    /// Copies the tiles around every change. `None` if that cannot be done, or there are too many changes.
    fn surround_changes(&mut self, store: &Store) -> Option<()> {
        // The list grows by the changes of those tiles.
        let mut done = 0;
        while let Some(&at) = self.list.changed.get(done) {
            if self.list.changed.len() > MOST_CHANGES {
                return None;
            }
            done += 1;
            let (number, ..) = self.locate(at, store.layout.side);
            if self.copied[number] != Copied::WithNeighbours {
                let (x, y) = self.place_of(number);
                offsets().try_for_each(|(dx, dy)| self.copy(store, (x + dx, y + dy)))?;
                self.copied[number] = Copied::WithNeighbours;
            }
        }
        Some(())
    }

    /// Copies a tile, unless that has been done. `None` if it is outside the field or at an edge of the grid.
    fn copy(&mut self, store: &Store, place: TilePosition) -> Option<()> {
        let in_field = |along: i64| usize::try_from(along).ok().filter(|&along| along < TILES_ACROSS);
        let number = in_field(place.1 - self.origin.1)? * TILES_ACROSS + in_field(place.0 - self.origin.0)?;
        if self.copied[number] != Copied::No {
            return Some(());
        }
        if !offsets().all(|(dx, dy)| store.is_whole((place.0 + dx, place.1 + dy))) {
            return None;
        }
        self.copied[number] = Copied::Alone;
        let (tile, side) = (store.map.tile_or_absent(place), store.layout.side);
        let (corner, ChangeList { cells, width, changed, .. }) = (self.corner(number, side), &mut self.list);
        (0..side).for_each(|y| cells[corner + y * *width..][..side].fill(0));
        for (p, plane) in store.cells(tile).chunks_exact(side).take(store.layout.state_planes).enumerate() {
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
        Some(())
    }

    /// Adds the planes of a tile of the field, with that of its changes, to `words`.
    fn push_planes(&self, number: usize, store: &Store, words: &mut Vec<u32>) {
        let (ChangeList { cells, width, changed, .. }, side) = (&self.list, store.layout.side);
        let corner = self.corner(number, side);
        let first = words.len();
        words.resize(first + store.layout.tile_words(), 0);
        let (planes, changes) = words[first..].split_at_mut(store.layout.state_planes * side);
        for y in 0..side {
            for (eighth, &bytes) in cells[corner + y * width..][..side].as_chunks().0.iter().enumerate() {
                if bytes != [0; 8] {
                    for (p, row) in planes[y..].iter_mut().step_by(side).enumerate() {
                        *row |= u32::from(gather(u64::from_le_bytes(bytes) >> p)) << (8 * eighth);
                    }
                }
            }
        }
        for (_, x, y) in changed.iter().map(|&at| self.locate(at, side)).filter(|cell| cell.0 == number) {
            changes[y] |= 1 << x;
        }
    }

    /// If it fails, the cells of the tiles are as they were.
    fn copy_back(&self, store: &mut Store, disturbed: &mut Vec<u32>) -> Result<(), Halt> {
        let (mut altered, mut words) = (Vec::new(), Vec::new());
        for number in (0..self.copied.len()).filter(|&number| self.copied[number] != Copied::No) {
            let (place, first) = (self.place_of(number), words.len());
            self.push_planes(number, store, &mut words);
            let old = store.map.tile_or_absent(place);
            if words[first..] != *store.cells(old) || has_changes(store, old) {
                altered.push((store.tile_at(place)?, first));
                for (dx, dy) in offsets() {
                    disturbed.push(store.tile_at((place.0 + dx, place.1 + dy))?);
                }
            }
        }
        for (tile, first) in altered {
            let span = store.span(tile);
            store.now[span.clone()].copy_from_slice(&words[first..][..span.len()]);
        }
        Ok(())
    }
}
