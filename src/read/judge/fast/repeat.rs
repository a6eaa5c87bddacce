//! Detects when consecutive cases differ only in their cells, and then reads them in batches.

use std::io::Read;

use fearless_simd::Level;

use super::pack::Packer;
use super::pattern::Pattern;
use crate::grid::board::Batch;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::case::Header;
use crate::text::alphabet::Alphabet;
use crate::text::buffer::Offset;
use crate::text::cursor::Cursor;

/// After this many consecutive cases with the same size and win length, more are assumed to follow.
/// The text of the last one then becomes a pattern, with wildcards for its cells, and later cases
/// that match it are read in batches.
const STREAK: usize = 6;

/// Where a batch of consecutive cases lies in the input. Each case of the batch takes the same
/// number of lines, so this gives the case number and the starting line of every one.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(feature = "internals"),
    expect(dead_code, reason = "only the command needs the locations of batched cases")
)]
pub(crate) struct BatchLocation {
    number: u64,
    line: u64,
    lines_per_case: u64,
}

impl BatchLocation {
    pub(crate) fn single(number: u64, line: u64) -> Self {
        Self { number, line, lines_per_case: 0 }
    }

    /// Returns the case number and the starting line of the batch's case at `index`, counted from
    /// 0.
    #[cfg(feature = "internals")]
    pub(crate) fn case(self, index: u64) -> (u64, u64) {
        (self.number + index, self.line + index * self.lines_per_case)
    }
}

/// Watches for several consecutive cases with the same size and rules. It then turns the text of
/// the last one into a pattern, with wildcards for the cells, and reads later cases that match the
/// pattern in batches.
#[derive(Default)]
pub(in crate::read) struct Repeats {
    /// The size and rules of the most recent case that was parsed singly, and not in a batch.
    last: Option<(Size, Rules)>,
    /// The number of consecutive cases with the same size and rules. When it reaches `STREAK`, the
    /// latest case becomes the model for reading similar cases in batches. The count then restarts,
    /// so that the model is replaced if the file's formatting changes.
    streak: usize,
    learned: Option<LearnedPattern>,
    /// Whether the caller has ever asked for a batch of cases. Until it does, no work is spent on
    /// preparing to read in batches.
    are_batches_wanted: bool,
}

/// The text of an earlier case with wildcards for its cells, together with the rules and the line
/// counts that every case matching that text shares.
struct LearnedPattern {
    pattern: Pattern,
    rules: Rules,
    /// The number of empty lines and comment lines before each case.
    lines_before: u64,
    lines_per_case: u64,
}

/// The input position at which a case's text begins, which is always the start of a line. It is
/// saved so that, once the case is parsed, its text can serve as a model for reading similar cases
/// in batches.
#[derive(Clone, Copy)]
pub(in crate::read) struct CaseStart {
    offset: Offset,
    line: u64,
}

impl CaseStart {
    pub(in crate::read) fn here<R: Read>(cursor: &Cursor<R>) -> Option<Self> {
        let line = cursor.place().line;
        cursor.at_line_start().then(|| Self { offset: cursor.buffer.offset(), line })
    }
}

impl Repeats {
    /// Records the case that was just parsed. If it is the last of `STREAK` cases with the same
    /// size and rules, its text becomes the pattern that later cases must match to be read in
    /// batches.
    ///
    /// `start` is where the case's text begins, or `None` if that text cannot serve as a pattern,
    /// for example because the SIMD code did not read all its rows in one step. `seen_empty_marks`
    /// is the set of marks that bare boards have used for an empty cell, or `None` if the case has
    /// a header.
    #[inline(always)]
    pub(in crate::read) fn note<R: Read>(
        &mut self,
        cursor: &Cursor<R>,
        header: Header,
        start: Option<CaseStart>,
        packer: &Packer,
        seen_empty_marks: Option<u8>,
    ) {
        let Header { line, size, rules, .. } = header;
        let alike = self.last.replace((size, rules)) == Some((size, rules));
        self.streak = if alike { self.streak % STREAK + 1 } else { 1 };
        if self.streak == STREAK
            && self.are_batches_wanted
            && seen_empty_marks
                .is_none_or(|seen| may_batch_bare_boards(seen, packer, &cursor.alphabet))
            && let Some(start) = start
            && let Some(text) = cursor.buffer.consumed_since(start.offset)
            && let Some(pattern) = Pattern::new(text, size, packer)
        {
            let lines_per_case = cursor.place().line - start.line;
            self.learned = Some(LearnedPattern {
                pattern,
                rules,
                lines_before: line - start.line,
                lines_per_case,
            });
        }
    }

    /// Consumes at most `limit` buffered cases that differ from an earlier case only in their
    /// cells, and returns them as a batch. `number` is the case number of the first of them.
    #[inline]
    pub(in crate::read) fn take<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        level: Level,
        number: u64,
        limit: u64,
    ) -> Option<(&Batch, Rules, BatchLocation)> {
        let Some(LearnedPattern { ref mut pattern, rules, lines_before, lines_per_case }) =
            self.learned
        else {
            self.are_batches_wanted = true;
            return None;
        };
        if !cursor.at_line_start() || !pattern.matches_prefix(cursor.buffer.unread()) {
            return None;
        }
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        pattern.fill_batch(level, cursor.buffer.padded(), limit);
        let boards = Some(pattern.batch.boards()).filter(|&boards| boards > 0)?;
        let location =
            BatchLocation { number, line: cursor.place().line + lines_before, lines_per_case };
        cursor.advance_lines(boards * pattern.bytes, boards as u64 * lines_per_case);
        Some((&pattern.batch, rules, location))
    }
}

/// Returns whether bare boards that are formatted like the one that `packer` has just read may be
/// read in batches. Reading in batches skips the checks for ambiguous input, so it is refused in
/// these situations:
///
/// - `packer` expects a mark for empty cells, such as `-`, that no board has used yet. A line such
///   as `---` may then be a separator and not a row. `.` is allowed if every board has been full.
/// - Every board has been full, and the rows have spacing, as in `X,O,X`. The file may then turn
///   out to be a table with empty fields.
fn may_batch_bare_boards(seen_empty_marks: u8, packer: &Packer, alphabet: &Alphabet) -> bool {
    let empty_mark = alphabet.mark_bit(packer.mark_bytes.empty);
    match seen_empty_marks {
        0 => empty_mark == Alphabet::DOT && !packer.shape.is_spaced(),
        _ => seen_empty_marks & empty_mark != 0,
    }
}
