//! Reads boards as people paste them: as pictures, tables or arrays. `docs/reference/input.md`
//! shows these forms.
//!
//! ```text
//! picture -+
//! table   -+-> items -> queue of rows -> block -> readings -> one grid -> stones
//! array   -+
//! ```
//!
//! | step | files | job |
//! |---|---|---|
//! | parse | `picture/`, `table/`, `array/`; `syntax` picks one | turn every line into an `item`, and its cells into a `row` |
//! | queue | `queue`, `column_labels` | hold the rows, and report text that is skipped |
//! | cut | `cut`, `extent`, `padding`, `one_line` | find the block of rows that holds the next board |
//! | choose | `readings`, `margins`, `choose` | list the readings of the block, and choose one |
//! | check | `stones`, `reading_error`, `guess`, `refusals`, `doubts`, `damage`, `skipped` | turn marks into stones, and report errors and ambiguities |
//!
//! `boards` runs these steps. Only the parsers know a syntax. Later steps rely on what a parser has
//! written into each `Row`: its cells, the lines above it, and the `Possibilities` that its syntax
//! allows.
//!
//! The code uses these terms, in addition to those defined in `read/mod.rs`.
//!
//! | term | meaning |
//! |---|---|
//! | item | one thing that a parser returns, such as a row, a title or the end of a board |
//! | heading | a line of inarow's own output that names the game, such as `6×7, 4 in a row` |
//! | block | the consecutive rows that hold one board, including its labels and frame |
//! | reading | one way to decide which rows and columns of a block are the board's cells |
//! | break | text that ends a board, such as a code fence or a closing bracket |
//! | margin | a first or last cell without text that lies outside the frame, as in `\| X \| O \|` |
//! | surrounding cells | empty rows and columns that a spreadsheet exports around a board |
//! | enclosed row | a quoted string or an inner list, so that quotes or brackets show where its board ends |
//! | tall row | a row of a board that is drawn with a line of padding above and below it |
//! | possible row | a line that was skipped as a separator or a comment, but could be a row |
//! | game hint | a number beside a board, such as `"k": 4`, that may give the win length or a dimension |

mod array;
mod boards;
mod choose;
mod column_labels;
mod cut;
mod damage;
mod doubts;
mod extent;
mod grid;
mod guess;
mod item;
mod limits;
pub(super) mod lines;
mod margins;
mod one_line;
mod padding;
pub(super) mod picture;
mod queue;
mod reading_error;
mod readings;
mod refusals;
mod row;
mod skipped;
mod stones;
pub(super) mod syntax;
pub(super) mod table;

pub(super) use boards::Pasted;
