//! The fast path for regular rows: one spelling, even spacing or none, then LF or CRLF.
//!
//! Unspaced text is already a padded bitboard. Comparing 64 bytes with `X` gives 64 bits of X's plane,
//! and the line ends fall on the spare bits between rows.
//!
//! ```text
//! text      X O . \n . X O \n
//! == 'X'    1 0 0 0  0 1 0 0       X's plane
//! == 'O'    0 1 0 0  0 0 1 0       O's plane
//! == '.'    0 0 1 0  1 0 0 0       only counted: 2 + 2 + 2 cells fill two rows of 3, so it is regular
//! ```

use std::io::Read;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64};

use super::piece::Piece;
use super::spelling::Spelling;
use crate::grid::board::{Builder, low_bits};
use crate::grid::geometry::Size;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// Takes the regular rows of one board after another, as many at a time as have arrived.
pub(in crate::read) struct Packer {
    pub(super) spelling: Spelling,
    /// That of the last spaced board.
    spacing: Option<Spacing>,
    pub(super) rows: Rows,
    /// Each of a spelling's marks may have to be learnt. Trying on at every row would be quadratic.
    tries_left: u8,
}

/// How the first row of a board is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    cols: usize,
    /// The bytes before the line end: more than `cols`, if it is spaced.
    length: usize,
    crlf: bool,
}

/// The one or two blanks after each cell, and as many such cells as a piece holds.
struct Spacing {
    of: (Spelling, [Option<u8>; 2]),
    pitch: usize,
    cells: usize,
    piece: Piece,
}

impl Packer {
    pub(in crate::read) fn new() -> Self {
        Self { spelling: Spelling::USUAL, spacing: None, rows: Rows::default(), tries_left: 0 }
    }

    /// Begins a board whose first row comes next, and returns the bits that a row will take.
    #[inline]
    pub(in crate::read) fn start<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        cols: usize,
    ) -> Result<usize> {
        cursor.skip_space()?;
        await_row(cursor, cols)?;
        let length =
            if starts_spaced(cursor) && cols > 1 { self.measure(cursor, cols)? } else { cols };
        let crlf = cursor.buffer.unread().get(length) == Some(&b'\r');
        (self.rows, self.tries_left) = (Rows { cols, length, crlf }, 4);
        Ok(self.rows.stride())
    }

    /// Notes the spacing of the row at the cursor, and returns its length if that is kept to.
    #[inline(never)]
    fn measure<R: Read>(&mut self, cursor: &mut Cursor<R>, cols: usize) -> Result<usize> {
        let blanks = [1, 2].map(|at| blank_at(cursor, at));
        let pitch = self.space(blanks).pitch;
        let to_last_cell = (cols - 1) * pitch + 1;
        await_row(cursor, to_last_cell)?;
        let blanks_after = (to_last_cell..cols * pitch).map_while(|at| blank_at(cursor, at));
        Ok(to_last_cell + blanks_after.count())
    }

    fn space(&mut self, blanks: [Option<u8>; 2]) -> &Spacing {
        let of = (self.spelling, blanks);
        self.spacing.take_if(|spacing| spacing.of != of);
        self.spacing.get_or_insert_with(|| {
            let cell: Vec<u8> = [b'.'].into_iter().chain(blanks.into_iter().flatten()).collect();
            let (pitch, cells) = (cell.len(), 64 / cell.len());
            let kept = (0..cells).map(|cell| 1 << (cell * pitch)).sum();
            Spacing { of, pitch, cells, piece: Piece::new(&cell.repeat(cells), of.0, kept) }
        })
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
        let shape = self.rows;
        if self.tries_left == 0 || (shape.is_spaced() && !starts_spaced(cursor)) {
            return Ok(0);
        }
        await_row(cursor, shape.length)?;
        let rows = shape.count_in(cursor.buffer.unread(), limit);
        if rows == 0 {
            return Ok(0);
        }
        let (bytes, cells) = (rows * shape.bytes(), rows * shape.cols);
        builder.reserve(rows * builder.board().stride()).map_err(|full| cursor.error(full))?;
        let (text, stones_before) = (cursor.buffer.padded(), builder.board().total());
        while !builder.attempt(|builder| match &self.spacing {
            Some(spacing) if shape.is_spaced() => {
                dispatch!(level, simd => pack_spaced(simd, spacing, text, shape, rows, builder))
            }
            // The line ends are in their places, so if the cells add up, all else is a cell.
            _ => dispatch!(level, simd => pack(simd, self.spelling, text, bytes, builder)) == cells,
        }) {
            if !self.learn(&text[..bytes]) {
                return Ok(0);
            }
        }
        let has_empty = builder.board().total() - stones_before < cells;
        cursor.marks_read |= self.spelling.empty_bit() * u8::from(has_empty);
        cursor.advance_lines(bytes, rows as u64);
        Ok(rows)
    }

    /// Whether `text`, which did not fit, is worth another try.
    #[cold]
    fn learn(&mut self, text: &[u8]) -> bool {
        self.tries_left = if self.spelling.learn(text) { self.tries_left - 1 } else { 0 };
        if let Some(Spacing { of: (_, blanks), .. }) = self.spacing {
            self.space(blanks);
        }
        self.tries_left > 0
    }
}

