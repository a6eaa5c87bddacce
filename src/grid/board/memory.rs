//! The storage for a board's bits, which is either on the heap or in huge pages.
//!
//! With small pages, page faults take a third of the time spent on a very big board. Linux often
//! provides huge pages only to a program that asks for them.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::Word;

/// A board that takes at least this many `Word`s, which is 8 MiB, is stored in huge pages. At that
/// size, rounding up to a whole huge page wastes little memory.
const MIN_WORDS_FOR_HUGE_PAGES: usize = (8 << 20) / size_of::<Word>();

#[derive(Default)]
pub(super) struct Memory {
    heap: Vec<Word>,
    /// The memory mapping that holds a very big board. When it is `Some`, `heap` is empty.
    mapped: Option<MmapMut>,
}

impl Memory {
    /// Prepares the storage for a board of `count` words. If the board is big enough for huge pages
    /// and does not fit in the current storage, that storage is replaced by a new memory mapping.
    /// The mapping uses no memory until it is written. If it cannot be made, the heap is used
    /// instead.
    #[inline]
    pub(super) fn prepare_for(&mut self, count: usize) {
        if count >= MIN_WORDS_FOR_HUGE_PAGES && count > self.len() {
            *self = Self::default();
            self.mapped = MmapMut::map_anon(count * size_of::<Word>()).ok();
            #[cfg(target_os = "linux")]
            if let Some(pages) = &self.mapped {
                let _ = pages.advise(memmap2::Advice::HugePage);
            }
        }
    }

    /// Returns the heap vector, so that the caller can resize it. A board in huge pages is never
    /// resized, and this must not be called for one.
    pub(super) fn heap(&mut self) -> &mut Vec<Word> {
        debug_assert!(self.mapped.is_none());
        &mut self.heap
    }
}

impl From<Vec<Word>> for Memory {
    fn from(heap: Vec<Word>) -> Self {
        Self { heap, mapped: None }
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

impl Deref for Memory {
    type Target = [Word];

    #[inline(always)]
    fn deref(&self) -> &[Word] {
        self.mapped.as_ref().map_or(&self.heap, words_in)
    }
}

impl DerefMut for Memory {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Word] {
        self.mapped.as_mut().map_or(&mut self.heap, words_in_mut)
    }
}

// `words_in` and `words_in_mut` are never inlined, so that the alignment and size checks of their
// casts do not slow down access to a small board, which is on the heap.
#[cold]
#[inline(never)]
fn words_in(pages: &MmapMut) -> &[Word] {
    bytemuck::cast_slice(pages)
}

#[cold]
#[inline(never)]
fn words_in_mut(pages: &mut MmapMut) -> &mut [Word] {
    bytemuck::cast_slice_mut(pages)
}
