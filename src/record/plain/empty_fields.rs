//! Finds the empty field of a table in which a move was lost.

use std::cmp::Ordering;

use crate::record::rows::lost_move;
use crate::record::rows::row::{CommentKind, Row};
use crate::text::error::{Place, Result};

/// Where the moves of a row stand among its fields.
#[derive(Clone, Copy)]
struct RowShape {
    moves: usize,
    /// How many empty fields stand before the moves, and after them.
    margins: [usize; 2],
    /// Where each of the margins starts.
    places: [Place; 2],
    is_tabbed: bool,
    may_end_in_error: bool,
}

#[derive(Default)]
pub(super) struct EmptyFields {
    above: Option<RowShape>,
    /// How many moves the current row has had so far.
    moves: usize,
    /// How many tabs stood between the first two moves of the current row, and where those tabs start.
    tabs: Option<(usize, Place)>,
    /// Whether tabs have parted two moves in any row. Otherwise they may only indent.
    has_tabs: bool,
    /// An empty field that is a lost move if another move comes. Otherwise it pads the table.
    last_empty: Option<Place>,
}

impl EmptyFields {
    /// Counts the move that comes next in `row`. It fails if an empty field stands before it.
    pub(super) fn count_move(&mut self, row: &Row, is_numbered: bool) -> Result<()> {
        self.last_empty.map_or(Ok(()), |place| Err(lost_move(place)))?;
        self.moves += 1;
        let Some([last, next]) = row.neighbours().filter(|_| self.moves > 1) else { return Ok(()) };
        match next.field - last.field {
            2.. if !row.is_tabbed => Err(lost_move(row.place_after(last))),
            // Tabs may be doubled to align the moves, but then they are so along the whole line.
            tabs @ 1.. if row.is_tabbed && !is_numbered => {
                self.has_tabs = true;
                let (usual, place) =
                    *self.tabs.get_or_insert_with(|| (tabs, row.place_after(last)));
                match tabs.cmp(&usual) {
                    Ordering::Equal => Ok(()),
                    Ordering::Less => Err(lost_move(place)),
                    Ordering::Greater => Err(lost_move(row.place_after(last))),
                }
            }
            _ => Ok(()),
        }
    }

    /// Holds `row`, which has been read to its end, against the row above it. Move numbers show a missing
    /// move by themselves.
    pub(super) fn end_row(&mut self, row: &Row, is_numbered: bool) -> Result<()> {
        let moves = std::mem::take(&mut self.moves);
        self.tabs = None;
        let Some((first, last)) = row.words.first().zip(row.words.last()) else { return Ok(()) };
        if moves == 0 || is_numbered {
            return Ok(());
        }
        let this = RowShape {
            moves,
            margins: [first.field, row.field_count.saturating_sub(last.field + 1)],
            places: [row.start, row.place_after(last)],
            is_tabbed: row.is_tabbed,
            may_end_in_error: row.comment_kind == CommentKind::Unclear,
        };
        let Some(above) = self.above.replace(this).filter(|above| above.moves != moves) else {
            return Ok(());
        };
        let is_above_short = above.moves < moves;
        let (short, long) = if is_above_short { (above, this) } else { (this, above) };
        let margins =
            |it: RowShape| if it.is_tabbed && !self.has_tabs { [0, 0] } else { it.margins };
        let fields = |it: RowShape| it.moves + margins(it).iter().sum::<usize>();
        if short.may_end_in_error && is_above_short {
            return Err(lost_move(short.places[1]));
        }
        // A row with fewer moves and no fewer fields has an empty one.
        let has_empty_field = fields(short) >= fields(long);
        if has_empty_field && margins(short)[0] > margins(long)[0] {
            return Err(lost_move(short.places[0]));
        }
        self.last_empty = (has_empty_field || short.may_end_in_error).then_some(short.places[1]);
        Ok(())
    }
}
