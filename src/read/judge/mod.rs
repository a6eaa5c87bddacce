//! Parses the judge's format: an optional case count, optional `n m` headers, and rows with one
//! byte for each cell.
//!
//! `grammar` reads one case after another. `row` is the reference parser for a row, and the fast
//! paths in `fast` must agree with it. `preview` lets `detect` check whether upcoming text is in
//! this format.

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
