//! A case's size and win length, and the numerals that they are written with.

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

/// A number, or several that are joined as in `6x7` and `4^3`.
#[derive(Clone, Copy)]
pub(super) struct Numeral {
    pub(super) place: Place,
    /// Its first number.
    pub(super) number: u64,
    /// The sides that it gives, if it has several numbers.
    pub(super) sides: Option<std::result::Result<Sides, LimitError>>,
}

/// Reads the header of a case after the first, in a game that `first` starts.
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

/// The header that two numerals make, in a game that `first` starts.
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

/// The short cut for a valid `n m` of one or two digits each, on a line of its own. Only on boards
/// so small does a header's cost show. It leaves any other text alone.
#[inline(always)]
pub(super) fn read_clean_header<R: Read>(cursor: &mut Cursor<R>, first: Turn) -> Option<Header> {
    let text: &[u8; 8] = cursor.buffer.unread().first_chunk()?;
    // This selects and does not branch, because the number of digits cannot be predicted.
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
    /// Reads one word that starts with a digit.
    #[inline]
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let mut numeral = Self { place: cursor.place(), number: cursor.number()?, sides: None };
        if !cursor.peek()?.ends_word() {
            numeral.read_rest(cursor)?;
        }
        Ok(numeral)
    }

    fn read_rest<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<()> {
        // There is room for one side too many, so that `Sides` can refuse it.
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

/// Reads a size that starts with the digit at the cursor.
pub(crate) fn read_size<R: Read>(cursor: &mut Cursor<R>) -> Result<Size> {
    Numeral::read(cursor)?.as_size()
}

/// Reads one of `signs` and the number after it, if both are here.
#[inline]
fn number_after<R: Read>(cursor: &mut Cursor<R>, signs: &[&str]) -> Result<Option<u64>> {
    for sign in signs {
        if cursor.sees(sign.as_bytes())? && cursor.symbol_at(sign.len())?.0 == Symbol::Digit {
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
        parse_numeral(text, "a side such as `15`, or sides such as `6x7`, `4x4x4` or `4^3`")?
            .as_sides()
    }
}
