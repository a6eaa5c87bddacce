//! Finds where an array starts, among the titles, names and comments of a log or a program.

use std::io::Read;

use super::lines::{is_fence, is_prose, is_rule, skip_title};
use crate::read::between::pass_end;
use crate::read::marks::Legend;
use crate::read::notes::Notes;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

/// How much of a line is searched for the start of an array.
const MAX_PREFIX: usize = 1024;

pub(super) enum Ahead {
    /// Words may stand before it, without `board` among them.
    Value {
        has_other_name: bool,
    },
    /// Something that parts two boards.
    Break,
    End,
}

/// Passes what stands between values.
pub(super) fn seek_value<R: Read>(
    cursor: &mut Cursor<R>,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<Ahead> {
    let line = cursor.place().line;
    while let Some(b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b'\x1A') = cursor.byte_at(0)? {
        cursor.advance(1);
    }
    if cursor.place().line > line + 1 {
        return Ok(Ahead::Break);
    }
    // Most values start their line, which need not be looked at then.
    if matches!(cursor.byte_at(0)?, Some(b'{' | b'"' | b'\''))
        || cursor.sees(b"[[")?
        || cursor.sees(b"[\"")?
    {
        return Ok(Ahead::Value { has_other_name: false });
    }
    let (place, length) = (cursor.place(), cursor.line_length(0, MAX_PREFIX)?);
    let line = String::from_utf8_lossy(&cursor.buffer.unread()[..length]);
    let is_aside = is_fence(&line) || line.starts_with(['#', '/']) || is_rule(&line, legend);
    match start_of_array(&line, legend).filter(|_| !is_aside) {
        _ if length == 0 => return Ok(Ahead::End),
        Some(start) if start <= length => {
            let name = line[..start].to_lowercase();
            let has_other_name = name.contains(char::is_alphabetic) && !name.contains("board");
            cursor.advance(start);
            return Ok(Ahead::Value { has_other_name });
        }
        _ if is_aside || line.bytes().all(|byte| byte == b'-') => {}
        _ if line.trim().eq_ignore_ascii_case("end") => {
            return pass_end(cursor).map(|_| Ahead::End);
        }
        _ if is_prose(&line, legend) => skip_title(&line, place, legend, notes)?,
        _ => return Err(cursor.expected("an array")),
    }
    cursor.skip_comment()?;
    Ok(Ahead::Break)
}

/// Where an array starts in `line`, after any words such as `board =`. The brackets in `[X] O .`
/// and in `[INFO] (2 of 3)` start none.
pub(super) fn start_of_array(line: &str, legend: &Legend) -> Option<usize> {
    let starts = line.match_indices(['[', '{', '(']).find(|&(at, bracket)| {
        let inside = line[at + 1..].trim_start();
        let first = inside.split([' ', ',', ']', ')', '(', ':']).next().unwrap_or_default();
        let after = &inside[first.len()..];
        let is_value =
            |text| legend.knows(text) || legend.spells(text) || text.chars().count() == 1;
        match bracket {
            _ if inside.is_empty() || inside.starts_with(['[', '(', '{', '"', '\'']) => true,
            "{" => after.starts_with(':'),
            "(" => at == 0 && is_value(first) && after.starts_with(','),
            _ => is_value(first) && after.starts_with([' ', ',']) || first.starts_with("np."),
        }
    });
    let Some((at, _)) = starts else {
        let quote = line.find(['"', '\''])?;
        let text = line[quote + 1..].split(['"', '\'']).next()?;
        let is_alone = quote == 0 && line.trim_end().len() == text.len() + 2;
        return (text.contains("\\n") || is_alone && text.len() > 1).then_some(quote);
    };
    // The name of a call, as in `array([`, belongs to it.
    let is_name = |it: char| it.is_ascii_alphanumeric() || "._".contains(it);
    Some(if line[at..].starts_with('(') { line[..at].trim_end_matches(is_name).len() } else { at })
}
