//! Boards as people paste them. `docs/format.md` shows the forms.
//!
//! ```text
//! picture -+
//! table   -+-> items -> queue of rows -> block -> readings -> one grid -> stones
//! array   -+
//! ```
//!
//! | step | files | job |
//! |---|---|---|
//! | parse | `picture/`, `table/`, `array/`; `syntax` picks one | turn every line into an `item`, and cells into a `row` |
//! | queue | `queue`, `column_labels` | keep the rows, and report the text that is skipped |
//! | cut | `cut`, `extent`, `padding`, `flat` | find the block of rows that holds the next board |
//! | choose | `readings`, `margins`, `choose` | list the ways to take a block, and choose one |
//! | check | `stones`, `misfit`, `guess`, `refusals`, `doubts`, `damage`, `skipped` | turn marks into stones, and say what is wrong or in doubt |
//!
//! `boards` runs these steps. Only the parsers know a syntax. Later steps go by what a parser has written
//! into each `Row`: its cells, what stands around them, and the `Possibilities` that its syntax leaves open.
//!
//! These words add to those in `read/mod.rs`.
//!
//! | word | meaning |
//! |---|---|
//! | block | the rows that hold one board, with its labels and its frame |
//! | reading | one way to take a block: which of its rows and columns are cells |
//! | rival | a reading that is about as likely as the chosen one, and gives another size |
//! | misfit | why a reading gives no board |
//! | margin | a textless first or last cell that lies outside the frame, as in `\| X \| O \|` |
//! | spare | of textless rows and columns: they surround a board, as in a spreadsheet |
//! | enclosed | of a row: brackets or quotes around it will show where its board ends |
//! | flat | of a board: all its cells are in one row |
//! | band | one row of a tall picture, with the lines of padding above and below it |
//! | suspect | a line that was taken for a separator or a comment, and could be a row |
//! | claim | a number beside a board, such as `"k": 4`, that may describe its game |

mod array;
mod boards;
mod choose;
mod column_labels;
mod cut;
mod damage;
mod doubts;
mod extent;
mod flat;
mod grid;
mod guess;
mod item;
mod limits;
pub(super) mod lines;
mod margins;
mod misfit;
mod padding;
pub(super) mod picture;
mod queue;
mod readings;
mod refusals;
mod row;
mod skipped;
mod stones;
pub(super) mod syntax;
pub(super) mod table;

pub(super) use boards::Pasted;
