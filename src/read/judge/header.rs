//! Parses a case's `n m` header, which gives the board size and the win length.

use std::hint::select_unpredictable;
use std::io::Read;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::grid::geometry::{LimitError, Size};
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::read::advice::ZERO_FOR_O;
use crate::read::case::Header;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};

pub(in crate::read) const NOT_FLAT: &str = "expected a flat board, found a box";

/// A numeric token in a case count or header: a plain number, or a size such as `6x7` or `4^3`.
#[derive(Clone, Copy)]
pub(super) struct Numeral {
    pub(super) place: Place,
    /// The token's first number, such as 6 in `6x7`.
    pub(super) number: u64,
    /// The side lengths given by a token such as `6x7` or `4^3`, or an error if they are outside
    /// the limits for a board. It is `None` for a plain number.
    pub(super) sides: Option<std::result::Result<Sides, LimitError>>,
}

/// Reads the `n m` header of any case except the first. `first` is the player who starts.
pub(super) fn read_header<R: Read>(cursor: &mut Cursor<R>, first: Turn) -> Result<Header> {
    if let Some(header) = read_clean_header(cursor, first) {
        return Ok(header);
    }
    if cursor.peek()? != Symbol::Digit {
        return Err(cursor.expected("a size and a win length"));
    }
    let size = Numeral::read(cursor)?;
    if cursor.skip_space()? != Symbol::Digit {
        return Err(cursor.expected("the win length"));
    }
    header_of(size, Numeral::read(cursor)?, first)
}

/// Builds a header from its size and win length tokens, and validates both. `first` is the player
/// who starts.
pub(super) fn header_of(size: Numeral, win_length: Numeral, first: Turn) -> Result<Header> {
    let sides = size.as_sides()?;
    Ok(Header {
        line: size.place.line,
        size: sides.stacked(),
        rules: win_length.as_rules()?.with_first(first),
        states_win_length: true,
        box_sides: (!sides.is_flat()).then_some(sides),
    })
}

/// Reads a valid `n m` header by a fast path, if it is on its own line and each number has one or
/// two digits. Returns `None` and consumes nothing for any other text. Longer numbers need no fast
/// path, because header parsing is a noticeable cost only on small boards.
#[inline(always)]
pub(super) fn read_clean_header<R: Read>(cursor: &mut Cursor<R>, first: Turn) -> Option<Header> {
    let text: &[u8; 8] = cursor.buffer.unread().first_chunk()?;
    // The closure parses one or two digits without a branch, because the digit count is
    // unpredictable.
    let number = |at: usize| {
        let [first, second] = [text[at], text[at + 1]].map(|byte| byte.wrapping_sub(b'0'));
        let value =
            select_unpredictable(second < 10, first.wrapping_mul(10).wrapping_add(second), first);
        (first < 10).then_some((u64::from(value), at + 1 + usize::from(second < 10)))
    };
    let (side, space) = number(0)?;
    let (win_length, end) = number(space + 1)?;
    let line_feed = end + usize::from(text[end] == b'\r');
    if text[space] != b' ' || text[line_feed] != b'\n' {
        return None;
    }
    let header = Header {
        line: cursor.place().line,
        size: Size::from_numbers(side, side).ok()?,
        rules: Rules::new(win_length).ok()?.with_first(first),
        states_win_length: true,
        box_sides: None,
    };
    cursor.advance_lines(line_feed + 1, 1);
    Some(header)
}

