//! What the judge's format would lose or misread in a board that fits it. It takes spaces and delimiters
//! for blanks where they may be empty cells, and dashes for cells where they may be a separator.

use std::io::Read;

use super::board_text::BoardText;
use crate::read::advice::SPACE_FOR_EMPTY;
use crate::read::judge::gaps::is_row_next;
use crate::read::marks::is_dash;
use crate::read::pasted::picture::frame::is_dashes;
use crate::read::pasted::table::delimiters::{EmptyFields, find_delimiter, find_empty_fields};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::is_delimiter;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;
use crate::text::lookahead::Lookahead;

impl BoardText<'_> {
    /// Refuses a full board that has a line of spaces as long as its rows.
    pub(super) fn refuse_row_of_spaces(&self) -> Result<()> {
        let cols = self.size().cols();
        let mut lines = self.whole_lines();
        let spaces =
            lines.find(|(line, _)| line.len() == cols && line.bytes().all(|it| it == b' '));
        match spaces {
            Some((_, place)) if self.is_full() && self.rows().all(|(row, _)| row.len() == cols) => {
                let advice = format!("{SPACE_FOR_EMPTY}, or else `--marks X,O,.`");
                Err(ReadError::malformed(
                    place,
                    format_args!("this line of spaces may be a row: {advice}"),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Whether this board must be read as a table, because the judge's format would drop its empty
    /// fields, or take rows from the next board. `ahead` is at its end.
    pub(super) fn is_table<R: Read>(
        &self,
        ahead: &mut Lookahead<'_, R>,
        warnings: &mut Warnings,
    ) -> Result<bool> {
        let lines = self.lines().map(|(line, _)| line);
        if find_delimiter([self.as_str()].into_iter()).is_none() || self.legend().knows(";") {
            return Ok(false);
        }
        match find_empty_fields(lines, self.size().cols()) {
            Some(EmptyFields::Elsewhere) if self.is_full() => return Ok(true),
            Some(EmptyFields::AtEdges { fields, is_tsv }) if !self.is_sized() => {
                self.report_edges(fields, is_tsv, warnings)?;
            }
            _ => {}
        }
        Ok(self.has_uneven_gaps() && is_row_next(ahead, false)?)
    }

    /// Whether the rows have delimiters, and an empty line parts some of them but not all.
    fn has_uneven_gaps(&self) -> bool {
        let lines = self.lines().skip_while(|(line, _)| line.trim().is_empty());
        let is_empty = lines.map(|(line, _)| line.trim().is_empty());
        let pairs = is_empty.clone().zip(is_empty.skip(1));
        self.rows().all(|(row, _)| find_delimiter([row.trim()].into_iter()).is_some())
            && pairs.clone().any(|pair| pair == (false, true))
            && pairs.clone().any(|pair| pair == (false, false))
    }

    /// Reports that each row has empty fields at its edge, and `fields` fields in all.
    fn report_edges(&self, fields: usize, is_tsv: bool, warnings: &mut Warnings) -> Result<()> {
        let (size, place) = (self.size(), self.first_place());
        let text = format!(
            "the empty fields at the end or the start of each row were passed over: say so with `--size {size}`, \
             or use `--size {}x{fields}` if they hold empty cells",
            size.rows()
        );
        if self.is_full() {
            return warnings.doubt(Topic::EmptyFields, place, text);
        }
        // A tab at the edge of a row is only indentation.
        if !is_tsv {
            warnings.warn_once(Topic::EmptyFields, place, || text);
        }
        Ok(())
    }

    /// Whether the first row is dashes, though the other rows have dots for their empty cells.
    pub(super) fn has_odd_dashes(&self) -> bool {
        let mut rows = self.rows().map(|(row, _)| row);
        !self.legend().is_named()
            && rows.next().is_some_and(is_dashes)
            && rows.clone().any(|row| row.contains('.'))
            && !rows.any(|row| row.bytes().any(is_dash))
    }

    /// Doubts a first row of [odd dashes](Self::has_odd_dashes).
    pub(super) fn doubt_dashes(&self, warnings: &mut Warnings) -> Result<()> {
        if !self.has_odd_dashes() {
            return Ok(());
        }
        let advice = "use `--marks X,O,.` if it is a separator, or `--marks X,O,-` if not";
        let text = format!("this line of dashes was taken for a row: {advice}");
        warnings.doubt(Topic::Dashes, self.first_place(), text)
    }

    /// The lines of only delimiters before the first row, which may be rows of empty cells.
    fn textless_rows(&self) -> impl Iterator<Item = (&str, Place)> {
        let lines = self.whole_lines();
        let rows =
            lines.take_while(|(line, _)| line.bytes().all(|it| it == b' ' || is_delimiter(it)));
        let rows = rows.filter(|(line, _)| line.contains([',', ';']) || line.starts_with("\t\t"));
        rows.filter(|_| !self.legend().knows(";"))
    }

    /// Reports the textless rows above the first board, if there are enough of them for another.
    pub(super) fn report_textless_rows_above(&self, warnings: &mut Warnings) {
        if let Some((first, place)) = self
            .textless_rows()
            .next()
            .filter(|_| self.textless_rows().count() >= self.size().rows())
        {
            warnings.warn_once(Topic::SkippedCells, place, || skipped_board(first));
        }
    }

    /// Reports the textless rows after the last board.
    pub(super) fn report_textless_rows_below(&self, warnings: &mut Warnings) -> Result<()> {
        let Some((first, place)) = self.textless_rows().next() else { return Ok(()) };
        if self.textless_rows().count() >= self.size().rows() {
            return warnings.doubt(Topic::SkippedCells, place, skipped_board(first));
        }
        warnings.warn_once(Topic::SkippedCells, place, || {
            format!(
                "skipped {} as spacing, but it may be a row of a board",
                quote(first.as_bytes())
            )
        });
        Ok(())
    }
}

/// The warning for textless rows that may be a whole board, of which `first` is the first.
fn skipped_board(first: &str) -> String {
    format!(
        "skipped {} and the like: if they are a board, use `--marks X,O,`",
        quote(first.as_bytes())
    )
}
