//! One universe for many patterns in turn, as an editor or a script needs it.
//!
//! The rule's kernel, the threads and HashLife's results all outlive the cells. These are functions, not methods,
//! because [`Universe`] is public and they are not.

use lifeworks_pattern::Pattern;
use num_bigint::BigUint;

use super::{SetupError, Universe, UniverseBuilder};
use crate::engine::Running;

/// Tables may be over a new limit by this part, or by this little, until they are next collected.
const SLACK_DIVISOR: u64 = 8;
const LEAST_SLACK: u64 = 1 << 20;

/// Has the `auto` engine keep HashLife's results while it is using tiles, which takes more memory.
pub fn keeping_results(builder: UniverseBuilder) -> UniverseBuilder {
    UniverseBuilder { keeps_results: true, ..builder }
}

/// Gives a universe other cells, at any generation. They are loaded at the next advance.
pub fn replace(universe: &mut Universe, pattern: Pattern, generation: BigUint) -> Result<(), SetupError> {
    universe.start.check(&pattern)?;
    if let Some(running) = universe.running.take() {
        universe.parked = running.into_results().and_then(|results| results.downcast().ok());
    }
    (universe.start.pattern, universe.start.generation) = (pattern, generation);
    universe.summary.take();
    Ok(())
}

/// The bytes in HashLife's tables, whether they are in use or parked.
pub fn table_bytes(universe: &Universe) -> u64 {
    let in_use = universe.running.as_ref().map_or(0, |running| running.table_bytes());
    in_use + universe.parked.as_ref().map_or(0, |store| store.table_bytes())
}

/// Changes the memory allowed. Tables that are well over it are freed. Tiles keep their limit until they are
/// next loaded.
pub fn limit_memory(universe: &mut Universe, bytes: u64) {
    universe.start.resources.memory = Some(bytes);
    universe.running.iter_mut().for_each(|running| running.limit_memory(bytes));
    if table_bytes(universe).saturating_sub(bytes) > (bytes / SLACK_DIVISOR).max(LEAST_SLACK) {
        unload(universe);
    }
}

/// Frees the engine and its results, and keeps the cells.
pub fn unload(universe: &mut Universe) {
    universe.start.pattern = universe.pattern();
    (universe.running, universe.parked) = (None, None);
}
