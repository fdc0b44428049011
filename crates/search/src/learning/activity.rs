//! Which variable to decide next: the one that has been in the most conflicts lately.

use crate::model::Variable;

const ABSENT: u32 = u32::MAX;
const TOO_ACTIVE: f32 = 1e30;

/// A binary heap whose keys can rise.
pub(super) struct Activity {
    scores: Vec<f32>,
    heap: Vec<Variable>,
    /// Where each variable is in the heap.
    places: Vec<u32>,
    /// What a conflict adds. It grows, so that old conflicts fade.
    increment: f32,
    decay: f32,
}

impl Activity {
    pub fn new(decay: f32) -> Self {
        Self { scores: Vec::new(), heap: Vec::new(), places: Vec::new(), increment: 1.0, decay }
    }

    pub fn add_variable(&mut self, score: f32) {
        self.scores.push(score);
        self.places.push(ABSENT);
        self.insert(self.scores.len() as Variable - 1);
    }

    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn score_at(&self, place: usize) -> f32 {
        self.scores[self.heap[place] as usize]
    }

    fn raise(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.score_at((place - 1) / 2) < self.scores[variable as usize] {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    pub fn insert(&mut self, variable: Variable) {
        if self.places[variable as usize] == ABSENT {
            self.heap.push(variable);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<Variable> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        if top != last {
            let mut place = 0;
            while 2 * place + 1 < self.heap.len() {
                let left = 2 * place + 1;
                let child = left
                    + usize::from(
                        left + 1 < self.heap.len() && self.score_at(left + 1) > self.score_at(left),
                    );
                if self.score_at(child) <= self.scores[last as usize] {
                    break;
                }
                self.put(self.heap[child], place);
                place = child;
            }
            self.put(last, place);
        }
        self.places[top as usize] = ABSENT;
        Some(top)
    }

    pub fn bump(&mut self, variable: Variable) {
        self.scores[variable as usize] += self.increment;
        if self.places[variable as usize] != ABSENT {
            self.raise(variable, self.places[variable as usize] as usize);
        }
    }

    pub fn fade(&mut self) {
        self.increment /= self.decay;
        if self.increment > TOO_ACTIVE {
            self.increment /= TOO_ACTIVE;
            self.scores.iter_mut().for_each(|score| *score /= TOO_ACTIVE);
        }
    }
}
