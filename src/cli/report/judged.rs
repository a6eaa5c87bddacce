//! What a report is about.

use inarow::internals::Foul;
use inarow::{Board, Case, Judgment, Ruling, Variant, Verdict};

use crate::cli::input::Input;

/// A judged board, or a game, and where it came from.
pub struct Judged<'a> {
    pub input: Input<'a>,
    pub case: u64,
    pub line: u64,
    pub board: &'a Board,
    pub variant: &'a Variant,
    pub judgment: &'a Judgment,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Board,
    /// With its illegal move, if any, which comes after all stones on the board.
    Record(Option<&'a Foul>),
}

impl<'a> Judged<'a> {
    pub fn case(
        input: Input<'a>,
        case: &'a Case,
        variant: &'a Variant,
        judgment: &'a Judgment,
    ) -> Self {
        let Case { number, line, ref board, .. } = *case;
        Self { input, case: number, line, board, variant, judgment, origin: Origin::Board }
    }

    pub fn foul(&self) -> Option<&Foul> {
        if let Origin::Record(foul) = self.origin { foul } else { None }
    }

    /// The code of an `ERROR`.
    pub fn reason(&self) -> Option<String> {
        match (self.foul(), &self.judgment.ruling) {
            (Some(foul), _) => Some(foul.error.code().to_owned()),
            (None, Ruling::Impossible { reason, .. }) => Some(reason.to_string()),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.foul().is_some() { Verdict::Error } else { self.judgment.verdict() }
    }
}

pub fn case_name(input: Input<'_>, case: u64, line: u64) -> String {
    format!("{input}:{line}: case {case}")
}
