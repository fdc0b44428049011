//! One pass over the awake tiles, and the record of which are awake for the next.

use std::time::Duration;

use lifeworks_kernel::{Changes, Scratch, TileBatch, direction};
use lifeworks_rule::transition::Parity;
use web_time::Instant;

use super::awake::{Group, Woken, members, starting_at};
use super::escaping_ships::EscapingShips;
use super::seam::Visit;
use super::store::{ABSENT, Store, TilePosition};
use crate::control::{Deadline, Halt};
use crate::engine::Setting;
use crate::pages::prefetch;
use crate::pool::ThreadPool;

/// Tiles that go to the kernel at once, and the words that they may have in all.
const MAX_BATCH: usize = 64;
const BATCH_WORDS: usize = 4096;
/// The words that are advanced between two looks at the control: some tens of microseconds, or one large tile.
const WORDS_BETWEEN_LOOKS: usize = 4 * BATCH_WORDS;
/// More cells than this do not stay in the cache from one pass to the next.
const CACHE_BYTES: usize = 2 << 20;
/// Putting a tile in order costs about as much as a visit, and is worth it once this part of those awake are new.
const VISITS_PER_ORDERING: usize = 32;
const DISORDER_DIVISOR: usize = 8;
/// How much a share changes from one pass to the next. Tiles that change threads are slow to read.
const WEIGHT_STEP: f32 = 0.01;

/// What one thread writes during a pass. Aligned so that two never share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    woken: Woken,
    /// Tiles with changes that can be seen from where there is no tile yet.
    spilling: Vec<(u32, Changes)>,
    /// The tile from which its share of the pass is still to be visited, if any of it is.
    unvisited: Option<u32>,
    /// The logarithm of its share's weight.
    log_weight: f32,
    /// When it was last done, from the start of the pass.
    finished_after: Duration,
    /// The tiles around each of a batch.
    arounds: Vec<[u32; 9]>,
    window: Vec<u32>,
    scratch: Scratch,
}

pub(super) struct Passes {
    workers: Vec<Worker>,
    /// How many workers took part in the last pass.
    busy: usize,
    /// In order.
    awake: Vec<Group>,
    awake_count: usize,
    /// How many tiles there were after empty ones were last removed.
    swept_count: usize,
    /// Visits in shared passes since the tiles were last put in order.
    shared_visits: usize,
    wanted: Vec<TilePosition>,
    /// Tiles whose cells were written from outside, which takes two passes to get over: since the last, and before it.
    pub(super) just_disturbed: Vec<u32>,
    disturbed: Vec<u32>,
}

impl Worker {
    #[inline(always)]
    fn note(&mut self, tile: u32, changes: Changes, map: &super::store::Map) {
        let links = &map.links[tile as usize];
        self.woken.wake_some(&links.around, changes);
        let mut spills = changes & u32::from(links.unmade) != 0;
        if links.on_edge && changes != 0 {
            for place in map.seams[&tile].partners() {
                let partner = map.tile_or_absent(place);
                self.woken.wake(partner);
                spills |= partner == ABSENT;
            }
        }
        if spills {
            self.spilling.push((tile, changes));
        }
    }

    /// Visits at least some of its tiles, from where it last stopped. `next` starts at the first group.
    fn visit_all(&mut self, visit: &Visit, groups: &[Group], next: &mut [u32], deadline: Deadline) {
        let Some(unvisited) = self.unvisited.take() else { return };
        let (words, first) = (visit.kernel.layout().tile_words(), groups.first().map_or(0, |group| group.0));
        let most = if words * MAX_BATCH <= BATCH_WORDS { MAX_BATCH } else { (BATCH_WORDS / words).max(1) };
        let (mut arounds, mut words_since_look) = (std::mem::take(&mut self.arounds), 0);
        'share: for &group in groups {
            for tile in members(starting_at(group, unvisited)) {
                let links = &visit.map.links[tile as usize];
                if links.on_edge {
                    let next = &mut next[(tile - first) as usize * words..][..words];
                    let changes = visit.on_edge(tile, next, &mut self.window, &mut self.scratch);
                    self.note(tile, changes, visit.map);
                } else {
                    arounds.push(links.around);
                }
                if arounds.len() == most {
                    self.visit_batch(visit, &arounds, next, first);
                    arounds.clear();
                }
                words_since_look += words;
                if words_since_look >= WORDS_BETWEEN_LOOKS {
                    words_since_look = 0;
                    if deadline.check_mid_generation().is_err() {
                        self.unvisited = Some(tile + 1);
                        break 'share;
                    }
                }
            }
        }
        self.visit_batch(visit, &arounds, next, first);
        arounds.clear();
        self.arounds = arounds;
    }

    fn visit_batch(&mut self, visit: &Visit, arounds: &[[u32; 9]], next: &mut [u32], first_next: u32) {
        let words = visit.kernel.layout().tile_words();
        if size_of_val(visit.cells) > CACHE_BYTES {
            for around in arounds {
                // What lies above and to the left has just been used, or is no different.
                for other in [direction(1, -1), direction(1, 0), direction(1, 1), direction(0, 1)] {
                    prefetch(visit.cells, around[other] as usize * words);
                    prefetch(visit.cells, around[other] as usize * words + words - 1);
                }
                let own = (around[direction(0, 0)] - first_next) as usize * words;
                prefetch(next, own);
                prefetch(next, own + words - 1);
            }
        }
        let changes = &mut [0; MAX_BATCH][..arounds.len()];
        let batch = TileBatch { cells: visit.cells, arounds, next, first_next, changes };
        visit.kernel.advance_tiles(batch, visit.generations, visit.parity, &mut self.scratch);
        for (around, &changes) in arounds.iter().zip(&*changes) {
            self.note(around[direction(0, 0)], changes, visit.map);
        }
    }
}

