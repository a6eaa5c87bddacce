//! Turns bytes into boards. `docs/format.md` describes the text.
//!
//! ```text
//! bytes -> decode -> detect -+-> judge/  (counts, headers and plain rows) -+-> Case
//!                            +-> pasted/ (pictures, tables and arrays) ----+
//! ```
//!
//! `source` asks `detect` which of the two reads a file. They do not import each other: what both
//! need is in the files beside this one.

mod advice;
mod assumptions;
pub(crate) mod case;
mod detect;
pub(crate) mod judge;
mod labels;
pub(crate) mod marks;
mod parse;
mod pasted;
pub(crate) mod reader;
pub(crate) mod settings;
mod source;
mod titles;
pub(crate) mod verdicts;
mod warnings;
