//! Reads one move from the words of a row: as numbers, as a column, or in Gomoku notation.

use std::fmt;

use super::entry::{Entry, Numbers, Syntax};
use super::rows::row::{Row, value_of_digits};
use crate::text::error::{Result, TOO_LARGE};

/// On a wider board, a column may have two digits.
const MAX_COLUMNS_IN_WORD: usize = 9;

/// The two ways to write a pass.
pub(super) const PASSES: [&str; 2] = ["--", "pass"];

/// Whether `word` starts as a move, a move's number or a pass does.
pub(super) fn starts_like_move(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'_', ..] | [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
        || is_pass(word)
}

/// Whether `word` is a pass, in any letter case.
pub(super) fn is_pass(word: &[u8]) -> bool {
    PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass.as_bytes()))
}

/// Reads a move such as `h8`, if one comes next.
pub(super) fn read_letter_and_height(row: &mut Row, syntax: Syntax) -> Result<Option<Entry>> {
    let [letter, after @ ..] = row.rest() else { return Ok(None) };
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if syntax.numbers != 2 || !letter.is_ascii_alphabetic() || digits == 0 {
        return Ok(None);
    }
    let height = value_of_digits(&after[..digits]).ok_or_else(|| row.error(TOO_LARGE))?;
    let entry = Entry::lettered(*letter, height, row.start.line, syntax);
    row.advance(1 + digits);
    Ok(Some(entry))
}

/// Reads a move as `row column` or `row,column`. It says whether only commas part the numbers, so that
/// another move may follow on the line.
///
/// Where stones move, `1 1 2 2`, `1,1,2,2` and `1,1-2,2` are one move. `1,1 2,2` is two, until the
/// stones are all down.
pub(super) fn read_numbers(row: &mut Row, syntax: Syntax) -> Result<(Entry, bool)> {
    let line = row.start.line;
    let (first, has_commas) = read_point(row, syntax)?;
    let is_joined = row.is_within_word() && row.rest().starts_with(b"-") || row.runs_on();
    let is_complete = has_commas && !is_joined && !syntax.must_move;
    if syntax.may_move && !is_complete {
        row.skip(b"-");
        if row.is_at_digit() {
            let (second, has_commas) = read_point(row, syntax)?;
            return Ok((Entry::of(Some(first), second, line, syntax), is_joined && has_commas));
        }
    }
    Ok((Entry::of(None, first, line, syntax), has_commas))
}

fn read_point(row: &mut Row, syntax: Syntax) -> Result<(Numbers, bool)> {
    let (mut numbers, mut has_commas) = (Numbers::new(), true);
    for index in 0..syntax.numbers {
        let what = fmt::from_fn(|f| match index {
            0 => write!(f, "a move as `{}`", syntax.words()),
            _ if syntax.numbers == 2 => f.write_str("the column after the row"),
            _ => write!(f, "{} numbers, as in `{}`", syntax.numbers, syntax.words()),
        });
        has_commas &= index == 0 || row.runs_on();
        numbers.push(syntax.counted_from_one(row.number(what)?));
    }
    Ok((numbers, has_commas))
}

/// Fails unless the row ends after the move that was just read.
pub(super) fn end_row(row: &Row, syntax: Syntax) -> Result<()> {
    match row.is_at_end() {
        true => Ok(()),
        false => Err(row.expected(format_args!("the end of the line after `{}`", syntax.words()))),
    }
}

/// Whether the moves that come next are one word with a digit for each column, such as `4453`.
///
/// Ask it only before the first move. Later, `12` is one column, which may be off the board.
pub(super) fn is_word_of_columns(row: &Row, syntax: Syntax) -> bool {
    syntax.columns.is_some_and(|columns| columns <= MAX_COLUMNS_IN_WORD)
        && matches!(row.rest(), [b'0'..=b'9', b'0'..=b'9', ..])
}

/// Reads a word of columns up to its end, or to a character that is no digit.
pub(super) fn read_word_of_columns(
    row: &mut Row,
    syntax: Syntax,
) -> impl Iterator<Item = Entry> + use<> {
    let digits = row.rest().iter().copied().take_while(u8::is_ascii_digit);
    let (digits, line) = (Vec::from_iter(digits), row.start.line);
    row.advance(digits.len());
    digits.into_iter().map(move |digit| Entry::column((digit - b'0').into(), line, syntax))
}

/// Reads the column that must come next.
pub(super) fn read_column(row: &mut Row, syntax: Syntax) -> Result<Entry> {
    Ok(Entry::column(row.number("a column")?, row.start.line, syntax))
}

/// Skips a dash that stands between two columns, as in `4-4-5-3`, and says whether there was one.
pub(super) fn skip_dash(row: &mut Row) -> bool {
    row.is_within_word() && matches!(row.rest(), [b'-', b'0'..=b'9', ..]) && row.skip(b"-")
}
