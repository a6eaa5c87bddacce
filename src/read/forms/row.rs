//! What the three parsers yield: rows of cell texts, and what stands between them.

use std::ops::Range;

use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::marks::{Legend, Mark};
use crate::text::error::{Place, ReadError};

/// The most cells of a pasted board, its labels included.
pub(super) const MAX_CELLS: usize = 1 << 22;

/// The most bytes of one cell's text.
pub(super) const MAX_CELL_BYTES: usize = 256;

pub(super) const CROPPED: &str = "part of the board is left out: give the whole board";

pub(super) fn cell_too_long(place: Place) -> ReadError {
    ReadError::malformed(place, format_args!("a cell is longer than {MAX_CELL_BYTES} bytes"))
}

pub(super) fn board_too_big(place: Place) -> ReadError {
    let advice = "use `--size`, or the judge's own format";
    ReadError::malformed(place, format_args!("a pasted board has over {MAX_CELLS} cells: {advice}"))
}

/// What a parser has come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Row,
    /// No board goes on past here.
    Break,
    /// A break, and the size of the boards that follow, with their rules if they are m in a row.
    Heading(Size, Option<Rules>),
    End,
}

/// How the cells of a row were told apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Split {
    /// By blanks.
    #[default]
    Words,
    /// By their places under labels or a ruler, so that a blank may be a cell.
    Columns,
    /// Each character is one, and there are no blanks.
    Letters,
    /// Each character is one, though a space may only stand between cells.
    Loose,
    Bars,
    Fields,
    /// The items of a list, which has no labels.
    Items,
}

/// The lines without cells above a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) rules: u8,
    pub(super) blanks: u8,
}

/// What a row says, if it names the columns.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    /// How many columns it counts, if it counts them.
    pub(super) columns: Option<usize>,
    /// It cannot be a row of cells, wherever it stands.
    pub(super) certain: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) mark: Mark,
    /// Where its text ends in the row's.
    end: u32,
    /// How many lines below the row's first it stands.
    lines: u32,
    column: u32,
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    pub(super) split: Split,
    pub(super) gap: Gap,
    /// It lies within brackets that will end its board.
    pub(super) enclosed: bool,
    /// It starts, and it ends, with a bar that has no room for a cell beyond it.
    pub(super) walls: [bool; 2],
    /// It belongs to an array that follows a name, and that name is not `board`.
    pub(super) has_other_name: bool,
    pub(super) labels: Option<Labels>,
    text: String,
    line: u64,
}

impl Row {
    /// Empties the row, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.text.clear();
        (self.gap, self.enclosed, self.walls, self.has_other_name) = Default::default();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: &str, place: Place, legend: &Legend) {
        if self.cells.is_empty() {
            self.line = place.line;
            self.text.clear();
        }
        match *text.as_bytes() {
            [] => {}
            [byte] => self.text.push(byte.into()),
            _ => self.text.push_str(text),
        }
        self.cells.push(Cell {
            mark: legend.mark(text),
            end: self.text.len() as u32,
            lines: (place.line - self.line) as u32,
            column: place.column as u32,
        });
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn text(&self, index: usize) -> &str {
        &self.text[self.span(index)]
    }

    /// Quicker than asking its text, whose slicing branches on what stands there.
    pub(super) fn is_empty_at(&self, index: usize) -> bool {
        self.span(index).is_empty()
    }

    fn span(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.cells[before].end);
        start as usize..self.cells[index].end as usize
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.text(index))
    }

    /// The place of the cell at `index`, or of the last one if there are fewer.
    pub(super) fn place(&self, index: usize) -> Place {
        let cell = self.cells.get(index).or(self.cells.last());
        let (lines, column) = cell.map_or((0, 1), |cell| (cell.lines, cell.column));
        Place { line: self.line + u64::from(lines), column: column.into() }
    }

    /// Its labels, if it may stand above or below a board. Within brackets, it is part of one.
    pub(super) fn heads(&self) -> Option<Labels> {
        self.labels.filter(|_| !self.enclosed)
    }

    /// The mark of the first cell that is not blank.
    pub(super) fn first_mark(&self) -> Option<Mark> {
        self.cells.iter().map(|cell| cell.mark).find(|&mark| mark != Mark::Blank)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn has(&self, wanted: impl Fn(Mark) -> bool) -> bool {
        self.cells.iter().any(|cell| wanted(cell.mark))
    }

    /// Whether this row of a picture may be a rule: it has only `-`, `+` and `_`.
    pub(super) fn is_dashes(&self) -> bool {
        !matches!(self.split, Split::Fields | Split::Items)
            && !self.enclosed
            && !self.is_blank()
            && self.text.bytes().all(|byte| b"-+_".contains(&byte))
            && !self.has(|mark| matches!(mark, Mark::Stone(_)))
    }
}
