//! Games written down move by move. `docs/records.md` describes the forms.
//!
//! ```text
//! bytes -> decode -> form -+-> rows/ (lines, fields, words) -+-> plain/ (and pgn) -+-> replay
//!                          |                                 +-> psq --------------+
//!                          +-> json, sgf/ -----------------------------------------+
//! ```
//!
//! A record yields its metadata and its moves, which `replay` plays on a `Position`. Whatever may have
//! been a move is read or refused: one that is lost hands all later ones to the other side.
//!
//! | word | meaning |
//! |---|---|
//! | record | the text of one game |
//! | `Row` | a line of text, cut into fields and words |
//! | heading | the row that names the columns of a table |
//! | entry | a move as the record writes it |
//! | turn | a move or a pass |
//! | seat | a player of a game with a swap, who may end up with either colour |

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
mod white_space;
