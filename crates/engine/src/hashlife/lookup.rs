//! What plain tasks and pairs both need in a round: the nodes of many squares at once.

use super::lists::{next, reuse};
use super::node::{EMPTY, Id, Quadrants};
use super::squares::{fourths, ninths};
use super::table::Full;
use super::worker::Worker;

impl Worker<'_> {
    /// The node of each square.
    pub(super) fn join(&mut self, squares: Vec<Quadrants>) -> Result<Vec<Id>, Full> {
        let mut ids = reuse(&mut self.local.lists.ids);
        self.store.join_all(&squares, &mut ids, &mut self.local.inserter)?;
        self.local.lists.squares.push(squares);
        Ok(ids)
    }

    /// For each of the `layers` of each task's node, adds the four squares that the middles of its nine
    /// overlapping halves make, as they are now.
    pub(super) fn fourths_of_middles<const N: usize>(
        &mut self,
        numbers: &[u32],
        layers: impl Fn(Id) -> [Id; N],
        squares: &mut Vec<Quadrants>,
    ) -> Result<(), Full> {
        if numbers.is_empty() {
            return Ok(());
        }
        let store = self.store;
        // The middle of four nodes is a node, and that of four leaves is a leaf.
        let mut halves = [(); 2].map(|()| reuse(&mut self.local.lists.squares));
        for task in numbers.iter().map(|&number| &self.local.queue.tasks[number as usize]) {
            for node in layers(task.node) {
                let parts = store.sixteenths(node);
                parts.as_flattened().iter().for_each(|&part| store.prefetch(part));
                halves[usize::from(task.level == store.base_level() + 1)].extend_from_slice(&ninths(parts));
            }
        }
        let [mut of_nodes, of_leaves] = halves;
        of_nodes.iter_mut().for_each(|square| *square = store.middle(*square));
        let (nodes, leaves) = (self.join(of_nodes)?, self.middle_leaves(of_leaves, 0)?);
        let mut middles = [&nodes[..], &leaves[..]];
        for task in numbers.iter().map(|&number| &self.local.queue.tasks[number as usize]) {
            for _ in 0..N {
                squares.extend_from_slice(&fourths(next(
                    &mut middles[usize::from(task.level == store.base_level() + 1)],
                )));
            }
        }
        self.local.lists.ids.extend([nodes, leaves]);
        Ok(())
    }

    /// The results of tasks on four leaves.
    pub(super) fn advance_leaves(&mut self, numbers: &[u32]) -> Result<Vec<Id>, Full> {
        let (mut squares, tasks) = (reuse(&mut self.local.lists.squares), &self.local.queue.tasks);
        squares.extend(numbers.iter().map(|&number| self.store.quadrants(tasks[number as usize].node)));
        self.middle_leaves(squares, self.step.base_generations)
    }

    /// The middle of each square of leaves, some generations on.
    fn middle_leaves(&mut self, squares: Vec<Quadrants>, generations: u32) -> Result<Vec<Id>, Full> {
        let mut ids = reuse(&mut self.local.lists.ids);
        if !squares.is_empty() {
            ids.resize(squares.len(), EMPTY);
            self.local.middle_leaves(
                self.store,
                self.kernel,
                &squares,
                &mut ids,
                generations,
                self.step.parity,
            )?;
        }
        self.local.lists.squares.push(squares);
        Ok(ids)
    }
}
