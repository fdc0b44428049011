//! The vector as an AVX-512 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use crate::simd::{Bits, LongTable, MAX_LANES, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

impl Avx512 {
    #[inline(always)]
    fn join(first: Avx2, second: Avx2) -> Self {
        Self(intrinsics!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(first.0), second.0)))
    }
}

bit_operators!(Avx512, |a, b|
    BitAnd::bitand => Self(intrinsics!(_mm512_and_si512(a.0, b.0))),
    BitOr::bitor => Self(intrinsics!(_mm512_or_si512(a.0, b.0))),
    BitXor::bitxor => Self(intrinsics!(_mm512_xor_si512(a.0, b.0)))
);

impl Bits for Avx512 {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(intrinsics!(_mm512_set1_epi32(word as i32)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(intrinsics!(_mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0)))
    }
}

impl Vector for Avx512 {
    const GROUPS: usize = 2;

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(intrinsics!(transmute::<[u32; 16], __m512i>(
            *words.first_chunk().expect("there are enough words")
        )))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..16].copy_from_slice(&intrinsics!(transmute::<__m512i, [u32; 16]>(self.0)));
    }

    #[inline(always)]
    fn from_groups([first, second]: [&[u32; 8]; 2]) -> Self {
        Self::join(Avx2::load(first), Avx2::load(second))
    }

    #[inline(always)]
    fn from_halves([first, second]: [[&[u32; 4]; 2]; 2]) -> Self {
        Self::join(Avx2::from_halves([first; 2]), Avx2::from_halves([second; 2]))
    }

    #[inline(always)]
    fn group(self, index: usize) -> [u32; 8] {
        let group = intrinsics!(if index == 0 {
            _mm512_castsi512_si256(self.0)
        } else {
            _mm512_extracti64x4_epi64::<1>(self.0)
        });
        Avx2(group).group(0)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(intrinsics!(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(intrinsics!(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn permute(self, from: &[u32; MAX_LANES]) -> Self {
        Self(intrinsics!(_mm512_permutexvar_epi32(Self::load(from).0, self.0)))
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        intrinsics!({
            let (ab_low, ab_high) = (_mm512_unpacklo_epi32(a.0, b.0), _mm512_unpackhi_epi32(a.0, b.0));
            let (cd_low, cd_high) = (_mm512_unpacklo_epi32(c.0, d.0), _mm512_unpackhi_epi32(c.0, d.0));
            [
                Self(_mm512_unpacklo_epi64(ab_low, cd_low)),
                Self(_mm512_unpackhi_epi64(ab_low, cd_low)),
                Self(_mm512_unpacklo_epi64(ab_high, cd_high)),
                Self(_mm512_unpackhi_epi64(ab_high, cd_high)),
            ]
        })
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        intrinsics!(_mm512_test_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self(intrinsics!(_mm512_shuffle_epi8(
            _mm512_broadcast_i32x4(transmute::<[u8; 16], __m128i>(*table)),
            self.0
        )))
    }

    #[inline(always)]
    fn look_up_long(self, table: &LongTable) -> Self {
        Self(intrinsics!(_mm512_permutexvar_epi8(self.0, transmute::<[u8; 64], __m512i>(table.bytes))))
    }

    #[inline(always)]
    fn zero_bytes(self) -> Self {
        Self(intrinsics!(_mm512_movm_epi8(_mm512_testn_epi8_mask(self.0, self.0))))
    }

    #[inline(always)]
    fn bits_to_bytes(bits: u32) -> [u8; 32] {
        Avx2::bits_to_bytes(bits)
    }

    #[inline(always)]
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32 {
        Avx2::bytes_to_bits(bytes)
    }

    #[inline(always)]
    fn load_wide(words: &[u64]) -> Self {
        Self(intrinsics!(transmute::<[u64; 8], __m512i>(
            *words.first_chunk().expect("there are enough words")
        )))
    }

    #[inline(always)]
    fn store_wide(self, words: &mut [u64]) {
        words[..8].copy_from_slice(&intrinsics!(transmute::<__m512i, [u64; 8]>(self.0)));
    }

    #[inline(always)]
    fn splat_wide(word: u64) -> Self {
        Self(intrinsics!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn shl_wide(self, bits: u32) -> Self {
        Self(intrinsics!(_mm512_sllv_epi64(self.0, Self::splat_wide(bits.into()).0)))
    }

    #[inline(always)]
    fn shr_wide(self, bits: u32) -> Self {
        Self(intrinsics!(_mm512_srlv_epi64(self.0, Self::splat_wide(bits.into()).0)))
    }

    #[inline(always)]
    fn where_wide(self, test: Self) -> Self {
        Self(intrinsics!(_mm512_maskz_mov_epi64(_mm512_test_epi64_mask(test.0, test.0), self.0)))
    }
}
