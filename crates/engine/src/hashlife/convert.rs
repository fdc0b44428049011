//! Between the hashed tree and patterns. The two have the same shape, so each node is converted once.

use lifeworks_pattern::levels::Levels;
use lifeworks_pattern::tree::{self, Tree};
use lifeworks_pattern::{Bounds, LEAF_LEVEL, Leaf};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, Layers, Quadrants};
use super::store::{Inserter, Store};
use super::table::Full;
use crate::control::{Deadline, Halt};
use crate::pool::ThreadPool;

/// Nodes between two looks at the control. A batch that fills a table is done again.
const BATCH: usize = 256;

pub(super) fn import(
    levels: &Levels,
    store: &mut Store,
    inserter: &mut Inserter,
    pool: &ThreadPool,
    deadline: Deadline,
) -> Result<Id, Halt> {
    let mut with_room = |expected: usize, add: &mut dyn FnMut(&Store, &mut Inserter) -> Result<(), Full>| {
        while add(store, inserter).is_err() {
            store.grow_for(expected, pool)?;
        }
        deadline.check_last_moment()
    };
    // The id of each node of a level, after the empty one.
    let (mut below, mut found) = (vec![EMPTY], Vec::new());
    for leaves in levels.leaves.chunks(BATCH) {
        with_room(0, &mut |store, inserter| store.add_leaves(leaves, &mut found, inserter))?;
        below.append(&mut found);
    }
    // A step makes a few nodes for each that it starts with.
    let expected = 3 * (levels.node_count() - levels.leaves.len());
    for branches in &levels.branches {
        let mut ids = vec![EMPTY];
        for batch in branches.chunks(BATCH) {
            let squares: Vec<Quadrants> =
                batch.iter().map(|places| std::array::from_fn(|q| below[places[q] as usize])).collect();
            with_room(expected, &mut |store, inserter| store.join_all(&squares, &mut found, inserter))?;
            ids.append(&mut found);
        }
        below = ids;
    }
    Ok(below[1])
}

/// The distinct squares under a root, a level at a time, so that their cache misses overlap.
pub(super) struct Squares<'a> {
    store: &'a Store,
    leaves: Vec<Layers>,
    /// From the root down, each square's quadrants as places in the level below. The empty square is first.
    branches: Vec<Vec<[u32; 4]>>,
}

/// A square's population, which saturates, and its first and last column and row.
#[derive(Clone, Copy)]
struct Measure(u64, [u64; 2], [u64; 2]);

impl Measure {
    const EMPTY: Self = Self(0, [u64::MAX; 2], [0; 2]);

    fn with(self, part: Self, corner: [u64; 2]) -> Self {
        if part.0 == 0 {
            return self;
        }
        let first = [0, 1].map(|axis| self.1[axis].min(part.1[axis] + corner[axis]));
        Self(
            self.0.saturating_add(part.0),
            first,
            [0, 1].map(|axis| self.2[axis].max(part.2[axis] + corner[axis])),
        )
    }
}

impl<'a> Squares<'a> {
    pub(super) fn under(root: Layers, level: u32, store: &'a Store) -> Self {
        let (mut squares, mut branches) = (vec![[EMPTY; 2], root], Vec::new());
        for _ in LEAF_LEVEL..level {
            let quadrants: Vec<_> =
                squares.iter().map(|&[a, b]| (store.quadrants(a), store.quadrants(b))).collect();
            let mut places = FxHashMap::with_capacity_and_hasher(2 * squares.len(), Default::default());
            squares.truncate(1);
            let mut place = |layers: Layers| match layers {
                [EMPTY, EMPTY] => 0,
                _ => *places.entry(layers).or_insert_with(|| {
                    squares.push(layers);
                    squares.len() as u32 - 1
                }),
            };
            let mut places = vec![[0; 4]; quadrants.len()];
            for (places, (a, b)) in places.iter_mut().zip(&quadrants) {
                for q in 0..4 {
                    places[q] = place([a[q], b[q]]);
                }
            }
            branches.push(places);
        }
        Self { store, leaves: squares, branches }
    }

    /// Works something out for each leaf, with the cells of both layers, and from that for each level up.
    fn fold<T>(&self, leaf: impl Fn(Leaf) -> T, branch: impl Fn(u32, [&T; 4]) -> T) -> T {
        let cells = |&[a, b]: &Layers| {
            if self.store.has_patches() {
                return self.store.leaf_of_patches(a);
            }
            Leaf::from_planes(self.store.planes, |p| {
                let (a, b) = (self.store.plane(a, p), self.store.plane(b, p));
                std::array::from_fn(|y| a[y] | b[y])
            })
        };
        let mut below: Vec<T> = self.leaves.iter().map(cells).map(leaf).collect();
        for (level, branches) in (LEAF_LEVEL + 1..).zip(self.branches.iter().rev()) {
            below = branches
                .iter()
                .map(|places| branch(level, std::array::from_fn(|q| &below[places[q] as usize])))
                .collect();
        }
        below.swap_remove(1)
    }

    pub(super) fn tree(&self) -> Tree {
        self.fold(tree::leaf, |_, quadrants| tree::branch(std::array::from_fn(|q| quadrants[q].clone())))
    }

    /// Population and bounds, from the root's corner. `None` if they need more than 64 bits.
    pub(super) fn summary(&self, left: &BigInt, top: &BigInt) -> Option<(BigUint, Option<Bounds>)> {
        let of_leaf = |leaf: Leaf| {
            let rows = (0..).zip(leaf.occupied()).filter(|&(_, row)| row != 0);
            rows.fold(Measure::EMPTY, |all, (y, row)| {
                all.with(
                    Measure(
                        row.count_ones().into(),
                        [row.trailing_zeros().into(), 0],
                        [row.ilog2().into(), 0],
                    ),
                    [0, y],
                )
            })
        };
        let of_branch = |level: u32, quadrants: [&Measure; 4]| {
            (0..).zip(quadrants).fold(Measure::EMPTY, |all, (q, &part)| {
                all.with(part, [(q % 2) << (level - 1), (q / 2) << (level - 1)])
            })
        };
        let fits = LEAF_LEVEL as usize + self.branches.len() < 64;
        let Measure(population, first, last) =
            fits.then(|| self.fold(of_leaf, of_branch)).filter(|all| all.0 < u64::MAX)?;
        let bounds =
            || Bounds::new(left + first[0], top + first[1], last[0] - first[0] + 1, last[1] - first[1] + 1);
        Some((population.into(), (population > 0).then(bounds)))
    }
}
