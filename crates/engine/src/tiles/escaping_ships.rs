//! Lone spaceships, taken out of the tiles while they cross empty space.
//!
//! Escaped gliders never sleep, and are soon most of the work. So at each review, a ship with nothing near it
//! *takes off*: it leaves the tiles, and reserves the places that it will cross before the next review.
//! No tile and no other ship may be in those places. Cells can only reach a place once it has a tile, so it is
//! enough that the ship *lands*, back into tiles, as soon as one of its places is wanted.

use std::sync::Arc;

use lifeworks_kernel::{Kernel, Scratch, Square, bits_at, direction};
use rustc_hash::FxHashMap;

use super::ship::{Extent, Motion, Point, Ship, shape_of};
use super::store::{ABSENT, Store, TilePosition};
use crate::control::Halt;
use crate::engine::Setting;

const REVIEW_INTERVAL: u64 = 64;
/// A tile with fewer absent neighbours than this is in a busy place, and not worth a closer look.
const FEWEST_ABSENT: u32 = 2;
/// Shapes whose motion is remembered.
const MAX_KNOWN: usize = 4096;
/// With its reservations.
const BYTES_PER_SHIP: u64 = 1024;

pub(super) struct EscapingShips {
    kernel: Arc<Kernel>,
    scratch: Scratch,
    /// Generations since the tiles were loaded.
    time: u64,
    /// Never, if the rule or the grid allows no flights.
    next_review: u64,
    /// One that has landed leaves a gap until the next review.
    ships: Vec<Option<Ship>>,
    reserved: FxHashMap<TilePosition, usize>,
    /// Ships that must land before the next pass.
    recalled: Vec<usize>,
    known: FxHashMap<Square, Option<Motion>>,
}

/// The places that can see any cell of an extent.
fn places_near(
    Extent(first, last): Extent,
    store: &Store,
) -> impl Iterator<Item = TilePosition> + Clone + use<> {
    let (side, margin) = (store.layout.side as i64, store.layout.margin as i64);
    let span =
        move |first: i64, last: i64| (first - margin).div_euclid(side)..(last + margin).div_euclid(side) + 1;
    span(first.1, last.1).flat_map(move |y| span(first.0, last.0).map(move |x| (x, y)))
}

/// Whether nothing else is within two tiles of this one, or was a pass ago.
fn is_alone(tile: u32, store: &Store) -> bool {
    let are_empty = |middle: u32| {
        let around = &store.map.links[middle as usize].around;
        around.iter().all(|&other| other == ABSENT || other == tile || store.is_empty(other))
    };
    are_empty(tile)
        && store.map.links[tile as usize].around.iter().all(|&other| other == ABSENT || are_empty(other))
}

