//! One attempt at a step: pad the root, set the threads on it, and take the result as the new root.

use std::sync::OnceLock;
use std::time::Duration;

use super::store::{EMPTY, Id, Quadrants};
use super::table::Full;
use super::worker::{BASE_LEVEL, Kind, Pause, Step, Worker};
use super::{HashLife, stream};
use crate::control::Watch;

/// Steps quicker than this are not worth waking other threads for.
const WORTH_SHARING: Duration = Duration::from_micros(300);

impl HashLife {
    pub(super) fn attempt(&mut self, step: Step, kind: Kind, watch: Watch) -> Result<(), Pause> {
        self.locals.iter_mut().for_each(|local| local.in_use.clear());
        let (root, level) = self.padded_root(step, kind)?;
        let threads = if self.spent.iter().any(|&time| time > WORTH_SHARING) { self.locals.len() } else { 1 };
        let (pause, solved) = (OnceLock::new(), OnceLock::new());
        let mut locals: Vec<_> = self.locals[..threads].iter_mut().enumerate().collect();
        self.setting.crew.each(&mut locals, |(number, local)| {
            local.adder.shared = threads > 1;
            let (store, kernel, backward) = (&self.store, &*self.setting.kernel, *number % 2 == 1);
            let mut worker = Worker { store, kernel, step, watch, pause: &pause, local, threads, backward };
            match worker.solve(&[root], level, kind) {
                Ok(()) => _ = solved.set(()),
                Err(stopped) => _ = pause.set(stopped),
            }
        });
        if let (None, Some(pause)) = (solved.get(), pause.into_inner()) {
            return Err(pause);
        }
        let result = self.store.result(root);
        self.root = if kind == Kind::Pair { self.store.layers(result) } else { [result, EMPTY] };
        self.level = level - 1;
        Ok(())
    }

    /// A root with enough empty space around the pattern for its result to hold all that the step can reach.
    fn padded_root(&mut self, step: Step, kind: Kind) -> Result<(Id, u32), Full> {
        let (store, adder) = (&self.store, &mut self.locals[0].adder);
        let (mut layers, mut level) = (self.root.map(|layer| store.quadrants(layer)), self.level);
        let only_middle = |quadrants: &Quadrants| {
            (0..4).all(|q| {
                store
                    .quadrants(quadrants[q])
                    .iter()
                    .enumerate()
                    .all(|(part, &id)| part == 3 - q || id == EMPTY)
            })
        };
        while level > BASE_LEVEL.max(step.full_level - 1) && layers.iter().all(only_middle) {
            (layers, level) = (layers.map(|quadrants| store.middle(quadrants)), level - 1);
        }
        // The pattern must lie in the middle quarter, and the step must move it at most an eighth.
        let (wanted, mut root) = ((level + 2).max(step.full_level + 1), [EMPTY; 2]);
        for (root, mut quadrants) in root.iter_mut().zip(layers) {
            for (q, quadrant) in quadrants.iter_mut().enumerate() {
                for _ in level..wanted {
                    *quadrant = store.join(
                        std::array::from_fn(|part| if part == 3 - q { *quadrant } else { EMPTY }),
                        adder,
                    )?;
                }
            }
            *root = store.join(quadrants, adder)?;
        }
        Ok((if kind == Kind::Pair { store.join(stream::pair(root), adder)? } else { root[0] }, wanted))
    }
}
