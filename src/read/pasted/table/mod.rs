//! Tables: CSV and TSV.

pub(in crate::read) mod delimiters;
mod parser;
mod record;

pub(super) use parser::Table;
