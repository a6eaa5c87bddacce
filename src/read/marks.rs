//! Classifies the text of one cell as a stone, an empty cell, a number or unknown.
//!
//! To add a multi-byte mark, edit [`usual_word`]. To add a single-byte mark, edit
//! `text/alphabet.rs`.

use std::str::FromStr;

use crate::grid::player::Player;
use crate::text::alphabet::Alphabet;
use crate::text::error::{Place, ReadError, Result};

/// Custom marks for X, O and an empty cell, as given to `--marks`.
///
/// The marks match in either letter case. The default marks for an empty cell remain valid, unless
/// they are assigned to a player.
///
/// ```
/// use inarow::Reader;
///
/// let mut reader = Reader::new(&b"bw-\n-b-\n---"[..]).with_marks("b,w,-".parse()?);
/// assert_eq!(reader.next().unwrap()?.board.to_string(), "XO.\n.X.\n...\n");
/// # Ok::<(), inarow::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks([String; 3]);

/// Parses `X,O,EMPTY`, such as `x,o,b`. The mark for an empty cell may be a space or an empty
/// string.
impl FromStr for Marks {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |cause| Err(ReadError::malformed(Place::START, cause));
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            ["", _, _] | [_, "", _] => refuse("a stone's mark cannot be blank"),
            [x, o, empty] if x != o && x != empty && o != empty => {
                Ok(Self([x, o, empty].map(|mark| mark.replace(VARIATION_SELECTOR, ""))))
            }
            [_, _, _] => refuse("the three marks must differ"),
            _ => refuse("expected three marks, for X, O and an empty cell, such as `x,o,b`"),
        }
    }
}

/// An invisible character that may follow an emoji such as `❌`, and is ignored in marks.
pub(super) const VARIATION_SELECTOR: char = '\u{FE0F}';

/// Characters that some programs print for an empty cell. They also have other meanings, so the
/// reader accepts them as cells only if `--marks` names them.
pub(super) const RARE_EMPTY_MARKS: [char; 2] = ['*', '#'];

/// The meaning of one cell's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    X,
    O,
    /// A mark for an empty cell, such as `.`, that is never used to draw separator lines.
    Empty,
    /// `-`, `_` or `+` as the mark for an empty cell. The same characters also draw separator
    /// lines.
    Dash,
    /// A cell with no text, whose position is shown by the delimiters around it, as in `X,,O`.
    Nothing,
    /// A space that counts as an empty cell only because of its position in the line.
    Space,
    /// A programming language's word for a missing value, such as `null` or `None`.
    Null,
    // The remaining variants, except `Unknown`, are for cells that hold a number. A number may be a
    // stone, an empty cell or a label, which is decided only after the whole board has been read.
    Zero,
    One,
    Two,
    MinusOne,
    OtherNumber,
    Unknown,
}

/// A set of [`Mark`] variants, stored as one bit for each variant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MarkSet(u16);

impl MarkSet {
    pub(super) const STONES: Self = Self::of(&[Mark::X, Mark::O]);
    /// The visible marks for an empty cell, such as `.` and `-`.
    pub(super) const EMPTY: Self = Self::of(&[Mark::Empty, Mark::Dash]);
    /// The marks for stones and empty cells. Unlike numbers and spaces, their meaning does not
    /// depend on the rest of the board.
    pub(super) const DEFINITE: Self = Self::STONES.with(Self::EMPTY);
    pub(super) const TEXTLESS: Self = Self::of(&[Mark::Nothing, Mark::Space]);
    /// The cells that count as empty because they hold no value: no text, a space, or a word such
    /// as `null`.
    pub(super) const VALUELESS: Self = Self::TEXTLESS.with(Self::of(&[Mark::Null]));
    pub(super) const NUMBERS: Self =
        Self::of(&[Mark::Zero, Mark::One, Mark::Two, Mark::MinusOne, Mark::OtherNumber]);

