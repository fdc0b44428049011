//! The nodes and leaves of the hashed tree.
//!
//! A node is 24 bytes, and stores no level. A leaf is 32 bytes for each bit plane. The index adds 8 bytes to either.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeworks_kernel::{MAX_PLANES, Patch, SQUARE_SIDE, Square};
use lifeworks_pattern::{Leaf, Plane};

use super::index;
use super::node::{EMPTY, Id, LEAF, Layers, MEMO_WORD, NODE_WORDS, Quadrants, pack, unpack};
use super::patches::{PATCH_LEVEL, PATCH_WORDS};
use super::squares::{middle_of, middle_words, ninths, square_of};
use super::table::{Batch, Full, MAX_CAPACITY, Search, Table};
use crate::control::Halt;
use crate::pool::ThreadPool;

const PLANE_WORDS: usize = 4;
/// Squares that go to the kernel at once.
const KERNEL_BATCH: usize = 32;
/// The records that one stage of a task can add.
const MOST_RECORDS_PER_STAGE: usize = 32;
const MIN_CAPACITY: u32 = 512;
/// Growing costs time and spare room costs memory, so larger tables grow by less.
const SMALL_TABLE: u64 = 1 << 18;
const LARGE_TABLE: u64 = 1 << 21;

/// What one thread needs in order to add to the tables.
#[derive(Default)]
pub(super) struct Inserter {
    pub(super) nodes: Batch,
    pub(super) leaves: Batch,
    /// Whether other threads are adding too.
    pub(super) shared: bool,
    pub(super) searches: Vec<Search>,
    pub(super) patches: Vec<Patch>,
    planes: Vec<Square>,
    leaf_keys: Vec<[u64; PLANE_WORDS]>,
}

pub(super) struct Store {
    pub(super) nodes: Table,
    pub(super) leaves: Table,
    pub(super) planes: usize,
    /// See [`super::rules::leaf_level`].
    pub(super) leaf_level: u32,
    pub(super) leaf_words: usize,
    memory: u64,
    /// The part of the limit that is not in `memory`, but left for patterns.
    set_aside: u64,
    /// How many tasks a round may have, and still be sure to fit in what the last collection freed.
    pub(super) tasks_with_room: usize,
}

pub(super) fn as_leaf(id: u32) -> Id {
    if id == EMPTY { EMPTY } else { id | LEAF }
}

impl Store {
    pub(super) fn new(planes: usize, leaf_level: u32, memory: u64, pool: &ThreadPool) -> Result<Self, Halt> {
        let nodes = Table::new(NODE_WORDS, MEMO_WORD, MIN_CAPACITY, pool)?;
        let leaf_words = if leaf_level == PATCH_LEVEL { PATCH_WORDS } else { planes * PLANE_WORDS };
        let leaves = Table::new(leaf_words, leaf_words, MIN_CAPACITY, pool)?;
        Ok(Self {
            nodes,
            leaves,
            planes,
            leaf_level,
            leaf_words,
            memory,
            set_aside: 0,
            tasks_with_room: usize::MAX,
        })
    }

    /// The level of a node of four leaves, which the kernel advances.
    #[inline(always)]
    pub(super) fn base_level(&self) -> u32 {
        self.leaf_level + 1
    }

    #[inline(always)]
    pub(super) fn quadrants(&self, node: Id) -> Quadrants {
        unpack(self.nodes.record(node, NODE_WORDS))
    }

    #[inline(always)]
    pub(super) fn memo(&self, node: Id) -> &AtomicU64 {
        &self.nodes.record(node, NODE_WORDS)[MEMO_WORD]
    }

    #[inline(always)]
    pub(super) fn layers(&self, pair: Id) -> Layers {
        let [rest, rising, ..] = self.quadrants(pair);
        [rest, rising]
    }

