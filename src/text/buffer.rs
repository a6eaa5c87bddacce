//! A fixed-size input buffer that supports lookahead and SIMD loads past the end of its data.

use std::io::{self, Read};

const PAGE_SIZE: usize = 4096;

/// The number of bytes that each read asks the source for.
const READ_SIZE: usize = 128 * 1024;

/// The most bytes that a reader may look ahead without consuming them.
pub(crate) const MAX_LOOKAHEAD: usize = 64 * 1024;

/// The most unread bytes that the buffer can keep when it reads more input.
const MAX_CARRIED_OVER: usize = MAX_LOOKAHEAD + PAGE_SIZE;

/// The number of padding bytes after the unread bytes. A SIMD load may extend that far past the end
/// of the data.
pub(crate) const PADDING: usize = 256;

pub(crate) struct Buffer<R> {
    source: R,
    storage: Vec<u8>,
    /// The index in `storage` to which every read writes. Its address is page-aligned, because on
    /// some CPUs the kernel copies several times slower to an address just past the start of a
    /// page. A refill moves the unread bytes to just before this index.
    read_start: usize,
    /// The unread bytes are `storage[start..end]`.
    start: usize,
    end: usize,
    /// The total number of bytes read from the source so far.
    bytes_read: u64,
    /// The stream offset of the oldest byte that is still in `storage`.
    oldest_offset: Offset,
    /// Whether the source has reported the end of its input. It is not read again after that,
    /// because a terminal would wait for more input.
    has_ended: bool,
}

/// A position in the input stream, given as the number of bytes before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Offset(u64);

impl<R: Read> Buffer<R> {
    pub(crate) fn new(source: R) -> Self {
        let storage = vec![0; MAX_CARRIED_OVER + PAGE_SIZE + READ_SIZE + PADDING];
        let read_start = MAX_CARRIED_OVER + storage.as_ptr().addr().wrapping_neg() % PAGE_SIZE;
        Self {
            source,
            storage,
            read_start,
            start: read_start,
            end: read_start,
            bytes_read: 0,
            oldest_offset: Offset(0),
            has_ended: false,
        }
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.storage[self.start..self.end]
    }

    /// Returns the unread bytes, followed by [`PADDING`] bytes of arbitrary padding.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.storage[self.start..self.end + PADDING]
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        debug_assert!(count <= self.unread().len());
        self.start += count;
    }

    /// Reads from the source once, and appends the result to the unread bytes. Returns false at the
    /// end of the stream.
    #[cold]
    pub(crate) fn refill(&mut self) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let unread = self.unread().len();
        debug_assert!(unread <= MAX_CARRIED_OVER);
        self.oldest_offset = self.offset();
        self.storage.copy_within(self.start..self.end, self.read_start - unread);
        (self.start, self.end) = (self.read_start - unread, self.read_start);
        let count = read_once(&mut self.source, &mut self.storage[self.read_start..][..READ_SIZE])?;
        self.end += count;
        self.bytes_read += count as u64;
        self.has_ended = count == 0;
        Ok(!self.has_ended)
    }

    /// Returns the stream offset of the first unread byte.
    #[inline]
    pub(crate) fn offset(&self) -> Offset {
        Offset(self.bytes_read - self.unread().len() as u64)
    }

    /// Returns the bytes consumed since `offset`, or `None` if a refill has discarded some of them.
    pub(crate) fn consumed_since(&self, offset: Offset) -> Option<&[u8]> {
        let count = (self.offset().0 - offset.0) as usize;
        (offset >= self.oldest_offset).then(|| &self.storage[self.start - count..self.start])
    }
}

/// Reads from `source` once, and retries if a signal interrupts the read.
fn read_once(source: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
