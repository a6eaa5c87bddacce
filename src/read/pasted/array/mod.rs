//! Parses boards that are written as arrays: nested lists, lists of strings, flat lists, and
//! objects with a `board` key.

mod brackets;
mod lexer;
mod object;
mod parser;
mod plain_cells;
pub(super) mod seek;
mod strings;

pub(super) use parser::Array;
