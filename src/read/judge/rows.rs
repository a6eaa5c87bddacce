//! Reads all the rows of one board, using the SIMD fast path for uniformly formatted rows and the
//! scalar parser for the rest.

use std::io::Read;

use fearless_simd::Level;

use super::fast::pack::Packer;
use super::gaps::Gaps;
use super::row::{RowReader, SizeSource};
use crate::grid::board::Builder;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::ReadError;
use crate::text::plural::plural;

/// Reads a board into `builder`, and returns whether `packer`, the SIMD fast path, read all of it
/// in one step. If `gaps` is given, the empty lines and comments between rows are recorded in it.
/// An error is returned together with the number of the row in which it occurred.
#[inline(always)]
pub(super) fn read_rows<R: Read>(
    cursor: &mut Cursor<R>,
    builder: &mut Builder,
    first_row: RowReader,
    mut packer: Option<(&mut Packer, Level)>,
    mut gaps: Option<&mut Gaps>,
) -> Result<bool, (usize, ReadError)> {
    let size = first_row.size;
    let stride = match &mut packer {
        Some((packer, _)) => packer.start(cursor, size.cols()).map_err(|error| (1, error))?,
        None => size.cols() + 1,
    };
    builder.start(size, stride);
    let later_row = RowReader { size, source: SizeSource::FirstRow };
    let mut done = 0;
    let mut was_packed_whole = false;
    while done < size.rows() {
        let in_row = |error| (done + 1, error);
        if let Some(gaps) = gaps.as_mut().filter(|_| done > 0) {
            gaps.skip_gap(cursor, size.cols()).map_err(in_row)?;
        }
        if cursor.skip_space().map_err(in_row)? == Symbol::End {
            return Err(in_row(too_few_rows(cursor, first_row, done)));
        }
        let mut packed = 0;
        if let Some((packer, level)) = &mut packer {
            packed =
                packer.take_rows(*level, cursor, builder, size.rows() - done).map_err(in_row)?;
            let may_be_one_word = packed + done == 0 && first_row.source == SizeSource::Flag;
            if may_be_one_word
                && packer.take_one_word_board(*level, cursor, builder).map_err(in_row)?
            {
                packed = size.rows();
            }
        }
        was_packed_whole = packed == size.rows();
        done += match (packed, done) {
            (0, 0) => first_row.read(cursor, builder).map_err(in_row)?,
            (0, _) => later_row.read(cursor, builder).map_err(in_row)?,
            _ => packed,
        };
    }
    builder.finish();
    Ok(was_packed_whole)
}

/// Builds the error for an input that ends after only `done` rows of a board.
#[cold]
fn too_few_rows<R: Read>(cursor: &Cursor<R>, first_row: RowReader, done: usize) -> ReadError {
    let RowReader { size, source } = first_row;
    let rows = plural(size.rows(), "row");
    let error = cursor.error(format_args!("expected {rows}, but the input ends after {done}"));
    if source != (SizeSource::Default { cases_before: Some(1) }) {
        return error;
    }
    let (rows, cols) = (size.rows() + done, size.cols());
    error.with_advice(format_args!("if all the rows are one board, use `--size {rows}x{cols}`"))
}
