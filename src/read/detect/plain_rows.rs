//! Resolves plain rows, which may be the judge's bare boards or a pasted form. They are bare boards if
//! the first board fits its size, and the judge's format would lose nothing by dropping its blanks.
//!
//! While all boards are full, nothing shows how the file writes an empty cell. The next board may turn
//! out to be a table with empty fields, so each such board is checked as the first was. So is the second
//! board of a file whose marks are digits, since labels below its first look just like a row.

use std::io::Read;

use super::board_text::BoardText;
use super::numbers::is_at_end;
use crate::read::judge::preview::pass_board;
use crate::read::marks::is_dash;
use crate::read::pasted::picture::frame::is_dashes;
use crate::read::pasted::syntax::Syntax;
use crate::read::settings::Settings;
use crate::read::warnings::Warnings;
use crate::text::buffer::MAX_LOOKAHEAD;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Whether the file at the cursor, which starts with plain rows, is bare boards.
pub(super) fn are_bare_boards<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<bool> {
    // Rows of spaces get trimmed, which only a picture allows. Rows of digits are a picture of any size.
    let has_odd_marks = settings.legend.is_named() && cursor.alphabet.clashes_with_headers();
    if settings.legend.is_space_empty() || has_odd_marks && settings.size.is_none() {
        return Ok(false);
    }
    let ahead = &mut Lookahead::new(cursor);
    if !pass_bare_board(ahead, settings)? {
        return Ok(false);
    }
    if ahead.is_at_limit() {
        return Ok(true);
    }
    let board = BoardText::passed(ahead, settings);
    board.refuse_row_of_spaces()?;
    if board.is_table(ahead, warnings)? {
        return Ok(false);
    }
    if settings.size.is_none() && settings.usual_game.is_some() && goes_on_below(ahead, settings)? {
        return Ok(false);
    }
    board.report_textless_rows_above(warnings);
    // A first line of dashes may be the top of a frame. It is a row if the next board fits too.
    if board.rows().next().is_some_and(|(row, _)| is_dashes(row) && !row.contains('_')) {
        let named = settings.legend.named_bytes();
        pass_separators(ahead, named.as_ref().map_or(board.as_str().as_bytes(), |marks| marks))?;
        if is_at_end(ahead)? {
            return Ok(true);
        }
        if !pass_bare_board(ahead, settings)? {
            return Ok(false);
        }
        // A second board that fits only across an empty line is the bottom of one framed board and the
        // top of the next, unless the first board has such a line too.
        if board.has_odd_dashes()
            && !board.has_gap_within_board()
            && BoardText::passed(ahead, settings).has_gap_within_board()
        {
            return Ok(false);
        }
        board.doubt_dashes(warnings)?;
    }
    Ok(true)
}

/// Whether the line right below the first board holds something that is not a second board. The text is
/// then a picture: a taller board, or one with a floor or labels. The position does not move.
fn goes_on_below<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<bool> {
    let start = ahead.offset;
    ahead.skip_space()?;
    let gap = &ahead.passed()[start..];
    let line_ends = b"\n\r/".map(|end| gap.iter().filter(|&&byte| byte == end).count());
    let is_adjacent = line_ends.into_iter().max() == Some(1) && !is_at_end(ahead)?;
    let goes_on = is_adjacent && !pass_bare_board(ahead, settings)?;
    ahead.offset = start;
    Ok(goes_on)
}

/// Looks at the next board of a file that a pasted form would have read alike so far. Returns the
/// syntax of the rest, if that is not bare boards. Below a count, the first board is always bare.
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
        return BoardText::passed(ahead, settings)
            .report_textless_rows_below(warnings)
            .map(|()| None);
    }
    let fits = pass_bare_board(ahead, settings)?;
    let board = BoardText::passed(ahead, settings);
    if fits {
        board.refuse_row_of_spaces()?;
    }
    if fits && (is_counted || !board.is_table(ahead, warnings)?) {
        return if is_first { Ok(None) } else { board.doubt_dashes(warnings).map(|()| None) };
    }
    let syntax = if is_first { None } else { Syntax::of_text(cursor, &settings.legend)? };
    Ok(syntax.filter(|it| matches!(it, Syntax::Table { .. }) || settings.legend.is_named()))
}

/// Passes a bare board, and says whether it fits its size.
fn pass_bare_board<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<bool> {
    if let Some(named) = settings.legend.named_bytes() {
        pass_separators(ahead, &named)?;
    }
    pass_board(ahead, settings.bare_size(), settings.known_size().is_some())
}

/// Passes the lines of dashes that are separators, because rows are known to have other `marks`.
fn pass_separators<R: Read>(ahead: &mut Lookahead<'_, R>, marks: &[u8]) -> Result<()> {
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
