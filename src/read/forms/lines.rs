//! The lines of a picture or a table, and those among them that hold no cells.

use std::io::Read;

use super::labels::is_ruler_word;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::read::marks::{EMOJI_STYLE, Legend, Mark, characters};
use crate::read::notes::{Notes, Topic};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};

/// The most bytes in a line of a picture or a table.
const MAX_LINE_BYTES: usize = 1 << 20;

pub(crate) const MORE_AFTER_END: &str = "`end` is not the last line";

/// Reads a line at a time. `/` ends one too, except in prose.
#[derive(Default)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    text: String,
    /// The start of what has not been given out, and its place.
    rest: Option<(usize, Place)>,
    /// The same of the line that was given out last.
    last: Option<(usize, Place)>,
    /// Where `end` stood.
    ended: Option<Place>,
}

impl Lines {
    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
    ) -> Result<Option<(Place, &str)>> {
        let (start, place) = match self.rest.take() {
            Some(rest) => rest,
            None => match self.read(cursor)? {
                Some(place) => (0, place),
                None => return Ok(None),
            },
        };
        self.last = Some((start, place));
        let mut line = &self.text[start..];
        if let Some(slash) = line.bytes().position(|byte| byte == b'/')
            && !line[..slash].contains(['#', '"'])
            && !legend.knows("/")
            && (start > 0 || !is_prose(line, legend))
        {
            let column = place.column + line[..=slash].chars().count() as u64;
            self.rest = Some((start + slash + 1, Place { column, ..place }));
            line = &line[..slash];
        }
        match self.ended {
            Some(end) if !line.trim().is_empty() => Err(ReadError::malformed(end, MORE_AFTER_END)),
            None if line.trim_ascii().eq_ignore_ascii_case("end") => {
                self.ended = Some(place);
                Ok(Some((place, "")))
            }
            _ => Ok(Some((place, line))),
        }
    }

    /// Has the last line given out once more.
    pub(super) fn put_back(&mut self) {
        self.rest = self.last;
    }

    fn read<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Option<Place>> {
        cursor.finish_crlf()?;
        let place = cursor.place();
        if !cursor.take_line(&mut self.bytes, MAX_LINE_BYTES)? {
            return Ok(None);
        }
        self.text.clear();
        push_lossy(&mut self.text, &self.bytes);
        keep_seen(&mut self.text);
        Ok(Some(place))
    }
}

#[inline]
pub(super) fn push_lossy(text: &mut String, bytes: &[u8]) {
    match str::from_utf8(bytes) {
        Ok(valid) => *text += valid,
        Err(_) => *text += &String::from_utf8_lossy(bytes),
    }
}

/// Takes out of `line` its colours and the other characters that take no room.
#[inline]
pub(super) fn keep_seen(line: &mut String) {
    // These bytes start all that is looked for.
    if line.bytes().any(|byte| matches!(byte, 0x1A | 0x1B | 0xC2 | 0xEF)) {
        drop_unseen(line);
    }
}

fn drop_unseen(line: &mut String) {
    line.retain(|it| it != EMOJI_STYLE && it != '\x1A');
    if line.bytes().any(|byte| matches!(byte, 0x1B | 0xC2)) {
        *line = uncoloured(line).replace('\u{A0}', " ");
    }
}

fn uncoloured(line: &str) -> String {
    let mut pieces = line.split("\x1B[");
    let mut seen = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(|code: char| code.is_ascii_digit() || code == ';') {
            rest if rest.starts_with('m') => seen += &rest[1..],
            _ => seen.extend(["\x1B[", piece]),
        }
    }
    seen
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜')
}

/// Whether `line` has only spaces, and those marks of an empty cell that also draw rules.
pub(crate) fn is_dashes(line: &str) -> bool {
    line.bytes().all(|byte| b"-+_ ".contains(&byte))
}

/// Whether `line` is part of a frame or a rule, and could not be a row.
pub(super) fn is_rule(line: &str, legend: &Legend) -> bool {
    let draws = |it: char| "-=_+:*~—".contains(it) || ('\u{2500}'..='\u{257F}').contains(&it);
    if !line.chars().all(|it| draws(it) || it == ' ' || it == '|') {
        return false;
    }
    let mut pieces = line.split(|it| it == ' ' || is_bar(it)).filter(|piece| !piece.is_empty());
    let is_stone = |one| matches!(legend.mark(one), Mark::Stone(_));
    if legend.0.is_some() && characters(line).any(is_stone) {
        return false;
    }
    let is_one_word = pieces.clone().nth(1).is_none();
    let is_row = |piece: &str| {
        let has_joint = || piece.as_bytes().windows(2).any(|pair| pair == b"-+");
        piece == "~" || legend.knows(piece) || is_one_word && !has_joint() && legend.spells(piece)
    };
    !pieces.all(is_row)
}

/// Whether `line` is words and not cells. A row with an unknown mark or two is not.
pub(crate) fn is_prose(line: &str, legend: &Legend) -> bool {
    const LEAST_LETTERS: usize = 3;
    let is_strange =
        |letter: &&str| !legend.knows(letter) && letter.starts_with(char::is_alphabetic);
    let is_wordless = line.bytes().filter(|byte| byte.is_ascii_alphabetic()).count()
        < LEAST_LETTERS
        && (line.is_ascii() || legend.spells(line));
    if is_wordless || !characters(line).any(|letter| is_strange(&letter)) {
        return false;
    }
    let words = line.split([' ', '\t', ',', ';', '"', '|']).filter(|word| !word.is_empty());
    let is_cell =
        |word: &&str| word.chars().count() == 1 || legend.knows(word) || is_ruler_word(word);
    let mut letters = Vec::new();
    let text = words.clone().filter(|word| !is_cell(word));
    for letter in text.clone().flat_map(characters).filter(is_strange) {
        if letters.len() < LEAST_LETTERS && !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    // Numbers count for neither side: titles have them too.
    let cells = words.filter(|word| is_cell(word) && !word.starts_with(|it: char| it.is_numeric()));
    letters.len() == LEAST_LETTERS && cells.count() <= text.count()
}

/// The game in a heading of `--explain` or `play`: `6×7, 4 in a row`, or one of its relatives.
pub(crate) fn heading(line: &str) -> Option<(Sides, Option<Rules>)> {
    line.bytes().find(|&byte| byte == "×".as_bytes()[1])?;
    let times = line.rfind('×')?;
    let start = line[..times].rfind('(').map_or(0, |at| at + 1);
    let (sides, game) = line[start..].split_once(", ")?;
    let rules = match game.split_once(" in a row") {
        Some((length, _)) => Some(Rules::new(length.parse().ok()?).ok()?),
        None if game.starts_with("shape ") || game.starts_with("morris") => None,
        None => return None,
    };
    Some((sides.parse().ok()?, rules))
}

/// Passes over a line of prose. It is in doubt if a board stands among its words.
pub(crate) fn skip_title(
    line: &str,
    place: Place,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<()> {
    let is_cells =
        |word: &str| word.len() > 2 && legend.spells(word) && word.contains(char::is_alphabetic);
    if line.contains("[[")
        || line.contains("[\"")
        || line.rsplit_once(": ").is_some_and(|(_, last)| is_cells(last.trim()))
        || line.split([' ', '/']).filter(|word| is_cells(word)).count() > 1
    {
        let text = "this line was taken for a title, but it may hold a board: start it with `#`, or give the board a file of its own";
        return notes.doubt(Topic::Skipped, place, text.to_owned());
    }
    notes.warn(Topic::Title, place, || "skipped lines of text that hold no cells".to_owned());
    Ok(())
}
