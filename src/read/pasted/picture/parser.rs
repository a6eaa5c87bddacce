//! The parser for pictures. It classifies each line as a row, a separator, a comment or a title.

use std::io::Read;

use super::alignment::Alignment;
use super::cells::{Segment, Splitter, words};
use super::frame::{is_bar, is_bottom, is_dashes, is_separator, is_underlined};
use super::inarow_output::{self, Heading};
use super::possible_row::as_possible_row;
use crate::read::labels::is_line_of_labels;
use crate::read::marks::Legend;
use crate::read::pasted::column_labels::column_labels;
use crate::read::pasted::item::{Excerpt, Item, Likelihood, PossibleRow};
use crate::read::pasted::lines::{ByteKinds, Line, LineReader, is_fence};
use crate::read::pasted::row::{Gap, Row, WholeBoard};
use crate::read::titles::{is_prose, states_size_or_win_length};
use crate::text::cursor::Cursor;
use crate::text::error::Result;

pub(in crate::read::pasted) struct Picture {
    lines: LineReader,
    state: PictureState,
}

/// What the picture parser has learned from earlier lines, which affects how it reads the next.
#[derive(Default)]
struct PictureState {
    /// Whether the file has vertical bars between its cells. If so, a line of dashes without bars
    /// is a separator.
    has_bars: bool,
    /// Whether the input is the output of `--explain` or `play`, as shown by a heading such as
    /// `6×7, 4 in a row`.
    is_inarow_output: bool,
    /// Whether the command-line flags have chosen a game or a win length.
    is_game_named: bool,
    /// The separator lines and empty lines since the last row.
    gap: Gap,
    /// Whether a row has been read since the last line that ended a board.
    has_rows: bool,
    /// The text column where the last separator line starts. A bar in that column is the left edge
    /// of the frame.
    frame_column: u64,
    alignment: Alignment,
    /// Whether the current board's rows are underlined, as in `_X_|___|_O_`. If so, `___|___|___`
    /// is a row of empty cells rather than a separator.
    is_underlined: bool,
}

impl Picture {
    pub(in crate::read::pasted) fn new(has_bars: bool, is_game_named: bool) -> Self {
        let state = PictureState { has_bars, is_game_named, ..PictureState::default() };
        Self { lines: LineReader::default(), state }
    }

    /// Reads and classifies one line. If the line is a row, its cells are added to `row`.
    pub(in crate::read::pasted) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Item> {
        let find_slash = |text: &str, is_whole_line: bool| {
            let slash = text.find(['/', '#', '"']).filter(|&at| text[at..].starts_with('/'));
            slash.filter(|_| !is_whole_line || !is_prose(text, legend))
        };
        let Some(line) = self.lines.next(cursor, legend, find_slash)? else { return Ok(Item::End) };
        if !self.state.may_be_top_row(line) {
            return self.state.take_line(line, legend, row);
        }
        // `___|___|___` at the top of a board is a row of empty cells, rather than a frame, if the
        // next line is underlined too. Peek at that line.
        let (text, place, bytes) = (line.text.to_owned(), line.place, line.bytes);
        let next = self.lines.next(cursor, legend, find_slash)?;
        self.state.is_underlined = next.is_some_and(|next| is_underlined(next.text));
        self.lines.put_back();
        self.state.take_line(Line { place, text: &text, bytes }, legend, row)
    }
}

impl PictureState {
    fn is_at_top(&self) -> bool {
        !self.has_rows || self.gap.empty_lines > 0
    }

    #[inline]
    fn may_be_top_row(&self, line: Line<'_>) -> bool {
        line.bytes.may_have(ByteKinds::UNDERSCORE)
            && !self.is_underlined
            && self.is_at_top()
            && is_underlined(line.text)
            && is_only_underlines(line.text)
    }

