//! What the text of one cell means.

use std::str::FromStr;

use crate::grid::player::Player;
use crate::text::alphabet::Alphabet;
use crate::text::error::{Place, ReadError, Result};

/// The texts that stand for X, for O and for an empty cell, where they are not the usual ones.
///
/// They match in either letter case. The usual marks of an empty cell stay, unless one is named as
/// a stone.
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

/// Parses `X,O,EMPTY`, such as `x,o,b`. The last may be a space, or nothing.
impl FromStr for Marks {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |cause| Err(ReadError::malformed(Place::START, cause));
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            ["", _, _] | [_, "", _] => refuse("a stone's mark cannot be blank"),
            [x, o, empty] if x != o && x != empty && o != empty => {
                Ok(Self([x, o, empty].map(|mark| mark.replace(EMOJI_STYLE, ""))))
            }
            [_, _, _] => refuse("the three marks must differ"),
            _ => refuse("expected three marks, for X, O and an empty cell, such as `x,o,b`"),
        }
    }
}

/// It may follow `❌` and its like, and cannot be seen.
pub(super) const EMOJI_STYLE: char = '\u{FE0F}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Stone(Player),
    Empty,
    /// Nothing, or a language's word for nothing.
    Blank,
    /// A stone, an empty cell or a label: only the whole board can tell.
    Number(i16),
    Unknown,
}

impl Mark {
    /// Whether it is a stone or an empty cell, whatever the rest of the board has.
    pub(super) fn is_letter(self) -> bool {
        matches!(self, Self::Stone(_) | Self::Empty)
    }
}

const NAMED: [Mark; 3] = [Mark::Stone(Player::X), Mark::Stone(Player::O), Mark::Empty];

/// The marks in force: the usual ones, or those that were named.
#[derive(Clone, Default)]
pub(super) struct Legend(pub(super) Option<Marks>);

impl Legend {
    #[inline(always)]
    pub(super) fn mark(&self, text: &str) -> Mark {
        match &self.0 {
            None => usual(text),
            Some(marks) => marks.mark(text),
        }
    }

    pub(super) fn knows(&self, text: &str) -> bool {
        self.mark(text) != Mark::Unknown
    }

    /// Whether each character of `text` is a stone, an empty cell or a space.
    pub(super) fn spells(&self, text: &str) -> bool {
        let is_cell = |text: &str| !matches!(self.mark(text), Mark::Unknown | Mark::Number(_));
        characters(text).all(|one| is_cell(one) || (one.trim().is_empty() && is_cell("")))
    }

    /// The named mark of an empty cell.
    pub(super) fn empty(&self) -> Option<&str> {
        self.0.as_ref().map(|Marks([_, _, empty])| empty.as_str())
    }

    /// The cells of the judge's own format, unless these marks cannot be written in it.
    pub(super) fn alphabet(&self) -> Option<Alphabet> {
        let Some(Marks(marks)) = &self.0 else { return Some(Alphabet::USUAL) };
        let fits =
            |mark: &String| matches!(mark.as_bytes(), &[byte] if Alphabet::may_be_cell(byte));
        marks.iter().all(fits).then(|| {
            Alphabet::new(|byte| match self.mark(char::from(byte).encode_utf8(&mut [0; 4])) {
                Mark::Stone(player) => Some(Some(player)),
                Mark::Empty => Some(None),
                _ => None,
            })
        })
    }
}

impl Marks {
    fn mark(&self, text: &str) -> Mark {
        let usual = usual(text);
        let find = |same: &dyn Fn(&str) -> bool| self.0.iter().position(|mark| same(mark));
        let named = find(&|mark| mark == text)
            .or_else(|| find(&|mark| mark.eq_ignore_ascii_case(text)))
            .or_else(|| {
                find(&|mark| matches!(usual, Mark::Number(_)) && usual == self::usual(mark))
            });
        match (named, usual) {
            (Some(index), _) if !text.is_empty() => NAMED[index],
            (_, Mark::Stone(_)) => Mark::Unknown,
            _ => usual,
        }
    }
}

static ONE_BYTE: [Mark; 256] = {
    let (mut marks, mut byte) = ([Mark::Unknown; 256], 0);
    while byte < 256 {
        marks[byte] = match (Alphabet::USUAL.cell(byte as u8), byte as u8) {
            (0, digit @ b'0'..=b'9') => Mark::Number((digit - b'0') as i16),
            (0, _) => Mark::Unknown,
            (Alphabet::X, _) => Mark::Stone(Player::X),
            (Alphabet::O, _) => Mark::Stone(Player::O),
            _ => Mark::Empty,
        };
        byte += 1;
    }
    marks
};

#[inline(always)]
fn usual(text: &str) -> Mark {
    match *text.as_bytes() {
        [] => Mark::Blank,
        // Looked up, because a branch on the kind of cell would be mispredicted all the time.
        [byte] => ONE_BYTE[usize::from(byte)],
        [b'-' | b'0'..=b'9', ..] => whole_number(text).map_or(Mark::Unknown, Mark::Number),
        _ => usual_word(text),
    }
}

fn usual_word(text: &str) -> Mark {
    if let Ok(bytes) = <[u8; 3]>::try_from(text.as_bytes()) {
        // Summed, for the same reason.
        let is = |mark: &str| usize::from(bytes == mark.as_bytes());
        let number = is("●") + is("❌") + 2 * (is("○") + is("⭕")) + 3 * is("⬜");
        if let Some(index) = number.checked_sub(1) {
            return NAMED[index];
        }
    }
    match text {
        "·" => Mark::Empty,
        "null" | "None" | "undefined" | "NaN" | "nan" | "<NA>" => Mark::Blank,
        _ => Mark::Unknown,
    }
}

/// `7`, `-1`, or as numpy prints them: `1.`, `-1.0`, `1.000e+00`. `007` is a row of digits.
fn whole_number(text: &str) -> Option<i16> {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let (whole, rest) = digits.split_at(digits.iter().take_while(|it| it.is_ascii_digit()).count());
    let zeros = match rest {
        [b'.', zeros @ .., b'e', b'+', b'0', b'0'] | [b'.', zeros @ ..] => zeros,
        [] => rest,
        _ => return None,
    };
    let is_plain = matches!(whole, [b'0'] | [b'1'..=b'9', ..]);
    let is_whole = zeros.iter().all(|&digit| digit == b'0');
    let add_digit =
        |number: i16, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    let number = whole.iter().try_fold(0, add_digit).filter(|_| is_plain && is_whole)?;
    Some(if digits.len() < text.len() { -number } else { number })
}

/// Each character of `text`, as a text of its own.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()])
}
