//! Bytes to boards. `docs/format.md` describes the text.

pub(crate) mod case;
mod fast;
pub(crate) mod header;
pub(crate) mod layout;
mod parse;
pub(crate) mod reader;
mod row;
mod rows;
mod stray;
mod title;
pub(crate) mod verdicts;
