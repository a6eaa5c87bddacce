//! The input that a contestant's solution receives in one run.

use super::format::{Format, moves_file};
use super::problem::Problem;
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::judge::ruling::Ruling;
use crate::read::case::Case;

/// The content of one input file.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "only a few inputs are held at a time")]
pub enum TestInput {
    /// An input of one or more boards, each of which is a case.
    Boards(Vec<Case>),
    /// The moves of a finished game, which count as one case.
    Game(Game),
}

impl TestInput {
    /// Returns the board of each case. For a game, this is the final board.
    pub fn boards(&self) -> Vec<&Board> {
        match self {
            Self::Boards(cases) => cases.iter().map(|case| &case.board).collect(),
            Self::Game(game) => vec![game.board()],
        }
    }

    /// Judges each case of the input, and returns the correct results.
    pub fn rulings(&self) -> Vec<Ruling> {
        match self {
            Self::Boards(cases) => cases.iter().map(|case| case.rules.judge(&case.board)).collect(),
            Self::Game(game) => vec![game.ruling().clone()],
        }
    }

    /// Returns the text of the input file in the format of `problem`. The text is empty if the
    /// input is a game and the problem expects boards, or the other way round.
    pub fn text(&self, problem: &Problem) -> String {
        match (self, &problem.format) {
            (Self::Boards(cases), Format::Boards(format)) => format.file(cases),
            (Self::Game(game), &Format::Moves { from_zero }) => moves_file(game.moves(), from_zero),
            _ => String::new(),
        }
    }
}
