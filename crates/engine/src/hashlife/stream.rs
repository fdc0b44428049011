//! StreamLife, after Adam P. Goucher: HashLife for glider streams that pass each other.
//!
//! Two streams that run side by side in opposite directions make a new square at every meeting, and defeat
//! the table. So the cells are kept in two layers, one for gliders going up and one for all else. Where
//! each layer of a square provably just flows, and their lanes are apart, plain HashLife advances each
//! alone. Elsewhere the usual stages run on pairs of layers, down to four leaves, which are merged,
//! advanced, and sorted into a layer again. How cells are sorted affects only the speed.
//!
//! A pair is stored as a node whose first two quadrants are the layers, so that claims, results and the
//! collector work on it unchanged.

use super::flow::DIAGONALS;
use super::lists::{next, reuse};
use super::node::{BASE_LEVEL, EMPTY, Id, Layers, Quadrants, pair};
use super::queue::{STAGES, Stage};
use super::squares::fourths;
use super::table::Full;
use super::worker::Worker;

/// Pairs `N` nodes of one layer with `N` of the other.
fn pairs<const N: usize>(layers: [[Id; N]; 2]) -> [Quadrants; N] {
    std::array::from_fn(|i| pair([layers[0][i], layers[1][i]]))
}

/// How a pair is advanced.
enum Strategy {
    /// These two plain nodes are advanced, and their results are the layers.
    Apart(Layers),
    Together,
}

impl Worker<'_> {
    /// Moves each task at [`Stage::Pair`] on to the stage that suits it.
    pub(super) fn choose_strategies(&mut self, by_stage: &mut [Vec<u32>; STAGES]) -> Result<(), Full> {
        for &number in &by_stage[Stage::Pair as usize] {
            let layers = self.store.layers(self.local.queue.tasks[number as usize].node);
            layers.into_iter().for_each(|layer| self.store.nodes.prefetch_notes(layer));
        }
        while let Some(&number) = by_stage[Stage::Pair as usize].last() {
            let mut task = self.local.queue.tasks[number as usize];
            task.stage = match self.strategy(self.store.layers(task.node), task.level)? {
                Strategy::Apart(layers) => {
                    if !layers.contains(&EMPTY) {
                        self.local.counts.widest_passing = self.local.counts.widest_passing.max(task.level);
                    }
                    task.parts[..2].copy_from_slice(&layers);
                    Stage::Apart
                }
                Strategy::Together if task.level <= self.step.full_level => Stage::PairNinths,
                Strategy::Together => Stage::PairMiddles,
            };
            self.local.queue.tasks[number as usize] = task;
            by_stage[Stage::Pair as usize].pop();
            by_stage[task.stage as usize].push(number);
        }
        Ok(())
    }

    /// Does what plain tasks do, to both layers in step, and adds the pairs that this makes to `squares`.
    pub(super) fn squares_for_pairs(
        &mut self,
        by_stage: &[Vec<u32>; STAGES],
        squares: &mut Vec<Quadrants>,
    ) -> Result<(), Full> {
        let (store, at) = (self.store, |stage: Stage| &by_stage[stage as usize][..]);
        let (mut plain, tasks) = (reuse(&mut self.local.lists.squares), &self.local.queue.tasks);
        for &number in at(Stage::PairFourths).iter().chain(at(Stage::PairLast)) {
            tasks[number as usize].parts.into_iter().for_each(|part| store.prefetch(part));
        }
        for &number in at(Stage::PairNinths) {
            for layer in store.layers(tasks[number as usize].node) {
                plain.extend_from_slice(&store.between_quadrants(layer));
            }
        }
        for &number in at(Stage::PairLast) {
            let parts = &tasks[number as usize].parts;
            plain.extend([0, 1].map(|layer| std::array::from_fn(|i| store.layers(parts[i])[layer])));
        }
        for &number in at(Stage::PairFourths) {
            let parts = &tasks[number as usize].parts;
            for layer in 0..2 {
                plain.extend_from_slice(&fourths(std::array::from_fn(|i| store.layers(parts[i])[layer])));
            }
        }
        self.fourths_of_middles(at(Stage::PairMiddles), |node| store.layers(node), &mut plain)?;

        let nodes = self.join(plain)?;
        let (found, tasks) = (&mut &nodes[..], &self.local.queue.tasks);
        for &number in at(Stage::PairNinths) {
            let [rest, rising] = store.layers(tasks[number as usize].node);
            squares.extend(pairs([store.ninths_of(rest, next(found)), store.ninths_of(rising, next(found))]));
        }
        for _ in at(Stage::PairLast) {
            squares.push(pair(next(found)));
        }
        for _ in at(Stage::PairFourths).iter().chain(at(Stage::PairMiddles)) {
            squares.extend(pairs::<4>([next(found), next(found)]));
        }
        squares.extend(
            at(Stage::ApartLast).iter().map(|&number| pair(next(&mut &tasks[number as usize].parts[..]))),
        );
        self.local.lists.ids.push(nodes);
        Ok(())
    }

    /// `found` has the nodes of the squares from [`Self::squares_for_pairs`].
    pub(super) fn go_on_with_pairs(&mut self, by_stage: &[Vec<u32>; STAGES], found: &mut &[Id]) {
        let at = |stage: Stage| &by_stage[stage as usize][..];
        for &number in at(Stage::PairNinths) {
            self.ask::<9>(number, next(found), 1, Stage::PairFourths);
        }
        for &number in at(Stage::PairLast) {
            self.finish(number, next::<1>(found)[0]);
        }
        for &number in at(Stage::PairFourths).iter().chain(at(Stage::PairMiddles)) {
            self.ask::<4>(number, next(found), 1, Stage::PairLast);
        }
        for &number in at(Stage::ApartLast) {
            self.finish(number, next::<1>(found)[0]);
        }
        for &number in at(Stage::Apart) {
            let layers: Layers = next(&mut &self.local.queue.tasks[number as usize].parts[..]);
            self.ask(number, layers, 0, Stage::ApartLast);
        }
    }

    fn strategy(&mut self, layers: Layers, level: u32) -> Result<Strategy, Full> {
        for axis in 0..DIAGONALS.len() {
            let first = self.flow(layers[0], level, axis)?;
            if !first.flows() {
                continue;
            }
            let second = self.flow(layers[1], level, axis)?;
            if first.misses(second) {
                let swap = !first.down && second.down || first.up && !second.up;
                return Ok(Strategy::Apart(if swap { [layers[1], layers[0]] } else { layers }));
            }
        }
        if level > BASE_LEVEL {
            return Ok(Strategy::Together);
        }
        let merged = self.merge(layers)?;
        let rises = self.flow(merged, level, 0)?.up || self.flow(merged, level, 1)?.up;
        Ok(Strategy::Apart(if rises { [EMPTY, merged] } else { [merged, EMPTY] }))
    }

    /// The node of four leaves that holds the cells of both layers.
    fn merge(&mut self, layers: Layers) -> Result<Id, Full> {
        let store = self.store;
        if layers.contains(&EMPTY) {
            return Ok(layers[0] | layers[1]);
        }
        let [mut leaves, others] = layers.map(|layer| store.quadrants(layer));
        for (leaf, other) in leaves.iter_mut().zip(others) {
            let (a, b) = (store.plane(*leaf, 0), store.plane(other, 0));
            *leaf = store.leaf(&mut self.local.inserter, |_| std::array::from_fn(|y| a[y] | b[y]))?;
        }
        store.join(leaves, &mut self.local.inserter)
    }
}
