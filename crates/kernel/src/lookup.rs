//! Any transition function on a 3×3 block: remember its answers, and ask only about cells beside a change.

use lifeworks_rule::transition::{Parity, TransitionFunction};

use crate::layout::{unspoiled_after, widened};
use crate::simd::Vector;
use crate::{SQUARE_SIDE, Square};

const CACHE_BITS: u32 = 13;

/// An entry is a block, three bytes to each 32 bits, with the answer above them.
/// A zeroed entry says that an empty block stays empty, which is true.
type Entries = [u128; 1 << CACHE_BITS];

/// Recent answers.
#[derive(Default)]
pub(crate) struct BlockCache {
    entries: Vec<u128>,
    /// The bytes of an entry that the transition function looks at.
    used: u128,
    zero_is_inert: bool,
    /// All ones if it looks at any corner of the block.
    pub(crate) corners: u32,
}

/// A cache with all that a look-up needs at hand, so that a loop keeps it in registers.
pub(crate) struct Answers<'a> {
    entries: &'a mut Entries,
    used: u128,
    transition: &'a TransitionFunction,
}

/// The bits of an entry that hold one of a block's nine cells.
fn byte_of(place: usize) -> u128 {
    255 << (place / 3 * 32 + place % 3 * 8)
}

impl BlockCache {
    #[inline]
    pub(crate) fn prepare(&mut self, transition: &TransitionFunction) {
        if self.entries.is_empty() {
            self.entries = vec![0; 1 << CACHE_BITS];
            self.zero_is_inert = transition.zero_is_inert();
            let is_corner = |place: &usize| [0, 2, 6, 8].contains(place);
            self.corners = if transition.block_cells().iter().any(is_corner) { u32::MAX } else { 0 };
            self.used = transition.block_cells().iter().copied().map(byte_of).sum();
        }
    }

    #[inline(always)]
    pub(crate) fn answers<'a>(&'a mut self, transition: &'a TransitionFunction) -> Answers<'a> {
        let entries = self.entries.first_chunk_mut().expect("the cache has been prepared");
        Answers { entries, used: self.used, transition }
    }
}

impl Answers<'_> {
    #[inline(always)]
    pub(crate) fn next(&mut self, rows: u128) -> u8 {
        let block = rows & self.used;
        let (upper, lowest) = (block as u64, (block >> 64) as u32);
        let hash =
            upper.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ u64::from(lowest).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let entry = &mut self.entries[(hash >> (64 - CACHE_BITS)) as usize];
        if *entry as u64 != upper || (*entry >> 64) as u32 != lowest {
            *entry = block | u128::from(ask(self.transition, block)) << 96;
        }
        (*entry >> 96) as u8
    }
}

#[cold]
fn ask(transition: &TransitionFunction, block: u128) -> u8 {
    transition.next(Parity::default(), |dx, dy| (block >> (32 * (dy + 1) + 8 * (dx + 1))) as u8)
}

/// Rows of cells with a byte for each, and a list of those that have just changed.
#[derive(Default)]
pub struct ChangeList {
    /// With one byte to spare at the end.
    pub cells: Vec<u8>,
    /// Cells in a row.
    pub width: usize,
    /// Places in `cells`. None may come within two cells of an edge.
    pub changed: Vec<usize>,
    next: Vec<(usize, u8)>,
}

impl ChangeList {
    pub(crate) fn advance(
        &mut self,
        generations: u32,
        transition: &TransitionFunction,
        cache: &mut BlockCache,
    ) {
        let (cells, width, changed, next) =
            (&mut self.cells[..], self.width, &mut self.changed, &mut self.next);
        cache.prepare(transition);
        // How far before a changed cell the top-left corner is, of each block that it matters to.
        let (mut backs, mut count) = ([0; 9], 0);
        for place in (0..9).filter(|&place| place == 4 || cache.used & byte_of(place) != 0) {
            (backs[count], count) = (place / 3 * width + place % 3, count + 1);
        }
        let (backs, mut answers) = (&backs[..count], cache.answers(transition));
        for _ in 0..generations {
            next.resize(next.len().max(changed.len() * backs.len()), (0, 0));
            let (next, mut found) = (&mut next[..], 0);
            for &at in &*changed {
                for corner in backs.iter().map(|back| at - back) {
                    let block = block_at(cells, corner, width);
                    let state = answers.next(block);
                    next[found] = (corner + width + 1, state);
                    found += usize::from(state != (block >> 40) as u8);
                }
            }
            changed.clear();
            // A cell beside two changes is there twice.
            for &(at, state) in &next[..found] {
                if std::mem::replace(&mut cells[at], state) != state {
                    changed.push(at);
                }
            }
        }
    }
}

