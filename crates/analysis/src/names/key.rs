//! The hashes under which records are looked up. They are stored, so they are the same on every machine.

use std::fmt;

use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Isometry, Parts, Rule, isometries};

use crate::cells::{Cell, Cells};

/// With 48 bits, a look-up among 10^5 keys goes wrong once in 3 billion.
const DIGITS: usize = 12;

/// What a key is a hash of. In a record, its letter comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Sort {
    /// The cells as they were given.
    Start = b's',
    /// The apgcode.
    Code = b'a',
    /// A gun's or a puffer's core, in one of its phases.
    Core = b'c',
    /// What it has in common with all its later generations.
    Fate = b'f',
    /// A cluster by which it is noticed in a scene.
    Anchor = b'p',
}

/// A letter, above a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    fn new(letter: u8, hash: u64) -> Self {
        Self(u64::from(letter) << (4 * DIGITS) | hash >> (64 - 4 * DIGITS))
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1).filter(|(_, digits)| digits.len() == DIGITS)?;
        Some(Self::new(letter.as_bytes()[0], u64::from_str_radix(digits, 16).ok()? << (64 - 4 * DIGITS)))
    }

    pub(crate) fn is(self, sort: Sort) -> bool {
        self.0 >> (4 * DIGITS) == sort as u64
    }

    pub(crate) fn of_text(sort: Sort, rule: &Rule, text: &str) -> Self {
        Self::new(sort as u8, hashed(hashed(0, &lifeworks_rule::on_plane(rule).to_string()), text))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, hash) = ((self.0 >> (4 * DIGITS)) as u8, self.0 % (1 << (4 * DIGITS)));
        write!(f, "{}{hash:0DIGITS$x}", char::from(letter))
    }
}

/// One step of SplitMix64.
fn mixed(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

fn hashed(seed: u64, text: &str) -> u64 {
    text.bytes().fold(mixed(seed), |hash, byte| mixed(hash ^ u64::from(byte)))
}

/// Makes keys of cells under one rule, which are the same wherever the cells are and whichever way they face.
pub(crate) struct Shapes {
    pub(crate) rule: Rule,
    pub(crate) isometries: Vec<Isometry>,
    seed: u64,
}

impl Shapes {
    pub(crate) fn new(rule: &Rule) -> Self {
        let rule = lifeworks_rule::on_plane(rule);
        Self { isometries: isometries(&rule), seed: hashed(0, &rule.to_string()), rule }
    }

    pub(crate) fn transition(&self) -> &TransitionFunction {
        Parts::of(&self.rule).transition
    }

    pub(crate) fn key_of_text(&self, sort: Sort, text: &str) -> Key {
        Key::of_text(sort, &self.rule, text)
    }

    pub(crate) fn key(&self, sort: Sort, cells: &Cells, time: u64) -> Key {
        let is_odd = self.transition().alternates() && time % 2 == 1;
        let least = self.isometries.iter().map(|&isometry| self.sum(cells, isometry)).min();
        Key::new(sort as u8, mixed(least.unwrap_or(0) ^ self.seed ^ u64::from(is_odd)))
    }

    /// A sum does not depend on the order of the cells, so their image needs no sorting.
    fn sum(&self, cells: &Cells, isometry: Isometry) -> u64 {
        let image = || cells.iter().map(|cell| (isometry.apply(cell.at()), cell));
        let corner = image().fold((i64::MAX, i64::MAX), |(left, top), ((x, y), _)| (left.min(x), top.min(y)));
        let (left, top) = crate::apgcode::origin(corner, self.transition());
        let hash = |((x, y), cell): ((i64, i64), &Cell)| {
            mixed(mixed(((x - left) as u64) << 8 | u64::from(cell.state)) ^ (y - top) as u64)
        };
        image().map(hash).fold(0, u64::wrapping_add)
    }
}
