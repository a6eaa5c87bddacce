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
//! `boards` runs these steps. Only the parsers know a syntax. Later steps go by the `Possibilities` that a parser gives each row.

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
