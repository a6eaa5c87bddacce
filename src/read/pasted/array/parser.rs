//! The parser for boards written as arrays. It tracks the open brackets to find each row and the
//! end of each board.

use std::io::Read;

use super::brackets::{Content, OpenBracket};
use super::lexer::{Lexer, Token};
use super::object::{Key, later_argument, other_board};
use super::plain_cells::take_plain_cells;
use super::seek::{BetweenArrays, read_between_arrays};
use super::strings::{StringLines, has_lines, is_plain_row, split_plain_row};
use crate::read::advice::{CROPPED, USE_REPLAY};
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::read::pasted::item::{Excerpt, Item};
use crate::read::pasted::limits::{Limit, MAX_CELL_BYTES, MAX_DEPTH};
use crate::read::pasted::row::{Row, WholeBoard};
use crate::read::titles::is_prose;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

pub(in crate::read::pasted) struct Array {
    lexer: Lexer,
    /// A token that has been read, but is left for the next call because the parser first had to
    /// return something else, such as the end of the previous board.
    pending_token: Option<(Place, Token)>,
    stack: Vec<OpenBracket>,
    /// How many of the currently open brackets are JSON objects that are read as boards.
    open_objects: usize,
    /// The last word or string that was read inside an object and was not a key's value. It becomes
    /// the current key if a colon follows.
    key_name: Vec<u8>,
    string: StringLines,
    /// Whether a board has ended but the caller has not yet been told so. Inside a JSON object, the
    /// caller is told only at the next board or the closing brace, because a `win_length` key may
    /// follow the board.
    is_break_due: bool,
    /// Whether the outermost bracket follows a name that does not contain "board", as in
    /// `moves = [`.
    is_named_unlike_a_board: bool,
}

impl Array {
    pub(in crate::read::pasted) fn new() -> Self {
        Self {
            lexer: Lexer::default(),
            pending_token: None,
            stack: Vec::new(),
            open_objects: 0,
            key_name: Vec::new(),
            string: StringLines::new(),
            is_break_due: false,
            is_named_unlike_a_board: false,
        }
    }

    /// Reads tokens until there is something to return, such as a row, a title or the end of a
    /// board. A row's cells are added to `row`.
    pub(in crate::read::pasted) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Item> {
        loop {
            if let Some(item) = self.step(cursor, legend, row)? {
                row.is_named_unlike_a_board = self.is_named_unlike_a_board;
                row.may.precede_win_length = self.open_objects > 0;
                return Ok(item);
            }
            // A row that exceeds a size limit is returned unfinished. The caller sees
            // `row.exceeded` and reports the error.
            if row.exceeded.is_some() {
                return Ok(Item::Row);
            }
        }
    }

    /// Handles one token, or one line of a multi-line string. Returns `Some` if there is now
    /// something to pass to the caller, such as a complete row or the end of a board.
    #[inline(always)]
    fn step<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Option<Item>> {
        if self.string.has_line() {
            return Ok(Some(self.string.next(legend, row)));
        }
        if self.open_objects == 0 && std::mem::take(&mut self.is_break_due) {
            return Ok(Some(Item::Break));
        }
        if self.stack.is_empty() && self.pending_token.is_none() {
            match read_between_arrays(cursor, legend)? {
                BetweenArrays::Item(item) => return Ok(Some(item)),
                BetweenArrays::ArrayStart { is_named_unlike_a_board, unused } => {
                    self.is_named_unlike_a_board = is_named_unlike_a_board;
                    if unused.is_some() {
                        self.pending_token = Some(self.lexer.next(cursor)?);
                        return Ok(unused);
                    }
                }
            }
        }
        let (place, token) = match self.pending_token.take() {
            Some(pending_token) => pending_token,
            None => {
                if let Some(open) = self.stack.last_mut().filter(|_| !self.is_break_due) {
                    take_plain_cells(open, cursor, legend, row);
                }
                self.lexer.next(cursor)?
            }
        };
        match token {
            Token::End => {
                let place = self.stack.last().map_or(place, |open| open.place);
                Err(ReadError::malformed(
                    place,
                    "this bracket is not closed: the input is cut short",
                ))
            }
            Token::Close(closer) => self.close(place, closer, legend, row),
            Token::Comma | Token::Colon => {
                self.take_punctuation(place, token, legend, row).map(|()| None)
            }
            _ if self.is_break_due && self.expects_board() => {
                self.pending_token = Some((place, token));
                self.is_break_due = false;
                Ok(Some(Item::Break))
            }
            Token::OpenList(closer) => self.open(place, closer, Content::Nothing),
            Token::OpenObject => {
                self.open(place, b'}', Content::Object { key: None, has_board: false })
            }
            Token::OpenCall => self.open(place, b')', Content::FirstArgument),
            Token::Word | Token::String => {
                self.take_value(place, token == Token::String, legend, row)
            }
        }
    }

