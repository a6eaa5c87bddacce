//! Remembers skipped text until the next board has been read, and then warns if the text mattered.
//! A skipped line matters if it could be a row of that board. Column names, and numbers such as
//! `"k": 4`, matter if they do not match the board.

use super::item::{EmptyMark, Excerpt, GameHint, Likelihood, PossibleRow};
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::advice::skipped_row_warning;
use crate::read::case::Header;
use crate::read::marks::RARE_EMPTY_MARKS;
use crate::read::titles::{Quantity, quote_title};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::Alphabet;
use crate::text::error::Result;
use crate::text::escape::quote;

/// The maximum number of skipped lines that are remembered for warnings about one board. The same
/// limit applies to JSON keys such as `"k": 4`. More would only repeat the same warnings.
const MAX_WAITING: usize = 16;

#[derive(Default)]
pub(super) struct Skipped {
    /// The lines since the last board that were skipped as separators or comments, but may really
    /// be rows.
    possible_rows: Vec<PossibleRow>,
    /// How many lines in succession have just been skipped as separators or comments although they
    /// may really be rows.
    streak: usize,
    /// The line number of the latest skipped line that could be a row.
    streak_end_line: u64,
    /// A skipped row of column names above the next board, and the number of names in it.
    names: Option<(Box<Excerpt>, usize)>,
    /// The numbers, such as `"k": 4`, in the current object that may give the win length or a
    /// dimension.
    hints: Vec<GameHint>,
}

impl Skipped {
    pub(super) fn add_possible_row(&mut self, mut possible_row: PossibleRow) {
        let line = possible_row.excerpt.place.line;
        self.streak = if line <= self.streak_end_line + 1 { self.streak + 1 } else { 1 };
        self.streak_end_line = line;
        // Three consecutive skipped lines may be a whole board written in an unknown mark.
        if self.streak > 2 && possible_row.likelihood == Likelihood::Low {
            possible_row.likelihood = Likelihood::Medium;
        }
        let is_same = |it: &PossibleRow| {
            (&it.widths, it.likelihood) == (&possible_row.widths, possible_row.likelihood)
        };
        if self.possible_rows.len() < MAX_WAITING && !self.possible_rows.iter().any(is_same) {
            self.possible_rows.push(possible_row);
        }
    }

    /// Remembers `rows` of dashes that were skipped as separators. They are ignored if the file is
    /// known not to write empty cells as dashes, since they then cannot be rows.
    pub(super) fn add_separators<'a>(
        &mut self,
        rows: impl IntoIterator<Item = &'a Row>,
        empty_mark: EmptyMark,
    ) {
        if empty_mark != EmptyMark::NotDash {
            rows.into_iter().for_each(|row| self.add_dashes(row, empty_mark == EmptyMark::Dash));
        }
    }

    /// Remembers a `row` of dashes that was skipped as a separator but may be empty cells.
    /// `is_dash_empty` says whether the file is known to use dashes for empty cells.
    fn add_dashes(&mut self, row: &Row, is_dash_empty: bool) {
        let length = row.count_texts();
        // Since this file writes empty cells as dashes, a line of dashes may be a row that has lost
        // one cell or, if very short, a truncated row. After an empty line, though, it more likely
        // separates two boards.
        if is_dash_empty && row.gap.empty_lines == 0 {
            let widest = if length < 3 { usize::MAX } else { length + 1 };
            self.add_possible_row(PossibleRow::dashes(
                row.excerpt(),
                length..=widest,
                Likelihood::Medium,
            ));
        }
        self.add_possible_row(PossibleRow::dashes(
            row.excerpt(),
            length..=usize::MAX,
            Likelihood::Low,
        ));
        self.streak = 0;
    }

    /// Remembers a `row` that was skipped as the column names of the next board. Warns at once if
    /// it does not look like names, or replaces an earlier row with a different number of names.
    pub(super) fn add_names(&mut self, row: &Row, warnings: &mut Warnings) {
        // Real column names contain letters. Fragments such as `[1,` may be a row in another
        // format.
        let has_letter = |index| {
            row.text(index).iter().any(|byte| {
                !byte.is_ascii() || byte.is_ascii_alphabetic() && !Alphabet::USUAL.is_mark(*byte)
            })
        };
        let count = row.count_texts();
        if !(0..row.len()).any(has_letter) {
            return report_names(&row.excerpt(), warnings);
        }
        if let Some((names, _)) =
            self.names.replace((row.excerpt(), count)).filter(|it| it.1 != count)
        {
            report_names(&names, warnings);
        }
    }

    pub(super) fn add_hint(&mut self, hint: GameHint) {
        let is_same = |it: &GameHint| (it.quantity, it.value) == (hint.quantity, hint.value);
        if self.hints.len() < MAX_WAITING && !self.hints.iter().any(is_same) {
            self.hints.push(hint);
        }
    }

    pub(super) fn forget_hints(&mut self) {
        self.hints.clear();
    }

    /// Returns a character, `*` or `#`, that was skipped as part of a separator or comment although
    /// some programs print it for an empty cell.
    pub(super) fn lost_empty_mark(&self) -> Option<char> {
        let possible_rows = self.possible_rows.iter();
        possible_rows
            .filter_map(|possible_row| possible_row.unknown_mark)
            .find(|mark| RARE_EMPTY_MARKS.contains(mark))
    }

    /// Warns about skipped lines that could be rows of a board of `size`, and about column names
    /// that do not fit that board. `may_lack_row` says that the size was inferred and is not
    /// square, which makes a lost row more likely.
    #[inline]
    pub(super) fn report_lines(
        &mut self,
        size: Size,
        may_lack_row: bool,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some((names, count)) = self.names.take() {
            // There may be up to two more column names than the board has columns, because row
            // labels on the left and on the right may have names too.
            let fits = |cells: usize| (cells..=cells + 2).contains(&count);
            if !fits(size.cols()) && !fits(size.cells()) {
                report_names(&names, warnings);
            }
        }
        while let Some(possible_row) = self.possible_rows.pop() {
            if possible_row.widths.contains(&size.cols()) {
                report_possible_row(&possible_row, may_lack_row, warnings)?;
            }
        }
        Ok(())
    }

    /// Warns about the skipped text that is still remembered at the end of the input. `last_size`
    /// is the size of the last board, if there was one.
    pub(super) fn finish(
        &mut self,
        last_size: Option<Size>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some((names, _)) = self.names.take() {
            report_names(&names, warnings);
        }
        // Lines of dashes after the last board cannot be separating two boards, so they may be the
        // remains of a truncated board.
        for possible_row in
            self.possible_rows.iter_mut().filter(|possible_row| possible_row.unknown_mark.is_none())
        {
            possible_row.likelihood = Likelihood::Medium;
        }
        last_size.map_or(Ok(()), |size| self.report_lines(size, false, warnings))
    }

    /// Warns about each JSON key, such as `"k": 4`, that contradicts the size or win length in
    /// `header`. A key is checked only if `is_assumed` says that inarow had to assume that
    /// quantity.
    #[inline]
    pub(super) fn report_hints(
        &self,
        header: Header,
        is_assumed: impl Fn(Quantity) -> bool,
        warnings: &mut Warnings,
    ) {
        for GameHint { excerpt, quantity, value } in
            self.hints.iter().filter(|it| is_assumed(it.quantity))
        {
            let (used, what, flag) = match quantity {
                Quantity::WinLength => (header.rules.win_length(), "the win length", "-m"),
                Quantity::Rows => (header.size.rows() as u64, "the number of rows", "--size"),
                Quantity::Columns => (header.size.cols() as u64, "the number of columns", "--size"),
            };
            if *value != used {
                warnings.warn_skipped(Topic::StatedGame, &excerpt.text, excerpt.place, || {
                    let quoted = quote_title(&excerpt.text);
                    format!(
                        "{quoted} may give {what}, but {used} is assumed: set that with `{flag}`"
                    )
                });
            }
        }
    }

    /// Returns whether a number in the input, such as `"k": 4`, confirms `win_length`.
    pub(super) fn confirms_win_length(&self, win_length: u64) -> bool {
        self.hints.iter().any(|it| (it.quantity, it.value) == (Quantity::WinLength, win_length))
    }
}

