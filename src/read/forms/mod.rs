//! Boards as people paste them. `docs/format.md` shows the forms.
//!
//! ```text
//!            picture
//! detect ->  table    -> rows of cell texts -> blocks -> edges -> stones -> Board
//!            array
//! ```
//!
//! Only the three parsers know a syntax. `blocks` takes their rows from a `queue`, and asks `extent`
//! where one board ends. `edges` and `columns` find what is frame or label, `stones` says what a cell's
//! text means, and `vet` whether a size that was only seen is beyond doubt.

mod array;
mod blocks;
mod columns;
pub(super) mod detect;
mod edges;
mod extent;
mod flat;
pub(super) mod labels;
mod lexer;
pub(super) mod lines;
mod picture;
mod queue;
mod row;
mod seek;
mod split;
mod stones;
mod table;
mod vet;

pub(super) use blocks::Pasted;
