//! Between eight bits and eight bytes.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Byte `i` is bit `i`.
#[inline(always)]
pub(crate) fn spread(bits: u8) -> u64 {
    (((u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// The inverse, for the lowest bit of each byte. The product gathers those in the highest byte.
#[inline(always)]
pub(crate) fn gather(bytes: u64) -> u8 {
    ((bytes & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
