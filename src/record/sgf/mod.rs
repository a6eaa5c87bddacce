//! SGF: the main line of each game, as in `(;GM[4]SZ[15];B[hh];W[ig](;B[ii])(;B[gg]))`.
//!
//! The main line takes the first branch at every fork, so it ends at the first `)`. The rest of a
//! game needs only a count of open brackets, however deep they go.

mod game_info;
mod property;
mod value;

use std::io::Read;

use super::entry::{Action, Entry, Spelling};
use super::metadata::Metadata;
use super::white_space::skip_white;
use crate::grid::player::{Player, Turn};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use game_info::{GameInfo, read_outcome};
use property::Property;
use value::Values;

/// The columns and rows, in order.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The ways in which a game plainly starts: only its first node has these properties.
const GAME_STARTS: [&[u8]; 5] = [b"(;FF[", b"(;GM[", b"(;CA[", b"(;SZ[", b"(;AP["];

pub(super) struct Sgf {
    /// How many round brackets are open.
    pub(super) depth: u64,
    values: Values,
    /// The first move, which is read with the properties before it.
    waiting: Option<Property>,
    /// Whose turn it was last: `B` or `W`.
    last_colour: Option<u8>,
    /// Where a side resigned. No stone may follow.
    resigned: Option<Place>,
    /// `tt` means a pass on boards up to 19×19.
    tt_is_pass: bool,
}

impl Sgf {
    /// Skips the `(` that starts a game.
    pub(super) fn open<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        if !cursor.sees(b"(")? {
            return Err(cursor.expected("`(`, to start another game"));
        }
        cursor.advance(1);
        Ok(Self {
            depth: 1,
            values: Values::new(cursor)?,
            waiting: None,
            last_colour: None,
            resigned: None,
            tt_is_pass: true,
        })
    }

    /// Reads the nodes up to the first move into `metadata`.
    pub(super) fn read_start<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        metadata: &mut Metadata,
    ) -> Result<()> {
        let mut info = GameInfo::new(metadata);
        self.waiting =
            self.read_to_move(cursor, metadata, |it, metadata| info.read(it, metadata))?;
        info.finish()?;
        if let Some(first) = self.waiting.as_ref().filter(|first| first.name[..] == *b"W") {
            if metadata.options.rule.unwrap_or_default().has_fouls() {
                return Err(first.refuse("comes first, but in Renju Black starts"));
            }
            (metadata.options.first, metadata.black) = (Some(Turn::O), Player::X);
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
            let played = match self.waiting.take() {
                None => self.read_to_move(cursor, metadata, refuse_late)?,
                waiting => waiting,
            };
            let Some(played) = played else { return Ok(None) };
            if let Some(action) = self.action_of(&played)? {
                return Ok(Some(action));
            }
        }
    }

    /// What a `B[]` or a `W[]` does. A resignation does nothing, and nor does a pass out of turn.
    fn action_of(&mut self, played: &Property) -> Result<Option<Action>> {
        let (colour, value, line) = (played.name[0], played.value.trim_ascii(), played.place.line);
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
        Ok(Some(Action::Move(Entry::flat(row, col, line, Spelling::Sgf([colour, x, y])))))
    }

    /// Reads to the end of the next node with a move, or else of the game. `describe` gets the properties
    /// of the main line that are neither stones nor the result.
    fn read_to_move<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        metadata: &mut Metadata,
        mut describe: impl FnMut(&Property, &mut Metadata) -> Result<()>,
    ) -> Result<Option<Property>> {
        let (mut played, mut is_main, mut has_closed) = (None, true, false);
        while self.depth > 0 {
            match skip_white(cursor)? {
                Some(b';' | b'(' | b')') if played.is_some() => break,
                Some(next) if has_closed && !b"()".contains(&next) => {
                    return Err(cursor.expected("`(` or `)` after a variation"));
                }
                Some(b'(') if is_main && self.last_colour.is_some() && starts_game(cursor)? => {
                    return Err(
                        cursor.error("another game starts here, and the last one lacks its `)`")
                    );
                }
                Some(mark @ (b';' | b'(' | b')')) => {
                    self.depth = self.depth + u64::from(mark == b'(') - u64::from(mark == b')');
                    has_closed = mark == b')';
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

/// Whether a `(;` comes next, and after it a property that only the first node of a game has.
fn starts_game<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    for start in GAME_STARTS {
        if cursor.sees(start)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Skips what is left of a game that could not be read, in which `depth` round brackets are open. They
/// may not match, so it also stops where another game plainly starts.
pub(super) fn skip_game<R: Read>(cursor: &mut Cursor<R>, mut depth: u64) -> Result<()> {
    let (mut is_in_value, mut is_escaped) = (false, false);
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
