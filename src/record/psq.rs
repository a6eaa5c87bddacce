//! Parses Gomocup's `.psq` format: a header, one `x,y,milliseconds` line for each move, and then
//! lines about the engines and the result.

use std::io::Read;

use super::entry::{Entry, MoveStyle};
use super::metadata::Metadata;
use super::rows::row::{Ending, Row};
use super::rows::{Rows, missing_move_error};
use super::rule_names;
use crate::grid::geometry::Size;
use crate::read::judge::header::read_size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::Result;
use crate::text::escape::quote;
use crate::text::lookahead::Lookahead;

const KEYWORD: &[u8] = b"Piskvorky";

/// The remaining moves of a `.psq` game, each as `[x, y, line number]`. All moves are parsed before
/// any is played, because the file names the rule after the moves.
pub(super) struct Psq(std::vec::IntoIter<[u64; 3]>);

impl Psq {
    /// Reads a whole game, and stores its size and rule in `metadata`.
    pub(super) fn read<R: Read>(rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<Self> {
        let size = read_header(&mut rows.cursor)?;
        metadata.options.sides = Some(size.into());
        rows.empty_row = None;
        let mut moves = Vec::new();
        let mut is_timed = false;
        while next_row(rows)? {
            let row = &mut rows.row;
            if !(resembles_move(row) || is_damaged_move(row)) {
                read_ending(rows, metadata)?;
                break;
            }
            rows.empty_row.map_or(Ok(()), |place| Err(missing_move_error(place)))?;
            let [x, y] = read_move(row, &mut is_timed)?;
            // A game with more moves than the board has cells must contain an illegal move, and
            // replaying stops at that move. So there is no need to store more than one move beyond
            // the number of cells.
            if moves.len() <= size.cells() {
                moves.try_reserve(1).map_err(|_| row.error("out of memory: too many moves"))?;
                moves.push([x, y, row.start.line]);
            }
        }
        Ok(Self(moves.into_iter()))
    }

    pub(super) fn next_move(&mut self) -> Option<Entry> {
        self.0.next().map(|[x, y, line]| Entry::on_flat_board(y, x, line, MoveStyle::XAndY))
    }
}

/// Returns whether the next word is `Piskvorky`, in any letter case, which starts a `.psq` game.
pub(super) fn has_header<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_blanks()?;
    Ok(ahead.skip_in_any_case(KEYWORD)? && ahead.peek()?.ends_word())
}

/// Reads the next line of the current game into `rows.row`. Returns false at the end of the input
/// or at the next game's header.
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
    // A `.psq` header gives the width before the height, so the parsed size is transposed.
    let size = read_size(cursor)?.transposed();
    // After the board size, a `.psq` header may have two more fields: the players' levels, and who
    // started. Anything after those is rejected, because it may be the first move, joined to the
    // header by a lost line break.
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

/// Reads a line `x,y,milliseconds`, and returns its x and y. The time may be left out, but once one
/// move has had a time, `is_timed` is set and all later moves need one. Otherwise a line such as
/// `2,14,350` that was cut off at `2,1` would be read as a different move.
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

/// Reads the lines that follow a game's moves, starting with the current line. The last may look
/// like `2,Standard1`, which gives the winning program's number and the tournament's name. If that
/// name contains a rule, such as `Standard`, the rule is stored in `metadata` unless the user chose
/// one.
fn read_ending<R: Read>(rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<()> {
    let end = rows.row.start.line;
    let first_word = quote(rows.row.rest_of_word());
    let mut rule = None;
    loop {
        let row = &rows.row;
        row.check_comment()?;
        // This loop reads the lines after a game's last move. If one of them looks like a move, the
        // moves had not ended, and the line that seemed to end them is really a damaged move.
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

/// Returns whether the line looks like a move, because at least two of its fields, or its first two
/// words, are integers. An engine name such as `Engine 5 64` does not qualify.
fn resembles_move(row: &Row) -> bool {
    let first_words = row.words.iter().take(2).map(|word| row.text(word));
    fields(row).filter_map(integer).count() >= 2 || first_words.filter_map(integer).count() == 2
}

/// Returns whether a line that follows a move, but does not look like a move itself, is a truncated
/// or damaged move.
///
/// Such a line is damaged if it contains a number, unless it can be the game's result. A result is
/// 0, a negative number, the winner's number 1 or 2 followed by a line break, or a winner's number
/// with a tournament name, as in `2,Standard1`.
fn is_damaged_move(row: &Row) -> bool {
    let is_whole_line = row.ending != Ending::EndOfInput && row.field_count == 1;
    match fields(row).find_map(integer) {
        // LibreOffice writes cell errors as `Err:502`, without the `#` that other spreadsheets use.
        None => row.rest_of_word().starts_with(b"Err:"),
        Some(_) if fields(row).count() > 1 => tournament(row).is_none(),
        Some(slot) if is_whole_line => slot > 2,
        Some(number) => number > 0,
    }
}

/// Returns the tournament name from a result line such as `2,Standard1`.
fn tournament(row: &Row) -> Option<&[u8]> {
    let mut fields = fields(row);
    let is_slot = matches!(fields.next()?, b"-1" | b"0" | b"1" | b"2");
    fields
        .next()
        .filter(|name| is_slot && name.len() > 2 && as_text(name).contains(char::is_alphabetic))
}
