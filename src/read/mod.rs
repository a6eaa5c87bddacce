//! Turns bytes into boards. `docs/format.md` describes the text.
//!
//! ```text
//! bytes -> decode -> detect -+-> judge/  (counts, headers and plain rows) -+-> Case
//!                            +-> pasted/ (pictures, tables and arrays) ----+
//! ```
//!
//! `source` asks `detect` which of the two reads a file. They do not import each other: what both
//! need is in the files beside this one.
//!
//! | word | meaning |
//! |---|---|
//! | mark | the text of a stone or of an empty cell |
//! | blank | a character between cells or numbers, such as a space |
//! | delimiter | the comma, semicolon or tab that parts a table's fields |
//! | separator | a line that is drawn across a board, or between two |
//! | textless | of a cell or a row: it has no text, as in `,,` |
//! | header | the numbers `n m` above a case in the judge's format |
//! | bare board | a board in the judge's format that has no header |
//! | heading | a line that names the game above a picture that inarow has printed |
//! | title | any other line of words, which is skipped with a warning |
//! | labels | the numbers, letters or names of a board's rows or columns |
//! | doubt | a warning that the text may hold other boards, and under `--expect` an error |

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
