//! Cuts one line of a picture into cells.

use super::labels::is_ruler_word;
use super::lines::is_bar;
use super::row::{Row, Split};
use crate::read::marks::{Legend, Mark, characters};
use crate::text::error::Place;

/// Some text of a line, with the column of its first character.
pub(super) type Piece<'a> = (u64, &'a str);

/// Writes the cells of the line at `place` into `row`.
pub(super) struct Splitter<'a> {
    pub(super) row: &'a mut Row,
    pub(super) place: Place,
    pub(super) legend: &'a Legend,
}

impl Splitter<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, (column, text): Piece<'_>) {
        self.row.push(text, Place { column, ..self.place }, self.legend);
    }

    /// Each character is a cell, and a space an empty one.
    pub(super) fn characters(&mut self, (column, text): Piece<'_>, split: Split) {
        self.row.split = split;
        // This spares the decoding, and a branch on each cell's kind.
        if text.is_ascii() {
            for (column, at) in (column..).zip(0..text.len()) {
                let length = usize::from(text.as_bytes()[at] != b' ');
                self.push((column, &text[at..at + length]));
            }
            return;
        }
        for (column, one) in (column..).zip(characters(text)) {
            self.push((column, if one == " " { "" } else { one }));
        }
    }

    /// Each word is a cell, unless one word holds them all, perhaps between labels.
    pub(super) fn words(&mut self, piece: Piece<'_>) {
        self.row.split = Split::Words;
        if !piece.1.contains([' ', '\t'])
            && piece.1.chars().nth(1).is_some()
            && self.legend.spells(piece.1)
        {
            return self.characters(piece, Split::Letters);
        }
        let is_label =
            |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) || word.len() == 1;
        let is_row = |index: usize, word: &str| {
            let cells = word.chars().count() > 1 && !matches!(self.legend.mark(word), Mark::Blank);
            let alone = || words(piece).enumerate().all(|(at, it)| at == index || is_label(it.1));
            match self.legend.mark(word) {
                _ if !cells => false,
                Mark::Unknown if words(piece).nth(1).is_none() => true,
                Mark::Unknown | Mark::Number(_) if self.legend.spells(word) => alone(),
                _ => is_ruler_word(word) && words(piece).nth(1).is_none(),
            }
        };
        let short = words(piece).nth(3).is_none();
        let whole = words(piece).enumerate().take(2).position(|(at, it)| short && is_row(at, it.1));
        for (index, word) in words(piece).enumerate() {
            if whole == Some(index) {
                self.characters(word, Split::Letters);
            } else {
                self.push(word);
            }
        }
    }

    /// The cells lie between bars, or all within the two bars of a frame. What lies beyond the
    /// outer bars is a cell too, though it may be nothing.
    pub(super) fn bars(&mut self, (start, line): Piece<'_>) {
        let mut column = start;
        let mut fields = Vec::with_capacity(8);
        fields.extend(line.split(is_bar).map(|field| {
            let piece = (column, field);
            column += field.chars().count() as u64 + 1;
            piece
        }));
        // `||` is one bar where cells are padded, and otherwise an empty cell.
        if fields[1..fields.len() - 1].iter().any(|field| field.1.is_empty()) && line.contains(' ')
        {
            let (first, last) = (start, fields[fields.len() - 1].0);
            fields
                .retain(|&(column, field)| !field.is_empty() || column == first || column == last);
        }
        for (index, &(column, field)) in fields.iter().enumerate() {
            let text = field.trim();
            let is_inside = fields.len() == 3 && index == 1 || fields.len() == 2;
            if is_inside && self.fills_frame((column, field), &fields) {
                continue;
            }
            let padding = field.len() - field.trim_start().len();
            let column = column + if text.is_empty() { 0 } else { padding as u64 };
            self.push((column, unmarked(text)));
        }
        self.row.split = Split::Bars;
        self.row.walls =
            [line.starts_with(is_bar), line.strip_suffix(' ').unwrap_or(line).ends_with(is_bar)];
    }

    /// Writes `field` as several cells, if it is all of a row.
    fn fills_frame(&mut self, (column, field): Piece<'_>, fields: &[Piece<'_>]) -> bool {
        let is_framed = fields.len() == 3 && fields[2].1.trim().is_empty();
        let is_padded = characters(field).step_by(2).all(|it| it == " ") && field.ends_with(' ');
        if is_framed && is_padded && field.chars().count() >= 7 {
            let cells = (column..).zip(characters(field)).skip(1).step_by(2);
            cells.for_each(|(column, cell)| self.push((column, cell.trim())));
        } else if is_framed && self.legend.empty() == Some("") {
            self.characters((column, field), Split::Bars);
        } else if !self.legend.knows(unmarked(field.trim())) && self.legend.spells(field) {
            self.words((column, field));
        } else {
            return false;
        }
        true
    }
}

/// The words of a line. `[X]` and `(X)` are words of their own, and stand for `X`.
pub(super) fn words((mut column, mut rest): Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let word = rest.trim_start_matches([' ', '\t']);
        column += (rest.len() - word.len()) as u64;
        let marked = word.char_indices().nth(2).map(|(at, last)| &word[..at + last.len_utf8()]);
        let text = match marked.filter(|marked| unmarked(marked) != *marked) {
            Some(marked) => marked,
            None => word.split([' ', '\t']).next().filter(|text| !text.is_empty())?,
        };
        let piece = (column + u64::from(unmarked(text) != text), unmarked(text));
        (column, rest) = (column + text.chars().count() as u64, &word[text.len()..]);
        Some(piece)
    })
}

/// A cell without the brackets, the quotes or Markdown's stars that single it out.
#[inline]
fn unmarked(text: &str) -> &str {
    match text.as_bytes() {
        [b'[', _, .., b']'] | [b'(', _, .., b')'] | [b'\'', .., b'\''] => {
            text[1..text.len() - 1].trim()
        }
        [b'*', b'*', .., b'*', b'*'] => text[2..text.len() - 2].trim(),
        _ => text,
    }
}
