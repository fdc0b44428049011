//! Where tiles live, and how they find their neighbours.

use lifeworks_kernel::{Changes, Layout, direction};
use lifeworks_rule::grid::Grid;
use rustc_hash::FxHashMap;

use super::seam::Seam;
use crate::control::Halt;
use crate::pages::Pages;

/// A tile's column and row.
pub(super) type TilePosition = (i64, i64);

/// The tile that stands in for every absent one. It is always empty and never visited.
pub(super) const ABSENT: u32 = 0;

pub(super) fn offsets() -> impl Iterator<Item = (i64, i64)> {
    (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)))
}

/// What a visit needs to know besides the cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// The nine tiles around, itself included, by [`direction`].
    pub(super) around: [u32; 9],
    /// The directions in which the grid goes on but no tile has been made.
    pub(super) unmade: u16,
    /// Whether it can see past an edge of the grid, and so has a [`Seam`].
    pub(super) on_edge: bool,
}

/// All but the cells.
pub(super) struct Map {
    pub(super) links: Vec<Links>,
    pub(super) places: Vec<TilePosition>,
    pub(super) by_place: FxHashMap<TilePosition, u32>,
    pub(super) seams: FxHashMap<u32, Seam>,
}

impl Map {
    #[inline]
    pub(super) fn tile_or_absent(&self, place: TilePosition) -> u32 {
        self.by_place.get(&place).copied().unwrap_or(ABSENT)
    }
}

pub(super) struct Store {
    pub(super) layout: Layout,
    grid: Grid,
    pub(super) map: Map,
    /// The cells of every tile, one tile after another.
    pub(super) now: Pages<u32>,
    /// The same one pass ago.
    pub(super) before: Pages<u32>,
    unused: Vec<u32>,
    /// Tiles that have been made since they were last put in order.
    pub(super) out_of_order: usize,
    /// Bytes still allowed.
    room: u64,
}

impl Store {
    pub(super) fn new(layout: Layout, grid: Grid, memory: u64) -> Result<Self, Halt> {
        let map = Map {
            links: vec![Links::default()],
            places: vec![(0, 0)],
            by_place: Default::default(),
            seams: Default::default(),
        };
        let cells = || Pages::zeroed(layout.tile_words());
        Ok(Self {
            layout,
            grid,
            map,
            now: cells()?,
            before: cells()?,
            unused: Vec::new(),
            out_of_order: 0,
            room: memory,
        })
    }

    pub(super) fn bytes_per_tile(layout: &Layout) -> u64 {
        (2 * layout.tile_words() * size_of::<u32>()
            + size_of::<Links>()
            + size_of::<TilePosition>()
            + 2 * size_of::<(TilePosition, u32)>()) as u64
    }

    pub(super) fn room(&self) -> u64 {
        self.room
    }

    pub(super) fn set_room(&mut self, bytes: u64) {
        self.room = bytes;
    }

    /// One more than the highest tile number.
    pub(super) fn slots(&self) -> usize {
        self.map.links.len()
    }

    pub(super) fn count(&self) -> usize {
        self.map.by_place.len()
    }

