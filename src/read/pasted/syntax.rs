//! Decides whether a file is parsed as pictures, tables or arrays. The first line that has cells
//! decides.

use std::io::Read;

use super::array::Array;
use super::array::seek::{find_array, may_be_prose};
use super::item::Item;
use super::lines::{is_fence, keep_visible};
use super::picture::Picture;
use super::picture::frame::{is_bar, is_dashes, is_separator};
use super::picture::inarow_output::Heading;
use super::row::Row;
use super::table::Table;
use super::table::delimiters::find_delimiter;
use crate::read::labels::is_line_of_labels;
use crate::read::marks::Legend;
use crate::read::titles::is_title;
use crate::text::alphabet::is_delimiter;
use crate::text::csv::named_delimiter;
use crate::text::cursor::Cursor;
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// The lookahead limit in bytes, both for finding the first row and for the part of each line that
/// is examined.
const MAX_BYTES: usize = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Syntax {
    Picture { has_bars: bool },
    Table { delimiter: u8 },
    Array,
}

impl Syntax {
    /// A picture without bars, which is the fallback for text that matches no other syntax.
    pub(in crate::read) const PLAIN: Self = Self::Picture { has_bars: false };

    /// Detects the syntax of the text at the cursor without consuming it. Returns `None` if no line
    /// near the start has cells, labels or a frame.
    pub(in crate::read) fn of_text<R: Read>(
        cursor: &mut Cursor<R>,
        legend: &Legend,
    ) -> Result<Option<Self>> {
        let mut ahead = Lookahead::new(cursor);
        let mut has_frame_or_labels = false;
        while ahead.offset < MAX_BYTES && ahead.byte()?.is_some() {
            match Clue::of(&visible_line(&mut ahead, legend)?, legend) {
                Clue::Syntax(syntax) => return Ok(Some(syntax)),
                Clue::FrameOrLabels => has_frame_or_labels = true,
                Clue::None => {}
            }
            ahead.skip_to_line_end()?;
            ahead.offset += 1;
        }
        Ok(has_frame_or_labels.then_some(Self::PLAIN))
    }
}

/// Returns the line at the position of `ahead`, cut off at [`MAX_BYTES`], without colour codes,
/// invisible characters or the `> ` of quoted text.
pub(in crate::read) fn visible_line<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    legend: &Legend,
) -> Result<String> {
    let mut line = ahead.line_from(ahead.offset, MAX_BYTES)?.into_owned();
    keep_visible(&mut line, legend);
    Ok(line)
}

/// What a single line reveals about the syntax of the file.
enum Clue {
    Syntax(Syntax),
    /// The line is the labels or frame of a picture, but does not show whether the rows have bars.
    FrameOrLabels,
    /// The line reveals nothing: it is empty, a comment, a code fence or a title.
    None,
}

impl Clue {
    fn of(line: &str, legend: &Legend) -> Self {
        let text = line.trim();
        if Heading::find(line).is_some() {
            return Self::Syntax(Syntax::PLAIN);
        }
        if let Some(delimiter) = named_delimiter(text.as_bytes()) {
            return Self::Syntax(Syntax::Table { delimiter });
        }
        let is_comment = text.starts_with('#') && !legend.is_cell("#") || text.starts_with("//");
        if is_fence(line) || is_comment || text.is_empty() && !line.contains('\t') {
            return Self::None;
        }
        if find_array(text, legend).is_some() {
            return Self::Syntax(Syntax::Array);
        }
        if line.contains(is_bar) && !is_separator(line, legend) {
            return Self::Syntax(Syntax::Picture { has_bars: true });
        }
        if is_title(line, legend) && !text.starts_with(",,") {
            return Self::None;
        }
        // A leading tab only indents a row such as `X O .`, and does not make the file
        // tab-separated.
        let is_indent = !text.contains('\t') && text.chars().count() > 2;
        match find_delimiter([line].into_iter()).filter(|&it| it != '\t' || !is_indent) {
            Some(delimiter) => Self::Syntax(Syntax::Table { delimiter: delimiter as u8 }),
            None if is_line_of_labels(line) || is_dashes(text) || is_separator(line, legend) => {
                Self::FrameOrLabels
            }
            None => Self::Syntax(Syntax::PLAIN),
        }
    }
}

/// Returns whether `line` can only be part of a pasted board, and so is not a title above the case
/// count or header of a file in the judge's format.
pub(in crate::read) fn is_surely_pasted(line: &str, legend: &Legend) -> bool {
    let text = line.trim();
    let cells = line.split(|it| is_bar(it) || u8::try_from(it).is_ok_and(is_delimiter));
    let mut cells = cells.map(|cell| cell.trim().trim_matches('"'));
    Heading::find(line).is_some()
        || find_array(text, legend).is_some_and(|start| !may_be_prose(&text[start..], legend))
        || legend.is_all_marks(line)
        || cells.clone().count() > 1 && cells.all(|cell| legend.is_cell(cell))
}

/// Returns whether `line` may be the labels, frame or cells of a picture or a table.
pub(in crate::read) fn may_be_pasted(line: &str, legend: &Legend) -> bool {
    !matches!(Clue::of(line, legend), Clue::None | Clue::Syntax(Syntax::Array))
}

pub(super) enum Parser {
    Picture(Picture),
    Table(Box<Table>),
    Array(Array),
}

impl Parser {
    /// Creates the parser for `syntax`. `is_game_named` says whether the command-line flags have
    /// chosen a game or a win length.
    pub(super) fn new(syntax: Syntax, is_game_named: bool) -> Self {
        match syntax {
            Syntax::Picture { has_bars } => Self::Picture(Picture::new(has_bars, is_game_named)),
            Syntax::Table { delimiter } => Self::Table(Box::new(Table::new(delimiter))),
            Syntax::Array => Self::Array(Array::new()),
        }
    }

    /// Reads the next item. If the item is a row, its cells are added to `row`.
    #[inline]
    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Item> {
        match self {
            Self::Picture(parser) => parser.next(cursor, legend, row),
            Self::Table(parser) => parser.next(cursor, legend, row),
            Self::Array(parser) => parser.next(cursor, legend, row),
        }
    }
}
