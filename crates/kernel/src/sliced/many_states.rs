//! Generations and History: a two-state core, and a little logic on the planes of the state.

use lifeworks_rule::transition::Parity;

use super::square::{above, below};
use super::{Core, Logic, Register, Rows};
use crate::MAX_PLANES;
use crate::simd::{Bits, Vector};

#[inline(always)]
pub(crate) fn in_state_one<B: Bits>(state: &[B]) -> B {
    let mut alive = state[0];
    for &plane in &state[1..] {
        alive = alive.without(plane);
    }
    alive
}

/// Applies the verdict `lives` to cells in states 0 and 1, and ages the rest.
#[inline(always)]
pub(crate) fn age<B: Bits>(state: &mut [B], lives: B, states: u16) {
    let (mut dying, mut oldest) = (B::splat(0), B::splat(u32::MAX));
    for (p, &plane) in state.iter().enumerate() {
        oldest = if (states - 1) >> p & 1 == 1 { oldest & plane } else { oldest };
        dying = if p > 0 { dying | plane } else { dying };
    }
    let alive = lives.without(dying);
    let mut carry = (state[0] | dying).without(alive);
    for plane in state.iter_mut() {
        (*plane, carry) = ((*plane ^ carry).without(oldest), *plane & carry);
    }
    state[0] = state[0] | alive;
}

pub(crate) struct Generations {
    /// For even and odd generations.
    pub(crate) cores: Box<[Core; 2]>,
    pub(crate) states: u16,
    pub(crate) planes: usize,
}

/// The state in one vector of rows, filled out with empty planes. With their number known, the loops over them unroll.
#[inline(always)]
fn state_in<V: Vector, const PLANES: usize>(planes: &[Rows<V>], v: usize) -> [V; PLANES] {
    let mut state = [V::splat(0); PLANES];
    for (bit, plane) in state.iter_mut().zip(planes) {
        *bit = plane[v];
    }
    state
}

impl Generations {
    #[inline(always)]
    fn age_planes<V: Vector, const PLANES: usize>(&self, planes: &mut [Rows<V>], lives: Rows<V>) {
        for v in 0..4 {
            let mut state = state_in::<V, PLANES>(planes, v);
            age(&mut state, lives[v], self.states);
            for (bit, plane) in state.iter().zip(&mut *planes) {
                plane[v] = *bit;
            }
        }
    }
}

impl Logic for Generations {
    #[inline(always)]
    fn planes(&self) -> usize {
        self.planes
    }

    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, _: &mut Vec<Register>) {
        let mut alive = planes[0];
        for plane in &planes[1..] {
            for v in 0..4 {
                alive[v] = alive[v].without(plane[v]);
            }
        }
        let lives = self.cores[usize::from(parity.odd_generation)].lives(alive);
        match planes.len() {
            2 => self.age_planes::<V, 2>(&mut planes[..2], lives),
            3 | 4 => self.age_planes::<V, 4>(planes, lives),
            _ => self.age_planes::<V, MAX_PLANES>(planes, lives),
        }
    }
}

/// States 1, 3 and 5 are alive, 2 is the trail, 3 to 5 are marked, and 6 is a wall.
pub(crate) struct History(pub(crate) Box<[Core; 2]>);

impl Logic for History {
    #[inline(always)]
    fn planes(&self) -> usize {
        3
    }

    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, _: &mut Vec<Register>) {
        let (alive, twos, fours) = (planes[0], planes[1], planes[2]);
        let lives = self.0[usize::from(parity.odd_generation)].lives(alive);
        let mut by_wall = alive;
        for v in 0..4 {
            let wall = twos[v] & fours[v];
            by_wall[v] = wall | wall.shl(1) | wall.shr(1);
        }
        let (over, under) = (above(by_wall), below(by_wall));
        for v in 0..4 {
            let wall = twos[v] & fours[v];
            let marked = (fours[v] | alive[v] & twos[v]).without(wall);
            let lives = lives[v].without(wall | alive[v] & (over[v] | by_wall[v] | under[v]));
            let stays_five = lives & alive[v] & fours[v];
            planes[0][v] = lives;
            planes[1][v] =
                (marked & lives).without(stays_five) | (alive[v] | twos[v]).without(marked | lives);
            planes[2][v] = marked.without(lives) | stays_five | wall;
        }
    }
}
