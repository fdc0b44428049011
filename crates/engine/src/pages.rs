//! Large zeroed arrays straight from the system.
//!
//! Unlike a `Vec`, they report a refusal instead of aborting. Large ones cost nothing until touched, grow without
//! a copy, and ask for huge pages, which spare a table most of its TLB misses and page faults. Faults can be a
//! third of a short run, so an array that is too small for a huge page gets all its pages in one call.
//!
//! Analysis makes thousands of tiny universes, for which the system calls would be most of the work. So a thread
//! keeps a few small maps, zeroed, for the next array.

use std::alloc::Layout;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;

use crate::control::Halt;
#[cfg(target_family = "wasm")]
use crate::heap_map::HeapMap as MmapMut;

pub(crate) const HUGE_PAGE: usize = 2 << 20;
/// Every map has at least this.
pub(crate) const ALIGNMENT: usize = 128;
/// No map is smaller.
const SMALL: usize = 64 << 10;
const MAX_SPARES: usize = 8;

thread_local! {
    static SPARES: RefCell<Vec<MmapMut>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Pages<T> {
    /// Taken only when dropped. A small one is zero after the items.
    map: Option<MmapMut>,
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
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let bytes = Self::bytes(len)?;
        let spare = SPARES.try_with(|spares| spares.borrow_mut().pop_if(|_| bytes == SMALL)).ok().flatten();
        let mut map = spare.map_or_else(|| new_map(bytes), Ok)?;
        Ok(Self { start: map.as_mut_ptr().cast(), map: Some(map), len, item: PhantomData })
    }

    /// Changes the length, keeping the items that fit. Items never written are zero.
    pub(crate) fn resize(&mut self, len: usize) -> Result<(), Halt> {
        let (map, bytes) = (self.map.as_mut().expect("it has not been dropped"), Self::bytes(len)?);
        // Small pages that were moved would stay small, and keep a huge one from being made around them.
        let can_move = cfg!(target_os = "linux") && (map.len() >= HUGE_PAGE || bytes < HUGE_PAGE);
        if bytes != map.len() && can_move {
            #[cfg(target_os = "linux")]
            // SAFETY: the map is anonymous, so every page of the new length exists, and nothing borrows it.
            unsafe {
                map.remap(bytes, memmap2::RemapOptions::new().may_move(true))
                    .map_err(|_| Halt::OutOfMemory)?;
            }
            ask_for_pages(map);
        } else if bytes != map.len() {
            let (mut new, kept) = (new_map(bytes)?, self.len.min(len) * size_of::<T>());
            new[..kept].copy_from_slice(&map[..kept]);
            *map = new;
        }
        if bytes == SMALL && len < self.len {
            map[len * size_of::<T>()..].fill(0);
        }
        (self.start, self.len) = (map.as_mut_ptr().cast(), len);
        Ok(())
    }

    /// Whole huge pages where that wastes little, because the kernel then aligns the map to them.
    fn bytes(len: usize) -> Result<usize, Halt> {
        let layout = Layout::array::<T>(len).map_err(|_| Halt::OutOfMemory)?;
        // A layout is at most `isize::MAX` bytes, as a slice must be, so rounding it up cannot wrap.
        let bytes = layout.size().max(SMALL);
        Ok(if bytes < HUGE_PAGE / 2 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) })
    }
}

fn new_map(bytes: usize) -> Result<MmapMut, Halt> {
    MmapMut::map_anon(bytes).inspect(ask_for_pages).map_err(|_| Halt::OutOfMemory)
}

/// Only a hint: all works without.
fn ask_for_pages(_map: &MmapMut) {
    #[cfg(target_os = "linux")]
    let _ = match _map.len() {
        ..=SMALL => Ok(()),
        HUGE_PAGE.. => _map.advise(memmap2::Advice::HugePage),
        _ => _map.advise(memmap2::Advice::PopulateWrite),
    };
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        let Some(mut map) = self.map.take().filter(|map| map.len() == SMALL) else { return };
        map[..self.len * size_of::<T>()].fill(0);
        // A thread that is ending has no more use for it.
        let _ = SPARES.try_with(|spares| {
            let mut spares = spares.borrow_mut();
            if spares.len() < MAX_SPARES {
                spares.push(map);
            }
        });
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
        // SAFETY: the map is aligned for `T` and holds `len` items, each zeroed (`T: Zeroable`) or written since.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_would_wrap_is_refused() {
        let mut pages = Pages::<u64>::zeroed(3).unwrap();
        for len in [usize::MAX / 8 + 2, usize::MAX / 8, usize::MAX] {
            assert_eq!(Pages::<u64>::zeroed(len).err(), Some(Halt::OutOfMemory));
            assert_eq!((pages.resize(len), pages.len()), (Err(Halt::OutOfMemory), 3));
        }
    }

    #[test]
    fn items_are_kept_through_every_size() {
        let mut pages = Pages::<u32>::zeroed(0).unwrap();
        for len in [9, SMALL, HUGE_PAGE / 4, HUGE_PAGE, SMALL, 5] {
            let kept = pages.len().min(len);
            pages.resize(len).unwrap();
            assert!(
                pages.iter().enumerate().all(|(at, &item)| item == if at < kept { !at as u32 } else { 0 })
            );
            pages.iter_mut().enumerate().for_each(|(at, item)| *item = !at as u32);
        }
    }

    #[test]
    fn a_map_that_is_used_again_is_zero() {
        for (longest, last) in [(100, 100), (100, 3), (1 << 20, 3)] {
            let mut pages = Pages::<u32>::zeroed(1).unwrap();
            pages.resize(longest).unwrap();
            pages.fill(7);
            pages.resize(last).unwrap();
            assert_eq!(pages[..3], [7; 3]);
            drop(pages);
            assert!(Pages::<u32>::zeroed(SMALL / 4).unwrap().iter().all(|&word| word == 0));
        }
    }
}
