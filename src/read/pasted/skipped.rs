//! Remembers skipped text until the next board has been read, and then warns if the text mattered.
//! A skipped line matters if it could be a row of that board. Column names, and numbers such as
//! `"k": 4`, matter if they do not match the board.

use super::item::{Claim, Excerpt, Suspect, Suspicion};
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::advice::may_be_row;
use crate::read::case::Header;
use crate::read::marks::RARE_EMPTY_MARKS;
use crate::read::titles::{Quantity, quote_title};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::Alphabet;
use crate::text::error::Result;
use crate::text::escape::quote;

/// The maximum number of skipped lines, and separately of hints such as `"k": 4`, that are
/// remembered for one board. More would only repeat the same warnings.
const MAX_WAITING: usize = 16;

#[derive(Default)]
pub(super) struct Skipped {
    /// The lines skipped since the last board that could be rows.
    suspects: Vec<Suspect>,
    /// The number of consecutive skipped lines that could be rows, ending with the latest.
    streak: (usize, u64),
    /// A skipped row of column names above the next board, and the number of names in it.
    names: Option<(Box<Excerpt>, usize)>,
    /// The numbers, such as `"k": 4`, in the current object that may give the win length or a
    /// dimension.
    claims: Vec<Claim>,
}

impl Skipped {
    pub(super) fn add_suspect(&mut self, mut suspect: Suspect) {
        let ((count, last_line), line) = (self.streak, suspect.excerpt.place.line);
        self.streak = (if line <= last_line + 1 { count + 1 } else { 1 }, line);
        // Three consecutive skipped lines may be a whole board written in an unknown mark.
        if self.streak.0 > 2 && suspect.suspicion == Suspicion::Faint {
            suspect.suspicion = Suspicion::Moderate;
        }
        let is_same =
            |it: &Suspect| (&it.widths, it.suspicion) == (&suspect.widths, suspect.suspicion);
        if self.suspects.len() < MAX_WAITING && !self.suspects.iter().any(is_same) {
            self.suspects.push(suspect);
        }
    }

    /// Remembers a `row` of dashes that was skipped as a separator but may be empty cells.
    /// `is_dash_empty` says whether the file is known to use dashes for empty cells.
    pub(super) fn add_dashes(&mut self, row: &Row, is_dash_empty: bool) {
        let length = row.count_texts();
        // The line may be a row that has lost one cell or, if very short, a truncated row. After an
        // empty line, it more likely separates two boards.
        if is_dash_empty && row.gap.empty_lines == 0 {
            let widest = if length < 3 { usize::MAX } else { length + 1 };
            self.add_suspect(Suspect::dashes(row.excerpt(), length..=widest, Suspicion::Moderate));
        }
        self.add_suspect(Suspect::dashes(row.excerpt(), length..=usize::MAX, Suspicion::Faint));
        self.streak.0 = 0;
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

    pub(super) fn add_claim(&mut self, claim: Claim) {
        let is_same = |it: &Claim| (it.quantity, it.value) == (claim.quantity, claim.value);
        if self.claims.len() < MAX_WAITING && !self.claims.iter().any(is_same) {
            self.claims.push(claim);
        }
    }

    pub(super) fn forget_claims(&mut self) {
        self.claims.clear();
    }

    /// Returns a character, `*` or `#`, that was skipped as part of a separator or comment although
    /// some programs print it for an empty cell.
    pub(super) fn lost_empty_mark(&self) -> Option<char> {
        let suspects = self.suspects.iter();
        suspects.filter_map(|suspect| suspect.odd_mark).find(|mark| RARE_EMPTY_MARKS.contains(mark))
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
            // There may be up to two extra names, above row labels on the left and on the right.
            let fits = |cells: usize| (cells..=cells + 2).contains(&count);
            if !fits(size.cols()) && !fits(size.cells()) {
                report_names(&names, warnings);
            }
        }
        while let Some(suspect) = self.suspects.pop() {
            if suspect.widths.contains(&size.cols()) {
                report_suspect(&suspect, may_lack_row, warnings)?;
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
        // Dashes after the last board separate it from nothing, so they may be the remains of a
        // truncated board.
        for suspect in self.suspects.iter_mut().filter(|suspect| suspect.odd_mark.is_none()) {
            suspect.suspicion = Suspicion::Moderate;
        }
        last_size.map_or(Ok(()), |size| self.report_lines(size, false, warnings))
    }

    /// Warns about each number in the input, such as `"k": 4`, that contradicts the size or win
    /// length in `header`. Only quantities for which `is_assumed` returns true are compared, since
    /// the others are certain.
    #[inline]
    pub(super) fn report_claims(
        &self,
        header: Header,
        is_assumed: impl Fn(Quantity) -> bool,
        warnings: &mut Warnings,
    ) {
        for Claim { excerpt, quantity, value } in
            self.claims.iter().filter(|it| is_assumed(it.quantity))
        {
            let (used, what, flag) = match quantity {
                Quantity::WinLength => (header.rules.win_length(), "the win length", "-m"),
                Quantity::Rows => (header.size.rows() as u64, "the number of rows", "--size"),
                Quantity::Columns => (header.size.cols() as u64, "the number of columns", "--size"),
            };
            if *value != used {
                warnings.warn_skipped(Topic::StatedGame, &excerpt.text, excerpt.place, || {
                    let claim = quote_title(&excerpt.text);
                    format!(
                        "{claim} may give {what}, but {used} is assumed: set that with `{flag}`"
                    )
                });
            }
        }
    }

    /// Returns whether a number in the input, such as `"k": 4`, confirms `win_length`.
    pub(super) fn claims_win_length(&self, win_length: u64) -> bool {
        self.claims.iter().any(|it| (it.quantity, it.value) == (Quantity::WinLength, win_length))
    }
}

fn report_suspect(suspect: &Suspect, may_lack_row: bool, warnings: &mut Warnings) -> Result<()> {
    if suspect.suspicion == Suspicion::Faint && !may_lack_row {
        return Ok(());
    }
    let (place, line) = (suspect.excerpt.place, quote_title(&suspect.excerpt.text));
    let text = match suspect.odd_mark {
        Some(mark) => may_be_row(&suspect.excerpt.text, mark),
        None => format!("skipped {line} as a separator, but it may be a row or part of one"),
    };
    if suspect.suspicion == Suspicion::Strong && may_lack_row {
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
pub(super) fn report_spare_row(row: &Row, what: &str, warnings: &mut Warnings) {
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
