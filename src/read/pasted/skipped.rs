//! Keeps skipped text until the next board is known, and then warns if the text mattered. A line
//! matters if it could be a row of that board. Names and numbers matter if they do not fit it.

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

/// The most suspects, and the most claims, that wait for one board. More would repeat their warnings.
const MAX_WAITING: usize = 16;

#[derive(Default)]
pub(super) struct Skipped {
    /// The suspects since the last board.
    suspects: Vec<Suspect>,
    /// On how many consecutive lines suspects have stood, and the last of those lines.
    streak: (usize, u64),
    /// A row of names above the next board, and how many it has.
    names: Option<(Box<Excerpt>, usize)>,
    /// The claims since the last heading.
    claims: Vec<Claim>,
}

impl Skipped {
    pub(super) fn add_suspect(&mut self, mut suspect: Suspect) {
        let ((count, last_line), line) = (self.streak, suspect.excerpt.place.line);
        self.streak = (if line <= last_line + 1 { count + 1 } else { 1 }, line);
        // Three lines together may be a whole board, in a mark that is not known.
        if self.streak.0 > 2 && suspect.suspicion == Suspicion::Faint {
            suspect.suspicion = Suspicion::Moderate;
        }
        let is_same =
            |it: &Suspect| (&it.widths, it.suspicion) == (&suspect.widths, suspect.suspicion);
        if self.suspects.len() < MAX_WAITING && !self.suspects.iter().any(is_same) {
            self.suspects.push(suspect);
        }
    }

    /// Adds a `row` of dashes that was taken for a separator, where a dash may be an empty cell too.
    pub(super) fn add_dashes(&mut self, row: &Row, is_dash_empty: bool) {
        let length = row.count_texts();
        // As a row, it may have lost a cell, or its end may have been cut off. Below an empty line it is
        // likelier to part two boards.
        if is_dash_empty && row.gap.empty_lines == 0 {
            let widest = if length < 3 { usize::MAX } else { length + 1 };
            self.add_suspect(Suspect::dashes(row.excerpt(), length..=widest, Suspicion::Moderate));
        }
        self.add_suspect(Suspect::dashes(row.excerpt(), length..=usize::MAX, Suspicion::Faint));
        self.streak.0 = 0;
    }

    /// Adds a `row` that was taken for the names of the next board's columns.
    pub(super) fn add_names(&mut self, row: &Row, warnings: &mut Warnings) {
        // Names have letters. Pieces such as `[1,` may be a row in some other form.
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

    /// A character that was taken for part of a separator or a comment, and that some programs print
    /// for an empty cell.
    pub(super) fn lost_empty_mark(&self) -> Option<char> {
        let suspects = self.suspects.iter();
        suspects.filter_map(|suspect| suspect.odd_mark).find(|mark| RARE_EMPTY_MARKS.contains(mark))
    }

    /// Reports the lines that may belong to a board of `size`, and the names that cannot. If
    /// `may_lack_row`, only the rows that were found have given that size.
    #[inline]
    pub(super) fn report_lines(
        &mut self,
        size: Size,
        may_lack_row: bool,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some((names, count)) = self.names.take() {
            // A name may also stand above a column of labels, on either side.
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

    /// Reports what is still waiting at the end of the input. The last board had `last_size`.
    pub(super) fn finish(
        &mut self,
        last_size: Option<Size>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some((names, _)) = self.names.take() {
            report_names(&names, warnings);
        }
        // Dashes that part the last board from no other may be what is left of one.
        for suspect in self.suspects.iter_mut().filter(|suspect| suspect.odd_mark.is_none()) {
            suspect.suspicion = Suspicion::Moderate;
        }
        last_size.map_or(Ok(()), |size| self.report_lines(size, false, warnings))
    }

    /// Reports the claims that contradict the case of `header`. Only a quantity that `is_assumed` can be
    /// contradicted, and not one that the text itself has shown.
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

    /// Whether a claim says that `win_length` in a row win.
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

/// Reports `row`, which is left over beside a board, and was taken for `what`.
pub(super) fn report_spare_row(row: &Row, what: &str, warnings: &mut Warnings) {
    let Excerpt { place, text } = *row.excerpt();
    let line = quote(text.as_bytes());
    warnings.warn_skipped(Topic::SkippedCells, &line, place, || {
        format!("skipped {line} as {what}, but it may be a row of a board")
    });
}

/// Doubts the boards of a text whose `cells` are not used.
pub(super) fn report_unused_cells(cells: &Excerpt, warnings: &mut Warnings) -> Result<()> {
    let advice = "put it in a comment, or give each board a file of its own";
    let text = format!("skipped {}, which may hold cells: {advice}", quote_title(&cells.text));
    warnings.doubt_skipped(cells.place, text)
}

/// Reports that the value of `key` is not judged, though it may be a board.
pub(super) fn report_other_board(key: &Excerpt, warnings: &mut Warnings) {
    let name = quote(key.text.as_bytes());
    warnings.warn_skipped(Topic::SkippedCells, &name, key.place, || {
        format!("skipped the value of {name}: only the `board` of an outermost object is judged")
    });
}
