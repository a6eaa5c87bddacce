//! What a report is about.

use inarow::internals::Foul;
use inarow::{Board, Rules, Ruling, Verdict};

use crate::cli::input::Input;

/// A judged board, or a game, and where it came from.
pub struct Judged<'a> {
    pub input: Input<'a>,
    pub case: u64,
    pub line: u64,
    pub board: &'a Board,
    pub rules: Rules,
    pub ruling: &'a Ruling,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Board,
    /// With its illegal move, if any, which comes after all stones on the board.
    Record(Option<&'a Foul>),
}

impl Judged<'_> {
    pub fn foul(&self) -> Option<&Foul> {
        if let Origin::Record(foul) = self.origin { foul } else { None }
    }

    /// The code of an `ERROR`.
    pub fn reason(&self) -> Option<String> {
        match (self.foul(), self.ruling) {
            (Some(foul), _) => Some(foul.error.code().to_owned()),
            (None, Ruling::Impossible { reason, .. }) => Some(reason.to_string()),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.foul().is_some() { Verdict::Error } else { self.ruling.verdict() }
    }

    /// The number that the next move would have.
    pub fn next_move(&self) -> usize {
        self.board.count(inarow::Player::X) + self.board.count(inarow::Player::O) + 1
    }
}

pub fn case_name(input: Input<'_>, case: u64, line: u64) -> String {
    format!("{input}:{line}: case {case}")
}
