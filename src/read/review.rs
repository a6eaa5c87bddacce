//! A second look at text that the judge's own grammar has read as a board.
//!
//! That grammar drops blanks and commas, and takes any dashes for a row and any numbers for a
//! header. A pasted board may so pass for another one.

use std::io::Read;

use super::forms::labels::labels_in;
use super::forms::lines::{heading, is_dashes};
use super::grammar::{Grammar, Settings};
use super::stray::SPACE_FOR_EMPTY;
use crate::grid::geometry::Size;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Checkpoint, Cursor};
use crate::text::error::{Fault, Place, ReadError, Result};

/// How much text above the rows of a case with a header is looked at.
const MAX_HEAD: usize = 512;

pub(super) enum Finding {
    /// It is what it seems.
    Sound,
    /// It is a pasted form.
    Pasted,
    /// Its first line may be a frame or labels. It is, if what follows the board makes no sense. If
    /// another board follows instead, there may be this doubt.
    MayBeEdge(Option<String>),
    /// It may be another board.
    Doubt(String),
    /// It is unlikely to be another board.
    Warning(String),
}

/// Looks at the text from `start` of the board that `grammar` has just read.
///
/// # Errors
///
/// If another reading is as likely.
pub(super) fn review<R: Read>(
    cursor: &mut Cursor<R>,
    start: Checkpoint,
    grammar: &Grammar,
    settings: &Settings,
) -> Result<Finding> {
    let Some(mut text) = cursor.buffer.since(start.mark).map(<[u8]>::to_vec) else {
        return Ok(Finding::Sound);
    };
    if !grammar.is_bare() {
        // Only what stands above the rows matters, and a large board would cost time.
        text.truncate(MAX_HEAD);
    }
    let text = String::from_utf8_lossy(&text).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).zip(start.place.line..).flat_map(|(line, number)| {
        let line = line.split('#').next().unwrap_or_default();
        line.split('/').map(move |line| (line, number))
    });
    let filled = lines.clone().map(|(line, _)| line).filter(|line| !line.trim().is_empty());
    let (board, is_first) = (grammar.builder.board(), grammar.cases == 1);
    let (cols, is_counted) =
        (board.size().cols(), grammar.layout.as_ref().is_some_and(|it| it.is_counted()));

    if is_first && text.lines().next().and_then(heading).is_some() {
        return Ok(Finding::Pasted);
    }
    if is_first && (is_counted || !grammar.is_bare()) {
        let numbers = filled
            .clone()
            .find(|line| line.trim_start().starts_with(|it: char| it.is_ascii_digit()));
        let may_be_labels = numbers.is_some_and(|line| match labels_in(line) {
            None => false,
            Some(1) => !is_counted && line.starts_with(' '),
            Some(count) => count == cols || !grammar.is_bare(),
        });
        // `1 2 X` is also how numbered cells start, and numbered rows of which the first is empty.
        let follows_two = |line: &str| {
            line.rsplit([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).nth(1) == Some("2")
        };
        let is_one_cell = !is_counted && board.size().cells() == 1;
        if may_be_labels || is_one_cell && filled.clone().last().is_some_and(follows_two) {
            return Ok(Finding::MayBeEdge(None));
        }
    }
    if !grammar.is_bare() {
        return Ok(Finding::Sound);
    }

    // The text may start with the blanks after the last board's last row.
    let (is_full, rest_of_line) = (grammar.shown == 0, usize::from(start.place.column > 1));
    let is_spaces = |line: &str| line.len() == cols && line.bytes().all(|byte| byte == b' ');
    if is_full
        && filled.clone().all(|line| line.len() == cols)
        && let Some((_, line)) = lines.clone().skip(rest_of_line).find(|&(line, _)| is_spaces(line))
    {
        let cause =
            format!("this line of spaces may be a row: {SPACE_FOR_EMPTY}, or else `--marks X,O,.`");
        return Err(ReadError::malformed(Place { line, column: 1 }, cause));
    }
    if !is_counted
        && let Some(finding) =
            empty_fields(lines.map(|(line, _)| line), board.size(), is_full, settings)
    {
        return Ok(finding);
    }
    let mut rows = filled;
    let Some(first) = rows.next().filter(|line| is_dashes(line)) else {
        return Ok(Finding::Sound);
    };
    let is_mixed =
        rows.clone().any(|row| row.contains('.')) && !rows.any(|row| row.contains(['-', '+', '_']));
    let doubt = (is_mixed && settings.legend.0.is_none()).then(|| {
        "this line of dashes was taken for a row: use `--marks X,O,.` if it is a rule, or `--marks X,O,-` if not".to_owned()
    });
    Ok(match is_first {
        true if !is_counted && !first.contains('_') => Finding::MayBeEdge(doubt),
        true => Finding::Sound,
        false => doubt.map_or(Finding::Sound, Finding::Doubt),
    })
}

