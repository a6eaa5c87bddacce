//! The brackets that are open, and what each has held so far.

use super::object::Key;
use crate::text::error::Place;

/// A bracket that has been opened, and not yet closed.
pub(super) struct Open {
    pub(super) place: Place,
    pub(super) closer: u8,
    pub(super) content: Content,
    /// Whether a value has come since the bracket or the last comma.
    pub(super) has_value: bool,
}

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// A list that is still empty.
    Nothing,
    /// A list of cells. If all are unquoted marks, as Java prints them, a missing one is empty.
    Cells {
        are_unquoted: bool,
    },
    /// A list of rows as strings, and how many there have been.
    Strings(usize),
    /// A list of lists or of objects.
    Nested,
    /// The first argument of a call, which only wraps a value.
    FirstArgument,
    LaterArguments,
    /// An object. The `key` is that of the value that is being read, if one is.
    Object {
        key: Option<Key>,
        has_board: bool,
    },
    /// The value of another key than `board`, or of a later argument. It holds no board.
    Other {
        key: Option<Key>,
    },
}
