//! A move as numbers: `row column`, or `row,column`.

use std::fmt;
use std::io::Read;

use super::tokens::{Entry, Numbers, Syntax, number};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// Reads one move, and says whether it is one word, which another may follow on its line.
///
/// Where stones move, `1 1 2 2`, `1,1,2,2` and `1,1-2,2` are one move. `1,1 2,2` is two, until the
/// stones are all down.
pub(super) fn read_move<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<(Entry, bool)> {
    let line = cursor.place().line;
    let (to, is_word) = read_point(cursor, syntax)?;
    let is_joined = cursor.sees(b"-")? || runs_on(cursor)?;
    let is_next = is_word && !is_joined && !syntax.must_move;
    if syntax.may_move && !is_next {
        cursor.skip_while(1, |byte| byte == b'-')?;
        if cursor.skip_blanks()? == Symbol::Digit {
            let (from, (to, ends_word)) = (Some(to), read_point(cursor, syntax)?);
            return Ok((Entry::of(from, to, line, syntax), is_joined && ends_word));
        }
    }
    Ok((Entry::of(None, to, line, syntax), is_word))
}

fn read_point<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<(Numbers, bool)> {
    let (mut numbers, mut is_word) = (Numbers::new(), true);
    for index in 0..syntax.numbers {
        let what = fmt::from_fn(|f| match index {
            0 => write!(f, "a move as `{}`", syntax.words()),
            _ if syntax.numbers == 2 => f.write_str("the column after the row"),
            _ => write!(f, "{} numbers, as in `{}`", syntax.numbers, syntax.words()),
        });
        is_word &= index == 0 || runs_on(cursor)?;
        numbers.push(syntax.counted_from_one(number(cursor, what)?));
    }
    Ok((numbers, is_word))
}

pub(super) fn end_line<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<()> {
    match cursor.skip_blanks()?.ends_line() {
        true => Ok(()),
        false => {
            Err(cursor.expected(format_args!("the end of the line after `{}`", syntax.words())))
        }
    }
}

/// Whether a comma joins another number to the last.
pub(super) fn runs_on<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    Ok(cursor.sees(b",")? && cursor.symbol_at(1)?.0 == Symbol::Digit)
}
