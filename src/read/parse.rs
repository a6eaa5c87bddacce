//! One board from a string, sized by its own text.

use std::str::FromStr;

use super::reader::Reader;
use super::stray::stray;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{ReadError, Result};

/// Parses the rows of one bare board, such as `XOX/.O./X..`. The first row gives the width: it is
/// the first word, or the first line if that word is a single cell.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let mut cursor = Cursor::new(text.as_bytes());
        if cursor.skip_space()? == Symbol::End {
            return Err(cursor.expected("a board"));
        }
        let mut cols = skip_word(&mut cursor)?;
        if cols == 1 {
            while !cursor.skip_blanks()?.ends_line() {
                cols += skip_word(&mut cursor)?;
            }
        }
        let mut cells = cols;
        while cursor.skip_space()? != Symbol::End {
            cells += skip_word(&mut cursor)?;
        }
        let size = Size::new(cells.div_ceil(cols), cols).map_err(|limit| cursor.error(limit))?;
        let case = Reader::new(text.as_bytes()).with_size(size).next();
        case.unwrap_or_else(|| Err(cursor.expected("a board"))).map(|case| case.board)
    }
}

/// Passes a word of cells, and counts them.
fn skip_word(cursor: &mut Cursor<&[u8]>) -> Result<usize> {
    let cells = cursor.skip_while(usize::MAX, |byte| Symbol::of(byte) == Symbol::Cell)?;
    if cursor.peek()?.ends_word() { Ok(cells) } else { Err(stray(cursor)) }
}
