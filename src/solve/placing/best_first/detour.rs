//! The stones that a twin leaves out.

use crate::solve::cells::Cell;

/// A reply on the path that may well make no difference.
#[derive(Clone, Copy)]
pub(crate) struct Detour {
    pub(super) reply: Cell,
    /// The attacker's parry, if the reply threatened to win.
    pub(super) parry: Option<Cell>,
}
