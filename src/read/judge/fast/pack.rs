//! Converts uniformly formatted rows of text to bitboards with SIMD. Such rows use one byte value
//! for each kind of cell, have the same spacing after every cell or none, and end in LF or CRLF.
//!
//! Each player has a bitboard with unused padding bits after every row. Rows without spacing
//! already have that layout: comparing 64 bytes of text with `X` yields 64 bits of X's bitboard,
//! and the line ends fall on the padding bits.
//!
//! ```text
//! text      X O . \n . X O \n
//! == 'X'    1 0 0 0  0 1 0 0       X's bitboard
//! == 'O'    0 1 0 0  0 0 1 0       O's bitboard
//! == '.'    0 0 1 0  1 0 0 0       only counted: 2 + 2 + 2 = 6 cells, so both rows are valid
//! ```

use std::io::Read;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64};

use super::mark_bytes::MarkBytes;
use super::row_shape::{RowShape, blank_at, buffer_row, starts_spaced};
use super::spacing::{Blanks, Spacing};
use crate::grid::board::{Builder, low_bits};
use crate::read::marks::Legend;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

/// The number of failed attempts after which the SIMD code leaves the rest of a board to the scalar
/// parser. An attempt fails when it meets an unexpected mark, such as `x` for `X`, and the next
/// attempt expects that mark. This allows one failure for each of the three marks, plus one.
/// Retrying on every row would take quadratic time.
const MAX_TRIES: u8 = 4;

/// Converts uniformly formatted rows of text into bitboards with SIMD. All the rows of a board that
/// are already in the input buffer are converted in one step.
pub(in crate::read) struct Packer {
    pub(super) mark_bytes: MarkBytes,
    /// The converter for rows with spacing between their cells, such as `X O .` or `X, O, .`. It is
    /// kept from one board to the next, and rebuilt only if the spacing or the marks change.
    spacing: Option<Spacing>,
    pub(super) shape: RowShape,
    tries_left: u8,
}

impl Packer {
    pub(in crate::read) fn new(legend: &Legend) -> Self {
        let mark_bytes = MarkBytes::new(legend.named_bytes().unwrap_or(*b"XO."));
        Self { mark_bytes, spacing: None, shape: RowShape::default(), tries_left: 0 }
    }

    /// Prepares for a new board by measuring its first row, at the cursor. Returns the number of
    /// bits that each row will occupy in a player's bitboard, including the padding after the row.
    #[inline(always)]
    pub(in crate::read) fn start<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        cols: usize,
    ) -> Result<usize> {
        cursor.skip_space()?;
        buffer_row(cursor, cols)?;
        let length = if starts_spaced(cursor) && cols > 1 {
            self.measure_spacing(cursor, cols)?
        } else {
            cols
        };
        let crlf = cursor.buffer.unread().get(length) == Some(&b'\r');
        (self.shape, self.tries_left) = (RowShape { cols, length, crlf }, MAX_TRIES);
        Ok(self.shape.stride())
    }

    /// Records which one or two bytes, such as a comma and a space, follow each cell in the row at
    /// the cursor. Returns the length in bytes, without the line end, of a row of `cols` cells with
    /// that spacing.
    #[inline(never)]
    fn measure_spacing<R: Read>(&mut self, cursor: &mut Cursor<R>, cols: usize) -> Result<usize> {
        let blanks = [1, 2].map(|at| blank_at(cursor, at));
        let pitch = self.spacing_for(blanks).pitch;
        let to_last_cell = (cols - 1) * pitch + 1;
        buffer_row(cursor, to_last_cell)?;
        let blanks_after = (to_last_cell..cols * pitch).map_while(|at| blank_at(cursor, at));
        Ok(to_last_cell + blanks_after.count())
    }

    fn spacing_for(&mut self, blanks: Blanks) -> &Spacing {
        self.spacing.take_if(|old| (old.mark_bytes, old.blanks) != (self.mark_bytes, blanks));
        self.spacing.get_or_insert_with(|| Spacing::new(self.mark_bytes, blanks))
    }

    /// Appends at most `limit` rows from the input buffer to the board in `builder`, and returns
    /// how many rows it consumed. Returns 0 and consumes nothing if the rows are not uniformly
    /// formatted.
    #[inline(always)]
    pub(in crate::read) fn take_rows<R: Read>(
        &mut self,
        level: Level,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
        limit: usize,
    ) -> Result<usize> {
        let shape = self.shape;
        if self.tries_left == 0 || (shape.is_spaced() && !starts_spaced(cursor)) {
            return Ok(0);
        }
        buffer_row(cursor, shape.length)?;
        let rows = shape.count_in(cursor.buffer.unread(), limit);
        if rows == 0 {
            return Ok(0);
        }
        let bytes = rows * shape.bytes();
        let cells = rows * shape.cols;
        builder.reserve(rows * builder.board().stride()).map_err(|full| cursor.error(full))?;
        let text = cursor.buffer.padded();
        let stones_before = builder.board().total();
        while !builder.attempt(
            #[inline(always)]
            |builder| match &self.spacing {
                Some(spacing) if shape.is_spaced() => {
                    dispatch!(level, simd => spacing.pack(simd, text, shape, rows, builder))
                }
                // The line ends are known to be in the right places. So the rows are valid exactly
                // if the number of marks that `pack` finds equals the number of cells.
                _ => {
                    dispatch!(level, simd => pack(simd, self.mark_bytes, text, bytes, builder))
                        == cells
                }
            },
        ) {
            if !self.learn(&text[..bytes], &cursor.alphabet) {
                return Ok(0);
            }
        }
        let has_empty = builder.board().total() - stones_before < cells;
        cursor.seen_marks |= cursor.alphabet.mark_bit(self.mark_bytes.empty) * u8::from(has_empty);
        cursor.advance_lines(bytes, rows as u64);
        Ok(rows)
    }

    /// Reads into `builder` a whole board whose cells are all written together on one line, such as
    /// `XOX.O.X..`. Returns whether such a board was buffered. On success, `self.shape` describes
    /// the line as one long row.
    #[inline(never)]
    pub(in crate::read) fn take_one_word_board<R: Read>(
        &mut self,
        level: Level,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
    ) -> Result<bool> {
        let size = builder.board().size();
        let stride = builder.board().stride();
        let cols = size.cols();
        let cells = size.cells();
        let unread = cursor.buffer.unread();
        let shape =
            RowShape { cols: cells, length: cells, crlf: unread.get(cells) == Some(&b'\r') };
        if stride != cols + 1 || shape.count_in(unread, 1) == 0 {
            return Ok(false);
        }
        builder.reserve(size.rows() * stride).map_err(|full| cursor.error(full))?;
        let text = cursor.buffer.padded();
        let pack_row = |builder: &mut Builder, start: usize, mark_bytes| {
            let found =
                dispatch!(level, simd => pack(simd, mark_bytes, &text[start..], cols, builder));
            builder.push([0; 2], 1);
            found == cols
        };
        while !builder.attempt(|builder| {
            (0..cells).step_by(cols).all(|start| pack_row(builder, start, self.mark_bytes))
        }) {
            if self.tries_left == 0 || !self.learn(&text[..cells], &cursor.alphabet) {
                return Ok(false);
            }
        }
        let has_empty = builder.board().total() < cells;
        cursor.seen_marks |= cursor.alphabet.mark_bit(self.mark_bytes.empty) * u8::from(has_empty);
        cursor.advance_lines(shape.bytes(), 1);
        self.shape = shape;
        Ok(true)
    }

    /// Handles a failed attempt to read `text` with SIMD, by changing the expected marks to those
    /// that `text` uses, such as `x` in place of `X`. Returns whether to try again.
    #[cold]
    fn learn(&mut self, text: &[u8], alphabet: &Alphabet) -> bool {
        self.tries_left =
            if self.mark_bytes.learn(text, alphabet) { self.tries_left - 1 } else { 0 };
        if let Some(Spacing { blanks, .. }) = self.spacing {
            self.spacing_for(blanks);
        }
        self.tries_left > 0
    }
}

