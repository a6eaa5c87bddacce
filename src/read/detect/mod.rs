//! Detects whether a file is in the judge's format or holds pasted boards, looking ahead as little
//! as possible. Detection consumes no input, but it may report ambiguous text.
//!
//! [`Opening`] classifies the first lines of the file. If they start with numbers that could be a
//! header, labels or cells, the module `numbers` decides. If they are plain rows of marks, the
//! module `plain_rows` decides, and uses `misreading` to check whether the parser for the judge's
//! format would read those rows wrongly.

mod board_text;
mod game_record;
mod misreading;
mod numbers;
mod opening;
mod plain_rows;

use std::io::Read;

pub(super) use game_record::error_if_game_record;
pub(super) use numbers::is_header_ahead;
pub(super) use plain_rows::pasted_after_bare_boards;

use self::opening::Opening;
use super::pasted::syntax::Syntax;
use super::settings::Settings;
use super::warnings::Warnings;
use crate::text::cursor::Cursor;
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// The form of an input file, which determines the parser that reads it.
pub(super) enum Form {
    Judge,
    Pasted(Syntax),
}

/// Detects whether the text at the cursor is in the judge's format or holds pasted boards. It also
/// configures the cursor, by telling it which bytes are marks and whether each line starts with
/// `> `, as in a quoted email.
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
        // A file with no cells in any form goes to the parser for the judge's format, which reports
        // the error.
        Opening::NoCells => Syntax::of_text(cursor, legend)?.is_none(),
    };
    if is_judge_format {
        return Ok(Form::Judge);
    }
    Ok(Form::Pasted(Syntax::of_text(cursor, legend)?.unwrap_or(Syntax::PLAIN)))
}
