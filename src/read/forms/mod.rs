//! Boards as people paste them. `docs/format.md` shows the forms.
//!
//! ```text
//!            picture
//! detect ->  table    -> rows of cell texts -> blocks -> edges -> stones -> Board
//!            array
//! ```
//!
//! Only the three parsers know a syntax. `blocks` finds where one board ends, `edges` what is frame
//! or label, and `stones` what a cell's text means.

mod array;
mod blocks;
pub(super) mod detect;
mod edges;
pub(super) mod labels;
mod lexer;
pub(super) mod lines;
mod picture;
mod row;
mod split;
mod stones;
mod table;
mod vet;

pub(super) use blocks::Pasted;
