//! The range of rules in which a pattern evolves just the same.

use std::collections::BTreeMap;

use super::lattice::{Counted, Lattice};
use super::lifelike::{List, Lists};
use crate::transition::{self, Parity, TransitionFunction, bit_at};
use crate::{Parts, Rule};

/// Whether a cell is alive, how many of its neighbours are, and the letter of their arrangement.
type Case = (bool, u32, Option<char>);

/// Collects the neighbourhoods that occur in a pattern. Rules that agree on those cannot be told apart by it.
pub struct RuleRange {
    rule: Rule,
    lattice: Lattice,
    /// Whether the cell lives in each case that has occurred.
    verdicts: BTreeMap<Case, bool>,
}

impl RuleRange {
    /// `None` unless the rule is written as birth and survival lists, without B0.
    pub fn new(rule: &Rule) -> Option<Self> {
        let (transition, spelling) =
            (Parts::of(rule).transition, crate::on_plane(rule).to_string().to_lowercase());
        let is_listed = super::lifelike::parse(&spelling).is_ok() && !spelling.starts_with("b0");
        let verdicts = BTreeMap::from([((false, 0, None), false)]);
        (is_listed && !transition.alternates()).then(|| Self {
            rule: rule.clone(),
            lattice: Lattice::split(&spelling).1,
            verdicts,
        })
    }

    /// Takes in the cell at (`x`, `y`), where `at(dx, dy)` is the state at that offset from it.
    pub fn note(&mut self, (x, y): (i64, i64), at: impl Fn(i32, i32) -> u8) {
        let (transition, parity) = (Parts::of(&self.rule).transition, Parity::default().moved(x, y));
        let around = (0..9)
            .filter(|&place| at(place as i32 % 3 - 1, place as i32 / 3 - 1) == 1)
            .map(bit_at)
            .sum::<u16>();
        let (count, letter) = match (transition, self.lattice.counted) {
            (TransitionFunction::Range(range_rule), _) => {
                let weights = range_rule.orientations()[range_rule.orientation(parity)].iter();
                (weights.filter(|&(dx, dy, _)| at(dx, dy) == 1).count() as u32, None)
            }
            (_, Counted::Block(counted)) => ((around & counted).count_ones(), self.lattice.letter(around)),
            (_, Counted::Triangles(_) | Counted::Pentagons) => return,
        };
        // A dying cell ages whatever the lists say.
        if at(0, 0) < 2 {
            self.verdicts.insert((at(0, 0) == 1, count, letter), transition.next(parity, at) == 1);
        }
    }

    /// The least and the greatest rule that only count, if the pattern works in any.
    pub fn totalistic(&self) -> Option<(String, String)> {
        let mut by_count = BTreeMap::new();
        let mut verdicts = self.verdicts.iter();
        let agrees = verdicts.all(|(&(alive, count, _), &lives)| {
            *by_count.entry((alive, count, None)).or_insert(lives) == lives
        });
        agrees.then(|| self.ends(&by_count, false))
    }

    /// The least and the greatest rule with letters: on the square grid, and where a hexagonal rule has them.
    pub fn isotropic(&self) -> Option<(String, String)> {
        let is_square = self.lattice.counted == Counted::Block(transition::MOORE);
        (is_square || self.lattice.has_letters() && Parts::of(&self.rule).totals().is_none())
            .then(|| self.ends(&self.verdicts, true))
    }

    fn ends(&self, verdicts: &BTreeMap<Case, bool>, by_letter: bool) -> (String, String) {
        let list = |alive: bool, if_unseen: bool| {
            let lives = |count: u32, letter: Option<char>| {
                verdicts.get(&(alive, count, letter)).copied().unwrap_or(if_unseen)
            };
            let entry = |count: u32| {
                let all = if by_letter { self.lattice.letters_of(count) } else { String::new() };
                let letters: String = all.chars().filter(|&letter| lives(count, Some(letter))).collect();
                let is_listed = if all.is_empty() { lives(count, None) } else { !letters.is_empty() };
                is_listed.then(|| (count, (letters != all).then_some(letters)))
            };
            List((0..=self.lattice.neighbours()).filter_map(entry).collect())
        };
        let states = Some(self.rule.states()).filter(|_| Parts::of(&self.rule).many_state_family);
        [false, true]
            .map(|if_unseen| {
                let (birth, survival) = (list(false, if_unseen), list(true, if_unseen));
                Lists { birth, survival, states, lattice: self.lattice }.spelled()
            })
            .into()
    }
}
