//! A window of fixed size on a stream of bytes.

use std::io::{self, Read};

const PAGE: usize = 4096;

/// The size of one read.
const CHUNK: usize = 128 * 1024;

/// The most unread bytes that a refill keeps: a little over the longest row.
const TAIL: usize = 9 * PAGE;

/// How far past the unread bytes a vector may load.
pub(crate) const SLACK: usize = 256;

pub(crate) struct Buffer<R> {
    source: R,
    storage: Vec<u8>,
    /// Where every read lands. It is page-aligned, since on some CPUs the kernel copies several
    /// times slower to a few bytes past a page's start. Kept bytes are moved to just before it.
    landing: usize,
    /// The unread bytes are `storage[start..end]`.
    start: usize,
    end: usize,
    refills: u64,
    /// A terminal can be read again after its end, and must not be.
    ended: bool,
}

/// A place in the buffer, good until the next refill.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    refills: u64,
    start: usize,
}

impl<R: Read> Buffer<R> {
    pub(crate) fn new(source: R) -> Self {
        let storage = vec![0; TAIL + PAGE + CHUNK + SLACK];
        let landing = TAIL + storage.as_ptr().addr().wrapping_neg() % PAGE;
        Self { source, storage, landing, start: landing, end: landing, refills: 0, ended: false }
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.storage[self.start..self.end]
    }

    /// The unread bytes, and then [`SLACK`] bytes that mean nothing.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.storage[self.start..self.end + SLACK]
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        debug_assert!(count <= self.unread().len());
        self.start += count;
    }

    /// Reads once, keeping the unread bytes, of which there are at most [`TAIL`]. False at the end.
    #[cold]
    pub(crate) fn refill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        debug_assert!(self.unread().len() <= TAIL);
        let start = self.landing - self.unread().len();
        self.storage.copy_within(self.start..self.end, start);
        (self.start, self.end) = (start, self.landing);
        self.refills += 1;
        let count = read_some(&mut self.source, &mut self.storage[self.landing..][..CHUNK])?;
        self.end += count;
        self.ended = count == 0;
        Ok(!self.ended)
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { refills: self.refills, start: self.start }
    }

    /// The bytes consumed since `mark`, if they are still here.
    pub(crate) fn since(&self, mark: Mark) -> Option<&[u8]> {
        (mark.refills == self.refills).then(|| &self.storage[mark.start..self.start])
    }
}

/// One read, tried again if a signal cuts it off.
pub(crate) fn read_some(source: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
