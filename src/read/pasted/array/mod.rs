//! Arrays: nested lists, rows as strings, flat lists, and an object's `board`.

mod lexer;
mod object;
mod parser;
pub(super) mod seek;
mod strings;

pub(super) use parser::Array;
