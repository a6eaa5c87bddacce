//! A fast path for lists of cells, where the array parser spends most of its time.

use std::io::Read;

use super::brackets::{Content, OpenBracket};
use super::lexer::{ENDS_WORD, plain_string};
use crate::read::marks::{Legend, MarkSet};
use crate::read::pasted::limits::MAX_CELL_BYTES;
use crate::read::pasted::row::Row;
use crate::text::cursor::Cursor;
use crate::text::error::Place;

const CELLS: Content = Content::Cells { are_unquoted: false };

/// Numbers, empty text and words such as `null`. When one of these is the first element of a list,
/// it is certainly a single cell and not a whole row.
const SURELY_CELLS: MarkSet = MarkSet::NUMBERS.with(MarkSet::VALUELESS);

/// Adds cells to `row` straight from the buffered text inside the bracket `open`, with the same
/// result as parsing token by token. It handles commas, spaces, unquoted words and strings of at
/// most one byte, and stops at anything else.
#[inline]
pub(super) fn take_plain_cells<R: Read>(
    open: &mut OpenBracket,
    cursor: &mut Cursor<R>,
    legend: &Legend,
    row: &mut Row,
) {
    if !matches!(open.content, CELLS | Content::Nothing) {
        return;
    }
    let text = cursor.buffer.unread();
    let start = cursor.place();
    let mut at = 0;
    let is_in_word = |byte: &u8| byte.is_ascii_graphic() && !ENDS_WORD[usize::from(*byte)];
    while let Some(&byte) = text.get(at) {
        let place = Place { column: start.column + at as u64, ..start };
        let (cell, length) = match byte {
            b' ' => {
                at += 1;
                continue;
            }
            b',' if open.has_value => {
                at += 1;
                open.has_value = false;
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
                // If a list's first word is neither a number nor a word such as `null`, it may be a
                // whole row, or the first mark of a Java list such as `[X, , O]`. This fast path
                // leaves such lists to the full parser.
                if open.content != CELLS && !SURELY_CELLS.has(legend.mark(word)) {
                    break;
                }
                (word, length)
            }
            _ => break,
        };
        row.push(cell, place, legend);
        at += length;
        open.has_value = true;
        open.content = CELLS;
    }
    cursor.advance_columns(at);
}