    /// Classifies `line`, adds its cells to `row` if it is a row, and tracks whether a board is in
    /// progress.
    fn take_line(&mut self, line: Line<'_>, legend: &Legend, row: &mut Row) -> Result<Item> {
        let item = self.classify(line, &mut Splitter { row, line: line.place.line, legend })?;
        match &item {
            Item::Row => {
                (row.may.have_labels, row.may.be_separator) = (true, true);
                row.may.have_lost_cells = !row.may.have_margins && !row.may.be_spaced;
                row.keep_source(line.text);
                row.gap = std::mem::take(&mut self.gap);
                self.has_rows = true;
            }
            item if item.ends_board() => {
                self.has_rows = false;
                self.alignment.forget();
            }
            _ => {}
        }
        Ok(item)
    }

    fn classify(&mut self, mut line: Line<'_>, cells: &mut Splitter<'_>) -> Result<Item> {
        let legend = cells.legend;
        if line.bytes.may_have(ByteKinds::NON_ASCII)
            && let Some(heading) = Heading::find(line.text)
        {
            self.is_inarow_output = true;
            return heading.into_item(line.place, self.is_game_named);
        }
        let has_bar = line.has_bar();
        if line.bytes.may_have(ByteKinds::HASH)
            && !legend.is_cell("#")
            && let Some((before, comment)) = line.text.split_once('#')
        {
            if before.trim().is_empty() && !is_rest_of_row(comment, legend) {
                return Ok(self.comment(line, legend));
            }
            if !has_bar {
                let is_marks = comment.split('#').all(|part| legend.is_all_marks(part));
                line.text = before.trim_end();
                cells.row.comment_sign = is_marks.then_some('#');
            }
        }
        self.note_underlines(line);

        let are_spaces_cells =
            legend.is_space_empty() && !self.has_bars && !self.alignment.is_known();
        if line.text.is_empty() || !are_spaces_cells && line.text.trim_start().is_empty() {
            self.gap.empty_lines = self.gap.empty_lines.saturating_add(1);
            return Ok(if self.is_inarow_output { Item::Break } else { Item::Decoration });
        }
        if self.is_inarow_output {
            return inarow_output::read_line(line, cells);
        }
        let segment = Segment { column: line.place.column, text: line.text };
        if has_bar && self.is_underlined {
            self.split_at_bars(Segment { text: &line.text.replace('_', " "), ..segment }, cells);
            return Ok(Item::Row);
        }
        if self.has_bars && is_dashes(line.text) || is_separator(line.text, legend) {
            return Ok(self.separator(line, has_bar, legend));
        }
        if let Some(item) = as_fence_or_title(line, has_bar, legend) {
            return Ok(item);
        }

        if has_bar {
            self.split_at_bars(segment, cells);
        } else if are_spaces_cells && legend.is_all_marks(line.text) {
            cells.by_characters(segment);
            cells.row.may.be_spaced = true;
        } else if self.gap.empty_lines > 0 || !self.alignment.split(segment, cells) {
            cells.by_words(segment);
            self.note_alignment(segment, cells.row);
        }
        Ok(Item::Row)
    }

    /// Classifies a line that is entirely a comment. The comment is skipped silently unless it
    /// looks like a row in which `#` is a mark.
    fn comment(&self, line: Line<'_>, legend: &Legend) -> Item {
        let bars = line.text.matches(is_bar).count();
        let possible_row = if bars > 0 && !self.is_at_top() {
            Some(PossibleRow::comment(
                Excerpt::new(line.place, line.text),
                '#',
                bars - 1..=bars + 1,
            ))
        } else {
            let are_labels = || is_line_of_labels(line.text.trim_start_matches([' ', '#']));
            as_possible_row(line, legend).filter(|_| bars == 0 && !self.has_bars && !are_labels())
        };
        possible_row
            .map_or(Item::Decoration, |possible_row| Item::PossibleRow(Box::new(possible_row)))
    }

