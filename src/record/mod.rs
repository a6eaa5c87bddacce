//! Games written down move by move. `docs/games.md` describes the forms.
//!
//! A record yields a header and moves. `replay` then plays them on a `Position`. Whatever
//! may have been a move is read or refused: one that is lost hands all later ones to the other side.

mod columns;
#[cfg(feature = "internals")]
pub(crate) mod commands;
mod damage;
mod drops;
mod gap;
mod json;
mod list;
mod notation;
mod numbering;
mod psq;
mod records;
pub(crate) mod replay;
mod rule_names;
mod sgf;
mod text;
pub(crate) mod tokens;

use crate::games::rule::Rule;
use crate::grid::sides::Sides;
use crate::text::error::Place;

/// What a record says besides its moves.
struct Header {
    start: Place,
    sides: Sides,
    rule: Rule,
    white_starts: bool,
}
