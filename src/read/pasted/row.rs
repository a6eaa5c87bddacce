//! A row of cell texts, as each of the three parsers hands it over.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::item::Excerpt;
use super::limits::{Limit, MAX_CELLS};
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::text::decode::as_text;
use crate::text::error::Place;
use crate::text::escape::QUOTE_LIMIT;

/// What a row's syntax leaves open. A parser fills this in, so that later steps need not know the syntax.
/// Each field's name completes "the row may", as in `row.may.have_labels`.
#[derive(Clone, Copy, Default)]
pub(super) struct Possibilities {
    /// The row may name the columns, or have a label of its own at either end.
    pub(super) have_labels: bool,
    /// An empty first or last cell may lie outside the board's frame.
    pub(super) have_margins: bool,
    /// Empty rows and columns may surround the board, as they do in a spreadsheet.
    pub(super) have_spare_cells: bool,
    /// Empty cells may have been written as spaces, and so have been lost.
    pub(super) have_lost_cells: bool,
    /// Its spaces may be cells or may only stand between cells, and its last ones may be trimmed.
    pub(super) be_spaced: bool,
    /// If it has nothing but dashes, it may be a separator line.
    pub(super) be_separator: bool,
    /// It may only put room above or below the cells of another row.
    pub(super) be_padding: bool,
    pub(super) be_board: WholeBoard,
    /// As a whole board, it may have one more cell: an index before the others, or a label after them.
    pub(super) have_extra_field: bool,
    /// Text after its board may still give that board's win length.
    pub(super) precede_win_length: bool,
}

/// How likely it is that one row is a whole board. With a size, any row that may be one is, if it fits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WholeBoard {
    #[default]
    Never,
    /// It is likelier to be a row.
    Possibly,
    /// It is as likely to be a board as a row.
    Often,
    /// It shows its own end, and is a board if it stands alone and has a square number of cells.
    Usually,
}

/// The lines without cells that stand right above a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) separators: u8,
    pub(super) empty_lines: u8,
}

/// What a row says, if it is read as the labels of the columns.
#[derive(Clone, Copy)]
pub(super) struct ColumnLabels {
    /// How many columns the labels count. Names that make no series count none.
    pub(super) count: Option<usize>,
    /// Whether the row cannot also be a row of cells.
    pub(super) is_certain: bool,
}

/// A cell takes four bytes, so that the largest board fits in 16 MiB.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) mark: Mark,
    /// Its text, if that is one byte. Otherwise this is 0.
    byte: u8,
    /// How many columns after the cell before it this one starts, or [`FAR`].
    distance: u16,
}

/// The distance of a cell whose place is in [`Row::far_places`].
const FAR: u16 = u16::MAX;

pub(super) struct Row {
    cells: Vec<Cell>,
    /// The kinds of its cells.
    pub(super) marks: MarkSet,
    pub(super) may: Possibilities,
    pub(super) gap: Gap,
    /// Whether it lies within brackets or quotes that will show where its board ends.
    pub(super) is_enclosed: bool,
    /// Whether a frame touches its start, and its end, and so leaves no room for a cell there.
    pub(super) is_framed: [bool; 2],
    /// Whether a name stands before its board, and that name is not `board`.
    pub(super) has_other_name: bool,
    /// The character after its cells that was taken to start a comment, though only marks follow it.
    pub(super) comment_sign: Option<char>,
    pub(super) labels: Option<ColumnLabels>,
    /// The limit that made it lose cells, if one did.
    pub(super) exceeded: Option<Limit>,
    first_place: Place,
    last_place: Place,
    far_places: Vec<Place>,
    /// The texts of several bytes that a label or a message may need, one after the other.
    long_texts: Vec<u8>,
    /// For each of those texts, the index of its cell and where it ends.
    long_text_ends: Vec<(u32, u32)>,
    /// The start of its line, for a warning if the row is skipped.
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
            has_other_name: false,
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

