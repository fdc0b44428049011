//! The vector as a plain array.

use std::array::from_fn;

use super::{Bits, Job, LongTable, MAX_LANES, Vector, bit_operators};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([u32; 8]);

impl Portable {
    #[inline(always)]
    fn wide(self) -> [u64; 4] {
        from_fn(|i| u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32)
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|i| join(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn map_bytes(self, change: impl Fn(u8) -> u8) -> Self {
        Self(self.0.map(|word| u32::from_le_bytes(word.to_le_bytes().map(&change))))
    }
}

bit_operators!(Portable, |a, b|
    BitAnd::bitand => a.zip(b, |a, b| a & b),
    BitOr::bitor => a.zip(b, |a, b| a | b),
    BitXor::bitxor => a.zip(b, |a, b| a ^ b)
);

impl Bits for Portable {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl Vector for Portable {
    const GROUPS: usize = 1;
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(*words.first_chunk().expect("there are enough words"))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..8].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn from_groups([words, _]: [&[u32; 8]; 2]) -> Self {
        Self(*words)
    }

    #[inline(always)]
    fn from_halves([[low, high], _]: [[&[u32; 4]; 2]; 2]) -> Self {
        Self(from_fn(|i| if i < 4 { low[i] } else { high[i - 4] }))
    }

    #[inline(always)]
    fn group(self, _: usize) -> [u32; 8] {
        self.0
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn permute(self, from: &[u32; MAX_LANES]) -> Self {
        Self(from_fn(|i| self.0[from[i] as usize]))
    }

    #[inline(always)]
    fn transpose(vectors: [Self; 4]) -> [Self; 4] {
        from_fn(|v| Self(from_fn(|i| vectors[i % 4].0[i / 4 * 4 + v])))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        (0..8).fold(0, |lanes, i| lanes | u32::from(self.0[i] != 0) << i)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        self.map_bytes(|index| table[usize::from(index % 16)])
    }

    #[inline(always)]
    fn look_up_long(self, table: &LongTable) -> Self {
        self.map_bytes(|index| table.bytes[usize::from(index % 64)])
    }

    #[inline(always)]
    fn zero_bytes(self) -> Self {
        self.map_bytes(|byte| u8::from(byte == 0) * u8::MAX)
    }

    #[inline(always)]
    fn bits_to_bytes(bits: u32) -> [u8; 32] {
        from_fn(|i| (bits >> i & 1) as u8)
    }

    #[inline(always)]
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32 {
        (0..32).fold(0, |bits, i| bits | u32::from(bytes[i] >> 7) << i)
    }

    #[inline(always)]
    fn load_wide(words: &[u64]) -> Self {
        let words: &[u64; 4] = words.first_chunk().expect("there are enough words");
        Self(from_fn(|i| (words[i / 2] >> (i % 2 * 32)) as u32))
    }

    #[inline(always)]
    fn store_wide(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&self.wide());
    }

    #[inline(always)]
    fn splat_wide(word: u64) -> Self {
        Self::load_wide(&[word; 4])
    }

    #[inline(always)]
    fn shl_wide(self, bits: u32) -> Self {
        Self::load_wide(&self.wide().map(|word| word.unbounded_shl(bits)))
    }

    #[inline(always)]
    fn shr_wide(self, bits: u32) -> Self {
        Self::load_wide(&self.wide().map(|word| word.unbounded_shr(bits)))
    }

    #[inline(always)]
    fn where_wide(self, test: Self) -> Self {
        let (words, test) = (self.wide(), test.wide());
        Self::load_wide(&from_fn::<_, 4, _>(|i| if test[i] == 0 { 0 } else { words[i] }))
    }
}