    /// The quadrants of a node's quadrants.
    #[inline(always)]
    pub(super) fn sixteenths(&self, node: Id) -> [Quadrants; 4] {
        let [nw, ne, sw, se] = self.quadrants(node);
        [self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se)]
    }

    /// The five of a node's nine overlapping halves that are not its own quadrants.
    #[inline(always)]
    pub(super) fn between_quadrants(&self, node: Id) -> [Quadrants; 5] {
        let [_, north, _, west, middle, east, _, south, _] = ninths(self.sixteenths(node));
        [north, west, middle, east, south]
    }

    /// All nine, given the nodes of those five.
    #[inline(always)]
    pub(super) fn ninths_of(&self, node: Id, [north, west, middle, east, south]: [Id; 5]) -> [Id; 9] {
        let [nw, ne, sw, se] = self.quadrants(node);
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    /// The quadrants of the middle half of a square of nodes.
    #[inline(always)]
    pub(super) fn middle(&self, [nw, ne, sw, se]: Quadrants) -> Quadrants {
        [self.quadrants(nw)[3], self.quadrants(ne)[2], self.quadrants(sw)[1], self.quadrants(se)[0]]
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, node: Id) {
        self.nodes.prefetch_record(node, NODE_WORDS);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        if id & LEAF == 0 {
            self.prefetch_node(id);
        } else {
            self.leaves.prefetch_record(id & !LEAF, self.leaf_words);
        }
    }

    #[inline(always)]
    pub(super) fn plane(&self, leaf: Id, plane: usize) -> Plane {
        bytemuck::cast(self.plane_words(leaf, plane))
    }

    /// One plane of each of four leaves.
    #[inline(always)]
    pub(super) fn planes_of(&self, [nw, ne, sw, se]: Quadrants, plane: usize) -> [[u64; PLANE_WORDS]; 4] {
        [
            self.plane_words(nw, plane),
            self.plane_words(ne, plane),
            self.plane_words(sw, plane),
            self.plane_words(se, plane),
        ]
    }

    #[inline(always)]
    fn plane_words(&self, leaf: Id, plane: usize) -> [u64; PLANE_WORDS] {
        let words = &self.leaves.record(leaf & !LEAF, self.planes * PLANE_WORDS)[plane * PLANE_WORDS..]
            [..PLANE_WORDS];
        [words[0].load(Relaxed), words[1].load(Relaxed), words[2].load(Relaxed), words[3].load(Relaxed)]
    }

    /// The node with these quadrants.
    pub(super) fn join(&self, square: Quadrants, inserter: &mut Inserter) -> Result<Id, Full> {
        self.node_with_key(pack(square), inserter)
    }

    #[inline(always)]
    pub(super) fn node_with_key(&self, key: [u64; 2], inserter: &mut Inserter) -> Result<Id, Full> {
        self.nodes.find(&key, index::hash(&key), NODE_WORDS, &mut inserter.nodes, inserter.shared)
    }

    /// Fills `ids` with the node of each square.
    pub(super) fn join_all(
        &self,
        squares: &[Quadrants],
        ids: &mut Vec<Id>,
        inserter: &mut Inserter,
    ) -> Result<(), Full> {
        ids.resize(squares.len(), EMPTY);
        let Inserter { nodes, shared, searches, .. } = inserter;
        let key = |at: usize| pack(squares[at]);
        let searches = Search::for_all_but_empty(searches, ids, key);
        self.nodes.find_all(searches, key, NODE_WORDS, nodes, *shared, |at, id| ids[at] = id)
    }

    /// The leaf whose planes are given by `plane`.
    pub(super) fn leaf(&self, inserter: &mut Inserter, plane: impl Fn(usize) -> Plane) -> Result<Id, Full> {
        let words = &mut [[0; PLANE_WORDS]; MAX_PLANES][..self.planes];
        words.iter_mut().enumerate().for_each(|(p, words)| *words = bytemuck::cast(plane(p)));
        let key = words.as_flattened();
        self.leaves.find(key, index::hash(key), key.len(), &mut inserter.leaves, inserter.shared).map(as_leaf)
    }

    /// Fills `ids` with the middle of each square of leaves, as it is now.
    pub(super) fn present_middles(
        &self,
        squares: &[Quadrants],
        ids: &mut [Id],
        inserter: &mut Inserter,
    ) -> Result<(), Full> {
        inserter.leaf_keys.clear();
        for &square in squares {
            for plane in 0..self.planes {
                inserter.leaf_keys.push(middle_words(self.planes_of(square, plane)));
            }
        }
        self.find_leaves(ids, inserter)
    }

    /// Fills `ids` with the middle of each square of leaves, after `change` has had its planes.
    #[inline(always)]
    pub(super) fn middle_leaves(
        &self,
        squares: &[Quadrants],
        ids: &mut [Id],
        inserter: &mut Inserter,
        change: impl FnMut(&mut [Square]),
    ) -> Result<(), Full> {
        match self.planes {
            // With the number of planes known, the loops over keys unroll.
            1 => self.middle_leaves_in(1, squares, ids, inserter, change),
            2 => self.middle_leaves_in(2, squares, ids, inserter, change),
            depth => self.middle_leaves_in(depth, squares, ids, inserter, change),
        }
    }

    #[inline(always)]
    fn middle_leaves_in(
        &self,
        depth: usize,
        squares: &[Quadrants],
        ids: &mut [Id],
        inserter: &mut Inserter,
        mut change: impl FnMut(&mut [Square]),
    ) -> Result<(), Full> {
        let Inserter { leaf_keys, planes, .. } = inserter;
        planes.resize(KERNEL_BATCH * depth, [0; SQUARE_SIDE]);
        leaf_keys.clear();
        for batch in squares.chunks(KERNEL_BATCH) {
            let planes = &mut planes[..batch.len() * depth];
            // Copied first and arranged afterwards, since atomic words cannot be loaded into vectors.
            for (&square, planes) in batch.iter().zip(planes.chunks_exact_mut(depth)) {
                planes
                    .iter_mut()
                    .enumerate()
                    .for_each(|(p, plane)| *plane = bytemuck::cast(self.planes_of(square, p)));
            }
            planes.iter_mut().for_each(|plane| *plane = square_of(bytemuck::cast_ref(plane)));
            change(planes);
            leaf_keys
                .extend(planes.iter().map(|plane| bytemuck::cast::<_, [u64; PLANE_WORDS]>(middle_of(plane))));
        }
        self.find_leaves(ids, inserter)
    }

    /// Fills `ids` with those of some leaves.
    pub(super) fn add_leaves(
        &self,
        leaves: &[&Leaf],
        ids: &mut Vec<Id>,
        inserter: &mut Inserter,
    ) -> Result<(), Full> {
        if self.has_patches() {
            return self.add_as_patches(leaves, ids, inserter);
        }
        let planes = leaves.iter().flat_map(|leaf| (0..self.planes).map(|p| *leaf.plane(p)));
        inserter.leaf_keys = planes.map(bytemuck::cast).collect();
        ids.resize(leaves.len(), EMPTY);
        self.find_leaves(ids, inserter)
    }

    /// Fills `ids` with the leaves whose planes are in the inserter's `leaf_keys`.
    #[inline(never)]
    fn find_leaves(&self, ids: &mut [Id], inserter: &mut Inserter) -> Result<(), Full> {
        match self.planes {
            1 => self.find_leaves_in(1, ids, inserter),
            2 => self.find_leaves_in(2, ids, inserter),
            depth => self.find_leaves_in(depth, ids, inserter),
        }
    }

    #[inline(always)]
    fn find_leaves_in(&self, depth: usize, ids: &mut [Id], inserter: &mut Inserter) -> Result<(), Full> {
        let Inserter { leaves, shared, searches, leaf_keys, .. } = inserter;
        searches.resize(searches.len().max(ids.len()), Search::default());
        let (key, searches) =
            (|at: usize| leaf_keys[at * depth..][..depth].as_flattened(), &mut searches[..ids.len()]);
        searches.iter_mut().enumerate().for_each(|(at, search)| *search = Search::new(at, key(at)));
        self.leaves
            .find_all(searches, key, depth * PLANE_WORDS, leaves, *shared, |at, id| ids[at] = as_leaf(id))
    }

    /// Has the system supply the memory that the tables will need next, which is slow.
    pub(super) fn touch_ahead(&self) {
        self.nodes.touch_ahead();
        self.leaves.touch_ahead();
    }

    pub(super) fn used_bytes(&self) -> u64 {
        [&self.nodes, &self.leaves]
            .map(|table| u64::from(table.used()) * table.bytes_per_record())
            .iter()
            .sum()
    }

    /// The bytes that the tables have room in.
    pub(super) fn table_bytes(&self) -> u64 {
        [&self.nodes, &self.leaves]
            .map(|table| u64::from(table.capacity()) * table.bytes_per_record())
            .iter()
            .sum()
    }

    /// Leaves part of the memory for the pattern that was loaded, or the like of it that will be handed back.
    pub(super) fn leave_room_for_pattern(&mut self) {
        self.set_aside = (2 * self.used_bytes()).min(self.memory / 8);
        self.memory -= self.set_aside;
    }

    /// Tables that are larger already shrink at the next collection.
    pub(super) fn limit_memory(&mut self, bytes: u64) {
        self.memory = bytes - self.set_aside.min(bytes / 8);
    }

    /// Gives each node the notes that StreamLife needs, if the memory allowed has room for them.
    pub(super) fn start_notes(&mut self, words: usize) -> Result<(), Halt> {
        let notes = u64::from(self.nodes.capacity()) * (words * size_of::<u64>()) as u64;
        if self.table_bytes() + notes > self.memory {
            return Err(Halt::OutOfMemory);
        }
        self.nodes.reset_notes(words)
    }

    /// Enlarges the fuller table, unless the memory allowed would give it little.
    pub(super) fn grow(&mut self, pool: &ThreadPool) -> Result<(), Halt> {
        self.grow_for(0, pool)
    }

    /// The same, but a small table skips the sizes that are too small for the `expected` records.
    pub(super) fn grow_for(&mut self, expected: usize, pool: &ThreadPool) -> Result<(), Halt> {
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
        let wanted = match old {
            ..SMALL_TABLE => {
                let mut size = 4 * old;
                while size < (expected as u64).min(SMALL_TABLE / 2) {
                    size *= 4;
                }
                size
            }
            SMALL_TABLE..LARGE_TABLE => 2 * old,
            LARGE_TABLE.. => old + old / 2,
        };
        let capacity = wanted.min(affordable).min(MAX_CAPACITY.into());
        if capacity < old + old / 8 {
            return Err(Halt::OutOfMemory);
        }
        full.rebuild(capacity as u32, pool)
    }

    /// After a collection, shares the memory out in proportion to `demand`, the records of each table
    /// that were in use before it. Returns the part of the tighter table that is free.
    pub(super) fn rebalance(&mut self, demand: [u32; 2], pool: &ThreadPool) -> f64 {
        let [node_bytes, leaf_bytes] =
            [&self.nodes, &self.leaves].map(|table| table.bytes_per_record() as f64);
        let scale =
            self.memory as f64 / (f64::from(demand[0]) * node_bytes + f64::from(demand[1]) * leaf_bytes);
        let mut tables = [(&mut self.nodes, demand[0]), (&mut self.leaves, demand[1])]
            .map(|(table, demand)| ((f64::from(demand) * scale) as u32, table))
            .map(|(share, table)| (share.clamp(MIN_CAPACITY, MAX_CAPACITY).max(table.used()), table));
        // The one that shrinks goes first, so that the two are never over the limit together.
        if tables[0].0 > tables[0].1.capacity() {
            tables.reverse();
        }
        let free = tables.map(|(capacity, table)| {
            // A refusal leaves the table as large as it was, which the result then shows.
            let _ = table.rebuild(capacity, pool);
            1.0 - f64::from(table.used()) / f64::from(table.capacity())
        });
        let room = [&self.nodes, &self.leaves].map(|table| table.capacity() - table.used());
        self.tasks_with_room =
            (room[0].min(room[1]) as usize / (MOST_RECORDS_PER_STAGE * pool.threads())).max(1);
        free[0].min(free[1])
    }
}
