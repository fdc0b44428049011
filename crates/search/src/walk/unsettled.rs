//! Which states lead to no answer, when paths can loop. This is Tarjan's search for strongly connected components.
//!
//! A state that leads back to one on the path is barren only if that one is. So it stays on a stack when it is left,
//! and the whole loop is settled when the first of its states is left.

use rustc_hash::FxHashMap;

use super::memo::Memo;

/// A state on the path.
struct Visit {
    /// The length of the path.
    length: usize,
    /// Its place on the stack, and the first that it leads back to.
    place: usize,
    first: usize,
}

#[derive(Default)]
pub(super) struct Unsettled {
    stack: Vec<Vec<u64>>,
    places: FxHashMap<Vec<u64>, usize>,
    visits: Vec<Visit>,
}

impl Unsettled {
    pub fn enter(&mut self, length: usize, state: &[u64]) {
        let place = self.stack.len();
        self.visits.push(Visit { length, place, first: place });
        self.places.entry(state.to_vec()).or_insert(place);
        self.stack.push(state.to_vec());
    }

    fn lead_back_to(&mut self, place: usize) {
        if let Some(visit) = self.visits.last_mut() {
            visit.first = visit.first.min(place);
        }
    }

    /// Whether a state is on the path, or leads only back to it.
    pub fn is_loop(&mut self, state: &[u64]) -> bool {
        self.places.get(state).copied().map(|place| self.lead_back_to(place)).is_some()
    }

    /// Goes back from this length of path, and remembers what is then known to be barren.
    pub fn leave(&mut self, length: usize, is_fruitful: bool, barren: &Memo) {
        let Some(Visit { place, first, .. }) = self.visits.pop_if(|visit| visit.length == length) else {
            return;
        };
        if first < place && !is_fruitful {
            return self.lead_back_to(first);
        }
        for state in self.stack.drain(place..) {
            self.places.remove(&state);
            if !is_fruitful {
                barren.insert(&state, 0);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.stack.len() * self.stack.first().map_or(0, |state| 128 + 2 * size_of_val(&state[..]))
    }
}
