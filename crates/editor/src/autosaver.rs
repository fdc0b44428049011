//! When each tab is saved. Where it goes is the business of a [`Storage`].

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use lifeworks_layer::catching;
use web_time::Instant;

use crate::editor::Editor;
use crate::slot::locked;
use crate::stored::Autosave;
use crate::wire::{Outcome, Refusal};

/// A pattern that is running is saved no oftener than this, since it can be run again.
const BETWEEN_RUN_SAVES: Duration = Duration::from_secs(3);
/// After a save, the next waits this many times as long as it took.
const REST_BEFORE_EDIT: u32 = 2;
const REST_BEFORE_RUN: u32 = 30;

/// A place that keeps one autosave for each tab.
pub trait Storage {
    /// Whether it also keeps the tabs that hold no work, because a reload of the page ends the editor.
    const KEEPS_UNTOUCHED: bool = false;

    /// Replaces what is kept for a tab, wholly or not at all.
    fn write(&mut self, tab: u64, content: &[u8]) -> Result<(), Refusal>;

    /// Forgets a tab. If that fails, it is at worst offered again.
    fn remove(&mut self, tab: u64);
}

/// The last attempt to save a tab.
struct Attempt {
    edits: u64,
    revision: u64,
    failure: Option<String>,
    ended: Instant,
    took: Duration,
}

impl Attempt {
    fn is_outdated_by(&self, autosave: &Autosave) -> bool {
        self.failure.is_some() || (self.edits, self.revision) != (autosave.edits, autosave.revision)
    }

    fn has_rested_for(&self, autosave: &Autosave) -> bool {
        let rest = match self.failure {
            None if self.edits != autosave.edits => self.took * REST_BEFORE_EDIT,
            None if !autosave.is_playing => self.took * REST_BEFORE_RUN,
            _ => (self.took * REST_BEFORE_RUN).max(BETWEEN_RUN_SAVES),
        };
        self.ended.elapsed() >= rest
    }
}

struct Saving<S> {
    storage: S,
    attempts: HashMap<u64, Attempt>,
}

/// Keeps an editor's tabs in a storage. A tab that cannot be saved, even for a panic, stops no other.
pub struct Autosaver<S> {
    saving: Mutex<Saving<S>>,
    /// Apart from the rest, so that asking for it never waits for a save.
    trouble: Mutex<Option<String>>,
}

impl<S: Storage> Autosaver<S> {
    /// Saves nothing yet.
    pub fn new(storage: S) -> Self {
        Self { saving: Mutex::new(Saving { storage, attempts: HashMap::new() }), trouble: Mutex::default() }
    }

    /// Why some tab is not saved.
    pub fn trouble(&self) -> Option<String> {
        locked(&self.trouble).clone()
    }

    /// Waits for any save under way, and then lends the storage.
    pub fn with_storage<T>(&self, action: impl FnOnce(&mut S) -> T) -> T {
        action(&mut locked(&self.saving).storage)
    }

    /// Saves the tabs that have changed and are due. Call it some ten times a second.
    pub fn save_due(&self, editor: &Editor) {
        self.save(editor, false);
    }

    /// Saves all tabs that have changed.
    pub fn save_all(&self, editor: &Editor) {
        self.save(editor, true);
    }

    fn save(&self, editor: &Editor, is_urgent: bool) {
        let Saving { storage, attempts } = &mut *locked(&self.saving);
        let autosaves = if S::KEEPS_UNTOUCHED { editor.autosaves_of_all() } else { editor.autosaves() };
        for (tab, autosave) in &autosaves {
            let is_due = |last: &Attempt| {
                last.is_outdated_by(autosave) && (is_urgent || last.has_rested_for(autosave))
            };
            if attempts.get(tab).is_none_or(is_due) {
                attempts.insert(*tab, attempt(storage, *tab, autosave));
            }
        }
        for (closed, _) in attempts.extract_if(|tab, _| autosaves.iter().all(|(open, _)| open != tab)) {
            _ = catching(|| storage.remove(closed));
        }
        *locked(&self.trouble) = attempts.values().find_map(|attempt| attempt.failure.clone());
    }
}

fn attempt(storage: &mut impl Storage, tab: u64, autosave: &Autosave) -> Attempt {
    let start = Instant::now();
    let mut write = || -> Outcome { storage.write(tab, &autosave.to_bytes()?) };
    let outcome = catching(&mut write).unwrap_or_else(|panic| Err(panic.into()));
    Attempt {
        edits: autosave.edits,
        revision: autosave.revision,
        failure: outcome.err().map(|cause| cause.0),
        ended: Instant::now(),
        took: start.elapsed(),
    }
}
