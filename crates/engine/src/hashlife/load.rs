//! Putting cells in a new store, or in one that has results already.
//!
//! A result belongs to a square, wherever and whenever that occurs, so none is ever outdated. But the same cells
//! make the same squares only if they are cut along the same lines. All those lines run through the root's centre
//! or lie a multiple of a square's side from it, so the new root is given the old centre.

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::levels::Levels;
use lifeworks_pattern::tree::Tree;
use lifeworks_pattern::{LEAF_LEVEL, Pattern};
use num_bigint::BigInt;

use super::convert;
use super::node::{BASE_LEVEL, EMPTY, Id};
use super::rules::{base_generations, leaf_level};
use super::schedule::StepSchedule;
use super::state::{FIRST_DOUBLINGS, HashLife, Kind};
use super::store::Store;
use super::worker::Local;
use crate::control::{Deadline, Halt};
use crate::engine::Setting;

/// Cells count as familiar if the store had all but this part of their squares.
const FAMILIAR_DIVISOR: usize = 4;
/// The tables count their records in batches, so this many may be added unseen.
const UNCOUNTED_RECORDS: usize = 128;

/// The first step leaves no more than this part of the nodes above its full level, if so many doublings will do.
const ABOVE_DIVISOR: usize = 32;
const MOST_FIRST_DOUBLINGS: u32 = 12;

/// Every step goes through all the squares above its full level. A sparse pattern has many, so it starts with long steps.
fn first_doublings(levels: &Levels, base_level: u32) -> u32 {
    let above = |doublings: u32| -> usize {
        levels.branches.iter().skip((base_level + doublings - LEAF_LEVEL) as usize).map(Vec::len).sum()
    };
    (FIRST_DOUBLINGS..MOST_FIRST_DOUBLINGS)
        .find(|&doublings| above(doublings) <= levels.node_count() / ABOVE_DIVISOR)
        .unwrap_or(MOST_FIRST_DOUBLINGS)
}

impl HashLife {
    pub(crate) fn load(pattern: &Pattern, setting: Setting, deadline: Deadline) -> Result<Self, Halt> {
        let mut frame = Frame::of(pattern).tight();
        let level = frame.root.as_ref().map_or(0, |root| root.level()).max(BASE_LEVEL);
        frame.root = frame.square(&frame.left, &frame.top, level);
        let leaf_level = leaf_level(&setting.kernel);
        let mut store =
            Store::new(setting.kernel.layout().state_planes, leaf_level, setting.memory, &setting.pool)?;
        let mut locals: Vec<Local> =
            std::iter::repeat_with(Local::default).take(setting.pool.threads()).collect();
        let levels = frame.root.as_deref().map(Levels::of);
        let import =
            |levels| convert::import(levels, &mut store, &mut locals[0].inserter, &setting.pool, deadline);
        let root = [levels.as_ref().map_or(Ok(EMPTY), import)?, EMPTY];
        let loaded_nodes = levels.as_ref().map_or(0, Levels::node_count);
        let doublings = levels.map_or(FIRST_DOUBLINGS, |levels| first_doublings(&levels, store.base_level()));
        store.leave_room_for_pattern();
        let half = BigInt::from(1) << (level - 1);
        let schedule = StepSchedule::new(base_generations(setting.rule().transition, leaf_level), doublings);
        Ok(Self {
            setting,
            store,
            kind: Kind::Plain,
            root,
            level,
            centre: (frame.left + &half, frame.top + half),
            loaded_nodes,
            locals,
            under_way: None,
            schedule,
            turns: Default::default(),
            has_collected: false,
            spent: Default::default(),
            last_length: None,
            restarted: false,
        })
    }

    /// As [`Self::load`], but into the `parked` store if there is one. That stays parked if the load is interrupted.
    pub(crate) fn load_into(
        parked: &mut Option<Box<Self>>,
        pattern: &Pattern,
        setting: Setting,
        deadline: Deadline,
    ) -> Result<Box<Self>, Halt> {
        if let Some(mut old) = parked.take() {
            match old.reload(pattern, setting.clone(), deadline) {
                Ok(()) => return Ok(old),
                // A new store has all its room for these cells.
                Err(Halt::OutOfMemory) => {}
                Err(halt) => {
                    *parked = Some(old);
                    return Err(halt);
                }
            }
        }
        Self::load(pattern, setting, deadline).map(Box::new)
    }

    fn reload(&mut self, pattern: &Pattern, setting: Setting, deadline: Deadline) -> Result<(), Halt> {
        self.abandon();
        self.take_counts();
        self.equip(&setting.pool, setting.memory);
        self.setting = setting;
        self.loaded_nodes = Frame::of(pattern).distinct_nodes();
        let (tree, level) = self.around_centre(pattern);
        let mut before = self.record_count();
        let mut root = self.import(&tree, deadline);
        if root == Err(Halt::OutOfMemory) {
            self.collect(true);
            before = self.record_count();
            root = self.import(&tree, deadline);
        }
        // The results that are there are for steps of the length that had been reached. For other cells, such a
        // step would be a leap in the dark, with no generation on the way to stop at.
        let added = self.record_count() - before + UNCOUNTED_RECORDS;
        if self.kind == Kind::Pair {
            self.start_sorting_streams();
        } else if added * FAMILIAR_DIVISOR > self.loaded_nodes {
            self.start_from_short_steps();
        }
        (self.root, self.level, self.restarted) = ([root?, EMPTY], level, false);
        Ok(())
    }

    /// The cells in the smallest square around the centre that holds them all, and its level.
    fn around_centre(&self, pattern: &Pattern) -> (Tree, u32) {
        let (x, y) = &self.centre;
        let Some(bounds) = pattern.bounds() else { return (None, BASE_LEVEL) };
        let reaches = [x - bounds.left(), bounds.right() - x, y - bounds.top(), bounds.bottom() - y];
        let level = reaches.iter().map(|reach| reach.bits() as u32 + 1).fold(BASE_LEVEL, u32::max);
        let half = BigInt::from(1) << (level - 1);
        (Frame::of(pattern).square(&(x - &half), &(y - &half), level), level)
    }

    fn import(&mut self, tree: &Tree, deadline: Deadline) -> Result<Id, Halt> {
        let Some(root) = tree else { return Ok(EMPTY) };
        convert::import(
            &Levels::of(root),
            &mut self.store,
            &mut self.locals[0].inserter,
            &self.setting.pool,
            deadline,
        )
    }

    fn record_count(&self) -> usize {
        self.store.nodes.used() as usize + self.store.leaves.used() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sparse_pattern_starts_with_long_steps() {
        let doublings = |spacing: i64| {
            let pattern = Pattern::from_cells((0..5000).map(|i| (i * spacing, i * i % 97)));
            first_doublings(&Levels::of(Frame::of(&pattern).root.as_ref().unwrap()), BASE_LEVEL)
        };
        assert_eq!([1, 1 << 30].map(doublings), [FIRST_DOUBLINGS, MOST_FIRST_DOUBLINGS]);
    }
}
