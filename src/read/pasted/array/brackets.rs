//! The array parser's record of each open bracket and of what the bracket contains so far.

use super::object::Key;
use crate::text::error::Place;

/// A bracket that has been opened and not yet closed.
pub(super) struct OpenBracket {
    pub(super) place: Place,
    pub(super) closer: u8,
    pub(super) content: Content,
    /// Whether a value has been read since the opening bracket or the last comma.
    pub(super) has_value: bool,
}

/// What the parser has found inside an open bracket so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// A list that has no elements yet.
    Nothing,
    /// A list of cells. `are_unquoted` is true if all of them are marks without quotes, as in
    /// Java's `[X, , O]`, where a missing element is an empty cell.
    Cells {
        are_unquoted: bool,
    },
    /// A list of rows that are written as strings, with the number of strings read so far.
    Strings(usize),
    /// A list of lists or of objects.
    Nested,
    /// The parenthesis of a call such as `array([...])`, while its first argument is being read.
    /// That argument is parsed as if the call were not there.
    FirstArgument,
    LaterArguments,
    /// A JSON object that is read as a board, and so must have a `board` key. `key` is the key
    /// whose value is being read, or `None` between values.
    Object {
        key: Option<Key>,
        has_board: bool,
    },
    /// A list, object or call that is not read as a board, because it is the value of a key other
    /// than `board`, or is a call's second or later argument.
    Other {
        key: Option<Key>,
    },
}
