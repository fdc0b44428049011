//! Sets of tiles to visit.

/// Sixty-four tiles in a row of numbers: the first number, and a bit for each that is awake.
pub(super) type Group = (u32, u64);

#[inline(always)]
pub(super) fn members((first, mut bits): Group) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let tile = (bits != 0).then(|| first + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        tile
    })
}

const COPIES: usize = 4;

/// The tiles that have been woken for the next pass.
///
/// Neighbours tend to have their bits in the same word, and each change to a word waits for the last. So
/// there are several copies of each word, and a tile is woken if it has a bit in any.
#[derive(Default)]
pub(super) struct Woken(Vec<[u64; COPIES]>);

impl Woken {
    pub(super) fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.div_ceil(64), [0; COPIES]);
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, tile: u32) {
        self.0[tile as usize / 64][0] |= 1 << (tile % 64);
    }

    /// Wakes each tile whose place has a bit in `chosen`.
    #[inline(always)]
    pub(super) fn wake_some(&mut self, tiles: &[u32; 9], chosen: u32) {
        let words = &mut self.0[..];
        for (place, &tile) in tiles.iter().enumerate() {
            words[tile as usize / 64][place % COPIES] |= u64::from(chosen >> place & 1) << (tile % 64);
        }
    }

    pub(super) fn contains(&self, tile: u32) -> bool {
        self.0[tile as usize / 64].iter().any(|word| word >> (tile % 64) & 1 == 1)
    }

    pub(super) fn remove(&mut self, tile: u32) {
        self.0[tile as usize / 64].iter_mut().for_each(|word| *word &= !(1 << (tile % 64)));
    }

    /// Empties the set, in order.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Group> {
        (0..).step_by(64).zip(&mut self.0).filter_map(|(first, copies)| {
            let bits = copies.iter().fold(0, |all, word| all | word);
            (bits != 0).then(|| {
                *copies = [0; COPIES];
                (first, bits)
            })
        })
    }

    /// Empties another set, which must be no larger, into this one.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        other.drain().for_each(|(first, bits)| self.0[first as usize / 64][0] |= bits);
    }
}
