//! One vector type for kernels to be written over, and the run-time choice of its instructions.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

/// Bitwise logic, on vectors or on plain words.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The same word everywhere.
    fn splat(word: u32) -> Self;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
}

impl Bits for u32 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        word
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

/// Eight 32-bit lanes, in two halves of four.
///
/// Code that is generic over this must be `#[inline(always)]` all the way up to [`Job::run`], and must keep
/// vectors out of closures; otherwise it is compiled without the chosen instructions, and crawls.
pub(crate) trait Vector: Bits {
    fn load(words: &[u32; 8]) -> Self;
    fn load_halves(low: &[u32; 4], high: &[u32; 4]) -> Self;
    fn words(self) -> [u32; 8];
    /// Within each lane.
    fn shl(self, bits: u32) -> Self;
    /// Within each lane.
    fn shr(self, bits: u32) -> Self;
    /// Lane `i` of the result is lane `from[i]`.
    fn permute(self, from: &[u32; 8]) -> Self;
    /// Transposes the 4×4 lanes of the low halves, and likewise of the high halves.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];
    /// Bit `i` says that lane `i` is not 0.
    fn nonzero_lanes(self) -> u32;
    /// Each byte picks from the table by its low four bits, or becomes 0 if its highest bit is set.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Subtracts from each byte, wrapping.
    fn minus_bytes(self, amount: u8) -> Self;
    /// Each byte becomes 255 if it is 0, and 0 if not.
    fn zero_bytes(self) -> Self;
    /// Byte `i` is bit `i`, as 0 or 1.
    fn bits_to_bytes(bits: u32) -> [u8; 32];
    /// Bit `i` is the highest bit of byte `i`.
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32;
}

/// Work that can be compiled for each instruction set.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    /// Plain arrays, which the compiler maps onto the target's baseline: SSE2, NEON.
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(avx2::Detected),
}

impl Simd {
    /// All that can run here, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [Level::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels = levels.chain(avx2::Detected::all().map(Level::X86));
        levels.map(Self)
    }

    /// The fastest that can run here.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Level::Portable => portable::run(job),
            #[cfg(target_arch = "x86_64")]
            Level::X86(detected) => detected.run(job),
        }
    }
}

/// Implements `&`, `|` and `^` from expressions in `a` and `b`.
macro_rules! bit_operators {
    ($vector:ty, |$a:ident, $b:ident| $($operator:ident :: $method:ident => $result:expr),+) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self, other);
                $result
            }
        }
    )+};
}
use bit_operators;
