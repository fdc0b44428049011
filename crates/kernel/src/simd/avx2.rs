//! The vector as an AVX2 register.
//!
//! With AVX-512 the same code is compiled again: the compiler then has 32 registers, and fuses pairs of
//! logic operations into one.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bits, Job, Vector, bit_operators};

/// Proof that the processor has AVX2, and perhaps AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Detected {
    avx512: bool,
}

impl Detected {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2");
        let avx512 = avx2 && is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw");
        [avx2.then_some(Self { avx512: false }), avx512.then_some(Self { avx512: true })]
            .into_iter()
            .flatten()
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2")]
        fn with_avx2<J: Job>(job: J) -> J::Output {
            job.run::<Avx2>()
        }

        #[target_feature(enable = "avx2,avx512vl,avx512bw")]
        fn with_avx512<J: Job>(job: J) -> J::Output {
            job.run::<Avx2>()
        }

        // SAFETY: `all` makes a `Detected` only for features that it found.
        unsafe { if self.avx512 { with_avx512(job) } else { with_avx2(job) } }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Avx2` is private, and only `Detected::run` hands it to other code, so AVX2 is present.
        // Every transmute is between plain integers of the same total size.
        unsafe { $intrinsics }
    };
}

bit_operators!(Avx2, |a, b|
    BitAnd::bitand => Self(avx2!(_mm256_and_si256(a.0, b.0))),
    BitOr::bitor => Self(avx2!(_mm256_or_si256(a.0, b.0))),
    BitXor::bitxor => Self(avx2!(_mm256_xor_si256(a.0, b.0)))
);

impl Bits for Avx2 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(avx2!(_mm256_set1_epi32(word as i32)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(words: &[u32; 8]) -> Self {
        Self(avx2!(transmute::<[u32; 8], __m256i>(*words)))
    }

    #[inline(always)]
    fn load_halves(low: &[u32; 4], high: &[u32; 4]) -> Self {
        Self(avx2!(_mm256_set_m128i(
            transmute::<[u32; 4], __m128i>(*high),
            transmute::<[u32; 4], __m128i>(*low)
        )))
    }

    #[inline(always)]
    fn words(self) -> [u32; 8] {
        avx2!(transmute::<__m256i, [u32; 8]>(self.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn permute(self, from: &[u32; 8]) -> Self {
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, Self::load(from).0)))
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        avx2!({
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
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))))
            as u32
            ^ 255
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)),
            self.0
        )))
    }

    #[inline(always)]
    fn minus_bytes(self, amount: u8) -> Self {
        Self(avx2!(_mm256_sub_epi8(self.0, _mm256_set1_epi8(amount as i8))))
    }

    #[inline(always)]
    fn zero_bytes(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn bits_to_bytes(bits: u32) -> [u8; 32] {
        const EACH: i64 = 0x0101_0101_0101_0101;
        avx2!({
            let copies =
                _mm256_shuffle_epi8(Self::splat(bits).0, _mm256_setr_epi64x(0, EACH, 2 * EACH, 3 * EACH));
            let own_bit = _mm256_and_si256(copies, _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64));
            transmute::<__m256i, [u8; 32]>(_mm256_min_epu8(own_bit, _mm256_set1_epi8(1)))
        })
    }

    #[inline(always)]
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32 {
        avx2!(_mm256_movemask_epi8(transmute::<[u8; 32], __m256i>(*bytes))) as u32
    }
}
