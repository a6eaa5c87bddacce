//! Finds the value of each position of a game, from the last one back.
//!
//! One transposition table serves the whole game, so the proof of a later position is part of the proof
//! of an earlier one. Positions that are far from any proved one get only a share of the budget.

use std::time::Duration;

use super::engine::Engine;
use super::request::Request;
use super::timeline::Timeline;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// Each undecided position in a row halves the budget of the next, up to this many times.
const MAX_HALVINGS: u32 = 4;

/// No share of a budget is smaller than these, unless the whole budget is.
const LEAST_TIME: Duration = Duration::from_millis(50);
const LEAST_NODES: u64 = 50_000;

/// How many moves are tried in the place of one that lost.
const MAX_DEFENCES: usize = 4;

/// The budget of a position is divided by this for choosing each move to try in the place of one that lost.
const CHOICE_DIVISOR: u32 = 8;

/// What is known of one position.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    /// The result with best play, and a move that keeps it if one is known.
    Proved { value: Verdict, best: Option<Move> },
    /// The move that was played lost, and this other one was not refuted.
    Defended(Move),
    /// The whole budget settled nothing.
    Undecided,
    /// A share of the budget settled nothing.
    Skimmed,
}

impl Finding {
    /// What shows of each position of `game` without a search: only the last can be over.
    pub(super) fn all_at_sight(game: &mut Timeline) -> Vec<Self> {
        let mut findings = vec![Self::Undecided; game.last()];
        findings.push(Self::at_sight(game.position(game.last())));
        findings
    }

    fn at_sight(position: &Position) -> Self {
        match position.to_move() {
            None => Self::Proved { value: position.verdict(), best: None },
            Some(_) => Self::Undecided,
        }
    }

    /// The finding for a `position` that has this `value` if its history is left aside.
    fn of(position: &Position, value: Verdict, best: Option<Move>) -> Self {
        position
            .despite_history(Some(value))
            .map_or(Self::Undecided, |value| Self::Proved { value, best })
    }

    pub(super) fn value(self) -> Option<Verdict> {
        if let Self::Proved { value, .. } = self { Some(value) } else { None }
    }

    pub(super) fn best(self) -> Option<Move> {
        if let Self::Proved { best, .. } = self { best } else { None }
    }

    pub(super) fn winner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&it| self.value() == Some(Verdict::win(it)))
    }
}

pub(super) struct Retrospect<'a> {
    engine: &'a mut dyn Engine,
    /// The budgets of one position.
    request: &'a Request,
}

impl<'a> Retrospect<'a> {
    pub(super) fn new(engine: &'a mut dyn Engine, request: &'a Request) -> Self {
        Self { engine, request }
    }

    /// A finding for each position of `game`.
    pub(super) fn find_values(&mut self, game: &mut Timeline) -> Vec<Finding> {
        let (mut findings, mut halvings) = (Finding::all_at_sight(game), 0);
        for index in (0..=game.last()).rev() {
            let winner_after = findings.get(index + 1).and_then(|later| later.winner());
            let (played, position) = (game.played(index), game.position(index));
            findings[index] = self.find_value(position, played, winner_after, 1 << halvings);
            halvings =
                if findings[index].value().is_some() { 0 } else { MAX_HALVINGS.min(halvings + 1) };
        }
        self.carry_forward(game, &mut findings);
        findings
    }

    /// The finding for a `position` in which a move was `played`, after which one side may have a proved
    /// win. The search gets the budget divided by `divisor`.
    fn find_value(
        &mut self,
        position: &Position,
        played: Option<Move>,
        winner_after: Option<Player>,
        divisor: u32,
    ) -> Finding {
        let Some(mover) = position.to_move() else { return Finding::at_sight(position) };
        if winner_after == Some(mover) {
            return Finding::Proved { value: Verdict::win(mover), best: played };
        }
        let finding = self.solve(position, mover, divisor);
        // In morris only a repetition leaves a position undecided, and no further search changes that.
        let is_settled = finding.value().is_some() || position.variant().moving().is_some();
        match (played, winner_after) {
            (Some(played), Some(_)) if !is_settled => self.find_defence(position, mover, played),
            _ => finding,
        }
    }

    /// Goes forward from each proved position, since the next one may only have been skimmed.
    fn carry_forward(&mut self, game: &mut Timeline, findings: &mut [Finding]) {
        for index in 1..=game.last() {
            let (earlier, position) = (findings[index - 1], game.position(index));
            let Some((value, mover)) = earlier.value().zip(position.to_move()) else { continue };
            findings[index] = match findings[index] {
                proved @ Finding::Proved { .. } => proved,
                // The other side was lost, whatever it played.
                _ if value == Verdict::win(mover) => Finding::of(position, value, None),
                Finding::Skimmed => self.solve(position, mover, 1),
                undecided => undecided,
            };
        }
    }

    /// Looks for a move that is not refuted, in the place of the one that `mover` has `played` and that
    /// lost. If it refutes all that it tries, it tries to prove that the position was lost already.
    fn find_defence(&mut self, position: &Position, mover: Player, played: Move) -> Finding {
        let (mut refuted, attacker) = (vec![played], mover.opponent());
        while refuted.len() <= MAX_DEFENCES {
            self.renew(CHOICE_DIVISOR);
            let Some(defence) = self.engine.unrefuted_move(position, mover, &refuted) else {
                break;
            };
            let mut after = position.clone();
            if after.play(defence).is_err() {
                break;
            }
            match self.solve(&after, attacker, 1).winner() {
                Some(winner) if winner == attacker => refuted.push(defence),
                Some(_) => return Finding::of(position, Verdict::win(mover), Some(defence)),
                None => return Finding::Defended(defence),
            }
        }
        self.solve(position, attacker, 1)
    }

    /// Moves of both sides that keep the win of `winner`, starting with `first` if that is known. They
    /// stop short of the end if the budget runs out.
    pub(super) fn winning_line(
        &mut self,
        position: &Position,
        winner: Player,
        mut first: Option<Move>,
    ) -> Vec<Move> {
        self.renew(1);
        let mut game = position.without_history();
        while let Some(mover) = game.to_move() {
            let search = || self.engine.value_favouring(&game, mover, winner)?.best;
            let Some(step) = first.take().or_else(search) else { break };
            if game.play(step).is_err() {
                break;
            }
        }
        game.moves().to_vec()
    }

    /// Solves `position` with the budget divided by `divisor`. Most of it goes to a win of `favourite`.
    fn solve(&mut self, position: &Position, favourite: Player, divisor: u32) -> Finding {
        let Some(mover) = position.to_move() else { return Finding::at_sight(position) };
        self.renew(divisor);
        match self.engine.value_favouring(position, mover, favourite) {
            Some(found) => Finding::of(position, found.verdict(), found.best),
            None if divisor > 1 => Finding::Skimmed,
            None => Finding::Undecided,
        }
    }

    /// Gives the engine the budget of a position, divided by `divisor`.
    fn renew(&mut self, divisor: u32) {
        let Request { time, nodes, .. } = *self.request;
        let time = time.map(|time| (time / divisor).max(LEAST_TIME.min(time)));
        let nodes = nodes.map(|nodes| (nodes / u64::from(divisor)).max(LEAST_NODES.min(nodes)));
        self.engine.budget().renew(time, nodes);
    }
}