    /// Empties the row, and keeps its memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.clear_cells();
        self.source.clear();
        (self.gap, self.labels) = Default::default();
        (self.is_enclosed, self.is_framed, self.has_other_name, self.comment_sign) =
            Default::default();
    }

    /// Takes back the cells that have been added, so that the line can be cut in another way.
    #[inline]
    pub(super) fn clear_cells(&mut self) {
        self.cells.clear();
        self.far_places.clear();
        self.long_texts.clear();
        self.long_text_ends.clear();
        (self.marks, self.may) = Default::default();
    }

    /// Whether it holds so little memory that many like it can be kept for reuse.
    pub(super) fn is_small(&self) -> bool {
        self.cells.capacity() + self.long_texts.capacity() <= 4096
    }

    /// Adds the cell whose `text` starts at `place`.
    #[inline(always)]
    pub(super) fn push(&mut self, text: &[u8], place: Place, legend: &Legend) {
        if text.len() > 1 {
            return self.push_long(text, place, legend);
        }
        // This selects and does not branch, because which cells are empty cannot be predicted.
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

    /// Adds a cell whose `mark` is known already. Its text is `byte`, unless that is 0.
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

    /// Adds a cell for each byte of the ASCII `text` at `place`, with the mark and the text that `cell`
    /// gives for it.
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

    /// Makes room for `count` more cells, unless that would go past a limit.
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

    /// Keeps the start of the row's `line`. A row with a stone is never skipped, and needs none.
    #[inline]
    pub(super) fn keep_source(&mut self, line: &str) {
        if !self.marks.has_any(MarkSet::STONES) {
            let length = line.len().min(self.source.remaining_capacity());
            let _ = self.source.try_extend_from_slice(&line.as_bytes()[..length]);
        }
    }

    /// The start of its line, with its place.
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

    /// The mark at `index`. Beyond the row's end stand the spaces that may have been trimmed.
    #[inline]
    pub(super) fn mark(&self, index: usize) -> Mark {
        self.cells.get(index).map_or(Mark::Space, |cell| cell.mark)
    }

    #[inline]
    pub(super) fn is_textless_at(&self, index: usize) -> bool {
        MarkSet::TEXTLESS.has(self.mark(index))
    }

    /// The text at `index`. A known mark of several bytes is given in its plainest spelling.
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
                // A text that is not listed is the one byte 0.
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

    /// The place of the cell at `index`, or of the last cell if there are fewer.
    pub(super) fn place(&self, index: usize) -> Place {
        let mut far_places = self.far_places.iter();
        let cells = self.cells.iter().take(index.saturating_add(1));
        cells.fold(self.first_place, |place, cell| match cell.distance {
            FAR => far_places.next().copied().unwrap_or(place),
            distance => Place { column: place.column + u64::from(distance), ..place },
        })
    }

    /// The place of its last cell.
    pub(super) fn end(&self) -> Place {
        self.last_place
    }

    /// Its labels, if it may stand above or below a board. An enclosed row is part of its board.
    #[inline]
    pub(super) fn outer_labels(&self) -> Option<ColumnLabels> {
        self.labels.filter(|_| !self.is_enclosed)
    }

    /// The index of the first cell that holds a value.
    pub(super) fn first_value(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !MarkSet::VALUELESS.has(cell.mark))
    }

    /// How many cells have some text.
    pub(super) fn count_texts(&self) -> usize {
        self.cells.iter().filter(|cell| !MarkSet::TEXTLESS.has(cell.mark)).count()
    }

    /// Whether no cell has any text.
    #[inline]
    pub(super) fn is_textless(&self) -> bool {
        self.marks.has_only(MarkSet::TEXTLESS)
    }

    /// Whether it has nothing but dashes, and so may be a row of empty cells or a separator line.
    #[inline]
    pub(super) fn is_dashes(&self) -> bool {
        const DASHES: MarkSet = MarkSet::TEXTLESS.with(MarkSet::of(&[Mark::Dash]));
        self.may.be_separator && self.marks.has_only(DASHES) && !self.is_textless()
    }
}
