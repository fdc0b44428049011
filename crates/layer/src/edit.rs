//! The cells just after an edit, from which all later generations follow.
//!
//! Making a new `Pattern` for each cell that a script writes would be slow. So an edit starts as a draft, in
//! which writes collect, and becomes a pattern the first time that anyone reads it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lifeworks_format::Document;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Builder, LEAF_LEVEL, LEAF_SIDE, Pattern};
use lifeworks_rule::Rule;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::size::{Charge, bytes_apart};
use crate::snapshot::Snapshot;

/// The highest tree whose offsets fit an `i128`.
const MOST_QUICK_LEVEL: u32 = 126;

static LAST_ID: AtomicU64 = AtomicU64::new(0);

pub(crate) struct Edit {
    /// No other edit has it.
    pub(crate) id: u64,
    pub(crate) generation: BigUint,
    pub(crate) rule: Rule,
    /// For the snapshot that was edited. A row of edits at one generation shares most of its nodes.
    pub(crate) inherited: Arc<Charge>,
    draft: Mutex<Draft>,
    finished: OnceLock<Finished>,
}

#[derive(Default)]
struct Draft {
    document: Document,
    writes: FxHashMap<(i64, i64), u8>,
    /// The cells before the edit.
    parent: Pattern,
}

struct Finished {
    document: Document,
    snapshot: Snapshot,
    /// For the nodes that the edit added.
    added: Charge,
}

impl Draft {
    fn cells(&self) -> Pattern {
        if self.writes.is_empty() {
            return self.document.pattern().clone();
        }
        let (mut erased, mut drawn) = (Builder::default(), Builder::default());
        for (&(x, y), &state) in &self.writes {
            match state {
                0 => erased.put_cell(x, y, 1),
                _ => drawn.put_cell(x, y, state),
            }
        }
        &(self.document.pattern() - &erased.finish()) | &drawn.finish()
    }
}

/// As [`Pattern::state`], but without big integers where the tree allows. Scripts read millions of cells.
pub(crate) fn state_in(pattern: &Pattern, x: i64, y: i64) -> u8 {
    let Frame { root: Some(root), left, top } = Frame::of(pattern) else { return 0 };
    let (Ok(left), Ok(top), ..=MOST_QUICK_LEVEL) = (i64::try_from(left), i64::try_from(top), root.level())
    else {
        return pattern.state(x, y);
    };
    let (across, down) = (i128::from(x) - i128::from(left), i128::from(y) - i128::from(top));
    if (across | down) >> root.level() != 0 {
        return 0;
    }
    let quadrant = |level: u32| ((down >> level & 1) * 2 + (across >> level & 1)) as usize;
    let node = (LEAF_LEVEL..root.level()).rev().try_fold(root, |node, level| node.child(quadrant(level)));
    let leaf = node.and_then(|node| node.as_leaf());
    leaf.map_or(0, |leaf| leaf.state(across as usize % LEAF_SIDE, down as usize % LEAF_SIDE))
}

impl Edit {
    pub(crate) fn new(document: Document, parent: Pattern, inherited: Arc<Charge>) -> Self {
        Self {
            id: LAST_ID.fetch_add(1, Ordering::Relaxed),
            generation: document.generation().clone(),
            rule: document.rule().clone(),
            inherited,
            draft: Mutex::new(Draft { document, writes: FxHashMap::default(), parent }),
            finished: OnceLock::new(),
        }
    }

    /// Adds a write to the draft. Tells whether there still was one.
    pub(crate) fn write(&mut self, x: i64, y: i64, state: u8) -> bool {
        let is_draft = self.finished.get().is_none();
        if is_draft {
            self.draft.get_mut().unwrap_or_else(PoisonError::into_inner).writes.insert((x, y), state);
        }
        is_draft
    }

    /// The state of one cell. A draft stays one.
    pub(crate) fn state(&self, x: i64, y: i64) -> u8 {
        let draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        match self.finished.get() {
            Some(finished) => state_in(finished.document.pattern(), x, y),
            None => {
                draft.writes.get(&(x, y)).copied().unwrap_or_else(|| state_in(draft.document.pattern(), x, y))
            }
        }
    }

    fn finished(&self) -> &Finished {
        if let Some(finished) = self.finished.get() {
            return finished;
        }
        let mut draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        let finished = self.finished.get_or_init(|| {
            let cells = draft.cells();
            let added = self.inherited.meter().charge(bytes_apart(&cells, &draft.parent));
            let bytes = self.inherited.bytes() + added.bytes();
            Finished {
                document: draft.document.clone().with_state(cells.clone(), self.generation.clone()),
                snapshot: Snapshot::new(cells, self.generation.clone(), bytes),
                added,
            }
        });
        // Only now, so that a panic above loses no write.
        *draft = Draft::default();
        finished
    }

    pub(crate) fn document(&self) -> &Document {
        &self.finished().document
    }

    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.finished().snapshot
    }

    /// What it counts for on its meter.
    pub(crate) fn bytes(&self) -> u64 {
        self.inherited.bytes() + self.finished.get().map_or(0, |finished| finished.added.bytes())
    }
}
