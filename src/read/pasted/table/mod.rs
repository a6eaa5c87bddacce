//! Parses boards that are written as tables: CSV and TSV.

pub(in crate::read) mod delimiters;
mod fields;
mod parser;

pub(super) use parser::Table;
