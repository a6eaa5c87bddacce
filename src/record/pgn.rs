//! Parses the tags of a PGN game as PlayOK writes them. The `plain` module parses the numbered
//! moves that follow the tags.

use std::io::Read;

use super::metadata::Metadata;
use super::plain::GameExtent;
use super::plain::numbering::Score;
use super::whitespace::{expect_byte, skip_whitespace};
use crate::games::rule::Rule;
use crate::grid::geometry::Size;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The maximum number of bytes kept from a tag's name or value. Every name and value that the
/// parser uses is shorter.
const MAX_KEPT: usize = 64;

/// PlayOK's `GameType` for Gomoku without a swap opening.
const GOMOKU: &str = "60";
/// PlayOK's `GameType` for Gomoku with a swap opening, in which a player chooses a colour.
const GOMOKU_WITH_SWAP: &str = "61";

struct Tag {
    place: Place,
    name: Vec<u8>,
    value: String,
}

/// Reads a game's tags into `metadata`. Returns what the move parser needs from the tags: the
/// score, and whether the game has a swap opening.
///
/// All tags are consumed even after an error, so that the next `[` in the input starts another
/// game.
pub(super) fn read_tags<R: Read>(
    cursor: &mut Cursor<R>,
    metadata: &mut Metadata,
) -> Result<GameExtent> {
    let mut score = None;
    let mut has_swap = false;
    let mut first_error = None;
    // The name of the game's first tag is remembered. If the game has no moves and no score, the
    // next game's tags follow directly, and only a repeat of that tag shows where they start.
    let mut first_tag: Option<Vec<u8>> = None;
    while skip_whitespace(cursor)? == Some(b'[') {
        if let Some(start) = &first_tag
            && cursor.starts_with(start)?
        {
            break;
        }
        let read = read_tag(cursor).and_then(|tag| {
            first_tag.get_or_insert_with(|| [b"[", &tag.name[..], b" "].concat());
            match &tag.name[..] {
                b"Result" => score = Score::parse_prefix(tag.value.as_bytes()).map(|it| it.0),
                b"GameType" => has_swap = read_game_type(&tag, metadata)?,
                _ => {}
            }
            Ok(())
        });
        match read {
            Err(error) if error.io_error().is_some() => return Err(error),
            Err(error) => {
                first_error.get_or_insert(error);
                cursor.skip_comment()?;
            }
            Ok(()) => {}
        }
    }
    if metadata.options.rule.is_none() {
        let text =
            "this game has no GameType, so it is taken for freestyle: name its rule with --rule";
        metadata.warn(metadata.start, text);
    }
    first_error.map_or(Ok(GameExtent::Pgn { score, has_swap }), Err)
}

/// Parses a `GameType` value such as `61,15`, which gives the game and the side of its board, into
/// `metadata`. Returns whether the game has a swap opening.
fn read_game_type(tag: &Tag, metadata: &mut Metadata) -> Result<bool> {
    let refuse = |cause| {
        let value = quote(tag.value.as_bytes());
        ReadError::malformed(tag.place, format_args!("the GameType {value} {cause}"))
    };
    let mut parts = tag.value.split(',').map(str::trim);
    let game = parts.next().unwrap_or_default();
    if game != GOMOKU && game != GOMOKU_WITH_SWAP {
        return match metadata.options.rule {
            Some(_) => Ok(false),
            None => {
                Err(refuse("is not PlayOK's Gomoku: if the game is, name its rule with --rule"))
            }
        };
    }
    if let Some(side) = parts.next() {
        let size = side.parse().ok().and_then(|side| Size::square(side).ok());
        metadata.options.sides = Some(size.ok_or_else(|| refuse("gives no size"))?.into());
    }
    metadata.options.rule.get_or_insert(Rule::Standard);
    Ok(game == GOMOKU_WITH_SWAP)
}

/// Reads a tag of the form `[Name "value"]`. The cursor must be at the `[`.
fn read_tag<R: Read>(cursor: &mut Cursor<R>) -> Result<Tag> {
    let place = cursor.place();
    cursor.advance(1);
    skip_whitespace(cursor)?;
    let name = read_while(cursor, |byte| byte.is_ascii_alphanumeric() || byte == b'_')?;
    expect_byte(cursor, b'"', "a tag such as `[Result \"1-0\"]`")?;
    let mut is_escaped = false;
    let value = read_while(cursor, |byte| {
        let is_end = byte == b'"' && !is_escaped || b"\r\n".contains(&byte);
        is_escaped = byte == b'\\' && !is_escaped;
        !is_end
    })?;
    if !cursor.starts_with(b"\"")? {
        return Err(cursor.expected("the closing quote of this tag"));
    }
    cursor.advance(1);
    cursor.skip_while(usize::MAX, |byte| byte == b' ')?;
    if !cursor.starts_with(b"]")? {
        return Err(cursor.expected("`]`, to end this tag"));
    }
    cursor.advance(1);
    Ok(Tag { place, name, value: as_text(&value).into_owned() })
}

/// Consumes bytes while `wanted` returns true, and returns at most the first `MAX_KEPT` of them.
fn read_while<R: Read>(
    cursor: &mut Cursor<R>,
    mut wanted: impl FnMut(u8) -> bool,
) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    while let Some(byte) = cursor.byte_at(0)?.filter(|&byte| wanted(byte)) {
        text.extend((text.len() < MAX_KEPT).then_some(byte));
        cursor.advance(1);
    }
    Ok(text)
}
