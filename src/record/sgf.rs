//! SGF: the main line of each game, as in `(;GM[4]SZ[15];B[hh];W[ig](;B[ii])(;B[gg]))`.
//!
//! The main line takes the first branch at every fork, so it ends at the first `)`. The rest of a
//! game needs only a count of open brackets, however deep they go.

use std::io::Read;

use arrayvec::ArrayVec;

use super::damage::LOOKAHEAD;
use super::gap::skip_white;
use super::tokens::{Entry, Spelling};
use super::{Header, rule_names};
use crate::grid::geometry::Size;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The start of a property's name or value: more than any that matters.
type Short = ArrayVec<u8, 40>;

/// The columns and rows, in order.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) struct Sgf {
    depth: u64,
    /// The first move, which is read with the header.
    waiting: Option<Property>,
    /// `B` or `W`.
    last_colour: Option<u8>,
    /// Where a side passed or resigned. No stone may follow.
    stopped: Option<Place>,
    /// So it is, on a board that has no such point.
    tt_is_pass: bool,
}

struct Property {
    place: Place,
    name: Short,
    value: Short,
}

impl Property {
    fn refuse(&self, cause: &str) -> ReadError {
        let text = [&self.name[..], b"[", &self.value, b"]"].concat();
        ReadError::malformed(self.place, format_args!("{} {cause}", quote(&text)))
    }
}

impl Sgf {
    /// Reads the nodes up to the first move into `header`, with their rule if it `takes_own_rule`.
    pub(super) fn open<R: Read>(
        cursor: &mut Cursor<R>,
        header: &mut Header,
        takes_own_rule: bool,
    ) -> Result<Self> {
        if !cursor.sees(b"(")? {
            return Err(cursor.expected("`(`, to start another game"));
        }
        cursor.advance(1);
        let mut sgf =
            Self { depth: 1, waiting: None, last_colour: None, stopped: None, tt_is_pass: true };
        sgf.waiting = sgf.read_to_move(cursor, |property| {
            let value = as_text(&property.value).trim().to_lowercase();
            match &property.name[..] {
                b"GM" if value != "4" => {
                    return Err(
                        property.refuse("is not Gomoku; if the game is, change this to `GM[4]`")
                    );
                }
                b"SZ" => {
                    let size = read_size(&value);
                    header.sides =
                        size.ok_or_else(|| property.refuse("is no size from 1 to 52"))?.into();
                }
                b"RU" if takes_own_rule && !value.is_empty() => {
                    let rule = rule_names::by_name(&value).or(rule_names::by_number(&value));
                    header.rule = rule.ok_or_else(|| {
                        property.refuse("is not a known rule: choose one with --rule")
                    })?;
                }
                _ => {}
            }
            Ok(())
        })?;
        if let Some(first) = &sgf.waiting {
            header.white_starts = first.name[..] == *b"W";
            if header.white_starts && header.rule.has_fouls() {
                return Err(first.refuse("comes first, but in Renju Black starts"));
            }
        }
        sgf.tt_is_pass = header.sides.lengths().all(|side| side <= 19);
        if !header.sides.is_flat() {
            let cause = format_args!("SGF has flat boards, and --size is {:#}", header.sides);
            return Err(ReadError::malformed(header.start, cause));
        }
        Ok(sgf)
    }

    pub(super) fn next_move<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Option<Entry>> {
        let too_late = |property: &Property| Err(property.refuse("comes after the first move"));
        loop {
            let played = match self.waiting.take() {
                None => self.read_to_move(cursor, too_late)?,
                waiting => waiting,
            };
            let Some(played) = played else { return Ok(None) };
            let value = played.value.trim_ascii();
            if matches!(value, b"" | b"pass" | b"resign") || value == b"tt" && self.tt_is_pass {
                self.stopped.get_or_insert(played.place);
                continue;
            }
            let number =
                |letter| LETTERS.iter().position(|&it| it == letter).map(|at| at as u64 + 1);
            let &[x, y] = value else { return Err(played.refuse("is no point such as `[hh]`")) };
            let (Some(col), Some(row)) = (number(x), number(y)) else {
                return Err(played.refuse("is no point such as `[hh]`"));
            };
            if let Some(place) = self.stopped {
                let cause = "a side passes and the game goes on, but here turns must alternate";
                return Err(ReadError::malformed(place, cause));
            }
            if self.last_colour.replace(played.name[0]) == Some(played.name[0]) {
                return Err(played.refuse("is that side's second move in a row: one is missing"));
            }
            let spelling = Spelling::Sgf([played.name[0], x, y]);
            return Ok(Some(Entry::flat(row, col, played.place.line, spelling)));
        }
    }