#[inline(always)]
fn block_at(cells: &[u8], corner: usize, width: usize) -> u128 {
    let rows = &cells[corner..][..2 * width + 4];
    let triple =
        |row: usize| u32::from_le_bytes(*rows[row * width..].first_chunk().expect("it has three rows"));
    u128::from(triple(0)) | u128::from(triple(1)) << 32 | u128::from(triple(2)) << 64
}

pub(crate) struct Changing<'a> {
    pub(crate) transition: &'a TransitionFunction,
    /// Those of the state, and then that of the cells that have just changed.
    pub(crate) planes: &'a mut [Square],
    /// A bit for each row in which any has.
    pub(crate) changed_rows: u32,
    pub(crate) cache: &'a mut BlockCache,
    pub(crate) states: &'a mut States,
}

/// A square with a byte for each cell, and the changes that one generation makes to it.
pub(crate) struct States {
    /// A spare row, because the last block is read four bytes at a time.
    rows: [[u8; SQUARE_SIDE]; SQUARE_SIDE + 1],
    changes: [(u16, u8); SQUARE_SIDE * SQUARE_SIDE],
}

impl Default for States {
    fn default() -> Self {
        Self { rows: [[0; SQUARE_SIDE]; SQUARE_SIDE + 1], changes: [(0, 0); SQUARE_SIDE * SQUARE_SIDE] }
    }
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Changing<'_> {
    #[inline(always)]
    pub(crate) fn advance<V: Vector>(self, generations: u32) {
        let Self { transition, planes, mut changed_rows, cache, states: States { rows: states, changes } } =
            self;
        let Some((changed, planes)) = planes.split_last_mut() else { return };
        cache.prepare(transition);
        let (zero_is_inert, corners, mut answers) =
            (cache.zero_is_inert, cache.corners, cache.answers(transition));
        // Rows become bytes only when they are needed, and planes again only if they have changed.
        let (mut unpacked, mut dirty) = (0, 0);
        let mut may_change = [u32::MAX; SQUARE_SIDE];
        for spoiled in 1..=generations {
            let unspoiled = unspoiled_after(spoiled);
            let rows_to_do = widened(std::mem::take(&mut changed_rows)) & unspoiled;
            for y in set_bits(widened(rows_to_do) & !unpacked) {
                let (mut row, mut occupied) = ([0; SQUARE_SIDE], 0);
                for plane in planes.iter().rev() {
                    occupied |= plane[y];
                    for (state, bit) in row.iter_mut().zip(V::bits_to_bytes(plane[y])) {
                        *state = *state << 1 | bit;
                    }
                }
                (states[y], may_change[y]) = (row, if zero_is_inert { occupied } else { u32::MAX });
            }
            unpacked |= widened(rows_to_do);

            let (was_changed, cells, mut count) = (std::mem::take(changed), states.as_flattened_mut(), 0);
            for y in set_bits(rows_to_do) {
                let above_or_below = was_changed[y - 1] | was_changed[y + 1];
                let near = widened(was_changed[y] | above_or_below & corners) | above_or_below;
                let mut in_row = 0;
                for x in set_bits(near & may_change[y] & unspoiled) {
                    let at = y * SQUARE_SIDE + x;
                    let next = answers.next(block_at(cells, at - SQUARE_SIDE - 1, SQUARE_SIDE));
                    let differs = next != cells[at];
                    changes[count % changes.len()] = (at as u16, next);
                    count += usize::from(differs);
                    in_row |= u32::from(differs) << x;
                }
                changed[y] = in_row;
                changed_rows |= u32::from(in_row != 0) << y;
            }
            changes[..count].iter().for_each(|&(at, state)| cells[usize::from(at)] = state);
            dirty |= changed_rows;
        }
        for y in set_bits(dirty) {
            for (p, plane) in planes.iter_mut().enumerate() {
                let mut row = states[y];
                row.iter_mut().for_each(|state| *state <<= 7 - p);
                plane[y] = V::bytes_to_bits(&row);
            }
        }
    }
}
