//! StreamLife, after Adam P. Goucher: HashLife for glider streams that pass each other.
//!
//! Two streams that run side by side in opposite directions make a new square at every meeting, and defeat
//! the table. So the cells are kept in two layers, one for gliders going up and one for all else. Where
//! each layer of a square provably just flows, and their lanes are apart, plain HashLife advances each
//! alone. Elsewhere the usual recursion runs on pairs of layers, down to four leaves, which are merged,
//! advanced, and sorted into a layer again. How cells are sorted affects only the speed.
//!
//! A pair is stored as a node whose first two quadrants are the layers, so that claims, results and the
//! collector work on it unchanged.

use super::flow::DIAGONALS;
use super::squares::fourths;
use super::store::{EMPTY, Id, LEAF, Quadrants, Store};
use super::table::Full;
use super::worker::{BASE_LEVEL, Kind, Pause, Worker};

/// All else, then the gliders going up.
pub(super) type Layers = [Id; 2];

/// No plain node has the empty leaf marked as a leaf.
pub(super) fn pair(layers: Layers) -> Quadrants {
    [layers[0], layers[1], if layers == [EMPTY; 2] { EMPTY } else { LEAF }, EMPTY]
}

impl Store {
    pub(super) fn layers(&self, pair: Id) -> Layers {
        let [rest, rising, ..] = self.quadrants(pair);
        [rest, rising]
    }
}

/// How a pair is advanced.
enum Course {
    /// These two plain nodes are advanced, and their results are the layers.
    Apart(Layers),
    Together,
}

impl Worker<'_> {
    pub(super) fn advance_pairs(&mut self, batch: &[Id], level: u32) -> Result<Vec<Id>, Pause> {
        let store = self.store;
        let (mut apart, mut together, mut is_apart) = (self.list(), self.list(), self.list());
        for &node in batch {
            let layers = store.layers(node);
            let course = self.course(layers, level)?;
            is_apart.push(matches!(course, Course::Apart(_)).into());
            if matches!(course, Course::Apart(apart) if !apart.contains(&EMPTY)) {
                self.local.tally.widest_passing = self.local.tally.widest_passing.max(level);
            }
            match course {
                Course::Apart(layers) => apart.extend(layers),
                Course::Together => together.extend(layers),
            }
        }
        self.solve(&apart, level, Kind::Plain)?;
        let mixed =
            if together.is_empty() { Ok(self.list()) } else { self.advance_together(&together, level) };
        let mixed = mixed.inspect_err(|_| self.local.in_use.extend(&apart))?;
        let (mut from_apart, mut from_mixed) =
            (apart.iter().map(|&node| store.result(node)), mixed.iter().copied());
        for &flag in &is_apart {
            let layers = [0; 2]
                .map(|_| if flag == 1 { from_apart.next() } else { from_mixed.next() }.unwrap_or(EMPTY));
            self.local.squares.push(pair(layers));
        }
        [apart, together, is_apart, mixed].into_iter().for_each(|list| self.recycle(list));
        Ok(self.join()?)
    }

    fn course(&mut self, layers: Layers, level: u32) -> Result<Course, Full> {
        for axis in 0..DIAGONALS.len() {
            let first = self.flow(layers[0], level, axis)?;
            if !first.flows() {
                continue;
            }
            let second = self.flow(layers[1], level, axis)?;
            if first.misses(second) {
                let swap = !first.down && second.down || first.up && !second.up;
                return Ok(Course::Apart(if swap { [layers[1], layers[0]] } else { layers }));
            }
        }
        if level > BASE_LEVEL {
            return Ok(Course::Together);
        }
        let merged = self.merge(layers)?;
        let rises = self.flow(merged, level, 0)?.up || self.flow(merged, level, 1)?.up;
        Ok(Course::Apart(if rises { [EMPTY, merged] } else { [merged, EMPTY] }))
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
            *leaf = store.leaf(&mut self.local.adder, |_| std::array::from_fn(|y| a[y] | b[y]))?;
        }
        store.join(leaves, &mut self.local.adder)
    }

    /// The recursion of plain HashLife on both layers in step. Lists hold each pair's two layers in turn.
    fn advance_together(&mut self, layers: &[Id], level: u32) -> Result<Vec<Id>, Pause> {
        let is_full = level <= self.step.full_level;
        let mut nines = if is_full { self.overlapping(layers)? } else { self.middles(layers, level)? };
        let first = if is_full { self.advance_in_place::<9>(&mut nines, level - 1)? } else { self.list() };
        nines.as_chunks().0.iter().for_each(|&nine| self.local.squares.extend(fourths(nine)));
        let results = self.second_half_together(level).inspect_err(|_| self.local.in_use.extend(&first));
        [nines, first].into_iter().for_each(|list| self.recycle(list));
        results
    }

    fn second_half_together(&mut self, level: u32) -> Result<Vec<Id>, Pause> {
        let mut fours = self.join()?;
        let second = self.advance_in_place::<4>(&mut fours, level - 1)?;
        self.local.squares.extend(fours.as_chunks::<4>().0);
        let results = self.join().inspect_err(|_| self.local.in_use.extend(&second));
        [fours, second].into_iter().for_each(|list| self.recycle(list));
        Ok(results?)
    }

    /// Replaces `N` nodes of one layer and `N` of the other, again and again, by their results as pairs.
    /// Gives those pairs.
    fn advance_in_place<const N: usize>(&mut self, nodes: &mut [Id], level: u32) -> Result<Vec<Id>, Pause> {
        let store = self.store;
        for both in nodes.chunks_exact(2 * N) {
            self.local.squares.extend((0..N).map(|i| pair([both[i], both[N + i]])));
        }
        let pairs = self.join()?;
        self.solve(&pairs, level, Kind::Pair)?;
        pairs.iter().for_each(|&pair| store.prefetch(store.result(pair)));
        for (both, pairs) in nodes.chunks_exact_mut(2 * N).zip(pairs.chunks_exact(N)) {
            (0..N).for_each(|i| [both[i], both[N + i]] = store.layers(store.result(pairs[i])));
        }
        Ok(pairs)
    }
}
