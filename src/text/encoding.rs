//! Turns a file as it was saved into UTF-8 without a byte order mark.

use std::io::{self, Read};

use super::buffer::read_some;

/// Passes UTF-8 through untouched, and converts UTF-16. It never reads more than it must to return
/// something. Its callers read into 128 KiB, which anything that it has read ahead fits.
pub(crate) struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    has_mark: bool,
    /// UTF-16 that has been read and not converted.
    pending: Vec<u8>,
    ended: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xEF\xBB\xBF", Encoding::Utf8),
    (b"\xFF\xFE", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xFE\xFF", Encoding::Utf16(u16::from_be_bytes)),
];

impl<R: Read> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, encoding: None, has_mark: false, pending: Vec::new(), ended: false }
    }

    /// The encoding that a byte order mark has named.
    #[cfg(feature = "internals")]
    pub(crate) fn marked(&self) -> Option<Encoding> {
        self.encoding.filter(|_| self.has_mark)
    }

    fn read_source(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = if self.ended { 0 } else { read_some(&mut self.source, into)? };
        self.ended = count == 0;
        Ok(count)
    }

    /// The first read, which finds the encoding.
    fn read_start(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut count = 0;
        let undecided = |start: &[u8]| {
            MARKS.iter().any(|(mark, _)| start.len() < mark.len() && mark.starts_with(start))
        };
        while undecided(&into[..count]) && !self.ended {
            // Half, since two bytes of UTF-16 can become three.
            let half = into.len() / 2;
            count += self.read_source(&mut into[count..half])?;
        }
        let Some(&(mark, encoding)) =
            MARKS.iter().find(|(mark, _)| into[..count].starts_with(mark))
        else {
            self.encoding = Some(Encoding::Utf8);
            return Ok(count);
        };
        (self.encoding, self.has_mark) = (Some(encoding), true);
        match encoding {
            Encoding::Utf8 if count > mark.len() => {
                into.copy_within(mark.len()..count, 0);
                return Ok(count - mark.len());
            }
            Encoding::Utf8 => {}
            Encoding::Utf16(_) => self.pending.extend(&into[mark.len()..count]),
        }
        self.read(into)
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, into: &mut [u8]) -> io::Result<usize> {
        loop {
            let written = self.convert(unit, into);
            if written > 0 || self.ended {
                return Ok(written);
            }
            let half = into.len() / 2;
            let count = self.read_source(&mut into[..half])?;
            self.pending.extend(&into[..count]);
        }
    }

    /// Converts the whole characters that are pending. Broken ones become U+FFFD.
    fn convert(&mut self, unit: fn([u8; 2]) -> u16, into: &mut [u8]) -> usize {
        let (mut units, _) = self.pending.as_chunks();
        if let [whole @ .., last] = units
            && (0xD800..0xDC00).contains(&unit(*last))
        {
            units = whole;
        }
        let cut_off = self.ended && units.len() * 2 < self.pending.len();
        let characters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
        let mut written = 0;
        for character in characters.chain(cut_off.then_some(None)) {
            written += character
                .unwrap_or(char::REPLACEMENT_CHARACTER)
                .encode_utf8(&mut into[written..])
                .len();
        }
        let converted = if cut_off { self.pending.len() } else { units.len() * 2 };
        self.pending.drain(..converted);
        written
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.encoding {
            None => self.read_start(into),
            Some(Encoding::Utf8) => self.read_source(into),
            Some(Encoding::Utf16(unit)) => self.read_utf16(unit, into),
        }
    }
}
