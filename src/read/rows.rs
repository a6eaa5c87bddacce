//! The rows of one board: by the fast path where they are regular, and one by one where they are not.

use std::io::Read;

use fearless_simd::Level;

use super::fast::pack::Packer;
use super::row::RowReader;
use crate::grid::board::Builder;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Fault, ReadError};
use crate::text::plural::plural;

/// Reads a board into `builder`, and says whether it was one block of regular text. An error comes
/// with the number of its row. If its size is only the default, the `rows_before` it may be
/// its own.
#[inline]
pub(super) fn read_rows<R: Read>(
    cursor: &mut Cursor<R>,
    builder: &mut Builder,
    mut plain: RowReader,
    rows_before: Option<usize>,
    mut packer: Option<(&mut Packer, Level)>,
) -> Result<bool, (usize, ReadError)> {
    let size = plain.size;
    let stride = match &mut packer {
        Some((packer, _)) => packer.start(cursor, size.cols()).map_err(|error| (1, error))?,
        None => size.cols() + 1,
    };
    builder.start(size, stride);
    let (mut done, mut regular) = (0, false);
    while done < size.rows() {
        let in_row = |error| (done + 1, error);
        if cursor.skip_space().map_err(in_row)? == Symbol::End {
            let rows = plural(size.rows(), "row");
            let error = cursor
                .error(format_args!("expected {rows}, but the input ends after {done}"))
                .of_kind(Fault::Miscount);
            return Err(in_row(match rows_before {
                Some(before) => error.with_advice(format_args!(
                    "if all the rows are one board, use `--size {}x{}`",
                    before + done,
                    size.cols()
                )),
                None => error,
            }));
        }
        let packed = match &mut packer {
            Some((packer, level)) => {
                packer.take_rows(*level, cursor, builder, size.rows() - done).map_err(in_row)?
            }
            None => 0,
        };
        regular = packed == size.rows();
        done += if packed > 0 { packed } else { plain.read(cursor, builder).map_err(in_row)? };
        plain = RowReader { size, may_be_board: false, size_in_doubt: false };
    }
    builder.finish();
    Ok(regular)
}
