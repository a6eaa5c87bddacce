//! Decodes input to UTF-8, and removes a byte order mark.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A reader that yields its source's text as UTF-8, without a byte order mark.
pub(crate) type Decoded<R> = DecodeReaderBytes<ShortFirstLineGuard<R>, Vec<u8>>;

/// Wraps `source` in a reader that removes a byte order mark, and converts UTF-16 to UTF-8 if that
/// mark indicates UTF-16. Other input is passed through without validation, so that ordinary board
/// files are not copied.
pub(crate) fn decode<R: Read>(source: R) -> Decoded<R> {
    let source = ShortFirstLineGuard { source, bytes_awaited: 3, is_empty_read_due: false };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Converts decoded bytes to a string, and replaces invalid UTF-8 with U+FFFD.
#[inline]
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

/// A wrapper that keeps the decoder from blocking after a very short first line, such as `0` typed
/// at a terminal.
///
/// The decoder reads until it has three bytes to compare with a byte order mark, or until a read
/// returns 0 bytes. So after a shorter line, this wrapper makes one read return 0 bytes.
pub(crate) struct ShortFirstLineGuard<R> {
    source: R,
    /// How many more bytes the decoder needs before it can check for a byte order mark.
    bytes_awaited: usize,
    /// Whether the next read must return 0 bytes without reading from the source.
    is_empty_read_due: bool,
}

impl<R: Read> Read for ShortFirstLineGuard<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_empty_read_due) {
            self.bytes_awaited = 0;
            return Ok(0);
        }
        let count = self.source.read(into)?;
        self.bytes_awaited = self.bytes_awaited.saturating_sub(count);
        // If the input so far is too short for a byte order mark and ends a line, the next read
        // will return 0 bytes without blocking. The end of the input counts as a line end too,
        // because a terminal would wait for more input if it were read again.
        let ends_line = matches!(into[..count], [] | [.., b'\n' | b'\r' | b'/']);
        self.is_empty_read_due = self.bytes_awaited > 0 && ends_line;
        Ok(count)
    }
}
