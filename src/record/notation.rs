//! Gomoku notation, as in `h8i9j10`: a letter for the column, and the row from the bottom.

use std::io::Read;

use super::{Replay, point, skip_space};
use crate::read::cursor::{Cursor, Symbol};
use crate::read::error::Result;

pub(super) fn read_moves<R: Read>(cursor: &mut Cursor<R>, replay: &mut Replay) -> Result<()> {
    let rows = replay.game.board().size().rows() as u64;
    let mut expected = "a move such as `8 8` or `h8`, or a `Piskvorky` header";
    while skip_space(cursor)? != Symbol::End {
        if cursor.skip_while(usize::MAX, |byte| byte == b'_')? > 0 {
            continue;
        }
        let line = cursor.place().line;
        let letter = match cursor.byte_at(0)? {
            Some(letter)
                if letter.is_ascii_alphabetic() && cursor.symbol_at(1)?.0 == Symbol::Digit =>
            {
                letter
            }
            _ => return Err(cursor.expected(expected)),
        };
        cursor.advance(1);
        let height = cursor.number()?;
        let col = letter.to_ascii_lowercase() - b'a' + 1;
        replay.play(point((rows + 1).saturating_sub(height), col.into()), line, || {
            format!("{}{height}", char::from(letter))
        });
        expected = "a move such as `h8`";
    }
    Ok(())
}