    /// The tiles in use, in order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = u32> {
        (1..self.slots() as u32).filter(|&tile| self.is_in_use(tile))
    }

    pub(super) fn is_in_use(&self, tile: u32) -> bool {
        self.map.links[tile as usize].around[direction(0, 0)] != ABSENT
    }

    pub(super) fn span(&self, tile: u32) -> std::ops::Range<usize> {
        let words = self.layout.tile_words();
        tile as usize * words..(tile as usize + 1) * words
    }

    pub(super) fn cells(&self, tile: u32) -> &[u32] {
        &self.now[self.span(tile)]
    }

    /// The places that can see `changes` in a tile, across edges too.
    pub(super) fn watchers(&self, tile: u32, changes: Changes) -> impl Iterator<Item = TilePosition> {
        let ((x, y), links) = (self.map.places[tile as usize], self.map.links[tile as usize]);
        let unmade = offsets()
            .filter(move |&(dx, dy)| (changes & u32::from(links.unmade)) >> direction(dx, dy) & 1 == 1);
        let seam = (links.on_edge && changes != 0).then(|| &self.map.seams[&tile]);
        unmade.map(move |(dx, dy)| (x + dx, y + dy)).chain(seam.into_iter().flat_map(Seam::partners))
    }

    /// Whether all of a place is on the grid.
    pub(super) fn is_whole(&self, (x, y): TilePosition) -> bool {
        let side = self.layout.side as i64;
        self.grid.contains(x * side, y * side) && self.grid.contains((x + 1) * side - 1, (y + 1) * side - 1)
    }

    /// The tile at a place on the grid, made empty if there was none.
    pub(super) fn tile_at(&mut self, place: TilePosition) -> Result<u32, Halt> {
        if let Some(&tile) = self.map.by_place.get(&place) {
            return Ok(tile);
        }
        let seam = Seam::new(&self.layout, &self.grid, place);
        let bytes = Self::bytes_per_tile(&self.layout) + seam.as_ref().map_or(0, Seam::bytes);
        let room = self.room.checked_sub(bytes).ok_or(Halt::OutOfMemory)?;
        let tile = self.unused.pop().map_or_else(|| self.new_slot(), Ok)?;
        self.room = room;
        self.out_of_order += 1;
        self.map.by_place.insert(place, tile);
        self.map.places[tile as usize] = place;
        let mut links = Links { on_edge: seam.is_some(), ..Links::default() };
        self.map.seams.extend(seam.map(|seam| (tile, seam)));
        let side = self.layout.side as i64;
        for (dx, dy) in offsets() {
            let (x, y) = (place.0 + dx, place.1 + dy);
            if let Some(&other) = self.map.by_place.get(&(x, y)) {
                links.around[direction(dx, dy)] = other;
                self.link(other, direction(-dx, -dy), tile);
            } else if self.grid.contains(x * side, y * side) {
                links.unmade |= 1 << direction(dx, dy);
            }
        }
        self.map.links[tile as usize] = links;
        Ok(tile)
    }

    fn new_slot(&mut self) -> Result<u32, Halt> {
        let tile = u32::try_from(self.slots()).map_err(|_| Halt::OutOfMemory)?;
        let needed = self.layout.tile_words().saturating_mul(self.slots() + 1);
        for buffer in [&mut self.now, &mut self.before] {
            if buffer.len() < needed {
                buffer.resize(needed.saturating_add(needed / 2).max(1 << 9))?;
            }
        }
        self.map.links.push(Links::default());
        self.map.places.push((0, 0));
        Ok(tile)
    }

    fn link(&mut self, from: u32, direction: usize, to: u32) {
        let links = &mut self.map.links[from as usize];
        links.around[direction] = to;
        links.unmade = links.unmade & !(1 << direction) | u16::from(to == ABSENT) << direction;
    }

    /// Numbers the tiles along the pattern's longer side, and gives the new number of each. Threads share tiles out by
    /// number, and cells that one wrote are slow for another to read, so neighbours should have numbers close together.
    pub(super) fn put_in_order(&mut self) -> Vec<u32> {
        let mut order: Vec<u32> = self.tiles().collect();
        let extent = |along: fn(TilePosition) -> i64| {
            let all = order.iter().map(|&tile| along(self.map.places[tile as usize]));
            all.clone().max().unwrap_or(0) - all.min().unwrap_or(0)
        };
        let is_wide = extent(|place| place.0) > 2 * extent(|place| place.1);
        order.sort_unstable_by_key(|&tile| {
            let (x, y) = self.map.places[tile as usize];
            if is_wide { (x, y) } else { (y, x) }
        });
        let mut numbers = vec![ABSENT; self.slots()];
        order.iter().chain(&self.unused).zip(1..).for_each(|(&tile, number)| numbers[tile as usize] = number);

        let (map, renumber) = (&mut self.map, |tile: &mut u32| *tile = numbers[*tile as usize]);
        let around = map.links.iter_mut().flat_map(|links| &mut links.around);
        around.chain(map.by_place.values_mut()).chain(&mut self.unused).for_each(renumber);
        map.seams = map.seams.drain().map(|(tile, seam)| (numbers[tile as usize], seam)).collect();
        // By swaps, so that it takes no more memory.
        let mut bound_for = numbers.clone();
        for slot in 0..bound_for.len() {
            while let other = bound_for[slot] as usize
                && other != slot
            {
                let spans = [slot, other].map(|tile| self.span(tile as u32));
                for buffer in [&mut self.now, &mut self.before] {
                    let [first, second] =
                        buffer.get_disjoint_mut(spans.clone()).expect("tiles do not overlap");
                    first.swap_with_slice(second);
                }
                self.map.links.swap(slot, other);
                self.map.places.swap(slot, other);
                bound_for.swap(slot, other);
            }
        }
        self.out_of_order = 0;
        numbers
    }

    /// Whether a tile is empty in both buffers.
    pub(super) fn is_empty(&self, tile: u32) -> bool {
        let is_blank = |cells: &[u32]| cells.iter().fold(0, |any, word| any | word) == 0;
        is_blank(self.cells(tile)) && is_blank(&self.before[self.span(tile)])
    }

    /// Frees a tile, with any cells that it has.
    pub(super) fn remove(&mut self, tile: u32) {
        let span = self.span(tile);
        self.now[span.clone()].fill(0);
        self.before[span].fill(0);
        let around = self.map.links[tile as usize].around;
        for (dx, dy) in offsets().filter(|&(dx, dy)| around[direction(dx, dy)] != ABSENT) {
            self.link(around[direction(dx, dy)], direction(-dx, -dy), ABSENT);
        }
        self.map.by_place.remove(&self.map.places[tile as usize]);
        self.room +=
            Self::bytes_per_tile(&self.layout) + self.map.seams.remove(&tile).map_or(0, |seam| seam.bytes());
        self.unused.push(tile);
    }
}
