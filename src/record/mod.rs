//! Parses and replays game records, which list a game move by move. `docs/reference/records.md`
//! describes the formats.
//!
//! ```text
//! bytes -> decode -> form -+-> rows/ (lines, fields, words) -+-> plain/ (and pgn) -+-> replay
//!                          |                                 +-> psq --------------+
//!                          +-> json, sgf/ -----------------------------------------+
//! ```
//!
//! Each parser yields a record's metadata and moves, which `replay` plays on a `Position`. Text
//! that may be a move is either parsed or rejected, never skipped, because dropping one move would
//! give every later move to the wrong player.
//!
//! | term | meaning |
//! |---|---|
//! | record | the text of one game |
//! | `Row` | a line of text, split into fields and words |
//! | heading | the row that names the columns of a table |
//! | entry | a move as the record writes it |
//! | turn | a move or a pass |
//! | swap opening | an opening in which a player chooses a colour after the first moves |

#[cfg(feature = "internals")]
pub(crate) mod commands;
pub(crate) mod entry;
mod form;
mod json;
mod metadata;
mod moves;
pub(crate) mod notation;
mod pgn;
mod plain;
mod psq;
mod records;
pub(crate) mod replay;
pub(crate) mod rows;
mod rule_names;
pub(crate) mod saved;
mod sgf;
mod whitespace;
