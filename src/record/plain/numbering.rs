//! Parses move numbers, as in `1. h8 i9 2. j8`, and the colour choices and scores that game sites
//! write among the moves.
//!
//! Every move number is followed by the same count of moves, one or two, so the numbers reveal a
//! missing move. The place for each of these moves is called a slot, and the slots alternate
//! between the two players. In an opening that lets the players swap colours, a slot may instead
//! hold `black` or `white`, which chooses that colour, or `--` if the player does nothing.

use crate::record::metadata::Outcome;
use crate::record::rows::DRAW_SCORE;
use crate::record::rows::row::Row;
use crate::text::error::{ReadError, Result};

pub(in crate::record) const LINES_ADVICE: &str = "if each line is a game, add --lines";

/// A game's result as written in a score such as `1-0`. It refers to the first and second player,
/// who may have swapped colours.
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
        (DRAW_SCORE, Self::Draw),
        ("½-½".as_bytes(), Self::Draw),
        (b"*", Self::Unknown),
        (b"resigns", Self::Unknown),
        (b"resign", Self::Unknown),
    ];

    /// Parses the score at the start of `text`, and returns it with its length in bytes.
    pub(in crate::record) fn parse_prefix(text: &[u8]) -> Option<(Self, usize)> {
        let (spelling, score) = Self::SPELLINGS.into_iter().find(|it| text.starts_with(it.0))?;
        Some((score, spelling.len()))
    }

    /// Converts the score to a result for Black or White. `is_first_black` says whether the first
    /// player had the black stones. If that is unknown, so is the winning colour.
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
    /// The most recent move number, or `None` if the moves have had no numbers so far.
    last: Option<u64>,
    /// The number of moves, passes and colour choices read since the last move number, or since the
    /// start of the game.
    filled_slots: usize,
    /// The number of moves that follow each move number, normally 1 or 2. It is unknown until the
    /// second move number has been read.
    slots_per_number: Option<usize>,
    /// Whether the most recent move, pass or colour choice belongs to the first player.
    is_first_players_slot: bool,
    /// Whether the first player has the black stones, or `None` until a player has chosen a colour
    /// in a swap opening.
    pub(super) is_first_black: Option<bool>,
}

impl Numbering {
    pub(super) fn is_numbered(&self) -> bool {
        self.last.is_some()
    }

    /// Counts the next move, pass or choice of colour without consuming it. If a move number such
    /// as `2.` comes first, consumes that number and returns true. Fails if the move numbers show
    /// that a move is missing or that there is one too many.
    pub(super) fn count_slot(&mut self, row: &mut Row) -> Result<bool> {
        let due = self.last.map_or(1, |last| last + 1);
        self.is_first_players_slot = !self.is_first_players_slot;
        if !is_move_number(row.rest_of_word()) {
            if self.is_numbered() && self.filled_slots == self.slots_per_number.unwrap_or(2) {
                return Err(row.expected(format_args!("the number `{due}.`")));
            }
            self.filled_slots += 1;
            return Ok(false);
        }
        let start = row.offset();
        let number = row.number("a move's number")?;
        row.advance(1);
        let fault = match self.last {
            None if self.filled_slots > 0 => "the moves before this one have no numbers".to_owned(),
            Some(_) if number == 1 => format!("the numbers start again; {LINES_ADVICE}"),
            _ if number != due => format!("expected the number `{due}.`, found `{number}.`"),
            Some(last)
                if *self.slots_per_number.get_or_insert(self.filled_slots) != self.filled_slots =>
            {
                format!("a move is missing after `{last}.`")
            }
            _ => {
                (self.last, self.filled_slots) = (Some(number), 1);
                return Ok(true);
            }
        };
        Err(ReadError::malformed(row.place_at(start), fault))
    }

    /// Consumes the next word if it is `black` or `white`, with which a player chooses a colour in
    /// the opening, or `--`, which means that the player does nothing. Returns whether it did.
    /// These words have that meaning only in a game with move numbers.
    pub(super) fn skip_swap(&mut self, row: &mut Row) -> bool {
        if !self.is_numbered() {
            return false;
        }
        for (colour, is_black) in [("black", true), ("white", false)] {
            if row.skip_word(colour) {
                self.is_first_black = Some(is_black == self.is_first_players_slot);
                return true;
            }
        }
        row.skip_word("--")
    }
}

/// Returns whether `text` starts with a move number such as `12.` or `12)`. A digit must not
/// follow, so `8.8` is not a move number.
fn is_move_number(text: &[u8]) -> bool {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0
        && matches!(text[digits..], [b'.' | b')'] | [b'.' | b')', 0..b'0' | b':'..=u8::MAX, ..])
}
