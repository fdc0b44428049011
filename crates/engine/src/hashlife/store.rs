//! The nodes and leaves of the hashed tree.
//!
//! A node is 24 bytes: four 32-bit children, its result, and a tag that says for which step the result
//! holds. It stores no level. The index adds 8 bytes. A leaf is 32 bytes for each bit plane, plus 8.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use lifeworks_kernel::{MAX_PLANES, SQUARE_SIDE, Square};
use lifeworks_pattern::Plane;

use super::squares::middle_of;
use super::table::{self, Batch, Full, MAX_CAPACITY, Table};
use crate::control::Halt;
use crate::resources::Crew;

/// A node, or with [`LEAF`] set a leaf. [`EMPTY`] is the empty square of every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF: Id = 1 << 31;

/// NW, NE, SW, SE.
pub(super) type Quadrants = [Id; 4];

pub(super) const NODE_WORDS: usize = 3;
const PLANE_WORDS: usize = 4;
const MIN_CAPACITY: u32 = 512;

/// What one thread needs in order to add to the tables.
#[derive(Default)]
pub(super) struct Adder {
    nodes: Batch,
    leaves: Batch,
    /// Whether other threads are adding too.
    pub(super) shared: bool,
    /// The place and the hash of each key that is being looked for.
    searches: Vec<(usize, u64)>,
    leaf_keys: Vec<[u64; PLANE_WORDS]>,
}

pub(super) struct Store {
    pub(super) nodes: Table,
    pub(super) leaves: Table,
    pub(super) planes: usize,
    memory: u64,
}

#[inline(always)]
pub(super) fn pack([nw, ne, sw, se]: Quadrants) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

