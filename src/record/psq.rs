//! Gomocup's `.psq`: a header, `x,y,milliseconds` lines, then lines about engines and results.

use std::io::Read;

use super::damage::LOOKAHEAD;
use super::gap::{Gap, lost_move};
use super::tokens::{Entry, Spelling, number};
use super::{Header, rule_names};
use crate::games::rule::Rule;
use crate::grid::geometry::Size;
use crate::read::judge::header::read_size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::Result;

const KEYWORD: &[u8] = b"Piskvorky";

/// Each move's x, y and line. They are all read first, since the rule comes after them.
pub(super) struct Psq(std::vec::IntoIter<[u64; 3]>);

impl Psq {
    /// Reads a whole game, and its rule if it `takes_own_rule`.
    pub(super) fn read<R: Read>(
        cursor: &mut Cursor<R>,
        header: &mut Header,
        takes_own_rule: bool,
    ) -> Result<Self> {
        let size = read_header(cursor)?;
        let moves = read_moves(cursor, size)?;
        header.sides = size.into();
        header.rule = read_ending(cursor)?.filter(|_| takes_own_rule).unwrap_or(header.rule);
        Ok(Self(moves.into_iter()))
    }

    pub(super) fn next_move(&mut self) -> Option<Entry> {
        self.0.next().map(|[x, y, line]| Entry::flat(y, x, line, Spelling::XAndY))
    }
}

pub(super) fn has_header<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    Ok(cursor.word()?.eq_ignore_ascii_case(KEYWORD))
}

fn read_header<R: Read>(cursor: &mut Cursor<R>) -> Result<Size> {
    cursor.advance(KEYWORD.len());
    if cursor.skip_blanks()? != Symbol::Digit {
        return Err(cursor.expected("the size, as in `20x20`"));
    }
    // The width comes first.
    let size = read_size(cursor)?.transposed();
    // Then come the two players' levels, and which of them started. More would be moves that lost
    // their line ends.
    for _ in 0..2 {
        cursor.skip_blanks()?;
        cursor.skip_while(usize::MAX, |byte| byte.is_ascii_digit() || b":-".contains(&byte))?;
    }
    if !cursor.skip_blanks()?.ends_line() {
        return Err(cursor.expected("the end of the header, as in `Piskvorky 20x20, 7:7, 0`"));
    }
    Ok(size)
}

fn read_moves<R: Read>(cursor: &mut Cursor<R>, size: Size) -> Result<Vec<[u64; 3]>> {
    let (mut moves, mut is_timed) = (Vec::new(), false);
    let mut gap = Gap { follows_move: true, ..Gap::default() };
    loop {
        let hole = gap.skip(cursor)?.hole;
        let line = Line::peek(cursor)?;
        if has_header(cursor)? || !(line.resembles_move() || line.is_scrap_of_move()) {
            return Ok(moves);
        }
        hole.map_or(Ok(()), |hole| Err(lost_move(hole)))?;
        gap.tabs = line.text.trim().contains('\t');
        let (line, x) = (cursor.place().line, number(cursor, "a move as `x,y,milliseconds`")?);
        let y = number(cursor, "the move's y")?;
        // Once a move has had a time, `2,1` is what is left of one such as `2,14,350`.
        is_timed |= !cursor.skip_blanks()?.ends_line();
        if is_timed {
            number(cursor, "the move's milliseconds")?;
        }
        if !cursor.skip_blanks()?.ends_line() {
            return Err(cursor.expected("the end of the line after `x,y,milliseconds`"));
        }
        // One move more than the board holds is illegal under any rule, so none after it matters.
        if moves.len() <= size.cells() {
            moves.try_reserve(1).map_err(|_| cursor.error("out of memory: too many moves"))?;
            moves.push([x, y, line]);
        }
    }
}

/// Reads the lines after the moves. The last may be the winner's slot, not colour, and the name of
/// the tournament, as in `2,Standard1`.
fn read_ending<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Rule>> {
    let (end, first_word, mut rule) = (cursor.place().line, cursor.describe()?, None);
    while !has_header(cursor)? && cursor.peek()? != Symbol::End {
        let line = Line::peek(cursor)?;
        // A damaged move must not pass for the end of the game.
        if line.resembles_move() {
            return Err(cursor.error(format_args!(
                "the moves go on, but line {end} is no move: it starts with {first_word}"
            )));
        }
        if let Some(name) = line.tournament() {
            let name = name.to_lowercase();
            let mut words = name.split(|c: char| !c.is_alphabetic());
            rule = words.find_map(rule_names::by_name);
        }
        cursor.skip_to_line_end()?;
        Gap { follows_move: true, ..Gap::default() }.skip(cursor)?;
    }
    Ok(rule)
}

/// The line ahead of the cursor.
struct Line {
    text: String,
    /// The input ends in it.
    is_open: bool,
}

impl Line {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];

    fn peek<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let mut length = 0;
        while length < LOOKAHEAD && !cursor.symbol_at(length)?.0.ends_line() {
            length += 1;
        }
        let is_open = cursor.symbol_at(length)?.0 == Symbol::End;
        let text = as_text(&cursor.buffer.unread()[..length]).into_owned();
        Ok(Self { text, is_open })
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        let fields = self.text.split(Self::SEPARATORS).map(|field| field.trim().trim_matches('"'));
        fields.filter(|field| !field.is_empty())
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.fields().filter_map(|field| field.parse().ok())
    }

    /// Two of its fields are numbers, or its first two words. Not so in `Engine 5 64`.
    fn resembles_move(&self) -> bool {
        let words = self.fields().flat_map(str::split_whitespace).take(2);
        self.numbers().count() >= 2 || words.filter(|it| it.parse::<i64>().is_ok()).count() == 2
    }

    /// Right after the moves, one number is a move that was cut off or damaged, unless it can be a
    /// result: `-1`, a slot on a whole line, or a slot and a tournament.
    fn is_scrap_of_move(&self) -> bool {
        let is_whole_line = !self.is_open && !self.text.contains(Self::SEPARATORS);
        match self.numbers().next() {
            // LibreOffice's errors have no `#`.
            None => self.text.starts_with("Err:"),
            Some(_) if self.fields().count() > 1 => self.tournament().is_none(),
            Some(slot) if is_whole_line => slot > 2,
            Some(number) => number > 0,
        }
    }

    fn tournament(&self) -> Option<&str> {
        let mut fields = self.fields();
        let is_slot = matches!(fields.next()?, "-1" | "0" | "1" | "2");
        fields.next().filter(|name| is_slot && name.len() > 2 && name.contains(char::is_alphabetic))
    }
}
