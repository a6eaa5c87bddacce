//! A window of fixed size on a stream of bytes.

use std::io::{self, Read};

const PAGE: usize = 4096;

/// The size of one read.
const CHUNK: usize = 128 * 1024;

/// The most bytes that can be read a second time.
const HOLD: usize = 64 * 1024;

/// The most bytes that a refill keeps: those, and unread ones a little over the longest row.
const TAIL: usize = HOLD + 9 * PAGE;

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
    /// How many bytes of the stream lie before `end`.
    received: u64,
    /// The first byte that `storage` still has.
    oldest: Mark,
    /// Refills keep the bytes from here on, while they are at most [`HOLD`].
    pub(crate) held: Option<Mark>,
    /// A terminal can be read again after its end, and must not be.
    ended: bool,
}

/// A place in the stream: how many bytes lie before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Mark(u64);

impl<R: Read> Buffer<R> {
    pub(crate) fn new(source: R) -> Self {
        let storage = vec![0; TAIL + PAGE + CHUNK + SLACK];
        let landing = TAIL + storage.as_ptr().addr().wrapping_neg() % PAGE;
        Self {
            source,
            storage,
            landing,
            start: landing,
            end: landing,
            received: 0,
            oldest: Mark(0),
            held: None,
            ended: false,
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

    /// Reads once, keeping the unread bytes and the held ones. False at the end.
    #[cold]
    pub(crate) fn refill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let held = self.held.and_then(|mark| self.since(mark)).map_or(0, <[u8]>::len);
        let (unread, kept) = (self.unread().len(), self.unread().len() + held);
        debug_assert!(kept <= TAIL);
        self.storage.copy_within(self.end - kept..self.end, self.landing - kept);
        (self.start, self.end) = (self.landing - unread, self.landing);
        self.oldest = Mark(self.received - kept as u64);
        let count = read_some(&mut self.source, &mut self.storage[self.landing..][..CHUNK])?;
        self.end += count;
        self.received += count as u64;
        self.ended = count == 0;
        Ok(!self.ended)
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.received - self.unread().len() as u64)
    }

    /// The bytes consumed since `mark`, if they are still here and at most [`HOLD`]. For a held
    /// mark, that does not depend on how the stream was cut into reads.
    pub(crate) fn since(&self, mark: Mark) -> Option<&[u8]> {
        let count = self.mark().0 - mark.0;
        let is_here = mark >= self.oldest && count <= HOLD as u64;
        is_here.then(|| &self.storage[self.start - count as usize..self.start])
    }

    /// Makes the bytes since `mark` unread again, if they are still here.
    pub(crate) fn rewind(&mut self, mark: Mark) -> bool {
        self.since(mark).map(<[u8]>::len).map(|count| self.start -= count).is_some()
    }
}

/// One read, tried again if a signal cuts it off.
fn read_some(source: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
