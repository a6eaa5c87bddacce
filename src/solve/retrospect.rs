//! Finds the value of each position of a game, from the last one back.
//!
//! One transposition table serves the whole game, so the proof of a later position is part of the proof
//! of an earlier one. Positions that are far from any proved one get only a share of the budget.

use super::questions::Engine;
use super::solver::Request;
use super::timeline::Timeline;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;

/// What the budget is divided by after so many undecided positions in a row. The last holds from then on.
const DIVISORS: [u32; 5] = [1, 2, 4, 8, 16];

/// How many moves are tried in the place of one that lost.
const MAX_DEFENCES: usize = 4;

/// What the budget is divided by for choosing each of those moves.
const CHOICE_DIVISOR: u32 = 8;

/// What is known of one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Finding {
    /// The result with best play.
    pub(super) value: Option<Verdict>,
    /// A move that keeps the value.
    pub(super) best: Option<Move>,
    /// Where the value is not known and the move that was played lost: a move that was not refuted.
    pub(super) defence: Option<Move>,
    /// Whether it was searched with less than the whole budget.
    was_hurried: bool,
}

impl Finding {
    /// What shows of each position of `game` without a search: only the last can be over.
    pub(super) fn all_at_sight(game: &mut Timeline) -> Vec<Self> {
        let mut findings = vec![Self::default(); game.last()];
        findings.push(Self::at_sight(game.position(game.last())));
        findings
    }

    fn at_sight(position: &Position) -> Self {
        let value = position.to_move().is_none().then(|| position.verdict());
        Self { value, ..Self::default() }
    }

    pub(super) fn winner(self) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&it| self.value == Some(Verdict::win(it)))
    }
}

pub(super) struct Retrospect<'a> {
    engine: &'a mut dyn Engine,
    /// The budgets of one position.
    request: &'a Request,
    /// The memory that an engine with an empty table has left.
    memory: usize,
}

impl<'a> Retrospect<'a> {
    pub(super) fn new(engine: &'a mut dyn Engine, request: &'a Request) -> Self {
        let memory = engine.budget().memory_left();
        Self { engine, request, memory }
    }

    /// A finding for each position of `game`. Defences are looked for only for `sides`.
    pub(super) fn find_values(&mut self, game: &mut Timeline, sides: Turn) -> Vec<Finding> {
        let mut findings = Finding::all_at_sight(game);
        let (mut undecided_in_a_row, mut last_winner) = (0, None);
        for index in (0..=game.last()).rev() {
            let (played, position) = (game.played(index), game.position(index));
            if let Some(mover) = position.to_move() {
                let winner_after = findings.get(index + 1).and_then(|later| later.winner());
                findings[index] = if winner_after == Some(mover) {
                    Finding { best: played, ..findings[index + 1] }
                } else {
                    let divisor = DIVISORS[undecided_in_a_row.min(DIVISORS.len() - 1)];
                    self.solve(position, last_winner.unwrap_or(mover), divisor)
                };
                // In morris only a repetition leaves a position undecided, and no search changes that.
                let may_hold =
                    findings[index].value.is_none() && position.variant().moving().is_none();
                if let Some(played) =
                    played.filter(|_| winner_after.is_some() && sides.allows(mover))
                    && may_hold
                {
                    findings[index] = self.find_defence(position, mover, played);
                }
            }
            let finding = findings[index];
            undecided_in_a_row = if finding.value.is_some() { 0 } else { undecided_in_a_row + 1 };
            last_winner = finding.winner().or(last_winner);
        }
        self.follow_up(game, &mut findings);
        findings
    }

    /// Goes forward from each proved position, since the next one may have been passed in a hurry.
    fn follow_up(&mut self, game: &mut Timeline, findings: &mut [Finding]) {
        for index in 1..=game.last() {
            let (earlier, position) = (findings[index - 1], game.position(index));
            let Some(mover) = position.to_move() else { continue };
            if earlier.value.is_none() || findings[index].value.is_some() {
                continue;
            }
            if earlier.winner() == Some(mover) {
                // The other side was lost, whatever it played.
                findings[index].value = position.despite_history(earlier.value);
            } else if findings[index].was_hurried {
                findings[index] = self.solve(position, earlier.winner().unwrap_or(mover), 1);
            }
        }
    }

    /// Looks for a move that is not refuted, in the place of the one that `mover` has `played` and that
    /// lost. Each one that is refuted brings the proof nearer that the position was lost already.
    fn find_defence(&mut self, position: &Position, mover: Player, played: Move) -> Finding {
        let (mut refuted, attacker) = (vec![played], mover.opponent());
        while refuted.len() <= MAX_DEFENCES {
            self.renew(CHOICE_DIVISOR);
            let Some(defence) = self.engine.sensible(position, mover, &refuted) else { break };
            let mut after = position.clone();
            if after.play(defence).is_err() {
                break;
            }
            let finding = self.solve(&after, attacker, 1);
            match finding.winner() {
                Some(winner) if winner == attacker => refuted.push(defence),
                Some(_) => return Finding { best: Some(defence), ..finding },
                None => return Finding { defence: Some(defence), ..Finding::default() },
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
        while let Some(mover) = game.to_move()
            && let Some(step) = first
                .take()
                .or_else(|| Some(self.engine.value_favouring(&game, mover, winner)?.best))
            && game.play(step).is_ok()
        {}
        game.moves().to_vec()
    }

    /// Solves `position` with the budget divided by `divisor`. Most of it goes to a win of `favourite`.
    fn solve(&mut self, position: &Position, favourite: Player, divisor: u32) -> Finding {
        let Some(mover) = position.to_move() else { return Finding::at_sight(position) };
        self.renew(divisor);
        let found = self.engine.value_favouring(position, mover, favourite);
        Finding {
            value: position.despite_history(found.as_ref().map(|it| it.verdict())),
            best: found.map(|it| it.best),
            defence: None,
            was_hurried: divisor > 1,
        }
    }

    /// Gives the engine the budget of a position, divided by `divisor`. If what it has proved has filled
    /// its memory, it forgets all of that.
    fn renew(&mut self, divisor: u32) {
        let Request { time, nodes, table_slots, .. } = *self.request;
        if self.engine.budget().out_of_memory {
            let mut budget = std::mem::take(self.engine.budget());
            budget.start(time, nodes, self.memory);
            self.engine.restart(budget, false, table_slots);
        }
        let nodes = nodes.map(|nodes| nodes.div_ceil(divisor.into()));
        self.engine.budget().renew(time.map(|time| time / divisor), nodes);
    }
}
