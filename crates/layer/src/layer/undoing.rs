//! Undo, redo and transactions.

use std::time::Duration;

use super::{Layer, Savepoint};
use crate::history::{History, Step};

impl Layer {
    /// Whether there is a step to undo. Inside a transaction there is none.
    pub fn can_undo(&self) -> bool {
        self.savepoints.is_empty() && self.history.as_ref().is_some_and(History::can_undo)
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.savepoints.is_empty() && self.history.as_ref().is_some_and(History::can_redo)
    }

    /// Stops, takes back the last change, and tells whether there was one. If the generation that this leads
    /// to was not kept, the layer is busy until it has been run again.
    pub fn undo(&mut self) -> bool {
        self.travel(History::undo)
    }

    /// The opposite of [`Self::undo`].
    pub fn redo(&mut self) -> bool {
        self.travel(History::redo)
    }

    /// Makes the next change a step of its own, whatever its series.
    pub fn end_series(&mut self) {
        self.history.iter_mut().for_each(|history| history.series = None);
    }

    fn travel(&mut self, exchange: fn(&mut History, Step) -> Option<Step>) -> bool {
        let present = self.present();
        let history = self.history.as_mut().filter(|_| self.savepoints.is_empty());
        let Some(step) = history.and_then(|history| exchange(history, present)) else {
            // At the end of the history, the generation that the last undo led to is still wanted.
            if self.recomputing().is_none() {
                self.freeze();
            }
            return false;
        };
        self.end_series();
        self.return_to(step);
        true
    }

    fn return_to(&mut self, Step { position, selection, .. }: Step) {
        self.freeze();
        self.leave_run();
        self.selection = selection;
        self.timeline.return_to(&position);
        let nearest = self.checkpoints.nearest(position.base(), &position.generation).clone();
        self.show(nearest, Duration::ZERO);
        if *self.generation() != position.generation {
            self.set_off(position.generation, true);
        }
    }

    /// Opens a transaction: all changes until [`Self::commit`] are one step of undo. Transactions nest.
    pub fn begin(&mut self) {
        let (step, snapshot) = (self.present(), self.now().clone());
        self.savepoints.push(Savepoint { step, snapshot, revision: self.revision });
    }

    /// Closes the innermost transaction, and keeps its changes.
    pub fn commit(&mut self) {
        let Some(savepoint) = self.savepoints.pop() else { return };
        let is_a_step = self.savepoints.is_empty() && savepoint.revision != self.revision;
        if let Some(history) = self.history.as_mut().filter(|_| is_a_step) {
            history.push(savepoint.step);
            history.series = None;
            self.trim();
        }
    }

    /// Closes the innermost transaction, and stops where it began.
    pub fn roll_back(&mut self) {
        let Some(Savepoint { step, snapshot, .. }) = self.savepoints.pop() else { return };
        self.checkpoints.keep(step.position.base(), &snapshot, Duration::ZERO, true);
        self.return_to(step);
    }

    /// Makes changes in a transaction, which is rolled back if they fail or panic.
    pub fn transact<T, E>(&mut self, changes: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        /// Rolls back whatever is open beyond a depth.
        struct Guard<'a>(&'a mut Layer, usize);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                while self.0.savepoints.len() > self.1 {
                    self.0.roll_back();
                }
            }
        }
        let depth = self.savepoints.len();
        self.begin();
        let guard = Guard(self, depth);
        let outcome = changes(guard.0)?;
        while guard.0.savepoints.len() > depth {
            guard.0.commit();
        }
        Ok(outcome)
    }
}