    /// Returns the innermost open bracket, ignoring calls such as `array(` that only wrap a value.
    #[inline]
    fn container(&mut self) -> Option<&mut OpenBracket> {
        self.stack.iter_mut().rfind(|open| open.content != Content::FirstArgument)
    }

    /// Returns whether a value at the current position would be a board or part of a board.
    fn expects_board(&mut self) -> bool {
        match self.container().map(|container| container.content) {
            Some(Content::Object { key, .. }) => key == Some(Key::Board),
            Some(Content::Other { .. } | Content::LaterArguments) => false,
            _ => true,
        }
    }

    fn take_punctuation(
        &mut self,
        place: Place,
        token: Token,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<()> {
        let Some(open) = self.stack.last_mut() else { return Ok(()) };
        let has_value = std::mem::take(&mut open.has_value);
        let is_colon = token == Token::Colon;
        match &mut open.content {
            Content::Object { key, has_board } => {
                *key = is_colon.then(|| Key::named(&self.key_name, true));
                *has_board |= *key == Some(Key::Board);
            }
            Content::Other { key } => *key = is_colon.then(|| Key::named(&self.key_name, false)),
            Content::FirstArgument | Content::LaterArguments => {
                open.content = Content::LaterArguments
            }
            _ if has_value && !is_colon => {}
            Content::Nothing | Content::Cells { are_unquoted: true } if !is_colon => {
                open.content = Content::Cells { are_unquoted: true };
                row.push(b"", place, legend);
            }
            _ => return Err(ReadError::malformed(place, "expected a cell or a row")),
        }
        Ok(())
    }

    fn open(&mut self, place: Place, closer: u8, mut content: Content) -> Result<Option<Item>> {
        if self.stack.len() == MAX_DEPTH {
            return Err(Limit::Depth.error(place));
        }
        let expects_board = self.expects_board();
        let mut item = None;
        if let Some(container) = self.container() {
            match container.content {
                Content::LaterArguments if closer == b']' => {
                    item = Some(Item::UnusedCells(Excerpt::new(place, "[")));
                }
                Content::Object { key: Some(Key::OtherBoard), .. }
                | Content::Other { key: Some(Key::OtherBoard) }
                    if closer == b']' =>
                {
                    item = Some(other_board(&self.key_name, place));
                }
                Content::Cells { .. } | Content::Strings(_)
                    if content != Content::FirstArgument =>
                {
                    return Err(ReadError::malformed(place, "expected a cell, found a bracket"));
                }
                Content::Nothing | Content::Nested if content != Content::FirstArgument => {
                    (container.content, container.has_value) = (Content::Nested, true);
                }
                _ => {}
            }
        }
        if !expects_board {
            content = Content::Other { key: None };
        }
        self.open_objects += usize::from(matches!(content, Content::Object { .. }));
        self.stack.push(OpenBracket { place, closer, content, has_value: false });
        Ok(item)
    }

    fn close(
        &mut self,
        place: Place,
        closer: u8,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Option<Item>> {
        let Some(open) = self.stack.pop_if(|open| open.closer == closer) else {
            let cause = format!("{} closes nothing that is open", quote(&[closer]));
            return Err(ReadError::malformed(place, cause));
        };
        let container = self.container().map(|container| container.content);
        match open.content {
            Content::FirstArgument | Content::LaterArguments | Content::Other { .. } => {}
            Content::Nothing => return Err(ReadError::malformed(open.place, "the list is empty")),
            Content::Object { has_board: false, .. } => {
                let cause =
                    "the object has no `board` of its own (from pandas, write `orient=\"values\"`)";
                return Err(ReadError::malformed(open.place, cause).with_advice(USE_REPLAY));
            }
            Content::Object { .. } => {
                self.open_objects -= 1;
                self.is_break_due = self.open_objects > 0;
                // A win length or size given in the object that has just closed must not apply to
                // later boards. Returning `Item::Heading(None)` makes the caller forget both.
                return Ok((self.open_objects == 0).then_some(Item::Heading(None)));
            }
            Content::Cells { are_unquoted } => {
                if are_unquoted && !open.has_value {
                    row.push(b"", place, legend);
                }
                row.may.be_board = WholeBoard::Usually;
                row.is_enclosed = container == Some(Content::Nested);
                self.is_break_due = matches!(container, Some(Content::Object { .. }));
                return Ok(Some(Item::Row));
            }
            // In `[["XO."], ["..."], ["..."]]`, each inner list is one row, so closing it does not
            // end the board.
            Content::Strings(1) if container == Some(Content::Nested) => {}
            Content::Strings(_) | Content::Nested => self.is_break_due = true,
        }
        Ok(None)
    }

    /// Handles the word or string that the lexer has just read. Depending on the enclosing bracket,
    /// it is a cell, a row, a whole board, a key or a key's value.
    fn take_value(
        &mut self,
        place: Place,
        is_string: bool,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Option<Item>> {
        let text = &self.lexer.text[..];
        let refuse = |cause: &str| Err(ReadError::malformed(place, cause));
        let Some(container) =
            self.stack.iter_mut().rfind(|open| open.content != Content::FirstArgument)
        else {
            self.is_break_due = has_lines(text);
            return self.start_string(place, legend, row);
        };
        container.has_value = true;
        match container.content {
            Content::Object { key: Some(Key::Board), .. } if is_string => {
                self.is_break_due = true;
                self.start_string(place, legend, row)
            }
            Content::Object { key: Some(Key::Board), .. } => {
                refuse(&format!("expected a board, found {}", quote(text)))
            }
            Content::Object { key: Some(key), .. } | Content::Other { key: Some(key) } => {
                key.with_value(&self.key_name, text, place)
            }
            Content::Object { key: None, .. } | Content::Other { key: None } => {
                text.clone_into(&mut self.key_name);
                Ok(None)
            }
            Content::FirstArgument | Content::LaterArguments => Ok(later_argument(text, place)),
            Content::Nested | Content::Cells { .. } if text == b"..." => refuse(CROPPED),
            Content::Nested => refuse("expected a row, found a cell"),
            Content::Strings(count) => self.next_string(count, place, legend, row),
            Content::Nothing if is_row(text, is_string, legend) => {
                self.next_string(0, place, legend, row)
            }
            Content::Nothing | Content::Cells { .. } => {
                if text.len() > MAX_CELL_BYTES {
                    return Err(Limit::CellBytes.error(place));
                }
                let are_unquoted = !is_string
                    && container.content != (Content::Cells { are_unquoted: false })
                    && MarkSet::DEFINITE.has(legend.mark(text));
                container.content = Content::Cells { are_unquoted };
                row.push(text.trim_ascii(), place, legend);
                Ok(None)
            }
        }
    }

    /// Handles the next string in a list that has had `count` strings so far. A string of one line
    /// is a row, and a string of several lines is a whole board.
    #[inline]
    fn next_string(
        &mut self,
        count: usize,
        place: Place,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Option<Item>> {
        if let Some(container) = self.container() {
            container.content = Content::Strings(count + 1);
        }
        self.is_break_due = has_lines(self.lexer.text.trim_ascii_end());
        self.start_string(place, legend, row)
    }

    /// Parses the string that the lexer has just read. A simple row is returned at once. Any other
    /// string is stored, and later calls return its lines one by one.
    #[inline]
    fn start_string(
        &mut self,
        place: Place,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Option<Item>> {
        if is_plain_row(&self.lexer.text) {
            split_plain_row(&self.lexer.text, place, legend, row);
            return Ok(Some(Item::Row));
        }
        self.string.start(&self.lexer.text, place, legend).map(|()| None)
    }
}

/// Returns whether `text`, the first element of a list, is a whole row rather than one cell.
#[inline]
fn is_row(text: &[u8], is_string: bool, legend: &Legend) -> bool {
    let mark = legend.mark(text);
    let may_be_row = mark == Mark::Unknown || is_string && MarkSet::NUMBERS.has(mark);
    if text.len() < 2 || !may_be_row {
        return false;
    }
    if mark == Mark::Unknown && is_plain_row(text) {
        return true;
    }
    let string = as_text(text);
    match mark {
        _ if string.chars().nth(1).is_none() => false,
        // If the text has several lines or is not prose, it is taken for rows of cells. A word such
        // as `true` is instead one cell with an unknown mark, and not a row of four cells.
        Mark::Unknown => has_lines(text) || !is_prose(&string, legend),
        _ => legend.is_all_marks(&string),
    }
}
