//! The SIMD fast path for small cases whose text differs from an earlier case only in the cells.
//!
//! Identical bytes at the start of a line parse identically, so the headers of such cases are only
//! compared, never parsed.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::mark_bytes::MarkBytes;
use super::pack::Packer;
use super::template::Template;
use crate::grid::board::{Batch, Word, low_bits};
use crate::grid::geometry::Size;
use crate::text::buffer::PADDING;

/// The maximum number of bytes before a case's first row, including its header and any empty lines
/// or comments.
const MAX_PREFIX_BYTES: usize = 32;

/// The text of one case with its cells as wildcards, together with the most recent batch of boards
/// that matched the text.
pub(super) struct Pattern {
    /// The exact text before the first row, such as the header. Only the first `prefix_bytes` bytes
    /// are used.
    prefix: [u8; MAX_PREFIX_BYTES],
    prefix_bytes: usize,
    /// The text of the rows, split into segments of at most 64 bytes.
    body: Vec<Segment>,
    mark_bytes: MarkBytes,
    is_spaced: bool,
    /// Whether each board is written as one word of all its cells, with no line ends between rows.
    is_one_word: bool,
    /// A template that matches two or four consecutive cases in one 64-byte comparison, or `None`
    /// if the cases are too long or have blanks between cells.
    group_template: Option<Template>,
    /// The length of one case's text in bytes, including the header.
    pub(super) bytes: usize,
    pub(super) batch: Batch,
}

/// At most 64 bytes of a board's rows, whose cells all go into the same 64-bit word of the bit
/// planes. If there are no blanks between cells, segment n fills word n.
#[derive(Clone, Copy)]
struct Segment {
    template: Template,
    first_byte: usize,
    first_bit: usize,
}

impl Pattern {
    /// Builds a pattern from the text of a `case` whose rows `packer` has just read. Returns `None`
    /// if the board is too big to batch, or too much text precedes its first row.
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

    /// Returns whether `text` is long enough to hold one case, and starts with the same bytes that
    /// precede this pattern's first row.
    #[inline]
    pub(super) fn matches_prefix(&self, text: &[u8]) -> bool {
        text.len() >= self.bytes && text.starts_with(&self.prefix[..self.prefix_bytes])
    }

    /// Replaces the batch with at most `limit` matching cases from the start of `text`. `text` must
    /// end with `PADDING` bytes of padding for SIMD loads.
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

/// Returns how many cases, each `bytes` long, are matched in one 64-byte comparison.
fn cases_per_template(bytes: usize) -> usize {
    if bytes <= 64 / 4 { 4 } else { 2 }
}

/// Matches at most `limit` cases in `text` against a pattern. The matcher holds copies of the
/// pattern's fields, so that the compiler can keep them in registers.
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

    /// Converts cases to bitboards in groups of `N`, with one 64-byte comparison for each group and
    /// one element of `words` for each board. Stops at the first group that does not match
    /// `template`, and returns the number of cases packed.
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

    /// Converts cases to bitboards one at a time, writing `width` elements of `words` for each
    /// board. Stops at the first case that does not match, and returns the number of cases packed.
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
        // Each window is long enough for all the loads of one case. Together with the otherwise
        // redundant `min(MAX_PREFIX_BYTES)`, this lets the compiler remove their bounds checks.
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
