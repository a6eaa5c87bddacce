//! The strict grammar: is a file exactly in a judge's format?

use std::io::Read;

use super::dialect::Dialect;
use crate::text::cursor::Cursor;
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;
use crate::text::plural::plural;

/// Where a case starts, and its `n m` if the dialect has them.
pub struct Header {
    /// From 1.
    pub line: u64,
    /// The side and the win length.
    pub numbers: Option<[u64; 2]>,
}

/// Checks `source` byte for byte, in constant memory, and shows each case's header to `seen`.
///
/// # Errors
///
/// The first fault, or the source's own failure.
pub fn validate(source: impl Read, dialect: Dialect, mut seen: impl FnMut(Header)) -> Result<()> {
    let mut file = Strict(Cursor::new(source));
    let mut cases = 1;
    if dialect.is_counted() {
        cases = file.number("the case count", u64::MAX)?;
        file.line_feed()?;
    }
    for case in 1..=cases {
        let in_case = |fault: ReadError| fault.within(format_args!("case {case}"));
        let (line, numbers, [rows, cols]);
        if let Dialect::Boards(size) = dialect {
            if case > 1 {
                file.byte(b'\n', "an empty line between boards").map_err(in_case)?;
            }
            (line, numbers, [rows, cols]) = (file.0.place().line, None, [size.rows(), size.cols()]);
        } else {
            line = file.0.place().line;
            let [n, m] = file.header(dialect).map_err(in_case)?;
            (numbers, [rows, cols]) = (Some([n, m]), [n as usize; 2]);
        }
        seen(Header { line, numbers });
        for row in 1..=rows {
            file.row(cols).map_err(|fault| fault.within(format_args!("case {case}, row {row}")))?;
        }
    }
    file.end()
}

struct Strict<R>(Cursor<R>);

impl<R: Read> Strict<R> {
    /// `n m`, with `1 ≤ m ≤ n ≤ limit`.
    fn header(&mut self, dialect: Dialect) -> Result<[u64; 2]> {
        let n = self.number("the side n", dialect.max_side() as u64)?;
        self.byte(b' ', "one space")?;
        let m = self.number("the win length m", n)?;
        self.line_feed()?;
        Ok([n, m])
    }

    /// Exactly `n` of `X`, `O` and `.`, on a line of their own.
    fn row(&mut self, n: usize) -> Result<()> {
        let cells =
            self.0.skip_while(n, |byte| (byte == b'X') | (byte == b'O') | (byte == b'.'))?;
        if cells < n {
            return Err(self.expected(&format!("`X`, `O` or `.` as cell {} of {n}", cells + 1))?);
        }
        if !self.0.sees(b"\n")? {
            return Err(self.expected(&format!("a line feed after {}", plural(n, "cell")))?);
        }
        self.line_feed()
    }

    /// A number from 1 to `max`, with no sign and no leading zero.
    fn number(&mut self, name: &str, max: u64) -> Result<u64> {
        let place = self.0.place();
        let Some(first @ b'0'..=b'9') = self.0.byte_at(0)? else {
            return Err(self.expected(name)?);
        };
        if first == b'0' && self.0.byte_at(1)?.is_some_and(|next| next.is_ascii_digit()) {
            return Err(self.0.error(format_args!("{name} has a leading zero")));
        }
        match self.0.number()? {
            0 => {
                Err(ReadError::malformed(place, format_args!("{name} must be at least 1, found 0")))
            }
            found if found > max => Err(ReadError::malformed(
                place,
                format_args!("{name} must be from 1 to {max}, found {found}"),
            )),
            found => Ok(found),
        }
    }

    fn line_feed(&mut self) -> Result<()> {
        self.byte(b'\n', "a line feed")
    }

    fn byte(&mut self, byte: u8, name: &str) -> Result<()> {
        if !self.0.sees(&[byte])? {
            return Err(self.expected(name)?);
        }
        self.0.advance(1);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        match self.0.byte_at(0)? {
            None => Ok(()),
            Some(_) => Err(self.expected("the end of the file after the last case")?),
        }
    }

    /// Names the very character found, as most of those at fault here cannot be seen.
    fn expected(&mut self, what: &str) -> Result<ReadError> {
        let found = match self.0.byte_at(0)? {
            None => "the end of the file".to_owned(),
            Some(b'\n') => "a line feed".to_owned(),
            Some(b'\r') => "a carriage return (lines must end in LF alone)".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(b'\t') => "a tab".to_owned(),
            Some(_) if self.0.sees("\u{FEFF}".as_bytes())? => "a byte order mark".to_owned(),
            Some(_) if self.0.sees(b"\xFF\xFE")? || self.0.sees(b"\xFE\xFF")? => {
                "a UTF-16 byte order mark".to_owned()
            }
            Some(_) if self.0.sees("\u{A0}".as_bytes())? => "a no-break space".to_owned(),
            Some(byte) if byte.is_ascii() => quote(&[byte]),
            Some(_) => self.0.describe()?,
        };
        Ok(self.0.error(format_args!("expected {what}, found {found}")))
    }
}
