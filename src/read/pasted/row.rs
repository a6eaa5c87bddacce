//! A row of cells, which is the common output of the picture, table and array parsers.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::item::Excerpt;
use super::limits::{Limit, MAX_CELLS};
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::text::decode::as_text;
use crate::text::error::Place;
use crate::text::escape::QUOTE_LIMIT;

/// What else a parsed row may be or contain besides plain cells, such as labels or a frame. This
/// depends on whether it came from a picture, a table or an array, so the parser fills it in. Each
/// field's name completes "the row may", as in `row.may.have_labels`.
#[derive(Clone, Copy, Default)]
pub(super) struct Possibilities {
    /// The row may be column labels, or may have a row label at either end.
    pub(super) have_labels: bool,
    /// A first or last cell without text may lie outside the board's frame, as in `| X | O |`.
    pub(super) have_margins: bool,
    /// Empty rows and columns may surround the board, as they do in a spreadsheet.
    pub(super) have_surrounding_cells: bool,
    /// The row may have had empty cells written as spaces, which were lost when it was split into
    /// words.
    pub(super) have_lost_cells: bool,
    /// The row's spaces may be empty cells or just spacing between cells, and trailing spaces may
    /// have been trimmed.
    pub(super) be_spaced: bool,
    /// The row may be a separator line if it has nothing but dashes.
    pub(super) be_separator: bool,
    /// The row may be mere padding above or below a row of cells, as `   |   |` can be.
    pub(super) be_padding: bool,
    pub(super) be_board: WholeBoard,
    /// If the row is a whole board, it may have one extra field: an index before the cells, or a
    /// label after them.
    pub(super) have_extra_field: bool,
    /// The win length may still be stated after the row's board, as in
    /// `{"board": ..., "win_length": 4}`.
    pub(super) precede_win_length: bool,
}

/// How likely it is, judging by its syntax, that one line or list holds a whole board rather than
/// one row. If the size is known and this is not `Never`, it is read as a whole board when it has
/// the right number of cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WholeBoard {
    #[default]
    Never,
    /// The line is more likely one row than a whole board, as in CSV.
    Possibly,
    /// The line is as likely to be a whole board as one row, as with `XOX.O.X..`.
    Often,
    /// The row is a list in brackets. It is read as a whole board if it is not inside another list
    /// and has a square number of cells.
    Usually,
}

/// The numbers of separator lines and empty lines directly above a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) separators: u8,
    pub(super) empty_lines: u8,
}

/// The result of interpreting a row as column labels.
#[derive(Clone, Copy)]
pub(super) struct ColumnLabels {
    /// The number of labels if they form a series such as `a b c`, or `None` if they are arbitrary
    /// names.
    pub(super) count: Option<usize>,
    /// Whether the row can only be labels, and cannot also be a row of cells.
    pub(super) is_certain: bool,
}

/// One cell of a row. It takes four bytes, so that the largest pasted board fits in 16 MiB.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) mark: Mark,
    /// The cell's text if that is a single byte, and otherwise 0.
    byte: u8,
    /// The number of text columns from the start of the previous cell to the start of this one. It
    /// is [`FAR`] if the cell is on another line or the number does not fit.
    distance: u16,
}

/// A sentinel for a cell's `distance`, which means that the cell's position is stored in
/// [`Row::far_places`].
const FAR: u16 = u16::MAX;

pub(super) struct Row {
    cells: Vec<Cell>,
    /// The set of marks that occur in the row.
    pub(super) marks: MarkSet,
    pub(super) may: Possibilities,
    pub(super) gap: Gap,
    /// Whether the row is a quoted string or an inner list, so that quotes or brackets will show
    /// where its board ends.
    pub(super) is_enclosed: bool,
    /// Whether the row's line starts with the vertical bar of a frame, and whether it ends with
    /// one, as `| X | O |` does.
    pub(super) is_framed: [bool; 2],
    /// Whether the row belongs to an array whose name does not contain "board", as in `moves = [`.
    pub(super) is_named_unlike_a_board: bool,
    /// The `#` that started a comment after this row's cells, if the comment held nothing but
    /// marks. Such a `#` may really have been a cell.
    pub(super) comment_sign: Option<char>,
    pub(super) labels: Option<ColumnLabels>,
    /// The size limit that prevented cells from being added to the row, if any.
    pub(super) exceeded: Option<Limit>,
    first_place: Place,
    last_place: Place,
    far_places: Vec<Place>,
    /// The concatenated texts of the row's cells that are longer than one byte. Only texts that may
    /// be needed as labels or in messages are kept: unknown marks, and numbers other than -1, 0, 1
    /// and 2.
    long_texts: Vec<u8>,
    /// For each text in `long_texts`, the index of its cell and the offset where the text ends.
    long_text_ends: Vec<(u32, u32)>,
    /// The first bytes of the row's line, to quote in a warning if the row is skipped.
    source: ArrayVec<u8, { QUOTE_LIMIT + 1 }>,
}

