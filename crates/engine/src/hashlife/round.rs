//! One round: each task goes one stage further, and all the nodes that they need are looked up together.

use super::queue::{STAGES, Stage};
use super::squares::{fourths, ninths};
use super::store::{Id, Quadrants};
use super::table::Full;
use super::worker::{BASE_LEVEL, Worker};

/// Kept from round to round, to spare the allocator.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) squares: Vec<Vec<Quadrants>>,
    pub(super) ids: Vec<Vec<Id>>,
}

/// An empty list, which may have been used before.
pub(super) fn reuse<T>(spare: &mut Vec<Vec<T>>) -> Vec<T> {
    let mut list = spare.pop().unwrap_or_default();
    list.clear();
    list
}

/// The next `N` of the nodes that were looked up.
#[inline(always)]
pub(super) fn next<const N: usize>(found: &mut &[Id]) -> [Id; N] {
    let (ids, rest) = found.split_first_chunk().expect("each square has its node");
    *found = rest;
    *ids
}

impl Worker<'_> {
    /// If a table fills up, the tasks are still fit for the stages that they are listed under.
    pub(super) fn round(&mut self, by_stage: &mut [Vec<u32>; STAGES]) -> Result<(), Full> {
        let has_pairs = by_stage[Stage::Pair as usize..].iter().any(|tasks| !tasks.is_empty());
        if has_pairs {
            self.choose_strategies(by_stage)?;
        }
        let (store, at) = (self.store, |stage: Stage| &by_stage[stage as usize][..]);
        let mut squares = reuse(&mut self.local.lists.squares);
        let tasks = &self.local.queue.tasks;
        for &number in at(Stage::Ninths).iter().chain(at(Stage::Middles)) {
            store
                .quadrants(tasks[number as usize].node)
                .into_iter()
                .for_each(|node| store.prefetch_node(node));
        }
        for &number in at(Stage::Leaves) {
            store.quadrants(tasks[number as usize].node).into_iter().for_each(|leaf| store.prefetch(leaf));
        }
        for &number in at(Stage::Fourths) {
            squares.extend_from_slice(&fourths(tasks[number as usize].parts));
        }
        for &number in at(Stage::Last) {
            let [nw, ne, sw, se, ..] = tasks[number as usize].parts;
            squares.push([nw, ne, sw, se]);
        }
        for &number in at(Stage::Ninths) {
            squares.extend_from_slice(&store.between_quadrants(tasks[number as usize].node));
        }
        self.fourths_of_middles(at(Stage::Middles), |node| [node], &mut squares)?;
        if has_pairs {
            self.squares_for_pairs(by_stage, &mut squares)?;
        }
        let (nodes, leaves) = (self.join(squares)?, self.advance_leaves(at(Stage::Leaves))?);

        let found = &mut &nodes[..];
        for &number in at(Stage::Fourths) {
            self.ask::<4>(number, next(found), 1, Stage::Last);
        }
        for &number in at(Stage::Last) {
            self.finish(number, next::<1>(found)[0]);
        }
        for &number in at(Stage::Ninths) {
            let nine = store.ninths_of(self.local.queue.tasks[number as usize].node, next(found));
            self.ask(number, nine, 1, Stage::Fourths);
        }
        for &number in at(Stage::Middles) {
            self.ask::<4>(number, next(found), 1, Stage::Last);
        }
        if has_pairs {
            self.go_on_with_pairs(by_stage, found);
        }
        for (&number, &leaf) in at(Stage::Leaves).iter().zip(&leaves) {
            self.finish(number, leaf);
        }
        self.local.lists.ids.extend([nodes, leaves]);
        Ok(())
    }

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
                halves[usize::from(task.level == BASE_LEVEL + 1)].extend_from_slice(&ninths(parts));
            }
        }
        let [mut of_nodes, of_leaves] = halves;
        of_nodes.iter_mut().for_each(|square| *square = store.middle(*square));
        let (nodes, leaves) = (self.join(of_nodes)?, self.middle_leaves(of_leaves, 0)?);
        let mut middles = [&nodes[..], &leaves[..]];
        for task in numbers.iter().map(|&number| &self.local.queue.tasks[number as usize]) {
            for _ in 0..N {
                squares.extend_from_slice(&fourths(next(
                    &mut middles[usize::from(task.level == BASE_LEVEL + 1)],
                )));
            }
        }
        self.local.lists.ids.extend([nodes, leaves]);
        Ok(())
    }

    fn advance_leaves(&mut self, numbers: &[u32]) -> Result<Vec<Id>, Full> {
        let (mut squares, tasks) = (reuse(&mut self.local.lists.squares), &self.local.queue.tasks);
        squares.extend(numbers.iter().map(|&number| self.store.quadrants(tasks[number as usize].node)));
        self.middle_leaves(squares, self.step.base_generations)
    }

    /// The middle of each square of leaves, some generations on.
    fn middle_leaves(&mut self, squares: Vec<Quadrants>, generations: u32) -> Result<Vec<Id>, Full> {
        let (mut ids, local) = (reuse(&mut self.local.lists.ids), &mut *self.local);
        self.store.middle_leaves(&squares, &mut ids, &mut local.inserter, |planes| {
            if generations > 0 {
                self.kernel.advance_squares(planes, generations, self.step.phase, &mut local.scratch);
            }
        })?;
        local.lists.squares.push(squares);
        Ok(ids)
    }
}
