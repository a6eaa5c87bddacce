//! Parses the judge's format: an optional case count, optional `n m` headers, and rows with one
//! byte for each cell.
//!
//! The module `grammar` reads one case after another. The module `row` defines which rows are
//! valid, and the SIMD code in `fast` must agree with it. The module `preview` checks whether
//! upcoming text is in this format without consuming it, which `detect` needs in order to choose a
//! parser.

mod bare;
mod end;
pub(super) mod fast;
pub(super) mod gaps;
pub(super) mod grammar;
pub(crate) mod header;
mod layout;
pub(super) mod preview;
mod row;
mod rows;
mod separators;
pub(super) mod title;
pub(super) mod unknown;
