//! Reads many small cases at once with SIMD, if their text differs from that of an earlier case
//! only in the cells.
//!
//! The header of such a case is not parsed. It is only compared, byte for byte, with the header of
//! the earlier case, whose size and win length are already known.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::mark_bytes::MarkBytes;
use super::pack::Packer;
use super::template::Template;
use crate::grid::board::{Batch, Word, low_bits};
use crate::grid::geometry::Size;
use crate::text::buffer::PADDING;

/// The most bytes that may precede a case's first row if the case is to be read in a batch. They
/// include the header and any empty lines or comments.
const MAX_PREFIX_BYTES: usize = 32;

/// The text of one case with a wildcard in place of each cell, against which later cases are
/// matched. It also stores the boards of the cases that it most recently matched.
pub(super) struct Pattern {
    /// The exact text before the first row, such as the header. Only the first `prefix_bytes` bytes
    /// are used.
    prefix: [u8; MAX_PREFIX_BYTES],
    prefix_bytes: usize,
    /// The expected text of a case's rows, split into pieces of at most 64 bytes, each of which is
    /// matched with one SIMD load.
    body: Vec<Segment>,
    mark_bytes: MarkBytes,
    is_spaced: bool,
    /// Whether each board is written as one word of all its cells, with no line ends between rows.
    is_one_word: bool,
    /// The expected text of two or four consecutive cases, with wildcards for the cells, so that
    /// one 64-byte comparison matches them all. It is `None` if the cases are too long for that, or
    /// have spacing between their cells.
    group_template: Option<Template>,
    /// The length of one case's text in bytes, including the header.
    pub(super) bytes: usize,
    pub(super) batch: Batch,
}

/// At most 64 bytes of the expected text of a board's rows. The cells of one segment all go into
/// the same 64-bit word of each player's bitboard. If the rows have no spacing between their cells,
/// the nth segment fills the nth word.
#[derive(Clone, Copy)]
struct Segment {
    template: Template,
    first_byte: usize,
    first_bit: usize,
}

impl Pattern {
    /// Builds a pattern for matching later cases, by replacing each cell in the text of `case` with
    /// a wildcard. `packer` must have just read that case, and supplies its marks and row format.
    /// Returns `None` if the board is too big to read in batches, or too much text precedes its
    /// first row.
    pub(super) fn new(case: &[u8], size: Size, packer: &Packer) -> Option<Self> {
        let mark_bytes = packer.mark_bytes;
        let is_spaced = packer.shape.is_spaced();
        let is_one_word = packer.shape.cols != size.cols();
        let (lines, stride) = match is_one_word {
            true => (1, size.cols() + 1),
            false => (size.rows(), packer.shape.stride()),
        };
        let (prefix_text, rows) = case.split_at(case.len() - lines * packer.shape.bytes());
        let mut prefix = [0; MAX_PREFIX_BYTES];
        prefix.get_mut(..prefix_text.len())?.copy_from_slice(prefix_text);
        let batch =
            Batch::new(size, stride).filter(|it| !is_one_word || it.words_per_board() == 1)?;

        let has_bit = |byte| !is_spaced || byte == b'\n' || mark_bytes.has(byte);
        let mut body = Vec::new();
        let mut first_byte = 0;
        let mut first_bit = 0;
        while first_byte < rows.len() {
            let mut kept = 0_u64;
            let mut length = 0;
            let room = 64 - first_bit as u32 % 64;
            while length < 64
                && kept.count_ones() < room
                && let Some(&byte) = rows.get(first_byte + length)
            {
                (kept, length) = (kept | u64::from(has_bit(byte)) << length, length + 1);
            }
            let template = Template::new(&rows[first_byte..][..length], mark_bytes, kept);
            body.push(Segment { template, first_byte, first_bit });
            (first_byte, first_bit) = (first_byte + length, first_bit + kept.count_ones() as usize);
        }
        let is_short = !is_spaced && batch.words_per_board() == 1 && case.len() <= 64 / 2;
        let group_template = is_short.then(|| {
            Template::repeated(prefix_text, rows, mark_bytes, cases_per_template(case.len()))
        });
        Some(Self {
            group_template,
            prefix,
            prefix_bytes: prefix_text.len(),
            body,
            mark_bytes,
            is_spaced,
            is_one_word,
            bytes: case.len(),
            batch,
        })
    }

    /// Returns whether `text` is long enough to hold one case, and starts with the exact bytes that
    /// this pattern expects before the first row, such as the header.
    #[inline]
    pub(super) fn matches_prefix(&self, text: &[u8]) -> bool {
        text.len() >= self.bytes && text.starts_with(&self.prefix[..self.prefix_bytes])
    }

    /// Reads at most `limit` consecutive cases that match this pattern from the start of `text`,
    /// and stores their boards in `self.batch` in place of its old contents. `text` must end with
    /// `PADDING` extra bytes, because SIMD loads read past the last case.
    pub(super) fn fill_batch(&mut self, level: Level, text: &[u8], limit: usize) {
        let Self {
            prefix,
            prefix_bytes,
            ref body,
            mark_bytes,
            is_spaced,
            is_one_word,
            ref group_template,
            bytes,
            ref mut batch,
        } = *self;
        let matcher = Matcher {
            prefix,
            prefix_bytes,
            mark_bytes,
            bytes,
            text,
            limit: limit.min((text.len() - PADDING) / bytes),
        };
        let width = batch.words_per_board();
        let size = batch.size();
        batch.refill(|words| {
            dispatch!(level, simd => match &body[..] {
                body if is_spaced => matcher.take::<_, true>(simd, body, words, width),
                body => {
                    let taken = match (group_template, cases_per_template(bytes)) {
                        (None, _) => 0,
                        (Some(template), 4) => matcher.take_groups::<_, 4>(simd, template, words),
                        (Some(template), _) => matcher.take_groups::<_, 2>(simd, template, words),
                    };
                    let rest = matcher.after(taken).take::<_, false>(simd, body, &mut words[taken..], width);
                    if is_one_word {
                        insert_row_padding(&mut words[..taken + rest], size);
                    }
                    taken + rest
                },
            })
        });
    }
}

