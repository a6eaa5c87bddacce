//! Parses pictures: boards drawn in text, with optional bars, separator lines, labels and titles.

mod alignment;
pub(super) mod cells;
pub(in crate::read) mod frame;
pub(super) mod inarow_output;
mod parser;
pub(super) mod possible_row;

pub(super) use parser::Picture;
