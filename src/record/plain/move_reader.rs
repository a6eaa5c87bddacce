//! Parses the moves of one plain-text game. The notation of the first move determines the notation
//! expected for all the others.

use crate::record::entry::{Entry, Syntax};
use crate::record::moves::{self, is_pass};
use crate::record::rows::row::{CommentKind, Row};
use crate::text::error::{ReadError, Result};

const GRAVITY_ADVICE: &str = "if the digits are columns, as in Connect Four, add `--rule gravity`";
const HEADING_ADVICE: &str =
    "if the table has other columns, name them in a heading such as `move,row,col`, with no `#`";

/// A parser for a game's moves. The enum variant records which notation the game's first move used,
/// since all later moves must use the same.
#[derive(Default)]
pub(super) enum MoveReader {
    /// No move has been read yet, so the notation is unknown.
    #[default]
    Undecided,
    /// Moves are in Gomoku notation, such as `h8`.
    Letters,
    /// Moves are numeric coordinates, such as `8 8` or `8,8`.
    Numbers,
    /// Moves are columns under gravity, such as `4 4 5 3`, or `4-4-5-3` with dashes.
    Columns { has_dashes: bool },
    /// The whole game is one word of column digits, such as `4453`. The iterator holds the moves
    /// not yet returned.
    OneWord(Box<dyn Iterator<Item = Entry> + Send + Sync>),
}

impl MoveReader {
    /// Reads the next move from `row`, and fails if there is none. `is_numbered` is true if the
    /// game has move numbers.
    pub(super) fn read(
        &mut self,
        row: &mut Row,
        syntax: Syntax,
        is_numbered: bool,
    ) -> Result<Entry> {
        match self {
            Self::Undecided => self.read_first(row, syntax, is_numbered),
            Self::Letters => moves::read_gomoku_notation(row, syntax)?
                .ok_or_else(|| row.expected("a move such as `h8`")),
            Self::Numbers => {
                let (entry, has_commas) = moves::read_numbers(row, syntax)?;
                // The line must end after this move if its coordinates are joined to a further
                // number by a comma, as in `8,8,120`, or if they are separated by a space in a game
                // without move numbers, as in `8 8 9 9`. Such extra numbers could be other data,
                // such as a time.
                if row.is_at_comma_joined_number() || !has_commas && !is_numbered {
                    let is_table = row.surrounding_words().is_some_and(|[a, b]| a.field != b.field);
                    let advise =
                        |it: ReadError| if is_table { it.with_advice(HEADING_ADVICE) } else { it };
                    moves::end_row(row, syntax).map_err(advise)?;
                }
                // In a game without move numbers, a move such as `8 8` must be alone on its line.
                // Text that starts with `#` after it is therefore a comment. It cannot be a
                // spreadsheet error, such as `#REF!`, that has replaced a second move.
                if !has_commas && !is_numbered {
                    row.comment_kind = CommentKind::Ordinary;
                }
                Ok(entry)
            }
            Self::Columns { has_dashes } => {
                let entry = moves::read_column(row, syntax)?;
                // Moves may be joined by dashes, as in `4-4-5-3`. The dash after this move is
                // skipped only if every earlier move was followed by one. Otherwise it may be part
                // of a score such as `1-0`.
                *has_dashes = *has_dashes && moves::skip_dash(row);
                Ok(entry)
            }
            Self::OneWord(entries) => entries.next().ok_or_else(|| row.expected("a column")),
        }
    }

    fn read_first(&mut self, row: &mut Row, syntax: Syntax, is_numbered: bool) -> Result<Entry> {
        let is_long_number =
            row.rest_of_word().len() > 2 && row.rest_of_word().iter().all(u8::is_ascii_digit);
        *self = if !is_numbered && moves::is_word_of_columns(row, syntax) {
            Self::OneWord(Box::new(moves::read_word_of_columns(row, syntax)))
        } else if syntax.numbers == 2 && !row.is_at_digit() {
            let entry = moves::read_gomoku_notation(row, syntax)?;
            *self = Self::Letters;
            return entry.ok_or_else(|| no_first_move_error(row, syntax));
        } else if syntax.columns.is_some() {
            Self::Columns { has_dashes: true }
        } else {
            Self::Numbers
        };
        let advise =
            |it: ReadError| if is_long_number { it.with_advice(GRAVITY_ADVICE) } else { it };
        self.read(row, syntax, is_numbered).map_err(advise)
    }

    /// Returns the next move of a game that is written as one word of column digits. Returns `None`
    /// when no moves are left, or in any other notation.
    pub(super) fn next_in_word(&mut self) -> Option<Entry> {
        if let Self::OneWord(entries) = self { entries.next() } else { None }
    }

    pub(super) fn was_one_word(&self) -> bool {
        matches!(self, Self::OneWord(_))
    }

    /// Skips the underscores that separate moves in Gomoku notation, as in `h8_i9`.
    pub(super) fn skip_underscores(&self, row: &mut Row) {
        while matches!(self, Self::Undecided | Self::Letters) && row.skip(b"_") {}
    }

    /// Fails on a line such as `--,--` in a game whose moves are written like `8,8`. That line
    /// could be one pass written in both coordinates, or two passes. Call this after reading a
    /// pass.
    pub(super) fn check_pass(&self, row: &Row, syntax: Syntax) -> Result<()> {
        if matches!(self, Self::Numbers)
            && row.words.len() == syntax.numbers
            && is_pass(row.rest_of_word())
        {
            return Err(
                row.error("this may be one pass or several: write each on a line of its own")
            );
        }
        Ok(())
    }
}

/// Returns the error for a record that does not start with a move in any supported notation.
pub(super) fn no_first_move_error(row: &Row, syntax: Syntax) -> ReadError {
    match syntax.columns {
        Some(_) => row.expected("a column such as `4`, or a JSON list"),
        None if syntax.numbers == 2 => row.expected(
            "a move such as `8 8` or `h8`, SGF, PGN, a JSON list or a `Piskvorky` header",
        ),
        None => row.expected(format_args!("a move as `{}`", syntax.words())),
    }
}
