//! Decides whether a file that starts with plain rows of marks holds bare boards in the judge's
//! format, or pasted boards. It holds bare boards if the first board has the expected size, and
//! none of that board's spaces, tabs, commas or semicolons stands for an empty cell.
//!
//! A full board does not show how the file writes an empty cell, so the next board may turn out to
//! be a table with empty fields, such as `X,,O`. The check is therefore repeated for each board
//! until one has an empty cell. When digits are marks, the second board is also checked, because
//! column labels below the first board look exactly like a row.

use std::io::Read;

use super::board_text::BoardText;
use super::numbers::is_at_end;
use crate::read::judge::preview::skip_board;
use crate::read::marks::is_dash;
use crate::read::pasted::picture::frame::is_dashes;
use crate::read::pasted::syntax::Syntax;
use crate::read::settings::Settings;
use crate::read::warnings::Warnings;
use crate::text::buffer::MAX_LOOKAHEAD;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Returns whether a file that starts with plain rows of cells should be read as bare boards in the
/// judge's format.
pub(super) fn are_bare_boards<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<bool> {
    // With two kinds of `--marks`, the file must be read as pasted boards. If a space is a mark,
    // rows may have lost trailing spaces. If digits are marks and `--size` is absent, the board may
    // have any size.
    let has_clashing_marks =
        settings.legend.has_custom_marks() && cursor.alphabet.clashes_with_headers();
    if settings.legend.is_space_empty() || has_clashing_marks && settings.size.is_none() {
        return Ok(false);
    }
    let ahead = &mut Lookahead::new(cursor);
    if !skip_bare_board(ahead, settings)? {
        return Ok(false);
    }
    if ahead.is_at_limit() {
        return Ok(true);
    }
    let board = BoardText::up_to(ahead, settings);
    board.refuse_row_of_spaces()?;
    if board.is_table(ahead, warnings)? {
        return Ok(false);
    }
    if settings.size.is_none()
        && settings.usual_game.is_some()
        && board_continues_below(ahead, settings)?
    {
        return Ok(false);
    }
    board.report_delimiter_lines_above(warnings);
    // A first line of dashes may be the top of a frame. It is read as a row only if the input ends
    // after the first board, or the second board also has the expected size.
    if board.rows().next().is_some_and(|(row, _)| is_dashes(row) && !row.contains('_')) {
        let named = settings.legend.named_bytes();
        skip_separators(ahead, named.as_ref().map_or(board.as_str().as_bytes(), |marks| marks))?;
        if is_at_end(ahead)? {
            return Ok(true);
        }
        if !skip_bare_board(ahead, settings)? {
            return Ok(false);
        }
        // The file starts with a line of dashes, which may be a frame. If an empty line falls
        // inside the second board but not inside the first, then that second "board" is really the
        // bottom of one framed picture plus the top of the next.
        if board.may_start_with_separator()
            && !board.has_gap_within_board()
            && BoardText::up_to(ahead, settings).has_gap_within_board()
        {
            return Ok(false);
        }
        board.report_dash_row(warnings)?;
    }
    Ok(true)
}

/// Returns whether the line directly below the first board's expected last row holds text that does
/// not start a second board. Such text may be more rows, a bottom border or labels, and shows that
/// the file is a pasted picture. `ahead` is left where it was.
fn board_continues_below<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    settings: &Settings,
) -> Result<bool> {
    let start = ahead.offset;
    ahead.skip_space()?;
    let gap = &ahead.passed()[start..];
    let line_ends = b"\n\r/".map(|end| gap.iter().filter(|&&byte| byte == end).count());
    let is_adjacent = line_ends.into_iter().max() == Some(1) && !is_at_end(ahead)?;
    let continues = is_adjacent && !skip_bare_board(ahead, settings)?;
    ahead.offset = start;
    Ok(continues)
}

/// Checks whether the next board shows that a file, which has so far been read as bare boards,
/// really holds pasted boards. If so, returns the syntax in which to read the rest of the file.
/// Returns `None` to continue with bare boards.
///
/// `is_first` is true if the next board is the first one, directly below a case count. That board
/// is always read as a bare board.
pub(in crate::read) fn pasted_after_bare_boards<R: Read>(
    cursor: &mut Cursor<R>,
    is_counted: bool,
    is_first: bool,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<Option<Syntax>> {
    if settings.bare_size().cells() >= MAX_LOOKAHEAD {
        return Ok(None);
    }
    let ahead = &mut Lookahead::new(cursor);
    if ahead.skip_space()? == Symbol::End {
        BoardText::up_to(ahead, settings).report_delimiter_lines_below(warnings)?;
        return Ok(None);
    }
    let fits = skip_bare_board(ahead, settings)?;
    let board = BoardText::up_to(ahead, settings);
    if fits {
        board.refuse_row_of_spaces()?;
    }
    if fits && (is_counted || !board.is_table(ahead, warnings)?) {
        if !is_first {
            board.report_dash_row(warnings)?;
        }
        return Ok(None);
    }
    let syntax = if is_first { None } else { Syntax::of_text(cursor, &settings.legend)? };
    Ok(syntax.filter(|it| matches!(it, Syntax::Table { .. }) || settings.legend.has_custom_marks()))
}

/// Advances the lookahead over one bare board, and returns whether the board has the expected size.
fn skip_bare_board<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<bool> {
    if let Some(named) = settings.legend.named_bytes() {
        skip_separators(ahead, &named)?;
    }
    skip_board(ahead, settings.bare_size(), settings.known_size().is_some())
}

/// Advances `ahead` over separator lines, which are made of `-`, `_`, `+` and spaces. `marks` holds
/// the characters that the rows of boards are known to use, and a line that contains a `-`, `_` or
/// `+` from `marks` is not skipped.
fn skip_separators<R: Read>(ahead: &mut Lookahead<'_, R>, marks: &[u8]) -> Result<()> {
    let is_separator = |byte| byte == b' ' || is_dash(byte) && !marks.contains(&byte);
    loop {
        ahead.skip_space()?;
        let start = ahead.offset;
        let length = ahead.skip_while(is_separator)?;
        if length == 0 || !ahead.peek()?.ends_line() {
            ahead.offset = start;
            return Ok(());
        }
    }
}
