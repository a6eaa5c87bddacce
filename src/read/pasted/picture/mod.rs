//! Parses pictures: boards drawn in text, with optional bars, separator lines, labels and titles.

mod alignment;
pub(super) mod cells;
pub(in crate::read) mod frame;
pub(super) mod own;
mod parser;
pub(super) mod suspect;

pub(super) use parser::Picture;
