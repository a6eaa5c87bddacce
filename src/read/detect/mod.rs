//! Tells the form of a file from the least text that settles it. It consumes nothing, but
//! it reports text that leaves the form in doubt.
//!
//! The first lines are one of the kinds of [`Opening`]. Two of those have two readings, and each
//! has one file that resolves it: `numbers` and `plain_rows`. The second asks `misreading` what the
//! judge's format would get wrong.

mod board_text;
mod game_record;
mod misreading;
mod numbers;
mod opening;
mod plain_rows;

use std::io::Read;

pub(super) use game_record::record_ahead;
pub(super) use numbers::is_header_ahead;
pub(super) use plain_rows::pasted_after_bare_boards;

use self::opening::Opening;
use super::pasted::syntax::Syntax;
use super::settings::Settings;
use super::warnings::Warnings;
use crate::text::cursor::Cursor;
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Who reads a file.
pub(super) enum Form {
    Judge,
    Pasted(Syntax),
}

/// The form of the text at the cursor. For the judge's format, the cursor gets the file's alphabet,
/// and learns whether the file is quoted.
pub(super) fn detect<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<Form> {
    let legend = &settings.legend;
    let Some(alphabet) = legend.alphabet() else {
        return Ok(Form::Pasted(Syntax::of_text(cursor, legend)?.unwrap_or(Syntax::PLAIN)));
    };
    cursor.alphabet = alphabet;
    let ahead = &mut Lookahead::new(cursor);
    let is_judge_format = match Opening::of(ahead, settings)? {
        Opening::Numbers => true,
        Opening::NumbersOrCells(line) => numbers::are_count_or_header(ahead, line, settings)?,
        Opening::PlainRows => plain_rows::are_bare_boards(cursor, settings, warnings)?,
        Opening::Pasted => false,
        // The grammar says what is wrong with a file that has nothing else either.
        Opening::NoCells => Syntax::of_text(cursor, legend)?.is_none(),
    };
    if is_judge_format {
        return Ok(Form::Judge);
    }
    Ok(Form::Pasted(Syntax::of_text(cursor, legend)?.unwrap_or(Syntax::PLAIN)))
}