fn report_possible_row(
    possible_row: &PossibleRow,
    may_lack_row: bool,
    warnings: &mut Warnings,
) -> Result<()> {
    if possible_row.likelihood == Likelihood::Low && !may_lack_row {
        return Ok(());
    }
    let place = possible_row.excerpt.place;
    let line = quote_title(&possible_row.excerpt.text);
    let text = match possible_row.unknown_mark {
        Some(mark) => skipped_row_warning(&possible_row.excerpt.text, mark),
        None => format!("skipped {line} as a separator, but it may be a row or part of one"),
    };
    if possible_row.likelihood == Likelihood::High && may_lack_row {
        return warnings.doubt_skipped(place, text);
    }
    warnings.warn_skipped(Topic::SkippedCells, &text, place, || text.clone());
    Ok(())
}

fn report_names(names: &Excerpt, warnings: &mut Warnings) {
    let line = quote_title(&names.text);
    warnings.warn_skipped(Topic::Title, &line, names.place, || {
        format!("skipped {line}, which does not name the columns of a board")
    });
}

/// Warns that `row` was skipped although it may be a row of a board. `what` says what it was taken
/// for, such as "labels".
pub(super) fn report_skipped_row(row: &Row, what: &str, warnings: &mut Warnings) {
    let Excerpt { place, text } = *row.excerpt();
    let line = quote(text.as_bytes());
    warnings.warn_skipped(Topic::SkippedCells, &line, place, || {
        format!("skipped {line} as {what}, but it may be a row of a board")
    });
}

/// Warns that skipped text may contain cells. Under `--expect`, fails instead.
pub(super) fn report_unused_cells(cells: &Excerpt, warnings: &mut Warnings) -> Result<()> {
    let advice = "put it in a comment, or give each board a file of its own";
    let text = format!("skipped {}, which may hold cells: {advice}", quote_title(&cells.text));
    warnings.doubt_skipped(cells.place, text)
}

/// Warns that the value of `key` was skipped although it may be a board.
pub(super) fn report_other_board(key: &Excerpt, warnings: &mut Warnings) {
    let name = quote(key.text.as_bytes());
    warnings.warn_skipped(Topic::SkippedCells, &name, key.place, || {
        format!("skipped the value of {name}: only the `board` of an outermost object is judged")
    });
}
