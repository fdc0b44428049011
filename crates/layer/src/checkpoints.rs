//! Generations that have been passed, kept so that going back need not start again from an edit.
//!
//! Any of them can be run again, so they are the first thing to go when memory is short. The one that goes is
//! the one whose loss would cost the least time, for how long ago it was used. So they thin out with age, and
//! the result of an hour's run outlasts a thousand quick steps.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use num_bigint::BigUint;

use crate::edit::Edit;
use crate::snapshot::Snapshot;

/// How many are kept that no step of undo leads to.
const MOST_SPARE: usize = 256;

/// An edit's id, and a generation that follows from it.
type Key = (u64, BigUint);

struct Checkpoint {
    edit: Weak<Edit>,
    snapshot: Snapshot,
    /// The time that it took to get here from the one before.
    cost: Duration,
    last_used: u64,
    /// Whether a step of undo has led here.
    is_marked: bool,
}

#[derive(Default)]
pub(crate) struct Checkpoints {
    kept: BTreeMap<Key, Checkpoint>,
    /// Counts uses.
    clock: u64,
    bytes: u64,
}

impl Checkpoints {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The latest snapshot up to a generation: a checkpoint, or else the edit itself.
    pub(crate) fn nearest<'a>(&'a self, edit: &'a Edit, generation: &BigUint) -> &'a Snapshot {
        let mut earlier = self.kept.range((edit.id, BigUint::ZERO)..=(edit.id, generation.clone()));
        earlier.next_back().map_or_else(|| edit.snapshot(), |(_, checkpoint)| &checkpoint.snapshot)
    }

    /// Keeps a snapshot, or notes that it has been used again. `is_marked` is for one that undo leads to.
    pub(crate) fn keep(&mut self, edit: &Arc<Edit>, snapshot: &Snapshot, cost: Duration, is_marked: bool) {
        if snapshot.generation == edit.generation {
            return;
        }
        let checkpoint = self.kept.entry((edit.id, snapshot.generation.clone())).or_insert_with(|| {
            self.bytes += snapshot.bytes;
            let snapshot = Snapshot { past: Vec::new(), ..snapshot.clone() };
            Checkpoint { edit: Arc::downgrade(edit), snapshot, cost, last_used: 0, is_marked }
        });
        self.clock += 1;
        checkpoint.last_used = self.clock;
        checkpoint.is_marked |= is_marked;
    }

    pub(crate) fn shrink_to(&mut self, bytes: u64) {
        let unreachable = self.kept.extract_if(.., |_, checkpoint| checkpoint.edit.strong_count() == 0);
        self.bytes -= unreachable.map(|(_, checkpoint)| checkpoint.snapshot.bytes).sum::<u64>();
        let spare = self.kept.values().filter(|checkpoint| !checkpoint.is_marked).count();
        for _ in MOST_SPARE..spare {
            self.drop_cheapest(|checkpoint| !checkpoint.is_marked);
        }
        while self.bytes > bytes {
            self.drop_cheapest(|_| true);
        }
    }

    fn drop_cheapest(&mut self, may_go: impl Fn(&Checkpoint) -> bool) {
        let followers = self.kept.iter().skip(1).map(Some).chain([None]);
        let candidates = self.kept.iter().zip(followers).filter(|((_, checkpoint), _)| may_go(checkpoint));
        let losses = candidates.map(|((key, checkpoint), follower)| {
            let follower = follower.filter(|((edit, _), _)| *edit == key.0);
            let gap = checkpoint.cost + follower.map_or(Duration::ZERO, |(_, follower)| follower.cost);
            let age = self.clock - checkpoint.last_used + 1;
            (gap.as_secs_f64() / age as f64, key)
        });
        let cheapest = losses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| key.clone());
        let Some((key, lost)) = cheapest.and_then(|key| self.kept.remove_entry(&key)) else { return };
        self.bytes -= lost.snapshot.bytes;
        if let Some((_, follower)) = self.kept.range_mut(&key..).next().filter(|(next, _)| next.0 == key.0) {
            follower.cost += lost.cost;
        }
    }
}
