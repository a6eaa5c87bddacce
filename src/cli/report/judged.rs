//! What a report is about.

use anyhow::{Result, anyhow};
use inarow::internals::Notation;
use inarow::{
    Board, Case, IllegalMove, Judgment, Move, Point, Replay, Ruling, Turn, Variant, Verdict,
};

use super::names::Names;
use crate::cli::input::Input;

/// How much `--explain` and `--json` say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Evidence,
    /// The evidence, and a game that reaches the board.
    WithMoves,
}

/// A judged board, or a game, and where it came from.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub input: Input<'a>,
    pub case: u64,
    pub line: u64,
    pub board: &'a Board,
    pub variant: &'a Variant,
    pub judgment: &'a Judgment,
    /// The points that Renju forbids. They are looked for only if they will be shown.
    pub forbidden: &'a [Point],
    /// The record, if it is one. Its illegal move comes after all stones on the board.
    pub replay: Option<&'a Replay>,
}

impl<'a> Judged<'a> {
    pub fn case(
        input: Input<'a>,
        case: &'a Case,
        variant: &'a Variant,
        judgment: &'a Judgment,
    ) -> Self {
        let Case { number, line, ref board, .. } = *case;
        Self { input, case: number, line, board, variant, judgment, forbidden: &[], replay: None }
    }

    pub fn game(input: Input<'a>, case: u64, replay: &'a Replay, judgment: &'a Judgment) -> Self {
        let (board, variant) = (replay.position.board(), replay.position.variant());
        Self {
            input,
            case,
            line: replay.line,
            board,
            variant,
            judgment,
            forbidden: &[],
            replay: Some(replay),
        }
    }

    /// Names points as the record does. Those of a board are `row,column`.
    pub fn names(&self) -> Names<'a> {
        let notation = self.replay.map_or(Notation::default(), |replay| replay.notation);
        Names { variant: self.variant, notation }
    }

    pub fn illegal(&self) -> Option<&IllegalMove> {
        self.replay?.illegal.as_ref()
    }

    /// A game that reaches the board. Where either side may have started, it fits the side to move.
    pub fn moves(&self) -> Option<impl Iterator<Item = Move>> {
        let &Self { board, variant, judgment, .. } = self;
        match judgment.ruling {
            Ruling::InProgress { next: Turn::X | Turn::O, .. } => variant
                .clone()
                .with_first(variant.starter_of(board, &judgment.ruling).into())
                .moves(board),
            _ => variant.moves(board),
        }
    }

    /// Finds the points that Renju forbids.
    pub fn find_forbidden(&self) -> Result<Vec<Point>> {
        let points = self.variant.forbidden_points(self.board, &self.judgment.ruling);
        points
            .map_err(|cause| anyhow!("{}:{}:1: case {}: {cause}", self.input, self.line, self.case))
    }

    /// The code of an `ERROR`.
    pub fn reason(&self) -> Option<String> {
        match (self.illegal(), &self.judgment.ruling) {
            (Some(illegal), _) => Some(illegal.error.code().to_owned()),
            (None, Ruling::Impossible { reason, .. }) => Some(reason.to_string()),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.illegal().is_some() { Verdict::Error } else { self.judgment.verdict() }
    }
}

pub fn case_name(input: Input<'_>, case: u64, line: u64) -> String {
    format!("{input}:{line}: case {case}")
}
