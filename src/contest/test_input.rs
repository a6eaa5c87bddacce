//! What a solution gets in one run.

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
    /// One or more boards.
    Boards(Vec<Case>),
    /// A finished game, which counts as one case.
    Game(Game),
}

impl TestInput {
    /// The board of each case.
    pub fn boards(&self) -> Vec<&Board> {
        match self {
            Self::Boards(cases) => cases.iter().map(|case| &case.board).collect(),
            Self::Game(game) => vec![game.board()],
        }
    }

    /// The ruling on each case.
    pub fn rulings(&self) -> Vec<Ruling> {
        match self {
            Self::Boards(cases) => cases.iter().map(|case| case.rules.judge(&case.board)).collect(),
            Self::Game(game) => vec![game.ruling().clone()],
        }
    }

    /// The file. It is empty if this is not the kind of input that `problem` has.
    pub fn text(&self, problem: &Problem) -> String {
        match (self, &problem.format) {
            (Self::Boards(cases), Format::Boards(format)) => format.file(cases),
            (Self::Game(game), &Format::Moves { from_zero }) => moves_file(game.moves(), from_zero),
            _ => String::new(),
        }
    }
}