#[inline(always)]
pub(super) fn unpack(record: &[AtomicU64]) -> Quadrants {
    let (north, south) = (record[0].load(Relaxed), record[1].load(Relaxed));
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

fn as_leaf(id: u32) -> Id {
    if id == EMPTY { EMPTY } else { id | LEAF }
}

impl Store {
    pub(super) fn new(planes: usize, memory: u64, crew: &Crew) -> Result<Self, Halt> {
        let nodes = Table::new(NODE_WORDS, 2, MIN_CAPACITY, crew)?;
        let leaves = Table::new(planes * PLANE_WORDS, planes * PLANE_WORDS, MIN_CAPACITY, crew)?;
        Ok(Self { nodes, leaves, planes, memory })
    }

    #[inline(always)]
    pub(super) fn quadrants(&self, node: Id) -> Quadrants {
        unpack(self.nodes.record(node, NODE_WORDS))
    }

    /// The tag in the high half, and the result in the low.
    #[inline(always)]
    pub(super) fn memo(&self, node: Id) -> &AtomicU64 {
        &self.nodes.record(node, NODE_WORDS)[2]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        if id & LEAF == 0 {
            self.nodes.prefetch_record(id, NODE_WORDS);
        } else {
            self.leaves.prefetch_record(id & !LEAF, self.planes * PLANE_WORDS);
        }
    }

    #[inline(always)]
    pub(super) fn plane(&self, leaf: Id, plane: usize) -> Plane {
        let words = &self.leaves.record(leaf & !LEAF, self.planes * PLANE_WORDS)[plane * PLANE_WORDS..]
            [..PLANE_WORDS];
        bytemuck::cast(std::array::from_fn::<u64, PLANE_WORDS, _>(|i| words[i].load(Relaxed)))
    }

    /// The result that a node was last given.
    #[inline(always)]
    pub(super) fn result(&self, node: Id) -> Id {
        self.memo(node).load(Acquire) as Id
    }

    /// The node with these quadrants.
    pub(super) fn join(&self, square: Quadrants, adder: &mut Adder) -> Result<Id, Full> {
        let key = pack(square);
        self.nodes.find(&key, table::hash(&key), NODE_WORDS, &mut adder.nodes, adder.shared)
    }

    /// Fills `ids` with the node of each square.
    pub(super) fn join_all(
        &self,
        squares: &[Quadrants],
        ids: &mut Vec<Id>,
        adder: &mut Adder,
    ) -> Result<(), Full> {
        ids.resize(squares.len(), EMPTY);
        let Adder { nodes, shared, searches, .. } = adder;
        if searches.len() < squares.len() {
            searches.resize(squares.len(), (0, 0));
        }
        // Most squares of a sparse pattern are empty, at no rhythm that a branch could learn.
        let mut count = 0;
        for (at, &square) in squares.iter().enumerate() {
            let key = pack(square);
            searches[count] = (at, table::hash(&key));
            count += usize::from(key[0] | key[1] != 0);
        }
        self.nodes.for_each_prefetched(&searches[..count], NODE_WORDS, |at, hash| {
            ids[at] = self.nodes.find(&pack(squares[at]), hash, NODE_WORDS, nodes, *shared)?;
            Ok(())
        })
    }

    /// The leaf whose planes are given by `plane`.
    pub(super) fn leaf(&self, adder: &mut Adder, plane: impl Fn(usize) -> Plane) -> Result<Id, Full> {
        let words = &mut [[0; PLANE_WORDS]; MAX_PLANES][..self.planes];
        words.iter_mut().enumerate().for_each(|(p, words)| *words = bytemuck::cast(plane(p)));
        let key = words.as_flattened();
        self.leaves.find(key, table::hash(key), key.len(), &mut adder.leaves, adder.shared).map(as_leaf)
    }

    /// Fills `ids` with the middle of each square of leaves, after `change` has had its planes.
    #[inline(always)]
    pub(super) fn middle_leaves(
        &self,
        squares: &[Quadrants],
        ids: &mut Vec<Id>,
        adder: &mut Adder,
        change: impl FnMut(&mut [Square]),
    ) -> Result<(), Full> {
        // With the number of planes known, the loops over keys unroll.
        match self.planes {
            1 => self.middle_leaves_in(&mut [[0; SQUARE_SIDE]], squares, ids, adder, change),
            planes => self.middle_leaves_in(
                &mut [[0; SQUARE_SIDE]; MAX_PLANES][..planes],
                squares,
                ids,
                adder,
                change,
            ),
        }
    }

    #[inline(always)]
    fn middle_leaves_in(
        &self,
        planes: &mut [Square],
        squares: &[Quadrants],
        ids: &mut Vec<Id>,
        adder: &mut Adder,
        mut change: impl FnMut(&mut [Square]),
    ) -> Result<(), Full> {
        let Adder { leaves, shared, searches, leaf_keys, .. } = adder;
        let (count, stride) = (planes.len(), planes.len() * PLANE_WORDS);
        ids.resize(squares.len(), EMPTY);
        leaf_keys.resize(squares.len() * count, [0; PLANE_WORDS]);
        searches.clear();
        for (at, &square) in squares.iter().enumerate().filter(|(_, square)| **square != [EMPTY; 4]) {
            planes.iter_mut().enumerate().for_each(|(p, plane)| *plane = self.square(square, p));
            change(planes);
            let key = &mut leaf_keys[at * count..][..count];
            key.iter_mut().zip(&*planes).for_each(|(words, plane)| *words = bytemuck::cast(middle_of(plane)));
            searches.push((at, table::hash(key.as_flattened())));
        }
        self.leaves.for_each_prefetched(searches, stride, |at, hash| {
            ids[at] = as_leaf(self.leaves.find(
                leaf_keys[at * count..][..count].as_flattened(),
                hash,
                stride,
                leaves,
                *shared,
            )?);
            Ok(())
        })
    }

    pub(super) fn used_bytes(&self) -> u64 {
        [&self.nodes, &self.leaves]
            .map(|table| u64::from(table.used()) * table.bytes_per_record())
            .iter()
            .sum()
    }

    /// Gives each node the notes that StreamLife needs, if the memory allowed has room for them.
    pub(super) fn start_notes(&mut self, words: usize) -> Result<(), Halt> {
        let tables: u64 = [&self.nodes, &self.leaves]
            .map(|table| u64::from(table.capacity()) * table.bytes_per_record())
            .iter()
            .sum();
        let notes = u64::from(self.nodes.capacity()) * (words * size_of::<u64>()) as u64;
        if tables + notes > self.memory {
            return Err(Halt::OutOfMemory);
        }
        self.nodes.reset_notes(words)
    }

    /// Enlarges the fuller table, unless the memory allowed would give it little.
    pub(super) fn grow(&mut self, crew: &Crew) -> Result<(), Halt> {
        let free = |table: &Table| table.capacity() - table.used();
        let (full, other) = if free(&self.nodes) <= free(&self.leaves) {
            (&mut self.nodes, &self.leaves)
        } else {
            (&mut self.leaves, &self.nodes)
        };
        let room = self.memory.saturating_sub(u64::from(other.capacity()) * other.bytes_per_record());
        // Leave the other table a share in proportion to what it holds.
        let [ours, theirs] =
            [&*full, other].map(|table| (u64::from(table.used()) * table.bytes_per_record()) as f64);
        let affordable =
            room.min((self.memory as f64 * ours / (ours + theirs)) as u64) / full.bytes_per_record();
        let old = u64::from(full.capacity());
        let capacity = (old * if old < 1 << 18 { 4 } else { 2 }).min(affordable).min(MAX_CAPACITY.into());
        if capacity < old + old / 8 {
            return Err(Halt::OutOfMemory);
        }
        full.rebuild(capacity as u32, crew)
    }

    /// After a collection, shares the memory out in proportion to `demand`, the records of each table
    /// that were in use before it. Returns the part of the tighter table that is free.
    pub(super) fn rebalance(&mut self, demand: [u32; 2], crew: &Crew) -> f64 {
        let [node_bytes, leaf_bytes] =
            [&self.nodes, &self.leaves].map(|table| table.bytes_per_record() as f64);
        let scale =
            self.memory as f64 / (f64::from(demand[0]) * node_bytes + f64::from(demand[1]) * leaf_bytes);
        let mut tables = [(&mut self.nodes, demand[0]), (&mut self.leaves, demand[1])]
            .map(|(table, demand)| ((f64::from(demand) * scale) as u32, table))
            .map(|(share, table)| (share.clamp(MIN_CAPACITY, MAX_CAPACITY).max(table.used()), table));
        // The one that shrinks goes first, so that the two are never over the limit together.
        tables.sort_by_key(|(capacity, table)| *capacity > table.capacity());
        let free = tables.map(|(capacity, table)| {
            // A refusal leaves the table as large as it was, which the result then shows.
            let _ = table.rebuild(capacity, crew);
            1.0 - f64::from(table.used()) / f64::from(table.capacity())
        });
        free[0].min(free[1])
    }
}
