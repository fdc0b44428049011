//! The order of the open tabs, and those that were closed.
//!
//! All windows share the lock on this, so nothing here waits for a tab or frees one: those that go are handed back.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::opening::Source;
use crate::slot::Slot;
use crate::wire::{Outcome, Refusal};

/// How many closed tabs can be opened again.
const MOST_CLOSED: usize = 20;

pub(crate) struct Tabs {
    /// With their ids. Never empty, once the editor has been made.
    open: Vec<(u64, Arc<Slot>)>,
    closed: VecDeque<Arc<Slot>>,
    last_id: u64,
}

impl Tabs {
    pub(crate) fn after(last_id: u64) -> Self {
        Self { open: Vec::new(), closed: VecDeque::new(), last_id }
    }

    pub(crate) fn open(&self) -> Vec<(u64, Arc<Slot>)> {
        self.open.clone()
    }

    /// The closed ones too.
    pub(crate) fn all(&self) -> Vec<Arc<Slot>> {
        self.open.iter().map(|(_, slot)| slot).chain(&self.closed).cloned().collect()
    }

    fn place_of(&self, id: u64) -> Outcome<usize> {
        let place = self.open.iter().position(|(open, _)| *open == id);
        place.ok_or_else(|| Refusal("that tab has been closed".to_owned()))
    }

    pub(crate) fn get(&self, id: u64) -> Outcome<Arc<Slot>> {
        Ok(self.open[self.place_of(id)?].1.clone())
    }

    pub(crate) fn get_or_last(&self, id: u64) -> (u64, Arc<Slot>) {
        self.open[self.place_of(id).unwrap_or(self.open.len() - 1)].clone()
    }

    /// The id of the one open tab, if there is no other.
    pub(crate) fn only(&self) -> Option<u64> {
        (self.open.len() == 1).then(|| self.open[0].0)
    }

    /// As a window shows them.
    pub(crate) fn list(&self) -> Value {
        let listed = |(id, slot): &(u64, Arc<Slot>)| {
            let summary = slot.summary();
            json!({"id": id, "title": summary.title, "edited": summary.is_edited})
        };
        self.open.iter().map(listed).collect()
    }

    /// The title, with a number if another tab has it. A blank tab that it is opened `from` is about to go.
    pub(crate) fn numbered(&self, title: &str, from: Option<u64>) -> String {
        let staying = self.open.iter().filter(|(id, slot)| Some(*id) != from || !slot.summary().is_blank);
        let taken: Vec<String> = staying.map(|(_, slot)| slot.summary().title.clone()).collect();
        let mut titles =
            std::iter::once(title.to_owned()).chain((2..).map(|number| format!("{title} {number}")));
        titles.find(|title| !taken.contains(title)).unwrap_or_default()
    }

    /// The new tab takes the place of a blank one that it was opened from, and an example that of the last.
    /// Gives its id, and the tab that made way.
    pub(crate) fn add(&mut self, slot: Arc<Slot>, from: Option<u64>) -> (u64, Option<Arc<Slot>>) {
        let is_example = slot.summary().source == Source::Example;
        let makes_way = |(id, old): &(u64, Arc<Slot>)| {
            let (old, is_origin) = (old.summary(), Some(*id) == from);
            match old.source {
                Source::Example => !old.is_edited && (is_example || is_origin),
                _ => old.is_blank && is_origin,
            }
        };
        let place = self.open.iter().position(makes_way);
        let replaced = place.map(|place| self.open.remove(place).1);
        self.last_id += 1;
        self.open.insert(place.unwrap_or(self.open.len()), (self.last_id, slot));
        (self.last_id, replaced)
    }

    /// Adds a tab under an id of its own, in place of any that are blank.
    pub(crate) fn put_back(&mut self, slot: Arc<Slot>, id: u64) {
        self.open.retain(|(other, old)| *other != id && !old.summary().is_blank);
        self.open.push((id, slot));
        self.last_id = self.last_id.max(id);
    }

    /// A `blank` tab follows the last. Gives the id of the tab to turn to, and one that can no longer be reopened.
    pub(crate) fn close(
        &mut self,
        id: u64,
        blank: impl FnOnce() -> Arc<Slot>,
    ) -> Outcome<(u64, Option<Arc<Slot>>)> {
        let place = self.place_of(id)?;
        if self.open.len() == 1 {
            self.add(blank(), None);
        }
        self.closed.push_back(self.open.remove(place).1);
        let forgotten = (self.closed.len() > MOST_CLOSED).then(|| self.closed.pop_front()).flatten();
        Ok((self.open[place.min(self.open.len() - 1)].0, forgotten))
    }

    /// As [`Self::add`], for the tab that was closed last.
    pub(crate) fn reopen(&mut self, from: u64) -> Outcome<(u64, Option<Arc<Slot>>)> {
        let slot = self.closed.pop_back().ok_or_else(|| Refusal("no tab has been closed".to_owned()))?;
        Ok(self.add(slot, Some(from)))
    }
}
