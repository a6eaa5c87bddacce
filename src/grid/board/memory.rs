//! Where a board keeps its words: on the heap, or in huge pages.
//!
//! Faulting in small pages is a third of the time that a very big board takes, and Linux often gives
//! huge ones only to those who ask.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::Word;

/// From here on, one huge page too many adds little.
const HUGE_WORDS: usize = (8 << 20) / size_of::<Word>();

#[derive(Default)]
pub(super) struct Memory {
    heap: Vec<Word>,
    /// If it is here, the heap is empty.
    mapped: Option<MmapMut>,
}

impl Memory {
    /// Gives up its words for `count` in huge pages, if so many are worth it and are not here yet.
    /// Pages cost nothing until they are written. If none are to be had, the heap must do.
    #[inline]
    pub(super) fn prepare_for(&mut self, count: usize) {
        if count >= HUGE_WORDS && count > self.len() {
            *self = Self::default();
            self.mapped = MmapMut::map_anon(count * size_of::<Word>()).ok();
            #[cfg(target_os = "linux")]
            if let Some(pages) = &self.mapped {
                let _ = pages.advise(memmap2::Advice::HugePage);
            }
        }
    }

    /// For a board that must grow or shrink, which one in huge pages never does.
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

// Out of line, so that the casts' checks do not weigh on every look at a small board.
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
