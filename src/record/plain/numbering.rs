//! The numbers in `1. h8 i9 2. j8`, and what game sites write among them: the swap and the score.
//!
//! The numbers count moves or pairs, and show if one is missing. A slot is the place of one move after a
//! number, and the two slots of a pair belong to the two seats. In the swap a seat chooses its colour, by
//! the word `black` or `white` in its slot, and `--` fills a slot in which nothing happens.

use crate::record::metadata::Outcome;
use crate::record::rows::DRAWN_SCORE;
use crate::record::rows::row::Row;
use crate::text::error::{ReadError, Result};

pub(in crate::record) const LINES_ADVICE: &str = "if each line is a game, add --lines";

/// A result, by the seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum Score {
    FirstWins,
    SecondWins,
    Draw,
    Unknown,
}

impl Score {
    const SPELLINGS: [(&[u8], Self); 7] = [
        (b"1-0", Self::FirstWins),
        (b"0-1", Self::SecondWins),
        (DRAWN_SCORE, Self::Draw),
        ("½-½".as_bytes(), Self::Draw),
        (b"*", Self::Unknown),
        (b"resigns", Self::Unknown),
        (b"resign", Self::Unknown),
    ];

    /// The score that `text` starts with, and its length.
    pub(in crate::record) fn starting(text: &[u8]) -> Option<(Self, usize)> {
        let (spelling, score) = Self::SPELLINGS.into_iter().find(|it| text.starts_with(it.0))?;
        Some((score, spelling.len()))
    }

    /// The result by the colours, where those of the seats may be known.
    pub(super) fn outcome(self, is_first_black: Option<bool>) -> Outcome {
        match (self, is_first_black) {
            (Self::Draw, _) => Outcome::Draw,
            (Self::Unknown, _) | (_, None) => Outcome::Unknown,
            (Self::FirstWins, Some(true)) | (Self::SecondWins, Some(false)) => Outcome::BlackWins,
            _ => Outcome::WhiteWins,
        }
    }
}

#[derive(Default)]
pub(super) struct Numbering {
    last: Option<u64>,
    /// How many slots have been filled since that number, or since the start.
    filled: usize,
    /// How many slots a number has, once a second number has shown that.
    slots_per_number: Option<usize>,
    /// Whether the slot that was counted last is the first seat's.
    is_first_seat: bool,
    /// Whether the first seat has the black stones, once a seat has chosen.
    pub(super) is_first_black: Option<bool>,
}

impl Numbering {
    pub(super) fn is_on(&self) -> bool {
        self.last.is_some()
    }

    /// Counts the slot that comes next. It reads a number before it, and says whether there was one.
    pub(super) fn count_slot(&mut self, row: &mut Row) -> Result<bool> {
        let due = self.last.map_or(1, |last| last + 1);
        self.is_first_seat = !self.is_first_seat;
        if !is_move_number(row.rest()) {
            if self.is_on() && self.filled == self.slots_per_number.unwrap_or(2) {
                return Err(row.expected(format_args!("the number `{due}.`")));
            }
            self.filled += 1;
            return Ok(false);
        }
        let start = row.offset();
        let number = row.number("a move's number")?;
        row.advance(1);
        let fault = match self.last {
            None if self.filled > 0 => "the moves before this one have no numbers".to_owned(),
            Some(_) if number == 1 => format!("the numbers start again; {LINES_ADVICE}"),
            _ if number != due => format!("expected the number `{due}.`, found `{number}.`"),
            Some(last) if *self.slots_per_number.get_or_insert(self.filled) != self.filled => {
                format!("a move is missing after `{last}.`")
            }
            _ => {
                (self.last, self.filled) = (Some(number), 1);
                return Ok(true);
            }
        };
        Err(ReadError::malformed(row.place_at(start), fault))
    }

    /// Skips a word of the swap, if the moves are numbered and one comes next. It says whether it did.
    pub(super) fn skip_swap(&mut self, row: &mut Row) -> bool {
        if !self.is_on() {
            return false;
        }
        for (colour, is_black) in [("black", true), ("white", false)] {
            if row.skip_word(colour) {
                self.is_first_black = Some(is_black == self.is_first_seat);
                return true;
            }
        }
        row.skip_word("--")
    }
}

/// Whether `text` starts with `12.` or `12)`. `8.8` is something else.
fn is_move_number(text: &[u8]) -> bool {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0
        && matches!(text[digits..], [b'.' | b')'] | [b'.' | b')', 0..b'0' | b':'..=u8::MAX, ..])
}
