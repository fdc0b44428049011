//! Filling a pattern in bulk.

use rustc_hash::FxHashMap;

use crate::Pattern;
use crate::frame::Frame;
use crate::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::tree::{self, Tree};

/// One plane of four leaves side by side, so that a row of it is one machine word.
type Strip = [u64; LEAF_SIDE];
const STRIP_LEAVES: usize = 4;

/// Row, column and plane of a strip.
type StripKey = (i64, i64, u8);

/// Collects cells in any order, up to 64 at a time. Bits put in the same place are joined by `or`.
#[derive(Default)]
pub struct Builder {
    strips: Vec<(StripKey, Strip)>,
    index: FxHashMap<StripKey, usize>,
    /// The strip used last, which is usually the next one wanted or just before it.
    recent: usize,
}

impl Builder {
    /// Sets one cell.
    pub fn put_cell(&mut self, x: i64, y: i64, state: u8) {
        self.put_cells(x, y, state, 1);
    }

    /// Gives `state` to the cells from (`x`, `y`) rightward that `cells` marks, lowest bit first.
    #[inline]
    pub fn put_cells(&mut self, x: i64, y: i64, state: u8, cells: u64) {
        let mut planes = state;
        while planes != 0 {
            self.put_bits(x, y, planes.trailing_zeros() as usize, cells);
            planes &= planes - 1;
        }
    }

    /// Sets bit `plane` of the state of the cells from (`x`, `y`) rightward that `bits` marks.
    #[inline]
    pub fn put_bits(&mut self, x: i64, y: i64, plane: usize, bits: u64) {
        let spread = u128::from(bits) << (x & 63);
        for (column, word) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if word != 0 {
                self.strip((y >> LEAF_LEVEL, column, plane as u8))[y as usize % LEAF_SIDE] |= word;
            }
        }
    }

    /// The same as [`Self::put_bits`] for each of some rows from `y` down, but looks for each strip only once.
    pub fn put_rows(
        &mut self,
        x: i64,
        mut y: i64,
        plane: usize,
        mut rows: impl ExactSizeIterator<Item = u32>,
    ) {
        while rows.len() > 0 {
            let (mut left, mut right) = ([0; LEAF_SIDE], [0; LEAF_SIDE]);
            for (row, bits) in (y as usize % LEAF_SIDE..LEAF_SIDE).zip(&mut rows) {
                left[row] = u64::from(bits) << (x & 63);
                right[row] = u64::from(bits) >> 1 >> (63 - (x & 63));
            }
            for (column, words) in [(x >> 6, left), ((x >> 6) + 1, right)] {
                if words.iter().fold(0, |any, word| any | word) != 0 {
                    let strip = self.strip((y >> LEAF_LEVEL, column, plane as u8));
                    strip.iter_mut().zip(words).for_each(|(row, word)| *row |= word);
                }
            }
            y = (y | (LEAF_SIDE as i64 - 1)) + 1;
        }
    }

    /// How many blocks of 64×16 bits are in use, for readers that must refuse an explosion.
    pub fn blocks(&self) -> u64 {
        self.strips.len() as u64
    }

    #[inline]
    fn strip(&mut self, place: StripKey) -> &mut Strip {
        let holds = |at: &usize| self.strips.get(*at).is_some_and(|strip| strip.0 == place);
        self.recent = [self.recent, self.recent + 1].into_iter().find(holds).unwrap_or_else(|| {
            *self.index.entry(place).or_insert_with(|| {
                self.strips.push((place, [0; LEAF_SIDE]));
                self.strips.len() - 1
            })
        });
        &mut self.strips[self.recent].1
    }

    /// The pattern of all that was put.
    pub fn finish(self) -> Pattern {
        let Self { strips, index, .. } = self;
        let mut places: Vec<(StripKey, usize)> = index.into_iter().collect();
        places.sort_unstable();
        let mut leaves = Vec::with_capacity(places.len());
        for planes in places.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1)) {
            let (row, column, highest_plane) = planes[planes.len() - 1].0;
            for part in 0..STRIP_LEAVES {
                let leaf = tree::leaf(Leaf::from_planes(usize::from(highest_plane) + 1, |p| {
                    let strip = planes.iter().find(|(place, _)| usize::from(place.2) == p);
                    strip.map_or([0; LEAF_SIDE], |&(_, at)| {
                        strips[at].1.map(|row| (row >> (part * LEAF_SIDE)) as u16)
                    })
                }));
                if leaf.is_some() {
                    leaves.push((row, column * STRIP_LEAVES as i64 + part as i64, leaf));
                }
            }
        }
        drop(strips);
        assemble(leaves).into_pattern()
    }
}

/// Joins nodes, given in reading order by row and column, level by level into one tree.
fn assemble(mut nodes: Vec<(i64, i64, Tree)>) -> Frame {
    let (Some(top), Some(left)) = (nodes.first().map(|node| node.0), nodes.iter().map(|node| node.1).min())
    else {
        return Frame::default();
    };
    nodes.iter_mut().for_each(|node| (node.0, node.1) = (node.0 - top, node.1 - left));
    while nodes.len() > 1 {
        // The stable sort only has to merge each pair of rows.
        nodes.sort_by_key(|&(row, column, _)| (row / 2, column / 2));
        let families = nodes.chunk_by_mut(|a, b| (a.0 / 2, a.1 / 2) == (b.0 / 2, b.1 / 2));
        nodes = families
            .map(|family| {
                let mut quadrants = [None, None, None, None];
                for (row, column, node) in family.iter_mut() {
                    quadrants[(*row % 2 * 2 + *column % 2) as usize] = node.take();
                }
                (family[0].0 / 2, family[0].1 / 2, tree::branch(quadrants))
            })
            .collect();
    }
    let root = nodes.pop().and_then(|node| node.2);
    Frame { root, left: (left << LEAF_LEVEL).into(), top: (top << LEAF_LEVEL).into() }
}
