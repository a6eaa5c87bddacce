//! Splits one line of a picture into cells.

use std::hint::select_unpredictable;

use super::frame::is_bar;
use crate::read::labels::is_word_of_labels;
use crate::read::marks::{Legend, Mark, MarkSet, characters};
use crate::read::pasted::row::{Row, WholeBoard};
use crate::text::error::Place;
use crate::text::escape::is_continuation;

/// A part of a line, with the text column of its first character.
#[derive(Clone, Copy)]
pub(in crate::read::pasted) struct Segment<'a> {
    pub(in crate::read::pasted) column: u64,
    pub(in crate::read::pasted) text: &'a str,
}

impl Segment<'_> {
    /// Returns the text column just after the segment's last character.
    pub(super) fn end(self) -> u64 {
        self.column + width(self.text)
    }
}

/// Returns the number of characters in `text`, each of which counts as one column.
#[inline]
fn width(text: &str) -> u64 {
    text.bytes().filter(|&byte| !is_continuation(byte)).count() as u64
}

/// Splits the text of one input line into cells, and adds them to `row`.
pub(in crate::read::pasted) struct Splitter<'a> {
    pub(in crate::read::pasted) row: &'a mut Row,
    pub(in crate::read::pasted) line: u64,
    pub(in crate::read::pasted) legend: &'a Legend,
}

impl Splitter<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, Segment { column, text }: Segment<'_>) {
        self.row.push(text.as_bytes(), Place { line: self.line, column }, self.legend);
    }

    /// Adds an empty cell that is written as a space, at character position `column` of the line.
    pub(super) fn push_space(&mut self, column: u64) {
        self.row.push_mark(Mark::Space, 0, Place { line: self.line, column });
    }

    /// Adds each character of `segment` as a cell. A space is an empty cell, and a digit is an
    /// unknown mark unless `--marks` names it.
    pub(in crate::read::pasted) fn by_characters(&mut self, segment: Segment<'_>) {
        if segment.text.is_ascii() {
            return self.by_bytes(segment.column, segment.text.as_bytes());
        }
        self.row.may.be_board = WholeBoard::Often;
        for (column, text) in (segment.column..).zip(characters(segment.text)) {
            match text.as_bytes() {
                byte @ [_] => self.by_bytes(column, byte),
                _ => self.push(Segment { column, text }),
            }
        }
    }

    /// Adds each byte of the ASCII `text`, which starts in text column `column`, as a cell. This is
    /// the fast path of [`Self::by_characters`].
    #[inline]
    pub(in crate::read::pasted) fn by_bytes(&mut self, column: u64, text: &[u8]) {
        let legend = self.legend;
        self.row.may.be_board = WholeBoard::Often;
        self.row.push_each(text, Place { line: self.line, column }, |byte| {
            // A branch on the kind of mark would often be mispredicted, so branchless selects are
            // used.
            let mark = legend.byte(byte);
            let mark = select_unpredictable(MarkSet::NUMBERS.has(mark), Mark::Unknown, mark);
            select_unpredictable(byte == b' ', (Mark::Space, 0), (mark, byte))
        });
    }

    /// Adds each word of `segment` as a cell. If one word holds the whole row, as in `XO.` or
    /// `1 XO. 1`, that word is split into characters.
    pub(super) fn by_words(&mut self, segment: Segment<'_>) {
        let is_one_word = !segment.text.bytes().any(|byte| byte == b' ' || byte == b'\t');
        if is_one_word && self.row.len() == 0 && segment.text.chars().nth(1).is_some() {
            self.by_characters(segment);
            if self.row.marks.has_only(MarkSet::DEFINITE) {
                return;
            }
            self.row.clear_cells();
        }
        let whole_row = self.word_of_cells(segment);
        for (index, word) in words(segment).enumerate() {
            if whole_row == Some(index) { self.by_characters(word) } else { self.push(word) }
        }
    }

    /// Returns the index of the word in `segment` that holds all of a row's cells, if there is such
    /// a word. Any other words must be row labels.
    fn word_of_cells(&self, segment: Segment<'_>) -> Option<usize> {
        let count = words(segment).take(4).count();
        let is_label = |word: Segment<'_>| {
            word.text.starts_with(|it: char| it.is_ascii_digit()) || word.text.len() == 1
        };
        let is_row = |(index, Segment { text, .. }): (usize, Segment<'_>)| {
            let has_only_labels_beside =
                || words(segment).enumerate().all(|(at, word)| at == index || is_label(word));
            let mark = self.legend.mark(text);
            let may_be_marks = mark == Mark::Unknown || MarkSet::NUMBERS.has(mark);
            match count {
                _ if text.chars().nth(1).is_none() => false,
                1 => {
                    mark == Mark::Unknown
                        || self.legend.is_all_marks(text)
                        || is_word_of_labels(text)
                }
                _ => may_be_marks && self.legend.is_all_marks(text) && has_only_labels_beside(),
            }
        };
        if count > 3 { None } else { words(segment).enumerate().take(2).position(is_row) }
    }

    /// Adds the text between each two vertical bars as a cell. The text before the first bar and
    /// after the last is added too, even if empty; a later step decides whether it lies outside the
    /// frame.
    pub(in crate::read::pasted) fn by_bars(&mut self, segment: Segment<'_>) {
        let line = segment.text;
        // In a line that has spaces, `||` is read as one thick bar. In a line without spaces, it is
        // read as two bars with an empty cell between them.
        let is_padded = line.as_bytes().contains(&b' ');
        let is_kept = |&(index, field, is_last): &(usize, Segment<'_>, bool)| {
            !(field.text.is_empty() && is_padded) || index == 0 || is_last
        };
        let fields = fields(segment).filter(is_kept).map(|(_, field, _)| field);
        if !self.by_frame(fields.clone()) {
            fields.for_each(|field| self.push_field(field));
        }
        self.row.may.have_margins = true;
        self.row.may.be_padding = self.row.is_textless();
        self.row.may.be_board = WholeBoard::Never;
        self.row.is_framed =
            [line.starts_with(is_bar), line.strip_suffix(' ').unwrap_or(line).ends_with(is_bar)];
    }

    #[inline(always)]
    fn push_field(&mut self, field: Segment<'_>) {
        if let &[b' ', byte @ b' '..=b'~', b' '] = field.text.as_bytes() {
            // The text between two bars is most often one character with a space on each side. This
            // fast path handles it without branching on whether that character is a space too.
            let is_filled = byte != b' ';
            let text = &field.text.as_bytes()[1..1 + usize::from(is_filled)];
            let place = Place { line: self.line, column: field.column + u64::from(is_filled) };
            return self.row.push(text, place, self.legend);
        }
        let (rest, text) = (field.text.trim_start(), field.text.trim());
        let padding = if text.is_empty() { 0 } else { field.text.len() - rest.len() };
        self.push(Segment { column: field.column + padding as u64, text: without_emphasis(text) });
    }

    /// Adds the cells of a line that has only one or two bars, which may be a frame around the
    /// whole row, as in `| X O . |`. Returns false, and adds nothing, for any other number of bars.
    fn by_frame<'t>(&mut self, mut fields: impl Iterator<Item = Segment<'t>>) -> bool {
        match [(); 4].map(|()| fields.next()) {
            [Some(left), Some(right), None, _] => {
                self.push_cells(left);
                self.push_cells(right);
            }
            [Some(left), Some(inside), Some(right), None] => {
                self.push_field(left);
                if right.text.trim().is_empty() {
                    self.push_framed(inside);
                } else {
                    self.push_cells(inside);
                }
                self.push_field(right);
            }
            _ => return false,
        }
        true
    }

    /// Adds the cells between the left and right bars of a frame, as in `| X   O |`, where a space
    /// may be an empty cell.
    fn push_framed(&mut self, inside: Segment<'_>) {
        let cells = (inside.column..).zip(characters(inside.text));
        let is_spaced = cells.clone().step_by(2).all(|(_, text)| text == " ")
            && inside.text.ends_with(' ')
            && width(inside.text) >= 7;
        let (first, step) = match is_spaced {
            true => (1, 2),
            false if self.legend.is_space_empty() => (0, 1),
            false => return self.push_cells(inside),
        };
        for (column, text) in cells.skip(first).step_by(step) {
            self.push(Segment { column, text: text.trim() });
        }
    }

    /// Adds `field`, the text on one side of a vertical bar, to the row. It becomes several cells
    /// if it consists of several marks, as `X O .` does, and otherwise one cell.
    fn push_cells(&mut self, field: Segment<'_>) {
        let is_one_cell = self.legend.is_cell(without_emphasis(field.text.trim()));
        if !is_one_cell && self.legend.is_all_marks(field.text) {
            self.by_words(field);
        } else {
            self.push_field(field);
        }
    }
}