    /// Reads to the end of the next node with a move, or else of the game. `describe` gets the
    /// properties that say which game it is.
    fn read_to_move<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        mut describe: impl FnMut(&Property) -> Result<()>,
    ) -> Result<Option<Property>> {
        let (mut played, mut is_main, mut has_closed) = (None, true, false);
        while self.depth > 0 {
            match skip_white(cursor)? {
                Some(b';' | b'(' | b')') if played.is_some() => break,
                Some(next) if has_closed && !b"()".contains(&next) => {
                    return Err(cursor.expected("`(` or `)` after a variation"));
                }
                Some(mark @ (b';' | b'(' | b')')) => {
                    self.depth = self.depth + u64::from(mark == b'(') - u64::from(mark == b')');
                    has_closed = mark == b')';
                    is_main &= !has_closed;
                    cursor.advance(1);
                }
                Some(b'A'..=b'Z' | b'a'..=b'z') => {
                    let (property, values) = read_property(cursor)?;
                    match &property.name[..] {
                        _ if !is_main => {}
                        b"B" | b"W" if played.is_some() || values > 1 => {
                            return Err(property.refuse("shares its node with another move"));
                        }
                        b"B" | b"W" => played = Some(property),
                        b"AB" | b"AW" | b"AE" if values > 1 || !property.value.is_empty() => {
                            return Err(property.refuse("sets stones up, but only moves are read"));
                        }
                        b"GM" | b"SZ" | b"RU" => describe(&property)?,
                        _ => {}
                    }
                }
                _ => return Err(cursor.expected("a property, `;` or the game's closing `)`")),
            }
        }
        Ok(played)
    }
}

/// `15`, or the columns and rows as in `12:9`.
fn read_size(value: &str) -> Option<Size> {
    let (cols, rows) = value.split_once(':').unwrap_or((value, value));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= LETTERS.len());
    Size::new(side(rows)?, side(cols)?).ok()
}

/// A property with its first value, and how many values it has.
fn read_property<R: Read>(cursor: &mut Cursor<R>) -> Result<(Property, usize)> {
    let mut property = Property { place: cursor.place(), name: Short::new(), value: Short::new() };
    // Old files write `Black` and `SiZe`, where only the capitals count.
    while let Some(letter) = cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        _ = letter.is_ascii_uppercase().then(|| property.name.try_push(letter));
        cursor.advance_columns(1);
    }
    if property.name.is_empty() {
        return Err(ReadError::malformed(property.place, "a property's name needs capitals"));
    }
    let mut values = 0;
    while skip_white(cursor)? == Some(b'[') {
        let value = read_value(cursor)?;
        if values == 0 {
            property.value = value;
        }
        values += 1;
    }
    if values == 0 {
        return Err(cursor.expected("`[` and the property's value"));
    }
    Ok((property, values))
}

fn read_value<R: Read>(cursor: &mut Cursor<R>) -> Result<Short> {
    let (start, mut value, mut is_escaped) = (cursor.place(), Short::new(), false);
    let mut last_two = [0_u8; 2];
    cursor.advance(1);
    while let Some(byte) = cursor.byte_at(0)? {
        cursor.advance(1);
        if byte == b']' && (!is_escaped || sees_property(cursor)?) {
            // In Shift JIS and Big5, a character may end in the byte of `\`.
            return match is_escaped && last_two[0].is_ascii() {
                false => Ok(value),
                true => {
                    Err(ReadError::malformed(start, "this value ends in `\\`, which hides its `]`"))
                }
            };
        }
        (is_escaped, last_two) = (byte == b'\\' && !is_escaped, [last_two[1], byte]);
        _ = value.try_push(byte);
    }
    Err(ReadError::malformed(start, "the input ends before this value's `]`"))
}

/// Whether a property with its whole value comes next, as in `;B[hh]`. Inside a comment, its `]`
/// would be escaped.
fn sees_property<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut length = 0;
    while length < LOOKAHEAD && cursor.byte_at(length)?.is_some_and(|byte| byte != b']') {
        length += 1;
    }
    let text = &cursor.buffer.unread()[..length];
    let mut marks = text.iter().skip_while(|it| it.is_ascii_whitespace() || b";()".contains(it));
    let starts = matches!(
        [(); 3].map(|()| marks.next()),
        [Some(b'A'..=b'Z'), Some(b'['), _] | [Some(b'A'..=b'Z'), Some(b'A'..=b'Z'), Some(b'[')]
    );
    Ok(starts && !matches!(text, [.., 0..0x80, b'\\']))
}
