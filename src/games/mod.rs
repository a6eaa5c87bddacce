//! Every game that the crate knows, as points and goals.
//!
//! `goals` says which sets of points win. `placing` has the rules of games in which stones are only
//! added, and `morris` those of the one in which they move. `variant` chooses among them.
//! `referee` adds the rules of tournaments, which judge moves and not boards.

#[cfg(feature = "internals")]
pub(crate) mod census;
mod goals;
pub(crate) mod judgment;
pub(crate) mod morris;
mod placing;
pub(crate) mod position;
#[cfg(feature = "internals")]
pub(crate) mod referee;
#[cfg(feature = "internals")]
pub(crate) mod renju;
#[cfg(feature = "internals")]
pub(crate) mod replay;
pub(crate) mod shape;
pub(crate) mod symmetry;
pub(crate) mod variant;