/// Splits `segment` at its vertical bars. Yields each field's index, the field, and whether it is
/// the last.
fn fields(segment: Segment<'_>) -> impl Iterator<Item = (usize, Segment<'_>, bool)> + Clone {
    let (mut rest, mut column, mut index) = (Some(segment.text), segment.column, 0);
    std::iter::from_fn(move || {
        let text = rest?;
        let (mut characters, mut width) = (text.chars(), 0);
        let length = loop {
            let length = text.len() - characters.as_str().len();
            match characters.next() {
                Some(character) if is_bar(character) => rest = Some(characters.as_str()),
                Some(_) => {
                    width += 1;
                    continue;
                }
                None => rest = None,
            }
            break length;
        };
        let field = (index, Segment { column, text: &text[..length] }, rest.is_none());
        (column, index) = (column + width + 1, index + 1);
        Some(field)
    })
}

/// Splits `segment` at spaces and tabs. `[X]` and `(X)` are separate words even with no space after
/// them, and are yielded without the brackets.
pub(super) fn words(segment: Segment<'_>) -> impl Iterator<Item = Segment<'_>> {
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
    let Segment { mut column, text: mut rest } = segment;
    std::iter::from_fn(move || {
        let blanks = rest.bytes().take_while(is_blank).count();
        (column, rest) = (column + blanks as u64, &rest[blanks..]);
        let length = match rest.as_bytes().first()? {
            b'[' | b'(' | b'\'' => emphasised_length(rest),
            _ => None,
        };
        let length = length.or_else(|| rest.as_bytes().iter().position(is_blank));
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        let text = without_emphasis(word);
        let found = Segment { column: column + u64::from(text.len() < word.len()), text };
        (column, rest) = (column + width(word), after);
        Some(found)
    })
}

/// Returns the length in bytes of a prefix of `text` such as `[X]`, `(X)` or `'X'`, or `None` if
/// `text` does not start with one character in brackets or quotes.
fn emphasised_length(text: &str) -> Option<usize> {
    let (at, last) = text.char_indices().nth(2)?;
    let word = &text[..at + last.len_utf8()];
    (without_emphasis(word) != word).then_some(word.len())
}

/// Returns a cell's text without the brackets, single quotes or Markdown `**` around it.
#[inline]
fn without_emphasis(text: &str) -> &str {
    match text.as_bytes() {
        [b'[', _, .., b']'] | [b'(', _, .., b')'] | [b'\'', .., b'\''] => {
            text[1..text.len() - 1].trim()
        }
        [b'*', b'*', .., b'*', b'*'] => text[2..text.len() - 2].trim(),
        _ => text,
    }
}
