//! Any rule on a 3×3 block, by byte shuffles. A column of three cells is packed once, and serves three cells in turn.

use lifeworks_rule::transition::Transitions;

use super::passes::{Columns, Pass};
use crate::simd::Vector;
use crate::sliced::shuffle::{EACH_BYTE, Tables};

/// The tables of the rule's mirror image in the diagonal, which take columns for rows.
pub(super) struct LookUp(Tables);

impl LookUp {
    pub(super) fn new(transitions: &Transitions) -> Self {
        let mirrored = |index: u16| (0..9).map(|bit| (index >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        Self(Tables::new(&Transitions::from_fn(|index| transitions.get(mirrored(index)))))
    }
}

impl Pass for LookUp {
    #[inline(always)]
    fn run<V: Vector>(&self, [up, middle, down]: [&[u32]; 3], target: &mut [u32], _: Columns) {
        assert!(V::HAS_SHUFFLE, "without the instruction these rules are left to the tiles");
        let words = target.len();
        let (rows, tables) = ([&up[..words], &middle[..words], &down[..words]], self.0.clone());
        let (mut pairs, mut here) = (triples::<V>(rows, 0), triples::<V>(rows, V::LANES));
        for (pair, here) in pairs.iter_mut().zip(here) {
            *pair = *pair | here.shl(3);
        }
        for at in (2 * V::LANES..words).step_by(V::LANES) {
            let (right, mut next) = (triples::<V>(rows, at), V::splat(0));
            // Written out, because the compiler would keep a loop, and copy the arrays on every trip.
            macro_rules! each_bit {
                ($($bit:literal)+) => {$(
                    next = next | tables.lives_by_pair(pairs[$bit], right[$bit]) & V::splat(EACH_BYTE << $bit);
                    (pairs[$bit], here[$bit]) = (here[$bit] | right[$bit].shl(3), right[$bit]);
                )+};
            }
            each_bit!(0 4 2 6 1 5 3 7);
            next.store(&mut target[at - V::LANES..]);
        }
    }
}

/// Swaps the bits of `high` that are in the mask with those of `low` that are `distance` above them.
#[inline(always)]
fn swapped<V: Vector>(low: V, high: V, distance: u32, mask: u32) -> (V, V) {
    let difference = (low.shr(distance) ^ high) & V::splat(mask);
    (low ^ difference.shl(distance), high ^ difference)
}

/// For each bit of a byte, a vector whose bytes hold that column of three cells, the top one lowest.
#[inline(always)]
fn triples<V: Vector>([up, middle, down]: [&[u32]; 3], at: usize) -> [V; 8] {
    let (even, odd) = swapped(V::load(&up[at..]), V::load(&middle[at..]), 1, 0x5555_5555);
    let down = V::load(&down[at..]);
    let ((a, c), (b, d)) = (swapped(even, down, 2, 0x3333_3333), swapped(odd, down.shr(1), 2, 0x3333_3333));
    let mut triples = [a, b, c, d, a.shr(4), b.shr(4), c.shr(4), d.shr(4)];
    for triple in &mut triples {
        *triple = *triple & V::splat(7 * EACH_BYTE);
    }
    triples
}
