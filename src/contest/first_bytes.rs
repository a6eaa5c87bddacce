//! Keeps the first bytes of an output. Decoding drops a byte order mark, which some judges reject.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;

use arrayvec::ArrayVec;
use encoding_rs::Encoding;

/// As many bytes of a stream as the longest byte order mark has.
#[derive(Clone, Default)]
pub(super) struct FirstBytes(Rc<RefCell<ArrayVec<u8, 3>>>);

/// A stream that fills in its [`FirstBytes`] as it is read.
pub(super) struct Recorder<R> {
    source: R,
    first_bytes: FirstBytes,
}

impl FirstBytes {
    pub(super) fn record<R>(&self, source: R) -> Recorder<R> {
        Recorder { source, first_bytes: self.clone() }
    }

    /// The encoding that the stream's byte order mark names, if it has one.
    pub(super) fn marked_encoding(&self) -> Option<&'static Encoding> {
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