impl Passes {
    pub(super) fn new(threads: usize) -> Self {
        let workers = std::iter::repeat_with(Worker::default).take(threads).collect();
        Self {
            workers,
            busy: 1,
            awake: Vec::new(),
            awake_count: 0,
            swept_count: 0,
            shared_visits: 0,
            wanted: Vec::new(),
            just_disturbed: Vec::new(),
            disturbed: Vec::new(),
        }
    }

    pub(super) fn allow_threads(&mut self, threads: usize) {
        self.workers.resize_with(self.workers.len().max(threads), Worker::default);
    }

    /// The tiles of the last pass, or after [`Self::prepare`] those of the next.
    pub(super) fn awake(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().copied().flat_map(members)
    }

    pub(super) fn awake_count(&self) -> usize {
        self.awake_count
    }

    /// Makes the tiles that the next pass needs, and lists those that it must visit.
    pub(super) fn prepare(
        &mut self,
        store: &mut Store,
        escaping: &mut EscapingShips,
        wake_all: bool,
    ) -> Result<(), Halt> {
        let (first, others) = self.workers[..self.busy].split_first_mut().expect("there is a worker");
        first.woken.make_room(store.slots());
        for other in others {
            first.spilling.append(&mut other.spilling);
            first.woken.absorb(&mut other.woken);
        }
        let is_undisturbed = self.disturbed.is_empty() && self.just_disturbed.is_empty();
        if wake_all || !first.spilling.is_empty() || !is_undisturbed || escaping.needs_attention() {
            self.make_and_remove_tiles(store, escaping, wake_all)?;
        }
        let first = &mut self.workers[0];
        first.woken.remove(ABSENT);
        self.awake.clear();
        self.awake_count = first.woken.drain_into(&mut self.awake);
        Ok(())
    }

    /// The part of [`Self::prepare`] that most passes over a small pattern can do without.
    #[inline(never)]
    fn make_and_remove_tiles(
        &mut self,
        store: &mut Store,
        escaping: &mut EscapingShips,
        wake_all: bool,
    ) -> Result<(), Halt> {
        let first = &mut self.workers[0];
        self.disturbed.drain(..).for_each(|tile| first.woken.wake(tile));
        self.just_disturbed.iter().for_each(|&tile| first.woken.wake(tile));
        self.disturbed.append(&mut self.just_disturbed);
        escaping.review(store, self.awake.iter().copied().flat_map(members), |removed| {
            first.woken.remove(removed)
        });
        first.spilling.retain(|&(tile, _)| store.is_in_use(tile));
        // Moving patterns leave empty tiles behind.
        let short_of_room =
            store.room() < 8 * first.spilling.len() as u64 * Store::bytes_per_tile(&store.layout);
        if short_of_room || store.count() > self.swept_count + self.swept_count / 2 + 64 {
            for tile in 1..store.slots() as u32 {
                if !first.woken.contains(tile) && store.is_in_use(tile) && store.is_empty(tile) {
                    store.remove(tile);
                }
            }
            self.swept_count = store.count();
        }
        if wake_all {
            first.spilling.clear();
            for tile in store.tiles() {
                first.woken.wake(tile);
                let links = &store.map.links[tile as usize];
                if links.unmade != 0 || links.on_edge {
                    first.spilling.push((tile, store.layout.occupied(store.cells(tile))));
                }
            }
        }
        self.wanted.clear();
        for (tile, changes) in first.spilling.drain(..) {
            self.wanted.extend(store.watchers(tile, changes));
        }
        escaping.land(&self.wanted, store, &mut self.disturbed)?;
        first.woken.make_room(store.slots());
        self.disturbed.iter().for_each(|&tile| first.woken.wake(tile));
        for &place in &self.wanted {
            let tile = store.tile_at(place)?;
            first.woken.make_room(store.slots());
            first.woken.wake(tile);
        }
        Ok(())
    }

