//! Parses bytes into boards. `docs/reference/input.md` describes the input format.
//!
//! ```text
//! bytes -> decode -> detect -+-> judge/  (counts, headers and plain rows) -+-> Case
//!                            +-> pasted/ (pictures, tables and arrays) ----+
//! ```
//!
//! `source` asks `detect` whether `judge` or `pasted` should parse a file. Those two parsers do not
//! import each other, so the code that they share lives directly in this folder.
//!
//! | term | meaning |
//! |---|---|
//! | mark | the text of a stone or of an empty cell |
//! | blank | a space, tab, comma or semicolon that is skipped between cells or numbers |
//! | delimiter | the comma, semicolon or tab that separates a table's fields |
//! | separator | a line such as `---`, drawn between rows or between boards |
//! | textless | describes a cell or row that has only delimiters and no text, as in `,,` |
//! | header | the numbers `n m` above a case in the judge's format |
//! | bare board | a board in the judge's format that has no header |
//! | heading | a line that names the game above a picture that inarow has printed |
//! | title | any other line of words, which is skipped with a warning |
//! | labels | the numbers, letters or names of a board's rows or columns |
//! | doubt | a warning about ambiguous input, which is an error under `--expect` |
//! | legend | the mapping from a cell's text to its meaning, which `--marks` can change |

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
