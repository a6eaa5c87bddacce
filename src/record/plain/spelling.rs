//! Reads the moves of one game. Its first move decides how they are all written.

use crate::record::entry::{Entry, Syntax};
use crate::record::moves::{self, is_pass};
use crate::record::rows::row::{CommentKind, Row};
use crate::text::error::{ReadError, Result};

const GRAVITY_ADVICE: &str = "if the digits are columns, as in Connect Four, add `--rule gravity`";
const HEADING_ADVICE: &str =
    "if the table has other columns, name them in a heading such as `move,row,col`, with no `#`";

#[derive(Default)]
pub(super) enum MoveReader {
    /// No move has come yet.
    #[default]
    Undecided,
    /// As in `h8`.
    Letters,
    /// As in `8 8` or `8,8`.
    Numbers,
    /// As in `4 4 5 3`, or with dashes `4-4-5-3`.
    Columns { has_dashes: bool },
    /// As in `4453`, with the moves that have not been handed out yet.
    OneWord(Box<dyn Iterator<Item = Entry> + Send + Sync>),
}

impl MoveReader {
    /// Reads the move that must come next in `row`.
    pub(super) fn read(
        &mut self,
        row: &mut Row,
        syntax: Syntax,
        is_numbered: bool,
    ) -> Result<Entry> {
        match self {
            Self::Undecided => self.read_first(row, syntax, is_numbered),
            Self::Letters => moves::read_letter_and_height(row, syntax)?
                .ok_or_else(|| row.expected("a move such as `h8`")),
            Self::Numbers => {
                let (entry, has_commas) = moves::read_numbers(row, syntax)?;
                // In `8,8,120` and `8 8 9 9`, nothing shows that the rest is a move.
                if row.runs_on() || !has_commas && !is_numbered {
                    let is_table = row.neighbours().is_some_and(|[a, b]| a.field != b.field);
                    let advise =
                        |it: ReadError| if is_table { it.with_advice(HEADING_ADVICE) } else { it };
                    moves::end_row(row, syntax).map_err(advise)?;
                }
                // Such a move has its line to itself, so no other can have been lost there.
                if !has_commas && !is_numbered {
                    row.comment_kind = CommentKind::Remark;
                }
                Ok(entry)
            }
            Self::Columns { has_dashes } => {
                let entry = moves::read_column(row, syntax)?;
                // Unless every move so far had a dash after it, a dash may be part of a score.
                *has_dashes = *has_dashes && moves::skip_dash(row);
                Ok(entry)
            }
            Self::OneWord(entries) => entries.next().ok_or_else(|| row.expected("a column")),
        }
    }

    fn read_first(&mut self, row: &mut Row, syntax: Syntax, is_numbered: bool) -> Result<Entry> {
        let is_long_number = row.rest().len() > 2 && row.rest().iter().all(u8::is_ascii_digit);
        *self = if !is_numbered && moves::is_word_of_columns(row, syntax) {
            Self::OneWord(Box::new(moves::read_word_of_columns(row, syntax)))
        } else if syntax.numbers == 2 && !row.is_at_digit() {
            let entry = moves::read_letter_and_height(row, syntax)?;
            *self = Self::Letters;
            return entry.ok_or_else(|| no_first_move(row, syntax));
        } else if syntax.columns.is_some() {
            Self::Columns { has_dashes: true }
        } else {
            Self::Numbers
        };
        let advise =
            |it: ReadError| if is_long_number { it.with_advice(GRAVITY_ADVICE) } else { it };
        self.read(row, syntax, is_numbered).map_err(advise)
    }

    /// The next move, if all are in one word and it has another.
    pub(super) fn next_in_word(&mut self) -> Option<Entry> {
        if let Self::OneWord(entries) = self { entries.next() } else { None }
    }

    pub(super) fn was_one_word(&self) -> bool {
        matches!(self, Self::OneWord(_))
    }

    /// Skips what parts the moves in `h8_i9`.
    pub(super) fn skip_underscores(&self, row: &mut Row) {
        while matches!(self, Self::Undecided | Self::Letters) && row.skip(b"_") {}
    }

    /// Fails if the pass that was just read may be half of one, as in `--,--` below `8,8`.
    pub(super) fn check_pass(&self, row: &Row, syntax: Syntax) -> Result<()> {
        if matches!(self, Self::Numbers) && row.words.len() == syntax.numbers && is_pass(row.rest())
        {
            return Err(
                row.error("this may be one pass or several: write each on a line of its own")
            );
        }
        Ok(())
    }
}

/// The error for text that starts no record at all.
pub(super) fn no_first_move(row: &Row, syntax: Syntax) -> ReadError {
    match syntax.columns {
        Some(_) => row.expected("a column such as `4`, or a JSON list"),
        None if syntax.numbers == 2 => row.expected(
            "a move such as `8 8` or `h8`, SGF, PGN, a JSON list or a `Piskvorky` header",
        ),
        None => row.expected(format_args!("a move as `{}`", syntax.words())),
    }
}
