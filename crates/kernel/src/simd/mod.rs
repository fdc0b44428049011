//! One vector type for kernels to be written over, and the run-time choice of its instructions.

#[cfg_attr(target_feature = "simd128", path = "wasm.rs")]
#[cfg_attr(not(target_feature = "simd128"), path = "portable.rs")]
mod baseline;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};

/// Bitwise logic, on vectors or on plain words.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether [`Self::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// The same word everywhere.
    fn splat(word: u32) -> Self;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Bit `4a + 2b + c` of `TABLE`. Slow unless [`Self::HAS_TERNARY`].
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::splat(0);
        for row in (0..8).filter(|row| TABLE >> row & 1 == 1) {
            let [x, y, z] = [4, 2, 1].map(|bit| if row & bit == 0 { u32::MAX } else { 0 });
            result = result | (a ^ Self::splat(x)) & (b ^ Self::splat(y)) & (c ^ Self::splat(z));
        }
        result
    }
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

/// 32-bit lanes, in one or two groups of eight. Each group has two halves of four.
///
/// Code that is generic over this must be `#[inline(always)]` all the way up to [`Job::run`], and must keep
/// vectors out of closures; otherwise it is compiled without the chosen instructions, and crawls.
pub(crate) trait Vector: Bits {
    const GROUPS: usize;
    const LANES: usize = 8 * Self::GROUPS;
    /// Whether [`Self::look_up`] is one instruction.
    const HAS_SHUFFLE: bool = true;

    /// The first [`Self::LANES`] words.
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);
    /// A vector of one group takes only the first.
    fn from_groups(groups: [&[u32; 8]; 2]) -> Self;
    /// The low and the high half of each group.
    fn from_halves(groups: [[&[u32; 4]; 2]; 2]) -> Self;
    fn group(self, index: usize) -> [u32; 8];
    /// Within each lane.
    fn shl(self, bits: u32) -> Self;
    /// Within each lane.
    fn shr(self, bits: u32) -> Self;
    /// Lane `i` of the result is lane `from[i]`.
    fn permute(self, from: &[u32; MAX_LANES]) -> Self;
    /// Transposes the 4×4 lanes of the vectors' first halves, and likewise of each other half.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];
    /// Bit `i` says that lane `i` is not 0.
    fn nonzero_lanes(self) -> u32;
    /// Each byte, which must be under 16, picks from the table.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Each byte, which must be under 64, picks from the table.
    fn look_up_long(self, table: &LongTable) -> Self;
    /// Each byte becomes 255 if it is 0, and 0 if not.
    fn zero_bytes(self) -> Self;

    /// Collects one bit of each byte, from bytes of 0 or 255. It must start from 0, and take the bits 0 to 7 in turn.
    #[inline(always)]
    fn with_bit(self, bit: u32, bytes: Self) -> Self {
        self | bytes & Self::splat(0x0101_0101 << bit)
    }
    /// Byte `i` is bit `i`, as 0 or 1.
    fn bits_to_bytes(bits: u32) -> [u8; 32];
    /// Byte `i` of each group is bits `i` to `i + 2`.
    #[inline(always)]
    fn triples(bits: u32) -> Self {
        let lanes: [u32; MAX_LANES] = std::array::from_fn(|lane| spread_triples(bits >> (lane % 8 * 4)));
        Self::load(&lanes)
    }
    /// Bit `i` is the highest bit of byte `i`.
    fn bytes_to_bits(bytes: &[u8; 32]) -> u32;

    // The rest take each two lanes as one *wide* lane of 64 bits.

    fn load_wide(words: &[u64]) -> Self;
    fn store_wide(self, words: &mut [u64]);
    fn splat_wide(word: u64) -> Self;
    /// By up to 64 bits.
    fn shl_wide(self, bits: u32) -> Self;
    /// By up to 64 bits.
    fn shr_wide(self, bits: u32) -> Self;
    /// The lanes of `self` where `test` is not 0, and 0 elsewhere.
    fn where_wide(self, test: Self) -> Self;
}

/// The most lanes that a vector has.
pub(crate) const MAX_LANES: usize = 16;

/// A product with this puts a copy of six bits in each byte, each shifted one further down than the last.
const TRIPLE_SPREADER: u32 = 1 | 1 << 7 | 1 << 14 | 1 << 21;
const TRIPLE_MASK: u32 = 0x0707_0707;

#[inline(always)]
fn spread_triples(bits: u32) -> u32 {
    ((bits & 63) * TRIPLE_SPREADER) & TRIPLE_MASK
}

/// 64 bytes, for [`Vector::look_up_long`].
#[derive(Clone)]
pub(crate) struct LongTable {
    bytes: [u8; 64],
    /// AVX2 can pick from only 16 bytes, and gives 0 for a negative index. So each sixteen are also stored
    /// as their difference from those before, and the results of four shuffles cancel out.
    #[cfg(target_arch = "x86_64")]
    differences: [[u8; 16]; 4],
}

impl LongTable {
    pub(crate) fn new(bytes: [u8; 64]) -> Self {
        Self {
            bytes,
            #[cfg(target_arch = "x86_64")]
            differences: std::array::from_fn(|part| {
                let before = |i: usize| part.checked_sub(1).map_or(0, |before| bytes[16 * before + i]);
                std::array::from_fn(|i| bytes[16 * part + i] ^ before(i))
            }),
        }
    }
}

/// Work that can be compiled for each instruction set.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Gives [`Vector::LANES`] and [`Vector::HAS_SHUFFLE`].
struct Describe;

impl Job for Describe {
    type Output = (usize, bool);

    fn run<V: Vector>(self) -> Self::Output {
        (V::LANES, V::HAS_SHUFFLE)
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    /// WebAssembly's SIMD128, or else plain arrays, which the compiler maps onto SSE2 or NEON.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Detected),
}

impl Simd {
    /// All that can run here, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [Level::Baseline].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels = levels.chain(x86::Detected::all().map(Level::X86));
        levels.map(Self)
    }

    /// The fastest that can run here.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Baseline))
    }

    /// How many 32-bit lanes its vectors have.
    pub(crate) fn lanes(self) -> usize {
        self.run(Describe).0
    }

    /// See [`Vector::HAS_SHUFFLE`].
    pub(crate) fn has_shuffle(self) -> bool {
        self.run(Describe).1
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Level::Baseline => baseline::run(job),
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
