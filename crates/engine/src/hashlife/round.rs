//! One round: each task goes one stage further, and all the nodes that they need are looked up together.

use super::lists::{next, reuse};
use super::queue::{STAGES, Stage};
use super::squares::fourths;
use super::table::Full;
use super::worker::Worker;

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
}
