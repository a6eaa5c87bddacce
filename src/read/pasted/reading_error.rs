//! The reasons why an attempt to read some rows as a board can fail. Several ways to remove labels
//! and frames are tried, and most fail, so a message is formatted only for the failure that is
//! reported.

use super::grid::CellRef;
use super::row::Row;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::sides::Sides;
use crate::read::advice::{
    CROPPED, NAME_MARKS, SPACE_FOR_EMPTY, USE_REPLAY, ZERO_FOR_O, encoding_error, name_mark,
    quote_character,
};
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError};
use crate::text::escape::quote;
use crate::text::plural::plural;

#[derive(Clone, Copy)]
pub(super) struct ReadingError<'a> {
    pub(super) cell_ref: CellRef<'a>,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    UnknownMark,
    /// A cell is a space, although the board has a mark or numbers for its empty cells.
    MissingCell,
    /// A cell has no text or is `null`, although the board uses `0` for its empty cells.
    EmptyAmongZeros,
    UnevenSpacing,
    /// A row has a different number of cells from the first row. `may_have_lost_cells` is true if
    /// the missing cells may have been written as spaces.
    RowLength {
        expected: usize,
        found: usize,
        may_have_lost_cells: bool,
    },
    LabelCount {
        labels: usize,
        found: usize,
    },
    Size {
        expected: Size,
        found: Size,
    },
    Limit(LimitError),
    NoRows,
}

impl<'a> ReadingError<'a> {
    /// Creates an error that concerns the whole board. It is reported at the end of the board's
    /// `last` row.
    pub(super) fn after(last: &'a Row, cause: Cause) -> Self {
        Self { cell_ref: (last, last.len()), cause }
    }

    /// Returns a sort key for how far into the text this error lies. Of several failed attempts to
    /// read a board, the one that got furthest is reported.
    pub(super) fn progress(self) -> (Place, usize) {
        let (row, index) = self.cell_ref;
        (row.start(), index.min(row.len().saturating_sub(1)))
    }

    #[cold]
    pub(super) fn into_error(self, legend: &Legend) -> ReadError {
        let (row, index) = self.cell_ref;
        let cause = match self.cause {
            Cause::UnknownMark => unknown_mark(row, index, legend),
            Cause::MissingCell => {
                "a cell is missing here, or blank where others have a mark".to_owned()
            }
            Cause::EmptyAmongZeros => {
                let advice = "fill it in, or use `--marks 1,2,0` if both mean an empty cell";
                format!("this cell is empty, where others hold `0`: {advice}")
            }
            Cause::UnevenSpacing => "the cells are not evenly spaced".to_owned(),
            Cause::RowLength { expected, found, may_have_lost_cells } => {
                let advice = match row.comment_sign {
                    Some(sign) => format!("; {}", name_mark(sign)),
                    None if may_have_lost_cells => format!("; {SPACE_FOR_EMPTY}"),
                    None => String::new(),
                };
                format!(
                    "expected {}, as in the first row, found {found}{advice}",
                    plural(expected, "cell")
                )
            }
            Cause::LabelCount { labels, found } => {
                format!("expected {} under the labels, found {found}", plural(labels, "cell"))
            }
            Cause::Size { expected, found } => {
                let [expected, found] = [expected, found].map(Sides::from);
                format!("expected a board of {expected:#}, found {found:#}")
            }
            Cause::Limit(limit) => limit.to_string(),
            Cause::NoRows => "expected a row of cells".to_owned(),
        };
        ReadError::malformed(row.place(index), cause)
    }
}

/// Returns the error message, with advice, for the unknown mark in cell `index` of `row`.
fn unknown_mark(row: &Row, index: usize, legend: &Legend) -> String {
    let text = row.text(index);
    let string = as_text(text);
    let found = match string.chars().collect::<Vec<_>>()[..] {
        [character] => quote_character(character),
        _ => quote(text),
    };
    let side = (row.len() - 1).isqrt();
    let is_labelled_board =
        side > 2 && side * side == row.len() - 1 && row.mark(side * side) == Mark::Unknown;
    let one_a_line = format!("for one board and its label a line, use `--size {side}`");
    let is_point = row.marks.has_only(MarkSet::NUMBERS) && row.len() == 2;
    match &*string {
        "~" | "..." | ".." | "…" => CROPPED.to_owned(),
        "\u{FFFD}" => format!("unknown mark {found}: save the file as UTF-8"),
        "0" if !legend.has_custom_marks() && row.marks.has_any(MarkSet::DEFINITE) => {
            ZERO_FOR_O.to_owned()
        }
        "0" if row.marks.has_any(MarkSet::VALUELESS) => {
            format!("unknown mark {found} among empty cells: {NAME_MARKS}")
        }
        _ if is_point => format!("unknown mark {found}: {USE_REPLAY}"),
        _ if is_labelled_board && index == side * side => {
            format!("unknown mark {found}: {one_a_line}")
        }
        _ if is_labelled_board => format!("unknown mark {found}: {NAME_MARKS}; {one_a_line}"),
        _ => encoding_error(text).unwrap_or_else(|| format!("unknown mark {found}: {NAME_MARKS}")),
    }
}
