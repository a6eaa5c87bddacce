//! A window of fixed size on a stream of bytes.

use std::io::{self, Read};

const PAGE: usize = 4096;

/// The size of one read.
const CHUNK: usize = 128 * 1024;

/// How far a reader may look beyond the bytes that it has consumed.
pub(crate) const MAX_LOOKAHEAD: usize = 64 * 1024;

/// The room for the unread bytes that a refill keeps.
const KEPT: usize = MAX_LOOKAHEAD + PAGE;

/// How far past the unread bytes a vector may load.
pub(crate) const SLACK: usize = 256;

pub(crate) struct Buffer<R> {
    source: R,
    storage: Vec<u8>,
    /// The index where every read lands. It is page-aligned, since on some CPUs the kernel copies
    /// several times slower to a few bytes past a page's start. Kept bytes move to just before it.
    landing: usize,
    /// The unread bytes are `storage[start..end]`.
    start: usize,
    end: usize,
    /// The stream's offset at `end`.
    received: u64,
    /// The offset of the first byte that `storage` still has.
    oldest: Offset,
    /// Whether the source has ended. A terminal can be read again after its end, and must not be.
    has_ended: bool,
}

/// A position in the stream: the number of bytes before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Offset(u64);

impl<R: Read> Buffer<R> {
    pub(crate) fn new(source: R) -> Self {
        let storage = vec![0; KEPT + PAGE + CHUNK + SLACK];
        let landing = KEPT + storage.as_ptr().addr().wrapping_neg() % PAGE;
        Self {
            source,
            storage,
            landing,
            start: landing,
            end: landing,
            received: 0,
            oldest: Offset(0),
            has_ended: false,
        }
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

    /// Reads once, and keeps the unread bytes. Returns false at the end of the stream.
    #[cold]
    pub(crate) fn refill(&mut self) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let unread = self.unread().len();
        debug_assert!(unread <= KEPT);
        self.oldest = self.offset();
        self.storage.copy_within(self.start..self.end, self.landing - unread);
        (self.start, self.end) = (self.landing - unread, self.landing);
        let count = read_once(&mut self.source, &mut self.storage[self.landing..][..CHUNK])?;
        self.end += count;
        self.received += count as u64;
        self.has_ended = count == 0;
        Ok(!self.has_ended)
    }

    /// The offset of the first unread byte.
    #[inline]
    pub(crate) fn offset(&self) -> Offset {
        Offset(self.received - self.unread().len() as u64)
    }

    /// The bytes consumed since `offset`, unless a refill has dropped some of them.
    pub(crate) fn consumed_since(&self, offset: Offset) -> Option<&[u8]> {
        let count = (self.offset().0 - offset.0) as usize;
        (offset >= self.oldest).then(|| &self.storage[self.start - count..self.start])
    }
}

/// Reads once, and tries again if a signal cuts the read off.
fn read_once(source: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