    /// Classifies a separator line, and records where the frame's left edge is. The bottom of a
    /// frame ends the board, and so does a second consecutive separator below a row.
    fn separator(&mut self, line: Line<'_>, has_bar: bool, legend: &Legend) -> Item {
        let segment = Segment { column: line.place.column, text: line.text };
        let ends_board = is_bottom(line.text) || self.gap.separators > 0 && self.has_rows;
        self.gap.separators = self.gap.separators.saturating_add(1);
        // A separator that starts with a lone character, such as `╷`, marks the top of a bar
        // between cells, not the frame's left edge.
        let text = line.text.trim_ascii_start();
        let is_long = text.chars().nth(1).is_some_and(|second| second != ' ');
        let indent = (line.text.len() - text.len()) as u64;
        self.frame_column = if is_long { segment.column + indent } else { 0 };
        if !self.has_bars && words(segment).nth(1).is_some() {
            match self.has_rows {
                true => self.alignment.learn(segment),
                false => self.alignment.learn_from_ruler(segment),
            }
        }

        let possible_row = if text.trim_end().len() < 3 && is_dashes(text) {
            // One or two dashes are too short for a real separator, and may be the start of a
            // truncated row.
            Some(PossibleRow::dashes(
                Excerpt::new(line.place, line.text),
                1..=usize::MAX,
                Likelihood::Low,
            ))
        } else if line.bytes.may_have(ByteKinds::SEPARATOR_ONLY) && has_bar == self.has_bars {
            as_possible_row(line, legend)
        } else {
            None
        };
        match possible_row {
            Some(possible_row) => {
                Item::PossibleRow(Box::new(PossibleRow { ends_board, ..possible_row }))
            }
            None if ends_board => Item::Break,
            None => Item::Decoration,
        }
    }

    /// Tracks whether the picture draws its rows with underscores, as in `_X_|___|_O_`. That style
    /// starts at such a row that has a mark, and lasts as long as each line contains a `_`.
    #[inline]
    fn note_underlines(&mut self, line: Line<'_>) {
        self.is_underlined = line.bytes.may_have(ByteKinds::UNDERSCORE)
            && match self.is_underlined {
                true => line.text.contains('_'),
                false => is_underlined(line.text) && !is_only_underlines(line.text),
            };
    }

    fn split_at_bars(&self, line: Segment<'_>, cells: &mut Splitter<'_>) {
        if let Some((label, rest)) = self.alignment.split_off_label(line, cells.legend) {
            cells.push(label);
            return cells.by_bars(rest);
        }
        cells.by_bars(line);
        let text = line.text.trim_ascii_start();
        let column = line.column + (line.text.len() - text.len()) as u64;
        cells.row.is_framed[0] |= column == self.frame_column && text.starts_with(is_bar);
    }

    /// Records the text columns of the board's cells if `line` is at the top of a board and is
    /// column labels or a ruler such as `-  -  -`.
    fn note_alignment(&mut self, line: Segment<'_>, row: &Row) {
        let is_one_word = row.may.be_board == WholeBoard::Often;
        if is_one_word || !self.is_at_top() {
            return;
        }
        if column_labels(row).is_some() {
            self.alignment.learn(line);
        } else if is_dashes(line.text) && line.text.contains("-  ") {
            self.alignment.learn_from_ruler(line);
        } else {
            self.alignment.forget();
        }
    }
}

/// Classifies `line` as a Markdown code fence or a title. Returns `None` if it is neither.
#[inline]
fn as_fence_or_title(line: Line<'_>, has_bar: bool, legend: &Legend) -> Option<Item> {
    let has_letter = line.bytes.may_have(ByteKinds::LETTER);
    if line.text.trim_ascii_start().starts_with('`') && is_fence(line.text) {
        return Some(Item::Break);
    }
    let may_be_prose = has_letter && !has_bar;
    let may_state_game = has_letter && (!has_bar || line.bytes.may_have(ByteKinds::SEPARATOR_ONLY));
    let is_title = may_be_prose && is_prose(line.text, legend)
        || may_state_game && states_size_or_win_length(line.text, legend);
    is_title.then(|| Item::Title(Excerpt::new(line.place, line.text)))
}

/// Returns whether `text`, which follows the `#` that starts a line, consists of bars and marks. If
/// so, the `#` is a cell rather than the start of a comment.
fn is_rest_of_row(text: &str, legend: &Legend) -> bool {
    let is_cell = |field: &str| ["", "#"].contains(&field) || legend.is_definite(field);
    text.trim_start().starts_with(is_bar) && text.split(is_bar).map(str::trim).all(is_cell)
}

fn is_only_underlines(line: &str) -> bool {
    line.chars().all(|character| character == '_' || character == ' ' || is_bar(character))
}
