//! The vector as an AVX2 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::simd::{Bits, LongTable, MAX_LANES, TRIPLE_MASK, TRIPLE_SPREADER, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Avx2(pub(super) __m256i);

bit_operators!(Avx2, |a, b|
    BitAnd::bitand => Self(intrinsics!(_mm256_and_si256(a.0, b.0))),
    BitOr::bitor => Self(intrinsics!(_mm256_or_si256(a.0, b.0))),
    BitXor::bitxor => Self(intrinsics!(_mm256_xor_si256(a.0, b.0)))
);

impl Bits for Avx2 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(intrinsics!(_mm256_set1_epi32(word as i32)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm256_andnot_si256(other.0, self.0)))
    }
}

impl Vector for Avx2 {
    const GROUPS: usize = 1;

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(intrinsics!(transmute::<[u32; 8], __m256i>(
            *words.first_chunk().expect("there are enough words")
        )))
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
        Self(intrinsics!(_mm256_set_m128i(
            transmute::<[u32; 4], __m128i>(*high),
            transmute::<[u32; 4], __m128i>(*low)
        )))
    }

    #[inline(always)]
    fn group(self, _: usize) -> [u32; 8] {
        intrinsics!(transmute::<__m256i, [u32; 8]>(self.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(intrinsics!(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(intrinsics!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn permute(self, from: &[u32; MAX_LANES]) -> Self {
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, Self::load(from).0)))
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        intrinsics!({
            let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a.0, b.0), _mm256_unpackhi_epi32(a.0, b.0));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c.0, d.0), _mm256_unpackhi_epi32(c.0, d.0));
            [
                Self(_mm256_unpacklo_epi64(ab_low, cd_low)),
                Self(_mm256_unpackhi_epi64(ab_low, cd_low)),
                Self(_mm256_unpacklo_epi64(ab_high, cd_high)),
                Self(_mm256_unpackhi_epi64(ab_high, cd_high)),
            ]
        })
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
            self.0,
            _mm256_setzero_si256()
        )))) as u32
            ^ 255
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self(intrinsics!(_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)),
            self.0
        )))
    }

    #[inline(always)]
    fn look_up_long(self, table: &LongTable) -> Self {
        let mut found = Self::splat(0);
        for (part, differences) in table.differences.iter().enumerate() {
            let index = Self(intrinsics!(_mm256_sub_epi8(self.0, _mm256_set1_epi8(16 * part as i8))));
            found = found ^ index.look_up(differences);
        }
        found
    }

    #[inline(always)]
    fn zero_bytes(self) -> Self {
        Self(intrinsics!(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())))
    }

    /// An average moves the bits down and puts the new one on top. The compiler also cannot put it off, as it would a
    /// chain of ORs, and then run out of registers.
    #[inline(always)]
    fn with_bit(self, _: u32, bytes: Self) -> Self {
        Self(intrinsics!(_mm256_avg_epu8(self.0, bytes.0)))
    }

    #[inline(always)]
    fn bits_to_bytes(bits: u32) -> [u8; 32] {
        const EACH: i64 = 0x0101_0101_0101_0101;
        intrinsics!({
            let copies =
                _mm256_shuffle_epi8(Self::splat(bits).0, _mm256_setr_epi64x(0, EACH, 2 * EACH, 3 * EACH));
            let own_bit = _mm256_and_si256(copies, _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64));
            transmute::<__m256i, [u8; 32]>(_mm256_min_epu8(own_bit, _mm256_set1_epi8(1)))
        })
    }

    #[inline(always)]
    fn triples(bits: u32) -> Self {
        let shifts = Self::load(&[0, 4, 8, 12, 16, 20, 24, 28]);
        let six = Self(intrinsics!(_mm256_srlv_epi32(Self::splat(bits).0, shifts.0))) & Self::splat(63);
        Self(intrinsics!(_mm256_mullo_epi32(six.0, Self::splat(TRIPLE_SPREADER).0)))
            & Self::splat(TRIPLE_MASK)
    }

    #[inline(always)]
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32 {
        intrinsics!(_mm256_movemask_epi8(transmute::<[u8; 32], __m256i>(*bytes))) as u32
    }

    #[inline(always)]
    fn load_wide(words: &[u64]) -> Self {
        Self(intrinsics!(transmute::<[u64; 4], __m256i>(
            *words.first_chunk().expect("there are enough words")
        )))
    }

    #[inline(always)]
    fn store_wide(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&intrinsics!(transmute::<__m256i, [u64; 4]>(self.0)));
    }

    #[inline(always)]
    fn splat_wide(word: u64) -> Self {
        Self(intrinsics!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn shl_wide(self, bits: u32) -> Self {
        Self(intrinsics!(_mm256_sllv_epi64(self.0, Self::splat_wide(bits.into()).0)))
    }

    #[inline(always)]
    fn shr_wide(self, bits: u32) -> Self {
        Self(intrinsics!(_mm256_srlv_epi64(self.0, Self::splat_wide(bits.into()).0)))
    }

    #[inline(always)]
    fn where_wide(self, test: Self) -> Self {
        Self(intrinsics!(_mm256_andnot_si256(_mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()), self.0)))
    }
}