impl Rows {
    pub(super) fn is_spaced(self) -> bool {
        self.length > self.cols
    }

    /// The bits that a row takes in a plane.
    pub(super) fn stride(self) -> usize {
        if self.is_spaced() { self.cols + 1 } else { self.bytes() }
    }

    pub(super) fn bytes(self) -> usize {
        self.length + 1 + usize::from(self.crlf)
    }

    /// How many rows of `text` have their line end in its place.
    #[inline]
    fn count_in(self, text: &[u8], limit: usize) -> usize {
        let text = &text[..text.len().min(limit * self.bytes())];
        let (mut end, mut rows) = (self.bytes() - 1, 0);
        while text.get(end) == Some(&b'\n') && (!self.crlf || text[end - 1] == b'\r') {
            (end, rows) = (end + self.bytes(), rows + 1);
        }
        rows
    }
}

#[inline]
fn blank_at<R: Read>(cursor: &Cursor<R>, offset: usize) -> Option<u8> {
    let byte = cursor.buffer.unread().get(offset).copied();
    byte.filter(|&byte| Alphabet::USUAL.symbol(byte) == Symbol::Blank)
}

/// Only a row that is alone on its line may be spaced.
#[inline]
fn starts_spaced<R: Read>(cursor: &Cursor<R>) -> bool {
    blank_at(cursor, 1).is_some() && cursor.fresh_line
}

/// Reads once more if a row of `length` bytes has been cut off. No verdict waits on this: the plain
/// reader would have to read too.
#[inline]
fn await_row<R: Read>(cursor: &mut Cursor<R>, length: usize) -> Result<()> {
    let text = cursor.buffer.unread();
    if text.len() <= length.min(Size::MAX_SIDE)
        && memchr::memchr3(b'\n', b'\r', b'/', text).or(memchr::memchr(b'#', text)).is_none()
    {
        cursor.refill()?;
    }
    Ok(())
}

/// Pushes `count` rows of the padded `text`, and says whether they were regular.
#[inline(always)]
fn pack_spaced<S: Simd>(
    simd: S,
    spacing: &Spacing,
    text: &[u8],
    rows: Rows,
    count: usize,
    builder: &mut Builder,
) -> bool {
    let &Spacing { of: (spelling, _), pitch, cells, piece } = spacing;
    // Whole pieces, and then one that ends in the row's spare bit.
    let (pieces, rest) = (rows.cols / cells, rows.cols % cells);
    let mut wrong = 0;
    for row in (0..count).map(|row| &text[row * rows.bytes()..]) {
        for index in 0..=pieces {
            let start = index * cells * pitch;
            let ([x, o], misfits) = piece.read::<S, u8x64<S>>(simd, spelling, &row[start..]);
            let used = low_bits(rows.length.saturating_sub(start));
            let bits = if index < pieces { cells } else { rest + 1 };
            builder.push(piece.close_up(simd, [x & used, o & used]), bits);
            wrong |= misfits & used;
        }
    }
    wrong == 0
}

/// Pushes the first `bytes` of the padded `text`, and counts the cells among them.
#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    spelling: Spelling,
    text: &[u8],
    bytes: usize,
    builder: &mut Builder,
) -> usize {
    // A head up to the plane's next word, then whole words, then a tail.
    let head = builder.bits_to_boundary().min(bytes);
    let (words, tail) = ((bytes - head) / 64, (bytes - head) % 64);
    let mut cells = if head > 0 { pack_part(simd, spelling, text, head, builder) } else { 0 };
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
                    let [x, o] = spelling.stones_in(bytes);
                    *word = [x, o];
                    stones =
                        [stones[0] + x.count_ones() as usize, stones[1] + o.count_ones() as usize];
                    empty -= bytes.simd_eq(spelling.empty).to_vector();
                }
                let (low, high) = empty.cast_unsigned().widen();
                cells += usize::from((low + high).reduce_sum());
            }
            cells += stones[0] + stones[1];
            stones
        },
    );
    cells + pack_part(simd, spelling, &text[bytes - tail..], tail, builder)
}

/// As [`pack`], for less than a word.
#[inline(always)]
fn pack_part<S: Simd>(
    simd: S,
    spelling: Spelling,
    text: &[u8],
    bytes: usize,
    builder: &mut Builder,
) -> usize {
    debug_assert!(bytes < 64);
    let (chunk, mask) = (u8x64::from_slice(simd, &text[..64]), low_bits(bytes));
    let [x, o] = spelling.stones_in(chunk);
    builder.push([x & mask, o & mask], bytes);
    ((x | o | chunk.simd_eq(spelling.empty).to_bitmask()) & mask).count_ones() as usize
}
