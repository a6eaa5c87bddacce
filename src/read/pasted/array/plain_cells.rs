//! The short cut through a list of cells, which is where an array spends its time.

use std::io::Read;

use super::brackets::{Content, Open};
use super::lexer::{ENDS_WORD, plain_string};
use crate::read::marks::{Legend, MarkSet};
use crate::read::pasted::limits::MAX_CELL_BYTES;
use crate::read::pasted::row::Row;
use crate::text::cursor::Cursor;
use crate::text::error::Place;

const CELLS: Content = Content::Cells { are_unquoted: false };

/// The words that are cells even at the start of a list.
const SURELY_CELLS: MarkSet = MarkSet::NUMBERS.with(MarkSet::VALUELESS);

/// Takes the commas, spaces, words and plain strings that have arrived within the bracket `open`, just
/// as the parser would take them token by token. It leaves any other text alone.
#[inline]
pub(super) fn take_plain_cells<R: Read>(
    open: &mut Open,
    cursor: &mut Cursor<R>,
    legend: &Legend,
    row: &mut Row,
) {
    if !matches!(open.content, CELLS | Content::Nothing) {
        return;
    }
    let (text, start, mut at) = (cursor.buffer.unread(), cursor.place(), 0);
    let is_in_word = |byte: &u8| byte.is_ascii_graphic() && !ENDS_WORD[usize::from(*byte)];
    while let Some(&byte) = text.get(at) {
        let place = Place { column: start.column + at as u64, ..start };
        let (cell, length) = match byte {
            b' ' => {
                at += 1;
                continue;
            }
            b',' if open.has_value => {
                (at, open.has_value) = (at + 1, false);
                continue;
            }
            b'"' | b'\'' => match plain_string(&text[at + 1..], byte) {
                Some(cell) if cell.len() < 2 => (cell.trim_ascii(), cell.len() + 2),
                _ => break,
            },
            b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                let length = text[at..].iter().take_while(|byte| is_in_word(byte)).count();
                if length > MAX_CELL_BYTES
                    || !matches!(text.get(at + length), Some(b' ' | b',' | b']'))
                {
                    break;
                }
                let word = &text[at..at + length];
                // Any other first word may be a row, or start a list as Java prints it.
                if open.content != CELLS && !SURELY_CELLS.has(legend.mark(word)) {
                    break;
                }
                (word, length)
            }
            _ => break,
        };
        row.push(cell, place, legend);
        (at, open.has_value, open.content) = (at + length, true, CELLS);
    }
    cursor.advance_columns(at);
}
