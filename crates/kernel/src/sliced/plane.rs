//! A whole plane of a square as one value, so that a rule is written, and its choices are made, once for all its rows.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Rows;
use super::square::{above, below};
use crate::simd::{Bits, Vector};

#[derive(Clone, Copy)]
pub(super) struct Plane<V>(pub(super) Rows<V>);

/// A plane from an expression in the number of a vector. A closure would lose the instruction set.
macro_rules! each_vector {
    ($v:ident => $vector:expr) => {{
        let mut rows = [V::splat(0); 4];
        for $v in 0..4 {
            rows[$v] = $vector;
        }
        Plane(rows)
    }};
}

macro_rules! operators {
    ($($operator:ident :: $method:ident),+) => {$(
        impl<V: Vector> $operator for Plane<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_vector!(v => self.0[v].$method(other.0[v]))
            }
        }
    )+};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<V: Vector> Bits for Plane<V> {
    const HAS_TERNARY: bool = V::HAS_TERNARY;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([V::splat(word); 4])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each_vector!(v => self.0[v].without(other.0[v]))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        each_vector!(v => V::ternary::<TABLE>(a.0[v], b.0[v], c.0[v]))
    }
}

/// What each cell sees in some direction.
impl<V: Vector> Plane<V> {
    #[inline(always)]
    pub(super) fn north(self) -> Self {
        Self(above(self.0))
    }

    #[inline(always)]
    pub(super) fn south(self) -> Self {
        Self(below(self.0))
    }

    #[inline(always)]
    pub(super) fn west(self, columns: u32) -> Self {
        each_vector!(v => self.0[v].shl(columns))
    }

    #[inline(always)]
    pub(super) fn east(self, columns: u32) -> Self {
        each_vector!(v => self.0[v].shr(columns))
    }
}