/// Appends the first `bytes` bytes of `text` to the bitboards in `builder`, one bit for each byte,
/// and returns how many of those bytes were marks. `text` must have padding after those bytes,
/// because SIMD loads read past them.
#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    mark_bytes: MarkBytes,
    text: &[u8],
    bytes: usize,
    builder: &mut Builder,
) -> usize {
    // The text is processed in three parts. The head fills the rest of the bitboards' current
    // 64-bit word, the middle fills whole words, and the tail is the fewer than 64 bytes left over.
    let head = builder.bits_to_boundary().min(bytes);
    let (words, tail) = ((bytes - head) / 64, (bytes - head) % 64);
    let mut cells =
        if head > 0 { pack_partial_word(simd, mark_bytes, text, head, builder) } else { 0 };
    builder.push_words(
        words,
        #[inline(always)]
        |words| {
            let mut stones = [0; 2];
            // Empty cells are counted in 8-bit SIMD lanes. The lanes are summed after every 255
            // chunks of 64 bytes, before they can overflow. A SIMD comparison yields -1 for a
            // match, so subtracting its result adds 1 to the count.
            for (words, text) in
                words.chunks_mut(255).zip(text[head..].as_chunks::<64>().0.chunks(255))
            {
                let mut empty = i8x64::splat(simd, 0);
                for (word, chunk) in words.iter_mut().zip(text) {
                    let bytes = u8x64::from_slice(simd, chunk);
                    let [x, o] = mark_bytes.stones_in(bytes);
                    *word = [x, o];
                    stones =
                        [stones[0] + x.count_ones() as usize, stones[1] + o.count_ones() as usize];
                    empty -= bytes.simd_eq(mark_bytes.empty).to_vector();
                }
                let (low, high) = empty.cast_unsigned().widen();
                cells += usize::from((low + high).reduce_sum());
            }
            cells += stones[0] + stones[1];
            stones
        },
    );
    cells + pack_partial_word(simd, mark_bytes, &text[bytes - tail..], tail, builder)
}

/// Appends fewer than 64 bytes of `text` to the bitboards in `builder`, one bit for each byte, and
/// returns how many of those bytes were marks.
#[inline(always)]
fn pack_partial_word<S: Simd>(
    simd: S,
    mark_bytes: MarkBytes,
    text: &[u8],
    bytes: usize,
    builder: &mut Builder,
) -> usize {
    debug_assert!(bytes < 64);
    let chunk = u8x64::from_slice(simd, &text[..64]);
    let mask = low_bits(bytes);
    let [x, o] = mark_bytes.stones_in(chunk);
    builder.push([x & mask, o & mask], bytes);
    ((x | o | chunk.simd_eq(mark_bytes.empty).to_bitmask()) & mask).count_ones() as usize
}
