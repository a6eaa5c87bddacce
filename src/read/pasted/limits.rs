//! The size limits on pasted boards, and the error message for each limit.

use crate::grid::geometry::Size;
use crate::text::error::{Place, ReadError};

/// The maximum number of cells in a pasted board, including its labels.
pub(super) const MAX_CELLS: usize = 1 << 22;

/// The maximum number of rows in a pasted board: the longest allowed side, plus one row of labels.
pub(super) const MAX_ROWS: usize = Size::MAX_SIDE + 1;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) const MAX_CELL_BYTES: usize = 256;

/// The maximum nesting depth of brackets.
pub(super) const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Cells,
    Rows,
    LineBytes,
    CellBytes,
    /// The length of a quoted string. A string may hold a whole board, so its limit is
    /// [`MAX_CELLS`] bytes.
    StringBytes,
    Depth,
    /// A memory allocation has failed.
    Memory,
}

impl Limit {
    /// Returns the error for input at `place` that exceeds this limit.
    #[cold]
    pub(super) fn error(self, place: Place) -> ReadError {
        const USE_JUDGES: &str = "write it in the judge's format";
        const USE_SIZE: &str = "if these are several boards, use `--size`";
        let cause = match self {
            Self::Cells => {
                format!("a pasted board has over {MAX_CELLS} cells: {USE_JUDGES}, or {USE_SIZE}")
            }
            Self::Rows => format!("a board has over {} rows: {USE_SIZE}", Size::MAX_SIDE),
            Self::LineBytes => format!("the line is longer than {MAX_LINE_BYTES} bytes"),
            Self::CellBytes => format!("a cell is longer than {MAX_CELL_BYTES} bytes"),
            Self::StringBytes => format!("a string is longer than {MAX_CELLS} bytes"),
            Self::Depth => format!("brackets are nested more than {MAX_DEPTH} deep"),
            Self::Memory => {
                format!("out of memory: the pasted board is too big to hold; {USE_JUDGES}")
            }
        };
        ReadError::malformed(place, cause)
    }
}
