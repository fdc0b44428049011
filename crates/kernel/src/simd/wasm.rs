//! The vector as two of WebAssembly's SIMD128 registers.
//!
//! A module cannot ask at run time which instructions it has, so this takes the place of the plain arrays.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{Bits, Job, LongTable, MAX_LANES, Vector, bit_operators};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Simd128>()
}

/// The low and the high half.
#[derive(Clone, Copy)]
struct Simd128([v128; 2]);

impl Simd128 {
    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        Self([change(self.0[0]), change(self.0[1])])
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(v128, v128) -> v128) -> Self {
        Self([join(self.0[0], other.0[0]), join(self.0[1], other.0[1])])
    }
}

#[inline(always)]
fn transposed(a: v128, b: v128, c: v128, d: v128) -> [v128; 4] {
    let (ab_low, ab_high) = (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (cd_low, cd_high) = (u32x4_shuffle::<0, 4, 1, 5>(c, d), u32x4_shuffle::<2, 6, 3, 7>(c, d));
    [
        u64x2_shuffle::<0, 2>(ab_low, cd_low),
        u64x2_shuffle::<1, 3>(ab_low, cd_low),
        u64x2_shuffle::<0, 2>(ab_high, cd_high),
        u64x2_shuffle::<1, 3>(ab_high, cd_high),
    ]
}

bit_operators!(Simd128, |a, b|
    BitAnd::bitand => a.zip(b, |a, b| v128_and(a, b)),
    BitOr::bitor => a.zip(b, |a, b| v128_or(a, b)),
    BitXor::bitxor => a.zip(b, |a, b| v128_xor(a, b))
);

impl Bits for Simd128 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([u32x4_splat(word); 2])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_andnot(a, b))
    }
}

impl Vector for Simd128 {
    const GROUPS: usize = 1;

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(cast::<[u32; 8], _>(*words.first_chunk().expect("there are enough words")))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..8].copy_from_slice(&self.group(0));
    }

    #[inline(always)]
    fn from_groups([words, _]: [&[u32; 8]; 2]) -> Self {
        Self::load(words)
    }

    #[inline(always)]
    fn from_halves([[low, high], _]: [[&[u32; 4]; 2]; 2]) -> Self {
        Self([cast(*low), cast(*high)])
    }

    #[inline(always)]
    fn group(self, _: usize) -> [u32; 8] {
        cast(self.0)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|half| u32x4_shl(half, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|half| u32x4_shr(half, bits))
    }

    /// Where `from` is a constant, the compiler makes one shuffle of each half.
    #[inline(always)]
    fn permute(self, from: &[u32; MAX_LANES]) -> Self {
        let lanes = self.group(0);
        let lane = |at: usize| lanes[from[at] as usize % 8];
        Self([u32x4(lane(0), lane(1), lane(2), lane(3)), u32x4(lane(4), lane(5), lane(6), lane(7))])
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let low = transposed(a.0[0], b.0[0], c.0[0], d.0[0]);
        let high = transposed(a.0[1], b.0[1], c.0[1], d.0[1]);
        from_fn(|vector| Self([low[vector], high[vector]]))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        let [low, high] = self.map(|half| u32x4_eq(half, u32x4_splat(0))).0;
        u32::from(!i16x8_bitmask(i16x8_narrow_i32x4(low, high)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        self.map(|indices| u8x16_swizzle(cast(*table), indices))
    }

    /// A swizzle gives 0 for an index past 15, so only one of the four parts answers.
    #[inline(always)]
    fn look_up_long(self, table: &LongTable) -> Self {
        let mut found = Self::splat(0);
        for (part, bytes) in table.bytes.as_chunks().0.iter().enumerate() {
            found =
                found | self.map(|indices| u8x16_sub(indices, u8x16_splat(16 * part as u8))).look_up(bytes);
        }
        found
    }

    #[inline(always)]
    fn zero_bytes(self) -> Self {
        self.map(|half| u8x16_eq(half, u8x16_splat(0)))
    }

    #[inline(always)]
    fn bits_to_bytes(bits: u32) -> [u8; 32] {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let source_bytes = Self([u64x2(0, EACH), u64x2(2 * EACH, 3 * EACH)]);
        let copies = Self::splat(bits).zip(source_bytes, |bytes, from| u8x16_swizzle(bytes, from));
        let own_bit = copies & Self::splat_wide(0x8040_2010_0804_0201);
        cast(own_bit.map(|half| u8x16_min(half, u8x16_splat(1))).0)
    }

    #[inline(always)]
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32 {
        let [low, high]: [v128; 2] = cast(*bytes);
        u32::from(u8x16_bitmask(low)) | u32::from(u8x16_bitmask(high)) << 16
    }

    #[inline(always)]
    fn load_wide(words: &[u64]) -> Self {
        Self(cast::<[u64; 4], _>(*words.first_chunk().expect("there are enough words")))
    }

    #[inline(always)]
    fn store_wide(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&cast::<_, [u64; 4]>(self.0));
    }

    #[inline(always)]
    fn splat_wide(word: u64) -> Self {
        Self([u64x2_splat(word); 2])
    }

    // The instructions take a shift by 64 for one by 0.

    #[inline(always)]
    fn shl_wide(self, bits: u32) -> Self {
        if bits < 64 { self.map(|half| u64x2_shl(half, bits)) } else { Self::splat(0) }
    }

    #[inline(always)]
    fn shr_wide(self, bits: u32) -> Self {
        if bits < 64 { self.map(|half| u64x2_shr(half, bits)) } else { Self::splat(0) }
    }

    #[inline(always)]
    fn where_wide(self, test: Self) -> Self {
        self.without(test.map(|half| u64x2_eq(half, u64x2_splat(0))))
    }
}
