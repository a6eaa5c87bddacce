//! Holds a copy of the next bare board's text, split into lines. The copy is inspected to decide
//! whether the file is in the judge's format or holds pasted boards.

use std::io::Read;

use crate::grid::geometry::Size;
use crate::read::marks::{Legend, MarkSet};
use crate::read::pasted::lines::without_quotation;
use crate::read::settings::Settings;
use crate::text::decode::as_text;
use crate::text::error::Place;
use crate::text::lookahead::Lookahead;

/// A copy of the input from the current read position to the end of the next bare board.
pub(super) struct BoardText<'a> {
    text: String,
    start: Place,
    settings: &'a Settings,
}

impl<'a> BoardText<'a> {
    /// Copies the input that `ahead` has scanned but that has not been consumed yet.
    pub(super) fn up_to<R: Read>(ahead: &Lookahead<'_, R>, settings: &'a Settings) -> Self {
        let mut text = as_text(ahead.passed()).replace("\r\n", "\n");
        if ahead.cursor.is_after_cr() && text.starts_with('\n') {
            text.remove(0);
        }
        Self { text, start: ahead.cursor.place(), settings }
    }

    pub(super) fn legend(&self) -> &Legend {
        &self.settings.legend
    }

    pub(super) fn size(&self) -> Size {
        self.settings.bare_size()
    }

    /// Iterates over the lines and their positions, with comments and `> ` quotation prefixes
    /// removed. Lines that hold only a comment are omitted.
    pub(super) fn lines(&self) -> impl Iterator<Item = (&str, Place)> + Clone {
        let is_syntax =
            |it: char, syntax: &str| syntax.starts_with(it) && !self.legend().is_cell(syntax);
        let is_kept = move |&(line, number): &(&str, u64)| {
            let is_rest_of_row = number == self.start.line && self.start.column > 1;
            is_rest_of_row || !line.trim_start().starts_with(|it| is_syntax(it, "#"))
        };
        let lines = self.text.split(['\n', '\r']).zip(self.start.line..).filter(is_kept);
        lines.flat_map(move |(line, number)| {
            let line = line.split(|it| is_syntax(it, "#")).next().unwrap_or_default();
            let place = Place { line: number, column: 1 };
            line.split(move |it| is_syntax(it, "/"))
                .map(move |it| (without_quotation(it, self.legend()), place))
        })
    }

    /// Iterates over the non-empty lines and their positions.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&str, Place)> + Clone {
        self.lines().filter(|(line, _)| !line.trim().is_empty())
    }

    /// Returns whether an empty line appears between two rows of the same board. The text may hold
    /// several boards, and empty lines between boards do not count.
    pub(super) fn has_gap_within_board(&self) -> bool {
        let mut rows_above: usize = 0;
        self.lines().any(|(line, _)| {
            let is_empty = line.trim().is_empty();
            rows_above += usize::from(!is_empty);
            is_empty && !rows_above.is_multiple_of(self.size().rows())
        })
    }

    pub(super) fn first_place(&self) -> Place {
        self.rows().next().map_or(self.start, |(_, place)| place)
    }

    /// Returns whether the board has no visible mark for an empty cell and `--marks` was not given.
    /// If so, it is still unknown how the file writes an empty cell.
    pub(super) fn is_full(&self) -> bool {
        let is_empty_mark = |byte| MarkSet::EMPTY.has(self.legend().byte(byte));
        !self.legend().has_custom_marks()
            && !self.rows().any(|(row, _)| row.bytes().any(is_empty_mark))
    }

    /// Iterates over the lines of the copied text, as [`Self::lines`] does, but omits the first
    /// line if the copy starts in the middle of that line.
    pub(super) fn whole_lines(&self) -> impl Iterator<Item = (&str, Place)> {
        self.lines().skip(usize::from(self.start.column > 1))
    }

    /// Returns whether `--size` was given.
    pub(super) fn is_sized(&self) -> bool {
        self.settings.size.is_some()
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }
}
