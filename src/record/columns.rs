//! Finds the empty field in a table of moves, by holding each line against the one above it.

use super::gap::{Passed, Separators, lost_move};
use crate::text::error::{Place, Result};

/// The moves of one line, and the separators on either side of them.
#[derive(Clone, Copy)]
struct Line {
    before: Separators,
    moves: usize,
    after: Option<Separators>,
}

pub(super) struct Columns {
    above: Option<Line>,
    line: Line,
    /// The first gap of this line that was only tabs between two moves.
    tabbed: Option<Separators>,
    /// Any line has had such a gap, so tabs part the fields.
    has_tabs: bool,
}

impl Columns {
    /// For a first line that has these separators `before` its moves.
    pub(super) fn new(before: Separators) -> Self {
        Self {
            above: None,
            line: Line { before, moves: 0, after: None },
            tabbed: None,
            has_tabs: false,
        }
    }

    pub(super) fn count_move(&mut self) {
        self.line.moves += 1;
    }

    /// Takes the gap after a move.
    pub(super) fn pass(&mut self, gap: &Passed) -> Result<()> {
        let goes_on = !gap.next.ends_line();
        let hole = match gap.after_move {
            Some(after) => {
                self.line.after = Some(after);
                let hole = self.empty_field(goes_on);
                (self.above, self.tabbed) = (Some(self.line), None);
                self.line = Line { before: gap.before_next, moves: 0, after: None };
                hole
            }
            None => self.uneven_tabs(gap.before_next),
        };
        hole.map_or(Ok(()), |place| Err(lost_move(place)))
    }

    /// Tabs may be doubled to align the moves, but then they are so along the whole line.
    fn uneven_tabs(&mut self, gap: Separators) -> Option<Place> {
        if gap.tabs == 0 || gap.commas > 0 {
            return None;
        }
        self.has_tabs = true;
        let first = *self.tabbed.get_or_insert(gap);
        (gap.tabs != first.tabs).then_some(if gap.tabs > first.tabs {
            gap.place
        } else {
            first.place
        })
    }

    /// Of this line and the one above, one may have fewer moves and no fewer fields. At the end of
    /// the last line that is padding. So it is in a list that is wrapped after its commas.
    fn empty_field(&self, goes_on: bool) -> Option<Place> {
        let above = self.above.filter(|above| above.moves != self.line.moves)?;
        let (short, long) =
            if above.moves < self.line.moves { (above, self.line) } else { (self.line, above) };
        let count = |it: Separators| it.commas + if self.has_tabs { it.tabs } else { 0 };
        let fields = |line: Line| count(line.before) + line.moves + line.after.map_or(0, count);
        let is_followed = goes_on || above.moves == short.moves;
        if let Some(after) = short.after.filter(|after| after.may_be_error && is_followed) {
            Some(after.place)
        } else if fields(short) < fields(long) {
            None
        } else if count(short.before) > count(long.before) {
            Some(short.before.place)
        } else {
            short.after.filter(|_| goes_on).map(|after| after.place)
        }
    }
}
