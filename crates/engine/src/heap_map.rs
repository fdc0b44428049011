//! Stands in for a memory map in WebAssembly, which has none.

use std::collections::TryReserveError;
use std::ops::{Deref, DerefMut};

use crate::pages::ALIGNMENT;

/// Zeroed bytes on the heap.
pub(crate) struct HeapMap {
    bytes: Vec<u8>,
    /// Where in `bytes` the first aligned one is.
    start: usize,
}

impl HeapMap {
    pub(crate) fn map_anon(length: usize) -> Result<Self, TryReserveError> {
        let mut bytes = Vec::<u8>::new();
        bytes.try_reserve_exact(length.saturating_add(ALIGNMENT))?;
        let start = bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        bytes.resize(start + length, 0);
        Ok(Self { bytes, start })
    }
}

impl Deref for HeapMap {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for HeapMap {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_aligned_and_zero_or_refused() {
        for length in [0, 1, 1000, 1 << 20] {
            let map = HeapMap::map_anon(length).unwrap();
            assert_eq!((map.len(), map.as_ptr().addr() % ALIGNMENT), (length, 0));
            assert!(map.iter().all(|&byte| byte == 0));
        }
        assert!(HeapMap::map_anon(usize::MAX).is_err());
    }
}