/// Looks for a table with empty fields, which the grammar has passed over.
fn empty_fields<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    size: Size,
    is_full: bool,
    settings: &Settings,
) -> Option<Finding> {
    let separator =
        [';', ',', '\t'].into_iter().find(|&it| lines.clone().any(|line| line.contains(it)))?;
    let rows = lines.filter(|line| line.contains(separator) || !line.trim().is_empty());
    let fields = |row: &'a str| row.split(separator).map(str::trim);
    let width = fields(rows.clone().next()?).count();
    let is_table =
        rows.clone().all(|row| fields(row).count() == width && fields(row).all(|it| it.len() < 2));
    let empties = |row| fields(row).map(str::is_empty);
    let first = rows.clone().next()?;
    if !is_table || !rows.clone().any(|row| empties(row).any(|empty| empty)) {
        return None;
    }
    let filled = empties(first).skip_while(|&empty| empty).take_while(|&empty| !empty).count();
    if filled == size.cols() && rows.clone().all(|row| empties(row).eq(empties(first))) {
        let text = format!(
            "the separators at the edge of each row were passed over: say so with `--size {size}`, \
             or use `--size {}x{width}` if they hold empty cells",
            size.rows()
        );
        return match (settings.size, is_full) {
            (None, true) => Some(Finding::Doubt(text)),
            (None, false) if separator != '\t' => Some(Finding::Warning(text)),
            _ => None,
        };
    }
    is_full.then_some(Finding::Pasted)
}

/// Adds advice to the `error` in a bare board that has shown spaces, and no mark for an empty cell.
pub(super) fn advise<R: Read>(
    error: ReadError,
    cursor: &Cursor<R>,
    start: Checkpoint,
    grammar: &Grammar,
) -> ReadError {
    let has_spaces = cursor.buffer.since(start.mark).is_some_and(|text| text.contains(&b' '));

    if grammar.is_bare()
        && error.is(Fault::Miscount)
        && has_spaces
        && cursor.marks_read < Alphabet::DOT
    {
        error.with_advice(SPACE_FOR_EMPTY)
    } else {
        error
    }
}

/// The doubt, if the grammar has passed a whole board of bare separators on its way to the end.
pub(super) fn lost_table<R: Read>(
    cursor: &Cursor<R>,
    start: Checkpoint,
    grammar: &Grammar,
) -> Option<String> {
    let text =
        cursor.buffer.since(start.mark).filter(|_| grammar.is_bare() && grammar.cases > 0)?;
    let is_row = |line: &&[u8]| matches!(line, [b',' | b';', ..] | [b'\t', b'\t', ..]);
    (text.split(|byte| b"\r\n".contains(byte)).filter(is_row).count()
        >= grammar.builder.board().size().rows())
    .then(|| {
        "rows of bare separators were passed over: if they are a board, use `--marks X,O,`"
            .to_owned()
    })
}
