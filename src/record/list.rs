//! Moves as numbers: one `row column` a line, or several `row,column` on one.

use std::fmt;
use std::io::Read;

use super::tokens::{Entry, Numbers, Spelling, Syntax, clamped, number, skip_space};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

pub(super) fn next_move<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Option<Entry>> {
    if skip_space(cursor)? == Symbol::End {
        return Ok(None);
    }
    let (entry, is_word) = read_move(cursor, syntax)?;
    let shares_line = is_word && cursor.sees(b" ")? && cursor.skip_blanks()? == Symbol::Digit;
    if !shares_line {
        end_line(cursor, syntax)?;
    }
    Ok(Some(entry))
}

/// Reads one move, and says whether it is one word, which another may follow on its line.
///
/// Where stones move, `1 1 2 2`, `1,1,2,2` and `1,1-2,2` are one move. `1,1 2,2` is two, until the
/// stones are all down.
pub(super) fn read_move<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<(Entry, bool)> {
    let line = cursor.place().line;
    let (to, is_word) = read_point(cursor, syntax)?;
    let is_joined = matches!(cursor.byte_at(0)?, Some(b'-' | b','));
    let is_next = is_word && !is_joined && !syntax.must_move;
    if syntax.may_move && !is_next {
        cursor.skip_while(1, |byte| byte == b'-')?;
        if cursor.skip_blanks()? == Symbol::Digit {
            let (from, (to, ends_word)) = (Some(to), read_point(cursor, syntax)?);
            return Ok((
                Entry { from, to, line, spelling: Spelling::Numbers },
                is_joined && ends_word,
            ));
        }
    }
    Ok((Entry { from: None, to, line, spelling: Spelling::Numbers }, is_word))
}

fn read_point<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<(Numbers, bool)> {
    let (mut numbers, mut is_word) = (Numbers::new(), true);
    for index in 0..syntax.numbers {
        let what = fmt::from_fn(|f| match index {
            0 => write!(f, "a move as `{}`", syntax.words()),
            _ if syntax.numbers == 2 => f.write_str("the column after the row"),
            _ => write!(f, "{} numbers, as in `{}`", syntax.numbers, syntax.words()),
        });
        is_word &= index == 0 || cursor.sees(b",")? && cursor.symbol_at(1)?.0 == Symbol::Digit;
        numbers.push(clamped(number(cursor, what)?));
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