impl EscapingShips {
    pub(super) fn new(setting: &Setting) -> Self {
        let (layout, rule) = (setting.kernel.layout(), setting.rule());
        let is_uniform = !rule.transition.alternates() && !rule.transition.depends_on_position();
        let may_fly = layout.tile_words() == layout.side && is_uniform && !rule.grid.is_bounded();
        Self {
            kernel: setting.kernel.clone(),
            scratch: Scratch::default(),
            time: 0,
            next_review: if may_fly { REVIEW_INTERVAL } else { u64::MAX },
            ships: Vec::new(),
            reserved: FxHashMap::default(),
            recalled: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    pub(super) fn advance(&mut self, generations: u32) {
        self.time += u64::from(generations);
    }

    /// Whether a review is due, or a ship is waiting to land.
    pub(super) fn needs_attention(&self) -> bool {
        self.time >= self.next_review || !self.recalled.is_empty()
    }

    /// The shape and the position of each ship in flight, from which its whole future follows.
    pub(super) fn positions(&self) -> impl Iterator<Item = (&Square, (Point, u32))> {
        self.ships.iter().flatten().map(|ship| (&ship.shape, ship.position(self.time)))
    }

    /// The cells of each ship in flight, with the corner of their square.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Square, Point)> {
        self.ships.iter().flatten().map(|ship| ship.cells(self.time, &self.kernel))
    }

    /// The places that a ship needs until the pass that reaches the next review has ended.
    fn route(&self, ship: &Ship, store: &Store) -> impl Iterator<Item = TilePosition> + Clone + use<> {
        places_near(ship.path(self.time, self.next_review + u64::from(store.layout.generations)), store)
    }

    /// When it is time, renews the reservations, and lets lone ships in the `awake` tiles take off.
    /// Tells of each tile that this removes.
    pub(super) fn review(
        &mut self,
        store: &mut Store,
        awake: impl Iterator<Item = u32>,
        mut removed: impl FnMut(u32),
    ) {
        // Only a lack of memory leaves a ship waiting to land.
        if self.time < self.next_review || !self.recalled.is_empty() {
            return;
        }
        self.next_review = self.time + REVIEW_INTERVAL;
        self.ships.retain(Option::is_some);
        self.reserved.clear();
        for (number, ship) in self.ships.iter().flatten().enumerate() {
            for place in self.route(ship, store) {
                let other = self.reserved.insert(place, number);
                if other.is_some() || store.map.by_place.contains_key(&place) {
                    self.recalled.extend(other.into_iter().chain([number]));
                }
            }
        }
        for tile in awake {
            let Some(ship) = self.ready_for_take_off(tile, store) else { continue };
            self.reserved.extend(self.route(&ship, store).map(|place| (place, self.ships.len())));
            self.ships.push(Some(ship));
            for other in store.map.links[tile as usize].around.into_iter().filter(|&other| other != ABSENT) {
                store.remove(other);
                removed(other);
            }
        }
    }

    fn ready_for_take_off(&mut self, tile: u32, store: &Store) -> Option<Ship> {
        let links = &store.map.links[tile as usize];
        let has_room = self.ships.len() as u64 * BYTES_PER_SHIP < store.room() / 8;
        if links.unmade.count_ones() < FEWEST_ABSENT
            || links.around[direction(0, 0)] != tile
            || !has_room
            || !is_alone(tile, store)
        {
            return None;
        }
        let (shape, offset) = shape_of(store.cells(tile))?;
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        let motion = (*self
            .known
            .entry(shape)
            .or_insert_with(|| Motion::of(&shape, &self.kernel, &mut self.scratch)))?;
        let ((column, row), side) = (store.map.places[tile as usize], store.layout.side as i64);
        let ship = Ship {
            shape,
            motion,
            since: self.time,
            corner: (column * side + offset.0, row * side + offset.1),
        };
        let is_free = |place: TilePosition| {
            !self.reserved.contains_key(&place)
                && store.map.by_place.get(&place).is_none_or(|other| links.around.contains(other))
        };
        self.route(&ship, store).all(is_free).then_some(ship)
    }

    /// Lands the ships that have to, now that tiles are `wanted`. Adds the tiles that must be visited in the
    /// next two passes to `disturbed`.
    pub(super) fn land(
        &mut self,
        wanted: &[TilePosition],
        store: &mut Store,
        disturbed: &mut Vec<u32>,
    ) -> Result<(), Halt> {
        if !self.reserved.is_empty() {
            self.recalled.extend(wanted.iter().filter_map(|place| self.reserved.get(place)));
        }
        while let Some(&number) = self.recalled.last() {
            if let Some(ship) = &self.ships[number] {
                // All the tiles come first, so that the ship is still whole if one does not fit.
                let places = places_near(ship.path(self.time, self.time), store);
                let tiles = places.map(|place| store.tile_at(place)).collect::<Result<Vec<_>, _>>()?;
                let (square, (left, top)) = ship.cells(self.time, &self.kernel);
                for &tile in &tiles {
                    let ((column, row), side) = (store.map.places[tile as usize], store.layout.side as i64);
                    let span = store.span(tile);
                    for (y, cells) in (row * side - top..).zip(&mut store.now[span]) {
                        let bits = square.get(y as usize).copied().unwrap_or(0);
                        *cells |= bits_at(&[bits], (column * side - left) as isize) & ((1 << side) - 1);
                    }
                }
                disturbed.extend(tiles);
            }
            self.ships[number] = None;
            self.recalled.pop();
        }
        Ok(())
    }
}
