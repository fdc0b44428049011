//! What all layers share: the settings of their engines, and one memory budget.
//!
//! Undo and checkpoints may take a quarter of the budget, and the engines have the rest. Of either part, a layer
//! may use all that the others do not, and is always owed an equal share. An engine that is not at work rests
//! here, where it can be freed if another needs the room.
//!
//! The lock is held only for bookkeeping. Engines are run and freed outside it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifeworks_engine::{Resources, default_memory};
use lifeworks_rule::Rule;

use crate::runner::Runner;

/// Undo and checkpoints get this part of the budget, up to a size that is plenty.
const HISTORY_DIVISOR: u64 = 4;
const MOST_HISTORY: u64 = 1 << 30;
/// An engine is given room to grow this many times before it is next looked at.
const GROWTH: u64 = 4;
/// This part of an engine's room is held back, so that a glider in another layer frees nothing.
const RESERVE_DIVISOR: u64 = 16;

type Probe = dyn Fn(&Rule) + Send + Sync;

/// The settings and the memory budget of any number of layers.
pub struct Workspace {
    resources: Resources,
    budget: u64,
    probe: Option<Box<Probe>>,
    accounts: Mutex<Accounts>,
}

#[derive(Default)]
struct Accounts {
    usage: BTreeMap<u64, Usage>,
    /// Gives ids to layers, and an order to their engines' last uses.
    clock: u64,
}

/// What one layer holds.
#[derive(Default)]
struct Usage {
    history_bytes: u64,
    engine_bytes: u64,
    is_working: bool,
    resting: Option<Runner>,
    last_used: u64,
}

impl Accounts {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn others(&self, id: u64) -> impl Iterator<Item = &Usage> {
        self.usage.iter().filter(move |(other, _)| **other != id).map(|(_, usage)| usage)
    }

    fn history_bytes(&self) -> u64 {
        self.usage.values().map(|usage| usage.history_bytes).sum()
    }

    /// Takes out the engine that has rested longest.
    fn evict(&mut self) -> Option<Runner> {
        let resting = self.usage.values_mut().filter(|usage| usage.resting.is_some());
        let oldest = resting.min_by_key(|usage| usage.last_used)?;
        oldest.engine_bytes = 0;
        oldest.resting.take()
    }
}

impl Workspace {
    /// The memory in `resources` is for all layers together.
    pub fn new(resources: Resources) -> Self {
        let budget = resources.memory.unwrap_or_else(default_memory);
        Self { resources, budget, probe: None, accounts: Mutex::default() }
    }

    /// Calls `probe` with the rule before each stint of an engine, as if from inside it. Tests stall or panic there.
    pub fn with_probe(self, probe: impl Fn(&Rule) + Send + Sync + 'static) -> Self {
        Self { probe: Some(Box::new(probe)), ..self }
    }

    /// As they were given.
    pub fn resources(&self) -> Resources {
        self.resources
    }

    /// About what the engines, the undo and the checkpoints of all layers hold.
    pub fn used_bytes(&self) -> u64 {
        self.accounts().usage.values().map(|usage| usage.history_bytes + usage.engine_bytes).sum()
    }

    /// Whether a layer has claimed its share from others, which should now [`trim`](crate::Layer::trim).
    pub fn is_overdrawn(&self) -> bool {
        self.accounts().history_bytes() > self.history_budget()
    }

    pub(crate) fn probe(&self, rule: &Rule) {
        self.probe.iter().for_each(|probe| probe(rule));
    }

    fn history_budget(&self) -> u64 {
        (self.budget / HISTORY_DIVISOR).min(MOST_HISTORY)
    }

    fn accounts(&self) -> MutexGuard<'_, Accounts> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `None` if the layer has gone.
    fn update<T>(&self, id: u64, change: impl FnOnce(&mut Usage) -> T) -> Option<T> {
        self.accounts().usage.get_mut(&id).map(change)
    }
}

/// A layer's entry in the workspace.
pub(crate) struct Account {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) id: u64,
}

impl Account {
    pub(crate) fn open(workspace: &Arc<Workspace>) -> Self {
        let mut accounts = workspace.accounts();
        let id = accounts.tick();
        accounts.usage.insert(id, Usage::default());
        Self { workspace: workspace.clone(), id }
    }

    /// What its undo and checkpoints may hold.
    pub(crate) fn history_allowance(&self) -> u64 {
        let (accounts, budget) = (self.workspace.accounts(), self.workspace.history_budget());
        let others = || accounts.others(self.id).map(|usage| usage.history_bytes).filter(|&bytes| bytes > 0);
        budget.saturating_sub(others().sum()).max(budget / (others().count() as u64 + 1))
    }

    pub(crate) fn report_history(&self, bytes: u64) {
        self.workspace.update(self.id, |usage| usage.history_bytes = bytes);
    }

    /// Takes the layer's engine out, if it still has one.
    pub(crate) fn lease(&self) -> Lease {
        let runner = self.workspace.update(self.id, |usage| {
            usage.is_working = true;
            usage.resting.take()
        });
        Lease { workspace: self.workspace.clone(), id: self.id, runner: runner.flatten() }
    }

    /// Frees the engine, if it is resting.
    pub(crate) fn free_engine(&self) {
        drop(
            self.workspace.update(self.id, |usage| usage.resting.take().inspect(|_| usage.engine_bytes = 0)),
        );
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        // Bound to a name, so that the engine is freed after the lock is.
        let _usage = self.workspace.accounts().usage.remove(&self.id);
    }
}

/// A layer's engine while it works. It goes back to rest when this is dropped.
pub(crate) struct Lease {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) id: u64,
    pub(crate) runner: Option<Runner>,
}

impl Lease {
    /// What an engine that now `holds` so much may hold in its next stint. Resting engines are freed to give it
    /// room to grow. If it `is_pressed`, all are, and nothing is held back.
    pub(crate) fn allowance(&self, holds: u64, is_pressed: bool) -> u64 {
        let workspace = &self.workspace;
        workspace.update(self.id, |usage| usage.engine_bytes = holds);
        loop {
            let mut accounts = workspace.accounts();
            let history =
                if is_pressed { 0 } else { accounts.history_bytes().min(workspace.history_budget()) };
            let room = workspace.budget - history;
            let free = room.saturating_sub(accounts.others(self.id).map(|usage| usage.engine_bytes).sum());
            let wanted = (GROWTH * holds).max(room / (2 * RESERVE_DIVISOR));
            if let Some(evicted) = (is_pressed || free < wanted).then(|| accounts.evict()).flatten() {
                drop(accounts);
                drop(evicted);
                continue;
            }
            let working = accounts.others(self.id).filter(|usage| usage.is_working).count() as u64 + 1;
            let allowance = if working > 1 { free.max(room / working) } else { free };
            return if is_pressed { allowance } else { allowance - allowance / RESERVE_DIVISOR };
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let engine_bytes = self.runner.as_ref().map_or(0, Runner::bytes);
        let mut accounts = self.workspace.accounts();
        let last_used = accounts.tick();
        if let Some(usage) = accounts.usage.get_mut(&self.id) {
            let resting = self.runner.take();
            *usage = Usage { engine_bytes, is_working: false, resting, last_used, ..*usage };
        }
    }
}
