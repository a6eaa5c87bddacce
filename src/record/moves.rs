//! Parses one move from a line of text: as numeric coordinates, as a column, or in Gomoku notation.

use std::fmt;

use super::entry::{Entry, Numbers, Syntax};
use super::rows::row::{Row, value_of_digits};
use crate::text::error::{Result, TOO_LARGE};

/// The maximum number of columns for which a game under gravity may be written as one word with a
/// digit for each move, such as `4453`. On a wider board, a column number may have two digits.
const MAX_COLUMNS_IN_WORD: usize = 9;

/// The two ways to write a pass.
pub(super) const PASSES: [&str; 2] = ["--", "pass"];

/// Returns whether `word` starts like a move or a move number, or is a pass.
pub(super) fn starts_like_move(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'_', ..] | [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
        || is_pass(word)
}

/// Returns whether `word` is `pass`, in any letter case, or `--`.
pub(super) fn is_pass(word: &[u8]) -> bool {
    PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass.as_bytes()))
}

/// Reads a move in Gomoku notation, such as `h8`. Returns `None` and consumes nothing if no such
/// move comes next.
pub(super) fn read_gomoku_notation(row: &mut Row, syntax: Syntax) -> Result<Option<Entry>> {
    let [letter, after @ ..] = row.rest_of_word() else { return Ok(None) };
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if syntax.numbers != 2 || !letter.is_ascii_alphabetic() || digits == 0 {
        return Ok(None);
    }
    let height = value_of_digits(&after[..digits]).ok_or_else(|| row.error(TOO_LARGE))?;
    let entry = Entry::from_letter_and_height(*letter, height, row.start.line, syntax);
    row.advance(1 + digits);
    Ok(Some(entry))
}

/// Reads a move written as `row column` or `row,column`. The returned flag is true if only commas
/// separate the coordinates, in which case another move may follow on the same line.
///
/// In morris, a move may have two points: where a stone comes from, and where it goes. `1 1 2 2`,
/// `1,1,2,2` and `1,1-2,2` are each one such move. So is `1,1 2,2` once all stones have been
/// placed, but before that it is two moves that each place a stone.
pub(super) fn read_numbers(row: &mut Row, syntax: Syntax) -> Result<(Entry, bool)> {
    let line = row.start.line;
    let (first, has_commas) = read_point(row, syntax)?;
    let is_joined = row.is_within_word() && row.rest_of_word().starts_with(b"-")
        || row.is_at_comma_joined_number();
    let is_complete = has_commas && !is_joined && !syntax.must_move;
    if syntax.may_move && !is_complete {
        row.skip(b"-");
        if row.is_at_digit() {
            let (second, has_commas) = read_point(row, syntax)?;
            return Ok((
                Entry::from_numbers(Some(first), second, line, syntax),
                is_joined && has_commas,
            ));
        }
    }
    Ok((Entry::from_numbers(None, first, line, syntax), has_commas))
}

/// Reads the coordinates of one point. The returned flag is true if only commas separate them.
fn read_point(row: &mut Row, syntax: Syntax) -> Result<(Numbers, bool)> {
    let mut numbers = Numbers::new();
    let mut has_commas = true;
    for index in 0..syntax.numbers {
        let what = fmt::from_fn(|f| match index {
            0 => write!(f, "a move as `{}`", syntax.words()),
            _ if syntax.numbers == 2 => f.write_str("the column after the row"),
            _ => write!(f, "{} numbers, as in `{}`", syntax.numbers, syntax.words()),
        });
        has_commas &= index == 0 || row.is_at_comma_joined_number();
        numbers.push(syntax.counted_from_one(row.number(what)?));
    }
    Ok((numbers, has_commas))
}

/// Fails unless the line ends after the move that was just read.
pub(super) fn end_row(row: &Row, syntax: Syntax) -> Result<()> {
    match row.is_at_end() {
        true => Ok(()),
        false => Err(row.expected(format_args!("the end of the line after `{}`", syntax.words()))),
    }
}

/// Returns whether the next word is a sequence of moves under gravity with one digit for each move,
/// such as `4453`.
///
/// In a record, only the first word can be such a sequence. Later in the record, `12` is a single
/// column number, which may be off the board.
pub(super) fn is_word_of_columns(row: &Row, syntax: Syntax) -> bool {
    syntax.columns.is_some_and(|columns| columns <= MAX_COLUMNS_IN_WORD)
        && matches!(row.rest_of_word(), [b'0'..=b'9', b'0'..=b'9', ..])
}

/// Consumes the leading digits of the current word, and returns one move under gravity for each
/// digit.
pub(super) fn read_word_of_columns(
    row: &mut Row,
    syntax: Syntax,
) -> impl Iterator<Item = Entry> + use<> {
    let digits = row.rest_of_word().iter().copied().take_while(u8::is_ascii_digit);
    let digits = Vec::from_iter(digits);
    let line = row.start.line;
    row.advance(digits.len());
    digits.into_iter().map(move |digit| Entry::column((digit - b'0').into(), line, syntax))
}

/// Reads a move under gravity, written as a column number. Fails if no number comes next.
pub(super) fn read_column(row: &mut Row, syntax: Syntax) -> Result<Entry> {
    Ok(Entry::column(row.number("a column")?, row.start.line, syntax))
}

/// Skips a dash between two column numbers, as in `4-4-5-3`, and returns whether there was one.
pub(super) fn skip_dash(row: &mut Row) -> bool {
    row.is_within_word() && matches!(row.rest_of_word(), [b'-', b'0'..=b'9', ..]) && row.skip(b"-")
}
