//! What shows up damage to a stored tally, in text or in a database.

use md5::{Digest, Md5};

/// The wrapping sum of the first eight bytes of each line's MD5, taken as a big-endian number. Being a sum, it can be
/// brought up to date from only the lines that change.
pub(crate) fn checksum<L: AsRef<[u8]>>(lines: impl IntoIterator<Item = L>) -> u64 {
    let hash = |line: L| (u128::from_be_bytes(Md5::digest(line).into()) >> 64) as u64;
    lines.into_iter().map(hash).fold(0, u64::wrapping_add)
}
