//! Recognises a game record that was given where a board was expected, in order to suggest
//! `inarow replay`.

use std::io::Read;

use crate::read::advice::{USE_REPLAY, is_notation};
use crate::read::marks::Legend;
use crate::read::pasted::syntax::visible_line;
use crate::text::alphabet::is_delimiter;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;
use crate::text::lookahead::Lookahead;

/// The prefixes that identify Gomocup, SGF, PGN and RenjuNet files.
const SIGNATURES: [&str; 6] = ["Piskvorky", "(;", "[Event ", "<?xml", "<database", "<game "];

/// Returns an error that suggests `inarow replay` if the first line looks like a game record. The
/// caller reports the error only if no board can be read. Consumes no input.
pub(in crate::read) fn error_if_game_record<R: Read>(
    cursor: &mut Cursor<R>,
    legend: &Legend,
) -> Result<Option<ReadError>> {
    let ahead = &mut Lookahead::new(cursor);
    ahead.skip_while(|byte| byte.is_ascii_whitespace())?;
    while ahead.byte()? == Some(b'#') {
        ahead.skip_to_line_end()?;
        ahead.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let line = visible_line(ahead, legend)?;
    if !SIGNATURES.iter().any(|start| line.starts_with(start)) && !is_moves(&line) {
        return Ok(None);
    }
    let line_ends = count_line_ends(ahead.passed());
    let cause = format!("expected a board, found {}: {USE_REPLAY}", quote(line.as_bytes()));
    Ok(Some(ReadError::malformed(Place { line: 1 + line_ends, column: 1 }, cause)))
}

/// Counts the line ends in `text`, treating CRLF as one.
fn count_line_ends(text: &[u8]) -> u64 {
    let count = |wanted: &[u8]| text.windows(wanted.len()).filter(|&it| it == wanted).count();
    (count(b"\n") + count(b"\r") - count(b"\r\n")) as u64
}

/// Returns whether `line` is a list of moves such as `h8 i9`, possibly with move numbers. A table's
/// column names, such as `c1,c2,c3`, look like moves. So the result is false if the line has a
/// comma, semicolon or tab, and holds three or more such words in sorted order.
fn is_moves(line: &str) -> bool {
    let words = line.split(|it: char| " \t,;/[]\"'".contains(it)).filter(|word| !word.is_empty());
    let moves =
        words.filter(|word| !word.trim_end_matches('.').bytes().all(|it| it.is_ascii_digit()));
    let is_in_order =
        moves.clone().is_sorted() || moves.clone().is_sorted_by_key(|word| word.get(1..));
    moves.clone().next().is_some()
        && moves.clone().all(|word| is_notation(word.as_bytes()))
        && !(is_in_order && moves.count() > 2 && line.bytes().any(is_delimiter))
}
