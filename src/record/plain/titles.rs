//! Skips the lines above a game's first move, which may be titles and a table heading.

use std::io::Read;

use super::heading::Heading;
use crate::record::metadata::Metadata;
use crate::record::moves::starts_like_move;
use crate::record::rows::Rows;
use crate::record::rows::row::Row;
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;

const MAX_TITLES: usize = 5;

/// Skips title lines, starting with the current line, until it reaches a table heading or the first
/// move. Warns about each title, and returns the heading if there is one. If the skipped lines
/// cannot be titles, or no move or heading follows them, returns the error `refusal`.
pub(super) fn skip_titles<R: Read>(
    rows: &mut Rows<R>,
    metadata: &mut Metadata,
    refusal: ReadError,
) -> Result<Option<Heading>> {
    // Any line above a table heading counts as a title. If no heading follows, a title must have
    // several words, no digit and no one-letter word, so that a damaged move is not skipped as a
    // title.
    let mut are_plain_words = true;
    for _ in 0..=MAX_TITLES {
        let row = &rows.row;
        if starts_like_move(row.rest_of_word()) {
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

/// Returns whether `row` has several words, none of which contains a digit or is a single letter.
fn is_plain_words(row: &Row) -> bool {
    let is_plain = |word: &[u8]| word.len() > 1 && !word.iter().any(u8::is_ascii_digit);
    row.words.len() > 1 && row.words.iter().all(|word| is_plain(row.text(word)))
}
