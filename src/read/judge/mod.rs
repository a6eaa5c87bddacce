//! The judge's format: an optional count, optional `n m` headers, and rows of one byte a cell.
//!
//! `grammar` reads case after case. `row` defines what a row is, and `fast` has short cuts that must
//! agree with it. `preview` tells `detect` whether text ahead fits this format.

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
