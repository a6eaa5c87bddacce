//! Checks for pasted boards that are also valid in the judge's format, but would be read wrongly in
//! that format.
//!
//! The parser for the judge's format skips spaces, tabs, commas and semicolons, but in a pasted
//! board these may show where the empty cells are. It also reads `---` as a row of empty cells, but
//! in a pasted board that may be a separator line.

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
    /// Fails if an otherwise full board has a line of spaces exactly as long as its rows, because
    /// that line may be a row of empty cells.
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

    /// Returns whether this board must be parsed as a table, such as CSV. That is so if the parser
    /// for the judge's format would drop empty fields that are cells, or would complete the board
    /// with rows of the next board. `ahead` must be at the end of the board.
    pub(super) fn is_table<R: Read>(
        &self,
        ahead: &mut Lookahead<'_, R>,
        warnings: &mut Warnings,
    ) -> Result<bool> {
        let lines = self.lines().map(|(line, _)| line);
        if find_delimiter([self.as_str()].into_iter()).is_none() || self.legend().is_cell(";") {
            return Ok(false);
        }
        match find_empty_fields(lines, self.size().cols()) {
            Some(EmptyFields::Elsewhere) if self.is_full() => return Ok(true),
            Some(EmptyFields::AtEdges { fields, is_tsv }) if !self.is_sized() => {
                self.report_empty_edge_fields(fields, is_tsv, warnings)?;
            }
            _ => {}
        }
        Ok(self.has_uneven_gaps() && is_row_next(ahead, false)?)
    }

    /// Returns whether every row contains a comma, semicolon or tab, and empty lines separate some
    /// of the rows but not all.
    fn has_uneven_gaps(&self) -> bool {
        let lines = self.lines().skip_while(|(line, _)| line.trim().is_empty());
        let is_empty = lines.map(|(line, _)| line.trim().is_empty());
        let pairs = is_empty.clone().zip(is_empty.skip(1));
        self.rows().all(|(row, _)| find_delimiter([row.trim()].into_iter()).is_some())
            && pairs.clone().any(|pair| pair == (false, true))
            && pairs.clone().any(|pair| pair == (false, false))
    }

    /// Reports that the empty fields at the start or end of each row were skipped, although they
    /// may be empty cells. `fields` is the number of fields in a row, including the empty ones.
    fn report_empty_edge_fields(
        &self,
        fields: usize,
        is_tsv: bool,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let size = self.size();
        let place = self.first_place();
        let text = format!(
            "the empty fields at the end or the start of each row were passed over: say so with `--size {size}`, \
             or use `--size {}x{fields}` if they hold empty cells",
            size.rows()
        );
        if self.is_full() {
            return warnings.doubt(Topic::EmptyFields, place, text);
        }
        // Tabs at the edge of a row are probably just indentation, so they get no warning.
        if !is_tsv {
            warnings.warn_once(Topic::EmptyFields, place, || text);
        }
        Ok(())
    }

    /// Returns whether the first row is all dashes although the other rows use `.` for empty cells,
    /// which suggests that the first row is really a separator line.
    pub(super) fn may_start_with_separator(&self) -> bool {
        let mut rows = self.rows().map(|(row, _)| row);
        !self.legend().has_custom_marks()
            && rows.next().is_some_and(is_dashes)
            && rows.clone().any(|row| row.contains('.'))
            && !rows.any(|row| row.bytes().any(is_dash))
    }

    /// Warns if the board's first row is all dashes and may really be a separator line. Under
    /// `--expect`, the warning is an error.
    pub(super) fn report_dash_row(&self, warnings: &mut Warnings) -> Result<()> {
        if !self.may_start_with_separator() {
            return Ok(());
        }
        let advice = "use `--marks X,O,.` if it is a separator, or `--marks X,O,-` if not";
        let text = format!("this line of dashes was taken for a row: {advice}");
        warnings.doubt(Topic::Dashes, self.first_place(), text)
    }

    /// Iterates over the lines before the first row that hold only delimiters, such as `,,`. They
    /// may be rows of empty cells.
    fn delimiter_only_lines(&self) -> impl Iterator<Item = (&str, Place)> {
        let lines = self.whole_lines();
        let rows =
            lines.take_while(|(line, _)| line.bytes().all(|it| it == b' ' || is_delimiter(it)));
        let rows = rows.filter(|(line, _)| line.contains([',', ';']) || line.starts_with("\t\t"));
        rows.filter(|_| !self.legend().is_cell(";"))
    }

    /// Warns about delimiter-only lines, such as `,,`, above the first board, if there are enough
    /// of them to be an empty board.
    pub(super) fn report_delimiter_lines_above(&self, warnings: &mut Warnings) {
        if let Some((first, place)) = self.delimiter_only_lines().next()
            && self.delimiter_only_lines().count() >= self.size().rows()
        {
            warnings.warn_once(Topic::SkippedCells, place, || skipped_board_warning(first));
        }
    }

    /// Warns about lines after the last board that hold only delimiters, such as `,,`. If there are
    /// enough of them to be an empty board, the warning is an error under `--expect`.
    pub(super) fn report_delimiter_lines_below(&self, warnings: &mut Warnings) -> Result<()> {
        let Some((first, place)) = self.delimiter_only_lines().next() else { return Ok(()) };
        if self.delimiter_only_lines().count() >= self.size().rows() {
            return warnings.doubt(Topic::SkippedCells, place, skipped_board_warning(first));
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

/// Returns the warning for skipped delimiter-only lines that may be an empty board. The warning
/// quotes their `first` line.
fn skipped_board_warning(first: &str) -> String {
    format!(
        "skipped {} and the like: if they are a board, use `--marks X,O,`",
        quote(first.as_bytes())
    )
}
