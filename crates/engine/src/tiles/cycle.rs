//! Noticing that the whole universe repeats, so that the rest of a long run can be skipped.
//!
//! This is Brent's method: keep a copy from pass 2^n, and compare each later pass with it. A comparison
//! starts with the tile that last differed, and then the awake tiles, and so nearly always ends at the first.

use lifeworks_kernel::Square;
use rustc_hash::FxHashMap;

use super::escaping_ships::EscapingShips;
use super::ship::Point;
use super::store::{Store, TilePosition};

const FIRST_COPY: u64 = 256;
const SEEN_DIVISOR: u64 = 64;

#[derive(Default)]
pub(super) struct CycleFinder {
    /// The pass after which the copy was made.
    pass: u64,
    /// Where each tile that is not empty starts in `cells`.
    starts: FxHashMap<TilePosition, usize>,
    cells: Vec<u32>,
    /// The tile that last differed from the copy, with its place and its start.
    witness: Option<(u32, TilePosition, Option<usize>)>,
    ships: Vec<(Square, (Point, u32))>,
}

fn is_empty(cells: &[u32]) -> bool {
    cells.iter().all(|&word| word == 0)
}

impl CycleFinder {
    /// How many passes after this one it need not see. It sees a stretch after each copy, so it still finds any period.
    pub(super) fn may_skip(pass: u64) -> u64 {
        let next_copy = (pass + 1).next_power_of_two().max(FIRST_COPY);
        let is_comparing = pass >= FIRST_COPY && pass - next_copy / 2 < next_copy / SEEN_DIVISOR;
        if is_comparing { 0 } else { next_copy - pass - 1 }
    }

    /// Called after each pass, with the tiles that it visited. Gives an even number of passes, since a
    /// rule may alternate.
    pub(super) fn period(
        &mut self,
        store: &Store,
        escaping: &EscapingShips,
        awake: impl Iterator<Item = u32>,
        pass: u64,
        passes_left: impl Fn() -> u64,
    ) -> Option<u64> {
        let mut awake = awake.peekable();
        if awake.peek().is_none() && escaping.positions().next().is_none() {
            return Some(2);
        }
        let differs = |&(tile, place, start): &(u32, TilePosition, Option<usize>)| {
            let cells = store.cells(tile);
            store.is_in_use(tile)
                && store.map.places[tile as usize] == place
                && match start {
                    Some(start) => {
                        cells.iter().zip(&self.cells[start..]).fold(0, |any, (now, then)| any | now ^ then)
                            != 0
                    }
                    None => !is_empty(cells),
                }
        };
        let occupied = || store.tiles().filter(|&tile| !is_empty(store.cells(tile)));
        let comparable = self.pass > 0 && pass.is_multiple_of(2);
        if comparable
            && !self.witness.as_ref().is_some_and(differs)
            && escaping.positions().eq(self.ships.iter().map(|(shape, position)| (shape, *position)))
        {
            let places = awake.chain(occupied()).map(|tile| (tile, store.map.places[tile as usize]));
            self.witness =
                places.map(|(tile, place)| (tile, place, self.starts.get(&place).copied())).find(differs);
            if self.witness.is_none() && occupied().count() == self.starts.len() {
                return Some(pass - self.pass);
            }
        }
        let affordable = || store.count() as u64 * Store::bytes_per_tile(&store.layout) < store.room();
        if pass >= FIRST_COPY && pass.is_power_of_two() && passes_left() / 4 > pass && affordable() {
            let ships = escaping.positions().map(|(shape, position)| (*shape, position)).collect();
            *self = Self { pass, ships, ..Self::default() };
            for tile in occupied() {
                self.starts.insert(store.map.places[tile as usize], self.cells.len());
                self.cells.extend_from_slice(store.cells(tile));
            }
        }
        None
    }
}