impl Numeral {
    /// Reads a number, or a size such as `6x7` or `4^3`. The cursor must be at a digit.
    #[inline]
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let mut numeral = Self { place: cursor.place(), number: cursor.number()?, sides: None };
        if !cursor.peek()?.ends_word() {
            numeral.read_rest(cursor)?;
        }
        Ok(numeral)
    }

    /// Reads the part of a size that follows its first number, such as `x7` or `^3`.
    fn read_rest<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<()> {
        // The vector has room for one more dimension than a board may have, so that `Sides::new`
        // can report a size with too many dimensions.
        let mut numbers = ArrayVec::<u64, { Sides::MAX_COUNT + 1 }>::from_iter([self.number]);
        let mut last = self.number;
        if let Some(power) = number_after(cursor, &["^"])? {
            numbers = (0..power).take(numbers.capacity()).map(|_| self.number).collect();
            self.sides = Some(Err(LimitError::Dimensions));
        }
        while self.sides.is_none()
            && let Some(side) = number_after(cursor, &["x", "X", "×"])?
        {
            let _ = numbers.try_push(side);
            last = side;
        }
        if numbers.len() > 1 {
            let lengths = numbers.iter().map(|&side| usize::try_from(side).unwrap_or(usize::MAX));
            self.sides =
                Some(Sides::new(&lengths.collect::<ArrayVec<usize, { Sides::MAX_COUNT + 1 }>>()));
        }
        match cursor.peek()? {
            symbol if symbol.ends_word() && (self.number, last) != (0, 0) => Ok(()),
            symbol if self.number == 0 && symbol != Symbol::Other => {
                Err(ReadError::malformed(self.place, ZERO_FOR_O))
            }
            _ => Err(cursor.expected(format_args!("a blank after the number {last}"))),
        }
    }

    #[inline]
    fn as_sides(self) -> Result<Sides> {
        let square = || Size::from_numbers(self.number, self.number).map(Sides::from);
        self.sides.unwrap_or_else(square).map_err(|limit| ReadError::malformed(self.place, limit))
    }

    fn as_size(self) -> Result<Size> {
        let sides = Some(self.as_sides()?).filter(|sides| sides.is_flat());
        sides.map(Sides::stacked).ok_or_else(|| ReadError::malformed(self.place, NOT_FLAT))
    }

    #[inline]
    fn as_rules(self) -> Result<Rules> {
        if self.sides.is_some() {
            return Err(ReadError::malformed(self.place, "expected the win length, found a size"));
        }
        Rules::new(self.number).map_err(|limit| ReadError::malformed(self.place, limit))
    }
}

/// Reads a flat board's size, such as `15` or `6x7`. The cursor must be at a digit.
pub(crate) fn read_size<R: Read>(cursor: &mut Cursor<R>) -> Result<Size> {
    Numeral::read(cursor)?.as_size()
}

/// Reads one of the `signs` followed by a number, as in `x7`, and returns the number. Consumes
/// nothing unless both are present.
#[inline]
fn number_after<R: Read>(cursor: &mut Cursor<R>, signs: &[&str]) -> Result<Option<u64>> {
    for sign in signs {
        if cursor.starts_with(sign.as_bytes())? && cursor.symbol_at(sign.len())?.0 == Symbol::Digit
        {
            cursor.advance(sign.len());
            return cursor.number().map(Some);
        }
    }
    Ok(None)
}

fn parse_numeral(text: &str, forms: &str) -> Result<Numeral> {
    let mut cursor = Cursor::new(text.as_bytes());
    if cursor.peek()? != Symbol::Digit {
        return Err(cursor.expected(forms));
    }
    match Numeral::read(&mut cursor) {
        Ok(numeral) if cursor.peek()? == Symbol::End => Ok(numeral),
        _ => Err(Cursor::new(text.as_bytes()).expected(forms)),
    }
}

/// Parses `15` or `6x7`, as in a case's header.
impl FromStr for Size {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        parse_numeral(text, "a side such as `15`, or rows and columns such as `6x7`")?.as_size()
    }
}

/// Parses `15`, `6x7`, `4x4x4` or `4^3`, as in a case's header.
impl FromStr for Sides {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        parse_numeral(text, "a side such as `4`, or sides such as `3x4`, `2x2x3` or `2^4`")?
            .as_sides()
    }
}
