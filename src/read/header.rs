//! A case's size and win length, and the numbers that they are written with.

use std::hint::select_unpredictable;
use std::io::Read;
use std::str::FromStr;

use super::stray::ZERO_FOR_O;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use arrayvec::ArrayVec;

pub(super) const NOT_FLAT: &str = "expected a flat board, found a box";

/// The `n m` of a case.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) line: u64,
    /// For a box, that of its stacked layers.
    pub(super) size: Size,
    pub(super) rules: Rules,
    pub(super) boxed: Option<Sides>,
}

/// A number, or several joined as in `6x7` and `4^3`.
#[derive(Clone, Copy)]
pub(super) struct Numeral {
    pub(super) place: Place,
    pub(super) number: u64,
    pub(super) times: Option<std::result::Result<Sides, LimitError>>,
}

impl Header {
    /// Reads the header of a case after the first.
    #[inline]
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        if let Some((size, rules, bytes)) = clean_header(cursor.buffer.unread()) {
            let line = cursor.place().line;
            cursor.advance_lines(bytes, 1);
            return Ok(Self { line, size, rules, boxed: None });
        }
        if cursor.peek()? != Symbol::Digit {
            return Err(cursor.expected("a size and a win length"));
        }
        let size = Numeral::read(cursor)?;
        if cursor.skip_space()? != Symbol::Digit {
            return Err(cursor.expected("the win length"));
        }
        Self::new(size, Numeral::read(cursor)?)
    }

    #[inline]
    pub(super) fn new(size: Numeral, win_length: Numeral) -> Result<Self> {
        Ok(Self::of(size.place.line, size.sides()?, win_length.rules()?))
    }

    pub(super) fn of(line: u64, sides: Sides, rules: Rules) -> Self {
        Self { line, size: sides.stacked(), rules, boxed: (!sides.is_flat()).then_some(sides) }
    }
}

/// The short cut for a valid `n m` of one or two digits each, on a line of its own: its meaning and
/// its length. Only on boards so small does the header's cost show.
#[inline]
fn clean_header(text: &[u8]) -> Option<(Size, Rules, usize)> {
    let line: &[u8; 8] = text.first_chunk()?;
    // Selects and not branches, as the number of digits cannot be predicted.
    let number = |at: usize| {
        let [first, second] = [line[at], line[at + 1]].map(|byte| byte.wrapping_sub(b'0'));
        let value =
            select_unpredictable(second < 10, first.wrapping_mul(10).wrapping_add(second), first);
        (first < 10).then_some((u64::from(value), at + 1 + usize::from(second < 10)))
    };
    let (side, space) = number(0)?;
    let (win_length, end) = number(space + 1)?;
    let line_feed = end + usize::from(line[end] == b'\r');
    let meaning =
        (Size::from_numbers(side, side).ok()?, Rules::new(win_length).ok()?, line_feed + 1);
    (line[space] == b' ' && line[line_feed] == b'\n').then_some(meaning)
}

impl Numeral {
    /// Reads one word that starts with a digit.
    #[inline]
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let mut numeral = Self { place: cursor.place(), number: cursor.number()?, times: None };
        if !cursor.peek()?.ends_word() {
            numeral.read_rest(cursor)?;
        }
        Ok(numeral)
    }

    fn read_rest<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<()> {
        // One more than a box may have shows that there are too many.
        let mut sides = ArrayVec::<u64, { Sides::MAX_COUNT + 1 }>::from_iter([self.number]);
        let mut last = self.number;
        if let Some(power) = number_after(cursor, &["^"])? {
            sides = (0..power).take(sides.capacity()).map(|_| self.number).collect();
            self.times = Some(Err(LimitError::Dimensions));
        }
        while self.times.is_none()
            && let Some(side) = number_after(cursor, &["x", "X", "×"])?
        {
            let _ = sides.try_push(side);
            last = side;
        }
        if sides.len() > 1 {
            let lengths = sides.iter().map(|&side| usize::try_from(side).unwrap_or(usize::MAX));
            self.times =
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
    fn sides(self) -> Result<Sides> {
        let square = || Size::from_numbers(self.number, self.number).map(Sides::from);
        self.times.unwrap_or_else(square).map_err(|limit| ReadError::malformed(self.place, limit))
    }

    fn size(self) -> Result<Size> {
        let sides = Some(self.sides()?).filter(|sides| sides.is_flat());
        sides.map(Sides::stacked).ok_or_else(|| ReadError::malformed(self.place, NOT_FLAT))
    }

    #[inline]
    fn rules(self) -> Result<Rules> {
        if self.times.is_some() {
            return Err(ReadError::malformed(self.place, "expected the win length, found a size"));
        }
        Rules::new(self.number).map_err(|limit| ReadError::malformed(self.place, limit))
    }
}

/// Reads a size that starts with the digit at the cursor.
#[cfg(feature = "internals")]
pub(crate) fn read_size<R: Read>(cursor: &mut Cursor<R>) -> Result<Size> {
    Numeral::read(cursor)?.size()
}

/// The number that follows one of `signs`, if one does.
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
        parse_numeral(text, "a side such as `15`, or rows and columns such as `6x7`")?.size()
    }
}

/// Parses `15`, `6x7`, `4x4x4` or `4^3`, as in a case's header.
impl FromStr for Sides {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        parse_numeral(text, "a side such as `15`, or sides such as `6x7`, `4x4x4` or `4^3`")?
            .sides()
    }
}
