//! The two forms that a rule file's transitions take once they are read.

use rustc_hash::FxHashMap;

use super::Block;

/// Words of matching transitions that making a tree may go through: a millisecond or so.
const TREE_EFFORT: usize = 1 << 16;

/// States from 0 to 255, one to a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateSet([u64; 4]);

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut words = [0; 4];
        states.into_iter().for_each(|state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }
}

impl StateSet {
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().zip([0, 64, 128, 192]).flat_map(|(word, first)| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| first + rest.trailing_zeros() as u8)
        })
    }
}

/// Transitions in order. The first that matches wins; with none, the cell keeps its state.
pub(crate) struct Table {
    /// The place in a block of each input.
    places: &'static [usize],
    states: usize,
    /// For each group of 64 transitions, then each input, then each state: the transitions that accept it.
    accepted: Vec<u64>,
    outputs: Vec<u8>,
}

impl Table {
    pub(crate) fn new(places: &'static [usize], states: u16) -> Self {
        Self { places, states: states.into(), accepted: Vec::new(), outputs: Vec::new() }
    }

    pub(crate) fn push(&mut self, inputs: impl Iterator<Item = StateSet>, output: u8) {
        let (group_size, position) = (self.places.len() * self.states, self.outputs.len());
        self.accepted.resize((position / 64 + 1) * group_size, 0);
        let group = &mut self.accepted[position / 64 * group_size..];
        for (by_state, input) in group.chunks_mut(self.states).zip(inputs) {
            input.iter().for_each(|state| by_state[usize::from(state)] |= 1 << (position % 64));
        }
        self.outputs.push(output);
    }

    /// Whether any transition starts from state 0.
    pub(super) fn changes_zero(&self) -> bool {
        self.accepted.iter().step_by(self.places.len() * self.states).any(|&transitions| transitions != 0)
    }

    pub(super) fn next(&self, block: &Block) -> u8 {
        for (group, accepted) in self.accepted.chunks(self.places.len() * self.states).enumerate() {
            let inputs = self.places.iter().enumerate();
            let matching = inputs.fold(u64::MAX, |all, (i, &place)| {
                all & accepted[i * self.states + usize::from(block[place])]
            });
            if matching != 0 {
                return self.outputs[group * 64 + matching.trailing_zeros() as usize];
            }
        }
        block[4]
    }

    /// A node for each set of transitions that the first inputs can leave matching.
    pub(super) fn to_tree(&self) -> Option<Tree> {
        let groups = self.outputs.len().div_ceil(64);
        let (mut entries, mut effort) = (Vec::new(), 0);
        // With the cell's own state, which is the first input, for where nothing matches.
        let mut level = vec![(vec![u64::MAX; groups], 0)];
        for input in 0..self.places.len() {
            effort += level.len() * self.states * (groups + 4);
            if effort > TREE_EFFORT {
                return None;
            }
            let (mut below, mut starts) = (Vec::new(), FxHashMap::default());
            let first_below = entries.len() + level.len() * self.states;
            for ((matching, own), state) in
                level.iter().flat_map(|node| (0..self.states).map(move |state| (node, state)))
            {
                let accepted = self
                    .accepted
                    .iter()
                    .skip(input * self.states + state)
                    .step_by(self.places.len() * self.states);
                let matching: Vec<u64> =
                    matching.iter().zip(accepted).map(|(so_far, here)| so_far & here).collect();
                let own = if input == 0 { state as u8 } else { *own };
                entries.push(if input + 1 == self.places.len() {
                    let first = matching.iter().position(|&group| group != 0);
                    first
                        .map_or(own, |group| {
                            self.outputs[64 * group + matching[group].trailing_zeros() as usize]
                        })
                        .into()
                } else {
                    *starts.entry((matching, own)).or_insert_with_key(|node| {
                        below.push(node.clone());
                        (first_below + (below.len() - 1) * self.states) as u32
                    })
                });
            }
            level = below;
        }
        Some(Tree { places: self.places, entries, root: 0 })
    }
}

/// A decision tree with shared nodes, which asks for the state at each place in turn.
#[derive(Clone)]
pub struct Tree {
    /// The places in a [`Block`], in the order asked.
    pub places: &'static [usize],
    /// A node is one entry for each state: where the next node starts or, for the last place, the answer.
    pub entries: Vec<u32>,
    /// Where the first node starts.
    pub root: u32,
}

impl Tree {
    pub(super) fn next(&self, block: &Block) -> u8 {
        self.places
            .iter()
            .fold(self.root, |node, &place| self.entries[node as usize + usize::from(block[place])])
            as u8
    }
}
