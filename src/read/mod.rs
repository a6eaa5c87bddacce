//! Bytes to boards. `docs/format.md` describes the text.

mod between;
pub(crate) mod case;
mod fast;
mod forms;
mod grammar;
pub(crate) mod header;
pub(crate) mod layout;
pub(crate) mod marks;
mod notes;
mod parse;
pub(crate) mod reader;
mod review;
mod row;
mod rows;
mod source;
mod stray;
mod title;
pub(crate) mod verdicts;
