//! Parses the main line of each SGF game, as in `(;GM[4]SZ[15];B[hh];W[ig](;B[ii])(;B[gg]))`.
//!
//! The main line takes the first branch at every fork, so it ends at the first `)`. Skipping the
//! other variations needs only a count of open parentheses, however deeply they nest.

mod game_info;
mod property;
mod value;

use std::io::Read;

use super::entry::{Action, Entry, MoveStyle};
use super::metadata::Metadata;
use super::whitespace::skip_whitespace;
use crate::grid::player::{Player, Turn};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use game_info::{GameInfo, read_outcome};
use property::Property;
use value::ValueReader;

/// The letters that SGF uses for columns and rows, in order from the first.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Prefixes that reliably mark the start of a game, because only a game's root node has these
/// properties.
const GAME_STARTS: [&[u8]; 5] = [b"(;FF[", b"(;GM[", b"(;CA[", b"(;SZ[", b"(;AP["];

pub(super) struct Sgf {
    /// The number of currently open parentheses.
    pub(super) depth: u64,
    values: ValueReader,
    /// The game's first move, which is parsed along with the properties before it and held here
    /// until the caller asks for it.
    pending_first_move: Option<Property>,
    /// The colour of the most recent move or pass, as the byte `B` or `W`.
    last_colour: Option<u8>,
    /// The input position of a resignation, if there was one. Any later move is an error.
    resigned: Option<Place>,
    /// Whether the value `tt` means a pass, which it does on boards up to 19×19.
    tt_is_pass: bool,
}