impl Row {
    pub(super) fn new() -> Self {
        Self {
            cells: Vec::new(),
            marks: MarkSet::default(),
            may: Possibilities::default(),
            gap: Gap::default(),
            is_enclosed: false,
            is_framed: [false; 2],
            is_named_unlike_a_board: false,
            comment_sign: None,
            labels: None,
            exceeded: None,
            first_place: Place::START,
            last_place: Place::START,
            far_places: Vec::new(),
            long_texts: Vec::new(),
            long_text_ends: Vec::new(),
            source: ArrayVec::new(),
        }
    }

    /// Resets the row for reuse, keeping its allocations.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.clear_cells();
        self.source.clear();
        (self.gap, self.labels) = Default::default();
        (self.is_enclosed, self.is_framed, self.is_named_unlike_a_board, self.comment_sign) =
            Default::default();
    }

    /// Removes the cells added so far, so that the same line can be split in another way.
    #[inline]
    pub(super) fn clear_cells(&mut self) {
        self.cells.clear();
        self.far_places.clear();
        self.long_texts.clear();
        self.long_text_ends.clear();
        (self.marks, self.may) = Default::default();
    }

    /// Returns whether the row's allocations are small enough to be kept for reuse.
    pub(super) fn is_small(&self) -> bool {
        self.cells.capacity() + self.long_texts.capacity() <= 4096
    }

    /// Adds a cell with the given `text`, which starts at `place` in the input.
    #[inline(always)]
    pub(super) fn push(&mut self, text: &[u8], place: Place, legend: &Legend) {
        if text.len() > 1 {
            return self.push_long(text, place, legend);
        }
        // A branch on whether the cell is empty would often be mispredicted, so branchless selects
        // are used.
        let byte = *select_unpredictable(text.is_empty(), &[0][..], text).first().unwrap_or(&0);
        let mark = select_unpredictable(text.is_empty(), Mark::Nothing, legend.byte(byte));
        self.push_mark(mark, byte, place);
    }

    fn push_long(&mut self, text: &[u8], place: Place, legend: &Legend) {
        let mark = legend.mark(text);
        if matches!(mark, Mark::OtherNumber | Mark::Unknown) {
            if self.long_texts.try_reserve(text.len()).is_err()
                || self.long_text_ends.try_reserve(1).is_err()
            {
                self.exceeded = Some(Limit::Memory);
                return;
            }
            self.long_texts.extend(text);
            self.long_text_ends.push((self.len() as u32, self.long_texts.len() as u32));
        }
        self.push_mark(mark, 0, place);
    }

    /// Adds a cell whose `mark` is already known. `byte` is the cell's text if that is a single
    /// byte, and otherwise 0.
    #[inline(always)]
    pub(super) fn push_mark(&mut self, mark: Mark, byte: u8, place: Place) {
        if self.cells.len() == self.cells.capacity() && !self.grow(1) {
            return;
        }
        if self.cells.is_empty() {
            (self.first_place, self.last_place) = (place, place);
        }
        let distance = place.column.wrapping_sub(self.last_place.column);
        let is_near = place.line == self.last_place.line && distance < FAR.into();
        let distance = if is_near { distance as u16 } else { self.keep_far_place(place) };
        self.cells.push(Cell { mark, byte, distance });
        self.marks.insert(mark);
        self.last_place = place;
    }

    /// Adds one cell for each byte of the ASCII `text`, which starts at `place`. `cell` maps each
    /// byte to the cell's mark and the byte to store as its text.
    #[inline(always)]
    pub(super) fn push_each(&mut self, text: &[u8], place: Place, cell: impl Fn(u8) -> (Mark, u8)) {
        let Some((&first, others)) = text.split_first() else { return };
        let (mark, byte) = cell(first);
        self.push_mark(mark, byte, place);
        if self.cells.capacity() - self.len() < others.len() && !self.grow(others.len()) {
            return;
        }
        let mut marks = self.marks;
        self.cells.extend(others.iter().map(|&byte| {
            let (mark, byte) = cell(byte);
            marks.insert(mark);
            Cell { mark, byte, distance: 1 }
        }));
        self.marks = marks;
        self.last_place.column += others.len() as u64;
    }

    /// Reserves room for `count` more cells. Returns false, and records the reason in
    /// `self.exceeded`, if the cell limit or the available memory does not allow it.
    #[cold]
    fn grow(&mut self, count: usize) -> bool {
        if self.len() + count > MAX_CELLS {
            self.exceeded = Some(Limit::Cells);
        } else if self.cells.try_reserve(count).is_err() {
            self.exceeded = Some(Limit::Memory);
        }
        self.exceeded.is_none()
    }

    #[inline(never)]
    fn keep_far_place(&mut self, place: Place) -> u16 {
        match self.far_places.try_reserve(1) {
            Ok(()) => self.far_places.push(place),
            Err(_) => self.exceeded = Some(Limit::Memory),
        }
        FAR
    }

    /// Saves the start of `line`, to quote in a warning if the row is skipped. A row with a stone
    /// is never skipped, so nothing is saved for it.
    #[inline]
    pub(super) fn keep_source(&mut self, line: &str) {
        if !self.marks.has_any(MarkSet::STONES) {
            let length = line.len().min(self.source.remaining_capacity());
            let _ = self.source.try_extend_from_slice(&line.as_bytes()[..length]);
        }
    }

    /// Returns the saved start of the row's line and its position, to quote in a warning.
    pub(super) fn excerpt(&self) -> Box<Excerpt> {
        Excerpt::new(self.first_place, &as_text(&self.source))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Returns the mark of cell `index`. An index past the end gives `Mark::Space`, because
    /// trailing spaces may have been trimmed.
    #[inline]
    pub(super) fn mark(&self, index: usize) -> Mark {
        self.cells.get(index).map_or(Mark::Space, |cell| cell.mark)
    }

    #[inline]
    pub(super) fn is_textless_at(&self, index: usize) -> bool {
        MarkSet::TEXTLESS.has(self.mark(index))
    }

    /// Returns the text of cell `index`. A known multi-byte mark is returned in a canonical
    /// spelling, such as `X` for `❌`.
    #[inline]
    pub(super) fn text(&self, index: usize) -> &[u8] {
        match self.cells.get(index) {
            None => b"",
            Some(Cell { byte: byte @ 1.., .. }) => std::slice::from_ref(byte),
            Some(cell) => self.long_text(cell.mark, index),
        }
    }

    fn long_text(&self, mark: Mark, index: usize) -> &[u8] {
        match mark {
            Mark::X => b"X",
            Mark::O => b"O",
            Mark::Empty | Mark::Dash => b".",
            Mark::Nothing | Mark::Space => b"",
            Mark::Null => b"null",
            Mark::Zero => b"0",
            Mark::One => b"1",
            Mark::Two => b"2",
            Mark::MinusOne => b"-1",
            Mark::OtherNumber | Mark::Unknown => {
                let ends = &self.long_text_ends;
                // If no text is stored for this cell, its text is a NUL byte. A cell's `byte` field
                // cannot record that, because 0 there means that the text is not a single byte.
                let Ok(at) = ends.binary_search_by_key(&index, |end| end.0 as usize) else {
                    return b"\0";
                };
                let start = at.checked_sub(1).map_or(0, |before| ends[before].1);
                &self.long_texts[start as usize..ends[at].1 as usize]
            }
        }
    }

    #[inline]
    pub(super) fn start(&self) -> Place {
        self.first_place
    }

    /// Returns the input position of cell `index`, or of the last cell if `index` is past the end.
    pub(super) fn place(&self, index: usize) -> Place {
        let mut far_places = self.far_places.iter();
        let cells = self.cells.iter().take(index.saturating_add(1));
        cells.fold(self.first_place, |place, cell| match cell.distance {
            FAR => far_places.next().copied().unwrap_or(place),
            distance => Place { column: place.column + u64::from(distance), ..place },
        })
    }

    /// Returns the input position of the row's last cell.
    pub(super) fn end(&self) -> Place {
        self.last_place
    }

    /// Returns the column labels that this row may be. Returns `None` if the row is a quoted string
    /// or an inner list, because such a row cannot stand above or below a board.
    #[inline]
    pub(super) fn outer_labels(&self) -> Option<ColumnLabels> {
        self.labels.filter(|_| !self.is_enclosed)
    }

    /// Returns the index of the first cell that has text other than a word such as `null`.
    pub(super) fn first_value(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !MarkSet::VALUELESS.has(cell.mark))
    }

    /// Returns the number of cells that have any text.
    pub(super) fn count_texts(&self) -> usize {
        self.cells.iter().filter(|cell| !MarkSet::TEXTLESS.has(cell.mark)).count()
    }

    /// Returns whether every cell is a space or has no text, as in `,,`.
    #[inline]
    pub(super) fn is_textless(&self) -> bool {
        self.marks.has_only(MarkSet::TEXTLESS)
    }

    /// Returns whether the row is a line of dashes in a picture, and so may be either empty cells
    /// or a separator.
    #[inline]
    pub(super) fn is_dashes(&self) -> bool {
        const DASHES: MarkSet = MarkSet::TEXTLESS.with(MarkSet::of(&[Mark::Dash]));
        self.may.be_separator && self.marks.has_only(DASHES) && !self.is_textless()
    }
}
