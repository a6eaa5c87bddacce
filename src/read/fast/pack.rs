//! The fast path for clean rows: `X`, `O` and `.`, then LF or CRLF.
//!
//! Such text is already a padded bitboard. Comparing 64 bytes with `X` gives 64 bits of X's plane,
//! and the line ends fall on the spare bits between rows.
//!
//! ```text
//! text      X O . \n . X O \n
//! == 'X'    1 0 0 0  0 1 0 0       X's plane
//! == 'O'    0 1 0 0  0 0 1 0       O's plane
//! == '.'    0 0 1 0  1 0 0 0       only counted: 2 + 2 + 2 cells fill two rows of 3, so it is clean
//! ```

use std::io::Read;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64};

use crate::grid::board::{Builder, Word, low_bits};
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

/// Takes the clean rows of one board, as many at a time as have arrived.
pub(in crate::read) struct Packer {
    cols: usize,
    /// Bytes a row, with the line end that the first row has.
    pub(in crate::read) stride: usize,
    /// Rows of the right shape held an odd character. Trying again at each row would be quadratic.
    gave_up: bool,
}

impl Packer {
    /// For a board whose first row comes next.
    #[inline]
    pub(in crate::read) fn new<R: Read>(cursor: &mut Cursor<R>, cols: usize) -> Result<Self> {
        cursor.skip_space()?;
        await_row(cursor, cols)?;
        let crlf = cursor.buffer.unread().get(cols) == Some(&b'\r');
        Ok(Self { cols, stride: cols + 1 + usize::from(crlf), gave_up: false })
    }

    /// Takes up to `limit` rows, and counts them. It leaves alone all that it does not take.
    #[inline]
    pub(in crate::read) fn take_rows<R: Read>(
        &mut self,
        level: Level,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
        limit: usize,
    ) -> Result<usize> {
        if self.gave_up {
            return Ok(0);
        }
        await_row(cursor, self.cols)?;
        let rows = self.rows_in_shape(cursor.buffer.unread(), limit);
        if rows == 0 {
            return Ok(0);
        }
        let bytes = rows * self.stride;
        builder.reserve(bytes).map_err(|full| cursor.error(full))?;
        let (text, cells) = (cursor.buffer.padded(), rows * self.cols);
        let stones_before = builder.board().total();
        // The line ends are in their places, so if the cells add up, all else is a cell.
        self.gave_up = !builder
            .attempt(|builder| dispatch!(level, simd => pack(simd, text, bytes, builder)) == cells);
        if self.gave_up {
            return Ok(0);
        }
        cursor.marks_read |=
            Alphabet::DOT * u8::from(builder.board().total() - stones_before < cells);
        cursor.advance_lines(bytes, rows as u64);
        Ok(rows)
    }

    /// How many rows of `text` have their line end in its place.
    #[inline]
    fn rows_in_shape(&self, text: &[u8], limit: usize) -> usize {
        let text = &text[..text.len().min(limit * self.stride)];
        let crlf = self.stride > self.cols + 1;
        let (mut end, mut rows) = (self.stride - 1, 0);
        while text.get(end) == Some(&b'\n') && (!crlf || text[end - 1] == b'\r') {
            (end, rows) = (end + self.stride, rows + 1);
        }
        rows
    }
}

/// Reads once more if a row has been cut off. No verdict or message waits on this: the plain reader
/// would have to read too.
#[inline]
fn await_row<R: Read>(cursor: &mut Cursor<R>, cols: usize) -> Result<()> {
    let text = cursor.buffer.unread();
    if text.len() <= cols && memchr::memchr3(b'\n', b'\r', b'/', text).is_none() {
        cursor.refill()?;
    }
    Ok(())
}

/// Pushes the first `bytes` of the padded `text`, and counts the cells among them.
#[inline(always)]
fn pack<S: Simd>(simd: S, text: &[u8], bytes: usize, builder: &mut Builder) -> usize {
    // A head up to the plane's next word, then whole words, then a tail.
    let head = builder.bits_to_boundary().min(bytes);
    let (words, tail) = ((bytes - head) / 64, (bytes - head) % 64);
    let mut cells = if head > 0 { pack_part(simd, text, head, builder) } else { 0 };
    builder.push_words(
        words,
        #[inline(always)]
        |words| {
            let mut stones = [0; 2];
            // Each lane counts its empty cells, for as many words as a byte can. A match is -1,
            // so subtracting it adds 1.
            for (words, text) in
                words.chunks_mut(255).zip(text[head..].as_chunks::<64>().0.chunks(255))
            {
                let mut empty = i8x64::splat(simd, 0);
                for (word, chunk) in words.iter_mut().zip(text) {
                    let bytes = u8x64::from_slice(simd, chunk);
                    let [x, o] = stones_in(bytes);
                    *word = [x, o];
                    stones =
                        [stones[0] + x.count_ones() as usize, stones[1] + o.count_ones() as usize];
                    empty -= bytes.simd_eq(b'.').to_vector();
                }
                let (low, high) = empty.cast_unsigned().widen();
                cells += usize::from((low + high).reduce_sum());
            }
            cells += stones[0] + stones[1];
            stones
        },
    );
    cells + pack_part(simd, &text[bytes - tail..], tail, builder)
}

/// As [`pack`], for less than a word.
#[inline(always)]
fn pack_part<S: Simd>(simd: S, text: &[u8], bytes: usize, builder: &mut Builder) -> usize {
    debug_assert!(bytes < 64);
    let (chunk, mask) = (u8x64::from_slice(simd, &text[..64]), low_bits(bytes));
    let [x, o] = stones_in(chunk);
    builder.push([x & mask, o & mask], bytes);
    ((x | o | chunk.simd_eq(b'.').to_bitmask()) & mask).count_ones() as usize
}

#[inline(always)]
fn stones_in<S: Simd>(bytes: u8x64<S>) -> Word {
    [bytes.simd_eq(b'X').to_bitmask(), bytes.simd_eq(b'O').to_bitmask()]
}
