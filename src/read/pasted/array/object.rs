//! Interprets the keys of an object, and the extra arguments of a call such as `Game(board, m=4)`.
//! Their values may state the board's size or the win length.

use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::marks::whole_number;
use crate::read::pasted::item::{Excerpt, GameHint, Item};
use crate::read::titles::{Quantity, find_stated_size_and_rules};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The meaning of a key in an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Board,
    /// The key `win_length`, which inarow's own JSON output uses.
    WinLength,
    /// A key such as `k` or `rows`, which other programs use for the win length or a dimension of
    /// the board.
    Hint(Quantity),
    /// A key such as `next_board`, or `board` in an inner object. The value may be a board, but is
    /// not judged.
    OtherBoard,
    Other,
}

impl Key {
    /// Returns the meaning of the JSON key `name`. `holds_board` says whether the key belongs to
    /// the object whose board is judged. Only in that object do the keys `board` and `win_length`
    /// set the board and its win length.
    pub(super) fn named(name: &[u8], holds_board: bool) -> Self {
        match name {
            b"board" if holds_board => Self::Board,
            b"win_length" if holds_board => Self::WinLength,
            b"size" | b"n" | b"board_size" => Self::Hint(Quantity::Rows),
            _ if as_text(name).to_ascii_lowercase().contains("board") => Self::OtherBoard,
            _ => Quantity::named(name).map_or(Self::Other, Self::Hint),
        }
    }

    /// Interprets the word or string `value` of this key, whose text is `name`. Returns a win
    /// length to use or some skipped text to warn about, or `None` if the value can be ignored.
    /// Fails if the value of `win_length` is invalid.
    pub(super) fn with_value(
        self,
        name: &[u8],
        value: &[u8],
        place: Place,
    ) -> Result<Option<Item>> {
        let number = || {
            let whole = || whole_number(value)?.try_into().ok();
            as_text(value).parse::<u64>().ok().or_else(whole)
        };
        match self {
            Self::WinLength if !matches!(value, b"null" | b"None") => {
                let rules =
                    number().and_then(|length| Rules::new(length).ok()).ok_or_else(|| {
                        let cause =
                            format!("expected a win length of 1 or more, found {}", quote(value));
                        ReadError::malformed(place, cause)
                    })?;
                Ok(Some(Item::WinLength(Box::new(rules))))
            }
            Self::Hint(quantity) => Ok(number().map(|value| {
                let excerpt = Excerpt::new(place, &format!("{}: {value}", as_text(name)));
                Item::GameHint(Box::new(GameHint { excerpt, quantity, value }))
            })),
            Self::OtherBoard if value.len() >= Size::TIC_TAC_TOE.cells() => {
                Ok(Some(other_board(name, place)))
            }
            _ => {
                let text = as_text(value);
                Ok(find_stated_size_and_rules(&text)
                    .map(|_| Item::IgnoredSizeOrWinLength(Excerpt::new(place, &text))))
            }
        }
    }
}

/// Returns a request to warn that the value of the key `name` may be a board but is not judged.
pub(super) fn other_board(name: &[u8], place: Place) -> Item {
    Item::OtherBoard(Excerpt::new(place, &as_text(name)))
}

/// Checks a `word` from a call's second or later argument, such as `m=4` in `Game(board, m=4)`. If
/// it may state the size or the win length, returns a request to warn that it is ignored.
pub(super) fn later_argument(word: &[u8], place: Place) -> Option<Item> {
    let word = as_text(word);
    let may_state_game = word.parse::<u64>().is_ok() || find_stated_size_and_rules(&word).is_some();
    may_state_game.then(|| Item::IgnoredSizeOrWinLength(Excerpt::new(place, &word)))
}