impl Sgf {
    /// Consumes the `(` that starts a game, and returns a parser for that game.
    pub(super) fn open<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        if !cursor.starts_with(b"(")? {
            return Err(cursor.expected("`(`, to start another game"));
        }
        cursor.advance(1);
        Ok(Self {
            depth: 1,
            values: ValueReader::new(cursor)?,
            pending_first_move: None,
            last_colour: None,
            resigned: None,
            tt_is_pass: true,
        })
    }

    /// Reads the nodes up to and including the first move, and stores the game's size, rule and
    /// result in `metadata`.
    pub(super) fn read_start<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        metadata: &mut Metadata,
    ) -> Result<()> {
        let mut info = GameInfo::new(metadata);
        self.pending_first_move =
            self.read_to_move(cursor, metadata, |it, metadata| info.read(it, metadata))?;
        info.finish()?;
        if let Some(first) =
            self.pending_first_move.as_ref().filter(|first| first.name[..] == *b"W")
        {
            if metadata.options.rule.unwrap_or_default().has_fouls() {
                return Err(first.refuse("comes first, but in Renju Black starts"));
            }
            metadata.options.first = Some(Turn::O);
            metadata.black = Player::X;
        }
        let sides = metadata.options.sides_or_usual();
        self.tt_is_pass = sides.lengths().all(|side| side <= 19);
        if !sides.is_flat() {
            let cause = format_args!("SGF has flat boards, and --size is {sides:#}");
            return Err(ReadError::malformed(metadata.start, cause));
        }
        Ok(())
    }

    pub(super) fn next_action<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        metadata: &mut Metadata,
    ) -> Result<Option<Action>> {
        let refuse_late = |property: &Property, _: &mut Metadata| match &property.name[..] {
            b"GM" | b"SZ" | b"RU" => Err(property.refuse("comes after the first move")),
            _ => Ok(()),
        };
        loop {
            let played = match self.pending_first_move.take() {
                None => self.read_to_move(cursor, metadata, refuse_late)?,
                pending_first_move => pending_first_move,
            };
            let Some(played) = played else { return Ok(None) };
            if let Some(action) = self.action_of(&played)? {
                return Ok(Some(action));
            }
        }
    }

    /// Converts a `B[]` or `W[]` property to a move or a pass. Returns `None` for a resignation,
    /// and for a pass that is out of turn or follows a resignation.
    fn action_of(&mut self, played: &Property) -> Result<Option<Action>> {
        let colour = played.name[0];
        let value = played.value.trim_ascii();
        let line = played.place.line;
        if value == b"resign" {
            self.resigned.get_or_insert(played.place);
            return Ok(None);
        }
        let is_in_turn = self.last_colour.replace(colour) != Some(colour);
        if matches!(value, b"" | b"pass") || value == b"tt" && self.tt_is_pass {
            return Ok((is_in_turn && self.resigned.is_none()).then_some(Action::Pass { line }));
        }
        let number = |letter| LETTERS.iter().position(|&it| it == letter).map(|at| at as u64 + 1);
        let no_point = || played.refuse("is no point such as `[hh]`");
        let &[x, y] = value else { return Err(no_point()) };
        let (row, col) = number(y).zip(number(x)).ok_or_else(no_point)?;
        if let Some(place) = self.resigned {
            return Err(ReadError::malformed(place, "a side resigns, and the game goes on"));
        }
        if !is_in_turn {
            return Err(played.refuse("is that side's second move in a row: one is missing"));
        }
        Ok(Some(Action::Move(Entry::on_flat_board(row, col, line, MoveStyle::Sgf([colour, x, y])))))
    }

    /// Reads the game's main line up to the end of the next node that has a move. Returns that
    /// move's `B[]` or `W[]` property, or `None` at the end of the game. Other properties of the
    /// main line, such as `SZ[]`, are passed to `describe`, except for the result and set-up
    /// stones.
    fn read_to_move<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        metadata: &mut Metadata,
        mut describe: impl FnMut(&Property, &mut Metadata) -> Result<()>,
    ) -> Result<Option<Property>> {
        let mut played = None;
        let mut is_main = true;
        let mut has_closed = false;
        while self.depth > 0 {
            match skip_whitespace(cursor)? {
                Some(b';' | b'(' | b')') if played.is_some() => break,
                Some(next) if has_closed && !b"()".contains(&next) => {
                    return Err(cursor.expected("`(` or `)` after a variation"));
                }
                Some(b'(') if is_main && self.last_colour.is_some() && starts_game(cursor)? => {
                    return Err(
                        cursor.error("another game starts here, and the last one lacks its `)`")
                    );
                }
                Some(punctuation @ (b';' | b'(' | b')')) => {
                    self.depth = self.depth + u64::from(punctuation == b'(')
                        - u64::from(punctuation == b')');
                    has_closed = punctuation == b')';
                    is_main &= !has_closed;
                    cursor.advance(1);
                }
                _ => {
                    let Some(property) = Property::read(cursor, &mut self.values, metadata)? else {
                        return Err(cursor.expected("a property, `;` or the game's closing `)`"));
                    };
                    let has_several = property.value_count > 1;
                    match &property.name[..] {
                        _ if !is_main => {}
                        b"B" | b"W" if played.is_some() || has_several => {
                            return Err(property.refuse("shares its node with another move"));
                        }
                        b"B" | b"W" => played = Some(property),
                        b"AB" | b"AW" | b"AE" if has_several || !property.value.is_empty() => {
                            return Err(property.refuse("sets stones up, but only moves are read"));
                        }
                        b"RE" => {
                            metadata.outcome = read_outcome(&self.values.text(&property.value))
                        }
                        _ => describe(&property, metadata)?,
                    }
                }
            }
        }
        Ok(played)
    }
}

/// Returns whether a new game starts at the cursor, shown by `(;` and a property that only a root
/// node has.
fn starts_game<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    for start in GAME_STARTS {
        if cursor.starts_with(start)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Skips the rest of a game after a parse error, with `depth` parentheses open. The parentheses may
/// be unbalanced, so skipping also stops where another game clearly starts.
pub(super) fn skip_game<R: Read>(cursor: &mut Cursor<R>, mut depth: u64) -> Result<()> {
    let mut is_in_value = false;
    let mut is_escaped = false;
    while let Some(byte) = cursor.byte_at(0)? {
        if byte == b'(' && (depth == 0 || starts_game(cursor)?) {
            break;
        }
        match byte {
            _ if is_escaped => {}
            b'[' => is_in_value = true,
            b']' => is_in_value = false,
            b'(' if !is_in_value => depth += 1,
            b')' if !is_in_value => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_escaped = is_in_value && byte == b'\\' && !is_escaped;
        cursor.advance(1);
    }
    Ok(())
}
