//! Detects the format of a file of game records from its first bytes, and explains how to convert
//! unsupported formats.

use std::io::Read;
use std::iter::repeat_n;

use super::psq;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// The maximum number of bytes that are examined to recognise a Yixin `.sav` or Piskvork `.rec`
/// file. These unsupported formats have no fixed first bytes.
const LOOKAHEAD: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Pgn,
    Json,
    Psq,
    Sgf,
}

/// Detects the record format from the first characters at the cursor. Fails with conversion advice
/// if the format is recognised but unsupported.
pub(super) fn detect<R: Read>(cursor: &mut Cursor<R>) -> Result<Form> {
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_blanks()?;
    let start = ahead.offset;
    let mut first_bytes = Vec::new();
    // This loop collects up to three characters that identify the file's format. It reads more than
    // one only if the first is an opening bracket. Otherwise it could block on a pipe after a short
    // line of moves, and delay that game's verdict.
    while let Some(byte) = ahead.byte()?.filter(|_| first_bytes.len() < 3) {
        first_bytes.push(byte);
        ahead.offset += 1;
        if !matches!(first_bytes[..], [b'(' | b'[' | b'{'] | [b'[', b'[' | b'A'..=b'Z']) {
            break;
        }
        ahead.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let mut starts_with = |text: &[u8]| -> Result<bool> {
        for (offset, &byte) in (start..).zip(text) {
            if cursor.byte_at(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let (name, remedy) = match first_bytes[..] {
        [b'(', b';'] => return Ok(Form::Sgf),
        [b'[', b'A'..=b'Z', next] if !next.is_ascii_digit() => return Ok(Form::Pgn),
        [b'[', b'[', b'"' | b'['] => {
            ("a JSON list of games", "give each game's list, as `jq -c '.[]'` does")
        }
        [b'[', ..] => return Ok(Form::Json),
        [b'{', b'['] => (
            "a CCGC record",
            "take its moves out with `grep -ao '([A-Za-z],[0-9]*' FILE | tr -d '(,' | inarow replay`",
        ),
        [b'{', ..] => ("a JSON object", "give its list of moves, as `jq -c .moves` does"),
        [b'<'] => {
            ("XML, such as RenjuNet's database,", "give the text of each `<move>`, with --lines")
        }
        _ if starts_with(b"\xFFRenLib")? => ("a RenLib library", "save the game as SGF"),
        _ if starts_with(b"PK\x03\x04")? => ("a zip archive", "unpack it first"),
        _ if starts_with(b"\xFD7zXZ")? || starts_with(b"\x1F\x8B")? => {
            ("a compressed file", "unpack it first, as in `tar -xOf FILE | inarow replay --lines`")
        }
        _ => return Ok(if psq::has_header(cursor)? { Form::Psq } else { Form::Plain }),
    };
    Err(cursor.error(format_args!("{name} is not read: {remedy}")))
}

/// Fails with advice on converting the file if the input is a Yixin `.sav` or Piskvork `.rec` file.
/// A `.sav` file starts with lines that each hold one number, as a Connect Four game may. So the
/// check for `.sav` is skipped if `may_be_columns` says that moves may be column numbers.
pub(super) fn refuse_unsupported_text<R: Read>(
    cursor: &mut Cursor<R>,
    may_be_columns: bool,
) -> Result<()> {
    let mut ahead = Lookahead::new(cursor);
    let mut line_ends = 0;
    // The first four lines are enough to recognise a `.sav` or `.rec` file. The loop stops after
    // eight CR or LF bytes, which covers four lines that end in CRLF.
    while let Some(byte) = ahead.byte()?.filter(|_| line_ends < 8 && ahead.offset < LOOKAHEAD) {
        line_ends += usize::from(b"\r\n".contains(&byte));
        ahead.offset += 1;
    }
    let text = as_text(ahead.passed()).into_owned();
    let lines = Vec::from_iter(text.split(['\r', '\n']).map(str::trim).filter(|it| !it.is_empty()));
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_name =
        |line: &str| line.contains(char::is_alphabetic) && !line.contains([',', ';', '\t']);
    let has_numbers =
        |line: &str, blank: char, count| line.split(blank).map(is_number).eq(repeat_n(true, count));
    let cause = match lines[..] {
        [rows, cols, count, first, ..]
            if !may_be_columns
                && [rows, cols, count].into_iter().all(is_number)
                && has_numbers(first, ' ', 2) =>
        {
            format!(
                "Yixin's .sav is not read: leave out its first three lines, with \
                 `tail -n +4 FILE | inarow replay --size {rows}x{cols} --from-zero`"
            )
        }
        [first, second, third, ..]
            if is_name(first) && is_name(second) && has_numbers(third, ',', 3) =>
        {
            "Piskvork's .rec is not read: give its moves a heading, with \
             `(echo x,y,time; grep -a , FILE) | inarow replay --size 20 --from-zero`"
                .to_owned()
        }
        _ => return Ok(()),
    };
    Err(cursor.error(cause))
}
