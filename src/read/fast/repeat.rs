//! Notices when cases repeat in all but their cells, and then takes them in batches.

use std::io::Read;

use fearless_simd::Level;

use super::pack::Packer;
use super::pattern::Pattern;
use crate::grid::board::Batch;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::header::Header;
use crate::text::alphabet::Alphabet;
use crate::text::buffer::Mark;
use crate::text::cursor::Cursor;

/// So many cases alike in a row promise more, and are worth a pattern.
const STREAK: usize = 6;

/// Where consecutive cases of equal length stand in the input.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(feature = "internals"),
    expect(dead_code, reason = "only the command names cases in bulk")
)]
pub(crate) struct Span {
    number: u64,
    line: u64,
    lines_per_case: u64,
}

impl Span {
    pub(crate) fn single(number: u64, line: u64) -> Self {
        Self { number, line, lines_per_case: 0 }
    }

    /// The number and the first line of the case after `index` others.
    #[cfg(feature = "internals")]
    pub(crate) fn case(self, index: u64) -> (u64, u64) {
        (self.number + index, self.line + index * self.lines_per_case)
    }
}

#[derive(Default)]
pub(in crate::read) struct Repeats {
    /// The size and rules of the last case that was read singly, and how many in a row had them.
    last: Option<(Size, Rules)>,
    streak: usize,
    known: Option<Known>,
}

/// A pattern of text, and what a case that matches it means.
struct Known {
    pattern: Pattern,
    rules: Rules,
    /// Empty lines and comments before the case starts.
    lines_before: u64,
    lines_per_case: u64,
}

/// The start of a line, from which the text of a case may be learnt.
#[derive(Clone, Copy)]
pub(in crate::read) struct Start {
    mark: Mark,
    line: u64,
}

impl Start {
    pub(in crate::read) fn here<R: Read>(cursor: &Cursor<R>) -> Option<Self> {
        let line = cursor.place().line;
        cursor.at_line_start().then(|| Self { mark: cursor.buffer.mark(), line })
    }
}

impl Repeats {
    /// Notes the case that has just been read. It has a `start` if `packer` took all its rows at
    /// once. For a bare board, `shown` has the marks that the boards have shown for an empty cell.
    #[inline]
    pub(in crate::read) fn note<R: Read>(
        &mut self,
        cursor: &Cursor<R>,
        header: Header,
        start: Option<Start>,
        packer: &Packer,
        shown: Option<u8>,
    ) {
        let Header { line, size, rules, .. } = header;
        let alike = self.last.replace((size, rules)) == Some((size, rules));
        self.streak = if alike { self.streak % STREAK + 1 } else { 1 };
        if self.streak == STREAK
            && shown.is_none_or(|shown| is_settled(shown, packer))
            && let Some(start) = start
            && let Some(text) = cursor.buffer.since(start.mark)
            && let Some(pattern) = Pattern::new(text, size, packer)
        {
            let lines_per_case = cursor.place().line - start.line;
            self.known =
                Some(Known { pattern, rules, lines_before: line - start.line, lines_per_case });
        }
    }

    /// Takes up to `limit` cases that have arrived already and match, of which the first has
    /// `number`.
    #[inline]
    pub(in crate::read) fn take<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        level: Level,
        number: u64,
        limit: u64,
    ) -> Option<(&Batch, Rules, Span)> {
        let Known { ref mut pattern, rules, lines_before, lines_per_case } =
            *self.known.as_mut()?;
        if !cursor.at_line_start() || !pattern.leads(cursor.buffer.unread()) {
            return None;
        }
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        pattern.fill_batch(level, cursor.buffer.padded(), limit);
        let boards = Some(pattern.batch.boards()).filter(|&boards| boards > 0)?;
        let span = Span { number, line: cursor.place().line + lines_before, lines_per_case };
        cursor.advance_lines(boards * pattern.bytes, boards as u64 * lines_per_case);
        Some((&pattern.batch, rules, span))
    }
}

/// Whether bare boards that match a pattern need no closer look. Where another mark is the one shown,
/// a row of empty cells may be a rule. While none is, spaced boards may be a table with empty fields.
fn is_settled(shown: u8, packer: &Packer) -> bool {
    match (shown, packer.spelling.empty_bit()) {
        (0, empty) => empty == Alphabet::DOT && !packer.shape.is_spaced(),
        (shown, empty) => shown & empty != 0,
    }
}
