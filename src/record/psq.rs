//! Gomocup's `.psq`: a header, `x,y,milliseconds` lines, then lines about engines and results.

use std::io::Read;

use super::entry::{Entry, Spelling};
use super::metadata::Metadata;
use super::rows::row::{Ending, Row};
use super::rows::{Rows, lost_move};
use super::rule_names;
use crate::grid::geometry::Size;
use crate::read::judge::header::read_size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::Result;
use crate::text::escape::quote;
use crate::text::lookahead::Lookahead;

const KEYWORD: &[u8] = b"Piskvorky";

/// Each move's x, y and line. They are all read first, since the rule comes after them.
pub(super) struct Psq(std::vec::IntoIter<[u64; 3]>);

impl Psq {
    /// Reads a whole game.
    pub(super) fn read<R: Read>(rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<Self> {
        let size = read_header(&mut rows.cursor)?;
        metadata.options.sides = Some(size.into());
        rows.empty_row = None;
        let (mut moves, mut is_timed) = (Vec::new(), false);
        while next_row(rows)? {
            let row = &mut rows.row;
            if !(resembles_move(row) || is_scrap_of_move(row)) {
                read_ending(rows, metadata)?;
                break;
            }
            rows.empty_row.map_or(Ok(()), |place| Err(lost_move(place)))?;
            let [x, y] = read_move(row, &mut is_timed)?;
            // One move more than the board holds is illegal under any rule, so none after it matters.
            if moves.len() <= size.cells() {
                moves.try_reserve(1).map_err(|_| row.error("out of memory: too many moves"))?;
                moves.push([x, y, row.start.line]);
            }
        }
        Ok(Self(moves.into_iter()))
    }

    pub(super) fn next_move(&mut self) -> Option<Entry> {
        self.0.next().map(|[x, y, line]| Entry::flat(y, x, line, Spelling::XAndY))
    }
}

/// Whether the next word is the one that starts a game.
pub(super) fn has_header<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_blanks()?;
    for letter in KEYWORD {
        if !ahead.byte()?.is_some_and(|byte| byte.eq_ignore_ascii_case(letter)) {
            return Ok(false);
        }
        ahead.offset += 1;
    }
    Ok(ahead.peek()?.ends_word())
}

/// Reads the next row of this game, and says whether there is one.
fn next_row<R: Read>(rows: &mut Rows<R>) -> Result<bool> {
    let has_row = rows.find_text()? && !has_header(&mut rows.cursor)?;
    if has_row {
        rows.read()?;
    }
    Ok(has_row)
}

fn read_header<R: Read>(cursor: &mut Cursor<R>) -> Result<Size> {
    if !has_header(cursor)? {
        return Err(cursor.expected("`Piskvorky`, to start another game"));
    }
    cursor.advance(KEYWORD.len());
    if cursor.skip_blanks()? != Symbol::Digit {
        return Err(cursor.expected("the size, as in `20x20`"));
    }
    // The width comes first.
    let size = read_size(cursor)?.transposed();
    // Then come the two players' levels, and which of them started. More would be moves that lost
    // their line ends.
    for _ in 0..2 {
        cursor.skip_blanks()?;
        cursor.skip_while(usize::MAX, |byte| byte.is_ascii_digit() || b":-".contains(&byte))?;
    }
    match cursor.skip_blanks()? {
        Symbol::Comment => cursor.skip_comment().map(|()| size),
        next if next.ends_line() => Ok(size),
        _ => Err(cursor.expected("the end of the header, as in `Piskvorky 20x20, 7:7, 0`")),
    }
}

/// Reads x and y. Once a move `is_timed`, `2,1` is only what is left of one such as `2,14,350`.
fn read_move(row: &mut Row, is_timed: &mut bool) -> Result<[u64; 2]> {
    let point = [row.number("a move as `x,y,milliseconds`")?, row.number("the move's y")?];
    *is_timed |= !row.is_at_end();
    if *is_timed {
        row.number("the move's milliseconds")?;
    }
    match row.is_at_end() {
        true => Ok(point),
        false => Err(row.expected("the end of the line after `x,y,milliseconds`")),
    }
}

/// Reads the lines after the moves, from the current one on. The last may be the winner's slot, not
/// colour, and the name of the tournament, as in `2,Standard1`.
fn read_ending<R: Read>(rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<()> {
    let (end, first_word, mut rule) = (rows.row.start.line, quote(rows.row.rest()), None);
    loop {
        let row = &rows.row;
        row.check_comment()?;
        // A damaged move must not pass for the end of the game.
        if resembles_move(row) {
            return Err(row.error(format_args!(
                "the moves go on, but line {end} is no move: it starts with {first_word}"
            )));
        }
        if let Some(name) = tournament(row) {
            let name = as_text(name).to_lowercase();
            rule = name.split(|it: char| !it.is_alphabetic()).find_map(rule_names::by_name);
        }
        if !next_row(rows)? {
            metadata.options.rule = metadata.options.rule.or(rule);
            return Ok(());
        }
    }
}

fn fields(row: &Row) -> impl Iterator<Item = &[u8]> {
    row.filled_fields().map(|words| row.text_of(words))
}

fn integer(text: &[u8]) -> Option<i64> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Whether two of the row's fields are numbers, or its first two words. `Engine 5 64` is no move.
fn resembles_move(row: &Row) -> bool {
    let first_words = row.words.iter().take(2).map(|word| row.text(word));
    fields(row).filter_map(integer).count() >= 2 || first_words.filter_map(integer).count() == 2
}

/// Right after the moves, one number is a move that was cut off or damaged, unless it can be a result:
/// `-1`, a slot on a whole line, or a slot and a tournament.
fn is_scrap_of_move(row: &Row) -> bool {
    let is_whole_line = row.ending != Ending::EndOfInput && row.field_count == 1;
    match fields(row).find_map(integer) {
        // LibreOffice's errors have no `#`.
        None => row.rest().starts_with(b"Err:"),
        Some(_) if fields(row).count() > 1 => tournament(row).is_none(),
        Some(slot) if is_whole_line => slot > 2,
        Some(number) => number > 0,
    }
}

/// The name in a row such as `2,Standard1`.
fn tournament(row: &Row) -> Option<&[u8]> {
    let mut fields = fields(row);
    let is_slot = matches!(fields.next()?, b"-1" | b"0" | b"1" | b"2");
    fields
        .next()
        .filter(|name| is_slot && name.len() > 2 && as_text(name).contains(char::is_alphabetic))
}