/// Inserts a padding bit between the rows of each board. Each of the `boards` has one 64-bit
/// bitboard for each player, in which the cells are initially consecutive bits.
#[inline(always)]
fn insert_row_padding(boards: &mut [Word], size: Size) {
    for row in (1..size.rows()).rev() {
        let from_this_row_on = !low_bits(row * size.cols());
        for plane in boards.as_flattened_mut() {
            // Adding the masked bits to the bitboard doubles them, which shifts only those bits
            // left by one.
            *plane += *plane & from_this_row_on;
        }
    }
}

/// Returns how many consecutive cases are matched in one 64-byte SIMD comparison, if the text of
/// each case is `bytes` bytes long.
fn cases_per_template(bytes: usize) -> usize {
    if bytes <= 64 / 4 { 4 } else { 2 }
}

/// Matches at most `limit` cases in `text` against the text of an earlier case, whose cells are
/// wildcards. It holds copies of some fields of `Pattern`, so that the compiler can keep them in
/// registers.
#[derive(Clone, Copy)]
struct Matcher<'a> {
    prefix: [u8; MAX_PREFIX_BYTES],
    prefix_bytes: usize,
    mark_bytes: MarkBytes,
    bytes: usize,
    text: &'a [u8],
    limit: usize,
}

impl Matcher<'_> {
    /// Returns a copy of this matcher that is advanced past the given number of `cases`.
    #[inline(always)]
    fn after(self, cases: usize) -> Self {
        Self { text: &self.text[cases * self.bytes..], limit: self.limit - cases, ..self }
    }

    /// Converts the text of `N` cases at a time to bitboards, with one 64-byte comparison against
    /// the expected text in `template`. Each board goes into one element of `words`. Stops at the
    /// first group of `N` cases that does not match, and returns the number of cases converted.
    #[inline(always)]
    fn take_groups<S: Simd, const N: usize>(
        self,
        simd: S,
        template: &Template,
        words: &mut [Word],
    ) -> usize {
        let mask = low_bits(self.bytes - self.prefix_bytes);
        let mut taken = 0;
        let shifts: [usize; N] =
            std::array::from_fn(|case| (case * self.bytes + self.prefix_bytes) % 64);
        let groups = words.as_chunks_mut::<N>().0.iter_mut().take(self.limit / N);
        for (boards, text) in groups.zip(self.text.windows(64).step_by(N * self.bytes)) {
            let ([x, o], mismatches) = template.read(simd, self.mark_bytes, text);
            if mismatches != 0 {
                break;
            }
            for (board, shift) in boards.iter_mut().zip(shifts) {
                *board = [x >> shift & mask, o >> shift & mask];
            }
            taken += N;
        }
        taken
    }

    /// Converts the text of one case at a time to bitboards. Each board goes into `width` elements
    /// of `words`. Stops at the first case that does not match the expected text, and returns the
    /// number of cases converted.
    #[inline(always)]
    fn take<S: Simd, const SPACED: bool>(
        self,
        simd: S,
        body: &[Segment],
        words: &mut [Word],
        width: usize,
    ) -> usize {
        let prefix = u8x32::simd_from(simd, self.prefix);
        let prefix_bytes = self.prefix_bytes.min(MAX_PREFIX_BYTES);
        let mut taken = 0;
        // Each case is read from a slice of the text that is long enough for all its SIMD loads, so
        // that the compiler can remove their bounds checks. The otherwise redundant
        // `min(MAX_PREFIX_BYTES)` above is there for the same reason.
        let row_window = if SPACED { self.bytes + 64 } else { body.len() * 64 };
        let cases = self.text.windows(MAX_PREFIX_BYTES + row_window).step_by(self.bytes);
        for (board, case) in words.chunks_exact_mut(width).zip(cases).take(self.limit) {
            let mut mismatches =
                !u8x32::from_slice(simd, &case[..MAX_PREFIX_BYTES]).simd_eq(prefix).to_bitmask()
                    & low_bits(prefix_bytes);
            let rows = &case[prefix_bytes..][..row_window];
            if SPACED {
                let mut word = [0; 2];
                for &Segment { ref template, first_byte, first_bit } in body {
                    let (stones, new_mismatches) =
                        template.read(simd, self.mark_bytes, &rows[first_byte..]);
                    let ([x, o], filled) = (template.compress(simd, stones), first_bit % 64);
                    word = [
                        word[0] & low_bits(filled) | x << filled,
                        word[1] & low_bits(filled) | o << filled,
                    ];
                    (board[first_bit / 64], mismatches) = (word, mismatches | new_mismatches);
                }
            } else {
                for ((word, segment), chunk) in
                    board.iter_mut().zip(body).zip(rows.chunks_exact(64))
                {
                    let (stones, new_mismatches) =
                        segment.template.read(simd, self.mark_bytes, chunk);
                    (*word, mismatches) = (stones, mismatches | new_mismatches);
                }
            }
            if mismatches != 0 {
                break;
            }
            taken += 1;
        }
        taken
    }
}
