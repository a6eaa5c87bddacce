//! Records the first bytes of a program's output, to detect a byte order mark. Some judges reject a
//! byte order mark, but decoding removes it before the checker sees the text.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;

use arrayvec::ArrayVec;
use encoding_rs::Encoding;

/// A shared copy of the first three bytes of a stream, enough for a UTF-8 or UTF-16 byte order
/// mark.
#[derive(Clone, Default)]
pub(super) struct FirstBytes(Rc<RefCell<ArrayVec<u8, 3>>>);

/// A reader that passes `source` through unchanged and copies its first bytes to a [`FirstBytes`].
pub(super) struct Recorder<R> {
    source: R,
    first_bytes: FirstBytes,
}

impl FirstBytes {
    /// Wraps `source` in a reader that stores the first bytes it reads in `self`.
    pub(super) fn record<R>(&self, source: R) -> Recorder<R> {
        Recorder { source, first_bytes: self.clone() }
    }

    /// Returns the encoding indicated by the stream's byte order mark, or `None` if there is no
    /// mark.
    pub(super) fn bom_encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_bom(&self.0.borrow()).map(|(encoding, _)| encoding)
    }
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(into)?;
        let mut kept = self.first_bytes.0.borrow_mut();
        let room = kept.remaining_capacity();
        kept.extend(into[..count].iter().copied().take(room));
        Ok(count)
    }
}
