//! The referee of a game whose moves are known, under the rule of its tournament.
//!
//! Under any rule but freestyle, the board does not show whether a game is legal or who won it:
//! that depends on the order of the moves. So the rule is no part of a `Variant`.

use std::fmt;

use super::judgment::{Judgment, Move};
use super::position::Position;
use super::renju::{self, Foul};
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::game::MoveError;
use crate::judge::rules::Findings;
use crate::judge::ruling::{Ruling, Verdict};
use crate::judge::scan::run_through;
use crate::record::Rule;

/// A [`Position`] and the rule that decides it.
#[derive(Debug)]
pub struct Referee {
    position: Position,
    rule: Rule,
    foul: Option<Foul>,
}

impl Referee {
    /// Any rule but freestyle is for m in a row on a flat board, and Renju for five.
    pub fn new(position: Position, rule: Rule) -> Self {
        Self { position, rule, foul: None }
    }

    /// The board, the moves and the verdict. For the evidence, ask [`Self::judgment`].
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Why the last move lost, if Renju forbids it.
    pub fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    pub(super) fn try_reserve(&mut self) -> bool {
        self.position.try_reserve()
    }

    /// As [`Position::play`]. A move that Renju forbids is played, and loses.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then as it was.
    pub fn play(&mut self, step: Move) -> Result<(), MoveError> {
        if self.rule == Rule::Freestyle {
            return self.position.play(step);
        }
        let aim = self.aim();
        self.position.play_deciding(step, |_, board, player| {
            if aim.runs(board, player, step.to).next().is_some() {
                return Some(player);
            }
            if aim.rule == Rule::Renju && player == aim.black {
                self.foul = renju::foul(board, player, step.to);
            }
            self.foul.as_ref().map(|_| player.opponent())
        })
    }

    /// As [`Position::undo`].
    pub fn undo(&mut self) -> Option<Move> {
        self.foul = None;
        self.position.undo()
    }

    /// The verdict with its evidence. A foul's lines are its goals.
    pub fn judgment(&self) -> Judgment {
        let (game, board) = (&self.position, self.position.board());
        let is_won = matches!(game.verdict(), Verdict::XWins | Verdict::OWins);
        let last = game.moves().last().and_then(|step| Some((step.to, board.get(step.to)?)));
        match (last.filter(|_| is_won && self.rule != Rule::Freestyle), &self.foul) {
            (None, _) => game.judgment(),
            (Some((point, player)), Some(foul)) => {
                let (winner, last_moves) = (player.opponent(), vec![point]);
                let ruling = Ruling::Won { winner, runs: Vec::new(), last_moves };
                Judgment { ruling, goals: foul.lines.clone() }
            }
            (Some((point, player)), None) => {
                let mut findings = Findings::new(game.variant().rules(), board);
                self.aim().runs(board, player, point).for_each(|run| findings.add(run));
                findings.ruling().into()
            }
        }
    }

    fn aim(&self) -> Aim {
        let length = self.position.variant().rules().run_length();
        Aim { rule: self.rule, length, black: self.position.starter() }
    }
}

/// As in `15×15, 5 in a row, renju`.
impl fmt::Display for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Freestyle => self.position.variant().fmt(f),
            rule => write!(f, "{}, {}", self.position.variant(), rule.name()),
        }
    }
}

/// Which runs win.
#[derive(Clone, Copy)]
struct Aim {
    rule: Rule,
    length: usize,
    black: Player,
}

impl Aim {
    /// The winning runs through the stone at `point`.
    fn runs(self, board: &Board, player: Player, point: Point) -> impl Iterator<Item = Run> {
        let runs =
            Direction::ALL.into_iter().map(move |way| run_through(board, player, point, way));
        // When one stone wins, it is one run and not four.
        runs.filter(move |&run| self.is_met(board, run)).take(if self.length == 1 { 1 } else { 4 })
    }

    fn is_met(self, board: &Board, run: Run) -> bool {
        let is_closed = |end| board.get(end) == Some(run.player.opponent());
        match self.rule {
            Rule::Freestyle => run.length >= self.length,
            Rule::Renju if run.player != self.black => run.length >= self.length,
            Rule::Standard | Rule::Renju => run.length == self.length,
            Rule::Caro => run.length == self.length && !run.beyond().into_iter().all(is_closed),
        }
    }
}
