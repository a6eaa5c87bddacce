//! Bundles a board or a recorded game with its judgment, for the code that formats results.

use anyhow::{Result, anyhow};
use inarow::internals::Notation;
use inarow::{
    Board, Case, IllegalMove, Judgment, Move, Point, Replay, Ruling, Turn, Variant, Verdict,
};

use super::names::NotationFormatter;
use crate::cli::input::Input;

/// How much `--explain` and `--json` print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Evidence,
    /// The evidence for the verdict, and also a sequence of moves that reaches the board.
    WithMoves,
}

/// A board or a recorded game, with its judgment and its location in the input.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub input: Input<'a>,
    pub case: u64,
    pub line: u64,
    pub board: &'a Board,
    pub variant: &'a Variant,
    pub judgment: &'a Judgment,
    /// The free points where a move would be a Renju foul. The list stays empty unless the output
    /// shows it, because finding those points takes a search.
    pub forbidden: &'a [Point],
    /// The recorded game, or `None` for a plain board. If the record has an illegal move, `board`
    /// is the position before that move.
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
        let board = replay.position.board();
        let variant = replay.position.variant();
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

    /// Returns the formatter for points and moves. It uses the record's notation, or `row,column`
    /// for a plain board.
    pub fn names(&self) -> NotationFormatter<'a> {
        let notation = self.replay.map_or(Notation::default(), |replay| replay.notation);
        NotationFormatter { variant: self.variant, notation }
    }

    pub fn illegal(&self) -> Option<&IllegalMove> {
        self.replay?.illegal.as_ref()
    }

    /// Returns a sequence of moves that reaches the board, if there is one. If either side may have
    /// started, the first player is chosen so that the side reported as next to move is indeed
    /// next.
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

    /// Finds the free points where a move would be a Renju foul. Fails if the search exceeds its
    /// limit.
    pub fn find_forbidden(&self) -> Result<Vec<Point>> {
        let points = self.variant.forbidden_points(self.board, &self.judgment.ruling);
        points
            .map_err(|cause| anyhow!("{}:{}:1: case {}: {cause}", self.input, self.line, self.case))
    }

    /// Returns the reason code of an `ERROR` verdict, such as `both-win`, or `None` for any other
    /// verdict.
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

/// Returns the text that identifies a case in messages, such as `boards.in:7: case 2`.
pub fn case_name(input: Input<'_>, case: u64, line: u64) -> String {
    format!("{input}:{line}: case {case}")
}
