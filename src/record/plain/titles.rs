//! Skips the lines above the first move: titles, and the heading of a table.

use std::io::Read;

use super::heading::Heading;
use crate::record::metadata::Metadata;
use crate::record::moves::starts_like_move;
use crate::record::rows::Rows;
use crate::record::rows::row::Row;
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;

const MAX_TITLES: usize = 5;

/// Reads on from the current row, which does not start like a move, to a heading or to the first move.
/// Each title gets a warning. If the rows are not titles, the error is `refusal`.
pub(super) fn skip_titles<R: Read>(
    rows: &mut Rows<R>,
    metadata: &mut Metadata,
    refusal: ReadError,
) -> Result<Option<Heading>> {
    // Above a heading any line is a title. Without one, a title must not be a damaged move.
    let mut are_plain_words = true;
    for _ in 0..=MAX_TITLES {
        let row = &rows.row;
        if starts_like_move(row.rest()) {
            rows.empty_row = None;
            return if are_plain_words { Ok(None) } else { Err(refusal) };
        }
        if let Some(heading) = Heading::read(rows)? {
            return Ok(Some(heading));
        }
        let row = &rows.row;
        are_plain_words &= is_plain_words(row);
        let title = quote(row.text_of(&row.words));
        metadata.warn(row.place(), format!("skipped {title}, which holds no move"));
        if !rows.next()? {
            break;
        }
    }
    Err(refusal)
}

/// Whether `row` has several words, and neither a digit nor a word of one letter.
fn is_plain_words(row: &Row) -> bool {
    let is_plain = |word: &[u8]| word.len() > 1 && !word.iter().any(u8::is_ascii_digit);
    row.words.len() > 1 && row.words.iter().all(|word| is_plain(row.text(word)))
}