    pub(super) const fn of(marks: &[Mark]) -> Self {
        match marks {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16).with(Self::of(rest)),
        }
    }

    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) fn insert(&mut self, mark: Mark) {
        self.0 |= 1 << mark as u16;
    }

    #[inline]
    pub(super) fn has(self, mark: Mark) -> bool {
        self.0 >> mark as u16 & 1 == 1
    }

    pub(super) fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn has_only(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

/// Maps the text of a cell to its meaning, using the default marks or those given by `--marks`.
pub(super) struct Legend {
    /// The marks given by `--marks`, or `None` if the default marks apply.
    named: Option<Marks>,
    /// The meaning of every single-byte cell. A lookup table avoids branching on the cell's
    /// content, which the CPU would often mispredict.
    by_byte: [Mark; 256],
}

impl Legend {
    pub(super) const USUAL: Self = Self { named: None, by_byte: USUAL_BY_BYTE };

    pub(super) fn new(marks: Marks) -> Self {
        let by_byte = std::array::from_fn(|byte| marks.meaning(&[byte as u8]));
        Self { named: Some(marks), by_byte }
    }

    /// Returns whether `--marks` was given.
    pub(super) fn has_custom_marks(&self) -> bool {
        self.named.is_some()
    }

    /// Returns the meaning of a cell whose text is the single `byte`.
    #[inline(always)]
    pub(super) fn byte(&self, byte: u8) -> Mark {
        self.by_byte[usize::from(byte)]
    }

    /// Returns the meaning of a cell that contains `text`.
    #[inline]
    pub(super) fn mark(&self, text: impl AsRef<[u8]>) -> Mark {
        match (text.as_ref(), &self.named) {
            (&[byte], _) => self.byte(byte),
            (text, None) => usual(text),
            (text, Some(marks)) => marks.meaning(text),
        }
    }

    /// Returns whether `text` can be a cell: a mark, a whole number, a word such as `null`, or an
    /// empty string.
    pub(super) fn is_cell(&self, text: &str) -> bool {
        self.mark(text) != Mark::Unknown
    }

    /// Returns whether `text` is the mark of a stone or of an empty cell.
    pub(super) fn is_definite(&self, text: &str) -> bool {
        MarkSet::DEFINITE.has(self.mark(text))
    }

    pub(super) fn has_stone(&self, text: &str) -> bool {
        characters(text).any(|character| MarkSet::STONES.has(self.mark(character)))
    }

    /// Returns whether every character of `text` is a stone's mark, an empty cell's mark or
    /// whitespace.
    pub(super) fn is_all_marks(&self, text: &str) -> bool {
        characters(text).all(|character| self.is_definite(character) || character.trim().is_empty())
    }

    /// Returns the mark that `--marks` gives for an empty cell, or `None` without that flag.
    pub(super) fn named_empty(&self) -> Option<&str> {
        self.named.as_ref().map(|Marks([_, _, empty])| empty.as_str())
    }

    /// Returns whether `--marks` says that an empty cell is written as a space.
    pub(super) fn is_space_empty(&self) -> bool {
        self.named_empty() == Some("")
    }

    /// Returns the marks that `--marks` gives for X, O and an empty cell, as bytes. Returns `None`
    /// without that flag, or if any mark is not a single printable ASCII character.
    pub(super) fn named_bytes(&self) -> Option<[u8; 3]> {
        let Marks(marks) = self.named.as_ref()?;
        let [x, o, empty] = marks.each_ref().map(|mark| match mark.as_bytes() {
            [] => Some(b' '),
            &[byte] if byte.is_ascii_graphic() => Some(byte),
            _ => None,
        });
        Some([x?, o?, empty?])
    }

    /// Returns the byte classification table for reading these marks in the judge's format. Returns
    /// `None` if a mark is not a single printable ASCII character, which that format requires.
    pub(super) fn alphabet(&self) -> Option<Alphabet> {
        if !self.has_custom_marks() {
            return Some(Alphabet::USUAL);
        }
        let [_, _, empty] = self.named_bytes()?;
        let marks = (0..=u8::MAX).filter_map(|byte| match self.byte(byte) {
            Mark::X => Some((byte, Some(Player::X))),
            Mark::O => Some((byte, Some(Player::O))),
            mark => (MarkSet::EMPTY.has(mark) || byte == empty).then_some((byte, None)),
        });
        Some(Alphabet::with_marks(marks))
    }
}

impl Marks {
    /// Creates custom marks for X, O and an empty cell. The caller must pass three different texts.
    #[cfg(feature = "internals")]
    pub(crate) fn of(texts: [&str; 3]) -> Self {
        Self(texts.map(String::from))
    }

    /// Returns the marks for X, O and an empty cell. If an empty cell is written as a space, its
    /// mark is the empty string.
    #[cfg(feature = "internals")]
    pub(crate) fn texts(&self) -> [&str; 3] {
        self.0.each_ref().map(String::as_str)
    }

    /// Returns the meaning of a cell's `text` under these custom marks. An exact match takes
    /// priority, then a case-insensitive match, and then an equal number, such as `1.0` for `1`.
    fn meaning(&self, text: &[u8]) -> Mark {
        let usual = usual(text);
        let find_mark = |is_same: &dyn Fn(&[u8]) -> bool| {
            self.0.iter().position(|mark| !mark.is_empty() && is_same(mark.as_bytes()))
        };
        let named = find_mark(&|mark| mark == text)
            .or_else(|| find_mark(&|mark| mark.eq_ignore_ascii_case(text)))
            .or_else(|| {
                whole_number(text).and_then(|it| find_mark(&|mark| whole_number(mark) == Some(it)))
            });
        match (named, usual) {
            (Some(0), _) => Mark::X,
            (Some(1), _) => Mark::O,
            (Some(_), Mark::Dash) => Mark::Dash,
            (Some(_), _) => Mark::Empty,
            (None, Mark::X | Mark::O) => Mark::Unknown,
            (None, _) => usual,
        }
    }
}

/// Returns whether `byte` is `-`, `+` or `_`, each of which can either mark an empty cell or draw a
/// separator line.
#[inline]
pub(super) const fn is_dash(byte: u8) -> bool {
    matches!(byte, b'-' | b'+' | b'_')
}

const USUAL_BY_BYTE: [Mark; 256] = {
    let mut marks = [Mark::Unknown; 256];
    let mut byte = 0;
    while byte < 256 {
        marks[byte] = match (Alphabet::USUAL.mark_bit(byte as u8), byte as u8) {
            (0, digit @ b'0'..=b'9') => number_mark((digit - b'0') as i16),
            (0, _) => Mark::Unknown,
            (Alphabet::X, _) => Mark::X,
            (Alphabet::O, _) => Mark::O,
            (_, mark) if is_dash(mark) => Mark::Dash,
            _ => Mark::Empty,
        };
        byte += 1;
    }
    marks
};

/// Returns the meaning of a cell's `text` when `--marks` is not given.
#[inline(always)]
fn usual(text: &[u8]) -> Mark {
    match *text {
        [] => Mark::Nothing,
        [byte] => USUAL_BY_BYTE[usize::from(byte)],
        [b'-' | b'0'..=b'9', ..] => whole_number(text).map_or(Mark::Unknown, number_mark),
        _ => usual_word(text),
    }
}

/// Returns the meaning of a multi-byte cell, such as an emoji or `null`, when `--marks` is not
/// given. Add new multi-byte marks to the `match` at the end of this function.
fn usual_word(text: &[u8]) -> Mark {
    if let bytes @ [_, _, _] = text {
        // The result is computed by arithmetic and a table lookup, because a branch on which symbol
        // the cell holds would often be mispredicted.
        let code = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
        let is = |mark: &str| usize::from(code(bytes) == code(mark.as_bytes()));
        let number = is("●") + is("❌") + 2 * (is("○") + is("⭕")) + 3 * is("⬜");
        if number > 0 {
            const MARKS: &[Mark; 4] = &[Mark::Unknown, Mark::X, Mark::O, Mark::Empty];
            return MARKS[number % 4];
        }
    }
    match text {
        b"null" | b"None" | b"undefined" | b"NaN" | b"nan" | b"<NA>" => Mark::Null,
        _ if text == "·".as_bytes() => Mark::Empty,
        _ => Mark::Unknown,
    }
}

const fn number_mark(number: i16) -> Mark {
    // A table lookup avoids a branch on the cell's value, which would often be mispredicted.
    match number {
        -1..=2 => [Mark::MinusOne, Mark::Zero, Mark::One, Mark::Two][(number + 1) as usize],
        _ => Mark::OtherNumber,
    }
}

/// Parses an integer such as `7` or `-1`, including numpy's forms `1.`, `-1.0` and `1.000e+00`.
/// Returns `None` for text with leading zeros, such as `002`, because that is more likely a board
/// row whose marks are digits.
pub(super) fn whole_number(text: &[u8]) -> Option<i16> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let (whole, rest) = digits.split_at(digits.iter().take_while(|it| it.is_ascii_digit()).count());
    let zeros = match rest {
        [b'.', zeros @ .., b'e', b'+', b'0', b'0'] | [b'.', zeros @ ..] => zeros,
        [] => rest,
        _ => return None,
    };
    let is_plain = matches!(whole, [_] | [b'1'..=b'9', ..]);
    let is_whole = zeros.iter().all(|&digit| digit == b'0');
    let add_digit =
        |number: i16, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    let number = whole.iter().try_fold(0, add_digit).filter(|_| is_plain && is_whole)?;
    Some(if digits.len() < text.len() { -number } else { number })
}

/// Returns whether `text` contains only spaces and default single-byte marks, such as `X`, `o` and
/// `.`.
pub(super) fn is_usual_cells(text: &str) -> bool {
    text.bytes().all(|byte| byte == b' ' || Alphabet::USUAL.is_mark(byte))
}

/// Iterates over the characters of `text` as string slices.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()])
}
