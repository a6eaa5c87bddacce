//! Describes the stones that the search may remove from a position in order to reuse a known win.

use crate::solve::cells::Cell;

/// A move by the defender on the current search path that may be irrelevant to the attacker's win,
/// so that a `lift` step could remove it.
#[derive(Clone, Copy)]
pub(crate) struct LiftableReply {
    pub(super) reply: Cell,
    /// The attacker's forced block, if the defender's move threatened to win at once.
    pub(super) parry: Option<Cell>,
}
