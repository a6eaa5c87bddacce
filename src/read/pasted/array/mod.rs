//! Arrays: nested lists, rows as strings, flat lists, and an object's `board`.

mod brackets;
mod lexer;
mod object;
mod parser;
mod plain_cells;
pub(super) mod seek;
mod strings;

pub(super) use parser::Array;