    /// Renumbers the tiles of a prepared pass, if enough are out of order and enough work has been shared since it last did.
    pub(super) fn keep_in_order(&mut self, store: &mut Store, is_restless: bool) {
        self.shared_visits += self.awake_count;
        let is_due = self.shared_visits > VISITS_PER_ORDERING * store.count()
            && store.out_of_order * DISORDER_DIVISOR > self.awake_count;
        if is_due || is_restless {
            let (numbers, woken) = (store.put_in_order(), &mut self.workers[0].woken);
            self.awake.drain(..).flat_map(members).for_each(|tile| woken.wake(numbers[tile as usize]));
            woken.drain_into(&mut self.awake);
            self.disturbed.iter_mut().for_each(|tile| *tile = numbers[*tile as usize]);
            self.shared_visits = 0;
        }
    }

    /// Starts a pass over the listed tiles.
    pub(super) fn share_among(&mut self, threads: usize) {
        if threads > 1 && self.awake.len() < 8 * threads {
            // Too few groups to share out evenly, as with a few large tiles: make one of each tile.
            self.awake = self.awake().map(|tile| (tile, 1)).collect();
        }
        if threads > 1 && threads == self.busy {
            // Tiles differ in cost, and threads in speed and in when they start. So those that were late get less.
            let workers = &mut self.workers[..threads];
            let mean = workers.iter().map(|worker| worker.finished_after).sum::<Duration>() / threads as u32;
            for worker in workers {
                let change = if worker.finished_after > mean { -WEIGHT_STEP } else { WEIGHT_STEP };
                worker.log_weight = (worker.log_weight + change).clamp(-1.0, 1.0);
            }
        }
        self.busy = threads;
        self.workers[..threads].iter_mut().for_each(|worker| worker.unvisited = Some(0));
    }

    pub(super) fn busy_threads(&self) -> usize {
        self.busy
    }

    /// Visits the tiles of the pass, in shares, and swaps the buffers. If it is stopped, the next call goes on.
    pub(super) fn run(
        &mut self,
        store: &mut Store,
        setting: &Setting,
        generations: u32,
        parity: Parity,
        deadline: Deadline,
    ) -> Result<(), Halt> {
        let visit =
            Visit { kernel: &setting.kernel, map: &store.map, cells: &store.now, generations, parity };
        let threads = self.busy;
        self.workers[..threads].iter_mut().for_each(|worker| worker.woken.make_room(store.map.links.len()));
        if let [worker] = &mut self.workers[..threads] {
            let first_word =
                self.awake.first().map_or(0, |group| group.0 as usize * store.layout.tile_words());
            worker.visit_all(&visit, &self.awake, &mut store.before[first_word..], deadline);
        } else {
            self.visit_in_shares(&visit, &mut store.before, &setting.pool, deadline);
        }
        if self.workers[..threads].iter().any(|worker| worker.unvisited.is_some()) {
            return Err(deadline.check_mid_generation().err().unwrap_or(Halt::Deadline));
        }
        std::mem::swap(&mut store.now, &mut store.before);
        Ok(())
    }

    fn visit_in_shares(
        &mut self,
        visit: &Visit,
        mut next: &mut [u32],
        pool: &ThreadPool,
        deadline: Deadline,
    ) {
        let (words, threads) = (visit.kernel.layout().tile_words(), self.busy);
        let (mut groups, mut left) = (&self.awake[..], self.awake_count);
        let mut shares = Vec::with_capacity(threads);
        let mut weight_left: f32 = self.workers[..threads].iter().map(|worker| worker.log_weight.exp()).sum();
        // From the end backward, since each share's cells start at its first group.
        for (before, worker) in self.workers[..threads].iter_mut().enumerate().rev() {
            let weight = worker.log_weight.exp();
            let (quota, mut start) = ((left as f32 * (1.0 - weight / weight_left)) as usize, groups.len());
            weight_left -= weight;
            while start > 0 && (left > quota || before == 0) {
                start -= 1;
                left -= groups[start].1.count_ones() as usize;
            }
            let first_word = groups.get(start).map_or(next.len(), |group| group.0 as usize * words);
            let (share, cells);
            (groups, share) = groups.split_at(start);
            (next, cells) = next.split_at_mut(first_word);
            shares.push((worker, share, cells));
        }
        let start = Instant::now();
        pool.each(&mut shares, |(worker, groups, next)| {
            worker.visit_all(visit, groups, next, deadline);
            worker.finished_after = start.elapsed();
        });
    }
}
