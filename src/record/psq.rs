//! Gomocup's `.psq`: a header, `x,y,milliseconds` lines, then lines about engines and results.

use std::io::Read;

use super::tokens::{Entry, Spelling, number, skip_space};
use crate::grid::geometry::Size;
use crate::read::header::read_size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

const KEYWORD: &[u8] = b"Piskvorky";

/// Reads the header's line, if one comes next.
pub(super) fn read_header<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Size>> {
    if !cursor.word()?.eq_ignore_ascii_case(KEYWORD) {
        return Ok(None);
    }
    cursor.advance(KEYWORD.len());
    if cursor.skip_blanks()? != Symbol::Digit {
        return Err(cursor.expected("the size, as in `20x20`"));
    }
    // The width comes first.
    let size = read_size(cursor)?.transposed();
    // Then come the place of the cursor and a flag. More would be moves that lost their line ends.
    for _ in 0..2 {
        cursor.skip_blanks()?;
        cursor.skip_while(usize::MAX, |byte| byte.is_ascii_digit() || b":-".contains(&byte))?;
    }
    if !cursor.skip_blanks()?.ends_line() {
        return Err(cursor.expected("the end of the header, as in `Piskvorky 20x20, 7:7, 0`"));
    }
    Ok(Some(size))
}

pub(super) fn next_move<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Entry>> {
    if skip_space(cursor)? != Symbol::End && resembles_move(cursor)? {
        let line = cursor.place().line;
        let (x, y) =
            (number(cursor, "a move as `x,y,milliseconds`")?, number(cursor, "the move's y")?);
        number(cursor, "the move's milliseconds")?;
        if !cursor.skip_blanks()?.ends_line() {
            return Err(cursor.expected("the end of the line after `x,y,milliseconds`"));
        }
        return Ok(Some(Entry::flat(y, x, line, Spelling::XAndY)));
    }

    // A damaged move must not pass for the end of the game.
    let (end, first_word) = (cursor.place(), cursor.describe()?);
    while skip_space(cursor)? != Symbol::End {
        if resembles_move(cursor)? {
            let line = end.line;
            return Err(cursor.error(format_args!(
                "the moves go on, but line {line} is no move: it starts with {first_word}"
            )));
        }
        cursor.skip_to_line_end()?;
    }
    Ok(None)
}

/// Whether this line is a move, perhaps a damaged one: two of its fields are numbers, or it is cut
/// off after its first. Engines and results, such as `Engine 5 64`, `-1` and `2,Freestyle15`, are
/// not.
fn resembles_move<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    const LOOKAHEAD: usize = 256;
    let mut line = Vec::new();
    while line.len() < LOOKAHEAD && !cursor.symbol_at(line.len())?.0.ends_line() {
        line.extend(cursor.byte_at(line.len())?);
    }
    let line = String::from_utf8_lossy(&line);
    let numbers = |separators: &[char]| -> Vec<Option<i64>> {
        let fields = line.split(separators).map(|field| field.trim().trim_matches('"'));
        fields.filter(|field| !field.is_empty()).map(|field| field.parse().ok()).collect()
    };
    let (fields, words) = (numbers(&[',', ';', '\t']), numbers(&[',', ';', '\t', ' ', '\u{A0}']));
    Ok(fields.iter().flatten().count() >= 2
        || matches!(words[..], [Some(_), Some(_), ..])
        || (matches!(words[..], [Some(3..)]) && line.contains(',')))
}
