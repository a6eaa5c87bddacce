//! Tells the form of a file from its first lines, once the judge's own grammar has refused them.

use std::io::Read;

use super::labels::labels_in;
use super::lines::{heading, is_bar, is_dashes, is_fence, is_prose, is_rule, keep_seen};
use super::seek::start_of_array;
use super::table::named_separator;
use crate::read::marks::Legend;
use crate::read::title::MAX_TITLES;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// How far the first row may be from the start.
const MAX_LOOKAHEAD: usize = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Nothing but cells so far, as in the judge's own format.
    Bare,
    Picture {
        barred: bool,
    },
    /// With its separator.
    Table(u8),
    Array,
}

/// The form of the text at the cursor, which stays where it is. There is none if the text is not
/// text, or has the judge's numbers above it.
pub(crate) fn detect<R: Read>(cursor: &mut Cursor<R>, legend: &Legend) -> Result<Option<Form>> {
    let (mut offset, mut form) = (0, None);
    while offset < MAX_LOOKAHEAD && cursor.byte_at(offset)?.is_some() {
        let length = cursor.line_length(offset, MAX_LOOKAHEAD)?;
        let line = as_seen(&cursor.buffer.unread()[offset..][..length]);
        offset += length + 1;
        match look_at(&line, legend) {
            Clue::Form(found) => {
                return Ok(Some(if found == Form::Bare { form.unwrap_or(found) } else { found }));
            }
            Clue::Judge if form.is_none() => return Ok(None),
            Clue::Judge | Clue::Picture => form = Some(Form::Picture { barred: false }),
            Clue::Nothing => {}
        }
    }
    Ok(form.map(|_| Form::Bare))
}

/// Whether the text starts with an array or with cells between bars or separators. The grammar would
/// pass those as titles, and wait for numbers below them. This reads no further than that would.
pub(crate) fn is_plainly_pasted<R: Read>(cursor: &mut Cursor<R>, legend: &Legend) -> Result<bool> {
    let mut offset = 0;
    for _ in 0..=MAX_TITLES {
        let mut end = offset;
        while end < MAX_LOOKAHEAD
            && let (Symbol::Blank | Symbol::Cell, width) = cursor.symbol_at(end)?
        {
            end += width;
        }
        let is_empty = end == offset && matches!(cursor.byte_at(end)?, Some(b'\n' | b'\r'));
        if cursor.symbol_at(end)?.0 != Symbol::Other && !is_empty || end >= MAX_LOOKAHEAD {
            break;
        }
        let length = cursor.line_length(offset, MAX_LOOKAHEAD)?;
        let line = as_seen(&cursor.buffer.unread()[offset..][..length]);
        let cells = || {
            line.split(|it| is_bar(it) || ",;\t".contains(it)).map(|it| it.trim().trim_matches('"'))
        };
        if start_of_array(line.trim(), legend).is_some()
            || !is_empty && legend.spells(&line)
            || cells().count() > 1 && cells().all(|it| legend.knows(it))
        {
            return Ok(true);
        }
        offset += length + 1;
    }
    Ok(false)
}

fn as_seen(bytes: &[u8]) -> String {
    let mut line = String::from_utf8_lossy(bytes).into_owned();
    keep_seen(&mut line);
    line
}

enum Clue {
    Form(Form),
    /// Labels or a frame, above rows that may have bars.
    Picture,
    Judge,
    Nothing,
}

fn look_at(line: &str, legend: &Legend) -> Clue {
    let text = line.trim();
    if heading(line).is_some() {
        return Clue::Form(Form::Picture { barred: false });
    }
    if let Some(separator) = named_separator(text) {
        return Clue::Form(Form::Table(separator));
    }
    let is_comment = text.starts_with('#') && !legend.knows("#") || text.starts_with("//");
    if is_fence(line) || is_comment || text.is_empty() && !line.contains('\t') {
        return Clue::Nothing;
    }
    if start_of_array(text, legend).is_some() {
        return Clue::Form(Form::Array);
    }
    if line.contains(is_bar) && !is_rule(line, legend) {
        return Clue::Form(Form::Picture { barred: true });
    }
    let separator = [b';', b',', b'\t'].into_iter().find(|&it| line.contains(char::from(it)));
    // A tab before a row of spaced cells only indents it.
    let is_indent =
        |separator| separator == b'\t' && !text.contains('\t') && text.chars().count() > 2;
    match separator.filter(|&separator| !is_indent(separator)) {
        _ if is_prose(line, legend) && !text.starts_with(",,") => Clue::Nothing,
        Some(separator) => Clue::Form(Form::Table(separator)),
        None if labels_in(line).is_some_and(|count| count > 1 || line.starts_with(' ')) => {
            Clue::Picture
        }
        None if is_dashes(text) || is_rule(line, legend) => Clue::Picture,
        None if starts_as_judge(text) && !legend.spells(text) => Clue::Judge,
        None if !text.is_ascii() && legend.spells(text) => {
            Clue::Form(Form::Picture { barred: false })
        }
        None => Clue::Form(Form::Bare),
    }
}

/// Whether `line` starts with a count or a header, and is no row of numbers.
fn starts_as_judge(line: &str) -> bool {
    let is_cell = |word: &str| ["0", "1", "2"].contains(&word) || word.contains(['.', '-']);
    let words = || line.split('/').next().unwrap_or_default().split_whitespace();
    let counts_cells = words().take(2).eq(["1", "2"]) || words().take(2).eq(["0", "1"]);
    let is_number = |word: &str| word.chars().all(|it| it.is_ascii_digit() || "xX×".contains(it));
    line.starts_with(|it: char| it.is_ascii_digit())
        && words()
            .take(2)
            .all(|word| is_number(word) && word.starts_with(|it: char| it.is_ascii_digit()))
        && (words().count() < 3 || !words().take(3).all(is_cell) && !counts_cells)
}
