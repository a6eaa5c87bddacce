//! Detects empty fields in a table of moves, which indicate that a move is missing.

use std::cmp::Ordering;

use crate::record::rows::missing_move_error;
use crate::record::rows::row::{CommentKind, Row};
use crate::text::error::{Place, Result};

/// A summary of one table row: how many moves it has, and how many empty fields surround them.
#[derive(Clone, Copy)]
struct RowShape {
    moves: usize,
    /// The number of empty fields before the row's first move, and the number after its last move.
    empty_at_ends: [usize; 2],
    /// The input positions of the row's start and of the end of its last word. An error about an
    /// empty field before or after the row's moves is reported at one of these positions.
    places: [Place; 2],
    is_tabbed: bool,
    /// Whether the row ends in `#...` text that could be either a comment or a spreadsheet error in
    /// place of a move.
    may_end_in_error: bool,
}

#[derive(Default)]
pub(super) struct EmptyFields {
    above: Option<RowShape>,
    /// The number of moves read so far in the current row.
    moves: usize,
    /// The number of tabs between the first two moves of the current row, and the input position of
    /// those tabs. A different number of tabs between later moves reveals a missing move.
    tabs: Option<(usize, Place)>,
    /// Whether tabs have separated two moves in any row so far. Until they have, tabs at the start
    /// or end of a row are taken as mere whitespace, and not as empty fields.
    has_tabs: bool,
    /// The input position of an empty field at the end of an earlier row. If the record has another
    /// move, that field is reported as a missing move. Otherwise it only pads the table's last row.
    last_empty: Option<Place>,
}

impl EmptyFields {
    /// Counts the next move in `row`. Fails if an empty field precedes the move.
    pub(super) fn count_move(&mut self, row: &Row, is_numbered: bool) -> Result<()> {
        self.last_empty.map_or(Ok(()), |place| Err(missing_move_error(place)))?;
        self.moves += 1;
        let Some([last, next]) = row.surrounding_words().filter(|_| self.moves > 1) else {
            return Ok(());
        };
        match next.field - last.field {
            2.. if !row.is_tabbed => Err(missing_move_error(row.place_after(last))),
            // Consecutive tabs may just align the moves. They indicate a missing move only if the
            // number of tabs between moves varies within the line.
            tabs @ 1.. if row.is_tabbed && !is_numbered => {
                self.has_tabs = true;
                let (usual, place) =
                    *self.tabs.get_or_insert_with(|| (tabs, row.place_after(last)));
                match tabs.cmp(&usual) {
                    Ordering::Equal => Ok(()),
                    Ordering::Less => Err(missing_move_error(place)),
                    Ordering::Greater => Err(missing_move_error(row.place_after(last))),
                }
            }
            _ => Ok(()),
        }
    }

    /// Compares a fully read `row` with the row above it, to detect a missing move. A move may be
    /// missing if one of the two rows has fewer moves, and has an empty field or a possible
    /// spreadsheet error instead. Games with move numbers are not checked here, because their
    /// numbers already reveal a missing move.
    pub(super) fn end_row(&mut self, row: &Row, is_numbered: bool) -> Result<()> {
        let moves = std::mem::take(&mut self.moves);
        self.tabs = None;
        let Some((first, last)) = row.words.first().zip(row.words.last()) else { return Ok(()) };
        if moves == 0 || is_numbered {
            return Ok(());
        }
        let this = RowShape {
            moves,
            empty_at_ends: [first.field, row.field_count.saturating_sub(last.field + 1)],
            places: [row.start, row.place_after(last)],
            is_tabbed: row.is_tabbed,
            may_end_in_error: row.comment_kind == CommentKind::Unclear,
        };
        let Some(above) = self.above.replace(this).filter(|above| above.moves != moves) else {
            return Ok(());
        };
        let is_above_short = above.moves < moves;
        let (short, long) = if is_above_short { (above, this) } else { (this, above) };
        let empty_at_ends =
            |it: RowShape| if it.is_tabbed && !self.has_tabs { [0, 0] } else { it.empty_at_ends };
        let fields = |it: RowShape| it.moves + empty_at_ends(it).iter().sum::<usize>();
        if short.may_end_in_error && is_above_short {
            return Err(missing_move_error(short.places[1]));
        }
        // `short` and `long` are two adjacent table rows, of which `short` has fewer moves. If it
        // nevertheless has at least as many fields, one of them is empty where a move belongs.
        let has_empty_field = fields(short) >= fields(long);
        if has_empty_field && empty_at_ends(short)[0] > empty_at_ends(long)[0] {
            return Err(missing_move_error(short.places[0]));
        }
        self.last_empty = (has_empty_field || short.may_end_in_error).then_some(short.places[1]);
        Ok(())
    }
}
