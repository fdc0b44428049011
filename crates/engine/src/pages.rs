//! Large zeroed arrays straight from the system.
//!
//! Unlike a `Vec`, they cost nothing until touched, grow without a copy, report a refusal instead of
//! aborting, and ask for huge pages, which spare a table most of its TLB misses.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

use crate::control::Halt;

pub(crate) const HUGE_PAGE: usize = 2 << 20;

pub(crate) struct Pages<T> {
    map: MmapMut,
    /// Taken from `map` while it was borrowed mutably, so that atomics may be written through it.
    start: *mut T,
    len: usize,
    item: PhantomData<T>,
}

// SAFETY: `start` points into `map`, which is owned, so this is as free to move as a `Box<[T]>`.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above; shared access only hands out `&[T]`.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, Halt> {
        let map = MmapMut::map_anon(Self::bytes(len)).map_err(|_| Halt::OutOfMemory)?;
        let mut pages = Self { map, start: std::ptr::null_mut(), len, item: PhantomData };
        pages.mapped(len);
        Ok(pages)
    }

    /// Changes the length, keeping the items that fit. Items never written are zero.
    pub(crate) fn resize(&mut self, len: usize) -> Result<(), Halt> {
        #[cfg(target_os = "linux")]
        // SAFETY: the map is anonymous, so every page of the new length exists, and nothing borrows it.
        unsafe {
            self.map
                .remap(Self::bytes(len), memmap2::RemapOptions::new().may_move(true))
                .map_err(|_| Halt::OutOfMemory)?;
        }
        #[cfg(not(target_os = "linux"))]
        {
            let mut map = MmapMut::map_anon(Self::bytes(len)).map_err(|_| Halt::OutOfMemory)?;
            let kept = self.len.min(len) * size_of::<T>();
            map[..kept].copy_from_slice(&self.map[..kept]);
            self.map = map;
        }
        self.mapped(len);
        Ok(())
    }

    /// Whole huge pages where that wastes little, because the kernel then aligns the map to them.
    fn bytes(len: usize) -> usize {
        let bytes = (len * size_of::<T>()).max(1);
        if bytes < HUGE_PAGE / 2 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) }
    }

    fn mapped(&mut self, len: usize) {
        (self.start, self.len) = (self.map.as_mut_ptr().cast(), len);
        // Only a hint: all works without.
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }
}

/// Starts fetching an item into the cache. Any index is allowed.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch cannot fault, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and holds `len` items, each zeroed (`T: Zeroable`) or written since.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}
